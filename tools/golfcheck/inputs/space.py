"""The inputs that a problem allows."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random

from golfcheck.core.outcomes import Raised
from golfcheck.core.values import Input, copied, identity, size_of
from golfcheck.inputs.generator import Generator
from golfcheck.problem.problem import Problem

_WRITTEN = 64


class Space:
    """A problem's range and its hooks `valid` and `generate`, together."""

    def __init__(self, problem: Problem, *, uses_range: bool = True) -> None:
        self.problem, self.range = problem, problem.range if uses_range else None
        self.generator = problem.hooks.generate and Generator(problem, problem.hooks.generate)
        raising = (case.input for case in problem.cases if isinstance(case.expected, Raised))
        self._raising = {identity(i) for i in raising if self.generator or self.in_range(i)}

    def in_range(self, input: Input) -> bool:
        return self.range is not None and input in self.range

    def valid(self, inputs: Sequence[Input]) -> Sequence[Input]:
        """Those that the challenge does not rule out, by the hook or by a case that must raise."""
        if self._raising:
            inputs = [input for input in inputs if identity(input) not in self._raising]
        hook = self.problem.hooks.valid
        if hook is None:
            return inputs
        pairs = zip(inputs, copied(inputs), strict=True)  # the hook may change what it is given
        return [input for input, copy in pairs if hook(*copy)]

    def from_hook(self, rng: Random) -> Iterator[Input]:
        """The inputs that `generate` makes, without end."""
        return self.generator.inputs(rng) if self.generator else iter(())

    @cached_property
    def written_inputs(self) -> list[Input]:
        """Some of the written ones that are in range."""
        cases = self.problem.cases
        inputs = (case.input for case in cases[:: 1 + len(cases) // _WRITTEN])
        return list(filter(self.in_range, inputs))

    @cached_property
    def examples(self) -> list[Input]:
        """A few inputs in range to put constants into: small ones, but with no part empty."""
        made = islice(self.range.samples(Random(0)), 8) if self.range else ()
        inputs = sorted(self.written_inputs, key=size_of) + sorted(made, key=size_of)
        return sorted(inputs, key=lambda input: any(v in ("", [], ()) for v in input))[:8]
