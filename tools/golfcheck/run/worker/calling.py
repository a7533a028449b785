"""Calling a function on a batch of inputs, and turning what each call does into an outcome."""

from __future__ import annotations

import mmap
import os
import sys
from itertools import chain, repeat, starmap

from . import PYTHON_2, channel
from .reduce import SCALARS, TEXT, Reducer, TooMuch
from .script import flush

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MANY = 2000  # inputs in one request
_BETWEEN_LOOKS = 7  # calls, as a mask
_SHORT = 2000  # items of a list, which are far too few to reach the output limit
# How Python words a wrong number of arguments. A built-in answer has no frames to tell it by.
_MISCALLED = (" takes ", " missing ", " expected at ", ", got ", " needs an ", "not callable")
_LONGEST_MESSAGE = 2000
_LONGEST_TRACEBACK = 20000
_NUMBERS = SCALARS - {type(None), TEXT}
_NOT_CALLED = {"opaque": "<a function, not called>"}
_are_scalars = SCALARS.issuperset


class Capture:
    """The file behind descriptor 1, by a descriptor that the answer is unlikely to close."""

    def __init__(self, limit: int) -> None:
        self.fd = channel.PROGRESS + 1
        self.limit = limit
        os.dup2(1, self.fd)

    def size(self) -> int:
        return os.lseek(self.fd, 0, os.SEEK_END)

    def take(self) -> bytes:
        """What was printed since the last time."""
        flush()
        size = self.size()
        if not size:
            return b""
        os.lseek(self.fd, 0, os.SEEK_SET)
        data = channel.read_exactly(self.fd, min(size, self.limit + 1))
        os.ftruncate(self.fd, 0)
        return data


class Caller:
    """Calls one function. `orders` include those of its comparison and its convention."""

    def __init__(self, function: Any, orders: dict[str, Any], capture: Capture) -> None:
        self.function = conventional(function, orders)
        self.only_truth = orders.get("only_truth", False)  # so that any object will do
        self.tuples_are_rows = orders.get("tuples_are_rows", False)
        self.sends_rows = not (PYTHON_2 or self.only_truth)
        self.capture = capture
        self.room = capture.limit // 2  # items in a result, since each takes two bytes at least
        # The harness itself reads what an endless function prints, so that is left where it is.
        self.take: Any = bytes if orders.get("endless") else capture.take
        self.only_printed = orders.get("output_in") == "nothing"
        shared = mmap.mmap(channel.PROGRESS, channel.POSITION.size)
        self.progress: Any = _OldView(shared) if PYTHON_2 else memoryview(shared).cast("I")
        # Looking for printed text after each call would cost more than most calls do. So that is
        # done only for a function that has been seen to print.
        self.prints = False

    def call_each(self, tables: list[Any]) -> list[Any]:
        """The outcomes of the first inputs: at least one, and as many as a slice of time allows.

        For the tables, see `in_columns` in run/wire.py.
        This loop costs as much as a golfed function does, so what it uses is in local variables.
        """
        count = sum(height for height, _ in tables)
        inputs = chain.from_iterable(starmap(_rows, tables))
        outcomes: list[Any] = []
        function = self.function
        snapshot = self.snapshot
        progress = self.progress
        # Only quick calls are asked for in such numbers, and a look at the clock would slow them.
        between_looks = _BETWEEN_LOOKS if count > _MANY else 0
        until = channel.clock() + channel.SLICE
        for position, args in enumerate(inputs):
            progress[0] = position
            try:
                value = function(*args)
                if type(value) not in _NUMBERS:
                    value = snapshot(value)
            except BaseException as error:
                value = _Failed(error, in_full=count == 1)
            if self.prints or value is None or type(value) is _Failed:
                text = self.take()
                if text and not self.prints:
                    self.prints = True
                    if position:  # the text may be an earlier call's, so this is asked for again
                        break
                value = self.outcome(value, text)
            outcomes.append(value)
            if not position & between_looks and channel.clock() > until:
                break
        if not self.prints and self.take():
            self.prints = True
        return outcomes

    def snapshot(self, value: Any) -> Any:
        """What is to be sent of a value. It is taken at once, since a later call may change it."""
        kind = type(value)
        if kind is TEXT and len(value) < _SHORT:
            return value
        if kind is not list or not self.sends_rows or len(value) >= _SHORT:
            return self.tree(value)
        for item in value:
            if type(item) is not int:
                return self.tree(value)
        try:
            return bytearray(value)  # see `channel.reply`
        except ValueError:
            return value[:]

    def tree(self, value: Any) -> Any:
        kind = type(value)
        if kind is TEXT and len(value) > self.capture.limit and not self.only_truth:
            raise TooMuch
        if kind in SCALARS:
            return value
        if self.only_truth:
            return _NOT_CALLED if callable(value) else bool(value)
        if kind is list and len(value) < _SHORT and _are_scalars(map(type, value)):
            return value[:]  # as `Reducer` would, but sooner
        return Reducer(self.room, self.tuples_are_rows).tree(value)

    def outcome(self, value: Any, text: bytes) -> Any:
        if len(text) > self.capture.limit:
            return channel.TOO_MUCH
        if type(value) is _Failed:
            if text and self.only_printed and value.is_like_a_crash:
                _, _, traceback = value.outcome["raised"]
                return channel.printed(text, 1, traceback.encode("utf-8", "replace"))
            return value.outcome
        if text and value is None:
            return channel.printed(text)
        return value


