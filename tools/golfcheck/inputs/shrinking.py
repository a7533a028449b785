"""Reducing a failing input. The range or the generator only proposes; the caller's test accepts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from random import Random
from typing import Any

from golfcheck.core.values import Input, identity, size_of
from golfcheck.inputs.generator import Choices, Generator, simpler_choices
from golfcheck.inputs.space import Space
from golfcheck.rules.ranges.inputs import Inputs
from golfcheck.rules.ranges.sampling import growing

FirstFailing = Callable[[Sequence[Input]], int | None]
"""The position of the first of these inputs that fails in the same way, if any does."""

# Somebody is waiting for the report, so each step has its time.
_SWEEP_SECONDS = 0.5
_GREEDY_SECONDS = 2.0

# How many inputs a better start is looked for among.
_SWEEP = 20_000  # the lightest of a range
_FRESH = 1000  # from a generator

# Candidates are tried in batches that grow, since one of the first often fails.
_FIRST_BATCH = 16
_LARGEST_BATCH = 512


def shrink(
    space: Space, input: Input, first_failing: FirstFailing, clock: Callable[[], float]
) -> Input:
    """A failing input that is valid, in range and as small as can be found; or else `input`."""
    shrinker = _Shrinker(space, first_failing, clock)
    if space.generator:
        input = shrinker.by_choices(space.generator, input)
    if space.range:
        input = shrinker.by_range(space.range, input)
    return input


def _smaller(
    inputs: Iterable[Input], than: Input, order: Callable[[Input], Any]
) -> Iterator[Input]:
    bar = order(than)
    return (input for input in inputs if order(input) < bar)


@dataclass(frozen=True)
class _Made:
    """An input from the generator, with the choices that make it."""

    input: Input
    choices: Choices
    changed_at: int

    @property
    def complexity(self) -> tuple[int, int, Choices]:
        return size_of(self.input), len(self.choices), self.choices


@dataclass
class _Shrinker:
    space: Space
    first_failing: FirstFailing
    clock: Callable[[], float]

    def _first(self, candidates: Iterable[Input], until: float) -> Input | None:
        """The first valid candidate that fails, if one is found in time."""
        for drawn in growing(candidates, _FIRST_BATCH, _LARGEST_BATCH):
            if self.clock() >= until:
                break
            valid = self.space.valid(drawn)
            if valid:
                place = self.first_failing(valid)
                if place is not None:
                    return valid[place]
        return None

    def by_range(self, span: Inputs, input: Input) -> Input:
        """Greedy steps can stall, so a sweep of the lightest inputs looks for a better start."""
        if input in span:
            input = self._greedily(span, input)
            lighter = islice(span.smallest_first(span.weight(input)), _SWEEP)
            sweep = _smaller(lighter, input, span.complexity)
        else:
            sweep = _smaller(islice(span.smallest_first(), _SWEEP), input, size_of)
        found = self._first(sweep, self.clock() + _SWEEP_SECONDS)
        if found is None:
            return input
        return self._greedily(span, found)

    def _greedily(self, span: Inputs, input: Input) -> Input:
        until = self.clock() + _GREEDY_SECONDS
        while found := self._first(_smaller(span.simpler(input), input, span.complexity), until):
            input = found
        return input

    def by_choices(self, generator: Generator, input: Input) -> Input:
        """Only the generator knows which inputs are valid, so it makes each smaller one."""
        input = self._smaller_fresh(generator, input) or input
        choices = generator.choices_behind(input)
        if choices is None:
            return input
        best = _Made(input, choices, changed_at=0)
        until = self.clock() + _GREEDY_SECONDS
        while True:
            tried = {identity(best.input): best}
            found = self._first(self._remade(generator, best, tried, until), until)
            if not found:
                return best.input
            best = tried[identity(found)]

    def _smaller_fresh(self, generator: Generator, input: Input) -> Input | None:
        until = self.clock() + _SWEEP_SECONDS
        fresh = takewhile(lambda _: self.clock() < until, generator.inputs(Random(0)))
        by_size = sorted(islice(fresh, _FRESH), key=size_of)
        return self._first(_smaller(by_size, input, size_of), until + _SWEEP_SECONDS)

    def _remade(
        self, generator: Generator, best: _Made, tried: dict[bytes, _Made], until: float
    ) -> Iterator[Input]:
        """Simpler inputs, each noted in `tried`. It goes round once from the last change."""
        bar = best.complexity
        places = range(len(best.choices))
        for place in chain(places[best.changed_at :], places[: best.changed_at]):
            for choices in simpler_choices(best.choices, place):
                if self.clock() > until:
                    return
                replayed = generator.replayed(choices)
                if not replayed:
                    continue
                made = _Made(*replayed, changed_at=place)
                if made.complexity < bar and identity(made.input) not in tried:
                    tried[identity(made.input)] = made
                    yield made.input
