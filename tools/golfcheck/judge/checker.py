"""Running one solution, and saying which of its outcomes are right. Every command goes by this."""

from collections.abc import Generator, Iterator
from contextlib import closing
from copy import copy
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, Printed, Raised, Stopped
from golfcheck.core.settings import Settings
from golfcheck.core.values import Input, part_of
from golfcheck.inputs.search import Search
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.forms.option import Way
from golfcheck.rules.forms.options import Options
from golfcheck.run.build import Start
from golfcheck.run.hosts import TimeLimit
from golfcheck.run.runner import Runner
from golfcheck.run.runtime import Runtime

_SHORT_WAIT = 0.25  # seconds
_USUAL_RUNS_IN_A_WAIT = 10
_SECONDS_TO_SEE_OUTPUT = 1.0


class Stretch(NamedTuple):
    """Inputs in a row that are all answered rightly, or else one that is not."""

    start: int  # in the batch
    outcomes: list[Outcome]
    is_right: bool

    @property
    def stop(self) -> int:
        return self.start + len(self.outcomes)


class Checker:
    """A solution that has started. It keeps no score. Making one raises what `Runner` does."""

    def __init__(
        self, runtime: Runtime, problem: Problem, solution: Solution, load_time: float | None = None
    ) -> None:
        self.problem = problem
        self.solution = solution
        self.runner = Runner(runtime, problem, solution, load_time)
        self.comparison = self.new_comparison()
        self._prints: bool | None = None

    def close(self) -> None:
        self.runner.close()

    def new_comparison(self) -> Comparison:
        """One that remembers nothing yet."""
        return self.problem.compare.for_solution(self.solution.language, self.solution.source)

    def variant(self, options: Options, *ways: Way) -> "Checker":
        """The same solution with these options in place of its own. It needs no closing."""
        other = copy(self)
        other.runner = self.runner.variant(options, *ways)
        other.solution = replace(self.solution, options=options)
        other.comparison = self.new_comparison()
        other._prints = None
        return other

    def adopt(self, options: Options) -> None:
        """Start afresh, with these options in place of its own."""
        self.runner.adopt(options)
        self.solution = self.runner.solution
        self.comparison = self.new_comparison()
        self._prints = None

    def full_time(self, input: Input) -> float:
        return self.problem.limits.time

    def short_time(self, input: Input) -> float:
        """A limit for inputs on which a timeout would prove nothing."""
        wait = max(_SHORT_WAIT, _USUAL_RUNS_IN_A_WAIT * self.runner.pace.usual)
        return min(wait, self.problem.limits.time)

    def limit(self, *, is_short: bool) -> TimeLimit:
        if is_short:
            return self.short_time
        return self.full_time

    def accepts(self, case: Case, got: Outcome) -> bool:
        return self._accepts(case.input, case.expected, got)

    def _accepts(self, input: Input, expected: Outcome, got: Outcome) -> bool:
        if got is None and expected is not None:
            got = self.meaning_of_none()
        return self.comparison.accepts(input, expected, got)

    def alone(self, case: Case, *, deep: bool = False, briefly: bool = False) -> Outcome:
        """The outcome of one input in a new interpreter, by default with the whole time limit."""
        start = Start(cold=True, deep=deep)
        return self.runner.afresh([case.input], case.form, self.limit(is_short=briefly), start)[0]

    def in_its_host(self, case: Case, limit: TimeLimit) -> Outcome:
        """The outcome of one input, in a process that may have had others."""
        [[got]] = self.runner.stream([case.input], case.form, limit)
        return got

    def check(self, batch: Batch, limit: TimeLimit) -> Generator[Stretch]:
        """The batch's outcomes in order. Close the generator to stop early."""
        done = 0
        self.problem.signature.learn(batch.inputs, batch.expected)
        with closing(self.runner.stream(batch.inputs, batch.form, limit)) as stream:
            for outcomes in stream:
                part = batch[done : done + len(outcomes)]
                start = 0
                for miss in self._misses_among(part, outcomes):
                    if start < miss:
                        yield Stretch(done + start, outcomes[start:miss], True)
                    yield Stretch(done + miss, [outcomes[miss]], False)
                    start = miss + 1
                if start < len(outcomes):
                    yield Stretch(done + start, part_of(outcomes, start, len(outcomes)), True)
                done += len(outcomes)

    def misses(self, batch: Batch, limit: TimeLimit) -> Generator[tuple[int, Outcome]]:
        """The position and outcome of each input that is not answered rightly, unconfirmed."""
        with closing(self.check(batch, limit)) as stretches:
            yield from ((s.start, s.outcomes[0]) for s in stretches if not s.is_right)

    def _misses_among(self, batch: Batch, outcomes: list[Outcome]) -> Iterator[int]:
        if not self.comparison.accepts_all(batch.expected, outcomes):
            are_right = map(self._accepts, batch.inputs, batch.expected, outcomes)
            yield from (place for place, is_right in enumerate(are_right) if not is_right)

    def meaning_of_none(self) -> Outcome:
        """From a function that prints its output, None means that it had nothing to print."""
        if self._prints is None:
            self._prints = isinstance(self._first_output(), Printed)
        if self._prints:
            return Printed("")
        return None

    def _first_output(self) -> Outcome:
        """What it gives for the first input that draws any output from it.

        The inputs are the same whichever command asks, so all of them read None alike.
        """
        pace = self.runner.pace
        until = pace.seconds + _SECONDS_TO_SEE_OUTPUT
        for batch in _usual_batches(self.problem):
            limit = self.limit(is_short=batch.is_generated)
            with closing(self.runner.stream(batch.inputs, batch.form, limit)) as stream:
                for got in chain.from_iterable(stream):
                    if got is not None and not isinstance(got, Raised | Stopped):
                        return got
                    if pace.seconds > until and (batch.is_generated or isinstance(got, Stopped)):
                        return None
        return None


def _usual_batches(problem: Problem) -> Iterator[Batch]:
    """The written cases, and then the inputs of a default search."""
    yield from Batch.written(problem.cases)
    if problem.is_searchable:
        for inputs in Search(Space(problem), Settings()):
            yield Batch.unsolved(problem.form, inputs)
