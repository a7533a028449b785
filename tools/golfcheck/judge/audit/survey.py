"""Running a problem's mutants, and choosing cases that stop those which its written ones accept."""

import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError, plural
from golfcheck.core.outcomes import Outcome, Verdict, ran_out_of
from golfcheck.core.values import size_of
from golfcheck.inputs.search import DEFAULT_INPUTS
from golfcheck.judge.audit.mutations import mutants, textual_mutants
from golfcheck.judge.batch import Batch
from golfcheck.judge.questions import Judge
from golfcheck.judge.results import Result
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.run.hosts import UNSPELLABLE
from golfcheck.run.runtime import Runtime

_SECONDS_A_MUTANT = 0.15  # on generated inputs; only a mutant that is right uses them up
_SECONDS_FOR_RESULTS = 2.0
_FEWEST_INPUTS = 100
_QUICKEST_RUN = 1e-9  # seconds, in place of a time that was too short to measure
_SHORTEST_WAIT = 0.015
_WAIT_GROWS_BY = 3
_WAITS_FOR_A_MUTANT = 2  # of those that its original needs
_WAITS_TO_BE_SURE = 10  # that a mutant loops, before a case is proposed for that
_FAILING_CASES = 3  # for each survivor, to choose the new cases from


@dataclass(frozen=True)
class Survivor:
    """A mutant that passes the written cases, with a proposed case that it fails."""

    file: str
    change: str
    case: Case


@dataclass(frozen=True)
class Audit:
    problem: str
    written: int  # cases
    mutants: int  # that were run
    stopped: int  # by the written cases
    survivors: tuple[Survivor, ...]
    proposed: tuple[Case, ...]
    notes: tuple[str, ...]
    has_reference: bool = True

    @property
    def to_add(self) -> list[Case]:
        """With no results, so that `add` takes those from all the references, if there are any."""
        if not self.has_reference:
            return list(self.proposed)
        return [Case(case.input, case.form) for case in self.proposed]


@dataclass(frozen=True, eq=False)
class _Candidate:
    """A mutant, with what it is to be tried on."""

    solution: Solution
    change: str
    generated: Batch
    wait: float  # for one case, before it is taken to loop


class _NotMutated(Exception):
    """Why a solution is passed over."""


def audit(
    runtime: Runtime,
    problem: Problem,
    references: Sequence[Solution],
    answers: Sequence[Solution],
    seconds: float,
    tell: Callable[[int, int], None] = lambda done, total: None,
) -> Audit:
    """Mutate each solution that passes, for up to `seconds`. `tell` hears of the progress."""
    until = time.monotonic() + seconds
    with Judge(runtime, problem, references) as judge:
        written, generated = _inputs(judge)
        families, notes = _families(judge, answers, written, generated)
        findings = _try_until(until, judge, written, families, tell)
        candidates = [candidate for family in families for candidate in family]
        wrong = {one: cases for one in candidates if (cases := findings.get(one))}
        survivors, proposed = _cover(judge, wrong)

    left = len(candidates) - len(findings)
    if left:
        notes.append(f"time ran out with {plural(left, 'mutant')} not run; raise --time")
    if judge.inferred and proposed and not problem.infers:
        ranges = "; ".join(map(str.strip, judge.inferred.splitlines()[1:]))
        notes.append(f"the challenge may rule out a case, since the range was inferred: {ranges}")
    return Audit(
        problem=problem.name,
        written=len(problem.cases),
        mutants=len(findings),
        stopped=sum(cases is None for cases in findings.values()),
        survivors=survivors,
        proposed=proposed,
        notes=tuple(notes),
        has_reference=bool(references),
    )


def _inputs(judge: Judge) -> tuple[list[Batch], Batch]:
    """The written cases, and generated ones, all with their results."""
    problem = judge.problem
    if not judge.job.has_results:
        cause = f"audit needs {problem.reference_name}, to tell which mutants are wrong"
        raise GolfcheckError(cause, problem.file)
    count = judge.runtime.settings.inputs or DEFAULT_INPUTS
    written, generated = judge.inputs_with_results(count, _SECONDS_FOR_RESULTS, inferred=True)
    if not generated:
        cause = "no generated input could be tried, so none can be proposed"
        if not problem.is_searchable:
            cause += "; give it a range"
        raise GolfcheckError(cause, problem.file)
    return written, generated


def _families(
    judge: Judge, answers: Sequence[Solution], written: list[Batch], generated: Batch
) -> tuple[list[list[_Candidate]], list[str]]:
    """The mutants of each solution that passes, and notes on those that are passed over."""
    solutions = [*(reference.solution for reference in judge.references), *answers]
    families = []
    notes = []
    for solution, result in zip(solutions, judge.verify(answers), strict=True):
        try:
            families.append(_mutants_of(judge, written, generated, solution, result))
        except _NotMutated as reason:
            notes.append(f"{solution.file} was not mutated, since {reason}")
    return families, notes


