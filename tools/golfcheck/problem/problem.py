"""A problem: all that one case file says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from golfcheck.core.cases import Case, Form, Hooks, most_telling
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import KIB, MAX_OUTPUT
from golfcheck.core.outcomes import AnyOf
from golfcheck.core.values import Input, size_of
from golfcheck.problem.casefile.rules import Rules
from golfcheck.reading.account import Account
from golfcheck.reading.cases import Ranges
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.exact import Equal, Grid
from golfcheck.rules.compare.quine import Quine
from golfcheck.rules.forms.options import Options
from golfcheck.rules.forms.sequences import Terms
from golfcheck.rules.forms.signature import Signature
from golfcheck.rules.ranges.inputs import Inputs
from golfcheck.rules.ranges.parameters import Parameters, inputs_of

_STAND_INS = 8  # inputs, where no case is written: enough to see what kind a file is


class Limits(NamedTuple):
    """Seconds a case, MiB of memory, and KiB of printed output."""

    time: float = 5
    memory: float = 1024
    output: float = MAX_OUTPUT // KIB


@dataclass(frozen=True, kw_only=True)
class Problem:
    """All that a case file says. Files are named from the root of the workspace."""

    name: str
    file: str
    title: str | None = None
    source: str | None = None
    description: str | None = None
    compare: Comparison = field(default_factory=Equal)
    par: int | None = None
    entry: str | None = None
    limits: Limits = Limits()
    parameters: Parameters = field(default_factory=dict)
    form: Form = Form.ARGS  # of generated and added inputs
    cases: tuple[Case, ...] = ()
    shared_cases: tuple[Case, ...] = ()  # under `together`, where `cases` are the runs they make
    kind: str | None = None  # "program" or "function", if every answer must be one
    options: Mapping[str, Options] = field(default_factory=dict)  # by file
    language_options: Mapping[str, Options] = field(default_factory=dict)
    hooks: Hooks = Hooks()
    includes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    pars: tuple[tuple[str, int], ...] = ()  # by language
    is_flexible: bool = False  # whether each answer may choose its forms of input and output
    is_sequence: bool = False
    has_either_index: bool = False  # whether an answer may count from 0 or from 1
    separator: str | None = None  # between values, where the challenge writes no brackets
    random: str | None = None  # "any" or "uniform", if the output is to be random
    rules: Rules = Rules()
    infers: bool = False  # `inputs: infer`
    reading: str | None = None  # a line that says how its cases were read, if not from a case file
    read: Account | None = None  # all about that, for a pasted text
    other_readings: tuple["Problem", ...] = ()  # of that text, which a solution may choose

    @property
    def is_guessed(self) -> bool:
        return bool(self.read and self.read.is_guessed)

    @property
    def is_in_doubt(self) -> bool:
        """Whether its cases are a guess that nothing has confirmed."""
        return bool(self.read and self.read.is_in_doubt)

    @cached_property
    def range(self) -> Inputs | None:
        """The range of its inputs, if every parameter has one."""
        return inputs_of(self.parameters)

    @property
    def written_cases(self) -> Sequence[Case]:
        """As its files list them."""
        return self.shared_cases or self.cases

    @property
    def is_searchable(self) -> bool:
        """Whether inputs can be generated for it."""
        return bool(self.range or self.hooks.generate)

    @property
    def is_inferable(self) -> bool:
        """Whether it lacks a range, and a difference in an inferred one would mean something."""
        if self.shared_cases:  # whose runs are nothing to go by
            return False
        has_no_one_result = self.random or isinstance(self.compare, Quine)
        return not (self.is_searchable or has_no_one_result or self.has_other_right_results)

    @cached_property
    def has_other_right_results(self) -> bool:
        """Whether an output that is not the reference's may be right, with no hook to tell."""
        has_several = any(isinstance(case.expected, AnyOf) for case in self.cases)
        return has_several and not self.compare.uses_hook

    @property
    def lets_answers_choose(self) -> bool:
        """Whether an answer's convention is searched for."""
        return self.is_flexible or self.is_sequence

    @property
    def is_of_the_championship(self) -> bool:
        """Whether its Python answers are held to the 2025 championship's rule."""
        return isinstance(self.compare, Grid) and self.entry is not None

    @property
    def is_in_a_workspace(self) -> bool:
        return self.file in (f"cases/{self.name}.yaml", f"cases/{self.name}.yml")

    @property
    def reference_name(self) -> str:
        """What a message calls the reference that it lacks."""
        if self.is_in_a_workspace:
            return f"reference/{self.name}.py"
        return "--ref FILE"

    @property
    def parameter_names(self) -> list[str]:
        return list(self.parameters or self.form.streams)

    @cached_property
    def signature(self) -> Signature:
        terms = None
        if self.is_sequence:
            first = _first_index(self.cases, list(self.parameters.values()))
            terms = Terms(first, {}, self.compare.accepts)
        return Signature(
            self.parameter_names,
            self.cases,
            terms,
            separator=self.separator,
            has_either_index=self.has_either_index,
        )

    @cached_property
    def known_cases(self) -> Sequence[Case]:
        """The written cases. Where there are none, the smallest inputs stand in for them."""
        if self.cases:
            return self.cases
        if not self.range:
            return [Case(())]
        smallest = islice(self.range.smallest_first(), _STAND_INS)
        return [Case(input, self.form) for input in smallest]

    @cached_property
    def sample(self) -> Case:
        """The input that a file is run on to see what kind it is. A program should print for it."""
        return most_telling(self.known_cases)

    def is_large(self, input: Input) -> bool:
        """Whether the input is larger than every written case."""
        return size_of(input) > self._largest_written

    @cached_property
    def _largest_written(self) -> int:
        return max(size_of(case.input) for case in self.known_cases)

    def takes_text(self, place: int) -> bool:
        """Whether an argument is always text: by its range, or else in every written case."""
        span = dict(enumerate(self.parameters.values())).get(place)
        if span:
            return span.is_text
        types = {type(case.input[place]) for case in self.cases if place < len(case.input)}
        return types == {str}


def numbered(cases: Sequence[Case], ranges: Ranges) -> list[Case]:
    """The terms of a sequence, each with its index. One that has none follows the one before it."""
    terms = []
    next_index = _first_index(cases, ranges)
    for case in cases:
        input = case.input or (next_index,)
        index = input[0]
        is_one_argument = case.form is Form.ARGS and len(input) == 1
        if not is_one_argument or type(index) is not int or index < 0:
            cause = "a case of a sequence has one argument: its index, from 0 or from 1"
            raise GolfcheckError(cause, case.file, case.line)
        terms.append(replace(case, input=input))
        next_index = index + 1
    return terms


def _first_index(cases: Sequence[Case], ranges: Ranges) -> int:
    """Terms count from 1, unless a case or the range has the index 0."""
    if any(case.input == (0,) for case in cases):
        return 0
    if any(0 in span for span in ranges if span):
        return 0
    return 1
