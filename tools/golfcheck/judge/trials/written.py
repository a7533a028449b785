"""The written cases: first on the references, which may give their results, then on the answers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import UNSTATED, Stopped, Verdict, ran_out_of
from golfcheck.core.values import size_of
from golfcheck.judge.batch import Batch, cases_of
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import confirmed
from golfcheck.judge.contestant import Contestant, attempt
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.forms.choosing import choose_forms, conform
from golfcheck.judge.hearing import Findings, Hearing
from golfcheck.judge.job import Beyond
from golfcheck.judge.results import Failure
from golfcheck.judge.sitting import Sitting, out_of_turn
from golfcheck.judge.truths.references import disagreement

_MOST_FURTHER_WAITS = 2  # after a timeout, in counting the cases that an answer gets right
_TOO_DEEP = Stopped(
    Verdict.TIMEOUT, "it did not finish, even with 100 times the stack", ran_out_of="stack"
)


def try_references(hearing: Hearing) -> Findings:
    """The first to pass becomes the leader."""
    return references_on(hearing, hearing.job.cases)


def references_on(hearing: Hearing, cases: Sequence[Case]) -> Findings:
    references = hearing.references
    unstated = [case for case in cases if case.expected is UNSTATED]
    if unstated and not references.members:
        message = f"the case states no result, and there is no {hearing.problem.reference_name}"
        raise GolfcheckError(message, unstated[0].file, unstated[0].line)
    unstated_keys = {case.key for case in unstated}
    batches = list(Batch.written(cases))
    leader = None
    findings = {}
    for member in references.members:
        if not member.is_passing:
            continue
        sitting = Sitting(member)
        sitting.add(attempt(partial(conform, member.checker, hearing.problem.cases)))
        if leader:
            failure = sitting.take_all(batches).failure
            if failure and failure.case and failure.case.key in unstated_keys:
                sitting.add(disagreement(failure, leader))
        else:
            solved = list(map(sitting.solve, batches))
            if sitting.evidence.is_passing:
                leader = member
                batches = [references.with_results_of(leader.checker, one) for one in solved]
                sitting.add(Evidence(results=batches))
        findings[member] = sitting.evidence
    return findings


def try_answers(hearing: Hearing) -> Findings:
    known = cases_to_find_forms_on(hearing)
    answers = [answer for answer in hearing.answers if answer.is_passing]
    return hearing.each(partial(try_answer, known=known), answers)


def cases_to_find_forms_on(hearing: Hearing) -> list[Case]:
    """Beside those that are to be judged."""
    job = hearing.job
    known = list(job.examples)
    if job.only_cases is not None:
        known += job.problem.cases
    has_results = job.beyond in (Beyond.REFERENCE, Beyond.HOOK)
    if job.problem.lets_answers_choose and has_results and not (known or job.cases):
        return hearing.references.stand_ins()
    return known


def try_answer(hearing: Hearing, answer: Contestant, known: Sequence[Case]) -> Evidence:
    written = hearing.references.written
    if hearing.problem.lets_answers_choose:  # no input can be judged before its forms are known
        evidence = choose_forms(answer.checker, written, known) or Sitting(answer).take_all(written)
        if evidence.is_passing:
            evidence += replace(_try_its_last_failure(hearing, answer), cases=0)
    else:
        evidence = _try_its_last_failure(hearing, answer)
        if evidence.is_passing:
            evidence = Sitting(answer).take_all(written)
    if evidence.failure and _is_too_much_for_it(evidence.failure):
        evidence += _how_far_it_gets(answer.checker, cases_of(written), evidence)
    return evidence


def _is_too_much_for_it(failure: Failure) -> bool:
    # A crash may come of the stack too, but nothing says that it does.
    is_too_deep = ran_out_of(failure.got) == "stack" and not isinstance(failure.got, Stopped)
    is_flaky = failure.verdict is Verdict.FLAKY
    return (
        failure.is_on_a_written_case
        and not is_flaky
        and (is_too_deep or ran_out_of(failure.got) == "time")
    )


def _try_its_last_failure(hearing: Hearing, answer: Contestant) -> Evidence:
    """It is the likeliest input to fail again, so it gives the quickest answer."""
    case = hearing.job.last_failures.get(answer.solution.file)
    references = hearing.references
    if not case:
        return Evidence()
    for batch in references.written:
        place = batch.place_of(case)
        if place is not None:
            return out_of_turn(Sitting(answer), batch.only([place]))
    is_in_range = hearing.job.beyond is Beyond.REFERENCE and references.space.in_range(case.input)
    if not (is_in_range and references.can_give_results):
        return Evidence()
    solved = references.solved(references.space.valid([case.input]))
    return references.weighed(out_of_turn(Sitting(answer), solved.batch))


def _how_far_it_gets(checker: Checker, cases: Sequence[Case], so_far: Evidence) -> Evidence:
    """Golf is often right, but too slow or too deep for a challenge's largest cases."""
    assert so_far.failure and so_far.failure.case
    stall = so_far.failure
    stalled = so_far.failure.case
    # Unless its last failure came first, the cases before this one were right.
    keys = [case.key for case in cases]
    done = keys.index(stalled.key)
    if done != so_far.cases - 1:
        done = 0
    right = list(cases[:done])
    rest = [case for case in cases[done:] if case.key != stalled.key]
    waits = 0
    for case in sorted(rest, key=lambda case: size_of(case.input)):
        got = checker.in_its_host(case, checker.short_time)
        if checker.accepts(case, got):
            right.append(case)
        elif not ran_out_of(got):
            return Evidence(cases=1, failure=confirmed(checker, case, got, checker.alone(case)))
        else:
            waits += 1
            if waits == _MOST_FURTHER_WAITS:
                break
    if not right:
        return Evidence()
    note = f"it got {len(right):,} of the {len(cases):,} written cases right, and none wrong"
    is_the_largest = all(size_of(case.input) < size_of(stalled.input) for case in right)
    if ran_out_of(stall.got) == "stack" and is_the_largest:
        stall = Failure(stalled, _TOO_DEEP)
    return Evidence(cases=len(right) - done, failure=stall, notes=(note,))
