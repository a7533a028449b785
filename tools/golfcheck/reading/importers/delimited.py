"""Cutting the text of a CSV or TSV file into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import MAX_CASE_FILE, read_text
from golfcheck.core.notation.reader import MAX_DEPTH
from golfcheck.core.notation.words import read_word

_NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_IN_A_LIST = re.compile(r"""[][(){}\n]|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'""")


class Row(NamedTuple):
    line: int  # on which it starts
    cells: list[str]
    has_quotes: bool

    @property
    def is_blank(self) -> bool:
        return not any(map(str.strip, self.cells))


class Split(NamedTuple):
    """The text, as one delimiter cuts it."""

    delimiter: str
    rows: list[Row]
    is_padded: bool  # a space follows each delimiter, and is not taken as part of the cell

    @property
    def fit(self) -> int:
        """How many rows have the usual width."""
        width = usual_width(self.rows)
        if width < 2:  # then the delimiter cuts nothing
            return 0
        return sum(len(row.cells) == width for row in self.rows)


def read_rows(path: Path) -> tuple[Split, list[str]]:
    """The best split, and any guess. csv.Sniffer is no help: it is misled by lists in cells."""
    text = read_text(path).text
    is_tsv = path.suffix.lower() == ".tsv"
    delimiters = "\t,;" if is_tsv else "\t,;|"
    if declared := re.match(r"sep=(.)(?=[\r\n])", text):
        delimiters = declared[1]
        text = text[declared.end() :]
    splits = []
    errors = []
    for delimiter in delimiters:
        try:
            splits.append(_split(path, text, delimiter))
        except GolfcheckError as error:
            errors.append(error)
    most = max((split.fit for split in splits), default=0)
    if errors and not most:
        raise errors[0]
    fitting = [split for split in splits if split.fit == most]
    best, *rivals = [split for split in fitting if not _cuts_lists(split)] or fitting
    if not (most and rivals) or (is_tsv and best.delimiter == "\t"):
        return best, []
    ours = best.delimiter
    theirs = rivals[0].delimiter
    line = best.rows[0].line
    if ours + theirs == ",;":
        cause = "the cells could be divided by commas or by semicolons"
        raise GolfcheckError(f'{cause}; make "sep=," or "sep=;" the first line', path, line)
    advice = f'if {_NAMES[theirs]} divide them, make "sep={theirs}" the first line'
    return best, [f"line {line}: the cells are taken to be divided by {_NAMES[ours]}; {advice}"]


def usual_width(rows: Sequence[Row]) -> int:
    filled = [row for row in rows if not row.is_blank]
    widths = Counter(len(row.cells) for row in filled or rows)
    return max(widths, key=widths.__getitem__, default=0)


def _cuts_lists(split: Split) -> bool:
    return any(cell.count("[") != cell.count("]") for row in split.rows for cell in row.cells)


def _split(path: Path, text: str, delimiter: str) -> Split:
    csv.field_size_limit(MAX_CASE_FILE)
    if delimiter == ",":
        text = _with_lists_quoted(text)
    unquoted = re.sub('"[^"]*"', '""', text)
    padded = delimiter in unquoted and unquoted.count(delimiter) == unquoted.count(delimiter + " ")
    lines = io.StringIO(text, newline="").readlines()

    def read(quoting: Any) -> Split:
        style = {"delimiter": delimiter, "quoting": quoting, "skipinitialspace": padded}
        reader = csv.reader(lines, strict=True, **style)
        rows = []
        line = 1
        try:
            for cells in reader:
                if len(cells) > 1 or "".join(cells).strip():
                    rows.append(Row(line, cells, '"' in lines[line - 1]))
                line = reader.line_num + 1
        except csv.Error as error:
            raise GolfcheckError(f"the quotes do not match: {error}", path, line) from None
        return Split(delimiter, rows, padded)

    try:
        return read(csv.QUOTE_MINIMAL)
    except GolfcheckError:
        if delimiter != "\t":
            raise
    return read(csv.QUOTE_NONE)  # only spreadsheets quote the cells of TSV


def _with_lists_quoted(text: str) -> str:
    """The text with quotes around each cell such as [1,2], which people type without them."""
    pieces = []
    done = 0
    cell = re.compile(r'(?<![^,\r\n]) *+(?:"(?:[^"]|"")*+"|(?P<opener>[\[({]))')
    at = 0
    while found := cell.search(text, at):
        at = found.end()
        start = found.start("opener")
        if found["opener"] and (end := _end_of_list(text, start)):
            pieces += [text[done:start], '"', text[start:end].replace('"', '""'), '"']
            done = at = end
    return "".join(pieces) + text[done:]


def _end_of_list(text: str, start: int) -> int | None:
    """Where a cell ends that is one list, tuple, set or dict with a comma in it."""
    depth = 0
    for token in _IN_A_LIST.finditer(text, start):
        if token[0] in "[({":
            depth += 1
        elif token[0] in "])}":
            depth -= 1
        if token[0] == "\n" or depth > MAX_DEPTH:
            break
        if not depth:
            word = text[start : token.end()]
            after = text[token.end() : token.end() + 1]
            is_cell = "," in word and after in ",\r\n"
            if is_cell and not isinstance(read_word(word), str):
                return token.end()
            break
    return None
