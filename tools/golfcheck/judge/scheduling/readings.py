"""Judging under a reading that is only a guess: the solutions choose one, and none is blamed alone.

The likeliest reading is judged in full first, since it is nearly always the one that stands.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import replace

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Printed, Verdict, ran_out_of
from golfcheck.core.settings import Settings, without_a_search
from golfcheck.judge.batch import Batch
from golfcheck.judge.job import Job
from golfcheck.judge.loop import Judgement
from golfcheck.judge.results import Result
from golfcheck.judge.scheduling.groups import judge_in_groups, passed_its_cases
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.problem.workspace.layout import Layout
from golfcheck.run.runtime import Runtime

# A misread case can cause these. It cannot make an answer flaky, or keep it from compiling.
_MAY_COME_OF_A_MISREADING = (Verdict.WRONG, Verdict.ERROR, Verdict.TIMEOUT, Verdict.OUTPUT_LIMIT)
# Shares of the written cases that a solution gets right.
_ALL = 1.0
_ENOUGH_TO_BLAME = 0.5
_SECONDS_A_CASE = 1.0  # in counting the cases that a failing solution fits
_MOST_WAITS = 3  # of that length, after which the rest are taken not to fit
_NOT_BLAMED = (
    "it fits too few of the cases to be blamed on a guess, since the reading or the form may be "
    "at fault; if the cases are read rightly, add --accept"
)
_PASSES_ANOTHER = (
    "it passes another reading of the post, but a run has only one; to judge it so, verify it alone"
)


def judge_as_read(runtime: Runtime, job: Job) -> tuple[Problem, Judgement]:
    """The one reading of the run, and the results under it."""
    judgement = judge_in_groups(runtime, job)
    if not job.problem.is_guessed:
        return job.problem, judgement
    readings = [job.problem, *job.problem.other_readings]
    passers = set(_passers(judgement))
    better = _reading_that_more_pass(runtime, job, judgement, passers)
    if better:
        job = better
        judgement = judge_in_groups(runtime, job)
    for problem in readings:
        if problem is not job.problem and _has_the_same_cases(problem, job.problem):
            judgement = _with_a_liberty(runtime, replace(job, problem=problem), judgement, passers)
    shares = _shares_that_fit(runtime, job, judgement)
    problem = job.problem
    if _ALL in shares:
        problem = _confirmed(problem, judgement.results[shares.index(_ALL)].file)
    if problem.is_in_doubt:
        judgement = judgement._replace(results=list(map(_unblamed, judgement.results, shares)))
    results = [_with_a_word_on_readings(result, passers) for result in judgement.results]
    return problem, judgement._replace(results=results)


def choose_reading(
    layout: Layout, problem: Problem, answers: Sequence[Solution], settings: Settings
) -> Problem:
    """For the commands that give no verdict: the reading that `verify` would take."""
    if not problem.is_guessed:
        return problem
    references = layout.references(problem)
    if not (references or answers):
        return problem
    settings = without_a_search(settings)
    job = Job(problem=problem, references=references, answers=answers, settings=settings)
    with Runtime(settings, layout.private_folders) as runtime:
        return judge_as_read(runtime, job)[0]


def _reading_that_more_pass(
    runtime: Runtime, job: Job, judgement: Judgement, passers: set[str]
) -> Job | None:
    """The job under the first whose cases more of its solutions pass, if there is one.

    The files that pass any reading on the way are added to `passers`.
    """
    if not any(map(_may_be_misjudged, judgement.results)):
        return None
    pairs = zip(job.answers, judgement.results[len(job.references) :], strict=True)
    failing = [answer for answer, result in pairs if _may_be_misjudged(result)]

    def passes(problem: Problem, answers: Sequence[Solution]) -> int:
        quick = replace(job, problem=problem, answers=answers)
        quick = replace(quick, settings=without_a_search(job.settings))
        files = _passers(judge_in_groups(runtime, quick))
        passers.update(files)
        return len(files)

    so_far = len(_passers(judgement))
    for problem in job.problem.other_readings:
        count = passes(problem, failing)
        if count and len(failing) < len(job.answers):
            count = passes(problem, job.answers)
        if count > so_far:
            return replace(job, problem=problem)
    return None


def _has_the_same_cases(one: Problem, other: Problem) -> bool:
    """Then it differs only in its comparison, which the post leaves to each answer."""
    return repr(one.cases) == repr(other.cases)


def _with_a_liberty(
    runtime: Runtime, job: Job, judgement: Judgement, passers: Collection[str]
) -> Judgement:
    """With the results under the job's comparison, for the answers that pass only so."""
    first = len(job.references)
    results = list(judgement.results)
    places = [
        place
        for place, result in enumerate(results[first:], first)
        if result.file in passers and _fails_a_written_case(result)
    ]
    if not places:
        return judgement
    again = judge_in_groups(runtime, replace(job, answers=[job.answers[n - first] for n in places]))
    if not all(map(passed_its_cases, again.results[:first])):
        return judgement
    note = f"it is compared as {job.problem.compare.name}, which the post allows"
    for place, result in zip(places, again.results[first:], strict=True):
        if not _fails_a_written_case(result):
            is_unsettled = result.provisional or bool(judgement.dispute)
            results[place] = replace(result, notes=(note, *result.notes), provisional=is_unsettled)
    return judgement._replace(results=results, dispute=judgement.dispute or again.dispute)


