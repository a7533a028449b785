"""`verify` and `count`, and the choice of the answers that any command works on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Report
from golfcheck.judge.scheduling.schedule import Event, verify
from golfcheck.problem.workspace.entries import Inbox, find_inbox, read_inbox
from golfcheck.problem.workspace.layout import Layout, root_above
from golfcheck.problem.workspace.targets import Answer, Selection, answers_in, answers_of, select
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.score import Count, score
from golfcheck.rules.languages.table import language_of
from golfcheck.run.interpreters import find_interpreter

Item = TypeVar("Item")


def verify_targets(
    layout: Layout,
    targets: Sequence[str],
    settings: Settings,
    options: Options,
    on_event: Callable[[Event], None] | None = None,
    entries: str | None = None,
) -> Report:
    """Judge the problems and files that are named. No targets means the whole workspace.

    `entries` is a folder, whose answers to those problems are judged too.
    """
    selections = select(layout, targets, options)
    if not selections:
        raise GolfcheckError('there are no problems yet; run "golfcheck new NAME"', "cases")
    names_files = any(target not in layout.case_files for target in targets)
    if names_files:
        selections = [with_rivals(layout, selection) for selection in selections]
    inbox = Inbox()
    if entries is not None:
        layout = replace(layout, inbox=find_inbox(layout, entries))
        inbox = read_inbox(layout, options)
    selections = [_with_entries(selection, inbox, options) for selection in selections]
    report = verify(layout, selections, settings, on_event)
    warnings = [*report.warnings, *inbox.warnings]
    if not targets:
        warnings += layout.strays()
    return replace(report, warnings=tuple(warnings), entrants=tuple(inbox.golfers))


def _with_entries(selection: Selection, inbox: Inbox, options: Options) -> Selection:
    answers = {answer.file: answer for answer in selection.answers}
    answers |= {entry.file: entry for entry in inbox.answers.get(selection.problem, ())}
    return replace(selection, answers=runnable(answers.values(), options))


def with_rivals(layout: Layout, selection: Selection) -> Selection:
    """With no reference, it takes the problem's other answers to know of a dispute."""
    if layout.files(selection.problem, "reference"):
        return selection
    chosen = {answer.file for answer in selection.answers}
    others = [a for a in answers_of(layout, selection.problem, Options()) if a.file not in chosen]
    return replace(selection, rivals=runnable(others, Options()))


def one_answer(layout: Layout, target: str, options: Options) -> Answer:
    """For the commands that take a single answer: a file, `-e`, or one such as `thread.txt#2`."""
    answer = the_only(answers_in(layout, target, options), target)
    if answer.fault:
        raise GolfcheckError(answer.fault)
    return runnable([answer], options)[0]


def the_only(answers: Sequence[Item], target: str) -> Item:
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


def is_stored(layout: Layout, name: str) -> bool:
    """Whether the problem has a case file of a workspace, which cases can be added to."""
    return Layout(layout.root).case_files.get(name) == layout.case_file(name)


def counts_in(word: str, language: str | None) -> list[Count]:
    """Of a file of code, or of each answer that a post has."""
    folder = Path(word).parent
    root = Path.cwd()
    if folder.is_dir():
        root = root_above(folder) or root
    layout = Layout(root)
    answers = answers_in(layout, word, Options(language=language))
    return [_count(answer, word, layout) for answer in answers]


def _count(answer: Answer, word: str, layout: Layout) -> Count:
    file = answer.file
    language = answer.language
    if language is None:  # a file of code keeps the name as typed
        file = word
    if answer.options.language or language is None:
        language = language_of(file, answer.options.language, layout.languages)
    counted = score(file, answer.source, language)
    if answer.fault:
        return replace(counted, notes=(answer.fault,))
    if answer.claimed_bytes in (None, counted.bytes):
        return counted
    return replace(counted, notes=(f"its heading claims {answer.claimed_bytes}", *counted.notes))
