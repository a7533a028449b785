"""The harness's side of one host process."""

import fcntl
import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

from golfcheck.core.errors import CannotJudge
from golfcheck.core.files import MAX_OUTPUT, MIB
from golfcheck.core.outcomes import Outcome, Stopped, Verdict, decode
from golfcheck.rules.languages.table import Language
from golfcheck.run import limits, wire
from golfcheck.run.drivers import driver_of
from golfcheck.run.launchers import ForkServer
from golfcheck.run.machine import last_words, ulimit_advice
from golfcheck.run.runtime import Runtime
from golfcheck.run.toolchains import Toolchain
from golfcheck.run.worker import channel

Patience = Callable[[int], float]
"""The seconds that the input at a position may take."""

_START_TIME = 60.0
_SURVEY_EVERY = 0.05  # seconds
_SURVEY_IDLE_EVERY = 0.2
_PIPE_SIZE = 2**18
_LONGEST_HANDOVER = 1.0  # seconds that a busy machine may take to pass on a request or a reply
_MOST_WAITING = 100  # times the limit, by the wall clock, in case a host hides its computing


@dataclass(frozen=True, kw_only=True)
class Brief:
    """What a host is to do, and within which limits."""

    launcher: ForkServer
    orders: dict[str, Any]  # these go to the worker as they are
    language: Language
    tools: Toolchain
    folders: tuple[str, ...]  # of its own, to read
    memory: int
    habits: set[int]  # a host adds those that it has seen: see `channel.HABITS`
    scratch_size: int = 64 * MIB
    stdin: bytes = b""
    trusted: bool = False
    encode: wire.Encoder = wire.for_python


class Died(Exception):
    """The host ended at the input with this position, and took the earlier outcomes with it."""

    def __init__(self, position: int, outcome: Stopped) -> None:
        self.position = position
        self.outcome = outcome


@dataclass(eq=False)
class _Request:
    """A request under way, as the watchdog follows it."""

    patience: Patience
    count: int
    own_time_at_input: float
    position: int = 0  # of the running input
    began: float = field(default_factory=time.monotonic)
    input_began: float = field(default_factory=time.monotonic)
    is_awaited: bool = False  # it has been sent, and its reply has not begun


