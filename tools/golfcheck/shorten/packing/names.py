"""The names of variables that compress best.

Deflate codes common letters in fewer bits, and repeats in fewer still, so names matter.
"""

import ast
import re
from collections import Counter
from itertools import accumulate, chain, islice
from random import Random
from string import ascii_letters
from typing import Any, cast

from golfcheck.shorten.budget import Budget
from golfcheck.shorten.packing import wrappers
from golfcheck.shorten.syntax.names import renaming, reserved, variables
from golfcheck.shorten.syntax.program import Program, short_names
from golfcheck.shorten.syntax.trees import is_same

_STALE = 30_000  # renamings in a row that gain nothing, after which the search ends
_STALE_FOR_EACH = 1000  # variable, where there are few
_COMMON_LETTERS = 24
_FINALISTS = 8
_UPHILL = 0.01
_SAMPLED = 0.1  # of the namings that are about as good as the best, which zopfli gets
_PLACEHOLDERS = range(0x4E00, 0x9FA5)  # letters to Python, which mark where the names go


class Namings:
    """The source keeps its own layout if that compresses better than the tightest one."""

    def __init__(self, source: bytes, program: Program) -> None:
        self.variables = variables(program)[: len(_PLACEHOLDERS)]
        self.kept = reserved(program, self.variables)
        text = program.edited({}).decode()
        self.marks = list(
            islice((n for n in _PLACEHOLDERS if chr(n) not in text), len(self.variables))
        )
        marked = dict(zip(self.variables, map(chr, self.marks), strict=True))
        self.template = program.edited(renaming(program, marked)).decode()
        own = self._marked(source)
        if is_same(own, self.template.encode()) and self._score(source) <= self._score(
            text.encode()
        ):
            self.template = own.decode()
        common = Counter(re.findall("[A-Za-z_]", self.template)) + Counter(ascii_letters)
        self.letters = [letter for letter, _ in common.most_common() if letter not in self.kept]

    def _marked(self, source: bytes) -> bytes:
        """Positions are not to be relied on, as within an f-string, so this needs a check."""
        lines = [0, *accumulate(map(len, source.splitlines(keepends=True)))]
        places = []
        for variable, mark in zip(self.variables, self.marks, strict=True):
            for node in cast(list[Any], variable.mentions):
                at = lines[node.lineno - 1] + node.col_offset
                if isinstance(node, ast.FunctionDef):
                    at += len("def ")
                places.append((at, len(variable.name), chr(mark).encode()))
        for at, size, new in sorted(places, reverse=True):
            source = source[:at] + new + source[at + size :]
        return source

    def source(self, names: list[str]) -> bytes:
        return self.template.translate(dict(zip(self.marks, names, strict=True))).encode()

    def search(self, budget: Budget, share: float) -> list[bytes]:
        """The sources that compress best. zlib, which is quick, picks those that zopfli gets."""
        own = [variable.name for variable in self.variables]
        names = min(own, self._first_names(), key=lambda names: self._score(self.source(names)))
        rng = Random(0)
        cost = least = len(wrappers.by_zlib(self.source(names)))
        scores = {self.source(names): self._score(self.source(names))}
        stale = 0
        while names and stale < min(_STALE, _STALE_FOR_EACH * len(names)) and budget.allows(share):
            stale += 1
            if (other := self._changed(names, rng)) is None:
                continue
            source = self.source(other)
            new = len(wrappers.by_zlib(source))
            # A byte worse is taken now and then, to get off a plateau.
            if new <= cost or (new <= least + 2 and rng.random() < _UPHILL):
                names = other
                cost = new
                if new < least:
                    least = new
                    stale = 0
                if (
                    new <= least + 1
                    and source not in scores
                    and (not stale or rng.random() < _SAMPLED)
                ):
                    scores[source] = self._score(source)
                    budget.tell(
                        f"{len(scores):,} namings tried; about {min(scores.values())} bytes"
                    )
        return sorted(scores, key=scores.__getitem__)[:_FINALISTS]

    def _score(self, source: bytes) -> int:
        return len(
            wrappers.deflated(wrappers.Payload(source), wrappers.by_zopfli(source, 5, False))
        )

    def _first_names(self) -> list[str]:
        names: list[str] = []
        for variable in self.variables:
            pairs = zip(self.variables, names, strict=False)
            barred = self.kept | {name for other, name in pairs if other.meets(variable)}
            names.append(next(n for n in chain(self.letters, short_names()) if n not in barred))
        return names

    def _changed(self, names: list[str], rng: Random) -> list[str] | None:
        """One variable takes another letter, and those that had it take the variable's."""
        place = rng.randrange(len(names))
        letter = rng.choice(rng.choice([self.letters[:_COMMON_LETTERS] or names, names]))
        moved = self.variables[place]
        new = list(names)
        for n, variable in enumerate(self.variables):
            if names[n] == letter and variable.meets(moved):
                new[n] = names[place]
        new[place] = letter
        for n, variable in enumerate(self.variables):
            others = (v for m, v in enumerate(self.variables) if m != n and new[m] == new[n])
            if new[n] != names[n] and any(map(variable.meets, others)):
                return None
        return new
