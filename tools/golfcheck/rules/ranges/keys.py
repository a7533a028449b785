"""Reading and writing the keys that several kinds of range share, such as bounds."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.literals import literal
from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.reader import read_int

Fields = Mapping[str, Node]
Schema = dict[str, Any]
Container = type[list[Any]] | type[tuple[Any, ...]]

NAMED = r"(-?)(?:([0-9]+) *\* *)?(len\()?([A-Za-z_]\w*)\)?(?: *\* *([0-9]+))?(?: *([-+] *[0-9]+))?"
"""A bound that names a parameter, such as `n`, `-n`, `len(a)-1` or `2*n`."""

# The keys that have bounds.
_NUMBER_KEYS = ("int", "float")
COUNT_KEYS = ("length", "rows", "columns", "depth")


class Empty(GolfcheckError):
    """A range has no values. That is no fault in one whose bounds depend on another parameter."""

    @classmethod
    def at(cls, node: Node, message: str) -> "Empty":
        return cls(message, node.file, node.line)


# For the JSON Schema.


def bounds_schema(description: str, number: str = "-?[0-9]+") -> Schema:
    end = f"({number}|{NAMED})"
    pattern = rf"^ *{end}( *\.\. *{end})? *$"
    return {"description": description, "type": ["string", "number"], "pattern": pattern}


def count_schema(description: str, example: str) -> Schema:
    """For bounds that cannot be negative."""
    counts = {"minimum": 0, "multipleOf": 1, "examples": [example]}
    return bounds_schema(description, "[0-9]+") | counts


def range_schema(description: str) -> Schema:
    return {"description": description, "$ref": "#/definitions/range"}


def ranges_schema(description: str) -> Schema:
    items = {"$ref": "#/definitions/range"}
    return {"description": description, "type": "array", "minItems": 1, "items": items}


LENGTH_SCHEMA = count_schema("SHORTEST..LONGEST, or one exact length.", "0..6")
CONTAINER_SCHEMA = {
    "description": "What a Python function is given.",
    "enum": ["list", "tuple"],
    "default": "list",
}


# Reading.


def bounds_as_typed(node: Node, number: str) -> tuple[str, str] | None:
    """The ends of `LOW..HIGH`, or of one number, if they match the pattern `number`."""
    if not isinstance(node.content, str):
        return None
    match = re.fullmatch(rf"({number})(?: *\.\. *({number}))?", node.content.strip())
    if not match:
        return None
    return match[1], match[2] or match[1]


def check_order(node: Node, low: float, high: float) -> None:
    if low > high:
        raise Empty.at(node, f"{node.content} is empty; the lower bound comes first")


def read_bounds(node: Node) -> tuple[int, int]:
    ends = bounds_as_typed(node, "-?[0-9]+")
    if not ends:
        raise node.error("write whole-number bounds as LOW..HIGH, as in 1..100, or one number")
    low, high = map(read_int, ends)
    check_order(node, low, high)
    return low, high


def read_count(node: Node, what: str = "a length") -> tuple[int, int]:
    fewest, most = read_bounds(node)
    if fewest < 0:
        raise node.error(f"{what} cannot be negative")
    return fewest, most


def read_as(fields: Fields, schema: Mapping[str, Any]) -> str:
    """The word after the key `as`."""
    if "as" not in fields:
        return str(schema["default"])
    return fields["as"].word('"as"', schema["enum"])


def read_container(fields: Fields) -> Container:
    if read_as(fields, CONTAINER_SCHEMA) == "tuple":
        return tuple
    return list


# Bounds that name a parameter.


def named_bounds(node: Node) -> list[tuple[str, Node, re.Match[str]]]:
    """Each in a range's node, at any depth: its key, that key's value, and its match of NAMED."""
    found = []

    def note(key: str, bounds: Node) -> Node:
        for text in ends_of(bounds):
            match = re.fullmatch(NAMED, text)
            if match and text.count("(") == text.count(")"):
                found.append((key, bounds, match))
        return bounds

    with_bounds(node, note)
    return found


def ends_of(node: Node) -> list[str]:
    """The texts around `..`. One text alone is both ends."""
    if not isinstance(node.content, str):
        return []
    ends = [end.strip() for end in node.content.split("..")]
    if len(ends) == 1:
        return ends * 2
    return ends


def with_bounds(node: Node, change: Callable[[str, Node], Node]) -> Node:
    """A range's node, with `change` made to each pair of bounds in it."""
    if isinstance(node.content, list):
        return replace(node, content=[with_bounds(item, change) for item in node.content])
    if isinstance(node.content, str):
        return node

    def changed(key: str, value: Node) -> Node:
        says_square = key == "columns" and value.content == "rows"
        if key == "one_of" or says_square:
            return value
        if key in _NUMBER_KEYS or key in COUNT_KEYS:
            return change(key, value)
        return with_bounds(value, change)

    content = {key: changed(key.text, value) for key, value in node.content.items()}
    return replace(node, content=content)


# Writing.


def describe_bounds(low: float, high: float) -> str:
    if low == high:
        return literal(low)
    return f"{literal(low)}..{literal(high)}"


def with_key(description: str, key: str) -> str:
    """The description of a range, with a further key."""
    return f"{description[:-1]}, {key}}}"


def with_container(description: str, container: Container) -> str:
    if container is list:
        return description
    return with_key(description, "as: tuple")
