"""Rows with an arrow, which is so sure a mark that a case may go on in the next lines."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from golfcheck.reading.blocks.english import is_wordy
from golfcheck.reading.blocks.layouts.rows import offers_at
from golfcheck.reading.blocks.layouts.separators import ARROWS
from golfcheck.reading.blocks.lines import (
    ARROW,
    SPACED_ARROW,
    Line,
    Look,
    dedented,
    filled,
    joined,
    masked,
    most,
    text_of,
)
from golfcheck.reading.blocks.offers import Offer, Row, Wanted
from golfcheck.reading.blocks.remarks import before_remark
from golfcheck.reading.blocks.values import is_value, starts_with_value

_ASIDE = re.compile(rf" *+(?:[(#/]++ ?\w|{ARROW}|or )")


def with_arrows(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    lines = list(_unbroken(lines))
    by_number = {line.number: line for line in lines}
    for separator in ARROWS:
        for offer in offers_at(lines, separator):
            offer = replace(offer, rows=[_with_what_hangs(row, by_number) for row in offer.rows])
            yield _with_open_rows(offer, lines) if wanted.may_lack_results else offer


def _with_what_hangs(row: Row, lines: Mapping[int, Line]) -> Row:
    """A picture that starts beside its arrow goes on in the lines that are indented as far."""
    [first] = row.lines
    arrow = SPACED_ARROW.search(masked(first.text))
    if not (arrow and row.result) or is_value(before_remark(row.result)):
        return row
    own = [first]
    while (line := lines.get(own[-1].number + 1)) and line.look in (Look.DATA, Look.RULER):
        if line.text[: arrow.end()].strip() or _ASIDE.match(line.text):
            break
        own.append(line)
    if not own[1:]:
        return row
    result = dedented([replace(line, text=line.text[arrow.end() :]) for line in own])
    return replace(row, lines=own, result=text_of(result))


def _unbroken(lines: Sequence[Line]) -> Iterator[Line]:
    """A long case may break just before its arrow, or just after it."""
    place = 0
    while place < len(lines):
        is_tall = place > 0 and _has_no_arrow(lines[place - 1]) and _has_no_arrow(lines[place])
        height = 2 if _is_broken(lines[place : place + 3]) and not is_tall else 1
        yield joined(lines[place : place + 2]) if height == 2 else lines[place]
        place += height


def _has_no_arrow(line: Line) -> bool:
    return line.look is Look.DATA and not re.search(ARROW, line.text)


def _is_broken(lines: Sequence[Line]) -> bool:
    """Whether the first two are one case, which does not go on in the third."""
    if len(filled(lines[:2])) < 2 or lines[0].look is Look.TALK:
        return False
    first, second = (line.text.strip() for line in lines[:2])
    arrows = list(SPACED_ARROW.finditer(f"{first}\n{second}"))
    if len(arrows) != 1 or arrows[0][0] in (first, second):
        return False
    if arrows[0].start() == len(first) + 1:
        return True
    goes_on = any(x.text and not x.is_prose and not re.search(ARROW, x.text) for x in lines[2:])
    return arrows[0].end() == len(first) and not goes_on and not lines[1].is_prose


def _with_open_rows(offer: Offer, lines: Sequence[Line]) -> Offer:
    """With a reference to give the results, a line may have only an input."""
    bare = [x for x in lines if x.look is Look.DATA and not re.search(ARROW, masked(x.text))]
    if most(starts_with_value(row.given[0]) for row in offer.rows):
        bare = [line for line in bare if not is_wordy(line.text)]
    rows = [*offer.rows, *(Row([line], [line.text.strip()], None) for line in bare)]
    return replace(offer, rows=sorted(rows, key=lambda row: row.line))
