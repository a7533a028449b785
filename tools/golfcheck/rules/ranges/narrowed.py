"""What sorted lists, patterns, grids and trees have in common: each is part of a plainer range."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, Self

from golfcheck.core.notation.nodes import Node, Shape
from golfcheck.rules.ranges.base import ROOM, Edit, Range


class Narrowed(Range):
    """Some of the values of `wide`, which weighs, edits and shrinks them.

    Whatever `wide` proposes goes through `fitted`, which a subclass must make bring it into range.
    """

    wide: Range

    @classmethod
    def read(cls, fields: Mapping[str, Node], read_range: Callable[[Node], Range]) -> Self:
        raise NotImplementedError  # only a kind with a key of its own is read this way

    @property
    def lightest(self) -> int:
        return self.wide.lightest

    @property
    def heaviest(self) -> int:
        return self.wide.heaviest

    def weight(self, value: Any) -> int:
        return self.wide.weight(value)

    def ends(self, room: int) -> list[Any]:
        return list(map(self.fitted, self.wide.ends(room)))

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        return self.fitted(self.wide.sample(rng, room, length_share))

    def edited(self, value: Any, other: Any, rng: Random, edit: Edit) -> Any:
        return self.fitted(self.wide.edited(value, other, rng, edit))

    def ranks(self, value: Any) -> Iterable[int]:
        return self.wide.ranks(value)

    def simpler(self, value: Any) -> Iterable[Any]:
        return map(self.fitted, self.wide.simpler(value))

    def uniform(self, value: Any) -> Iterable[Any]:
        return map(self.fitted, self.wide.uniform(value))

    def warnings(self) -> Iterable[str]:
        return self.wide.warnings()

    @property
    def item(self) -> Range | None:
        return self.wide.item

    def shape_at(self, place: int) -> Shape | None:
        return self.wide.shape_at(place)

    @property
    def lengths(self) -> tuple[int, int] | None:
        return self.wide.lengths

    @property
    def fewest_items(self) -> int:
        return self.wide.fewest_items

    @property
    def is_text(self) -> bool:
        return self.wide.is_text

    @property
    def is_list_of_text(self) -> bool:
        return self.wide.is_list_of_text

    @property
    def is_flat(self) -> bool:
        return self.wide.is_flat

    @property
    def has_order(self) -> bool:
        return self.wide.has_order

    def why_not_on_a_line(self, *, as_word: bool) -> str | None:
        return self.wide.why_not_on_a_line(as_word=as_word)

    def to_line(self, value: Any) -> str:
        return self.wide.to_line(value)

    def from_line(self, line: str) -> Any:
        return self.wide.from_line(line)
