"""A wrong grid, drawn beside the expected one."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

# The colours in which ARC tasks are usually shown, as a terminal's nearest of 256.
_PALETTE = (16, 32, 203, 41, 220, 248, 199, 208, 117, 88)
_ON_DARK = (0, 1, 9)  # the digits whose colour needs white ink
_WHITE = 231
_BLACK = 16
_LARGEST = 40  # rows, and cells in a row
_GUTTER = 3

Grid = list[list[int]]


class _Panel(NamedTuple):
    """A grid's lines under its title, each with the columns that it takes."""

    lines: list[tuple[str, int]]

    @property
    def width(self) -> int:
        return max(width for _, width in self.lines)


def is_grid(value: Any) -> bool:
    """Whether a plain value is rows of digits, small enough to draw. Rows may differ in length."""
    return (
        type(value) is list
        and 0 < len(value) <= _LARGEST
        and all(type(row) is list and 0 < len(row) <= _LARGEST for row in value)
        and all(type(c) in (int, bool, float) and c in range(10) for row in value for c in row)
    )


def wrong_cells(grid: Grid, expected: Grid) -> set[tuple[int, int]]:
    """The x and y of each cell that the expected grid does not have."""
    right = {(x, y): digit for y, row in enumerate(expected) for x, digit in enumerate(row)}
    cells = {(x, y): digit for y, row in enumerate(grid) for x, digit in enumerate(row)}
    return {place for place, digit in cells.items() if right.get(place) != digit}


def drawn(inputs: Sequence[Any], expected: Any, got: Any, room: int, colour: bool) -> list[str]:
    """The grids side by side as far as there is room, and else one below another, with the wrong
    cells marked. There is nothing unless they are grids that differ, and each has room."""
    if not all(map(is_grid, [*inputs, expected, got])) or expected == got:
        return []
    given = [_panel("input", grid, grid, colour) for grid in inputs]
    results = [_panel("expected", expected, expected, colour), _panel("got", got, expected, colour)]
    all_in_a_row = [given + results]
    results_together = [*([panel] for panel in given), results]
    each_alone = [[panel] for panel in given + results]
    for shelves in (all_in_a_row, results_together, each_alone):
        if all(_width(shelf) <= room for shelf in shelves):
            return [line for shelf in shelves for line in _side_by_side(shelf)]
    return []


def _panel(name: str, grid: Grid, expected: Grid, colour: bool) -> _Panel:
    wrong = wrong_cells(grid, expected)
    title = f"{name} {len(grid)}x{len(grid[0])}"
    if wrong:
        title += f", {len(wrong):,} wrong (*)"
    lines = [(title, len(title))]
    for y, row in enumerate(grid):
        cells = [_cell(int(digit), (x, y) in wrong, colour) for x, digit in enumerate(row)]
        lines.append(("".join(cells), 2 * len(row)))
    return _Panel(lines)


def _width(shelf: Sequence[_Panel]) -> int:
    return sum(panel.width for panel in shelf) + _GUTTER * (len(shelf) - 1)


def _side_by_side(shelf: Sequence[_Panel]) -> Iterator[str]:
    widths = [panel.width + _GUTTER for panel in shelf]
    for lines in zip_longest(*(panel.lines for panel in shelf), fillvalue=("", 0)):
        parts = zip(lines, widths, strict=True)
        yield "".join(text + " " * (width - used) for (text, used), width in parts).rstrip()


def _cell(digit: int, is_wrong: bool, colour: bool) -> str:
    text = f"{digit}*" if is_wrong else f"{digit} "
    if not colour:
        return text
    ink = _WHITE if digit in _ON_DARK else _BLACK
    return f"\x1b[48;5;{_PALETTE[digit]};38;5;{ink}m{text}\x1b[0m"
