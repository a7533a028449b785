"""Running passed cases again, so that a pass does not rest on luck or on earlier calls."""

from collections.abc import Sequence
from contextlib import closing
from itertools import cycle, islice
from math import ceil

from golfcheck.core.cases import Case, most_telling
from golfcheck.core.outcomes import Outcome, Printed
from golfcheck.core.values import seems_to_hold, size_of
from golfcheck.judge.batch import Batch
from golfcheck.judge.budget import Budget, Clock, search_seconds
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import confirmed, other_seeds
from golfcheck.judge.contestant import Contestant
from golfcheck.judge.evidence import Evidence, may_be_left_out
from golfcheck.judge.hearing import Findings, Hearing
from golfcheck.judge.results import Failure
from golfcheck.judge.sitting import RUNS_TO_SEE_LUCK
from golfcheck.rules.compare.quine import Quine

_SHARE = 0.05  # of the time that the solution has used, for its repeats under other hash seeds
# Each seed gets at least so long. It changes only the hashes of text.
_SECONDS = 0.001
_SECONDS_WITH_TEXT = 0.01
_FEWEST_RUNS = 3
_FEWEST_RUNS_IN_ALL = 120  # with those before the repeats
_FEW_CASES = 8
# A solution that needs more seconds than this for a run gets only its quickest cases again.
_SLOW = 0.03
_SECONDS_IF_SLOW = 0.4
_SEEDS_IF_SLOW = 3


def repeat_passes(hearing: Hearing) -> Findings:
    return hearing.each(_repeat, [one for one in hearing.everyone if one.is_passing])


def _repeat(hearing: Hearing, contestant: Contestant) -> Evidence:
    checker = contestant.checker
    passed = contestant.evidence.passed
    if not passed:
        return Evidence()
    evidence = _in_a_new_interpreter(checker, passed)
    if evidence.is_passing:
        evidence = under_other_seeds(checker, passed)
    if evidence.is_passing and checker.runner.uses_chance:
        runs_so_far = contestant.evidence.cases + contestant.evidence.inputs
        evidence += until_luck_would_show(checker, passed, hearing.job.clock, runs_so_far)
    if evidence.is_passing and isinstance(hearing.problem.compare, Quine):
        from golfcheck.judge.trials.quines import reads_its_source

        evidence += reads_its_source(checker)
    return evidence


def _in_a_new_interpreter(checker: Checker, passed: Sequence[Case]) -> Evidence:
    """Hold one pass of a forked program to a new interpreter, which has the last word."""
    if not checker.runner.is_forked_program:
        return Evidence()
    case = most_telling(passed)
    got = checker.alone(case)
    if checker.accepts(case, got):
        return Evidence()
    checker.runner.go_cold()
    return Evidence(failure=confirmed(checker, case, got, checker.alone(case)))


def under_other_seeds(checker: Checker, passed: Sequence[Case]) -> Evidence:
    """Run passed cases in new processes, each with another hash seed, and in another order."""
    runner = checker.runner
    cases = [case for case in passed if case.form is passed[0].form]
    wanted = other_seeds(checker, cases)
    is_slow = runner.pace.usual > _SLOW
    first = []
    if runner.kind == "function":  # however slow, it must show that no call rests on an earlier one
        first = _quickest_twice_over(cases, is_slow)
    if is_slow:
        seeds = wanted[: _seeds_if_slow(checker)]
        reruns = [min(cases, key=_size)]
        count = 0 if first else 1
    else:
        seeds = wanted
        reruns = _in_another_order(cases, len(seeds))
        count = _runs_for_each_seed(checker, cases, len(seeds))
    evidence = Evidence(seeds_left_out=len(wanted) - len(seeds))
    for start in runner.starts_under(seeds):
        chosen = [*first, *reruns[:count]]
        inputs = [case.input for case in chosen]
        at_least = max(1, len(first))
        outcomes = runner.afresh(inputs, cases[0].form, checker.full_time, start, at_least)
        evidence += Evidence(repeats=len(outcomes), seeds=1)
        for case, got in zip(chosen, outcomes, strict=False):
            if _is_unlucky(checker, case, got):
                return evidence + _flaky(checker, case, got)
        done = len(outcomes) - len(first)
        reruns = reruns[done:] + reruns[:done]  # the next seed goes on from there
        first = []
        count = max(count, 1)
    return evidence


def _size(case: Case) -> int:
    return size_of(case.input)


def _quickest_twice_over(cases: Sequence[Case], is_slow: bool) -> list[Case]:
    """The two smallest cases, which are taken to be the quickest, with the later one first."""
    if not is_slow:  # measuring every case would take longer than running it does
        cases = cases[:_FEW_CASES]
    places = sorted(range(len(cases)), key=lambda place: _size(cases[place]))[:2]
    return 2 * [cases[place] for place in sorted(places, reverse=True)]


def _seeds_if_slow(checker: Checker) -> int:
    pace = checker.runner.pace
    affordable = int(max(_SECONDS_IF_SLOW, _SHARE * pace.seconds) / pace.usual)
    if checker.runner.kind == "function":
        affordable = max(affordable, 1)
    return min(affordable, _SEEDS_IF_SLOW)


def _in_another_order(cases: list[Case], seeds: int) -> list[Case]:
    if seeds == 1:
        cases = cases[:: 1 + len(cases) // _FEW_CASES]
    else:  # luck with a seed needs many tries, however few the cases
        cases = cases * (1 + _FEW_CASES // len(cases))
    return [cases[-1], *reversed(cases), *cases]


def _runs_for_each_seed(checker: Checker, cases: Sequence[Case], seeds: int) -> int:
    pace = checker.runner.pace
    has_text = seems_to_hold((cases[-1].input, cases[-1].expected), (str, Printed, set, frozenset))
    seconds = max(_SECONDS, _SHARE * pace.seconds / seeds)
    if has_text:
        seconds = max(seconds, _SECONDS_WITH_TEXT)
    lacking = _FEWEST_RUNS_IN_ALL - pace.runs
    return max(_FEWEST_RUNS, int(seconds / pace.usual), ceil(lacking / seeds))


def until_luck_would_show(
    checker: Checker, passed: Sequence[Case], clock: Clock, runs: int
) -> Evidence:
    """A solution that draws on chance or the clock may be wrong only now and then.

    It gets as long as a search for these runs. `runs` is how many it has had so far.
    """
    budget = Budget(clock, checker.runner.pace, search_seconds(checker.solution.language))
    if checker.runner.pace.usual > budget.seconds:
        return Evidence(runs=runs)
    again = cycle([case for case in passed if case.form is passed[0].form])
    for batch in Batch.written(islice(again, max(0, RUNS_TO_SEE_LUCK - runs))):
        with closing(checker.check(batch, checker.full_time)) as stretches:
            for stretch in stretches:
                runs += len(stretch.outcomes)
                case = batch.case(stretch.start)
                if not stretch.is_right and _is_unlucky(checker, case, stretch.outcomes[0]):
                    return Evidence(runs=runs) + _flaky(checker, case, stretch.outcomes[0])
                if not budget.allows_more():
                    break
    return Evidence(runs=runs)


def _is_unlucky(checker: Checker, case: Case, got: Outcome) -> bool:
    return not (checker.accepts(case, got) or may_be_left_out(checker.problem, case, got))


def _flaky(checker: Checker, case: Case, got: Outcome) -> Evidence:
    """For a case that it has passed before."""
    right = checker.alone(case)
    if not checker.accepts(case, right):
        right = case.expected
    return Evidence(failure=Failure(case, got, also=right))
