"""A second look at the inputs that a solution ran out of time, memory or stack on.

They were left out of its claim, as too large for it. That holds only for an answer whose time
climbs with its input, or whose recursion ends. One that hangs on an input is doubted.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, ran_out_of
from golfcheck.core.values import size_of
from golfcheck.judge.batch import Batch
from golfcheck.judge.budget import Budget, Clock, search_seconds
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import confirmed
from golfcheck.judge.contestant import Contestant
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.hearing import Findings, Hearing
from golfcheck.judge.job import Job
from golfcheck.judge.results import Failure
from golfcheck.judge.trials.search import is_timed
from golfcheck.judge.truths.truth import Truth
from golfcheck.run.build import Start

# A run is near-instant within so many seconds, beyond so many times the solution's quickest run.
_INSTANT_SECONDS = 0.005
_INSTANT_FACTOR = 3
# A busy machine can slow any one run, which must not be taken for a climb. So the best run counts.
_TRIES = 8
_STALLS = 2
_SHORTEST_WAIT = 0.03  # that the watchdog can keep
_SECONDS_ON_PASSED_CASES = 1.0
_MOST_DESCENTS = 3  # each is one search for a smaller input, which has its own time


def look_again(hearing: Hearing) -> Findings:
    who = hearing.everyone
    if hearing.job.is_guessing:
        who = hearing.answers
    who = [one for one in who if _needs_another_look(one.evidence)]
    if not (who and hearing.truth):
        return {}
    return hearing.each(_look_again, who)


def _needs_another_look(evidence: Evidence) -> bool:
    is_in_question = evidence.doubt or evidence.dispute
    return bool(evidence.ran_out) and evidence.is_passing and not is_in_question


def _look_again(hearing: Hearing, contestant: Contestant) -> Evidence:
    truth = hearing.truth
    assert truth
    checker = contestant.checker
    too_slow = contestant.evidence.cases_without("time")
    unfinished = too_slow + contestant.evidence.cases_without("memory")
    too_deep = contestant.evidence.cases_without("stack")
    evidence = Evidence()
    if unfinished and contestant.is_answer:
        evidence = _unless_its_time_climbs(hearing.job.clock, truth, contestant, unfinished)
    if evidence.failure or evidence.doubt:
        return truth.weighed(evidence)
    had_a_short_wait = is_timed(hearing.job, truth)
    if too_slow and contestant.is_answer and had_a_short_wait and not hearing.job.is_guessing:
        evidence = _if_wrong(checker, too_slow[0], checker.alone(too_slow[0]))
    if too_deep and evidence.is_passing:
        evidence = _with_more_depth(
            hearing.job.clock, truth, checker, too_deep[0], bool(unfinished)
        )
    if too_deep and evidence.is_passing and not evidence.doubt and contestant.is_answer:
        evidence = _others_with_more_depth(hearing.job, truth, checker, too_deep)
    if contestant.is_answer:
        return truth.weighed(evidence)
    return evidence


@dataclass
class _Timer:
    """Times single runs of one solution, and notes whether one finished that took a while."""

    checker: Checker
    instant: float = inf
    has_seen_a_climb: bool = False

    def start_from(self, smallest: list[Case]) -> None:
        times = [self._run(case)[0] for case in 2 * smallest]
        quickest = min(times, default=self.checker.runner.pace.usual)
        self.instant = _INSTANT_SECONDS + _INSTANT_FACTOR * quickest

    def _run(self, case: Case) -> tuple[float, Outcome]:
        runner = self.checker.runner
        wait = min(max(_SHORTEST_WAIT, 2 * self.instant), self.checker.full_time(case.input))
        began = runner.pace.seconds
        got = self.checker.in_its_host(case, lambda _: wait)
        return runner.pace.seconds - began, got

    def is_near_instant(self, case: Case) -> bool:
        stalls = 0
        for _ in range(_TRIES):
            seconds, got = self._run(case)
            if ran_out_of(got) in ("time", "memory"):
                stalls += 1
            elif seconds <= self.instant:
                return True
            if stalls == _STALLS:
                return False
        self.has_seen_a_climb = True
        return False

    def first_that_is_not(self, batch: Batch) -> int | None:
        for place in range(len(batch)):
            if self.has_seen_a_climb:
                break
            if not self.is_near_instant(batch.case(place)):
                return place
        return None


def _unless_its_time_climbs(
    clock: Clock, truth: Truth, answer: Contestant, stalls: Sequence[Case]
) -> Evidence:
    """A doubt, if it cannot finish an input though all that it does finish is near-instant."""
    from golfcheck.judge.smallest import seconds_of, smallest

    checker = answer.checker
    pace = checker.runner.pace
    passed = sorted(answer.evidence.passed, key=lambda case: size_of(case.input))
    timer = _Timer(checker)
    timer.start_from(passed[:1])
    # A busy machine can make a run stall once, which must not hide an input that always does.
    unfinished = next((case for case in stalls if not timer.is_near_instant(case)), None)
    if unfinished is None or timer.has_seen_a_climb:
        return Evidence()
    until = pace.seconds + _SECONDS_ON_PASSED_CASES
    for case in reversed(passed):
        if pace.seconds > until:
            break
        if not timer.is_near_instant(case):
            return Evidence()

    # The search may have leapt over the inputs that take a while, so come down to them.
    spent = seconds_of(clock, {checker, *truth.checkers})

    def seconds() -> float:
        if timer.has_seen_a_climb:  # which settles it, so the time is up
            return inf
        return spent()

    for _ in range(_MOST_DESCENTS):
        before = unfinished
        unfinished = smallest(checker, truth, seconds, unfinished, timer.first_that_is_not)
        if timer.has_seen_a_climb:
            return Evidence()
        if unfinished is before:
            break
    got = checker.alone(unfinished)
    if ran_out_of(got):
        note = "every input that it did finish was near-instant, so it may never end on this one"
        return Evidence(doubt=Failure(unfinished, got), notes=(note,))
    return _if_wrong(checker, unfinished, got)


def _if_wrong(checker: Checker, case: Case, got: Outcome) -> Evidence:
    if ran_out_of(got) or checker.accepts(case, got):
        return Evidence()
    return Evidence(failure=confirmed(checker, case, got, got))


def _with_more_depth(
    clock: Clock, truth: Truth, checker: Checker, case: Case, is_known_to_be_slow: bool
) -> Evidence:
    """Deep recursion is excused only if, with 100 times the depth, it ends rightly."""
    from golfcheck.judge.smallest import smallest_miss

    case = smallest_miss(checker, truth, clock, case, lambda _, got: ran_out_of(got) == "stack")
    deep = checker.alone(case, deep=True)
    if checker.accepts(case, deep):
        return Evidence()
    if ran_out_of(deep) == "time":  # it may be endless, or only slow
        if is_known_to_be_slow:
            return Evidence()
        return Evidence(doubt=Failure(case, deep))
    note = "with 100 times the depth, it still is not right on this input"
    if ran_out_of(deep):
        note = (
            "with 100 times the depth, it still runs out on this input; if its recursion does end, "
            "narrow the range, or have it raise its own limit"
        )
    overflow = checker.alone(case)  # whose traceback is the shorter
    if ran_out_of(overflow):
        return Evidence(failure=Failure(case, overflow), notes=(note,))
    return Evidence(failure=Failure(case, deep), notes=(note,))


def _others_with_more_depth(
    job: Job, truth: Truth, checker: Checker, cases: Sequence[Case]
) -> Evidence:
    """An overflow must not hide a wrong output. This gets as long as a search, smallest first."""
    budget = Budget(job.clock, checker.runner.pace, search_seconds(checker.solution.language))
    if not is_timed(job, truth):
        budget = budget.without_end()
    while cases and budget.allows_more():
        inputs = [case.input for case in cases]
        outcomes = checker.runner.afresh(
            inputs, cases[0].form, checker.short_time, Start(deep=True)
        )
        for case, got in zip(cases, outcomes, strict=False):
            if ran_out_of(got):  # and so would the larger ones
                return Evidence()
            if checker.accepts(case, got):
                continue
            again = checker.alone(case, deep=True)
            if not (ran_out_of(again) or checker.accepts(case, again)):
                return Evidence(failure=Failure(case, again))
        cases = cases[len(outcomes) :]
    return Evidence()
