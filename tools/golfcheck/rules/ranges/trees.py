"""`{tree: RANGE, depth: 0..3, length: 0..3}`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, ClassVar, Self, get_origin

from golfcheck.rules.ranges.alternatives import Alternatives
from golfcheck.rules.ranges.base import ROOM, Narrowed, Range, ReadRange
from golfcheck.rules.ranges.inputs import tuples_of_weight
from golfcheck.rules.ranges.keys import (
    LENGTH_SCHEMA,
    Empty,
    Fields,
    count_schema,
    describe_bounds,
    range_schema,
    read_count,
)
from golfcheck.rules.ranges.lists import Lists
from golfcheck.rules.ranges.sampling import length_at, random_length_share
from golfcheck.rules.ranges.sizes import COUNTLESS

_DEEPEST = 20  # each level takes several of Python's frames
_LEAF_ENDS = 2  # how many of a leaf's ends the ends of a tree are built on
_ROOM = 500  # leaves in a random tree, each of which may lie under many lists


def depth_of(value: Any) -> int:
    """0 for a leaf, and for a list one more than its deepest item."""
    if type(value) is not list:
        return 0
    return 1 + max(map(depth_of, value), default=0)


@dataclass(frozen=True)
class Trees(Narrowed):
    """Ragged nested lists. Each list in one has from `shortest` to `longest` items."""

    leaf: Range
    shallowest: int
    deepest: int
    shortest: int
    longest: int

    key = "tree"
    schema: ClassVar = {
        "tree": range_schema("Ragged nested lists, whose leaves are in this range."),
        "depth": count_schema("Levels of lists. A bare leaf has 0.", "0..3"),
        "length": LENGTH_SCHEMA,
    }

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
        leaf = read_range(fields["tree"])
        if any(list in (kind, get_origin(kind)) for kind in leaf.types):
            raise fields["tree"].error("the leaves of a tree cannot be lists")
        shallowest, deepest = read_count(fields["depth"], "a depth")
        shortest, longest = read_count(fields["length"])
        if deepest > _DEEPEST:
            raise fields["depth"].error(f"a tree can be {_DEEPEST} deep at most")
        if longest == 0:
            if shallowest > 1:
                raise Empty.at(fields["length"], "with no items, a list is only 1 deep")
            deepest = min(deepest, 1)
        return cls(leaf, shallowest, deepest, shortest, longest)

    def describe(self) -> str:
        depth = describe_bounds(self.shallowest, self.deepest)
        length = describe_bounds(self.shortest, self.longest)
        return f"{{tree: {self.leaf.describe()}, depth: {depth}, length: {length}}}"

    @cached_property
    def _up_to(self) -> list[Range]:
        """For each depth, the trees that are no deeper."""
        levels = [self.leaf]
        for _ in range(self.deepest):
            levels.append(Alternatives((self.leaf, Lists(levels[-1], self.shortest, self.longest))))
        return levels

    @property
    def wide(self) -> Range:  # type: ignore[override]
        return self._up_to[-1]

    @cached_property
    def _deep_items(self) -> "Trees":
        """The items that make a list deep enough."""
        return replace(self, shallowest=self.shallowest - 1, deepest=self.deepest - 1)

    @property
    def size(self) -> int:
        if self.wide.size == COUNTLESS or not self.shallowest:
            return self.wide.size
        return self.wide.size - self._up_to[self.shallowest - 1].size

    def __contains__(self, value: Any) -> bool:
        return value in self.wide and depth_of(value) >= self.shallowest

    @property
    def lightest(self) -> int:
        """Each level is a list, and above the last it has an item."""
        if self.shallowest < 2:
            return self.shallowest
        extra_length = max(0, 1 - self.shortest)
        return 1 + extra_length + self._deep_items.lightest

    def of_weight(self, weight: int) -> Iterable[Any]:
        if self.shallowest < 2:
            trees = self.wide.of_weight(weight)
            return (tree for tree in trees if depth_of(tree) >= self.shallowest)
        return map(list, chain.from_iterable(self._by_first_deep_item(weight - 1)))

    def _by_first_deep_item(self, weight: int) -> Iterator[Iterable[Any]]:
        """Each list once: all before its first deep item are shallow, and any may follow."""
        shallow = self._up_to[self.shallowest - 2]
        anything = self._up_to[-2]
        for length in range(self.shortest, min(self.longest, self.shortest + weight) + 1):
            for place in range(length):
                before = [shallow] * place
                after = [anything] * (length - place - 1)
                items = (*before, self._deep_items, *after)
                yield tuples_of_weight(items, weight - (length - self.shortest))

    def ends(self, room: int) -> list[Any]:
        leaves = self.leaf.ends(1)[:_LEAF_ENDS]
        room = min(room, _ROOM)
        bushes = [self._bush(leaves[-1], self.deepest, room), self._bush(leaves[0], 1, room)]
        spines = [self._deepened(leaf, self.deepest) for leaf in leaves]
        if not self.shortest and self.deepest:
            spines += [[], self._deepened([], self.deepest)]
        return list(map(self.fitted, [*leaves, *spines, *bushes]))

    def _bush(self, leaf: Any, depth: int, room: int) -> Any:
        """As full a tree as there is room for."""
        length = min(self.longest, room)
        if not depth or length < max(1, self.shortest):
            return leaf
        return [self._bush(leaf, depth - 1, room // length) for _ in range(length)]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        return self._random(rng, rng.randint(self.shallowest, self.deepest), min(room, _ROOM))

    def _random(self, rng: Random, depth: int, room: int) -> Any:
        """A tree of just this depth. Half of its other items are leaves."""
        if not depth:
            return self.leaf.sample(rng, room)
        shortest = self.shortest
        if depth > 1:
            shortest = max(shortest, 1)
        longest = max(shortest, min(self.longest, room))
        length = length_at(random_length_share(rng), shortest, longest)
        if not length:
            return []
        depths = [0] * length
        if room:
            depths = [rng.randrange(depth) * rng.getrandbits(1) for _ in range(length)]
        depths[rng.randrange(length)] = depth - 1
        return [self._random(rng, item_depth, room // length) for item_depth in depths]

    def fitted(self, value: Any) -> Any:
        if value not in self.wide:
            value = next(self.wide.smallest_first())
        return self._deepened(value, self.shallowest)

    def _deepened(self, value: Any, depth: int) -> Any:
        """The value inside the shortest lists that make it so deep."""
        for _ in range(depth - depth_of(value)):
            padding = [next(self.leaf.smallest_first())] * (self.shortest - 1)
            value = [value, *padding][: self.longest]
        return value

    def simpler(self, value: Any) -> Iterable[Any]:
        return chain(map(self.fitted, _with_a_list_dissolved(value)), super().simpler(value))

    @property
    def fewest_items(self) -> int:
        return max(1, self.shallowest * self.shortest) * self.leaf.fewest_items


def _with_a_list_dissolved(value: Any) -> Iterator[Any]:
    """The tree with one of its lists replaced by one of that list's items."""
    if type(value) is list:
        yield from value
        for place, item in enumerate(value):
            for simpler in _with_a_list_dissolved(item):
                yield [*value[:place], simpler, *value[place + 1 :]]
