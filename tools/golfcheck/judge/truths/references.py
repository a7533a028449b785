"""A problem's references as the source of truth.

The first one that passes the written cases leads. It gives the results, and the other references
and the answers are held to them. Where the hook `generate` gives a result, all are held to that,
and there need be no reference.
"""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Outcome, Printed, Verdict, ran_out_of
from golfcheck.core.settings import Settings
from golfcheck.core.values import Input, size_of
from golfcheck.inputs.constants import Constant, constants_in
from golfcheck.inputs.search import Search
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch, cases_of
from golfcheck.judge.checker import Checker
from golfcheck.judge.contestant import Contestant
from golfcheck.judge.evidence import Evidence, are_sound
from golfcheck.judge.results import Failure
from golfcheck.judge.sitting import Sitting
from golfcheck.judge.truths.tracer import Tracer
from golfcheck.judge.truths.truth import Solved, Truth, as_results, timed, written_result
from golfcheck.problem.solution import Solution
from golfcheck.rules.compare.printed import as_values
from golfcheck.run.pace import Pace

_STAND_INS = 16
_PRINTED_AS_LITERALS = {int, float, bool, list}
_SEVERAL_RESULTS = (
    "it differs from the reference on a generated input, but a written case has several right "
    "results, so this one may too; the hook check would settle it"
)


