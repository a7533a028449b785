"""The public calls: opening a workspace, verifying, adding cases and counting."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import read_bytes
from golfcheck.core.outcomes import UNSTATED
from golfcheck.core.settings import Settings
from golfcheck.core.sizes import MIB
from golfcheck.judge.results import Addition, Report
from golfcheck.judge.scheduling.schedule import Event, verify
from golfcheck.problem.workspace.layout import Layout, find_root
from golfcheck.problem.workspace.targets import Answer, Selection, read_answer, select
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.score import Count, score
from golfcheck.rules.languages.table import LANGUAGES, language_of
from golfcheck.run.runtime import check_settings

StrPath = str | PathLike[str]


def open_workspace(path: StrPath = ".") -> "Workspace":
    """The workspace that `path` is in. Raises GolfcheckError if there is none."""
    return Workspace(find_root(Path(path)))


class Workspace:
    """A folder with cases/. Every call sees its files as they are then."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._layout: Callable[[], Layout] | None = None  # of one that stands in for a challenge

    @property
    def problems(self) -> list[str]:
        """The names of its problems."""
        return list(layout_of(self).case_files)

    def verify(
        self,
        *targets: StrPath,
        settings: Settings | None = None,
        options: Options | None = None,
        on_event: Callable[[Event], None] | None = None,
    ) -> Report:
        """Judge everything, or the problems and files that are named, as `golfcheck verify` does.

        `on_event` is given each ProblemReport, Progress and GolfcheckError as it comes.
        """
        layout, words = layout_of(self), [fspath(target) for target in targets]
        if words and words[0] not in layout.case_files:  # it may be a file of cases
            from golfcheck.commands.api.challenges import locate

            workspace, words = locate(self.root, words)
            layout = layout_of(workspace)
        selections = select(layout, words, options or Options())
        if not selections:
            raise GolfcheckError('there are no problems yet; run "golfcheck new NAME"', "cases")
        report = verify(layout, selections, settings or Settings(), on_event)
        return report if targets else replace(report, warnings=(*report.warnings, *layout.strays()))

    def verify_source(
        self,
        problem: str,
        source: bytes,
        *,
        name: str = "answer.py",
        settings: Settings | None = None,
        options: Options | None = None,
    ) -> Report:
        """Judge an answer that is in no file. The extension of `name` gives its language."""
        selection = Selection(problem, (Answer(name, source, options or Options(), named=True),))
        return verify(layout_of(self), [selection], settings or Settings())

    def add_case(
        self,
        problem: str,
        *args: Any,
        stdin: str | None = None,
        argv: Sequence[str] | None = None,
        expect: Any = UNSTATED,
        stdout: str | None = None,
        raises: bool | str | None = None,
        name: str | None = None,
    ) -> Addition:
        """Append a case. The references give its result, or must agree with the one given."""
        from golfcheck.reading.cases import build_case

        fields = {"args": args or None, "stdin": stdin, "argv": argv, "stdout": stdout}
        fields |= {"raises": raises or None, "name": name}  # type: ignore[dict-item]
        fields = {key: value for key, value in fields.items() if value is not None}
        result = {} if expect is UNSTATED else {"expect": expect}
        return self.add_cases(problem, [build_case(fields | result)])

    def add_cases(
        self, problem: str, cases: Iterable[Case], *, settings: Settings | None = None
    ) -> Addition:
        """Append several cases, such as those of failures: all of them, or none."""
        from golfcheck.commands.api.adding import (  # a run from the cache needs no judge
            add,
            case_file_of,
        )

        return add(
            layout_of(self), case_file_of(self, problem), list(cases), settings or Settings()
        )


def layout_of(workspace: Workspace) -> Layout:
    """Its files as they are now."""
    return workspace._layout() if workspace._layout else Layout(workspace.root)


def is_in_a_workspace(workspace: Workspace, name: str) -> bool:
    """Whether the problem has a case file of a workspace, which cases can be added to."""
    return Layout(workspace.root).case_files.get(name) == layout_of(workspace).case_file(name)


def check_machine(settings: Settings) -> None:
    """Raises GolfcheckError if this machine cannot judge with these settings."""
    check_settings(settings)


def files_by_problem(workspace: Workspace) -> dict[str, list[str]]:
    """Each problem's references, and then its answers."""
    layout = Layout(workspace.root)
    return {p: [*layout.files(p, "reference"), *layout.files(p, "golf")] for p in layout.case_files}


def count(file: StrPath, language: str | None = None) -> Count:
    """A file's size as its language is scored. It needs no workspace, but heeds one's languages."""
    name = fspath(file)
    source = read_answer(None, name)[1] if name == "-" else read_bytes(Path(name), 64 * MIB)
    if len(source) > (MIB if name == "-" else 64 * MIB):
        raise GolfcheckError("it is too large to be an answer", name)
    try:
        layout = Layout(find_root(Path(name).parent))
    except GolfcheckError:
        layout = None
    return score(
        name, source, language_of(name, language, layout.languages if layout else LANGUAGES)
    )
