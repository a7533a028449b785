"""The inputs that a search edits. Near one that is special lie others that chance would miss."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, islice
from random import Random

from golfcheck.core.values import Input, size_of
from golfcheck.rules.ranges.inputs import with_argument

# These bound the memory that rarities take, and the time to weigh them after each round.
_MOST_KINDS = 256
_MOST_SIZES = 96  # for each kind
_COMMON_KEPT = 100  # of a round's inputs, where most have the same kind of result
_EXACT_SIZES = 40  # from here on, sizes are told apart only by their number of bits

_LATEST = 3  # pioneers, which have come the furthest
_MOST_LEAPS = 200  # from those; a huge number has thousands

# How many parents of each sort are edited at a time.
_RARE_PARENTS = 16
_PIONEER_PARENTS = 4
_LATEST_PARENTS = 8


class Rarities:
    """Inputs with rare results: a few of each size for each kind of result."""

    def __init__(self) -> None:
        self._counts: Counter[Hashable] = Counter()
        self._examples: dict[Hashable, dict[int, Input]] = {}  # by kind, and then by size
        self._pool: list[Input] = []
        self._running_weights: list[float] = []

    def add(self, inputs: Sequence[Input], kinds: Sequence[Hashable]) -> None:
        common = {kind for kind, count in Counter(kinds).items() if count > len(inputs) / 2}
        step = 1 + len(inputs) // _COMMON_KEPT
        for place, (input, kind) in enumerate(zip(inputs, kinds, strict=True)):
            if kind not in self._examples and len(self._examples) >= _MOST_KINDS:
                continue
            self._counts[kind] += 1
            if kind not in common or place % step == 0:
                self._examples.setdefault(kind, {})[_size_class(input)] = input
        self._pool = [input for by_size in self._examples.values() for input in by_size.values()]
        self._running_weights = list(accumulate(self._weights()))

    def _weights(self) -> Iterator[float]:
        """Larger inputs count for more, since only edits of those reach larger ones still."""
        for kind, by_size in self._examples.items():
            weights = [(1 + size) ** 2 for size in by_size]
            scale = 1 / (self._counts[kind] * sum(weights))
            for weight in weights:
                yield scale * weight

    def choose(self, rng: Random) -> list[Input]:
        """The rarer the kind of its result, the likelier an input is."""
        if not self._pool:
            return []
        return rng.choices(self._pool, cum_weights=self._running_weights, k=_RARE_PARENTS)


def _size_class(input: Input) -> int:
    size = size_of(input)
    if size < _EXACT_SIZES:
        return size
    doublings = size.bit_length() - _EXACT_SIZES.bit_length()
    return (_EXACT_SIZES + doublings) % _MOST_SIZES


class Pioneers:
    """Inputs that reached a new branch of the reference, or came closer to one than any before."""

    def __init__(self) -> None:
        self._inputs: list[Input] = []
        self.leaps: Iterator[Input] = iter(())  # those not yet taken; they may be out of range

    def add(self, inputs: Iterable[Input]) -> None:
        new = list(inputs)
        if new:
            self._inputs += new
            self.leaps = islice(_leaps_from(reversed(new[-_LATEST:])), _MOST_LEAPS)

    def choose(self, rng: Random) -> list[Input]:
        if not self._inputs:
            return []
        of_all = rng.choices(self._inputs, k=_PIONEER_PARENTS)
        of_the_latest = rng.choices(self._inputs[-_LATEST:], k=_LATEST_PARENTS)
        return of_all + of_the_latest


def _leaps_from(inputs: Iterable[Input]) -> Iterator[Input]:
    """With each power of two added to a number, or taken off. One of them halves any distance."""
    for input in inputs:
        for place, value in enumerate(input):
            if type(value) is not int:
                continue
            for bit in range(value.bit_length() + 2):
                yield with_argument(input, place, value + 2**bit)
                yield with_argument(input, place, value - 2**bit)
