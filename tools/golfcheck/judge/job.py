"""A job: all that the judge is asked, as one value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.inputs.generator import hook_gives_results
from golfcheck.inputs.space import Space
from golfcheck.judge.budget import Clock, own_time
from golfcheck.judge.results import Progress
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution


class Beyond(Enum):
    """What answers are held to, beyond the written cases."""

    NOTHING = auto()
    REFERENCE = auto()  # on inputs from the range, or from the hook `generate`
    HOOK = auto()  # `generate` gives each input with its result, and there is no reference
    INFERRED = auto()  # the reference, on a range that is inferred from the cases
    EACH_OTHER = auto()


class _Hook(NamedTuple):
    """What came of asking `generate` for an input."""

    gives_results: bool
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class Job:
    """A problem, its solutions and the settings."""

    problem: Problem
    references: Sequence[Solution]
    answers: Sequence[Solution]
    settings: Settings
    only_cases: Sequence[Case] | None = None  # in place of the problem's written cases
    last_failures: Mapping[str, Case] = field(default_factory=dict)  # to try first, by file
    examples: Sequence[Case] = ()  # further cases that an answer's forms must fit
    are_rivals: bool = True  # versions of one answer are not, so they are never compared
    clock: Clock = own_time
    tell: Callable[[Progress], None] = lambda progress: None

    @property
    def cases(self) -> Sequence[Case]:
        if self.only_cases is None:
            return self.problem.cases
        return self.only_cases

    @cached_property
    def beyond(self) -> Beyond:
        problem = self.problem
        if self.settings.inputs == 0:
            return Beyond.NOTHING
        if self.references and problem.is_searchable:
            return Beyond.REFERENCE
        if self.references and problem.is_inferable:
            return Beyond.INFERRED
        if self.references:
            return Beyond.NOTHING
        if self._hook.gives_results:
            return Beyond.HOOK
        has_one_result = not (problem.random or problem.has_other_right_results)
        if self.has_range and has_one_result and self.are_rivals:
            return Beyond.EACH_OTHER
        return Beyond.NOTHING

    @property
    def has_range(self) -> bool:
        """Whether the user has asked for generated inputs."""
        problem = self.problem
        is_given = problem.is_searchable or (problem.infers and problem.is_inferable)
        return is_given and self.settings.inputs != 0

    @property
    def has_results(self) -> bool:
        """Whether anything can give the result of a new input."""
        return bool(self.references) or self.beyond is Beyond.HOOK

    @property
    def is_guessing(self) -> bool:
        """Whether the generated inputs, or their results, may be other than the challenge's."""
        return self.beyond in (Beyond.INFERRED, Beyond.EACH_OTHER)

    @cached_property
    def space(self) -> Space:
        """A hook that stands in for the reference knows only the inputs that it makes itself."""
        return Space(self.problem, uses_range=self.beyond is not Beyond.HOOK)

    @property
    def warnings(self) -> list[str]:
        problem = self.problem
        warnings = list(problem.warnings)
        if self.has_range and not self.references:
            warnings += self._hook.warnings
        if self.settings.exhaustive and not (self.has_range or problem.random):
            warnings.append(f'{problem.file}: there are no "inputs" to exhaust')
        return warnings

    @cached_property
    def _hook(self) -> _Hook:
        warnings: list[str] = []
        return _Hook(hook_gives_results(self.problem, warnings), warnings)

    def check_there_is_something_to_try(self) -> None:
        problem = self.problem
        if problem.cases or (self.has_range and self.has_results):
            return
        advice = "give a file of cases, or --ref and --range"
        if problem.is_in_a_workspace:
            advice = f'add a case with "golfcheck add {problem.name} ARG..."'
        message = f"nothing can be tried, since it has no cases{self._what_else_lacks()}; {advice}"
        raise GolfcheckError(message, problem.file)

    def _what_else_lacks(self) -> str:
        problem = self.problem
        if problem.is_searchable or problem.infers:
            if self.references:
                return ", and --inputs is 0"
            return f", and there is no {problem.reference_name}"
        for name, span in problem.parameters.items():
            if span is None:
                return f", and the parameter {name} has no range"
        return ' and no range under "inputs"'
