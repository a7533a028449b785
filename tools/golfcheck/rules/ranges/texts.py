"""`{text: RBGY, length: 0..6}`."""

import re
import string
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.nodes import Node
from golfcheck.rules.ranges.base import Range
from golfcheck.rules.ranges.bounds import read_count
from golfcheck.rules.ranges.choice import Choice
from golfcheck.rules.ranges.series import SERIES_SCHEMA, Series

# What people write for a run of characters, from their habits with patterns and with bounds.
_RUN = re.compile(r"[a-z](?:-|\.\.)[a-z]|[A-Z](?:-|\.\.)[A-Z]|[0-9](?:-|\.\.)[0-9]|[ !]-~|\\[dw]")
_CLASSES = {r"\d": string.digits, r"\w": f"{string.ascii_letters}{string.digits}_"}
_LISTED = re.compile(r"\w(, ?|\|)\w(?:\1\w)*")


@dataclass(frozen=True)
class Texts(Series):
    """Strings over an alphabet, which is `written` character by character."""

    written: str

    key = "text"
    schema: ClassVar = {
        "text": {
            "description": "Strings over this alphabet.",
            "type": ["string", "number", "boolean"],
            "minLength": 1,
        },
        **SERIES_SCHEMA,
    }

    @classmethod
    def read(cls, fields: Mapping[str, Node], read_range: Callable[[Node], Range]) -> Self:
        if not (written := fields["text"].text("an alphabet")):
            raise fields["text"].error("the alphabet is empty")
        return cls.over(written, *read_count(fields["length"]))

    @classmethod
    def over(cls, alphabet: str, shortest: int, longest: int) -> Self:
        return cls(Choice(tuple(dict.fromkeys(alphabet))), shortest, longest, alphabet)

    def describe(self) -> str:
        return self._described(flow(self.written))

    def warnings(self) -> Iterator[str]:
        meant = _RUN.sub(_spelled_out, self.written)
        if meant != self.written:
            meant = re.sub(r"^\[(.*)\][*+]?$", r"\1", meant)
        elif listed := _LISTED.fullmatch(meant):
            meant = meant.replace(listed[1], "")
        if meant != self.written:
            letters = ", ".join(map(repr, dict.fromkeys(self.written)))
            yield (
                f"the alphabet {flow(self.written)} is just the {self.of.size} characters "
                f"{letters}; if you meant {flow(meant)}, write {self._described(flow(meant))}, "
                "and if not, put the characters in another order"
            )

    def pack(self, items: Iterable[str]) -> str:
        return "".join(items)

    def __contains__(self, value: Any) -> bool:
        fits = type(value) is str and self.shortest <= len(value) <= self.longest
        return fits and not value.strip(self.written)

    def fitted(self, value: str) -> Any:
        return value if value in self else super().fitted(value)

    def ranks(self, value: str) -> Iterable[int]:
        return chain([0], map(self._letters.index, value))

    @cached_property
    def _letters(self) -> str:
        return "".join(dict.fromkeys(self.written))

    def _varied(self, rng: Random, length: int, room: int, *, like_lengths: bool) -> Any:
        if len(self._letters) > 32:  # too many for a byte to choose among them fairly
            return super()._varied(rng, length, room, like_lengths=like_lengths)
        # Translating random bytes is ten times as quick as drawing each character.
        return rng.randbytes(length).decode("latin-1").translate(self._letter_by_byte)

    @cached_property
    def _letter_by_byte(self) -> str:
        return (self._letters * 256)[:256]

    @property
    def is_text(self) -> bool:
        return True

    def why_not_on_a_line(self, *, as_word: bool) -> str | None:
        if as_word and self.shortest == 0:
            return "the items of a list on a line cannot be empty; start the length at 1"
        return self.of.why_not_on_a_line(as_word=as_word)


def _spelled_out(run: re.Match[str]) -> str:
    text = run[0]
    return _CLASSES.get(text) or "".join(map(chr, range(ord(text[0]), ord(text[-1]) + 1))) or text
