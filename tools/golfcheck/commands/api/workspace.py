"""The public calls: opening a workspace, verifying, adding cases and counting."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from golfcheck.commands.api.judging import counts_in, the_only, verify_targets, with_rivals
from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Addition, Report
from golfcheck.judge.scheduling.schedule import Event, verify
from golfcheck.problem.challenge.locating import locate
from golfcheck.problem.challenge.request import Request
from golfcheck.problem.workspace.layout import Layout, find_root
from golfcheck.problem.workspace.targets import Answer, Selection
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.score import Count

StrPath = str | PathLike[str]


def optional_path(path: StrPath | None) -> str | None:
    if path is None:
        return None
    return fspath(path)


def open_workspace(path: StrPath = ".") -> "Workspace":
    """The workspace that `path` is in. Raises GolfcheckError if there is none."""
    return Workspace(find_root(Path(path)))


class Workspace:
    """A folder with cases/. Every call sees its files as they are then."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @property
    def problems(self) -> list[str]:
        """The names of its problems."""
        return list(Layout(self.root).case_files)

    def verify(
        self,
        *targets: StrPath,
        settings: Settings | None = None,
        options: Options | None = None,
        on_event: Callable[[Event], None] | None = None,
        entries: StrPath | None = None,
    ) -> Report:
        """Judge everything, or the problems and files that are named, as `golfcheck verify` does.

        `on_event` is given each ProblemReport, Progress and GolfcheckError as it comes.
        `entries` is the folder of `--entries`.
        """
        layout = Layout(self.root)
        words = [fspath(target) for target in targets]
        if words and words[0] not in layout.case_files:  # it may be a file of cases
            layout, words = locate(self.root, words, Request(), ())
        settings = settings or Settings()
        inbox = optional_path(entries)
        return verify_targets(layout, words, settings, options or Options(), on_event, inbox)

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
        layout = Layout(self.root)
        return verify(layout, [with_rivals(layout, selection)], settings or Settings())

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

        given = {
            "args": args or None,
            "stdin": stdin,
            "argv": argv,
            "stdout": stdout,
            "raises": raises or None,
            "name": name,
        }
        fields: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
        if expect is not UNSTATED:
            fields["expect"] = expect
        return self.add_cases(problem, [build_case(fields)])

    def add_cases(
        self, problem: str, cases: Iterable[Case], *, settings: Settings | None = None
    ) -> Addition:
        """Append several cases, such as those of failures: all of them, or none."""
        # A run from the cache needs no judge.
        from golfcheck.commands.api.cases import add_cases

        return add_cases(Layout(self.root), problem, list(cases), settings or Settings())


def files_by_problem(workspace: Workspace) -> dict[str, list[str]]:
    """Each problem's references, and then its answers."""
    layout = Layout(workspace.root)
    return {p: [*layout.files(p, "reference"), *layout.files(p, "golf")] for p in layout.case_files}


def count(file: StrPath, language: str | None = None) -> Count:
    """A file's size as its language is scored. It needs no workspace, but heeds one's languages."""
    return the_only(counts_in(fspath(file), language), fspath(file))
