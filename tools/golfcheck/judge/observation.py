"""One answer on one input, or on each written case, as `run` shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Outcome, Printed, Raised, Stopped, Verdict, ran_out_of
from golfcheck.core.values import exported
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import confirmed, with_a_deeper_stack
from golfcheck.judge.contestant import Contestant
from golfcheck.judge.failures.hints import about_types, what_happened
from golfcheck.judge.results import Failure, Observation
from golfcheck.judge.sitting import Sitting
from golfcheck.judge.trials.quines import reads_its_source
from golfcheck.judge.trials.repeats import under_other_seeds
from golfcheck.judge.verdict import for_users
from golfcheck.rules.compare.quine import Quine
from golfcheck.rules.forms.options import sentences

_QUICK = 0.1  # seconds of a run that is worth repeating, to see whether it is flaky
_MOST_FULL_WAITS = 2  # on written cases, after which a slow one gets a short wait and no verdict


def outcome_of(contestant: Contestant, case: Case) -> Outcome:
    """What a solution gives for the case, or what keeps it from starting."""
    contestant.raise_its_error()
    if contestant.has_started:
        return with_a_deeper_stack(contestant.checker, case, contestant.checker.alone(case))
    if contestant.evidence.failure:
        return contestant.evidence.failure.got
    return Stopped(Verdict.UNVERIFIED, str(contestant.evidence.cannot_run))


def observation_of(
    answer: Contestant, case: Case, reference: Outcome, notes: list[str]
) -> Observation:
    """`reference` is the reference's outcome, unless that is the case's result."""
    problem = answer.problem
    if answer.is_passing:
        first = problem.compare.cases_to_run_first(problem.cases)
        answer.record(Sitting(answer).take_all(Batch.written(first)))
    seen = Failure(case, outcome_of(answer, case))
    verdict: Verdict | None = seen.verdict
    if answer.has_started and case.expected is not UNSTATED:
        seen, verdict = _judged(answer.checker, case, seen.got)
        if verdict is Verdict.WRONG:
            notes = [*notes, *about_types(case.expected, seen.got)]
    elif not isinstance(seen.got, Raised | Stopped):  # it can crash, but cannot be wrong
        verdict = None
    observation = _observation(answer, seen, verdict)
    all_notes = (*notes, *_how_it_is_run(answer))
    return replace(observation, reference=exported(reference), notes=all_notes)


def observations_on(answer: Contestant, cases: Sequence[Case]) -> Iterator[Observation]:
    """Each case is run in turn. Whether the answer is flaky is left to the verdict on them all."""
    checker = answer.checker
    waits = 0
    for case in cases:
        is_hurried = waits >= _MOST_FULL_WAITS
        got = checker.in_its_host(case, checker.limit(is_short=is_hurried))
        seen = Failure(case, with_a_deeper_stack(checker, case, got))
        is_late = ran_out_of(got) == "time"
        waits += is_late
        verdict: Verdict | None = seen.verdict
        if case.expected is UNSTATED or checker.problem.random or (is_late and is_hurried):
            verdict = None
        elif checker.accepts(case, seen.got):
            verdict = Verdict.PASS
        else:
            seen = what_happened(checker, seen).failure or seen
        yield _observation(answer, seen, verdict)


def _observation(answer: Contestant, seen: Failure, verdict: Verdict | None) -> Observation:
    aside = _said_on_the_way(answer, seen)
    return Observation(
        seen=for_users(seen, answer.problem, answer.solution),
        verdict=verdict,
        reference=UNSTATED,
        notes=(),
        declared=answer.entered.options.verdict,
        printed=aside.text,
        stderr=aside.stderr,
    )


def _said_on_the_way(answer: Contestant, seen: Failure) -> Printed:
    """What its outcome does not show, such as a debugging `print`. That takes another run."""
    if not (answer.has_started and seen.case) or isinstance(seen.got, Stopped):
        return Printed("")
    checker = answer.checker
    is_printed = isinstance(seen.got, Printed)
    if checker.runner.convention.is_endless or (is_printed and checker.runner.kind == "program"):
        return Printed("")
    heard = checker.runner.overhear(seen.case.input, seen.case.form, checker.full_time)
    if is_printed:
        return replace(heard, text="")
    return heard


def _judged(checker: Checker, case: Case, got: Outcome) -> tuple[Failure, Verdict]:
    """What is to be shown, and its verdict."""
    failure = _failure(checker, case, got)
    if failure:
        return what_happened(checker, failure).failure or failure, failure.verdict
    if got is None and case.expected is not None:
        got = checker.meaning_of_none()
    return Failure(case, got), Verdict.PASS


def _failure(checker: Checker, case: Case, got: Outcome) -> Failure | None:
    is_quick = checker.runner.pace.usual < _QUICK
    if not checker.accepts(case, got):
        if is_quick:
            return confirmed(checker, case, got, got)
        return Failure(case, got)
    if isinstance(checker.comparison, Quine):
        cheat = reads_its_source(checker).failure
        if cheat:
            return replace(cheat, case=case)
    if is_quick and checker.accepts(case, checker.alone(case)):  # so it needs no deeper stack
        return under_other_seeds(checker, [case]).failure
    return None


def _how_it_is_run(answer: Contestant) -> list[str]:
    options = answer.solution.options
    notes = []
    if answer.has_started and sentences(options):
        notes.append(" ".join(sentences(options)))
    if options.python:
        notes.append(f"it is run on Python {options.python}")
    if options.header:
        notes.append(f"its header is {options.header}")
    if options.footer:
        notes.append(f"its footer is {options.footer}")
    if answer.has_started and answer.checker.runner.loaded.choice:
        notes.append(answer.checker.runner.loaded.choice)
    return notes


def sampled_observation(answer: Contestant, case: Case) -> Observation:
    """One output of a random answer, with the verdict on many."""
    evidence = answer.evidence
    seen = evidence.failure or evidence.doubt or Failure(case, outcome_of(answer, case))
    verdict = None
    if evidence.failure:
        verdict = evidence.failure.verdict
    elif evidence.doubt:
        verdict = Verdict.DOUBTED
    elif evidence.runs:
        verdict = Verdict.PASS
    observation = _observation(answer, Failure(seen.case or case, seen.got), verdict)
    return replace(observation, notes=evidence.notes)
