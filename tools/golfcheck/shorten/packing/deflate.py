"""A search for the shortest deflate stream of a small source, as one block with its own codes.

zopfli chooses its matches well, but takes Huffman's codes for them. This improves the matches, the
codes and the header's code in turn, each for the other two, and shakes them up when they settle.
Streams of equal length differ in the escapes that they need, so it offers every one that it makes.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from golfcheck.shorten.packing.huffman import (
    AGAIN,
    MANY_ZEROS,
    ZEROS,
    Costs,
    Header,
    Item,
    codes,
    huffman,
)

LONGEST_SOURCE = 4000  # beyond this a round takes too long, and the header hardly matters

_END = 256
_FIRST_DISTANCE = 300  # distances' symbols are numbered from here, so that one table holds all
_LENGTH_BITS = [max(0, n // 4 - 1) for n in range(28)]
_DISTANCE_BITS = [max(0, n // 2 - 1) for n in range(30)]
_LENGTHS = list(accumulate((2**bits for bits in _LENGTH_BITS[:-1]), initial=3))
_DISTANCES = list(accumulate((2**bits for bits in _DISTANCE_BITS[:-1]), initial=1))
_HEADER_ORDER = (16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15)
_LONGEST_CODE = 11
_NEAREST = 24  # earlier places that are tried for a match
_UNUSED = 13  # bits, about, that a symbol takes the first time, with its place in the header


def _item(value: int, first: int, bases: list[int], widths: list[int]) -> Item:
    place = bisect_right(bases, value) - 1
    return first + place, value - bases[place], widths[place]


@dataclass(frozen=True)
class _Block:
    lengths: dict[int, int]
    header_lengths: dict[int, int]
    stream: bytes
    bits: int


def streams(source: bytes, seed: int = 0) -> Iterator[bytes]:
    """Endless raw deflate streams, of which the shortest so far gets shorter."""
    rng = Random(seed)
    matches = _matches(source)
    counts = Counter(source) + Counter([_END, *range(_END + 1, _END + 9)] * 3)
    lengths = huffman(counts, _LONGEST_CODE) | {_FIRST_DISTANCE + n: 3 for n in range(30)}
    header = dict.fromkeys(
        [*range(min(_LONGEST_CODE, len(source).bit_length()) + 1), *(AGAIN, ZEROS, MANY_ZEROS)], 4
    )
    current = _Block(lengths, header, b"", 2**62)
    while True:
        items = _cheapest_items(source, matches, _shaken(current.lengths, rng))
        block = _encoded(items, Header(_shaken_header(current.header_lengths, rng)))
        if block and block.bits < current.bits + rng.expovariate(0.8):
            current = block
        yield (block or current).stream


def _shaken(lengths: dict[int, int], rng: Random) -> list[float]:
    noise = rng.choice((0.1, 0.1, 1, 2.5))
    unused = rng.choice((_UNUSED, _UNUSED, 99))
    costs = [lengths.get(n, unused) + noise * rng.random() for n in range(_FIRST_DISTANCE + 30)]
    if rng.random() < 0.5:  # to do without one symbol, or to try another
        costs[rng.choice([n for n in lengths if n >= _END])] = 99
    if rng.random() < 0.3:
        costs[rng.choice((_END + 1, _FIRST_DISTANCE)) + rng.randrange(18)] = 3
    return costs


def _shaken_header(lengths: dict[int, int], rng: Random) -> Costs:
    noise = rng.choice((0.1, 0.1, 1, 2))
    costs = {symbol: length + noise * rng.random() for symbol, length in lengths.items()}
    if rng.random() < 0.3:
        del costs[rng.choice(list(costs))]
    if rng.random() < 0.3:
        costs[rng.choice([*range(1, _LONGEST_CODE - 1), AGAIN, AGAIN])] = rng.uniform(1, 5)
    return {0: 6, ZEROS: 6, MANY_ZEROS: 6} | costs


def _matches(source: bytes) -> list[list[tuple[Item, list[Item]]]]:
    """For each place, each distance at which its text has come before, with its lengths from 3."""
    sizes = [_item(size, _END + 1, _LENGTHS, _LENGTH_BITS) for size in range(3, 258)]
    earlier: dict[bytes, list[int]] = defaultdict(list)
    found = []
    for at in range(len(source)):
        longest: dict[int, tuple[Item, list[Item]]] = {}
        for start in earlier[source[at : at + 3]][: -_NEAREST - 1 : -1]:
            size = 3
            most = min(257, len(source) - at)
            while size < most and source[start + size] == source[at + size]:
                size += 1
            distance = _item(at - start, _FIRST_DISTANCE, _DISTANCES, _DISTANCE_BITS)
            if size - 2 > len(longest.get(distance[0], ((), ()))[1]):
                longest[distance[0]] = distance, sizes[: size - 2]
        earlier[source[at : at + 3]].append(at)
        found.append(list(longest.values()))
    return found


def _cheapest_items(
    source: bytes, matches: list[list[tuple[Item, list[Item]]]], costs: list[float]
) -> list[Item]:
    bits = [0.0] * (len(source) + 1)  # for the rest, from each place
    steps: list[tuple[int, tuple[Item, ...]]] = [(0, ())] * len(source)
    for at in reversed(range(len(source))):
        least = costs[source[at]] + bits[at + 1]
        steps[at] = (at + 1, ((source[at], 0, 0),))
        for distance, sizes in matches[at]:
            far = costs[distance[0]] + distance[2]
            for end, size in enumerate(sizes, at + 3):
                if (cost := far + costs[size[0]] + size[2] + bits[end]) < least:
                    least = cost
                    steps[at] = (end, (size, distance))
        bits[at] = least
    items: list[Item] = []
    at = 0
    while at < len(source):
        at, some = steps[at]
        items += some
    return [*items, (_END, 0, 0)]


def _encoded(items: list[Item], header: Header) -> _Block | None:
    counts = Counter(symbol for symbol, _, _ in items)
    near = header.best_lengths({n: c for n, c in counts.items() if n < _FIRST_DISTANCE})
    far = header.best_lengths(
        {n - _FIRST_DISTANCE: c for n, c in counts.items() if n >= _FIRST_DISTANCE}
    )
    if near is None or far is None or len(near) < 2:
        return None
    tables = [[table.get(n, 0) for n in range(max(table, default=0) + 1)] for table in (near, far)]
    listed = list(header.items(tables[0] + tables[1]))
    header_lengths = huffman(Counter(symbol for symbol, _, _ in listed), 7)
    listed_again = list(Header(header_lengths).items(tables[0] + tables[1]))
    used = max(4, *(_HEADER_ORDER.index(symbol) + 1 for symbol in header_lengths))

    fields = [(1, 1), (2, 2), (len(tables[0]) - 257, 5), (len(tables[1]) - 1, 5), (used - 4, 4)]
    fields += [(header_lengths.get(symbol, 0), 3) for symbol in _HEADER_ORDER[:used]]
    data_codes = codes(near) | {n + _FIRST_DISTANCE: code for n, code in codes(far).items()}
    for table, part in ((codes(header_lengths), listed_again), (data_codes, items)):
        for symbol, extra, width in part:
            fields += table[symbol], (extra, width)
    number = bits = 0
    for value, width in fields:
        number |= value << bits
        bits += width
    lengths = {symbol: length for symbol, (_, length) in data_codes.items()}
    return _Block(lengths, header_lengths, number.to_bytes(-(-bits // 8), "little"), bits)
