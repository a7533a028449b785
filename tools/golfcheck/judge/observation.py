"""One answer on one input, as `run` shows it."""

from collections.abc import Callable

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Outcome, Raised, Stopped, Verdict
from golfcheck.core.values import exported
from golfcheck.judge.batch import Batch
from golfcheck.judge.chance.sampling import judge_by_sampling
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import confirmed
from golfcheck.judge.failures.hints import about_types, what_happened
from golfcheck.judge.passes.quines import reads_its_source
from golfcheck.judge.passes.repeats import failure_by_chance
from golfcheck.judge.references import References
from golfcheck.judge.results import Failure, Observation
from golfcheck.judge.tally import Tally
from golfcheck.judge.verdict import for_users, own_failure
from golfcheck.problem.solution import Solution
from golfcheck.rules.compare.quine import Quine
from golfcheck.rules.forms.options import sentences

_QUICK = 0.1  # seconds of a run that is worth repeating, to see whether it is flaky


def outcome_of(tally: Tally, case: Case) -> Outcome:
    """What a solution gives for the case, or what keeps it from starting."""
    if tally.error:
        raise tally.error
    if tally.checker:
        return tally.checker.alone(case)
    return tally.failure.got if tally.failure else Stopped(Verdict.UNVERIFIED, tally.notes[0])


def observation_of(tally: Tally, case: Case, reference: Outcome, notes: list[str]) -> Observation:
    """`reference` is the reference's outcome, unless that is the case's result."""
    checker, problem = tally.checker, tally.problem
    for batch in Batch.written(problem.compare.cases_to_run_first(problem.cases)):
        tally.take(batch)
    seen = Failure(case, outcome_of(tally, case))
    verdict: Verdict | None = seen.verdict
    if checker and case.expected is UNSTATED:  # so it can crash, but cannot be wrong
        verdict = verdict if isinstance(seen.got, Raised | Stopped) else None
    elif checker:
        failure = _failure(checker, case, seen.got)
        if seen.got is None and case.expected is not None:
            seen = Failure(case, checker.meaning_of_none())
        seen, verdict = failure or seen, failure.verdict if failure else Verdict.PASS
        notes += about_types(case.expected, seen.got) if verdict is Verdict.WRONG else ()
        if failure and (finding := what_happened(checker, failure)):
            seen = finding.failure
    if checker and (said := sentences(checker.solution.options)):
        notes.append(" ".join(said))
    uncounted = {key: getattr(tally.solution.options, key) for key in ("header", "footer")}
    notes += (f"its {key} is {code}" for key, code in uncounted.items() if code)
    if checker and checker.runner.loaded.choice:
        notes.append(checker.runner.loaded.choice)
    seen, declared = for_users(own_failure(tally, seen), problem), tally.solution.options.verdict
    return Observation(seen, verdict, exported(reference), tuple(notes), declared)


def observation_by_sampling(
    references: References, start: Callable[[Solution], Tally], answer: Solution, case: Case
) -> Observation:
    """One output of a random answer, with the verdict on many."""
    *_, tally = judge_by_sampling(references, [case], (), start, [answer])
    seen = tally.failure or Failure(case, outcome_of(tally, case))
    verdict = seen.verdict if tally.failure else Verdict.PASS if tally.runs else None
    seen = for_users(Failure(seen.case or case, seen.got), tally.problem)
    return Observation(seen, verdict, UNSTATED, tuple(tally.notes), answer.options.verdict)


def _failure(checker: Checker, case: Case, got: Outcome) -> Failure | None:
    is_quick = checker.runner.pace.usual < _QUICK
    if checker.accepts(case, got):
        if isinstance(checker.comparison, Quine) and (finding := reads_its_source(checker)):
            return Failure(case, finding.failure.got)
        return failure_by_chance(checker, [case]) if is_quick else None
    return confirmed(checker, case, got, got) if is_quick else Failure(case, got)
