"""What the rows and columns of a table are for, whether it is a CSV file or stands in a post."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

_INPUT = r"in|inputs?|arg(?:ument)?s?|given|before|original"
_SURE_RESULT = r"expect(?:ed|s)?(?:[ _-]?(?:output|result|value|answer))?|outputs?|stdout"
_RESULT = rf"{_SURE_RESULT}|out\d?|res|results?|ans|answers?|want|solutions?|returns?|after"
_FUNCTION = r"[a-z]\([a-z, ]+\)"
_LABEL = (
    r"(?:test|case)[ _-]?(?:id|no|number|name|case|#)?|id|uuid|#|no\.|description|comments?|notes?"
    r"|explanations?|remarks?|why"
)
_NOUN = r"string|list|array|number|value|format|possible|sample|and|reasons?|steps|[a-z]"
_STOCK_WORD = re.compile(rf"(?i){_INPUT}|{_RESULT}|{_FUNCTION}|{_LABEL}|{_NOUN}")
_ODD_RESULT = re.compile(r"(?i)error|invalid|impossible|undefined|inf(?:inity)?|nan|nothing|empty")
_TOTAL = re.compile(r"(?i)[\s*]*+(?:(?:grand |sub)?totals?|sum|average)[\s*:]*+")
_UNIT = re.compile(r"[(\[]?(?:[^\W\d]|[-%°/$€£. ])[\w%°/^$€£. -]{0,19}[)\]]?|")

IsValue = Callable[[str], bool]
"""Tells a number, a list or a quoted text from bare words."""


@dataclass(frozen=True, order=True)
class Record:
    line: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Columns:
    """Places in a record."""

    inputs: Sequence[int]
    result: int
    labels: Sequence[int] = ()  # that tell cases apart for people
    others: Sequence[int] = ()  # that follow the result, for no known reason


@dataclass(frozen=True)
class Table:
    heading: Record | None
    is_heading_sure: bool
    records: Sequence[Record]
    skipped: Sequence[tuple[int, str]]  # lines that hold no case, and why


def table_of(records: Sequence[Record], is_value: IsValue, has_heading: bool | None) -> Table:
    """`has_heading` is None if the records must show that themselves."""
    first = records[0]
    is_sure = has_heading is not None or _names_a_result(first.cells, is_value)
    if has_heading is None:
        has_heading = is_sure or _names_values(records, is_value)
    if not has_heading:
        return _without_total(Table(None, is_sure, records, []), is_value)
    body = [record for record in records[1:] if record.cells != first.cells]
    repeats = [record for record in records[1:] if record.cells == first.cells]
    skipped = [(record.line, "it repeats the header") for record in repeats]
    if _starts_with_units(body, is_value):
        skipped.append((body.pop(0).line, "it is taken as a row of units"))
    return _without_total(Table(first, is_sure, body, skipped), is_value)


def columns_of(titles: Sequence[str]) -> Columns:
    """The result is in the column that is named so, and else in the last."""
    places = list(range(len(titles)))
    labels = labels_among(titles)
    places = [place for place in places if place not in labels]
    named = [place for place in places[1:] if _has(_RESULT, titles[place])]
    named = [place for place in named if not _has(_INPUT, titles[place])]
    if not named and is_result_name(titles[places[0]], surely=True):
        return Columns(places[1:], places[0], labels)
    result = places[-1]
    if named and not is_result_name(titles[result]):
        result = named[0]
    inputs = [place for place in places if place < result]
    return Columns(inputs, result, labels, [place for place in places if place > result])


def labels_among(titles: Sequence[str]) -> list[int]:
    """The columns that tell cases apart for people, if an argument and a result remain."""
    labels = [n for n, title in enumerate(titles) if re.fullmatch(_LABEL, title.strip(), re.I)]
    return labels if len(titles) - len(labels) > 1 else []


def is_result_name(title: str, *, surely: bool = False) -> bool:
    """Words such as "answer" name arguments too, so those are not sure."""
    pattern = _SURE_RESULT if surely else _RESULT
    return bool(re.fullmatch(pattern, title.strip(), re.I))


def is_stock_heading(titles: Sequence[str]) -> bool:
    """Whether it has only the words that headings usually have."""
    text = " ".join(titles).replace("(s)", "")
    if not _has(rf"inputs?|results?|{_SURE_RESULT}", text):
        return False
    return all(map(_STOCK_WORD.fullmatch, re.findall(rf"{_FUNCTION}|\w++", text)))


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell))


def _has(pattern: str, title: str) -> bool:
    return bool(re.search(rf"(?i)(?<!\w)(?:{pattern})(?!\w)", title))


def _may_be_titles(cells: Sequence[str], is_value: IsValue) -> bool:
    """A case that only moves letters about, as `result -> tluser` does, is none."""
    is_copied = len(cells) > 1 and sorted(cells[0].lower()) == sorted(cells[-1].lower())
    has_letters = any(re.search(r"[^\W\d]", cell) for cell in cells)
    return has_letters and not is_copied and not any(map(is_value, cells))


def _names_a_result(cells: Sequence[str], is_value: IsValue) -> bool:
    if not _may_be_titles(cells, is_value):
        return False
    names_both = _has(_INPUT, cells[0]) and any(_has(_RESULT, cell) for cell in cells[1:])
    is_named = is_result_name(cells[-1]) or any(is_result_name(c, surely=True) for c in cells)
    is_function = len(cells[0]) == 1 and re.fullmatch(_FUNCTION, cells[-1])
    return bool(names_both or is_named or is_function) or is_stock_heading(cells)


def _names_values(records: Sequence[Record], is_value: IsValue) -> bool:
    """Whether the first record has words, above a column that has only values."""
    first = records[0].cells
    if not _may_be_titles(first, is_value) or _ODD_RESULT.fullmatch(first[-1].strip()):
        return False
    body = records[1 + _starts_with_units(records[1:], is_value) :]
    body = [record for record in body if record.cells != first]
    return any(_has_only_values(body, place, is_value) for place in range(len(first)))


def _has_only_values(records: Sequence[Record], place: int, is_value: IsValue) -> bool:
    cells = [cell for record in records for cell in record.cells[place : place + 1] if cell]
    return bool(cells) and all(is_value(cell) or is_total(cell) for cell in cells)


def _starts_with_units(records: Sequence[Record], is_value: IsValue) -> bool:
    """Whether the first has only short words such as `cm` or `(s)`, above columns of numbers."""
    if len(records) < 2:
        return False
    cells = [cell.strip() for cell in records[0].cells]
    if any(is_value(cell.strip("[]")) for cell in cells) or not all(map(_UNIT.fullmatch, cells)):
        return False
    if _ODD_RESULT.fullmatch(cells[-1]):
        return False
    numeric = [n for n in range(len(cells)) if _has_only_values(records[1:], n, is_value)]
    words = [cell for n, cell in enumerate(cells) if n not in numeric]
    return any(cells[n] for n in numeric) and not any(word.strip("-") for word in words)


def _without_total(table: Table, is_value: IsValue) -> Table:
    if len(table.records) < 2:
        return table
    *body, last = table.records
    place = next((n for n, cell in enumerate(last.cells) if cell.strip()), 0)
    word = last.cells[place]
    if not is_total(word) or not (_has_only_values(body, place, is_value) or _adds_up(body, last)):
        return table
    skipped = [*table.skipped, (last.line, f'it is taken as a row of totals, for "{word}"')]
    return Table(table.heading, table.is_heading_sure, body, skipped)


def _adds_up(body: Sequence[Record], last: Record) -> bool:
    for column in zip(*(record.cells for record in (*body, last)), strict=False):
        with suppress(ValueError):
            *parts, whole = map(float, column)
            if len(parts) > 1 and math.isclose(sum(parts), whole):
                return True
    return False
