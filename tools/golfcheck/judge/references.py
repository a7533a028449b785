"""A problem's references, which say what the result of an input is."""

import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import (
    UNSTATED,
    Outcome,
    Printed,
    Raised,
    Verdict,
    choices_of,
    ran_out_of,
)
from golfcheck.core.settings import Settings
from golfcheck.core.values import Input, size_of
from golfcheck.inputs.constants import Constant, constants_in
from golfcheck.inputs.search import Search
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.searching.tracer import Tracer
from golfcheck.judge.tally import Tally
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.compare.printed import as_values
from golfcheck.run.pace import Pace

_STAND_INS = 16


class References:
    """The first one that passes the written cases leads. It gives the results, and the other
    references and the answers are held to them. Where the hook `generate` gives a result, they
    are held to that, and there need be none of them."""

    def __init__(self, space: Space, tallies: Sequence[Tally]) -> None:
        self.space, self.problem, self.tallies = space, space.problem, tallies
        self.leader = next((tally for tally in tallies if tally.is_passing), None)
        # Each reference that disagrees with the leader where no written result says who is right.
        self.disputes: dict[Tally, str] = {}
        self._like: list[Outcome] | None = None  # the model of a result, once there are outputs
        self.pace = Pace()  # of the hook, where it has no leader to be counted with

    @property
    def are_sound(self) -> bool:
        """Whether they can be asked about new inputs."""
        return bool(self.leader and self.leader.is_passing and not self.disputes)

    @property
    def checkers(self) -> list[Checker]:
        return [self.leader.checker] if self.leader and self.leader.checker else []

    @cached_property
    def constants(self) -> list[Constant]:
        return constants_of(self.leader.solution) if self.leader else []

    @property
    def are_at_fault(self) -> bool:
        """Whether a failure among them leaves the answers with nothing to be held to."""
        return not self.are_sound and any(t.failure or t.error for t in self.tallies)

    def run_on_cases(self, cases: Sequence[Case]) -> list[Batch]:
        """This chooses the leader. Returns the cases whose result is stated, or beyond dispute."""
        unstated = {case.key: case for case in cases if case.expected is UNSTATED}
        if unstated and not self.tallies:
            first = next(iter(unstated.values()))
            message = f"the case states no result, and there is no {self.problem.reference_name}"
            raise GolfcheckError(message, first.file, first.line)
        batches = list(Batch.written(cases))
        self.leader = None
        for tally in [tally for tally in self.tallies if tally.is_passing]:
            passed = [tally.take(batch, keep=not self.leader) for batch in batches]
            if tally.is_passing and not self.leader:
                self.leader = tally
                batches = list(map(self._as_results, passed))
            elif tally.failure and tally.failure.case and tally.failure.case.key in unstated:
                self._note_dispute(tally)
        if self.are_sound:
            return batches
        return list(Batch.written(case for case in cases if case.expected is not UNSTATED))

    def generated(
        self, search: Search, written: Sequence[Batch], hook_has_time: Callable[[], bool]
    ) -> Generator[Batch]:
        """The search's inputs with their results, while the leader has time and no fault."""
        leader = self.leader
        if not (leader and leader.checker):
            rounds = timed(search, self.pace)
            while hook_has_time() and (inputs := next(rounds, None)) is not None:
                yield self._posed(inputs)
            return
        search.constants = self.constants
        for batch in written:
            self._teach(search, batch)
        rounds = timed(search, leader.checker.runner.pace)
        with closing(Tracer(leader.checker)) as tracer:
            while (
                self.are_sound and leader.wants_more and (inputs := next(rounds, None)) is not None
            ):
                batch = self._as_results(self._led(leader, self._posed(inputs)))
                self._teach(search, batch)
                if search.wants_pioneers:
                    search.pioneers.add(filter(self.space.in_range, tracer.pioneers(batch.inputs)))
                yield batch

    def _posed(self, inputs: Sequence[Input]) -> Batch:
        """The inputs, with such results as the hook `generate` gave."""
        if generator := self.space.generator:
            return Batch(self.problem.form, inputs, list(map(generator.result_of, inputs)))
        return Batch.unsolved(self.problem.form, inputs)

    def _led(self, leader: Tally, batch: Batch) -> Batch:
        """What the leader passes of a batch, with its outputs."""
        return leader.take(batch, keep=True)

    def agreed(self, batch: Batch) -> Batch:
        """The part of a generated batch before any input on which the references disagree."""
        for tally in self.tallies:
            if tally is not self.leader and tally.wants_more:
                tally.take(batch)
                if tally.failure and tally.failure.case and self._note_dispute(tally):
                    batch = batch[: batch.place_of(tally.failure.case) or 0]
        return batch

    def solved(
        self, inputs: Sequence[Input], judged: Checker | None = None
    ) -> tuple[Batch, list[int]]:
        """Those of the inputs whose result the references soon agree on, and their positions.

        No tally changes, so this is for inputs that are outside the search's order. Where the
        leader itself is to be `judged`, any output will do that the hook has not ruled out.
        """
        batch, places = self._posed(inputs), list(range(len(inputs)))
        if not self.leader:
            places = [place for place in places if batch.expected[place] is not UNSTATED]
            return batch.only(places), places
        if judged is self.leader.checker:
            return batch, places
        others = [tally for tally in self.tallies if tally.is_passing and tally is not self.leader]
        for tally in (self.leader, *others):
            assert tally.checker
            right, outputs = self._passed_soon(tally.checker, batch)
            batch, places = batch.only(right), [places[place] for place in right]
            if tally is self.leader:
                batch = self._as_results(batch.filled(outputs))
        return batch, places

    def _passed_soon(self, checker: Checker, batch: Batch) -> tuple[list[int], list[Outcome]]:
        """The positions that it gets right before any timeout, and its outputs for those."""
        places: list[int] = []
        outputs: list[Outcome] = []
        with closing(checker.check(batch, checker.short_time)) as stretches:
            for stretch in stretches:
                if stretch.is_right:
                    places += range(stretch.start, stretch.stop)
                    outputs += stretch.outcomes
                elif ran_out_of(stretch.outcomes[0]) == "time":
                    break  # more such waits are not worth a result
        return places, outputs

    def small_cases(self) -> list[Case]:
        """A few generated inputs with their results, to stand in where no case is written."""
        if not (self.are_sound if self.tallies else self.space.generator):
            return []
        inputs = next(iter(Search(self.space, Settings())), [])
        batch, _ = self.solved(sorted(inputs, key=size_of)[:_STAND_INS])
        return list(map(batch.case, range(len(batch))))

    def with_its_result(self, case: Case, written: Sequence[Batch], searches: bool) -> Batch:
        """An earlier run's input as this run has it. The batch is empty if this run does not."""
        for batch in written:
            if (place := batch.place_of(case)) is not None:
                return batch.only([place])
        if searches and self.are_sound and self.space.in_range(case.input):
            return self.solved(self.space.valid([case.input]))[0]
        return Batch.unsolved(case.form, [])

    def retry(self, last_failures: Mapping[str, Case]) -> None:
        """A fault that an earlier run found must not be lost by a shorter search."""
        for tally in self.tallies:
            case = last_failures.get(tally.solution.file)
            if not (case and self.leader and self.leader.checker and self.are_sound):
                continue
            inputs = self.space.valid([case.input]) if self.space.in_range(case.input) else []
            batch = Batch.unsolved(self.problem.form, inputs)
            if tally is not self.leader:
                right, outputs = self._passed_soon(self.leader.checker, batch)
                batch = self._as_results(batch.only(right).filled(outputs))
            tally.try_out_of_turn(batch)
            self._note_dispute(tally)

    def _note_dispute(self, tally: Tally) -> bool:
        """A reference that crashes is plainly at fault. One that differs may not be."""
        differs = tally.failure and tally.failure.verdict is Verdict.WRONG
        if differs and self.leader and tally is not self.leader:
            other = self.leader.solution.file
            self.disputes[tally] = f"it disagrees with {other}; either may be wrong"
        return tally in self.disputes

    def _teach(self, search: Search, batch: Batch) -> None:
        if search.learns and batch.form is self.problem.form:
            search.learn(batch.inputs, self.problem.compare.kinds(batch.expected))

    def _as_results(self, batch: Batch) -> Batch:
        """The batch with the leader's outputs in the form that the written results have."""
        assert self.leader and self.leader.checker
        if self._like is None and batch.expected:
            self._like = [self._model_result(batch.expected)]
        convert = partial(as_results, self.leader.checker, (self._like or [UNSTATED])[0])
        if batch.cases is None:
            return replace(batch, expected=convert(batch.expected))
        pairs = zip(batch.cases, batch.expected, strict=True)
        results = [convert([got])[0] if c.expected is UNSTATED else got for c, got in pairs]
        return replace(batch, expected=results)

    def _model_result(self, outputs: Sequence[Outcome]) -> Outcome:
        """With no written result, a program that prints only literals is taken to give values."""
        like = written_result(self.problem)
        if like is not UNSTATED or not self.problem.is_flexible:
            return like
        texts = [got.text for got in outputs if isinstance(got, Printed)]
        values = [next(as_values(text, None), "") for text in texts]
        are_values = len(values) == len(outputs) and {int, float, bool, list} >= set(
            map(type, values)
        )
        return max(values, key=size_of) if are_values else UNSTATED


def constants_of(solution: Solution) -> list[Constant]:
    return constants_in(solution.source, is_python=solution.language.is_python)


def as_results(checker: Checker, like: Outcome, outputs: list[Outcome]) -> list[Outcome]:
    """A solution's outputs as results that others can be held to."""
    if None in outputs:
        outputs = [checker.meaning_of_none() if got is None else got for got in outputs]
    return checker.comparison.as_results(outputs, like)


def written_result(problem: Problem) -> Outcome:
    """One to take the form from, if all are text or all are values."""
    results = [result for case in problem.cases for result in choices_of(case.expected)]
    results = [r for r in results if r is not UNSTATED and not isinstance(r, Raised)]
    if len({isinstance(result, Printed) for result in results}) != 1:
        return UNSTATED
    return next((r for r in results if r not in ([], "", None, Printed(""))), results[0])


def timed(search: Search, pace: Pace) -> Iterator[Sequence[Input]]:
    """The search's rounds, with the time that it takes to make them added to a pace."""
    rounds = iter(search)
    while True:
        began = time.thread_time()
        inputs = next(rounds, None)
        pace.add_overhead(time.thread_time() - began)
        if inputs is None:
            return
        yield inputs
