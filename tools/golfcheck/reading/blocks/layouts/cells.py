"""Cutting lines into cells at a separator. What the cells are is decided in rows.py."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from golfcheck.reading.blocks.english import is_stock_title
from golfcheck.reading.blocks.layouts.separators import ARROWS, SAYS, WIDE_GAP, Separator
from golfcheck.reading.blocks.lines import ARROW, GAP, Line, Look, cut, filled, masked, most
from golfcheck.reading.blocks.offers import FAINT
from golfcheck.reading.blocks.remarks import before_remark
from golfcheck.reading.blocks.values import is_data, is_value
from golfcheck.reading.table import Record, is_stock_heading


def records_at(lines: Sequence[Line], separator: Separator) -> list[Record]:
    records: list[Record] = []
    content = [line for line in filled(lines) if _may_be_a_row(line, separator)]
    for line in content:
        if separator.pattern == SAYS:
            line = replace(line, text=line.text.removesuffix("."))
        several = None if separator.has_columns else _several(line.text, separator)
        if several:
            records += (Record(line.number, cells) for cells in several)
            continue
        cells = cut(_without_comment(line.text, separator), separator.pattern)
        if separator.name == '"|"' and line.text.lstrip().startswith(("|", "│")):
            cells = cells[1:-1] if not cells[-1] else cells[1:]
        while separator.has_columns and len(cells) > 2 and not cells[-1]:
            cells.pop()
        records.append(Record(line.number, cells))
    if separator is WIDE_GAP:
        records = _aligned(records, content)
    records = [record for record in records if len(record.cells) > 1 and any(record.cells)]
    with_inputs = [record for record in records if record.cells[0]]
    # One case may have an empty input. Several such lines go on from the line above.
    if separator in ARROWS and len(records) - len(with_inputs) > 2:
        return _unfolded(with_inputs)
    return _unfolded(records)


def _unfolded(records: list[Record]) -> list[Record]:
    """A long table may be folded, so that its two titles come several times in its heading."""
    titles = list(records[0].cells) if records else []
    if not titles[2:] or titles != titles[:2] * (len(titles) // 2) or any(map(is_data, titles)):
        return records
    starts = range(0, len(titles), 2)
    return [Record(r.line, r.cells[n : n + 2]) for n in starts for r in records if r.cells[n + 1 :]]


def _may_be_a_row(line: Line, separator: Separator) -> bool:
    if line.look is Look.RULER:
        return False
    if line.look in (Look.COMMENT, Look.TITLE):
        is_heading = is_stock_heading([line.text]) and not is_stock_title(line.text)
        is_picture = line.look is Look.COMMENT and not re.search(r"#\s*+[\w\[(\"]|//", line.text)
        return is_heading or is_picture
    return separator.weight != FAINT or not line.is_prose


def _without_comment(text: str, separator: Separator) -> str:
    """A separator in a remark does not count. The remark stays with the last cell."""
    found = re.search(separator.pattern, masked(text))
    if not found or separator.has_columns:
        return text
    result = text[found.end() :]
    bare = before_remark(result.strip())
    if not is_value(bare):
        return text
    end = found.end() + result.index(bare) + len(bare)
    if len(cut(text[end:], separator.pattern)) == 1:
        return text
    return f"{text[:end]} ({text[end:].strip()})"


def _several(text: str, separator: Separator) -> list[list[str]] | None:
    """The cases of a line such as `1 -> 1, 2 -> 4`."""
    if len(cut(text, separator.pattern)) < 3:
        return None
    for between in (rf"(?<![>:=]){GAP}(?!{ARROW}|=)", r";\s", r",\s(?:and )?"):
        pairs = [cut(part, separator.pattern) for part in cut(text.strip(), between)]
        if all(len(pair) == 2 and all(pair) for pair in pairs):
            return pairs
    return None


def _aligned(records: Sequence[Record], lines: Sequence[Line]) -> list[Record]:
    """Where most results start in one column, that column cuts lines with other gaps too."""
    pairs = list(zip(records, lines, strict=True))
    starts = Counter(x.text.rindex(r.cells[1]) for r, x in pairs if len(r.cells) == 2)
    if not starts or most(len(record.cells) > 2 for record in records):
        return list(records)
    [(start, count)] = starts.most_common(1)
    if count < 2:
        return list(records)
    aligned = []
    for record, line in pairs:
        is_at_a_word = re.fullmatch(r" \S", line.text[start - 1 : start + 1])
        if len(record.cells) != 2 and is_at_a_word and not line.is_prose:
            record = Record(line.number, [line.text[:start].strip(), line.text[start:]])
        aligned.append(record)
    return aligned
