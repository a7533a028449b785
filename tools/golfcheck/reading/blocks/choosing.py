"""The choice among the layouts' offers: the one that explains the most lines is the likeliest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from golfcheck.reading.blocks.english import is_wordy
from golfcheck.reading.blocks.flaws import with_flaws
from golfcheck.reading.blocks.layouts import LAYOUTS
from golfcheck.reading.blocks.lines import (
    ARROW,
    HIDDEN,
    SPACED_ARROW,
    Line,
    Look,
    filled,
    masked,
    most,
    numbers_of,
)
from golfcheck.reading.blocks.offers import FAINT, SURE, Offer, Row, Wanted
from golfcheck.reading.blocks.values import is_data, starts_with_value
from golfcheck.reading.table import is_stock_heading

_GROUP_NAME = re.compile(r"[A-Z][a-z]{2,}+(?: [A-Za-z]++){0,3}")
_BEFORE_A_VALUE = re.compile(rf"(?:\d *+:|\S ++(?:--|>>)|{HIDDEN},) ++[-\d\[{HIDDEN}]")
_SIGN = re.compile(rf"\||{ARROW}")
_LABELLED_VALUE = re.compile(r"(?i)\noutput -?\d")
_LIKE_DATA = re.compile(r"""[^\W_]|["']""")
_WEIGHT_OF_CHANCE = 0.3
_WEIGHT_OF_A_GUESS = 0.95  # so that a plain layout wins where two explain the same lines
_WEIGHT_OF_A_FLAW = 0.7  # a layout that fits but for flaws still beats one that fits by chance
_WEIGHT_OF_TITLES = 1.15  # above columns, which seldom fit by chance
_CLOSE_SECOND = 0.6  # of the best score
_MOST_CONTENDERS = 4


@dataclass(frozen=True)
class Fit:
    """An offer, set against all the lines that it was made of."""

    offer: Offer  # with only its sound rows
    flawed: Sequence[Row]
    strays: Sequence[Line]  # that it leaves out, though they look like its cases
    score: float

    def with_rows(self, rows: Sequence[Row], **changes: Any) -> "Fit":
        return replace(self, offer=replace(self.offer, rows=rows), **changes)


def fits(lines: Sequence[Line], wanted: Wanted) -> list[Fit]:
    """The likeliest first."""
    found: list[Fit] = []
    for layout in LAYOUTS:
        for offer in layout(lines, wanted):
            best = max((fit.score for fit in found), default=0)
            is_new = all(offer.rows != fit.offer.rows for fit in found)
            is_a_rival = _score(offer) >= best * _CLOSE_SECOND or _is_a_marked_run(offer)
            if is_new and is_a_rival and not _overlooks_a_separator(offer):
                found.append(_fit(offer, lines))
        if any(_explains_all(fit, lines) for fit in found):
            break
    found.sort(key=lambda fit: -fit.score)
    # Marks that mean nothing else show where the cases are, however much a chance fit explains.
    marked = [fit for fit in found if _is_a_marked_run(fit.offer)]
    if not marked:
        return found
    rivals = [fit for fit in found if fit.offer.weight > FAINT]
    lines_marked = _lines_of(marked[0])
    return [fit for fit in rivals if fit.offer.weight == SURE or _lines_of(fit) & lines_marked]


def is_marked(offer: Offer) -> bool:
    """Whether it has a sure mark, a sure heading, or several rows with a sign between values."""
    rows = offer.rows
    if offer.weight == SURE or offer.headings:
        return True
    has_values = all(_has_a_value(row) and is_data(row.result or "") for row in rows)
    return has_values and offer.has_a_sign and offer.weight > FAINT and len(rows) > 2


def _is_a_marked_run(offer: Offer) -> bool:
    rows = offer.rows
    return is_marked(offer) and len(rows) > 2 and rows[-1].line - rows[0].line < 2 * len(rows)


def _lines_of(fit: Fit) -> set[int]:
    return numbers_of(line for row in (*fit.offer.rows, *fit.flawed) for line in row.lines)


def contenders(found: Sequence[Fit]) -> list[Fit]:
    """The best, and those to fall back on if its rows turn out to be no cases."""
    return [fit for fit in found[:_MOST_CONTENDERS] if fit.score >= found[0].score * _CLOSE_SECOND]


def as_strict_as(best: Fit, found: Sequence[Fit]) -> list[Fit]:
    """Those that read the same cases in another way, and that an answer may therefore choose."""
    return [fit for fit in found if fit is not best and _is_as_strict(fit.offer, best.offer)]


def _score(offer: Offer) -> float:
    worths = {n: _worth(row, offer) for row in offer.rows for n in numbers_of(filled(row.lines))}
    count = sum(worths.values()) + len(offer.headings)
    if offer.guess:
        count *= _WEIGHT_OF_A_GUESS
    if offer.names:
        count *= _WEIGHT_OF_TITLES
    return count * offer.weight


