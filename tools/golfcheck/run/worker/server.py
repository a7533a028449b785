"""The fork server, a started interpreter, and the start of each host that is forked from it.

The server is given only descriptors, so it never holds a source, an input or an output for a later
host to find in its memory. When the harness hangs up, however that happens, it ends every host.
"""

from __future__ import annotations

import _socket
import gc
import io
import os
import struct
import sys

from . import MODULES_AT_START, channel, functions, programs
from .confine import adopt_orphans, confine

NUMBER = struct.Struct("i")
_PIPES = struct.Struct("2i")
_KILL = 9
# The files in a host's folder, by the descriptors that they get. The first is for complaints.
_FILES = {
    2: ("stderr", os.O_WRONLY | os.O_APPEND),
    1: ("stdout", os.O_RDWR | os.O_APPEND),
    0: ("stdin", os.O_RDONLY),
    channel.PROGRESS: ("progress", os.O_RDWR),
}


def main() -> None:
    """Each request is a number: 0 with two pipes for a new host, or the id of a host to end."""
    line = _socket.socket(fileno=int(sys.argv[1]))
    hosts: set[int] = set()
    adopt_orphans()
    # Leave `sys.modules` as a new interpreter has it, so that an answer's imports run anew.
    for name in sys.modules.keys() - MODULES_AT_START:
        del sys.modules[name]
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
                [(_, _, pipes)] = extras
                answer = _fork(line, _PIPES.unpack(pipes))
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
            _be_a_host(*pipes)
        except BaseException:
            sys.__excepthook__(*sys.exc_info())
        finally:
            os._exit(1)
    os.setpgid(pid, pid)  # before the harness hears of it, and so before it gets its orders
    for fd in pipes:
        os.close(fd)
    return pid


def _be_a_host(requests: int, replies: int) -> None:
    """Take orders, be confined, and serve. The harness learns of a failure from the stderr file."""
    os.dup2(requests, channel.REQUESTS)
    os.dup2(replies, channel.REPLIES)
    orders = channel.receive()
    for fd, (name, flags) in _FILES.items():
        path = os.path.join(orders["folder"], name)
        os.dup2(os.open(path, flags | os.O_CREAT, 0o600), fd)
    os.closerange(3, channel.REQUESTS)
    os.chdir(orders["scratch"])
    os.environ.update(orders["env"], HOME=orders["scratch"], TMPDIR=orders["scratch"])
    if orders.get("unbuffered"):  # so that the terms of a sequence are seen as they come
        os.environ["PYTHONUNBUFFERED"] = "1"
        sys.stdout = io.TextIOWrapper(io.FileIO(1, "w", False), "utf-8", write_through=True)
    if orders["callee"]:  # few hosts need it, and once confined this one could not read it
        from . import relay
    isolate = confine(orders)
    if orders["driver"]:
        programs.become(orders["driver"])
    sys.path[0] = os.path.dirname(orders["source"])
    channel.reply(["ready"])
    if orders["programs"]:
        programs.serve(orders, isolate)
    elif orders["callee"]:
        relay.serve(orders, isolate)
    else:
        functions.serve(orders)


def _end(pid: int) -> int:
    """Kill a host's whole group, wait until it is gone, and return the host's wait status."""
    try:  # noqa: SIM105
        os.killpg(pid, _KILL)
    except OSError:  # on macOS, for a group that has only zombies
        pass
    os.kill(pid, _KILL)  # unconfined, it may have left its group
    _, status = os.waitpid(pid, 0)
    try:
        while True:
            os.waitpid(-pid, 0)
    except ChildProcessError:
        return status
