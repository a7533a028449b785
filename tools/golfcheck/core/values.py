"""Plain data: what answers are called with, and what they give back."""

import marshal
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import isfinite
from typing import Any, TypeVar, cast

Input = tuple[Any, ...]

PLAIN_DATA = "plain data: numbers, text, bytes, lists, tuples, sets and dicts"
SCALARS = frozenset({type(None), bool, int, float, str})
_INTEGERS = frozenset({bool, int})
_SEQUENCES = frozenset({list, tuple})
_REGULAR = SCALARS | _SEQUENCES
_CONTAINERS = (list, tuple, set, frozenset, dict)
_MOST_COMPARISONS = 5 * 10**7  # of keys, to make one set

Items = TypeVar("Items", bound=Sequence[Any])


class Parcel(list[Input]):
    """Inputs that go to several solutions, so that they need be encoded only once for each kind."""

    def __init__(self, inputs: Iterable[Input]) -> None:
        super().__init__(inputs)
        self.encoded: dict[Callable[[Any], bytes], bytes] = {}


class Regular(list[Any]):
    """Values that are known to be `all_regular`, so that no later step need look through them."""


@dataclass(frozen=True, eq=False)
class Reduced:
    """Plain data that stands for an object of another type, such as an iterator or a subclass."""

    type_name: str
    value: Any
    subclass: bool


@dataclass(frozen=True, eq=False)
class Opaque:
    """An object that is not plain data. It equals nothing."""

    text: str


class Big(int):
    """An integer that JavaScript is to get as a BigInt, however small it is."""

    def __repr__(self) -> str:
        return f"{self:#x}n"


