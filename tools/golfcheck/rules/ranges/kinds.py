"""Every kind of range, and reading one from a case file."""

from collections.abc import Callable
from importlib import import_module

from golfcheck.core.notation.nodes import Node
from golfcheck.rules.ranges.base import Range

# By key: the module and the class. A problem uses few, and importing all would slow every start.
KINDS = {
    "int": ("integers", "Integers"),
    "float": ("floats", "Floats"),
    "text": ("texts", "Texts"),
    "pattern": ("patterns", "Patterns"),
    "one_of": ("choice", "Choice"),
    "list": ("lists", "Lists"),
    "lines": ("lines", "Lines"),
    "grid": ("grids", "Grids"),
    "tuple": ("tuples", "Tuples"),
    "any": ("alternatives", "Alternatives"),
    "tree": ("trees", "Trees"),
}
_WHAT = "a range, such as {int: 1..9},"


def kind_of(key: str) -> type[Range]:
    module, name = KINDS[key]
    kind: type[Range] = getattr(import_module(f"golfcheck.rules.ranges.{module}"), name)
    return kind


def read_range(node: Node, read_nested: Callable[[Node], Range] | None = None) -> Range:
    """The range that a mapping such as `{text: ab, length: 0..3}` describes."""
    fields = node.fields(_WHAT)
    kinds = [kind_of(key) for key in fields if key in KINDS]
    if len(kinds) != 1 or fields.keys() - kinds[0].schema:
        node.fields(_WHAT, dict.fromkeys(key for name in KINDS for key in kind_of(name).schema))
    if len(kinds) != 1:
        raise node.error(f"a range needs just one of: {', '.join(KINDS)}")
    [kind] = kinds
    for key in fields.keys() - kind.schema:
        raise fields[key].error(f'"{kind.key}" has no {key}')
    for key in (key for key in kind.required_keys() if key not in fields):
        what, example = key if key.endswith("s") else f"a {key}", kind.schema[key]["examples"][0]
        raise node.error(f'"{kind.key}" needs {what}, as in {key}: {example}')
    span = kind.read(fields, read_nested or read_range)
    if fields.keys() & {"sorted", "distinct"}:
        from golfcheck.rules.ranges.arranged import Arranged

        return Arranged.as_asked(span, fields)
    return span
