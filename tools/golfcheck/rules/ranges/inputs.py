"""The range of a whole input: one value from the range of each parameter."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, islice, product
from random import Random
from typing import Any

from golfcheck.core.values import Input
from golfcheck.rules.ranges.base import COUNTLESS, ROOM, Edit, Range, random_length_share
from golfcheck.rules.ranges.products import tuples_of_weight

_ROOM_AT_ENDS = 100_000
_MOST_ENDS = 200


@dataclass(frozen=True)
class Inputs:
    """It does for inputs what a `Range` does for the values of one parameter."""

    ranges: tuple[Range, ...]

    @staticmethod
    def of(ranges: tuple[Range, ...]) -> "Inputs":
        """For the ranges of a problem's parameters, whose bounds may name each other."""
        if any(span.names_a_parameter for span in ranges):
            from golfcheck.rules.ranges.related import RelatedInputs

            return RelatedInputs(ranges)
        return Inputs(ranges)

    @cached_property
    def size(self) -> int:
        return min(math.prod(span.size for span in self.ranges), COUNTLESS)

    @cached_property
    def is_flat(self) -> bool:
        return all(span.is_flat for span in self.ranges)

    def describe(self) -> str:
        return " and ".join(span.describe() for span in self.ranges)

    def __contains__(self, input: Input) -> bool:
        pairs = zip(self.ranges, input, strict=False)
        return len(input) == len(self.ranges) and all(value in span for span, value in pairs)

    def weight(self, input: Input) -> int:
        return sum(span.weight(value) for span, value in zip(self.ranges, input, strict=True))

    def smallest_first(self, up_to_weight: int = COUNTLESS) -> Iterator[Input]:
        """Each input once."""
        return chain.from_iterable(map(self.of_weight, self._weights(up_to_weight)))

    def _weights(self, most: int) -> range:
        heaviest = min(sum(span.heaviest for span in self.ranges), most)
        return range(sum(span.lightest for span in self.ranges), 1 + heaviest)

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
        """Random inputs without end. Half have like lengths, which many problems ask for."""
        while True:
            share = random_length_share(rng) if rng.random() < 0.5 else None
            yield tuple([span.sample(rng, ROOM, share) for span in self.ranges])

    def edited(self, input: Input, other: Input, rng: Random) -> Input:
        """A neighbour of `input`, perhaps with parts of `other`.

        Half of the edits are made to all parameters at the like place. That keeps a relation
        between them, such as equal lengths, which edits of one alone would break.
        """
        values, style = list(input), rng.random()
        target = int(rng.random() * len(values))
        if style > 0.96 and (twin := rng.choice(input)) in self.ranges[target]:
            values[target] = twin  # equal arguments are a common blind spot
            return tuple(values)
        edit = Edit(rng.random(), (0.0, 1.0, rng.random(), rng.random())[int(rng.random() * 4)])
        for place in range(len(values)) if style < 0.5 else (target,):
            values[place] = self.ranges[place].edited(input[place], other[place], rng, edit)
        return tuple(values)

    def complexity(self, input: Input) -> tuple[int, int, list[int]]:
        """What shrinking lowers: the number of items, and then their ranks."""
        pairs = zip(self.ranges, input, strict=True)
        ranks = [rank for span, value in pairs for rank in span.ranks(value)]
        return len(ranks), sum(ranks), ranks

    def with_one_simpler(self, input: Input) -> Iterator[Input]:
        for place, span in enumerate(self.ranges):
            before, after = input[:place], input[place + 1 :]
            yield from ((*before, value, *after) for value in span.simpler(input[place]))

    def simpler(self, input: Input) -> Iterator[Input]:
        """Changes to one parameter, and then to two at once, since they may be related."""

        def simpler(place: int) -> Iterable[Any]:
            return self.ranges[place].simpler(input[place])

        def changed(changes: dict[int, Any]) -> Input:
            return tuple(changes.get(place, value) for place, value in enumerate(input))

        places = range(len(input))
        yield from self.with_one_simpler(input)
        for a, b in combinations(places, 2):
            in_step = zip(simpler(a), simpler(b), strict=False)
            yield from (changed({a: x, b: y}) for x, y in in_step)
        for a, b in combinations(places, 2):
            crossed = product(islice(simpler(a), 40), islice(simpler(b), 40))
            yield from (changed({a: x, b: y}) for x, y in crossed)
        # An input may fail by its length alone, where no small change to its items keeps that up.
        pairs = zip(self.ranges, input, strict=True)
        yield from islice(product(*([value, *span.uniform(value)] for span, value in pairs)), 2000)
