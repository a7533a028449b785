"""The terms of a sequence, in each of the ways that an answer may give them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from golfcheck.core.notation.literals import as_text, briefly
from golfcheck.core.outcomes import UNSTATED, Outcome, Printed, Raised, Stopped
from golfcheck.core.values import Input, Opaque, plain
from golfcheck.rules.compare.printed import as_values, trimmed

_FEW = 24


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
        first = (self.known[place] for place in list(self.known)[:_FEW])
        texts = (t.text.strip() if isinstance(t, Printed) else as_text(t) for t in first)
        return not any(re.search(r"[\s,\[]", text) for text in texts)

    def split(self, text: str, *, is_whole: bool) -> list[str]:
        """The terms in printed text. Unless it `is_whole`, the last may have been cut short."""
        text = self.as_lines(text).lstrip("\n")
        if self._are_words:
            text = text.replace(",", " ")
            parts, is_ended = text.split(), text[-1:].isspace()
            return parts if is_whole or is_ended else parts[:-1]
        parts = text.split("\n")
        return parts if is_whole and parts[-1] else parts[:-1]

    def last_of(self, got: Outcome, input: Input) -> Outcome:
        """The input's term, from an output that should be all the terms up to it."""
        if isinstance(got, Raised | Stopped):
            return got
        count, terms = self.place(input) + 1, self._listed(got)
        if terms is None or len(terms) != count:
            return got if isinstance(got, Printed) and got.status else _not_the_first(got, count)
        for place, term in enumerate(terms[:-1]):
            expected = self.known.get(place, term)
            if (
                expected is not term
                and expected != term
                and not self.accepts((place + self.first_index,), expected, term)
            ):
                return _not_the_first(got, count, f": term {place + 1} is wrong")
        return terms[-1]

    def _listed(self, got: Outcome) -> list[Any] | None:
        if not isinstance(got, Printed):
            return terms if type(terms := plain(got)) is list else None
        if got.text.lstrip().startswith(("[", "(")) and "\n" not in got.text.strip():
            return self._listed(next(as_values(got.text, None), None))
        return list(map(Printed, self.split(trimmed(got.text), is_whole=True)))


def _not_the_first(got: Outcome, count: int, cause: str = "") -> Opaque:
    shown = briefly(got.text if isinstance(got, Printed) else got)
    return Opaque(f"{shown}, which is not the first {count} term(s){cause}")
