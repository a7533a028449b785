"""The `inputs` of a case file: each parameter with its range."""

from collections.abc import Mapping

from golfcheck.core.notation.nodes import Node
from golfcheck.rules.ranges.base import Range
from golfcheck.rules.ranges.inputs import Inputs
from golfcheck.rules.ranges.keys import named_bounds
from golfcheck.rules.ranges.kinds import read_range

Parameters = Mapping[str, Range | None]
"""A parameter that is only named has no range."""

_MOST_ITEMS = 1_000_000  # in the smallest input; with more, not one could be tried in good time


def read_parameters(node: Node) -> tuple[Parameters, list[str]]:
    """The parameters, and warnings about their ranges."""
    parameters: dict[str, Range | None] = {}
    warnings: list[str] = []
    fields = node.fields('"inputs"')
    if list(fields) == ["argv", "stdin"]:  # such a function is called with stdin first
        fields = dict(reversed(fields.items()))
    for name, field in fields.items():
        is_only_named = field.blank or (field.bare and field.value() is None)
        if is_only_named:
            parameters[name] = None
            continue
        span = _read(field, parameters)
        _check(name, span, field)
        parameters[name] = span
        warnings += [str(field.error(warning)) for warning in span.warnings()]
    return parameters, warnings


def inputs_of(parameters: Parameters) -> Inputs | None:
    """The range of a whole input, if every parameter has one."""
    ranges = tuple(span for span in parameters.values() if span)
    if not ranges or len(ranges) < len(parameters):
        return None
    if any(span.names_a_parameter for span in ranges):
        from golfcheck.rules.ranges.related import RelatedInputs

        return RelatedInputs(ranges)
    return Inputs(ranges)


def _read(node: Node, earlier: Parameters) -> Range:
    if not named_bounds(node):
        return read_range(node)
    from golfcheck.rules.ranges.dependent import read_dependent  # which imports most kinds

    return read_dependent(node, earlier)


def _check(name: str, span: Range, node: Node) -> None:
    if span.fewest_items > _MOST_ITEMS:
        raise node.error("the smallest input of this range has over a million items")
    if name == "stdin" and not span.is_text:
        raise node.error(
            "stdin is text, so its range must be text, pattern, lines, or one_of texts"
        )
    if name == "argv" and not span.types <= {list[str], list}:
        raise node.error("argv is a list of text, as in {list: {text: abc, length: 1}, length: 2}")