def _mutants_of(
    judge: Judge, written: list[Batch], generated: Batch, solution: Solution, result: Result
) -> list[_Candidate]:
    if result.verdict is Verdict.DOUBTED:  # its own fault would make all its mutants seem wrong
        raise _NotMutated("it is in doubt; verify shows why")
    if result.verdict is not Verdict.PASS:
        return []
    if solution.language.is_compiled:
        raise _NotMutated("each mutant would need compiling")
    solution = replace(solution, options=result.options, mutated=True)
    affordable = _affordable(generated, result)
    wait = _WAITS_FOR_A_MUTANT * _wait_needed(judge, solution, written)
    made = []
    if solution.language.is_python:
        made = list(mutants(solution.source))
    return [
        _Candidate(replace(solution, source=mutant.source), mutant.change, affordable, wait)
        for mutant in made or textual_mutants(solution.source)
    ]


def _affordable(generated: Batch, result: Result) -> Batch:
    """As many of the inputs as a mutant of this solution has time for, the smallest first."""
    seconds_a_run = result.seconds / max(1, result.cases + result.inputs)
    count = int(_SECONDS_A_MUTANT / max(seconds_a_run, _QUICKEST_RUN))
    generated = generated[: max(_FEWEST_INPUTS, count)]
    sizes = list(map(size_of, generated.inputs))
    return generated.only(sorted(range(len(sizes)), key=sizes.__getitem__))


def _wait_needed(judge: Judge, solution: Solution, written: list[Batch]) -> float:
    """As little time for a case as the solution is seen to need. Many mutants loop."""
    wait = _SHORTEST_WAIT
    while judge.first_miss(solution, written, wait, wait):
        if wait > judge.problem.limits.time:
            raise _NotMutated("it does not pass when confined")
        wait *= _WAIT_GROWS_BY
    return wait


def _try_until(
    until: float,
    judge: Judge,
    written: list[Batch],
    families: Sequence[Sequence[_Candidate]],
    tell: Callable[[int, int], None],
) -> dict[_Candidate, list[Case] | None]:
    """The `_failing_cases` of each mutant that there is time for."""
    # In turns, so that each file has its share if time runs out.
    candidates = [candidate for turn in zip_longest(*families) for candidate in turn if candidate]
    findings: dict[_Candidate, list[Case] | None] = {}

    def examine(candidate: _Candidate) -> None:
        if time.monotonic() < until:
            findings[candidate] = _failing_cases(judge, written, candidate)
            tell(len(findings), len(candidates))

    judge.runtime.each(examine, candidates)
    return findings


def _failing_cases(judge: Judge, written: list[Batch], candidate: _Candidate) -> list[Case] | None:
    """The smallest generated cases that a mutant fails, or None if a written case stops it."""
    batches = [*written, candidate.generated]
    wait = candidate.wait
    found = []
    with closing(judge.misses(candidate.solution, batches, wait, wait)) as misses:
        for case, got in islice(misses, _FAILING_CASES):
            if case is None or case.is_written:
                return None
            if got is not UNSPELLABLE and _is_real(judge, candidate, case, got):
                found.append(case)
            if ran_out_of(got):
                break
    return found


def _is_real(judge: Judge, candidate: _Candidate, case: Case, got: Outcome) -> bool:
    """Whether `verify` too would fail the mutant here. A short wait alone does not show that."""
    if not ran_out_of(got):
        return True
    if judge.problem.is_large(case.input):
        return False
    longer = _WAITS_TO_BE_SURE * candidate.wait
    return judge.first_miss(candidate.solution, Batch.written([case]), longer) is not None


def _cover(
    judge: Judge, wrong: Mapping[_Candidate, list[Case]]
) -> tuple[tuple[Survivor, ...], tuple[Case, ...]]:
    """Few cases that between them stop every wrong mutant: greedily, the smallest first."""
    by_key = {case.key: case for cases in wrong.values() for case in cases}
    pool = sorted(by_key.values(), key=lambda case: size_of(case.input))

    def keys_that_stop(candidate: _Candidate) -> set[Hashable]:
        return {case.key for case in [*wrong[candidate], *_failed_among(judge, candidate, pool)]}

    left = dict(zip(wrong, judge.runtime.each(keys_that_stop, wrong), strict=True))
    stopper: dict[_Candidate, Case] = {}
    while left:
        best = max(pool, key=lambda case: sum(case.key in keys for keys in left.values()))
        for candidate, keys in list(left.items()):
            if best.key in keys:
                stopper[candidate] = best
                del left[candidate]
    survivors = tuple(Survivor(one.solution.file, one.change, stopper[one]) for one in wrong)
    chosen = {case.key for case in stopper.values()}
    return survivors, tuple(case for case in pool if case.key in chosen)


def _failed_among(judge: Judge, candidate: _Candidate, cases: Sequence[Case]) -> list[Case]:
    """The cases that a mutant fails, up to the first on which it may only be slow."""
    failed = []
    with closing(judge.misses(candidate.solution, Batch.written(cases), candidate.wait)) as misses:
        for case, got in misses:
            if case is None or ran_out_of(got) == "time":
                break
            failed.append(case)
    return failed
