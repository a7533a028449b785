"""A host that runs a program on each input: in a fork of itself for Python, or by a command."""

from __future__ import annotations

import _ast
import _socket
import gc
import marshal
import os
import select
import sys

from . import channel, forked
from .script import compile_file, hide_frames, new_main, syntax_tree
from .traces import may_leave_a_trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

signal = __import__("_signal")

_PIPE_HOLDS = 4096  # on any system, so that much can be written before the reader exists
_CHUNK = 2**16
_LOOK_EVERY = 50  # milliseconds
_GRACE = 0.25  # seconds for which a program's children may still print after it has ended
_NOT_STARTED = 127  # the exit status, as in a shell
# Importing these prints nothing, and keeps nothing that is one run's own, as numpy's seed would be.
# `random` seeds itself anew in each fork.
_MAY_BE_PRELOADED = frozenset(
    """
    array base64 bisect calendar cmath collections copy dataclasses datetime decimal difflib
    fractions functools heapq itertools json math operator random re statistics string struct
    textwrap typing unicodedata zlib
    """.split()  # noqa: SIM905
)


def serve(orders: dict[str, Any], isolate: Callable[[], None]) -> None:
    """Answer the harness until it hangs up. `isolate` runs first in each program's process."""
    program = _Program(orders, isolate)
    hide_frames(4, orders["depth"])
    while True:
        inputs = channel.receive()
        gc.freeze()  # so that a program's collector visits, and so copies, none of our objects
        sys.modules["__main__"] = new_main(orders["source"])
        outcomes = []
        until = channel.clock() + channel.SLICE
        for position, (stdin, argv) in enumerate(inputs):
            os.pwrite(channel.PROGRESS, channel.POSITION.pack(position), 0)
            outcome, left_no_process = program.run(stdin, argv)
            outcomes.append(outcome)
            # What one run leaves must not reach the next, so the harness then starts a new host.
            is_reusable = left_no_process and not os.listdir(".")
            if not is_reusable or channel.clock() > until:
                break
        channel.reply(outcomes, is_reusable)


class _Program:
    def __init__(self, orders: dict[str, Any], isolate: Callable[[], None]) -> None:
        self.isolate = isolate
        self.command = orders["command"]
        self.limit = orders["output"]
        self.is_endless = orders.get("endless")  # then it prints to our stdout, as a function does
        self.may_stay = False  # for further inputs, once it has run
        self.pid = 0
        self.line: _socket.socket | None = None  # to a process that may stay
        if not self.command:
            self.code = compile_file(orders["source"])
            self.may_stay = not (orders.get("unbuffered") or may_leave_a_trace(self.code))
            sys.argv = [orders["source"]]
            _preload(syntax_tree(orders["source"]))

    def run(self, stdin: bytes, argv: list[bytes]) -> tuple[Any, bool]:
        """One run's outcome, and whether it left no process behind."""
        pipes = _Pipes(stdin)
        if not self._hand_over(pipes.far_ends, argv):
            self._fork(pipes.far_ends, argv)
        for fd in pipes.far_ends:
            os.close(fd)
        outcome = self._follow(pipes)
        os.close(pipes.out)
        os.close(pipes.err)
        if pipes.in_use or outcome is channel.TOO_MUCH:
            return outcome, False
        return outcome, bool(self.line) or _has_no_children()

    def _hand_over(self, streams: tuple[int, ...], argv: list[bytes]) -> bool:
        """Give an input to the process that has stayed, if there is one and it is still alive."""
        if not self.line:
            return False
        rights = (_socket.SOL_SOCKET, _socket.SCM_RIGHTS, forked.PIPES.pack(*streams))
        try:
            self.line.sendmsg([b"\0"], [rights])
            channel.write_frame(self.line.fileno(), marshal.dumps(argv))
        except OSError:
            return False
        return True

    def _fork(self, streams: tuple[int, ...], argv: list[bytes]) -> None:
        self._hang_up()
        far_end = None
        if self.may_stay:
            self.line, far_end = _socket.socketpair()
        self.pid = os.fork()
        if not self.pid:
            try:
                os._exit(self._be_the_program(streams, argv, far_end))
            finally:
                os._exit(1)
        if far_end:
            far_end.close()

    def _be_the_program(
        self, streams: tuple[int, ...], argv: list[bytes], line: _socket.socket | None
    ) -> int:
        """The life of the new process. Returns its exit status."""
        stdin, stdout, stderr = streams
        os.dup2(stdin, 0)
        if not self.is_endless:
            os.dup2(stdout, 1)
        os.dup2(stderr, 2)
        self.isolate()
        if line:
            self._hang_up()
            os.dup2(line.detach(), channel.REQUESTS, inheritable=False)
            os.closerange(3, channel.REQUESTS)
            os.closerange(channel.REQUESTS + 1, channel.OPEN_FILES)
            return forked.run_while_traceless(self.code, argv)
        os.closerange(3, channel.OPEN_FILES)
        if self.command:
            become([*self.command, *argv])
        return forked.run_once(self.code, argv)

    def _hang_up(self) -> None:
        if self.line:
            self.line.close()
            self.line = None

    def _follow(self, pipes: _Pipes) -> Any:
        """The outcome of the run that is under way. The harness keeps the time."""
        status = None
        until = channel.clock() + _GRACE
        while pipes.in_use:
            pipes.pass_data()
            if len(pipes.stdout) > channel.FLOOD:  # the watchdog goes by our own stdout's size
                os.ftruncate(1, min(len(pipes.stdout), self.limit))
            if len(pipes.stdout) > self.limit:
                return channel.TOO_MUCH
            if pipes.in_use and channel.clock() > until:
                if status is not None:
                    break
                status = _status_of(self.pid, os.WNOHANG)
                until = channel.clock() + _GRACE
        if status is None:
            status = self._wait()
        else:
            self._hang_up()
        if len(pipes.stdout) > channel.FLOOD:
            os.ftruncate(1, 0)
        return channel.printed(bytes(pipes.stdout), status, pipes.stderr)

    def _wait(self) -> int:
        """The exit status. A process that stays says it, and any other ends with it."""
        said = b""
        if self.line:
            try:  # noqa: SIM105
                said = self.line.recv(1)
            except OSError:
                pass
        if said:
            return said[0]
        self._hang_up()
        return _status_of(self.pid, 0) or 0


