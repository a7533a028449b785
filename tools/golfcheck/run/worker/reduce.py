"""A returned value as a tree of JSON: lists and scalars as they are, the rest as {tag: content}."""

from __future__ import annotations

from itertools import chain, islice

from . import PYTHON_2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

TEXT = type(b"".decode())  # `unicode`, on Python 2
SCALARS = frozenset([type(None), bool, int, type(2**64), float, TEXT])
MAX_DEPTH = 200
BETWEEN_ROWS = b"\xff"

_INTEGERS: set[type] = {int}
_LONGEST_RATIO = 10000  # bits of a number in one that is sent with its text
_NEXT = "next" if PYTHON_2 else "__next__"
_LISTED = ("range", "xrange", "dict_keys", "dict_values", "dict_items", "deque", "array")
# The base class does the copying, since a subclass may override anything.
_COPIES: list[tuple[type, Callable[[Any], Any]]] = [
    (int, lambda value: int.__add__(value, 0)),
    (float, lambda value: float.__mul__(value, 1.0)),
    (complex, lambda value: complex(value.real, value.imag)),
    (str, lambda value: "".join([value, ""])),
    (bytes, lambda value: b"".join([value, b""])),
    (list, lambda value: list(list.__iter__(value))),
    (tuple, lambda value: tuple(tuple.__iter__(value))),
    (set, set.copy),
    (frozenset, lambda value: frozenset(frozenset.__iter__(value))),
    (dict, lambda value: dict(dict.items(value))),
]


class TooMuch(Exception):
    """The value is past the output limit."""


def packed(rows: list[bytearray]) -> Any:
    """Lists of small integers as one line of hex, or None if one holds the byte that parts them.

    A run may return millions of such numbers, and JSON takes five times as long over them.
    """
    joined = BETWEEN_ROWS.join(rows)
    if joined.count(BETWEEN_ROWS) != len(rows) - 1:
        return None
    return {"rows": joined.hex()}


class Reducer:
    """Reduces one value, of at most `room` items in all."""

    def __init__(self, room: int, tuples_are_rows: bool = False) -> None:
        self.room = room
        self.row_types = {list, tuple} if tuples_are_rows else {list}

    def tree(self, value: Any, depth: int = 0) -> Any:
        kind = type(value)
        if kind in SCALARS:
            return value
        if depth > MAX_DEPTH:
            return {"opaque": "<nested too deeply>"}
        if kind is list or (kind in self.row_types and not depth):
            return self.rows(value, _INTEGERS) or self.items(value, depth)
        if kind in (tuple, set, frozenset):
            return {kind.__name__: self.items(value, depth)}
        if kind is dict:
            return {"dict": [self.items(list(value), depth), self.items(value.values(), depth)]}
        if kind is bytes and PYTHON_2:
            return _old_text(value)
        if kind is bytes:
            return {"bytes": value.decode("latin-1")}
        if kind is complex:
            return {"complex": [value.real, value.imag]}
        return self.foreign(value, kind, depth)

    def rows(self, value: Any, cell_types: set[type]) -> Any:
        """A grid of small integers, `packed`, or None for any other list."""
        if PYTHON_2 or not value or not self.row_types.issuperset(map(type, value)):
            return None
        size = len(value) + sum(map(len, value))
        if size > self.room or not cell_types.issuperset(map(type, chain.from_iterable(value))):
            return None
        try:
            rows = packed(list(map(bytearray, value)))
        except ValueError:
            return None
        if rows:
            self.room -= size
        return rows

    def items(self, values: Any, depth: int) -> list[Any]:
        self.room -= len(values)
        if self.room < 0:
            raise TooMuch
        if SCALARS.issuperset(map(type, values)):
            return list(values)
        return [self.tree(value, depth + 1) for value in values]

    def foreign(self, value: Any, kind: type, depth: int) -> Any:
        for base, copy in _COPIES:
            if issubclass(kind, base):
                data = copy(value)
                if type(data) is not base:
                    data = base(data)
                return {"reduced": [kind.__name__, self.tree(data, depth + 1), True]}
        if kind.__module__ == "numpy" and hasattr(value, "tolist"):
            data = value.tolist()
        elif kind is bytearray:
            data = bytes(value)
        elif _derives_from(kind, ("Fraction", "Decimal")):
            return {"reduced": [kind.__name__, _exact_number(value), False]}
        elif hasattr(kind, _NEXT) or _derives_from(kind, _LISTED):
            data = list(islice(value, self.room + 1))
        else:
            return {"opaque": "<" + kind.__name__ + " object>"}
        return {"reduced": [kind.__name__, self.tree(data, depth + 1), False]}


def _derives_from(kind: type, names: tuple[str, ...]) -> bool:
    """By name, since importing the classes' modules would make every fork dearer."""
    return any(base.__name__ in names for base in kind.__mro__)


def _exact_number(value: Any) -> Any:
    """A Fraction or Decimal as an integer if it is whole, and else as a ratio."""
    try:
        ratio = __import__("fractions").Fraction(value)
        if ratio.denominator == 1:
            return ratio.numerator
        float(ratio)
    except (ValueError, OverflowError):  # NaN or infinite, or too large to be near any float
        if type(value).__name__ == "Decimal":
            return float(value)
        return {"opaque": "<a vast Fraction>"}
    text = ""
    if max(ratio.numerator.bit_length(), ratio.denominator.bit_length()) < _LONGEST_RATIO:
        text = str(value)
    return {"ratio": [ratio.numerator, ratio.denominator, text]}


def _old_text(value: bytes) -> str:
    try:
        return value.decode("utf-8")
    except UnicodeDecodeError:
        return value.decode("latin-1")
