"""The inputs that a problem allows."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random

from golfcheck.core.outcomes import Raised
from golfcheck.core.values import Input, copied, identity, size_of
from golfcheck.inputs.generator import Generator
from golfcheck.problem.problem import Problem

_WRITTEN = 64  # cases that are edited; to see whether each of thousands is in range is slow
_EXAMPLES = 8


class Space:
    """A problem's range and its hooks `valid` and `generate`, together."""

    def __init__(self, problem: Problem, *, uses_range: bool = True) -> None:
        self.problem = problem
        self.range = problem.range if uses_range else None
        self.generator: Generator | None = None
        if problem.hooks.generate:
            self.generator = Generator(problem, problem.hooks.generate)
        raising = [case.input for case in problem.cases if isinstance(case.expected, Raised)]
        if not self.generator:  # then only those in range can come up
            raising = list(filter(self.in_range, raising))
        self._raising = set(map(identity, raising))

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
        if not self.generator:
            return iter(())
        return self.generator.inputs(rng)

    @cached_property
    def written_inputs(self) -> list[Input]:
        """Some of the written ones that are in range."""
        cases = self.problem.cases
        inputs = (case.input for case in cases[:: 1 + len(cases) // _WRITTEN])
        return list(filter(self.in_range, inputs))

    @cached_property
    def examples(self) -> list[Input]:
        """A few inputs in range to put constants into: small ones, but with no part empty."""
        if not self.range:
            return []
        made = islice(self.range.samples(Random(0)), _EXAMPLES)
        inputs = sorted(self.written_inputs, key=size_of) + sorted(made, key=size_of)
        return sorted(inputs, key=_has_an_empty_part)[:_EXAMPLES]


def _has_an_empty_part(input: Input) -> bool:
    return any(value in ("", [], ()) for value in input)
