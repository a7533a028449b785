"""What the values of `call`, `input`, `output`, `passing` and `terms` do."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from golfcheck.core.notation.literals import as_text
from golfcheck.core.outcomes import (
    Outcome,
    Printed,
    Raised,
    Stopped,
    Verdict,
    ran_out_of,
    verdict_of,
)
from golfcheck.core.values import Input, plain
from golfcheck.rules.compare.printed import trimmed
from golfcheck.rules.forms.spellings import SPELLINGS
from golfcheck.rules.languages.dialects import Dialect, Streams

_NOT_STARTED = 127  # the exit status of a command that the system could not start


@dataclass(frozen=True, kw_only=True)
class Way:
    """One value of an option, with all that it does."""

    kind: str | None = None  # "function" or "program", if only that kind can work this way
    is_for_some_languages: bool = False  # those that list it in `own_forms`
    sentence: str = ""  # for a post
    rarity: int = 0  # the search for an answer's forms tries the usual ones first
    # Whether that search tries a value of `call` or `input`. Those of `output` suit only some
    # results, so alternatives/ names each that it tries.
    is_found: bool = True
    worker_orders: Mapping[str, Any] = field(default_factory=dict)
    # These two are also given the separator.
    to_arguments: Callable[[Input, str], Input] | None = None
    to_streams: Callable[[Input, str, Dialect], Streams] | None = None
    edit_stdin: Callable[[str], str] | None = None  # once it is laid out
    meaning: Callable[[Outcome], Outcome] | None = None  # of what a run came to


def _words(values: Sequence[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, list | tuple):
            yield from _words(value)
        else:
            yield as_text(value)


def _line(input: Input, separator: str) -> str:
    """A lone list's items are set apart as arguments are. Other lists have spaces inside."""
    if len(input) == 1:
        return separator.join(_words(input))
    parts = [list(_words([value])) for value in input]
    if separator == " ":  # an empty list would show only as a double space
        parts = [part for part in parts if part]
    return separator.join(map(" ".join, parts))


def _in_one_list(input: Input, separator: str) -> Input:
    return (list(input),)


def _in_one_string(input: Input, separator: str) -> Input:
    return (_line(input, separator),)


def _spread(input: Input, separator: str) -> Input:
    """The items of a list, the lines of a text that has several, or the fields of a time.

    Beside other arguments, only the one list is spread, in its place.
    """
    if len(input) > 1:
        [place] = [n for n, value in enumerate(input) if isinstance(value, list | tuple)]
        return (*input[:place], *input[place], *input[place + 1 :])
    [items] = input
    if type(items) is str:
        has_lines = "\n" in items.removesuffix("\n")
        items = SPELLINGS["column" if has_lines else "fields"].write(items)
    if not isinstance(items, list | tuple):
        raise ValueError
    return tuple(items)


def _on_the_command_line(input: Input, separator: str, dialect: Dialect) -> Streams:
    return "", list(_words(input))


def _on_one_line(input: Input, separator: str, dialect: Dialect) -> Streams:
    return dialect.line(_line(input, separator).removesuffix("\n"))


def _each_on_a_line(input: Input, separator: str, dialect: Dialect) -> Streams:
    return "".join(word + "\n" for word in _words(input)), []


def _each_before_a_nul(input: Input, separator: str, dialect: Dialect) -> Streams:
    words = list(_words(input))
    if not words:  # a language that runs only once it has read a line still gets one
        stdin, _ = dialect.streams(())
        words = stdin.splitlines()
    return "".join(word + "\0" for word in words), []


def _not_its_own_ending(outcome: Outcome) -> Stopped | None:
    """To run out of something, or never to start, is no way to give a result."""
    if isinstance(outcome, Stopped):
        return outcome
    if resource := ran_out_of(outcome):
        details = outcome.stderr if isinstance(outcome, Printed) else outcome.traceback
        return Stopped(verdict_of(outcome), f"it ran out of {resource}", details, resource)
    has_that_status = isinstance(outcome, Printed) and outcome.status == _NOT_STARTED
    if has_that_status and outcome.stderr.startswith("cannot start "):
        return Stopped(Verdict.ERROR, outcome.stderr.strip())
    return None


def _ends_well(outcome: Outcome) -> Outcome:
    if stopped := _not_its_own_ending(outcome):
        return stopped
    if isinstance(outcome, Printed):
        return outcome.status == 0
    return not isinstance(outcome, Raised)


def _status(outcome: Outcome) -> Outcome:
    """A crash also has a status, but is no way to give that number."""
    if not isinstance(outcome, Printed) or outcome.status < 0 or "Traceback" in outcome.stderr:
        return outcome
    return _not_its_own_ending(outcome) or outcome.status


def _printed(outcome: Outcome) -> Outcome:
    return Printed("") if outcome is None else outcome


