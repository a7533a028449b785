"""`{text: RBGY, length: 0..6}`."""

import re
import string
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.core.notation.flow import flow
from golfcheck.rules.ranges.base import ReadRange
from golfcheck.rules.ranges.choice import Choice
from golfcheck.rules.ranges.keys import Fields, read_count
from golfcheck.rules.ranges.series import SERIES_SCHEMA, Series

# What people write for a run of characters, from their habits with patterns and with bounds.
_RUN = re.compile(r"[a-z](?:-|\.\.)[a-z]|[A-Z](?:-|\.\.)[A-Z]|[0-9](?:-|\.\.)[0-9]|[ !]-~|\\[dw]")
_CLASSES = {r"\d": string.digits, r"\w": f"{string.ascii_letters}{string.digits}_"}
_LISTED = re.compile(r"\w(, ?|\|)\w(?:\1\w)*")

_MOST_BY_A_BYTE = 32  # letters among which one random byte chooses fairly enough


@dataclass(frozen=True)
class Texts(Series):
    """Strings over an alphabet, which is `written` character by character."""

    written: str

    key = "text"
    types = frozenset({str})
    pack = staticmethod("".join)
    schema: ClassVar = {
        "text": {
            "description": "Strings over this alphabet.",
            "type": ["string", "number", "boolean"],
            "minLength": 1,
        },
        **SERIES_SCHEMA,
    }

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
        written = fields["text"].text("an alphabet")
        if not written:
            raise fields["text"].error("the alphabet is empty")
        return cls.over(written, *read_count(fields["length"]))

    @classmethod
    def over(cls, alphabet: str, shortest: int, longest: int) -> Self:
        return cls(Choice(tuple(dict.fromkeys(alphabet))), shortest, longest, alphabet)

    def describe(self) -> str:
        return self._described(flow(self.written))

    def warnings(self) -> Iterator[str]:
        meant = _likely_meant(self.written)
        if meant != self.written:
            letters = ", ".join(map(repr, dict.fromkeys(self.written)))
            yield (
                f"the alphabet {flow(self.written)} is just the {self.of.size} characters "
                f"{letters}; if you meant {flow(meant)}, write {self._described(flow(meant))}, "
                "and if not, put the characters in another order"
            )

    def __contains__(self, value: Any) -> bool:
        fits = type(value) is str and self.shortest <= len(value) <= self.longest
        return fits and not value.strip(self.written)

    def fitted(self, value: str) -> Any:
        if value in self:
            return value
        return super().fitted(value)

    def ranks(self, value: str) -> Iterable[int]:
        return chain([0], map(self._letters.index, value))

    @cached_property
    def _letters(self) -> str:
        return "".join(dict.fromkeys(self.written))

    def _varied(self, rng: Random, length: int, room: int, length_share: float | None) -> Any:
        if len(self._letters) > _MOST_BY_A_BYTE:
            return super()._varied(rng, length, room, length_share)
        # Translating random bytes is ten times as quick as drawing each character.
        return rng.randbytes(length).decode("latin-1").translate(self._letter_by_byte)

    @cached_property
    def _letter_by_byte(self) -> str:
        return (self._letters * 256)[:256]

    def why_not_on_a_line(self, *, as_word: bool) -> str | None:
        if as_word and self.shortest == 0:
            return "the items of a list on a line cannot be empty; start the length at 1"
        return self.of.why_not_on_a_line(as_word=as_word)


def _likely_meant(alphabet: str) -> str:
    """`abc` for `a-c`, `[a-c]+` or `a, b, c`. Any other alphabet means what it says."""
    spelled_out = _RUN.sub(_spelled_out, alphabet)
    if spelled_out != alphabet:
        return re.sub(r"^\[(.*)\][*+]?$", r"\1", spelled_out)
    listed = _LISTED.fullmatch(alphabet)
    if listed:
        return alphabet.replace(listed[1], "")
    return alphabet


def _spelled_out(run: re.Match[str]) -> str:
    text = run[0]
    if text in _CLASSES:
        return _CLASSES[text]
    if text[0] > text[-1]:  # no run goes backwards
        return text
    return "".join(map(chr, range(ord(text[0]), ord(text[-1]) + 1)))
