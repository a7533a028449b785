"""The start of a host: it takes its orders from the harness, confines itself, and serves."""

from __future__ import annotations

import io
import os
import sys

from . import MODULES_AT_START, channel, functions, programs, relay
from .confine import confine


def forget_worker() -> None:
    """Leave `sys.modules` as a new interpreter has it, so that an answer's imports run anew."""
    for name in sys.modules.keys() - MODULES_AT_START:
        del sys.modules[name]


def main(requests: int, replies: int) -> None:
    """Serve on these descriptors. The harness learns of any failure here from the stderr file."""
    os.dup2(requests, channel.REQUESTS)
    os.dup2(replies, channel.REPLIES)
    orders = channel.receive()
    for fd, name, flags in (
        (2, "stderr", os.O_WRONLY | os.O_APPEND),
        (1, "stdout", os.O_RDWR | os.O_APPEND),
        (0, "stdin", os.O_RDONLY),
        (channel.PROGRESS, "progress", os.O_RDWR),
    ):
        os.dup2(os.open(os.path.join(orders["folder"], name), flags | os.O_CREAT, 0o600), fd)
    os.closerange(3, channel.REQUESTS)
    os.chdir(orders["scratch"])
    os.environ.update(orders["env"], HOME=orders["scratch"], TMPDIR=orders["scratch"])
    if orders.get("unbuffered"):  # so that the terms of a sequence are seen as they come
        os.environ["PYTHONUNBUFFERED"] = "1"
        sys.stdout = io.TextIOWrapper(io.FileIO(1, "w", False), "utf-8", write_through=True)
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
