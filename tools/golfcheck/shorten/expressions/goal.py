"""What an expression must give, and the quick ways to find those that do."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from golfcheck.shorten.expressions.block import Block, Pairs
from golfcheck.shorten.expressions.operators import Array, Operator, Test
from golfcheck.shorten.syntax.printer import COMPARE

_SPARSE = 40  # once fewer than one pair in so many is left, they are picked out
_MOST_FINDS = 8  # from one block


class Goal:
    """A result for each row. If `truthy`, any value with the same truth will do."""

    def __init__(self, results: Sequence[int], truthy: bool = False) -> None:
        self.truthy = truthy
        self.results = list(results)
        ranks = [-abs(result) for result in results]
        if truthy:
            self.results = ranks = [int(bool(result)) for result in results]
        self.is_boolean = set(self.results) <= {0, 1}
        # The rows that the fewest expressions get right come first: large results, each kind of
        # result before its repeats, and under `truthy` the false ones.
        repeats = [self.results[:row].count(result) for row, result in enumerate(self.results)]
        self._rows = sorted(range(len(results)), key=lambda row: (repeats[row], ranks[row]))

    def _is_right(self, values: Array, row: int) -> Any:
        result = self.results[row]
        if values.dtype == bool:
            if result:
                return values
            return ~values
        if self.truthy and result:
            return values != 0
        return values == result

    def among(self, block: Block) -> Iterator[str]:
        places = np.flatnonzero(self._is_right(block.values[self._rows[0]], self._rows[0]))
        for row in self._rows[1:]:
            if not places.size:
                return
            places = places[self._is_right(block.values[row, places], row)]
        yield from map(block.text, places[:_MOST_FINDS])

    def can_come_from(self, operator: Operator) -> bool:
        return self.is_boolean or operator.level != COMPARE

    def likely(self, operands: Block, test: Test | None) -> Block:
        """The operands that an operator's test lets through on the most telling rows."""
        if test is None or self.truthy or not len(operands):
            return operands
        keep = [test(operands.values[row], self.results[row]) for row in self._rows[:2]]
        return operands.where(keep[0] & keep[-1])

    def among_pairs(self, pairs: Pairs) -> Iterator[str]:
        """Most pairs are wrong on the first row, so the others are never worked out for them."""
        operator = pairs.operator
        rows = iter(self._rows)
        alive: Any = None
        for row in rows:
            right = self._is_right(operator.on_rows(pairs.left[row], pairs.right[row], row), row)
            if alive is not None:
                right = right & alive
            alive = right
            if np.count_nonzero(alive) * _SPARSE < alive.size:
                break
        places = np.flatnonzero(alive)
        for row in rows:
            if not places.size:
                return
            left, right = pairs.operands(row, places)
            places = places[self._is_right(operator.on_rows(left, right, row), row)]
        yield from map(pairs.text, places[:_MOST_FINDS])


class Nearly(Goal):
    """Wrong on a few rows, for when some of the results may not matter."""

    def likely(self, operands: Block, test: Test | None) -> Block:
        return operands

    def among(self, block: Block) -> Iterator[str]:
        misses = (block.values != np.array(self.results)[:, None]).sum(axis=0)
        places = np.flatnonzero(misses <= max(1, len(self.results) // 3))
        return map(block.text, places[np.argsort(misses[places])[:_MOST_FINDS]])

    def among_pairs(self, pairs: Pairs) -> Iterator[str]:
        return (text for block in pairs.results() for text in self.among(block))


class Places:
    """Any places below `room` will do, so long as rows with different labels share none."""

    MOST_ROOM = 62  # that the bits of one integer can mark as taken

    def __init__(self, labels: Sequence[Hashable], room: int) -> None:
        self.room = min(room, self.MOST_ROOM)
        self._labels = labels
        self._rows = sorted(range(len(labels)), key=lambda row: labels.index(labels[row]))

    def can_come_from(self, operator: Operator) -> bool:
        return operator.level > COMPARE

    def likely(self, operands: Block, test: Test | None) -> Block:
        return operands

    def among(self, block: Block) -> Iterator[str]:
        first = block.values[self._rows[0]]
        return map(block.text, self._sifted(first, lambda row, some: block.values[row, some]))

    def among_pairs(self, pairs: Pairs) -> Iterator[str]:
        def values(row: int, some: Array) -> Any:
            left, right = pairs.operands(row, some)
            return pairs.operator.apply(left, right)

        first = pairs.operator.apply(pairs.left[self._rows[0]], pairs.right[self._rows[0]])
        return map(pairs.text, self._sifted(first.ravel(), values))

    def _sifted(self, first: Array, values: Callable[[int, Array], Array]) -> Array:
        """Those that need the fewest places."""
        some = np.flatnonzero((first >= 0) & (first < self.room))
        taken = 1 << first[some].astype(np.int64)
        barred = np.zeros_like(taken)
        for before, row in pairwise(self._rows):
            if not some.size:
                break
            if self._labels[row] != self._labels[before]:
                barred = taken
            place = values(row, some)
            fits = (place >= 0) & (place < self.room)
            bit = 1 << np.where(fits, place, 0).astype(np.int64)
            keep = np.flatnonzero(fits & (bit & barred == 0))
            some = some[keep]
            taken = (taken | bit)[keep]
            barred = barred[keep]
        return some[np.argsort(taken)[:_MOST_FINDS]]
