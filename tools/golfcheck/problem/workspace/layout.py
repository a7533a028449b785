"""Where a workspace keeps its problems, references and answers."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.files import MAX_CASE_FILE, explained, read_bytes
from golfcheck.core.hooks import hooks_beside
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Role, Solution
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.table import LANGUAGES, UNKNOWN, Language, language_of

CONFIG = "golfcheck.yaml"
CASE_FILES = (".yaml", ".yml")
_LITTER = (".md", ".pyc", ".swp", ".swo", ".bak", ".orig", ".tmp", "~", "Thumbs.db", "desktop.ini")


def is_litter(name: str) -> bool:
    """Whether a file is hidden, or is what editors and interpreters leave."""
    return name.startswith((".", "#", "__")) or name.endswith(_LITTER)


def _is_file(entry: os.DirEntry[str]) -> bool:
    """A link that leads nowhere counts, so that reading it gives an error and not silence."""
    return (
        not os.path.exists(entry)
        if entry.is_symlink() and not os.path.isfile(entry)
        else entry.is_file()
    )


def read_source(path: Path, shown: str) -> bytes:
    """A solution's bytes. One that is too large to run is still counted."""
    if len(source := read_bytes(path, MAX_CASE_FILE, shown)) > MAX_CASE_FILE:
        raise GolfcheckError("it is over 64 MiB, where an answer may have 1 MiB", shown)
    return source


def find_root(start: Path) -> Path:
    """The nearest folder, from `start` upwards, that has cases/."""
    start = start.resolve()
    if not start.is_dir():
        raise GolfcheckError("there is no such folder", start)
    for folder in (start, *start.parents):
        if (folder / "cases").is_dir():
            return folder
    raise GolfcheckError('no folder from here upwards has cases/; run "golfcheck init"', start)


