"""The search among forms of expression that suit tables, with constants of any length.

A form is an expression with the letters a to d for constants. numpy tries a block of constants on
one key, then the survivors on the next. Its integers overflow, so Python checks what is left.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product
from math import prod
from typing import Any

import numpy as np

from golfcheck.shorten.budget import Budget
from golfcheck.shorten.expressions.goal import Places
from golfcheck.shorten.lookups.containers import Best
from golfcheck.shorten.lookups.readings import LARGEST, Reading, of_keys
from golfcheck.shorten.syntax.printer import ATOM, TERM, expression
from golfcheck.shorten.syntax.trees import parse

Array = np.ndarray[Any, np.dtype[np.int64]]
Block = tuple[range, ...]

# These give small numbers, so they may also give the place of a value in a string or in a number.
_HASHES = """
    x%a  x&a  x//a  x>>a  -x%a  ~x%a  a%x  x%a%b  x*a%b  x%a&b  x&a^b  x//a%b  -x%a%b  ~x%a%b
    a%x%b  a//x%b  a>>x&b  x*x%a  x*x%a%b  x*a%b%c  x*a%b&c  x%a%b%c  (x^a)%b  x**3%a%b  a%x%b%c
    (x^a)%b%c  x*a%b%c%d
"""
_OTHER_FORMS = """
    x+a  x-a  a-x  x*a  x^a  x|a  a//x  a>>x  x*x+a  x*a+b  x*a-b  a-x*b  x%a+b  x%a-b  x%a*b
    x%a^b  a-x%b  x//a+b  x//a-b  a%x+b  a%x-b  a%x&b  a%~x%b  a>>x%b&c  x*a%b+c  x*a%b-c  x*a%b^c
    a-x*b%c  x*a%b//c  x%a%b+c  x%a%b-c  x%a*b%c  a%x%b+c  a%x%b-c  (x+a)%b  a%(x+b)%c
    a>>x*b%c&d  x*a%b%c+d  x*a%b%c-d
