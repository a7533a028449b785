"""How a key becomes a number."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, permutations

from golfcheck.shorten.lookups.containers import MOST_PLACES, shown
from golfcheck.shorten.lookups.table import Table
from golfcheck.shorten.syntax.printer import ATOM, SUM, TERM, XOR

_OF_TEXT = ("len({})", "ord({})", "int({})", "ord({}[0])", "ord({}[1])", "ord({}[2])", "int({},36)")
_OF_LONG_TEXT = ("ord({}[-1])", "sum({}.encode())", "int({}.encode().hex(),16)")
_MOST_BLENDS = 4
# What the search among forms can take.
LARGEST = 2**62
_MOST_KEYS = 40


@dataclass(frozen=True)
class Reading:
    """An expression in the variables, and the number that it makes of each key."""

    text: str
    numbers: tuple[int, ...]
    level: int = ATOM  # how tightly it binds


def of_variable(table: Table, place: int) -> Iterator[Reading]:
    name = table.variables[place]
    values = [key[place] for key in table.rows]
    kinds = set(map(type, values))
    texts = []
    if kinds == {int}:
        texts = [name]
    if kinds == {str}:
        joined = shown("".join(sorted(dict.fromkeys(map(str, values)), key=len)))
        texts = [form.format(name) for form in _OF_TEXT]
        texts += [f"{joined}.find({name})", *(form.format(name) for form in _OF_LONG_TEXT)]
    seen = set()
    for text in texts:
        with suppress(TypeError, ValueError, IndexError):
            if (numbers := tuple(table.results_of(text))) not in seen:
                seen.add(numbers)
                yield Reading(text, numbers)


def of_keys(table: Table) -> Iterator[Reading]:
    """Short ways to make one number of each key, which keep keys with different results apart."""
    results = list(table.rows.values())
    singles = [r for place in range(len(table.variables)) for r in of_variable(table, place)]
    blends = (r for r in _blends(table) if _keeps_apart(r.numbers, results))
    for reading in [*singles, *islice(blends, _MOST_BLENDS)]:
        if _keeps_apart(reading.numbers, results):
            yield reading
            if max(map(abs, reading.numbers)) >= LARGEST or len(results) > _MOST_KEYS:
                yield from _reduced(reading, results)


def _blends(table: Table) -> Iterator[Reading]:
    """Of all the variables, the shortest first."""
    texts: list[str] = []
    for place in range(len(table.variables)):
        values = [key[place] for key in table.rows]
        faithful = (r.text for r in of_variable(table, place) if _keeps_apart(r.numbers, values))
        texts += islice(faithful, 1)
    if len(texts) < 2:
        return
    for sign, level in (("*", TERM), ("+", SUM), ("-", SUM), ("^", XOR)):
        yield Reading(text := sign.join(texts), tuple(table.results_of(text)), level)
    for base in range(2, MOST_PLACES):
        for first, *rest in islice(permutations(texts), 2):
            text = first + "".join(f"+{other}*{base**n}" for n, other in enumerate(rest, 1))
            yield Reading(text, tuple(table.results_of(text)), SUM)


def _reduced(reading: Reading, results: Sequence[object]) -> Iterator[Reading]:
    text = reading.text
    if reading.level < TERM:
        text = f"({text})"
    for modulus in range(2, MOST_PLACES):
        if _keeps_apart(rests := tuple(n % modulus for n in reading.numbers), results):
            yield Reading(f"{text}%{modulus}", rests, TERM)
            return


def _keeps_apart(numbers: Sequence[int], results: Sequence[object]) -> bool:
    return len(set(numbers)) == len(set(zip(numbers, results, strict=True)))