@dataclass(frozen=True)
class Layout:
    """A workspace's files as they were when first asked for. They are named from its root."""

    root: Path
    inline: Mapping[str, bytes] = field(default_factory=dict)  # answers given by -e, by their names

    @cached_property
    def case_files(self) -> Mapping[str, str]:
        """Each problem's case file, by the problem's name."""
        found: dict[str, str] = {}
        for file in self._files("cases"):
            name, suffix = os.path.splitext(file.removeprefix("cases/"))
            if suffix.lower() in CASE_FILES and found.setdefault(name, file) != file:
                raise GolfcheckError(f"{found[name]} is the same problem; remove one", file)
        return dict(sorted(found.items()))

    @cached_property
    def languages(self) -> Mapping[str, Language]:
        if not (self.root / CONFIG).is_file():
            return LANGUAGES
        from golfcheck.problem.workspace.config import read_languages

        return read_languages(self.root / CONFIG)

    @property
    def private_folders(self) -> list[Path]:
        """What answers must be kept from. Each is listed, since any may be a link."""
        return [self.root / name for name in ("", "cases", "reference", "golf")]

    def case_file(self, name: str) -> str:
        if name not in self.case_files:
            raise GolfcheckError(unknown("problem", name, self.case_files))
        return self.case_files[name]

    def problem(self, name: str) -> Problem:
        from golfcheck.problem.casefile.reader import read_problem

        return self._with_known_languages(read_problem(self.root, self.case_file(name)))

    def _with_known_languages(self, problem: Problem) -> Problem:
        """The problem with each par under the name that results give its language."""
        try:
            pars = [(language_of("", name, self.languages).name, par) for name, par in problem.pars]
        except GolfcheckError as error:
            raise GolfcheckError(f'"par": {error.message}', problem.file) from None
        return replace(problem, pars=tuple(pars))

    def basis(self, name: str) -> list[str]:
        """The files that the problem's verdicts rest on, but for solutions and what it includes."""
        return [self.case_file(name), hooks_beside(self.case_file(name)), CONFIG]

    def identity(self, name: str) -> object:
        """What else tells the problem from others in the cache. None keeps it out of the cache."""
        return self.case_file(name)

    @property
    def problem_flags(self) -> tuple[str, ...]:
        """What a command needs beside a problem's name."""
        return ()

    def files(self, name: str, role: Role) -> list[str]:
        """The problem's references, or its golfed answers."""
        return self._solutions[role].get(name, [])

    def owner(self, file: str) -> tuple[str, Role | None] | None:
        """The problem that a file belongs to, and its role if it is a solution."""
        folder, *rest = PurePosixPath(file).parts or ("",)
        if folder not in ("cases", "golf", "reference") or not rest:
            return None
        name = rest[0] if rest[0] in self.case_files else PurePosixPath(rest[0]).stem
        if name not in self.case_files:
            return None
        if folder == "cases" or (self.root / file).is_dir():
            return name, None
        return name, "golf" if folder == "golf" else "reference"

    def strays(self) -> list[str]:
        """Solutions that no case file goes with, and that would otherwise go unnoticed."""
        buried = [
            f"{role}/{problem.name}/{entry.name}: not judged, since it is a subfolder"
            for role in ("reference", "golf")
            for problem in self._entries(role)
            for entry in self._entries(f"{role}/{problem.name}")
            if os.path.isdir(entry)
        ]
        return buried + [
            f"{files[0]}: not judged, since there is no cases/{name}.yaml"
            for solutions in self._solutions.values()
            for name, files in solutions.items()
            if name not in self.case_files
        ]

    def relative(self, path: Path) -> str | None:
        """The name of a path from the root, if it lies in the workspace."""
        for candidate in (Path(os.path.abspath(path)), path.resolve()):
            if candidate.is_relative_to(self.root):
                return candidate.relative_to(self.root).as_posix()
        return None

    def source(self, file: str) -> bytes:
        return read_source(self.root / file, file)

    def solution(
        self,
        problem: Problem,
        file: str,
        source: bytes | None = None,
        role: Role = "golf",
        options: Options | None = None,
    ) -> Solution:
        """A file with the options that the case file gives it, under those given here."""
        declared = problem.options.get(file, Options())
        if file not in problem.options and (
            role == "golf" or not self._is_golf_name(problem, file)
        ):
            declared = problem.options.get(PurePosixPath(file).name, declared)
        if self.owner(file) is None:  # a stranger's file gains no excuse by its name
            declared = replace(declared, verdict=None)
        options = options.over(declared) if options else declared
        source, known = self.source(file) if source is None else source, self.languages
        try:
            language = language_of("-" if file in self.inline else file, options.language, known)
            return Solution(file, source, language, role, options)
        except GolfcheckError as error:
            return Solution(file, source, UNKNOWN, role, options, fault=f"{file}: {error}")

    def references(self, problem: Problem) -> list[Solution]:
        files = self.files(problem.name, "reference")
        return [self.solution(problem, file, role="reference") for file in files]

    def _is_golf_name(self, problem: Problem, file: str) -> bool:
        names = {PurePosixPath(answer).name for answer in self.files(problem.name, "golf")}
        return PurePosixPath(file).name in names

    @cached_property
    def _solutions(self) -> Mapping[Role, Mapping[str, list[str]]]:
        solutions: dict[Role, dict[str, list[str]]] = {"reference": {}, "golf": {}}
        for role, by_problem in solutions.items():
            for file in self._files(role):
                by_problem.setdefault(os.path.splitext(file)[0].partition("/")[2], []).append(file)
            for entry in self._entries(role):
                if os.path.isdir(entry) and (files := self._files(f"{role}/{entry.name}")):
                    by_problem.setdefault(entry.name, []).extend(files)
        return solutions

    def _files(self, folder: str) -> list[str]:
        return [f"{folder}/{entry.name}" for entry in self._entries(folder) if _is_file(entry)]

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        if not os.path.isdir(path := os.path.join(self.root, folder)):
            return []
        with explained("list", folder), os.scandir(path) as entries:
            return sorted((e for e in entries if not is_litter(e.name)), key=lambda e: e.name)
