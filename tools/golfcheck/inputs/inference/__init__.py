"""Inferring a range from the written cases, where nobody has written one.

It keeps what is true of every case, and goes little beyond their sizes: a golfed answer may rightly
fail outside the challenge's range. The result is the text of an `inputs:` block, which is then read
like any other, so the block that a report shows is just what was searched.
"""
