"""The judge. A job goes through a list of trials, and their evidence gives each verdict."""

from dataclasses import replace
from typing import NamedTuple

from golfcheck.core.outcomes import Verdict
from golfcheck.judge.contestant import Contestant
from golfcheck.judge.evidence import Retrial
from golfcheck.judge.hearing import Hearing, Trial
from golfcheck.judge.job import Beyond, Job
from golfcheck.judge.results import Dispute, Result
from golfcheck.judge.trials import failures, python_2, repeats, search, written
from golfcheck.judge.verdict import conclude
from golfcheck.problem.solution import Solution
from golfcheck.run.runtime import Runtime

_MOST_RETRIALS = 3


class Judgement(NamedTuple):
    results: list[Result]  # the references', and then the answers'
    warnings: list[str]
    dispute: Dispute | None


def plan(job: Job) -> list[Trial]:
    """The job's trials, in order."""
    if job.problem.random:
        from golfcheck.judge.trials.sampling import sample_outputs

        return [sample_outputs]
    beyond = _beyond_the_cases(job)
    shrink: Trial = failures.shrink_failures
    if job.is_guessing:
        beyond = list(map(search.unless_a_hook_objects, beyond))
        shrink = search.unless_a_hook_objects(shrink)
    return [
        written.try_references,
        written.try_answers,
        python_2.try_python_2,
        *beyond,
        repeats.repeat_passes,
        shrink,
        failures.explain_failures,
    ]


def _beyond_the_cases(job: Job) -> list[Trial]:
    if job.beyond is Beyond.NOTHING:
        return []
    from golfcheck.judge.trials import own_inputs, running_out

    if job.beyond is Beyond.EACH_OTHER:
        from golfcheck.judge.trials.disputes import compare_answers

        return [compare_answers, running_out.look_again]
    return [
        search.search,
        own_inputs.retry_references,
        own_inputs.try_constants,
        running_out.look_again,
    ]


def judge(runtime: Runtime, job: Job) -> Judgement:
    job.check_there_is_something_to_try()
    hearing = _hear(runtime, job)
    references = [_result(hearing, reference) for reference in hearing.references.members]
    answers = [_best_result(hearing, answer) for answer in hearing.answers]
    disputes = (answer.evidence.dispute for answer in hearing.answers)
    return Judgement(references + answers, hearing.warnings, next(filter(None, disputes), None))


def _hear(runtime: Runtime, job: Job) -> Hearing:
    with Hearing(runtime, job) as hearing:
        for trial in plan(job):
            hearing.hold(trial)
    return hearing


def _result(hearing: Hearing, contestant: Contestant) -> Result:
    references = hearing.references.evidence
    return conclude(hearing.job, contestant.solution, contestant.evidence, references)


def _best_result(hearing: Hearing, answer: Contestant) -> Result:
    """An answer that seems to be meant another way is heard again that way, alone."""
    best = _result(hearing, answer)
    for _ in range(_MOST_RETRIALS):
        retrial = answer.evidence.retrial
        if not retrial:
            break
        hearing = _hear(hearing.runtime, _job_for(hearing.job, answer.entered, retrial))
        [answer] = hearing.answers
        best = max(best, _result(hearing, answer), key=_how_far)
    return best


def _job_for(job: Job, answer: Solution, retrial: Retrial) -> Job:
    answer = replace(answer, options=retrial.options.over(answer.options))
    return replace(job, answers=[answer], examples=retrial.examples, last_failures={})


def _how_far(result: Result) -> tuple[bool, bool, int]:
    passes = result.verdict is Verdict.PASS
    is_doubted = result.verdict is Verdict.DOUBTED
    return passes, is_doubted, result.cases + result.inputs
