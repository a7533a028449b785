"""The time that a search may take, and the way that it reports its progress."""

import time
from collections.abc import Callable


class Budget:
    """`tell` is given a line of progress as often as there is one."""

    def __init__(
        self,
        seconds: float,
        tell: Callable[[str], None] = lambda _: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.seconds = seconds
        self._tell = tell
        self._clock = clock
        self.interrupted = False  # set from outside, to have the best so far
        self._started = clock()

    @property
    def elapsed(self) -> float:
        return self._clock() - self._started

    def allows(self, share: float = 1) -> bool:
        """Whether less than this share of the time is spent."""
        return not self.interrupted and self.elapsed < share * self.seconds

    def tell(self, text: str) -> None:
        self._tell(f"{self.elapsed:.0f} of {self.seconds:g} s: {text}")
