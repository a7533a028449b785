"""Giving a solution the convention that it means, where the problem lets it choose."""

from collections.abc import Sequence

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, ran_out_of
from golfcheck.judge.batch import Batch
from golfcheck.judge.forms.examples import examples_from
from golfcheck.judge.tally import Tally
from golfcheck.rules.forms.options import Options


def may_choose(tally: Tally) -> bool:
    return tally.is_passing and tally.problem.lets_answers_choose


def take_in_its_own_way(tally: Tally, batches: Sequence[Batch], known: Sequence[Case] = ()) -> None:
    """Judge the batches under the convention that fits them, and the `known` cases too.

    An answer that passes as it stands is run only once.
    """
    with tally.unless_it_cannot_be_judged():
        if _passes_or_is_refitted(tally, batches, _stated(known)):
            return
    for batch in batches:
        tally.take(batch)


def conform(tally: Tally, cases: Sequence[Case]) -> None:
    """Find its convention from these cases, and leave its score empty."""
    if may_choose(tally) and (cases := _stated(cases)):
        cases = examples_from(cases, cases[:1])
        with tally.unless_it_cannot_be_judged():
            _passes_or_is_refitted(tally, list(Batch.written(cases)), ())
            tally.start_over()


def _passes_or_is_refitted(tally: Tally, batches: Sequence[Batch], known: Sequence[Case]) -> bool:
    """Whether the batches have been judged. If not, the tally is ready to start on them again."""
    checker, problem = tally.checker, tally.problem
    cases = [*known, *(batch.case(place) for batch in batches for place in range(len(batch)))]
    assert checker
    if problem.is_sequence and cases and not tally.solution.options.terms:
        from golfcheck.judge.forms.finder import gives_terms_without_end

        first = min(cases, key=lambda case: case.input)
        if gives_terms_without_end(checker, first):
            tally.start_over(Options(terms="all"))
    miss = tally.first_miss([*Batch.written(known), *batches])
    if not (miss and miss.case):
        if known:
            tally.start_over()
        return not known
    from golfcheck.judge.forms.finder import find_convention  # a passing answer needs none of it

    stalls = ran_out_of(miss.got) == "time"
    examples = examples_from(cases, [miss.case])
    fit = find_convention(checker, examples, only_terms=not problem.is_flexible, stalls=stalls)
    if stalls and not fit and not known:  # a second wait would tell nothing
        return True
    tally.start_over(fit.options if fit else None)
    return False


def _stated(cases: Sequence[Case]) -> list[Case]:
    return [case for case in cases if case.expected is not UNSTATED]
