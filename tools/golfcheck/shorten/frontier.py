"""The work that waits: a stage of moves for each version, the most promising first.

A version waits its turn by its size. One that is no shorter than its parent gets a turn too, only
later, which is how two or three steps are found that save nothing until the last.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from golfcheck.shorten.moves import Stage, Subject
from golfcheck.shorten.version import Change, Version, change

# All in bytes, as handicaps on a version's size.
_PER_IDLE_STEP = 0.6
_PER_BYTE_UPHILL = 0.12
_PER_SIBLING = 0.35  # that has changed the same place to no avail
_REACH = 8  # what is further than this from the best is not tried

_BETWEEN_PAUSES = 64  # proposals, so that the search can look at its clock
_MARGIN = 2  # bytes on each side that tell one change from another


@dataclass(eq=False)
class Work:
    """One stage of moves on one version, as far as it has got."""

    version: Version
    turn: float  # of the version, before the stage's delay
    stages: Sequence[Stage]  # this one and those after it
    steps: Iterator[Version | None] | None = None  # None is a pause


def _delay(stage: Stage, version: Version) -> float:
    if version.record.steps_since:
        return stage.delay + stage.idle_delay
    return stage.delay


class Frontier:
    """It holds versions that have passed a glance, so the search checks each before its turn."""

    def __init__(self, stages: Sequence[Stage], subject: Callable[[bytes], Subject]) -> None:
        self._stages = stages
        self._subject = subject
        self._waiting: list[tuple[float, int, Work]] = []
        self._order = count()
        self._seen: set[int] = set()  # hashes of sources
        self._tried: dict[int, bool] = {}  # by the hash of a change, whether it passed
        self._siblings: Counter[tuple[int, bytes]] = Counter()
        self._banned: set[Change] = set()

    def add(self, version: Version) -> None:
        self._seen.add(hash(version.source))
        size = len(version.source)
        least, idle = version.record
        turn = least + _PER_IDLE_STEP * idle + _PER_BYTE_UPHILL * (size - least)
        if version.parent:
            old, new = version.change(_MARGIN)
            self._tried[hash((old, new))] = True
            if idle:
                turn += _PER_SIBLING * self._siblings[least, old]
                self._siblings[least, old] += 1
        self.put(Work(version, turn, sorted(self._stages, key=lambda s: _delay(s, version))))

    def put(self, work: Work) -> None:
        if work.stages:
            turn = work.turn + _delay(work.stages[0], work.version)
            heapq.heappush(self._waiting, (turn, next(self._order), work))

    def take(self, best: int) -> Work | None:
        """The next work, if any is within reach of the best size."""
        if not self._waiting or self._waiting[0][0] > best + _REACH:
            return None
        work = heapq.heappop(self._waiting)[2]
        work.steps = work.steps or self._steps(work)
        return work

    def shorter_than(self, size: int) -> list[Work]:
        works = (work for *_, work in self._waiting if len(work.version.source) < size)
        return sorted(works, key=lambda work: len(work.version.source))

    def finish(self, work: Work) -> None:
        self.put(Work(work.version, work.turn, work.stages[1:]))

    def ban(self, version: Version) -> None:
        """Forget all that came of a step, and never take it again."""
        self._banned.add(version.change(_MARGIN))
        self._waiting = [item for item in self._waiting if version not in item[2].version.history]
        heapq.heapify(self._waiting)

    def _steps(self, work: Work) -> Iterator[Version | None]:
        version = work.version
        stage = work.stages[0]
        source = version.source
        subject = self._subject(version.source)
        is_record = not version.record.steps_since
        # A rewrite that failed in a longer version may well hold by now.
        retries = stage.retries or (is_record and not stage.are_guesses)
        most = max(len(source), version.record.size + stage.growth)
        for move in stage.moves:
            for number, new in enumerate(move.propose(subject), 1):
                if not (new and number % _BETWEEN_PAUSES):
                    yield None
                if not 0 < len(new) <= most or hash(new) in self._seen:
                    continue
                step = change(source, new, _MARGIN)
                has_passed = self._tried.get(hash(step))
                if step in self._banned or (has_passed is False and not retries):
                    continue
                # Or else every set of the steps that save nothing would be tried.
                if has_passed and not is_record and len(new) >= len(source):
                    continue
                self._seen.add(hash(new))
                self._tried.setdefault(hash(step), False)
                yield Version(new, move.tip, version)
