"""What follows a failure: a smaller input, and a likely cause."""

from collections.abc import Sequence

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.batch import Batch
from golfcheck.judge.budget import Clock
from golfcheck.judge.failures.hints import (
    hints,
    other_convention,
    other_liberties,
    what_happened,
    wrong_throughout,
)
from golfcheck.judge.failures.smallest import smallest_failure
from golfcheck.judge.forms.examples import examples_from
from golfcheck.judge.references import References
from golfcheck.judge.results import Failure
from golfcheck.judge.tally import Tally


def shrink_failure(
    references: References, clock: Clock, written: Sequence[Batch], tally: Tally
) -> None:
    checker, failure = tally.checker, tally.failure
    if not (checker and failure and failure.case):
        return
    is_answer, is_written = tally.solution.role == "golf", failure.case.line is not None
    may_be_right = tally.problem.has_other_right_results and failure.verdict is Verdict.WRONG
    # Where a reference fails a written case, the case may be what is wrong, so that is shown.
    if is_written and (may_be_right or not is_answer):
        return
    if is_answer and references.disputes:  # then no new input has a sure result
        return
    with tally.unless_it_cannot_be_judged():
        tally.record(
            (is_answer and wrong_throughout(checker, failure, written))
            or smallest_failure(checker, references, clock, failure)
        )
    if is_answer and may_be_right:
        tally.doubt_instead(
            "a written case has several right results, so this one may too; "
            "the hook check would settle it"
        )


def explain_failure(
    references: References, written: Sequence[Batch], known: Sequence[Case], tally: Tally
) -> None:
    if not (tally.checker and tally.failure):
        return
    with tally.unless_it_cannot_be_judged():
        tally.add_notes(hints(tally.checker, tally.failure))
        # An answer that has passed generated inputs is plainly being called the right way.
        if tally.solution.role == "golf" and tally.inputs <= 1 and not tally.problem.is_flexible:
            examples = examples_for(tally.failure, references, written, known)
            tally.add_notes(other_convention(tally.checker, examples))
        if tally.solution.role == "golf" and tally.inputs <= 1 and tally.problem.is_flexible:
            examples = examples_for(tally.failure, references, written, known)
            tally.add_notes(other_liberties(tally.checker, examples))
        tally.record(what_happened(tally.checker, tally.failure))


def examples_for(
    failure: Failure, references: References, written: Sequence[Batch], known: Sequence[Case]
) -> list[Case]:
    """Cases to try other conventions on, or none if the failure is not of a kind they mend."""
    if not (failure.case and failure.verdict in (Verdict.WRONG, Verdict.ERROR)):
        return []
    cases = [batch.case(place) for batch in written for place in range(len(batch))]
    if not cases and references.problem.is_searchable:
        cases = references.small_cases()
    return examples_from(cases, [failure.case, *known])