class _Pipes:
    """The standard streams of one run, and what has come out of them."""

    def __init__(self, stdin: bytes) -> None:
        far_in, self.feed = os.pipe()
        self.out, far_out = os.pipe()
        self.err, far_err = os.pipe()
        self.far_ends = (far_in, far_out, far_err)
        self.stdout = bytearray()
        self.stderr = b""
        self.in_use = {self.out, self.err}
        self.poll = select.poll()
        self.poll.register(self.out, select.POLLIN)
        self.poll.register(self.err, select.POLLIN)
        written = os.write(self.feed, stdin[:_PIPE_HOLDS])
        self.unsent = memoryview(stdin)[written:]
        if self.unsent:
            os.set_blocking(self.feed, False)
            self.poll.register(self.feed, select.POLLOUT)
            self.in_use.add(self.feed)
        else:
            os.close(self.feed)

    def pass_data(self) -> None:
        """Wait a short while for any of the pipes, and serve those that are ready."""
        for fd, _ in self.poll.poll(_LOOK_EVERY):
            if fd == self.feed:
                self._write()
            else:
                self._read(fd)

    def _write(self) -> None:
        try:
            written = os.write(self.feed, self.unsent[:_CHUNK])
        except BlockingIOError:
            return
        except BrokenPipeError:  # a program need not read all of its input
            written = len(self.unsent)
        self.unsent = self.unsent[written:]
        if not self.unsent:
            self._finish(self.feed)
            os.close(self.feed)

    def _read(self, fd: int) -> None:
        chunk = os.read(fd, _CHUNK)
        if not chunk:
            self._finish(fd)
        elif fd == self.out:
            self.stdout += chunk
        else:
            self.stderr = (self.stderr + chunk)[-channel.STDERR_KEPT :]

    def _finish(self, fd: int) -> None:
        self.poll.unregister(fd)
        self.in_use.remove(fd)


def _status_of(pid: int, flags: int) -> int | None:
    """The exit status, negative for a signal, or None while the process runs."""
    ended, code = os.waitpid(pid, flags)
    if not ended:
        return None
    if os.WIFSIGNALED(code):
        return -os.WTERMSIG(code)
    return os.WEXITSTATUS(code)


def _has_no_children() -> bool:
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
        os._exit(_NOT_STARTED)


def _preload(tree: _ast.Module | None) -> None:
    """Load the modules that a program begins by importing, so that each fork of it need not.

    `import re` takes several times as long as a fork. Nothing of the program runs before its first
    imports, so they are done as it would have done them.
    """
    if tree is None:
        return
    for name in _first_imports(tree):
        if name not in sys.modules and name not in _MAY_BE_PRELOADED:
            return
        try:
            __import__(name)
        except (ImportError, MemoryError):  # the program will meet this itself
            return


def _first_imports(tree: _ast.Module) -> Iterator[str]:
    for statement in tree.body:
        if isinstance(statement, _ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, _ast.ImportFrom) and not statement.level:
            yield str(statement.module)
        else:
            return
