"""Running inputs again, so that no failure rests on one run, and no pass on an input left out.

A miss is confirmed at once, by `failure_of`. Left-out inputs get their second try after the search.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, Verdict, ran_out_of, verdict_of
from golfcheck.core.values import seems_to_hold
from golfcheck.judge.checker import Checker
from golfcheck.judge.results import Failure
from golfcheck.run.job import Start

_TRIES_OF_EACH_PATH = 4


@dataclass(frozen=True)
class Finding:
    """A failure, or a doubt, with what the report should say of how it was found."""

    failure: Failure
    note: str | None = None
    is_doubt: bool = False


def failure_of(checker: Checker, case: Case, got: Outcome, *, is_first_run: bool) -> Failure | None:
    """A miss as a failure. None means that only forking was at fault, which is now stopped."""
    runner = checker.runner
    was_alone = is_first_run if runner.kind == "function" else not runner.is_forked_program
    if ran_out_of(got) != "time":
        again = checker.alone(case)
    else:
        # It is not waited out twice. If sharing a process made it hang, it soon ends without that.
        again = got if was_alone else checker.alone(case, briefly=True)
        again = got if ran_out_of(again) == "time" else again
    if checker.accepts(case, again) and _fails_only_when_forked(checker, case):
        runner.go_cold()
        return None
    return confirmed(checker, case, got, again)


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

    def forked() -> Outcome:
        return checker.runner.afresh([case.input], case.form, checker.short_time, Start())[0]

    return checker.runner.is_forked_program and all(
        not checker.accepts(case, forked()) and checker.accepts(case, checker.alone(case))
        for _ in range(_TRIES_OF_EACH_PATH)
    )


def given_more_time(checker: Checker, case: Case, got: Outcome, had_less: bool) -> Finding | None:
    """An input left out for time gets the whole limit. If that is too little, it is a doubt."""
    got = checker.alone(case) if had_less else got
    if ran_out_of(got):
        return Finding(Failure(case, got), is_doubt=True)
    return None if checker.accepts(case, got) else Finding(confirmed(checker, case, got, got))


def given_more_depth(checker: Checker, case: Case, overflow: Outcome) -> Finding | None:
    """Deep recursion is excused only if, with 100 times the depth, it ends rightly."""
    if checker.accepts(case, deep := checker.alone(case, deep=True)):
        return None
    if ran_out_of(deep) == "time":  # it may be endless, or only slow
        return Finding(Failure(case, deep), is_doubt=True)
    got = checker.alone(case)  # for its traceback
    ending = "runs out" if ran_out_of(deep) else "is not right"
    note = f"with 100 times the depth, it still {ending} on this input"
    if ran_out_of(deep):
        note += "; if its recursion does end, narrow the range, or have it raise its own limit"
    return Finding(Failure(case, got if ran_out_of(got) else overflow), note)


def other_seeds(checker: Checker, cases: Sequence[Case]) -> range:
    """Each costs a new process, so only code that may vary, or is given a set, gets several."""
    is_given_a_set = any(seems_to_hold(case.input, (set, frozenset)) for case in cases)
    return range(1, 8 if checker.runner.may_vary or is_given_a_set else 2)