class References(Truth):
    def __init__(self, space: Space, members: Sequence[Contestant], cases: Sequence[Case]) -> None:
        self.space = space
        self.problem = space.problem
        self.members = members
        self.cases = cases
        self.hook_pace = Pace()  # of `generate`, where it has no leader to be counted with
        self._model: list[Outcome] = []  # of a result, once there have been outputs

    @property
    def evidence(self) -> list[Evidence]:
        return [member.evidence for member in self.members]

    @property
    def leader(self) -> Contestant | None:
        for member in self.members:
            if member.evidence.results is not None:
                return member
        return None

    @property
    def others(self) -> list[Contestant]:
        """Those that pass, and do not lead."""
        return [one for one in self.members if one.is_passing and one is not self.leader]

    @property
    def can_give_results(self) -> bool:
        if self.members:
            return are_sound(self.evidence)
        return bool(self.space.generator)

    @property
    def checkers(self) -> list[Checker]:
        if not self.leader:
            return []
        return [self.leader.checker]

    @cached_property
    def constants(self) -> list[Constant]:
        if not self.leader:
            return []
        return constants_of(self.leader.solution)

    @cached_property
    def written(self) -> list[Batch]:
        """The written cases whose result is stated, or beyond dispute."""
        if self.leader and self.can_give_results:
            return self.leader.evidence.results or []
        return list(Batch.written(case for case in self.cases if case.expected is not UNSTATED))

    def weighed(self, evidence: Evidence) -> Evidence:
        """Where other results than the reference's may be right, a difference shows nothing."""
        failure = evidence.failure
        if failure and failure.verdict is Verdict.WRONG and self.problem.has_other_right_results:
            return Evidence(notes=(_SEVERAL_RESULTS,))
        return evidence

    # The search's inputs.

    def generated(
        self, search: Search, sittings: Sequence[Sitting], hook_has_time: Callable[[], bool]
    ) -> Generator[Batch]:
        """The search's rounds with their results. The first of the `sittings` is the leader's."""
        if sittings:
            yield from self._led(search, sittings[0], sittings[1:])
            return
        for inputs in timed(search, self.hook_pace):
            yield self._posed(inputs)
            if not hook_has_time():
                return

    def _led(self, search: Search, leader: Sitting, others: Sequence[Sitting]) -> Generator[Batch]:
        search.constants = self.constants
        for batch in self.written:
            self._teach(search, batch)
        with closing(Tracer(leader.checker)) as tracer:
            for inputs in timed(search, leader.checker.runner.pace):
                batch = self._solved_by(leader, self._posed(inputs))
                batch = self.with_results_of(leader.checker, batch)
                self._teach(search, batch)
                if search.wants_pioneers:
                    search.pioneers.add(filter(self.space.in_range, tracer.pioneers(batch.inputs)))
                for other in others:
                    if other.wants_more:
                        batch = self._agreed_by(other, batch)
                yield batch
                if not leader.wants_more or any(one.evidence.disagrees_with for one in others):
                    return

    def _posed(self, inputs: Sequence[Input]) -> Batch:
        """The inputs, with such results as the hook `generate` gave."""
        generator = self.space.generator
        if generator:
            return Batch(self.problem.form, inputs, list(map(generator.result_of, inputs)))
        return Batch.unsolved(self.problem.form, inputs)

    def _solved_by(self, leader: Sitting, batch: Batch) -> Batch:
        return leader.solve(batch)

    def _agreed_by(self, other: Sitting, batch: Batch) -> Batch:
        """The part of a batch before any input on which another reference disagrees."""
        other.take(batch)
        failure = other.evidence.failure
        other.add(disagreement(failure, self.leader))
        if failure and failure.case and other.evidence.disagrees_with:
            return batch[: batch.place_of(failure.case) or 0]
        return batch

    def _teach(self, search: Search, batch: Batch) -> None:
        if search.learns and batch.form is self.problem.form:
            search.learn(batch.inputs, self.problem.compare.kinds(batch.expected))

    # Inputs outside the search's order.

    def solved(self, inputs: Sequence[Input], judged: Checker | None = None) -> Solved:
        """Where the leader itself is judged, any output will do that the hook does not rule out."""
        solved = Solved(self._posed(inputs), list(range(len(inputs))))
        leader = self.leader
        if not leader:
            results = enumerate(solved.batch.expected)
            return solved.only([place for place, result in results if result is not UNSTATED])
        if judged is leader.checker:
            return solved
        places, outputs = self._passed_soon(leader.checker, solved.batch)
        solved = solved.only(places)
        batch = self.with_results_of(leader.checker, solved.batch.filled(outputs))
        solved = solved._replace(batch=batch)
        for other in self.others:
            if other.checker is not judged:
                places, _ = self._passed_soon(other.checker, solved.batch)
                solved = solved.only(places)
        return solved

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

    def stand_ins(self) -> list[Case]:
        """A few small inputs with their results, for where no case is written."""
        if not (self.can_give_results and self.problem.is_searchable):
            return []
        inputs = next(iter(Search(self.space, Settings())), [])
        return cases_of([self.solved(sorted(inputs, key=size_of)[:_STAND_INS]).batch])

    # Outputs as results.

    def with_results_of(self, leader: Checker, batch: Batch) -> Batch:
        """The batch with the leader's outputs in the form that the written results have."""
        if not batch:
            return batch
        if not self._model:
            self._model.append(self._model_result(batch.expected))
        [like] = self._model
        if batch.cases is None:
            return replace(batch, expected=as_results(leader, like, batch.expected))
        results = list(batch.expected)
        for place, case in enumerate(batch.cases):
            if case.expected is UNSTATED:
                [results[place]] = as_results(leader, like, [results[place]])
        return replace(batch, expected=results)

    def _model_result(self, outputs: Sequence[Outcome]) -> Outcome:
        """With no written result, a program that prints only literals is taken to give values."""
        like = written_result(self.problem)
        if like is not UNSTATED or not self.problem.is_flexible:
            return like
        if not all(isinstance(got, Printed) for got in outputs):
            return UNSTATED
        values = [next(as_values(got.text, None), "") for got in outputs]
        if _PRINTED_AS_LITERALS.issuperset(map(type, values)):
            return max(values, key=size_of)
        return UNSTATED


def disagreement(failure: Failure | None, leader: Contestant | None) -> Evidence:
    """A reference that crashes is plainly at fault. One that differs from the leader may not be."""
    if failure and failure.verdict is Verdict.WRONG and leader:
        return Evidence(disagrees_with=leader.solution.file)
    return Evidence()


def constants_of(solution: Solution) -> list[Constant]:
    return constants_in(solution.source, is_python=solution.language.is_python)