def _worth(row: Row, offer: Offer) -> float:
    """Of each of its lines."""
    if row.flaw:
        return _WEIGHT_OF_A_FLAW
    if row.lines[1:] or offer.weight == SURE:
        return 1
    [line] = row.lines
    cuts_talk = offer.has_a_sign and line.look is Look.TALK
    cuts_a_picture = not _LIKE_DATA.search(line.text)
    return _WEIGHT_OF_CHANCE if cuts_talk or cuts_a_picture else 1


def _overlooks_a_separator(offer: Offer) -> bool:
    """Whether its cells still hold a surer mark than the one that it cut them at."""
    if offer.weight == SURE:
        return False
    if most(re.match(rf"(?:[:=>|]|{ARROW}) +\S", row.result or "") for row in offer.rows):
        return True
    sound = [row for row in offer.rows if not row.flaw]
    if most(not row.lines[1:] and any(map(_SIGN.fullmatch, row.given)) for row in sound):
        return True
    if most(_LABELLED_VALUE.search(row.result or "") for row in offer.rows):
        return True
    cells = (masked(" ".join([*row.given, row.result or ""])) for row in offer.rows)
    tall = (line for row in offer.rows if row.lines[1:] for line in filled(row.lines))
    return not offer.headings and (
        most(map(SPACED_ARROW.search, cells))
        or most(_BEFORE_A_VALUE.search(masked(line.text)) for line in tall)
    )


def _explains_all(fit: Fit, lines: Sequence[Line]) -> bool:
    used = numbers_of(line for row in fit.offer.rows for line in row.lines)
    explained = used | numbers_of(fit.offer.headings)
    rest = [line for line in lines if line.number not in explained]
    goes_on = any(line.look is Look.RULER and line.number - 1 in used for line in rest)
    has_data = any(line.look is Look.DATA for line in rest)
    return fit.offer.weight == SURE and not (fit.flawed or goes_on or has_data)


def _fit(offer: Offer, lines: Sequence[Line]) -> Fit:
    offer = replace(offer, rows=with_flaws(_without_descriptions(offer)))
    sound = replace(offer, rows=[row for row in offer.rows if not row.flaw])
    flawed = [row for row in offer.rows if row.flaw]
    return Fit(sound, flawed, list(_strays(offer, lines)), _score(offer))


def _without_descriptions(offer: Offer) -> list[Row]:
    """Around cases that have values, words in the same layout describe them, or fit by chance."""
    rows = list(offer.rows)
    places = [place for place, row in enumerate(rows) if _has_a_value(row)]
    if 2 * len(places) < len(rows) or not places:
        return rows
    first = places[0]
    leading = [row.result or "" for row in rows[:first]]
    if any(is_data(text) or text.isalnum() or not is_wordy(text) for text in leading):
        first = 0
    if offer.weight == SURE and not rows[-1].lines[0].is_prose:
        return rows[first:]
    last = places[-1] + 1
    while last < len(rows) and rows[last].line == rows[last - 1].lines[-1].number + 1:
        last += 1
    return rows[first:last]


def _has_a_value(row: Row) -> bool:
    return not row.given or starts_with_value(row.given[0])


def _strays(offer: Offer, lines: Sequence[Line]) -> Iterator[Line]:
    used = numbers_of(line for row in offer.rows for line in row.lines)
    used |= numbers_of([*offer.headings, *offer.skipped])
    has_values = most(map(_has_a_value, offer.rows))
    has_names = any(_GROUP_NAME.match(cell) for row in offer.rows for cell in row.given)
    for line in lines:
        text = line.text.strip()
        if line.number in used or not re.search(r"[^\s.,…⋮]", text) or is_stock_heading([text]):
            continue
        if offer.weight == SURE and " = " in text and not re.search(ARROW, text):
            continue  # the working of a case
        if line.look is Look.DATA and has_values:
            is_stray = starts_with_value(text) or not re.search(r"[^\W\d]", text)
        elif line.look is Look.DATA:
            is_stray = has_names or not _GROUP_NAME.fullmatch(text)
        else:
            has_an_arrow = bool(SPACED_ARROW.search(text))
            is_stray = line.look is Look.SENTENCE and has_an_arrow and not has_values
        if is_stray:
            yield line


def _is_as_strict(other: Offer, best: Offer) -> bool:
    """Whether it has the same cases, hands the answer no more, and asks no less of it."""
    if not other.rows or len(other.rows) != len(best.rows):
        return False
    return all(
        numbers_of(theirs.lines) & numbers_of(ours.lines)
        and all(_squeezed(cell) in _squeezed(*ours.given) for cell in theirs.given)
        and _squeezed(ours.result or "") in _squeezed(theirs.result or "")
        for theirs, ours in zip(other.rows, best.rows, strict=True)
    )


def _squeezed(*cells: str) -> str:
    return re.sub(r"[\s,]", "", "".join(cells))
