"""Many outputs for one input of a random problem, and what they show beyond doubt.

Each test here is wrong less than once in 10^9, so that a run that makes hundreds of them fails a
right answer less than once in a million.
"""

from collections import Counter
from collections.abc import Hashable
from math import log

from golfcheck.core.outcomes import Outcome

_SURE = log(1e9)
_COMMON = 10  # occurrences. While any output has fewer, rarer ones may be yet to come
WORTH_A_LOOK = 0.0
WORTH_A_DOUBT = log(1e5)
_PLENTY = 30_000  # runs. A slight bias takes many to show
_PLENTY_IF_ALL_DIFFER = 3_000
_FEW_OUTPUTS = 20
SKEW = 20
"""Where outputs need not be even, each is taken to have at least this part of an even share."""


class Sample:
    def __init__(self) -> None:
        self.counts: Counter[Hashable] = Counter()
        self.outputs: dict[Hashable, Outcome] = {}
        self.runs = 0
        self.changes = 0  # how often an output differed from the one before
        self._last: Hashable = None

    def add(self, key: Hashable, output: Outcome) -> None:
        if self.runs and key != self._last:
            self.changes += 1
        self.runs += 1
        self._last = key
        self.counts[key] += 1
        self.outputs.setdefault(key, output)

    @property
    def repeats(self) -> bool:
        """Whether the outputs are few enough that all of them may yet be seen."""
        return len(self.counts) < max(self.runs / 2, _FEW_OUTPUTS)

    @property
    def plenty(self) -> int:
        """The runs that are worth making, time allowing."""
        return _PLENTY if self.repeats else _PLENTY_IF_ALL_DIFFER

    def runs_to_be_complete(self, skew: float) -> float:
        """After so many, an output that has not occurred cannot have its share."""
        kinds = len(self.counts) + 1
        return skew * kinds * (log(kinds) + _SURE)

    def is_complete(self, skew: float) -> bool:
        return self.runs >= self.runs_to_be_complete(skew) and min(self.counts.values()) >= _COMMON

    def runs_to_meet(self, other: "Sample", skew: float) -> float:
        """After so many, it should have given one of the other's outputs that it has not."""
        missing = sum(count for key, count in other.counts.items() if key not in self.counts)
        return skew * _SURE * other.runs / missing if missing else 0

    def uneven(self, sureness: float = _SURE) -> list[Hashable]:
        """The outputs whose counts are too far from an even share, by the Chernoff bound."""
        kinds = len(self.counts)
        if kinds < 2:
            return []
        even = 1 / kinds

        def surprise(key: Hashable) -> float:
            seen = self.counts[key] / self.runs
            return self.runs * (seen * log(seen / even) + (1 - seen) * log((1 - seen) / (1 - even)))

        return [key for key in self.counts if surprise(key) > sureness + log(2 * kinds)]
