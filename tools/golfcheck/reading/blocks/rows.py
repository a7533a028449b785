"""What a layout makes of a block, and what the reader is told beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["text", "value", "list", "any"]


class Misfit(Exception):
    """The block is in a layout, but for one line."""

    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


@dataclass
class Row:
    """One case, still as text. A cell of `given` may hold several arguments."""

    line: int
    given: Sequence[str]
    result: str | None
    other_results: Sequence[str] = ()  # that are right too


@dataclass
class Table:
    rows: list[Row]
    names: Sequence[str] = ()  # from the heading of the inputs
    skipped: list[int] = field(default_factory=list)  # lines that have words, but no case
    mark: str = ""  # a pattern that finds any further case in this layout
    is_sure: bool = True  # False if lines may have fallen into this layout by chance


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """What is known of the problem. With none of it, the block must speak for itself."""

    arguments: Sequence[Kind | None] | None = None  # None for one whose type is not known
    result: Kind | None = None
    may_lack_results: bool = False  # since a reference can give them
    is_true_or_false: bool = False
    is_sequence: bool = False
    is_random: bool = False
    keeps_repeats: bool = False  # for a problem that has its own idea of equal results
