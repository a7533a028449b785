"""Runs in a host, around a reference that `branches.py` has made to report what it does.

Its source is the start of that host's file, so it imports only the standard library.
"""

from collections.abc import Callable
from contextlib import suppress
from operator import eq, ge, gt, le, lt, ne
from typing import Any

_OPERATORS = {"Eq": eq, "NotEq": ne, "Lt": lt, "LtE": le, "Gt": gt, "GtE": ge}
_LEVELS = 40  # of closeness
# Each place in the source has a bit for false, one for true, and one for each level.
_FALSE = 0b01
_TRUE = 0b10
_BITS = 2 + _LEVELS
_MOST_STEPS = 500  # on one input. This bounds the cost in a way that no clock has a part in


class _Enough(BaseException):
    """Stops a reference that has taken its steps."""


def _closeness(left: Any, right: Any) -> int:
    """How small the gap between two integers is, or how long the start that two series share."""
    if type(left) is not type(right):
        return 0
    if type(left) is int:
        return max(0, _LEVELS - abs(left - right).bit_length())
    level = 0
    if type(left) in (str, list, tuple):
        most = min(len(left), len(right), _LEVELS)
        while level < most and left[level] == right[level]:
            level += 1
    return level


def probing(source: str, name: str) -> Callable[..., list[Any]]:
    """A function that calls the reference, and gives the bits that it set, and its steps."""
    reached = 0
    steps = 0
    most_steps = float("inf")  # while it loads

    def branch(place: int, value: Any) -> Any:
        nonlocal reached, steps
        way = _TRUE if value else _FALSE
        reached |= way << (place * _BITS)
        steps += 1
        if steps > most_steps:
            raise _Enough
        return value

    def compare(place: int, operator: str, left: Any, right: Any) -> Any:
        """The closer the two sides, the more bits are set, so getting closer is reaching more."""
        nonlocal reached
        levels = 2 ** _closeness(left, right) - 1
        reached |= levels << (place * _BITS + 2)
        return branch(place, _OPERATORS[operator](left, right))

    names: dict[str, Any] = {"__name__": "reference", "_branch_": branch, "_compare_": compare}
    exec(source, names)
    most_steps = _MOST_STEPS

    def solve(*args: Any) -> list[Any]:
        nonlocal reached, steps
        reached = 0
        steps = 0
        with suppress(_Enough, Exception):
            names[name](*args)
        return [f"{reached:x}", steps]

    return solve
