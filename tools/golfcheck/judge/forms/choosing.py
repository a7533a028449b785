"""Giving a solution the forms that it means, where the problem lets it choose."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED
from golfcheck.judge.batch import Batch, cases_of
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import with_a_deeper_stack
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.forms.examples import examples_from, is_a_wait
from golfcheck.judge.results import Failure
from golfcheck.judge.sitting import passing, tried
from golfcheck.rules.forms.options import Options


def choose_forms(
    checker: Checker, batches: Sequence[Batch], known: Sequence[Case] = ()
) -> Evidence | None:
    """Have it adopt the forms that fit the batches, and the `known` cases too.

    Where that has judged the batches already, it returns the evidence. So an answer that passes
    as it stands is run only once. None means that they are yet to be judged.
    """
    problem = checker.problem
    known = _stated(known)
    cases = [*known, *cases_of(batches)]
    if problem.is_sequence and cases and not checker.solution.options.terms:
        from golfcheck.judge.forms.finder import gives_terms_without_end

        if gives_terms_without_end(checker, min(cases, key=lambda case: case.input)):
            _adopt(checker, Options(terms="all"))

    evidence, needs_depth = _as_it_stands(checker, [*Batch.written(known), *batches])
    miss = evidence.failure
    is_final = not (known or needs_depth)
    options = Options()
    if miss and miss.case and not checker.solution.language.missing_library(miss.got):
        from golfcheck.judge.forms.finder import find_convention  # which a pass has no need of

        stalls = is_a_wait(miss.got)
        examples = examples_from(cases, [miss.case])
        fit = find_convention(checker, examples, only_terms=not problem.is_flexible, stalls=stalls)
        if fit:
            options = fit.options
        # Any other miss is yet to be confirmed, but a second wait would tell nothing.
        is_final = is_final and stalls and not fit
    if is_final:
        checker.runner.close_variants()
        return evidence
    _adopt(checker, options)
    return None


def conform(checker: Checker, cases: Sequence[Case]) -> Evidence:
    """Only find its forms, from a few of these cases. That gives no evidence."""
    cases = _stated(cases)
    if cases and checker.problem.lets_answers_choose:
        examples = examples_from(cases, cases[:1])
        if choose_forms(checker, list(Batch.written(examples))):
            _adopt(checker, Options())
    return Evidence()


def _as_it_stands(checker: Checker, batches: Sequence[Batch]) -> tuple[Evidence, bool]:
    """The evidence up to its first miss, unconfirmed; and whether it needed a deeper stack."""
    evidence = Evidence()
    needs_depth = False
    for batch in batches:
        with closing(checker.misses(batch, checker.full_time)) as misses:
            for place, got in misses:
                case = batch.case(place)
                deep = with_a_deeper_stack(checker, case, got)
                if deep is not got and checker.accepts(case, deep):
                    needs_depth = True
                    continue
                evidence += passing(checker, batch[:place]) + tried(batch[place : place + 1])
                return replace(evidence, failure=Failure(case, got)), needs_depth
        evidence += passing(checker, batch, len(evidence.passed))
    return evidence, needs_depth


def _adopt(checker: Checker, options: Options) -> None:
    """It starts afresh, with these options beside its own."""
    checker.adopt(options.over(checker.solution.options))


def _stated(cases: Sequence[Case]) -> list[Case]:
    return [case for case in cases if case.expected is not UNSTATED]
