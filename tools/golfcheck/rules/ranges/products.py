"""Listing the tuples of several ranges by weight, in constant memory."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, count, islice, product, starmap
from operator import add
from typing import Any

from golfcheck.rules.ranges.base import Range

_LARGEST_CHUNK = 2048
_FEW = 2048  # values of a range that are cheap to hold in memory at once

Tuple = tuple[Any, ...]


def tuples_of_weight(ranges: tuple[Range, ...], weight: int) -> Iterable[Tuple]:
    """The tuples whose weights add up to `weight`. Halving keeps the recursion shallow."""
    if not ranges:
        return () if weight else [()]
    if len(ranges) == 1:
        return zip(ranges[0].of_weight(weight))
    if all(not span.heaviest and span.size <= _FEW for span in ranges):
        return () if weight else product(*(span.of_weight(0) for span in ranges))
    left, right = ranges[: len(ranges) // 2], ranges[len(ranges) // 2 :]
    return chain.from_iterable(
        _joined(tuples_of_weight(left, share), partial(tuples_of_weight, right, weight - share))
        for share in _shares(left, right, weight)
    )


def _shares(left: tuple[Range, ...], right: tuple[Range, ...], weight: int) -> range:
    """How much of the weight the values of `left` can have."""
    least = max(sum(s.lightest for s in left), weight - sum(s.heaviest for s in right))
    most = min(weight - sum(s.lightest for s in right), sum(s.heaviest for s in left))
    return range(least, most + 1)


def _joined(left: Iterable[Tuple], right: Callable[[], Iterable[Tuple]]) -> Iterator[Tuple]:
    """Each of `left` joined to each of `right`. `product` alone would hold all of both."""
    blocks = (product(heads, tails) for heads in _chunks(left) for tails in _chunks(right()))
    return starmap(add, chain.from_iterable(blocks))


def _chunks(items: Iterable[Any]) -> Iterator[list[Any]]:
    """Chunks that start small, since often only the first few tuples are wanted."""
    source = iter(items)
    for step in count(4):
        if not (chunk := list(islice(source, min(2**step, _LARGEST_CHUNK)))):
            return
        yield chunk
