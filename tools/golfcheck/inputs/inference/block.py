"""From a problem's cases to an `inputs:` block."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.literals import as_text
from golfcheck.core.notation.yaml_parser import parse
from golfcheck.core.outcomes import UNSTATED, Raised
from golfcheck.core.values import identity
from golfcheck.inputs.inference.clues import Annotation, Clues
from golfcheck.inputs.inference.shapes import Spec
from golfcheck.inputs.inference.values import ValueInference
from golfcheck.problem.problem import Problem
from golfcheck.rules.ranges.parameters import read_parameters

# Beyond these, the cases are sampled.
_MOST_CASES = 1000
_MOST_BYTES = 10**6

_INTEGERS_WITH_NO_CASES = [-1000, 1000]  # since nothing then suggests that they are small
_FEWEST_BELOW_A_NUMBER = 3  # cases, to believe that one number is always below another
_FEWEST_BELOW_A_LENGTH = 2  # an index is a likelier thing
_STRIKING_LENGTH = 3  # two values that are both as long as this are so on purpose

_STREAMS = {"stdin": Annotation("str"), "argv": Annotation("list", (Annotation("str"),))}


def inferred(problem: Problem, clues: Clues) -> tuple[Problem, str] | None:
    """The problem as if it had an inferred `inputs:` block, and that block.

    A range that is written is kept. None means that nothing beyond the cases can be inferred.
    """
    cases = _examples(problem)
    names = _names(problem, cases, clues)
    if not names:
        return None
    annotations = _annotations(problem, names, clues)
    if not cases and not all(annotation.name for annotation in annotations.values()):
        return None
    columns = _columns(cases, annotations)
    trusts_form = _show_the_form(cases)
    values = ValueInference([case.input for case in cases], clues, trusts_form)
    unranged = [name for name in names if not problem.parameters.get(name)]
    specs = {name: values.spec(columns[name], annotations[name]) for name in unranged}
    found = None
    if trusts_form and cases:
        found = _with_block(problem, names, _related(specs, columns))
    if not found:
        found = _with_block(problem, names, specs)
    if not found or _has_only(cases, found[0]):
        return None
    return found


def _examples(problem: Problem) -> list[Case]:
    """The cases that show what a valid input is like."""
    cases = [case for case in problem.cases if case.form is problem.form]
    cases = [case for case in cases if not isinstance(case.expected, Raised)]
    if not cases:
        return []
    [(usual_arity, _)] = Counter(len(case.input) for case in cases).most_common(1)
    cases = [case for case in cases if len(case.input) == usual_arity]
    cases = cases[:: 1 + len(cases) // _MOST_CASES]
    size = sum(len(identity(case.input)) for case in cases)
    return cases[:: 1 + size // _MOST_BYTES]


def _names(problem: Problem, cases: Sequence[Case], clues: Clues) -> list[str]:
    if problem.parameter_names:
        return problem.parameter_names
    own = [name for name, _ in clues.parameters if name not in _STREAMS]
    if not cases:
        return own
    arity = len(cases[0].input)
    if len(own) >= arity:
        return own[:arity]
    return [f"arg{place + 1}" for place in range(arity)]


def _annotations(problem: Problem, names: Sequence[str], clues: Clues) -> dict[str, Annotation]:
    if problem.form.streams:
        return {name: _STREAMS[name] for name in names}
    annotations = dict.fromkeys(names, Annotation())
    for name, (_, annotation) in zip(names, clues.parameters, strict=False):
        annotations[name] = annotation
    return annotations


def _columns(cases: Sequence[Case], annotations: Mapping[str, Annotation]) -> dict[str, list[Any]]:
    """Each parameter's values."""
    columns = {}
    for place, (name, annotation) in enumerate(annotations.items()):
        if not cases and annotation.name == "int":
            columns[name] = _INTEGERS_WITH_NO_CASES
        else:
            columns[name] = [case.input[place] for case in cases]
    return columns


def _show_the_form(cases: Sequence[Case]) -> bool:
    """Whether what the inputs have in common is likely to be a rule.

    If every result is the same, or is just the input, it may as well be the cause of that: the
    lists that "is it sorted?" calls true are all sorted.
    """
    stated = [case for case in cases if case.expected is not UNSTATED]
    are_same = all(case.expected == stated[0].expected for case in stated)
    are_inputs = all(case.input[:1] == (case.expected,) for case in stated)
    return len(stated) < 2 or not (are_same or are_inputs)


