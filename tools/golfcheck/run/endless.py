"""Taking the terms of a sequence from an answer that gives them without end.

Its host prints to a file, which is read as it grows. The host is killed once there is enough.
"""

import re
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from typing import Any

from golfcheck.core.cases import Form
from golfcheck.core.errors import plural
from golfcheck.core.outcomes import Outcome, Printed, Stopped, Verdict, decode, verdict_of
from golfcheck.core.values import Input
from golfcheck.rules.forms.sequences import Terms
from golfcheck.run.host import Died, Host
from golfcheck.run.hosts import UNSPELLABLE, BusyHosts, Hosts, TimeLimit
from golfcheck.run.pace import Pace
from golfcheck.run.runtime import threads

_LOOK_EVERY = 0.005  # seconds
_LAST_LINES = 12  # of stderr, which is where a crash says why
# An answer that stops by itself before it has so many terms is not endless. A slow one is not
# waited for.
_MANY_TERMS = 1000
_SECONDS_TO_SEE_AN_END = 0.15

_LIMITS = "(?i)recursion|stack|memory|overflow|exceeds the limit|too (large|big|deep)|too many"

CUT_SHORT = Stopped(Verdict.ERROR, "it had printed enough")


def until_printed(
    host: Host, ask: Callable[[], list[Outcome]], is_enough: Callable[[str], bool]
) -> tuple[str, Outcome]:
    """What a host prints while it is asked, and how that ends."""
    from concurrent.futures import wait

    # The open file outlasts the host's folder.
    with (host.folder / "stdout").open("rb") as file, threads(1) as executor:
        asking = executor.submit(ask)
        data = b""
        while not wait([asking], _LOOK_EVERY).done:
            data += file.read()
            if is_enough(decode(data)):
                host.abort()
                wait([asking])
                return decode(data), CUT_SHORT
        try:
            [ending] = asking.result()
        except Died as death:
            ending = death.outcome
        return decode(data + file.read()), ending


def _met_a_limit(ending: Outcome) -> bool:
    """Whether it was stopped by us or by the machine, and so may be endless in theory."""
    if isinstance(ending, Stopped):
        return ending.verdict is not Verdict.WRONG and ending.status <= 0
    if isinstance(ending, Printed):
        return ending.status < 0 or _tells_of_a_limit(ending.stderr)
    return _tells_of_a_limit(f"{ending.names[0]} {ending.message}")


def _tells_of_a_limit(complaint: str) -> bool:
    last_lines = complaint.splitlines()[-_LAST_LINES:]
    return bool(re.search(_LIMITS, "".join(last_lines)))


class EndlessHosts(Hosts):
    """One run serves every input whose term it reached."""

    def __init__(
        self,
        new: Callable[[], Host],
        requests: Callable[[Sequence[Input], Form], Sequence[Any]],
        pace: Pace,
        terms: Terms,
    ) -> None:
        super().__init__(new, requests, pace)
        self._terms = terms
        self._printed: list[str] = []
        self._lock = threading.Lock()

    def ask(
        self, inputs: Sequence[Input], form: Form, limit: TimeLimit, busy: BusyHosts
    ) -> list[Outcome]:
        requests = self._requests(inputs, form)
        if not requests:
            return [UNSPELLABLE]
        places = list(map(self._terms.place, inputs[: len(requests)]))
        began = time.monotonic()
        seconds = 0.0
        ending = None
        with self._lock:
            if places[0] >= len(self._printed):
                try:
                    with closing(self._idle_or_new()) as host:
                        busy.add(host)
                        ending = self._run(host, requests[0], places[0] + 1, limit(inputs[0]))
                        busy.remove(host)
                        seconds = host.seconds
                except Died as death:  # in loading
                    ending = death.outcome
            reached = takewhile(lambda place: place < len(self._printed), places)
            outcomes: list[Outcome] = [Printed(self._printed[place]) for place in reached]
        outcomes = outcomes or [ending]
        self._pace.add_request(len(inputs), len(outcomes), seconds, time.monotonic() - began)
        return outcomes

    def _run(self, host: Host, request: Any, wanted: int, seconds: float) -> Outcome:
        """Keep the terms that it prints. Returns the outcome of an input beyond them."""
        enough_at: list[float] = []

        def is_enough(text: str) -> bool:
            count = len(self._terms.split(text, is_whole=False))
            if count < wanted:
                return False
            enough_at.append(host.seconds)
            return count >= _MANY_TERMS or host.seconds - enough_at[0] > _SECONDS_TO_SEE_AN_END

        def ask() -> list[Outcome]:
            return host.ask(host.brief.encode([request]), 1, lambda _: seconds)

        text, ending = until_printed(host, ask, is_enough)
        has_crashed = verdict_of(ending) is not Verdict.WRONG  # or was cut short
        terms = self._terms.split(text, is_whole=not has_crashed)
        if not has_crashed:
            ending = Stopped(Verdict.WRONG, f"it ends after {plural(len(terms), 'term')}")
        if _met_a_limit(ending) or len(terms) >= _MANY_TERMS:
            self._printed = max(self._printed, terms, key=len)
        if verdict_of(ending) is Verdict.OUTPUT_LIMIT:  # so a far term may be left out
            return replace(ending, ran_out_of="memory")
        return ending
