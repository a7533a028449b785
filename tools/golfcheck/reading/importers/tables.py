"""CSV and TSV. reading/table.py says what each row and column is for, as it does in a post."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from golfcheck.core.errors import GolfcheckError, plural
from golfcheck.core.notation.words import read_word
from golfcheck.reading.importers.delimited import Row, read_rows, usual_width
from golfcheck.reading.importers.draft import Findings, Skipped, tabulated
from golfcheck.reading.table import Record, Table, columns_of, is_total, table_of

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_LONGEST_QUOTE = 30  # characters of a cell in a message
_BLANK = " \t\xa0"
_PYTHON_WORDS = {"None": None, "inf": math.inf, "-inf": -math.inf}
_SPREADSHEET_NUMBER = re.compile(
    r"[-+−(]?[$€£]? ?(?:\d{1,3}(?:[,.' \xa0\u202f]\d{3})+|[1-9]\d*|0)?(?:[.,]\d+)? ?[%$€£]?[-)]?"
)

Cell = tuple[int, str]  # its line, and its text


def read_table(path: Path, header: bool | None) -> Findings:
    """One problem, with a case for each row. `header` says whether the first row is one."""
    split, notes = read_rows(path)
    width = usual_width(split.rows)
    rows = [row for row in split.rows if not row.is_blank]
    blanks = [row for row in split.rows if row.is_blank]
    while rows and width > 1 and _is_title(rows, width):
        title = rows.pop(0)
        yield Skipped(f"{path}:{title.line}", "it is a title or a comment")
    if not rows:
        quoted = [row for row in blanks if row.has_quotes]
        _check_widths(path, quoted, width)
        yield tabulated(path, [], [(row.line, row.cells) for row in quoted], notes)
        return
    _check_widths(path, rows, width)
    used = [place for place in range(width) if any(row.cells[place] for row in rows)]
    if len(used) < 2 and len(rows) > 1:
        cause = "there is only one column; put commas or tabs between the arguments and the result"
        raise GolfcheckError(cause, path)
    notes += [f"column {n + 1} is empty, so it is left out" for n in range(width) if n not in used]

    table = table_of([_only(row, used) for row in rows], _is_value, header)
    notes += _guesses(table)
    yield from (Skipped(f"{path}:{line}", why) for line, why in table.skipped)
    records = list(table.records)
    is_all_text = all(_has_words(table.records, place) for place in range(len(used)))
    for row in blanks:
        if is_all_text and row.has_quotes and len(row.cells) == width:
            records.append(_only(row, used))
        elif is_all_text:
            advice = "if it is a case, put them in double quotes"
            yield Skipped(f"{path}:{row.line}", f"its cells are all blank; {advice}")
        else:
            yield Skipped(f"{path}:{row.line}", "its cells are all blank")
    records.sort()

    labels, names, places = _arranged(path, table.heading, len(used))
    columns = []
    for place, name in zip(places, [*labels, *names] or [""] * len(places), strict=True):
        cells = [(record.line, record.cells[place]) for record in records]
        if name in ("stdin", "stdout", *labels):
            columns.append([cell for _, cell in cells])
            continue
        values, guess = _column(path, cells)
        columns.append(values)
        if guess:
            notes.append(f"column {used[place] + 1} {guess}")
    if split.is_padded and any(_is_word(cell) for record in records for cell in record.cells[1:]):
        notes.append(f'the space after each "{split.delimiter}" is taken as no part of the text')
    lines = [record.line for record in records]
    numbered = list(zip(lines, zip(*columns, strict=True), strict=True))
    yield tabulated(path, names, numbered, notes, labels)


def _only(row: Row, places: Sequence[int]) -> Record:
    return Record(row.line, [row.cells[place] for place in places])


def _has_words(records: Sequence[Record], place: int) -> bool:
    return not records or any(_is_word(record.cells[place]) for record in records)


def _guesses(table: Table) -> Iterator[str]:
    """About the first row and the last, where they may be something else."""
    if table.heading and not table.is_heading_sure:
        advice = "if it is a case, import with --no-header"
        yield f"line {table.heading.line} is taken as a header; {advice}"
    elif not table.is_heading_sure and all(map(_may_be_a_title, table.records[0].cells)):
        advice = "if it is a header, import with --header"
        yield f"line {table.records[0].line} is taken as a case; {advice}"
    if len(table.records) > 1:
        last = table.records[-1]
        word = next(filter(str.strip, last.cells))
        if is_total(word):
            yield f'line {last.line} is taken as a case; if "{word}" sums up, remove the line'


def _may_be_a_title(cell: str) -> bool:
    return _is_word(cell) and bool(re.search(r"[^\W\d]|^#$", cell))


def _arranged(
    path: Path, heading: Record | None, width: int
) -> tuple[list[str], list[str], list[int]]:
    """The titles of the columns that only label cases, the names of the others, and all places."""
    if heading is None:
        return [], [], list(range(width))
    titles = heading.cells
    columns = columns_of(titles)
    if columns.others:
        advice = f'move "{titles[columns.result]}", or rename it'
        cause = f"the result must be in the first or last column; {advice}"
        raise GolfcheckError(cause, path, heading.line)
    places = [*columns.inputs, columns.result]
    labels = [titles[place] for place in columns.labels]
    return labels, _names([titles[place] for place in places]), [*columns.labels, *places]


def _names(titles: Sequence[str]) -> list[str]:
    names = [re.sub(r"\W+", "_", title).strip("_") or "arg" for title in titles]
    return [f"{name}_{n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def _is_title(rows: Sequence[Row], width: int) -> bool:
    """Whether the first row is a lone cell of words, rather than a case with an empty result."""
    first, *rest = rows[0].cells
    if len(rest) + 1 < width:
        return first.startswith("#") or (not any(rest) and _is_word(first))
    if any(rest) or not _is_word(first):
        return False
    body = [Record(row.line, row.cells) for row in rows if any(row.cells[1:])]
    if not body:
        return False
    return bool(table_of(body, _is_value, None).heading) or not _has_words(body, 0)


def _check_widths(path: Path, rows: Sequence[Row], width: int) -> None:
    for line, cells, _ in rows:
        cause = f"this row has {plural(len(cells), 'cell')}, and most have {width}"
        if len(cells) < width:
            raise GolfcheckError(cause, path, line)
        if any(map(str.strip, cells[width:])):
            raise GolfcheckError(f"{cause}; put a cell with a comma in double quotes", path, line)


def _value(cell: str) -> Any:
    """Plain text is its own value."""
    word = cell.strip(_BLANK)
    as_text = re.fullmatch('="([^"]*)"', word)  # how a spreadsheet keeps leading zeros
    if as_text:
        return as_text[1]
    if re.fullmatch(r"\([\d.]+\)", word):  # no tuple, and perhaps an accountant's minus
        return cell
    if word in _PYTHON_WORDS:
        return _PYTHON_WORDS[word]
    value = read_word(word)
    if value == word:
        return cell
    return value


def _is_value(cell: str) -> bool:
    try:
        return bool(_value(cell) != cell)
    except GolfcheckError:  # a value with a fault, which its column reports with the line
        return True


def _is_word(cell: str) -> bool:
    """Whether the cell is plain text: not blank, and no number, list or quoted string."""
    return bool(cell.strip(_BLANK)) and not _is_value(cell)


def _column(path: Path, cells: Sequence[Cell]) -> tuple[list[Any], str]:
    """A column's values, and what to say if they are a guess. One word makes it all text."""
    values = []
    words = []
    for line, cell in cells:
        try:
            values.append(_value(cell))
        except GolfcheckError as error:
            raise GolfcheckError(error.message, path, line) from None
        if values[-1] == cell:
            words.append((line, cell))
    if not words:
        return values, _about_thousands(cells, values)
    line, word = next((pair for pair in words if pair[1].strip(_BLANK)), words[0])
    is_mixed = any(type(value) is not str for value in values)
    if is_mixed and not word.strip(_BLANK):
        cause = "a cell is empty; write null for None, or '' for empty text"
        raise GolfcheckError(cause, path, line)
    are_formatted = all(_SPREADSHEET_NUMBER.fullmatch(cell.strip(_BLANK)) for _, cell in words)
    may_be_numbers = are_formatted and bool(re.search(r"\d", word))
    if is_mixed and may_be_numbers:
        cause = f"{word} is no plain number; write it as in -1234.5, or as '{word}' for text"
        raise GolfcheckError(cause, path, line)
    # A spreadsheet's ="007" is never meant with its marks. Other quotes may be, among plain text.
    texts = [_value(cell) if cell.startswith('="') else cell for _, cell in cells]
    if is_mixed or may_be_numbers or texts != values:
        return texts, f'is all read as text, because of "{word[:_LONGEST_QUOTE]}" on line {line}'
    return texts, ""


def _about_thousands(cells: Sequence[Cell], values: Sequence[Any]) -> str:
    """What to say of a number such as 1.200 among whole ones, where the point may divide them."""
    dotted = [pair for pair, value in zip(cells, values, strict=True) if type(value) is float]
    if len(dotted) in (0, len(cells)) or not all(_THOUSANDS.fullmatch(cell) for _, cell in dotted):
        return ""
    line, cell = dotted[0]
    return f"has {cell} on line {line}, which is read as a fraction; write thousands with no point"
