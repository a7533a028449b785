"""`{grid: RANGE, rows: 1..4, columns: 1..4}`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product
from math import isqrt
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.rules.ranges.base import ROOM, Edit, Narrowed, Range, ReadRange
from golfcheck.rules.ranges.inputs import tuples_of_weight
from golfcheck.rules.ranges.keys import (
    Fields,
    count_schema,
    describe_bounds,
    range_schema,
    read_as,
    read_count,
    with_key,
)
from golfcheck.rules.ranges.lines import Lines
from golfcheck.rules.ranges.lists import Lists
from golfcheck.rules.ranges.sampling import length_at, random_length_share
from golfcheck.rules.ranges.series import ITEM_ENDS, Series, without
from golfcheck.rules.ranges.sizes import total
from golfcheck.rules.ranges.texts import Texts

_AS_SCHEMA = {
    "description": "Lists of lists, a list of strings, text, or text with a final newline.",
    "enum": ["lists", "strings", "text", "lines"],
    "default": "lists",
}
_MOST_ROWS = 10_000  # the size is added up height by height
_MOST_CHARACTERS = 0x10000  # that are listed, to see whether the cells are an alphabet
_PLAIN_FILLS = 2  # how many of a cell's ends each fill a whole grid
_LIKE_SIDES = 0.3  # the share of random grids that are about as wide as they are high

# A random number from 0 to 1 chooses the kind of an edit. Above these, it moves whole columns.
_A_CELL_BELOW = 0.4
_ROWS_BELOW = 0.7


class _Unterminated(Lines):
    """Lines with no newline after the last."""

    def pack(self, items: Iterable[Any]) -> str:
        return super().pack(items)[:-1]

    def unpack(self, value: str) -> list[Any]:
        return super().unpack(value + "\n")


@dataclass(frozen=True)
class Grids(Narrowed):
    """The series of rows in which all rows are equally long."""

    wide: Series
    row: Series
    cell: Range
    is_square: bool
    spelling: str

    key = "grid"
    schema: ClassVar = {
        "grid": range_schema("Rectangles whose cells are in this range."),
        "rows": count_schema("FEWEST..MOST, or one number.", "1..4"),
        "columns": count_schema('FEWEST..MOST, one number, or "rows" for squares.', "1..4"),
        "as": _AS_SCHEMA,
    }

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
        cell = read_range(fields["grid"])
        spelling = read_as(fields, _AS_SCHEMA)
        is_square = fields["columns"].content == "rows"
        heights = read_count(fields["rows"], "the number of rows")
        widths = heights
        if not is_square:
            widths = read_count(fields["columns"], "the number of columns")
        if max(heights) > _MOST_ROWS:
            raise fields["rows"].error(f"a grid can have {_MOST_ROWS:,} rows at most")
        row = _row_of(cell, widths, spelling)
        return cls(_rows_of(row, heights, spelling, fields), row, cell, is_square, spelling)

    def describe(self) -> str:
        rows = describe_bounds(self.wide.shortest, self.wide.longest)
        columns = describe_bounds(self.row.shortest, self.row.longest)
        if self.is_square:
            columns = "rows"
        described = f"{{grid: {self.cell.describe()}, rows: {rows}, columns: {columns}}}"
        if self.spelling == "lists":
            return described
        return with_key(described, f"as: {self.spelling}")

    def warnings(self) -> Iterable[str]:
        return self.cell.warnings()

    def _widths(self, height: int) -> range:
        if self.is_square:
            return range(height, height + 1)
        if not height:  # with no rows there is one grid, whatever its width
            return range(self.row.shortest, self.row.shortest + 1)
        return range(self.row.shortest, self.row.longest + 1)

    def _cells(self, value: Any) -> list[list[Any]]:
        return list(map(self.row.unpack, self.wide.unpack(value)))

    def _grid(self, rows: Iterable[Iterable[Any]]) -> Any:
        return self.wide.pack(map(self.row.pack, rows))

    def _cut(self, cells: Sequence[Any], height: int, width: int) -> Any:
        return self._grid(cells[n * width : (n + 1) * width] for n in range(height))

    @cached_property
    def size(self) -> int:
        return total(map(self.size_of_length, range(self.wide.shortest, self.wide.longest + 1)))

    def size_of_length(self, length: int) -> int:
        widths = self._widths(length)
        column = Lists(self.row.of, length, length)
        return Lists(column, widths[0], widths[-1]).size

    def __contains__(self, value: Any) -> bool:
        if value not in self.wide:
            return False
        rows = self._cells(value)
        widths = set(map(len, rows))
        return len(widths) < 2 and all(width in self._widths(len(rows)) for width in widths)

    def of_weight(self, weight: int) -> Iterator[Any]:
        wide = self.wide
        row = self.row
        for height in range(wide.shortest, min(wide.longest, wide.shortest + weight) + 1):
            for width in self._widths(height):
                shape_weight = (height - wide.shortest) + height * (width - row.shortest)
                if shape_weight > weight:
                    break
                for cells in tuples_of_weight((row.of,) * (height * width), weight - shape_weight):
                    yield self._cut(cells, height, width)

    def _within(self, room: int) -> tuple[int, int]:
        """The greatest height and width that there is room for."""
        cells = room // self.cell.fewest_items
        full_rows = cells // max(1, self.row.longest)
        height = self.wide.nearest_length(max(isqrt(cells), full_rows))
        width = self.row.nearest_length(cells // max(1, height))
        return height, width

    def ends(self, room: int) -> list[Any]:
        most_rows, most_columns = self._within(room)
        heights = [self.wide.shortest, most_rows, min(self.wide.shortest + 1, most_rows)]
        if self.is_square:
            shapes = [(height, height) for height in heights]
        else:
            shapes = list(product(heights, [self.row.shortest, most_columns]))
        cells = self.row.of.ends(1)[:ITEM_ENDS]
        fills = [[cell] for cell in cells[:_PLAIN_FILLS]] + [cells]
        return [
            self._cut(fill * (height * width), height, width)
            for height, width in dict.fromkeys(shapes)
            for fill in fills
        ]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        most_rows, most_columns = self._within(room)
        if length_share is None:
            length_share = random_length_share(rng)
        height = length_at(length_share, self.wide.shortest, most_rows)
        if self.is_square:
            width = height
        elif rng.random() < _LIKE_SIDES:
            width = length_at(length_share, self.row.shortest, most_columns)
        else:
            width = length_at(random_length_share(rng), self.row.shortest, most_columns)
        flat = replace(self.row, shortest=height * width, longest=height * width)
        return self._cut(flat.unpack(flat.sample(rng, room)), height, width)

    def edited(self, value: Any, other: Any, rng: Random, edit: Edit) -> Any:
        rows = self._cells(value)
        style = rng.random()
        if style < _A_CELL_BELOW and rows:
            row = rng.choice(rows)
            if row:
                at = rng.randrange(len(row))
                other_cell = rng.choice(rng.choice(rows))
                row[at] = self.row.of.edited(row[at], other_cell, rng, edit)
                return self._grid(rows)
        if style < _ROWS_BELOW or not any(rows):
            return super().edited(value, other, rng, edit)
        column = Lists(self.row.of, len(rows), len(rows))
        columns = _transposed(rows)
        columns = Lists(column, 1, self.row.longest).edited(columns, columns, rng, edit)
        rows = _transposed(map(column.fitted, columns))
        return self._rectangle(rows, len(columns))

    def fitted(self, value: Any) -> Any:
        rows = self._cells(value)
        if self.is_square or not rows:
            return self._rectangle(rows, len(rows))
        return self._rectangle(rows, len(rows[0]))

    def _rectangle(self, rows: Sequence[Sequence[Any]], width: int) -> Any:
        """The rows, cut or filled up to the nearest shape that the range has."""
        width = self.row.nearest_length(width)
        row = Lists(self.row.of, width, width)
        if self.is_square:
            rectangles = Lists(row, width, width)
        else:
            rectangles = Lists(row, self.wide.shortest, self.wide.longest)
        return self._grid(rectangles.fitted(rows))

    def simpler(self, value: Any) -> Iterable[Any]:
        """A square loses a row and a column together."""
        rows = self._cells(value)
        if self.is_square and len(rows) > self.wide.shortest:
            for y in range(len(rows)):
                for x in {y, 0, len(rows) - 1}:
                    yield self._grid(without(row, x) for row in without(rows, y))
        yield from super().simpler(value)


def _transposed(rows: Iterable[Iterable[Any]]) -> list[list[Any]]:
    return [list(column) for column in zip(*rows, strict=True)]


def _row_of(cell: Range, widths: tuple[int, int], spelling: str) -> Series:
    """A row is text if its cells are characters, unless lists are asked for."""
    if spelling != "lists" and cell.is_text:
        cells = list(islice(cell.smallest_first(), _MOST_CHARACTERS))
        if all(len(text) == 1 for text in cells):
            return Texts.over("".join(cells), *widths)
    return Lists(cell, *widths)


def _rows_of(row: Series, heights: tuple[int, int], spelling: str, fields: Fields) -> Series:
    if spelling == "strings" and not row.is_text:
        raise fields["grid"].error("the cells of strings must be single characters")
    if spelling in ("lists", "strings"):
        return Lists(row, *heights)
    cause = row.why_not_on_a_line(as_word=False)
    if cause:
        raise fields["grid"].error(cause)
    if spelling == "lines":
        return Lines(row, *heights)
    if min(heights) == 0:
        raise fields["rows"].error("a text has at least one row; start the rows at 1")
    return _Unterminated(row, *heights)
