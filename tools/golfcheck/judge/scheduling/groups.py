"""Judging many answers to one problem, a few at a time.

An answer keeps its process for as long as its search lasts, so hundreds at once would be too many.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from golfcheck.judge.judge import Judge
from golfcheck.judge.results import Progress, Result
from golfcheck.judge.scheduling.cache import Record
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.run.runtime import Runtime

_FOR_EACH_CORE = 4


@dataclass
class Verdicts:
    results: list[Result]  # the references', and then the answers'
    warnings: list[str]
    are_of_peers: bool = False  # the answers were compared with each other


def judge_in_groups(
    runtime: Runtime,
    problem: Problem,
    references: Sequence[Solution],
    answers: Sequence[Solution],
    tell: Callable[[Progress], None],
    record: Record,
) -> Verdicts:
    """The references run again for each group. Their worst result stands, or their widest."""
    verdicts, count, done = Verdicts([], []), len(references), 0
    wants_doubts = not record.is_of_history  # of earlier versions, only verdicts are shown
    while True:
        with Judge(runtime, problem, references, tell=tell, wants_doubts=wants_doubts) as judge:
            size = len(answers) if judge.compares_answers else _FOR_EACH_CORE * (runtime.width + 1)
            results = judge.verify(answers[done : done + size], last_failures=record.last_failures)
        rivals = zip(verdicts.results or results, results[:count], strict=False)
        verdicts.results[:count] = [
            max(pair, key=lambda r: (not r.ok, r.inputs)) for pair in rivals
        ]
        verdicts.results += results[count:]
        verdicts.warnings = list(dict.fromkeys([*verdicts.warnings, *judge.warnings]))
        verdicts.are_of_peers, done = judge.compares_answers, done + size
        if done >= len(answers):
            return verdicts
