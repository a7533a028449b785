"""Lets the runs in a test process share fork servers, whose starts are a fifth of a small run.

A server keeps nothing of a run. The tests in run/ are about processes, and so start their own.
"""

import os

from golfcheck.run.launchers import ForkServer

_started = {}


class _Shared(ForkServer):
    def close(self):
        """It ends when this process does."""


def shared_server(python, env, folder):
    key = (os.getpid(), python, *env.items())  # a fork must not speak on its parent's line
    if not (key in _started and _started[key].is_alive):
        _started[key] = _Shared(python, env, folder.parent)
    return _started[key]
