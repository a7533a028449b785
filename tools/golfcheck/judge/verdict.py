"""From a tally to a result: the verdict, the claim, and the notes that go with them."""

from collections.abc import Iterator
from dataclasses import replace

from golfcheck.core.outcomes import AnyOf, Verdict, choices_of
from golfcheck.core.settings import Settings
from golfcheck.core.values import exported
from golfcheck.inputs.search import Search
from golfcheck.judge.references import References
from golfcheck.judge.results import Failure, Result
from golfcheck.judge.tally import Tally
from golfcheck.problem.problem import Problem
from golfcheck.rules.compare.quine import Quine
from golfcheck.rules.languages.score import score
from golfcheck.run.drivers import driver_of
from golfcheck.run.machine import was_killed
from golfcheck.run.runner import Runner


def result_of(
    tally: Tally, references: References, search: Search, settings: Settings, cases: int
) -> Result:
    """`cases` is how many written cases it was to be judged on."""
    problem, solution = tally.problem, tally.solution
    checker = tally.checker
    runner = checker and checker.runner
    verdict, notes = _verdict(tally, cases)
    if tally in references.disputes:
        notes.insert(0, references.disputes[tally])
    is_passing_answer = solution.role == "golf" and tally.is_passing
    if is_passing_answer:
        has_range = problem.is_searchable or (problem.infers and problem.is_inferable)
        notes += _shortfall(tally, references, searches=has_range and settings.inputs != 0)
    if (declared := solution.options.verdict) and verdict not in (declared, Verdict.UNVERIFIED):
        notes.append(f'it is declared "{declared}" in {problem.file}, but is "{verdict}"')
    if runner:
        notes += _about_its_runs(runner)
    count = score(solution.file, solution.source, solution.language)
    # A quine must print every byte that it has, so none of them is spare.
    may_save_bytes = solution.role == "golf" and not isinstance(problem.compare, Quine)
    is_whole = (
        verdict is Verdict.PASS and not tally.doubt and _saw_whole_range(tally, references, search)
    )
    takes_no_input = not (
        problem.is_searchable or tally.inputs or any(c.input for c in problem.cases)
    )
    return Result(
        problem=problem.name,
        file=solution.file,
        role=solution.role,
        language=solution.language.name,
        verdict=verdict,
        bytes=count.bytes,
        chars=count.chars,
        cases=tally.cases,
        inputs=tally.inputs,
        exhaustive=is_whole or (verdict is Verdict.PASS and takes_no_input and not problem.random),
        inputs_beyond_range=tally.inputs - search.valid_in_range if is_whole else 0,
        excused=tally.left_out.count,
        seconds=runner.pace.seconds if runner else 0.0,
        notes=(*notes, *(count.notes if may_save_bytes else ())),
        failure=tally.failure and for_users(own_failure(tally, tally.failure), problem),
        doubt=for_users(tally.doubt, problem) if tally.doubt and verdict is Verdict.PASS else None,
        error=tally.error,
        provisional=is_passing_answer and references.are_at_fault,
        disturbed=bool(runner and runner.kills) or was_killed(tally.failure and tally.failure.got),
        python=driver_of(solution.language).version_name(solution.options.python),
        options=solution.options,
        range_size=search.space.range.size if search.space.range else None,
        inferred=tally.inferred,
        peers=tally.peers,
        seed=settings.seed,
        in_order=search.in_order,
        default_search=settings.inputs is None and not settings.seed,
        kind=runner.kind if runner else None,
        function=runner.loaded.functions[0] if runner and runner.loaded.functions else None,
        runs=tally.runs,
        repeats=checker.repeats if checker else 0,
        seeds=checker.seeds if checker else 0,
        seeds_left_out=checker.seeds_left_out if checker else 0,
    )


def _verdict(tally: Tally, cases: int) -> tuple[Verdict, list[str]]:
    if tally.failure:
        return tally.failure.verdict, list(tally.notes)
    notes = [*tally.notes, *tally.left_out.notes()]
    if not tally.is_passing:
        return Verdict.UNVERIFIED, notes
    if (unjudged := max(0, cases - tally.cases)) or not tally.cases + tally.inputs:
        what = f"{unjudged} written case(s)" if unjudged else "any input"
        return Verdict.UNVERIFIED, [*notes, f"no reference gave a result for {what}"]
    return Verdict.PASS, notes


def _saw_whole_range(tally: Tally, references: References, search: Search) -> bool:
    """A solution takes the search's inputs in order, so it has seen all that came before the end
    of the range, unless it or the leading reference left some out."""
    if not (search.end_of_range and search.valid_in_range and references.leader):
        return False
    none_left_out = not (tally.left_out.count or references.leader.left_out.count)
    return none_left_out and tally.inputs >= search.end_of_range


def _shortfall(tally: Tally, references: References, *, searches: bool) -> Iterator[str]:
    """Why an answer's pass means less than it might."""
    if searches and references.tallies and not references.are_sound:
        yield "the search was cut short, since a reference did not pass"
    elif searches and not (references.tallies or tally.inputs or tally.doubt):
        yield (
            "no inputs were generated, since there is no reference to give their results, "
            "and no other answer to compare it with"
        )
    if references.are_at_fault:
        yield "it is not ranked until the reference passes"


def _about_its_runs(runner: Runner) -> Iterator[str]:
    if runner.differs_when_forked:
        yield "it behaves differently in a new process, so each run got one"
    if runner.kills:
        yield "a process of it was killed from outside golfcheck, so that run was repeated"
    if runner.loaded.choice:
        yield runner.loaded.choice


def own_failure(tally: Tally, failure: Failure) -> Failure:
    """The failure with what this very solution was to give."""
    if not (tally.checker and (case := failure.case)):
        return failure
    expected = tally.checker.comparison.own_result(case.expected)
    return replace(failure, case=replace(case, expected=expected))


def for_users(failure: Failure, problem: Problem) -> Failure:
    """The failure in the types that the API documents."""
    if case := failure.case:
        results = tuple(map(exported, choices_of(case.expected)))
        case = replace(case, expected=AnyOf(results) if results[1:] else results[0])
    texts = tuple(map(problem.takes_text, range(len(case.input) if case else 0)))
    return Failure(case, exported(failure.got), exported(failure.also), texts)
