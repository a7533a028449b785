"""The comparisons that allow no difference in the data itself."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, ClassVar

from golfcheck.core.outcomes import Outcome
from golfcheck.core.values import Reduced, plain
from golfcheck.rules.compare.base import Comparison

_NUMBERS = frozenset({bool, int, float})


class Equal(Comparison):
    name = "equal"

    def accepts_all(self, expected: Sequence[Outcome], got: Sequence[Outcome]) -> bool:
        if super().accepts_all(expected, got):
            return True
        # A tuple in place of a list is a common way to save a byte.
        are_sequences = {list, tuple}.issuperset(map(type, chain(expected, got)))
        return are_sequences and list(map(list, expected)) == list(map(list, got))


class Strict(Comparison):
    """Types, and printed bytes, must be identical."""

    name = "strict"
    is_about_spelling = True
    equal_is_right = False

    def same_values(self, expected: Any, got: Any) -> bool:
        return _with_types(expected) == _with_types(got) and super().same_values(expected, got)

    def same_texts(self, expected: str, got: str) -> bool:
        return expected == got

    def _writable(self, value: Any) -> Any:
        return plain(value, keep_tuples=True)


def _with_types(value: Any) -> Any:
    match value:
        case Reduced():
            return value.type_name, _with_types(value.value)
        case list() | tuple():
            return type(value), tuple(map(_with_types, value))
        case set() | frozenset():
            return type(value), frozenset(map(_with_types, value))
        case dict():
            return dict, frozenset(map(_with_types, value.items()))
    return type(value), value


class Grid(Comparison):
    """What survives a round trip through JSON, by which the 2025 championship judged."""

    name = "grid"
    worker_orders: ClassVar = {"tuples_are_rows": True}

    def same_values(self, expected: Any, got: Any) -> bool:
        return bool(expected == got) or (_is_grid(got) and super().same_values(expected, got))


def _is_grid(value: Any) -> bool:
    """JSON takes subclasses of lists and numbers, but neither numpy's arrays nor iterators."""
    if isinstance(value, Reduced):
        return value.subclass and _is_grid(value.value)
    if isinstance(value, list | tuple):
        return _NUMBERS.issuperset(map(type, value)) or all(map(_is_grid, value))
    return type(value) in _NUMBERS
