"""Judging many answers to one problem, a few at a time.

An answer keeps its process for as long as its search lasts, so hundreds at once would be too many.
"""

from dataclasses import replace

from golfcheck.judge.job import Beyond, Job
from golfcheck.judge.loop import Judgement, judge
from golfcheck.judge.results import Result
from golfcheck.run.runtime import Runtime

_FOR_EACH_CORE = 4


def judge_in_groups(runtime: Runtime, job: Job) -> Judgement:
    """The references run again for each group. Their worst result stands, or their widest."""
    size = _FOR_EACH_CORE * (runtime.width + 1)
    if len(job.answers) <= size or job.beyond is Beyond.EACH_OTHER:
        return judge(runtime, job)
    groups = [job.answers[start : start + size] for start in range(0, len(job.answers), size)]
    judgements = [judge(runtime, replace(job, answers=group)) for group in groups]
    count = len(job.references)
    results = [
        max((judgement.results[place] for judgement in judgements), key=_worst_or_widest)
        for place in range(count)
    ]
    warnings = []
    for judgement in judgements:
        results += judgement.results[count:]
        warnings += judgement.warnings
    return Judgement(results, list(dict.fromkeys(warnings)), dispute=None)


def _worst_or_widest(result: Result) -> tuple[bool, int]:
    return not result.ok, result.inputs
