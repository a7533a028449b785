"""`golfcheck add` and `golfcheck run`, which both take an input from the command line."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.typed import TypedInput, add_pasted, add_typed, run_answer
from golfcheck.commands.api.workspace import check_machine
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import complain, error_screen, say, screen, warn, working
from golfcheck.judge.refusals import Disagreement
from golfcheck.report.additions import addition_text, observation_text
from golfcheck.report.failures import aligned, details
from golfcheck.report.visible import visible

_stdin = click.option("--stdin", metavar="FILE", help="The case's stdin, byte for byte; - is ours.")
_argv = click.option("--argv", is_flag=True, help="The words are command-line arguments.")


def _input(words: Sequence[str], given: dict[str, Any]) -> TypedInput:
    if words and given["stdin"] is not None and not given["argv"]:
        raise click.UsageError("Words beside --stdin are command-line arguments; add --argv.")
    return TypedInput(words, given["stdin"], given["argv"])


@click.command(cls=flags.TakesNumbers)
@click.argument("name", metavar="PROBLEM")
@click.argument("words", nargs=-1, metavar="[ARG]...")
@_stdin
@_argv
@click.option("--expect", metavar="V", help="The result. The reference must agree.")
@click.option("--raises", is_flag=True, help="The result is an error.")
@click.option("--name", "title", metavar="N", help="A name for the case.")
@click.option("--from", "pasted", metavar="FILE", help="A pasted block of cases; - is stdin.")
@flags.sandbox
@click.pass_obj
def add(
    folder: Path, /, name: str, words: tuple[str, ...], pasted: str | None, **given: Any
) -> None:
    """Append a case, with its result from the reference.

    Each ARG is read as in a case file: 12, -3.5, true, '[1, 2]', text. Put -- before text that
    starts with a dash.
    """
    workspace, [name] = flags.located(folder, [name], {})
    expect, raises = given["expect"], given["raises"]
    is_typed = words or given["stdin"] or given["argv"] or given["title"]
    if pasted and (is_typed or raises or expect is not None):
        raise click.UsageError("--from gives whole cases, so it takes no input, result or name.")
    if raises and expect is not None:
        raise click.UsageError("--raises cannot go with --expect.")
    reading, settings = "", flags.settings_from(given)
    try:
        with working():
            if pasted:
                addition, reading = add_pasted(workspace, name, pasted, settings)
            else:
                result = {"expect": expect, "raises": raises, "title": given["title"]}
                addition = add_typed(workspace, name, _input(words, given), settings, **result)
    except Disagreement as error:
        complain(error)
        print(
            aligned(list(details(error.failure, error_screen(), got_label="reference"))),
            file=sys.stderr,
        )
        sys.exit(1)
    warn(addition.warnings)
    if reading:
        say(visible(reading))
    say(addition_text(addition, screen()))


@click.command(cls=flags.TakesNumbers)
@click.argument("targets", nargs=-1, metavar="PROBLEM FILE [ARG]...")
@flags.code
@flags.challenge
@_stdin
@_argv
@flags.answer_options()
@flags.cold
@flags.sandbox
@click.pass_obj
def run(folder: Path, /, targets: tuple[str, ...], **given: Any) -> None:
    """Show one answer's output beside the reference's, on your own input."""
    workspace, name, file, words = flags.one_answer(folder, targets, given, takes_more=True)
    settings, options = flags.settings_from(given), flags.options_from(given)
    check_machine(replace(settings, pythons=(options.python,) if options.python else ()))
    with working():
        seen = run_answer(workspace, name, file, _input(words, given), settings, options)
    say(observation_text(seen, screen()))
    sys.exit(0 if seen.ok else 1)
