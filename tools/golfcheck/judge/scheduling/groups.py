"""Judging many answers to one problem, a few at a time.

An answer keeps its process for as long as its search lasts, so hundreds at once would be too many.
"""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace

from golfcheck.core.outcomes import Outcome, Verdict
from golfcheck.core.settings import without_a_search
from golfcheck.core.values import exported
from golfcheck.judge.contestant import Contestant
from golfcheck.judge.job import Beyond, Job
from golfcheck.judge.loop import Judgement, judge
from golfcheck.judge.results import Dispute, Result
from golfcheck.problem.solution import Solution
from golfcheck.run.runtime import Runtime

_ANSWERS_A_CORE = 4


def judge_in_groups(runtime: Runtime, job: Job) -> Judgement:
    """Every group has the references. Where answers are compared, one is from an earlier group.

    Of a solution that is judged many times, the worst result stands, or else the widest.
    """
    size = _ANSWERS_A_CORE * (runtime.width + 1)
    if len(job.answers) <= size:
        return judge(runtime, job)
    everyone = [*job.references, *job.answers]
    reference_places = range(len(job.references))
    results: dict[int, Result] = {}  # by place in `everyone`
    warnings = []
    dispute = None
    waiting = range(len(job.references), len(everyone))
    while waiting:
        earlier = []
        settings = job.settings
        if dispute:  # more inputs would settle nothing
            settings = without_a_search(settings)
        elif job.beyond is Beyond.EACH_OTHER:
            earlier = _most_tried(results)
        room = size - len(earlier)
        places = [*waiting[:room], *earlier]
        waiting = waiting[room:]
        group = replace(job, answers=[everyone[place] for place in places], settings=settings)
        judgement = judge(runtime, group)
        for place, result in zip([*reference_places, *places], judgement.results, strict=True):
            results[place] = max(results.get(place, result), result, key=_worst_or_widest)
        warnings += judgement.warnings
        dispute = dispute or judgement.dispute
    in_order = [results[place] for place in sorted(results)]
    judgement = Judgement(in_order, list(dict.fromkeys(warnings)), dispute)
    if dispute:
        return _with_all_in_dispute(runtime, job, judgement, dispute)
    return judgement


def passed_its_cases(result: Result) -> bool:
    return result.verdict in (Verdict.PASS, Verdict.DOUBTED)


def _most_tried(results: Mapping[int, Result]) -> list[int]:
    """The place of an answer that can speak for those judged so far, since they all agree."""
    passing = [place for place, result in results.items() if result.competes]
    return sorted(passing, key=lambda place: results[place].inputs)[-1:]


def _worst_or_widest(result: Result) -> tuple[bool, int]:
    return not result.ok, result.inputs


def _with_all_in_dispute(
    runtime: Runtime, job: Job, judgement: Judgement, dispute: Dispute
) -> Judgement:
    """A dispute in one group unsettles every answer, so the report has what each of them gives."""
    results = []
    parties = []
    for answer, result in zip(job.answers, judgement.results, strict=True):  # none is a reference
        results.append(replace(result, provisional=passed_its_cases(result)))
        if passed_its_cases(result) and not result.options.verdict:
            parties.append(replace(answer, options=result.options))

    def output_of(answer: Solution) -> tuple[str, Outcome] | None:
        with closing(Contestant(runtime, job.problem, answer)) as contestant:
            if not contestant.has_started:
                return None
            return answer.file, exported(contestant.checker.alone(dispute.case, briefly=True))

    outputs = tuple(filter(None, runtime.each(output_of, parties)))
    return judgement._replace(results=results, dispute=replace(dispute, outputs=outputs))
