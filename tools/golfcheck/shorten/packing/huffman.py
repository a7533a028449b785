"""The codes of a deflate block, and the header that lists their lengths (RFC 1951, 3.2.7).

In a block of 200 bytes the header is a fifth of the whole. So the best codes are not Huffman's:
they are those for which the data and the header together take the fewest bits.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

import numpy as np

Costs = Mapping[int, float]  # in bits, by symbol
Item = tuple[int, int, int]  # a symbol, and the value and the width of its extra bits

# The header's symbols for runs.
AGAIN = 16
ZEROS = 17
MANY_ZEROS = 18
_RUNS = {AGAIN: (3, 6, 2), ZEROS: (3, 10, 3), MANY_ZEROS: (11, 138, 7)}  # least, most, extra bits
_NEVER = 1e9
_LONG_RUN = 16
_MOST_IN_A_RUN = 13  # symbols that are tried with one length


def huffman(counts: Mapping[int, int], longest: int) -> dict[int, int]:
    """The length of each symbol's code. There must be two or more."""
    lengths: Counter[int] = Counter()
    trees = [(count, [symbol]) for symbol, count in counts.items()]
    heapq.heapify(trees)
    while len(trees) > 1:
        one, these = heapq.heappop(trees)
        other, those = heapq.heappop(trees)
        lengths.update(these + those)
        heapq.heappush(trees, (one + other, these + those))
    if max(lengths.values()) > longest:
        return huffman({symbol: count // 2 + 1 for symbol, count in counts.items()}, longest)
    return lengths


def codes(lengths: Mapping[int, int]) -> dict[int, tuple[int, int]]:
    """Each symbol's bits, in the order in which they are written, and their number."""
    found = {}
    code = 0
    width = 0
    for length, symbol in sorted((length, symbol) for symbol, length in lengths.items()):
        code <<= length - width
        width = length
        found[symbol] = int(f"{code:0{length}b}"[::-1], 2), length
        code += 1
    return found


class Header:
    """The cheapest way to list lengths, where the header's own symbols have these costs."""

    def __init__(self, costs: Costs) -> None:
        self.costs = costs
        self._runs: dict[tuple[int, int], tuple[float, tuple[Item, ...]]] = {}

    def items(self, lengths: Sequence[int]) -> Iterator[Item]:
        for length, run in groupby(lengths):
            yield from self.run(length, len(list(run)))[1]

    def run(self, length: int, count: int) -> tuple[float, tuple[Item, ...]]:
        """The bits and the items for one length so many times."""
        if not count:
            return 0, ()
        if (length, count) not in self._runs:
            lasts = [(1, (length, 0, 0))]
            symbols = [ZEROS, MANY_ZEROS]
            if length:
                symbols = [AGAIN]
            for symbol in filter(self.costs.__contains__, symbols):
                least, most, width = _RUNS[symbol]
                most = min(most, count - bool(length))
                sizes = {most, count - least, least}
                lasts += [(n, (symbol, n - least, width)) for n in sizes if least <= n <= most]
            if count > _LONG_RUN and len(lasts) > 1:  # which keeps the recursion shallow
                lasts = sorted(lasts)[-2:]
            self._runs[length, count] = min(
                (bits + self.costs.get(item[0], _NEVER) + item[2], (*items, item))
                for size, item in lasts
                for bits, items in [self.run(length, count - size)]
            )
        return self._runs[length, count]

    def best_lengths(self, counts: Mapping[int, int]) -> dict[int, int] | None:
        """The lengths that take the fewest bits in all, if these costs allow a complete code.

        For each number of symbols, it finds the fewest bits for each share of all codes used up.
        """
        symbols = sorted(counts)
        choices = [n for n in self.costs if 0 < n < AGAIN]
        if len(symbols) < 2:
            return dict.fromkeys(symbols, 1)
        if not choices:
            return None
        whole = 2 ** max(choices)
        bits = np.full((len(symbols) + 1, whole + 1), _NEVER)
        bits[0, 0] = 0
        steps: list[list[tuple[int, int, int, float]]] = [[] for _ in bits]
        gaps = [symbol - before - 1 for before, symbol in pairwise([-1, *symbols])]
        for end, last in enumerate(symbols, 1):
            uses = 0
            for start in range(end - 1, max(-1, end - _MOST_IN_A_RUN - 1), -1):
                # A run may give codes to a few unused symbols, so as not to be broken.
                size = last - symbols[start] + 1
                uses += counts[symbols[start]]
                if size > end - start + 2:
                    break
                if size > 1 and (size < 4 or AGAIN not in self.costs):
                    continue
                gap = self.run(0, gaps[start])[0]
                for length in choices:
                    if (share := size * whole >> length) <= whole:
                        cost = gap + uses * length + self.run(length, size)[0]
                        reached = bits[end, share:]
                        np.minimum(reached, bits[start, : whole + 1 - share] + cost, out=reached)
                        steps[end].append((start, length, share, cost))
        if bits[-1, whole] >= _NEVER:
            return None
        lengths: dict[int, int] = {}
        end = len(symbols)
        left = whole
        while end:
            possible = [step for step in steps[end] if step[2] <= left]
            start, length, share, _ = min(possible, key=lambda s: bits[s[0], left - s[2]] + s[3])
            lengths |= dict.fromkeys(range(symbols[start], symbols[end - 1] + 1), length)
            end = start
            left -= share
        return lengths
