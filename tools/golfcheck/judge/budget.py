"""How long one solution may spend on generated inputs."""

from collections.abc import Callable
from copy import copy
from functools import partial
from math import inf

from golfcheck.rules.languages.table import Language
from golfcheck.run.pace import Pace

Clock = Callable[[Pace], float]
"""The seconds that a solution has used so far. Tests give the judge one that counts runs."""

_SECONDS = 1.0
_STARTS = 40  # that a language whose interpreter is slow to start gets time for, besides
# Agreement on every input is worth a longer wait, if it seems within reach.
_WITHIN_REACH, _SECONDS_FOR_WHOLE_RANGE = 6.0, 9.0


def own_time(pace: Pace) -> float:
    """Time spent waiting for a core is left out, so a busy machine makes the same search."""
    return pace.seconds


def search_seconds(language: Language) -> float:
    return _SECONDS + _STARTS * language.startup


class Budget:
    """It starts when it is made. `whole` is the size of a range that may be run to its end."""

    def __init__(
        self, clock: Clock, pace: Pace, seconds: float = _SECONDS, whole: int | None = None
    ) -> None:
        self._clock, self._seconds, self._whole = partial(clock, pace), seconds, whole
        self._start = self._clock()

    def without_end(self) -> "Budget":
        """Unlike having no budget, this keeps the short wait for large inputs."""
        other = copy(self)
        other._seconds = inf
        return other

    def allows_more(self, inputs_so_far: int) -> bool:
        spent = self._clock() - self._start
        if self._whole and spent * self._whole < _WITHIN_REACH * inputs_so_far:
            self._seconds = max(self._seconds, _SECONDS_FOR_WHOLE_RANGE)
        return spent < self._seconds
