"""The one table of options. The YAML keys, the flags, the schema, hints and posts come from it."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Any

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.nodes import Node
from golfcheck.core.outcomes import Verdict
from golfcheck.rules.forms.option import (
    FlagsOption,
    Option,
    OrderOption,
    TakesOption,
    VerdictOption,
    Way,
)
from golfcheck.rules.forms.spellings import SPELLINGS
from golfcheck.rules.forms.ways import CALLS, INPUTS, OUTPUTS, PASSINGS, TERMS

_KINDS = {"function": Way(kind="function"), "program": Way(kind="program"), "answer": Way()}
_FAILURES = {v.value: Way() for v in Verdict if v not in (Verdict.PASS, Verdict.UNVERIFIED)}
_SPELLINGS = {
    name: Way(sentence=f"Gives its output as {spelling.phrase}.")
    for name, spelling in SPELLINGS.items()
}


def _option(option: Option) -> Any:
    return field(default=None, metadata={"option": option})


@dataclass(frozen=True, kw_only=True)
class Options:
    """How one answer departs from the defaults: an entry of `answers`, with `kind` for its `as`."""

    kind: str | None = _option(
        Option("as", "Take the file as this, where that is not plain.", _KINDS, is_a_form=False)
    )
    call: str | None = _option(
        Option(
            "call",
            "Pass arguments one at a time, in one list, out of one, or in one string.",
            CALLS,
        )
    )
    order: tuple[str | int, ...] | None = _option(
        OrderOption(
            "order", "Pass arguments in this order, by name or by position from 1.", metavar="A,B"
        )
    )
    input: str | None = _option(Option("input", "Give a program its input in this way.", INPUTS))
    output: str | None = _option(
        Option("output", "Take this as the output, and not what is returned or printed.", OUTPUTS)
    )
    python: str | None = _option(
        Option("python", "Run on this version or path of Python.", metavar="V", is_a_form=False)
    )
    language: str | None = _option(
        Option(
            "language",
            "Use this language, whatever the extension.",
            metavar="NAME",
            is_a_form=False,
        )
    )
    verdict: Verdict | None = _option(
        VerdictOption(
            "verdict",
            "Expect this failure, which the answer is kept as an example of.",
            _FAILURES,
            is_a_form=False,
        )
    )
    takes: tuple[str, ...] | None = _option(
        TakesOption(
            "takes", "Give a form for each argument, or one for all.", _SPELLINGS, "FORM,FORM"
        )
    )
    gives: str | None = _option(
        Option("gives", "Read the result in this form.", _SPELLINGS, "FORM")
    )
    separator: str | None = _option(
        Option("separator", "Put this between arguments on one line.", metavar="TEXT")
    )
    terms: str | None = _option(
        Option("terms", "Say which terms of a sequence the answer gives.", TERMS)
    )
    header: str | None = _option(
        Option("header", "Put these lines before the source. They are not counted.", metavar="CODE")
    )
    footer: str | None = _option(
        Option("footer", "Put these lines after the source. They are not counted.", metavar="CODE")
    )
    tool_flags: str | None = _option(
        FlagsOption("flags", "Give the language's tool these flags, such as -p.", metavar="FLAGS")
    )
    passing: str | None = _option(
        Option("passing", "Call a function in this way, which is its language's own.", PASSINGS)
    )

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            if value := getattr(self, name):
                object.__setattr__(self, name, option.checked(value))

    def over(self, base: "Options") -> "Options":
        """These options, with `base` filling in what they leave open."""
        merged = copy(base)  # and not `replace`, which would check every value again
        vars(merged).update({name: value for name, value in vars(self).items() if value})
        return merged

    def flags(self) -> list[str]:
        """The command-line flags that ask for these options."""
        words = []
        for option, value in _given(self):
            words += [f"--{option.key}", option.to_flag(value)]
        return words


OPTIONS: Mapping[str, Option] = {field.name: field.metadata["option"] for field in fields(Options)}
"""Each option, by its name in `Options`."""


def _given(options: Options) -> list[tuple[Option, Any]]:
    values = vars(options)
    return [(option, values[name]) for name, option in OPTIONS.items() if values[name]]


def ways_of(options: Options) -> list[Way]:
    return [option.way(value) for option, value in _given(options)]


def forms_of(options: Options) -> dict[str, Any]:
    """The options that are forms, by their keys."""
    return {option.key: value for option, value in _given(options) if option.is_a_form}


def sentences(options: Options) -> list[str]:
    """The forms in words, but for a header and a footer."""
    separator = "spaces"
    if options.separator and options.separator != " ":
        separator = f'"{options.separator}"'
    said = filter(None, (way.sentence for way in ways_of(options)))
    return [sentence.replace("{separator}", separator) for sentence in said]


def read_options(node: Node) -> Options:
    """An entry of `answers`."""
    names = {option.key: name for name, option in OPTIONS.items()}
    options = Options()
    for key, entry in node.fields("an answer's options", names).items():
        option = OPTIONS[names[key]]
        value = option.from_yaml(entry)
        try:
            options = replace(options, **{names[key]: option.checked(value)})
        except GolfcheckError as error:
            raise entry.error(error.message) from None
    return options


def write_options(options: Options) -> str:
    """The inverse of `read_options`."""
    entries = (f"{option.key}: {option.to_yaml(value)}" for option, value in _given(options))
    return f"{{{', '.join(entries)}}}"
