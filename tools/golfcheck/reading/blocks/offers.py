"""What a layout makes of some lines, and what the reader is told beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from golfcheck.reading.blocks.lines import Line

Kind = Literal["text", "value", "list", "any"]

SURE = 1.0
"""The weight of a layout whose marks mean nothing else, such as labels and arrows."""
LIKELY = 0.8
"""That of one whose marks prose has too, such as colons and gaps."""
FAINT = 0.6
"""That of one which almost any lines would fit."""


class Misfit(Exception):
    """Why a line cannot be read as a case, and how to mend that."""

    def __init__(self, line: int, cause: str) -> None:
        self.line = line
        self.cause = cause


class Conflict(Misfit):
    """Two cases that cannot both hold. Leaving one out would hide that."""


@dataclass(frozen=True)
class Row:
    """One case, still as text. A cell of `given` may hold several arguments."""

    lines: Sequence[Line]
    given: Sequence[str]
    result: str | None
    other_results: Sequence[str] = ()  # that are right too
    remark: str = ""  # what the layout left out of these lines
    flaw: str | None = None  # why it cannot be a case as it stands

    @property
    def line(self) -> int:
        return self.lines[0].number


@dataclass(frozen=True)
class Offer:
    """A layout's reading of some lines. It need not use them all."""

    rows: Sequence[Row]
    weight: float
    headings: Sequence[Line] = ()  # that belong to the layout, and hold no case
    skipped: Sequence[Line] = ()  # that have its form, and are taken to be no cases
    names: Sequence[str] = ()  # from the heading of the inputs
    guess: str | None = None  # what it had to assume, if the layout is not plain
    has_a_sign: bool = False  # between input and result, and not just space
    mark: str = "an input and a result"  # what each case has, and a stray line lacks


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """What is known of the problem. With none of it, the post must speak for itself."""

    arguments: Sequence[Kind | None] | None = None  # None for one whose type is not known
    result: Kind | None = None
    may_lack_results: bool = False  # since a reference can give them
    is_true_or_false: bool | None = None
    is_sequence: bool = False
    is_random: bool = False
    keeps_repeats: bool = False  # for a problem that has its own idea of equal results
    lines: str | None = None  # the only ones to read, as in "31-44"
    given: Sequence[str] = ()  # arguments that stand before each case's own
