"""The harness's side of confined.py, which runs candidates by the thousand in a few processes."""

import marshal
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import Any, Self

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Raised
from golfcheck.core.values import Reduced
from golfcheck.judge.checker import Checker
from golfcheck.problem.problem import Limits, Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.compare.exact import Equal, Grid, Strict
from golfcheck.rules.forms.options import Options
from golfcheck.run import wire
from golfcheck.run.runner import Runner, Unrunnable
from golfcheck.run.threads import each

PATIENCE = 0.05  # seconds that a candidate may take, at the least, before its process is killed

_MEMORY = 256  # MiB: a candidate that fills more would take long over it
_OVERHEAD = 5e-6  # seconds for each input, beside the run itself


@dataclass(frozen=True)
class Observed:
    """An input, with the time that the original takes on it."""

    case: Case
    seconds: float
    data: bytes = b""  # the input, as the worker takes it
    output: bytes = b""  # of the original, which is not safe to read outside the worker


class Worker:
    """It compares candidates with the `original`. Inputs are named by their places in `store`."""

    def __init__(self, runner: Runner, answer: Solution, original: Checker) -> None:
        self.runner, self._answer, self._original = runner, answer, original
        self._editions = count()
        self.store([])

    @classmethod
    def start(cls, answer: Solution, original: Checker) -> Self | None:
        """It is confined and limited like the answer, and runs on the answer's Python."""
        problem, convention = original.problem, original.runner.convention
        if convention.is_endless or answer.options.output in ("raises", "status", "exit_code"):
            return None
        limits = Limits(problem.limits.time, min(problem.limits.memory, _MEMORY))
        script = Path(__file__).with_name("confined.py").read_bytes()
        options = Options(kind="function", python=answer.options.python)
        with suppress(Unrunnable):  # as on Python 2, and on Windows
            runner = Runner(
                original.runner.runtime,
                Problem(name=problem.name, file=problem.file, entry="serve", limits=limits),
                Solution(answer.file, script, answer.language, options=options),
            )
            return cls(runner, answer, original)
        return None

    def store(self, inputs: Sequence[Observed]) -> None:
        """Leave the job where the worker can read it, under a name that it has not yet read."""
        runner, compare = self._original.runner, self._original.comparison
        is_plain = not runner.convention.respells_outputs
        is_exact = compare.is_true_or_false or type(compare) in (Equal, Strict, Grid)
        job = {
            "inputs": [(input.data, input.output, input.seconds) for input in inputs],
            "is_program": runner.kind == "program",
            "entry": runner.problem.entry,
            "orders": runner.convention.worker_orders,
            "only_truth": is_plain and compare.is_true_or_false,
            "takes_tuples": compare.same_values([0], (0,)),
            "takes_iterators": compare.same_values([0], Reduced("map", [0], False)),
            "is_lenient": is_plain and not is_exact,
        }
        self._job = f"job{next(self._editions)}"
        (self.runner.build.folder / self._job).write_bytes(marshal.dumps(job))

    def observe(self, cases: Sequence[Case], seconds: float) -> list[Observed]:
        """Without those on which the original does not do here what the judge would have it do."""
        data, source = list(map(self._encoded, cases)), self._whole(self._answer.source)
        replies = self._ask("observe", [(source, one) for one in data], seconds)
        found = []
        for case, one, reply in zip(cases, data, replies, strict=True):
            match reply:
                case [float(spent), raised, bytes(output)]:
                    if raised == isinstance(case.expected, Raised):
                        found.append(Observed(case, spent + _OVERHEAD, one, output))
        return found

    def check(
        self, checks: Sequence[tuple[bytes, list[int]]], patience: float, seconds: float
    ) -> list[Any]:
        """For each source and places, what `check` in confined.py says, or how it was stopped."""
        asked = [(self._whole(source), places, patience) for source, places in checks]
        return self._ask("check", asked, PATIENCE + 5 * patience * seconds)

    def record(self, source: bytes, places: list[int], seconds: float) -> list[list[Any]]:
        asked = [(self._whole(source), places, seconds)]
        [rows] = self._ask("record", asked, 2 * PATIENCE + 5 * seconds)
        return [row for row in rows if type(row) is list] if type(rows) is list else []

    def _whole(self, source: bytes) -> bytes:
        options = self._answer.options
        if options.header or options.footer:
            return replace(self._answer, source=source).as_it_runs.source
        return source

    def _encoded(self, case: Case) -> bytes:
        runner = self._original.runner
        if runner.kind == "program":
            return wire.for_python(runner.convention.streams(case.input, case.form))
        return wire.for_python(next(iter(runner.convention.arguments([case.input])), None))

    def _ask(self, order: str, each_args: Sequence[tuple[Any, ...]], limit: float) -> list[Any]:
        runner, width = self.runner, min(self.runner.runtime.width, len(each_args))

        def ask(first: int) -> list[Any]:
            share = [(order, self._job, *args) for args in each_args[first::width]]
            with closing(runner.stream(share, runner.problem.form, lambda _: limit)) as stream:
                return list(chain.from_iterable(stream))

        shares = each(ask, range(width), width)
        return [shares[n % width][n // width] for n in range(len(each_args))]
