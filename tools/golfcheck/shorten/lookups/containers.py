"""How a number picks a value, from a list, a text or bits; and the shortest way so far."""

from collections.abc import Iterator, Mapping
from typing import Any

from golfcheck.shorten.expressions.goal import Places
from golfcheck.shorten.lookups.table import Table
from golfcheck.shorten.syntax.literals import spell
from golfcheck.shorten.syntax.printer import glue

MOST_PLACES = 1000
_MOST_UNUSED = 3  # places at the start, which cost less than a subtraction
_MOST_IN_BITS = 8  # different values
_WIDEST_IN_BITS = 9
_BITS_IN_A_DIGIT = 4  # at most
_PRINTABLE = 35  # added to a small value, it gives a character that needs no escape
_END_OF_ASCII = 127


def plain_tables(table: Table) -> Iterator[str]:
    """The first always works, and the others need a check."""
    subject = names = ",".join(table.variables)
    keys = [",".join(map(shown, key)) for key in table.rows]
    if len(table.variables) > 1:
        keys = [f"({key})" for key in keys]
        subject = f"({names})"
    pairs = list(zip(keys, table.rows.values(), strict=True))
    yield "{" + ",".join(f"{key}:{shown(value)}" for key, value in pairs) + f"}}[{names}]"
    yield shown(pairs[0][1])
    for word, truth in (("in", True), ("not in", False)):
        chosen = [key[0] for key, value in table.rows.items() if bool(value) is truth]
        rows = ["[" + ",".join(key for key, value in pairs if bool(value) is truth) + "]"]
        if all(type(key) is str for key in chosen):
            rows.append(shown("".join(map(str, chosen))))
        elif all(type(key) is int and 0 <= key < _END_OF_ASCII for key in chosen):
            rows.append(shown(bytes(map(int, chosen))))
        yield from (glue(subject, word, row) for row in rows)


def containers(index: str, slots: Mapping[int, Any]) -> Iterator[str]:
    """Expressions that may give `slots[index]`. They are proposals, and need a check."""
    low = min(slots)
    high = max(slots)
    if low > _MOST_UNUSED or low < 0:
        index = f"{index}{-low:+}"
        slots = {place - low: v for place, v in slots.items()}
        high -= low
    if high > MOST_PLACES:
        return

    def row(filler: Any) -> list[Any]:
        return [slots.get(place, filler) for place in range(high + 1)]

    yield f"[{','.join(map(shown, row(0)))}][{index}]"
    kinds = set(map(type, slots.values()))
    if kinds == {str}:
        yield from _texts(index, row("_"), row(""))
    elif kinds == {int}:
        least = min(slots.values())
        for base in {least, min(least, 0)}:
            for text in _numbers(index, [value - base for value in row(base)]):
                yield f"{text}{base:+}".removesuffix("+0")


def _texts(index: str, filled: list[str], sparse: list[str]) -> Iterator[str]:
    width = max(map(len, sparse))
    if width == 1:
        yield f"{shown(''.join(filled))}[{index}]"
    woven = "".join(text[n : n + 1] or "_" for n in range(width) for text in filled)
    for text in (woven, woven.rstrip("_")):
        yield f"{shown(text)}[{index}::{len(filled)}]"
    yield f"{shown(' '.join(filled))}.split()[{index}]"
    yield f'{shown("|".join(sparse))}.split("|")[{index}]'


def _numbers(index: str, row: list[int]) -> Iterator[str]:
    top = max(row)
    bits = top.bit_length()
    if 0 < bits <= _WIDEST_IN_BITS:
        packed = spell(sum(value << bits * n for n, value in enumerate(row)))
        for place in (index, f"({index})"):
            shift = f"{place}*{bits}".removesuffix("*1")
            yield f"{packed}>>{shift}&{2**bits - 1}"
            yield f"({packed}>>{shift})%{2**bits}"  # which an offset can follow
        digits = spell(sum(value * (top + 1) ** n for n, value in enumerate(row)))
        # Without its brackets, a power of the key itself could take for ever to check.
        power = index
        if not index.isidentifier():
            power = f"({index})"
        yield f"{digits}//{top + 1}**{power}%{top + 1}"
    if top < 10:
        yield f'int("{"".join(map(str, row))}"[{index}])'
    for offset, suffix in ((0, ""), (_PRINTABLE, f"-{_PRINTABLE}")):
        if top + offset < _END_OF_ASCII:
            yield f"{shown(bytes(v + offset for v in row))}[{index}]{suffix}"


def shown(value: int | str | bytes) -> str:
    """A literal that fits on a line, and that can be copied from a terminal."""
    text = spell(value)
    if text.isprintable() and "\\" not in text:
        return text
    return repr(value)


class Best:
    """Searches only offer expressions, since numpy's integers overflow. Python checks each."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.tried = 0
        self.expression, *others = plain_tables(table)
        for expression in others:
            self.offer(expression)
        distinct = dict(enumerate(dict.fromkeys(table.rows.values())))
        self.distinct = len(distinct)
        # The least that a container adds to its index.
        self.overhead = min(len(text) for text in containers("x", distinct)) - 1

    def __len__(self) -> int:
        return len(self.expression)

    def room(self, index_length: int) -> int:
        """The most places that a container could have and still be shorter."""
        spare = len(self) - self.overhead - index_length
        if self.distinct <= _MOST_IN_BITS and set(map(type, self.table.rows.values())) == {int}:
            spare *= _BITS_IN_A_DIGIT  # a place takes at least a bit
        return min(Places.MOST_ROOM, self.distinct + spare)

    def offer(self, expression: str) -> None:
        if len(expression) < len(self) and self.table.is_given_by(expression):
            self.expression = expression

    def offer_containers(self, index: str) -> None:
        places = map(int, self.table.results_of(index))
        for text in containers(index, dict(zip(places, self.table.rows.values(), strict=True))):
            self.offer(text)
