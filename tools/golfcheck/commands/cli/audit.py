"""`golfcheck audit`."""

import sys
from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.auditing import audit_problem
from golfcheck.commands.api.workspace import check_machine, is_in_a_workspace
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import say, screen, working
from golfcheck.report.additions import addition_text
from golfcheck.report.audits import audit_text
from golfcheck.report.visible import shell_word


@click.command(cls=flags.TakesNumbers)
@click.argument("words", nargs=-1, metavar="PROBLEM [FILE]...")
@click.option("--save", is_flag=True, help="Append the proposed cases.")
@click.option(
    "--time", "seconds", type=click.FloatRange(1), default=120, metavar="S", help="Seconds [120]."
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
    settings, (workspace, targets) = flags.settings_from(given), flags.located(folder, words, given)
    if not targets:
        raise click.UsageError("Give PROBLEM.")
    name = targets[0]
    check_machine(settings)
    with working() as status:

        def tell(done: int, total: int) -> None:
            status.show(f"{done:,} of {total:,} mutants")

        found = audit_problem(workspace, name, settings, seconds, tell, targets[1:])
    say(audit_text(found, screen()))
    if found.proposed and not save:
        if is_in_a_workspace(workspace, name):
            say(f"\nTo add them: golfcheck audit {shell_word(name)} --save")
        sys.exit(1)
    if found.proposed:
        with working():
            addition = workspace.add_cases(name, found.to_add, settings=settings)
        say("\n" + addition_text(addition, screen()))
