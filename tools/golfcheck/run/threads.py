"""Threads that return a value. They only wait on other processes, so the GIL costs little.

`concurrent.futures` would add 10 ms to every start, and its threads would hold up a Ctrl-C.
"""

import threading
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from golfcheck.core.errors import GolfcheckError
from golfcheck.run.machine import ulimit_advice

T = TypeVar("T")
R = TypeVar("R")


class Task(Generic[R]):
    """A function that has started in a thread of its own."""

    def __init__(self, work: Callable[[], R]) -> None:
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        try:
            self._thread.start()
        except RuntimeError:
            raise GolfcheckError(f"cannot start a thread{ulimit_advice()}") from None

    def _run(self, work: Callable[[], R]) -> None:
        try:
            self._value = work()
        except BaseException as error:
            self._error = error

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has ended."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def result(self) -> R:
        self.wait()
        if self._error:
            raise self._error
        return self._value


def each(work: Callable[[T], R], items: Iterable[T], width: int) -> list[R]:
    """`work` on every item, up to `width` at a time."""
    pending = list(enumerate(items))[::-1]
    results: dict[int, R] = {}

    def drain() -> None:
        try:
            while True:
                try:
                    place, item = pending.pop()
                except IndexError:
                    return
                results[place] = work(item)
        finally:
            pending.clear()

    helpers = [Task(drain) for _ in range(min(width, len(pending)) - 1)]
    drain()
    for helper in helpers:
        helper.result()
    return [results[place] for place in sorted(results)]
