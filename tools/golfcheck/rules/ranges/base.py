"""What every kind of range can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cached_property
from itertools import chain
from random import Random
from types import GenericAlias
from typing import Any, ClassVar, NamedTuple, Self

from golfcheck.core.notation.literals import as_text
from golfcheck.core.notation.nodes import Node, Shape
from golfcheck.core.notation.reader import read_int
from golfcheck.rules.ranges.keys import Fields
from golfcheck.rules.ranges.sizes import COUNTLESS

ROOM = 10_000
"""The items that a random value holds at most, nested ones too, unless its range needs more."""

EDIT_ROOM = 100
"""The same for a value that an edit brings in, which is to be a small change."""

_NUMBERS: Mapping[Any, Callable[[str], Any]] = {int: read_int, float: float}  # and how to read one

ReadRange = Callable[[Node], "Range"]
Types = Set[Any]


class Edit(NamedTuple):
    """The random choices of one small change, which several parameters may share.

    Each is from 0 to 1, so that a range can map it to its own moves and its own length.
    """

    move: float
    spot: float


class Range(ABC):
    """A set of values. The abstract methods are all that a new kind must have.

    Values are listed by *weight*, which is least for the simplest. Only finitely many values may
    share a weight, so that even a vast range can be listed from its small end.
    """

    # In a case file.

    key: ClassVar[str]
    """The key that names the kind, as `int` does in `{int: 1..9}`."""

    schema: ClassVar[Mapping[str, Any]]
    """The JSON Schema of `key` and of each other key. One with a `default` may be left out."""

    names_a_parameter: ClassVar[bool] = False
    """See dependent.py, which does that for every kind."""

    @classmethod
    def required_keys(cls) -> list[str]:
        return [key for key, schema in cls.schema.items() if "default" not in schema]

    @classmethod
    @abstractmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
        """The range with these keys. `read_range` reads one that is nested in it."""

    @abstractmethod
    def describe(self) -> str:
        """The range as a case file would have it."""

    def warnings(self) -> Iterable[str]:
        """Signs that the range is not what its author meant."""
        if self.item:
            return self.item.warnings()
        return ()

    # Counting and listing.

    @property
    @abstractmethod
    def size(self) -> int:
        """How many values there are, up to COUNTLESS."""

    @abstractmethod
    def __contains__(self, value: Any) -> bool:
        """Types count: `1` is not in a range of `true` and `false`."""

    @property
    def lightest(self) -> int:
        """No value weighs less."""
        return 0

    @property
    @abstractmethod
    def heaviest(self) -> int:
        """No value weighs more."""

    @abstractmethod
    def weight(self, value: Any) -> int: ...

    @abstractmethod
    def of_weight(self, weight: int) -> Iterable[Any]:
        """Each value of just this weight, once."""

    def smallest_first(self, up_to_weight: int = COUNTLESS) -> Iterator[Any]:
        """Each value once, in constant memory."""
        weights = range(self.lightest, 1 + min(self.heaviest, up_to_weight))
        return chain.from_iterable(map(self.of_weight, weights))

    def size_of_length(self, length: int) -> int:
        """How many values have this length, for a kind that has `lengths`."""
        raise NotImplementedError

    # Sampling and editing. `room` is how many items a value may hold.

    @abstractmethod
    def ends(self, room: int) -> list[Any]:
        """A few values at the extremes, where answers are likeliest to slip."""

    @abstractmethod
    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> Any:
        """A random value. `length_share`, from 0 to 1, asks for a length that far up its range."""

    def samples(self, rng: Random, count: int, room: int, length_share: float | None) -> list[Any]:
        """Several random values, for a kind that can draw them faster together."""
        return [self.sample(rng, room, length_share) for _ in range(count)]

    def edited(self, value: Any, other: Any, rng: Random, edit: Edit) -> Any:
        """A value near this one, perhaps with parts of `other`, which is in the range too."""
        return self.sample(rng)

    def fitted(self, value: Any) -> Any:
        """A value in range that is like this one, which is of the same kind but may lie outside."""
        if value in self:
            return value
        return next(self.smallest_first())

    # Shrinking.

    @abstractmethod
    def ranks(self, value: Any) -> Iterable[int]:
        """A number for each part of the value. Shrinking looks for fewer, and then lower."""

    @abstractmethod
    def simpler(self, value: Any) -> Iterable[Any]:
        """Values that may be simpler than this one, the boldest first."""

    def uniform(self, value: Any) -> Iterable[Any]:
        """Values of about this one's length that repeat one simple item."""
        return ()

    def merged(self, one: Any, other: Any) -> Iterable[Any]:
        """Values that could stand for two neighbours in a list."""
        return ()

    # What the values are like.

    @property
    @abstractmethod
    def types(self) -> Types:
        """The types that its values have, such as `int` or `list[str]`."""

    @cached_property
    def is_text(self) -> bool:
        return self.types == {str}

    @property
    def item(self) -> "Range | None":
        """The range of the items, if the values have items."""
        return None

    def shape_at(self, place: int) -> Shape | None:
        """How a written case's item at this place is read."""
        return self.item

    @property
    def lengths(self) -> tuple[int, int] | None:
        """The least and greatest `len` of a value, if another bound may name that."""
        return None

    @property
    def fewest_items(self) -> int:
        """How many items, nested ones too, the smallest value holds."""
        return 1

    @property
    def has_order(self) -> bool:
        """Whether `<` decides between any two values."""
        return self.types in ({int}, {float}, {str})

    # As the items of `lines`.

    def why_not_on_a_line(self, *, as_word: bool) -> str | None:
        """Why a value would not read back from a line, or from one word of it. None if it would."""
        if self.types <= _NUMBERS.keys():
            return None
        return "a line can hold a number, a text or a flat list, and nothing deeper"

    def to_line(self, value: Any) -> str:
        return as_text(value)

    def from_line(self, line: str) -> Any:
        """The inverse of `to_line`. It may raise ValueError or KeyError for any other line."""
        [kind] = self.types
        return _NUMBERS.get(kind, str)(line)


class Narrowed(Range):
    """Some of the values of `wide`, which weighs, edits and shrinks them.

    Whatever `wide` proposes goes through `fitted`, which a subclass must make bring it into range.
    """

    wide: Range

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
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
    def types(self) -> Types:
        return self.wide.types

    @property
    def has_order(self) -> bool:
        return self.wide.has_order

    def why_not_on_a_line(self, *, as_word: bool) -> str | None:
        return self.wide.why_not_on_a_line(as_word=as_word)

    def to_line(self, value: Any) -> str:
        return self.wide.to_line(value)

    def from_line(self, line: str) -> Any:
        return self.wide.from_line(line)


def types_of_series(container: type, of_items: Iterable[Any]) -> Types:
    """`list[int]` and `list[str]`, for lists whose items may be either."""
    return {GenericAlias(container, item) for item in of_items}
