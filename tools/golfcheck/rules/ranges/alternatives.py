"""`{any: [RANGE, RANGE]}`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.core.notation.nodes import Node, Shape
from golfcheck.rules.ranges.base import EDIT_ROOM, ROOM, Edit, Range, ReadRange, Types
from golfcheck.rules.ranges.keys import Empty, Fields, ranges_schema
from golfcheck.rules.ranges.sampling import in_turns
from golfcheck.rules.ranges.sizes import total

_FEW = 20_000  # values that are quick to list, in order to count them
_FRESH_EDITS = 0.15  # the share of edits that draw anew, and so can reach another alternative
_SIMPLEST_OF_OTHERS = 3  # values of each other alternative that shrinking tries


@dataclass(frozen=True)
class _Shapes:
    """What several ranges agree on, about how a written value is read."""

    shapes: Sequence[Shape]

    @property
    def is_text(self) -> bool:
        """A word with no brackets is no list, so the ranges of lists have no say."""
        words = [shape for shape in self.shapes if shape.is_text or not shape.shape_at(0)]
        return bool(words) and all(shape.is_text for shape in words)

    def shape_at(self, place: int) -> Shape | None:
        inner: list[Shape] = []
        for shape in self.shapes:
            item = shape.shape_at(place)
            if shape.is_text or item is None:
                continue
            if isinstance(item, Alternatives):
                inner += item.ranges
            else:
                inner.append(item)
        if not inner:
            return None
        return _Shapes(inner)


@dataclass(frozen=True)
class Alternatives(Range):
    """A value belongs to the first range that has it, and weighs that range's place too."""

    ranges: tuple[Range, ...]

    key = "any"
    schema: ClassVar = {"any": ranges_schema("The values of each of these ranges.")}

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
        nodes = fields["any"].items('"any"')
        if not nodes:
            raise fields["any"].error('"any" needs at least one range')
        return cls(tuple(map(read_range, nodes)))

    @classmethod
    def of_those_with_values(cls, node: Node, read_range: ReadRange) -> Self:
        ranges = []
        for item in node.items('"any"'):
            with suppress(Empty):
                ranges.append(read_range(item))
        if not ranges:
            raise Empty.at(node, "each of these ranges is empty")
        return cls(tuple(ranges))

    def describe(self) -> str:
        return f"{{any: [{', '.join(span.describe() for span in self.ranges)}]}}"

    def warnings(self) -> Iterable[str]:
        return chain.from_iterable(span.warnings() for span in self.ranges)

    def _own(self, value: Any) -> tuple[int, Range]:
        """The range that a value belongs to, with its place."""
        for place, span in enumerate(self.ranges):
            if value in span:
                return place, span
        return 0, self.ranges[0]

    @cached_property
    def size(self) -> int:
        """A value that two large ranges share counts twice, since only listing would find it."""
        largest_first = sorted(self.ranges, key=lambda span: -span.size)

        def new_values(place: int, span: Range) -> int:
            if not place or span.size > _FEW:
                return span.size
            return sum(1 for _ in _in_none_of(largest_first[:place], span.smallest_first()))

        return total(new_values(place, span) for place, span in enumerate(largest_first))

    def __contains__(self, value: Any) -> bool:
        return any(value in span for span in self.ranges)

    @cached_property
    def lightest(self) -> int:
        return min(place + span.lightest for place, span in enumerate(self.ranges))

    @cached_property
    def heaviest(self) -> int:
        return max(place + span.heaviest for place, span in enumerate(self.ranges))

    def weight(self, value: Any) -> int:
        place, span = self._own(value)
        return place + span.weight(value)

    def of_weight(self, weight: int) -> Iterator[Any]:
        for place, span in enumerate(self.ranges):
            if span.lightest <= weight - place <= span.heaviest:
                yield from _in_none_of(self.ranges[:place], span.of_weight(weight - place))

    def ends(self, room: int) -> list[Any]:
        """In turns, since a list takes only the first few for its items."""
        return list(in_turns(span.ends(room) for span in self.ranges))

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        return rng.choice(self.ranges).sample(rng, room, length_share)

    def edited(self, value: Any, other: Any, rng: Random, edit: Edit) -> Any:
        if rng.random() < _FRESH_EDITS:
            return self.sample(rng, EDIT_ROOM)
        _, span = self._own(value)
        if other not in span:
            other = value
        return span.edited(value, other, rng, edit)

    def ranks(self, value: Any) -> Iterable[int]:
        place, span = self._own(value)
        ranks = iter(span.ranks(value))
        return chain([next(ranks) + place], ranks)

    def simpler(self, value: Any) -> Iterable[Any]:
        _, own = self._own(value)
        for span in self.ranges:
            if span is not own:
                yield from islice(span.smallest_first(), _SIMPLEST_OF_OTHERS)
        yield from own.simpler(value)

    def shape_at(self, place: int) -> Shape | None:
        return _Shapes(self.ranges).shape_at(place)

    @cached_property
    def fewest_items(self) -> int:
        return min(span.fewest_items for span in self.ranges)

    @cached_property
    def types(self) -> Types:
        return {kind for span in self.ranges for kind in span.types}

    @cached_property
    def has_order(self) -> bool:
        """Not among integers and floats together, where 1 and 1.0 would tie."""
        if self.is_text:
            return True
        types = {type(value) for value in self.ends(1)}
        return types in ({int}, {float}) and all(span.has_order for span in self.ranges)

    def why_not_on_a_line(self, *, as_word: bool) -> str | None:
        if not self.has_order:
            return "on a line, alternatives must be all text, all integers or all floats"
        causes = (span.why_not_on_a_line(as_word=as_word) for span in self.ranges)
        return next(filter(None, causes), None)

    def from_line(self, line: str) -> Any:
        for span in self.ranges:
            with suppress(ValueError, KeyError):
                value = span.from_line(line)
                if value in span:
                    return value
        raise ValueError(line)


def _in_none_of(ranges: Sequence[Range], values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        if not any(value in span for span in ranges):
            yield value
