"""`golfcheck table`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

import click

from golfcheck.commands.api.tables import (
    find_document,
    language_named,
    update_document,
    write_submission,
)
from golfcheck.commands.api.workspace import Workspace, open_workspace
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import complain, finish, inform, progress, say, screen, warn
from golfcheck.core.errors import plural
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Report
from golfcheck.report import rankings
from golfcheck.report.standings import Standings, View


@click.command()
@click.argument("problems", nargs=-1, metavar="[PROBLEM]...")
@flags.output_format("text", "markdown", "json", "csv", "html")
@click.option("--best", is_flag=True, help="Show only each problem's best answer.")
@click.option(
    "--by",
    type=click.Choice(["problem", "golfer"]),
    default="problem",
    help="Make a row of each problem's answers, or of each golfer. "
    "A golfer is known by the name of a file in golf/, or of a folder of entries.",
)
@click.option(
    "--sort",
    type=click.Choice(["name", "par", "size", "points"]),
    help="Sort problems by name, size or par (the furthest over it first). "
    "Sort golfers by points, size or name.",
)
@click.option(
    "--score",
    type=click.Choice(["bytes", "chars", "championship"]),
    help="Rank by this, not by bytes. The championship gives Python 2500 points less its bytes.",
)
@click.option(
    "--language",
    "languages",
    multiple=True,
    metavar="NAME",
    help="Show only this language. Repeat it for more.",
)
@click.option("--show-code", is_flag=True, help="Publish the code, cases and failing inputs too.")
@click.option("--update", metavar="FILE", help="Rewrite the marked table in a Markdown file.")
@click.option(
    "--check",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Write nothing, and fail if the marked table is stale. "
    "The default is the file of --update, or else README.md.",
)
@click.option(
    "--zip",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the best verified answers as the championship takes them, and score as it does.",
)
@click.option("--no-history", is_flag=True, help="Leave the charts out of the HTML page.")
@flags.entries
@flags.search
@click.pass_obj
def table(folder: Path, /, problems: tuple[str, ...], output_format: str, **given: Any) -> None:
    """Rank the verified answers."""
    workspace = open_workspace(folder)
    settings = flags.settings_from(given)
    view = _view(workspace, output_format, given)
    document = _document(workspace, output_format, given)
    entries = given["entries"]
    with progress() as tell:
        report = workspace.verify(*problems, settings=settings, on_event=tell, entries=entries)
    standings = Standings(report, view)
    warn(report.warnings)
    warn(rankings.not_ranked(report, standings, entries))
    if given["zip"]:
        _submit(given["zip"], Standings(report, replace(view, show_code=True)))
    if document and given["check"] is not None:
        _check(workspace, document, standings)
    elif document:
        _update(workspace, document, standings)
    elif output_format == "html":
        say(_page(workspace, settings, report, standings, with_history=not given["no_history"]))
    elif output_format == "markdown":
        say(rankings.as_markdown(standings))
    elif output_format == "json":
        say(rankings.as_json(standings))
    elif output_format == "csv":
        say(rankings.as_csv(standings))
    else:
        say(rankings.as_text(standings, screen()))
    finish(standings.report)


def _view(workspace: Workspace, output_format: str, given: dict[str, Any]) -> View:
    by = given["by"]
    sort = given["sort"]
    if (by, sort) in (("problem", "points"), ("golfer", "par")):
        raise click.UsageError(f"--sort {sort} cannot go with --by {by}.")
    if by == "golfer" and given["best"]:
        raise click.UsageError("--best cannot go with --by golfer.")
    languages = tuple(language_named(workspace, name) for name in given["languages"])
    score: Any = given["score"] or "bytes"
    if given["zip"]:
        if given["score"] not in (None, "championship"):
            raise click.UsageError(f"--zip cannot go with --score {score}.")
        score = "championship"
    if score == "championship":
        if set(languages) - {"python"}:
            raise click.UsageError("The championship takes only Python; leave --language out.")
        languages = ("python",)
    show_code = given["show_code"] or output_format == "json"  # which is that of `verify`
    return View(
        by=by, sort=sort, score=score, languages=languages, best=given["best"], show_code=show_code
    )


def _document(workspace: Workspace, output_format: str, given: dict[str, Any]) -> Path | None:
    """The file to update or check. What is wrong with it is said before a long run."""
    update = given["update"]
    check = given["check"]
    if update is None and check is None:
        return None
    if output_format not in ("text", "markdown"):
        raise click.UsageError(f"--update and --check cannot go with --format {output_format}.")
    if update and check:
        raise click.UsageError("Name the file once: --update FILE --check, or --check FILE.")
    return find_document(workspace, update or check)


def _unsound(report: Report) -> str | None:
    """Why a run must replace no file: it lacks problems, or no sound reference stands behind it."""
    if report.errors:
        return "not everything could be judged"
    if not all(result.ok for result in report.results if result.role == "reference"):
        return "a reference fails"
    return None


def _submit(path: Path, standings: Standings) -> None:
    cause = _unsound(standings.report)
    if not cause and not standings.solved():
        cause = "no answer is verified"
    if cause:
        complain(f"{path}: it is not written, since {cause}")
        finish(standings.report, ok=False)
    warn(rankings.misfits(standings))
    write_submission(path, standings)
    inform(f"{path}: wrote {plural(standings.solved(), 'answer')}")


def _update(workspace: Workspace, path: Path, standings: Standings) -> None:
    cause = _unsound(standings.report)
    if cause:
        inform(f"{path}: the table is left alone, since {cause}")
    elif update_document(workspace, path, standings, write=True):
        inform(f"{path}: the table was updated")
    else:
        inform(f"{path}: the table is up to date")


def _check(workspace: Workspace, path: Path, standings: Standings) -> NoReturn:
    """The exit status says whether the table is current, whatever the verdicts in it."""
    cause = _unsound(standings.report)
    if cause:
        complain(f"{path}: the table cannot be checked, since {cause}")
        finish(standings.report, ok=False)
    if update_document(workspace, path, standings, write=False):
        complain(f"{path}: the table is stale; run this with --update FILE and without --check")
        sys.exit(1)
    inform(f"{path}: the table is up to date")
    sys.exit(0)


def _page(
    workspace: Workspace,
    settings: Settings,
    report: Report,
    standings: Standings,
    *,
    with_history: bool,
) -> str:
    from golfcheck.commands.api.history import milestones_of
    from golfcheck.report.page import Scorecard, page  # Jinja2 and Pygments are slow to import

    card = Scorecard(workspace.root.name, standings, milestones={})
    has_own_answers = any(r.is_answer and not r.golfer for r in report.results)
    if not with_history or (report.entrants and not has_own_answers):  # entries have no history
        return page(card)
    # Today's sources are needed, so that the same ones in git are not judged again.
    whole = Standings(report, replace(standings.view, show_code=True))
    with progress() as tell:
        milestones, warnings = milestones_of(workspace, whole, settings, tell)
    warn(warnings)
    return page(replace(card, milestones=milestones))
