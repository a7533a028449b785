"""`golfcheck init` and `golfcheck new`."""

from pathlib import Path
from typing import Any

import click

from golfcheck.commands.api.scaffold import init_workspace, keep_challenge, new_problem
from golfcheck.commands.api.workspace import open_workspace
from golfcheck.commands.cli import flags
from golfcheck.commands.cli.console import approver, say, warn, working
from golfcheck.core.errors import plural
from golfcheck.report.visible import shell_word, visible


@click.command()
@click.argument("target", default=".", metavar="[DIR]")
@click.option("--empty", is_flag=True, help="Leave out the bundled problems.")
@click.pass_obj
def init(folder: Path, target: str, empty: bool) -> None:
    """Make a workspace, with the bundled problems. No file is overwritten."""
    root = folder / target
    workspace, made = init_workspace(root, empty=empty)
    files = plural(len(made), "file")
    problems = plural(len(workspace.problems), "problem")
    say(visible(f"Made {files}; the workspace {workspace.root} has {problems}."))
    command = "golfcheck"
    if root != Path():
        command += f" -C {shell_word(str(root))}"
    if empty:
        say(f"Next: {command} new NAME")
    else:
        say(f"Next: {command} verify")


@click.command(cls=flags.TakesNumbers)
@click.argument("problem", metavar="NAME")
@click.argument("answers", nargs=-1, metavar="[FILE]...")
@click.option(
    "--from", "cases", metavar="FILE", help="Keep this file of cases, or this thread. - is stdin."
)
@flags.challenge
@flags.code
@flags.sandbox
@click.pass_obj
def new(
    folder: Path, /, problem: str, answers: tuple[str, ...], cases: str | None, **given: Any
) -> None:
    """Make a problem.

    With --from, it keeps those cases and each FILE as an answer. If no FILE is given, it keeps the
    answers of the thread. Without --from, it makes a problem for you to fill in.
    """
    request = flags.request_from(given)
    name = shell_word(problem)
    if cases or request.flags():
        words = list(answers)
        if cases:
            words.insert(0, cases)
        settings = flags.settings_from(given)
        approve = approver()
        with working():
            kept = keep_challenge(folder, problem, words, request, given["code"], settings, approve)
        warn(kept.warnings)
        for file in kept.files:
            say(visible(f"Made {file}"))
        if kept.has_answers:
            say(f"Next: golfcheck verify {name}")
        else:
            say(f"Next: save an answer in golf/{problem}/, then golfcheck verify {name}")
        return
    if answers or given["code"]:
        raise click.UsageError("Answers can be kept only beside --from or --ref.")
    for file in new_problem(open_workspace(folder), problem):
        say(f"Made {file}")
    say(f"Next: golfcheck add {name} --from FILE, or write `solve` in reference/{problem}.py")
