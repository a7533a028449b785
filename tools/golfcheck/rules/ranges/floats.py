"""`{float: -1..1}`, and `{float: -1..1, step: 0.5}`."""

import math
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from golfcheck.rules.ranges.base import ROOM, Edit, Range, ReadRange
from golfcheck.rules.ranges.integers import Integers
from golfcheck.rules.ranges.keys import (
    Fields,
    bounds_as_typed,
    bounds_schema,
    check_order,
    describe_bounds,
)

if TYPE_CHECKING:
    from fractions import Fraction

_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_PLACE = 3  # the weight of a decimal place, which is about that of three bits

# What a float can hold.
_EXACT_DIGITS = 15  # up to so many, different decimals are different floats
_MOST_DIGITS = 17  # so many spell any float
_LEAST_EXPONENT = -324
_LARGEST = 1e308

# A random number from 0 to 1 chooses the kind of a sample. Below these, it is a short decimal.
_A_HALF_ABOVE = 0.7  # halves are where rounding differs, and are exact
_ANY_FLOAT_ABOVE = 0.85
_EXTRA_PLACES = (0, 0, 1, 1, 1, 2, 3)  # of a short decimal; one that is repeated is likelier

_MOST_PLACES_DROPPED = 20  # in one step of shrinking; a tiny float has hundreds


def _as_typed(number: float) -> "Fraction":
    """0.1 as a tenth, and not as the binary fraction next to it."""
    from fractions import Fraction

    return Fraction(repr(number))


def _decimal_places(number: float) -> int:
    """2 for 0.25, and -2 for 300."""
    if not number:
        return 0
    digits, _, exponent = repr(number).partition("e")
    whole, _, fraction = digits.partition(".")
    significant = (whole + fraction).rstrip("0")
    return len(significant) - len(whole) - int(exponent or 0)


