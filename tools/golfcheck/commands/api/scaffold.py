"""`init` and `new`."""

from collections.abc import Sequence
from pathlib import Path

from golfcheck.commands.api.challenges import locate
from golfcheck.commands.api.workspace import Workspace, layout_of
from golfcheck.core.errors import GolfcheckError
from golfcheck.problem.challenge.layout import ChallengeLayout
from golfcheck.problem.challenge.request import Request
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.scaffold import (
    check_new_name,
    create_files,
    create_problem,
    create_workspace,
)


def init_workspace(root: Path, *, empty: bool) -> tuple[Workspace, list[str]]:
    """The new workspace, and the files that were made."""
    made = create_workspace(root, empty=empty)
    return Workspace(root.resolve()), made


def new_problem(workspace: Workspace, name: str) -> list[str]:
    """The files that were made."""
    return create_problem(Layout(workspace.root), name)


def keep_challenge(
    folder: Path, name: str, words: Sequence[str], request: Request, code: Sequence[str]
) -> tuple[list[str], str | None]:
    """Make a problem of a file of cases and some answers, and a workspace if there is none.

    Returns the files that were made, and how the cases were read.
    """
    from golfcheck.problem.challenge.keeping import files_to_keep

    layout = layout_of(locate(folder, words, request, code)[0])
    if not isinstance(layout, ChallengeLayout):
        raise GolfcheckError("--from needs a file of cases from outside the workspace", words[0])
    root = layout.home.root if layout.home else folder
    check_new_name(Layout(root), name)
    files, reading = files_to_keep(layout, name)
    made = create_files(root, files)
    return (made if layout.home else [*create_workspace(root, empty=True), *made]), reading
