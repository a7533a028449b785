"""Finding the smallest input on which a solution goes wrong in one way."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, ran_out_of
from golfcheck.core.values import Input
from golfcheck.inputs.shrinking import shrink
from golfcheck.judge.batch import Batch
from golfcheck.judge.budget import Clock, search_seconds
from golfcheck.judge.checker import Checker
from golfcheck.judge.truths.truth import Truth


def smallest_miss(
    checker: Checker,
    truth: Truth,
    clock: Clock,
    case: Case,
    is_alike: Callable[[Case, Outcome], bool],
) -> Case:
    """The smallest case found whose miss `is_alike`, with its result; or else `case` itself."""

    def first_alike(batch: Batch) -> int | None:
        with closing(checker.misses(batch, checker.short_time)) as misses:
            for place, got in misses:
                if ran_out_of(got) == "time":  # more such waits cost more than they are worth
                    break
                if is_alike(batch.case(place), got):
                    return place
        return None

    return smallest(
        checker, truth, seconds_of(clock, {checker, *truth.checkers}), case, first_alike
    )


def smallest(
    checker: Checker,
    truth: Truth,
    seconds: Callable[[], float],
    case: Case,
    first_in: Callable[[Batch], int | None],
) -> Case:
    """The smallest case that `first_in` picks out of a batch; or else `case` itself."""
    space = truth.space
    has_results = space.generator or (space.range and truth.checkers)
    if not (has_results and case.form is space.problem.form):
        return case
    found = [case]

    def first_failing(inputs: Sequence[Input]) -> int | None:
        solved = truth.solved(inputs, checker)
        place = first_in(solved.batch)
        if place is None:
            return None
        found.append(solved.batch.case(place))
        return solved.places[place]

    shrink(space, case.input, first_failing, seconds)
    return found[-1]


def seconds_of(clock: Clock, checkers: Iterable[Checker]) -> Callable[[], float]:
    """A clock for shrinking. It runs more slowly for a language that gets a longer search."""

    def seconds() -> float:
        spent = [clock(one.runner.pace) / search_seconds(one.solution.language) for one in checkers]
        return time.thread_time() + sum(spent)

    return seconds
