"""Outputs and inputs of any size, cut to the room that a line has."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from golfcheck.core.outcomes import AnyOf, Outcome, Printed, Raised, Stopped
from golfcheck.report.screen import width_of
from golfcheck.report.visible import WIDTH, first_difference, plural, quoted, spelled, visible

_GAP = "..."
_CHOICES = 8
_CHANGED_LINES, _MATCHED_LINES = 3, 50


@dataclass(frozen=True)
class Excerpt:
    """Raw text, of which a line shows a part. The remark follows it, whatever is cut."""

    text: str
    is_quoted: bool = False
    remark: str = ""

    @classmethod
    def of(cls, outcome: Outcome) -> "Excerpt":
        match outcome:
            case Printed(text, status):
                ending = f", exit status {status}" if status > 0 else f", signal {-status}"
                return cls(text or "no output", bool(text), ending if status else "")
            case Raised(names, message):
                what = f"raises {names[0] if names else 'an exception'}"
                return cls(f"{what}: {message}" if message else what)
            case Stopped():
                return cls(outcome.message)
            case AnyOf(results):
                choices = sorted(cls.of(result).line() for result in results[:_CHOICES])
                listed = " or ".join(sorted(choices, key=len))
                more = len(results[_CHOICES:])
                return cls(listed, remark=f" or {more:,} more" if more else "")
            case str():
                return cls(outcome, is_quoted=True)
        return cls(spelled(outcome))

    def fits(self, room: int) -> bool:
        return len(self.text) <= room and width_of(self._shown(self.text) + self.remark) <= room

    def line(self, room: int = WIDTH, start: int = 0) -> str:
        """As much as fits, from a position on. Text that is cut is followed by its size."""
        if not start and self.fits(room):
            return self._shown(self.text) + self.remark
        before, rest = _GAP if start else "", self.text[start : start + room]
        room -= len(before) + self._frame()
        if self._fitting(rest, room) == len(self.text) - start:
            return before + self._shown(rest) + self._ending()
        kept = rest[: self._fitting(rest, room - len(_GAP))]
        return before + self._shown(kept) + _GAP + self._ending()

    def in_brief(self, sign: str) -> str:
        """For where a diff follows, in which its lines have this sign."""
        if not self.is_quoted:
            return self.text + self.remark
        return f"{plural(self._lines(), 'line')} ({sign}){self.remark}"

    def start_for(self, at: int, room: int) -> int:
        """Where a line must start to show a position, with some of what follows it."""
        if self.fits(room):
            return 0
        room -= self._frame() + 2 * len(_GAP)
        following = min(self._width(self.text[at : at + room]), room // 2)
        start = at - self._fitting(self.text[max(0, at - room) : at][::-1], room - following)
        return start if start > len(_GAP) else 0

    def column_of(self, at: int, start: int) -> int:
        """Where a position is, in a line from `start`."""
        return (len(_GAP) if start else 0) + int(self.is_quoted) + self._width(self.text[start:at])

    def _shown(self, text: str) -> str:
        return quoted(text) if self.is_quoted else visible(text)

    def _width(self, text: str) -> int:
        return width_of(self._shown(text)) - len(self._shown(""))

    def _fitting(self, text: str, room: int) -> int:
        """How many of the first characters fit."""
        for count, char in enumerate(text):
            if (room := room - self._width(char)) < 0:
                return count
        return len(text)

    def _frame(self) -> int:
        return len(self._shown("") + self._ending())

    def _lines(self) -> int:
        return self.text.removesuffix("\n").count("\n") + 1

    def _ending(self) -> str:
        lines = self._lines()
        size = plural(lines, "line") if lines > 1 else plural(len(self.text), "character")
        return f" ({size}){self.remark}" if self.is_quoted else self.remark


def in_step(one: Excerpt, other: Excerpt, room: int) -> tuple[str, str, int]:
    """Two lines that are cut alike, and the column in which they first differ."""
    at = first_difference(one.text, other.text)
    start = max(one.start_for(at, room), other.start_for(at, room))
    return one.line(room, start), other.line(room, start), other.column_of(at, start)


def line_diff(expected: str, got: str, room: int) -> Iterator[tuple[str, str | None]]:
    """Where two texts first differ, by more than white space at line ends or else at all, and the
    lines around that. Each line comes with its tint."""
    sides = expected.split("\n"), got.split("\n")
    for tidy in (str.rstrip, str):
        ours, theirs = (list(map(tidy, lines)) for lines in sides)
        pairs = zip_longest(ours, theirs, fillvalue="" if tidy is str.rstrip else None)
        if wrong := [place for place, (a, b) in enumerate(pairs) if a != b]:
            break
    else:
        return
    first = wrong[0]
    lost, gained = _first_change(ours[first:], theirs[first:])
    at = first_difference(*("".join(lines[first : first + 1]) for lines in sides))

    def shown(sign: str, lines: list[str], places: Iterable[int]) -> Iterator[str]:
        for place in places:
            marked = _marked(lines[place], is_last=place + 1 == len(lines))
            if marked.text:
                yield f"{sign} {marked.line(room - 2, start if place == first else 0)}"

    changed = (Excerpt("".join(lines[first : first + 1]) + "↵") for lines in sides)
    start = max(line.start_for(at, room - 2) for line in changed)
    yield f"from line {first + 1:,}, column {at + 1:,}", None
    before = range(max(0, first - 2), min(first, len(sides[0])))
    yield from ((line, "dim") for line in shown(" ", sides[0], before))
    for sign, tint, lines, count in (
        ("-", "green", sides[0], lost),
        ("+", "red", sides[1], gained),
    ):
        places = range(first, first + min(count, _CHANGED_LINES))
        yield from ((line, tint) for line in shown(sign, lines, places))
        if count > _CHANGED_LINES:
            yield f"{sign} {_GAP}", tint
    if max(lost, gained) <= _CHANGED_LINES:
        after = range(first + lost, min(first + lost + 1, len(sides[0])))
        yield from ((line, "dim") for line in shown(" ", sides[0], after))


def _first_change(ours: list[str], theirs: list[str]) -> tuple[int, int]:
    """How many lines each side has before the two agree again."""
    from difflib import SequenceMatcher  # a run that passes has no use for it

    if ours[1:2] == theirs[1:2] and ours and theirs:
        return 1, 1
    matcher = SequenceMatcher(None, ours[:_MATCHED_LINES], theirs[:_MATCHED_LINES], autojunk=False)
    _, _, lost, _, gained = matcher.get_opcodes()[0]
    return lost, gained


def _marked(line: str, *, is_last: bool) -> Excerpt:
    """A line with its final white space to be seen."""
    body = line.rstrip(" ")
    return Excerpt(body + "·" * (len(line) - len(body)) + ("" if is_last else "↵"))
