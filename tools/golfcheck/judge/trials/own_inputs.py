"""Inputs that are made for one solution: from the constants in its source, or its last failure.

They are kept out of the search, which all answers share, so that no verdict depends on which other
answers were judged in the same run.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from random import Random

from golfcheck.core.outcomes import Outcome, ran_out_of
from golfcheck.core.settings import Settings
from golfcheck.core.values import Input, distinct
from golfcheck.inputs.constants import each_way_in, holding, with_constants
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.contestant import Contestant
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.hearing import Findings, Hearing
from golfcheck.judge.job import Beyond
from golfcheck.judge.sitting import out_of_turn
from golfcheck.judge.trials.search import sitting_for
from golfcheck.judge.truths.references import constants_of, disagreement
from golfcheck.judge.truths.truth import Truth
from golfcheck.problem.solution import Solution

_MOST_INPUTS = 300
_SECONDS = 0.2
_MOST_FAR_NUMBERS = 12
_ALWAYS_INFERRED = 20  # an inferred range of numbers goes at least this far
_NEIGHBOURS = (-1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6, -7, 7)


def try_constants(hearing: Hearing) -> Findings:
    answers = [answer for answer in hearing.answers if _has_inputs_left(answer.evidence)]
    if not (answers and hearing.references.leader and hearing.references.can_give_results):
        return {}
    if not hearing.truth:
        return {}
    return hearing.each(_try_its_constants, answers)


def _has_inputs_left(evidence: Evidence) -> bool:
    saw_them_all = evidence.coverage and evidence.coverage.is_whole_range
    return evidence.is_passing and not (evidence.doubt or saw_them_all)


def _try_its_constants(hearing: Hearing, answer: Contestant) -> Evidence:
    truth = hearing.truth
    assert truth
    seconds_each = sum(one.runner.pace.usual for one in (answer.checker, *truth.checkers))
    inputs = inputs_for(answer.solution, truth.space, hearing.job.settings, seconds_each)
    sitting = sitting_for(hearing.job, truth, None, answer)
    evidence = out_of_turn(sitting, truth.solved(inputs).batch)
    if truth.inferred and evidence.is_passing:
        for number, batch in _odd_far_numbers(answer.checker, truth):
            evidence += out_of_turn(sitting_for(hearing.job, truth, None, answer), batch)
            if evidence.failure:
                note = f"{number} is beyond the inferred range, but is in its source"
                return truth.weighed(evidence + Evidence(notes=(note,)))
    return truth.weighed(evidence)


def inputs_for(
    answer: Solution, space: Space, settings: Settings, seconds_each: float
) -> Sequence[Input]:
    """As many as there is time for, or under `--inputs` a fixed number."""
    span = space.range
    constants = constants_of(answer)
    if not (span and constants):
        return []
    affordable = int(_SECONDS / max(seconds_each, _SECONDS / _MOST_INPUTS))
    count = min(_MOST_INPUTS, settings.inputs or affordable)
    rng = Random(settings.seed)
    bases = space.examples
    drawn = (with_constants(span, rng.choice(bases), constants, rng) for _ in range(count))
    inputs = chain(holding(constants, span, bases[:2]), filter(None, drawn))
    return space.valid(distinct(islice(inputs, count)))


def _odd_far_numbers(checker: Checker, truth: Truth) -> Iterator[tuple[int, Batch]]:
    """Numbers in the source that lie beyond an inferred range, and that the answer misses.

    An answer may rightly fail out there. So a miss counts only if the answer is right on all the
    neighbours, which shows that it is this very number, and not its size, that goes wrong.
    """
    space = truth.space
    if not space.range or checker.runner.pace.usual * _MOST_FAR_NUMBERS > _SECONDS:
        return
    numbers = [number for number in constants_of(checker.solution) if type(number) is int]
    far = sorted(number for number in numbers if number > _ALWAYS_INFERRED)
    for number in far[:_MOST_FAR_NUMBERS]:
        ways = [each_way_in(space.examples[0], number + step) for step in (0, *_NEIGHBOURS)]
        for input, *neighbours in zip(*ways, strict=False):
            if input in space.range or not space.valid([input]):
                continue
            batch = truth.solved([input]).batch
            if not batch:
                return  # the reference would not get through larger ones either
            miss = _first_miss(checker, batch)
            if not miss:
                continue
            if ran_out_of(miss[1]):
                return
            near = truth.solved(space.valid(neighbours)).batch
            if len(near) < len(neighbours) or _first_miss(checker, near):
                return
            yield number, batch


def _first_miss(checker: Checker, batch: Batch) -> tuple[int, Outcome] | None:
    with closing(checker.misses(batch, checker.short_time)) as misses:
        return next(misses, None)


def retry_references(hearing: Hearing) -> Findings:
    """A reference's fault that an earlier run found must not be lost by a shorter search."""
    references = hearing.references
    job = hearing.job
    if not (job.beyond is Beyond.REFERENCE and references.can_give_results):
        return {}
    findings = {}
    for member in references.members:
        case = job.last_failures.get(member.solution.file)
        if not (case and member.is_passing and references.space.in_range(case.input)):
            continue
        solved = references.solved(references.space.valid([case.input]), member.checker)
        findings[member] = out_of_turn(sitting_for(job, references, None, member), solved.batch)
        if member is not references.leader:
            findings[member] += disagreement(findings[member].failure, references.leader)
    return findings
