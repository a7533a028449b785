"""Running thousands of versions of one answer in one host, for `shorten`.

They share a process, so what one of them gives here is only a hint, which the judge must confirm.
"""

from __future__ import annotations

import _ast
import marshal
import os
import sys
import time
from itertools import islice

from . import PYTHON_2
from .calling import conventional
from .finder import find_functions
from .reduce import TooMuch
from .script import flush

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

signal = __import__("signal" if PYTHON_2 else "_signal")
_processor_time = getattr(time, "clock" if PYTHON_2 else "process_time")
_NOTHING = compile("", "version", "exec")
_LOAD_TIME = 0.04  # seconds
_TICK = 0.0005  # seconds between looks at a run that is over its time by the wall clock
_MOST_ITEMS = 100000


class _Late(BaseException):
    pass


class Versions:
    """`orders` are those of the answer itself. If they have `notes`, that code runs before each
    version, and a run gives its seconds and what the code's `_take()` returns."""

    def __init__(self, orders: dict[str, Any], native: Any, capture: Any) -> None:
        self.orders = orders
        self.native = native
        self.capture = capture
        self.source = b""
        self.loaded: Any = None  # a function, or the code of a program
        self.names: dict[str, Any] = {}
        self.deadline = float("inf")
        self.stdin = os.open("stdin", os.O_RDWR | os.O_CREAT)
        signal.signal(signal.SIGALRM, self._stop_if_late)
        __import__("warnings").simplefilter("ignore")

    def run(self, source: bytes, data: bytes, seconds: float) -> Any:
        """A version that is late, or that cannot load, ends as one with too much output does."""
        if source != self.source:
            self.source = source
            self.loaded = None
            try:
                self.loaded = self._within(_LOAD_TIME, self._load, source)
            except BaseException:
                raise TooMuch  # noqa: B904, since Python 2 has no `from`
        if self.loaded is None:
            raise TooMuch
        start = self._run_program if self.orders["kind"] == "program" else self._call
        input = self.native(marshal.loads(data))
        if "notes" not in self.orders:
            return self._within(seconds, start, input)
        began = _processor_time()
        try:  # noqa: SIM105, since Python 2 has no `suppress`
            self._within(seconds, start, input)
        except TooMuch:  # what it has noted so far is still true
            pass
        return [_processor_time() - began, self.names["_take"]()]

    def _within(self, seconds: float, work: Any, argument: Any) -> Any:
        self.deadline = _processor_time() + seconds
        try:
            try:
                signal.setitimer(signal.ITIMER_REAL, seconds, _TICK)
                return work(argument)
            finally:
                self.deadline = float("inf")
        except _Late:
            raise TooMuch  # noqa: B904
        finally:
            self.deadline = float("inf")  # the alarm may have come just before the line above
            signal.setitimer(signal.ITIMER_REAL, 0)

    def _stop_if_late(self, *_: Any) -> None:
        if _processor_time() > self.deadline:
            raise _Late

    def _load(self, source: bytes) -> Any:
        names = self.names = {"__name__": "__main__"}
        if self.orders.get("notes"):
            exec(compile(self.orders["notes"], "notes", "exec", 0, True), names)
        if self.orders["kind"] == "program":
            return compile(source, "version", "exec", 0, True)
        if self.orders["entry"]:
            exec(compile(source, "version", "exec", 0, True), names)
            return conventional(names[self.orders["entry"]], self.orders)
        tree = compile(source, "version", "exec", _ast.PyCF_ONLY_AST, True)
        functions, _ = find_functions(_NOTHING, tree, names)
        return conventional(functions[-1][1], self.orders)

    def _call(self, args: Any) -> Any:
        value = self.loaded(*args)
        if hasattr(value, "next" if PYTHON_2 else "__next__"):  # its work is yet to be done
            return iter(list(islice(value, _MOST_ITEMS)))
        return value

    def _run_program(self, streams: Any) -> None:
        stdin, argv = streams
        os.lseek(self.stdin, 0, os.SEEK_SET)
        os.ftruncate(self.stdin, os.write(self.stdin, stdin))
        os.lseek(self.stdin, 0, os.SEEK_SET)
        os.dup2(self.stdin, 0)
        sys.stdin = os.fdopen(os.dup(0))
        sys.argv = ["version"] + [word if PYTHON_2 else os.fsdecode(word) for word in argv]
        names = dict(self.names)
        try:
            exec(self.loaded, names)
        except (Exception, SystemExit):  # a program may end with an error once it has printed
            flush()
            if not self.capture.size():
                raise
        finally:
            names.clear()  # now, so that its `open(0)` cannot close the next run's
            if getattr(sys.stdout, "softspace", 0):  # Python 2's `print x,` has left a line open
                sys.stdout.write("\n")
