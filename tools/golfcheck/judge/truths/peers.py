"""With no reference, answers can only be set beside each other. A majority is no truth."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Outcome, ran_out_of
from golfcheck.core.values import Input
from golfcheck.inputs.inference.block import inferred
from golfcheck.inputs.inference.clues import Clues
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.contestant import Contestant
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.truths.truth import Solved, Truth, as_results, written_result
from golfcheck.problem.problem import Problem
from golfcheck.run.hosts import UNSPELLABLE
from golfcheck.run.runtime import Runtime

Outputs = Sequence[tuple[Checker, Outcome]]
"""What each answer gave for one input. One that could not finish has no say."""


def rivals(answers: Sequence[Contestant]) -> list[Contestant]:
    """Those that pass, but for any that is kept as an example of a failure."""
    return [one for one in answers if one.is_passing and not one.solution.options.verdict]


def among(runtime: Runtime, problem: Problem, answers: Sequence[Contestant]) -> "Peers | None":
    """None if there are no inputs to compare them on."""
    members = rivals(answers)
    if problem.is_searchable:
        return Peers(runtime, Space(problem), members, None)
    found = inferred(problem, Clues())
    if not found:
        return None
    problem, block = found
    return Peers(runtime, Space(problem), members, block)


class Peers(Truth):
    def __init__(
        self, runtime: Runtime, space: Space, members: Sequence[Contestant], inferred: str | None
    ) -> None:
        self.runtime = runtime
        self.space = space
        self.members = members
        self.inferred = inferred
        self._like = written_result(space.problem)

    @property
    def checkers(self) -> list[Checker]:
        return [member.checker for member in self.members if member.is_passing]

    def weighed(self, evidence: Evidence) -> Evidence:
        return evidence.as_doubt()

    def solved(self, inputs: Sequence[Input], judged: Checker | None = None) -> Solved:
        """The inputs on which all the others give one result."""
        others = [checker for checker in self.checkers if checker is not judged]
        results = {}
        for place, outputs in enumerate(self.outputs(others, inputs)):
            result = self.result_among(inputs[place], outputs)
            if result is not UNSTATED and self.all_give(inputs[place], result, outputs):
                results[place] = result
        kept = [inputs[place] for place in results]
        return Solved(Batch(self.space.problem.form, kept, list(results.values())), list(results))

    def outputs(self, checkers: Sequence[Checker], inputs: Sequence[Input]) -> list[Outputs]:
        columns = self.runtime.each(partial(outcomes_of, inputs), checkers)
        return by_input(len(inputs), dict(zip(checkers, columns, strict=True)))

    def result_among(self, input: Input, outputs: Outputs) -> Outcome:
        """The first output that could be a result. Where all raise, the input may be invalid."""
        for checker, got in outputs:
            if checker.comparison.accepts(input, UNSTATED, got):
                return as_results(checker, self._like, [got])[0]
        return UNSTATED

    def all_give(self, input: Input, result: Outcome, outputs: Outputs) -> bool:
        case = Case(input, self.space.problem.form, result)
        return all(checker.accepts(case, got) for checker, got in outputs)

    def differ(self, input: Input, outputs: Outputs) -> bool:
        result = self.result_among(input, outputs)
        return result is not UNSTATED and not self.all_give(input, result, outputs)


def outcomes_of(
    inputs: Sequence[Input], checker: Checker, has_time: Callable[[], bool] = lambda: True
) -> list[Outcome]:
    """For the first inputs, or all. A timeout ends them, since more such waits are too costly."""
    outcomes: list[Outcome] = []
    with closing(checker.runner.stream(inputs, checker.problem.form, checker.short_time)) as stream:
        for some in stream:
            outcomes += some
            if ran_out_of(some[-1]) == "time" or not has_time():
                break
    return outcomes


def by_input(count: int, columns: Mapping[Checker, Sequence[Outcome]]) -> list[Outputs]:
    """Each answer's outcomes, turned into each input's outputs."""
    rows: list[list[tuple[Checker, Outcome]]] = [[] for _ in range(count)]
    for checker, outcomes in columns.items():
        for place, got in enumerate(outcomes):
            if not (ran_out_of(got) or got is UNSPELLABLE):
                rows[place].append((checker, got))
    return list(rows)