@dataclass(frozen=True)
class Floats(Range):
    """Every float from `low` to `high`, but for -0.0. Those with few digits are the simplest."""

    low: float
    high: float
    _grids: "dict[int, Steps | None]" = field(default_factory=dict, compare=False, kw_only=True)

    key = "float"
    types = frozenset({float})
    schema: ClassVar = {
        "float": bounds_schema("Floats, as LOW..HIGH with both ends included.", _NUMBER),
        "step": {
            "description": "Only LOW, LOW + step, and so on.",
            "type": "number",
            "exclusiveMinimum": 0,
            "default": None,
        },
    }

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> "Floats":
        node = fields["float"]
        ends = bounds_as_typed(node, _NUMBER)
        if not ends:
            raise node.error("write the bounds as LOW..HIGH, as in -1..0.5, or one number")
        low, high = (float(end) + 0.0 for end in ends)  # adding 0.0 turns -0.0 into 0.0
        if math.isinf(low) or math.isinf(high):
            raise node.error("a float cannot be larger than 1.7e308")
        check_order(node, low, high)
        if "step" not in fields:
            return cls(low, high)
        step = fields["step"].value()
        if type(step) not in (int, float) or not 0 < step < _LARGEST:
            raise fields["step"].error('"step" must be a positive number')
        if max(-low, high) > step * 10.0**_EXACT_DIGITS:
            raise fields["step"].error("floats so large cannot tell such small steps apart")
        return Steps.of(low, high, _as_typed(step), _as_typed(low))

    def describe(self) -> str:
        return f"{{float: {describe_bounds(self.low, self.high)}}}"

    @cached_property
    def size(self) -> int:
        def count_to(bound: float) -> int:  # floats are in the order of their bits
            count: int = struct.unpack("q", struct.pack("d", abs(bound)))[0]
            if bound < 0:
                return -count
            return count

        return count_to(self.high) - count_to(self.low) + 1

    def __contains__(self, value: Any) -> bool:
        if type(value) is not float:
            return False
        is_negative_zero = value == 0 and math.copysign(1, value) < 0
        return self.low <= value <= self.high and not is_negative_zero

    @cached_property
    def _places(self) -> range:
        """The numbers of decimal places that its values can have. For huge ones, fewer than 0."""
        nearest_to_zero = abs(max(self.low, min(0, self.high)))
        exponent = _LEAST_EXPONENT
        if nearest_to_zero:
            exponent = math.floor(math.log10(nearest_to_zero))
        fewest = min(0, _EXACT_DIGITS - 1 - exponent)
        most = min(_MOST_DIGITS - exponent, -_LEAST_EXPONENT)
        return range(fewest, most + 1)

    def _grid(self, places: int) -> "Steps | None":
        """Its values that have up to so many decimal places."""
        if places not in self._grids:
            step = _as_typed(10) ** -places
            first = math.ceil(_as_typed(self.low) / step) * step
            if first > _as_typed(self.high):
                self._grids[places] = None
            else:
                self._grids[places] = Steps.of(self.low, self.high, step, first)
        return self._grids[places]

    def _spelling(self, value: float) -> tuple[int, "Steps"]:
        """The fewest decimal places that spell a value, and their grid."""
        places = max(_decimal_places(value), self._places.start)
        grid = self._grid(places)
        assert grid
        return places, grid

    @cached_property
    def heaviest(self) -> int:
        finest = self._grid(self._places[-1])
        weight = _PLACE * len(self._places)
        if finest:
            weight += finest.heaviest
        return weight

    def weight(self, value: float) -> int:
        places, grid = self._spelling(value)
        return _PLACE * self._places.index(places) + grid.weight(value)

    def of_weight(self, weight: int) -> Iterator[float]:
        for extra, places in enumerate(self._places[: weight // _PLACE + 1]):
            grid = self._grid(places)
            if not grid:
                continue
            for index in grid.indexes.of_weight(weight - _PLACE * extra):
                value = grid.at(index)  # beyond 15 digits, several decimals give one float
                fewest_places, _ = self._spelling(value)
                if fewest_places == places and grid.index(value) == index:
                    yield value

    def ends(self, room: int) -> list[float]:
        ends = [self.low, self.high, 0.0, 0.5, 1.0, -1.0, -0.5]
        return [value for value in dict.fromkeys(ends) if value in self]

    @cached_property
    def _usual_grids(self) -> "list[Steps]":
        """From the coarsest that has several values. Most floats that people try are short."""
        grids = (grid for grid in map(self._grid, self._places) if grid and grid.size > 1)
        return list(islice(grids, 1 + max(_EXTRA_PLACES)))

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> float:
        style = rng.random()
        grids = self._usual_grids
        if style > _ANY_FLOAT_ABOVE or not grids:
            share = rng.random()
            return self.fitted(self.low * share + self.high * (1 - share))
        if style > _A_HALF_ABOVE:
            return self.fitted(grids[0].sample(rng) + 0.5)
        extra_places = min(rng.choice(_EXTRA_PLACES), len(grids) - 1)
        return grids[extra_places].sample(rng)

    def edited(self, value: float, other: float, rng: Random, edit: Edit) -> float:
        grids = self._usual_grids
        if not grids:
            _, own_grid = self._spelling(value)
            grids = [own_grid]
        grid = rng.choice(grids)
        return self.fitted(grid.edited(grid.fitted(value), grid.fitted(other), rng, edit))

    def fitted(self, value: float) -> float:
        return max(self.low, min(value, self.high)) + 0.0

    def ranks(self, value: float) -> Iterable[int]:
        places, grid = self._spelling(value)
        extra_bits = _PLACE * self._places.index(places)
        return [rank << extra_bits for rank in grid.ranks(value)]

    def simpler(self, value: float) -> Iterator[float]:
        places, grid = self._spelling(value)
        for fewer in range(max(self._places.start, places - _MOST_PLACES_DROPPED), places):
            coarser = self._grid(fewer)
            if coarser:
                index = coarser.index(value)
                nearest = map(coarser.indexes.fitted, (index, index - 1, index + 1))
                yield from map(coarser.at, nearest)
        yield from grid.simpler(value)


@dataclass(frozen=True)
class Steps(Floats):
    """Evenly spaced floats. Each is `(offset + index * step) / scale`, for one of the `indexes`."""

    offset: int
    step: int
    scale: int
    indexes: Integers

    @classmethod
    def of(cls, low: float, high: float, step: "Fraction", first: "Fraction") -> "Steps":
        """Index 0 stands for the value next above zero, so that both are the simplest."""
        start, offset = divmod(first, step)
        indexes = Integers(start, (_as_typed(high) - offset) // step)
        scale = math.lcm(step.denominator, offset.denominator)
        return cls(low, high, int(offset * scale), int(step * scale), scale, indexes)

    def at(self, index: int) -> float:
        return (self.offset + index * self.step) / self.scale + 0.0

    def index(self, value: float) -> int:
        """Of the nearest value."""
        exact = _as_typed(value)
        distance = exact.numerator * self.scale - self.offset * exact.denominator
        step = self.step * exact.denominator
        return (2 * distance + step) // (2 * step)

    def describe(self) -> str:
        return f"{{float: {describe_bounds(self.low, self.high)}, step: {self.step / self.scale}}}"

    @property
    def size(self) -> int:
        return self.indexes.size

    def __contains__(self, value: Any) -> bool:
        return super().__contains__(value) and self.at(self.index(value)) == value

    @property
    def heaviest(self) -> int:
        return self.indexes.heaviest

    def weight(self, value: float) -> int:
        return self.indexes.weight(self.index(value))

    def of_weight(self, weight: int) -> Iterator[float]:
        return map(self.at, self.indexes.of_weight(weight))

    def ends(self, room: int) -> list[float]:
        return list(map(self.at, self.indexes.ends(room)))

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> float:
        return self.at(self.indexes.sample(rng))

    def edited(self, value: float, other: float, rng: Random, edit: Edit) -> float:
        index = self.indexes.edited(self.index(value), self.index(other), rng, edit)
        return self.at(self.indexes.fitted(index))

    def fitted(self, value: float) -> float:
        return self.at(self.indexes.fitted(self.index(value)))

    def ranks(self, value: float) -> Iterable[int]:
        return self.indexes.ranks(self.index(value))

    def simpler(self, value: float) -> Iterator[float]:
        return map(self.at, self.indexes.simpler(self.index(value)))
