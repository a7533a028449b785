"""The public calls: opening a workspace, verifying, adding cases and counting."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeVar

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import UNSTATED
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Addition, Report
from golfcheck.judge.scheduling.schedule import Event, verify
from golfcheck.problem.challenge.locating import locate
from golfcheck.problem.challenge.request import Request
from golfcheck.problem.workspace.layout import Layout, find_root, root_above
from golfcheck.problem.workspace.targets import Answer, Selection, answers_in, select
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.score import Count, score
from golfcheck.rules.languages.table import LANGUAGES, language_of
from golfcheck.run.interpreters import find_interpreter
from golfcheck.run.runtime import check_settings

StrPath = str | PathLike[str]
Item = TypeVar("Item")


def open_workspace(path: StrPath = ".") -> "Workspace":
    """The workspace that `path` is in. Raises GolfcheckError if there is none."""
    return Workspace(find_root(Path(path)))


class Workspace:
    """A folder with cases/. Every call sees its files as they are then."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._layout = Layout(root)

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
        layout = layout_of(self)
        words = [fspath(target) for target in targets]
        if words and words[0] not in layout.case_files:  # it may be a file of cases
            layout, words = locate(self.root, words, Request(), ())
        options = options or Options()
        selections = [
            replace(selection, answers=runnable(selection.answers, options))
            for selection in select(layout, words, options)
        ]
        if not selections:
            raise GolfcheckError('there are no problems yet; run "golfcheck new NAME"', "cases")
        report = verify(layout, selections, settings or Settings(), on_event)
        report = _with_claims(report, selections)
        if targets:
            return report
        return replace(report, warnings=(*report.warnings, *layout.strays()))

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
        from golfcheck.commands.api.adding import add, case_file_of

        case_file = case_file_of(self, problem)
        return add(layout_of(self), case_file, list(cases), settings or Settings())


def _with_claims(report: Report, selections: Sequence[Selection]) -> Report:
    claims = {a.file: a.claimed_bytes for selection in selections for a in selection.answers}
    problems = []
    for problem in report.problems:
        results = [replace(r, claimed_bytes=claims.get(r.file)) for r in problem.results]
        problems.append(replace(problem, results=tuple(results)))
    return replace(report, problems=tuple(problems))


def workspace_of(layout: Layout) -> Workspace:
    """A workspace with that layout, which may be a challenge's."""
    workspace = Workspace(layout.root)
    workspace._layout = layout
    return workspace


def layout_of(workspace: Workspace) -> Layout:
    """Its files as they are now."""
    return workspace._layout.afresh()


def one_answer(layout: Layout, target: str, options: Options) -> Answer:
    """For the commands that take a single answer: a file, `-e`, or one such as `thread.txt#2`."""
    answer = _the_only(answers_in(layout, target, options), target)
    if answer.fault:
        raise GolfcheckError(answer.fault)
    return runnable([answer], options)[0]


def _the_only(answers: Sequence[Item], target: str) -> Item:
    if len(answers) > 1:
        raise GolfcheckError(f"it has {len(answers)} answers; name one, as in {target}#1", target)
    return answers[0]


def runnable(answers: Iterable[Answer], given: Options) -> tuple[Answer, ...]:
    """A heading names the Python that its author had. If that is missing, any 3.x will do."""
    is_installed = cache(find_interpreter)

    def on_what_is_here(answer: Answer) -> Answer:
        version = answer.options.python or ""
        if given.python or not version.startswith("3.") or is_installed(version):
            return answer
        return replace(answer, options=replace(answer.options, python="3"))

    return tuple(map(on_what_is_here, answers))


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
    return _the_only(counts_in(fspath(file), language), fspath(file))


def counts_in(word: str, language: str | None) -> list[Count]:
    """Of a file of code, or of each answer that a post has."""
    folder = Path(word).parent
    root = root_above(folder) if folder.is_dir() else None
    layout = Layout(root or Path.cwd())
    known = layout.languages if root else LANGUAGES
    counts = []
    for answer in answers_in(layout, word, Options(language=language)):
        if answer.language is None:
            counts.append(score(word, answer.source, language_of(word, language, known)))
        else:
            counts.append(_count_posted(answer, layout))
    return counts


def _count_posted(answer: Answer, layout: Layout) -> Count:
    language = answer.language
    if answer.options.language or language is None:
        language = language_of(answer.file, answer.options.language, layout.languages)
    counted = score(answer.file, answer.source, language)
    if answer.fault:
        return replace(counted, notes=(answer.fault,))
    if answer.claimed_bytes in (None, counted.bytes):
        return counted
    return replace(counted, notes=(f"its heading claims {answer.claimed_bytes}", *counted.notes))
