"""The `inputs` of a case file."""

from collections.abc import Mapping

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.nodes import Node
from golfcheck.rules.ranges.base import Range
from golfcheck.rules.ranges.kinds import read_range

_MAX_ITEMS = 1_000_000


def read_parameters(node: Node) -> tuple[dict[str, Range | None], list[str]]:
    """Each parameter's range, or None for one that is only named; and warnings about the ranges."""
    parameters: dict[str, Range | None] = {}
    warnings: list[str] = []
    fields = node.fields('"inputs"')
    if list(fields) == ["argv", "stdin"]:  # such a function is called with stdin first
        fields = dict(reversed(fields.items()))
    for name, spec in fields.items():
        only_named = spec.blank or (spec.bare and spec.value() is None)
        parameters[name] = span = None if only_named else _read(spec, parameters)
        if span is None:
            continue
        if span.fewest_items > _MAX_ITEMS:
            raise spec.error("the smallest input of this range has over a million items")
        if name == "stdin" and not span.is_text:
            raise spec.error(
                "stdin is text, so its range must be text, pattern, lines, or one_of texts"
            )
        if name == "argv" and not span.is_list_of_text:
            raise spec.error(
                "argv is a list of text, as in {list: {text: abc, length: 1}, length: 2}"
            )
        warnings += (str(spec.error(warning)) for warning in span.warnings())
    return parameters, warnings


def _read(node: Node, earlier: Mapping[str, Range | None]) -> Range:
    try:
        return read_range(node)
    except GolfcheckError:  # a bound may be a name. Any other error is raised again
        from golfcheck.rules.ranges.dependent import read_parameter

        return read_parameter(node, earlier)
