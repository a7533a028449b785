"""A layout with one problem, which a command line describes. Nothing is written for it."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from golfcheck.core.cases import hooks_beside
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import read_text
from golfcheck.core.outcomes import encode
from golfcheck.problem.challenge.request import Request
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Role, Solution
from golfcheck.problem.workspace.layout import CASE_FILES, CONFIG, DATA_FILES, Layout
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.table import Language

if TYPE_CHECKING:
    from golfcheck.problem.challenge.sources import Source


@dataclass(frozen=True, kw_only=True)
class ChallengeLayout(Layout):
    """`home` is the workspace that the command was run in, if any. The request may name one of its
    problems, and then `root` is that workspace's too."""

    request: Request
    home: Layout | None = None
    answers: tuple[str, ...] = ()  # as the command line names them

    def afresh(self) -> "ChallengeLayout":
        return replace(self, home=self.home and self.home.afresh())

    @property
    def _own_workspace(self) -> Layout | None:
        """The workspace, if the problem is one of its own."""
        if self.home and self.request.cases in self.home.case_files:
            return self.home
        return None

    @cached_property
    def case_files(self) -> Mapping[str, str]:
        name = self.request.cases
        if self._own_workspace:
            return {name: self._own_workspace.case_file(name)}
        return {name: name}

    @cached_property
    def languages(self) -> Mapping[str, Language]:
        return (self.home or Layout(self.root)).languages

    @cached_property
    def _references(self) -> list[str]:
        files = self.request.references
        if self.root == Path.cwd():
            return [self.relative(Path(file)) or file for file in files]
        return [self.relative(Path(file)) or os.path.abspath(file) for file in files]

    @property
    def _named_files(self) -> list[str]:
        files = (self.request.prints, self.request.hooks)
        return [os.path.abspath(file) for file in files if file]

    @cached_property
    def sources(self) -> list["Source"]:
        # A run from the cache needs none of it.
        from golfcheck.problem.challenge.sources import read_sources

        solutions = [*self.answers, *self.request.references]
        return read_sources(self.root, self.case_file(self.request.cases), self.request, solutions)

    @property
    def private_folders(self) -> list[Path]:
        files = filter(None, [*self.case_files.values(), *self._named_files, *self._references])
        own = [self.root / file for file in files if file != "-"]
        if self.inbox:
            own.append(self.inbox)
        if self.home:
            own += self.home.private_folders
        return own

    @property
    def problem_flags(self) -> tuple[str, ...]:
        return self.request.flags()

    def problem(self, name: str) -> Problem:
        self.case_file(name)  # which refuses any other name
        likeliest, *rest = self.sources
        problem = self._with_known_languages(likeliest.problem(self.root, name))
        others = []
        for source in rest:
            with suppress(GolfcheckError):  # a flag, such as --range, rules this reading out
                others.append(source.problem(self.root, name))
        return replace(problem, other_readings=tuple(others))

    def basis(self, name: str) -> list[str]:
        file = self.case_file(name)
        files = [str((self.home or self).root / CONFIG), *self._named_files]
        if file and self.request.text is None:
            files.append(file)
            if file.lower().endswith(CASE_FILES):
                files.append(hooks_beside(file))
        return files

    def identity(self, name: str) -> object:
        file = self.case_file(name)
        if file and (self.root / file).is_dir():
            return None
        return file, self.request

    def thread(self, name: str) -> str | None:
        from golfcheck.reading.answers import where_answers_begin

        file = self.case_file(name)
        text = self.request.text
        is_data = file.lower().endswith(CASE_FILES + DATA_FILES)
        if text is None and not is_data and (self.root / file).is_file():
            text = read_text(self.root / file, file).text
        if text and where_answers_begin(text):
            return text
        return None

    def named_file(self, word: str) -> tuple[str, bytes]:
        if word == self.request.cases and self.request.text is not None:  # a pipe is read once
            return word, encode(self.request.text)
        return super().named_file(word)

    def files(self, name: str, role: Role) -> list[str]:
        files = []
        if self._own_workspace:
            files = self._own_workspace.files(name, role)
        if role == "reference":
            return list(dict.fromkeys([*files, *self._references]))
        return files

    def owner(self, file: str) -> tuple[str, Role | None] | None:
        if self._own_workspace:
            return self._own_workspace.owner(file)
        return None

    def solution(
        self,
        problem: Problem,
        file: str,
        source: bytes | None = None,
        role: Role = "golf",
        options: Options | None = None,
    ) -> Solution:
        solution = super().solution(problem, file, source, role, options)
        if role == "reference" and file in self._references:
            return replace(solution, options=replace(solution.options, kind="answer"))
        return solution
