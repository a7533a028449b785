"""`{pattern: "[a-z]{1,6}( [a-z]{1,6})*"}`."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.nodes import Node
from golfcheck.rules.ranges.base import (
    COUNTLESS,
    ROOM,
    Range,
    length_at,
    random_length_share,
    total,
)
from golfcheck.rules.ranges.bounds import LENGTH_SCHEMA, Empty, describe_bounds, read_count
from golfcheck.rules.ranges.lists import with_key
from golfcheck.rules.ranges.narrowed import Narrowed
from golfcheck.rules.ranges.texts import Texts

if TYPE_CHECKING:
    from golfcheck.rules.ranges.automaton import Automaton

_LONGEST = 100_000
_OPEN_END = 60  # how far beyond the shortest a random text goes, where nothing bounds its length
_SHORT = 40  # a text from which every run of characters can be tried away

Pick = Callable[[int, dict[str, int]], str]
"""Chooses the character at a position, from one of the groups that may stand there."""


@dataclass(frozen=True)
class Patterns(Narrowed):
    """The texts that match as a whole."""

    wide: Texts
    pattern: str
    automaton: "Automaton"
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
    def read(cls, fields: Mapping[str, Node], read_range: Callable[[Node], Range]) -> Self:
        from golfcheck.rules.ranges.automaton import automaton_of

        pattern = fields["pattern"].text("a pattern")
        try:
            automaton = automaton_of(pattern)
        except ValueError as error:
            raise fields["pattern"].error(f"cannot generate this pattern: {error}") from None
        length = read_count(fields["length"]) if "length" in fields else None
        if length and length[1] > _LONGEST:
            raise fields["length"].error(f"a pattern's length can be {_LONGEST:,} at most")
        shortest, longest = length or (0, COUNTLESS)
        longest = longest if automaton.longest is None else min(longest, automaton.longest)
        shortest = next(filter(automaton.has_length, range(shortest, longest + 1)), -1)
        if shortest < 0:
            raise Empty.at(fields["length"], "no text of this length matches the pattern")
        wide = Texts.over(automaton.alphabet or " ", shortest, longest)
        return cls(wide, pattern, automaton, length)

    def describe(self) -> str:
        described, length = f"{{pattern: {flow(self.pattern)}}}", self.written_length
        return with_key(described, f"length: {describe_bounds(*length)}") if length else described

    def warnings(self) -> Iterable[str]:
        return ()

    @property
    def lengths(self) -> tuple[int, int] | None:
        return None if self.wide.longest == COUNTLESS else self.wide.lengths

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
        automaton, length = self.automaton, self.wide.shortest + weight
        if length > self.wide.longest or not automaton.has_length(length):
            return

        def longer(text: str, state: int) -> Iterator[tuple[str, int]]:
            ways = automaton.ways(state, length - len(text)).items()
            return ((text + char, target) for group, target in ways for char in group)

        stack: list[Iterator[tuple[str, int]]] = [iter([("", 0)])]
        while stack:
            if (step := next(stack[-1], None)) is None:
                stack.pop()
            elif len(step[0]) == length:
                yield step[0]
            else:
                stack.append(longer(*step))

    @cached_property
    def _usual_lengths(self) -> list[int]:
        """Those that a text can have, as far as random ones go."""
        shortest, longest = self.lengths or (self.wide.shortest, self.wide.shortest + _OPEN_END)
        lengths = range(shortest, min(longest, shortest + ROOM) + 1)
        return list(filter(self.automaton.has_length, lengths))

    def _last_within(self, room: int) -> int:
        return max(0, bisect_right(self._usual_lengths, room) - 1)

    def _walk(self, length: int, pick: Pick) -> str:
        automaton, state, text = self.automaton, 0, []
        for place in range(length):
            text.append(pick(place, ways := automaton.ways(state, length - place)))
            state = ways[automaton.group_of(text[-1])]
        return "".join(text)

    def ends(self, room: int) -> list[str]:
        last = self._last_within(room)
        lengths = dict.fromkeys(self._usual_lengths[n] for n in (0, last, min(1, last)))
        picks: list[Pick] = [lambda _, ways: next(iter(ways))[0], lambda _, ways: [*ways][-1][-1]]
        return [self._walk(length, pick) for length in lengths for pick in picks]

    def sample(self, rng: Random, room: int = ROOM, length_share: float | None = None) -> str:
        share = random_length_share(rng) if length_share is None else length_share
        length = self._usual_lengths[length_at(share, 0, self._last_within(room))]
        random, variety = rng.random, rng.choice((2, 3, _LONGEST, _LONGEST, _LONGEST))

        def pick(_: int, ways: dict[str, int]) -> str:
            """The larger of two groups is likelier, but not by as much as it is larger."""
            groups = list(ways)
            group, other = (groups[int(random() * len(groups))] for _ in range(2))
            group = other if len(other) > len(group) else group
            return group[int(random() * min(variety, len(group)))]

        return self._walk(length, pick)

    def fitted(self, value: str) -> str:
        """It keeps each character that can stay in its place."""
        if value in self:
            return value
        lengths = self._usual_lengths
        length = lengths[min(bisect_left(lengths, len(value)), len(lengths) - 1)]

        def pick(place: int, ways: dict[str, int]) -> str:
            char = value[place : place + 1]
            return char if self.automaton.group_of(char) in ways else next(iter(ways))[0]

        return self._walk(length, pick)

    def simpler(self, value: str) -> Iterable[str]:
        """Only a run that is a whole part of the pattern can go, wherever that starts."""
        sizes = range(len(value), 0, -1) if len(value) <= _SHORT else ()
        cuts = (value[:at] + value[at + n :] for n in sizes for at in range(len(value) - n + 1))
        return chain(filter(self.__contains__, cuts), super().simpler(value))
