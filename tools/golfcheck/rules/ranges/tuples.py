"""`{tuple: [RANGE, RANGE]}`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.core.notation.nodes import Shape
from golfcheck.rules.ranges.base import ROOM, Edit, Range, ReadRange, Types, types_of_series
from golfcheck.rules.ranges.inputs import Inputs, heaviest_of, lightest_of
from golfcheck.rules.ranges.keys import (
    CONTAINER_SCHEMA,
    Container,
    Fields,
    ranges_schema,
    read_container,
    with_container,
)


@dataclass(frozen=True)
class Tuples(Range):
    """One value from each range, as the arguments of an input are."""

    parts: Inputs
    container: Container

    key = "tuple"
    schema: ClassVar = {
        "tuple": ranges_schema("Lists with one item from each of these ranges."),
        "as": CONTAINER_SCHEMA,
    }

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
        nodes = fields["tuple"].items('"tuple"')
        if not nodes:
            raise fields["tuple"].error('"tuple" needs at least one range')
        return cls(Inputs(tuple(map(read_range, nodes))), read_container(fields))

    @property
    def _ranges(self) -> tuple[Range, ...]:
        return self.parts.ranges

    def describe(self) -> str:
        described = f"{{tuple: [{', '.join(span.describe() for span in self._ranges)}]}}"
        return with_container(described, self.container)

    def warnings(self) -> Iterable[str]:
        return chain.from_iterable(span.warnings() for span in self._ranges)

    @property
    def size(self) -> int:
        return self.parts.size

    def __contains__(self, value: Any) -> bool:
        return isinstance(value, self.container) and tuple(value) in self.parts

    @cached_property
    def lightest(self) -> int:
        return lightest_of(self._ranges)

    @cached_property
    def heaviest(self) -> int:
        return heaviest_of(self._ranges)

    def weight(self, value: Any) -> int:
        return self.parts.weight(value)

    def of_weight(self, weight: int) -> Iterable[Any]:
        return map(self.container, self.parts.of_weight(weight))

    def ends(self, room: int) -> list[Any]:
        ends = [span.ends(room // len(self._ranges)) for span in self._ranges]
        values = []
        for turn in range(max(map(len, ends))):
            in_step = [own[turn % len(own)] for own in ends]
            at_odds = [own[(turn + place) % len(own)] for place, own in enumerate(ends)]
            values += [self.container(in_step), self.container(at_odds)]
        return values

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        room //= len(self._ranges)
        return self.container([span.sample(rng, room, length_share) for span in self._ranges])

    def edited(self, value: Any, other: Any, rng: Random, edit: Edit) -> Any:
        return self.container(self.parts.edited(value, other, rng))

    def fitted(self, value: Any) -> Any:
        pairs = zip(self._ranges, value, strict=True)
        return self.container(span.fitted(item) for span, item in pairs)

    def ranks(self, value: Any) -> Iterable[int]:
        return self.parts.ranks(value)

    def simpler(self, value: Any) -> Iterable[Any]:
        return map(self.container, self.parts.with_one_simpler(value))

    def shape_at(self, place: int) -> Shape | None:
        if place < len(self._ranges):
            return self._ranges[place]
        return None

    @cached_property
    def fewest_items(self) -> int:
        return sum(span.fewest_items for span in self._ranges)

    @cached_property
    def types(self) -> Types:
        of_items = chain.from_iterable(span.types for span in self._ranges)
        return types_of_series(self.container, of_items)

    @property
    def has_order(self) -> bool:
        return all(span.has_order for span in self._ranges)

    def why_not_on_a_line(self, *, as_word: bool) -> str | None:
        if as_word:
            return super().why_not_on_a_line(as_word=True)
        causes = (span.why_not_on_a_line(as_word=True) for span in self._ranges)
        return next(filter(None, causes), None)

    def to_line(self, value: Any) -> str:
        return " ".join(span.to_line(item) for span, item in zip(self._ranges, value, strict=True))

    def from_line(self, line: str) -> Any:
        pairs = zip(self._ranges, line.split(), strict=True)
        return self.container(span.from_line(word) for span, word in pairs)
