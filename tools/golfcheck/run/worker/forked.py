"""A Python program's own process, which is a fork of its host.

Where a run has left no trace, the process reports its exit status and stays for the next input.
The host then sends it new pipes, and new arguments.
"""

from __future__ import annotations

import _socket
import gc
import marshal
import os
import resource
import struct
import sys

from . import channel
from .script import flush
from .traces import may_leave_a_trace, runs_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

PIPES = struct.Struct("3i")  # stdin, stdout and stderr
_MOST_GROWTH = 3  # times its memory at the start; what a larger run frees may be left in pieces
_MOST_TEXTS = 200  # that one run has `eval` or `exec` check; more would cost as much as a fork
_FLUSH_FAILED = 120  # the interpreter's exit status for that
_BITS_OF_A_LONG = 64
_STREAMS = ("stdin", "stdout", "stderr")
_INERT = frozenset(kind for kind in object.__subclasses__() if not hasattr(kind, "__del__"))


def run_once(code: CodeType, argv: list[bytes]) -> int:
    """The exit status."""
    return _run_as_main(code, argv, to_the_end=False)


def run_while_traceless(code: CodeType, argv: list[bytes]) -> int:
    """The exit status of the last run. The line to the host is at `channel.REQUESTS`."""
    line = _socket.socket(fileno=channel.REQUESTS)
    names = dict(vars(sys.modules["__main__"]))
    streams = [_manner_of(getattr(sys, name)) for name in _STREAMS]
    most_memory = _MOST_GROWTH * _peak_memory()
    texts = 0

    def check_text(event: str, args: tuple[Any, ...]) -> None:
        nonlocal texts
        if event != "exec" or _is_closed(line) or args[0].co_filename != "<string>":
            return
        texts += 1
        if texts > _MOST_TEXTS or may_leave_a_trace(args[0]):
            line.close()  # now, or a process that the code starts would hold it open

    if runs_text(code):
        sys.addaudithook(check_text)
    compiled = marshal.dumps(code)
    while True:
        # Code that has run before may recurse deeper, since Python 3.11 specialises its calls.
        status = _run_as_main(marshal.loads(compiled), argv, to_the_end=True)
        if _is_closed(line) or _peak_memory() > most_memory:
            return status
        texts = 0
        _close_streams()
        line.send(bytes([status]))
        gc.freeze()  # what is left, such as an imported module, is there to stay
        line.recvmsg(1, _socket.CMSG_SPACE(PIPES.size))  # they take the free descriptors 0, 1 and 2
        argv = channel.receive()
        sys.argv = [names["__file__"]]
        for fd, manner in enumerate(streams):
            _open_stream(fd, manner)
        sys.modules["__main__"] = type(sys)("__main__")
        vars(sys.modules["__main__"]).update(names)


def _is_closed(line: _socket.socket) -> bool:
    return line.fileno() < 0


def _peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _manner_of(stream: Any) -> dict[str, Any]:
    """How `open` can make another like it."""
    return {
        "mode": stream.mode,
        "buffering": 1 if stream.line_buffering else -1,
        "encoding": stream.encoding,
        "errors": stream.errors,
        "newline": "\n",
        "closefd": False,
    }


def _open_stream(fd: int, manner: dict[str, Any]) -> None:
    name = _STREAMS[fd]
    stream = open(fd, **manner)  # noqa: SIM115
    stream.buffer.raw.name = f"<{name}>"
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)


def _close_streams() -> None:
    for name in _STREAMS:
        try:  # noqa: SIM105
            getattr(sys, name).close()
        except (OSError, ValueError):  # the program has closed its descriptor, or detached it
            pass
    os.closerange(0, channel.REQUESTS)


def _run_as_main(code: CodeType, argv: list[bytes], *, to_the_end: bool) -> int:
    """Run a program and end it as the interpreter would, less the teardown that none can see.

    The full teardown would take twice as long as all the rest. With `to_the_end`, all that the
    program made is dropped, even so.
    """
    if argv:
        sys.argv += map(os.fsdecode, argv)
    status = 0
    try:
        exec(*(code, vars(sys.modules["__main__"])))  # a call with `*` is never specialised
    except SystemExit as stop:
        flush()
        status = _status_for(stop.code)
    except BaseException as error:
        flush()
        status = 1
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
    flush()
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
    # Each page that a fork writes to is copied, so the rest is skipped unless it could be seen.
    if to_the_end or _any_finaliser():
        flush()
        sys.stdout = sys.__stdout__
        sys.stderr = sys.__stderr__
        # Dropping the module closes the files that it holds, and runs its finalisers. Collecting
        # first puts a text file ahead of its buffer, so that it is flushed before that is closed.
        gc.collect()
        sys.modules.pop("__main__", None)
        gc.collect()
    if not _flushes(sys.stdout):
        status = _FLUSH_FAILED
    sys.stdout = sys.__stdout__
    flush()
    return status


def _status_for(code: object) -> int:
    """What the interpreter makes of `exit(code)`."""
    if code is None:
        return 0
    if not isinstance(code, int):
        print(code, file=sys.stderr)
        return 1
    if code.bit_length() >= _BITS_OF_A_LONG:
        code = -1
    return code & 0xFF


def _flushes(stream: Any) -> bool:
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    except Exception:
        return False
    return True


def _any_finaliser() -> bool:
    for item in gc.get_objects():
        if type(item) not in _INERT and hasattr(type(item), "__del__"):
            return True
    return False
