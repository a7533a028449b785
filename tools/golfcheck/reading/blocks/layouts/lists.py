"""The layouts that only list things: the terms of a sequence, or inputs without results."""

import re
from collections.abc import Sequence

from golfcheck.reading.blocks.english import is_title
from golfcheck.reading.blocks.inputs import arguments
from golfcheck.reading.blocks.layouts.headings import is_stock_heading
from golfcheck.reading.blocks.lines import (
    ARROW,
    HIDDEN,
    Line,
    cut,
    is_comment,
    is_ruler,
    is_wordy,
    masked,
)
from golfcheck.reading.blocks.rows import Misfit, Row, Table, Wanted
from golfcheck.reading.blocks.values import starts_with_value

_WORD = re.compile(r"[\w/.+-]++")
_GOES_ON = re.compile(r"(?:(?<![,\s])[,\s]++)?(?:\.\.\.|…|etc\.?)$|[,.]$")


def _content(lines: Sequence[Line], skipped: list[int]) -> list[Line]:
    lines = [x for x in lines if not (x.is_blank or is_comment(x.text) or is_ruler(x.text))]
    are_values = 2 * sum(starts_with_value(line.text) for line in lines) >= len(lines)

    def is_no_case(text: str) -> bool:
        is_words = are_values and is_wordy(text, 2) and not starts_with_value(text)
        return is_title(text) or is_stock_heading(text.split()) or is_words

    skipped += [line.number for line in lines if is_no_case(line.text)]
    return [line for line in lines if not is_no_case(line.text)]


def terms(lines: Sequence[Line]) -> Table | None:
    """Terms with commas, spaces or line ends between them. Their rows have no input."""
    table = Table([])
    content = _content(lines, table.skipped)
    if content and _is_one_list(content):
        content[0] = Line(content[0].number, content[0].text.lstrip()[1:])
        content[-1] = Line(content[-1].number, content[-1].text[:-1])
    rows = []
    for number, text in content:
        text = _GOES_ON.sub("", text.strip())
        if not text:
            continue
        if re.search(ARROW, text):
            return None
        rows.append(cut(text, "," if "," in masked(text) else r"\s+"))
        table.rows += (Row(number, [], term) for term in rows[-1])
    # Two on each line are an index and its term, even where the indexes jump.
    is_indexed = rows[2:] and all(len(row) == 2 for row in rows)
    cells = [row.result or "" for row in table.rows]
    words = [cell for cell in cells if not starts_with_value(cell)]
    are_terms = len(words) in (0, len(cells)) and all(map(_WORD.fullmatch, words))
    return table if table.rows and are_terms and not is_indexed else None


def _is_one_list(lines: Sequence[Line]) -> bool:
    """Whether one pair of brackets holds all the terms, as opposed to each term having its own."""
    mask = masked("\n".join(line.text for line in lines).strip())
    return mask[0] in "[{" and not mask[1:-1].strip(HIDDEN) and len(mask) > 2


def only_inputs(lines: Sequence[Line]) -> Table | None:
    table = Table([])
    table.rows = [Row(n, [text.strip()], None) for n, text in _content(lines, table.skipped)]
    return table if table.rows else None


def fitting_inputs(lines: Sequence[Line], wanted: Wanted) -> Table | None:
    """Only inputs, if each line has just the problem's arguments and no columns."""
    table = only_inputs(lines)
    if not table or table.skipped or any(re.search(r"\t|  |\|", r.given[0]) for r in table.rows):
        return None
    try:
        arguments(table.rows, wanted)
    except Misfit:
        return None
    return table
