"""Following a command to all that it needs in order to start when it is confined.

A command may be a version manager's shim, a shell script that only calls another command, or a
script whose `#!` line names an interpreter, which has an installation of its own.
"""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from glob import glob
from pathlib import Path

from golfcheck.rules.languages.table import LANGUAGES, Language
from golfcheck.run.interpreters import Interpreter, find_interpreter

_INSTALLED = ("bin", "lib", "lib64", "libexec", "include", "share", "pyvenv.cfg", "Frameworks")
# What a program needs is the same whichever language's tool it runs. Mono would log to stdout that
# it may not set a thread's priority.
_MONO = Language("mono", "Mono", reads=("/etc/mono",), env=(("MONO_LOG_DEST", os.devnull),))
_ROWS = {(row.compile or row.run)[0]: row for row in LANGUAGES.values() if row.run} | {
    "mono": _MONO
}
_SHELLS = ("sh", "bash", "dash")
_ALL_ARGUMENTS = re.compile(r'\s"?\$[@*]"?$')
_OWN_FOLDER = re.compile(r'\$\(dirname (?:-- )?"?\$0"?\)|\$\{0%/\*\}')
_NEEDS_A_SHELL = re.compile(r"[$`;&|<>(){}*?]|^(\w+=|(\.|source|command|eval|time) )")
_DEEPEST = 4  # scripts that start scripts


class NotFound(Exception):
    """A program that the command needs is not there. The message is its name."""


@dataclass
class Installation:
    """What the commands that were followed need. `names` are those of the language's tool."""

    names: tuple[str, ...] = ()
    reads: list[str] = field(default_factory=list)
    listed: list[str] = field(default_factory=list)  # see `Toolchain`
    path: list[str] = field(default_factory=list)  # where they must find programs
    env: dict[str, str] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)  # which change when a tool is replaced

    def follow(self, command: Sequence[str], depth: int = 0) -> tuple[str, ...]:
        """The command with its real program. Raises NotFound."""
        name, *words = command
        if "{" not in name:
            name = self._program(name)
            if depth < _DEEPEST:
                name, *first = self._behind_script(name, depth + 1)
                words = first + words
        for word in filter(is_path, words):
            self._add_file(word)
        return name, *words

    def add_python(self, python: Interpreter) -> None:
        self.reads += [*_installed(python.prefixes), *python.packages, python.path]
        self.listed += [python.library, *python.packages]
        self.files += python.packages
        self.env["PYTHONUSERBASE"] = python.user_base

    def _program(self, name: str) -> str:
        found, stem = shutil.which(name), os.path.basename(name)
        if found and re.fullmatch(r"(python|pypy)[\d.]*", stem):
            if python := find_interpreter(os.path.abspath(found)):
                self.add_python(python)
            found = python.path if python else None
        elif found:
            found = _behind_shim(os.path.abspath(found))
        if not found:
            raise NotFound(name)
        # The folders beside ~/bin and ~/.local/bin hold a user's files, not a tool's.
        homes = (Path.home(), Path.home() / ".local")
        folders = (Path(found).parent, Path(found).resolve().parent)
        prefixes = [str(f.parent) for f in folders if f.name == "bin" and f.parent not in homes]
        self.reads += _installed(prefixes)
        if stem in _ROWS:
            self.add_row(_ROWS[stem])
        self.path.append(os.path.dirname(found))
        self._add_file(found)
        return found

    def add_row(self, language: Language) -> None:
        self.env |= dict(language.env)
        for path in language.reads:
            self.reads += [path] if os.path.exists(path) else glob(path)

    def _add_file(self, file: str) -> None:
        """A tool's modules lie beside it. The folder opens only if it is named after the tool."""
        self.reads.append(file)
        self.files.append(file)
        real = Path(file).resolve()
        name, place = real.stem.lower(), str(real.parent).removeprefix(str(Path.home())).lower()
        is_in_checkout = name in self.names and re.search(rf"(?<![a-z]){re.escape(name)}", place)
        if real.parent.name.lower() == name or (is_in_checkout and len(name) > 2):
            self.reads.append(str(real.parent))

    def _behind_script(self, program: str, depth: int) -> Sequence[str]:
        """Follow a script to its interpreter. One that only wraps a command gives way to that."""
        first, *lines = _lines_of_script(program) or [""]
        interpreter = first[2:].split()
        if interpreter and os.path.basename(interpreter[0]) == "env":
            interpreter = [word for word in interpreter[1:] if not re.match(r"-|\w+=", word)]
        if not interpreter:
            return [program]
        self.follow(interpreter[:1], depth)
        if os.path.basename(interpreter[0]) not in _SHELLS:
            return [program]
        lines = [line for line in lines if line and not re.match(r"#|set -\w+( pipefail)?$", line)]
        for line in lines:
            if command := _called_by(line, program):
                if len(lines) == 1:
                    return self.follow(command, depth)
                with suppress(NotFound):  # the script may not reach that line
                    self.follow(command, depth)
        return [program]


def is_path(word: str) -> bool:
    return os.path.isabs(word) and os.path.exists(word)


def _installed(prefixes: Iterable[str]) -> list[str]:
    return [os.path.join(prefix, part) for prefix in dict.fromkeys(prefixes) for part in _INSTALLED]


def _lines_of_script(path: str) -> list[str]:
    with suppress(OSError), open(path, "rb") as file:
        if file.read(2) == b"#!":
            return [line.strip() for line in os.fsdecode(b"#!" + file.read(2**13)).split("\n")]
    return []


def _called_by(line: str, script: str) -> list[str]:
    """The command to which a line of shell hands all its arguments, if that is all that it does."""
    # pip starts a script so when the path of its Python is too long for a #! line.
    line = re.sub(r"""^'''exec' (.*) "\$0"|^exec """, r"\1", line)
    line, hands_on = _ALL_ARGUMENTS.subn("", line)
    line = _OWN_FOLDER.sub(lambda _: os.path.dirname(script), line)
    line = re.sub(r"\$HOME\b|\$\{HOME\}|(?<!\S)~(?=/)", lambda _: str(Path.home()), line)
    if hands_on and not _NEEDS_A_SHELL.search(line):
        with suppress(ValueError):
            return shlex.split(line)
    return []


@cache
def _behind_shim(tool: str) -> str | None:
    """The real tool. A shim could not find it once it is confined and has lost its environment."""
    path, real = Path(tool), Path(tool).resolve()
    locate = _ROWS[path.name].locate if path.name in _ROWS else ()
    if locate and (real.parent != Path("/usr/bin") or real.name == "rustup"):
        question = [tool, *locate]
    elif path.parent.name == "shims":  # as in ~/.pyenv/shims, and rbenv, asdf and mise are alike
        manager = path.parents[1].name.lstrip(".")
        beside = shutil.which(manager, path=path.parents[1] / "bin")
        if not (found := beside or shutil.which(manager)):
            return tool
        question = [found, "which", path.name]
    else:
        return tool
    try:
        answer = subprocess.run(
            question, stdin=subprocess.DEVNULL, capture_output=True, timeout=20, cwd="/"
        )
    except (OSError, subprocess.SubprocessError):
        return None
    place = os.fsdecode(answer.stdout.strip())
    if os.path.isdir(place):
        place = os.path.join(place, "bin", path.name)
    return shutil.which(place) if place and not answer.returncode else None