class Host:
    """A confined process that answers requests. The watchdog kills it when it passes a limit."""

    def __init__(self, runtime: Runtime, brief: Brief) -> None:
        self.runtime = runtime
        self.brief = brief
        self.folder = runtime.new_folder()
        self.scratch = str(self.folder / "scratch")
        self.inputs_run = 0
        self._reusable = True
        self._lock = threading.Lock()  # so that its id is never signalled once it is given up
        self._request: _Request | None = None
        self._stopped: Stopped | None = None
        self._idle_since_survey = 0.0
        self._stopwatch = limits.Stopwatch()
        os.mkdir(self.scratch)
        if brief.stdin:
            (self.folder / "stdin").write_bytes(brief.stdin)
        self._progress = (self.folder / "progress").open("w+b", buffering=0)
        far_requests, self._requests = os.pipe()
        self._replies, far_replies = os.pipe()
        _widen(self._requests)
        try:
            self._pid = brief.launcher.start(far_requests, far_replies)
        finally:
            os.close(far_requests)
            os.close(far_replies)
        runtime.watch(self)
        self._send_orders()

    @property
    def alive(self) -> bool:
        return self._reusable and not self._stopped

    @property
    def weight(self) -> int:
        """Its processes. A template's is not counted, since it is too slow to start again."""
        return 2 if self.brief.orders["programs"] else 1

    @property
    def seconds(self) -> float:
        """Its own time so far."""
        return self._stopwatch.seconds

    def _send_orders(self) -> None:
        brief = self.brief
        policy = None
        if not brief.trusted:
            streams = [str(self.folder / name) for name in ("stdin", "stdout", "stderr")]
            policy = self.runtime.sandbox.policy(brief.tools, brief.folders, self.scratch, streams)
        own_orders = {
            "folder": str(self.folder),
            "scratch": self.scratch,
            "policy": policy,
            "memory": brief.memory + brief.language.overhead * MIB,
        }
        try:
            # The answer may start as soon as these are taken, so its files are no fault of this.
            self._outcomes(wire.for_python(brief.orders | own_orders), 1, lambda _: _START_TIME)
        except Died as death:
            cause = last_words(death.outcome.traceback) or death.outcome.message
            advice = ulimit_advice()
            if policy and not advice:
                advice = "; it was confined, so --no-sandbox may help"
            message = f"cannot start a worker for {brief.language.title}: {cause}{advice}"
            raise CannotJudge(message) from None

    def ask(self, data: bytes | None, count: int, patience: Patience) -> list[Outcome]:
        """The outcomes for the first of a request's `count` inputs. Raises Died."""
        outcomes = self._outcomes(data, count, patience)
        if excess := limits.scratch_excess(self.scratch, self.brief.scratch_size):
            self.close()
            raise Died(len(outcomes) - 1, excess)
        return outcomes

    def _outcomes(self, data: bytes | None, count: int, patience: Patience) -> list[Outcome]:
        with self._lock:
            self._progress.seek(0)
            self._progress.write(channel.POSITION.pack(0))
            request = _Request(patience, count, self.seconds)
            self._request = request
        try:
            outcomes, reusable = wire.read_reply(self._exchange(data, request), count)
        except (OSError, EOFError):
            raise self._death(request) from None
        except wire.Garbled:
            self._stop(Stopped(Verdict.ERROR, "it wrote to a descriptor of the judge"))
            raise self._death(request) from None
        self._reusable = reusable
        return outcomes

    def _exchange(self, data: bytes | None, request: _Request) -> bytes:
        try:
            if data is not None:
                with suppress(BrokenPipeError):  # it may have replied before it ended
                    channel.write_frame(self._requests, data)
            request.is_awaited = True
            header = channel.read_exactly(self._replies, channel.HEADER.size)
            request.is_awaited = False
            if len(header) < channel.HEADER.size:
                raise EOFError
            magic, size = channel.HEADER.unpack(header)
            if magic != channel.MAGIC or size > channel.MAX_REPLY:
                raise wire.Garbled
            payload = channel.read_exactly(self._replies, size)
            if len(payload) < size:
                raise EOFError
            return payload
        finally:
            with self._lock:
                self._request = None
                self._stopwatch.add_computing(limits.usage_of(self._pid))
                self._note_habits()

    def _note_habits(self) -> None:
        self._progress.seek(channel.HABITS[0])
        marks = self._progress.read(len(channel.HABITS))
        self.brief.habits.update(compress(channel.HABITS, marks))

    def inspect(self, elapsed: float) -> None:
        """The watchdog's look at this host, `elapsed` seconds after its last."""
        with self._lock:
            if not self._pid or self._stopped:
                return
            request = self._request
            if request:
                self._follow(request)
                self._stopwatch.since_last_look += elapsed
            else:
                self._idle_since_survey += elapsed
        if request:
            self._hold_to_its_time(request)
        has_worked = self._stopwatch.since_last_look > _SURVEY_EVERY
        if has_worked or self._idle_since_survey > _SURVEY_IDLE_EVERY:
            self._survey()

    def _hold_to_its_time(self, request: _Request) -> None:
        limit = request.patience(request.position)
        waited = time.monotonic() - request.input_began
        if waited <= limit:
            return
        self._survey()
        spent = self.seconds - request.own_time_at_input
        if spent > limit or waited > _MOST_WAITING * limit:
            self._stop(self._lateness(limit), request)

    def _survey(self) -> None:
        """Read the stopwatch, and hold the host to the limits that no rlimit can."""
        with self._lock:
            if not self._pid:
                return
            usage = limits.usage_of(self._pid)
            self._idle_since_survey = 0
            self._stopwatch.look(usage, is_waiting_for_us=self._is_waiting_for_us())
        excess = (
            limits.process_excess(usage, self.brief.memory)
            or limits.scratch_excess(self.scratch, self.brief.scratch_size)
            or self._flood()
        )
        if excess:
            self._stop(excess)

    def _is_waiting_for_us(self) -> bool:
        """Whether it may be asleep only because we have yet to send a request or take its reply."""
        request = self._request
        if request is None:
            return True
        if time.monotonic() - request.began > _LONGEST_HANDOVER:
            return False
        replies = select.poll()
        replies.register(self._replies, select.POLLIN)
        return bool(replies.poll(0)) or not request.is_awaited

    def _follow(self, request: _Request) -> None:
        """Only a step forward resets the clock, so a forged position buys no endless time."""
        self._progress.seek(0)
        position = int.from_bytes(self._progress.read(channel.POSITION.size), sys.byteorder)
        if request.position < position < request.count:
            request.position = position
            request.input_began = time.monotonic()
            request.own_time_at_input = self.seconds

    def _lateness(self, limit: float) -> Stopped:
        """Endless printing gets one verdict, whichever limit the machine's speed has it reach."""
        if self._printed() > channel.FLOOD:
            message = f"it had printed over 1 MiB, and was not done, after {limit:.3g} s"
            return Stopped(Verdict.OUTPUT_LIMIT, message, ran_out_of="time")
        return Stopped(Verdict.TIMEOUT, f"it took more than {limit:.3g} s", ran_out_of="time")

    def _flood(self) -> Stopped | None:
        """A function may ignore the error that a write past the output limit gets."""
        if self._printed() > MAX_OUTPUT:
            return wire.TOO_MUCH
        return None

    def _printed(self) -> int:
        with suppress(OSError):
            return os.stat(self.folder / "stdout").st_size
        return 0

    def _stop(self, reason: Stopped, overdue: _Request | None = None) -> None:
        with self._lock:
            if self._pid and not self._stopped and overdue in (None, self._request):
                self._stopped = reason
                self.brief.launcher.kill(self._pid)

    def abort(self) -> None:
        """Kill it from another thread."""
        self._stop(Stopped(Verdict.ERROR, "the run was stopped"))

    def _death(self, request: _Request) -> Died:
        with self._lock:
            # It may have got further just as it was killed, but the input that was late is known.
            if not (self._stopped and self._stopped.ran_out_of == "time"):
                self._follow(request)
        status = self._reap()
        outcome = self._stopped or self._flood() or self._crash(status)
        self.close()
        return Died(request.position, outcome)

    def _crash(self, status: int) -> Stopped:
        language = self.brief.language
        stderr = self.stderr()
        resource = driver_of(language).ran_out_of(language, status, stderr)
        if resource == "memory":
            return limits.out_of_memory(self.brief.memory)
        return Stopped(Verdict.ERROR, f"its process {ending(status)}", stderr, resource, status)

    def stderr(self) -> str:
        """The last of what the host itself wrote there."""
        with suppress(OSError), (self.folder / "stderr").open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - channel.STDERR_KEPT))
            return decode(file.read(channel.STDERR_KEPT))
        return ""

    def _reap(self) -> int:
        with self._lock:
            pid = self._pid
            self._pid = 0
        self._reusable = False
        self.runtime.forget(self)
        if not pid:
            return 0
        return self.brief.launcher.reap(pid)

    def end(self) -> None:
        """End its processes, but keep its files."""
        self._reap()

    def close(self) -> None:
        self._reap()
        if not self._progress.closed:
            self._progress.close()
            os.close(self._requests)
            os.close(self._replies)
            limits.remove_tree(self.folder)


def _widen(pipe: int) -> None:
    """Let a whole request fit, so that the host need not be woken for each part of it."""
    if sys.platform == "linux":
        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)


def ending(status: int) -> str:
    """An exit status in words."""
    if status >= 0:
        return f"ended with status {status}"
    names = {number.value: number.name for number in signal.Signals}
    return f"was killed by {names.get(-status, f'signal {-status}')}"
