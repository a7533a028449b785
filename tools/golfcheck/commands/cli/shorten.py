"""`golfcheck shorten`, `pack` and `lookup`, which need the extra `shorten`."""

import math
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.shortening import (
    Original,
    check_target,
    check_the_extra,
    look_up,
    pack_answer,
    pack_file,
    save,
    shorten_answer,
    table_from,
)
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import complain, error_screen, inform, working
from golfcheck.core.outcomes import decode
from golfcheck.judge.refusals import Fails
from golfcheck.report.failures import describe
from golfcheck.report.savings import lookup_line, packed_lines, shortened_lines
from golfcheck.report.visible import visible_lines
from golfcheck.shorten.budget import Budget

_time = click.option(
    "--time",
    "seconds",
    type=click.FloatRange(0, 10**6, min_open=True),
    default=20,
    metavar="S",
    help="Search for S seconds, or else for 20. Ctrl-C gives the best so far.",
)
_output = click.option("-o", "target", metavar="FILE", help="Write the result here, not to stdout.")


@contextmanager
def _searching(seconds: float, target: str | None) -> Iterator[Budget]:
    """A budget that shows progress, and that the first Ctrl-C ends. The second ends the command."""
    if math.isnan(seconds):
        raise click.UsageError("--time takes a number of seconds.")
    check_the_extra()
    check_target(target)

    def interrupt(*_: object) -> None:
        budget.interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    try:
        with working() as status:
            budget = Budget(seconds, lambda text: status.show(text, log=True))
            before = signal.signal(signal.SIGINT, interrupt)
            try:
                yield budget
            finally:
                signal.signal(signal.SIGINT, before)
    except Fails as error:
        print(describe(error.result, error_screen()), file=sys.stderr)
        complain(error)
        sys.exit(1)
    if budget.interrupted:
        inform("interrupted, so this is the best so far")


def _original(file: str, given: dict[str, Any]) -> Original:
    settings = flags.settings_from(given)
    return Original(file, settings, flags.options_from(given), given["target"], inform)


def _deliver(source: bytes, target: str | None) -> None:
    """Every byte counts, so a file or a pipe gets just these. A terminal gets them made safe."""
    if target and target != "-":
        save(source, target)
    elif sys.stdout.isatty():
        shown = visible_lines(decode(source))
        print(shown, flush=True)
        if shown != decode(source):
            inform("some bytes are shown as escapes; use -o FILE to get them as they are")
    else:
        sys.stdout.buffer.write(source)
        sys.stdout.buffer.flush()


@click.command(cls=flags.TakesNumbers)
@click.argument("words", nargs=-1, metavar="PROBLEM FILE")
@flags.code
@flags.challenge
@click.option("--fit", is_flag=True, help="Take the written cases as the whole specification.")
@_output
@_time
@flags.seed
@flags.jobs
@flags.python
@flags.conventions
@flags.sandbox
@click.pass_obj
def shorten(
    folder: Path, /, words: tuple[str, ...], fit: bool, seconds: float, **given: Any
) -> None:
    """Find a shorter Python answer, and verify it.

    FILE is a reference or an answer, and is never changed; - is stdin. Each step is listed on
    stderr with what it saved.
    """
    layout, name, file, _ = flags.one_answer(folder, words, given)
    with _searching(seconds, given["target"]) as budget:
        found = shorten_answer(layout, name, _original(file, given), budget, fit=fit)
    for line in shortened_lines(found, budget.elapsed):
        inform(line)
    _deliver(found.version.source, given["target"])


@click.command()
@click.argument("file")
@click.option("--problem", metavar="NAME", help="Also try other variable names, and verify.")
@flags.challenge
@click.option("--chars", is_flag=True, help="Save characters, not bytes.")
@_output
@_time
@flags.python
@flags.conventions
@flags.sandbox
@click.pass_obj
def pack(folder: Path, /, file: str, chars: bool, seconds: float, **given: Any) -> None:
    """Wrap Python in a self-extracting program, if that is shorter.

    FILE is never changed; - is stdin. Packing pays from about 200 bytes up.
    """
    with _searching(seconds, given["target"]) as budget:
        if given["problem"]:
            words = [given["problem"], file]
            layout, name, file, _ = flags.one_answer(folder, words, given | {"code": ()})
            packed = pack_answer(layout, name, _original(file, given), budget, chars=chars)
        else:
            packed = pack_file(_original(file, given), budget, chars=chars)
    for line in packed_lines(packed, "character" if chars else "byte"):
        inform(line)
    _deliver(packed.source, given["target"])


@click.command(cls=flags.TakesNumbers)
@click.argument("pairs", nargs=-1, required=True, metavar="K=V...")
@click.option(
    "--vars", "names", metavar="A,B", help="Use these variables, and not x. Write a pair as 1,2=3."
)
@click.option("--truthy", is_flag=True, help="Only the truth of each value matters.")
@_output
@_time
def lookup(
    pairs: tuple[str, ...], names: str | None, truthy: bool, target: str | None, seconds: float
) -> None:
    """Find a short Python expression for a small table.

    Keys and values are integers or text: 3=7, R=B. Quote digits that are text: '"3"=a'.
    """
    table = table_from(pairs, names, truthy=truthy)
    with _searching(seconds, target) as budget:
        found = look_up(table, budget)
    inform(lookup_line(found, len(table.rows), budget.elapsed))
    expression = found.expression
    if not target and not sys.stdout.isatty():
        expression += "\n"
    _deliver(expression.encode(), target)
