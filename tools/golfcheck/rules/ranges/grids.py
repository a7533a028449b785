"""`{grid: RANGE, rows: 1..4, columns: 1..4}`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from math import isqrt
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.core.notation.nodes import Node
from golfcheck.rules.ranges.base import ROOM, Edit, Range, length_at, random_length_share, total
from golfcheck.rules.ranges.bounds import count_schema, describe_bounds, read_count
from golfcheck.rules.ranges.lines import Lines
from golfcheck.rules.ranges.lists import Lists, read_as, with_key
from golfcheck.rules.ranges.narrowed import Narrowed
from golfcheck.rules.ranges.products import tuples_of_weight
from golfcheck.rules.ranges.series import Series
from golfcheck.rules.ranges.texts import Texts

_AS_SCHEMA = {
    "description": "Lists of lists, a list of strings, text, or text with a final newline.",
    "enum": ["lists", "strings", "text", "lines"],
    "default": "lists",
}
_MOST_ROWS = 10_000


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
        "grid": {
            "description": "Rectangles whose cells are in this range.",
            "$ref": "#/definitions/range",
        },
        "rows": count_schema("FEWEST..MOST, or one number.", "1..4"),
        "columns": count_schema('FEWEST..MOST, one number, or "rows" for squares.', "1..4"),
        "as": _AS_SCHEMA,
    }

    @classmethod
    def read(cls, fields: Mapping[str, Node], read_range: Callable[[Node], Range]) -> Self:
        cell, spelling = read_range(fields["grid"]), read_as(fields, _AS_SCHEMA)
        is_square = fields["columns"].content == "rows"
        rows = read_count(fields["rows"], "the number of rows")
        columns = rows if is_square else read_count(fields["columns"], "the number of columns")
        if rows[1] > _MOST_ROWS:
            raise fields["rows"].error(f"a grid can have {_MOST_ROWS:,} rows at most")
        row: Series = Lists(cell, *columns)
        if spelling != "lists" and (alphabet := _alphabet(cell)):
            row = Texts.over(alphabet, *columns)
        if spelling in ("lists", "strings"):
            if spelling == "strings" and not row.is_text:
                raise fields["grid"].error("the cells of strings must be single characters")
            return cls(Lists(row, *rows), row, cell, is_square, spelling)
        if cause := row.why_not_on_a_line(as_word=False):
            raise fields["grid"].error(cause)
        if spelling == "text" and not rows[0]:
            raise fields["rows"].error("a text has at least one row; start the rows at 1")
        lines = Lines if spelling == "lines" else _Unterminated
        return cls(lines(row, *rows), row, cell, is_square, spelling)

    def describe(self) -> str:
        rows, columns = (describe_bounds(s.shortest, s.longest) for s in (self.wide, self.row))
        columns = "rows" if self.is_square else columns
        described = f"{{grid: {self.cell.describe()}, rows: {rows}, columns: {columns}}}"
        return (
            described if self.spelling == "lists" else with_key(described, f"as: {self.spelling}")
        )

    def warnings(self) -> Iterable[str]:
        return self.cell.warnings()

    def _widths(self, height: int) -> range:
        """With no rows there is one grid, whatever its width."""
        if self.is_square:
            return range(height, height + 1)
        return range(self.row.shortest, (self.row.longest if height else self.row.shortest) + 1)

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
        widths, columns = self._widths(length), Lists(self.row.of, length, length)
        return Lists(columns, widths[0], widths[-1]).size

    def __contains__(self, value: Any) -> bool:
        if value not in self.wide:
            return False
        rows = self._cells(value)
        widths = set(map(len, rows))
        return len(widths) < 2 and all(width in self._widths(len(rows)) for width in widths)

    def of_weight(self, weight: int) -> Iterator[Any]:
        wide, row = self.wide, self.row
        for height in range(wide.shortest, min(wide.longest, wide.shortest + weight) + 1):
            for width in self._widths(height):
                left = weight - (height - wide.shortest) - height * (width - row.shortest)
                if left < 0:
                    break
                for cells in tuples_of_weight((row.of,) * (height * width), left):
                    yield self._cut(cells, height, width)

    def _within(self, room: int) -> tuple[int, int]:
        """The greatest height and width that there is room for."""
        room //= self.cell.fewest_items
        side = isqrt(room)
        height = self.wide.longest_in(max(side, room // max(1, self.row.longest)), each=1)
        return height, self.row.longest_in(room // max(1, height), each=1)

    def ends(self, room: int) -> list[Any]:
        (most_rows, most_columns), cells = self._within(room), self.row.of.ends(1)[:4]
        shapes = dict.fromkeys(
            (height, height if self.is_square else width)
            for height in (self.wide.shortest, most_rows, min(self.wide.shortest + 1, most_rows))
            for width in (self.row.shortest, most_columns)
        )
        fills = [*([cell] for cell in cells[:2]), cells]
        return [self._cut(fill * (h * w), h, w) for h, w in shapes for fill in fills]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        most_rows, most_columns = self._within(room)
        share = random_length_share(rng) if length_share is None else length_share
        height = width = length_at(share, self.wide.shortest, most_rows)
        if not self.is_square:
            share = share if rng.random() < 0.3 else random_length_share(rng)
            width = length_at(share, self.row.shortest, most_columns)
        flat = replace(self.row, shortest=height * width, longest=height * width)
        return self._cut(flat.unpack(flat.sample(rng, room)), height, width)

    def edited(self, value: Any, other: Any, rng: Random, edit: Edit) -> Any:
        """Changes a cell, or else moves whole rows or whole columns."""
        rows, style = self._cells(value), rng.random()
        if style < 0.4 and rows and (row := rng.choice(rows)):
            at = rng.randrange(len(row))
            row[at] = self.row.of.edited(row[at], rng.choice(rng.choice(rows)), rng, edit)
            return self._grid(rows)
        if style < 0.7 or not (rows and rows[0]):
            return super().edited(value, other, rng, edit)
        column = Lists(self.row.of, len(rows), len(rows))
        columns = list(map(list, zip(*rows, strict=True)))
        columns = Lists(column, 1, self.row.longest).edited(columns, columns, rng, edit)
        return self._rectangle(list(zip(*map(column.fitted, columns), strict=True)), len(columns))

    def fitted(self, value: Any) -> Any:
        rows = self._cells(value)
        return self._rectangle(rows, len(rows) if self.is_square or not rows else len(rows[0]))

    def _rectangle(self, rows: Sequence[Sequence[Any]], width: int) -> Any:
        """The rows, cut or filled up to the nearest shape that the range has."""
        width = max(self.row.shortest, min(width, self.row.longest))
        heights = (width, width) if self.is_square else (self.wide.shortest, self.wide.longest)
        return self._grid(Lists(Lists(self.row.of, width, width), *heights).fitted(rows))

    def simpler(self, value: Any) -> Iterable[Any]:
        """A square loses a row and a column together."""
        rows = self._cells(value)
        places = range(len(rows) if self.is_square and len(rows) > self.wide.shortest else 0)
        minors = (
            self._grid(row[:x] + row[x + 1 :] for row in rows[:y] + rows[y + 1 :])
            for y in places
            for x in {y, 0, len(rows) - 1}
        )
        return chain(minors, super().simpler(value))


def _alphabet(cell: Range) -> str | None:
    """The cells as one text, if each is a character."""
    cells = list(islice(cell.smallest_first(), 0x10000)) if cell.is_text else []
    return "".join(cells) if {len(text) for text in cells} == {1} else None
