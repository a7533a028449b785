"""`{one_of: [A X, B Y]}`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.literals import as_text
from golfcheck.core.values import distinct, identity
from golfcheck.rules.ranges.base import ROOM, Range, ReadRange, Types, types_of_series
from golfcheck.rules.ranges.keys import Fields

_MOST_SIMPLER = 32  # values to try in place of one, since each costs a run


@dataclass(frozen=True, eq=False)
class Choice(Range):
    """Distinct values, the simplest first. All weigh nothing."""

    values: tuple[Any, ...]

    key = "one_of"
    schema: ClassVar = {
        "one_of": {"description": "The listed values.", "type": "array", "minItems": 1}
    }

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
        values = [item.value() for item in fields["one_of"].items('"one_of"')]
        if not values:
            raise fields["one_of"].error('"one_of" needs at least one value')
        return cls(tuple(distinct(values)))

    def describe(self) -> str:
        return flow({"one_of": list(self.values)})

    @cached_property
    def _places(self) -> dict[bytes, int]:
        return {identity(value): place for place, value in enumerate(self.values)}

    @property
    def size(self) -> int:
        return len(self.values)

    def __contains__(self, value: Any) -> bool:
        return identity(value) in self._places

    @property
    def heaviest(self) -> int:
        return 0

    def weight(self, value: Any) -> int:
        return 0

    def of_weight(self, weight: int) -> Iterable[Any]:
        if weight:
            return ()
        return self.values

    def ends(self, room: int) -> list[Any]:
        return [self.values[0], self.values[-1]]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        return self.values[int(rng.random() * len(self.values))]

    def samples(self, rng: Random, count: int, room: int, length_share: float | None) -> list[Any]:
        return rng.choices(self.values, k=count)

    def ranks(self, value: Any) -> Iterable[int]:
        return [self._places[identity(value)]]

    def simpler(self, value: Any) -> Iterable[Any]:
        return self.values[: min(self._places[identity(value)], _MOST_SIMPLER)]

    @cached_property
    def types(self) -> Types:
        return {kind for value in self.values for kind in _types_of(value)}

    @cached_property
    def has_order(self) -> bool:
        if self.is_text:
            return True
        # NaN is unequal to itself, and 1 would tie with 1.0.
        are_numbers = all(type(value) in (int, float) and value == value for value in self.values)
        return are_numbers and len(set(self.values)) == self.size

    def why_not_on_a_line(self, *, as_word: bool) -> str | None:
        has_newline = any("\n" in line for line in self._by_line)
        are_words = all(line.split() == [line] for line in self._by_line)
        if has_newline or (as_word and not are_words):
            return "a line cannot hold a newline, nor an item of a list on it white space"
        if len(self._by_line) < len(self.values):
            return "two of these values are the same once they are written on a line"
        return None

    def to_line(self, value: Any) -> str:
        if isinstance(value, list):
            return " ".join(map(as_text, value))
        return as_text(value)

    def from_line(self, line: str) -> Any:
        return self._by_line[line]

    @cached_property
    def _by_line(self) -> dict[str, Any]:
        return {self.to_line(value): value for value in self.values}


def _types_of(value: Any) -> Types:
    if type(value) is not list:
        return {type(value)}
    return types_of_series(list, map(type, value)) or {list}
