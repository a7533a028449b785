"""The search: generated inputs go to the leading reference once, and then to every answer."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from golfcheck.core.errors import GolfcheckError
from golfcheck.inputs.search import Search
from golfcheck.judge.batch import Batch
from golfcheck.judge.budget import Budget, search_seconds
from golfcheck.judge.contestant import Contestant
from golfcheck.judge.evidence import Coverage, Evidence
from golfcheck.judge.hearing import Findings, Hearing, Trial
from golfcheck.judge.job import Job
from golfcheck.judge.results import Progress
from golfcheck.judge.sitting import Sitting
from golfcheck.judge.truths.references import References
from golfcheck.judge.truths.truth import Truth
from golfcheck.problem.problem import Problem
from golfcheck.run.pace import Pace
from golfcheck.run.runtime import threads

if TYPE_CHECKING:
    from concurrent.futures import Future

_SECONDS_WITH_NO_LEADER = 2.0  # for making inputs, which is otherwise counted as the leader's time
# Rounds that the references may be ahead by. That keeps both busy, but is wasted if all fail.
_LEAD_IN_A_LISTING = 2


def search(hearing: Hearing) -> Findings:
    job = hearing.job
    passing = [answer for answer in hearing.answers if answer.is_passing]
    if not (hearing.references.can_give_results and (passing or job.has_range)):
        return {}
    truth = hearing.truth
    if not isinstance(truth, References):
        return nothing_inferred(job.problem)
    inputs = search_in(job, truth)
    sit = partial(sitting_for, job, truth, inputs)
    references = [sit(one) for one in (truth.leader, *truth.others) if one]
    leader = references[0] if references else None
    answers = list(map(sit, passing))
    rounds = truth.generated(inputs, references, time_left(job, truth, truth.hook_pace))
    with closing(rounds):
        _deal(hearing, inputs, rounds, references, answers)
    if inputs.warning and not truth.inferred:
        if not (inputs.count or job.problem.cases):
            raise GolfcheckError(f"nothing can be tried, since {inputs.warning}", job.problem.file)
        hearing.warnings.append(inputs.warning)

    def evidence_of(sitting: Sitting) -> Evidence:
        coverage = _coverage(inputs, truth, sitting, leader)
        return sitting.evidence + Evidence(coverage=coverage)

    findings = {answer.contestant: truth.weighed(evidence_of(answer)) for answer in answers}
    if job.has_range:  # in a range that nobody asked for, the references only give results
        findings |= {reference.contestant: evidence_of(reference) for reference in references}
    return findings


def _deal(
    hearing: Hearing,
    inputs: Search,
    rounds: Iterator[Batch],
    references: Sequence[Sitting],
    answers: Sequence[Sitting],
) -> None:
    """Give each round to every answer that wants it, while the references work on the next."""
    followers = [*references[1:], *answers]
    is_leader_alone = bool(references) and not (followers or hearing.answers)
    span = inputs.space.range

    def is_wanted() -> bool:
        return is_leader_alone or any(one.wants_more for one in followers)

    def give_out(batch: Batch) -> bool:
        hungry = [answer for answer in answers if answer.wants_more]
        hearing.runtime.each(lambda answer: answer.take(batch), hungry)
        return is_wanted()

    if not is_wanted():
        next(rounds, None)  # so that a range which the reference cannot take is still reported
        return
    lead = _LEAD_IN_A_LISTING if inputs.in_order else 1
    dealt: deque[Future[bool]] = deque()  # for each round, whether more are wanted after it
    with threads(1) as dealer:
        for batch in rounds:
            dealt.append(dealer.submit(give_out, batch))
            if inputs.in_order and hearing.job.settings.exhaustive and span:
                hearing.job.tell(Progress(hearing.problem.name, inputs.drawn, span.size))
            if len(dealt) > lead:
                is_still_wanted = dealt.popleft().result()
                if not is_still_wanted:
                    break
        for round_ in dealt:
            round_.result()


def _coverage(inputs: Search, truth: Truth, sitting: Sitting, leader: Sitting | None) -> Coverage:
    count = sitting.evidence.inputs
    if truth.inferred and not count:
        return Coverage()
    if truth.inferred:
        return Coverage(inferred=truth.inferred)
    # It takes the inputs in order, so it has seen all that came before the end of the range,
    # unless it or the leader left some out.
    has_gaps = sitting.left_out.count or not leader or leader.left_out.count
    reached_the_end = bool(inputs.end_of_range and inputs.end_of_range <= count)
    if has_gaps or not (inputs.valid_in_range and reached_the_end):
        return Coverage(in_order=inputs.in_order)
    beyond_range = count - inputs.valid_in_range
    return Coverage(is_whole_range=True, beyond_range=beyond_range, in_order=inputs.in_order)


def search_in(job: Job, truth: Truth) -> Search:
    settings = job.settings
    if not job.has_range:  # a range that nobody asked for is not exhausted
        settings = replace(settings, exhaustive=False)
    return Search(truth.space, settings)


def is_timed(job: Job, truth: Truth) -> bool:
    """Whether the search ends when time is up, and not after so many inputs."""
    is_exhaustive = job.settings.exhaustive and job.has_range and truth.space.range
    return job.settings.inputs is None and not is_exhaustive


def sitting_for(job: Job, truth: Truth, inputs: Search | None, contestant: Contestant) -> Sitting:
    """With the budget for a search. Without `inputs`, it is for a few inputs outside of one."""
    budget = None
    if is_timed(job, truth):
        seconds = search_seconds(contestant.solution.language)
        budget = Budget(job.clock, contestant.checker.runner.pace, seconds)
        if inputs is None:
            budget = budget.without_end()
        elif inputs.is_small and truth.space.range and not truth.inferred:
            budget = replace(budget, whole=truth.space.range.size)
    return Sitting(contestant, budget, inputs_are_valid=not truth.inferred)


def time_left(job: Job, truth: Truth, pace: Pace) -> Callable[[], bool]:
    """Tells whether there is time left for work that is no solution's."""
    if not is_timed(job, truth):
        return lambda: True
    return Budget(job.clock, pace, _SECONDS_WITH_NO_LEADER).allows_more


def nothing_inferred(problem: Problem) -> Findings:
    """That is an error only where inference was asked for."""
    if not problem.infers:
        return {}
    basis = "these cases"
    if not problem.cases:
        basis = "a reference with no annotations, and no cases"
    advice = "give one with --range"
    if problem.is_in_a_workspace:
        advice = 'write one under "inputs"'
    raise GolfcheckError(f"no range can be inferred from {basis}; {advice}", problem.file)


def unless_a_hook_objects(trial: Trial) -> Trial:
    """For inputs that a problem's hooks may not have been written for."""

    def guarded(hearing: Hearing) -> Findings:
        try:
            return trial(hearing)
        except GolfcheckError as error:
            if not hearing.problem.cases:
                raise
            hearing.give_up_the_truth(f"{error}; so only the written cases count")
            return {}

    return guarded
