"""`golfcheck diff`."""

from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.history import diff_against
from golfcheck.commands.api.workspace import open_workspace
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import say, screen, warn
from golfcheck.commands.cli.judging import finish, progress
from golfcheck.report.changes import diff_json, diff_text


@click.command()
@click.argument("revision", default="HEAD", metavar="[REV]")
@flags.output_format("text", "markdown", "json")
@click.option("--answers", is_flag=True, help="Also show each answer that changed.")
@flags.search
@click.pass_obj
def diff(folder: Path, /, revision: str, form: str, **given: Any) -> None:
    """Compare the best byte counts with those of a git revision.

    REV is HEAD unless given. Both sides are judged by today's cases. The exit status is 1 if a best
    grew or stopped passing.
    """
    workspace, settings = open_workspace(folder), flags.settings_from(given)
    with progress() as tell:
        found = diff_against(workspace, revision, settings, tell, each_answer=given["answers"])
    warn(found.report.warnings)
    if form == "json":
        say(diff_json(found))
    elif form == "markdown":
        say(diff_text(found, markdown=True))
    else:
        say(diff_text(found, screen()))
    finish(found.report, ok=found.ok)
