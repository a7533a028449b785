"""From a problem's cases to an `inputs:` block."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.literals import as_text
from golfcheck.core.notation.yaml_parser import parse
from golfcheck.core.outcomes import UNSTATED, Raised
from golfcheck.core.values import identity
from golfcheck.inputs.inference.clues import Annotation, Clues
from golfcheck.inputs.inference.relations import related
from golfcheck.inputs.inference.texts import Spec
from golfcheck.inputs.inference.values import ValueInference
from golfcheck.problem.problem import Problem
from golfcheck.rules.ranges.parameters import read_parameters

_MOST_CASES, _MOST_BYTES = 1000, 10**6  # beyond which the cases are sampled
_STREAMS = {"stdin": Annotation("str"), "argv": Annotation("list", (Annotation("str"),))}


def inferred(problem: Problem, clues: Clues) -> tuple[Problem, str] | None:
    """The problem as if it had an inferred `inputs:` block, and that block.

    A range that is written is kept. None means that nothing beyond the cases can be inferred.
    """
    cases = _examples(problem)
    if not (names := _names(problem, cases, clues)):
        return None
    annotations = [annotation for _, annotation in clues.parameters] + [Annotation()] * len(names)
    if problem.form.streams:
        annotations = [_STREAMS[name] for name in names]
    if not cases and not all(annotation.name for annotation in annotations[: len(names)]):
        return None
    columns = {name: [case.input[n] for case in cases] for n, name in enumerate(names)}
    if not cases:  # then nothing suggests that numbers are small
        pairs = zip(names, annotations, strict=False)
        columns = {name: [-1000, 1000] if type_.name == "int" else [] for name, type_ in pairs}
    trusts_form = _show_the_form(cases)
    values = ValueInference([case.input for case in cases], clues, trusts_form)
    specs = {
        name: values.spec(columns[name], annotation)
        for name, annotation in zip(names, annotations, strict=False)
        if not problem.parameters.get(name)
    }
    for choice in (related(specs, columns), specs) if trusts_form and cases else (specs,):
        written = {name: span.describe() for name, span in problem.parameters.items() if span}
        lines = {name: written.get(name) or _yaml(choice[name]) for name in names}
        block = "inputs:\n" + "".join(f"  {_key(name)}: {text}\n" for name, text in lines.items())
        try:
            parameters, _ = read_parameters(parse(block, problem.file).fields("")["inputs"])
        except GolfcheckError:  # it is past one of the limits on ranges
            continue
        ranged = replace(problem, parameters=parameters)
        if ranged.range and ranged.range.size <= len(cases):
            written_inputs = {identity(case.input) for case in cases}
            if written_inputs.issuperset(map(identity, ranged.range.smallest_first())):
                return None
        return ranged, block
    return None


def _examples(problem: Problem) -> list[Case]:
    """The cases that show what a valid input is like."""
    cases = [
        c for c in problem.cases if c.form is problem.form and not isinstance(c.expected, Raised)
    ]
    arities = Counter(len(case.input) for case in cases)
    usual = max(arities, key=arities.__getitem__, default=0)
    cases = [case for case in cases if len(case.input) == usual]
    cases = cases[:: 1 + len(cases) // _MOST_CASES]
    return cases[:: 1 + sum(len(identity(case.input)) for case in cases) // _MOST_BYTES]


def _names(problem: Problem, cases: Sequence[Case], clues: Clues) -> list[str]:
    if problem.parameter_names:
        return problem.parameter_names
    own = [name for name, _ in clues.parameters if name not in ("stdin", "argv")]
    count = len(cases[0].input) if cases else len(own)
    return own[:count] if len(own) >= count else [f"arg{n + 1}" for n in range(count)]


def _show_the_form(cases: Sequence[Case]) -> bool:
    """Whether what the inputs have in common is likely to be a rule.

    If every result is the same, or is just the input, it may as well be the cause of that: the
    lists that "is it sorted?" calls true are all sorted.
    """
    stated = [case for case in cases if case.expected is not UNSTATED]
    are_same = all(case.expected == stated[0].expected for case in stated)
    are_inputs = all(case.input[:1] == (case.expected,) for case in stated)
    return len(stated) < 2 or not (are_same or are_inputs)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z_]\w*", name) else flow(name)


def _yaml(value: Spec | Any) -> str:
    match value:
        case dict():
            return f"{{{', '.join(f'{key}: {_yaml(item)}' for key, item in value.items())}}}"
        case list():
            return f"[{', '.join(map(_yaml, value))}]"
        case (low, high):
            return as_text(low) if low == high else f"{as_text(low)}..{as_text(high)}"
    return str(value)
