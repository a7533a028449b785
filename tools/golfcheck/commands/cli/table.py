"""`golfcheck table`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.tables import (
    find_document,
    language_named,
    update_document,
    write_submission,
)
from golfcheck.commands.api.workspace import Workspace, open_workspace
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import complain, inform, say, screen, warn
from golfcheck.commands.cli.judging import finish, progress
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Report
from golfcheck.report import rankings, submission
from golfcheck.report.standings import Standings, View
from golfcheck.report.visible import plural
from golfcheck.rules.forms.options import forms_of

_FORMATS: dict[str, Callable[[Standings], str]] = {
    "text": lambda standings: rankings.as_text(standings, screen()),
    "markdown": rankings.as_markdown,
    "json": rankings.as_json,
    "csv": rankings.as_csv,
}


@click.command()
@click.argument("problems", nargs=-1, metavar="[PROBLEM]...")
@flags.output_format(*_FORMATS, "html")
@click.option("--best", is_flag=True, help="Show only each problem's best answer.")
@click.option(
    "--by",
    type=click.Choice(["problem", "golfer"]),
    default="problem",
    help="Answers with the same file name are one golfer's.",
)
@click.option(
    "--sort",
    type=click.Choice(["name", "par", "size", "points"]),
    help="Problems by name, par (furthest over first) or size; golfers by points, size or name.",
)
@click.option(
    "--score",
    type=click.Choice(["bytes", "chars", "championship"]),
    help="What to rank by [bytes]. The championship gives Python 2500 points less its bytes.",
)
@click.option(
    "--language", "languages", multiple=True, metavar="NAME", help="Only this one. Repeat for more."
)
@click.option("--update", metavar="FILE", help="Rewrite the marked table in a Markdown file.")
@click.option(
    "--check",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Write nothing, and fail if the marked table is stale [--update's file, or README.md].",
)
@click.option(
    "--zip",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the best verified answers as the championship takes them, and score as it does.",
)
@click.option("--no-history", is_flag=True, help="Leave the charts out of the HTML page.")
@flags.search
@click.pass_obj
def table(folder: Path, /, problems: tuple[str, ...], form: str, **given: Any) -> None:
    """Rank the verified answers."""
    workspace, settings = open_workspace(folder), flags.settings_from(given)
    view, document = _view(workspace, given), _document(workspace, form, given)
    with progress() as tell:
        report = workspace.verify(*problems, settings=settings, on_event=tell)
    standings = Standings(report, view)
    results = standings.report.results
    warn(report.warnings)
    why = '"golfcheck verify" shows why'
    warn(_pointer([r.file for r in results if not (r.ok or r.error)], f"failed; {why}"))
    warn(_pointer([r.file for r in results if r.doubt], f"passed with a doubt; {why}"))
    if view.is_championship:
        unfit = [r.file for r in report.results if r.competes and forms_of(r.options)]
        warn(_pointer(unfit, "cannot count, since the championship has no calling conventions"))
    if given["zip"]:
        _submit(given["zip"], standings)
    if document is not None:
        _update(workspace, document, standings, write=given["check"] is None)
    elif form == "html":
        say(_page(workspace, settings, standings, with_history=not given["no_history"]))
    else:
        say(_FORMATS[form](standings))
    finish(standings.report)


def _pointer(files: Sequence[str], what: str) -> Iterator[str]:
    if files:
        others = f" and {len(files) - 1:,} more" if files[1:] else ""
        yield f"{files[0]}{others} {what}"


def _view(workspace: Workspace, given: dict[str, Any]) -> View:
    by, sort = given["by"], given["sort"]
    if (by, sort) in (("problem", "points"), ("golfer", "par")):
        raise click.UsageError(f"--sort {sort} cannot go with --by {by}.")
    if by == "golfer" and given["best"]:
        raise click.UsageError("--best cannot go with --by golfer.")
    languages = tuple(language_named(workspace, name) for name in given["languages"])
    score: Any = given["score"] or ("championship" if given["zip"] else "bytes")
    if given["zip"] and score != "championship":
        raise click.UsageError(f"--zip cannot go with --score {score}.")
    if score == "championship":
        if set(languages) - {"python"}:
            raise click.UsageError("The championship takes only Python; leave --language out.")
        languages = ("python",)
    return View(by=by, sort=sort, score=score, languages=languages, best=given["best"])


def _document(workspace: Workspace, form: str, given: dict[str, Any]) -> Path | None:
    """The file to update or check. What is wrong with it is said before a long run."""
    update, check = given["update"], given["check"]
    if update is None and check is None:
        return None
    if form not in ("text", "markdown"):
        raise click.UsageError(f"--update and --check cannot go with --format {form}.")
    if update and check:
        raise click.UsageError("Name the file once: --update FILE --check, or --check FILE.")
    return find_document(workspace, update or check)


def _unsound(report: Report) -> str | None:
    """Why a run must replace no file: it lacks problems, or no sound reference stands behind it."""
    if report.errors:
        return "not everything could be judged"
    is_sound = all(result.ok for result in report.results if result.role == "reference")
    return None if is_sound else "a reference fails"


def _submit(path: Path, standings: Standings) -> None:
    answers = submission.entries(standings)
    if cause := _unsound(standings.report) or (None if answers else "no answer is verified"):
        complain(f"{path}: it is not written, since {cause}")
        finish(standings.report, ok=False)
    warn(submission.misfits(standings))
    write_submission(path, standings)
    inform(f"{path}: wrote {plural(len(answers), 'answer')}")


def _update(workspace: Workspace, path: Path, standings: Standings, *, write: bool) -> None:
    if cause := _unsound(standings.report):
        inform(f"{path}: the table is left alone, since {cause}")
    elif not update_document(workspace, path, standings, write=write):
        inform(f"{path}: the table is up to date")
    elif write:
        inform(f"{path}: the table was updated")
    else:
        complain(f"{path}: the table is stale; run this with --update FILE and without --check")
        sys.exit(1)


def _page(
    workspace: Workspace, settings: Settings, standings: Standings, *, with_history: bool
) -> str:
    from golfcheck.commands.api.history import milestones_of
    from golfcheck.report.page import Scorecard, page  # Pygments is slow to import

    with progress() as tell:
        milestones, warnings = (
            milestones_of(workspace, standings, settings, tell) if with_history else ({}, [])
        )
    warn(warnings)
    return page(Scorecard(workspace.root.name, standings, milestones))
