"""From the text before a separator to a case's arguments."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from golfcheck.core.errors import plural
from golfcheck.reading.blocks.columns import (
    Cells,
    column,
    in_digits,
    is_empty,
    is_picture,
    series,
    stacked,
    values,
)
from golfcheck.reading.blocks.lines import cut, masked
from golfcheck.reading.blocks.offers import Kind, Misfit, Row, Wanted
from golfcheck.reading.blocks.values import NUMBER, is_value, value_of

_CALL = re.compile(r"(?s)(?:assert |print\(|console\.log\()?([^\W\d][\w.]*+)\((.*)\)[;:]?")
_NAME = r"(?:^|[,;]\s*+(?:and )?|(?<!\s)\s++(?:and )?)([^\W\d]\w{0,19}+)\s*+(?:=(?!=)|:(?=\s))"
_SURELY_APART = (r"\t\s*+|(?<![,;\s]) {2,}+\s*+", ";", r"\s\|\s")
_FAR_APART = (*_SURELY_APART, r"\s/\s", r"\sand\s")
_SPACE = r"(?<![,\s])\s++(?!,)"
_MOST_ARGUMENTS = 4  # that are only numbers. More of them are a list
_MOST_WORDS = 3  # that are each an argument. More of them are a text


def arguments(rows: Sequence[Row], wanted: Wanted) -> tuple[list[tuple[Any, ...]], list[str]]:
    """Each row's input, and the parameters' names if the rows give them."""
    lines = [row.line for row in rows]
    names: list[str] = []
    columns: list[Cells] = list(zip(*(row.given for row in rows), strict=True))
    kinds = wanted.arguments
    if len(columns) == 1:
        names, columns = _taken_apart(columns[0], lines, kinds)
    elif kinds is None:
        columns = _without_fillers(columns)
    if kinds is None:
        kinds = [None] * len(columns)
    if len(kinds) != len(columns):
        cause = f"expected {plural(len(kinds), 'argument')}, but this has {len(columns)}"
        raise Misfit(lines[0], cause)
    if not columns:
        return [()] * len(rows), names
    read = [_one(cells, lines, kind) for cells, kind in zip(columns, kinds, strict=True)]
    return list(zip(*read, strict=True)), names


def _taken_apart(
    cells: Cells, lines: Sequence[int], kinds: Sequence[Any] | None
) -> tuple[list[str], list[Cells]]:
    """The names of the arguments in one column, if it gives them, and a column for each."""
    is_text = kinds == ["text"]
    inside = _inside_calls(cells)
    is_call = inside is not None and (not is_text or all(map(is_value, inside)))
    if inside and is_call:
        cells = inside
    fields = {} if is_text else named(cells)
    if len(fields) > 1:
        return list(fields), list(fields.values())
    if fields:  # the other arguments may have no names, as in `n=3, [1, 2]`
        [cells] = fields.values()
        is_call = False
    if kinds is None:
        return [], _divided(cells, lines, is_call)
    parts = [_into(len(kinds), cell, line) for cell, line in zip(cells, lines, strict=True)]
    return [], list(zip(*parts, strict=True))


def _one(cells: Cells, lines: Sequence[int], kind: Kind | None) -> list[Any]:
    if kind != "text" and any("\n" in cell for cell in cells) and not values(cells):
        return stacked(cells) or column(cells, lines, "text")
    return column(cells, lines, kind)


def _inside_calls(cells: Cells) -> Cells | None:
    """The arguments of `f(1, 2)`, if each cell is a call of one function."""
    calls = [call for call in map(_CALL.fullmatch, cells) if call]
    if len(calls) < len(cells) or len({call[1] for call in calls}) > 1:
        return None
    inside = [call[2] for call in calls]
    if cells[0].startswith(("print(", "console.log(")):
        inside = [text.removesuffix(")") for text in inside]
    is_open = any(re.search("[()]", re.sub(r"\(\0*\)", "", masked(text))) for text in inside)
    return None if is_open else inside


def named(cells: Cells) -> dict[str, list[str]]:
    """A column for each name in cells such as `n=3, k=4`, if all have the same names."""
    rows = []
    for cell in map(str.strip, cells):
        found = list(re.finditer(_NAME, masked(cell)))
        if not found or found[0].start():
            return {}
        ends = [*(name.start() for name in found[1:]), len(cell)]
        rows.append({n[1]: cell[n.end() : end].strip() for n, end in zip(found, ends, strict=True)})
        if len(rows[-1]) < len(found) or rows[-1].keys() != rows[0].keys():
            return {}
    if len(rows) == 1 and not all(map(is_value, rows[0].values())):
        return {}
    return {name: [row[name] for row in rows] for name in rows[0]}


def _divided(cells: Cells, lines: Sequence[int], is_call: bool) -> list[Cells]:
    """A column for each argument, where nothing says how many there are."""
    if any("\n" in cell for cell in cells):
        return _one_a_line(cells) or [cells]
    cells = in_digits([cell.strip() for cell in cells], lines)
    if all(re.fullmatch(r"\(\0*\)", masked(cell)) for cell in cells):
        inside = [cell[1:-1] for cell in cells]
        are_tuples = values([f"[{cell}]" for cell in inside])
        return (_evenly(inside, ",") if are_tuples else None) or [cells]
    if is_call:
        return _of_calls(cells, lines)
    for separator in _separators(cells):
        columns = _evenly(cells, separator)
        if columns and _are_arguments(columns, separator):
            return _without_fillers(columns)
    _check_not_ragged(cells, lines)
    return [cells]


def _of_calls(cells: Cells, lines: Sequence[int]) -> list[Cells]:
    if not any(cells):
        return []
    for separator in _separators(cells):
        columns = _evenly(cells, separator)
        if columns:
            return columns
    for cell, line in zip(cells, lines, strict=True):
        if cut(cell, ",")[1:]:
            raise Misfit(line, "the calls differ in their number of arguments; give each all")
    return [cells]


def _without_fillers(columns: list[Cells]) -> list[Cells]:
    """A word or sign that is the same on every line is no argument, as in `f [1] + [2]`."""

    def is_filler(cells: Cells) -> bool:
        return len(cells) > 2 and len(set(cells)) == 1 and not is_value(cells[0])

    kept = [cells for cells in columns if not is_filler(cells)]
    are_signs = not any(re.search(r"\w", cells[0]) for cells in columns if is_filler(cells))
    return kept if kept and (are_signs or all(map(values, kept))) else columns


def _separators(cells: Cells) -> Iterator[str]:
    """Those that set things furthest apart are first."""
    yield from _FAR_APART
    if any(", " in masked(cell) for cell in cells):
        yield from (",", _SPACE)
    else:
        yield from (_SPACE, ",")


def _evenly(cells: Cells, separator: str) -> list[Cells] | None:
    count = len(cut(cells[0], separator))
    if count < 2:
        return None
    rows = [cut(cell, separator) for cell in cells]
    return list(zip(*rows, strict=True)) if all(len(row) == count for row in rows) else None


def _are_arguments(columns: Sequence[Cells], separator: str) -> bool:
    """Text may happen to have as many commas or spaces on each line."""
    typed = [bool(values(cells) or series(cells, r",|\s+")) for cells in columns]
    if all(typed):
        are_alike = len({type(value_of(cells[0])) for cells in columns} - {float}) <= 1
        return len(columns) <= _MOST_ARGUMENTS or not are_alike or separator in _FAR_APART
    are_words = not any(" " in masked(cell) for cells in columns for cell in cells)
    if any(typed):
        return len(columns) <= _MOST_ARGUMENTS and (are_words or separator != _SPACE)
    if len(columns) == 3 and not re.search(r"\w", "".join(columns[1])):
        return False  # a formula, as in `p & q`
    is_likely = separator in _SURELY_APART or (are_words and len(columns) <= _MOST_WORDS)
    fewest_rows = 3 if separator == _SPACE else 2  # for it not to be chance
    return is_likely and len(columns[0]) >= fewest_rows


def _check_not_ragged(cells: Cells, lines: Sequence[int]) -> None:
    """`[1], 2` beside `[1]` is a missing argument, and no list of a list and a number."""
    lists = series(cells, ",") or []
    if not any(len({type(item) for item in items} - {float, bool}) > 1 for items in lists):
        return
    [(usual, count)] = Counter(map(len, lists)).most_common(1)
    for items, line in zip(lists, lines, strict=True):
        if len(items) != usual and 2 * count > len(lists):
            cause = f"this has {plural(len(items), 'argument')}, and most lines have {usual}"
            raise Misfit(line, f"{cause}; if they are one list, put it in brackets")


def _one_a_line(cells: Cells) -> list[Cells] | None:
    """An argument on each line, unless the lines are the rows of one."""
    stacks = [[line.strip() for line in cell.split("\n")] for cell in cells]
    if len(set(map(len, stacks))) > 1 or len(stacks[0]) > _MOST_ARGUMENTS or values(cells):
        return None
    shapes = [{(len(cut(x, r",|\s+")), x.startswith("[")) for x in stack} for stack in stacks]
    if all(len(shape) == 1 for shape in shapes) and not any(map(is_value, stacks[0])):
        return None
    are_numbers = all(re.fullmatch(NUMBER, line) for stack in stacks for line in stack)
    if all(map(is_picture, stacks)) and not (are_numbers and len(stacks[0][0]) <= 2):
        return None
    columns: list[Cells] = list(zip(*stacks, strict=True))
    return columns if any(values(c) or series(c, r",|\s+") for c in columns) else None


def _into(count: int, cell: str, line: int) -> list[str]:
    """One cell as so many arguments."""
    if count == 1:
        return [cell]
    cell = cell.strip()
    if count == 0 and is_empty(cell):
        return []
    texts = [cell]
    if re.fullmatch(r"[(\[]\0*[])]", masked(cell)):
        texts.append(cell[1:-1])
    for text in texts:
        for separator in ("\n", *_separators([text])):
            parts = cut(text, separator)
            if len(parts) == count:
                return parts
    raise Misfit(line, f"expected {count} arguments, with commas or spaces between them")


def separator_of(rows: Sequence[Row], inputs: Sequence[tuple[Any, ...]]) -> str | None:
    """What parts the items or arguments of each input, if they have no brackets or quotes."""
    cells = [row.given[0] for row in rows if len(row.given) == 1]
    are_plain = all(len(input) == 1 and type(input[0]) is not list for input in inputs)
    if are_plain or len(cells) < len(rows) or re.search(r"""[][(){}"'“‘=]""", "".join(cells)):
        return None
    found = {gap for cell in cells for gap in re.findall(r"(?<=[^\s,;])[ ,;]++(?=\S)", cell)}
    return found.pop() if len(found) == 1 else None
