"""The one trial of a problem whose output is random: each input is run many times."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError, plural
from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Printed, Raised, choices_of
from golfcheck.inputs.search import Search
from golfcheck.judge.checker import Checker
from golfcheck.judge.contestant import Contestant, attempt
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.forms.choosing import conform
from golfcheck.judge.hearing import Findings, Hearing
from golfcheck.judge.results import Failure
from golfcheck.judge.trials.draws import Draws, Sample, key_of, outputs_of, skew_of

_SECONDS = 1.5  # for all the inputs of one solution
_SECONDS_TO_BE_SURE = 12.0  # in all, where an output seems to be missing
_SECONDS_TO_SEE_EVERY_OUTPUT = 6.0  # of the reference, for one input
_GENERATED = 8


@dataclass(frozen=True)
class _Possible:
    """What is known of one input's right outputs. `case` expects any of those in `sample`."""

    case: Case
    sample: Sample
    is_complete: bool  # if not, only the hook `check` can tell a rare output from a wrong one
    is_written: bool


def sample_outputs(hearing: Hearing) -> Findings:
    problem = hearing.problem
    leader = next((one for one in hearing.references.members if one.is_passing), None)
    inputs, evidence = _possible_outputs(leader, _inputs(hearing, leader))
    usable = [one for one in inputs if one.is_complete or problem.compare.uses_hook]
    findings = {}
    if leader:
        if evidence.is_passing:  # it has yet to be held to what is written
            written = [one for one in usable if one.is_written]
            evidence += attempt(partial(_sample, leader.checker, written))
        findings[leader] = evidence
    shortfall = Evidence()
    if len(usable) < len(inputs):
        cause = "the reference has too many outputs to see them all; write the hook check"
        left_out = plural(len(inputs) - len(usable), "input")
        shortfall = Evidence(notes=(f"{left_out} had to be left out, since {cause}",))
    for other in hearing.everyone:
        if other is not leader and other.is_passing:
            evidence = attempt(partial(_conform_and_sample, other.checker, usable))
            findings[other] = evidence + shortfall
    return findings


def _inputs(hearing: Hearing, leader: Contestant | None) -> list[Case]:
    job = hearing.job
    problem = job.problem
    cases = list(job.cases)
    if leader and job.has_range:
        first_round = next(iter(Search(job.space, job.settings)), [])
        cases += [Case(input, problem.form) for input in first_round[:_GENERATED]]
    if not (job.references or problem.compare.uses_hook):
        for case in cases:
            if not isinstance(case.expected, AnyOf | Raised):
                needs = "a reference, the hook check, or expect_any"
                message = f"random needs {needs}, to say what may occur"
                raise GolfcheckError(message, case.file, case.line)
    return cases


def _possible_outputs(
    leader: Contestant | None, cases: Sequence[Case]
) -> tuple[list[_Possible], Evidence]:
    """From `expect_any`, or else from the leader, for as long as it passes; and its evidence."""
    inputs = []
    evidence = Evidence()
    for case in cases:
        sample = Sample()
        is_written = isinstance(case.expected, AnyOf | Raised)
        is_complete = is_written
        if leader and not is_written:
            seconds = _SECONDS / len(cases)
            evidence += attempt(partial(_draw_into, sample, leader.checker, case, seconds))
            if not evidence.is_passing:
                break
            is_complete = sample.is_complete(skew_of(leader.checker))
        if case.expected is not UNSTATED:
            _add_written(sample, choices_of(case.expected))
        if sample.runs:
            case = replace(case, expected=AnyOf(tuple(sample.outputs.values())))
        inputs.append(_Possible(case, sample, is_complete, is_written))
    return inputs, evidence


def _add_written(sample: Sample, results: Sequence[Outcome]) -> None:
    like = next(iter(sample.outputs.values()), UNSTATED)
    for result in results:
        key = key_of(result, like)
        if key not in sample.counts:
            sample.add(key, result)


def _draw_into(sample: Sample, reference: Checker, case: Case, seconds: float) -> Evidence:
    pace = reference.runner.pace
    until = pace.seconds + seconds
    at_most = pace.seconds + _SECONDS_TO_SEE_EVERY_OUTPUT

    def wants_more() -> bool:
        lacking = sample.runs_to_be_complete(skew_of(reference)) - sample.runs
        is_in_reach = 0 < lacking * pace.usual < at_most - pace.seconds and sample.repeats
        return is_in_reach or (sample.runs < sample.plenty and pace.seconds < until)

    unstated = replace(case, expected=UNSTATED)
    for got in outputs_of(reference, case, wants_more):
        key = key_of(got, UNSTATED)
        is_known = key in sample.counts and type(got) is not Printed
        if not (is_known or reference.accepts(unstated, got)):
            return _sampled(case, sample) + Evidence(failure=Failure(case, got))
        sample.add(key, got)
    return _sampled(case, sample)


def _conform_and_sample(checker: Checker, inputs: Sequence[_Possible]) -> Evidence:
    conform(checker, [one.case for one in inputs])
    return _sample(checker, inputs)


def _sample(checker: Checker, inputs: Sequence[_Possible]) -> Evidence:
    at_most = checker.runner.pace.seconds + _SECONDS_TO_BE_SURE
    evidence = Evidence()
    for possible in inputs:
        draws = Draws(checker, possible.case, possible.sample, is_all=possible.is_complete)
        found = draws.evidence(_SECONDS / len(inputs), at_most)
        if found.failure or not evidence.doubt:  # one doubt is enough to show
            evidence += found
        evidence += _sampled(possible.case, draws.sample)
        if evidence.failure:
            break
    return evidence


def _sampled(case: Case, sample: Sample) -> Evidence:
    if case.is_written:
        return Evidence(cases=1, runs=sample.runs)
    return Evidence(inputs=1, runs=sample.runs)
