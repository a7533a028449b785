"""A link that opens an answer with its cases in Attempt This Online. Nothing is sent anywhere."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from golfcheck.core.outcomes import encode
from golfcheck.core.values import size_of
from golfcheck.judge.results import Result
from golfcheck.problem.problem import Problem
from golfcheck.report.link.attempt import Attempt, stacked
from golfcheck.report.link.functions import CALLABLE, with_calls
from golfcheck.report.link.programs import with_runs
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.option import FlagsOption
from golfcheck.rules.languages.language import Language
from golfcheck.rules.languages.table import LANGUAGES

_LONGEST_ADDRESS = 8000  # the site's server is nginx, which by default refuses much more
_LONGEST_REQUEST = 60_000  # the site takes 64 KiB
_MOST_CASES = {"function": 100, "program": 20}  # it allows a minute, and compiles for each run
_SAME_NAMES = "05ab1e awk bash charcoal dc haskell jelly jq lua perl php python r raku retina ruby"
_NAMES = {name: name for name in f"{_SAME_NAMES} rust sed vyxal".split()}
_NAMES |= {"javascript": "node", "c": "c_gcc", "cpp": "cplusplus_gcc"}
# Words of our commands that the site's own commands already have, or have no need of.
_NOT_FLAGS = (
    *("{source}", "{binary}", "-o", "-f", "--from-file", "-outputdir", ".", "fun"),
    *("--no-echo", "--no-save", "--no-restore", "--args"),
)


@dataclass(frozen=True)
class Link:
    address: str
    cases: int  # how many it has
    left_out: int


class NoLink(Exception):
    """The message says why."""


def link_to(result: Result, problem: Problem, language: Language) -> Link:
    """With as many of the cases as fit, the smallest first."""
    bare = _without_cases(result, language)
    if result.kind == "function" and bare.language not in CALLABLE:
        raise NoLink(f"golfcheck has no footer that calls a function in {language.title} there")
    convention = Convention(result.options, problem.signature, language, result.file)
    cases = [] if convention.is_endless else problem.known_cases
    by_size = sorted(range(len(cases)), key=lambda place: size_of(cases[place].input))

    def attempt(count: int) -> Attempt:
        chosen = [cases[place] for place in sorted(by_size[:count])]
        if result.kind == "function":
            return with_calls(bare, chosen, convention, result.function or "")
        return with_runs(bare, chosen, convention)

    most = min(len(cases), _MOST_CASES[result.kind or "program"])
    too_many = bisect_left(range(most + 1), True, key=lambda count: not _fits(attempt(count)))
    if too_many == 0:
        raise NoLink("the answer is too long for an address")
    count = too_many - 1
    return Link(attempt(count).address, count, left_out=len(cases) - count)


def _fits(attempt: Attempt) -> bool:
    parts = (attempt.header, attempt.code, attempt.footer, attempt.stdin, attempt.runner)
    size = sum(map(len, (*parts, *attempt.argv)))
    return size <= _LONGEST_REQUEST and len(attempt.address) <= _LONGEST_ADDRESS


def _without_cases(result: Result, language: Language) -> Attempt:
    if language.name not in _NAMES:
        raise NoLink(f"golfcheck knows no name for {language.title} on that site")
    name = _NAMES[language.name]
    if language.is_python and (result.python or "").startswith("2"):
        name = "python2"
    attempt = Attempt(
        language=name,
        header=encode(result.options.header or ""),
        code=language.decoded(result.source),
        footer=encode(result.options.footer or ""),
        flags=_flags(result, language),
    )
    # What golfcheck puts around a file, such as PHP's opening tag, goes where it is not counted.
    whole = stacked(attempt.header, attempt.code, attempt.footer)
    before, _, after = language.dialect.program(whole).partition(whole)
    header = stacked(before, attempt.header)
    footer = stacked(attempt.footer, after.lstrip())
    return replace(attempt, header=header, footer=footer)


def _flags(result: Result, language: Language) -> tuple[str, ...]:
    """Those that golfcheck always gives the language, with the answer's own."""
    usual = LANGUAGES[language.name]
    given = {word for word in (*language.compile, *language.run) if word.startswith("-")}
    if given.difference(usual.compile, usual.run):
        raise NoLink(f"the workspace runs {language.title} with flags of its own")
    command = list(usual.compile if usual.is_compiled else usual.run)
    needless = set(_NOT_FLAGS).intersection(command)
    if own := FlagsOption.words(result.options.tool_flags):
        command = language.dialect.with_flags(command, own)
    return tuple(word for word in command[1:] if word not in needless)
