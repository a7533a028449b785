"""Telling a cell from the words that follow it, as in `6 (two times three)`."""

import re
from collections.abc import Sequence

from golfcheck.reading.blocks.columns import is_empty
from golfcheck.reading.blocks.english import is_wordy
from golfcheck.reading.blocks.lines import HIDDEN, QUOTED, masked, most
from golfcheck.reading.blocks.values import are_values, is_value

# Where a remark starts, in a cell whose quotes and brackets are masked.
_MARKED = re.compile(
    r"(?<=\S)\s++(?:(?:#|//)(?=\s*+(?:$|[^\s#/]*\w))|/\*|<-+\s|←|--\s++\w|;\s++[A-Za-z]{2})"
    rf"|[,;]$|(?<=[]}}){HIDDEN}])\.$"
)
_BRACKETED = re.compile(rf"(?<=[^\s,])(?<! or)\s++\({HIDDEN}*+\)(?!,? ?[(\[\d])")
_UNMARKED = re.compile(
    r"(?<=\S)(?:\s{2,}+|\t|\s[-–—]\s)(?=.{0,80}?(?:[A-Za-z]{2}|\d(?:-|\s?[+*/×^=]| - )))"
    rf"|(?i:(?:(?<=[]}}{HIDDEN}])|(?<=^true)|(?<=^false))[,.:]?\s++(?!or )_?[a-z]{{2}})"
)
_LIST_AFTER_A_VALUE = re.compile(rf"(?i)(?:(?<=\d)|(?<=true)|(?<=false))(?: ++\[{HIDDEN}*+\])++$")
_AFTER_TEXT = re.compile(
    r"(?<=\S)( ++)(?:(?:#|//) ?[A-Za-z]{2}.*|(\((?:[^()]|\([^()]*+\))++\))\.?)$"
)
_BESIDE_A_PICTURE = re.compile(r"(?m)(?<=[^\s;{}]) ++(?://|<-++) ?\w++(?: [A-Za-z]\w*+){2}.*")


def before_remark(cell: str, *, is_input: bool = False) -> str:
    """A cell of values without the words after them. In an input, these may be arguments."""
    if cell.isalnum():
        return cell
    mask = masked(cell)
    found = [_MARKED.search(mask)]
    if not is_input:
        first_word = cell.partition(" ")[0]
        found += [_UNMARKED.search(mask), _LIST_AFTER_A_VALUE.match(mask, len(first_word))]
    bracketed = _BRACKETED.search(mask)
    if bracketed and not (is_input and _is_data(cell, bracketed.start())):
        found.append(bracketed)
    return cell[: min((remark.start() for remark in found if remark), default=len(cell))]


def _is_data(cell: str, start: int) -> bool:
    """Whether the brackets there belong to an input: they follow no value, or hold a tuple."""
    inside = masked(cell[start:].strip()[1:])
    follows_a_value = cell[start - 1].isdigit() or cell[start - 1] in "]}\"'”’"
    return not follows_a_value or ("," in inside and not re.search("[a-z=]", inside))


def is_only_a_remark(cell: str) -> bool:
    return bool(re.fullmatch(r"\([^()]++\)", cell)) and is_wordy(cell, 3)


def without_remarks(cells: Sequence[str], *, is_input: bool, is_text: bool) -> list[str]:
    """The cells of one column. Text may hold anything, so less is taken from it."""
    if any("\n" in cell for cell in cells):
        return list(cells) if is_input else [_BESIDE_A_PICTURE.sub("", cell) for cell in cells]
    cells = [cell.strip() for cell in cells]
    short = [before_remark(cell, is_input=is_input and not is_text) for cell in cells]
    if short == cells and not any(map(_AFTER_TEXT.search, cells)):
        return short
    has_values = not is_text and most(map(are_values, short))
    has_asides = _has_asides(cells)
    bare = []
    for cell, start in zip(cells, short, strict=True):
        is_quoted = re.match(QUOTED, cell) and is_value(start)
        is_explained = not is_text and is_value(start) and is_wordy(cell[len(start) :].strip(" /"))
        if has_values or is_quoted or is_explained:
            bare.append(start)
        else:
            bare.append(_before_text_remark(cell, has_asides))
    return bare


def _has_asides(cells: Sequence[str]) -> bool:
    """Whether words in brackets are remarks: few cells have them, or the rest is one word."""
    found = [aside[2] for aside in map(_AFTER_TEXT.search, cells) if aside and aside[2]]
    texts = [_AFTER_TEXT.sub("", cell) for cell in cells if not is_only_a_remark(cell)]
    texts = [text for text in texts if not is_empty(text)]
    if any("(" in text for text in texts) or not any(is_wordy(aside, 2) for aside in found):
        return False
    return 2 * len(found) <= len(cells) or not any(" " in text for text in texts)


def _before_text_remark(cell: str, has_asides: bool) -> str:
    if has_asides and is_only_a_remark(cell):
        return ""
    aside = _AFTER_TEXT.search(cell)
    if aside and (len(aside[1]) > 1 or not aside[2] or has_asides):
        return cell[: aside.start()]
    return cell
