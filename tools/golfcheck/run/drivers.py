"""How a family of languages is run. A language names its driver in languages/table.py."""

import re
import shutil
import signal
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from golfcheck.core.outcomes import Resource
from golfcheck.core.values import size_of
from golfcheck.rules.forms.signature import Signature
from golfcheck.rules.languages.table import Language
from golfcheck.run import wire
from golfcheck.run.interpreters import find_interpreter
from golfcheck.run.launchers import entry_code
from golfcheck.run.toolchains import Toolchain, command_toolchain, python_toolchain

_WORKER = Path(__file__).with_name("worker")
_TOO_LONG = re.compile("cannot start .*Argument list too long")
_MOST_FIELDS = 4  # a longer list of mixed types is no record


class Driver:
    """Runs programs by the language's commands. Subclasses can call functions too."""

    has_functions = False
    has_versions = False
    template: str | None = None  # its name in run/templates/, if that is what calls functions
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

    def worker_arguments(self, deep_flags: Sequence[str], folder: Path) -> list[str]:
        """What makes the tool run that worker."""
        raise NotImplementedError

    def encode_orders(self, orders: dict[str, Any]) -> bytes:
        """As that worker reads them."""
        return wire.for_python(orders)

    def encoder(self, signature: Signature) -> wire.Encoder:
        """What writes inputs as the host of a function reads them."""
        return wire.in_columns

    def ran_out_of(self, language: Language, status: int, stderr: str) -> Resource | None:
        """What a process that ended so had too little of, if anything."""
        if not status:
            return None
        # Some languages take all their input on the command line, which holds only so much.
        if re.search(language.out_of_memory, stderr) or _TOO_LONG.match(stderr):
            return "memory"
        if re.search(language.out_of_stack, stderr):
            return "stack"
        return None


class PythonDriver(Driver):
    has_functions = True
    has_versions = True
    reference_entry = "solve"

    def toolchain(self, language: Language, version: str | None) -> Toolchain:
        return python_toolchain(version)

    def version_name(self, version: str | None) -> str | None:
        if version and (found := find_interpreter(version)):
            return found.name
        return version

    def environment(self, toolchain: Toolchain, seed: int) -> dict[str, str]:
        if toolchain.python and toolchain.python.version < (3,):
            seed = 0  # Python 2 does not vary its hashes, and its golfers rely on that
        return toolchain.env | {"PYTHONHASHSEED": str(seed)}

    def install_worker(self, folder: Path) -> None:
        from golfcheck.run.old_pythons import write_worker

        write_worker(folder)

    def worker_arguments(self, deep_flags: Sequence[str], folder: Path) -> list[str]:
        return ["-B", "-c", entry_code(folder, "functions", "serve_on_old_python")]

    def ran_out_of(self, language: Language, status: int, stderr: str) -> Resource | None:
        """Python segfaults by recursing too deeply. In C, a stray pointer is as likely."""
        resource = super().ran_out_of(language, status, stderr)
        if not resource and status == -signal.SIGSEGV:
            return "stack"
        return resource


class NodeDriver(Driver):
    has_functions = True
    _FLAGS = ("--experimental-vm-modules", "--no-warnings")  # to tell whether a file is a module

    def toolchain(self, language: Language, version: str | None) -> Toolchain:
        tools = command_toolchain(language)
        tool, *words = tools.run
        script = str(_WORKER / "program.js")
        run = (tool, *self._FLAGS, script, *words)
        return replace(tools, run=run, reads=(*tools.reads, script))

    def install_worker(self, folder: Path) -> None:
        for script in _WORKER.glob("*.js"):
            shutil.copy(script, folder)

    def worker_arguments(self, deep_flags: Sequence[str], folder: Path) -> list[str]:
        return [*deep_flags, *self._FLAGS, str(folder / "functions.js")]

    def encode_orders(self, orders: dict[str, Any]) -> bytes:
        return wire.for_node(orders)

    def encoder(self, signature: Signature) -> wire.Encoder:
        return wire.for_node


class TemplateDriver(Driver):
    has_functions = True

    def __init__(self, template: str) -> None:
        self.template = template

    def encoder(self, signature: Signature) -> wire.Encoder:
        """These languages blur some types, so the host is told which are due. It is told anew each
        time, since only a reference's results may show them."""
        return lambda inputs: wire.for_python((_blank(signature.result), inputs))


def _blank(result: Any) -> Any:
    """A value with the result's types and none of its content, since no host may learn that."""
    if isinstance(result, list | tuple):
        if len(set(map(type, result))) > 1:  # a record, in which each place has its type
            return list(map(_blank, result[:_MOST_FIELDS]))
        return [_blank(max(result, key=size_of))] if result else []
    if isinstance(result, bool | int | float | str):
        return type(result)()
    return None


class RDriver(TemplateDriver):
    def toolchain(self, language: Language, version: str | None) -> Toolchain:
        tools = command_toolchain(language)
        profile = str(_WORKER / "start.R")
        env = tools.env | {"R_PROFILE_USER": profile}
        return replace(tools, env=env, reads=(*tools.reads, profile))


_DRIVERS = {
    "command": Driver(),
    "python": PythonDriver(),
    "node": NodeDriver(),
    "c": TemplateDriver("c"),
    "haskell": TemplateDriver("haskell"),
    "perl": TemplateDriver("perl"),
    "r": RDriver("r"),
    "ruby": TemplateDriver("ruby"),
}


def driver_of(language: Language) -> Driver:
    return _DRIVERS[language.driver]


def find_toolchain(language: Language, version: str | None = None) -> Toolchain:
    """Raises Missing where there is none."""
    return driver_of(language).toolchain(language, version)
