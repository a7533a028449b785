"""`{list: RANGE, length: 0..5}`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from golfcheck.core.errors import unknown
from golfcheck.core.notation.nodes import Node
from golfcheck.rules.ranges.base import Range
from golfcheck.rules.ranges.bounds import read_count
from golfcheck.rules.ranges.series import SERIES_SCHEMA, Series

Container = type[list[Any]] | type[tuple[Any, ...]]

CONTAINER_SCHEMA = {
    "description": "What a Python function is given.",
    "enum": ["list", "tuple"],
    "default": "list",
}


def read_as(fields: Mapping[str, Node], schema: Mapping[str, Any]) -> str:
    """The word after the key `as`."""
    word: str = fields["as"].text('"as"') if "as" in fields else schema["default"]
    if word not in schema["enum"]:
        raise fields["as"].error(unknown('"as" value', word, schema["enum"]))
    return word


def read_container(fields: Mapping[str, Node]) -> Container:
    return tuple if read_as(fields, CONTAINER_SCHEMA) == "tuple" else list


def with_key(description: str, key: str) -> str:
    """The description of a range, with a further key."""
    return f"{description[:-1]}, {key}}}"


@dataclass(frozen=True)
class Lists(Series):
    container: Container = list

    key = "list"
    schema: ClassVar = {
        "list": {
            "description": "Lists whose items are in this range.",
            "$ref": "#/definitions/range",
        },
        **SERIES_SCHEMA,
        "as": CONTAINER_SCHEMA,
    }

    @classmethod
    def read(cls, fields: Mapping[str, Node], read_range: Callable[[Node], Range]) -> Self:
        return cls(
            read_range(fields["list"]), *read_count(fields["length"]), read_container(fields)
        )

    def describe(self) -> str:
        described = super().describe()
        return described if self.container is list else with_key(described, "as: tuple")

    def pack(self, items: Iterable[Any]) -> Any:
        return self.container(items)

    def __contains__(self, value: Any) -> bool:
        return isinstance(value, self.container) and self._holds(value)

    @property
    def is_list_of_text(self) -> bool:
        return self.of.is_text and self.container is list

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
