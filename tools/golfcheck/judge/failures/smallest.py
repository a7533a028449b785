"""Finding the smallest input on which a solution goes wrong in one way."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Protocol

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, Verdict, ran_out_of, verdict_of
from golfcheck.core.values import Input
from golfcheck.inputs.shrinking import shrink
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.judge.budget import Clock, search_seconds
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import Finding
from golfcheck.judge.left_out import may_be_left_out
from golfcheck.judge.results import Failure


class Oracle(Protocol):
    """What gives the results of new inputs: the references, or else the other answers."""

    space: Space

    @property
    def checkers(self) -> list[Checker]:
        """Those whose time it spends."""

    def solved(self, inputs: Sequence[Input], judged: Checker) -> tuple[Batch, list[int]]:
        """Those of the inputs that it has a result for, and their positions."""


def smallest_failure(
    checker: Checker, oracle: Oracle, clock: Clock, failure: Failure
) -> Finding | None:
    """A smaller failure with the same verdict. Limits and luck do not repeat well enough."""
    case, verdict, problem = failure.case, failure.verdict, checker.problem

    def is_alike(smaller: Case, got: Outcome) -> bool:
        return verdict_of(got) is verdict and not may_be_left_out(problem, smaller, got)

    if not (case and verdict in (Verdict.WRONG, Verdict.ERROR) and is_alike(case, failure.got)):
        return None
    smaller = _smallest(checker, oracle, clock, case, is_alike)
    if smaller is case or checker.accepts(smaller, got := checker.alone(smaller)):
        return None
    name = f' "{case.name}"' if case.name else ""
    note = f"it also fails the written case{name} at {case.file}:{case.line}" if case.line else None
    return Finding(Failure(smaller, got), note) if is_alike(smaller, got) else None


def smallest_overflow(checker: Checker, oracle: Oracle, clock: Clock, case: Case) -> Case:
    """The smallest case that overflows the stack, as this one does."""
    return _smallest(checker, oracle, clock, case, lambda _, got: ran_out_of(got) == "stack")


def _smallest(
    checker: Checker,
    oracle: Oracle,
    clock: Clock,
    case: Case,
    is_alike: Callable[[Case, Outcome], bool],
) -> Case:
    """The smallest case found whose miss `is_alike`, with its result; or else `case` itself."""
    space, checkers = oracle.space, {checker, *oracle.checkers}
    has_results = space.generator or (space.range and oracle.checkers)
    if not (has_results and case.form is space.problem.form):
        return case
    found = [case]

    def first_failing(inputs: Sequence[Input]) -> int | None:
        batch, places = oracle.solved(inputs, checker)
        with closing(checker.misses(batch, checker.short_time)) as misses:
            for place, got in misses:
                if ran_out_of(got) == "time":  # more such waits cost more than they are worth
                    break
                if is_alike(batch.case(place), got):
                    found.append(batch.case(place))
                    return places[place]
        return None

    def seconds() -> float:
        """They pass more slowly for a language that gets more of them for the search."""
        spent = (clock(c.runner.pace) / search_seconds(c.solution.language) for c in checkers)
        return time.thread_time() + sum(spent)

    shrink(space, case.input, first_failing, seconds)
    return found[-1]
