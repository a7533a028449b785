"""How long one solution may spend on generated inputs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf

from golfcheck.rules.languages.table import Language
from golfcheck.run.pace import Pace

Clock = Callable[[Pace], float]
"""The seconds that a solution has used so far. Tests give the judge one that counts runs."""

_SECONDS = 1.0
_STARTS = 40  # that a language whose interpreter is slow to start gets time for, besides
# Agreement on every input is worth a longer wait, if it seems within reach.
_SECONDS_WITHIN_REACH = 6.0
_SECONDS_FOR_WHOLE_RANGE = 9.0


def own_time(pace: Pace) -> float:
    """Time spent waiting for a core is left out, so a busy machine makes the same search."""
    return pace.seconds


def search_seconds(language: Language) -> float:
    return _SECONDS + _STARTS * language.startup


@dataclass
class Budget:
    """It starts when it is made. `whole` is the size of a range that may be run to its end."""

    clock: Clock
    pace: Pace
    seconds: float
    whole: int | None = None

    def __post_init__(self) -> None:
        self._start = self.clock(self.pace)

    def without_end(self) -> "Budget":
        """Unlike having no budget, this keeps the short wait for large inputs."""
        return replace(self, seconds=inf)

    def allows_more(self, inputs_so_far: int = 0) -> bool:
        spent = self.clock(self.pace) - self._start
        if self.whole and spent * self.whole < _SECONDS_WITHIN_REACH * inputs_so_far:
            self.seconds = max(self.seconds, _SECONDS_FOR_WHOLE_RANGE)
        return spent < self.seconds
