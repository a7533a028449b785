"""What lists, texts and lines have in common: each value is a series of items from one range."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, cycle, islice
from random import Random
from typing import Any

from golfcheck.rules.ranges.base import (
    COUNTLESS,
    ROOM,
    Edit,
    Range,
    halves,
    length_at,
    power,
    random_length_share,
    total,
)
from golfcheck.rules.ranges.bounds import LENGTH_SCHEMA, describe_bounds
from golfcheck.rules.ranges.moves import MOVES, Place
from golfcheck.rules.ranges.products import tuples_of_weight

SERIES_SCHEMA = {
    "length": LENGTH_SCHEMA,
    "sorted": {"description": "The items never descend.", "type": "boolean", "default": False},
    "distinct": {"description": "No item is repeated.", "type": "boolean", "default": False},
}


@dataclass(frozen=True)
class Series(Range):
    """From `shortest` to `longest` items. A value weighs its extra length plus its items."""

    of: Range
    shortest: int
    longest: int

    @abstractmethod
    def pack(self, items: Iterable[Any]) -> Any:
        """The value that holds these items."""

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
        return power(self.of.size, length)

    @property
    def lengths(self) -> tuple[int, int] | None:
        return self.shortest, self.longest

    def _holds(self, items: Sequence[Any]) -> bool:
        return self.shortest <= len(items) <= self.longest and all(i in self.of for i in items)

    @cached_property
    def lightest(self) -> int:
        return self.shortest * self.of.lightest

    @cached_property
    def heaviest(self) -> int:
        return self.longest - self.shortest + self.longest * self.of.heaviest

    def weight(self, value: Any) -> int:
        items = self.unpack(value)
        inner = sum(map(self.of.weight, items)) if self.of.heaviest else 0
        return len(items) - self.shortest + inner

    def of_weight(self, weight: int) -> Iterable[Any]:
        extras = range(min(weight, self.longest - self.shortest) + 1)
        extras = extras if self.of.heaviest else extras[weight:]  # only length can add weight
        by_length = (tuples_of_weight((self.of,) * (self.shortest + n), weight - n) for n in extras)
        return map(self.pack, chain.from_iterable(by_length))

    def longest_in(self, room: int, each: int | None = None) -> int:
        """The greatest length that there is room for, if an item takes up `each`."""
        return max(self.shortest, min(self.longest, room // (each or self.of.fewest_items)))

    def ends(self, room: int) -> list[Any]:
        longest, values = self.longest_in(room), []
        for length in dict.fromkeys([self.shortest, longest, min(self.shortest + 1, longest)]):
            items = self.of.ends(room // max(1, length))[:4]
            values += [self.pack([item] * length) for item in items]
            values.append(self.pack([items[n % len(items)] for n in range(length)]))
        return values

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        share = random_length_share(rng) if length_share is None else length_share
        length = length_at(share, self.shortest, self.longest_in(room))
        style, room = rng.random(), room // (length or 1)
        if style < 0.25 and length > 1:  # few distinct items, so that there are repeats and ties
            pool = [self.of.sample(rng, room) for _ in range(1 + int(style * 12))]
            return self.pack([pool[byte % len(pool)] for byte in rng.randbytes(length)])
        return self._varied(rng, length, room, like_lengths=style < 0.65)

    def _varied(self, rng: Random, length: int, room: int, *, like_lengths: bool) -> Any:
        """A value whose items are drawn one by one. Rows of like lengths make a grid."""
        share = random_length_share(rng) if like_lengths and self.of.item else None
        return self.pack(self.of.samples(rng, length, room, share))

    def edited(self, value: Any, other: Any, rng: Random, edit: Edit) -> Any:
        items, move = self.unpack(value), MOVES[int(edit.move * len(MOVES))]
        at, others = round(edit.spot * len(items)), partial(self.unpack, other)
        items = move(items, Place(self.of, rng, at, others))
        fits = self.shortest <= len(items) <= self.longest and len(items) - self.shortest < ROOM
        return self.pack(items) if fits else value

    def fitted(self, value: Any) -> Any:
        """Cut short, or filled up with its own items over again."""
        items = list(map(self.of.fitted, self.unpack(value)[: self.longest]))
        if len(items) < self.shortest:
            items = list(islice(cycle(items or islice(self.of.smallest_first(), 1)), self.shortest))
        return self.pack(items)

    def ranks(self, value: Any) -> Iterable[int]:
        return chain([0], *map(self.of.ranks, self.unpack(value)))

    def simpler(self, value: Any) -> Iterable[Any]:
        items = self.unpack(value)
        ways = (self._without_a_run, self._without_a_column, self._with_an_item_simpler)
        return map(
            self.pack, chain(*(way(items) for way in ways), self._with_a_pair_changed(items))
        )

    def _without_a_run(self, items: list[Any]) -> Iterator[list[Any]]:
        for length in halves(len(items) - self.shortest):
            for start in range(0, len(items) - length + 1, length):
                yield items[:start] + items[start + length :]

    def _without_a_column(self, items: list[Any]) -> Iterator[list[Any]]:
        """Taking one item from every row keeps a grid a grid."""
        if isinstance(row := self.of, Series) and items:
            rows = list(map(row.unpack, items))
            if (width := min(map(len, rows))) > row.shortest:
                yield from ([row.pack(r[:n] + r[n + 1 :]) for r in rows] for n in range(width))

    def _with_an_item_simpler(self, items: list[Any]) -> Iterator[list[Any]]:
        """Equal items change together first, since their being equal may be what fails."""
        for place, item in enumerate(items):
            is_first_of_several = items.index(item) == place and items.count(item) > 1
            for simpler in self.of.simpler(item):
                if is_first_of_several:
                    yield [simpler if other == item else other for other in items]
                yield [*items[:place], simpler, *items[place + 1 :]]

    def _with_a_pair_changed(self, items: list[Any]) -> Iterator[list[Any]]:
        for place in range(len(items) - 1):
            before, (one, other), after = (
                items[:place],
                items[place : place + 2],
                items[place + 2 :],
            )
            if len(items) > self.shortest:
                yield from ([*before, both, *after] for both in self.of.merged(one, other))
            yield [*before, other, one, *after]

    def uniform(self, value: Any) -> Iterable[Any]:
        length = len(self.unpack(value))
        lengths = range(max(self.shortest, length - 3), length + 1)
        items = list(islice(self.of.smallest_first(), 5))
        return [self.pack([item] * n) for n in lengths for item in items]
