"""Spreading problems over processes, since loading and comparing take as long as running does."""

import gc
import os
import signal
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, NoReturn, cast

from golfcheck.core.errors import GolfcheckError

_PIPE_HOLDS = 4096  # bytes, on any system
_SIGNAL_EVERY = 0.1  # seconds

Worker = Callable[[AbstractContextManager[Any], Callable[[Any], None]], AbstractContextManager[Any]]
"""Given the shared cores and a way to send events, a context that gives a function of one task."""


class _Cores:
    """A semaphore between processes, made of bytes in a pipe as make's is.

    A process that is left with one slow answer takes up the cores that the others have freed.
    """

    def __init__(self, count: int) -> None:
        self.take, self.give = os.pipe()
        os.write(self.give, bytes(min(count, _PIPE_HOLDS)))

    def __enter__(self) -> None:
        os.read(self.take, 1)

    def __exit__(self, *_: object) -> None:
        os.write(self.give, b"\0")


def spread(worker: Worker, tasks: Sequence[Any], width: int) -> Generator[Any]:
    """The workers' events and results, as they come. Closing the generator ends the workers."""
    cores = _Cores(width)
    lifeline, held = os.pipe()  # closes when this process has had enough, or is killed
    pending = list(range(len(tasks)))[::-1]
    pids: dict[Connection, int] = {}
    try:
        for _ in range(min(width, len(tasks))):
            ours, theirs = Pipe()
            with warnings.catch_warnings(action="ignore"):  # of threads, which the child never uses
                pid = os.fork()
            if not pid:
                os.close(held)
                for line in (ours, *pids):
                    line.close()
                _serve(worker, tasks, theirs, cores, lifeline)
            theirs.close()
            pids[ours] = pid
            ours.send(pending.pop())
        yield from _messages(list(pids), pending)
    finally:
        for fd in (held, lifeline, cores.take, cores.give):
            os.close(fd)
        for line in pids:
            line.close()
        for pid in pids.values():
            os.waitpid(pid, 0)


def _messages(busy: list[Connection], pending: list[int]) -> Generator[Any]:
    """What the workers say. One that has finished a task is given the last that is pending."""
    while busy:
        for line in cast(list[Connection], wait(busy)):
            try:
                finished, message = line.recv()
            except (EOFError, OSError):
                raise GolfcheckError("a judging process ended before its work did") from None
            if finished and pending:
                line.send(pending.pop())
            elif finished:
                busy.remove(line)
            yield message


def _serve(
    worker: Worker, tasks: Sequence[Any], line: Connection, cores: _Cores, lifeline: int
) -> NoReturn:
    working = True

    def stop(*_: object) -> None:
        if working:  # else it would cut the cleaning up short
            raise KeyboardInterrupt

    def tell(event: Any) -> None:
        line.send((False, event))

    try:
        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGINT, lambda *_: None)  # the parent decides what Ctrl-C means
        threading.Thread(target=_stop_when_cut, args=[lifeline], daemon=True).start()
        gc.freeze()
        with suppress(EOFError, ConnectionError), worker(cores, tell) as do:
            try:
                while True:
                    task = tasks[line.recv()]
                    line.send((True, do(task)))
            finally:
                working = False
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


def _stop_when_cut(lifeline: int) -> NoReturn:
    """Signal again and again, since Python misses a signal that comes just before it blocks."""
    os.read(lifeline, 1)
    while True:
        signal.pthread_kill(cast(int, threading.main_thread().ident), signal.SIGTERM)
        time.sleep(_SIGNAL_EVERY)
