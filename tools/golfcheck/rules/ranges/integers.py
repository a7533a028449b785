"""`{int: 1..100}`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.rules.ranges.base import ROOM, Edit, Range, ReadRange
from golfcheck.rules.ranges.keys import Fields, bounds_schema, describe_bounds, read_bounds
from golfcheck.rules.ranges.sampling import halves
from golfcheck.rules.ranges.sizes import COUNTLESS

# A random number from 0 to 1 chooses the kind of a sample. From the last of these up, all values
# are equally likely, which in a wide range gives only large ones.
_ANY_MAGNITUDE_BELOW = 0.38
_NEAR_A_POWER_OF_TWO_BELOW = 0.45
_NEAR_A_POWER_OF_TEN_BELOW = 0.5

_MOST_LAST_DIGITS = 19  # that shrinking tries by themselves: as many as 64 bits hold


@dataclass(frozen=True)
class Integers(Range):
    """The integers from `low` to `high`, both included.

    They are ranked by their distance from the origin, as in 0, 1, -1, 2, -2. An integer weighs the
    bits of its rank.
    """

    low: int
    high: int

    key = "int"
    types = frozenset({int})
    schema: ClassVar = {
        "int": bounds_schema("Integers, as LOW..HIGH with both ends included.") | {"multipleOf": 1}
    }

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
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
        if value > self._origin:
            return 2 * distance - 1
        return 2 * distance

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
        """Values alternate about the origin until one side runs out, and go on along the other."""
        reach = self._reach_both_ways
        first_rank = 2**weight // 2
        end_rank = min(2**weight, self.high - self.low + 1)
        turn = max(first_rank, min(end_rank, 2 * reach + 1))
        way = 1 if self.high - self._origin > reach else -1
        start = self._origin + way * (turn - reach)
        stop = self._origin + way * (end_rank - reach)
        return chain(self._alternating(range(first_rank, turn)), range(start, stop, way))

    def _alternating(self, ranks: range) -> Iterator[int]:
        origin = self._origin
        for rank in ranks:
            if rank % 2:
                yield origin + (rank + 1) // 2
            else:
                yield origin - rank // 2

    def ends(self, room: int) -> list[int]:
        ends = [self.low, self.high, self.low + 1, self.high - 1, 0, 1, -1]
        return [value for value in dict.fromkeys(ends) if value in self]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> int:
        style = rng.random()
        if style < _NEAR_A_POWER_OF_TEN_BELOW:
            value = self._notable(rng, style)
            if self.low <= value <= self.high:
                return value
            mirrored = 2 * self._origin - value
            if self.low <= mirrored <= self.high:
                return mirrored
        return rng.randint(self.low, self.high)

    def _notable(self, rng: Random, style: float) -> int:
        """A number of a random magnitude, perhaps a round one. It may be out of range."""
        bits = rng.randint(1, max(1, self.heaviest))
        if style < _ANY_MAGNITUDE_BELOW:
            distance = rng.getrandbits(bits)
            if rng.random() < 0.5:
                return self._origin + distance
            return self._origin - distance
        if style < _NEAR_A_POWER_OF_TWO_BELOW:
            round_number: int = 2**bits
        else:
            round_number = 10 ** (bits * 3 // 10)  # ten bits are about three digits
        return round_number + rng.randint(-1, 1)

    def edited(self, value: int, other: int, rng: Random, edit: Edit) -> int:
        """What is listed several times here is that much likelier."""
        leap = 1 << int(rng.random() * self.heaviest)
        distance = rng.choice((1, 1, 1, 2, 10, leap, leap, other))
        stepped = value + distance * rng.choice((1, -1))
        unit: int = 10 ** rng.randint(1, 3)
        rounded = value // unit * unit
        near = rng.choice([stepped] * 4 + [value * 2, value // 2, -value, rounded])
        if near in self:
            return near
        return value

    def fitted(self, value: int) -> int:
        return max(self.low, min(value, self.high))

    def ranks(self, value: int) -> Iterable[int]:
        return [self._rank(value)]

    def simpler(self, value: int) -> Iterable[int]:
        way = 1 if value > self._origin else -1
        nearer = [value - way * step for step in halves(abs(value - self._origin))]
        without_last_digit = way * (abs(value) // 10)
        last_digits = [way * (abs(value) % 10**n) for n in range(1, _MOST_LAST_DIGITS + 1)]
        others = [-value, without_last_digit, value - 2 * way, *last_digits]
        return [n for n in dict.fromkeys(nearer + others) if n != value and n in self]

    def merged(self, one: int, other: int) -> Iterable[int]:
        if one + other in self:
            return [one + other]
        return []