def _fails_a_written_case(result: Result) -> bool:
    return bool(result.failure and result.failure.is_on_a_written_case)


def _passers(judgement: Judgement) -> list[str]:
    return [result.file for result in judgement.results if passed_its_cases(result)]


def _with_a_word_on_readings(result: Result, passers: Collection[str]) -> Result:
    """As where a post gives its cases in two notations, and lets each answer choose one."""
    if not (_fails_a_written_case(result) and result.file in passers):
        return result
    return replace(result, notes=(_PASSES_ANOTHER, *result.notes))


def _confirmed(problem: Problem, file: str) -> Problem:
    """A pass says nothing of a case that was left out."""
    assert problem.read
    if problem.read.lost_cases:
        return problem
    return replace(problem, read=replace(problem.read, confirmed_by=file))


def _shares_that_fit(runtime: Runtime, job: Job, judgement: Judgement) -> list[float]:
    """For each result, the share of the written cases that it gets right."""
    passes = list(map(passed_its_cases, judgement.results))
    if any(passes) and job.problem.read and not job.problem.read.lost_cases:
        return list(map(float, passes))  # the reading stands, so the others need no count
    solutions = [*job.references, *job.answers]
    pairs = zip(solutions, judgement.results, strict=True)
    return [_share_that_fits(runtime, job.problem, *pair) for pair in pairs]


def _share_that_fits(
    runtime: Runtime, problem: Problem, solution: Solution, result: Result
) -> float:
    """The count stops once it is sure to be too low for blame."""
    from golfcheck.judge.questions import Judge  # needed only when nothing passes

    if passed_its_cases(result):
        return _ALL
    cases = list({c.key: c for c in problem.cases if c.expected is not UNSTATED}.values())
    if not (cases and _may_be_misjudged(result)) or problem.random:
        return 0
    solution = replace(solution, options=result.options)  # with the forms that were found for it
    fitting = {case.key: case for case in cases}
    waits = 0
    judge = Judge(runtime, problem, references=())
    with closing(judge.misses(solution, Batch.written(cases), _SECONDS_A_CASE)) as misses:
        for case, got in misses:
            waits += ran_out_of(got) == "time"
            if case is None or len(fitting) / len(cases) < _ENOUGH_TO_BLAME:
                return 0
            fitting.pop(case.key, None)
            if waits == _MOST_WAITS:
                fitting = {c.key: c for c in cases[: cases.index(case)] if c.key in fitting}
                break
    if _have_one_result(fitting.values()) and not _have_one_result(cases):
        return 0  # so would a constant, such as a function that still lacks an argument
    return len(fitting) / len(cases)


def _have_one_result(cases: Iterable[Case]) -> bool:
    return len({repr(case.expected) for case in cases}) == 1


def _may_be_misjudged(result: Result) -> bool:
    """Whether it runs, and fails in a way that the input has a part in."""
    if not (result.failure and result.failure.case):
        return False
    got = result.failure.got
    lacks_a_module = isinstance(got, Printed) and "ModuleNotFoundError" in got.stderr
    return result.verdict in _MAY_COME_OF_A_MISREADING and not lacks_a_module


def _unblamed(result: Result, share: float) -> Result:
    if share >= _ENOUGH_TO_BLAME or not _may_be_misjudged(result):
        return result
    return replace(result, verdict=Verdict.UNVERIFIED, notes=(_NOT_BLAMED, *result.notes))
