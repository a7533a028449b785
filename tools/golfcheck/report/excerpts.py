"""Outputs and inputs of any size, cut to the room that a line has."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from golfcheck.core.cases import Case
from golfcheck.core.errors import plural
from golfcheck.core.outcomes import AnyOf, Outcome, Printed, Raised, Stopped
from golfcheck.report.screen import width_of
from golfcheck.report.visible import (
    WIDTH,
    first_difference,
    joined,
    quoted,
    spelled,
    visible,
)

_GAP = "..."
_ROOM_FOR_A_SIZE = 40  # columns; in fewer, a text's size would crowd out the text
_CHOICES = 8  # that are listed, where each of several results is right
_LINES_BEFORE = 2  # a diff's first change
_CHANGED_LINES = 3  # that a diff shows of each side
_MATCHED_LINES = 50  # in which a diff looks for the sides to agree again; that takes square time

Tinted = tuple[str, str | None]  # a line, and its colour


class Excerpt(NamedTuple):
    """Raw text, of which a line shows a part. The remark follows it, whatever is cut."""

    text: str
    is_quoted: bool = False
    remark: str = ""

    @classmethod
    def of(cls, outcome: Outcome) -> "Excerpt":
        match outcome:
            case Printed("", status):
                return cls("no output", remark=_ending(status))
            case Printed(text, status):
                return cls(text, is_quoted=True, remark=_ending(status))
            case Raised(names, message):
                name = names[0] if names else "an exception"
                return cls(joined(": ", f"raises {name}", message))
            case Stopped():
                return cls(outcome.message)
            case AnyOf(results):
                choices = sorted(map(shown, results[:_CHOICES]))
                listed = " or ".join(sorted(choices, key=len))
                if len(results) > _CHOICES:
                    return cls(listed, remark=f" or {len(results) - _CHOICES:,} more")
                return cls(listed)
            case str():
                return cls(outcome, is_quoted=True)
        return cls(spelled(outcome))

    def fits(self, room: int) -> bool:
        return len(self.text) <= room and width_of(self._shown(self.text) + self.remark) <= room

    def line(self, room: int = WIDTH, start: int = 0) -> str:
        """As much as fits, from a position on. Text that is cut is followed by its size."""
        if not start and self.fits(room):
            return self._shown(self.text) + self.remark
        before = _GAP if start else ""
        rest = self.text[start : start + room]
        after = self._size_and_remark(room)
        room -= len(before + self._shown("") + after)
        if self._fitting(rest, room) == len(self.text) - start:
            return before + self._shown(rest) + after
        kept = rest[: self._fitting(rest, room - len(_GAP))]
        return before + self._shown(kept) + _GAP + after

    def in_brief(self, sign: str) -> str:
        """For where a diff follows, in which its lines have this sign."""
        if not self.is_quoted:
            return self.text + self.remark
        return f"{plural(self._lines(), 'line')} ({sign}){self.remark}"

    def start_for(self, at: int, room: int) -> int:
        """Where a line must start to show a position, with some of what follows it."""
        if self.fits(room):
            return 0
        room -= len(self._shown("") + self._size_and_remark(room)) + 2 * len(_GAP)
        following = min(self._width(self.text[at : at + room]), room // 2)
        backwards = self.text[max(0, at - room) : at][::-1]
        start = at - self._fitting(backwards, room - following)
        if start <= len(_GAP):  # cutting would save nothing
            return 0
        return start

    def column_of(self, at: int, start: int) -> int:
        """Where a position is, in a line from `start`."""
        column = int(self.is_quoted) + self._width(self.text[start:at])
        if start:
            return len(_GAP) + column
        return column

    def _shown(self, text: str) -> str:
        if self.is_quoted:
            return quoted(text)
        return visible(text)

    def _width(self, text: str) -> int:
        return width_of(self._shown(text)) - len(self._shown(""))

    def _fitting(self, text: str, room: int) -> int:
        """How many of the first characters fit."""
        for count, char in enumerate(text):
            room -= self._width(char)
            if room < 0:
                return count
        return len(text)

    def _lines(self) -> int:
        return self.text.removesuffix("\n").count("\n") + 1

    def _size_and_remark(self, room: int) -> str:
        if not self.is_quoted or room < _ROOM_FOR_A_SIZE:
            return self.remark
        if self._lines() > 1:
            return f" ({plural(self._lines(), 'line')}){self.remark}"
        return f" ({plural(len(self.text), 'character')}){self.remark}"


def _ending(status: int) -> str:
    if status > 0:
        return f", exit status {status}"
    if status < 0:
        return f", signal {-status}"
    return ""


def shown(outcome: Outcome) -> str:
    """An outcome on one line."""
    return Excerpt.of(outcome).line()


def input_line(case: Case) -> str:
    if not case.input:
        return "no input"
    values = case.form.keyed(case.input).values()
    return " ".join(shown(value) for value in values)


class InStep(NamedTuple):
    """Lines that are cut alike, and the column in which they first differ."""

    lines: list[str]
    column: int


def in_step(excerpts: Sequence[Excerpt], room: int) -> InStep:
    first, *others = excerpts
    at = min((first_difference(first.text, other.text) for other in others), default=0)
    start = max(excerpt.start_for(at, room) for excerpt in excerpts)
    lines = [excerpt.line(room, start) for excerpt in excerpts]
    return InStep(lines, excerpts[-1].column_of(at, start))


def line_diff(expected: str, got: str, room: int) -> Iterator[Tinted]:
    """Where two texts first differ, by more than white space at line ends or else at all, and the
    lines around that."""
    ours = expected.split("\n")
    theirs = got.split("\n")
    change = _first_change(list(map(str.rstrip, ours)), list(map(str.rstrip, theirs)), missing="")
    if not change:
        change = _first_change(ours, theirs, missing=None)
    if not change:
        return
    first, lost, gained = change
    changed = ["".join(lines[first : first + 1]) for lines in (ours, theirs)]
    at = first_difference(*changed)
    room -= len("+ ")
    start = max(Excerpt(line + "↵").start_for(at, room) for line in changed)

    def lines_of(sign: str, tint: str, lines: list[str], begin: int, end: int) -> Iterator[Tinted]:
        for place in range(max(0, begin), min(end, len(lines))):
            marked = _marked(lines[place], is_last=place + 1 == len(lines))
            if marked.text:
                yield f"{sign} {marked.line(room, start if place == first else 0)}", tint

    def side(sign: str, tint: str, lines: list[str], count: int) -> Iterator[Tinted]:
        yield from lines_of(sign, tint, lines, first, first + min(count, _CHANGED_LINES))
        if count > _CHANGED_LINES:
            yield f"{sign} {_GAP}", tint

    yield f"from line {first + 1:,}, column {at + 1:,}", None
    yield from lines_of(" ", "dim", ours, first - _LINES_BEFORE, first)
    yield from side("-", "green", ours, lost)
    yield from side("+", "red", theirs, gained)
    if max(lost, gained) <= _CHANGED_LINES:
        yield from lines_of(" ", "dim", ours, first + lost, first + lost + 1)


def _first_change(
    ours: list[str], theirs: list[str], missing: str | None
) -> tuple[int, int, int] | None:
    """The first line that differs, and how many lines each side has before the two agree again.
    A line that one side lacks counts as `missing`."""
    from difflib import SequenceMatcher  # a run that passes has no use for it

    pairs = enumerate(zip_longest(ours, theirs, fillvalue=missing))
    first = next((place for place, (one, other) in pairs if one != other), None)
    if first is None:
        return None
    ours = ours[first : first + _MATCHED_LINES]
    theirs = theirs[first : first + _MATCHED_LINES]
    if ours and theirs and ours[1:2] == theirs[1:2]:
        return first, 1, 1
    _, _, lost, _, gained = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()[0]
    return first, lost, gained


def _marked(line: str, *, is_last: bool) -> Excerpt:
    """A line with its final white space to be seen."""
    marked = line.rstrip(" ").ljust(len(line), "·")
    if is_last:
        return Excerpt(marked)
    return Excerpt(marked + "↵")
