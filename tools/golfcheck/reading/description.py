"""Saying how a block was read, so that a golfer can see a misreading at a glance."""

from collections.abc import Iterable, Sequence
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.errors import plural
from golfcheck.core.outcomes import UNSTATED, Printed, Raised, choices_of

_NAMES = {str: "text", Printed: "printed text", Raised: "error", type(None): "null"}
_TOLERANCES = {"within": "within", "float": "within a share of", "relative": "within a share of"}
_MOST_LISTED = 6


def description(cases: Sequence[Case], compare: str | None) -> str:
    """Such as `12 cases: (list of int, int) -> truthy`, or `20 terms: int`."""
    results = [r for case in cases for r in choices_of(case.expected) if r is not UNSTATED]
    result = _type_of(results) if results else "the reference's result"
    if compare in ("truthy", "lines"):
        result = compare
    if compare == "yes_no":
        result = "truthy"
    kind, _, tolerance = (compare or "").strip("{}").partition(": ")
    if kind in _TOLERANCES and tolerance:
        result += f", {_TOLERANCES[kind]} {tolerance}"
    if cases[1:] and not any(case.input for case in cases):
        return f"{len(cases):,} terms: {result}"
    inputs = ", ".join(map(_type_of, zip(*(case.input for case in cases), strict=True)))
    count = plural(len(cases), "case")
    return f"{count}: ({inputs}) -> {result}"


def places(span: range | None, skipped: Sequence[int]) -> str:
    """The end of a description: which lines of a post were read, and which were no cases."""
    parts = [""]
    if span:
        parts.append(f"from lines {span[0]} to {span[-1]}" if span[1:] else f"from line {span[0]}")
    if len(skipped) == 1:
        parts.append(f"line {skipped[0]} is no case")
    elif skipped:
        more = f" and {len(skipped) - _MOST_LISTED:,} more" if skipped[_MOST_LISTED:] else ""
        parts.append(f"lines {', '.join(map(str, skipped[:_MOST_LISTED]))}{more} are no cases")
    return "; ".join(parts)


def _type_of(values: Iterable[Any]) -> str:
    values = list(values)
    names = dict.fromkeys(_NAMES.get(type(value), type(value).__name__) for value in values)
    if "float" in names:
        names.pop("int", None)
    items = [item for value in values if type(value) is list for item in value]
    inner = _type_of(items) if items else ""
    listed = f"list of {inner}" if inner else "list"
    if " or " in inner and "list" in inner:
        listed = "nested list"
    elif " or " in inner:
        listed = f"list of ({inner})"
    return " or ".join(listed if name == "list" else name for name in names)
