"""Judging a problem whose output is random, by running each input many times."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import (
    UNSTATED,
    AnyOf,
    Printed,
    Raised,
    choices_of,
)
from golfcheck.core.values import Input
from golfcheck.judge.chance.draws import Draws, key_of, outputs_of, skew_of
from golfcheck.judge.chance.samples import Sample
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import Finding
from golfcheck.judge.forms.choosing import conform
from golfcheck.judge.references import References
from golfcheck.judge.results import Failure
from golfcheck.judge.tally import Tally
from golfcheck.problem.solution import Solution

_SECONDS = 1.5  # for all the inputs of one solution
_SECONDS_TO_BE_SURE = 12.0  # in all, where an output seems to be missing
_GENERATED = 8


@dataclass
class Possible:
    """What is known of one input's right outputs. `case` expects any of those in `sample`."""

    case: Case
    sample: Sample
    is_complete: bool  # if not, only the hook `check` can tell a rare output from a wrong one
    is_written: bool


def judge_by_sampling(
    references: References,
    cases: Sequence[Case],
    rounds: Iterable[Sequence[Input]],
    start: Callable[[Solution], Tally],
    answers: Sequence[Solution],
) -> list[Tally]:
    """The references' tallies, and then the answers'. `rounds` has inputs beyond the cases."""
    problem, leader = references.problem, references.leader
    has_hook = problem.compare.uses_hook
    if leader and problem.is_searchable:
        cases = [
            *cases,
            *(Case(input, problem.form) for input in next(iter(rounds), [])[:_GENERATED]),
        ]
    elif not (references.tallies or has_hook):
        for case in cases:
            if not isinstance(case.expected, AnyOf | Raised):
                cause = (
                    "random needs a reference, the hook check, or expect_any, to say what may occur"
                )
                raise GolfcheckError(cause, case.file, case.line)
    inputs = list(_possible_outputs(leader, cases))
    usable = [possible for possible in inputs if possible.is_complete or has_hook]
    if leader:  # it has yet to be held to what is written
        _try_by_sampling(leader, [possible for possible in usable if possible.is_written])
    tallies = [*references.tallies, *map(start, answers)]
    for tally in tallies:
        if tally is not leader and tally.is_passing:
            conform(tally, [possible.case for possible in usable])
            _try_by_sampling(tally, usable)
            if unjudged := len(inputs) - len(usable):
                cause = "the reference has too many outputs to see them all; write the hook check"
                tally.add_notes([f"{unjudged} input(s) were left out, since {cause}"])
    return tallies


def _possible_outputs(leader: Tally | None, cases: Sequence[Case]) -> Iterator[Possible]:
    """From `expect_any`, or else from the leading reference, for as long as that passes."""
    for case in cases:
        sample, is_complete = Sample(), isinstance(case.expected, AnyOf | Raised)
        written = () if case.expected is UNSTATED else choices_of(case.expected)
        is_written = is_complete
        if not is_written and leader and leader.checker:
            sample = _from_reference(leader, leader.checker, case, _SECONDS / len(cases))
            if leader.failure:
                return
            is_complete = sample.is_complete(skew_of(leader.checker))
        like = next(iter(sample.outputs.values()), UNSTATED)
        for result in written:
            if (key := key_of(result, like)) not in sample.counts:
                sample.add(key, result)
        expected = AnyOf(tuple(sample.outputs.values())) if sample.runs else UNSTATED
        yield Possible(replace(case, expected=expected), sample, is_complete, is_written)


def _from_reference(tally: Tally, checker: Checker, case: Case, seconds: float) -> Sample:
    sample, pace = Sample(), checker.runner.pace
    until, at_most = pace.seconds + seconds, pace.seconds + 4 * _SECONDS

    def wants_more() -> bool:
        lacking = sample.runs_to_be_complete(skew_of(checker)) - sample.runs
        is_in_reach = 0 < lacking * pace.usual < at_most - pace.seconds and sample.repeats
        return is_in_reach or (sample.runs < sample.plenty and pace.seconds < until)

    unstated = replace(case, expected=UNSTATED)
    for got in outputs_of(checker, case, wants_more):
        is_known = (key := key_of(got, UNSTATED)) in sample.counts and type(got) is not Printed
        if not (is_known or checker.accepts(unstated, got)):
            tally.record(Finding(Failure(case, got)))
            break
        sample.add(key, got)
    tally.count_runs(case, sample.runs)
    return sample


def _try_by_sampling(tally: Tally, inputs: Sequence[Possible]) -> None:
    if not tally.checker:
        return
    at_most = tally.checker.runner.pace.seconds + _SECONDS_TO_BE_SURE
    with tally.unless_it_cannot_be_judged():
        for possible in inputs:
            if tally.is_passing:
                draws = Draws(
                    tally.checker, possible.case, possible.sample, is_all=possible.is_complete
                )
                tally.record(draws.finding(_SECONDS / len(inputs), at_most))
                tally.count_runs(possible.case, draws.sample.runs)
