"""The range of a whole input, where a parameter's range depends on the arguments before it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from random import Random
from typing import Any

from golfcheck.core.values import Input
from golfcheck.rules.ranges.base import COUNTLESS, ROOM, Range, random_length_share
from golfcheck.rules.ranges.dependent import Dependent, Measure
from golfcheck.rules.ranges.inputs import Inputs
from golfcheck.rules.ranges.integers import Integers

_COUNTED = 1500  # combinations of named amounts; beyond those, the size is interpolated
_DEAD_ENDS = 50_000  # in a row, after which the range is taken to be a mistake


@dataclass(frozen=True)
class RelatedInputs(Inputs):
    """Edits and simpler inputs are proposed without regard to the bounds, and then fitted."""

    def _range_after(self, earlier: Sequence[Any]) -> Range | None:
        span = self.ranges[len(earlier)]
        return span.given(earlier) if isinstance(span, Dependent) else span

    def _built(self, choose: Callable[[int, Range], Any]) -> Input | None:
        """An input from left to right, or None if its first arguments leave the rest no value."""
        values: list[Any] = []
        for place in range(len(self.ranges)):
            if (span := self._range_after(values)) is None:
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
        return len(input) == len(self.ranges) and all(
            (span := self._range_after(input[:place])) is not None and value in span
            for place, value in enumerate(input)
        )

    def weight(self, input: Input) -> int:
        spans = (self._range_after(input[:place]) for place in range(len(input)))
        return sum(span.weight(value) for span, value in zip(spans, input, strict=True) if span)

    def smallest_first(self, up_to_weight: int = COUNTLESS) -> Iterator[Input]:
        dead_ends, is_empty = 0, True
        for weight in count():
            heavier: set[bool] = set()
            for input in self._completed((), weight, heavier):
                dead_ends = dead_ends + 1 if input is None else 0
                if input is not None:
                    is_empty = False
                    yield input
                elif dead_ends > _DEAD_ENDS:
                    raise self._mostly_empty()
            if is_empty and not any(heavier):
                raise self._mostly_empty()
            if weight == up_to_weight or not any(heavier):
                return

    def blocks(self) -> None:
        """A block cannot say that one parameter's values depend on another's."""

    def _completed(self, start: Input, weight: int, heavier: set[bool]) -> Iterator[Input | None]:
        """The inputs whose further arguments have this weight, and None for each dead end.

        It notes in `heavier` whether it passed over any value as too heavy.
        """
        if (span := self._range_after(start)) is None:
            yield None
            return
        heavier.add(span.heaviest > weight)
        if len(start) + 1 == len(self.ranges):
            if span.lightest <= weight <= span.heaviest:
                yield from ((*start, value) for value in span.of_weight(weight))
            return
        for share in range(min(weight, span.heaviest), span.lightest - 1, -1):
            for value in span.of_weight(share):
                yield from self._completed((*start, value), weight - share, heavier)

    def ends(self, rng: Random) -> Iterator[Input]:
        return filter(None, map(self.fitted, super().ends(rng)))

    def samples(self, rng: Random) -> Iterator[Input]:
        def sample() -> Input | None:
            share = random_length_share(rng) if rng.random() < 0.5 else None
            return self._built(lambda _, span: span.sample(rng, ROOM, share))

        while input := next(filter(None, (sample() for _ in range(_DEAD_ENDS))), None):
            yield input
        raise self._mostly_empty()

    def fitted(self, input: Input) -> Input | None:
        def fitted(place: int, span: Range) -> Any:
            is_free = span is self.ranges[place]
            return input[place] if is_free and input[place] in span else span.fitted(input[place])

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
        points = max(2, int(_COUNTED ** (1 / len(self._measures))))

        def ways(amount: Any) -> int:
            values = span.size_of_length(amount) if span.lengths else 1
            return values and values * self._count(place + 1, amounts | {place: amount})

        if span.lengths:
            return _sum(ways, *span.lengths, points)
        if isinstance(span, Integers):
            return _sum(ways, span.low, span.high, points)
        floats = list(span.smallest_first()) if span.size <= points else span.ends(1)
        return sum(map(ways, floats)) * span.size // len(floats)


def _sum(term: Callable[[int], int], low: int, high: int, points: int) -> int:
    """Exact up to so many points, and beyond that for terms that grow evenly, as `0..n` does."""
    gaps = min(points, high - low)
    places = [low + (high - low) * n // max(1, gaps) for n in range(gaps + 1)]
    terms = list(map(term, places))
    stretches: Iterable[Any] = zip(places, places[1:], terms, terms[1:], strict=False)
    return (sum((b - a) * (x + y) for a, b, x, y in stretches) + terms[0] + terms[-1]) // 2