"""
# With the last modulus known, as M, the other constants can be far longer.
_WITH_MODULUS = "a%x%M  a//x%M  x*a%b%M"
# Formulas that give the values from small places, as `10**x%9995` gives those of Roman numerals.
_SERIES = "a<<x  a**x  x*a  x*a+b  x*a-b  x*a%b  a**x%b"
_SERIES_DIGITS = 6
_PLAIN_DIGITS = 4  # for a series with no power
_LARGEST_BASE = 100
_LONGEST_SERIES = 12
_MOST_SERIES = 3
_SERIES_PAY_FROM = 14  # characters
_BLOCK = 2**17  # candidates at a time: their arrays stay in the processor's cache
_LONGEST_CONSTANT = 18  # digits, which a machine integer holds
_MOST_CONSTANTS = 4
# From one block.
_MOST_FINDS = 8
_MOST_PLACINGS = 4


@dataclass(frozen=True)
class _Use:
    form: str
    wanted: Sequence[Any] | None  # None if any places will do, to find the values at
    overhead: int = 0  # characters of what stands around the form
    series: str = "x"  # the formula that makes the values of what the form gives


@dataclass(frozen=True)
class _Job:
    use: _Use
    reading: Reading
    least: int  # characters that a find would have


class Forms:
    """Constants with few digits come first, and what cannot beat the best so far is skipped."""

    def __init__(self, best: Best, budget: Budget) -> None:
        self.best = best
        self._budget = budget
        self._digits = 0
        self.values = values = list(best.table.rows.values())
        # Equal values are adjacent, and the largest, which the fewest candidates give, are first.
        self._rows = sorted(range(len(values)), key=lambda row: _largest_first(values[row]))
        self.readings = []
        for reading in of_keys(best.table):
            best.offer(reading.text)
            best.offer_containers(reading.text)
            if max(map(abs, reading.numbers)) < LARGEST:
                self.readings.append(reading)
        self.numeric = all(type(v) is int and abs(v) < LARGEST for v in values)

    def search_through_series(self, share: float) -> None:
        if self.numeric and len(self.best) > _SERIES_PAY_FROM:
            for series, places in islice(self._series(share), _MOST_SERIES):
                for digits in range(_SERIES_DIGITS + 1):
                    self._run(self._jobs(_with_modulus(places, series), digits), digits, share)

    def search(self, most_digits: int, share: float) -> bool:
        """Whether it got through all constants with up to so many digits in a share of the time."""
        while self._digits <= most_digits:
            jobs = self._jobs(self._uses(), self._digits)
            if not jobs and self._digits >= _MOST_CONSTANTS:
                break
            if not self._run(jobs, self._digits, share):
                return False
            self._digits += 1
        return True

    def _run(self, jobs: Sequence[_Job], digits: int, share: float) -> bool:
        best = self.best
        budget = self._budget
        for job in jobs:
            for block in _blocks(job.use.form, digits):
                if job.least >= len(best):
                    break
                if not budget.allows(share):
                    return False
                self._sift(job, block)
                budget.tell(f"{best.tried:,} tried; the best is {best.expression}")
        return True

    def _uses(self) -> Iterator[_Use]:
        if self.numeric:
            yield from (_Use(form, self.values) for form in (_HASHES + _OTHER_FORMS).split())
            yield from _with_modulus(self.values, "x")
        if self.best.distinct <= Places.MOST_ROOM:
            yield from (_Use(form, None, self.best.overhead) for form in _HASHES.split())

    def _jobs(self, uses: Iterable[_Use], digits: int) -> list[_Job]:
        """What could still win with this many digits in its constants, the shortest first."""
        jobs = []
        for use, reading in product(uses, self.readings):
            least = len(_fill(use.form, reading, [""] * _MOST_CONSTANTS)) + digits + use.overhead
            if least < len(self.best) and next(_blocks(use.form, digits), None) is not None:
                jobs.append(_Job(use, reading, least))
        return sorted(jobs, key=lambda job: job.least)

    def _series(self, share: float) -> Iterator[tuple[str, list[int]]]:
        """Formulas that give each of the values at one of a few places, with those places."""
        wanted = sorted(set(self.values), key=_largest_first)
        places = self.best.distinct + 2
        if max(map(abs, wanted)) < 2 * places or places > _LONGEST_SERIES:  # type: ignore[arg-type]
            return
        for digits, form in product(range(_SERIES_DIGITS + 1), _SERIES.split()):
            for block in _blocks(form, digits):
                if not self._budget.allows(share):
                    return
                if block[0].stop > _LARGEST_BASE or (digits > _PLAIN_DIGITS and "**" not in form):
                    continue
                columns = _grid(block)
                for value in wanted:
                    with np.errstate(all="ignore"):
                        hits = [_evaluate(form, place, columns) == value for place in range(places)]
                    columns = _kept(columns, np.any(hits, axis=0))
                for constants in _rows(columns, slice(1)):
                    series = _fill(form, Reading("x", ()), constants)
                    terms = [eval(series, {"x": place}) for place in range(places)]
                    if set(wanted) <= set(terms):
                        yield series, list(map(terms.index, self.values))

    def _sift(self, job: _Job, block: Block) -> None:
        self.best.tried += prod(map(len, block))
        with np.errstate(all="ignore"):
            if job.use.wanted:
                survivors = self._values(job, block)
            else:
                survivors = self._places(job, block)
        for constants in survivors:
            text = _tidied(_fill(job.use.form, job.reading, constants))
            if job.use.wanted:
                self.best.offer(_tidied(job.use.series.replace("x", f"({text})")))
                continue
            with suppress(ArithmeticError, ValueError):  # numpy lets a division by zero pass
                self.best.offer_containers(text)

    def _values(self, job: _Job, block: Block) -> list[list[int]]:
        """Constants with which the form gives the values themselves."""
        columns = _grid(block)
        assert job.use.wanted
        for row in self._rows:
            values = _evaluate(job.use.form, job.reading.numbers[row], columns)
            wanted = job.use.wanted[row]
            if self.best.table.truthy and wanted:
                columns = _kept(columns, values != 0)
            else:
                columns = _kept(columns, values == wanted)
            if not columns[0].size:
                break
        return _rows(columns, slice(_MOST_FINDS))

    def _places(self, job: _Job, block: Block) -> list[list[int]]:
        """Constants with which no two values share a place: those that need the fewest places."""
        room = self.best.room(job.least - self.best.overhead)
        columns = _grid(block)
        taken = barred = np.zeros(1, np.int64)
        for before, row in zip(self._rows[:1] + self._rows, self._rows, strict=False):
            if self.values[row] != self.values[before]:
                barred = taken
            place = _evaluate(job.use.form, job.reading.numbers[row], columns)
            bit = 1 << place
            fits = (place >= 0) & (place < room) & (bit & barred == 0)
            *columns, taken, barred = _kept([*columns, taken | bit, barred], fits)
            if not taken.size:
                break
        return _rows(columns, np.argsort(taken)[:_MOST_PLACINGS])


def _with_modulus(wanted: Sequence[Any], series: str) -> Iterator[_Use]:
    if min(wanted) >= 0 and max(wanted) < Places.MOST_ROOM:
        for form in _WITH_MODULUS.replace("M", str(max(wanted) + 1)).split():
            yield _Use(form, wanted, len(series) - 1, series)


def _tidied(text: str) -> str:
    """Without the brackets that it does not need."""
    tidy = expression(parse(text, "eval").body)
    if tidy.isprintable():
        return tidy
    return text


def _largest_first(value: int | str) -> tuple[int, int | str]:
    if isinstance(value, int):
        return -abs(value), value
    return 1, value


def _fill(form: str, reading: Reading, constants: Sequence[int | str]) -> str:
    is_bare = reading.level == ATOM or (reading.level == TERM and re.match("x[%*/][^*x]*$", form))
    key = reading.text
    if not is_bare:
        key = f"({key})"
    texts = dict(zip("abcd", map(str, constants), strict=False)) | {"x": key}
    return "".join(texts.get(char, char) for char in form)


def _blocks(form: str, digits: int) -> Iterator[Block]:
    """All constants that have this many digits between them."""
    slots = sum(letter in form for letter in "abcd")
    for lengths in product(range(1, min(digits, _LONGEST_CONSTANT) + 1), repeat=slots):
        if sum(lengths) == digits:
            yield from _split(tuple(range(10 ** (n - 1), 10**n) for n in lengths))


def _split(block: Block) -> Iterator[Block]:
    if prod(map(len, block)) <= _BLOCK:
        yield block
        return
    axis, span = max(enumerate(block), key=lambda pair: len(pair[1]))
    for half in (span[: len(span) // 2], span[len(span) // 2 :]):
        yield from _split((*block[:axis], half, *block[axis + 1 :]))


def _grid(block: Block) -> list[Array]:
    """An axis for each constant, so that the first key computes shared parts only once."""
    return list(np.ix_(*(np.arange(span.start, span.stop, dtype=np.int64) for span in block)))


def _evaluate(form: str, key: int, columns: Sequence[Array]) -> Any:
    return eval(form, dict(zip("abcd", columns, strict=False), x=np.array([key], np.int64)))


def _kept(columns: Sequence[Array], keep: Any) -> list[Array]:
    keep, *spread = np.broadcast_arrays(keep, *columns)
    places = np.unravel_index(np.flatnonzero(keep), keep.shape)
    return [column[places] for column in spread]


def _rows(columns: Sequence[Array], which: Any) -> list[list[int]]:
    return np.stack([column[which] for column in columns], axis=1).tolist()  # type: ignore[no-any-return]
