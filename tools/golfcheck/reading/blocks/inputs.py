"""From the text before a separator to a case's arguments."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from golfcheck.reading.blocks.columns import (
    Cells,
    column,
    is_empty,
    series,
    values,
    with_thousands,
    without_remark,
)
from golfcheck.reading.blocks.lines import cut, masked
from golfcheck.reading.blocks.rows import Misfit, Row, Wanted
from golfcheck.reading.blocks.values import NUMBER, is_value, value_of

_CALL = re.compile(r"(?s)(?:assert |print\(|console\.log\()?([^\W\d][\w.]*+)\((.*)\)[;:]?")
_NAME = r"(?:^|[,;]\s*+(?:and )?|(?<!\s)\s++(?:and )?)([^\W\d]\w{0,19}+)\s*+(?:=(?!=)|:(?=\s))"
_WIDE = (r"\t\s*+|(?<![,;\s]) {2,}+\s*+", ";", r"\s\|\s", r"\s/\s", r"\sand\s")
_SPACE = r"(?<![,\s])\s++(?!,)"
_MOST_ARGUMENTS = 4  # that are only numbers. More of them are a list


def arguments(rows: Sequence[Row], wanted: Wanted) -> tuple[list[tuple[Any, ...]], list[str]]:
    """Each row's input, and the parameters' names if the rows give them."""
    lines, names = [row.line for row in rows], list[str]()
    columns: list[Cells] = list(zip(*(row.given for row in rows), strict=True))
    if len(columns) == 1:
        cells, is_call = _without_calls(columns[0], wanted)
        names, columns = _named(cells, lines, wanted) or (
            [],
            _divided(cells, lines, wanted, is_call),
        )
    elif wanted.arguments is None:
        columns = _without_fillers(columns)
    kinds = [None] * len(columns) if wanted.arguments is None else wanted.arguments
    if len(kinds) != len(columns):
        raise Misfit(lines[0], f"expected {len(kinds)} argument(s), but this has {len(columns)}")
    read = [_one(cells, lines, kind) for cells, kind in zip(columns, kinds, strict=True)]
    return list(zip(*read, strict=True)) if read else [()] * len(rows), names


def _one(cells: Cells, lines: Sequence[int], kind: Any) -> list[Any]:
    if kind != "text" and any("\n" in cell for cell in cells) and not values(cells):
        return _stacked(cells) or column(cells, lines, "text")
    return column(cells, lines, kind)


def _stacked(cells: Cells) -> list[Any] | None:
    """Cells of several lines as matrices, or as lists with an item on each line."""
    stacks = [[line.strip().removesuffix(",") for line in cell.split("\n")] for cell in cells]
    if all(map(_is_picture, stacks)):
        return None
    if all(lists := [values(stack) for stack in stacks]):
        return lists
    matrices = [series(stack, r" ?,\s*+|\s++") for stack in stacks]
    return matrices if all(matrices) else None


def _is_picture(lines: Sequence[str]) -> bool:
    """Rows of digits, all of one width, are not numbers."""
    return len(set(map(len, lines))) == 1 and all(line.isdecimal() for line in lines)


def _without_calls(cells: Cells, wanted: Wanted) -> tuple[Cells, bool]:
    """The arguments of `f(1, 2)`, if each cell is a call of one function."""
    calls = [_CALL.fullmatch(without_remark(cell, is_input=True)) for cell in cells]
    if not all(calls) or len({call[1] for call in calls if call}) > 1:
        return cells, False
    inside = [call[2] for call in calls if call]
    if cells[0].startswith(("print(", "console.log(")):
        inside = [text.removesuffix(")") for text in inside]
    is_text = wanted.arguments == ["text"] and not all(map(is_value, inside))
    is_closed = all(not re.search("[()]", re.sub(r"\(\0*\)", "", masked(t))) for t in inside)
    return (inside, True) if is_closed and not is_text else (cells, False)


def _named(
    cells: Cells, lines: Sequence[int], wanted: Wanted
) -> tuple[list[str], list[Cells]] | None:
    """Cells such as `n=3, k=4`, if all name the same parameters."""
    rows = []
    for cell in map(str.strip, cells):
        found = list(re.finditer(_NAME, masked(cell)))
        if not found or found[0].start():
            return None
        ends = [*(name.start() for name in found[1:]), len(cell)]
        rows.append({n[1]: cell[n.end() : end].strip() for n, end in zip(found, ends, strict=True)})
        if len(rows[-1]) < len(found) or rows[-1].keys() != rows[0].keys():
            return None
    names = list(rows[0])
    if wanted.arguments == ["text"] or (
        len(rows) == 1 and not all(map(is_value, rows[0].values()))
    ):
        return None
    if len(names) == 1:  # the other arguments may have no names, as in `n=3, [1, 2]`
        return [], _divided([row[names[0]] for row in rows], lines, wanted, is_call=False)
    return names, [[row[name] for row in rows] for name in names]


def _divided(cells: Cells, lines: Sequence[int], wanted: Wanted, is_call: bool) -> list[Cells]:
    """A column for each argument."""
    if wanted.arguments is not None:
        count = len(wanted.arguments)
        parts = [_into(count, *pair) for pair in zip(cells, lines, strict=True)]
        return list(zip(*parts, strict=True))
    if any("\n" in cell for cell in cells):
        return _one_a_line(cells) or [cells]
    bare = list(
        with_thousands([without_remark(cell.strip(), is_input=True) for cell in cells], lines)
    )
    if all(re.fullmatch(r"\(\0*\)", masked(cell)) for cell in bare):
        bare, is_call = [cell[1:-1] for cell in bare], False
        return (values([f"[{cell}]" for cell in bare]) and _evenly(bare, ",")) or [cells]
    if is_call and not any(bare):
        return []
    for separator in _separators(bare):
        if (columns := _evenly(bare, separator)) and (
            is_call or _are_arguments(columns, separator)
        ):
            return columns if is_call else _without_fillers(columns)
    if is_call and (odd := [n for c, n in zip(bare, lines, strict=True) if cut(c, ",")[1:]]):
        raise Misfit(odd[0], "the calls differ in their number of arguments; give each all of them")
    _check_not_ragged(bare, lines)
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
    yield from _WIDE
    has_spaced_comma = any(", " in masked(cell) for cell in cells)
    yield from (",", _SPACE) if has_spaced_comma else (_SPACE, ",")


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
        return len(columns) <= _MOST_ARGUMENTS or not are_alike or separator in _WIDE
    are_words = not any(" " in masked(cell) for cells in columns for cell in cells)
    if any(typed):
        return len(columns) <= _MOST_ARGUMENTS and (are_words or separator != _SPACE)
    if len(columns) == 3 and not re.search(r"\w", "".join(columns[1])):
        return False  # a formula, as in `p & q`
    is_sure = separator in _WIDE[:3] or (are_words and len(columns) <= 3)
    return is_sure and len(columns[0]) >= (2 if separator != _SPACE else 3)


def _check_not_ragged(cells: Cells, lines: Sequence[int]) -> None:
    """`[1], 2` beside `[1]` is a missing argument, and no list of a list and a number."""
    lists = series(cells, ",")
    if not lists or not any(
        len({type(item) for item in items} - {float, bool}) > 1 for items in lists
    ):
        return
    counts = list(map(len, lists))
    usual = max(set(counts), key=counts.count)
    if 2 * counts.count(usual) > len(counts) > counts.count(usual):
        place = next(place for place, count in enumerate(counts) if count != usual)
        cause = f"this has {counts[place]} argument(s), and most lines have {usual}"
        raise Misfit(lines[place], f"{cause}; if they are one list, put it in brackets")


def _one_a_line(cells: Cells) -> list[Cells] | None:
    """An argument on each line, unless the lines are the rows of one."""
    stacks = [cell.split("\n") for cell in cells]
    if len(set(map(len, stacks))) > 1 or len(stacks[0]) > _MOST_ARGUMENTS or values(cells):
        return None
    shapes = [
        {(len(cut(line.strip(), r",|\s+")), line.strip()[:1] == "[") for line in s} for s in stacks
    ]
    are_numbers = all(re.fullmatch(NUMBER, line.strip()) for stack in stacks for line in stack)
    is_grid = all(len(shape) == 1 for shape in shapes) and not any(map(is_value, stacks[0]))
    if is_grid or (all(map(_is_picture, stacks)) and not (are_numbers and len(stacks[0][0]) < 3)):
        return None
    columns = [[line.strip() for line in lines] for lines in zip(*stacks, strict=True)]
    return list(columns) if any(values(c) or series(c, r",|\s+") for c in columns) else None


def _into(count: int, cell: str, line: int) -> list[str]:
    """One cell as so many arguments."""
    if count == 1:
        return [cell]
    cell = cell.strip()
    if count == 0 and is_empty(cell):
        return []
    for text in dict.fromkeys((without_remark(cell, is_input=True), cell)):
        inside = [text[1:-1]] if re.fullmatch(r"[(\[]\0*[])]", masked(text)) else []
        for part in (text, *inside):
            for separator in ("\n", *_separators([part])):
                if len(parts := cut(part, separator)) == count:
                    return parts
    raise Misfit(line, f"expected {count} arguments, with commas or spaces between them")
