"""`{int: 1..100}`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.reader import read_int
from golfcheck.rules.ranges.base import COUNTLESS, ROOM, Edit, Range, halves
from golfcheck.rules.ranges.bounds import bounds_schema, describe_bounds, read_bounds


@dataclass(frozen=True)
class Integers(Range):
    """The integers from `low` to `high`, both included.

    They are ranked by their distance from the origin, as in 0, 1, -1, 2, -2. An integer weighs the
    bits of its rank.
    """

    low: int
    high: int

    key = "int"
    schema: ClassVar = {
        "int": bounds_schema("Integers, as LOW..HIGH with both ends included.") | {"multipleOf": 1}
    }

    @classmethod
    def read(cls, fields: Mapping[str, Node], read_range: Callable[[Node], Range]) -> Self:
        return cls(*read_bounds(fields["int"]))

    def describe(self) -> str:
        return f"{{int: {describe_bounds(self.low, self.high)}}}"

    @cached_property
    def _origin(self) -> int:
        """The simplest value: the one nearest to zero."""
        return max(self.low, min(0, self.high))

    @cached_property
    def _reach_both_ways(self) -> int:
        return min(self._origin - self.low, self.high - self._origin)

    def _rank(self, value: int) -> int:
        distance = abs(value - self._origin)
        if distance > self._reach_both_ways:
            return distance + self._reach_both_ways
        return 2 * distance - 1 if value > self._origin else 2 * distance

    @property
    def size(self) -> int:
        return min(self.high - self.low + 1, COUNTLESS)

    def __contains__(self, value: Any) -> bool:
        return type(value) is int and self.low <= value <= self.high

    @cached_property
    def heaviest(self) -> int:
        return (self.high - self.low).bit_length()

    def weight(self, value: int) -> int:
        return self._rank(value).bit_length()

    def of_weight(self, weight: int) -> Iterable[int]:
        origin, reach = self._origin, self._reach_both_ways
        start, stop = 2**weight // 2, min(2**weight, self.high - self.low + 1)  # ranks
        # Values alternate about the origin until one side runs out, and then go on along the other.
        turn = max(start, min(stop, 2 * reach + 1))
        alternating = (origin + ((n + 1) // 2 if n % 2 else -(n // 2)) for n in range(start, turn))
        way = 1 if self.high - origin > reach else -1
        onwards = range(origin + way * (turn - reach), origin + way * (stop - reach), way)
        return chain(alternating, onwards)

    def ends(self, room: int) -> list[int]:
        ends = [self.low, self.high, self.low + 1, self.high - 1, 0, 1, -1]
        return [value for value in dict.fromkeys(ends) if value in self]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> int:
        """Half are uniform. The rest favour each magnitude alike, and round numbers."""
        style = rng.random()
        if style < 0.5:
            bits = rng.randint(1, max(1, self.heaviest))
            if style < 0.38:
                value = self._origin + rng.getrandbits(bits) * (1 if rng.random() < 0.5 else -1)
            else:
                value = (2**bits if style < 0.45 else 10 ** (bits * 3 // 10)) + rng.randint(-1, 1)
            for candidate in (value, 2 * self._origin - value):
                if self.low <= candidate <= self.high:
                    return int(candidate)
        return rng.randint(self.low, self.high)

    def edited(self, value: int, other: int, rng: Random, edit: Edit) -> int:
        leap = 1 << int(rng.random() * self.heaviest)
        step = rng.choice((1, 1, 1, 2, 10, leap, leap, other)) * rng.choice((1, -1))
        unit: int = 10 ** rng.randint(1, 3)
        near = rng.choice(
            (*[value + step] * 4, value * 2, value // 2, -value, value // unit * unit)
        )
        return near if near in self else value

    def fitted(self, value: int) -> int:
        return max(self.low, min(value, self.high))

    def ranks(self, value: int) -> Iterable[int]:
        return [self._rank(value)]

    def simpler(self, value: int) -> Iterable[int]:
        way = 1 if value > self._origin else -1
        nearer = [value - way * step for step in halves(abs(value - self._origin))]
        last_digits = [way * (abs(value) % 10**n) for n in range(1, 20)]
        others = (-value, way * (abs(value) // 10), value - 2 * way, *last_digits)
        return (n for n in dict.fromkeys([*nearer, *others]) if n != value and n in self)

    def merged(self, one: int, other: int) -> Iterable[int]:
        return [one + other] if one + other in self else []

    @property
    def is_flat(self) -> bool:
        return True

    @property
    def has_order(self) -> bool:
        return True

    def why_not_on_a_line(self, *, as_word: bool) -> None:
        return None

    def from_line(self, line: str) -> int:
        return read_int(line)
