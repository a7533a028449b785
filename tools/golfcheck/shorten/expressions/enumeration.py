"""Every expression over some variables and constants, shortest first.

Short ones are kept, one for each column of values, and longer ones are put together from those.
An expression is an operand only where it binds tightly enough, so one that binds loosely is kept
in brackets too, as an expression that is two characters longer.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np

from golfcheck.shorten.expressions.block import Block, by_size, joined, tiles
from golfcheck.shorten.expressions.goal import Goal, Places
from golfcheck.shorten.expressions.operators import OPERATORS, Array, Operator, chains
from golfcheck.shorten.syntax.printer import ATOM, POWER, UNARY

_MOST_CELLS = 25_000_000  # kept for one length, at 8 bytes each
_MOST_HASH_BITS = 22
_GROWTH = 9  # of the number of expressions, with each character
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_PRIME = 2**61 - 31
_LEVEL_BITS = np.uint64(31)


class _Ranked:
    """Expressions of one length, with those that bind most tightly first."""

    def __init__(self, blocks: Sequence[tuple[int, Block]]) -> None:
        self.block = joined([block for _, block in blocks])
        self._sizes = [(level, len(block)) for level, block in blocks]

    def binding(self, least: int, most: int = ATOM) -> Block:
        start = sum(size for level, size in self._sizes if level > most)
        return self.block.part(start, sum(size for level, size in self._sizes if level >= least))


class _Seen:
    """The columns so far, by hash. One may push another out, which only lets a repeat through."""

    def __init__(self, bits: int) -> None:
        self._marks = np.zeros(2**bits, np.uint64)
        self._shift = np.uint64(64 - bits)
        self._firsts = np.zeros(2**bits, np.int32)

    def new_in(self, block: Block, level: int) -> Block:
        """Those with values that nothing gave before, or only something that binds less."""
        values = block.values
        if block.is_big:
            values = (values % _PRIME).astype(np.int64)
        hashes = np.ones(len(block), np.uint64)
        for row in values:
            hashes += row.view(np.uint64)
            hashes *= _MIXER
            hashes ^= hashes >> np.uint64(29)
        slots = (hashes >> self._shift).view(np.int64)
        marks = hashes & ~_LEVEL_BITS | np.uint64(level)
        old = self._marks[slots]
        is_new = (old ^ marks > _LEVEL_BITS) | (old < marks)
        places = np.flatnonzero(is_new)[::-1]  # backwards, so that the first of equals is written
        slots = slots[places]
        marks = marks[places]
        self._marks[slots] = marks
        self._firsts[slots] = places
        is_new[places] = (self._firsts[slots] == places) | (self._marks[slots] != marks)
        return block.where(is_new)


class Enumeration:
    """`atoms` maps the text of each variable to its values. `middles` may link two comparisons.

    `go_on` is asked between pieces of work, and `longest` only sizes the tables.
    """

    def __init__(
        self,
        atoms: Mapping[str, Sequence[int]],
        constants: Iterable[int],
        middles: Iterable[str],
        longest: int,
        go_on: Callable[[], bool],
    ) -> None:
        self.rows = len(next(iter(atoms.values())))
        self.tried = 0
        self._go_on = go_on
        self._atoms = {**atoms, **{str(n): [n] * self.rows for n in constants}}
        links = (chains(text, np.array(self._atoms[text])) for text in middles)
        operators = [*OPERATORS, *(chain for link in links for chain in link)]
        self._operators = sorted(operators, key=lambda operator: -operator.level)
        self._bits = min(_MOST_HASH_BITS, 3 * longest)
        self._seen = _Seen(self._bits)
        self._kept: list[list[_Ranked]] = [[]]  # by length

    def giving(self, goal: Goal | Places, length: int) -> Iterator[str]:
        """Expressions of about this length for the goal. Overflow can fake one, so check them.

        It is only about, since `or` and `and` may need a space more or less than is allowed for.
        """
        while len(self._kept) <= length - 2 and self._has_room() and self._go_on():
            self._keep(len(self._kept))
        for _, block in self._made(length, POWER):
            self.tried += len(block)
            yield from goal.among(block)
        loose = [op for op in self._operators if op.level < UNARY and goal.can_come_from(op)]
        for operator, left, right in self._operands(length, loose):
            self.tried += len(left) * len(right)
            if (left.is_big or right.is_big) and operator.bits:
                continue  # it would only grow
            if len(left) < len(right):  # the shorter first, which may leave nothing to do
                left = goal.likely(left, operator.can_be_left)
                if len(left):
                    right = goal.likely(right, operator.can_be_right)
            else:
                right = goal.likely(right, operator.can_be_right)
                if len(right):
                    left = goal.likely(left, operator.can_be_left)
            for pairs in tiles(operator, left, right, 1):
                if not self._go_on():
                    return
                yield from goal.among_pairs(pairs)

    def _has_room(self) -> bool:
        cells: int = sum(ranked.block.values.size for ranked in self._kept[-1])
        return cells * _GROWTH <= _MOST_CELLS

    def _keep(self, length: int) -> None:
        made = self._made(length, 0)
        new = [(level, self._seen.new_in(block, level)) for level, block in made]
        if not self._go_on():  # a part of a length is no use to a later call
            self._kept = [[]]
            self._seen = _Seen(self._bits)
            return
        kinds = ([pair for pair in new if pair[1].is_big is big] for big in (False, True))
        self._kept.append([_Ranked(sorted(kind, key=lambda p: -p[0])) for kind in kinds if kind])

    def _all(self, length: int, least: int) -> Iterator[_Ranked]:
        """What is too long to have been kept is made again each time."""
        if length < len(self._kept):
            yield from self._kept[max(0, length)]
        else:
            yield from (_Ranked([pair]) for pair in self._made(length, least))

    def _made(self, length: int, loosest: int) -> Iterator[tuple[int, Block]]:
        """The expressions of a length whose operator binds at least as `loosest`, with levels."""
        if texts := [text for text in self._atoms if len(text) == length]:
            columns: Array = np.array([self._atoms[text] for text in texts], object).T
            yield from ((ATOM, block) for block in by_size(Block(columns, texts.__getitem__)))
        for ranked in self._all(length - 2, 0):
            inner = ranked.binding(0, ATOM - 1)
            yield ATOM, inner.wrapped("({})", inner.values)
        for ranked in self._all(length - 1, UNARY):
            inner = ranked.binding(UNARY)
            yield UNARY, inner.wrapped("-{}", -inner.values)
            yield UNARY, inner.wrapped("~{}", ~inner.values)
        for level, group in groupby(self._operators, lambda operator: operator.level):
            if level >= loosest:
                for operator, left, right in self._operands(length, list(group)):
                    for pairs in tiles(operator, left, right, self.rows):
                        if not self._go_on():
                            return
                        yield from ((level, block) for block in pairs.results())

    def _operands(
        self, length: int, operators: Sequence[Operator]
    ) -> Iterator[tuple[Operator, Block, Block]]:
        """The longer operand is the outer loop, since it may have to be made again."""
        for long in range(1, length - 1):
            fitting = [op for op in operators if 0 < length - op.width - long <= long]
            if not fitting:
                continue
            for longer in self._all(long, min(min(op.operand_levels) for op in fitting)):
                for operator in fitting:
                    short = length - operator.width - long
                    left, right = operator.operand_levels
                    for shorter in self._all(short, min(left, right)):
                        yield operator, longer.binding(left), shorter.binding(right)
                        if short < long:
                            # Where order is nothing, only what could not stand on the right is new.
                            most = ATOM
                            if operator.commutes:
                                most = right - 1
                            yield operator, shorter.binding(left, most), longer.binding(right)
