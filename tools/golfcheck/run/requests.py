"""Cutting one solution's inputs into requests, and spreading those over the cores when it pays."""

import threading
from collections import deque
from collections.abc import Callable, Generator
from functools import partial

from golfcheck.core.outcomes import Outcome
from golfcheck.run.host import Host
from golfcheck.run.pace import Pace
from golfcheck.run.runtime import Closed
from golfcheck.run.threads import Task
from golfcheck.run.worker.channel import SLICE


class BusyHosts:
    """The hosts that are at work for one stream, so that they can be stopped together."""

    def __init__(self) -> None:
        self._hosts: set[Host] = set()
        self._is_stopped = False
        self._lock = threading.Lock()

    def check(self) -> None:
        if self._is_stopped:
            raise Closed

    def add(self, host: Host) -> Host:
        with self._lock:
            self._hosts.add(host)
            if self._is_stopped:
                host.abort()
        return host

    def remove(self, host: Host) -> None:
        with self._lock:
            self._hosts.discard(host)

    def stop_all(self) -> None:
        with self._lock:
            self._is_stopped = True
            for host in self._hosts:
                host.abort()


def in_order(
    work: Callable[[BusyHosts, int, int], list[Outcome]], count: int, pace: Pace, width: int
) -> Generator[list[Outcome]]:
    """The outcomes of `count` inputs. `work` gives those of one or more from a start to a stop."""
    busy = BusyHosts()
    queue: deque[tuple[int, int, Task[list[Outcome]]]] = deque()
    unasked = 0

    def begin(start: int, stop: int) -> tuple[int, int, Task[list[Outcome]]]:
        return start, stop, Task(partial(work, busy, start, stop))

    try:
        while queue or unasked < count:
            left = count - unasked
            if not (queue or (width > 1 and left > 1 and left * pace.latest_wait > SLICE)):
                outcomes = work(busy, unasked, unasked + pace.request_size)
                unasked += len(outcomes)
                yield outcomes
                continue
            # A long queue keeps the other cores busy behind one slow input.
            size = min(pace.request_size, -(-count // width))
            while unasked < count and len(queue) < 4 * width:
                queue.append(begin(unasked, min(unasked + size, count)))
                unasked = queue[-1][1]
            start, stop, task = queue[0]
            outcomes = task.result()
            queue.popleft()
            yield outcomes
            # A request that turned out slow is cut again, into at most a queue's worth of threads.
            start += len(outcomes)
            size = max(pace.request_size, (stop - start) // (4 * width))
            starts = range(start, stop, size)
            queue.extendleft(begin(at, min(at + size, stop)) for at in reversed(starts))
    finally:
        busy.stop_all()
        for *_, task in queue:
            task.wait()
