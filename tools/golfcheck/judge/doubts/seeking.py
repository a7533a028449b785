"""Searches that can prove nothing: in an inferred range, or with no reference.

Each runs on copies of the tallies. What a copy fails on becomes a doubt of the original, whose
verdict stays as it was.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import ran_out_of
from golfcheck.core.values import size_of
from golfcheck.inputs.inference.block import inferred
from golfcheck.inputs.inference.clues import Clues, clues_in
from golfcheck.inputs.search import Search
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import Finding, given_more_depth, given_more_time
from golfcheck.judge.doubts.lenient import LenientReferences
from golfcheck.judge.doubts.peers import Peers
from golfcheck.judge.failures.smallest import Oracle, smallest_failure, smallest_overflow
from golfcheck.judge.references import References
from golfcheck.judge.refusals import nothing_to_infer
from golfcheck.judge.searching.own_constants import inputs_for, try_far_constants
from golfcheck.judge.searching.searcher import Searcher
from golfcheck.judge.tally import Tally
from golfcheck.problem.problem import Problem
from golfcheck.run.threads import each

_NEAR = 8  # inputs just below one that timed out
_AT_ONCE = 0.002  # seconds, beyond what any run of the solution takes


def look_for_doubts(
    searcher: Searcher, references: References, written: Sequence[Batch], answers: Sequence[Tally]
) -> list[str]:
    """Returns warnings, since what stands in the way here must not cost the verdicts."""
    problem = references.problem
    try:
        if references.tallies:
            has_run = _search_inferred_range(searcher, references, written, answers)
        else:
            has_run = _compare_with_each_other(searcher, problem, answers)
        if problem.infers and not has_run:
            raise nothing_to_infer(problem)
    except GolfcheckError as error:  # or from a hook that was not written for such inputs
        if not problem.cases:
            raise
        return [f"{error}; so only the written cases count"]
    return []


def with_inferred_range(references: References) -> tuple[LenientReferences, str] | None:
    """The references as they serve in an inferred range, and that range's `inputs:` block."""
    if not (references.are_sound and (leader := references.leader)):
        return None
    python = leader.solution.source if leader.solution.language.is_python else b""
    if not (found := inferred(references.problem, clues_in(python, references.constants))):
        return None
    copies = [tally.copy_for_doubts() for tally in _in_order(references)]
    return LenientReferences(Space(found[0]), copies), found[1]


def _in_order(references: References) -> list[Tally]:
    """Those that pass, with the leader first."""
    passing = (tally for tally in references.tallies if tally.is_passing)
    return sorted(passing, key=lambda tally: tally is not references.leader)


def _search_inferred_range(
    searcher: Searcher, references: References, written: Sequence[Batch], answers: Sequence[Tally]
) -> bool:
    """Whether there was one. Under `inputs: infer` it counts as written, and shows failures."""
    is_proof = references.problem.infers
    if not (found := with_inferred_range(references)):
        return False
    (lenient, block), copies = found, [tally.copy_for_doubts() for tally in answers]
    if not is_proof:  # a range that nobody asked for is not exhausted
        searcher = replace(searcher, settings=replace(searcher.settings, exhaustive=False))
    search = Search(lenient.space, searcher.settings)
    searcher.start_budgets(search, [*lenient.tallies, *copies], whole=False)
    searcher.run(search, lenient, written, copies)

    def conclude(pair: tuple[Tally, Tally]) -> None:
        tally, copy = pair
        with copy.unless_it_cannot_be_judged():
            try_far_constants(copy, lenient)
            _retry_left_out(searcher, lenient, copy)
            _shrink(searcher, lenient, copy)
            case = copy.failure and copy.failure.case
            is_disputed = bool(case and lenient.tallies[1:] and not lenient.solved([case.input])[0])
            if not is_disputed:
                tally.adopt(copy, is_proof=is_proof, inferred=block)

    each(conclude, zip(answers, copies, strict=True), searcher.width)
    if is_proof:  # there may be no written case for a reference to have passed
        for tally, copy in zip(_in_order(references), lenient.tallies, strict=True):
            tally.adopt(copy, is_proof=True, inferred=block)
    return True


def _compare_with_each_other(
    searcher: Searcher, problem: Problem, answers: Sequence[Tally]
) -> bool:
    """Whether there were inputs to compare them on."""
    block = None
    if not problem.is_searchable:
        if not (found := inferred(problem, Clues())):
            return False
        problem, block = found
    copies = [tally.copy_for_doubts() for tally in answers]
    peers = Peers(space := Space(problem), copies, searcher.width)
    search = Search(space, searcher.settings)
    searcher.start_budgets(search, copies, whole=block is None)
    each_run = sum(checker.runner.pace.usual for checker in peers.checkers) * len(answers)
    own = [i for t in answers for i in inputs_for(t.solution, space, searcher.settings, each_run)]
    peers.compare(search, own, searcher.has_time(search, peers.pace))
    for tally, copy in zip(answers, copies, strict=True):
        with copy.unless_it_cannot_be_judged():
            _shrink(searcher, peers, copy)
            if copy.failure and copy.failure.case:
                copy.add_notes([peers.note_on(copy.failure.case)])
            tally.adopt(copy, is_proof=False, inferred=block, peers=len(answers) - 1)
    return True


def _shrink(searcher: Searcher, oracle: Oracle, tally: Tally) -> None:
    if tally.checker and tally.failure:
        tally.record(smallest_failure(tally.checker, oracle, searcher.clock, tally.failure))


def _retry_left_out(searcher: Searcher, references: References, tally: Tally) -> None:
    """As in a written range, but being slow beyond the written sizes casts no doubt."""
    checker, left_out = tally.checker, tally.left_out.smallest
    if not (checker and tally.is_passing):
        return
    finding: Finding | None = None
    if "stack" in left_out:
        case, got = left_out["stack"]
        case = smallest_overflow(checker, references, searcher.clock, case)
        finding = given_more_depth(checker, case, got)
    elif "time" in left_out and _stalls_suddenly(checker, references.space, left_out["time"][0]):
        finding = given_more_time(checker, *left_out["time"], bool(tally.budget))
    tally.record(finding)


def _stalls_suddenly(checker: Checker, space: Space, case: Case) -> bool:
    """Whether the inputs just below one that timed out take no time, as with an endless loop."""
    if not (space.range and case.input in space.range):
        return False
    size, pace = size_of(case.input), checker.runner.pace
    below = (
        input for input in islice(space.range.simpler(case.input), 500) if size_of(input) < size
    )
    near = Batch.unsolved(case.form, sorted(below, key=size_of)[-_NEAR:])
    allowed = pace.seconds + len(near) * (_AT_ONCE + 2 * pace.usual)
    with closing(checker.misses(near, checker.short_time)) as misses:
        return not any(ran_out_of(got) for _, got in misses) and pace.seconds <= allowed
