"""A shorter expression for a part of an answer, from the values that were recorded for it."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from math import inf
from typing import Any

from golfcheck.shorten.budget import Budget
from golfcheck.shorten.expressions.enumeration import Enumeration
from golfcheck.shorten.expressions.goal import Goal, Nearly
from golfcheck.shorten.lookups.search import lookup
from golfcheck.shorten.lookups.table import Table
from golfcheck.shorten.recording import Recording, Run, record
from golfcheck.shorten.syntax.printer import expression
from golfcheck.shorten.syntax.program import Program
from golfcheck.shorten.syntax.trees import is_target, parse

_KINDS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp, ast.IfExp, ast.Subscript, ast.Call)
_SHORTEST_TABLE = 9
_MOST_KEYS = 300
# The characters of an expression that is worth recording.
_SHORTEST = 3
_LONGEST = 120
_SMALL_NUMBERS = range(13)
_LARGEST_NUMBER = 10**6
_FIRST_ROWS = 20
_MORE_ROWS = 6
_MOST_FINDS = 12
_MOST_GUESSES = 40
_LONGEST_GUESS = 5


class Recorder:
    """`only_truth` says that nothing but the truth of the answer's result matters."""

    def __init__(self, run: Run, budget: Budget, only_truth: bool) -> None:
        self._run = run
        self._budget = budget
        self._only_truth = only_truth
        # By the text of an expression, since other versions have most of the same ones.
        self._searched: dict[str, float] = {}  # the seconds that it has had
        self._finds: dict[str, list[ast.expr]] = defaultdict(list)

    def proposals(self, program: Program, seconds: float) -> Iterator[bytes]:
        """It spends up to `seconds` on each expression that has not had as many before."""
        for node in program.of(*_KINDS):
            text = expression(node)
            if is_target(node) or not _SHORTEST < len(text) < _LONGEST:
                continue
            with suppress(ValueError, RecursionError):  # if the tree cannot be written
                guesses = []
                if self._searched.get(text, 0) < seconds:
                    guesses = self._search(node, program, seconds)
                for new in self._finds[text] + guesses:
                    yield program.edited({node: new})
            yield b""  # a chance to try what there is so far

    def _search(self, node: ast.expr, program: Program, seconds: float) -> list[ast.expr]:
        """It keeps its finds, and returns its guesses, which are worth only one try."""
        text = expression(node)
        table = record(node, program, self._run, self._only_truth)
        is_new = text not in self._searched
        self._searched[text] = seconds
        if not table:
            self._searched[text] = inf
            return []
        finds: list[str] = []
        guesses: list[str] = []
        if len(text) > _SHORTEST_TABLE and not is_new:
            finds += self._looked_up(table, seconds)
        if type(table.rows[0][0]) is int:
            search = _Search(table, node, self._for(seconds))
            finds += islice(search.exact(), _MOST_FINDS)
            if is_new:
                search.go_on = self._for(seconds / 2)
                guesses += islice(search.guesses(), _MOST_GUESSES)
        self._finds[text] = [table.written_out(found) for found in finds] or self._finds[text]
        return [table.written_out(guess) for guess in guesses]

    def _looked_up(self, table: Recording, seconds: float) -> list[str]:
        """Where one atom settles the result, the two are a table like any other."""
        for place, name in enumerate(table.atoms, 1):
            pairs: set[tuple[Any, Any]] = {((row[place],), row[0]) for row in table.rows}
            if len(rows := dict(sorted(pairs))) == len(pairs) < _MOST_KEYS:
                budget = Budget(3 * seconds, clock=lambda: self._budget.elapsed)
                return [lookup(Table(rows, (name,), table.truthy), budget, quickly=True).expression]
        return []

    def _for(self, seconds: float) -> Callable[[], bool]:
        until = self._budget.elapsed + seconds
        return lambda: self._budget.elapsed < until and self._budget.allows()


class _Search:
    """A few rows lead it, and more join them when they refute its finds."""

    def __init__(self, table: Recording, node: ast.expr, go_on: Callable[[], bool]) -> None:
        self.table = table
        self.size = len(expression(node))
        self.go_on = go_on
        rows = _varied(table.rows, _FIRST_ROWS)
        own = [n.value for n in ast.walk(node) if isinstance(n, ast.Constant)]
        numbers = own + [row[0] for row in rows[:3]] + [*_SMALL_NUMBERS]
        self._numbers = {n for n in numbers if type(n) is int and 0 <= n < _LARGEST_NUMBER}
        self._start(rows)

    def _start(self, rows: list[tuple[int, ...]]) -> None:
        results, *columns = zip(*rows, strict=True)
        self._rows = rows
        self._goal = Goal(results, self.table.truthy)
        atoms = dict(zip(self.table.atoms, columns, strict=True))
        middles = [name for name in (*atoms, "0", "1") if len(name) == 1 and self._goal.is_boolean]
        self._all = Enumeration(atoms, self._numbers, middles, 6, lambda: self.go_on())

    def _giving(self, goal: Goal, length: int, most: int) -> Iterator[str]:
        """Those that have up to `most` characters once their atoms are written out."""
        for text in self._all.giving(goal, length):
            if len(re.sub("[A-Z]+", lambda m: expression(self.table.atoms[m[0]]), text)) <= most:
                yield text

    def exact(self) -> Iterator[str]:
        length = 1
        while length <= self.size and self.go_on():
            missed = []
            for text in self._giving(self._goal, length, self.size):
                if not (row := _first_miss(text, self.table)):
                    yield text
                elif row not in self._rows:
                    missed.append(row)
                    if len(missed) == _MORE_ROWS:
                        self._start([*dict.fromkeys([*self._rows, *missed])])
                        break
            else:
                length += 1

    def guesses(self) -> Iterator[str]:
        """Short ones that are nearly the same, since what uses the value may not mind."""
        results = self._goal.results
        for length in range(1, min(self.size - 1, _LONGEST_GUESS) + 1):
            for goal in (Nearly(results), Goal(results, truthy=True))[: 1 + (0 in results)]:
                yield from islice(self._giving(goal, length, self.size - 1), 3 * length)


def _varied(rows: list[tuple[int, ...]], count: int) -> list[tuple[int, ...]]:
    """Some rows from all over the table, with as many different results as can be.

    Each atom's largest value is among them, so that no find is a vast power on another row.
    """
    largest = [max(rows, key=lambda row: abs(row[n])) for n in range(1, len(rows[0]))]
    spread = [rows[n * 7919 % len(rows)] for n in range(len(rows))]
    ranks = {}
    seen = Counter[int]()
    for row in spread:
        ranks[row] = seen[row[0]]
        seen[row[0]] += 1
    return list(dict.fromkeys(largest + sorted(ranks, key=ranks.__getitem__)))[:count]


def _first_miss(text: str, table: Recording) -> tuple[int, ...] | None:
    """The text is the search's own, and holds nothing of the answer's but numbers."""
    function = eval(compile(parse(f"lambda {','.join(table.atoms)}:{text}", "eval"), "", "eval"))
    for row in table.rows:
        try:
            value = function(*row[1:])
        except (ArithmeticError, ValueError, TypeError, MemoryError):
            return row
        if table.truthy:
            value = bool(value)
        if value != row[0]:
            return row
    return None
