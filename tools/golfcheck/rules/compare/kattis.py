"""`{kattis: FLAGS}`: the default output validator of Kattis's problem package format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import isfinite
from typing import Any, ClassVar, Self

from golfcheck.core.cases import Hooks
from golfcheck.core.notation.nodes import Node
from golfcheck.core.outcomes import encode
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.tolerance import NUMERAL

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}


@dataclass(frozen=True)
class Flags:
    """What the validator is told. Without a tolerance, numbers are words like any other."""

    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: float | None = None
    relative: float | None = None
    unknown: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        found: dict[str, Any] = {"unknown": ()}
        pending = list(words)
        while pending:
            word = pending.pop(0)
            amount = _number(pending[0]) if pending else None
            if word in _SWITCHES:
                found[word] = True
            elif word in _TOLERANCES and amount is not None and amount >= 0:
                found |= dict.fromkeys(_TOLERANCES[word], amount)
                del pending[0]
            else:
                found["unknown"] += (word,)
        return cls(**found)

    def and_also(self, other: "Flags") -> "Flags":
        """Flags that accept only what both do."""

        def least(one: float | None, other: float | None) -> float | None:
            return None if one is None or other is None else min(one, other)

        return replace(
            self,
            case_sensitive=self.case_sensitive or other.case_sensitive,
            space_change_sensitive=self.space_change_sensitive or other.space_change_sensitive,
            absolute=least(self.absolute, other.absolute),
            relative=least(self.relative, other.relative),
        )

    def __str__(self) -> str:
        return " ".join(self._words())

    def _words(self) -> Iterator[str]:
        yield from (switch for switch in _SWITCHES if getattr(self, switch))
        if self.absolute is not None and self.absolute == self.relative:
            yield f"float_tolerance {self.absolute!r}"
            return
        for kind, amount in (("absolute", self.absolute), ("relative", self.relative)):
            if amount is not None:
                yield f"float_{kind}_tolerance {amount!r}"


@dataclass(eq=False)
class Kattis(Comparison):
    flags: Flags = Flags()

    name = "kattis"
    argument: ClassVar = {
        "title": "flags",
        "description": "The flags of Kattis's default output validator, which may be none.",
        "type": "string",
        "examples": ["case_sensitive float_tolerance 1e-6"],
    }

    @classmethod
    def read(cls, node: Node, hooks: Hooks) -> Self:
        flags = Flags.of(node.text('the flags of "kattis"').split())
        if flags.unknown:
            known = ", ".join([*_SWITCHES, *(f"{name} NUMBER" for name in _TOLERANCES)])
            raise node.error(f'cannot read the flag "{flags.unknown[0]}"; use any of: {known}')
        return cls(flags)

    def same_texts(self, expected: str, got: str) -> bool:
        """As bytes, since only ASCII has white space and letter case there."""
        ours = encode(expected)
        theirs = encode(got)
        if self.flags.space_change_sensitive and _spacing(ours) != _spacing(theirs):
            return False
        wanted = ours.split()
        given = theirs.split()
        return len(wanted) == len(given) and all(map(self._same_word, wanted, given))

    def _same_word(self, expected: bytes, got: bytes) -> bool:
        flags = self.flags
        if expected == got or (not flags.case_sensitive and expected.lower() == got.lower()):
            return True
        if flags.absolute is None and flags.relative is None:
            return False
        ours = _number(expected.decode("latin-1"))
        theirs = _number(got.decode("latin-1"))
        if ours is None or theirs is None:
            return False
        absolute = flags.absolute or 0
        relative = flags.relative or 0
        return abs(ours - theirs) <= max(absolute, relative * abs(ours))


def _spacing(text: bytes) -> bytes:
    return re.sub(rb"\S+", b".", text)


def _number(word: str) -> float | None:
    if NUMERAL.fullmatch(word) and isfinite(float(word)):
        return float(word)
    return None
