"""Cutting one solution's inputs into requests, and spreading those over the cores when it pays."""

import threading
from collections import deque
from collections.abc import Callable, Generator
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from golfcheck.core.outcomes import Outcome
from golfcheck.run.host import Host
from golfcheck.run.pace import Pace
from golfcheck.run.runtime import Closed, threads
from golfcheck.run.worker.channel import SLICE

if TYPE_CHECKING:
    from concurrent.futures import Future

_QUEUED_FOR_EACH_CORE = 4  # a long queue keeps the other cores busy behind one slow input


class BusyHosts:
    """The hosts that are at work for one stream, so that they can be stopped together."""

    def __init__(self) -> None:
        self._hosts: set[Host] = set()
        self._is_stopped = False
        self._lock = threading.Lock()

    def check(self) -> None:
        if self._is_stopped:
            raise Closed

    def add(self, host: Host) -> None:
        with self._lock:
            self._hosts.add(host)
            if self._is_stopped:
                host.abort()

    def remove(self, host: Host) -> None:
        with self._lock:
            self._hosts.discard(host)

    def stop_all(self) -> None:
        with self._lock:
            self._is_stopped = True
            for host in self._hosts:
                host.abort()


Work = Callable[[BusyHosts, int, int], list[Outcome]]
"""Gives the outcomes of one or more of the inputs from a start to a stop."""


class _Queued(NamedTuple):
    start: int
    stop: int
    outcomes: "Future[list[Outcome]]"


def in_order(work: Work, count: int, pace: Pace, width: int) -> Generator[list[Outcome]]:
    """The outcomes of `count` inputs, some at a time."""
    done = 0
    while done < count:
        left = count - done
        if width > 1 and left > 1 and left * pace.latest_wait > SLICE:
            yield from _on_all_cores(work, done, count, pace, width)
            return
        outcomes = work(BusyHosts(), done, done + pace.request_size)
        done += len(outcomes)
        yield outcomes


def _on_all_cores(
    work: Work, unasked: int, count: int, pace: Pace, width: int
) -> Generator[list[Outcome]]:
    busy = BusyHosts()
    queue: deque[_Queued] = deque()
    longest_queue = _QUEUED_FOR_EACH_CORE * width

    def queued(start: int, stop: int) -> _Queued:
        return _Queued(start, stop, executor.submit(work, busy, start, stop))

    with threads(width) as executor:
        try:
            while queue or unasked < count:
                size = min(pace.request_size, ceil(count / width))
                while unasked < count and len(queue) < longest_queue:
                    queue.append(queued(unasked, min(unasked + size, count)))
                    unasked = queue[-1].stop
                first = queue.popleft()
                outcomes = first.outcomes.result()
                yield outcomes
                # A request that turned out slow is cut again, into at most a queue's worth.
                start = first.start + len(outcomes)
                size = max(pace.request_size, (first.stop - start) // longest_queue)
                starts = range(start, first.stop, size)
                rest = [queued(at, min(at + size, first.stop)) for at in starts]
                queue.extendleft(reversed(rest))
        finally:
            busy.stop_all()