def _has_only(cases: Sequence[Case], problem: Problem) -> bool:
    """Whether the problem's range has no input but those of the cases."""
    if not problem.range or problem.range.size > len(cases):
        return False
    written = {identity(case.input) for case in cases}
    return written.issuperset(map(identity, problem.range.smallest_first()))


# What holds between two parameters in every case: equal lengths, or one number below another.


@dataclass(frozen=True)
class _Amount:
    """A parameter's value or length in each case, as a bound would name it."""

    name: str
    key: str  # of its own bounds
    bounds: tuple[int, int]
    values: Sequence[int]

    @property
    def is_number(self) -> bool:
        return self.key == "int"

    def plus(self, offset: int) -> str:
        if not offset:
            return self.name
        return f"{self.name}{offset:+}"


def _related(specs: dict[str, Spec], columns: Mapping[str, Sequence[Any]]) -> dict[str, Spec]:
    """The ranges, each with bounds that name the nearest earlier parameter that it is tied to."""
    related = dict(specs)
    earlier: list[_Amount] = []  # the nearest first
    for name, spec in specs.items():
        amount = _amount(name, spec, columns[name])
        if not amount:
            continue
        ties = (tie(amount, other) for tie in (_equal, _ordered) for other in earlier)
        bounds = next(filter(None, ties), None)
        if bounds:
            related[name] = spec | {amount.key: bounds}
        if name.isidentifier() and name.isascii():  # no bound could name another
            earlier.insert(0, amount)
    return related


def _amount(name: str, spec: Spec, values: Sequence[Any]) -> _Amount | None:
    if "int" in spec:
        return _Amount(name, "int", spec["int"], values)
    if spec.keys() & {"list", "text", "pattern"}:
        return _Amount(f"len({name})", "length", spec["length"], list(map(len, values)))
    if "grid" in spec and spec.get("as") not in ("text", "lines"):
        return _Amount(f"len({name})", "rows", spec["rows"], list(map(len, values)))
    return None


def _equal(own: _Amount, other: _Amount) -> tuple[Any, Any] | None:
    """A length that is another, or a number that is a length. Off by one counts too."""
    if own.is_number and other.is_number:
        return None
    gaps = {ours - theirs for ours, theirs in zip(own.values, other.values, strict=True)}
    if gaps not in ({-1}, {0}, {1}):
        return None
    [gap] = gaps
    varies = len(set(own.values)) > 1
    is_striking = gap == 0 and own.key == other.key and max(own.values) >= _STRIKING_LENGTH
    if varies or is_striking:
        return other.plus(gap), other.plus(gap)
    return None


def _ordered(own: _Amount, other: _Amount) -> tuple[Any, Any] | None:
    """A number that is always below another, or below a length, as an index is."""
    pairs = set(zip(own.values, other.values, strict=True))
    gaps = [ours - theirs for ours, theirs in pairs]
    unequal = len(gaps) - gaps.count(0)
    low, high = own.bounds
    other_low, other_high = other.bounds
    if own.is_number and other.is_number:
        has_evidence = unequal >= _FEWEST_BELOW_A_NUMBER
        low = min(low, other_low)
        high = max(high, other_high)
    else:
        has_evidence = unequal >= _FEWEST_BELOW_A_LENGTH and low >= 0 and other_low >= 0
    if has_evidence and own.is_number and max(gaps) <= 0:
        return low, other.plus(max(*gaps, -1))
    if has_evidence and other.is_number and min(gaps) >= 0:
        return other.plus(min(*gaps, 1)), high
    return None


# Writing the block.


def _with_block(
    problem: Problem, names: Sequence[str], specs: Mapping[str, Spec]
) -> tuple[Problem, str] | None:
    """None if the block is past one of the limits on ranges."""
    block = "inputs:\n"
    for name in names:
        written = problem.parameters.get(name)
        text = written.describe() if written else _yaml(specs[name])
        block += f"  {_key(name)}: {text}\n"
    try:
        parameters, _ = read_parameters(parse(block, problem.file).fields("")["inputs"])
    except GolfcheckError:
        return None
    return replace(problem, parameters=parameters), block


def _key(name: str) -> str:
    if re.fullmatch(r"[A-Za-z_]\w*", name):
        return name
    return flow(name)


def _yaml(value: Spec | Any) -> str:
    match value:
        case dict():
            entries = [f"{key}: {_yaml(item)}" for key, item in value.items()]
            return "{" + ", ".join(entries) + "}"
        case list():
            return "[" + ", ".join(map(_yaml, value)) + "]"
        case (low, high) if low == high:
            return as_text(low)
        case (low, high):
            return f"{as_text(low)}..{as_text(high)}"
    return str(value)
