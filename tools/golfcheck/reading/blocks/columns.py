"""The one type that fits all the cells of a column."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from golfcheck.reading.blocks.lines import COMMENT, HIDDEN, QUOTED, cut, is_wordy, margin, masked
from golfcheck.reading.blocks.rows import Kind, Misfit
from golfcheck.reading.blocks.values import (
    NOT_A_VALUE,
    NUMBER,
    is_value,
    leading_value,
    unquoted,
    value_of,
)

Cells = Sequence[str]

_EMPTY = re.compile(
    r"(?i)[(<\[*_][. …]*+(?:an? |the )?(?:empty|blank|nothing|no output|no input)"
    r"(?: (?:string|list|array|output|input|line|text|set|sequence))?[. …]*+[)>\]*_]"
    r"|empty (?:string|list|array)|[εϵ∅]"
)
_NO_ITEMS = re.compile(r"(?i)nothing|empty|no output")  # which are only words among texts
_PHRASES = re.compile(r"\[[^\W\d][\w ]*+(?:, *+[^\W\d][\w ]*+)++\]")  # [New York, Rome]
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3})+")

# Where a remark starts, in a cell whose quotes and brackets are masked.
_MARKED_REMARK = re.compile(
    rf"(?<=\S)\s++(?:{COMMENT}|/\*|<-+\s|←|--\s++\w|;\s++[A-Za-z]{{2}})"
    rf"|[,;]$|(?<=[]}}){HIDDEN}])\.$"
)
_BRACKETED = re.compile(rf"(?<=[^\s,])\s++\({HIDDEN}*+\)(?!,? ?[(\[\d])")
_UNMARKED_REMARK = re.compile(
    r"(?<=\S)(?:\s{2,}+|\t|\s[-–—]\s)(?=.{0,80}?(?:[A-Za-z]{2}|\d\s?[-+*/×^=]))"
    rf"|(?i:(?:(?<=[]}}{HIDDEN}])|(?<=^true)|(?<=^false))[,.:]?\s++(?!or )[a-z]{{2}})"
)
_TEXT_REMARK = re.compile(r"(?<=\S)( ++)(?:(?:#|//) ?[A-Za-z]{2}.*|(\([^()]++\)))$")


def is_empty(cell: str) -> bool:
    return not cell or bool(_EMPTY.fullmatch(cell))


def is_only_a_remark(cell: str) -> bool:
    return bool(re.fullmatch(r"\([^()]++\)", cell)) and is_wordy(cell, 3)


def _has_no_items(cell: str) -> bool:
    return is_empty(cell) or bool(_NO_ITEMS.fullmatch(cell))


def without_remark(cell: str, *, is_input: bool = False) -> str:
    """A cell of values without the words after them. In an input, these may be arguments."""
    if cell.isalnum():
        return cell
    mask = masked(cell)
    bracketed = _BRACKETED.search(mask)
    found = [_MARKED_REMARK.search(mask), None if is_input else _UNMARKED_REMARK.search(mask)]
    if bracketed and not (is_input and _is_data(cell, bracketed.start())):
        found.append(bracketed)
    return cell[: min((remark.start() for remark in found if remark), default=len(cell))]


def _is_data(cell: str, start: int) -> bool:
    """Whether the brackets there belong to an input: they follow no value, or hold a tuple."""
    inside = masked(cell[start:].strip()[1:])
    follows_a_value = cell[start - 1].isdigit() or cell[start - 1] in "]}\"'”’"
    return not follows_a_value or ("," in inside and not re.search("[a-z=]", inside))


def values(cells: Cells) -> list[Any] | None:
    """Each cell as one value, if all are."""
    read: list[Any] = []
    for cell in cells:
        read.append([] if _has_no_items(cell) else value_of(cell))
        if _PHRASES.fullmatch(cell) and read[-1] is NOT_A_VALUE:
            read[-1] = [phrase.strip() for phrase in cell[1:-1].split(",")]
        if read[-1] is NOT_A_VALUE:
            return None
    types = {type(v) for v, cell in zip(read, cells, strict=True) if not _has_no_items(cell)}
    if any(map(_has_no_items, cells)) and list not in types:
        return None
    # Brackets that never hold anything are more likely the subject than the notation.
    if not re.search(r"[^(){}\s]", "".join(cells)):
        return None
    return [{} if value == [] and dict in types and cell == "{}" else value
            for value, cell in zip(read, cells, strict=True)]  # fmt: skip


def series(cells: Cells, separator: str, item: Callable[[str], Any] = value_of) -> list[Any] | None:
    """Each cell as a list that has no brackets around it, if all are."""
    lists = []
    for cell in cells:
        is_none = _has_no_items(cell) or cell == "[]"
        items = [] if is_none else list(map(item, cut(cell, separator)))
        if any(value is NOT_A_VALUE for value in items):
            return None
        lists.append(items)
    return lists if any(lists) else None


def with_thousands(cells: Cells, lines: Sequence[int]) -> Cells:
    """The cells, with `1,000,000` as a number where it cannot be a list."""
    grouped = [(cell, line) for cell, line in zip(cells, lines, strict=True) if "," in cell]
    are_numbers = all(re.fullmatch(NUMBER, cell) or _THOUSANDS.fullmatch(cell) for cell in cells)
    if not (grouped and are_numbers):
        return cells
    if any(",0" in cell for cell, _ in grouped):
        return [cell.replace(",", "") for cell in cells]
    cell, line = grouped[0]
    advice = f"write {cell.replace(',', '')} or {cell.replace(',', ', ')}"
    raise Misfit(line, f"{cell} may be one number or several; {advice}")


def texts(cells: Cells) -> list[str]:
    """Each cell as text, without the quotes that some may have."""
    if any("\n" in cell for cell in cells):
        indent = margin(line for cell in cells for line in cell.split("\n"))
        pictures = ["\n".join([line[indent:] for line in cell.split("\n")]) for cell in cells]
        pictures = ["" if is_empty(picture.strip()) else picture for picture in pictures]
        are_quoted = all(unquoted(p) != p for p in pictures)
        return [picture[1:-1] for picture in pictures] if are_quoted else pictures
    cells = [cell.strip() for cell in cells]
    has_asides = _has_asides(cells)
    return [_text(cell, has_asides) for cell in cells]


def _has_asides(cells: Cells) -> bool:
    """Whether words in brackets are remarks: few cells have them, or the rest is one word."""
    found = [aside for cell in cells if (aside := _TEXT_REMARK.search(cell)) and aside[2]]
    texts = [_TEXT_REMARK.sub("", cell) for cell in cells if not is_only_a_remark(cell)]
    if any("(" in text for text in texts) or not any(is_wordy(aside[2], 2) for aside in found):
        return False
    return 2 * len(found) <= len(cells) or not any(" " in text for text in texts)


def _text(cell: str, has_asides: bool) -> str:
    if re.match(QUOTED, cell) and is_value(bare := without_remark(cell)):
        return unquoted(bare)
    aside = _TEXT_REMARK.search(cell)
    if aside and (len(aside[1]) > 1 or not aside[2] or has_asides):
        cell = cell[: aside.start()]
    if len(re.findall(QUOTED, cell)) > 1 and not masked(cell).strip(f"{HIDDEN}, "):
        return cell  # its first and last quotes are no pair
    return "" if is_empty(cell) or (has_asides and is_only_a_remark(cell)) else unquoted(cell)


def column(cells: Cells, lines: Sequence[int], kind: Kind | None = None) -> list[Any]:
    """The values of one argument."""
    if kind == "text":
        return texts(cells)
    bare = with_thousands([without_remark(cell.strip(), is_input=True) for cell in cells], lines)
    read = None if kind == "list" and not all(c[:1] in "[({" for c in bare) else values(bare)
    read = read or series(bare, ",") or series(bare, r"\s+")
    if read or kind is None:
        return read or _words_with_commas(bare) or texts(cells)
    return [cell_of_kind(*pair, kind) for pair in zip(cells, lines, strict=True)]


def _words_with_commas(cells: Cells) -> list[Any] | None:
    if 2 * sum("," in cell for cell in cells) <= len(cells):
        return None
    return series(cells, ",", lambda word: word if word.isalnum() else NOT_A_VALUE)


def cell_of_kind(cell: str, line: int, kind: Kind) -> Any:
    """One cell of a column whose type is known, and whose cells are not all written alike."""
    bare = [without_remark(cell.strip())]
    is_listed = kind == "list" and bare[0][:1] not in "[({"
    read = (None if is_listed else values(bare)) or series(bare, ",") or series(bare, r"\s+")
    if read or (kind == "list" and (is_empty(bare[0]) or leading_value(bare[0])[0] == [])):
        return read[0] if read else []
    if kind == "any":
        return texts([cell])[0]
    raise Misfit(
        line, f"{cell[:40]!r} is text, where the other cases have none; if it is meant, quote it"
    )
