"""From the text after a separator to a case's result, and the comparison that suits those."""

import re
from collections.abc import Sequence
from typing import Any

from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Raised
from golfcheck.reading.blocks.columns import (
    Cells,
    cell_of_kind,
    is_empty,
    is_only_a_remark,
    series,
    texts,
    values,
    with_thousands,
    without_remark,
)
from golfcheck.reading.blocks.lines import cut, is_wordy, masked
from golfcheck.reading.blocks.rows import Misfit, Row, Wanted
from golfcheck.reading.blocks.values import NOT_A_VALUE, is_value, leading_value, value_of

_OR = r",?\s(?:or|OR)\s"
_ERROR = re.compile(r"(?i)[(<]?(?:(?:raises?|throws?) (?:an )?)?\w*(?:error|exception)!?[)>]?")
_OPEN = re.compile(
    r"(?i)[(<]?(?:undefined(?: behaviou?r)?|unspecified|anything|n/a|don.t care"
    r"|(?:does ?n.?t|need not) (?:need to )?(?:matter|be handled))[)>]?"
)
_ABOUT = re.compile(r"^[≈~] ?(?=-?\d++\.\d)")
_TRUTHS = {"yes": True, "y": True, "t": True, "valid": True, "✓": True, "1": True}
_TRUTHS |= {"no": False, "n": False, "f": False, "invalid": False, "✗": False, "0": False}

LEFT_OPEN: Any = object()
"""The result of a case that the challenge leaves undefined."""


def results(rows: Sequence[Row], wanted: Wanted) -> list[Outcome]:
    stated = [row for row in rows if row.result is not None]
    choices = [_choices(row, wanted) for row in stated]
    cells = [cell for own in choices for cell in own]
    lines = [row.line for row, own in zip(stated, choices, strict=True) for _ in own]
    read = iter(_column(cells, lines, wanted) if cells else ())
    each = iter([[next(read) for _ in own] for own in choices])
    grouped = ([UNSTATED] if row.result is None else next(each) for row in rows)
    outcomes = [AnyOf(tuple(own)) if own[1:] else own[0] for own in grouped]
    _check_no_choice_in_text(rows, outcomes)
    return outcomes


def _choices(row: Row, wanted: Wanted) -> list[str]:
    """The results that are each right, as in `[1, 2] or [2, 1]` and `a b (or b a)`."""
    cell = row.result or ""
    sides = [side.strip() for side in cell.removesuffix(")").split(" (or ")]
    if len(sides) == 2 and len({(is_value(side), len(side.split())) for side in sides}) == 1:
        return sides
    if " or " not in cell.lower() or "\n" in cell:
        return [cell, *row.other_results]
    parts = cut(without_remark(cell), _OR)
    are_words = not any(" " in part or is_value(part) for part in parts) and not _mentions_or(row)
    if parts[1:] and (are_words or all(map(is_value, parts))):
        return parts
    items = [item for part in parts for item in cut(part, ",")]
    if len(parts) == 2 and is_value(parts[1]) and all(map(is_value, items)):
        return items  # as in 1, 2 or 3
    return [cell, *row.other_results]


def _mentions_or(row: Row) -> bool:
    """Then the result may have it from the input, forwards or backwards."""
    return any(re.search(r"(?i)\b(?:or|ro)\b|\|", cell) for cell in row.given)


