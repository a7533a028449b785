"""A range with a bound that names an earlier parameter, as in `{int: 0..n}` or `length: len(a)`.

The kinds of range know nothing of this. For each value of what is named, the range is read again
with numbers in place of the names.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from golfcheck.core.errors import unknown
from golfcheck.core.notation.flow import as_typed
from golfcheck.core.notation.literals import literal
from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.reader import read_int
from golfcheck.rules.ranges.alternatives import Alternatives
from golfcheck.rules.ranges.base import Narrowed, Range
from golfcheck.rules.ranges.floats import Floats
from golfcheck.rules.ranges.integers import Integers
from golfcheck.rules.ranges.keys import (
    COUNT_KEYS,
    Empty,
    Fields,
    ends_of,
    named_bounds,
    read_count,
    with_bounds,
)
from golfcheck.rules.ranges.kinds import read_range
from golfcheck.rules.ranges.lists import Lists
from golfcheck.rules.ranges.texts import Texts

_RANGES_KEPT = 4096  # since reading one again costs far more than drawing from it


class Measure(NamedTuple):
    """What a bound names: an earlier parameter's value or length, and how far that can go."""

    place: int
    is_length: bool
    low: Any
    high: Any

    def of(self, input: Sequence[Any]) -> Any:
        if self.is_length:
            return len(input[self.place])
        return input[self.place]


class _Bound(NamedTuple):
    measure: Measure
    factor: int
    offset: int

    def at(self, amount: Any) -> Any:
        return self.factor * amount + self.offset

    @property
    def extremes(self) -> list[Any]:
        return [self.at(self.measure.low), self.at(self.measure.high)]


class Dependent(Narrowed):
    """By itself it stands for `wide`, which has every value that any earlier parameters allow."""

    names_a_parameter = True

    def __init__(self, node: Node, bounds: Mapping[str, _Bound]) -> None:
        self._node = node
        self._bounds = bounds  # by their text
        self.measures = tuple(dict.fromkeys(bound.measure for bound in bounds.values()))
        self.at = lru_cache(_RANGES_KEPT)(self._at)
        lowest = {text: min(bound.extremes) for text, bound in bounds.items()}
        highest = {text: max(bound.extremes) for text, bound in bounds.items()}
        self.wide = self._read_with(lowest, highest)

    def given(self, input: Sequence[Any]) -> Range | None:
        """The range after these earlier arguments, or None if they leave it no value."""
        return self.at(*[measure.of(input) for measure in self.measures])

    def _at(self, *amounts: Any) -> Range | None:
        """The range for an amount of each of its measures."""
        amount_of = dict(zip(self.measures, amounts, strict=True))
        numbers = {text: bound.at(amount_of[bound.measure]) for text, bound in self._bounds.items()}
        try:
            return self._read_with(numbers, numbers)
        except Empty:
            return None

    def _read_with(self, lows: Mapping[str, Any], highs: Mapping[str, Any]) -> Range:
        """The range with these numbers for the names in its lower and its upper bounds."""

        def filled(key: str, node: Node) -> Node:
            ends = ends_of(node)
            if len(ends) != 2 or self._bounds.keys().isdisjoint(ends):
                return node
            low, high = ends
            if low in lows:
                number = lows[low]
                if key in COUNT_KEYS:
                    number = max(number, 0)
                low = literal(number)
            if high in highs:
                high = literal(highs[high])
            return replace(node, content=f"{low}..{high}")

        return _read_what_is_left(with_bounds(self._node, filled))

    def error(self, message: str) -> Exception:
        return self._node.error(message)

    def describe(self) -> str:
        return as_typed(self._node)

    @property
    def size(self) -> int:
        return self.wide.size

    def size_of_length(self, length: int) -> int:
        return self.wide.size_of_length(length)

    def __contains__(self, value: Any) -> bool:
        return value in self.wide

    def of_weight(self, weight: int) -> Iterable[Any]:
        return self.wide.of_weight(weight)

    def fitted(self, value: Any) -> Any:
        return self.wide.fitted(value)


def read_dependent(node: Node, earlier: Mapping[str, Range | None]) -> Dependent:
    """A range in which some bounds name the parameters before it."""
    bounds = {}
    for key, where, match in named_bounds(node):
        sign, before, is_length, name, after, offset = match.groups(default="")
        measure = _measure(where, key, name, bool(is_length), earlier)
        factor = read_int(sign + (before or "1")) * read_int(after or "1")
        added = read_int(offset.replace(" ", "").lstrip("+") or "0")
        bounds[match[0]] = _Bound(measure, factor, added)
    return Dependent(node, bounds)


def _measure(
    node: Node, key: str, name: str, is_length: bool, earlier: Mapping[str, Range | None]
) -> Measure:
    if name not in earlier:
        cause = unknown("parameter", name, earlier)
        raise node.error(f"a bound is a number, or names an earlier parameter: {cause}")
    span = earlier[name]
    if span is None:
        raise node.error(f"{name} needs a range before a bound can name it")
    if isinstance(span, Dependent):
        span = span.wide
    place = list(earlier).index(name)
    if is_length:
        if not span.lengths:
            raise node.error(f"len({name}) needs {name} to be a list, text or grid with a length")
        return Measure(place, True, *span.lengths)
    if isinstance(span, Integers) or (isinstance(span, Floats) and key == "float"):
        return Measure(place, False, span.low, span.high)
    message = f"{name} cannot be a bound, since its range is not {{int: ...}}"
    if span.lengths:
        message += f"; did you mean len({name})?"
    raise node.error(message)


def _read_what_is_left(node: Node) -> Range:
    """Where a part of a range has no values, the empty list or the other alternatives remain."""
    try:
        return read_range(node, _read_what_is_left)
    except Empty:
        fields = node.fields("a range")
        if "any" in fields:
            return Alternatives.of_those_with_values(fields["any"], _read_what_is_left)
        if not _may_have_no_items(fields):
            raise
    spelling = fields["as"].content if "as" in fields else None
    if "lines" in fields or spelling == "lines":
        return Texts.over(" ", 0, 0)
    if spelling == "tuple":
        return Lists(Integers(0, 0), 0, 0, tuple)
    return Lists(Integers(0, 0), 0, 0, list)


def _may_have_no_items(fields: Fields) -> bool:
    if "list" in fields or "lines" in fields:
        return min(read_count(fields["length"])) == 0
    if "grid" in fields:
        return min(read_count(fields["rows"])) == 0
    return False
