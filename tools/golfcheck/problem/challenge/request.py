"""What a command line says of a problem, in place of a workspace or on top of one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from string import ascii_lowercase

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.flow import flow

_NAMED = r"(?s)([^\W\d]\w*)\s*(?:=|:(?=\s*\{))(.*)"
_BOUNDS = r"\s*(-?[\w.()]+?)\s*\.\.\s*(-?[\w.()+*\s-]+)"


@dataclass(frozen=True, kw_only=True)
class Request:
    cases: str = ""  # a problem's name, or a file, or nothing
    text: str | None = None  # the content of that file, if it cannot be read again
    references: tuple[str, ...] = ()
    ranges: tuple[str, ...] = ()
    compare: str | None = None
    sequence: bool = False
    io: str | None = None
    random: str | None = None
    forbid: str | None = None
    allow: str | None = None
    prints: str | None = None  # a file that has the output of a problem with no input
    hooks: str | None = None  # a Python file to run as its hooks
    lines: str | None = None  # the only lines of a pasted text to read, as in "31-44"
    given: tuple[str, ...] = ()  # arguments that stand before those of each pasted case
    accept: bool = False  # the user vouches for a reading that is guessed

    def flags(self) -> tuple[str, ...]:
        """The words that ask for all this, but for the cases."""
        words = []
        for flag, values in ("ref", self.references), ("range", self.ranges), ("given", self.given):
            for value in values:
                words += [f"--{flag}", value]
        for flag in ("lines", "compare", "io", "random", "forbid", "allow", "prints", "hooks"):
            if getattr(self, flag) is not None:
                words += [f"--{flag}", getattr(self, flag)]
        words += [f"--{flag}" for flag in ("sequence", "accept") if getattr(self, flag)]
        return tuple(words)

    def keys(self, names: Sequence[str]) -> Iterator[tuple[str, str, str]]:
        """The case file's keys that it sets: each with its flag, and its value as YAML.

        `names` are those of the parameters, if the cases have given them any.
        """
        if self.ranges:
            yield "inputs", "--range", self._inputs(names)
        if self.compare:
            yield "compare", "--compare", _comparison(self.compare)
        if self.sequence:
            yield "sequence", "--sequence", "true"
        if self.io:
            yield "io", "--io", flow(self.io)
        if self.random:
            yield "random", "--random", flow(self.random)
        given = {"forbid": self.forbid, "allow": self.allow}
        rules = {rule: chars for rule, chars in given.items() if chars is not None}
        if rules:
            yield "rules", f"--{next(iter(rules))}", flow(rules)

    def _inputs(self, names: Sequence[str]) -> str:
        if self.ranges == ("infer",):
            return "infer"
        pairs = (f"{flow(name)}: {span}" for name, span in self._parameters(names))
        return f"{{{', '.join(pairs)}}}"

    def are_texts(self, names: Sequence[str]) -> list[bool] | None:
        """For each parameter, whether its range is text; or None, if no range is given."""
        if self.ranges in ((), ("infer",)):
            return None
        spans = (span for _, span in self._parameters(names))
        return [bool(re.match(r"\{\s*(text|pattern|lines)\b", span)) for span in spans]

    def _parameters(self, names: Sequence[str]) -> list[tuple[str, str]]:
        """The name of each, and its range as YAML."""
        if len(names) != len(self.ranges):
            names = _stock_names(len(self.ranges))
        given = [_named_range(text) for text in self.ranges]
        if {name for name, _ in given} == set(names):  # then they may come in any order
            given.sort(key=lambda pair: names.index(pair[0]))
        return [(own or name, span) for name, (own, span) in zip(names, given, strict=True)]


def _stock_names(count: int) -> list[str]:
    if count == 1:
        return ["n"]
    return list(islice(cycle(ascii_lowercase), count))


def _comparison(text: str) -> str:
    """As YAML, where `float:1e-6` needs a space and braces."""
    spaced = re.sub(r":\s*", ": ", text, count=1)
    if ":" in text and not text.lstrip().startswith("{"):
        return f"{{{spaced}}}"
    return spaced


def _named_range(text: str) -> tuple[str, str]:
    """The name that a --range may start with, as in `n=1..9`, and its range as YAML."""
    name = ""
    span = text.strip()
    if named := re.fullmatch(_NAMED, span):
        name = named[1]
        span = named[2].strip()
    if bounds := re.fullmatch(_BOUNDS, span):
        kind = "float" if re.search(r"\d\.\d", f"{bounds[1]} {bounds[2]}") else "int"
        return name, f"{{{kind}: {span}}}"
    if ":" not in span:
        advice = "write 1..999, or a range such as '{text: abc, length: 0..5}', or infer"
        raise GolfcheckError(f'"{text}" is no range; {advice}', "--range")
    if span.startswith("{"):
        return name, span
    return name, f"{{{span}}}"
