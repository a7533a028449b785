"""The cases of a problem that says `sequence: true`."""

from collections.abc import Sequence
from dataclasses import replace

from golfcheck.core.cases import Case, Form
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.nodes import Node
from golfcheck.reading.cases import Ranges, read_case


def read_term(node: Node, ranges: Ranges) -> Case:
    """An item of `cases`, which may be a bare term."""
    if isinstance(node.content, dict):
        return read_case(node, ranges)
    return Case((), Form.ARGS, node.value(), None, node.file, node.line)


def first_index(cases: Sequence[Case], ranges: Ranges) -> int:
    """Terms count from 1, unless a case or the range has the index 0."""
    has_zero = any(case.input == (0,) for case in cases) or any(r and 0 in r for r in ranges)
    return 0 if has_zero else 1


def numbered(cases: Sequence[Case], ranges: Ranges) -> list[Case]:
    """The cases, each with its index. One that has none follows the case before it."""
    index, terms = first_index(cases, ranges) - 1, []
    for case in cases:
        input = case.input or (index + 1,)
        if (
            case.form is not Form.ARGS
            or len(input) > 1
            or type(input[0]) is not int
            or input[0] < 0
        ):
            cause = "a case of a sequence has one argument: its index, from 0 or from 1"
            raise GolfcheckError(cause, case.file, case.line)
        [index] = input
        terms.append(replace(case, input=input))
    return terms
