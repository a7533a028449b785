"""Flags that several commands take, and the values that they travel in."""

import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from golfcheck.core.settings import Settings
from golfcheck.problem.challenge.locating import locate
from golfcheck.problem.challenge.request import Request
from golfcheck.problem.workspace.layout import Layout
from golfcheck.rules.forms.option import Option
from golfcheck.rules.forms.options import OPTIONS, Options

F = TypeVar("F", bound=Callable[..., Any])
_NOT_A_FLAG = "\0"  # no real word can hold it


class TakesNumbers(click.Command):
    """A command for which -5 and -.5 are words, while a mistyped flag is still an error."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        rest = super().parse_args(ctx, list(map(_marked, args)))
        ctx.params = {name: _unmarked(value) for name, value in ctx.params.items()}
        return rest


def _marked(word: str) -> str:
    if re.match(r"-\.*\d", word):
        return _NOT_A_FLAG + word
    return word


def _unmarked(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_unmarked, value))
    if isinstance(value, str):
        return value.removeprefix(_NOT_A_FLAG)
    return value


def _group(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def output_format(*names: str) -> Callable[[F], F]:
    choice = click.Choice(names)
    return click.option(
        "--format", "output_format", type=choice, default=names[0], help="Print in this format."
    )


sandbox = _group(
    click.option(
        "--no-sandbox",
        is_flag=True,
        help="Do not confine answers. GOLFCHECK_NO_SANDBOX=1 does the same.",
    ),
    click.option(
        "--require-sandbox",
        is_flag=True,
        help="Confine answers, even if GOLFCHECK_NO_SANDBOX is set.",
    ),
)
cold = click.option(
    "--cold", is_flag=True, help="Start a new interpreter for each run of a program."
)
seed = click.option(
    "--seed", type=int, default=0, metavar="N", help="Generate the inputs from this seed."
)
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(1), metavar="N", help="Use N cores, and not all."
)
python = click.option(
    "--python",
    "pythons",
    multiple=True,
    metavar="V",
    help="Run Python answers on this version or path. Repeat it for a verdict on each.",
)
search = _group(
    click.option(
        "--inputs",
        type=click.IntRange(0),
        metavar="N",
        help="Try N generated inputs, however long they take. 0 runs only the written cases.",
    ),
    click.option("--exhaustive", is_flag=True, help="Try every input of the range."),
    seed,
    cold,
    jobs,
    click.option(
        "--no-cache", is_flag=True, help="Judge everything again, even if it has not changed."
    ),
    python,
    sandbox,
)


reading = _group(
    click.option(
        "--lines", metavar="A-B", help="Read only these lines of the post, as in 31-44 or 3-5,9."
    ),
    click.option(
        "--given",
        multiple=True,
        metavar="VALUE",
        help="Put this argument, which the post states once, before those of each case.",
    ),
    click.option("--accept", is_flag=True, help="Take a guessed reading of the post as right."),
)
challenge = _group(
    reading,
    click.option(
        "--ref",
        "references",
        multiple=True,
        metavar="FILE",
        help="Compare the answers with this solution on other inputs. It may be golfed.",
    ),
    click.option(
        "--range",
        "ranges",
        multiple=True,
        metavar="RANGE",
        help="Give one for each parameter, as 1..999 or as a case file writes it. "
        "The word infer takes the ranges from the cases.",
    ),
    click.option(
        "--compare",
        metavar="HOW",
        help="Compare outputs in this way: equal, truthy, yes_no, swapped, two_values, unordered, "
        "lines, tokens, ignore_case, strict, quine, float:1e-6, within:0.005 or relative:1e-3.",
    ),
    click.option("--sequence", is_flag=True, help="The cases are terms of a sequence."),
    click.option(
        "--io",
        type=click.Choice(["fixed", "flexible"]),
        help="With flexible, each answer may choose its forms of input and output.",
    ),
    click.option(
        "--random",
        type=click.Choice(["any", "uniform"]),
        help="The output is random. With uniform, all results must be equally likely.",
    ),
    click.option("--forbid", metavar="CHARS", help="An answer must not have these characters."),
    click.option("--allow", metavar="CHARS", help="An answer may have only these characters."),
    click.option("--prints", metavar="FILE", help="There is no input, and FILE has the output."),
    click.option(
        "--hooks", metavar="FILE", help="Run this Python file as the hooks. It is not confined."
    ),
)
entries = click.option(
    "--entries", metavar="DIR", help="Add strangers' answers, from DIR/<golfer>/<problem>.<ext>."
)
code = click.option(
    "-e",
    "code",
    multiple=True,
    metavar="CODE",
    help="Take this code as an answer, in place of a FILE.",
)


def request_from(flags: dict[str, Any]) -> Request:
    return Request(**{f.name: flags[f.name] for f in fields(Request) if f.name in flags})


def located(folder: Path, words: Sequence[str], flags: dict[str, Any]) -> tuple[Layout, list[str]]:
    """The workspace or the file of cases that the words are about, and the targets in it."""
    return locate(folder, words, request_from(flags), flags.get("code", ()))


def one_answer(
    folder: Path, words: Sequence[str], flags: dict[str, Any], *, takes_more: bool = False
) -> tuple[Layout, str, str, list[str]]:
    """For words that are PROBLEM FILE: the layout, those two, and any words that follow."""
    layout, targets = located(folder, words, flags)
    if len(targets) < 2:
        raise click.UsageError("Give PROBLEM, and then FILE or -e CODE.")
    if flags["code"][1:] or (targets[2:] and not takes_more):
        raise click.UsageError("This command takes one answer.")
    return layout, targets[0], targets[1], targets[2:]


def _flag_for(name: str, option: Option) -> Callable[[Any], Any]:
    choice = None
    help = option.help
    if option.ways and option.metavar:  # click would not list the values
        help += f" It is one of {', '.join(option.ways)}."
    elif option.ways:
        choice = click.Choice(list(option.ways))
    return click.option(f"--{option.key}", name, type=choice, metavar=option.metavar, help=help)


def answer_options(*left_out: str) -> Callable[[F], F]:
    """A flag for each option of an answer, less those that are named."""
    return _group(*(_flag_for(name, OPTIONS[name]) for name in OPTIONS if name not in left_out))


conventions = answer_options("python")  # `search` has a --python that can be repeated


def options_from(flags: dict[str, Any]) -> Options:
    given = {
        name: option.from_flag(flags[name]) for name, option in OPTIONS.items() if flags.get(name)
    }
    return Options(**given)


def settings_from(flags: dict[str, Any]) -> Settings:
    if flags.get("no_sandbox") and flags.get("require_sandbox"):
        raise click.UsageError("--no-sandbox cannot go with --require-sandbox.")
    given = {field.name: flags[field.name] for field in fields(Settings) if field.name in flags}
    if flags.get("no_sandbox"):
        given["sandbox"] = "off"
    if flags.get("require_sandbox"):
        given["sandbox"] = "require"
    return Settings(cache=not flags.get("no_cache"), **given)
