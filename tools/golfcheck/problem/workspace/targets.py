"""What the words after `verify` name: problems, files of the workspace, or files from anywhere."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.files import MAX_CASE_FILE
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.problem.workspace.layout import Layout, read_source
from golfcheck.rules.forms.options import Options


@dataclass(frozen=True)
class Answer:
    """An answer to judge, with the options that go over those of the case file."""

    file: str
    source: bytes
    options: Options = Options()
    named: bool = False  # the user asked for this very file
    is_inline: bool = False  # it was given by -e
    fault: str | None = None  # why it could not be read

    @property
    def has_versions(self) -> bool:
        """Whether what had this name in an earlier run was the same answer."""
        return not self.is_inline and self.file != "-"

    def as_solution(self, layout: Layout, problem: Problem) -> Solution:
        solution = layout.solution(problem, self.file, self.source, options=self.options)
        return replace(solution, fault=self.fault or solution.fault)


@dataclass(frozen=True)
class Selection:
    """A problem, and the answers to judge. Its references are always judged."""

    problem: str
    answers: tuple[Answer, ...]
    earlier: bool = False  # the answers are versions from git, of which a file may have many


def select(layout: Layout, targets: Sequence[str], options: Options) -> list[Selection]:
    """What the targets ask for. No targets means the whole workspace."""
    problems = layout.case_files
    chosen: dict[str, dict[str, Answer]] = {}
    if targets[1:] and targets[0] in problems and not any(t in problems for t in targets[1:]):
        named = (_named_answer(layout, target, options) for target in targets[1:])
        chosen[targets[0]] = {answer.file: answer for answer in named}
    else:
        for target in targets or problems:
            for problem, file in [(target, None)] if target in problems else _owned(layout, target):
                answers = chosen.setdefault(problem, {})
                if file is None:
                    for own in layout.files(problem, "golf"):
                        answers.setdefault(own, own_answer(layout, own, options))
                elif file.startswith("golf/"):
                    answers[file] = replace(own_answer(layout, file, options), named=True)
    return [Selection(problem, tuple(answers.values())) for problem, answers in chosen.items()]


def own_answer(layout: Layout, file: str, options: Options | None = None) -> Answer:
    """An answer of the workspace. One that cannot be read must not stop the others."""
    try:
        return Answer(file, layout.source(file), options or Options())
    except GolfcheckError as error:
        return Answer(file, b"", fault=error.message)


def _named_answer(layout: Layout, target: str, options: Options) -> Answer:
    try:
        file, source = read_answer(layout, target)
    except GolfcheckError as error:
        if not os.path.lexists(target):  # a slip on the command line
            raise
        return Answer(target, b"", named=True, fault=error.message)
    return Answer(file, source, options, named=True, is_inline=file in layout.inline)


def _owned(layout: Layout, target: str) -> Sequence[tuple[str, str | None]]:
    """The problems of a path in the workspace, each with the one file that is meant, if one is."""
    paths = [path for path in (Path(target), layout.root / target) if os.path.exists(path)]
    for file in filter(None, map(layout.relative, paths)):
        if file in (".", "cases", "golf", "reference"):
            return [(problem, None) for problem in layout.case_files]
        if owner := layout.owner(file):
            return [(owner[0], file if owner[1] else None)]
    if paths or target == "-":
        advice = f'"golfcheck verify PROBLEM {target}", where PROBLEM may be a file of cases'
        raise GolfcheckError(f"name its problem first: {advice}", target)
    if os.sep in target or Path(target).suffix:
        raise GolfcheckError("there is no such file", target)
    raise GolfcheckError(unknown("problem", target, layout.case_files))


def read_answer(layout: Layout | None, target: str) -> tuple[str, bytes]:
    """The name to show for a file from anywhere, and its content. `-` is stdin."""
    if layout and target in layout.inline:
        return target, layout.inline[target]
    if target == "-":
        return target, sys.stdin.buffer.read(MAX_CASE_FILE)
    path = Path(target)
    if layout and not os.path.exists(path) and os.path.exists(layout.root / target):
        path = layout.root / target
    name = (layout and layout.relative(path)) or target
    return name, read_source(path, target)
