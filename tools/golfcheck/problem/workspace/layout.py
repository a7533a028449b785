"""Where a workspace keeps its problems, references and answers."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from golfcheck.core.cases import hooks_beside
from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.files import MAX_CASE_FILE, explained, read_bytes
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Role, Solution
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.table import LANGUAGES, UNKNOWN, Language, language_of

CONFIG = "golfcheck.yaml"
FOLDERS = ("cases", "reference", "golf")
CASE_FILES = (".yaml", ".yml")
DATA_FILES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv")  # which an importer reads
_LITTER = (".md", ".pyc", ".swp", ".swo", ".bak", ".orig", ".tmp", "~", "Thumbs.db", "desktop.ini")


def is_litter(name: str) -> bool:
    """Whether a file is hidden, or is what editors and interpreters leave."""
    return name.startswith((".", "#", "__")) or name.endswith(_LITTER)


def _is_file(entry: os.DirEntry[str]) -> bool:
    """A link that leads nowhere counts, so that reading it gives an error and not silence."""
    if entry.is_symlink() and not os.path.exists(entry):
        return True
    return entry.is_file()


def _read_source(path: Path, shown: str) -> bytes:
    """A solution's bytes. One that is too large to run is still counted."""
    source = read_bytes(path, MAX_CASE_FILE, shown)
    if len(source) > MAX_CASE_FILE:
        raise GolfcheckError("it is over 64 MiB, where an answer may have 1 MiB", shown)
    return source


def content_of(file: str) -> bytes:
    """The bytes of a file that may be a pipe. `-` is stdin."""
    if file == "-":
        content = sys.stdin.buffer.read(MAX_CASE_FILE + 1)
    else:
        content = read_bytes(Path(file), MAX_CASE_FILE)
    if len(content) > MAX_CASE_FILE:
        raise GolfcheckError("it is over the limit of 64 MiB", file)
    return content


def root_above(start: Path) -> Path | None:
    """The nearest folder, from `start` upwards, that has cases/."""
    start = start.resolve()
    if not start.is_dir():
        raise GolfcheckError("there is no such folder", start)
    return next((folder for folder in (start, *start.parents) if (folder / "cases").is_dir()), None)


def find_root(start: Path) -> Path:
    root = root_above(start)
    if root is None:
        raise no_workspace(start)
    return root


def no_workspace(start: Path) -> GolfcheckError:
    cause = 'no folder from here upwards has cases/; run "golfcheck init"'
    return GolfcheckError(cause, start.resolve())


