"""CSV and TSV, with the result in the last column."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.words import read_word
from golfcheck.reading.importers.delimited import Row, read_rows, usual_width
from golfcheck.reading.importers.draft import Findings, Skipped
from golfcheck.reading.importers.records import is_result_name, labels_among, tabulated

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_SUMMARY = re.compile(r"(?i)(grand |sub)?totals?:?|sum:?|average:?")
_BLANK = " \t\xa0"
_PYTHON_WORDS = {"None": None, "inf": math.inf, "-inf": -math.inf}
_SPREADSHEET_NUMBER = re.compile(
    r"[-+−(]?[$€£]? ?(?:\d{1,3}(?:[,.' \xa0\u202f]\d{3})+|[1-9]\d*|0)?(?:[.,]\d+)? ?[%$€£]?[-)]?"
)


def read_table(path: Path, header: bool | None) -> Findings:
    """One problem, with a case for each row. `header` says whether the first row is one."""
    reading, notes = read_rows(path)
    rows, width = [row for row in reading.rows if not row.is_blank], usual_width(reading.rows)
    while rows and width > 1 and _is_title(rows, width):
        yield Skipped(f"{path}:{rows.pop(0).line}", "it is a title or a comment")
    if not rows:
        quoted = [row for row in reading.rows if row.is_blank and row.has_quotes]
        _check_widths(path, quoted, width)
        yield tabulated(path, [], [(row.line, row.cells) for row in quoted], notes)
        return
    _check_widths(path, rows, width)
    used = [place for place in range(width) if any(row.cells[place] for row in rows)]
    if len(used) < 2 and len(rows) > 1:
        cause = "there is only one column; put commas or tabs between the arguments and the result"
        raise GolfcheckError(cause, path)
    notes += [f"column {n + 1} is empty, so it is left out" for n in range(width) if n not in used]
    if header is None:
        header, guess = _has_header([_only(row, used) for row in rows])
        notes += [f"line {rows[0].line} {guess}"] if guess else []
    heading = rows.pop(0) if header else None
    yield from _drop_non_cases(path, rows, heading, notes)
    is_all_text = not rows or all(any(_is_word(row.cells[place]) for row in rows) for place in used)
    for row in (row for row in reading.rows if row.is_blank):
        if is_all_text and row.has_quotes and len(row.cells) == width:
            rows.append(row)
        else:
            advice = "; if it is a case, put them in double quotes" if is_all_text else ""
            yield Skipped(f"{path}:{row.line}", f"its cells are all blank{advice}")
    rows.sort()
    labels, names, places = _arranged(path, heading, used)
    columns = []
    for place, name in zip(places, [*labels, *names] or [""] * len(places), strict=True):
        cells = [(row.line, row.cells[place]) for row in rows]
        if name in ("stdin", "stdout", *labels):
            columns.append([cell for _, cell in cells])
            continue
        values, guess = _column(path, cells)
        columns.append(values)
        notes += [f"column {place + 1} {guess}"] if guess else []
    if reading.is_padded and any(_is_word(cell) for row in rows for cell in row.cells[1:]):
        notes.append(f'the space after each "{reading.delimiter}" is taken as no part of the text')
    numbered = list(zip((row.line for row in rows), zip(*columns, strict=True), strict=True))
    yield tabulated(path, names, numbered, notes, labels)


def _only(row: Row, places: Sequence[int]) -> Row:
    return row._replace(cells=[row.cells[place] for place in places])


def _arranged(
    path: Path, heading: Row | None, used: list[int]
) -> tuple[list[str], list[str], list[int]]:
    """The titles of the columns that only label cases, the names of the others, and all places."""
    if heading is None:
        return [], [], used
    labels = labels_among(_only(heading, used).cells)
    others = [place for place in used if heading.cells[place] not in labels]
    label_places = [place for place in used if place not in others]
    are_results = [is_result_name(heading.cells[place], surely=True) for place in others]
    if are_results[0] and not any(are_results[1:]):
        others.append(others.pop(0))
    names = _names(_only(heading, others).cells)
    if (early := next(filter(is_result_name, names), None)) and not is_result_name(names[-1]):
        cause = f'the result must be in the first or last column; move "{early}", or rename it'
        raise GolfcheckError(cause, path, heading.line)
    return labels, names, label_places + others


def _drop_non_cases(
    path: Path, rows: list[Row], heading: Row | None, notes: list[str]
) -> Iterator[Skipped]:
    """Take out what a spreadsheet has among its data: the header again, and a row of totals."""
    for row in [row for row in rows if heading and row.cells == heading.cells]:
        rows.remove(row)
        yield Skipped(f"{path}:{row.line}", "it repeats the header")
    if len(rows) < 2:
        return
    *body, last = rows
    place, word = next((place, cell) for place, cell in enumerate(last.cells) if cell.strip())
    if not _SUMMARY.fullmatch(word.strip()):
        return
    if not any(_is_word(row.cells[place]) for row in body) or _adds_up(body, last):
        yield Skipped(f"{path}:{rows.pop().line}", f'it is taken as a row of totals, for "{word}"')
    else:
        notes.append(f'line {last.line} is taken as a case; if "{word}" sums up, remove the line')


def _adds_up(body: Sequence[Row], last: Row) -> bool:
    for column in zip(*(row.cells for row in (*body, last)), strict=False):
        with suppress(ValueError):
            *parts, whole = map(float, column)
            if len(parts) > 1 and math.isclose(sum(parts), whole):
                return True
    return False


def _is_title(rows: Sequence[Row], width: int) -> bool:
    """Whether the first row is a lone cell of words, rather than a case with an empty result."""
    first, *rest = rows[0].cells
    if len(rest) + 1 < width:
        return first.startswith("#") or (not any(rest) and _is_word(first))
    body = [row for row in rows if any(row.cells[1:])]
    if any(rest) or not body or not _is_word(first):
        return False
    return _has_header(body)[0] or not any(_is_word(row.cells[0]) for row in body)


def _check_widths(path: Path, rows: Sequence[Row], width: int) -> None:
    for line, cells, _ in rows:
        if len(cells) < width or any(map(str.strip, cells[width:])):
            cause = f"this row has {len(cells)} cell(s), and most have {width}"
            advice = "; put a cell with a comma in double quotes" if len(cells) > width else ""
            raise GolfcheckError(cause + advice, path, line)


def _has_header(rows: Sequence[Row]) -> tuple[bool, str]:
    """Whether the first row names the columns, and what to say if that is a guess."""
    first, *others = (row.cells for row in rows)
    if not all(_is_word(cell) and re.search(r"[^\W\d]|^#$", cell) for cell in first):
        return False, ""
    if is_result_name(first[-1]) or any(is_result_name(cell, surely=True) for cell in first):
        return True, ""
    columns = zip(*others, strict=False)
    if any(any(column) and not any(map(_is_word, column)) for column in columns):
        return True, "is taken as a header; if it is a case, import with --no-header"
    return False, "is taken as a case; if it is a header, import with --header"


def _names(cells: Sequence[str]) -> list[str]:
    names = [re.sub(r"\W+", "_", cell).strip("_") or "arg" for cell in cells]
    return [f"{name}_{n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def _value(cell: str) -> Any:
    word = cell.strip(_BLANK)
    if as_text := re.fullmatch('="([^"]*)"', word):  # how a spreadsheet keeps leading zeros
        return as_text[1]
    if re.fullmatch(r"\([\d.]+\)", word):  # no tuple, and perhaps an accountant's minus
        return cell
    value = _PYTHON_WORDS[word] if word in _PYTHON_WORDS else read_word(word)
    return cell if value == word else value


def _is_word(cell: str) -> bool:
    """Whether the cell is plain text: not blank, and no number, list or quoted string."""
    return bool(cell.strip(_BLANK)) and not cell.startswith("!py ") and _value(cell) == cell


def _thousands(cells: Sequence[tuple[int, str]], values: Sequence[Any]) -> str:
    """What to say of a number such as 1.200 among whole ones, where the point may divide them."""
    dotted = [pair for pair, value in zip(cells, values, strict=True) if type(value) is float]
    if len(dotted) in (0, len(cells)) or not all(_THOUSANDS.fullmatch(cell) for _, cell in dotted):
        return ""
    line, cell = dotted[0]
    return f"has {cell} on line {line}, which is read as a fraction; write thousands with no point"


def _column(path: Path, cells: Sequence[tuple[int, str]]) -> tuple[list[Any], str]:
    """A column's values, and what to say if they are a guess. One word makes it all text."""
    values, words = [], []
    for line, cell in cells:
        try:
            values.append(_value(cell))
        except GolfcheckError as error:
            raise GolfcheckError(error.message, path, line) from None
        if values[-1] == cell:
            words.append((line, cell))
    if not words:
        return values, _thousands(cells, values)
    line, word = next((pair for pair in words if pair[1].strip(_BLANK)), words[0])
    is_mixed = any(type(value) is not str for value in values)
    if is_mixed and not word.strip(_BLANK):
        cause = "a cell is empty; write null for None, or '' for empty text"
        raise GolfcheckError(cause, path, line)
    if all(_SPREADSHEET_NUMBER.fullmatch(cell.strip(_BLANK)) for _, cell in words):
        if is_mixed and re.search(r"\d", word):
            cause = f"{word} is no plain number; write it as in -1234.5, or as '{word}' for text"
            raise GolfcheckError(cause, path, line)
        is_mixed = is_mixed or bool(re.search(r"\d", word))
    guess = f'is all read as text, because of "{word[:30]}" on line {line}'
    # A spreadsheet's ="007" is never meant with its marks. Other quotes may be, among plain text.
    pairs = list(zip((cell for _, cell in cells), values, strict=True))
    texts = [value if cell.startswith('="') else cell for cell, value in pairs]
    return texts, guess if texts != values or is_mixed else ""
