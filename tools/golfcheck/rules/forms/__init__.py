"""The options of an answer, and the calling convention that they add up to.

A new form is a row: a `Spelling` in spellings.py if it respells one value, and else a `Way` in
ways.py. Its flag, YAML value and sentence follow. alternatives/ says when it is tried unaided,
and tests/judge/test_rescue.py holds it to rescuing no slip.
"""
