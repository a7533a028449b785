"""`init` and `new`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from golfcheck.commands.api.judging import runnable
from golfcheck.commands.api.workspace import Workspace
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.problem.challenge.layout import ChallengeLayout
from golfcheck.problem.challenge.locating import locate
from golfcheck.problem.challenge.request import Request
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.scaffold import (
    check_new_name,
    create_files,
    create_problem,
    create_workspace,
)
from golfcheck.problem.workspace.targets import Answer, answers_in
from golfcheck.reading.account import Approve
from golfcheck.rules.forms.options import Options


def init_workspace(root: Path, *, empty: bool) -> tuple[Workspace, list[str]]:
    """The new workspace, and the files that were made."""
    made = create_workspace(root, empty=empty)
    return Workspace(root.resolve()), made


def new_problem(workspace: Workspace, name: str) -> list[str]:
    """The files that were made."""
    return create_problem(Layout(workspace.root), name)


@dataclass(frozen=True)
class Kept:
    files: list[str]  # those that were made
    has_answers: bool
    warnings: list[str]


def keep_challenge(
    folder: Path,
    name: str,
    words: Sequence[str],
    request: Request,
    code: Sequence[str],
    settings: Settings,
    approve: Approve,
) -> Kept:
    """Make a problem of a file of cases and some answers, and a workspace if there is none."""
    from golfcheck.judge.scheduling.readings import choose_reading
    from golfcheck.problem.challenge.keeping import files_to_keep

    layout, _ = locate(folder, words, request, code)
    if not isinstance(layout, ChallengeLayout):
        raise GolfcheckError("--from needs a file of cases from outside the workspace", words[0])
    root = folder
    if layout.home:
        root = layout.home.root
    check_new_name(Layout(root), name)
    problem = layout.problem(layout.request.cases)
    answers = _answers_to_keep(layout)
    readable = [answer for answer in answers if not answer.fault]
    if problem.is_in_doubt or problem.other_readings:
        solutions = [answer.as_solution(layout, problem) for answer in readable]
        problem = choose_reading(layout, problem, solutions, settings)
    if problem.reading:
        approve(problem.reading, problem.read)
    made = create_files(root, files_to_keep(layout, problem, name, readable))
    if layout.home is None:
        made = [*create_workspace(root, empty=True), *made]
    warnings = [f"{answer.fault}, so it was not kept" for answer in answers if answer.fault]
    return Kept(made, bool(readable), warnings)


def _answers_to_keep(layout: ChallengeLayout) -> Sequence[Answer]:
    """Those that are named; or, if none is, those of the thread."""
    words = [*layout.answers, *layout.inline]
    if not words and layout.thread(layout.request.cases):
        words = [layout.request.cases]
    answers = [answer for word in words for answer in answers_in(layout, word, Options())]
    return runnable(answers, Options())
