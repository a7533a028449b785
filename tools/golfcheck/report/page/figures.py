"""The geometry of what the page draws: bars against par, charts of history, and grids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from golfcheck.core.values import plain
from golfcheck.judge.history.scores import Milestone
from golfcheck.judge.results import Failure
from golfcheck.report.grids import Grid, is_grid, wrong_cells

_PAR_AT = 60  # percent of a bar's track, the same in every row so that the marks make one line

# Across a chart, places are in percent, so that it stretches and its text does not.
_LEFT = 3
_RIGHT = 97
_DIGIT = 2.9  # a digit's width on the narrowest phone
# Down a chart, they are in pixels.
_TOP = 26  # where a step with no passing answer lies, since none is worse than any
_TOP_BELOW_A_LOSS = 46
_BOTTOM = 104
_LABEL_ABOVE = 8
_LABEL_BELOW = 17

_GRID_PIXELS = 150  # the longer side of a grid, as far as the sizes of a cell allow
_SMALLEST_CELL = 8
_LARGEST_CELL = 22


@dataclass(frozen=True)
class Bar:
    """An answer's size against a measure, in percent of the track."""

    within: float
    beyond: float
    is_cut: bool  # it would run past the track's end


def bar(share: float) -> Bar:
    within = min(share, 1) * _PAR_AT
    length = share * _PAR_AT
    return Bar(within, beyond=min(length, 100) - within, is_cut=length > 100)


@dataclass(frozen=True)
class Step:
    """A level stretch of a chart, which begins at a milestone."""

    milestone: Milestone
    left: float
    right: float
    y: int
    kind: str  # "record", "worse" than the record, or "lost" where no answer passed

    @property
    def label(self) -> str:
        if self.milestone.size is None:
            return "none"
        return f"{self.milestone.size:,}"

    @property
    def when(self) -> str:
        if not self.milestone.commit:
            return "not yet committed"
        return f"{self.milestone.date}, commit {self.milestone.commit[:7]}"


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: int


@dataclass(frozen=True)
class Chart:
    """How a best count came about."""

    steps: list[Step]
    labels: list[Label]
    par: int | None
    par_y: int | None
    lost_record: Milestone | None


def chart(milestones: Sequence[Milestone], present: int | None, par: int | None) -> Chart:
    """A step for each change, and last the work tree's if that differs."""
    points = list(milestones)
    if present != points[-1].size:
        points.append(Milestone("", "now", present))
    sizes = [point.size for point in points if point.size is not None]
    levels = [*sizes, par] if par else sizes
    low = min(levels)
    high = max(levels)
    top = _TOP if len(sizes) == len(points) else _TOP_BELOW_A_LOSS

    def y(size: int | None) -> int:
        if size is None:
            return _TOP
        if high == low:
            return (top + _BOTTOM) // 2
        return round(top + (_BOTTOM - top) * (high - size) / (high - low))

    tread = (_RIGHT - _LEFT) / len(points)
    steps = []
    for place, (point, kind) in enumerate(zip(points, _kinds(points), strict=True)):
        left = _LEFT + place * tread
        steps.append(Step(point, left, left + tread, y(point.size), kind))
    record = next(step for step in steps if step.milestone.size == min(sizes))
    lost_record = None
    if record.milestone.size != present:
        lost_record = record.milestone
    labels = list(_labels(steps, record))
    return Chart(steps, labels, par, y(par) if par else None, lost_record)


def _kinds(points: Sequence[Milestone]) -> Iterator[str]:
    record = None
    for point in points:
        if point.size is None:
            yield "lost"
        elif record is None or point.size <= record:
            record = point.size
            yield "record"
        else:
            yield "worse"


def _labels(steps: Sequence[Step], record: Step) -> Iterator[Label]:
    """As many as have room, the most telling first. No two overlap, however narrow the page."""
    last = steps[-1]
    losses = [step for step in steps if step.kind == "lost"]
    taken: list[tuple[float, float]] = []  # the middle and half the width of each label
    for step in dict.fromkeys([last, record, steps[0], *losses, *steps]):
        half = _DIGIT * (len(step.label) + 1) / 2
        middle = min(max((step.left + step.right) / 2, half), 100 - half)
        if step is record and record.label != last.label:  # nothing is lower, so it has room
            yield Label(step.label, middle, step.y + _LABEL_BELOW)
        elif all(abs(middle - other) >= half + its_half for other, its_half in taken):
            taken.append((middle, half))
            yield Label(step.label, middle, step.y - _LABEL_ABOVE)


@dataclass(frozen=True)
class Picture:
    """A grid, as paths of SVG in which a cell is one unit wide."""

    caption: str
    columns: int
    rows: int
    squares: dict[int, str]  # by digit
    crosses: str  # on the wrong cells

    @property
    def pixels(self) -> int:
        cell = _GRID_PIXELS // max(self.columns, self.rows)
        return self.columns * max(_SMALLEST_CELL, min(cell, _LARGEST_CELL))


def pictures(failure: Failure) -> list[Picture]:
    """The input, the expected grid and the answer's, if both are grids."""
    if not failure.case:
        return []
    expected: Any = plain(failure.case.expected)
    got: Any = plain(failure.got)
    if not (is_grid(expected) and is_grid(got)):
        return []
    inputs = filter(is_grid, map(plain, failure.case.input))
    return [
        *(_picture("input", grid, grid) for grid in inputs),
        _picture("expected", expected, expected),
        _picture("got", got, expected),
    ]


def _picture(name: str, grid: Grid, expected: Grid) -> Picture:
    squares: dict[int, str] = {}
    for y, row in enumerate(grid):
        for x, digit in enumerate(map(int, row)):
            squares[digit] = squares.get(digit, "") + f"M{x} {y}h1v1h-1z"
    wrong = sorted(wrong_cells(grid, expected))
    crosses = "".join(f"M{x}.35 {y}.35l.3 .3m0-.3l-.3 .3" for x, y in wrong)
    columns = max(map(len, grid))
    caption = f"{name} {len(grid)}×{columns}"
    if wrong:
        caption += f", {len(wrong)} wrong"
    return Picture(caption, columns, len(grid), squares, crosses)
