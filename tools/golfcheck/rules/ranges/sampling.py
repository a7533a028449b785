"""The lengths and the orders in which ranges give their samples and their smaller values."""

from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from random import Random
from typing import Any

_EVEN_LENGTHS = 0.3  # the share of random lengths that do not lean to the short end
_MANY_LENGTHS = 32  # from here on, drawing them evenly would seldom give a short one


def random_length_share(rng: Random) -> float:
    """Where a length lies in its range. Most are short, since those cost least to try."""
    share = rng.random()
    if rng.random() < _EVEN_LENGTHS:
        return share
    return share * share


def length_at(share: float, shortest: int, longest: int) -> int:
    """Among many lengths, each order of magnitude has as large a share as the next."""
    lengths = longest - shortest + 1
    if lengths < _MANY_LENGTHS:
        return shortest + int(lengths * share)
    return shortest + int(lengths**share - 0.5)


def halves(number: int) -> Iterator[int]:
    """The number, half of it, a quarter of it, and so on down to 1."""
    while number:
        yield number
        number //= 2


def in_turns(sources: Iterable[Iterable[Any]]) -> Iterator[Any]:
    """The first of each source, then the second of each, and so on until all have ended."""
    ended = object()
    for turn in zip_longest(*sources, fillvalue=ended):
        yield from (value for value in turn if value is not ended)


def growing(items: Iterable[Any], first: int, largest: int) -> Iterator[list[Any]]:
    """The items in lists that double in length, for when the first few are often enough."""
    source = iter(items)
    length = first
    while chunk := list(islice(source, length)):
        yield chunk
        length = min(2 * length, largest)
