"""The random choices that a generator makes. Fewer and lower ones make a smaller valid input."""

from collections.abc import Callable, Iterator
from random import Random

from golfcheck.rules.ranges.base import halves

Choices = list[int]

_FLOATS = 2**53  # `random()` is one of so many
_SPARE = 200  # choices beyond those that are replayed, which are all 0


class Overrun(BaseException):
    """The generator goes on choosing, perhaps for a value that 0 will never be."""


class Replay(Random):
    """Makes the given choices, and then those of another `Random`, or else zeros.

    Every method of `Random` comes down to the three here.
    """

    def __new__(cls, *_: object) -> "Replay":
        return super().__new__(cls)

    def __init__(self, choices: Choices, then: Random | None) -> None:
        super().__init__(0)
        self._choices, self._then = choices, then
        self.taken: Choices = []

    def _choose(self, limit: int, fresh: Callable[[Random], int]) -> int:
        if (place := len(self.taken)) < len(self._choices):
            choice = min(self._choices[place], limit - 1)
        elif self._then:
            choice = fresh(self._then)
        elif place < len(self._choices) + _SPARE:
            choice = 0
        else:
            raise Overrun
        self.taken.append(choice)
        return choice

    def random(self) -> float:
        return self._choose(_FLOATS, lambda rng: int(rng.random() * _FLOATS)) / _FLOATS

    def getrandbits(self, k: int) -> int:
        return self._choose(1 << k, lambda rng: rng.getrandbits(k))

    def _randbelow(self, n: int) -> int:
        return self._choose(n, lambda rng: rng.randrange(n))


def simpler_choices(choices: Choices, start: int) -> Iterator[tuple[int, Choices]]:
    """Changes to the choices, each with its place. They go round once from `start`."""

    def lowered(at: int, to: int) -> Choices:
        return [*choices[:at], to, *choices[at + 1 :]]

    for at in (*range(start, len(choices)), *range(min(start, len(choices)))):
        choice = choices[at]
        if choice >= 2**40:  # a float, which is mostly held against a probability
            values = [0, _FLOATS - 1, choice // 2]
        else:
            values = [choice - step for step in halves(choice)]
        yield from ((at, lowered(at, value)) for value in values if value != choice)
        for length in (8, 4, 3, 2, 1):
            shorter = choices[:at] + choices[at + length :]
            yield at, shorter
            # The run may be an item of a list, whose length was chosen before it.
            for count in {0, at - 1}:
                if 0 <= count < at and 0 < choices[count] < 2**40:
                    yield at, [*shorter[:count], shorter[count] - 1, *shorter[count + 1 :]]
