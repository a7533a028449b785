"""One solution taking a trial's inputs, a batch at a time, until it fails or its time is up."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, ran_out_of
from golfcheck.core.values import Input
from golfcheck.judge.batch import Batch
from golfcheck.judge.budget import Budget
from golfcheck.judge.checker import Checker, Stretch
from golfcheck.judge.confirm import failure_of, with_a_deeper_stack
from golfcheck.judge.contestant import Contestant, attempt
from golfcheck.judge.evidence import Evidence, LeftOut, is_costly, may_be_left_out
from golfcheck.judge.results import Failure
from golfcheck.run.hosts import UNSPELLABLE

RUNS_TO_SEE_LUCK = 10_000  # for a solution that draws on chance or the clock
_MOST_KEPT = 200  # of the cases that any other solution has passed, to be run again
_MOST_KEPT_AT_ONCE = 100
_KEPT_FROM_A_ROUND = 16
_MOST_OVERFLOWS = 1000  # that are kept, to be run again with a deeper stack
DEEPER_STACK = "it needs a deeper stack than its interpreter has by default, and was given one"


class Sitting:
    """With no `budget`, it goes on for as long as it is given inputs.

    `inputs_are_valid` is false for inputs that are only guessed to be allowed.
    """

    def __init__(
        self, contestant: Contestant, budget: Budget | None = None, *, inputs_are_valid: bool = True
    ) -> None:
        self.contestant = contestant
        self.checker = contestant.checker
        self.budget = budget
        self.evidence = Evidence()
        self._inputs_are_valid = inputs_are_valid

    @property
    def has_time(self) -> bool:
        return not self.budget or self.budget.allows_more(self.evidence.inputs)

    @property
    def wants_more(self) -> bool:
        return self.evidence.is_passing and self.has_time

    @property
    def left_out(self) -> LeftOut:
        return self.evidence.left_out or LeftOut()

    def add(self, evidence: Evidence) -> None:
        self.evidence += evidence

    def leave_out(self, case: Case, got: Outcome) -> None:
        self.add(Evidence(left_out=self.left_out.with_one_more(case, got)))
        if is_costly(got) or len(self.evidence.ran_out) < _MOST_OVERFLOWS:
            self.add(Evidence(ran_out=(Failure(case, got),)))

    def worth_trying(self, batch: Batch) -> Batch:
        """The batch, less the inputs that are larger than those that have cost it a wait."""
        kept = self.left_out.worth_trying(batch)
        if len(kept) < len(batch):
            self.add(Evidence(left_out=self.left_out.with_skipped(len(batch) - len(kept))))
        return kept

    def take(self, batch: Batch) -> None:
        self.add(attempt(partial(self._take, batch, None)))

    def take_all(self, batches: Iterable[Batch]) -> Evidence:
        for batch in batches:
            self.take(batch)
        return self.evidence

    def solve(self, batch: Batch) -> Batch:
        """Take a batch. Returns what it passed, with its outputs for the unstated results."""
        solved: list[Batch] = []
        self.add(attempt(partial(self._take, batch, solved)))
        return batch.of_parts(solved)

    def _take(self, batch: Batch, solved: list[Batch] | None) -> None:
        while self.evidence.is_passing:
            batch = self.worth_trying(batch)
            if not batch:
                break
            done, miss = self._take_until_a_miss(batch, solved)
            if miss and self._settle(batch[done : done + 1], miss.outcomes[0], solved):
                done += 1
            batch = batch[done:]
            if not self.has_time:
                break

    def _take_until_a_miss(
        self, batch: Batch, solved: list[Batch] | None
    ) -> tuple[int, Stretch | None]:
        """How many inputs are done, and the miss on the next if that needs settling."""
        done = 0
        with closing(self.checker.check(batch, self._time_for)) as stretches:
            for stretch in stretches:
                got = stretch.outcomes[0]
                if stretch.is_right:
                    part = batch[stretch.start : stretch.stop]
                    if solved is not None:
                        part = part.filled(stretch.outcomes)
                        solved.append(part)
                    self.add(passing(self.checker, part, len(self.evidence.passed)))
                elif self._may_leave_out(batch, stretch.start, got):
                    self.leave_out(batch.case(stretch.start), got)
                    if is_costly(got):  # the rest may now be worth skipping
                        return stretch.stop, None
                # An answer's forms need hold only valid inputs.
                elif self._inputs_are_valid or got is not UNSPELLABLE:
                    return done, stretch
                done = stretch.stop
                if not self.has_time:
                    break
        return done, None

    def _may_leave_out(self, batch: Batch, place: int, got: Outcome) -> bool:
        problem = self.checker.problem
        return batch.is_generated and may_be_left_out(problem, batch.case(place), got)

    def _settle(self, missed: Batch, got: Outcome, solved: list[Batch] | None) -> bool:
        """Pass or fail the one input of `missed`. Returns False if it is to be judged again."""
        case = missed.case(0)
        deep = with_a_deeper_stack(self.checker, case, got)
        if ran_out_of(got) == "stack" and self.checker.accepts(case, deep):
            self.add(tried(missed))
            if DEEPER_STACK not in (*self.contestant.evidence.notes, *self.evidence.notes):
                self.add(Evidence(notes=(DEEPER_STACK,)))
            if solved is not None:
                solved.append(missed.filled([deep]))
            return True
        failure: Failure | None = Failure(case, deep)
        if deep is got:
            failure = failure_of(self.checker, case, got, is_first_run=self._is_first_run)
        if failure is None:
            return False
        self.add(replace(tried(missed), failure=failure))
        return True

    @property
    def _is_first_run(self) -> bool:
        so_far = self.contestant.evidence + self.evidence
        return not (so_far.cases or so_far.inputs or so_far.left_out)

    def _time_for(self, input: Input) -> float:
        """Where a timeout would only leave the input out, it is not worth a long wait."""
        if self.budget and self.checker.problem.is_large(input):
            return self.checker.short_time(input)
        return self.checker.full_time(input)


def tried(batch: Batch) -> Evidence:
    if batch.is_generated:
        return Evidence(inputs=len(batch))
    return Evidence(cases=len(batch))


def passing(checker: Checker, batch: Batch, kept_so_far: int = 0) -> Evidence:
    """That it has passed the batch, with a sample of it to be run again."""
    # A reference is asked about a generated input only once.
    if batch.is_generated and not checker.solution.is_answer:
        return tried(batch)
    places = range(len(batch))
    if checker.runner.uses_chance:
        room = RUNS_TO_SEE_LUCK - kept_so_far
    else:
        room = min(_MOST_KEPT - kept_so_far, _MOST_KEPT_AT_ONCE)
        if batch.is_generated:
            places = places[:: 1 + len(batch) // _KEPT_FROM_A_ROUND]
    kept = map(batch.case, places[: max(0, room)])
    return replace(tried(batch), passed=tuple(kept))


def out_of_turn(sitting: Sitting, batch: Batch) -> Evidence:
    """For inputs outside the search's order, which count only against a solution."""
    sitting.take(batch)
    if sitting.evidence.is_passing:
        return Evidence(ran_out=sitting.evidence.ran_out)
    return replace(sitting.evidence, left_out=None)
