"""What a confined answer may touch, and which layers this system has to hold it to that."""

import os
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.run.seccomp import ARCHITECTURES, build_filter
from golfcheck.run.toolchains import Toolchain

_OFF_VARIABLE = "GOLFCHECK_NO_SANDBOX"
_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/localtime"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
)
# What a runtime such as Mono reads of its own process, to find its stack. The rest of /proc stays
# closed, since it shows other processes' command lines.
_OWN_FILES = tuple(f"/proc/self/{name}" for name in ("maps", "stat", "statm", "status"))

# Landlock's rights. Each version adds some at the high end.
_EXECUTE = 1
_WRITE_FILE = 1 << 1
_READ_FILE = 1 << 2
_READ_DIR = 1 << 3
_MAKE_DEVICE = 1 << 6 | 1 << 11
_TRUNCATE = 1 << 14
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # how many there are
_RIGHTS_OF_LATER_VERSIONS = 16
_USE_FILE = _EXECUTE | _READ_FILE
_USE_FOLDER = _USE_FILE | _READ_DIR
_SCOPES = 0b11  # signals and abstract sockets
_SCOPES_VERSION = 6
_VERSION_QUERY = 1
_GET_SECCOMP = 21

Rule = tuple[str, int]  # a path, and the rights to it


class Layers(NamedTuple):
    """What the kernel offers: Landlock's version or 0, and whether it takes our filter."""

    landlock: int = 0
    seccomp: bool = False

    @property
    def gaps(self) -> str | None:
        """What is not enforced, in words."""
        gaps = []
        if not self.landlock:
            gaps.append("without Landlock (Linux 5.13), answers can read and change your files")
        if not self.seccomp:
            gaps.append(
                "without seccomp (Linux on x86-64 or ARM64), answers can open sockets, "
                "signal other processes and leave processes behind"
            )
        if sys.platform != "linux":
            gaps.append("the memory limit may not hold")
        return "; ".join(gaps) or None


@cache
def available_layers() -> Layers:
    """Ask the kernel."""
    is_64_bit = sys.maxsize > 2**32
    if not (sys.platform == "linux" and os.uname().machine in ARCHITECTURES and is_64_bit):
        return Layers()
    from golfcheck.run.worker.confine import CREATE_RULESET, call

    landlock = 0
    seccomp = False
    with suppress(OSError):
        landlock = call("syscall", CREATE_RULESET, 0, 0, _VERSION_QUERY)
    with suppress(OSError):
        seccomp = call("prctl", _GET_SECCOMP, 0, 0, 0, 0) >= 0
    return Layers(landlock, seccomp)


def layers_for(settings: Settings) -> Layers:
    """Every layer, or none if the user asks for that. Raises GolfcheckError if one is missing."""
    is_off_by_variable = settings.sandbox == "auto" and os.environ.get(_OFF_VARIABLE) == "1"
    if settings.sandbox == "off" or is_off_by_variable:
        return Layers()
    layers = available_layers()
    if not layers.gaps:
        return layers
    advice = f"use --no-sandbox, or set {_OFF_VARIABLE}=1"
    if settings.sandbox == "require":
        advice += " and leave out --require-sandbox"
    raise GolfcheckError(
        f"answers cannot be confined here: {layers.gaps}. If you trust every answer, {advice}"
    )


class Sandbox:
    """Makes policies for hosts. `private` paths stay closed even inside a folder that is open."""

    def __init__(self, layers: Layers, private: Iterable[Path]) -> None:
        self.layers = layers
        self.private = [os.path.realpath(path) for path in private]
        self._all = 2 ** _RIGHTS_BY_VERSION.get(layers.landlock, _RIGHTS_OF_LATER_VERSIONS) - 1
        self._scoped = layers.landlock >= _SCOPES_VERSION
        self._readable = cache(self._rules_to_read)
        self._filter = b""
        if layers.seccomp:
            self._filter = build_filter(os.uname().machine, forbid_signals=not self._scoped)

    def policy(
        self, tools: Toolchain, own: Iterable[str], scratch: str, streams: Iterable[str]
    ) -> dict[str, Any] | None:
        """Let a host read its tools and its `own` folders, and write to scratch and its streams."""
        if self.layers == Layers():
            return None
        landlock = None
        if self.layers.landlock:
            attributes = struct.pack("3Q", self._all, 0, _SCOPES if self._scoped else 0)
            landlock = attributes, self._rules(tools, own, scratch, streams)
        # Any nested domain stops tracing; one with only scopes is the cheapest.
        inner = struct.pack("Q", _MAKE_DEVICE)
        if self._scoped:
            inner = struct.pack("3Q", 0, 0, _SCOPES)
        return {
            "landlock": landlock,
            "inner": inner,
            "own_files": _OWN_FILES,
            "seccomp": self._filter,
        }

    def _rules(
        self, tools: Toolchain, own: Iterable[str], scratch: str, streams: Iterable[str]
    ) -> list[Rule]:
        read_and_write = (_READ_FILE | _WRITE_FILE | _TRUNCATE) & self._all
        rules = list(self._readable(tools.reads))
        # A folder that opens in pieces cannot be listed, and imports must list theirs.
        rules += [(folder, _READ_DIR) for folder in tools.listed if os.path.isdir(folder)]
        rules += [(folder, _USE_FOLDER) for folder in own]
        rules += [(file, read_and_write) for file in (*streams, os.devnull)]
        rules.append((scratch, self._all & ~_MAKE_DEVICE))
        return rules

    def _rules_to_read(self, tools: tuple[str, ...]) -> list[Rule]:
        paths = {os.path.realpath(path) for path in (*_SYSTEM, *tools) if os.path.exists(path)}
        rules: list[Rule] = []
        opened: list[str] = []
        for path in sorted(paths):
            # A folder inside a private one, such as the workspace's .venv, needs its own rule.
            around = [folder for folder in (*opened, *self.private) if _holds(folder, path)]
            nearest = max(around, key=len, default="")
            if nearest not in opened or nearest in self.private:
                opened.append(path)
                rules += self._around_private(path)
        return rules

    def _around_private(self, path: str) -> Iterator[Rule]:
        """Landlock cannot take a right away, so a folder with a private part opens in pieces."""
        if path in self.private:
            return
        if not os.path.isdir(path):
            yield path, _USE_FILE
        elif not any(_holds(path, private) for private in self.private):
            yield path, _USE_FOLDER
        else:
            with suppress(OSError), os.scandir(path) as children:
                for child in children:
                    if not child.is_symlink():
                        yield from self._around_private(child.path)


def is_system_software(path: str) -> bool:
    return any(path == folder or _holds(folder, path) for folder in _SYSTEM)


def _holds(folder: str, path: str) -> bool:
    return path.startswith(folder.rstrip("/") + "/")
