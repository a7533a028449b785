"""`golfcheck add`, `run` and `audit`."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.cases import (
    TypedInput,
    add_cases,
    add_pasted,
    add_typed,
    audit_problem,
    run_answer,
)
from golfcheck.commands.api.judging import is_stored
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import (
    approver,
    complain,
    error_screen,
    say,
    screen,
    warn,
    working,
)
from golfcheck.judge.refusals import Disagreement
from golfcheck.judge.results import Walkthrough
from golfcheck.report.cases import addition_text, audit_text, observation_text, walkthrough_text
from golfcheck.report.failures import aligned, details
from golfcheck.report.visible import shell_word

_stdin = click.option(
    "--stdin", metavar="FILE", help="Give this file as stdin, byte for byte. - passes ours on."
)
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
@click.option("--expect", metavar="V", help="Store this result. The reference must agree.")
@click.option("--raises", is_flag=True, help="The result is an error.")
@click.option("--name", "title", metavar="N", help="Give the case this name.")
@click.option(
    "--from", "pasted", metavar="FILE", help="Add the cases that this file has. - is stdin."
)
@flags.reading
@flags.sandbox
@click.pass_obj
def add(
    folder: Path, /, name: str, words: tuple[str, ...], pasted: str | None, **given: Any
) -> None:
    """Append a case, with its result from the reference.

    Each ARG is read as in a case file: 12, -3.5, true, '[1, 2]', text. Put -- before text that
    starts with a dash.
    """
    layout, [name] = flags.located(folder, [name], {})
    expect = given["expect"]
    raises = given["raises"]
    is_typed = words or given["stdin"] or given["argv"] or given["title"]
    if pasted and (is_typed or raises or expect is not None):
        raise click.UsageError("--from gives whole cases, so it takes no input, result or name.")
    if raises and expect is not None:
        raise click.UsageError("--raises cannot go with --expect.")
    settings = flags.settings_from(given)
    request = replace(flags.request_from(given), cases=pasted or "")
    if request.flags() and not pasted:
        raise click.UsageError("--lines, --given and --accept go with --from.")
    approve = approver()
    try:
        with working():
            if pasted:
                addition = add_pasted(layout, name, request, settings, approve)
            else:
                input = _input(words, given)
                addition = add_typed(
                    layout,
                    name,
                    input,
                    settings,
                    expect=expect,
                    raises=raises,
                    title=given["title"],
                )
    except Disagreement as error:
        complain(error)
        rows = details(error.failure, error_screen(), got_label="reference")
        print(aligned(list(rows)), file=sys.stderr)
        sys.exit(1)
    warn(addition.warnings)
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
    """Show what one answer gives and prints, on your own input or on every written case."""
    layout, name, file, words = flags.one_answer(folder, targets, given, takes_more=True)
    settings = flags.settings_from(given)
    options = flags.options_from(given)
    with working():
        seen = run_answer(layout, name, file, _input(words, given), settings, options)
    if isinstance(seen, Walkthrough):
        say(walkthrough_text(seen, screen()))
    else:
        say(observation_text(seen, screen()))
    sys.exit(0 if seen.ok else 1)


@click.command(cls=flags.TakesNumbers)
@click.argument("words", nargs=-1, metavar="PROBLEM [FILE]...")
@click.option("--save", is_flag=True, help="Append the proposed cases.")
@click.option(
    "--time",
    "seconds",
    type=click.FloatRange(1),
    default=120,
    metavar="S",
    help="Stop after S seconds. The default is 120.",
)
@flags.code
@flags.challenge
@flags.seed
@flags.jobs
@flags.sandbox
@click.pass_obj
def audit(
    folder: Path, /, words: tuple[str, ...], save: bool, seconds: float, **given: Any
) -> None:
    """Find wrong answers that the written cases accept.

    It mutates the references and the passing answers, and proposes a few cases that stop the wrong
    mutants. The exit status is 1 if it proposes any and does not save them.
    """
    settings = flags.settings_from(given)
    layout, targets = flags.located(folder, words, given)
    if not targets:
        raise click.UsageError("Give PROBLEM.")
    name = targets[0]
    with working() as status:

        def tell(done: int, total: int) -> None:
            status.show(f"{done:,} of {total:,} mutants")

        found = audit_problem(layout, name, settings, seconds, tell, targets[1:])
    say(audit_text(found, screen()))
    if found.proposed and not save:
        if is_stored(layout, name):
            say(f"\nTo add them: golfcheck audit {shell_word(name)} --save")
        sys.exit(1)
    if found.proposed:
        with working():
            addition = add_cases(layout, name, found.to_add, settings)
        say("\n" + addition_text(addition, screen()))
