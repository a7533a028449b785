"""Running a miss again, so that no failure rests on one run."""

from collections.abc import Sequence

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, Verdict, ran_out_of, verdict_of
from golfcheck.core.values import seems_to_hold
from golfcheck.judge.checker import Checker
from golfcheck.judge.results import Failure
from golfcheck.run.build import Start

_TRIES_OF_EACH_PATH = 4
_SEEDS_IF_IT_MAY_VARY = 7


def failure_of(checker: Checker, case: Case, got: Outcome, *, is_first_run: bool) -> Failure | None:
    """A miss as a failure. None means that only forking was at fault, which is now stopped."""
    if ran_out_of(got) == "time":
        again = _after_a_timeout(checker, case, got, is_first_run)
    else:
        again = checker.alone(case)
    if checker.accepts(case, again) and _fails_only_when_forked(checker, case):
        checker.runner.go_cold()
        return None
    return confirmed(checker, case, got, again)


def _after_a_timeout(checker: Checker, case: Case, got: Outcome, is_first_run: bool) -> Outcome:
    """It is not waited out twice. If sharing a process made it hang, it soon ends without that."""
    if checker.runner.kind == "function":
        had_its_own_process = is_first_run
    else:
        had_its_own_process = not checker.runner.is_forked_program
    if had_its_own_process:
        return got
    again = checker.alone(case, briefly=True)
    if ran_out_of(again) == "time":
        return got
    return again


def confirmed(checker: Checker, case: Case, got: Outcome, again: Outcome) -> Failure:
    """The failure of a case that gave `got`, and then `again` in a new interpreter.

    It is flaky, and so has `also`, if any run of the case is right.
    """
    if checker.accepts(case, again):
        return Failure(case, got, also=again)
    if verdict_of(again) in (Verdict.WRONG, Verdict.ERROR):
        for start in checker.runner.starts_under(other_seeds(checker, [case])):
            # Twice over, since a later call in one process may differ from the first.
            twice = [case.input] * 2
            for other in checker.runner.afresh(twice, case.form, checker.short_time, start):
                if checker.accepts(case, other):
                    return Failure(case, again, also=other)
    return Failure(case, again)


def _fails_only_when_forked(checker: Checker, case: Case) -> bool:
    """Whether a new interpreter passes each time and a fork never, which chance would not do."""
    if not checker.runner.is_forked_program:
        return False
    for _ in range(_TRIES_OF_EACH_PATH):
        [forked] = checker.runner.afresh([case.input], case.form, checker.short_time, Start())
        if checker.accepts(case, forked) or not checker.accepts(case, checker.alone(case)):
            return False
    return True


def other_seeds(checker: Checker, cases: Sequence[Case]) -> range:
    """Each costs a new process, so only code that may vary, or is given a set, gets several."""
    is_given_a_set = any(seems_to_hold(case.input, (set, frozenset)) for case in cases)
    if checker.runner.may_vary or is_given_a_set:
        return range(1, 1 + _SEEDS_IF_IT_MAY_VARY)
    return range(1, 2)


def with_a_deeper_stack(checker: Checker, case: Case, got: Outcome) -> Outcome:
    """The outcome that counts. Golf may assume as much stack as it needs."""
    if ran_out_of(got) != "stack" or checker.accepts(case, got):
        return got
    deep = checker.alone(case, deep=True)
    if ran_out_of(deep) in ("stack", "memory"):
        return got  # whose traceback is the shorter
    return deep
