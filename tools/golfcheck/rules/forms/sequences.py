"""The terms of a sequence, in each of the ways that an answer may give them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from golfcheck.core.errors import plural
from golfcheck.core.notation.literals import as_text, briefly
from golfcheck.core.outcomes import UNSTATED, Outcome, Printed, Raised, Stopped
from golfcheck.core.values import Input, Opaque, plain
from golfcheck.rules.compare.printed import as_values, trimmed

_FEW = 24  # terms that are looked at, to see how they can be told apart in printed text


@dataclass(frozen=True)
class Terms:
    """What is known of a sequence. Each input has one argument, its index."""

    first_index: int
    known: dict[int, Outcome]  # by place, from 0. It grows as a reference gives more
    accepts: Callable[[Input, Outcome, Outcome], bool]
    as_lines: Callable[[str], str] = str  # see `Dialect.as_lines`

    def place(self, input: Input) -> int:
        """How many terms come before the input's. Raises ValueError if it is no index."""
        [index] = input
        if type(index) is not int or index < self.first_index:
            raise ValueError
        return index - self.first_index

    def learn(self, inputs: Sequence[Input], results: Sequence[Outcome]) -> None:
        for input, result in zip(inputs, results, strict=True):
            if result is not UNSTATED and not isinstance(result, Raised):
                with suppress(ValueError):
                    self.known.setdefault(self.place(input), result)

    @property
    def _are_words(self) -> bool:
        for term in list(self.known.values())[:_FEW]:
            text = term.text.strip() if isinstance(term, Printed) else as_text(term)
            if re.search(r"[\s,\[]", text):
                return False
        return True

    def split(self, text: str, *, is_whole: bool) -> list[str]:
        """The terms in printed text. Unless it `is_whole`, the last may have been cut short."""
        text = self.as_lines(text).lstrip("\n")
        if self._are_words:
            text = text.replace(",", " ")
            parts = text.split()
            has_its_last = is_whole or text[-1:].isspace()
        else:
            parts = text.split("\n")
            has_its_last = is_whole and parts[-1] != ""
        return parts if has_its_last else parts[:-1]

    def last_of(self, got: Outcome, input: Input) -> Outcome:
        """The input's term, from an output that should be all the terms up to it."""
        if isinstance(got, Raised | Stopped):
            return got
        count = self.place(input) + 1
        terms = self._listed(got)
        if terms is None or len(terms) != count:
            has_crashed = isinstance(got, Printed) and got.status
            return got if has_crashed else _not_the_first(got, count)
        for place, term in enumerate(terms[:-1]):
            if place not in self.known or self.known[place] == term:
                continue
            if not self.accepts((place + self.first_index,), self.known[place], term):
                return _not_the_first(got, count, f": term {place + 1} is wrong")
        return terms[-1]

    def _listed(self, got: Outcome) -> list[Any] | None:
        if not isinstance(got, Printed):
            terms = plain(got)
            return terms if type(terms) is list else None
        if got.text.lstrip().startswith(("[", "(")) and "\n" not in got.text.strip():
            return self._listed(next(as_values(got.text, None), None))
        return list(map(Printed, self.split(trimmed(got.text), is_whole=True)))


def _not_the_first(got: Outcome, count: int, cause: str = "") -> Opaque:
    shown = briefly(got.text if isinstance(got, Printed) else got)
    return Opaque(f"{shown}, which is not the first {plural(count, 'term')}{cause}")
