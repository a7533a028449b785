"""A second look at the inputs that a solution ran out of time, memory or stack on.

They were left out of its claim, as too large for it. That holds only for an answer whose time
climbs with its input, or whose recursion ends. One that hangs on an input is doubted.
"""

from collections.abc import Sequence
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
_TRIES = 8  # that show an input to take a while. Chance does that once in 12,870 times at most
_STALLS = 2  # that show it to be left unfinished
_SHORTEST_WAIT = 0.03  # that the watchdog can keep
_SECONDS_ON_PASSED_CASES = 1.0
_MOST_DESCENTS = 3  # each is one search for a smaller input, which has its own time
_MAY_NEVER_END = "every input that it did finish was near-instant, so it may never end on this one"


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


class _Timer:
    """Times single runs of one solution, and notes whether one finished that took a while."""

    def __init__(self, checker: Checker, smallest: Sequence[Case]) -> None:
        """`smallest` has the smallest input that it passed, if there is one."""
        self.has_seen_a_climb = False
        self._checker = checker
        self._smallest = smallest
        self._instant = inf
        times = [self._run(case)[0] for case in (*smallest, *smallest)]
        quickest = min(times, default=checker.runner.pace.usual)
        self._instant = _INSTANT_SECONDS + _INSTANT_FACTOR * quickest

    def _run(self, case: Case) -> tuple[float, Outcome]:
        runner = self._checker.runner
        wait = min(max(_SHORTEST_WAIT, 2 * self._instant), self._checker.full_time(case.input))
        began = runner.pace.seconds
        got = self._checker.in_its_host(case, lambda _: wait)
        if ran_out_of(got) in ("time", "memory"):
            return max(wait, runner.pace.seconds - began), got
        return runner.pace.seconds - began, got

    def takes_a_while(self, case: Case) -> bool:
        """A busy machine can slow any run. So its best must lose to the smallest input's worst."""
        best = inf
        for _ in range(_TRIES):
            best = min(best, self._run(case)[0])
            if best <= self._instant:
                return False
            for smallest in self._smallest:
                self._instant = max(self._instant, _INSTANT_SECONDS + self._run(smallest)[0])
        return best > self._instant

    def is_near_instant(self, case: Case) -> bool:
        for _ in range(_STALLS):
            seconds, got = self._run(case)
            if ran_out_of(got) not in ("time", "memory"):
                self.has_seen_a_climb = seconds > self._instant and self.takes_a_while(case)
                return not self.has_seen_a_climb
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
    timer = _Timer(checker, passed[:1])
    # A busy machine can make a run stall once, which must not hide an input that always does.
    unfinished = next((case for case in stalls if not timer.is_near_instant(case)), None)
    if unfinished is None or timer.has_seen_a_climb:
        return Evidence()
    until = pace.seconds + _SECONDS_ON_PASSED_CASES
    for case in reversed(passed):
        if pace.seconds > until:
            break
        if timer.takes_a_while(case):
            return Evidence()

    # The search may have leapt over the inputs that take a while, so come down to them.
    spent = seconds_of(clock, {checker, *truth.checkers})

    def seconds() -> float:
        if timer.has_seen_a_climb:  # which settles it, so the time is up
            return inf
        return spent()

    descent = [unfinished]
    for _ in range(_MOST_DESCENTS):
        smaller = smallest(checker, truth, seconds, descent[-1], timer.first_that_is_not)
        if timer.has_seen_a_climb:
            return Evidence()
        if smaller is descent[-1]:
            break
        descent.append(smaller)
    return _with_its_full_time(checker, timer, [*reversed(descent), *stalls])


def _with_its_full_time(checker: Checker, timer: _Timer, stalls: Sequence[Case]) -> Evidence:
    """The first one settles it, unless that stalled only because the machine was busy."""
    for case in stalls:
        got = checker.alone(case)
        if ran_out_of(got):
            return Evidence(doubt=Failure(case, got), notes=(_MAY_NEVER_END,))
        if not checker.accepts(case, got) or timer.takes_a_while(case):
            return _if_wrong(checker, case, got)
    return Evidence()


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
