"""`{list: RANGE, length: 0..5}`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

from golfcheck.rules.ranges.base import ReadRange, Types, types_of_series
from golfcheck.rules.ranges.keys import (
    CONTAINER_SCHEMA,
    Container,
    Fields,
    range_schema,
    read_container,
    read_count,
    with_container,
)
from golfcheck.rules.ranges.series import SERIES_SCHEMA, Series


@dataclass(frozen=True)
class Lists(Series):
    container: Container = list

    key = "list"
    schema: ClassVar = {
        "list": range_schema("Lists whose items are in this range."),
        **SERIES_SCHEMA,
        "as": CONTAINER_SCHEMA,
    }

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
        item = read_range(fields["list"])
        shortest, longest = read_count(fields["length"])
        return cls(item, shortest, longest, read_container(fields))

    def describe(self) -> str:
        return with_container(super().describe(), self.container)

    @property
    def pack(self) -> Container:
        return self.container

    def __contains__(self, value: Any) -> bool:
        return isinstance(value, self.container) and self._holds(value)

    @cached_property
    def types(self) -> Types:
        return types_of_series(self.container, self.of.types)

    @property
    def has_order(self) -> bool:
        return self.of.has_order

    def why_not_on_a_line(self, *, as_word: bool) -> str | None:
        if as_word:
            return super().why_not_on_a_line(as_word=True)
        return self.of.why_not_on_a_line(as_word=True)

    def to_line(self, value: list[Any]) -> str:
        return " ".join(map(self.of.to_line, value))

    def from_line(self, line: str) -> Any:
        return self.pack(map(self.of.from_line, line.split()))
