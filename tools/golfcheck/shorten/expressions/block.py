"""Many expressions side by side, and the making of longer ones from them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from golfcheck.shorten.expressions.operators import MOST_BITS, Array, Operator
from golfcheck.shorten.syntax.printer import glue

_MACHINE_BITS = 61  # which leaves room for the sums that are not checked
_SLOWER_IF_BIG = 16
_LONG_SIDE = 1024  # of a tile, at the least, for numpy to be quick
_CELLS = 2**17  # values made at a time: they stay in the processor's cache


@dataclass(frozen=True)
class Block:
    """`values` has a column for each expression, and a row for each setting of the variables.

    They are machine integers, or Python's own where one would overflow. Only finds are ever read,
    so `text` spells a column on demand.
    """

    values: Array
    text: Callable[[int], str]

    def __len__(self) -> int:
        return int(self.values.shape[1])

    @property
    def is_big(self) -> bool:
        return bool(self.values.dtype == object)

    def part(self, start: int, stop: int) -> "Block":
        text = self.text  # and not `self`, whose values may then be freed
        return Block(self.values[:, start:stop], lambda n: text(start + n))

    def where(self, keep: Array) -> "Block":
        places = np.flatnonzero(keep)
        text = self.text
        if len(places) == len(self):
            return self
        return Block(self.values.take(places, axis=1), lambda n: text(places[n]))

    def wrapped(self, form: str, values: Array) -> "Block":
        text = self.text
        return Block(values, lambda n: form.format(text(n)))


def joined(blocks: Sequence[Block]) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    texts = [block.text for block in blocks]
    starts = [0, *accumulate(map(len, blocks))]

    def text(n: int) -> str:
        which = bisect_right(starts, n) - 1
        return texts[which](n - starts[which])

    return Block(np.concatenate([block.values for block in blocks], axis=1), text)


def by_size(block: Block) -> Iterator[Block]:
    """A block of Python's integers, as the columns that machine integers can hold and the rest."""
    is_small = (abs(block.values) < 2**_MACHINE_BITS).all(axis=0)
    small = block.where(is_small)
    yield from filter(
        len, [Block(small.values.astype(np.int64), small.text), block.where(~is_small)]
    )


class Pairs:
    """Each left operand with each right one, as arrays that broadcast against each other."""

    def __init__(self, operator: Operator, left: Block, right: Block) -> None:
        self.operator = operator
        self.is_big = left.is_big or right.is_big
        a = left.values
        b = right.values
        if self.is_big:
            a = a.astype(object)
            b = b.astype(object)
        # numpy is quick only along the last axis, so that is the longer one.
        self._is_left_last = is_left_last = len(left) >= len(right)
        if is_left_last:
            self.left = a[:, None, :]
            self.right = b[:, :, None]
        else:
            self.left = a[:, :, None]
            self.right = b[:, None, :]
        self.width = width = max(len(left), len(right))
        left_text = left.text
        right_text = right.text

        def text(n: int) -> str:
            i, j = divmod(n, width)
            if is_left_last:
                return glue(left_text(j), operator.sign, right_text(i))
            return glue(left_text(i), operator.sign, right_text(j))

        self.text = text

    def operands(self, rows: Any, places: Array) -> list[Array]:
        """The two operands of some of the pairs."""
        first, last = np.divmod(places, self.width)
        if self._is_left_last:
            return [self.left[rows, 0][..., last], self.right[rows, first, 0]]
        return [self.left[rows, first, 0], self.right[rows, 0][..., last]]

    def results(self) -> Iterator[Block]:
        """Without those that are too large even for Python."""
        operator = self.operator
        rows = len(self.left)
        if not operator.bits:
            yield from self._blocks(self._all(), self.text)
            return
        # Most tiles are far from overflowing, which their largest operands show.
        largest = [abs(side).max(keepdims=True) for side in (self.left, self.right)]
        if not self.is_big and operator.bits(*largest) < _MACHINE_BITS:
            yield Block(self._all(), self.text)
            return
        bits = operator.bits(self.left, self.right).reshape(rows, -1).max(axis=0)
        fits = (bits < _MACHINE_BITS) & (not self.is_big)
        if fits.any():
            yield Block(self._all(), self.text).where(fits)
        places = np.flatnonzero(~fits & (bits <= MOST_BITS))
        text = self.text
        if places.size:
            a, b = (side.astype(object) for side in self.operands(slice(None), places))
            yield from by_size(Block(operator.apply(a, b), lambda n: text(places[n])))

    def _all(self) -> Array:
        values: Array = self.operator.on_rows(self.left, self.right, np.s_[:, None, None])
        return values.reshape(len(values), -1)

    def _blocks(self, values: Array, text: Callable[[int], str]) -> Iterator[Block]:
        if values.dtype == object:
            yield from by_size(Block(values, text))
        else:
            yield Block(values.astype(np.int64, copy=False), text)


def tiles(operator: Operator, left: Block, right: Block, rows: int) -> Iterator[Pairs]:
    """All the pairs that raise no error, a cacheful at a time if so many rows are worked out."""
    if operator.allows and len(left):
        right = right.where(operator.allows(right.values).all(axis=0))
    if not (len(left) and len(right)):
        return
    if left.is_big or right.is_big:
        rows *= _SLOWER_IF_BIG
    most = max(1, _CELLS // rows)
    short_step = min(len(left), len(right), max(1, most // _LONG_SIDE))
    long_step = most // short_step
    steps = [long_step, short_step]
    if len(left) < len(right):
        steps.reverse()
    for i in range(0, len(left), steps[0]):
        for j in range(0, len(right), steps[1]):
            yield Pairs(operator, left.part(i, i + steps[0]), right.part(j, j + steps[1]))
