"""A host that runs a program on each input: in a fork of itself for Python, or by a command."""

from __future__ import annotations

import _socket
import gc
import marshal
import os
import select
import sys

from . import channel, forked
from .preload import preload
from .script import compile_file, hide_frames, new_main, syntax_tree
from .traces import may_leave_a_trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

signal = __import__("_signal")

_PIPE_HOLDS = 4096  # on any system, so that much can be written before the reader exists
_GRACE = 0.25  # seconds for which a program's children may still print after it has ended


def serve(orders: dict[str, Any], isolate: Callable[[], None]) -> None:
    """Answer the harness until it hangs up. `isolate` runs first in each program's process."""
    run = Forker(orders, isolate).run
    hide_frames(3, orders["depth"])
    while True:
        outcomes = []
        inputs = channel.receive()
        gc.freeze()  # so that a program's collector visits, and so copies, none of our objects
        sys.modules["__main__"] = new_main(orders["source"])
        until = channel.clock() + channel.SLICE
        for position, (stdin, argv) in enumerate(inputs):
            os.lseek(channel.PROGRESS, 0, os.SEEK_SET)
            os.write(channel.PROGRESS, channel.POSITION.pack(position))
            outcome, tidy = run(stdin, argv)
            outcomes.append(outcome)
            # What one run leaves must not reach the next, so the harness then starts a new host.
            tidy = tidy and not os.listdir(".")
            if not tidy or channel.clock() > until:
                break
        channel.reply(outcomes, tidy)


class Forker:
    def __init__(self, orders: dict[str, Any], isolate: Callable[[], None]) -> None:
        self.isolate = isolate
        self.command, self.limit = orders["command"], orders["output"]
        self.is_endless = orders.get(
            "endless"
        )  # then it prints to our own stdout, as a function does
        self.may_stay = False  # for further inputs, once it has run
        self.pid = 0
        self.line: _socket.socket | None = None  # to a process that may stay
        if not self.command:
            self.code = compile_file(orders["source"])
            self.may_stay = not (orders.get("unbuffered") or may_leave_a_trace(self.code))
            sys.argv = [orders["source"]]
            preload(syntax_tree(orders["source"]))

    def run(self, stdin: bytes, argv: list[bytes]) -> tuple[Any, bool]:
        """One run's outcome, and whether it left no process behind."""
        (source, feed), (out, out_end), (err, err_end) = os.pipe(), os.pipe(), os.pipe()
        rest = memoryview(stdin)[os.write(feed, stdin[:_PIPE_HOLDS]) :]
        if not rest:
            os.close(feed)
        if not (self.line and self._hand_over(self.line, (source, out_end, err_end), argv)):
            self._fork(source, out_end, err_end, argv)
        os.close(source)
        os.close(out_end)
        os.close(err_end)
        outcome, ended = self.converse(self.pid, feed, rest, out, err)
        os.close(out)
        os.close(err)
        return outcome, ended and bool(self.line or _no_children())

    def _fork(self, source: int, out: int, err: int, argv: list[bytes]) -> None:
        self._hang_up()
        self.line, far_end = _socket.socketpair() if self.may_stay else (None, None)
        self.pid = os.fork()
        if self.pid:
            if far_end:
                far_end.close()
            return
        try:
            os.dup2(source, 0)
            if not self.is_endless:
                os.dup2(out, 1)
            os.dup2(err, 2)
            self.isolate()
            if far_end:
                self._hang_up()
                os.dup2(far_end.detach(), channel.REQUESTS, inheritable=False)
                os.closerange(3, channel.REQUESTS)
                os.closerange(channel.REQUESTS + 1, channel.OPEN_FILES)
                os._exit(forked.run_while_traceless(self.code, argv))
            os.closerange(3, channel.OPEN_FILES)
            if self.command:
                become([*self.command, *argv])
            os._exit(forked.run_once(self.code, argv))
        finally:
            os._exit(1)

    def _hand_over(self, line: _socket.socket, pipes: tuple[int, ...], argv: list[bytes]) -> bool:
        """Give an input to the process that has stayed. False if something has killed it since."""
        try:
            rights = _socket.SOL_SOCKET, _socket.SCM_RIGHTS, forked.PIPES.pack(*pipes)
            line.sendmsg([b"\0"], [rights])
            channel.write_frame(line.fileno(), marshal.dumps(argv))
        except OSError:
            return False
        return True

    def _hang_up(self) -> None:
        if self.line:
            self.line.close()
            self.line = None

    def converse(
        self, pid: int, feed: int, rest: memoryview, out: int, err: int
    ) -> tuple[Any, bool]:
        """Feed the program and gather its output. The harness keeps the time."""
        poll = select.poll()
        poll.register(out, select.POLLIN)
        poll.register(err, select.POLLIN)
        if rest:
            os.set_blocking(feed, False)
            poll.register(feed, select.POLLOUT)
        stdout, stderr = bytearray(), b""
        pending = 3 if rest else 2
        status, until = None, channel.clock() + _GRACE
        while pending:
            for fd, _ in poll.poll(50):
                if rest and fd == feed:
                    rest = _write_some(feed, rest)
                    if not rest:
                        poll.unregister(feed)
                        os.close(feed)
                        pending -= 1
                    continue
                chunk = os.read(fd, 2**16)
                if not chunk:
                    poll.unregister(fd)
                    pending -= 1
                elif fd == out:
                    stdout += chunk
                    if len(stdout) > channel.FLOOD:  # the watchdog goes by our own stdout's size
                        os.ftruncate(1, min(len(stdout), self.limit))
                else:
                    stderr = (stderr + chunk)[-channel.STDERR_KEPT :]
            if len(stdout) > self.limit:
                return channel.TOO_MUCH, False
            if pending and channel.clock() > until:
                if status is not None:
                    break
                status, until = _status(pid, os.WNOHANG), channel.clock() + _GRACE
        if self.line and status is None and (said := _said(self.line)):
            status = said[0]
        else:
            self._hang_up()
            status = _status(pid, 0) if status is None else status
        if len(stdout) > channel.FLOOD:
            os.ftruncate(1, 0)
        return channel.printed(bytes(stdout), status or 0, stderr), not pending


def _said(line: _socket.socket) -> bytes:
    """The exit status from a process that stays, or nothing if it has ended."""
    try:
        return line.recv(1)
    except OSError:
        return b""


def _write_some(fd: int, data: memoryview) -> memoryview:
    try:
        return data[os.write(fd, data[: 2**16]) :]
    except BlockingIOError:
        return data
    except BrokenPipeError:  # a program need not read all of its input
        return data[:0]


def _status(pid: int, flags: int) -> int | None:
    """The exit status, negative for a signal, or None while the process runs."""
    ended, code = os.waitpid(pid, flags)
    if not ended:
        return None
    return -os.WTERMSIG(code) if os.WIFSIGNALED(code) else os.WEXITSTATUS(code)


def _no_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return True
    return False


def become(command: list[Any]) -> NoReturn:
    """Replace this process with a command."""
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execv(command[0], command)
    except (OSError, ValueError) as error:
        os.write(2, f"cannot start {command[0]}: {error}\n".encode(errors="replace"))
        os._exit(127)
