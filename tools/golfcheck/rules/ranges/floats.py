"""`{float: -1..1}`, and `{float: -1..1, step: 0.5}`."""

import math
import re
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from golfcheck.core.notation.nodes import Node
from golfcheck.rules.ranges.base import ROOM, Edit, Range
from golfcheck.rules.ranges.bounds import Empty, bounds_schema, describe_bounds
from golfcheck.rules.ranges.integers import Integers

if TYPE_CHECKING:
    from fractions import Fraction

_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_PLACE = 3  # the weight of a decimal place, which is about that of three bits


def _as_typed(number: float) -> "Fraction":
    """0.1 as a tenth, and not as the binary fraction next to it."""
    from fractions import Fraction

    return Fraction(repr(number))


@dataclass(frozen=True)
class Floats(Range):
    """Every float from `low` to `high`, but for -0.0. Those with few digits are the simplest."""

    low: float
    high: float
    _grids: "dict[int, Steps | None]" = field(default_factory=dict, compare=False, kw_only=True)

    key = "float"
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
    def read(cls, fields: Mapping[str, Node], read_range: Callable[[Node], Range]) -> "Floats":
        node = fields["float"]
        text = node.content.strip() if isinstance(node.content, str) else ""
        if not (match := re.fullmatch(rf"({_NUMBER})(?: *\.\. *({_NUMBER}))?", text)):
            raise node.error("write the bounds as LOW..HIGH, as in -1..0.5, or one number")
        low, high = float(match[1]) + 0.0, float(match[2] or match[1]) + 0.0
        if math.isinf(low) or math.isinf(high):
            raise node.error("a float cannot be larger than 1.7e308")
        if low > high:
            raise Empty.at(node, f"{text} is empty; the lower bound comes first")
        if "step" not in fields:
            return cls(low, high)
        step = fields["step"].value()
        if type(step) not in (int, float) or not 0 < step < 1e308:
            raise fields["step"].error('"step" must be a positive number')
        if max(-low, high) > step * 1e15:
            raise fields["step"].error("floats so large cannot tell such small steps apart")
        return Steps.of(low, high, _as_typed(step), _as_typed(low))

    def describe(self) -> str:
        return f"{{float: {describe_bounds(self.low, self.high)}}}"

    @cached_property
    def size(self) -> int:
        def count_to(bound: float) -> int:  # floats are in the order of their bits
            count: int = struct.unpack("q", struct.pack("d", abs(bound)))[0]
            return -count if bound < 0 else count

        return count_to(self.high) - count_to(self.low) + 1

    def __contains__(self, value: Any) -> bool:
        is_within = type(value) is float and self.low <= value <= self.high
        return is_within and (value != 0 or math.copysign(1, value) > 0)

    @cached_property
    def _places(self) -> range:
        """The numbers of decimal places that its values can have. For huge ones, fewer than 0."""
        least = abs(max(self.low, min(0, self.high)))
        exponent = math.floor(math.log10(least)) if least else -324
        return range(min(0, 14 - exponent), min(18 - exponent, 325))

    def _grid(self, places: int) -> "Steps | None":
        """Its values that have up to so many decimal places."""
        if places not in self._grids:
            step = _as_typed(10) ** -places
            first = math.ceil(_as_typed(self.low) / step) * step
            is_empty = first > _as_typed(self.high)
            self._grids[places] = None if is_empty else Steps.of(self.low, self.high, step, first)
        return self._grids[places]

    def _spelling(self, value: float) -> tuple[int, "Steps"]:
        """The fewest decimal places that spell a value, and their grid."""
        digits, _, exponent = repr(value).partition("e")
        whole, _, fraction = digits.partition(".")
        significant = (whole + fraction).rstrip("0")
        places = len(significant) - len(whole) - int(exponent or 0) if value else 0
        grid = self._grid(places := max(places, self._places.start))
        assert grid
        return places, grid

    @cached_property
    def heaviest(self) -> int:
        finest = self._grid(self._places[-1])
        return _PLACE * len(self._places) + (finest.heaviest if finest else 0)

    def weight(self, value: float) -> int:
        places, grid = self._spelling(value)
        return _PLACE * self._places.index(places) + grid.weight(value)

    def of_weight(self, weight: int) -> Iterator[float]:
        for extra, places in enumerate(self._places[: weight // _PLACE + 1]):
            if grid := self._grid(places):
                for index in grid.indexes.of_weight(weight - _PLACE * extra):
                    value = grid.at(index)  # beyond 15 digits, several decimals give one float
                    if self._spelling(value)[0] == places and grid.index(value) == index:
                        yield value

    def ends(self, room: int) -> list[float]:
        ends = [self.low, self.high, 0.0, 0.5, 1.0, -1.0, -0.5]
        return [value for value in dict.fromkeys(ends) if value in self]

    @cached_property
    def _usual_grids(self) -> "list[Steps]":
        """From the coarsest that has several values. Most floats that people try are short."""
        grids = (grid for places in self._places if (grid := self._grid(places)) and grid.size > 1)
        return [grid for _, grid in zip(range(4), grids, strict=False)]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> float:
        style, grids = rng.random(), self._usual_grids
        if style > 0.85 or not grids:
            share = rng.random()
            return self.fitted(self.low * share + self.high * (1 - share))
        if style > 0.7:  # halves are where rounding differs, and are exact
            return self.fitted(grids[0].sample(rng) + 0.5)
        return grids[min(rng.choice((0, 0, 1, 1, 1, 2, 3)), len(grids) - 1)].sample(rng)

    def edited(self, value: float, other: float, rng: Random, edit: Edit) -> float:
        grid = rng.choice(self._usual_grids or [self._spelling(value)[1]])
        return self.fitted(grid.edited(grid.fitted(value), grid.fitted(other), rng, edit))

    def fitted(self, value: float) -> float:
        return max(self.low, min(value, self.high)) + 0.0

    def ranks(self, value: float) -> Iterable[int]:
        places, grid = self._spelling(value)
        return [rank << _PLACE * self._places.index(places) for rank in grid.ranks(value)]

    def simpler(self, value: float) -> Iterator[float]:
        places, grid = self._spelling(value)
        for fewer in range(max(self._places.start, places - 20), places):
            if coarser := self._grid(fewer):
                index = coarser.index(value)
                nearest = map(coarser.indexes.fitted, (index, index - 1, index + 1))
                yield from map(coarser.at, nearest)
        yield from grid.simpler(value)

    @property
    def is_flat(self) -> bool:
        return True

    @property
    def has_order(self) -> bool:
        return True

    def why_not_on_a_line(self, *, as_word: bool) -> None:
        return None

    def from_line(self, line: str) -> float:
        return float(line)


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