def _without_padding(outcome: Outcome) -> Outcome:
    """A picture, as text or as its lines or rows, with no white space at the ends of its lines."""
    if type(outcome) is str:
        return trimmed(outcome)
    lines = plain(outcome)
    if type(lines) is not list:
        return outcome
    return list(map(_line_without_padding, lines))


def _line_without_padding(line: Any) -> Any:
    if type(line) is str:
        return trimmed(line)
    if type(line) is not list:
        return line
    length = len(line)
    while length and line[length - 1] == " ":
        length -= 1
    return line[:length]


def _nuls_as_newlines(outcome: Outcome) -> Outcome:
    if isinstance(outcome, Printed):
        return replace(outcome, text=outcome.text.replace("\0", "\n"))
    return outcome


CALLS = {
    "curried": Way(
        kind="function",
        sentence="Takes its arguments one at a time, curried.",
        rarity=1,
        worker_orders={"curried": True},
    ),
    "list": Way(
        sentence="Takes all its arguments in one list.", rarity=2, to_arguments=_in_one_list
    ),
    "spread": Way(
        sentence="Takes the parts of its input as separate arguments.",
        rarity=2,
        to_arguments=_spread,
    ),
    "line": Way(
        kind="function",
        sentence="Takes all its arguments in one string, with {separator} between the values.",
        rarity=4,
        to_arguments=_in_one_string,
    ),
}

INPUTS = {
    "argv": Way(
        kind="program",
        sentence="Takes its input as command-line arguments.",
        rarity=2,
        to_streams=_on_the_command_line,
    ),
    "line": Way(
        kind="program",
        sentence="Takes its input on one line, with {separator} between the values.",
        rarity=1,
        to_streams=_on_one_line,
    ),
    "no_newline": Way(
        kind="program",
        sentence="Takes its input with no final newline.",
        rarity=1,
        edit_stdin=lambda stdin: stdin.removesuffix("\n"),
    ),
    "lines": Way(
        kind="program",
        sentence="Takes its input on stdin, with a newline after each value.",
        is_found=False,
        to_streams=_each_on_a_line,
    ),
    "nul": Way(
        kind="program",
        sentence="Takes its input on stdin, with a NUL after each value.",
        is_found=False,
        to_streams=_each_before_a_nul,
    ),
}

OUTPUTS = {
    "exit_code": Way(
        kind="program", sentence="Outputs by exit status, where 0 is true.", meaning=_ends_well
    ),
    "argument": Way(
        kind="function",
        sentence="Outputs by modifying its argument.",
        worker_orders={"output_in": "argument"},
    ),
    "buffer": Way(
        kind="function",
        is_for_some_languages=True,
        sentence="Outputs to a buffer, which it takes as a further argument.",
        worker_orders={"output_in": "buffer"},
    ),
    "buffer_first": Way(
        kind="function",
        is_for_some_languages=True,
        sentence="Outputs to a buffer, which it takes before its arguments.",
        worker_orders={"output_in": "buffer_first"},
    ),
    "resized": Way(
        kind="function",
        is_for_some_languages=True,
        sentence="Outputs by modifying its array, and returns the new length.",
        worker_orders={"output_in": "resized"},
    ),
    "raises": Way(sentence="Raises an error for false, and none for true.", meaning=_ends_well),
    "status": Way(
        kind="program", sentence="Outputs its number as the exit status.", meaning=_status
    ),
    "printed": Way(
        kind="function",
        sentence="Outputs by printing.",
        worker_orders={"output_in": "nothing"},
        meaning=_printed,
    ),
    "padded": Way(
        kind="function",
        sentence="Its output may have trailing spaces, and a final newline.",
        meaning=_without_padding,
    ),
    "nul": Way(kind="program", sentence="Prints a NUL for a newline.", meaning=_nuls_as_newlines),
}

_PASSINGS = {
    "length_after": "Takes a length after each array.",
    "length_before": "Takes a length before each array.",
    "length_last": "Takes the length of each array after all other arguments.",
    "list_context": "Is called in list context.",
    "always_list": "Returns a list, even of one item.",
    "empty_call": "Returns a function, which is then called with no arguments.",
    "nested_lists": "Takes a matrix as a list of its rows.",
}
PASSINGS = {
    name: Way(
        kind="function",
        is_for_some_languages=True,
        sentence=sentence,
        worker_orders={"passing": name},
    )
    for name, sentence in _PASSINGS.items()
}

TERMS = {
    "from_0": Way(sentence="Gives the nth term, counting from 0."),
    "from_1": Way(sentence="Gives the nth term, counting from 1."),
    "first": Way(sentence="Gives the first n terms."),
    "all": Way(sentence="Gives the terms without end.", worker_orders={"endless": True}),
}
