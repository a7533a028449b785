"""`LOW..HIGH`, as ranges write it."""

import re

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.literals import literal
from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.reader import read_int

NAMED = r"(-?)(?:([0-9]+) *\* *)?(len\()?([A-Za-z_]\w*)\)?(?: *\* *([0-9]+))?(?: *([-+] *[0-9]+))?"
"""A bound that names a parameter, such as `n`, `-n`, `len(a)-1` or `2*n`."""


def bounds_schema(description: str, number: str = "-?[0-9]+") -> dict[str, object]:
    end = f"({number}|{NAMED})"
    pattern = rf"^ *{end}( *\.\. *{end})? *$"
    return {"description": description, "type": ["string", "number"], "pattern": pattern}


def count_schema(description: str, example: str) -> dict[str, object]:
    """For bounds that cannot be negative."""
    return bounds_schema(description, "[0-9]+") | {
        "minimum": 0,
        "multipleOf": 1,
        "examples": [example],
    }


LENGTH_SCHEMA = count_schema("SHORTEST..LONGEST, or one exact length.", "0..6")


class Empty(GolfcheckError):
    """A range has no values. That is no fault in one whose bounds depend on another parameter."""

    @classmethod
    def at(cls, node: Node, message: str) -> "Empty":
        return cls(message, node.file, node.line)


def read_bounds(node: Node) -> tuple[int, int]:
    """The ends of `LOW..HIGH`, or of one number."""
    text = node.content if isinstance(node.content, str) else ""
    match = re.fullmatch(r"(-?[0-9]+)(?: *\.\. *(-?[0-9]+))?", text.strip())
    if not match:
        raise node.error("write whole-number bounds as LOW..HIGH, as in 1..100, or one number")
    low, high = read_int(match[1]), read_int(match[2] or match[1])
    if low > high:
        raise Empty.at(node, f"{text} is empty; the lower bound comes first")
    return low, high


def read_count(node: Node, what: str = "a length") -> tuple[int, int]:
    fewest, most = read_bounds(node)
    if fewest < 0:
        raise node.error(f"{what} cannot be negative")
    return fewest, most


def describe_bounds(low: float, high: float) -> str:
    return literal(low) if low == high else f"{literal(low)}..{literal(high)}"
