"""Lets runs share fork servers, whose starts are a third of a small run.

A server keeps nothing of a run. The tests that are about processes start their own.
"""

import fcntl
import select
import tempfile
from pathlib import Path

from golfcheck.run.interpreters import own_interpreter
from golfcheck.run.launchers import ForkServer, environment

_USUAL_SEEDS = (0, 1)
_USERS_AT_ONCE = 3  # a command, and two judging processes
_servers = []


class _Shared(ForkServer):
    """It serves one process at a time: the one that started it, or a fork of that."""

    def __init__(self, python, env):
        super().__init__(python, env, Path(tempfile.gettempdir()))
        self.purpose = (python, env)
        self._claim = tempfile.TemporaryFile()  # noqa: SIM115

    @property
    def is_alive(self):
        """A fork cannot wait for it, but can see that the line has been hung up."""
        line = select.poll()
        line.register(self._line, select.POLLHUP)
        return not line.poll(0)

    def claim(self):
        """Whether it is this process's now. A fork inherits no such lock, and an exit frees it."""
        try:
            fcntl.lockf(self._claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
        return True

    def close(self):
        """It ends when the process that started it does."""


def _serving(python, env):
    return [server for server in _servers if server.purpose == (python, env) and server.is_alive]


def stock_up():
    """Start the servers that forks of this process are likely to want."""
    python = own_interpreter()
    for seed in _USUAL_SEEDS:
        env = environment(seed) | {"PYTHONUSERBASE": python.user_base}
        while len(_serving(python.path, env)) < _USERS_AT_ONCE:
            _servers.append(_Shared(python.path, env))


def shared_server(python, env, folder):
    for server in _serving(python, env):
        if server.claim():
            return server
    server = _Shared(python, env)
    server.claim()
    _servers.append(server)
    return server
