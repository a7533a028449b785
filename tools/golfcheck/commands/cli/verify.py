"""`golfcheck verify` and `golfcheck count`."""

import os
from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.judging import counts_in, verify_targets
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import finish, inform, progress, say, screen, warn, working
from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED
from golfcheck.core.settings import Settings
from golfcheck.judge.results import ProblemReport, Report
from golfcheck.problem.workspace.layout import Layout, root_above
from golfcheck.report import text
from golfcheck.report.columns import draw
from golfcheck.report.visible import markdown_text, visible


@click.command(cls=flags.TakesNumbers)
@click.argument("words", nargs=-1, metavar="[PROBLEM|FILE]...")
@flags.output_format("text", "markdown", "json", "junit", "github")
@click.option("--save", is_flag=True, help="Append each failing generated input as a case.")
@click.option("--watch", is_flag=True, help="Judge again what each save changes, until Ctrl-C.")
@flags.entries
@flags.code
@flags.challenge
@flags.search
@flags.conventions
@click.pass_obj
def verify(
    folder: Path, /, words: tuple[str, ...], output_format: str, save: bool, **given: Any
) -> None:
    """Judge references and answers, and print the byte table.

    \b
    golfcheck verify thread.txt         Judge the answers below a question.
    golfcheck verify tests.txt FILE...  Judge files against pasted cases.
    golfcheck verify                    Judge everything in the workspace.
    golfcheck verify PROBLEM|FILE...    Judge some of its problems or files.
    golfcheck verify PROBLEM FILE...    Judge files from anywhere.

    A FILE holds code, or posted answers with their headings. thread.txt#2 names one of those, and
    - is stdin.
    """
    settings = flags.settings_from(given)
    options = flags.options_from(given)
    layout, targets = flags.located(folder, words, given)
    if given["watch"]:
        if save or output_format != "text" or given["entries"] is not None:
            raise click.UsageError("--watch cannot go with --save, --format or --entries.")
        from golfcheck.commands.cli.watch import watch

        watch(layout, targets, settings, options)
    with progress(show_failures=output_format == "text") as tell:
        report = verify_targets(layout, targets, settings, options, tell, given["entries"])
    warn(report.warnings)
    if output_format != "text":
        say(_in_format(report, output_format, folder))
    elif report.problems:
        say(text.summary(report, screen()))
    if save:
        _save(layout, report, settings)
    finish(report)


def _in_format(report: Report, output_format: str, folder: Path) -> str:
    from golfcheck.report.ci import github, junit  # the edit loop needs none of these
    from golfcheck.report.json_report import report_json

    if output_format == "github":
        return github(report, _place_in_the_checkout(folder))
    formats = {"markdown": text.markdown, "json": report_json, "junit": junit}
    return formats[output_format](report)


def _place_in_the_checkout(folder: Path) -> str:
    """GitHub Actions names files from the repository's root, which may lie above the workspace."""
    root = root_above(folder) or Path.cwd()
    top = Path(os.environ.get("GITHUB_WORKSPACE") or root).resolve()
    if top in root.parents:
        return root.relative_to(top).as_posix()
    return ""


def _save(layout: Layout, report: Report, settings: Settings) -> None:
    from golfcheck.commands.api.cases import add_cases  # a run from the cache needs no judge

    for problem in report.problems:
        cases = _failing_generated_cases(problem)
        if cases:
            with working():
                addition = add_cases(layout, problem.name, cases, settings)
            for case in addition.added:
                inform(f"saved the failing input as a case at {case.file}:{case.line}")


def _failing_generated_cases(problem: ProblemReport) -> list[Case]:
    has_reference = len(problem.answers) < len(problem.results)
    cases = []
    for result in problem.answers:
        case = result.failure and result.failure.case
        if result.ok or not case or case.is_written or case.expected is UNSTATED:
            continue
        if has_reference:  # with no result, so that `add` takes it from all the references
            case = Case(case.input, case.form)
        cases.append(case)
    return cases


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--language", metavar="NAME", help="Count as this language, whatever the extension.")
@flags.output_format("text", "markdown", "json")
def count(files: tuple[str, ...], language: str | None, output_format: str) -> None:
    """Count bytes and characters.

    No workspace is needed. A thread gets a row for each of its answers. The FILE - is stdin.
    """
    from golfcheck.report.json_report import counts_json

    counts = [count for file in files for count in counts_in(file, language)]
    if output_format == "json":
        say(counts_json(counts))
        return
    markdown = output_format == "markdown"
    cells = [[c.file, c.language, str(c.bytes), str(c.chars)] for c in counts]
    say(draw(("file", "language", "bytes", "chars"), cells, screen(), markdown=markdown))
    notes = [f"{c.file}: {note}" for c in counts for note in c.notes]
    if notes:
        say("")
    for note in notes:
        if markdown:
            say(f"- {markdown_text(note)}")
        else:
            say(f"note: {visible(note)}")
