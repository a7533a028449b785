"""The one type that fits all the cells of a column."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from golfcheck.reading.blocks.lines import HIDDEN, QUOTED, cut, margin, masked, most
from golfcheck.reading.blocks.offers import Conflict, Kind, Misfit
from golfcheck.reading.blocks.values import NOT_A_VALUE, NUMBER, unquoted, value_of

Cells = Sequence[str]

BETWEEN_ITEMS = r" ?,\s*+|\s++"

_EMPTY = re.compile(
    r"(?i)[(<\[*_][. …]*+(?:an? |the )?(?:empty|blank|nothing|no output|no input)"
    r"(?: (?:string|list|array|output|input|line|text|set|sequence))?[. …]*+[)>\]*_]"
    r"|empty (?:string|list|array)|[εϵ∅]"
)
_NO_ITEMS = re.compile(r"(?i)nothing|empty|no output")  # which are only words among texts
_PHRASES = re.compile(r"\[[^\W\d][\w ]*+(?:, *+[^\W\d][\w ]*+)++\]")  # [New York, Rome]
_POWER = re.compile(
    r"(?P<base>[0-9]{1,4})(?:\^|\*\*)(?P<exponent>[0-9]{1,3})(?P<rest>[-+][0-9]{1,9})?"
)
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3})+")


def is_empty(cell: str) -> bool:
    return not cell or bool(_EMPTY.fullmatch(cell))


def _has_no_items(cell: str) -> bool:
    return is_empty(cell) or bool(_NO_ITEMS.fullmatch(cell))


def values(cells: Cells) -> list[Any] | None:
    """Each cell as one value, if all are."""
    read: list[Any] = []
    for cell in cells:
        value = [] if _has_no_items(cell) else value_of(cell)
        if value is NOT_A_VALUE and _PHRASES.fullmatch(cell):
            value = [phrase.strip() for phrase in cell[1:-1].split(",")]
        if value is NOT_A_VALUE:
            return None
        read.append(value)
    pairs = list(zip(read, cells, strict=True))
    types = {type(value) for value, cell in pairs if not _has_no_items(cell)}
    if any(map(_has_no_items, cells)) and list not in types:
        return None
    # Brackets that never hold anything are more likely the subject than the notation.
    if not re.search(r"[^(){}\s]", "".join(cells)):
        return None
    read = [{} if cell == "{}" and dict in types else value for value, cell in pairs]
    return _with_like_digits(read)


def _with_like_digits(lists: list[Any]) -> list[Any]:
    """Beside `[00, 01]`, which only texts can be, the items of `[0, 1]` are texts too."""
    if not all(type(items) is list for items in lists):
        return lists
    items = [item for items in lists for item in items]
    texts = [item for item in items if type(item) is not int]
    if not texts or not all(type(text) is str and re.fullmatch(r"\d+", text) for text in texts):
        return lists
    if not any(text.startswith("0") and text != "0" for text in texts):
        return lists
    return [list(map(str, items)) for items in lists]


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


def lists_or_values(cells: Cells, kind: Kind | None) -> list[Any] | None:
    """Among lists, a lone `3` is a list too."""
    is_listed = kind == "list" and not all(cell[:1] in "[({" for cell in cells)
    read = None if is_listed else values(cells)
    return read or series(cells, ",") or series(cells, r"\s+") or in_mixed_notations(cells)


def in_mixed_notations(cells: Cells) -> list[Any] | None:
    """Lists of numbers, of which some have brackets or commas and others do not."""
    bare = [re.sub(r"^[(\[{](.*)[])}]$", r"\1", cell).strip() for cell in cells]
    are_alike = bare == list(cells) and "," not in "".join(cells)
    if are_alike or not most(re.fullmatch(rf"(?:{NUMBER},? *+){{2,}}+", cell) for cell in bare):
        return None
    return series(bare, BETWEEN_ITEMS)


def stacked(cells: Cells) -> list[Any] | None:
    """Cells of several lines as matrices, or as lists with an item on each line."""
    stacks = [[line.strip().removesuffix(",") for line in cell.split("\n")] for cell in cells]
    if all(map(is_picture, stacks)):
        return None
    lists = [values(stack) for stack in stacks]
    if all(lists):
        return lists
    matrices = [series(stack, BETWEEN_ITEMS) for stack in stacks]
    return matrices if all(matrices) else None


def is_picture(lines: Sequence[str]) -> bool:
    """Rows of digits, all of one width, are not numbers."""
    return len(set(map(len, lines))) == 1 and all(line.isdecimal() for line in lines)


def in_digits(cells: Cells, lines: Sequence[int]) -> Cells:
    """The cells, with `10^6` and `1,000,000` as numbers where they can be nothing else."""
    if most(re.fullmatch(NUMBER, cell) for cell in cells):
        powers = [_POWER.fullmatch(cell) for cell in cells]
        worked_out = [_worked_out(p) if p else cell for p, cell in zip(powers, cells, strict=True)]
        if all(re.fullmatch(NUMBER, cell) for cell in worked_out):
            return worked_out
    grouped = [(cell, line) for cell, line in zip(cells, lines, strict=True) if "," in cell]
    if not grouped or not all(re.fullmatch(NUMBER, c) or _THOUSANDS.fullmatch(c) for c in cells):
        return cells
    if any(",0" in cell for cell, _ in grouped):
        return [cell.replace(",", "") for cell in cells]
    cell, line = grouped[0]
    advice = f"write {cell.replace(',', '')} or {cell.replace(',', ', ')}"
    raise Conflict(line, f"{cell} may be one number or several; {advice}")


def _worked_out(power: re.Match[str]) -> str:
    return str(int(power["base"]) ** int(power["exponent"]) + int(power["rest"] or 0))


def texts(cells: Cells) -> list[str]:
    """Each cell as text, without the quotes that some may have."""
    if not any("\n" in cell for cell in cells):
        return [_text(cell.strip()) for cell in cells]
    indent = margin(line for cell in cells for line in cell.split("\n"))
    pictures = ["\n".join([line[indent:] for line in cell.split("\n")]) for cell in cells]
    pictures = ["" if is_empty(picture.strip()) else picture for picture in pictures]
    if all(unquoted(picture) != picture for picture in pictures):
        return [picture[1:-1] for picture in pictures]
    return pictures


def _text(cell: str) -> str:
    if len(re.findall(QUOTED, cell)) > 1 and not masked(cell).strip(f"{HIDDEN}, "):
        return cell  # its first and last quotes are no pair
    return "" if is_empty(cell) else unquoted(cell)


def column(cells: Cells, lines: Sequence[int], kind: Kind | None = None) -> list[Any]:
    """The values of one argument."""
    if kind == "text":
        return texts(cells)
    bare = in_digits([cell.strip() for cell in cells], lines)
    read = lists_or_values(bare, kind)
    if read or kind is None:
        return read or _words_with_commas(bare) or texts(cells)
    return [cell_of_kind(cell, line, kind) for cell, line in zip(bare, lines, strict=True)]


def _words_with_commas(cells: Cells) -> list[Any] | None:
    if not most("," in cell for cell in cells):
        return None
    return series(cells, ",", lambda word: word if word.isalnum() else NOT_A_VALUE)


def cell_of_kind(cell: str, line: int, kind: Kind) -> Any:
    """One cell of a column whose type is known, and whose cells are not all written alike."""
    read = lists_or_values([cell], kind)
    if read:
        return read[0]
    if kind == "list" and (is_empty(cell) or value_of(cell) == []):
        return []
    if kind == "any":
        return texts([cell])[0]
    cause = f"{cell[:40]!r} is text, where the other cases have none"
    raise Misfit(line, f"{cause}; if it is meant, quote it")
