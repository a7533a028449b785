"""`golfcheck count`."""

import click

from golfcheck.commands.api import workspace
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import say, screen
from golfcheck.report.columns import draw
from golfcheck.report.json_report import counts_json
from golfcheck.report.visible import markdown_text, visible


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--language", metavar="NAME", help="The language, whatever the extension.")
@flags.output_format("text", "markdown", "json")
def count(files: tuple[str, ...], language: str | None, form: str) -> None:
    """Count bytes and characters, with no workspace needed. - is stdin."""
    counts = [count for file in files for count in workspace.counts_in(file, language)]
    if form == "json":
        say(counts_json(counts))
        return
    markdown = form == "markdown"
    cells = [[c.file, c.language, str(c.bytes), str(c.chars)] for c in counts]
    say(draw(("file", "language", "bytes", "chars"), cells, screen(), markdown=markdown))
    notes = [f"{c.file}: {note}" for c in counts for note in c.notes]
    if notes:
        say("")
    for note in notes:
        say(f"- {markdown_text(note)}" if markdown else f"note: {visible(note)}")
