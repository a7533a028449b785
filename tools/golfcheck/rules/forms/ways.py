"""What the values of `call`, `input`, `output` and `terms` do."""

from collections.abc import Iterator, Sequence
from typing import Any

from golfcheck.core.notation.literals import as_text
from golfcheck.core.outcomes import Outcome, Printed, Raised, Stopped, ran_out_of, verdict_of
from golfcheck.core.values import Input
from golfcheck.rules.forms.option import Way


def _words(values: Sequence[Any]) -> Iterator[str]:
    for value in values:
        yield from _words(value) if isinstance(value, list | tuple) else [as_text(value)]


def _line(input: Input, separator: str) -> str:
    """A lone list's items are set apart as arguments are. Other lists have spaces inside."""
    if len(input) == 1:
        return separator.join(_words(input))
    words = (list(_words([value])) for value in input)
    return separator.join([" ".join(part) for part in words if part or separator != " "])


def _spread(input: Input, _: str) -> Input:
    [items] = input
    if not isinstance(items, list | tuple):
        raise ValueError
    return tuple(items)


def _ran_out(outcome: Outcome) -> Stopped | None:
    """Running out of something is no way to give a result."""
    if isinstance(outcome, Stopped):
        return outcome
    if resource := ran_out_of(outcome):
        details = outcome.stderr if isinstance(outcome, Printed) else outcome.traceback
        return Stopped(verdict_of(outcome), f"it ran out of {resource}", details, resource)
    return None


def _ends_well(outcome: Outcome) -> Outcome:
    failed = outcome.status if isinstance(outcome, Printed) else isinstance(outcome, Raised)
    return _ran_out(outcome) or not failed


def _status(outcome: Outcome) -> Outcome:
    """A crash also has a status, but is no way to give that number."""
    if not isinstance(outcome, Printed) or outcome.status < 0 or "Traceback" in outcome.stderr:
        return outcome
    return _ran_out(outcome) or outcome.status


CALLS = {
    "curried": Way(
        kind="function",
        sentence="Takes its arguments one at a time, curried.",
        rarity=1,
        worker_orders={"curried": True},
    ),
    "list": Way(
        sentence="Takes all its arguments in one list.",
        rarity=2,
        to_arguments=lambda input, _: (list(input),),
    ),
    "spread": Way(
        sentence="Takes the items of the list as separate arguments.",
        rarity=2,
        to_arguments=_spread,
    ),
    "line": Way(
        kind="function",
        sentence="Takes all its arguments in one string, with {separator} between the values.",
        rarity=4,
        to_arguments=lambda input, separator: (_line(input, separator),),
    ),
}

INPUTS = {
    "argv": Way(
        kind="program",
        sentence="Takes its input as command-line arguments.",
        rarity=2,
        to_streams=lambda input, *_: ("", list(_words(input))),
    ),
    "line": Way(
        kind="program",
        sentence="Takes its input on one line, with {separator} between the values.",
        rarity=1,
        to_streams=lambda input, between, dialect: dialect.line(
            _line(input, between).removesuffix("\n")
        ),
    ),
}

OUTPUTS = {
    "exit_code": Way(
        kind="program", sentence="Outputs by exit status, where 0 is true.", meaning=_ends_well
    ),
    "argument": Way(
        kind="function",
        sentence="Outputs by modifying its first argument.",
        worker_orders={"output_in": "argument"},
    ),
    "raises": Way(sentence="Raises an error for false, and none for true.", meaning=_ends_well),
    "status": Way(
        kind="program", sentence="Outputs its number as the exit status.", meaning=_status
    ),
}

TERMS = {
    "from_0": Way(sentence="Gives the nth term, counting from 0.", rarity=1),
    "from_1": Way(sentence="Gives the nth term, counting from 1.", rarity=1),
    "first": Way(sentence="Gives the first n terms.", rarity=1),
    "all": Way(sentence="Gives the terms without end.", rarity=1, worker_orders={"endless": True}),
}
