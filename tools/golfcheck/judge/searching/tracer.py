"""A copy of the leading reference that says which branches each input reaches."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import chain

from golfcheck.core.errors import CannotJudge
from golfcheck.core.values import Input
from golfcheck.judge.checker import Checker
from golfcheck.rules.compare.exact import Equal
from golfcheck.rules.forms.options import Options
from golfcheck.run.runner import Runner, Unrunnable

_MOST_STEPS = 150_000  # in all. Like the patience, it is a count, so that a search repeats
_PATIENCE = 1000  # inputs in a row that reach nothing new


class Tracer:
    """It only guides the search, so whatever goes wrong with it just ends it."""

    def __init__(self, leader: Checker) -> None:
        self._leader = leader
        self._runner: Runner | None = None
        self._reached = self._steps = self._fruitless = 0
        self._is_done = not (
            leader.solution.language.is_python and leader.runner.kind == "function"
        )

    def pioneers(self, inputs: Sequence[Input]) -> list[Input]:
        """Those that reach a new branch, or come closer to one than any before."""
        found: list[Input] = []
        if self._is_done:
            return found
        self._is_done = True
        with suppress(Unrunnable, CannotJudge, TypeError, ValueError):
            if not (runner := self._runner or self._start()):
                return found
            leader, began = self._leader, runner.pace.seconds
            with closing(runner.stream(inputs, leader.problem.form, leader.short_time)) as stream:
                for input, (bits, steps) in zip(inputs, chain.from_iterable(stream), strict=True):
                    self._steps, self._fruitless = self._steps + steps, self._fruitless + 1
                    if new := int(bits, 16) & ~self._reached:
                        self._reached, self._fruitless = self._reached | new, 0
                        found.append(input)
            leader.runner.pace.add_overhead(runner.pace.seconds - began)
            self._is_done = self._steps > _MOST_STEPS or self._fruitless > _PATIENCE
        return found

    def _start(self) -> Runner | None:
        from golfcheck.inputs.branches import with_probes

        runner, solution = self._leader.runner, self._leader.solution
        if source := with_probes(solution.source, runner.loaded.functions[0]):
            options = Options(order=solution.options.order)
            probed = replace(solution, source=source, options=options, mutated=True)
            problem = replace(runner.problem, compare=Equal(), entry="solve")
            self._runner = Runner(runner.runtime, problem, probed)
        return self._runner

    def close(self) -> None:
        if self._runner:
            self._runner.close()
