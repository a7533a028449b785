"""A stretch of a range's inputs, kept as the few values that they are made of.

Making each input, and passing it to another process, takes as long as a golfed function does to
run. So a whole range travels in this form, and only the process that needs an input makes it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product, starmap
from math import prod
from typing import Any, overload

from golfcheck.core.values import Input

Block = tuple[list[Any], ...]
"""Some values of each parameter. It stands for their `product`."""


def _size(block: Block) -> int:
    return prod(map(len, block))


class Listing(Sequence[Input]):
    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(filter(_size, blocks))
        self._length = sum(map(_size, self.blocks))

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Input]:
        return chain.from_iterable(starmap(product, self.blocks))

    @overload
    def __getitem__(self, at: int) -> Input: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Input]: ...
    def __getitem__(self, at: int | slice) -> Any:
        places = range(self._length)[at]
        if isinstance(places, int):
            return next(iter(self.between(places, places + 1)))
        if places.step != 1:
            return list(self)[at]
        return self if len(places) == self._length else self.between(places.start, places.stop)

    def between(self, start: int, stop: int) -> "Listing":
        parts: list[Block] = []
        for block in self.blocks:
            if stop <= 0:
                break
            size = _size(block)
            parts += _part(block, max(start, 0), min(stop, size))
            start, stop = start - size, stop - size
        return Listing(parts)


def _part(block: Block, start: int, stop: int) -> list[Block]:
    """It may begin and end among the inputs that share a value of the first parameter."""
    if start >= stop:
        return []
    if stop - start == _size(block):
        return [block]
    values, others = block[0], block[1:]
    each = _size(others)

    def with_value(place: int, start: int, stop: int) -> list[Block]:
        return [(values[place : place + 1], *part) for part in _part(others, start, stop)]

    (first, skipped), (last, left) = divmod(start, each), divmod(stop, each)
    if first == last:
        return with_value(first, skipped, left)
    whole = values[first + 1 : last], *others
    return [*with_value(first, skipped, each), whole, *with_value(last, 0, left)]


def joined(parts: Sequence[Sequence[Input]]) -> Sequence[Input]:
    listings = [part for part in parts if isinstance(part, Listing)]
    if parts and len(listings) == len(parts):
        return Listing(block for listing in listings for block in listing.blocks)
    return list(chain.from_iterable(parts))


class Lister:
    """Deals blocks out as listings of any length."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._blocks, self._rest = iter(blocks), Listing(())

    def take(self, count: int) -> Sequence[Input]:
        """The next `count` inputs, or all that are left."""
        blocks, length = list(self._rest.blocks), len(self._rest)
        while length < count and (block := next(self._blocks, None)):
            blocks.append(block)
            length += _size(block)
        listing = Listing(blocks)
        self._rest = listing.between(count, length)
        return listing[:count]
