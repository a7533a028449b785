"""What `table` needs from a workspace, beyond its verdicts."""

import os
from pathlib import Path

from golfcheck.commands.api.workspace import Workspace
from golfcheck.core.files import read_text, write_atomically
from golfcheck.problem.workspace.layout import Layout
from golfcheck.report.rankings import as_zip
from golfcheck.report.readme_table import block, find_block, with_block
from golfcheck.report.standings import Standings
from golfcheck.rules.languages.table import language_of


def language_named(workspace: Workspace, name: str) -> str:
    """The name in results of a language that is given by any of its names."""
    return language_of("", name, Layout(workspace.root).languages).name


def find_document(workspace: Workspace, name: str | None) -> Path:
    """A Markdown file with a place for the table. It is the README unless another is named."""
    path = Path(name or os.path.relpath(workspace.root / "README.md"))
    if not path.exists() and (workspace.root / path).exists():
        path = workspace.root / path
    find_block(read_text(path).text, str(path))
    return path


def update_document(workspace: Workspace, path: Path, standings: Standings, *, write: bool) -> bool:
    """Whether the table in the file was stale."""
    root = Path(os.path.relpath(workspace.root, path.resolve().parent)).as_posix()
    old = read_text(path)
    new = with_block(old.text, str(path), block(standings, root))
    if write and new != old.text:
        old.replace_by(new, path)
    return new != old.text


def write_submission(path: Path, standings: Standings) -> None:
    write_atomically(path, as_zip(standings))