class Ratio(float):
    """A Fraction or Decimal that is not whole. It equals the nearest float, and itself exactly."""

    exact: tuple[int, int]
    text: str  # as `str` gives it

    @classmethod
    def of(cls, numerator: int, denominator: int, text: str) -> "Ratio":
        ratio = cls(numerator / denominator)
        ratio.exact = (numerator, denominator)
        ratio.text = text
        return ratio

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Ratio):
            return self.exact == other.exact
        return type(other) is float and float(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = float.__hash__


def identity(value: Any) -> bytes:
    """The same for two inputs just when they are the same, types included.

    `==` will not do: it takes `1`, `1.0` and `True` for one value, and an answer may not. Version 2
    of marshal writes a value alike however its parts are shared in memory.
    """
    return marshal.dumps(value, 2)


def distinct(values: Iterable[Any]) -> list[Any]:
    """Each once, in the order in which they first come."""
    return list({identity(value): value for value in values}.values())


def copied(inputs: Iterable[Input]) -> list[Input]:
    """Copies of the inputs that share no part with them, nor with each other."""
    copies: list[Input] = marshal.loads(identity(list(inputs)))
    return copies


def part_of(items: Items, start: int, stop: int) -> Items:
    """A slice, except that the whole is not copied, and so stays a `Parcel` or `Regular`."""
    if start == 0 and stop >= len(items):
        return items
    return cast(Items, items[start:stop])


def is_built_in(value: Any) -> bool:
    """Whether the value has only Python's own types throughout. This runs at C speed."""
    try:
        identity(value)  # which refuses other classes, and subclasses
    except ValueError:
        return False
    return True


def is_input(value: Any) -> bool:
    """Whether the value is plain data throughout, so that an answer can be given it."""
    return is_built_in(value) and (SCALARS | {complex, bytes}).issuperset(map(type, leaves(value)))


def all_scalars(values: Iterable[Any]) -> bool:
    """Whether nothing here needs a closer look. This runs at C speed, so hot paths ask it first."""
    return SCALARS.issuperset(map(type, values))


def all_regular(values: Collection[Any]) -> bool:
    """Whether there are only scalars here, in any nesting of lists and tuples.

    That holds for most batches of inputs and results, and this tells at C speed, a level at a time.
    """
    if type(values) is Regular:
        return True
    kinds = set(map(type, values))
    while not kinds <= SCALARS:
        if not kinds <= _REGULAR:
            return False
        if not kinds <= _SEQUENCES:
            values = [value for value in values if type(value) in _SEQUENCES]
        kinds = set(map(type, chain.from_iterable(values)))
        if not kinds <= SCALARS:  # the last level is the largest, and need not be listed
            values = list(chain.from_iterable(values))
    return True


def plain(value: Any, *, keep_tuples: bool = False) -> Any:
    """A copy of the value without its notes on original types, and with tuples as lists."""
    if type(value) in SCALARS:
        return value
    match value:
        case list() | tuple():
            items = value
            if not all_scalars(value):
                items = [plain(item, keep_tuples=keep_tuples) for item in value]
            if keep_tuples and isinstance(value, tuple):
                return tuple(items)
            return list(items)
        case Reduced():
            return plain(value.value, keep_tuples=keep_tuples)
        case dict():
            return {
                frozen(key): plain(item, keep_tuples=keep_tuples) for key, item in value.items()
            }
        case set() | frozenset():
            return set(map(frozen, value))
    return value


def exported(value: Any) -> Any:
    """The value in the types that the API documents. Unlike `plain`, it keeps those as they are."""
    match value:
        case Reduced():
            return exported(value.value)
        case Ratio():
            return float(value)
        case list() | tuple():
            return type(value)(value if all_scalars(value) else map(exported, value))
        case set() | frozenset():
            return type(value)(frozen(exported(item)) for item in value)
        case dict():
            return {frozen(exported(key)): exported(item) for key, item in value.items()}
    return value


def frozen(value: Any) -> Any:
    """An output made hashable. It equals another just when the two are equal as plain data."""
    if type(value) in SCALARS:
        return value
    match value:
        case list() | tuple():
            return tuple(value if all_scalars(value) else map(frozen, value))
        case Reduced():
            return frozen(value.value)
        case dict():
            return dict, frozenset(map(frozen, value.items()))
        case set() | frozenset():
            return frozenset(map(frozen, value))
    return value


def hashable_in_time(keys: list[Any]) -> list[Any]:
    """The keys, if a set of them can be made in good time. Raises ValueError otherwise.

    An answer can return keys that all share a hash, which would hold the judge up for minutes.
    """
    if len(keys) ** 2 <= _MOST_COMPARISONS:
        return keys
    comparisons = sum(count**2 for count in Counter(map(hash, keys)).values())
    if comparisons > _MOST_COMPARISONS:
        raise ValueError("too many keys share a hash")
    return keys


def is_plain(value: Any) -> bool:
    """Whether the value holds no object that equals nothing."""
    return all_regular([value]) or not any(isinstance(leaf, Opaque) for leaf in leaves(value))


def leaves(value: Any) -> Iterator[Any]:
    """Everything in the value that is no container."""
    if isinstance(value, Reduced):
        value = value.value
    if isinstance(value, _CONTAINERS):
        for item in _items_of(value):
            yield from leaves(item)
    else:
        yield value


def _items_of(container: Iterable[Any]) -> Iterable[Any]:
    """A dict's are its pairs."""
    if isinstance(container, dict):
        return container.items()
    return container


def seems_to_hold(value: Any, kinds: tuple[type, ...]) -> bool:
    """Each list is taken to be like its first item, since a contest's grids are large."""
    if isinstance(value, list):
        return bool(value) and seems_to_hold(value[0], kinds)
    if isinstance(value, (tuple, dict)):
        return any(seems_to_hold(item, kinds) for item in _items_of(value))
    return isinstance(value, kinds)


def size_of(value: Any) -> int:
    """How much work an input may mean: its lengths and the magnitudes of its numbers, summed."""
    if isinstance(value, int):
        return abs(value)
    if isinstance(value, (str, bytes)):
        return len(value)
    if isinstance(value, dict):
        return sum(map(size_of, value.items()))
    if isinstance(value, _CONTAINERS):
        if _INTEGERS.issuperset(map(type, value)):  # a row of a grid, at C speed
            return len(value) + sum(map(abs, value))
        return len(value) + sum(map(size_of, value))
    if isinstance(value, float) and isfinite(value):
        return int(abs(value))
    return 0
