"""A first look at candidates, thousands a second, with nothing confirmed.

A worker runs them all in a few confined processes, and compares each with the original. Where it
cannot stand in for the judge, each candidate goes to the judge, which takes a process for each.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, chain
from random import Random
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Printed, ran_out_of
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.judge import Judge
from golfcheck.run.threads import each
from golfcheck.shorten.verifier import Verifier
from golfcheck.shorten.worker import PATIENCE, Observed, Worker

_GENERATED_INPUTS = 10_000
_MORE_FOR_CASES = 4  # times as long as for generated inputs
_JUDGES_OVERHEAD = 2e-5  # seconds for each input, beside the runs
_RECORDING = 0.025  # seconds
_WORTH_SHARING = 0.02  # seconds of inputs for one candidate


@dataclass(frozen=True)
class Depth:
    """How many inputs a check takes: what the original does in `seconds`, between two bounds."""

    seconds: float
    fewest: int
    most: int
    patience: float = 1


GLANCE, LOOK = Depth(0.001, 2, 24), Depth(0.008, 6, 400, patience=2)
WHOLE = Depth(float("inf"), 0, 2**62, patience=4)


class QuickCheck:
    """It tries first the inputs that stopped earlier candidates.

    It holds as many generated inputs as the reference and the start each get through in `seconds`,
    and gives the written cases a few times as long.
    """

    def __init__(self, verifier: Verifier, judge: Judge, start: bytes, seconds: float) -> None:
        self._verifier, self._judge, self._start = verifier, judge, start
        self._inputs: list[Observed] = []
        self._order: list[int] = []
        written, generated = judge.inputs_with_results(
            0 if verifier.fits else _GENERATED_INPUTS, seconds
        )
        self._solution = judge.conformed(verifier.version(start))
        self._checker = Checker(judge.runtime, judge.problem, self._solution)
        self._worker = Worker.start(self._solution, self._checker)
        cases = [batch.case(place) for batch in written for place in range(len(batch))]
        others = [generated.case(place) for place in range(len(generated))]
        # Those at the two ends of a file are often of different kinds.
        cases = Random(0).sample(cases, len(cases))
        if self._worker and not self._takes_the_judges_place((cases + others)[:4]):
            self._worker.runner.close()
            self._worker = None
        self._inputs = []
        self._add(cases, _MORE_FOR_CASES * seconds, are_written=True)
        self.generated = self._add(others, seconds, are_written=False)
        self._order = self._first_order()
        self._store()

    def close(self) -> None:
        self._checker.close()
        if self._worker:
            self._worker.runner.close()

    @property
    def seconds_to_judge_an_input(self) -> float:
        references = [one.checker for one in self._judge.references if one.has_started]
        checkers = [self._checker, *references]
        judged = sum(checker.runner.pace.usual for checker in checkers)
        return _JUDGES_OVERHEAD + max(judged, self._usual_seconds())

    def passing(self, sources: Sequence[bytes], depth: Depth = GLANCE) -> list[bytes]:
        """The sources that miss none of the first inputs."""
        verdicts = self._verdicts(sources, [self._first(depth)] * len(sources), depth)
        passed = (source for source, passes in zip(sources, verdicts, strict=True) if passes)
        return [source for source in passed if not self._judge.problem.rules.breach(source)]

    def passes(self, source: bytes, depth: Depth) -> bool:
        """Like `passing`, but many inputs are shared among the cores."""
        places, width = self._first(depth), self._judge.runtime.width
        if not self._worker or self._seconds_of(places) < _WORTH_SHARING:
            return all(self._verdicts([source], [places], depth))
        at, size = 0, 8 * width
        while part := places[at : at + size]:
            if not all(
                self._verdicts([source] * width, [part[n::width] for n in range(width)], depth)
            ):
                return False
            at, size = at + size, 2 * size
        return True

    def _verdicts(
        self, sources: Sequence[bytes], places: Sequence[list[int]], depth: Depth
    ) -> list[bool]:
        checks = list(zip(sources, places, strict=True))
        if not self._worker:
            accepts = partial(self._judge_accepts, patience=depth.patience)
            return each(lambda check: accepts(*check), checks, self._judge.runtime.width)
        replies = self._worker.check(checks, depth.patience, self._seconds_of(places[0]))
        pairs = zip(checks, replies, strict=True)
        return [reply is None or self._is_right_too(*check, reply) for check, reply in pairs]

    def suits_the_judge(self, source: bytes) -> bool:
        """The worker knows less than the judge of types, and of which function is the answer."""
        return self._judge_accepts(source, self._first(GLANCE)[:3], patience=4)

    def record(self, source: bytes) -> list[list[Any]]:
        """The rows that a source from recording.py notes, on as many inputs as time allows."""
        return self._worker.record(source, self._order[:500], _RECORDING) if self._worker else []

    def keep(self, counterexample: Case) -> None:
        """Add an input from outside, for good."""
        for input in self._observed([counterexample]):
            self._order.insert(1, len(self._inputs))
            self._inputs.append(input)
        self._store()

    # The inputs.

    def _takes_the_judges_place(self, cases: Sequence[Case]) -> bool:
        """Whether the worker runs the start as the judge does, and gets the same from it twice."""
        self._inputs = self._observed(cases)
        self._order = list(range(len(self._inputs)))
        self._store()
        return 2 * len(self._inputs) > len(cases) and self.passes(self._start, LOOK)

    def _add(self, cases: Sequence[Case], seconds: float, *, are_written: bool) -> int:
        """As many as the start gets through in time. The verdict sees to the rest."""
        before, spent, at, size = len(self._inputs), self._seconds_spent(), 0, 8
        while (part := cases[at : at + size]) and self._seconds_spent() < spent + seconds:
            self._inputs += self._observed(part, may_give_up=not are_written)
            at, size = at + size, min(size + size // 2, 2048)
        return len(self._inputs) - before

    def _store(self) -> None:
        if self._worker:
            self._worker.store(self._inputs)

    def _seconds_spent(self) -> float:
        return sum(side.runner.pace.seconds for side in (self._checker, self._worker) if side)

    def _usual_seconds(self) -> float:
        return sum(input.seconds for input in self._inputs) / max(1, len(self._inputs))

    def _observed(self, cases: Sequence[Case], *, may_give_up: bool = False) -> list[Observed]:
        """Without those that are too slow or too deep for the start."""
        limit = self._judge.problem.limits.time
        if may_give_up:
            limit = min(limit, PATIENCE + 10 * self._usual_seconds())
        if may_give_up or not self._worker:
            cases = list(self._passed_by_the_start(cases, limit))
        if self._worker:
            return self._worker.observe(cases, limit)
        return [Observed(case, self._checker.runner.pace.usual) for case in cases]

    def _passed_by_the_start(self, cases: Sequence[Case], limit: float) -> Iterator[Case]:
        for batch in Batch.written(cases):
            for stretch in self._checker.check(batch, lambda _: limit):
                if stretch.is_right:
                    yield from map(batch.case, range(stretch.start, stretch.stop))
                elif not ran_out_of(stretch.outcomes[0]):
                    self._verifier.insist(self._start, batch.case(stretch.start))

    def _first_order(self) -> list[int]:
        """At random, but for a quick one that is not trivial, on which most candidates fail."""
        order = list(range(len(self._inputs)))
        Random(0).shuffle(order)
        if some := sorted(order[:300], key=lambda place: self._inputs[place].seconds):
            order.insert(0, order.pop(order.index(some[len(some) // 30])))
        return order

    def _first(self, depth: Depth) -> list[int]:
        places = self._order[: depth.most]
        totals = accumulate(self._inputs[place].seconds for place in places)
        return places[: max(depth.fewest, sum(total < depth.seconds for total in totals))]

    def _seconds_of(self, places: Sequence[int]) -> float:
        return sum(self._inputs[place].seconds for place in places)

    def _learn(self, place: int) -> None:
        if place not in self._order[:2]:
            order = [other for other in self._order if other != place]
            self._order = [order[0], place, *order[1:]]

    # The judge.

    def _judge_accepts(self, source: bytes, places: Sequence[int], patience: float) -> bool:
        # Candidates are held to the start's kind, so that none passes by changing the rules.
        options = replace(self._solution.options, kind=self._checker.runner.kind)
        solution = replace(self._solution, source=source, options=options)
        slowest = max((self._inputs[place].seconds for place in places), default=0)
        limit = min(self._judge.problem.limits.time, patience * (PATIENCE + 4 * slowest))
        cases = [self._inputs[place].case for place in places]
        batches = chain(Batch.written(cases[:2]), Batch.written(cases[2:]))
        miss = self._judge.first_miss(solution, batches, limit)
        if miss and miss[0]:
            self._learn(places[[case.key for case in cases].index(miss[0].key)])
        return not miss

    def _is_right_too(self, source: bytes, places: Sequence[int], reply: Any) -> bool:
        """A lenient comparison may accept what is not the original's output."""
        match reply:
            case [int(place), output] if place in places:
                if type(output) is tuple and len(output) == 2:
                    output = Printed(str(output[1]))
                if self._checker.accepts(self._inputs[place].case, output):
                    return self._judge_accepts(source, places, patience=1)
                self._learn(place)
            case int(place) if place in places:
                self._learn(place)
        return False
