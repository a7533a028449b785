"""Reading a pasted block, for tests."""

from golfcheck.reading.blocks.reader import read_block
from golfcheck.reading.blocks.rows import Wanted


def read(text, **wanted):
    return read_block(text, "t.txt", Wanted(**wanted))


def pairs(text, **wanted):
    """By `repr`, so that 1 is not taken for True."""
    return repr([(list(case.input), case.expected) for case in read(text, **wanted).cases])
