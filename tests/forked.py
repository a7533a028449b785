"""Runs the command in a fork of a process that has imported it, since imports are most of a run.

The manual's recipes, and any run with an environment of its own, start a new interpreter.
"""

import atexit
import gc
import importlib
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import servers
import shortcuts
from golfcheck.run import runtime

_STREAMS = ("stdout", "stderr")
_LEFT_OUT = ("__main__", "worker", "pytest_plugin", "shorten", "watch")
_LATE_IMPORTS = ("concurrent.futures.thread", "msgspec", "tabulate")
_idle_servers = []


def run(words, folder, stdin, timeout):
    """As `subprocess.run` of the command would, with bytes for its output."""
    server = _idle_or_new_server()
    with tempfile.TemporaryDirectory() as streams:
        Path(streams, "stdin").write_bytes(stdin)
        shares_servers = runtime.ForkServer is servers.shared_server
        order = [words, str(folder), dict(os.environ), streams, timeout, shares_servers]
        order.append(shortcuts.taken)
        print(json.dumps(order), file=server.stdin, flush=True)
        status = int(server.stdout.readline())
        printed = [Path(streams, name).read_bytes() for name in _STREAMS]
    _idle_servers.append(server)
    return subprocess.CompletedProcess(words, status, *printed)


def _idle_or_new_server():
    try:
        return _idle_servers.pop()
    except IndexError:
        pipe = subprocess.PIPE
        return subprocess.Popen([sys.executable, __file__], stdin=pipe, stdout=pipe, text=True)


def _import_golfcheck():
    package = importlib.import_module("golfcheck")
    folder = Path(package.__file__).parent
    for file in folder.rglob("*.py"):
        name = ".".join(file.relative_to(folder.parent).with_suffix("").parts)
        if not any(part in name for part in _LEFT_OUT):
            importlib.import_module(name.removesuffix(".__init__"))
    for name in _LATE_IMPORTS:
        importlib.import_module(name)


def _serve():
    """Returns only in a fork, with its order. The server ends when the tests hang up."""
    gc.freeze()  # or a collection in a fork would copy every page
    for line in sys.stdin:
        servers.stock_up()
        child = os.fork()
        if not child:
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


def _become_the_command(words, folder, environment, streams, timeout, shares_servers, spared):
    os.dup2(os.open(Path(streams, "stdin"), os.O_RDONLY), 0)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    for descriptor, name in enumerate(_STREAMS, 1):
        os.dup2(os.open(Path(streams, name), os.O_WRONLY | os.O_CREAT), descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = words
    signal.alarm(timeout)
    shortcuts.take(spared)
    if shares_servers:
        runtime.ForkServer = servers.shared_server
    try:
        importlib.import_module("golfcheck.commands.cli").main()
    except SystemExit as end:  # taking the interpreter apart would cost as much as a small run
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(end.code)


if __name__ == "__main__":
    _import_golfcheck()
    _become_the_command(*_serve())
