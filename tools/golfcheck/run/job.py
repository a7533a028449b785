"""What a host is to do."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from golfcheck.core.sizes import MIB
from golfcheck.rules.languages.table import Language
from golfcheck.run import wire
from golfcheck.run.launchers import Launcher
from golfcheck.run.toolchains import Toolchain


@dataclass(frozen=True, kw_only=True)
class Job:
    """`orders` go to the worker as they are."""

    launcher: Launcher
    orders: dict[str, Any]
    language: Language
    tools: Toolchain
    folders: tuple[str, ...]  # of its own, to read
    memory: int
    varies: threading.Event  # is set once a host has run code whose output may vary
    scratch_size: int = 64 * MIB
    stdin: bytes = b""
    trusted: bool = False
    encode: Callable[[Any], bytes] = wire.for_python
    is_flat: bool = False  # a Python function, whose arguments are scalars

    def request(self, inputs: Sequence[Any]) -> bytes:
        return wire.for_python_if_flat(inputs) if self.is_flat else self.encode(list(inputs))


@dataclass(frozen=True)
class Start:
    """How a solution's process is started."""

    seed: int = 0  # of Python's hashes
    cold: bool = False  # a new interpreter for each run of a program, and not a fork
    deep: bool = False  # with 100 times the depth of recursion
