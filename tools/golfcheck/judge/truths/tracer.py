"""A copy of the leading reference that says which branches each input reaches."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import chain

from golfcheck.core.values import Input
from golfcheck.judge.checker import Checker
from golfcheck.judge.contestant import attempt
from golfcheck.rules.compare.exact import Equal
from golfcheck.rules.forms.options import Options
from golfcheck.run.runner import Runner, Unrunnable

# These limits are counts, and not times, so that a search repeats.
_MOST_STEPS = 150_000
_PATIENCE = 1000  # inputs in a row that reach nothing new


class Tracer:
    """It only guides the search, so whatever goes wrong with it just ends it."""

    def __init__(self, leader: Checker) -> None:
        self._leader = leader
        self._runner: Runner | None = None
        self._reached = 0  # a bit for each branch
        self._steps = 0
        self._fruitless = 0
        self._is_working = leader.solution.language.is_python and leader.runner.kind == "function"

    def pioneers(self, inputs: Sequence[Input]) -> list[Input]:
        """Those that reach a new branch, or come closer to one than any before."""
        found: list[Input] = []
        if self._is_working:
            self._is_working = False  # until this round has gone well
            with suppress(Unrunnable, TypeError, ValueError):
                attempt(partial(self._trace, inputs, found))
        return found

    def _trace(self, inputs: Sequence[Input], found: list[Input]) -> None:
        leader = self._leader
        runner = self._runner or self._start()
        if not runner:
            return
        began = runner.pace.seconds
        with closing(runner.stream(inputs, leader.problem.form, leader.short_time)) as stream:
            for input, (bits, steps) in zip(inputs, chain.from_iterable(stream), strict=True):
                self._steps += steps
                self._fruitless += 1
                new_branches = int(bits, 16) & ~self._reached
                if new_branches:
                    self._reached |= new_branches
                    self._fruitless = 0
                    found.append(input)
        leader.runner.pace.add_overhead(runner.pace.seconds - began)
        self._is_working = self._steps <= _MOST_STEPS and self._fruitless <= _PATIENCE

    def _start(self) -> Runner | None:
        from golfcheck.inputs.branches import with_probes

        runner = self._leader.runner
        solution = self._leader.solution
        source = with_probes(solution.source, runner.loaded.functions[0])
        if source:
            options = Options(order=solution.options.order)
            probed = replace(solution, source=source, options=options, mutated=True)
            problem = replace(runner.problem, compare=Equal(), entry="solve")
            self._runner = Runner(runner.runtime, problem, probed)
        return self._runner

    def close(self) -> None:
        if self._runner:
            self._runner.close()