@dataclass(frozen=True)
class Layout:
    """A workspace's files as they were when first asked for. They are named from its root."""

    root: Path
    inline: Mapping[str, bytes] = field(default_factory=dict)  # answers given by -e, by their names
    inbox: Path | None = None  # the folder of --entries

    def afresh(self) -> "Layout":
        """The same, with its files as they are now."""
        return replace(self)

    @cached_property
    def case_files(self) -> Mapping[str, str]:
        """Each problem's case file, by the problem's name."""
        found: dict[str, str] = {}
        for file in self._files("cases"):
            name, suffix = os.path.splitext(file.removeprefix("cases/"))
            if suffix.lower() not in CASE_FILES:
                continue
            if name in found:
                raise GolfcheckError(f"{found[name]} is the same problem; remove one", file)
            found[name] = file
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
        folders = [self.root, *(self.root / folder for folder in FOLDERS)]
        if self.inbox:
            folders.append(self.inbox)
        return folders

    def is_an_entry(self, file: str) -> bool:
        path = Path(os.path.abspath(self.root / file))
        return self.inbox in path.parents

    def case_file(self, name: str) -> str:
        if name not in self.case_files:
            raise GolfcheckError(unknown("problem", name, self.case_files))
        return self.case_files[name]

    def problem(self, name: str) -> Problem:
        from golfcheck.problem.casefile.reader import read_problem

        return self._with_known_languages(read_problem(self.root, self.case_file(name)))

    def _with_known_languages(self, problem: Problem) -> Problem:
        """The problem with each language under the name that results give it."""

        def known(key: str, name: str) -> str:
            try:
                return language_of("", name, self.languages).name
            except GolfcheckError as error:
                raise GolfcheckError(f'"{key}": {error.message}', problem.file) from None

        pars = tuple((known("par", name), par) for name, par in problem.pars)
        options = {known("languages", name): own for name, own in problem.language_options.items()}
        return replace(problem, pars=pars, language_options=options)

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

    def thread(self, name: str) -> str | None:
        """The text that the problem comes from, if answers are posted below its question."""
        return None

    def files(self, name: str, role: Role) -> list[str]:
        """The problem's references, or its golfed answers."""
        return self._solutions[role].get(name, [])

    def owner(self, file: str) -> tuple[str, Role | None] | None:
        """The problem that a file belongs to, and its role if it is a solution."""
        parts = PurePosixPath(file).parts
        if len(parts) < 2 or parts[0] not in FOLDERS:
            return None
        folder, name = parts[:2]
        if name not in self.case_files:
            name = PurePosixPath(name).stem
        if name not in self.case_files:
            return None
        if folder == "cases" or (self.root / file).is_dir():
            return name, None
        if folder == "golf":
            return name, "golf"
        return name, "reference"

    def strays(self) -> list[str]:
        """Solutions that no case file goes with, and that would otherwise go unnoticed."""
        buried = [
            f"{role}/{problem.name}/{entry.name}: not judged, since it is a subfolder"
            for role in ("reference", "golf")
            for problem in self._entries(role)
            for entry in self._entries(f"{role}/{problem.name}")
            if os.path.isdir(entry)
        ]
        without_cases = [
            f"{files[0]}: not judged, since there is no cases/{name}.yaml"
            for solutions in self._solutions.values()
            for name, files in solutions.items()
            if name not in self.case_files
        ]
        return buried + without_cases

    def relative(self, path: Path) -> str | None:
        """The name of a path from the root, if it lies in the workspace."""
        for candidate in (Path(os.path.abspath(path)), path.resolve()):
            if candidate.is_relative_to(self.root):
                return candidate.relative_to(self.root).as_posix()
        return None

    def source(self, file: str) -> bytes:
        return _read_source(self.root / file, file)

    def named_file(self, word: str) -> tuple[str, bytes]:
        """The name to show for a file from anywhere, and its content. `-` is stdin."""
        if word in self.inline:
            return word, self.inline[word]
        if word == "-":
            return word, content_of(word)
        path = Path(word)
        if not os.path.exists(path) and os.path.exists(self.root / word):
            path = self.root / word
        return self.relative(path) or word, _read_source(path, word)

    def solution(
        self,
        problem: Problem,
        file: str,
        source: bytes | None = None,
        role: Role = "golf",
        options: Options | None = None,
    ) -> Solution:
        """A file with the options that the case file gives it, under those given here."""
        options = (options or Options()).over(self._declared_options(problem, file, role))
        if source is None:
            source = self.source(file)
        known = self.languages
        try:
            language = language_of("-" if file in self.inline else file, options.language, known)
        except GolfcheckError as error:
            return Solution(file, source, UNKNOWN, role, options, fault=f"{file}: {error}")
        options = options.over(problem.language_options.get(language.name, Options()))
        if role == "golf" and problem.kind:
            if options.kind not in (None, "answer", problem.kind):
                fault = f"{file} cannot be a {options.kind}: {problem.file} takes {problem.kind}s"
                return Solution(file, source, language, role, options, fault=fault)
            options = replace(options, kind=problem.kind)
        return Solution(file, source, language, role, options)

    def _declared_options(self, problem: Problem, file: str, role: Role) -> Options:
        """A case file names a solution by its path or by its bare name, which answers get first."""
        name = PurePosixPath(file).name
        is_an_answers_name = role == "reference" and name in self._names_of_answers(problem)
        if file in problem.options:
            declared = problem.options[file]
        elif is_an_answers_name or self.is_an_entry(file):  # all entries share their bare name
            declared = Options()
        else:
            declared = problem.options.get(name, Options())
        if self.owner(file) is None:  # a stranger's file gains no excuse by its name
            return replace(declared, verdict=None)
        return declared

    def _names_of_answers(self, problem: Problem) -> set[str]:
        return {PurePosixPath(file).name for file in self.files(problem.name, "golf")}

    def references(self, problem: Problem) -> list[Solution]:
        files = self.files(problem.name, "reference")
        return [self.solution(problem, file, role="reference") for file in files]

    @cached_property
    def _solutions(self) -> Mapping[Role, Mapping[str, list[str]]]:
        return {"reference": self._by_problem("reference"), "golf": self._by_problem("golf")}

    def _by_problem(self, folder: str) -> dict[str, list[str]]:
        """A problem's solution is named after it, or lies in a folder that is."""
        found: dict[str, list[str]] = {}
        for file in self._files(folder):
            found.setdefault(PurePosixPath(file).stem, []).append(file)
        for entry in self._entries(folder):
            for file in self._files(f"{folder}/{entry.name}"):
                found.setdefault(entry.name, []).append(file)
        return found

    def _files(self, folder: str) -> list[str]:
        return [f"{folder}/{entry.name}" for entry in self._entries(folder) if _is_file(entry)]

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        path = os.path.join(self.root, folder)
        if not os.path.isdir(path):
            return []
        with explained("list", folder), os.scandir(path) as entries:
            return sorted((e for e in entries if not is_litter(e.name)), key=lambda e: e.name)
