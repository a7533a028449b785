"""`{lines: RANGE, length: 1..9}`."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from golfcheck.rules.ranges.base import ReadRange
from golfcheck.rules.ranges.keys import Fields, range_schema, read_count
from golfcheck.rules.ranges.series import SERIES_SCHEMA, Series


class Lines(Series):
    """Text in which each line ends in a newline, and spells one item."""

    key = "lines"
    types = frozenset({str})
    schema: ClassVar = {
        "lines": range_schema("Text whose lines are in this range."),
        **SERIES_SCHEMA,
    }

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
        line = read_range(fields["lines"])
        # Each line must read back as one value, or the range's size would be wrong.
        cause = line.why_not_on_a_line(as_word=False)
        if cause:
            raise fields["lines"].error(cause)
        return cls(line, *read_count(fields["length"]))

    def pack(self, items: Iterable[Any]) -> str:
        if not self.of.is_text:
            items = map(self.of.to_line, items)
        return "\n".join([*items, ""])

    def unpack(self, value: str) -> list[Any]:
        lines = value.split("\n")[:-1]
        if self.of.is_text:
            return lines
        return list(map(self.of.from_line, lines))

    def __contains__(self, value: Any) -> bool:
        if type(value) is not str:
            return False
        try:
            items = self.unpack(value)
        except (ValueError, KeyError):  # a line that spells no item
            return False
        return self._holds(items) and self.pack(items) == value

    @property
    def lengths(self) -> None:
        return None  # `len` would count characters, where the length counts lines
