"""Where the workspace lies for GitHub Actions, which names files from the repository's root."""

import os
from pathlib import Path

import click

from golfcheck.commands.api.workspace import open_workspace
from golfcheck.core.errors import GolfcheckError
from golfcheck.judge.results import Report
from golfcheck.report.ci import github


def annotations(report: Report) -> str:
    try:
        root = open_workspace(click.get_current_context().obj).root
    except GolfcheckError:  # a file of cases, whose answers are named from here
        root = Path.cwd()
    top = Path(os.environ.get("GITHUB_WORKSPACE") or root).resolve()
    return github(report, root.relative_to(top).as_posix() if top in root.parents else "")
