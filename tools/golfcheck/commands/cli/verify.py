"""`golfcheck verify`."""

from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.workspace import Workspace
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import inform, say, screen, warn, working
from golfcheck.commands.cli.judging import finish, progress
from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Report
from golfcheck.report import text


@click.command(cls=flags.TakesNumbers)
@click.argument("words", nargs=-1, metavar="[PROBLEM|FILE]...")
@flags.output_format("text", "markdown", "json", "junit", "github")
@click.option("--save", is_flag=True, help="Append each failing generated input as a case.")
@click.option("--watch", is_flag=True, help="Judge again what each save changes, until Ctrl-C.")
@flags.code
@flags.challenge
@flags.search
@flags.conventions
@click.pass_obj
def verify(folder: Path, /, words: tuple[str, ...], form: str, save: bool, **given: Any) -> None:
    """Judge references and answers, and print the byte table.

    \b
    golfcheck verify tests.txt FILE...  pasted cases, with no workspace
    golfcheck verify                    everything in the workspace
    golfcheck verify PROBLEM|FILE...    its problems, or its files
    golfcheck verify PROBLEM FILE...    files from anywhere; - is stdin
    """
    settings, options = flags.settings_from(given), flags.options_from(given)
    workspace, targets = flags.located(folder, words, given)
    if given["watch"]:
        if save or form != "text":
            raise click.UsageError("--watch cannot go with --save or --format.")
        from golfcheck.commands.cli.watch import watch

        watch(workspace, targets, settings, options)
    with progress(show_failures=form == "text") as tell:
        report = workspace.verify(*targets, settings=settings, options=options, on_event=tell)
    warn(report.warnings)
    if form != "text":
        say(_in_format(report, form))
    elif report.problems:
        say(text.summary(report, screen()))
    if save:
        _save(workspace, report, settings)
    finish(report)


def _in_format(report: Report, form: str) -> str:
    from golfcheck.commands.cli.github import annotations  # the edit loop needs none of these
    from golfcheck.report.ci import junit
    from golfcheck.report.json_report import report_json

    formats = {
        "markdown": text.markdown,
        "json": report_json,
        "junit": junit,
        "github": annotations,
    }
    return formats[form](report)


def _save(workspace: Workspace, report: Report, settings: Settings) -> None:
    for problem in report.problems:
        failed = [r.failure.case for r in problem.answers if r.failure and not r.ok]
        # Saved with no result, so that `add` takes it from all the references, if there are any.
        has_reference = len(problem.answers) < len(problem.results)
        cases = [
            Case(c.input, c.form) if has_reference else c
            for c in failed
            if c and c.line is None and c.expected is not UNSTATED
        ]
        if cases:
            with working():
                addition = workspace.add_cases(problem.name, cases, settings=settings)
            for case in addition.added:
                inform(f"saved the failing input as a case at {case.file}:{case.line}")
