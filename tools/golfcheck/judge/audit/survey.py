"""Running a problem's mutants, and choosing cases that stop those which its written ones accept."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Outcome, Verdict, ran_out_of
from golfcheck.core.values import size_of
from golfcheck.inputs.search import DEFAULT_INPUTS
from golfcheck.judge.audit.mutations import mutants, textual_mutants
from golfcheck.judge.batch import Batch
from golfcheck.judge.judge import Judge
from golfcheck.judge.results import Result
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.run.hosts import UNSPELLABLE
from golfcheck.run.runtime import Runtime

_SECONDS_A_MUTANT = 0.15  # on generated inputs; only a mutant that is right uses them up
_SECONDS_FOR_RESULTS = 2.0
_FEWEST_INPUTS = 100
_SHORTEST_WAIT = 0.015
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
        return [Case(c.input, c.form) if self.has_reference else c for c in self.proposed]


@dataclass(frozen=True)
class _Candidate:
    solution: Solution
    change: str
    generated: Batch
    wait: float  # for one case, before it is taken to loop


def audit(
    runtime: Runtime,
    problem: Problem,
    references: Sequence[Solution],
    answers: Sequence[Solution],
    seconds: float,
    tell: Callable[[int, int], None] = lambda done, total: None,
) -> Audit:
    """Mutate each solution that passes, for up to `seconds`. `tell` hears of the progress."""
    until, notes = time.monotonic() + seconds, list[str]()
    with Judge(runtime, problem, references) as judge:
        if not judge.has_results:
            cause = f"audit needs {problem.reference_name}, to tell which mutants are wrong"
            raise GolfcheckError(cause, problem.file)
        count = runtime.settings.inputs or DEFAULT_INPUTS
        written, generated = judge.inputs_with_results(count, _SECONDS_FOR_RESULTS, inferred=True)
        if not generated:
            cause = "no generated input could be tried, so none can be proposed"
            advice = "" if problem.is_searchable else "; give it a range"
            raise GolfcheckError(cause + advice, problem.file)
        with Judge(runtime, problem, references) as other:
            results = other.verify(answers)
        solutions = [reference.solution for reference in judge.references]
        pairs = zip([*solutions, *map(judge.conformed, answers)], results, strict=True)
        families = [
            _mutants_of(judge, written, generated, *pair, notes)
            for pair in pairs
            # One that itself differs on an inferred input would make all its mutants seem wrong.
            if pair[1].verdict is Verdict.PASS and not (pair[1].inferred and pair[1].doubt)
        ]
        # In turns, so that each file has its share if time runs out.
        candidates = [c for turn in zip_longest(*families) for c in turn if c]
        tried: list[tuple[_Candidate, list[Case] | None]] = []

        def examine(candidate: _Candidate) -> None:
            if time.monotonic() < until:
                tried.append((candidate, _failing_cases(judge, written, candidate)))
                tell(len(tried), len(candidates))

        runtime.each(examine, candidates)
        place = {id(c): n for n, c in enumerate(c for family in families for c in family)}
        wrong = sorted((pair for pair in tried if pair[1]), key=lambda pair: place[id(pair[0])])
        survivors, proposed = _cover(judge, [(c, cases or []) for c, cases in wrong])
    if left := len(candidates) - len(tried):
        notes.append(f"time ran out with {left:,} mutants not run; raise --time")
    notes += (
        f"{result.file} was not mutated, since it is in doubt; verify shows why"
        for result in results
        if result.inferred and result.doubt
    )
    if judge.inferred and proposed and not problem.infers:
        ranges = "; ".join(map(str.strip, judge.inferred.splitlines()[1:]))
        notes.append(f"the challenge may rule out a case, since the range was inferred: {ranges}")
    stopped = sum(cases is None for _, cases in tried)
    return Audit(
        problem.name,
        len(problem.cases),
        len(tried),
        stopped,
        survivors,
        proposed,
        tuple(notes),
        bool(references),
    )


def _mutants_of(
    judge: Judge,
    written: list[Batch],
    generated: Batch,
    solution: Solution,
    result: Result,
    notes: list[str],
) -> list[_Candidate]:
    """The mutants of one solution, with as little time as the solution itself is seen to need."""
    if solution.language.is_compiled:
        notes.append(f"{solution.file} was not mutated, since each mutant would need compiling")
        return []
    solution = replace(solution, mutated=True)
    pace = result.seconds / max(1, result.cases + result.inputs)
    generated = generated[: max(_FEWEST_INPUTS, int(_SECONDS_A_MUTANT / max(pace, 1e-9)))]
    sizes = list(map(size_of, generated.inputs))
    generated = generated.only(sorted(range(len(sizes)), key=sizes.__getitem__))
    wait, limit = _SHORTEST_WAIT, judge.problem.limits.time
    while judge.first_miss(solution, written, wait, wait):
        if wait > limit:
            notes.append(f"{solution.file} was not mutated, since it does not pass when confined")
            return []
        wait *= 3
    made = list(mutants(solution.source)) if solution.language.is_python else []
    return [
        _Candidate(replace(solution, source=mutant.source), mutant.change, generated, 2 * wait)
        for mutant in made or textual_mutants(solution.source)
    ]


def _failing_cases(judge: Judge, written: list[Batch], candidate: _Candidate) -> list[Case] | None:
    """The smallest generated cases that a mutant fails, or None if a written case stops it."""
    solution, wait = candidate.solution, candidate.wait
    found = []
    with closing(judge.misses(solution, [*written, candidate.generated], wait, wait)) as misses:
        for case, got in islice(misses, _FAILING_CASES):
            if case is None or case.line is not None:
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
    again = list(Batch.written([case]))
    return judge.first_miss(candidate.solution, again, 10 * candidate.wait) is not None


def _cover(
    judge: Judge, wrong: Sequence[tuple[_Candidate, list[Case]]]
) -> tuple[tuple[Survivor, ...], tuple[Case, ...]]:
    """Few cases that between them stop every wrong mutant: greedily, the smallest first."""
    pool = {case.key: case for _, cases in wrong for case in cases}
    cases = sorted(pool.values(), key=lambda case: size_of(case.input))
    places = {case.key: place for place, case in enumerate(cases)}

    def stoppers(pair: tuple[_Candidate, list[Case]]) -> set[int]:
        candidate, own = pair
        found = {places[case.key] for case in own}
        batches = list(Batch.written(cases))
        with closing(judge.misses(candidate.solution, batches, candidate.wait)) as misses:
            for case, got in misses:
                if case is None or ran_out_of(got) == "time":
                    break
                found.add(places[case.key])
        return found

    left = dict(enumerate(judge.runtime.each(stoppers, wrong)))
    stopped_by: dict[int, int] = {}
    while left:
        best = max(range(len(cases)), key=lambda n: sum(n in found for found in left.values()))
        stopped_by |= {number: best for number, found in left.items() if best in found}
        left = {number: found for number, found in left.items() if best not in found}
    survivors = tuple(
        Survivor(candidate.solution.file, candidate.change, cases[stopped_by[number]])
        for number, (candidate, _) in enumerate(wrong)
    )
    return survivors, tuple(cases[place] for place in sorted(set(stopped_by.values())))
