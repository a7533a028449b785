"""`{any: [RANGE, RANGE]}`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.core.notation.nodes import Node, Shape
from golfcheck.rules.ranges.base import ROOM, Edit, Range, total
from golfcheck.rules.ranges.bounds import Empty

_FEW = 20_000  # values that are quick to list, in order to count them


def ranges_schema(description: str) -> dict[str, Any]:
    items = {"$ref": "#/definitions/range"}
    return {"description": description, "type": "array", "minItems": 1, "items": items}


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
        inner = [shape.shape_at(place) for shape in self.shapes if not shape.is_text]
        parts = (s.ranges if isinstance(s, Alternatives) else [s] for s in filter(None, inner))
        return _Shapes(list(chain.from_iterable(parts))) if any(inner) else None


@dataclass(frozen=True)
class Alternatives(Range):
    """A value belongs to the first range that has it, and weighs that range's place too."""

    ranges: tuple[Range, ...]

    key = "any"
    schema: ClassVar = {"any": ranges_schema("The values of each of these ranges.")}

    @classmethod
    def read(cls, fields: Mapping[str, Node], read_range: Callable[[Node], Range]) -> Self:
        if not (nodes := fields["any"].items('"any"')):
            raise fields["any"].error('"any" needs at least one range')
        return cls(tuple(map(read_range, nodes)))

    @classmethod
    def of_those_with_values(cls, node: Node, read_range: Callable[[Node], Range]) -> Self:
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

    def _place(self, value: Any) -> int | None:
        return next((place for place, span in enumerate(self.ranges) if value in span), None)

    def _own(self, value: Any) -> tuple[int, Range]:
        place = self._place(value) or 0
        return place, self.ranges[place]

    @cached_property
    def size(self) -> int:
        """A value that two large ranges share counts twice, since only listing would find it."""
        largest_first = sorted(self.ranges, key=lambda span: -span.size)

        def new_values(place: int, span: Range) -> int:
            if not place or span.size > _FEW:
                return span.size
            larger = largest_first[:place]
            return sum(not any(v in other for other in larger) for v in span.smallest_first())

        return total(new_values(place, span) for place, span in enumerate(largest_first))

    def __contains__(self, value: Any) -> bool:
        return self._place(value) is not None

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
                earlier, values = self.ranges[:place], span.of_weight(weight - place)
                yield from (v for v in values if not any(v in other for other in earlier))

    def ends(self, room: int) -> list[Any]:
        """In turns, since a list takes only the first few for its items."""
        turns = zip_longest(*(span.ends(room) for span in self.ranges), fillvalue=...)
        return [value for turn in turns for value in turn if value is not ...]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        return rng.choice(self.ranges).sample(rng, room, length_share)

    def edited(self, value: Any, other: Any, rng: Random, edit: Edit) -> Any:
        if rng.random() < 0.15:
            return self.sample(rng, 100)
        _, span = self._own(value)
        return span.edited(value, other if other in span else value, rng, edit)

    def ranks(self, value: Any) -> Iterable[int]:
        place, span = self._own(value)
        ranks = iter(span.ranks(value))
        return chain([next(ranks) + place], ranks)

    def simpler(self, value: Any) -> Iterable[Any]:
        _, own = self._own(value)
        others = (islice(span.smallest_first(), 3) for span in self.ranges if span is not own)
        return chain(*others, own.simpler(value))

    def shape_at(self, place: int) -> Shape | None:
        return _Shapes(self.ranges).shape_at(place)

    @cached_property
    def fewest_items(self) -> int:
        return min(span.fewest_items for span in self.ranges)

    @cached_property
    def is_text(self) -> bool:
        return all(span.is_text for span in self.ranges)

    @property
    def is_list_of_text(self) -> bool:
        return all(span.is_list_of_text for span in self.ranges)

    @property
    def is_flat(self) -> bool:
        return all(span.is_flat for span in self.ranges)

    @cached_property
    def has_order(self) -> bool:
        """Not among integers and floats together, where 1 and 1.0 would tie."""
        types = {type(value) for value in self.ends(1)}
        return self.is_text or (
            types in ({int}, {float}) and all(span.has_order for span in self.ranges)
        )

    def why_not_on_a_line(self, *, as_word: bool) -> str | None:
        causes = (span.why_not_on_a_line(as_word=as_word) for span in self.ranges)
        if not self.has_order:
            return "on a line, alternatives must be all text, all integers or all floats"
        return next(filter(None, causes), None)

    def from_line(self, line: str) -> Any:
        for span in self.ranges:
            with suppress(ValueError, KeyError):
                if (value := span.from_line(line)) in span:
                    return value
        raise ValueError(line)
