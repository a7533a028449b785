"""What lists, texts and lines have in common: each value is a series of items from one range."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, cycle, islice, pairwise
from random import Random
from typing import Any

from golfcheck.rules.ranges.base import EDIT_ROOM, ROOM, Edit, Range
from golfcheck.rules.ranges.inputs import tuples_of_weight
from golfcheck.rules.ranges.keys import LENGTH_SCHEMA, describe_bounds
from golfcheck.rules.ranges.sampling import halves, length_at, random_length_share
from golfcheck.rules.ranges.sizes import COUNTLESS, total

Items = list[Any]

SERIES_SCHEMA = {
    "length": LENGTH_SCHEMA,
    "sorted": {"description": "The items never descend.", "type": "boolean", "default": False},
    "distinct": {"description": "No item is repeated.", "type": "boolean", "default": False},
}

ITEM_ENDS = 4  # how many of an item's ends fill a series, since the ends of nested ones multiply

# A random number from 0 to 1 chooses the kind of a sample.
_FEW_DISTINCT_BELOW = 0.25  # so that there are repeats and ties
_LIKE_LENGTHS_BELOW = 0.65  # of its items, which make a grid
_MOST_DISTINCT = 3

# What shrinking tries in place of a series that may fail by its length alone.
_UNIFORM_ITEMS = 5
_UNIFORM_SHORTENING = 3


@dataclass(frozen=True)
class Series(Range):
    """From `shortest` to `longest` items. A value weighs its extra length plus its items."""

    of: Range
    shortest: int
    longest: int

    @property
    @abstractmethod
    def pack(self) -> Callable[[Iterable[Any]], Any]:
        """What makes a value of its items. With a built-in, a range is listed far sooner."""

    def unpack(self, value: Any) -> list[Any]:
        """The items of a value, in a new list."""
        return list(value)

    def _described(self, of: str) -> str:
        return f"{{{self.key}: {of}, length: {describe_bounds(self.shortest, self.longest)}}}"

    def describe(self) -> str:
        return self._described(self.of.describe())

    @property
    def item(self) -> Range:
        return self.of

    @cached_property
    def fewest_items(self) -> int:
        return max(1, self.shortest * self.of.fewest_items)

    @cached_property
    def size(self) -> int:
        if self.of.size == 1:
            return min(self.longest - self.shortest + 1, COUNTLESS)
        return total(map(self.size_of_length, range(self.shortest, self.longest + 1)))

    def size_of_length(self, length: int) -> int:
        fewest_bits = (self.of.size.bit_length() - 1) * length
        if fewest_bits > COUNTLESS.bit_length():  # then the power is not worth working out
            return COUNTLESS
        size: int = self.of.size**length
        return min(size, COUNTLESS)

    @property
    def lengths(self) -> tuple[int, int] | None:
        return self.shortest, self.longest

    def _holds(self, items: Sequence[Any]) -> bool:
        fits = self.shortest <= len(items) <= self.longest
        return fits and all(item in self.of for item in items)

    @cached_property
    def lightest(self) -> int:
        return self.shortest * self.of.lightest

    @cached_property
    def heaviest(self) -> int:
        return self.longest - self.shortest + self.longest * self.of.heaviest

    def weight(self, value: Any) -> int:
        items = self.unpack(value)
        weight = len(items) - self.shortest
        if self.of.heaviest:
            weight += sum(map(self.of.weight, items))
        return weight

    def of_weight(self, weight: int) -> Iterable[Any]:
        extra_lengths = range(min(weight, self.longest - self.shortest) + 1)
        if not self.of.heaviest:  # only length can add weight
            extra_lengths = extra_lengths[weight:]
        by_length = (
            tuples_of_weight((self.of,) * (self.shortest + extra), weight - extra)
            for extra in extra_lengths
        )
        return map(self.pack, chain.from_iterable(by_length))

    def nearest_length(self, length: int) -> int:
        return max(self.shortest, min(length, self.longest))

    def longest_in(self, room: int) -> int:
        """The greatest length that there is room for."""
        return self.nearest_length(room // self.of.fewest_items)

    def ends(self, room: int) -> list[Any]:
        longest = self.longest_in(room)
        lengths = [self.shortest, longest, min(self.shortest + 1, longest)]
        values = []
        for length in dict.fromkeys(lengths):
            items = self.of.ends(room // max(1, length))[:ITEM_ENDS]
            values += [self.pack([item] * length) for item in items]
            values.append(self.pack(islice(cycle(items), length)))
        return values

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        if length_share is None:
            length_share = random_length_share(rng)
        length = length_at(length_share, self.shortest, self.longest_in(room))
        item_room = room // max(1, length)
        style = rng.random()
        if style < _FEW_DISTINCT_BELOW and length > 1:
            distinct = 1 + int(style / _FEW_DISTINCT_BELOW * _MOST_DISTINCT)
            pool = [self.of.sample(rng, item_room) for _ in range(distinct)]
            return self.pack([pool[byte % distinct] for byte in rng.randbytes(length)])
        item_share = None
        if style < _LIKE_LENGTHS_BELOW and self.of.item:
            item_share = random_length_share(rng)
        return self._varied(rng, length, item_room, item_share)

    def _varied(self, rng: Random, length: int, room: int, length_share: float | None) -> Any:
        """A value whose items are drawn one by one, each with this room and length."""
        return self.pack(self.of.samples(rng, length, room, length_share))

    def edited(self, value: Any, other: Any, rng: Random, edit: Edit) -> Any:
        items = self.unpack(value)
        move = _MOVES[int(edit.move * len(_MOVES))]
        at = round(edit.spot * len(items))
        items = move(items, _Place(self.of, rng, at, partial(self.unpack, other)))
        fits = self.shortest <= len(items) <= self.longest
        has_room = len(items) - self.shortest < ROOM
        if fits and has_room:
            return self.pack(items)
        return value

    def fitted(self, value: Any) -> Any:
        """Cut short, or filled up with its own items over again."""
        items = list(map(self.of.fitted, self.unpack(value)[: self.longest]))
        if len(items) >= self.shortest:
            return self.pack(items)
        if not items:
            items = [next(self.of.smallest_first())]
        return self.pack(islice(cycle(items), self.shortest))

    def ranks(self, value: Any) -> Iterable[int]:
        return chain([0], *map(self.of.ranks, self.unpack(value)))

    def simpler(self, value: Any) -> Iterable[Any]:
        items = self.unpack(value)
        changed = chain(
            self._without_a_run(items),
            self._without_a_column(items),
            self._with_an_item_simpler(items),
            self._with_a_pair_changed(items),
        )
        return map(self.pack, changed)

    def _without_a_run(self, items: Items) -> Iterator[Items]:
        for length in halves(len(items) - self.shortest):
            for start in range(0, len(items) - length + 1, length):
                yield items[:start] + items[start + length :]

    def _without_a_column(self, items: Items) -> Iterator[Items]:
        """Taking one item from every row keeps a grid a grid."""
        if not (items and isinstance(self.of, Series)):
            return
        rows = list(map(self.of.unpack, items))
        width = min(map(len, rows))
        if width > self.of.shortest:
            for column in range(width):
                yield [self.of.pack(without(row, column)) for row in rows]

    def _with_an_item_simpler(self, items: Items) -> Iterator[Items]:
        """Equal items change together first, since their being equal may be what fails."""
        for place, item in enumerate(items):
            is_first_of_several = items.index(item) == place and items.count(item) > 1
            for simpler in self.of.simpler(item):
                if is_first_of_several:
                    yield [simpler if other == item else other for other in items]
                yield [*items[:place], simpler, *items[place + 1 :]]

    def _with_a_pair_changed(self, items: Items) -> Iterator[Items]:
        """Two neighbours are merged, or swapped."""
        for place, (one, other) in enumerate(pairwise(items)):
            before = items[:place]
            after = items[place + 2 :]
            if len(items) > self.shortest:
                for both in self.of.merged(one, other):
                    yield [*before, both, *after]
            yield [*before, other, one, *after]

    def uniform(self, value: Any) -> Iterable[Any]:
        longest = len(self.unpack(value))
        shortest = max(self.shortest, longest - _UNIFORM_SHORTENING)
        items = list(islice(self.of.smallest_first(), _UNIFORM_ITEMS))
        lengths = range(shortest, longest + 1)
        return [self.pack([item] * length) for length in lengths for item in items]


def without(items: Items, place: int) -> Items:
    return items[:place] + items[place + 1 :]


# The moves: the small changes that an edit makes to the items.


@dataclass(slots=True)
class _Place:
    """Where a move works, and what it has to work with."""

    of: Range  # the range of the items
    rng: Random
    at: int  # from 0 to the length
    other: Callable[[], Items]  # gives the same parameter's items in another input


def _insert(items: Items, place: _Place) -> Items:
    return [*items[: place.at], place.of.sample(place.rng, EDIT_ROOM), *items[place.at :]]


def _delete(items: Items, place: _Place) -> Items:
    return without(items, min(place.at, len(items) - 1))


def _change(items: Items, place: _Place) -> Items:
    if items:
        at = min(place.at, len(items) - 1)
        rng = place.rng
        edit = Edit(rng.random(), rng.random())
        items[at] = place.of.edited(items[at], rng.choice(items), rng, edit)
    return items


def _repeat(items: Items, place: _Place) -> Items:
    at = max(place.at, 1)
    return items[:at] + items[at - 1 :]


def _swap(items: Items, place: _Place) -> Items:
    at = max(0, min(place.at, len(items) - 2))
    return items[:at] + items[at : at + 2][::-1] + items[at + 2 :]


def _insert_other(items: Items, place: _Place) -> Items:
    return items[: place.at] + place.other() + items[place.at :]


def _end_like_other(items: Items, place: _Place) -> Items:
    return items[: place.at] + place.other()[place.at :]


def _sort_or_reverse(items: Items, place: _Place) -> Items:
    if place.at and place.of.has_order:
        in_order = sorted(items)
        if in_order != items:
            return in_order
    return items[::-1]


def _mirror(items: Items, place: _Place) -> Items:
    """A palindrome, whose middle item is there once or twice."""
    mirrored = max(0, place.at - place.rng.getrandbits(1))
    return items[: place.at] + items[:mirrored][::-1]


_HOW_OFTEN = {
    _insert: 3,
    _delete: 1,
    _change: 2,
    _repeat: 2,
    _swap: 1,
    _insert_other: 1,
    _end_like_other: 1,
    _sort_or_reverse: 1,
    _mirror: 1,
}
_MOVES = [move for move, times in _HOW_OFTEN.items() for _ in range(times)]
