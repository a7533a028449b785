"""How a family of languages is run. A language names its driver in languages/table.py."""

import re
import shutil
import signal
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from golfcheck.core.outcomes import Resource
from golfcheck.rules.languages.table import Language
from golfcheck.run import wire
from golfcheck.run.interpreters import find_interpreter
from golfcheck.run.launchers import entry_code
from golfcheck.run.toolchains import Toolchain, command_toolchain, python_toolchain

_WORKER = Path(__file__).with_name("worker")
_TOO_LONG = re.compile("cannot start .*Argument list too long")


class Driver:
    """Runs programs by the language's commands. Subclasses can call functions too."""

    has_functions = False
    has_versions = False
    reference_entry: str | None = None  # the function that every reference must define

    def toolchain(self, language: Language, version: str | None) -> Toolchain:
        """Raises Missing where there is none."""
        return command_toolchain(language)

    def version_name(self, version: str | None) -> str | None:
        """What a report calls the version that was asked for."""
        return None

    def environment(self, toolchain: Toolchain, seed: int) -> dict[str, str]:
        return toolchain.env

    def install_worker(self, folder: Path) -> None:
        """Put the worker into an empty folder, for a tool that cannot be a fork server."""
        raise NotImplementedError

    def worker_command(self, tool: str, deep_flags: Sequence[str], folder: Path) -> list[str]:
        """The command that runs that worker."""
        raise NotImplementedError

    def encode(self, request: Any) -> bytes:
        """A request as that worker reads it."""
        return wire.for_python(request)

    def ran_out_of(self, language: Language, status: int, stderr: str) -> Resource | None:
        """What a process that ended so had too little of, if anything."""
        # Some languages take all their input on the command line, which holds only so much.
        if status and (re.search(language.out_of_memory, stderr) or _TOO_LONG.match(stderr)):
            return "memory"
        return "stack" if status and re.search(language.out_of_stack, stderr) else None


class PythonDriver(Driver):
    has_functions = has_versions = True
    reference_entry = "solve"

    def toolchain(self, language: Language, version: str | None) -> Toolchain:
        return python_toolchain(version)

    def version_name(self, version: str | None) -> str | None:
        found = version and find_interpreter(version)
        return found.name if found else version

    def environment(self, toolchain: Toolchain, seed: int) -> dict[str, str]:
        # Python 2 does not vary its hashes, and its golfers rely on that.
        varies = toolchain.python and toolchain.python.version >= (3,)
        return toolchain.env | {"PYTHONHASHSEED": str(seed if varies else 0)}

    def install_worker(self, folder: Path) -> None:
        from golfcheck.run.legacy import write_worker

        write_worker(folder)

    def worker_command(self, tool: str, deep_flags: Sequence[str], folder: Path) -> list[str]:
        return [tool, "-B", "-c", entry_code(folder, "functions", "serve_on_old_python")]

    def ran_out_of(self, language: Language, status: int, stderr: str) -> Resource | None:
        """Python segfaults by recursing too deeply. In C, a stray pointer is as likely."""
        resource = super().ran_out_of(language, status, stderr)
        return resource or ("stack" if status == -signal.SIGSEGV else None)


class NodeDriver(Driver):
    has_functions = True
    _FLAGS = ("--experimental-vm-modules", "--no-warnings")  # to tell whether a file is a module

    def toolchain(self, language: Language, version: str | None) -> Toolchain:
        tools = command_toolchain(language)
        (tool, *words), script = tools.run, str(_WORKER / "program.js")
        return replace(
            tools, run=(tool, *self._FLAGS, script, *words), reads=(*tools.reads, script)
        )

    def install_worker(self, folder: Path) -> None:
        for script in _WORKER.glob("*.js"):
            shutil.copy(script, folder)

    def worker_command(self, tool: str, deep_flags: Sequence[str], folder: Path) -> list[str]:
        return [tool, *deep_flags, *self._FLAGS, str(folder / "functions.js")]

    def encode(self, request: Any) -> bytes:
        return wire.for_node(request)


class RDriver(Driver):
    def toolchain(self, language: Language, version: str | None) -> Toolchain:
        tools = command_toolchain(language)
        profile = str(_WORKER / "start.R")
        env = tools.env | {"R_PROFILE_USER": profile}
        return replace(tools, env=env, reads=(*tools.reads, profile))


_DRIVERS = {"command": Driver(), "python": PythonDriver(), "node": NodeDriver(), "r": RDriver()}


def driver_of(language: Language) -> Driver:
    return _DRIVERS[language.driver]


def find_toolchain(language: Language, version: str | None = None) -> Toolchain:
    """Raises Missing where there is none."""
    return driver_of(language).toolchain(language, version)
