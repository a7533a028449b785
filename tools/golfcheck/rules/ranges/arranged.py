"""`sorted: true` and `distinct: true`, on a list, a text or lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import (
    chain,
    combinations,
    combinations_with_replacement,
    islice,
    pairwise,
    permutations,
)
from math import comb, inf, perm
from random import Random
from typing import Any

from golfcheck.core.values import identity
from golfcheck.rules.ranges.base import ROOM, Edit, Narrowed, Range
from golfcheck.rules.ranges.keys import Empty, Fields, with_key
from golfcheck.rules.ranges.series import Series
from golfcheck.rules.ranges.sizes import COUNTLESS, total

Recipe = tuple[tuple[int, int], ...]
"""Item weights in rising order, each with how many items have it."""

_VAST = 1000  # there are countless ways to choose so many out of twice as many
_SPARE_DRAWS = 4  # for each item of a sample, to replace those that are repeats


@dataclass(frozen=True)
class Arranged(Narrowed):
    """It is listed by choosing items, since few of all the series would be sorted or distinct."""

    wide: Series
    is_sorted: bool
    is_distinct: bool
    _supplies: dict[tuple[int, int], int] = field(default_factory=dict, compare=False)

    @classmethod
    def as_asked(cls, series: Range, fields: Fields) -> Range:
        """The series as it is, unless its keys ask for more."""
        assert isinstance(series, Series)  # no other kind has these keys
        is_sorted = "sorted" in fields and fields["sorted"].truth('"sorted"')
        is_distinct = "distinct" in fields and fields["distinct"].truth('"distinct"')
        if not (is_sorted or is_distinct):
            return series
        if is_sorted and not series.of.has_order:
            raise fields["sorted"].error("only numbers, texts and lists of them can be sorted")
        if is_distinct:
            most = series.of.size
            if series.shortest > most:
                cause = f"there cannot be {series.shortest} distinct items out of {most}"
                raise Empty.at(fields["distinct"], cause)
            series = replace(series, longest=min(series.longest, most))
        return cls(series, is_sorted, is_distinct)

    def describe(self) -> str:
        description = self.wide.describe()
        if self.is_sorted:
            description = with_key(description, "sorted: true")
        if self.is_distinct:
            description = with_key(description, "distinct: true")
        return description

    @cached_property
    def size(self) -> int:
        wide = self.wide
        if self.is_distinct:
            return total(map(self.size_of_length, range(wide.shortest, wide.longest + 1)))
        kinds = wide.of.size  # a shorter series is a longest one, padded with one more kind of item
        up_to_longest = _choose(kinds + wide.longest, wide.longest)
        if up_to_longest == COUNTLESS:
            return COUNTLESS
        return up_to_longest - _choose(kinds + wide.shortest - 1, kinds)

    def size_of_length(self, length: int) -> int:
        kinds = self.wide.of.size
        if not self.is_distinct:
            return _choose(kinds + length - 1, length)
        if self.is_sorted:
            return _choose(kinds, length)
        if length > _VAST:
            return COUNTLESS
        return min(perm(kinds, length), COUNTLESS)

    def __contains__(self, value: Any) -> bool:
        if value not in self.wide:
            return False
        items = self.wide.unpack(value)
        if self.is_sorted and any(one > other for one, other in pairwise(items)):
            return False
        return not self.is_distinct or len(set(map(identity, items))) == len(items)

    # Listing.

    @cached_property
    def lightest(self) -> int:
        return int(self._least_weight(self.wide.shortest, 0))

    def of_weight(self, weight: int) -> Iterator[Any]:
        wide = self.wide
        for extra in range(min(weight, wide.longest - wide.shortest) + 1):
            for recipe in self._recipes(wide.shortest + extra, weight - extra, 0):
                for items in self._choices(recipe):
                    if self.is_sorted:
                        yield wide.pack(sorted(items))
                    else:
                        yield from map(wide.pack, permutations(items))

    def _recipes(self, count: int, weight: int, start: int) -> Iterator[Recipe]:
        """The ways for `count` items, none lighter than `start`, to have this weight in all."""
        heaviest = self.wide.of.heaviest
        if not self._least_weight(count, start) <= weight <= count * heaviest:
            return
        if not count:
            yield ()
            return
        for each in range(start, min(heaviest, weight // count) + 1):
            for taken in range(self._supply(each, count), 0, -1):
                for rest in self._recipes(count - taken, weight - taken * each, each + 1):
                    yield (each, taken), *rest

    def _supply(self, weight: int, wanted: int) -> int:
        """How many of the wanted items can have this weight."""
        if (weight, wanted) not in self._supplies:
            found = sum(1 for _ in islice(self.wide.of.of_weight(weight), wanted))
            if found and not self.is_distinct:  # one item can be taken over and over
                found = wanted
            self._supplies[weight, wanted] = found
        return self._supplies[weight, wanted]

    def _least_weight(self, count: int, start: int) -> float:
        """Of `count` items, none lighter than `start`. It is infinite if there are too few."""
        weight = 0
        for each in range(start, self.wide.of.heaviest + 1):
            if not count:
                break
            taken = self._supply(each, count)
            count -= taken
            weight += taken * each
        if count:
            return inf
        return weight

    def _choices(self, recipe: Recipe) -> Iterator[tuple[Any, ...]]:
        """Each choice of items by the recipe. `combinations` alone would first list all items."""
        if not recipe:
            yield ()
            return
        weight, count = recipe[0]
        earlier: list[Any] = []
        for last in self.wide.of.of_weight(weight):
            others: Iterable[tuple[Any, ...]]
            if self.is_distinct:
                others = combinations(earlier, count - 1)
            else:
                others = combinations_with_replacement([*earlier, last], count - 1)
            for some in others:
                yield from ((*some, last, *rest) for rest in self._choices(recipe[1:]))
            if count > 1:
                earlier.append(last)

    # Sampling and editing.

    def ends(self, room: int) -> list[Any]:
        wide = self.wide
        if not self.is_distinct:
            return super().ends(room)
        longest = wide.longest_in(min(room, ROOM))
        rising = self._arranged([], longest)
        reverse = wide.pack(wide.unpack(rising)[::-1])
        return [rising, self.fitted(reverse), *super().ends(room)]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        items = self.wide.unpack(self.wide.sample(rng, room, length_share))
        spares = range(_SPARE_DRAWS * len(items))
        more = (self.wide.of.sample(rng, room // len(items)) for _ in spares)
        return self._arranged(chain(items, more), len(items))

    def fitted(self, value: Any) -> Any:
        return self._rearranged(self.wide.fitted(value))

    def edited(self, value: Any, other: Any, rng: Random, edit: Edit) -> Any:
        return self._rearranged(self.wide.edited(value, other, rng, edit))

    def _rearranged(self, value: Any) -> Any:
        items = self.wide.unpack(value)
        if not self.is_distinct:
            return self.wide.pack(sorted(items))
        length = len(set(map(identity, items)))
        return self._arranged(items, max(length, self.wide.shortest))

    def _arranged(self, items: Iterable[Any], length: int) -> Any:
        """The value of the first items that will do, and of the simplest where those run out."""
        chosen: list[Any] = []
        seen: set[bytes] = set()
        for item in chain(items, self.wide.of.smallest_first()):
            if len(chosen) == length:
                break
            if self.is_distinct:
                key = identity(item)
                if key in seen:
                    continue
                seen.add(key)
            chosen.append(item)
        if self.is_sorted:
            return self.wide.pack(sorted(chosen))
        return self.wide.pack(chosen)


def _choose(among: int, count: int) -> int:
    if min(count, among - count) > _VAST:
        return COUNTLESS
    return min(comb(among, count), COUNTLESS)
