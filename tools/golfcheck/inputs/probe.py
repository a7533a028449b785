"""Runs in a host, around a reference that `branches.py` has made to report what it does.

Its source is the start of that host's file, so it imports only the standard library.
"""

from collections.abc import Callable
from contextlib import suppress
from operator import eq, ge, gt, le, lt, ne
from typing import Any

_OPERATORS = {"Eq": eq, "NotEq": ne, "Lt": lt, "LtE": le, "Gt": gt, "GtE": ge}
_LEVELS = 40  # of closeness
_BITS = _LEVELS + 2  # for each place in the source
_MOST_STEPS = 500  # on one input. This bounds the cost in a way that no clock has a part in


class _Enough(BaseException):
    pass


def probing(source: str, name: str) -> Callable[..., list[Any]]:
    """A function that calls the reference, and gives the bits that it set, and its steps."""
    reached = steps = 0
    most_steps = float("inf")  # while it loads

    def branch(place: int, value: Any) -> Any:
        nonlocal reached, steps
        reached |= (2 if value else 1) << place * _BITS
        if (steps := steps + 1) > most_steps:
            raise _Enough
        return value

    def compare(place: int, operator: str, left: Any, right: Any) -> Any:
        """The closer the two sides, the more bits are set, so getting closer is reaching more."""
        nonlocal reached
        level = 0
        if type(left) is int is type(right):
            level = max(0, _LEVELS - abs(left - right).bit_length())
        elif type(left) is type(right) and type(left) in (str, list, tuple):
            while level < min(len(left), len(right), _LEVELS) and left[level] == right[level]:
                level += 1
        reached |= (4 << level) - 4 << place * _BITS
        return branch(place, _OPERATORS[operator](left, right))

    names: dict[str, Any] = {"__name__": "reference", "_branch_": branch, "_compare_": compare}
    exec(source, names)
    most_steps = _MOST_STEPS

    def solve(*args: Any) -> list[Any]:
        nonlocal reached, steps
        reached = steps = 0
        with suppress(_Enough, Exception):
            names[name](*args)
        return [f"{reached:x}", steps]

    return solve