def _column(cells: Cells, lines: Sequence[int], wanted: Wanted) -> list[Any]:
    if any("\n" in cell for cell in cells):
        return (wanted.result != "text" and values(cells)) or list(texts(cells))
    bare = [_ABOUT.sub("", without_remark(cell.strip())) for cell in cells]
    if wanted.is_true_or_false:
        truths = [_TRUTHS.get(cell.lower(), value_of(cell)) for cell in bare]
        if NOT_A_VALUE in truths:
            line = lines[truths.index(NOT_A_VALUE)]
            raise Misfit(line, "this result is neither true nor false; write truthy or falsy")
        return truths
    if wanted.result == "text":
        return list(texts(cells))
    special = [
        Raised() if _ERROR.fullmatch(cell) else LEFT_OPEN if _OPEN.fullmatch(cell) else None
        for cell in bare
    ]
    plain = [(cell, line) for cell, line, s in zip(bare, lines, special, strict=True) if not s]
    if plain and (read := _values([cell for cell, _ in plain], [n for _, n in plain], wanted)):
        rest = iter(read)
        return [meaning or next(rest) for meaning in special]
    if wanted.result:
        return [cell_of_kind(*pair, wanted.result) for pair in zip(cells, lines, strict=True)]
    _check_no_stray_words(bare, lines)
    # Beside lists, a word such as "impossible" is the only text. Beside numbers, all are.
    lists = [cell for cell in bare if cell.startswith("[") and is_value(cell)]
    if 2 * len(lists) >= len(bare) and all(is_value(cell) or is_wordy(cell) for cell in bare):
        return [value_of(cell) if is_value(cell) else cell for cell in bare]
    read = texts([b if is_value(b) and b[-1:].isdigit() and _has_words(c) else c
                  for b, c in zip(bare, cells, strict=True)])  # fmt: skip
    # Among texts, "undefined" may be one, but "undefined behaviour" hardly.
    return [s if s and "behavio" in text else text for s, text in zip(special, read, strict=True)]


def _has_words(cell: str) -> bool:
    return bool(re.search(r"(?:#|//|\()\s*[A-Za-z]{2}", cell))


def _values(cells: Cells, lines: Sequence[int], wanted: Wanted) -> list[Any] | None:
    cells = with_thousands(cells, lines)
    if wanted.result == "list" and not all(cell[:1] in "[({" for cell in cells):
        return series(cells, ",") or series(cells, r"\s+")
    has_commas = any("," in masked(cell) for cell in cells)
    return values(cells) or (_lists_or_failure(series(cells, ",")) if has_commas else None)


def _lists_or_failure(lists: list[Any] | None) -> list[Any] | None:
    """Among lists of other things, a lone `false` says that there is no list."""
    flags = [items for items in lists or () if any(type(i) in (bool, type(None)) for i in items)]
    if not lists or any(len(items) > 1 for items in flags):
        return lists
    return [x[0] if x and type(x[0]) in (bool, type(None)) else x for x in lists]


def _check_no_stray_words(cells: Cells, lines: Sequence[int]) -> None:
    """One slip must not turn a column of numbers or lists into text."""
    strays = [(cell, line) for cell, line in zip(cells, lines, strict=True) if not is_value(cell)]
    if not strays or 3 * len(strays) > len(cells):
        return
    cell, line = strays[0]
    value, rest = leading_value(cell)
    if value is not NOT_A_VALUE and re.match(r"\s+[A-Za-z]{2}", rest):
        advice = "put # before a remark, or quote the whole result"
        raise Misfit(line, f"{rest.strip()[:30]!r} may be a remark or part of the result; {advice}")
    if is_only_a_remark(cell) or (
        len(cell.split()) > 2 and cells.count(cell) == 1 < len(cells) - 3
    ):
        advice = "quote it if it is one, or else put # before the line"
        raise Misfit(line, f"{cell[:30]!r} may be a remark and no result; {advice}")
    if all(type(value_of(other)) is bool for other in cells if is_value(other)):
        advice = "mend it, or put # before the line"
        raise Misfit(line, f"the other results are true or false, and this one is not; {advice}")
    are_numbers = all(type(value_of(cell)) in (int, float) for cell in cells if not is_empty(cell))
    if are_numbers and len(cells) > 3:
        line = next(line for cell, line in strays if is_empty(cell))
        if not cells[lines.index(line)]:
            raise Misfit(line, 'the result is missing; write "" if there is to be no output')


def _check_no_choice_in_text(rows: Sequence[Row], outcomes: Sequence[Outcome]) -> None:
    def has_or(text: Any) -> bool:
        return type(text) is str and "\n" not in text and " or " in text

    for row, outcome in zip(rows, outcomes, strict=True):
        is_bare = has_or(outcome) and has_or(masked(row.result or ""))
        if is_bare and not _mentions_or(row):
            advice = 'write "a" or "b" for either, or "a or b" for that text'
            raise Misfit(row.line, f'"or" may offer a choice or be part of the result; {advice}')
