"""The references on an inferred range, whose inputs the challenge may rule out.

They cannot be at fault there. An input on which one raises or stalls, or on which two differ, is
dropped as invalid. An answer that fails is only doubted, unless inference was asked for.
"""

import math
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from golfcheck.core.outcomes import UNSTATED, Outcome, ran_out_of
from golfcheck.core.values import Input, identity
from golfcheck.inputs.inference.block import inferred
from golfcheck.inputs.inference.clues import clues_in
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.contestant import attempt
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.sitting import Sitting
from golfcheck.judge.truths.references import References

# A reference has stalled when it takes this many seconds, and this many times its usual time.
_STALL_SECONDS = 0.04
_STALL_FACTOR = 20
_MOST_STALLS = 3  # in a batch that has no budget, or with one value of an argument
_SUSPECT_TYPES = frozenset({type(None), float, complex})


def on_an_inferred_range(references: References) -> "InferredRange | None":
    """None if no range can be inferred, or no reference can say what is right in it."""
    leader = references.leader
    if not (leader and references.can_give_results):
        return None
    python = b""
    if leader.solution.language.is_python:
        python = leader.solution.source
    found = inferred(references.problem, clues_in(python, references.constants))
    if not found:
        return None
    problem, block = found
    return InferredRange(Space(problem), references, block, is_proof=references.problem.infers)


@dataclass
class _Answered:
    """The positions in a batch that a reference has results for, up to any that it stalled on."""

    places: list[int] = field(default_factory=list)
    outputs: list[Outcome] = field(default_factory=list)
    stalled_at: int | None = None
    stall: Outcome = None


class InferredRange(References):
    def __init__(self, space: Space, references: References, block: str, *, is_proof: bool) -> None:
        super().__init__(space, references.members, references.cases)
        self.inferred = block
        self.is_proof = is_proof
        self._stalls: Counter[tuple[int, bytes]] = Counter()  # by an argument's place and value

    def weighed(self, evidence: Evidence) -> Evidence:
        case = evidence.failure and evidence.failure.case
        # Another reference may have been out of time when this input came up.
        if case and self.others and not self.solved([case.input]).batch:
            return Evidence()
        if self.is_proof:
            return evidence
        return evidence.as_doubt()

    def _solved_by(self, leader: Sitting, batch: Batch) -> Batch:
        solved: list[Batch] = []
        leader.add(attempt(partial(self._solve_around_stalls, leader, batch, solved)))
        return batch.of_parts(solved)

    def _solve_around_stalls(self, leader: Sitting, batch: Batch, solved: list[Batch]) -> None:
        while leader.wants_more:
            batch = self._unlike_the_stalled(leader.worth_trying(batch))
            answered = self._until_a_stall(leader.checker, batch, leader)
            solved.append(batch.only(answered.places).filled(answered.outputs))
            leader.add(Evidence(inputs=len(answered.places)))
            if answered.stalled_at is None:
                break
            case = batch.case(answered.stalled_at)
            self._stalls.update(_arguments(case.input))
            if self.problem.is_large(case.input):
                leader.leave_out(case, answered.stall)
            batch = batch[answered.stalled_at + 1 :]

    def _unlike_the_stalled(self, batch: Batch) -> Batch:
        """Each stall is a wait, so a value that keeps causing them is skipped."""
        fatal = {argument for argument, count in self._stalls.items() if count >= _MOST_STALLS}
        if not fatal:
            return batch
        inputs = enumerate(batch.inputs)
        return batch.only([place for place, input in inputs if fatal.isdisjoint(_arguments(input))])

    def _agreed_by(self, other: Sitting, batch: Batch) -> Batch:
        places, _ = self._passed_soon(other.checker, batch)
        other.add(Evidence(inputs=len(places)))
        return batch.only(places)

    def _passed_soon(self, checker: Checker, batch: Batch) -> tuple[list[int], list[Outcome]]:
        places: list[int] = []
        outputs: list[Outcome] = []
        start = 0
        for _ in range(_MOST_STALLS):
            answered = self._until_a_stall(checker, batch[start:])
            places += [start + place for place in answered.places]
            outputs += answered.outputs
            if answered.stalled_at is None:
                break
            start += answered.stalled_at + 1
        return places, outputs

    def _until_a_stall(
        self, checker: Checker, batch: Batch, sitting: Sitting | None = None
    ) -> _Answered:
        answered = _Answered()
        wait = max(_STALL_SECONDS, _STALL_FACTOR * checker.runner.pace.usual)
        wait = min(wait, self.problem.limits.time)
        with closing(checker.check(batch, lambda _: wait)) as stretches:
            for start, outcomes, is_right in stretches:
                if is_right:
                    kept = self._results_among(checker, outcomes)
                    answered.places += [start + place for place in kept]
                    answered.outputs += [outcomes[place] for place in kept]
                elif ran_out_of(outcomes[0]) in ("time", "memory"):
                    return replace(answered, stalled_at=start, stall=outcomes[0])
                if sitting and not sitting.wants_more:
                    break
        return answered

    def _results_among(self, checker: Checker, outputs: list[Outcome]) -> list[int]:
        if _SUSPECT_TYPES.isdisjoint(map(type, outputs)):
            return list(range(len(outputs)))
        return [place for place, got in enumerate(outputs) if self._is_a_result(checker, got)]

    def _is_a_result(self, checker: Checker, got: Outcome) -> bool:
        """A function that falls off its end, or gives NaN, was not meant for this input either."""
        if got is None:
            return self._expects_none or checker.meaning_of_none() is not None
        if type(got) is float:
            return math.isfinite(got)
        return type(got) is not complex

    @cached_property
    def _expects_none(self) -> bool:
        if self.problem.compare.is_true_or_false:
            return True
        return any(case.expected in (None, UNSTATED) for case in self.problem.cases)


def _arguments(input: Input) -> list[tuple[int, bytes]]:
    return list(enumerate(map(identity, input)))
