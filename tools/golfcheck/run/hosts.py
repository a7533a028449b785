"""The hosts of one solution: asking them for outcomes, and on all cores when that pays."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

from golfcheck.core.cases import Form
from golfcheck.core.outcomes import Outcome, Stopped, Verdict
from golfcheck.core.values import Input
from golfcheck.run import wire
from golfcheck.run.host import Died, Host
from golfcheck.run.limits import full_scratch
from golfcheck.run.pace import Pace
from golfcheck.run.runtime import Closed, threads
from golfcheck.run.worker.channel import SLICE

if TYPE_CHECKING:
    from concurrent.futures import Future

TimeLimit = Callable[[Input], float]

UNSPELLABLE = Stopped(Verdict.WRONG, "the forms in which it takes its input cannot hold this one")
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


class _Cluttered(Exception):
    """Several calls have filled a host's scratch folder between them, so none is to blame yet."""

    def __init__(self, calls: int) -> None:
        self.calls = calls


class Hosts:
    """Hosts that are all started in one way. Each is used again for as long as it lives.

    `new` starts one, and `requests` turns the first inputs, or all, into what it is sent.
    """

    def __init__(
        self,
        new: Callable[[], Host],
        requests: Callable[[Sequence[Input], Form], Sequence[Any]],
        pace: Pace,
    ) -> None:
        self._new = new
        self._requests = requests
        self._pace = pace
        self._most_at_once = sys.maxsize
        self.idle: list[Host] = []

    def ask(
        self, inputs: Sequence[Input], form: Form, limit: TimeLimit, busy: BusyHosts
    ) -> list[Outcome]:
        """Outcomes for one or more of the first inputs."""
        try:
            return self._ask_one_host(inputs, form, limit, busy)
        except _Cluttered as clutter:
            # We choose how many calls share a folder. Only one that fills it alone has failed.
            self._most_at_once = min(self._most_at_once, clutter.calls // 2)
            return self.ask(inputs, form, limit, busy)
        except Died as death:
            # The outcomes before the fatal input died with the host, so those run again.
            outcomes: list[Outcome] = []
            while len(outcomes) < death.position:
                outcomes += self.ask(inputs[len(outcomes) : death.position], form, limit, busy)
            return [*outcomes, death.outcome]

    def _ask_one_host(
        self, inputs: Sequence[Input], form: Form, limit: TimeLimit, busy: BusyHosts
    ) -> list[Outcome]:
        if len(inputs) > self._most_at_once:
            inputs = inputs[: self._most_at_once]
        requests = self._requests(inputs, form)
        if not requests:
            return [UNSPELLABLE]
        busy.check()
        host = self._idle_or_new()
        busy.add(host)
        # Our own work of encoding and decoding counts too, so that a budget bounds the whole wait.
        spent = host.seconds + time.thread_time()
        began = time.monotonic()
        try:
            data = wire.encoded(requests, host.brief.encode)
            outcomes = host.ask(data, len(requests), lambda position: limit(inputs[position]))
            host.inputs_run += len(outcomes)
        except Died as death:
            self._pace.add_overhead(host.seconds + time.thread_time() - spent)
            calls = host.inputs_run + death.position + 1
            if calls > 1 and death.outcome is full_scratch(host.brief.scratch_size):
                raise _Cluttered(calls) from None
            raise
        finally:
            busy.remove(host)
            if host.alive and not host.runtime.is_crowded:
                self.idle.append(host)
            else:
                host.close()
        seconds = host.seconds + time.thread_time() - spent
        self._pace.add_request(len(inputs), len(outcomes), seconds, time.monotonic() - began)
        return outcomes

    def _idle_or_new(self) -> Host:
        with suppress(IndexError):  # other threads take from the list too
            return self.idle.pop()
        return self._new()

    def close(self) -> None:
        with suppress(IndexError):  # other threads take from the list too
            while True:
                self.idle.pop().close()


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
