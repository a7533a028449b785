"""Reading a pasted block, for tests."""

from golfcheck.reading.blocks.offers import Wanted
from golfcheck.reading.blocks.reader import read_post


def read(text, **wanted):
    return read_post(text, "t.txt", Wanted(**wanted))[0]


def pairs(text, **wanted):
    """By `repr`, so that 1 is not taken for True."""
    return repr([(list(case.input), case.expected) for case in read(text, **wanted).cases])
