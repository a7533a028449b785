"""The range of a whole input: one value from the range of each parameter."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, combinations, islice, product, starmap
from operator import add
from random import Random
from typing import Any

from golfcheck.core.values import Input
from golfcheck.rules.ranges.base import ROOM, Edit, Range
from golfcheck.rules.ranges.sampling import growing, random_length_share
from golfcheck.rules.ranges.sizes import COUNTLESS

_ROOM_AT_ENDS = 100_000  # items; there are few ends, so each may be larger than a random value
_MOST_ENDS = 200  # combinations of the parameters' ends; of more, as many are drawn at random
_LIKE_LENGTHS = 0.5  # the share of random inputs whose arguments are about equally long

# A random number from 0 to 1 chooses the kind of an edit.
_ALL_ARGUMENTS_BELOW = 0.5
_COPY_ABOVE = 0.96

# Changes to several arguments multiply, and would use up the time for shrinking.
_MOST_CROSSED = 40  # simpler values of each of two arguments
_MOST_UNIFORM = 2000

_FIRST_CHUNK = 16
_CHEAP_TO_HOLD = 2048  # values in memory at once


@dataclass(frozen=True)
class Inputs:
    """It does for inputs what a `Range` does for the values of one parameter."""

    ranges: tuple[Range, ...]

    @cached_property
    def size(self) -> int:
        return min(math.prod(span.size for span in self.ranges), COUNTLESS)

    def describe(self) -> str:
        return " and ".join(span.describe() for span in self.ranges)

    def __contains__(self, input: Input) -> bool:
        if len(input) != len(self.ranges):
            return False
        return all(value in span for span, value in zip(self.ranges, input, strict=True))

    def weight(self, input: Input) -> int:
        return sum(span.weight(value) for span, value in zip(self.ranges, input, strict=True))

    def smallest_first(self, up_to_weight: int = COUNTLESS) -> Iterator[Input]:
        """Each input once."""
        weights = range(lightest_of(self.ranges), 1 + min(heaviest_of(self.ranges), up_to_weight))
        return chain.from_iterable(map(self.of_weight, weights))

    def of_weight(self, weight: int) -> Iterable[Input]:
        return tuples_of_weight(self.ranges, weight)

    def fitted(self, input: Input) -> Input | None:
        """An input in range that is like this one, whose values are of the right kinds."""
        return tuple(span.fitted(value) for span, value in zip(self.ranges, input, strict=True))

    def ends(self, rng: Random) -> Iterator[Input]:
        """Inputs in which every parameter is at an end of its range."""
        ends = [span.ends(_ROOM_AT_ENDS) for span in self.ranges]
        for place in range(max(map(len, ends))):  # first so that each end is tried at all
            yield tuple(values[place % len(values)] for values in ends)
        if math.prod(map(len, ends)) <= _MOST_ENDS:
            yield from product(*ends)
        else:
            yield from (tuple(map(rng.choice, ends)) for _ in range(_MOST_ENDS))

    def samples(self, rng: Random) -> Iterator[Input]:
        """Random inputs without end."""
        while True:
            share = common_length_share(rng)
            yield tuple([span.sample(rng, ROOM, share) for span in self.ranges])

    def edited(self, input: Input, other: Input, rng: Random) -> Input:
        """A neighbour of `input`, perhaps with parts of `other`.

        Half of the edits are made to all parameters at the like place. That keeps a relation
        between them, such as equal lengths, which edits of one alone would break.
        """
        values = list(input)
        style = rng.random()
        target = int(rng.random() * len(values))
        if style > _COPY_ABOVE:  # equal arguments are a common blind spot
            twin = rng.choice(input)
            if twin in self.ranges[target]:
                values[target] = twin
                return tuple(values)
        edit = _random_edit(rng)
        for place, span in enumerate(self.ranges):
            if place == target or style < _ALL_ARGUMENTS_BELOW:
                values[place] = span.edited(input[place], other[place], rng, edit)
        return tuple(values)

    def ranks(self, input: Input) -> list[int]:
        pairs = zip(self.ranges, input, strict=True)
        return [rank for span, value in pairs for rank in span.ranks(value)]

    def complexity(self, input: Input) -> tuple[int, int, list[int]]:
        """What shrinking lowers: the number of items, and then their ranks."""
        ranks = self.ranks(input)
        return len(ranks), sum(ranks), ranks

    def simpler(self, input: Input) -> Iterator[Input]:
        """Changes to one parameter, and then to several at once, since they may be related."""
        yield from self.with_one_simpler(input)
        yield from self._with_two_simpler(input, zip)
        yield from self._with_two_simpler(input, _crossed)
        # An input may fail by its length alone, where no small change to its items keeps that up.
        pairs = zip(self.ranges, input, strict=True)
        uniform = [[value, *span.uniform(value)] for span, value in pairs]
        yield from islice(product(*uniform), _MOST_UNIFORM)

    def with_one_simpler(self, input: Input) -> Iterator[Input]:
        for place, span in enumerate(self.ranges):
            for value in span.simpler(input[place]):
                yield with_argument(input, place, value)

    def _with_two_simpler(
        self, input: Input, paired: Callable[..., Iterable[tuple[Any, Any]]]
    ) -> Iterator[Input]:
        for first, second in combinations(range(len(input)), 2):
            firsts = self.ranges[first].simpler(input[first])
            seconds = self.ranges[second].simpler(input[second])
            for one, other in paired(firsts, seconds):
                changed = with_argument(input, first, one)
                yield with_argument(changed, second, other)


def with_argument(input: Input, place: int, value: Any) -> Input:
    return (*input[:place], value, *input[place + 1 :])


def common_length_share(rng: Random) -> float | None:
    """Many problems ask for arguments of like lengths. None leaves each to its own."""
    if rng.random() < _LIKE_LENGTHS:
        return random_length_share(rng)
    return None


def _random_edit(rng: Random) -> Edit:
    """Half are at the start or the end of a value, where answers are likeliest to slip."""
    move = rng.random()
    spots = (0.0, 1.0, rng.random(), rng.random())
    return Edit(move, spots[int(rng.random() * len(spots))])


def _crossed(ones: Iterable[Any], others: Iterable[Any]) -> Iterable[tuple[Any, Any]]:
    return product(islice(ones, _MOST_CROSSED), islice(others, _MOST_CROSSED))


# Listing tuples by weight, in constant memory. No Python code runs for each tuple, since that
# would take as long as a golfed function does.


def tuples_of_weight(ranges: tuple[Range, ...], weight: int) -> Iterable[Input]:
    """The tuples whose weights add up to `weight`. Halving keeps the recursion shallow."""
    if len(ranges) == 1:
        return zip(ranges[0].of_weight(weight))
    if all(span.heaviest == 0 and span.size <= _CHEAP_TO_HOLD for span in ranges):
        if weight:
            return ()
        return product(*(span.of_weight(0) for span in ranges))
    left = ranges[: len(ranges) // 2]
    right = ranges[len(ranges) // 2 :]
    least = max(lightest_of(left), weight - heaviest_of(right))
    most = min(heaviest_of(left), weight - lightest_of(right))
    return chain.from_iterable(
        _joined(tuples_of_weight(left, share), partial(tuples_of_weight, right, weight - share))
        for share in range(least, most + 1)
    )


def lightest_of(ranges: Iterable[Range]) -> int:
    return sum(span.lightest for span in ranges)


def heaviest_of(ranges: Iterable[Range]) -> int:
    return sum(span.heaviest for span in ranges)


def _joined(left: Iterable[Input], right: Callable[[], Iterable[Input]]) -> Iterator[Input]:
    """Each of `left` joined to each of `right`. `product` alone would hold all of both."""
    chunks = partial(growing, first=_FIRST_CHUNK, largest=_CHEAP_TO_HOLD)
    blocks = (product(heads, tails) for heads in chunks(left) for tails in chunks(right()))
    return starmap(add, chain.from_iterable(blocks))
