"""What a command line says of a problem, in place of a workspace or on top of one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.flow import flow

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
        pairs = [("ref", file) for file in self.references] + [("range", r) for r in self.ranges]
        pairs += [("given", value) for value in self.given]
        keys = ("lines", "compare", "io", "random", "forbid", "allow", "prints", "hooks")
        pairs += [(key, value) for key in keys if (value := getattr(self, key)) is not None]
        words = [word for key, value in pairs for word in (f"--{key}", value)]
        switches = [f"--{key}" for key in ("sequence", "accept") if getattr(self, key)]
        return (*words, *switches)

    def keys(self, names: Sequence[str]) -> Iterator[tuple[str, str, str]]:
        """The case file's keys that it sets: each with its flag, and its value as YAML.

        `names` are those of the parameters, if the cases have given them any.
        """
        if self.ranges:
            yield "inputs", "--range", self._inputs(names)
        if self.compare:
            has_argument = ":" in self.compare and not self.compare.lstrip().startswith("{")
            spaced = re.sub(r":\s*", ": ", self.compare, count=1)
            yield "compare", "--compare", f"{{{spaced}}}" if has_argument else spaced
        if self.sequence:
            yield "sequence", "--sequence", "true"
        for key in ("io", "random"):
            if word := getattr(self, key):
                yield key, f"--{key}", flow(word)
        rules = {k: v for k in ("forbid", "allow") if (v := getattr(self, k)) is not None}
        if rules:
            yield "rules", f"--{next(iter(rules))}", flow(rules)

    def _inputs(self, names: Sequence[str]) -> str:
        if self.ranges == ("infer",):
            return "infer"
        count = len(self.ranges)
        if len(names) != count:
            names = ["n"] if count == 1 else [chr(ord("a") + place % 26) for place in range(count)]
        given = [_named_range(text) for text in self.ranges]
        if {name for name, _ in given} == set(names):  # then they may come in any order
            given.sort(key=lambda pair: list(names).index(pair[0]))
        pairs = (
            f"{flow(own or name)}: {span}" for name, (own, span) in zip(names, given, strict=True)
        )
        return f"{{{', '.join(pairs)}}}"

    @property
    def are_texts(self) -> list[bool] | None:
        """For each parameter, whether its range is text; or None, if no range is given."""
        if self.ranges in ((), ("infer",)):
            return None
        spans = (_named_range(text)[1] for text in self.ranges)
        return [bool(re.match(r"\{\s*(text|pattern|lines)\b", span)) for span in spans]


def _named_range(text: str) -> tuple[str, str]:
    """The name that a --range may start with, as in `n=1..9`, and its range as YAML."""
    named = re.fullmatch(r"(?s)\s*([^\W\d]\w*)\s*(?:=|:(?=\s*\{))(.*)", text)
    name, span = (named[1], named[2].strip()) if named else ("", text.strip())
    if bounds := re.fullmatch(_BOUNDS, span):
        kind = "float" if re.search(r"\d\.\d", f"{bounds[1]} {bounds[2]}") else "int"
        return name, f"{{{kind}: {span}}}"
    if ":" not in span:
        advice = "write 1..999, or a range such as '{text: abc, length: 0..5}', or infer"
        raise GolfcheckError(f'"{text}" is no range; {advice}', "--range")
    return name, span if span.startswith("{") else f"{{{span}}}"
