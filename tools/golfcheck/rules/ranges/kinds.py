"""Every kind of range, and reading one from a case file."""

from importlib import import_module

from golfcheck.core.notation.nodes import Node
from golfcheck.rules.ranges.base import Range, ReadRange
from golfcheck.rules.ranges.keys import Fields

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


def read_range(node: Node, read_nested: ReadRange | None = None) -> Range:
    """The range that a mapping such as `{text: ab, length: 0..3}` describes."""
    fields = node.fields(_WHAT)
    kinds = [kind_of(key) for key in fields if key in KINDS]
    if len(kinds) != 1:
        _refuse_unknown_keys(node)
        raise node.error(f"a range needs just one of: {', '.join(KINDS)}")
    [kind] = kinds
    _check_keys(node, fields, kind)
    span = kind.read(fields, read_nested or read_range)
    if "sorted" in fields or "distinct" in fields:
        from golfcheck.rules.ranges.arranged import Arranged

        return Arranged.as_asked(span, fields)
    return span


def _check_keys(node: Node, fields: Fields, kind: type[Range]) -> None:
    for key, field in fields.items():
        if key not in kind.schema:
            _refuse_unknown_keys(node)
            raise field.error(f'"{kind.key}" has no {key}')
    for key in kind.required_keys():
        if key not in fields:
            what = key if key.endswith("s") else f"a {key}"
            example = kind.schema[key]["examples"][0]
            raise node.error(f'"{kind.key}" needs {what}, as in {key}: {example}')


def _refuse_unknown_keys(node: Node) -> None:
    """Those that no kind has. To know them takes every kind, so this is for a faulty range only."""
    known = [key for name in KINDS for key in kind_of(name).schema]
    node.fields(_WHAT, dict.fromkeys(known))
