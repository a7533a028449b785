"""`golfcheck post`."""

import sys
from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.history import post_for
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import complain, error_screen, inform, say, warn
from golfcheck.commands.cli.judging import finish, progress
from golfcheck.report.post import why_no_post
from golfcheck.report.text import notes, opening


@click.command(cls=flags.TakesNumbers)
@click.argument("words", nargs=-1, metavar="PROBLEM FILE")
@flags.code
@flags.challenge
@flags.search
@flags.conventions
@click.pass_obj
def post(folder: Path, /, words: tuple[str, ...], **given: Any) -> None:
    """Print a ready Code Golf Stack Exchange answer, if FILE passes."""
    settings, options = flags.settings_from(given), flags.options_from(given)
    workspace, name, file, _ = flags.one_answer(folder, words, given)
    with progress() as tell:
        made = post_for(workspace, name, file, settings, options, tell)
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
