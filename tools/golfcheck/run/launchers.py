"""The harness's side of a fork server, from which every host is forked."""

import os
import signal
import socket
import struct
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from golfcheck.core.errors import CannotJudge
from golfcheck.core.outcomes import decode
from golfcheck.run.machine import last_words, ulimit_advice
from golfcheck.run.toolchains import SYSTEM_PATH

_NUMBER = struct.Struct("i")


def environment(seed: int) -> dict[str, str]:
    """All that an answer finds in its environment, besides HOME and TMPDIR."""
    needed_to_start = {"LD_LIBRARY_PATH"} & os.environ.keys()
    return {name: os.environ[name] for name in needed_to_start} | {
        "PATH": SYSTEM_PATH,
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": str(seed),
        "OPENBLAS_NUM_THREADS": "1",  # each of numpy's threads would reserve memory
    }


def entry_code(folder: Path, module: str, function: str = "main") -> str:
    """Code for `python -c` that calls into the worker, and binds no name in `__main__`."""
    return (
        f"__import__('sys').path[0]={str(folder)!a};"
        f"__import__('worker.{module}').{module}.{function}()"
    )


class ForkServer:
    """Starts at once, but is not waited for until the first host is asked of it."""

    def __init__(self, python: str, env: dict[str, str], folder: Path) -> None:
        self._line, far_end = socket.socketpair()
        self._lock = threading.Lock()
        self._answers = True
        code = entry_code(Path(__file__).parent, "server")
        with far_end:
            # The interpreter sets up sys.stdin and sys.stdout for what they are at its start, and
            # a program's will be pipes. A session of its own keeps Ctrl-C and the terminal away.
            self._process = subprocess.Popen(
                [python, "-c", code, str(far_end.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[far_end.fileno()],
                env=env,
                cwd=folder,
                start_new_session=True,
            )

    @property
    def is_alive(self) -> bool:
        return self._answers and self._process.poll() is None

    def start(self, requests: int, replies: int) -> int:
        """Start a host on these pipes, and return its process id."""
        pid = self._ask(0, [requests, replies])
        if pid is None:
            cause = "was killed from outside, or could not start"
            if said := last_words(self._complaint()):
                cause = f"failed ({said})"
            raise CannotJudge(f"the process that starts workers {cause}{ulimit_advice()}")
        return pid

    def _complaint(self) -> str:
        """What it has written to stderr. Its hosts may hold that open, so this does not wait."""
        assert self._process.stderr
        os.set_blocking(self._process.stderr.fileno(), False)
        return decode(self._process.stderr.read() or b"")

    def kill(self, pid: int) -> None:
        """Kill a host and all that it started. Its id stays its own until `reap`."""
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)

    def reap(self, pid: int) -> int:
        """Kill a host, wait until it is gone, and return its exit status."""
        status = self._ask(pid, [])
        if status is None:  # the server has gone, and has left its hosts to us
            self.kill(pid)
            return -signal.SIGKILL
        return os.waitstatus_to_exitcode(status)

    def close(self) -> None:
        with suppress(OSError):
            self._line.shutdown(socket.SHUT_RDWR)
        self._line.close()
        with self._process:
            pass

    def _ask(self, number: int, fds: list[int]) -> int | None:
        with self._lock:
            try:
                if fds:
                    socket.send_fds(self._line, [_NUMBER.pack(number)], fds)
                else:
                    self._line.sendall(_NUMBER.pack(number))
                return int(_NUMBER.unpack(self._line.recv(_NUMBER.size))[0])
            except (OSError, struct.error):
                self._answers = False
                return None
            except BaseException:  # interrupted, so the next answer would be taken for this one
                self._line.shutdown(socket.SHUT_RDWR)
                raise
