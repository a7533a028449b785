"""Choosing inputs to try, and shrinking one that fails. Nothing here runs an answer.

A `Space` is what a problem allows, and a `Search` gives its inputs in rounds. It edits the inputs
of parents.py, and puts in the constants of constants.py. branches.py and probe.py show which
inputs reach something new in a reference. inference/ makes a range where none is written.
"""
