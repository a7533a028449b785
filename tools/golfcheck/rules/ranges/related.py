"""The range of a whole input, where a parameter's range depends on the arguments before it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import count, pairwise
from random import Random
from typing import Any

from golfcheck.core.values import Input
from golfcheck.rules.ranges.base import ROOM, Range
from golfcheck.rules.ranges.dependent import Dependent, Measure
from golfcheck.rules.ranges.inputs import Inputs, common_length_share
from golfcheck.rules.ranges.integers import Integers
from golfcheck.rules.ranges.sizes import COUNTLESS

_COUNTED = 1500  # combinations of named amounts; beyond those, the size is interpolated
_DEAD_ENDS = 50_000  # in a row, after which the range is taken to be a mistake


class _Gap(Enum):
    """What a listing meets in place of an input."""

    DEAD_END = "the first arguments leave the next no value"
    TOO_HEAVY = "there are values that belong to a later weight"


@dataclass(frozen=True)
class RelatedInputs(Inputs):
    """Edits and simpler inputs are proposed without regard to the bounds, and then fitted."""

    def _range_after(self, earlier: Sequence[Any]) -> Range | None:
        span = self.ranges[len(earlier)]
        if isinstance(span, Dependent):
            return span.given(earlier)
        return span

    def _built(self, choose: Callable[[int, Range], Any]) -> Input | None:
        """An input from left to right, or None if its first arguments leave the rest no value."""
        values: list[Any] = []
        for place in range(len(self.ranges)):
            span = self._range_after(values)
            if span is None:
                return None
            values.append(choose(place, span))
        return tuple(values)

    def _mostly_empty(self) -> Exception:
        last = [span for span in self.ranges if isinstance(span, Dependent)][-1]
        return last.error(
            "a range here is empty for nearly all values of the parameter that it names; "
            "narrow that parameter's range"
        )

    def __contains__(self, input: Input) -> bool:
        if len(input) != len(self.ranges):
            return False
        for place, value in enumerate(input):
            span = self._range_after(input[:place])
            if span is None or value not in span:
                return False
        return True

    def weight(self, input: Input) -> int:
        spans = (self._range_after(input[:place]) for place in range(len(input)))
        return sum(span.weight(value) for span, value in zip(spans, input, strict=True) if span)

    def smallest_first(self, up_to_weight: int = COUNTLESS) -> Iterator[Input]:
        """How heavy an input can be is not known, so it goes on while any was passed over."""
        dead_ends = 0
        is_empty = True
        for weight in count():
            is_last = True
            for found in self._completed((), weight):
                if found is _Gap.TOO_HEAVY:
                    is_last = False
                elif found is _Gap.DEAD_END:
                    dead_ends += 1
                    if dead_ends > _DEAD_ENDS:
                        raise self._mostly_empty()
                else:
                    dead_ends = 0
                    is_empty = False
                    yield found
            if is_last and is_empty:
                raise self._mostly_empty()
            if is_last or weight == up_to_weight:
                return

    def _completed(self, start: Input, weight: int) -> Iterator[Input | _Gap]:
        """The inputs with this start whose further arguments have this weight."""
        span = self._range_after(start)
        if span is None:
            yield _Gap.DEAD_END
            return
        if span.heaviest > weight:
            yield _Gap.TOO_HEAVY
        if len(start) + 1 == len(self.ranges):
            if span.lightest <= weight <= span.heaviest:
                yield from ((*start, value) for value in span.of_weight(weight))
            return
        for share in range(min(weight, span.heaviest), span.lightest - 1, -1):
            for value in span.of_weight(share):
                yield from self._completed((*start, value), weight - share)

    def ends(self, rng: Random) -> Iterator[Input]:
        return filter(None, map(self.fitted, super().ends(rng)))

    def samples(self, rng: Random) -> Iterator[Input]:
        while True:
            yield self._sample(rng)

    def _sample(self, rng: Random) -> Input:
        def attempt() -> Input | None:
            share = common_length_share(rng)
            return self._built(lambda _, span: span.sample(rng, ROOM, share))

        for _ in range(_DEAD_ENDS):
            input = attempt()
            if input:
                return input
        raise self._mostly_empty()

    def fitted(self, input: Input) -> Input | None:
        def fitted(place: int, span: Range) -> Any:
            is_free = not self.ranges[place].names_a_parameter
            if is_free and input[place] in span:
                return input[place]
            return span.fitted(input[place])

        return self._built(fitted)

    def edited(self, input: Input, other: Input, rng: Random) -> Input:
        return self.fitted(super().edited(input, other, rng)) or input

    def simpler(self, input: Input) -> Iterator[Input]:
        return filter(None, map(self.fitted, super().simpler(input)))

    # Counting.

    @cached_property
    def _measures(self) -> dict[int, Measure]:
        """By the place of the parameter that is named."""
        named = (span.measures for span in self.ranges if isinstance(span, Dependent))
        return {measure.place: measure for measures in named for measure in measures}

    @cached_property
    def size(self) -> int:
        return min(self._count(0, {}), COUNTLESS)

    def _count(self, place: int, amounts: dict[int, Any]) -> int:
        """The ways to go on from a place, after arguments with these values or lengths."""
        if place == len(self.ranges):
            return 1
        span: Range | None = self.ranges[place]
        if isinstance(span, Dependent):
            span = span.at(*(amounts[measure.place] for measure in span.measures))
        if span is None:
            return 0
        if place not in self._measures:
            return span.size * self._count(place + 1, amounts)
        # Each parameter that is named multiplies the work, so they share it out.
        points = max(2, int(_COUNTED ** (1 / len(self._measures))))

        def ways_after(amount: Any) -> int:
            return self._count(place + 1, amounts | {place: amount})

        def ways_of_length(length: int) -> int:
            values = span.size_of_length(length)
            if not values:
                return 0
            return values * ways_after(length)

        if span.lengths:
            return _sum(ways_of_length, *span.lengths, points)
        if isinstance(span, Integers):
            return _sum(ways_after, span.low, span.high, points)
        if span.size <= points:
            return sum(map(ways_after, span.smallest_first()))
        floats = span.ends(1)
        return sum(map(ways_after, floats)) * span.size // len(floats)


def _sum(term: Callable[[int], int], low: int, high: int, points: int) -> int:
    """Exact up to so many points, and beyond that for terms that grow evenly, as `0..n` does."""
    gaps = min(points, high - low)
    places = [low + (high - low) * n // max(1, gaps) for n in range(gaps + 1)]
    terms = {place: term(place) for place in places}
    # By the trapezoid rule, which counts only half of the first and the last term.
    doubled = sum((end - start) * (terms[start] + terms[end]) for start, end in pairwise(places))
    return (doubled + terms[low] + terms[high]) // 2