def _rows(height: int, columns: list[Any]) -> Any:
    if not columns:
        return repeat((), height)
    return zip(*columns)  # noqa: B905, since Python 2 has no `strict`


class _OldView:
    """A `memoryview` of one integer, which Python 2 lacks."""

    def __init__(self, memory: mmap.mmap) -> None:
        self.memory = memory

    def __setitem__(self, offset: int, number: int) -> None:
        channel.POSITION.pack_into(self.memory, offset, number)


class _Failed(object):  # noqa: UP004, since Python 2 would give it no type of its own
    def __init__(self, error: BaseException, in_full: bool) -> None:
        self.is_like_a_crash = False  # with which a program may end, once it has printed
        self.outcome: Any = channel.TOO_MUCH
        if isinstance(error, TooMuch):
            return
        names, message, traceback = describe(error, in_full)
        if _is_miscalled(error, message):
            self.outcome = {"stopped": ["error", "it cannot be called so: " + message, ""]}
        else:
            self.outcome = {"raised": [names, message, traceback]}
            self.is_like_a_crash = not isinstance(error, MemoryError)


def _is_miscalled(error: BaseException, message: str) -> bool:
    """Whether the call failed before any of the answer's code ran, so the error is not its own."""
    if type(error) is not TypeError or _own_frames():
        return False
    return any(words in message for words in _MISCALLED)


def _own_frames() -> Any:
    """The traceback of the exception that is being handled, without the worker's frames."""
    trace = sys.exc_info()[2]
    while trace and trace.tb_frame.f_globals.get("__name__", "").startswith(str(__package__) + "."):
        trace = trace.tb_next
    return trace


def conventional(function: Any, orders: dict[str, Any]) -> Any:
    """The function as one that takes all its arguments at once, and returns its output."""

    def curried(*args: Any) -> Any:
        if not args:
            return function()
        value = function
        for arg in args:
            value = value(arg)
        return value

    call = curried if orders.get("curried") else function

    def without_its_return(*args: Any) -> Any:
        call(*args)
        return args[0] if orders["output_in"] == "argument" else None

    def printing_its_terms() -> None:
        terms = function()
        if terms is None:  # it has printed them itself
            return
        for term in terms:
            sys.stdout.write(str(term) + "\n")

    if orders.get("endless"):
        return printing_its_terms
    if "output_in" in orders:
        return without_its_return
    return call


class _Collector(list):  # type: ignore[type-arg]
    write = list.append

    def flush(self) -> None:
        pass


def describe(error: BaseException, in_full: bool) -> list[Any]:
    """An exception's class names and message, and its traceback without the worker's frames."""
    kind = type(error)
    names = [base.__name__ for base in getattr(kind, "__mro__", [kind])]
    try:
        message = str(error)[:_LONGEST_MESSAGE]
    except Exception:
        message = ""
    lines = _Collector()
    trace = _own_frames()
    if in_full and not isinstance(error, MemoryError):
        error.__traceback__ = trace
        stderr = sys.stderr
        sys.stderr = lines
        try:
            sys.__excepthook__(kind, error, trace)
        finally:
            sys.stderr = stderr
    traceback = "".join(lines)[-_LONGEST_TRACEBACK:]
    return list(Reducer(_SHORT).tree([names, message, traceback]))
