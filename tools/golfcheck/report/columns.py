"""Cells in columns, which tabulate draws: on a screen, to which they are first fitted, or in
Markdown."""

import sys
from collections.abc import Iterable, Sequence
from importlib import reload
from itertools import chain, islice, zip_longest
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from golfcheck.report.screen import PLAIN, Screen, is_narrow, width_of, wrapped
from golfcheck.report.visible import markdown_text, visible

NUMERIC = {
    *("#", "bytes", "claimed", "chars", "change", "par", "of ref", "time"),
    *("before", "after", "solved", "wins", "points", "doubts"),
}
_NEVER_WRAPPED = {*NUMERIC, "verdict"}
_NARROWEST = 6  # of a column whose text is wrapped
_COMFORTABLE = 12  # the gaps between columns are narrowed before a column gets narrower than this
# Each of these imports of tabulate's takes a tenth of a small run. It can do without wcwidth, and
# asks the other only for its own version. pyproject.toml holds it to a release of which that is so.
_STAND_INS: dict[str, Any] = {
    "wcwidth": None,
    "importlib.metadata": SimpleNamespace(version=lambda _: "", PackageNotFoundError=ImportError),
}

Cells = dict[str, str]  # one row's raw text, by the names of the columns


class Drawn(NamedTuple):
    """A table for a screen. A row takes several lines where a cell is wrapped."""

    head: list[str]
    rows: list[list[str]]
    starts: dict[str, int]  # where each column begins


def draw(
    names: Sequence[str],
    cells: Iterable[Sequence[str]],
    screen: Screen = PLAIN,
    *,
    markdown: bool = False,
) -> str:
    """A table of raw cells, which are made safe here."""
    if markdown:
        return _in_markdown(names, cells)
    drawn = on_screen(names, [dict(zip(names, row, strict=True)) for row in cells], screen)
    lines = [screen.paint(line, "dim") for line in drawn.head]
    for row in drawn.rows:
        lines += row
    return "\n".join(lines)


def _in_markdown(names: Sequence[str], cells: Iterable[Sequence[str]]) -> str:
    rows = [list(map(markdown_text, row)) for row in cells]
    tabulate = _tabulate_for(rows).tabulate
    return str(tabulate(rows, names, "pipe", colalign=_alignments(names), disable_numparse=True))


def _tabulate_for(rows: Iterable[Iterable[str]]) -> ModuleType:
    """tabulate, which gets its slow imports only once a cell has a character that may be wide."""
    if "wcwidth" in sys.modules or not all(map(is_narrow, chain.from_iterable(rows))):
        import tabulate

        return tabulate if tabulate.WIDE_CHARS_MODE else reload(tabulate)
    stand_ins = {name: module for name, module in _STAND_INS.items() if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        import tabulate
    finally:
        for name in stand_ins:
            del sys.modules[name]
    return tabulate


def on_screen(
    names: Sequence[str], rows: Iterable[Cells], screen: Screen, spare: Sequence[str] = ()
) -> Drawn:
    """The `spare` columns are shown only as far as there is room, and after that the widest text
    is wrapped."""
    # The names go in as a row, since tabulate would widen each column for a header.
    safe = [{name: name for name in names}]
    safe += [{name: visible(row.get(name, "")) for name in names} for row in rows]
    widths = {name: max(width_of(row[name]) for row in safe) for name in names}
    widths, gap = _fitted(widths, screen, spare)
    pieces = [_wrapped_row(row, widths) for row in safe]
    cells = list(chain.from_iterable(pieces))
    tabulate = _tabulate_for(cells)
    table = tabulate.tabulate(
        cells,
        tablefmt=tabulate.simple_separated_format(" " * gap),
        colalign=_alignments(widths),
        disable_numparse=True,
        preserve_whitespace=True,
    )
    lines = iter(table.split("\n"))
    head, *body = [list(islice(lines, len(piece))) for piece in pieces]
    starts = {}
    at = 0
    for name, width in widths.items():
        starts[name] = at
        at += width + gap
    return Drawn(head, body, starts)


def _alignments(names: Iterable[str]) -> list[str]:
    return ["right" if name in NUMERIC else "left" for name in names]


def _fitted(
    whole: dict[str, int], screen: Screen, spare: Sequence[str]
) -> tuple[dict[str, int], int]:
    """The widths of the columns that are kept, and of the gap between two."""
    widths = dict(whole)
    gap = 2
    for name in spare:
        if _total(widths, gap) > screen.room():
            widths.pop(name, None)
    if not screen.width:
        return widths, gap
    texts = [name for name in widths if name not in _NEVER_WRAPPED]
    slack = sum(max(0, widths[name] - _COMFORTABLE) for name in texts)
    if _total(widths, gap) - slack > screen.width:
        gap = 1
    while texts and _total(widths, gap) > screen.width:
        widest = max(texts, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST:
            break
        widths[widest] -= 1
    return widths, gap


def _total(widths: dict[str, int], gap: int) -> int:
    return sum(widths.values()) + gap * (len(widths) - 1)


def _wrapped_row(row: Cells, widths: dict[str, int]) -> list[tuple[str, ...]]:
    """The cells of each line that a row takes."""
    columns = [wrapped(row[name], width) for name, width in widths.items()]
    return list(zip_longest(*columns, fillvalue=""))
