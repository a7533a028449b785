"""Finding Python interpreters."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

PYTHON_2 = "2.7"
_START_TIME = 20  # seconds
_OLDEST = (2, 7)
# This runs on the interpreter in question, which may be 2.7.
_DESCRIBE = """
import os, site, sys
try:
    import _ctypes
except ImportError:
    _ctypes = None
user = site.ENABLE_USER_SITE and site.getusersitepackages()
description = {
    "path": sys.executable,
    "version": list(sys.version_info[:3]),
    "prefixes": [sys.prefix, sys.exec_prefix, getattr(sys, "base_prefix", sys.prefix)],
    "library": os.path.dirname(os.__file__),
    "packages": getattr(site, "getsitepackages", list)() + ([user] if user else []),
    "user_base": site.getuserbase(),
    "has_ctypes": bool(_ctypes),
    "is_pypy": "__pypy__" in sys.builtin_module_names,
}
"""


class Interpreter(NamedTuple):
    """A Python that starts."""

    path: str
    version: tuple[int, ...]
    prefixes: tuple[str, ...]
    library: str  # the folder of the standard library
    packages: tuple[str, ...]
    user_base: str
    has_ctypes: bool
    is_pypy: bool

    @property
    def name(self) -> str:
        numbers = ".".join(map(str, self.version))
        return f"{numbers}-PyPy" if self.is_pypy else numbers

    @property
    def can_serve(self) -> bool:
        """Whether the whole worker runs on it, so that hosts and programs can be forked.

        A fork ends a program as CPython would, by counts of references that PyPy does not keep.
        """
        return self.version >= (3, 8) and self.has_ctypes and not self.is_pypy


def _interpreter(description: dict[str, Any]) -> Interpreter:
    for key in ("version", "prefixes", "packages"):
        description[key] = tuple(description[key])
    return Interpreter(**description)


@cache
def own_interpreter() -> Interpreter:
    """The one that golfcheck runs on."""
    names: dict[str, Any] = {}
    exec(_DESCRIBE, names)
    return _interpreter(names["description"])


def find_interpreter(wanted: str | None) -> Interpreter | None:
    """The interpreter with a version such as 3.10, or at a path, or with a command's name."""
    if wanted is None:
        return own_interpreter()
    version = re.fullmatch(r"(?:python)?([0-9]{1,3}(?:\.[0-9]{1,3}){0,2})", wanted)
    if not version:
        path = shutil.which(os.path.expanduser(wanted))
        if not path:
            return None
        return _describe(os.path.abspath(path))
    numbers = tuple(map(int, version[1].split(".")))
    for found in _candidates(numbers):
        if found and not found.is_pypy and found.version[: len(numbers)] == numbers:
            return found
    return None


def _candidates(numbers: tuple[int, ...]) -> Iterator[Interpreter | None]:
    """Interpreters that may have this version, the likeliest first. Each costs a start."""
    yield own_interpreter()
    major = f"python{numbers[0]}"
    minor = "python" + ".".join(map(str, numbers[:2]))
    managed = [shutil.which(major, path=folder / "bin") for folder in _managed(numbers)]
    paths = filter(None, [*_on_path(minor), *managed, *_on_path(major), *_on_path("python")])
    yield from map(_describe, sorted(paths, key=_is_a_shim))


def _is_a_shim(path: str) -> bool:
    """A version manager's script takes ten times as long to start, and may then refuse."""
    return Path(path).parent.name == "shims"


def _on_path(name: str) -> list[str | None]:
    return [shutil.which(name, path=folder) for folder in os.get_exec_path()]


def _managed(numbers: tuple[int, ...]) -> list[Path]:
    """The installations of pyenv and uv that are named after the version, the newest first."""
    version = ".".join(map(str, numbers))
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    uv = Path(os.environ.get("UV_PYTHON_INSTALL_DIR") or data / "uv/python")
    folders = [*pyenv.glob(f"versions/{version}*"), *uv.glob(f"*-{version}*")]
    return sorted(folders, key=_numbers_in_name, reverse=True)


def _numbers_in_name(folder: Path) -> list[int]:
    return list(map(int, re.findall("[0-9]+", folder.name)))


@cache
def _describe(path: str) -> Interpreter | None:
    """Start it and ask, since a version manager leaves shims for versions that it will not run."""
    # Dropping '' keeps a json.py in the current folder from being run.
    code = f"import sys\ndel sys.path[0]\n{_DESCRIBE}\nimport json\nprint(json.dumps(description))"
    try:
        answer = subprocess.run(
            [path, "-E", "-c", code],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_START_TIME,
        )
        found = _interpreter(json.loads(answer.stdout.splitlines()[-1]))
    except (OSError, subprocess.SubprocessError, ValueError, TypeError, IndexError, AttributeError):
        return None
    if found.version < _OLDEST:
        return None
    return found
