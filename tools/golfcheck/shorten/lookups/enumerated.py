"""The search of all short expressions, for a table's values or for places to find them at."""

from collections.abc import Iterator
from contextlib import suppress
from string import digits

from golfcheck.shorten.budget import Budget
from golfcheck.shorten.expressions.enumeration import Enumeration
from golfcheck.shorten.expressions.goal import Goal, Places
from golfcheck.shorten.lookups import readings
from golfcheck.shorten.lookups.containers import Best

LONGEST = 10  # characters, with one for a variable. One more takes five times as long

_LARGEST_CONSTANT = 40
_MOST_READINGS = 2  # of a text, as a variable
_LARGEST = 2**60
_MARKS = 0x4E00  # letters to Python, which stand for the variables


class Enumerated:
    """The shortest reading of a key counts as one character, whatever its length."""

    def __init__(self, best: Best, budget: Budget) -> None:
        self._best = best
        self._budget = budget
        self._share = 1.0
        self._values_done = self._places_done = 0  # lengths
        table = best.table
        chosen = []
        for place in range(len(table.variables)):
            some = list(readings.of_variable(table, place))
            chosen += ([r for r in some if len(set(r.numbers)) > 1] or some)[:_MOST_READINGS]
        self._extra = min((len(reading.text) for reading in chosen), default=1) - 1
        marked = {chr(_MARKS + n) * (len(r.text) - self._extra): r for n, r in enumerate(chosen)}
        self._texts = {mark: reading.text for mark, reading in marked.items()}
        atoms = {mark: reading.numbers for mark, reading in marked.items()}
        middles = [*(mark for mark in atoms if max(map(abs, atoms[mark])) < _LARGEST), *digits]
        constants = range(_LARGEST_CONSTANT + 1)
        self._search = atoms and Enumeration(atoms, constants, middles, LONGEST, self._go_on)

    @property
    def covered(self) -> int:
        """Every expression for the values has been tried, up to so many characters."""
        return self._values_done and self._values_done + self._extra

    def for_values(self, longest: int, share: float) -> bool:
        """Whether it got to that length, or to the best's, in that share of the time."""
        best = self._best
        self._share = share
        results = [r for r in best.table.rows.values() if type(r) is int and abs(r) < _LARGEST]
        if not self._search or len(results) < len(best.table.rows):
            return True
        goal = Goal(results, best.table.truthy)
        for length in range(self._values_done + 1, longest + 1):
            if length + self._extra >= len(best):
                break
            for expression in self._giving(goal, length, 0):
                best.offer(expression)
            if len(best) > length + self._extra and not self._go_on():
                return False
            self._values_done = length
        return True

    def for_places(self, longest: int, share: float) -> None:
        best = self._best
        self._share = share
        for length in range(self._places_done + 1, longest + 1):
            goal = Places(list(best.table.rows.values()), best.room(length + self._extra))
            for index in self._giving(goal, length, best.overhead):
                with suppress(ArithmeticError, ValueError, TypeError):
                    best.offer_containers(index)
            if not self._go_on():
                return
            self._places_done = length

    def _giving(self, goal: Goal | Places, length: int, overhead: int) -> Iterator[str]:
        """For as long as one of them could be shorter than the best."""
        best = self._best
        search = self._search
        least = length + self._extra + overhead
        if not search or least >= len(best):
            return
        self._budget.tell(f"{best.tried:,} tried; the best is {best.expression}")
        before = search.tried
        for expression in search.giving(goal, length):
            for mark, text in self._texts.items():
                expression = expression.replace(mark, text)
            yield expression
            if least >= len(best):
                break
        best.tried += search.tried - before

    def _go_on(self) -> bool:
        return self._budget.allows(self._share)
