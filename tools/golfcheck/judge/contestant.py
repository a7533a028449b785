"""A solution that is being judged: its running processes, and the evidence on it so far."""

from collections.abc import Callable, Iterator
from functools import partial

from golfcheck.core.errors import CannotJudge, GolfcheckError
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.checker import Checker
from golfcheck.judge.evidence import Evidence, Process
from golfcheck.judge.results import Failure
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.run.runner import Runner, Unrunnable
from golfcheck.run.runtime import Runtime


def attempt(work: Callable[[], Evidence | None]) -> Evidence:
    """Any evidence that `work` finds. What is in the way of one solution must not stop others."""
    try:
        return work() or Evidence()
    except CannotJudge as error:
        return Evidence(error=error.message)


class Contestant:
    """A reference or an answer. If it cannot start, its first evidence says why."""

    def __init__(self, runtime: Runtime, problem: Problem, solution: Solution) -> None:
        self.problem = problem
        self.entered = solution  # before any of its forms were found
        self._checker: Checker | None = None
        self.evidence = attempt(partial(self._start, runtime))

    def _start(self, runtime: Runtime) -> Evidence:
        if self.is_answer:
            breach = self.problem.rules.breach(self.entered.source)
            if breach:
                return Evidence(failure=Failure(None, breach))
        try:
            self._checker = Checker(runtime, self.problem, self.entered)
        except Unrunnable as fault:
            if fault.outcome.verdict is Verdict.UNVERIFIED:
                return Evidence(cannot_run=fault.outcome.message)
            if fault.outcome.ran_out_of:  # on the input that a file is first run on
                return Evidence(failure=Failure(self.problem.sample, fault.outcome))
            return Evidence(failure=Failure(None, fault.outcome))
        return Evidence()

    @property
    def has_started(self) -> bool:
        return self._checker is not None

    @property
    def checker(self) -> Checker:
        """Only for one that has started, as every passing one has."""
        assert self._checker
        return self._checker

    @property
    def solution(self) -> Solution:
        """With the forms that were found for it."""
        if self._checker:
            return self._checker.solution
        return self.entered

    @property
    def is_answer(self) -> bool:
        return self.entered.is_answer

    @property
    def is_passing(self) -> bool:
        return self.evidence.is_passing

    def record(self, evidence: Evidence) -> None:
        self.evidence += evidence

    def raise_its_error(self) -> None:
        """For commands that cannot go on without this solution."""
        error = not_judged(self.entered, self.evidence)
        if error:
            raise error

    def close(self) -> None:
        """End its processes. What they have shown is its last evidence."""
        if self._checker:
            self._checker.close()
            self.record(_how_it_ran(self._checker.runner))


def _how_it_ran(runner: Runner) -> Evidence:
    process = Process(
        kind=runner.kind,
        function=next(iter(runner.loaded.functions), None),
        seconds=runner.pace.seconds,
        was_killed=bool(runner.kills),
    )
    return Evidence(process=process, notes=tuple(_about_its_runs(runner)))


def _about_its_runs(runner: Runner) -> Iterator[str]:
    if runner.differs_when_forked:
        yield "it behaves differently in a new process, so each run got one"
    if runner.kills:
        yield "a process of it was killed from outside golfcheck, so that run was repeated"
    if runner.loaded.choice:
        yield runner.loaded.choice


def not_judged(solution: Solution, evidence: Evidence) -> GolfcheckError | None:
    """Trouble that comes after a failure changes nothing."""
    if evidence.error and not evidence.failure:
        return GolfcheckError(f"not judged: {evidence.error}", solution.file)
    return None
