"""The references on inferred inputs, where they cannot be at fault."""

import math
from contextlib import closing
from functools import cached_property

from golfcheck.core.outcomes import UNSTATED, Outcome, ran_out_of
from golfcheck.core.values import Input, identity
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.references import References
from golfcheck.judge.tally import Tally

_BRIEF_WAIT = 0.04
_SUSPECT = frozenset({type(None), float, complex})
_MOST_STALLS = 3  # in a batch that is outside the search, and so has no budget


class LenientReferences(References):
    """An input on which one raises or stalls, or on which two differ, is dropped as invalid."""

    def _led(self, leader: Tally, batch: Batch) -> Batch:
        assert leader.checker
        kept = []
        while leader.wants_more and (batch := self._worth_trying(leader, batch)):
            places, outputs, stall = self._until_a_stall(leader.checker, batch, leader)
            kept.append(batch.only(places).filled(outputs))
            leader.count_generated(len(places))
            if stall is None:
                break
            self._note_stall(leader, batch, *stall)
            batch = batch[stall[0] + 1 :]
        return batch.of_parts(kept)

    def agreed(self, batch: Batch) -> Batch:
        for tally in self.tallies:
            if tally is not self.leader and tally.checker and tally.wants_more:
                batch = batch.only(self._passed_soon(tally.checker, batch)[0])
                tally.count_generated(len(batch))
        return batch

    def _passed_soon(self, checker: Checker, batch: Batch) -> tuple[list[int], list[Outcome]]:
        places: list[int] = []
        outputs: list[Outcome] = []
        start = 0
        for _ in range(_MOST_STALLS):
            more_places, more_outputs, stall = self._until_a_stall(checker, batch[start:])
            places += (start + place for place in more_places)
            outputs += more_outputs
            if stall is None:
                break
            start += stall[0] + 1
        return places, outputs

    def _until_a_stall(
        self, checker: Checker, batch: Batch, budgeted: Tally | None = None
    ) -> tuple[list[int], list[Outcome], tuple[int, Outcome] | None]:
        """The positions that it has results for, those results, and any stall with its position."""
        places: list[int] = []
        outputs: list[Outcome] = []
        wait = min(self.problem.limits.time, max(_BRIEF_WAIT, 20 * checker.runner.pace.usual))
        with closing(checker.check(batch, lambda _: wait)) as stretches:
            for start, outcomes, is_right in stretches:
                if not is_right and ran_out_of(outcomes[0]) in ("time", "memory"):
                    return places, outputs, (start, outcomes[0])
                if is_right and _SUSPECT.isdisjoint(map(type, outcomes)):
                    places += range(start, start + len(outcomes))
                    outputs += outcomes
                elif is_right:
                    kept = [n for n, got in enumerate(outcomes) if self._is_a_result(checker, got)]
                    places += (start + n for n in kept)
                    outputs += (outcomes[n] for n in kept)
                if budgeted and not budgeted.wants_more:
                    break
        return places, outputs, None

    def _is_a_result(self, checker: Checker, got: Outcome) -> bool:
        """A function that falls off its end, or gives NaN, was not meant for this input either."""
        if got is None:
            return self._expects_none or checker.meaning_of_none() is not None
        return math.isfinite(got) if type(got) is float else type(got) is not complex

    @cached_property
    def _expects_none(self) -> bool:
        is_false = self.problem.compare.is_true_or_false
        return is_false or any(case.expected in (None, UNSTATED) for case in self.problem.cases)

    # Each stall is a wait, so inputs that are like the stalled ones are skipped.

    @cached_property
    def _stalls(self) -> dict[tuple[int, bytes], int]:
        """For an argument at its place, how many inputs with it have stalled."""
        return {}

    def _note_stall(self, leader: Tally, batch: Batch, place: int, got: Outcome) -> None:
        if self.problem.is_large(input := batch.inputs[place]):
            leader.left_out.add(batch.case(place), got)
        for key in _arguments(input):
            self._stalls[key] = self._stalls.get(key, 0) + 1

    def _worth_trying(self, leader: Tally, batch: Batch) -> Batch:
        batch = leader.left_out.worth_trying(batch)
        if not (fatal := {key for key, count in self._stalls.items() if count > 2}):
            return batch
        inputs = enumerate(batch.inputs)
        return batch.only([n for n, input in inputs if fatal.isdisjoint(_arguments(input))])


def _arguments(input: Input) -> list[tuple[int, bytes]]:
    return list(enumerate(map(identity, input)))
