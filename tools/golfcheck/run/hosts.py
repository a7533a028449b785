"""The hosts of one solution, and asking them for outcomes."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from golfcheck.core.cases import Form
from golfcheck.core.outcomes import Outcome, Stopped, Verdict
from golfcheck.core.values import Input
from golfcheck.run.host import Died, Host
from golfcheck.run.pace import Pace
from golfcheck.run.requests import BusyHosts

TimeLimit = Callable[[Input], float]

UNSPELLABLE = Stopped(Verdict.WRONG, "the forms in which it takes its input cannot hold this one")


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
        self.idle: list[Host] = []

    def ask(
        self, inputs: Sequence[Input], form: Form, limit: TimeLimit, busy: BusyHosts
    ) -> list[Outcome]:
        """Outcomes for one or more of the first inputs."""
        try:
            return self._ask_one_host(inputs, form, limit, busy)
        except Died as death:
            # The outcomes before the fatal input died with the host, so those run again.
            outcomes: list[Outcome] = []
            while len(outcomes) < death.position:
                outcomes += self.ask(inputs[len(outcomes) : death.position], form, limit, busy)
            return [*outcomes, death.outcome]

    def _ask_one_host(
        self, inputs: Sequence[Input], form: Form, limit: TimeLimit, busy: BusyHosts
    ) -> list[Outcome]:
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
            data = host.brief.encode(list(requests))
            outcomes = host.ask(data, len(requests), lambda position: limit(inputs[position]))
        except Died:
            self._pace.add_overhead(host.seconds + time.thread_time() - spent)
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
