"""How a pasted text was read: its cases beside their lines, and all that was left out."""

from collections.abc import Callable
from dataclasses import dataclass

from golfcheck.core.cases import Case


@dataclass(frozen=True)
class LeftOut:
    """A line, or a remark on one, that is in no case."""

    line: int
    text: str
    looks_like_a_case: bool = False
    why: str | None = None


@dataclass(frozen=True, kw_only=True)
class Account:
    cases: tuple[Case, ...]
    sources: tuple[str, ...]  # for each case, the line on which it starts
    left_out: tuple[LeftOut, ...] = ()
    guesses: tuple[str, ...] = ()  # what had to be assumed. An exact reading has none
    place: int = 0  # among the readings of its text, of which the likeliest is first
    confirmed_by: str | None = None  # a solution that passes every case, or "--accept"

    @property
    def is_guessed(self) -> bool:
        return bool(self.guesses)

    @property
    def is_in_doubt(self) -> bool:
        return self.is_guessed and not self.confirmed_by

    @property
    def ignored(self) -> list[int]:
        """The lines of which all or a part was left out."""
        return sorted({item.line for item in self.left_out})

    @property
    def lost_cases(self) -> list[int]:
        """The lines that look like cases, and are in none. No solution can vouch for those."""
        return sorted({item.line for item in self.left_out if item.looks_like_a_case})


Approve = Callable[[str, Account | None], None]
"""Is shown a reading's summary and account, and raises an error if it is not to be stored."""
