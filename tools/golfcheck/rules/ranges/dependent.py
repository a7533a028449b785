"""A range with a bound that names an earlier parameter, as in `{int: 0..n}` or `length: len(a)`.

The kinds of range know nothing of this. For each value of what is named, the range is read again
with numbers in place of the names.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from golfcheck.core.errors import unknown
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.literals import literal
from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.reader import read_int
from golfcheck.rules.ranges.alternatives import Alternatives
from golfcheck.rules.ranges.base import Range
from golfcheck.rules.ranges.bounds import NAMED, Empty, read_count
from golfcheck.rules.ranges.floats import Floats
from golfcheck.rules.ranges.integers import Integers
from golfcheck.rules.ranges.kinds import read_range
from golfcheck.rules.ranges.lists import Lists
from golfcheck.rules.ranges.narrowed import Narrowed
from golfcheck.rules.ranges.texts import Texts

_NUMBERS, _COUNTS = ("int", "float"), ("length", "rows", "columns", "depth")


class Measure(NamedTuple):
    """What a bound names: an earlier parameter's value or length, and how far that can go."""

    place: int
    is_length: bool
    low: Any
    high: Any

    def of(self, input: Sequence[Any]) -> Any:
        return len(input[self.place]) if self.is_length else input[self.place]


class _Bound(NamedTuple):
    measure: Measure
    factor: int
    offset: int

    def at(self, amount: Any) -> Any:
        return self.factor * amount + self.offset


class Dependent(Narrowed):
    """By itself it stands for `wide`, which has every value that any earlier parameters allow."""

    names_a_parameter = True

    def __init__(self, node: Node, bounds: Mapping[str, _Bound]) -> None:
        self._node, self._bounds = node, bounds
        self.measures = tuple(dict.fromkeys(bound.measure for bound in bounds.values()))
        self.at = lru_cache(4096)(self._at)
        self.wide = _read_what_is_left(self._filled(lambda b, end: end(map(b.at, b.measure[2:]))))

    def given(self, input: Sequence[Any]) -> Range | None:
        """The range after these earlier arguments, or None if they leave it no value."""
        return self.at(*[measure.of(input) for measure in self.measures])

    def _at(self, *amounts: Any) -> Range | None:
        """The range for an amount of each of its measures."""
        amount_of = dict(zip(self.measures, amounts, strict=True))
        try:
            return _read_what_is_left(self._filled(lambda b, _: b.at(amount_of[b.measure])))
        except Empty:
            return None

    def _filled(self, number: Callable[[_Bound, Callable[[Any], Any]], Any]) -> Node:
        """The range's node with numbers for names. `number` is told `min` or `max` for the end."""

        def filled(key: str, node: Node) -> Node:
            ends = _ends(node)
            if not (self._bounds.keys() & ends and len(ends) == 2):
                return node
            low, high = (
                number(self._bounds[text], end) if text in self._bounds else text
                for text, end in zip(ends, (min, max), strict=True)
            )
            if key in _COUNTS and isinstance(low, int):
                low = max(low, 0)
            words = (end if isinstance(end, str) else literal(end) for end in (low, high))
            return replace(node, content="..".join(words))

        return _with_bounds(self._node, filled)

    def error(self, message: str) -> Exception:
        return self._node.error(message)

    def describe(self) -> str:
        return _spelled(self._node)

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


def read_parameter(node: Node, earlier: Mapping[str, Range | None]) -> Range:
    """A parameter's range, whose bounds may name the parameters before it."""
    bounds: dict[str, _Bound] = {}

    def note(key: str, bounds_node: Node) -> Node:
        for text in _ends(bounds_node):
            if (match := re.fullmatch(NAMED, text)) and text.count("(") == text.count(")"):
                sign, before, is_length, name, after, offset = match.groups()
                measure = _measure(bounds_node, key, name, bool(is_length), earlier)
                factor = read_int(sign + (before or "1")) * read_int(after or "1")
                added = read_int((offset or "0").replace(" ", "").lstrip("+"))
                bounds[text] = _Bound(measure, factor, added)
        return bounds_node

    _with_bounds(node, note)
    return Dependent(node, bounds) if bounds else read_range(node)


def _measure(
    node: Node, key: str, name: str, is_length: bool, earlier: Mapping[str, Range | None]
) -> Measure:
    if name not in earlier:
        cause = unknown("parameter", name, earlier)
        raise node.error(f"a bound is a number, or names an earlier parameter: {cause}")
    if (span := earlier[name]) is None:
        raise node.error(f"{name} needs a range before a bound can name it")
    place, span = list(earlier).index(name), span.wide if isinstance(span, Dependent) else span
    if is_length:
        if not span.lengths:
            raise node.error(f"len({name}) needs {name} to be a list, text or grid with a length")
        return Measure(place, True, *span.lengths)
    if isinstance(span, Integers) or (isinstance(span, Floats) and key == "float"):
        return Measure(place, False, span.low, span.high)
    advice = f"; did you mean len({name})?" if span.lengths else ""
    raise node.error(f"{name} cannot be a bound, since its range is not {{int: ...}}{advice}")


def _ends(node: Node) -> list[str]:
    ends = (
        [end.strip() for end in node.content.split("..")] if isinstance(node.content, str) else []
    )
    return ends * 2 if len(ends) == 1 else ends


def _with_bounds(node: Node, change: Callable[[str, Node], Node]) -> Node:
    """A range's node, with `change` made to each pair of bounds in it."""
    if isinstance(node.content, list):
        return replace(node, content=[_with_bounds(item, change) for item in node.content])
    if isinstance(node.content, str):
        return node

    def changed(key: str, value: Node) -> Node:
        if key == "one_of" or (key, value.content) == ("columns", "rows"):
            return value
        return change(key, value) if key in _NUMBERS + _COUNTS else _with_bounds(value, change)

    return replace(node, content={key: changed(key.text, v) for key, v in node.content.items()})


def _read_what_is_left(node: Node) -> Range:
    """Where a part of a range has no values, the empty list or the other alternatives remain."""
    try:
        return read_range(node, _read_what_is_left)
    except Empty:
        fields = node.fields("a range")
        if "any" in fields:
            return Alternatives.of_those_with_values(fields["any"], _read_what_is_left)
        count = fields.get("length" if fields.keys() & {"list", "lines"} else "rows")
        if count is None or read_count(count)[0]:
            raise
    spelling = fields["as"].content if "as" in fields else None
    if "lines" in fields or spelling == "lines":
        return Texts.over(" ", 0, 0)
    return Lists(Integers(0, 0), 0, 0, tuple if spelling == "tuple" else list)


def _spelled(node: Node) -> str:
    """The node as one line of YAML."""
    if isinstance(node.content, dict):
        pairs = (f"{key.text}: {_spelled(value)}" for key, value in node.content.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(node.content, list):
        return f"[{', '.join(map(_spelled, node.content))}]"
    is_plain = node.bare and not re.search(r"[][{},]", node.content)
    return node.content if is_plain else flow(node.value())
