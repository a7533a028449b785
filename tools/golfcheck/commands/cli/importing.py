"""`golfcheck import`."""

import sys
from collections import Counter
from pathlib import Path

import click

from golfcheck.commands.api.importing import Saved, Skipped, import_paths
from golfcheck.commands.api.workspace import open_workspace
from golfcheck.commands.cli.console import complain, say, warn
from golfcheck.core.errors import GolfcheckError, plural
from golfcheck.report.visible import visible


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=Path, metavar="PATH...")
@click.option("--name", metavar="NAME", help="Name the one problem that is imported.")
@click.option(
    "--header/--no-header",
    default=None,
    help="Say whether a CSV or TSV file's first row is a header.",
)
@click.pass_obj
def import_(folder: Path, paths: tuple[Path, ...], name: str | None, header: bool | None) -> None:
    """Turn outside test data into problems. No file is overwritten.

    Each problem is named after its file or folder, and the format is detected:

    \b
    task001.json           an ARC task
    canonical-data.json    an Exercism exercise; a problem for each property
    NAME.in, .out, .ans    a folder of these, as oj and Kattis keep them
    .jsonl                 a case on each line
    .csv, .tsv             a case in each row, with its result last
    code-golf/             a checkout of code.golf, or one file of its fixed tests
    """
    outcomes = import_paths(open_workspace(folder), paths, name, header)
    tally = Counter(map(_announce, outcomes))
    counts = [f"{plural(tally['imported'], 'problem')} imported"]
    for state in ("already here", "skipped", "failed"):
        if tally[state]:
            counts.append(f"{tally[state]:,} {state}")
    say(", ".join(counts))
    if not tally.keys() - {"skipped"}:
        raise GolfcheckError('there is nothing to import; "golfcheck import -h" lists the formats')
    sys.exit(2 if tally["failed"] else 0)


def _announce(outcome: Saved | Skipped | GolfcheckError) -> str:
    """Say what happened, and return the word that it is counted under."""
    if isinstance(outcome, GolfcheckError):
        complain(outcome)
        return "failed"
    if isinstance(outcome, Skipped):
        say(visible(f"Skipped {outcome.what}: {outcome.why}"))
        return "skipped"
    cases = plural(outcome.cases, "case")
    if not outcome.is_new:
        say(visible(f"Kept {outcome.file}, which has the {cases} already"))
        return "already here"
    say(visible(f"Made {outcome.file} with {cases}"))
    warn(f"{outcome.file}: {note}" for note in outcome.notes)
    return "imported"
