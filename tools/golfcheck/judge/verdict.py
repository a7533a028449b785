"""From evidence to a result: the verdict, the claim and the notes. Nothing here runs anything."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from golfcheck.core.errors import plural
from golfcheck.core.notation.literals import briefly
from golfcheck.core.outcomes import (
    AnyOf,
    Outcome,
    Printed,
    Verdict,
    choices_of,
    decode,
    ran_out_of,
)
from golfcheck.core.values import exported, size_of
from golfcheck.judge.contestant import not_judged
from golfcheck.judge.evidence import Coverage, Evidence, LeftOut, Process, are_at_fault, are_sound
from golfcheck.judge.job import Beyond, Job
from golfcheck.judge.results import Failure, Result
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.compare.quine import Quine
from golfcheck.rules.languages.score import score
from golfcheck.run.drivers import driver_of
from golfcheck.run.machine import was_killed


def conclude(
    job: Job, solution: Solution, evidence: Evidence, references: Sequence[Evidence]
) -> Result:
    problem = job.problem
    is_answer = solution.is_answer
    cause = evidence.failure and _what_it_lacks(job, solution, evidence.failure)
    if cause:
        evidence = replace(evidence, failure=None, cases=0, notes=(), cannot_run=cause)
    verdict = _verdict(job, evidence, is_answer)
    count = score(solution.file, solution.source, solution.language)
    notes = list(dict.fromkeys(_notes(job, solution, evidence, verdict, references)))
    # A quine must print every byte that it has, so none of them is spare.
    if is_answer and not isinstance(problem.compare, Quine):
        notes += count.notes

    coverage = evidence.coverage or Coverage()
    left_out = evidence.left_out or LeftOut()
    process = evidence.process or Process()
    passes = verdict is Verdict.PASS
    is_whole_range = passes and coverage.is_whole_range
    is_unsettled = bool(evidence.dispute) or are_at_fault(references)
    failure = evidence.failure
    doubt = None
    if evidence.doubt and verdict is Verdict.DOUBTED:
        doubt = for_users(evidence.doubt, problem, solution)
    return Result(
        problem=problem.name,
        file=solution.file,
        role=solution.role,
        language=solution.language.name,
        python=driver_of(solution.language).version_name(solution.options.python),
        options=solution.options,
        bytes=count.bytes,
        chars=count.chars,
        # The verdict.
        verdict=verdict,
        failure=failure and for_users(failure, problem, solution),
        doubt=doubt,
        error=not_judged(solution, evidence),
        provisional=is_answer and evidence.is_passing and is_unsettled,
        disturbed=process.was_killed or was_killed(failure and failure.got),
        notes=tuple(notes),
        # The claim.
        cases=evidence.cases,
        inputs=evidence.inputs,
        exhaustive=is_whole_range or (passes and _has_only_one_input(problem, evidence)),
        inputs_beyond_range=coverage.beyond_range if is_whole_range else 0,
        excused=left_out.count,
        too_slow_on=next(iter(evidence.cases_without("time")), None),
        range_size=job.space.range.size if job.space.range else None,
        inferred=coverage.inferred,
        peers=coverage.peers,
        in_order=coverage.in_order,
        seed=job.settings.seed,
        default_search=job.settings.inputs is None and not job.settings.seed,
        runs=evidence.runs,
        is_sampled=bool(problem.random),
        repeats=evidence.repeats,
        seeds=evidence.seeds,
        seeds_left_out=evidence.seeds_left_out,
        # How it ran.
        kind=process.kind,
        function=process.function,
        seconds=process.seconds,
    )


def _verdict(job: Job, evidence: Evidence, is_answer: bool) -> Verdict:
    if evidence.failure:
        return evidence.failure.verdict
    if not evidence.is_passing or _without_a_result(job, evidence):
        return Verdict.UNVERIFIED
    if evidence.doubt and is_answer:
        return Verdict.DOUBTED
    return Verdict.PASS


def _without_a_result(job: Job, evidence: Evidence) -> str | None:
    """What it could not be judged on, if anything."""
    if evidence.cases < len(job.cases) and not job.problem.random:
        return plural(len(job.cases) - evidence.cases, "written case")
    if evidence.cases + evidence.inputs == 0:
        return "any input"
    return None


def _what_it_lacks(job: Job, solution: Solution, failure: Failure) -> str | None:
    """Why it cannot be judged, if its failure shows only that it lacks something here."""
    language = solution.language
    is_an_error = failure.verdict is Verdict.ERROR
    is_at_once = failure.case is None or any(case.key == failure.case.key for case in job.cases[:1])
    if is_an_error and (missing := language.missing_library(failure.got)):
        return f"it needs {missing}, which is not installed for {language.title}"
    if is_an_error and is_at_once and solution.library:
        return f'it needs {solution.library}, and fails at once here; "golfcheck run" shows how'
    if is_at_once and _is_never_called(solution, failure):
        return (
            f"it seems to be a function, which golfcheck cannot call in {language.title}; "
            "give it code that does, with --footer"
        )
    return None


def _is_never_called(solution: Solution, failure: Failure) -> bool:
    pattern = solution.language.uncallable
    if not pattern or solution.options.footer or not re.match(pattern, decode(solution.source)):
        return False
    if isinstance(failure.got, Printed):
        return not failure.got.text
    return failure.case is None and failure.verdict is Verdict.ERROR  # it does not compile


def _has_only_one_input(problem: Problem, evidence: Evidence) -> bool:
    if problem.is_searchable or problem.random or evidence.inputs:
        return False
    return not any(case.input for case in problem.cases)


def _notes(
    job: Job,
    solution: Solution,
    evidence: Evidence,
    verdict: Verdict,
    references: Sequence[Evidence],
) -> Iterator[str]:
    if evidence.disagrees_with:
        yield f"it disagrees with {evidence.disagrees_with}; either may be wrong"
    if not evidence.failure:
        yield from filter(None, [evidence.cannot_run, evidence.error])
    yield from evidence.notes
    if evidence.left_out and evidence.left_out.count and verdict is Verdict.PASS:
        yield _about_left_out(evidence.left_out)
    if evidence.is_passing and verdict is Verdict.UNVERIFIED:
        yield f"no reference gave a result for {_without_a_result(job, evidence)}"
    if evidence.is_passing and solution.is_answer:
        yield from _shortfall(job, evidence, references)
    declared = solution.options.verdict
    if declared and verdict not in (declared, Verdict.UNVERIFIED):
        yield f'it is declared "{declared}" in {job.problem.file}, but is "{verdict}"'


def _about_left_out(left_out: LeftOut) -> str:
    resources = sorted(str(ran_out_of(failure.got)) for failure in left_out.smallest)
    inputs = [failure.case.input for failure in left_out.smallest if failure.case]
    smallest = briefly(list(min(inputs, key=size_of)))
    note = (
        f"it ran out of {' or '.join(resources)} on {plural(left_out.count, 'generated input')} "
        f"larger than every written case, such as {smallest}; the claim leaves those out"
    )
    if left_out.skipped:
        note += f", and {left_out.skipped:,} larger ones that were not tried"
    return note


def _shortfall(job: Job, evidence: Evidence, references: Sequence[Evidence]) -> Iterator[str]:
    """Why an answer's pass means less than it might."""
    was_searched = evidence.inputs or evidence.doubt or evidence.dispute
    if job.has_range and references and not are_sound(references):
        if not job.problem.random:
            yield "the search was cut short, since a reference did not pass"
    elif job.has_range and not (references or was_searched):
        note = "no inputs were generated, since there is no reference to give their results"
        if job.beyond is Beyond.EACH_OTHER:
            note += ", and no other answer to compare it with"
        yield note
    if are_at_fault(references):
        yield "it is not ranked until the reference passes"


def for_users(failure: Failure, problem: Problem, solution: Solution) -> Failure:
    """The failure in the types that the API documents, with what this very solution was to give."""
    case = failure.case
    texts: tuple[bool, ...] = ()
    if case:
        comparison = problem.compare.for_solution(solution.language, solution.source)
        case = replace(case, expected=_exported_result(comparison.own_result(case.expected)))
        texts = tuple(map(problem.takes_text, range(len(case.input))))
    return Failure(case, exported(failure.got), exported(failure.also), texts)


def _exported_result(expected: Outcome) -> Outcome:
    results = tuple(map(exported, choices_of(expected)))
    if len(results) == 1:
        return results[0]
    return AnyOf(results)
