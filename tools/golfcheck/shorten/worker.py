"""Running candidates by the thousand, in a few hosts of run/'s worker."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, Stopped
from golfcheck.judge.checker import Checker
from golfcheck.problem.problem import Limits, Problem
from golfcheck.rules.forms.options import Options
from golfcheck.rules.forms.ways import Way
from golfcheck.run import wire
from golfcheck.run.runner import Runner
from golfcheck.shorten.recording import NOTES

PATIENCE = 0.05  # seconds that a candidate may take, at the least, before its process is killed
_MEMORY = 256  # MiB: a candidate that fills more would take long over it
_OUTPUT = 2**18  # bytes, likewise
_RECORDING = 0.016  # seconds for one source, after which no more of its runs start
_FEWEST_RECORDED = 3  # inputs


@dataclass(eq=False)
class Timed:
    """An input as the worker takes it, with what the original does on it."""

    case: Case
    data: bytes
    seconds: float
    outcome: Outcome = None  # of the original


Run = tuple[bytes, Timed, float]  # a source, an input, and the seconds that it may take


class Worker:
    """It is confined like the `original`, runs on its Python, and takes input in its forms."""

    def __init__(self, original: Checker) -> None:
        self._original = runner = original.runner
        problem = runner.problem
        limits = Limits(problem.limits.time, min(problem.limits.memory, _MEMORY))
        options = Options(kind="function", python=runner.solution.options.python)
        self.runner = Runner(
            runner.runtime,
            Problem(name=problem.name, file=problem.file, limits=limits),
            replace(runner.solution, source=b"lambda:0", options=options),
        )
        own = {"kind": runner.kind, "entry": problem.entry, **runner.convention.worker_orders}
        checking = {"versions": own, "output": _OUTPUT, **problem.compare.worker_orders}
        noting = {"versions": own | {"notes": NOTES}}
        self._checking = self.runner.variant(options, Way(worker_orders=checking))
        self._noting = self.runner.variant(options, Way(worker_orders=noting))

    def timed(self, cases: Sequence[Case], limit: float) -> list[Timed]:
        """Where the original gives no output, as by raising, it is allowed the whole `limit`."""
        source = self._original.solution.source
        inputs = [Timed(case, self._encoded(case), limit) for case in cases]
        outcomes = self.outcomes([(source, input, limit) for input in inputs])
        for input, outcome in zip(inputs, outcomes, strict=True):
            input.outcome = outcome
        runs = [(source, one, limit) for one in inputs if not isinstance(one.outcome, Stopped)]
        for (_, input, _), reply in zip(runs, self._ask(self._noting, runs), strict=True):
            match reply:
                case [float(seconds), _]:
                    input.seconds = seconds
        return inputs

    def outcomes(self, runs: Sequence[Run]) -> list[Outcome]:
        inputs = [input.case.input for _, input, _ in runs]
        return list(map(self._original.convention.output, self._ask(self._checking, runs), inputs))

    def rows(self, source: bytes, inputs: Sequence[Timed]) -> list[Any]:
        """What a source from recording.py notes, on as many of the inputs as time allows."""
        found = []
        runs = ((source, input, _RECORDING / _FEWEST_RECORDED) for input in inputs)
        spent = 0.0
        size = 2
        while spent < _RECORDING and (some := list(islice(runs, size))):
            for reply in self._ask(self._noting, some):
                match reply:
                    case [float(seconds), list(rows)]:
                        spent += seconds
                        found += [row for row in rows if type(row) is list]
            size *= 2
        return found

    def _encoded(self, case: Case) -> bytes:
        convention = self._original.convention
        if self._original.kind == "program":
            return wire.for_python(convention.streams(case.input, case.form))
        return wire.for_python(next(iter(convention.arguments([case.input])), None))

    def _ask(self, runner: Runner, runs: Sequence[Run]) -> list[Outcome]:
        requests = [(self._whole(source), input.data, seconds) for source, input, seconds in runs]
        stream = runner.stream(requests, runner.problem.form, lambda run: PATIENCE + 2 * run[-1])
        with closing(stream):
            return list(chain.from_iterable(stream))

    def _whole(self, source: bytes) -> bytes:
        solution = self._original.solution
        if solution.options.header or solution.options.footer:
            return replace(solution, source=source).as_it_runs.source
        return source
