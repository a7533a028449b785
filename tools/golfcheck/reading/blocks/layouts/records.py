"""The layout in which each part of a case has a name, as in `width = 3` or `Program: ++`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from golfcheck.reading.blocks.english import is_stock_title, label_of
from golfcheck.reading.blocks.layouts.bodies import body, parts
from golfcheck.reading.blocks.lines import Line, Look, dedented, text_of
from golfcheck.reading.blocks.offers import SURE, Offer, Row, Wanted

_NAME = re.compile(r"([^\W\d][\w()]*+(?: [\w+*-]++){0,2})(?: *+=(?![=>])|:(?!\S))")
_OF_WORKING = re.compile(" |step|work|process|calc|comp|intermediate")  # or of several words


class _Field(NamedTuple):
    name: str  # or the role of a label such as `Input:`
    lines: list[Line]
    cell: str


def in_records(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """The same names come round for each case. Its result is the one so named, or else the last."""
    fields = [_field(*part) for part in parts(lines, _name_of)]
    counts = Counter(field.name for field in fields if field.cell)
    if any(field.name == "result" and not field.cell for field in fields):
        return  # the names below it are part of the result
    has_label = "result" in counts
    usual = counts["result"] or max(counts.values(), default=0)
    names = [name for name, count in counts.items() if count == usual and name != "remark"]
    if has_label:
        names = names[: names.index("result") + 1]
    if not names[1:] or names == ["input", "result"] or (usual < 2 and "input" not in names):
        return
    fields = [field for field in fields if field.cell and field.name in names]
    if [field.name for field in fields] != names * usual:
        return
    given = names[:-1]
    if "input" in names:
        given = [name for name in given if not _OF_WORKING.search(name)]
    rows = []
    for start in range(0, len(fields), len(names)):
        record = fields[start : start + len(names)]
        own = [line for field in record for line in field.lines]
        cells = [field.cell for field in record if field.name in given]
        working = [field.lines[0].text for field in record[:-1] if field.name not in given]
        rows.append(Row(own, cells, record[-1].cell, remark=" ".join(working)))
    yield Offer(rows, SURE, guess="each name before the result's is that of an argument")


def _name_of(line: Line) -> tuple[str, int] | None:
    """With the place where its cell starts."""
    label = label_of(line.text)
    if label:
        return label.role, label.end
    name = _NAME.match(line.text)
    if not name or is_stock_title(line.text):
        return None
    return name[1].lower(), name.end()


def _field(line: Line, name: tuple[str, int], below: list[Line]) -> _Field:
    """A cell that starts beside its name goes on in the lines that hang under it."""
    title, start = name
    first = replace(line, text=" " * start + line.text[start:])
    if not first.text.strip():
        cell = body(below)
        return _Field(title, [line, *cell], text_of(cell))
    hanging = list(takewhile(lambda x: x.text.startswith(" ") and x.look is Look.DATA, below))
    return _Field(title, [line, *hanging], text_of(dedented([first, *hanging])))
