"""`golfcheck import`."""

import sys
from collections import Counter
from pathlib import Path

import click

from golfcheck.commands.api.importing import import_paths
from golfcheck.commands.api.workspace import open_workspace
from golfcheck.commands.cli.console import complain, say, warn
from golfcheck.core.errors import GolfcheckError
from golfcheck.report.imports import import_line
from golfcheck.report.visible import plural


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
    tally = Counter[str]()
    for outcome in import_paths(open_workspace(folder), paths, name, header):
        if isinstance(outcome, GolfcheckError):
            complain(outcome)
            tally["failed"] += 1
        else:
            state, line, warnings = import_line(outcome)
            say(line)
            warn(warnings)
            tally[state] += 1
    others = (f", {tally[k]:,} {k}" for k in ("already here", "skipped", "failed") if tally[k])
    say(f"{plural(tally['imported'], 'problem')} imported{''.join(others)}")
    if not tally.keys() - {"skipped"}:
        raise GolfcheckError('there is nothing to import; "golfcheck import -h" lists the formats')
    sys.exit(2 if tally["failed"] else 0)
