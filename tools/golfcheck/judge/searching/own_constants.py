"""Inputs that are made for one answer, from the constants in its source.

They are kept out of the search, which all answers share, so that no verdict depends on which other
answers were judged in the same run.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from random import Random

from golfcheck.core.outcomes import Outcome, ran_out_of
from golfcheck.core.settings import Settings
from golfcheck.core.values import Input, identity
from golfcheck.inputs.constants import each_way_in, holding, with_constants
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.judge.references import References, constants_of
from golfcheck.judge.tally import Tally
from golfcheck.problem.solution import Solution

_MOST, _SECONDS = 300, 0.2
_NEIGHBOURS = (-1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6, -7, 7)
_MOST_FAR = 12


def inputs_for(
    answer: Solution, space: Space, settings: Settings, seconds_each: float
) -> Sequence[Input]:
    """As many as there is time for, or under `--inputs` a fixed number."""
    span, constants, rng = space.range, constants_of(answer), Random(settings.seed)
    if not (span and constants):
        return []
    count = min(_MOST, settings.inputs or int(_SECONDS / max(seconds_each, 1e-6)))
    bases = space.examples
    drawn = (with_constants(span, rng.choice(bases), constants, rng) for _ in range(count))
    inputs = chain(holding(constants, span, bases[:2]), filter(None, drawn))
    return space.valid(list({identity(input): input for input in islice(inputs, count)}.values()))


def try_own_constants(tally: Tally, references: References, settings: Settings) -> None:
    if not (tally.checker and tally.is_passing and references.are_sound):
        return
    seconds_each = sum(c.runner.pace.usual for c in (tally.checker, *references.checkers))
    with tally.unless_it_cannot_be_judged():
        inputs = inputs_for(tally.solution, references.space, settings, seconds_each)
        tally.try_out_of_turn(references.solved(inputs)[0])


def try_far_constants(tally: Tally, references: References) -> None:
    """For an inferred range, numbers in the source that lie beyond it.

    An answer may rightly fail out there. So a miss counts only if the answer is right on all the
    neighbours, which shows that it is this very number, and not its size, that goes wrong.
    """
    checker, space = tally.checker, references.space
    if not (checker and space.range) or checker.runner.pace.usual * _MOST_FAR > _SECONDS:
        return

    def with_number(number: int) -> Iterator[Input]:
        return each_way_in(space.examples[0], number)

    def first_miss(batch: Batch) -> tuple[int, Outcome] | None:
        with closing(checker.misses(batch, checker.short_time)) as misses:
            return next(misses, None)

    numbers = sorted(n for n in constants_of(tally.solution) if type(n) is int and n > 20)
    for number in numbers[:_MOST_FAR]:
        around = (with_number(number + step) for step in _NEIGHBOURS)
        for input, *neighbours in zip(with_number(number), *around, strict=False):
            if not tally.is_passing or input in space.range or not space.valid([input]):
                continue
            if not (batch := references.solved([input])[0]):
                return  # the reference would not get through larger ones either
            if not (miss := first_miss(batch)):
                continue
            near = (
                batch[:0] if ran_out_of(miss[1]) else references.solved(space.valid(neighbours))[0]
            )
            if len(near) < len(neighbours) or first_miss(near):
                return
            tally.try_out_of_turn(batch)
            if tally.failure:
                tally.add_notes([f"{number} is beyond the inferred range, but is in its source"])
