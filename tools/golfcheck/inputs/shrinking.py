"""Reducing a failing input. The range or the generator only proposes; the caller's test accepts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from random import Random
from typing import Any

from golfcheck.core.values import Input, identity, size_of
from golfcheck.inputs.choices import Choices, simpler_choices
from golfcheck.inputs.generator import Generator
from golfcheck.inputs.space import Space
from golfcheck.rules.ranges.inputs import Inputs

FirstFailing = Callable[[Sequence[Input]], int | None]
"""The position of the first of these inputs that fails in the same way, if any does."""

_SWEEP = 20_000
_SWEEP_SECONDS = 0.5
_GREEDY_SECONDS = 2.0
_FRESH = 1000  # inputs from a generator, to look for a smaller start among


def shrink(
    space: Space, input: Input, first_failing: FirstFailing, clock: Callable[[], float]
) -> Input:
    """A failing input that is valid, in range and as small as can be found; or else `input`."""
    shrinker = _Shrinker(space, first_failing, clock)
    if space.generator:
        input = shrinker.by_choices(space.generator, input)
    return shrinker.by_range(space.range, input) if space.range else input


def _smaller(
    inputs: Iterable[Input], than: Input, order: Callable[[Input], Any]
) -> Iterator[Input]:
    bar = order(than)
    return (input for input in inputs if order(input) < bar)


@dataclass
class _Shrinker:
    space: Space
    first_failing: FirstFailing
    clock: Callable[[], float]

    def _first(self, candidates: Iterable[Input], until: float) -> Input | None:
        source, length = iter(candidates), 16
        while self.clock() < until and (drawn := list(islice(source, length))):
            valid = self.space.valid(drawn)
            if valid and (place := self.first_failing(valid)) is not None:
                return valid[place]
            length = min(2 * length, 512)
        return None

    def by_range(self, span: Inputs, input: Input) -> Input:
        def greedily(best: Input) -> Input:
            until = self.clock() + _GREEDY_SECONDS
            while found := self._first(_smaller(span.simpler(best), best, span.complexity), until):
                best = found
            return best

        # Greedy steps can stall, so a sweep of the lightest inputs looks for a better start.
        if input in span:
            input = greedily(input)
            lighter = islice(span.smallest_first(span.weight(input)), _SWEEP)
            sweep = _smaller(lighter, input, span.complexity)
        else:
            sweep = _smaller(islice(span.smallest_first(), _SWEEP), input, size_of)
        found = self._first(sweep, self.clock() + _SWEEP_SECONDS)
        return input if found is None else greedily(found)

    def by_choices(self, generator: Generator, input: Input) -> Input:
        """Only the generator knows which inputs are valid, so it makes each smaller one."""
        until = self.clock() + _SWEEP_SECONDS
        fresh = takewhile(lambda _: self.clock() < until, generator.inputs(Random(0)))
        by_size = sorted(islice(fresh, _FRESH), key=size_of)
        input = self._first(_smaller(by_size, input, size_of), until + _SWEEP_SECONDS) or input
        if (choices := generator.choices_behind(input)) is None:
            return input
        until, at = self.clock() + _GREEDY_SECONDS, 0
        origins: dict[bytes, tuple[int, Choices]] = {}  # of each input that has been tried

        def candidates(size: int, choices: Choices, start: int) -> Iterator[Input]:
            for place, changed in simpler_choices(choices, start):
                if self.clock() > until:
                    return
                if not (replayed := generator.replayed(changed)):
                    continue
                made, taken = replayed
                is_simpler = (size_of(made), len(taken), taken) < (size, len(choices), choices)
                if is_simpler and identity(made) not in origins:
                    origins[identity(made)] = place, taken
                    yield made

        while found := self._first(candidates(size_of(input), choices, at), until):
            input, (at, choices) = found, origins[identity(found)]
            origins = {identity(input): (at, choices)}
        return input
