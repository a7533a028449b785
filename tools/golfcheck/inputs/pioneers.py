"""Inputs that reached a new branch of the reference, or came closer to one than any before."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from golfcheck.core.values import Input

_LATEST = 3  # they have come the furthest
_MOST_LEAPS = 200


class Pioneers:
    def __init__(self) -> None:
        self._inputs: list[Input] = []
        self._leaps: Iterator[Input] = iter(())

    def add(self, inputs: Iterable[Input]) -> None:
        if new := list(inputs):
            self._inputs += new
            leaps = (leap for input in reversed(new[-_LATEST:]) for leap in _leaps_from(input))
            self._leaps = islice(leaps, _MOST_LEAPS)

    def choose(self, rng: Random) -> list[Input]:
        """Inputs to edit."""
        inputs = self._inputs
        return rng.choices(inputs, k=4) + rng.choices(inputs[-_LATEST:], k=8) if inputs else []

    def leaps(self) -> Iterator[Input]:
        """Those not yet taken. They may be out of range."""
        return self._leaps


def _leaps_from(input: Input) -> Iterator[Input]:
    """With each power of two added to a number, or taken off. One of them halves any distance."""
    for place, value in enumerate(input):
        for bit in range(value.bit_length() + 2 if type(value) is int else 0):
            for leap in (value + 2**bit, value - 2**bit):
                yield *input[:place], leap, *input[place + 1 :]
