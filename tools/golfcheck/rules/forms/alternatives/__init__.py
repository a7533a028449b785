"""The forms that an answer may mean, usual ones first. Its own options are left as they are.

A form is tried unaided only if a post could state it and its readers would accept it. The others
are *doubtful*: they hand the answer something that the case does not have, such as brackets, and
so can make a slip come out right. They are tried only for a hint.

Forms of input each need runs of their own. Forms of output can all be tried on one run.
"""
