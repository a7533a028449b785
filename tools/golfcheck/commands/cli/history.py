"""`golfcheck diff` and `golfcheck post`, which both read git."""

import sys
from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.history import diff_against, post_for
from golfcheck.commands.api.workspace import open_workspace
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import (
    complain,
    error_screen,
    finish,
    inform,
    progress,
    say,
    screen,
    warn,
)
from golfcheck.report.changes import diff_json, diff_text
from golfcheck.report.post import why_no_post
from golfcheck.report.text import notes, opening


@click.command()
@click.argument("revision", default="HEAD", metavar="[REV]")
@flags.output_format("text", "markdown", "json")
@click.option("--answers", is_flag=True, help="Also show each answer that changed.")
@flags.search
@click.pass_obj
def diff(folder: Path, /, revision: str, output_format: str, **given: Any) -> None:
    """Compare the best byte counts with those of a git revision.

    REV is HEAD unless given. Both sides are judged by today's cases. The exit status is 1 if a best
    grew or stopped passing.
    """
    workspace = open_workspace(folder)
    settings = flags.settings_from(given)
    with progress() as tell:
        found = diff_against(workspace, revision, settings, tell, each_answer=given["answers"])
    warn(found.report.warnings)
    if output_format == "json":
        say(diff_json(found))
    elif output_format == "markdown":
        say(diff_text(found, markdown=True))
    else:
        say(diff_text(found, screen()))
    finish(found.report, ok=found.ok)


@click.command(cls=flags.TakesNumbers)
@click.argument("words", nargs=-1, metavar="PROBLEM FILE")
@flags.code
@flags.challenge
@flags.search
@flags.conventions
@click.pass_obj
def post(folder: Path, /, words: tuple[str, ...], **given: Any) -> None:
    """Print a ready Code Golf Stack Exchange answer, if FILE passes."""
    settings = flags.settings_from(given)
    options = flags.options_from(given)
    layout, name, file, _ = flags.one_answer(folder, words, given)
    with progress() as tell:
        made = post_for(layout, name, file, settings, options, tell)
    warn(made.report.warnings)
    if made.report.errors:
        finish(made.report)
    [problem] = made.report.problems
    result = problem.answers[0]
    for block in opening(problem, error_screen()):
        print(block, end="\n\n", file=sys.stderr)
    if made.text is None:
        complain(f"{result.file}: there is no post, since {why_no_post(problem, result)}")
        sys.exit(1)
    if made.is_trimmed:
        inform("note: the final newline is left out, since the answer passes without it")
    for note in notes([result]):
        inform(f"note: {note}")
    say(made.text)
