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
_ROWS = {(row.compile or row.run)[0]: row for row in LANGUAGES.values() if row.run}  # by tool
_ROWS["mono"] = _MONO
_SHELLS = ("sh", "bash", "dash")
_ALL_ARGUMENTS = re.compile(r'\s"?\$[@*]"?$')
_OWN_FOLDER = re.compile(r'\$\(dirname (?:-- )?"?\$0"?\)|\$\{0%/\*\}')
_NEEDS_A_SHELL = re.compile(r"[$`;&|<>(){}*?]|^(\w+=|(\.|source|command|eval|time) )")
_DEEPEST = 4  # scripts that start scripts
_LONGEST_SCRIPT = 2**13  # bytes that are read of one
_SHORTEST_NAME = 3  # of a tool; a shorter one could begin any folder's name by chance
_TIME_TO_LOCATE = 20  # seconds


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
        if not command:
            return ()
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
        found = self._real_program(name)
        if not found:
            raise NotFound(name)
        # The folders beside ~/bin and ~/.local/bin hold a user's files, not a tool's.
        homes = (Path.home(), Path.home() / ".local")
        for folder in (Path(found).parent, Path(found).resolve().parent):
            if folder.name == "bin" and folder.parent not in homes:
                self.reads += _installed([str(folder.parent)])
        if row := _ROWS.get(os.path.basename(name)):
            self.add_row(row)
        self.path.append(os.path.dirname(found))
        self._add_file(found)
        return found

    def _real_program(self, name: str) -> str | None:
        found = shutil.which(name)
        if not found:
            return None
        found = os.path.abspath(found)
        if not re.fullmatch(r"(python|pypy)[\d.]*", os.path.basename(name)):
            return _behind_shim(found)
        python = find_interpreter(found)
        if not python:
            return None
        self.add_python(python)
        return python.path

    def add_row(self, language: Language) -> None:
        self.env |= dict(language.env)
        for path in language.reads:
            if os.path.exists(path):
                self.reads.append(path)
            else:
                self.reads += glob(path)

    def _add_file(self, file: str) -> None:
        """A tool's modules lie beside it. The folder opens only if it is named after the tool."""
        self.reads.append(file)
        self.files.append(file)
        real = Path(file).resolve()
        name = real.stem.lower()
        if real.parent.name.lower() == name or self._is_in_its_checkout(name, real.parent):
            self.reads.append(str(real.parent))

    def _is_in_its_checkout(self, name: str, folder: Path) -> bool:
        if name not in self.names or len(name) < _SHORTEST_NAME:
            return False
        place = str(folder).removeprefix(str(Path.home())).lower()
        return bool(re.search(rf"(?<![a-z]){re.escape(name)}", place))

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
            script = os.fsdecode(b"#!" + file.read(_LONGEST_SCRIPT))
            return [line.strip() for line in script.split("\n")]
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
    question = _way_to_locate(Path(tool))
    if not question:
        return tool
    try:
        answer = subprocess.run(
            question,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIME_TO_LOCATE,
            cwd="/",
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    place = os.fsdecode(answer.stdout.strip())
    if not place:
        return None
    if os.path.isdir(place):
        place = os.path.join(place, "bin", os.path.basename(tool))
    return shutil.which(place)


def _way_to_locate(tool: Path) -> list[str] | None:
    """A command that prints where the real tool is, if this one may be a shim."""
    real = tool.resolve()
    is_the_systems = real.parent == Path("/usr/bin") and real.name != "rustup"
    row = _ROWS.get(tool.name)
    if row and row.locate and not is_the_systems:
        return [str(tool), *row.locate]
    if tool.parent.name != "shims":  # as in ~/.pyenv/shims, and rbenv, asdf and mise are alike
        return None
    home = tool.parents[1]
    name = home.name.lstrip(".")
    manager = shutil.which(name, path=home / "bin") or shutil.which(name)
    if not manager:
        return None
    return [manager, "which", tool.name]
