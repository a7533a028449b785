"""What every source of truth can do."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfcheck.core.outcomes import UNSTATED, Outcome, Printed, Raised, choices_of
from golfcheck.core.values import Input
from golfcheck.inputs.search import Search
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.evidence import Evidence
from golfcheck.problem.problem import Problem
from golfcheck.run.pace import Pace


class Solved(NamedTuple):
    """Those of some inputs that have a result, and their positions among all of them."""

    batch: Batch
    places: list[int]

    def only(self, places: Sequence[int]) -> "Solved":
        return Solved(self.batch.only(places), [self.places[place] for place in places])


class Truth(ABC):
    space: Space
    inferred: str | None = None  # the `inputs:` block of its space, if nobody wrote one

    @property
    @abstractmethod
    def checkers(self) -> list[Checker]:
        """Those whose time it spends."""

    @abstractmethod
    def solved(self, inputs: Sequence[Input], judged: Checker | None = None) -> Solved:
        """The results that it can soon give. The one that is to be `judged` has no say."""

    def weighed(self, evidence: Evidence) -> Evidence:
        """What evidence is worth that rests on its results."""
        return evidence


def as_results(checker: Checker, like: Outcome, outputs: list[Outcome]) -> list[Outcome]:
    """A solution's outputs as results that others can be held to."""
    if None in outputs:
        outputs = [checker.meaning_of_none() if got is None else got for got in outputs]
    return checker.comparison.as_results(outputs, like)


def written_result(problem: Problem) -> Outcome:
    """One to take the form from, if all are text or all are values."""
    results = [result for case in problem.cases for result in choices_of(case.expected)]
    results = [one for one in results if one is not UNSTATED and not isinstance(one, Raised)]
    if len({isinstance(result, Printed) for result in results}) != 1:
        return UNSTATED
    for result in results:
        if result not in ([], "", None, Printed("")):
            return result
    return results[0]


def timed(search: Search, pace: Pace) -> Iterator[Sequence[Input]]:
    """The search's rounds, with the time that it takes to make them added to a pace."""
    rounds = iter(search)
    while True:
        began = time.thread_time()
        inputs = next(rounds, None)
        pace.add_overhead(time.thread_time() - began)
        if inputs is None:
            return
        yield inputs
