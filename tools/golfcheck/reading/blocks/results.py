"""From the text after a separator to a case's result."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Raised
from golfcheck.reading.blocks.columns import (
    Cells,
    cell_of_kind,
    in_digits,
    in_mixed_notations,
    lists_or_values,
    stacked,
    texts,
    values,
)
from golfcheck.reading.blocks.english import is_wordy
from golfcheck.reading.blocks.inputs import named
from golfcheck.reading.blocks.lines import cut, masked
from golfcheck.reading.blocks.offers import Conflict, Misfit, Row, Wanted
from golfcheck.reading.blocks.remarks import before_remark, is_only_a_remark
from golfcheck.reading.blocks.values import NOT_A_VALUE, is_value, leading_value, value_of
from golfcheck.rules.compare.truth import WORDS_OF_TRUTH

_OR = r",?\s(?:or|OR)\s"
_ERROR = re.compile(r"(?i)[(<]?(?:(?:raises?|throws?) (?:an )?)?\w*(?:error|exception)!?[)>]?")
_OPEN = re.compile(
    r"(?i)[(<]?(?:undefined(?: behaviou?r)?|unspecified|irrelevant|anything|n/a|don.t care"
    r"|(?:do(?:es)? ?n.?t|need not) (?:need to )?(?:matter|handle|be handled))[)>]?"
)
_ABOUT = re.compile(r"^(?:≈ ?|~ |~(?=-?\d++\.\d))(?=-?\d)")
_TRUTHS = WORDS_OF_TRUTH | dict.fromkeys("yt1", True) | dict.fromkeys("nf0", False)
_STRAY_SHARE = 1 / 3  # of a column. More words than that are no slips, but its results
_OR_IS_AMBIGUOUS = (
    '"or" may offer a choice or be part of the result; '
    'write "a" or "b" for either, or "a or b" for that text'
)

LEFT_OPEN: Any = object()
"""The result of a case that the challenge leaves undefined."""


def with_choices(row: Row) -> Row:
    """The row with each right result apart, as in `[1, 2] or [2, 1]` and `a b (or b a)`."""
    cell = row.result or ""
    if "or " not in cell.lower() or "\n" in cell:
        return row
    first, *others = _choices(cell, _mentions_or(row))
    return replace(row, result=first, other_results=[*others, *row.other_results])


def _choices(cell: str, has_it_from_the_input: bool) -> list[str]:
    sides = [side.strip() for side in cell.removesuffix(")").split(" (or ")]
    if len(sides) == 2 and len({(is_value(side), len(side.split())) for side in sides}) == 1:
        return sides
    bare = before_remark(cell)
    parts = cut(bare, _OR)
    items = [item for part in parts for item in cut(part, ",")]
    are_words = not any(" " in part or is_value(part) for part in parts)
    if len(parts) == 2 and is_value(parts[1]) and all(map(is_value, items)):
        parts = items  # as in 1, 2 or 3
    elif not (all(map(is_value, parts)) or (are_words and not has_it_from_the_input)):
        return [cell]
    return [parts[0] + cell[len(bare) :], *parts[1:]]


def _mentions_or(row: Row) -> bool:
    """Then the result may have it from the input, forwards or backwards."""
    return any(re.search(r"(?i)\b(?:or|ro)\b|\|", cell) for cell in row.given)


def results(rows: Sequence[Row], wanted: Wanted) -> list[Outcome]:
    stated = [row for row in rows if row.result is not None]
    if stated and all(map(_chooses_among_its_own_words, stated)):
        raise Conflict(stated[0].line, _OR_IS_AMBIGUOUS)
    cells = [cell for row in stated for cell in (row.result or "", *row.other_results)]
    lines = [row.line for row in stated for _ in range(1 + len(row.other_results))]
    read = iter(_column(cells, lines, wanted) if cells else ())
    outcomes: list[Outcome] = []
    for row in rows:
        if row.result is None:
            outcomes.append(UNSTATED)
        elif row.other_results:
            outcomes.append(AnyOf(tuple(next(read) for _ in range(1 + len(row.other_results)))))
        else:
            outcomes.append(next(read))
        _check_no_choice_in_text(row, outcomes[-1])
    return outcomes


def _column(cells: Cells, lines: Sequence[int], wanted: Wanted) -> list[Any]:
    if wanted.result == "text" and not wanted.is_true_or_false:
        return texts(cells)
    if any("\n" in cell for cell in cells):
        grids = stacked(cells) if wanted.result == "list" else None
        return values(cells) or grids or texts(cells)
    cells = [cell.strip() for cell in cells]
    if wanted.is_true_or_false or (wanted.is_true_or_false is None and are_yes_and_no(cells)):
        return [_truth(cell, line) for cell, line in zip(cells, lines, strict=True)]
    meanings = list(map(_meaning, cells))
    plain = [place for place, meaning in enumerate(meanings) if not meaning]
    read = _values([cells[n] for n in plain], [lines[n] for n in plain], wanted) if plain else None
    if read:
        rest = iter(read)
        return [meaning or next(rest) for meaning in meanings]
    if wanted.result:
        return [cell_of_kind(*pair, wanted.result) for pair in zip(cells, lines, strict=True)]
    _check_no_stray_words(cells, lines)
    # Beside lists, a word such as "impossible" is the only text. Beside numbers, all are.
    lists = [cell for cell in cells if cell.startswith("[") and is_value(cell)]
    if 2 * len(lists) >= len(cells) and all(is_value(cell) or is_wordy(cell) for cell in cells):
        return [value_of(cell) if is_value(cell) else cell for cell in cells]
    # Among texts, "undefined" may be one, but "undefined behaviour" hardly.
    pairs = zip(meanings, texts(cells), strict=True)
    return [meaning if meaning and "behavio" in text else text for meaning, text in pairs]


def are_yes_and_no(cells: Cells) -> bool:
    """Whether they are two words, one for true and one for false."""
    words = {cell.strip().lower() for cell in cells}
    return len(words) == 2 and set(map(WORDS_OF_TRUTH.get, words)) == {True, False}


def _truth(cell: str, line: int) -> Any:
    truth = _TRUTHS.get(cell.lower(), value_of(cell))
    if truth is NOT_A_VALUE:
        raise Misfit(line, "this result is neither true nor false; write truthy or falsy")
    return truth


def _meaning(cell: str) -> Any:
    """What a word such as "error" stands for among values, or None."""
    if _ERROR.fullmatch(cell):
        return Raised()
    return LEFT_OPEN if _OPEN.fullmatch(cell) else None


def _values(cells: Cells, lines: Sequence[int], wanted: Wanted) -> list[Any] | None:
    cells = in_digits([_ABOUT.sub("", cell) for cell in cells], lines)
    if wanted.result == "list":
        return lists_or_values(cells, "list")
    read = values(cells)
    # Single spaces are as likely the very text to print, which a list may stand for anyway.
    if read or not any(re.search(r",|\s\s", masked(cell)) for cell in cells):
        return read or in_mixed_notations(cells)
    if are_named(cells):
        fields = [values(column) or [] for column in named(cells).values()]
        return list(map(list, zip(*fields, strict=True)))
    return _lists_or_failure(lists_or_values(cells, None))


def are_named(cells: Cells) -> bool:
    """Whether each has the same parts, as `min=1, max=3` does."""
    fields = named(cells)
    return len(fields) > 1 and all(map(values, fields.values()))


def _lists_or_failure(lists: list[Any] | None) -> list[Any] | None:
    """Among lists of other things, a lone `false` says that there is no list."""
    flags = [items for items in lists or () if any(type(i) in (bool, type(None)) for i in items)]
    if not lists or any(len(items) > 1 for items in flags):
        return lists
    return [x[0] if x and type(x[0]) in (bool, type(None)) else x for x in lists]


def _check_no_stray_words(cells: Cells, lines: Sequence[int]) -> None:
    """One slip must not turn a column of numbers or lists into text."""
    strays = [(cell, line) for cell, line in zip(cells, lines, strict=True) if not is_value(cell)]
    if not strays or len(strays) > _STRAY_SHARE * len(cells):
        return
    cell, line = strays[0]
    types = {type(value_of(other)) for other in cells if is_value(other)}
    value, rest = leading_value(cell)
    if value is not NOT_A_VALUE and re.match(r"[,.]?\s+[A-Za-z]{2}", rest):
        advice = "put # before a remark, or quote the whole result"
        raise Misfit(line, f"{rest.strip()[:30]!r} may be a remark or part of the result; {advice}")
    if is_only_a_remark(cell) or (is_wordy(cell, 3) and cells.count(cell) == 1):
        raise Misfit(line, f"{cell[:30]!r} may be a remark and no result; quote it if it is one")
    if types == {bool}:
        raise Misfit(line, "the other results are true or false, and this one is not; mend it")
    if not cell and types <= {int, float}:
        raise Misfit(line, 'the result is missing; write "" if there is to be no output')


def _check_no_choice_in_text(row: Row, outcome: Outcome) -> None:
    if type(outcome) is not str or "\n" in outcome or " or " not in masked(row.result or ""):
        return
    if not _mentions_or(row):
        raise Misfit(row.line, _OR_IS_AMBIGUOUS)


def _chooses_among_its_own_words(row: Row) -> bool:
    """As `cat dog -> cat or dog` does, where the challenge may be to join the words so."""
    words = re.findall(r"\w+", " ".join(row.given))
    choices = [row.result or "", *row.other_results]
    return bool(row.other_results) and all(x in words and not is_value(x) for x in choices)
