"""One solution's score so far: the inputs that it has passed, and the first that it has failed."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from copy import copy

from golfcheck.core.cases import Case
from golfcheck.core.errors import CannotJudge, GolfcheckError
from golfcheck.core.outcomes import Outcome, Verdict
from golfcheck.core.values import Input
from golfcheck.judge.batch import Batch
from golfcheck.judge.budget import Budget
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import Finding, failure_of
from golfcheck.judge.left_out import LeftOut, is_costly, may_be_left_out
from golfcheck.judge.results import Failure
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.forms.options import Options
from golfcheck.run.hosts import UNSPELLABLE
from golfcheck.run.runner import Unrunnable
from golfcheck.run.runtime import Runtime

_MOST_KEPT = 200


class Tally:
    """Only its own methods change it. `checker` is None if the solution could not start."""

    def __init__(self, runtime: Runtime, problem: Problem, solution: Solution) -> None:
        self.problem, self.solution = problem, solution
        self.checker: Checker | None = None
        self.cases = self.inputs = 0  # written and generated
        self.runs = 0  # where each input runs many times
        self.passed: list[Case] = []  # some of them, to be run again
        self.left_out = LeftOut()
        self.failure: Failure | None = None
        self.doubt: Failure | None = None
        self.error: GolfcheckError | None = None  # why it could not be judged
        self.notes: list[str] = []
        self.budget: Budget | None = None  # None lets the search run to its end
        self.inferred: str | None = None  # the `inputs:` block of its generated inputs, if inferred
        self.peers = 0  # the other answers that it was compared with
        self._confirms, self._is_copy = True, False
        if solution.role == "golf" and (breach := problem.rules.breach(solution.source)):
            self.failure = Failure(None, breach)
            return
        with self.unless_it_cannot_be_judged():
            try:
                self.checker = Checker(runtime, problem, solution)
            except Unrunnable as fault:
                if fault.outcome.verdict is Verdict.UNVERIFIED:
                    self.notes.append(fault.outcome.message)
                else:
                    case = problem.sample if fault.outcome.ran_out_of else None
                    self.failure = Failure(case, fault.outcome)

    def close(self) -> None:
        if self.checker:
            self.checker.close()

    @contextmanager
    def unless_it_cannot_be_judged(self) -> Iterator[None]:
        """What stands in the way of one solution must not stop the others."""
        try:
            yield
        except CannotJudge as error:
            if not self.failure:
                self.error = GolfcheckError(f"not judged: {error.message}", self.solution.file)
                self.notes.append(error.message)

    @property
    def is_passing(self) -> bool:
        return bool(self.checker) and not (self.failure or self.error)

    @property
    def wants_more(self) -> bool:
        """Whether it should be given further generated inputs."""
        return self.is_passing and self.has_time

    @property
    def has_time(self) -> bool:
        return not self.budget or self.budget.allows_more(self.inputs)

    def limit_search(self, budget: Budget) -> None:
        self.budget = budget

    def record(self, finding: Finding | None) -> None:
        """Take what a later step has found."""
        if finding is None:
            return
        if not finding.is_doubt:
            self.failure = finding.failure
        elif self.solution.role == "golf":
            self.doubt = self.doubt or finding.failure
        self.add_notes([finding.note] if finding.note else [])

    def doubt_instead(self, note: str) -> None:
        """Its failure proves nothing after all."""
        self.doubt, self.failure = self.failure, None
        self.notes.append(note)

    def add_notes(self, notes: Iterable[str]) -> None:
        self.notes += notes

    def count_runs(self, case: Case, runs: int) -> None:
        """For one input of a problem whose output is random."""
        self.cases += case.file is not None
        self.inputs += case.file is None
        self.runs += runs

    def first_miss(self, batches: Iterable[Batch]) -> Failure | None:
        """Take the batches, but leave a miss unconfirmed, since the convention may be at fault."""
        self._confirms = False
        for batch in batches:
            self.take(batch)
        self._confirms = True
        return self.failure

    def start_over(self, options: Options | None = None) -> None:
        """Forget every run. From now on it has these options too."""
        self.cases = self.inputs = 0
        self.passed, self.left_out, self.failure = [], LeftOut(), None
        if self.checker:
            self.checker.adopt((options or Options()).over(self.solution.options))
            self.solution = self.checker.solution

    def count_generated(self, count: int) -> None:
        """For inputs that it was run on by other means than `take`."""
        self.inputs += count

    def copy_for_doubts(self) -> "Tally":
        """A tally of the same running solution, on which a failure changes no verdict."""
        other = copy(self)
        other.inputs, other.passed, other.notes, other.left_out = 0, [], [], LeftOut()
        other.budget, other._is_copy = None, True
        return other

    def adopt(
        self, other: "Tally", *, is_proof: bool, inferred: str | None, peers: int = 0
    ) -> None:
        """Take what such a copy has come to."""
        if other.error or not other.inputs:
            return
        self.inputs, self.left_out = other.inputs, other.left_out
        self.inferred, self.peers = inferred, peers
        self.notes += other.notes
        if is_proof:
            self.failure, self.doubt = other.failure, other.doubt
        else:
            self.doubt = other.failure or other.doubt

    def try_out_of_turn(self, batch: Batch) -> None:
        """Judge inputs outside the search's order. They count only if one fails."""
        before = self.cases, self.inputs, self.passed, self.left_out
        self.passed, self.left_out = [], LeftOut()
        budget, self.budget = self.budget, self.budget and self.budget.without_end()
        self.take(batch)
        self.budget = budget
        if self.is_passing:
            self.cases, self.inputs, self.passed, self.left_out = before

    def take(self, batch: Batch, *, keep: bool = False) -> Batch:
        """Judge a batch. With `keep`, return what passed, with outputs for unstated results."""
        kept: list[Batch] = []
        with self.unless_it_cannot_be_judged():
            while self.checker and self.is_passing and (batch := self.left_out.worth_trying(batch)):
                batch = batch[self._take_until_miss(self.checker, batch, kept if keep else None) :]
                if batch.is_generated and not self.wants_more:
                    break
        return batch.of_parts(kept)

    def _take_until_miss(self, checker: Checker, batch: Batch, kept: list[Batch] | None) -> int:
        """Judge up to the first miss that needs attention. Returns how many inputs are done."""
        limit = self._time_for_generated if batch.is_generated else checker.full_time
        missed = None
        with closing(checker.check(batch, limit)) as stretches:
            for stretch in stretches:
                if stretch.is_right:
                    self._count_passes(batch[stretch.start : stretch.stop], stretch.outcomes, kept)
                # An answer's forms need hold only valid inputs, and a copy's may not be valid.
                elif not (self._is_copy and stretch.outcomes[0] is UNSPELLABLE):
                    case, [got] = batch.case(stretch.start), stretch.outcomes
                    if not (batch.is_generated and may_be_left_out(self.problem, case, got)):
                        missed = case, got
                        break
                    self.left_out.add(case, got)
                    if is_costly(got):
                        break  # the rest may now be worth skipping
                if batch.is_generated and not self.wants_more:
                    break
        if missed:
            is_first_run = not (self.cases or self.inputs or self.left_out.count)
            if self._confirms:
                self.failure = failure_of(checker, *missed, is_first_run=is_first_run)
            else:
                self.failure = Failure(*missed)
            if not self.failure:
                return stretch.start  # to be judged again, in a new interpreter
            self._count(1, batch)
        return stretch.stop

    def _time_for_generated(self, input: Input) -> float:
        """Where a timeout would only leave the input out, it is not worth a long wait."""
        assert self.checker
        is_short = self.budget and self.problem.is_large(input)
        return self.checker.short_time(input) if is_short else self.checker.full_time(input)

    def _count(self, count: int, batch: Batch) -> None:
        if batch.is_generated:
            self.inputs += count
        else:
            self.cases += count

    def _count_passes(self, part: Batch, outcomes: list[Outcome], kept: list[Batch] | None) -> None:
        self._count(len(part), part)
        if kept is not None:
            part = part.filled(outcomes)
            kept.append(part)
        # A reference is asked about a generated input only once.
        if not part.is_generated or self.solution.role == "golf":
            places = range(0, len(part), 1 + len(part) // 16 if part.is_generated else 1)
            room = min(_MOST_KEPT - len(self.passed), _MOST_KEPT // 2)
            self.passed += map(part.case, places[:room])
