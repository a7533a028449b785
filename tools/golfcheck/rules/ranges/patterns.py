"""`{pattern: "[a-z]{1,6}( [a-z]{1,6})*"}`."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, ClassVar, Self

from golfcheck.core.notation.flow import flow
from golfcheck.rules.ranges.automaton import Automaton, automaton_of
from golfcheck.rules.ranges.base import ROOM, Narrowed, ReadRange
from golfcheck.rules.ranges.keys import (
    LENGTH_SCHEMA,
    Empty,
    Fields,
    describe_bounds,
    read_count,
    with_key,
)
from golfcheck.rules.ranges.sampling import length_at, random_length_share
from golfcheck.rules.ranges.sizes import COUNTLESS, total
from golfcheck.rules.ranges.texts import Texts

_LONGEST = 100_000  # each length up to it may have to be counted
_OPEN_END = 60  # how far beyond the shortest a random text goes, where nothing bounds its length
_SHORT = 40  # a text from which every run of characters can be tried away
# How many characters of each group a random text draws on. A few give repeats and ties.
_VARIETIES = (2, 3, COUNTLESS, COUNTLESS, COUNTLESS)

Pick = Callable[[int, dict[str, int]], str]
"""Chooses the character at a position, from one of the groups that may stand there."""


@dataclass(frozen=True)
class Patterns(Narrowed):
    """The texts that match as a whole."""

    wide: Texts
    pattern: str
    automaton: Automaton
    written_length: tuple[int, int] | None

    key = "pattern"
    schema: ClassVar = {
        "pattern": {
            "description": "Text that matches this regular expression.",
            "type": ["string", "number", "boolean"],
        },
        "length": LENGTH_SCHEMA | {"default": None},
    }

    @classmethod
    def read(cls, fields: Fields, read_range: ReadRange) -> Self:
        pattern = fields["pattern"].text("a pattern")
        try:
            automaton = automaton_of(pattern)
        except ValueError as error:
            raise fields["pattern"].error(f"cannot generate this pattern: {error}") from None
        written_length = None
        shortest = 0
        longest = COUNTLESS
        if "length" in fields:
            written_length = read_count(fields["length"])
            shortest, longest = written_length
            if longest > _LONGEST:
                raise fields["length"].error(f"a pattern's length can be {_LONGEST:,} at most")
        if automaton.longest is not None:
            longest = min(longest, automaton.longest)
        shortest_match = next(filter(automaton.has_length, range(shortest, longest + 1)), None)
        if shortest_match is None:
            raise Empty.at(fields["length"], "no text of this length matches the pattern")
        wide = Texts.over(automaton.alphabet or " ", shortest_match, longest)
        return cls(wide, pattern, automaton, written_length)

    def describe(self) -> str:
        described = f"{{pattern: {flow(self.pattern)}}}"
        if not self.written_length:
            return described
        return with_key(described, f"length: {describe_bounds(*self.written_length)}")

    def warnings(self) -> Iterable[str]:
        return ()

    @property
    def lengths(self) -> tuple[int, int] | None:
        if self.wide.longest == COUNTLESS:
            return None
        return self.wide.lengths

    @cached_property
    def size(self) -> int:
        if not self.lengths:
            return COUNTLESS
        return total(islice(self.automaton.counts(), self.wide.shortest, self.wide.longest + 1))

    def size_of_length(self, length: int) -> int:
        return min(next(islice(self.automaton.counts(), length, None)), COUNTLESS)

    def __contains__(self, value: Any) -> bool:
        fits = type(value) is str and self.wide.shortest <= len(value) <= self.wide.longest
        return fits and self.automaton.matches(value)

    def of_weight(self, weight: int) -> Iterator[str]:
        """Depth first, with a stack of its own, since a long text would overflow Python's."""
        automaton = self.automaton
        length = self.wide.shortest + weight
        if length > self.wide.longest or not automaton.has_length(length):
            return

        def longer(text: str, state: int) -> Iterator[tuple[str, int]]:
            ways = automaton.ways(state, length - len(text)).items()
            return ((text + char, target) for group, target in ways for char in group)

        stack: list[Iterator[tuple[str, int]]] = [iter([("", 0)])]
        while stack:
            step = next(stack[-1], None)
            if step is None:
                stack.pop()
                continue
            text, state = step
            if len(text) == length:
                yield text
            else:
                stack.append(longer(text, state))

    @cached_property
    def _usual_lengths(self) -> list[int]:
        """Those that a text can have, as far as random ones go."""
        shortest = self.wide.shortest
        longest = self.wide.longest
        if longest == COUNTLESS:
            longest = shortest + _OPEN_END
        lengths = range(shortest, min(longest, shortest + ROOM) + 1)
        return list(filter(self.automaton.has_length, lengths))

    def _last_within(self, room: int) -> int:
        """The place of the greatest usual length that there is room for."""
        return max(0, bisect_right(self._usual_lengths, room) - 1)

    def _walk(self, length: int, pick: Pick) -> str:
        """A match of this length, one character after another."""
        state = 0
        text = []
        for place in range(length):
            ways = self.automaton.ways(state, length - place)
            char = pick(place, ways)
            text.append(char)
            state = ways[self.automaton.group_of(char)]
        return "".join(text)

    def ends(self, room: int) -> list[str]:
        last = self._last_within(room)
        lengths = dict.fromkeys(self._usual_lengths[n] for n in (0, last, min(1, last)))
        return [self._walk(length, pick) for length in lengths for pick in (_first, _last)]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> str:
        if length_share is None:
            length_share = random_length_share(rng)
        length = self._usual_lengths[length_at(length_share, 0, self._last_within(room))]
        variety = rng.choice(_VARIETIES)

        def pick(_: int, ways: dict[str, int]) -> str:
            """The larger of two groups is likelier, but not by as much as it is larger."""
            groups = list(ways)
            one = groups[int(rng.random() * len(groups))]
            other = groups[int(rng.random() * len(groups))]
            group = max(one, other, key=len)
            return group[int(rng.random() * min(variety, len(group)))]

        return self._walk(length, pick)

    def fitted(self, value: str) -> str:
        """It keeps each character that can stay in its place."""
        if value in self:
            return value
        lengths = self._usual_lengths
        length = lengths[min(bisect_left(lengths, len(value)), len(lengths) - 1)]

        def pick(place: int, ways: dict[str, int]) -> str:
            char = value[place : place + 1]
            if self.automaton.group_of(char) in ways:
                return char
            return _first(place, ways)

        return self._walk(length, pick)

    def simpler(self, value: str) -> Iterable[str]:
        """Only a run that is a whole part of the pattern can go, wherever that starts."""
        if len(value) <= _SHORT:
            for length in range(len(value), 0, -1):
                for start in range(len(value) - length + 1):
                    rest = value[:start] + value[start + length :]
                    if rest in self:
                        yield rest
        yield from super().simpler(value)


def _first(_: int, ways: dict[str, int]) -> str:
    return next(iter(ways))[0]


def _last(_: int, ways: dict[str, int]) -> str:
    return next(reversed(ways))[-1]
