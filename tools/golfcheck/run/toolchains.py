"""What this machine has to run a language with."""

import os
from dataclasses import dataclass, field

from golfcheck.rules.languages.table import LANGUAGES, UNKNOWN, Language
from golfcheck.run.installations import Installation, NotFound, is_path
from golfcheck.run.interpreters import Interpreter, find_interpreter

SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"


class Missing(Exception):
    """The language cannot be run here. The message says what would mend that."""


@dataclass(frozen=True)
class Toolchain:
    """A language's commands with their tools found, and what those need to read."""

    run: tuple[str, ...]
    compile: tuple[str, ...] = ()
    reads: tuple[str, ...] = ()
    env: dict[str, str] = field(default_factory=dict)
    python: Interpreter | None = None
    listed: tuple[str, ...] = ()  # folders that it must be able to list, whatever else is in them
    files: tuple[str, ...] = ()  # the tools, and the folders of a Python's packages

    def fingerprint(self) -> str:
        """Changes when a tool is replaced, or when a package is installed for Python."""
        words = [*self.run, *self.compile, *self.files]
        stats = {word: os.stat(word) for word in words if is_path(word)}
        return repr([words, [(stat.st_size, stat.st_mtime_ns) for stat in stats.values()]])


def python_toolchain(version: str | None) -> Toolchain:
    """Raises Missing where there is none."""
    python = find_interpreter(version)
    if not python:
        raise Missing(f"Python {version} was not found on PATH, in pyenv or in uv; install it")
    needs = Installation()
    needs.add_python(python)
    return _toolchain((python.path, "{source}"), (), needs, python)


def command_toolchain(language: Language) -> Toolchain:
    """The tools that the language's commands name. Raises Missing where one is not there."""
    if language == UNKNOWN:
        raise Missing(
            "its extension names no language; use --language, or add it to golfcheck.yaml"
        )
    if not language.run:
        raise Missing(f"to run {language.title}, give it a run command in golfcheck.yaml")
    usual = LANGUAGES.get(language.name, language).run[:1]
    needs = Installation((language.name, *map(os.path.basename, usual)))
    try:
        run = needs.follow(language.run)
        compile = needs.follow(language.compile)
    except NotFound as lack:
        is_tool = str(lack) in (*language.run[:1], *language.compile[:1])
        if is_tool:
            raise Missing(f"{lack} was not found; install {language.install or 'it'}") from None
        raise Missing(f"the tool for {language.title} needs {lack}, which was not found") from None
    needs.add_row(language)
    needs.env["PATH"] = os.pathsep.join(dict.fromkeys([*needs.path, SYSTEM_PATH]))
    return _toolchain(run, compile, needs)


def _toolchain(
    run: tuple[str, ...],
    compile: tuple[str, ...],
    needs: Installation,
    python: Interpreter | None = None,
) -> Toolchain:
    return Toolchain(
        run=run,
        compile=compile,
        reads=tuple(needs.reads),
        env=needs.env,
        python=python,
        listed=tuple(needs.listed),
        files=tuple(needs.files),
    )
