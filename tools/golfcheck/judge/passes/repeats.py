"""Running passed cases again, so that a pass does not rest on luck.

The repeats get a small share of the time that the solution has used, and the claim says where that
was too little for all of them.
"""

from collections.abc import Sequence
from math import ceil

from golfcheck.core.cases import Case, most_telling
from golfcheck.core.outcomes import Printed
from golfcheck.core.values import seems_to_hold, size_of
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import Finding, confirmed, other_seeds
from golfcheck.judge.left_out import may_be_left_out
from golfcheck.judge.results import Failure

_SHARE = 0.05
# Seconds that each hash seed gets at least. The seed changes only the hashes of text.
_SECONDS, _SECONDS_WITH_TEXT = 0.001, 0.01
_RUNS_TO_SEE_CHANCE = 120
_FEW = 8
_SLOW = 0.03  # seconds a run
_SECONDS_IF_SLOW, _SEEDS_IF_SLOW = 0.4, 3


def run_another_way(checker: Checker, passed: Sequence[Case]) -> Finding | None:
    """Whether cases that were passed fail when they are run another way."""
    failure = _failure_in_new_interpreter(checker, passed) or failure_by_chance(checker, passed)
    return Finding(failure) if failure else None


def _failure_in_new_interpreter(checker: Checker, passed: Sequence[Case]) -> Failure | None:
    """Hold one pass of a forked program to a new interpreter, which has the last word."""
    if not (passed and checker.runner.is_forked_program):
        return None
    case = most_telling(passed)
    if checker.accepts(case, got := checker.alone(case)):
        return None
    checker.runner.go_cold()
    return confirmed(checker, case, got, checker.alone(case))


def failure_by_chance(checker: Checker, passed: Sequence[Case]) -> Failure | None:
    """Run passed cases again: under other hash seeds, in another order, and twice in a process."""
    cases = [case for case in passed if case.form is passed[0].form]
    if not cases:
        return None
    runner = checker.runner
    seeds = wanted = other_seeds(checker, cases)
    # A function that was called only once has yet to show that it can be called again.
    at_least = 2 if runner.kind == "function" and len(passed) == 1 else 1
    if runner.pace.usual > _SLOW:
        seconds = max(_SECONDS_IF_SLOW, _SHARE * runner.pace.seconds)
        affordable = int(seconds / (at_least * runner.pace.usual))
        cases = [min(cases, key=lambda case: size_of(case.input))]
        seeds, count = seeds[: min(affordable, _SEEDS_IF_SLOW)], at_least
    else:
        count = _runs_for_each_seed(checker, cases, len(seeds))
        if len(seeds) == 1:
            cases = cases[:: 1 + len(cases) // _FEW]
        else:  # chance needs many tries, however few the cases
            cases *= 1 + _FEW // len(cases)
    reruns = [cases[-1], *cases[::-1], *cases]
    checker.seeds_left_out = len(wanted) - len(seeds)
    for start in runner.starts_under(seeds):
        inputs = [case.input for case in reruns[:count]]
        outcomes = runner.afresh(inputs, cases[0].form, checker.full_time, start, at_least)
        checker.repeats, checker.seeds = checker.repeats + len(outcomes), checker.seeds + 1
        for case, got in zip(reruns, outcomes, strict=False):
            if not (checker.accepts(case, got) or may_be_left_out(checker.problem, case, got)):
                right = checker.alone(case)
                return Failure(
                    case, got, also=right if checker.accepts(case, right) else case.expected
                )
        reruns = reruns[len(outcomes) :] + reruns[: len(outcomes)]  # the next seed goes on
    return None


def _runs_for_each_seed(checker: Checker, cases: Sequence[Case], seeds: int) -> int:
    pace = checker.runner.pace
    has_text = seems_to_hold((cases[-1].input, cases[-1].expected), (str, Printed, set, frozenset))
    seconds = max(_SECONDS_WITH_TEXT if has_text else _SECONDS, _SHARE * pace.seconds / seeds)
    lacking = _RUNS_TO_SEE_CHANCE - pace.runs  # a long search has given chance its turn already
    return max(3, int(seconds / pace.usual), ceil(lacking / seeds))
