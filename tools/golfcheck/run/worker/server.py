"""The fork server: a started interpreter that hosts are forked from.

It is given only descriptors, so it never holds a source, an input or an output for a later host to
find in its memory. When the harness hangs up, however that happens, it ends every host.
"""

from __future__ import annotations

import _socket
import gc
import os
import struct
import sys

from . import host
from .confine import adopt_orphans

NUMBER = struct.Struct("i")
_PIPES = struct.Struct("2i")
_KILL = 9


def main() -> None:
    """Each request is a number: 0 with two pipes for a new host, or the id of a host to end."""
    line = _socket.socket(fileno=int(sys.argv[1]))
    hosts: set[int] = set()
    adopt_orphans()
    host.forget_worker()
    gc.freeze()
    try:
        while True:
            request, extras, _, _ = line.recvmsg(NUMBER.size, _socket.CMSG_SPACE(_PIPES.size))
            if not request:
                break
            [pid] = NUMBER.unpack(request)
            if pid:
                hosts.remove(pid)
                answer = _end(pid)
            else:
                answer = _fork(line, _PIPES.unpack(extras[0][2]))
                hosts.add(answer)
            line.sendall(NUMBER.pack(answer))
    except BaseException:
        sys.__excepthook__(*sys.exc_info())
    finally:
        for pid in hosts:
            _end(pid)
        os._exit(0)


def _fork(line: _socket.socket, pipes: tuple[int, ...]) -> int:
    pid = os.fork()
    if not pid:
        try:
            line.close()
            host.main(*pipes)
        except BaseException:
            sys.__excepthook__(*sys.exc_info())
        finally:
            os._exit(1)
    os.setpgid(pid, pid)  # before the harness hears of it, and so before it gets its orders
    for fd in pipes:
        os.close(fd)
    return pid


def _end(pid: int) -> int:
    """Kill a host's whole group, wait until it is gone, and return the host's wait status."""
    try:  # noqa: SIM105
        os.killpg(pid, _KILL)
    except OSError:  # on macOS, for a group that has only zombies
        pass
    os.kill(pid, _KILL)  # unconfined, it may have left its group
    status = os.waitpid(pid, 0)[1]
    try:
        while True:
            os.waitpid(-pid, 0)
    except ChildProcessError:
        return status
