"""What each command does, as functions that return values.

The command line and the pytest plugin are shells over these. Only the names that
`golfcheck/__init__.py` lists are public.
"""
