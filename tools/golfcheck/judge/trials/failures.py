"""What follows a failure or a doubt: a smaller input, and a likely cause.

A run in which all pass needs none of the modules that do the work, so those are imported late.
"""

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Outcome, Verdict, verdict_of
from golfcheck.judge.batch import cases_of
from golfcheck.judge.contestant import Contestant
from golfcheck.judge.evidence import Evidence, Retrial, may_be_left_out
from golfcheck.judge.forms.examples import examples_from
from golfcheck.judge.hearing import Findings, Hearing
from golfcheck.judge.job import Beyond
from golfcheck.judge.results import Failure
from golfcheck.judge.truths.truth import Truth

# Limits and luck do not repeat well enough to be shrunk, and no other form mends them.
_REPEATABLE = (Verdict.WRONG, Verdict.ERROR)


def _suspects(hearing: Hearing) -> list[Contestant]:
    started = [one for one in hearing.everyone if one.has_started]
    return [one for one in started if one.evidence.failure or one.evidence.doubt]


def shrink_failures(hearing: Hearing) -> Findings:
    if hearing.job.beyond in (Beyond.NOTHING, Beyond.EACH_OTHER):
        return {}
    return hearing.each(_shrink, _suspects(hearing))


def _shrink(hearing: Hearing, contestant: Contestant) -> Evidence:
    from golfcheck.judge.failures.hints import wrong_throughout

    evidence = contestant.evidence
    failure = evidence.failure or evidence.doubt
    if not (failure and failure.case and _may_be_shrunk(hearing, contestant, failure)):
        return Evidence()
    truth = hearing.truth
    if not truth:
        return Evidence()
    if contestant.is_answer and not truth.inferred:
        everywhere = wrong_throughout(contestant.checker, failure, hearing.references.written)
        if everywhere.failure:
            return everywhere
    smaller = _smallest_failure(hearing, truth, contestant, failure)
    if evidence.failure:
        return smaller
    return smaller.as_doubt()


def _may_be_shrunk(hearing: Hearing, contestant: Contestant, failure: Failure) -> bool:
    if not contestant.is_answer:  # a written case may be what is wrong, so that is shown
        return not failure.is_on_a_written_case
    if any(reference.disagrees_with for reference in hearing.references.evidence):
        return False  # no new input has a sure result
    may_be_right = hearing.problem.has_other_right_results and failure.verdict is Verdict.WRONG
    return not (failure.is_on_a_written_case and (may_be_right or hearing.job.is_guessing))


def _smallest_failure(
    hearing: Hearing, truth: Truth, contestant: Contestant, failure: Failure
) -> Evidence:
    """A smaller failure with the same verdict, if there is one."""
    from golfcheck.judge.smallest import smallest_miss

    checker = contestant.checker
    case = failure.case

    def is_alike(other: Case, got: Outcome) -> bool:
        is_left_out = may_be_left_out(checker.problem, other, got)
        return verdict_of(got) is failure.verdict and not is_left_out

    if not (case and failure.verdict in _REPEATABLE and is_alike(case, failure.got)):
        return Evidence()
    smaller = smallest_miss(checker, truth, hearing.job.clock, case, is_alike)
    if smaller is case:
        return Evidence()
    got = checker.alone(smaller)
    if checker.accepts(smaller, got) or not is_alike(smaller, got):
        return Evidence()
    if case.is_written:
        return Evidence(failure=Failure(smaller, got), notes=(_it_also_fails(case),))
    return Evidence(failure=Failure(smaller, got))


def _it_also_fails(case: Case) -> str:
    note = "it also fails the written case"
    if case.name:
        note += f' "{case.name}"'
    note += f" at {case.file}"
    if case.line:
        note += f":{case.line}"
    return note


def explain_failures(hearing: Hearing) -> Findings:
    return hearing.each(_explain_and_tidy_up, _suspects(hearing))


def _explain_and_tidy_up(hearing: Hearing, contestant: Contestant) -> Evidence:
    try:
        return _explain(hearing, contestant)
    finally:
        contestant.checker.runner.close_variants()


def _explain(hearing: Hearing, contestant: Contestant) -> Evidence:
    from golfcheck.judge.failures import hints

    checker = contestant.checker
    failure = contestant.evidence.failure
    if failure and contestant.solution.language.missing_library(failure.got):
        return Evidence()
    evidence = _other_forms_that_fit(hearing, contestant)
    if not failure:
        return evidence
    notes = list(hints.hints(checker, failure))
    # An answer that has passed generated inputs is plainly being called the right way.
    if contestant.is_answer and contestant.evidence.inputs <= 1:
        examples = _examples_for(hearing, failure)
        if hearing.problem.is_flexible:
            notes += hints.other_liberties(checker, examples)
        else:
            notes += hints.other_convention(checker, examples)
    return evidence + Evidence(notes=tuple(notes)) + hints.what_happened(checker, failure)


def _other_forms_that_fit(hearing: Hearing, answer: Contestant) -> Evidence:
    """Several sets of forms may fit the written cases, and only one of them every input."""
    failure = answer.evidence.failure or answer.evidence.doubt
    may_choose = answer.is_answer and hearing.problem.is_flexible
    has_a_reference = hearing.references.leader and hearing.references.can_give_results
    if not (failure and may_choose and has_a_reference and answer.evidence.inputs):
        return Evidence()
    from golfcheck.judge.forms.finder import find_convention

    examples = _examples_for(hearing, failure)
    own = answer.entered.options
    fit = examples and find_convention(answer.checker.variant(own), examples)
    if fit and fit.options.over(own) != answer.solution.options:
        return Evidence(retrial=Retrial(examples=examples))
    return Evidence()


def _examples_for(hearing: Hearing, failure: Failure) -> list[Case]:
    """Cases to try other forms on, or none if the failure is not of a kind that they mend."""
    if not (failure.case and failure.verdict in _REPEATABLE):
        return []
    cases = cases_of(hearing.references.written) or hearing.references.stand_ins()
    if hearing.job.only_cases is not None:  # a form must fit the problem's other cases too
        cases += [case for case in hearing.problem.cases if case.expected is not UNSTATED]
    return examples_from(cases, [failure.case, *hearing.job.examples])
