"""Inputs with rare results. Near one of them lie others like it, which chance would not find."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import Any

from golfcheck.core.values import Input, size_of

_KINDS, _SIZES = 256, 96  # bound what is kept


class Rarities:
    """A few inputs of each size for each kind of result, to be edited."""

    def __init__(self) -> None:
        self.counts: Counter[Any] = Counter()
        self.examples: dict[Any, dict[int, Input]] = {}
        self._pool: list[Input] = []
        self._weights: list[float] = []

    def add(self, inputs: Sequence[Input], kinds: Sequence[Any]) -> None:
        # Of a kind that most inputs have, a few examples are enough.
        step = 1 + len(inputs) // 100
        common = {kind for kind, count in Counter(kinds).items() if 2 * count > len(inputs)}
        for place, (input, kind) in enumerate(zip(inputs, kinds, strict=True)):
            if kind not in self.examples and len(self.examples) >= _KINDS:
                continue
            self.counts[kind] += 1
            if kind not in common or place % step == 0:
                size = size_of(input)
                bucket = size if size < 40 else 34 + size.bit_length()
                self.examples.setdefault(kind, {})[bucket % _SIZES] = input
        self._pool = [input for sizes in self.examples.values() for input in sizes.values()]
        weights: list[float] = []
        for kind, sizes in self.examples.items():
            # Larger ones count for more, since only edits of those reach larger ones still.
            scale = 1 / (self.counts[kind] * sum((1 + size) ** 2 for size in sizes))
            weights += (scale * (1 + size) ** 2 for size in sizes)
        self._weights = list(accumulate(weights))

    def choose(self, rng: Random, count: int) -> list[Input]:
        """Inputs to edit. The rarer the kind of its result, the likelier an input is."""
        return rng.choices(self._pool, cum_weights=self._weights, k=count) if self._pool else []
