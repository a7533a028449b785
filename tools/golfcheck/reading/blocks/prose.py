"""Telling the prose in a block from its cases, once for all layouts.

A line is prose by its words, unless its form or its place says that it belongs to a case.
Where the cases are themselves sentences, only what stands before and after them is prose.
"""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from golfcheck.reading.blocks.english import (
    is_sentence,
    is_stock_title,
    is_talk,
    is_title,
    label_of,
)
from golfcheck.reading.blocks.layouts.headings import is_stock_heading
from golfcheck.reading.blocks.layouts.truths import truth_headings
from golfcheck.reading.blocks.lines import SPACED_ARROW, Aside, Line, is_ruler, is_wordy

_COLUMNS = re.compile(r"[^\s.?!](?: {2,}+|\t)\S|\S {3,}+\S| \| ")
_WEAK_SEPARATORS = (" = ", ": ", " - ", " > ", "; ")
_HEADING = re.compile(r"#{1,6} ?[A-Z*][a-z*].*|\*\*\w.*\*\*:?|<h\d>.*")
_SHORT_HEADING = re.compile(r"[A-Z][a-z]{3,}+(?: [A-Za-z]++){0,3}")
_LONGEST_CAPTION = 10  # words, in a line such as "For n = 3 the output is:"


class _Kind(Enum):
    BLANK = auto()
    DATA = auto()
    TITLE = auto()
    SENTENCE = auto()  # which may be data
    TALK = auto()  # of the challenge


def without_prose(lines: Sequence[Line]) -> list[Line]:
    """The lines, with an `Aside` in place of each that is prose."""
    kinds = [_kind_of(line) for line in lines]
    claimed = _claimed(lines, kinds)
    has_sentences = any(_holds_a_sentence(lines[place].text) for place in claimed)
    kinds = [_Kind.DATA if place in claimed else kind for place, kind in enumerate(kinds)]
    _mark_headings(lines, kinds)
    is_prose = _around(kinds) if has_sentences or _are_sentences(kinds) else _among(kinds)
    return [
        Line(line.number, "")  # which only numbers the cases, and does not interrupt them
        if kind is _Kind.TITLE and is_stock_title(line.text)
        else Aside(line.number, "")
        if own
        else line
        for line, kind, own in zip(lines, kinds, is_prose, strict=True)
    ]


def _kind_of(line: Line) -> _Kind:
    text = line.text
    if line.is_blank:
        return _Kind.BLANK
    if is_title(text) or (_HEADING.fullmatch(text) and not SPACED_ARROW.search(text)):
        return _Kind.TITLE
    return _Kind.TALK if is_talk(text) else _Kind.SENTENCE if is_sentence(text) else _Kind.DATA


def _claimed(lines: Sequence[Line], kinds: Sequence[_Kind]) -> set[int]:
    """The places of lines that belong to cases by their form, whatever their words."""
    places = [place for place, kind in enumerate(kinds) if kind is not _Kind.BLANK]
    texts = [lines[place].text for place in places]
    plain = [text for p, text in zip(places, texts, strict=True) if kinds[p] is not _Kind.TALK]
    plain = [] if any(map(label_of, plain)) else plain
    usual = [s for s in _WEAK_SEPARATORS if 3 * sum(s in text for text in plain) > 2 * len(plain)]
    captions = Counter(re.sub(r"\d+", "0", text) for text in set(texts))
    truths = truth_headings(lines)

    def has_form(place: int, text: str) -> bool:
        is_caption = len(text.split()) <= _LONGEST_CAPTION and not is_stock_title(text)
        return bool(
            label_of(text)
            or lines[place].number in truths
            or (text.startswith("> ") and _Kind.DATA in kinds[place + 1 : place + 2])
            or (is_caption and captions[re.sub(r"\d+", "0", text)] > 1)
            or (is_stock_heading([text]) and not is_stock_title(text))
            or (kinds[place] is not _Kind.TITLE and _is_row(text, kinds[place], usual))
        )

    claimed = {p for p in places if kinds[p] is not _Kind.DATA and has_form(p, lines[p].text)}
    for before, place, after in zip(places, places[1:], [*places[2:], None], strict=False):
        if kinds[place] is not _Kind.DATA and _awaits_a_cell(lines[before].text):
            is_all = after is None or label_of(lines[after].text) or kinds[after] is _Kind.TALK
            is_near = kinds[place] is _Kind.SENTENCE and (place - 1 == before or place + 1 == after)
            is_after_all = kinds[place] is _Kind.TALK and not label_of(lines[before].text)
            if (is_all or is_near) and not (is_after_all or is_stock_title(lines[place].text)):
                claimed.add(place)
    return claimed


def _is_row(text: str, kind: _Kind, usual: Sequence[str]) -> bool:
    has_arrow = SPACED_ARROW.search(text)
    if kind is _Kind.TALK and has_arrow and re.search(r"(?i)\b(?:format|form|given as)\b", text):
        # "The format is input -> output" adds nothing, unless it names a further column.
        return text.startswith("Format:") and len(SPACED_ARROW.findall(text)) > 1
    return bool(has_arrow or _COLUMNS.search(text) or any(s in text for s in usual))


def _awaits_a_cell(text: str) -> bool:
    if label := label_of(text):
        return label.end() == len(text) and not label["remark"]
    return any(arrow.end() == len(text) for arrow in SPACED_ARROW.finditer(text))


def _holds_a_sentence(text: str) -> bool:
    """Whether a line that belongs to a case has a sentence for its input or its result."""
    if label := label_of(text):
        return not label["remark"] and is_sentence(text[label.end() :])
    is_row = SPACED_ARROW.search(text) or _COLUMNS.search(text)
    return is_sentence(text) and not (is_row or text.endswith(":") or is_talk(text))


def _mark_headings(lines: Sequence[Line], kinds: list[_Kind]) -> None:
    """A browser's copy of a heading has no mark. It is known by the talk that follows it."""
    for place, line in enumerate(lines[:-1]):
        if kinds[place] is not _Kind.DATA or label_of(line.text):
            continue
        if kinds[place - 1] is _Kind.TITLE and is_ruler(line.text) and place:
            kinds[place] = _Kind.TALK  # the line under a title
        elif _SHORT_HEADING.fullmatch(line.text) and _stands_apart(place, lines, kinds):
            kinds[place] = _Kind.TALK


def _stands_apart(place: int, lines: Sequence[Line], kinds: Sequence[_Kind]) -> bool:
    before = [x.text for x in lines[max(0, place - 2) : place] if not x.is_blank]
    if place and (kinds[place - 1] is _Kind.DATA or any(map(_awaits_a_cell, before))):
        return False
    is_long = is_wordy(lines[place].text, 2)
    after = kinds[place + 1 : place + 3]
    return after[0] is _Kind.TALK or (is_long and after == [_Kind.BLANK, _Kind.TALK])


def _are_sentences(kinds: Sequence[_Kind]) -> bool:
    """Whether so many sentences stand among the data that they must be data too."""
    data = [place for place, kind in enumerate(kinds) if kind is _Kind.DATA]
    inside = kinds[data[0] : data[-1]] if data else kinds
    count = inside.count(_Kind.SENTENCE)
    return count > 1 + inside.count(_Kind.TALK) and 4 * count >= len(data)


def _among(kinds: Sequence[_Kind]) -> list[bool]:
    """All words are prose, but a line in the midst of a picture may be part of it."""
    padded = [_Kind.BLANK, *kinds, _Kind.BLANK]
    return [
        kind is _Kind.TALK
        or (kind in (_Kind.TITLE, _Kind.SENTENCE) and not above is below is _Kind.DATA)
        for above, kind, below in zip(padded, kinds, padded[2:], strict=False)
    ]


def _around(kinds: Sequence[_Kind]) -> list[bool]:
    """Only the introduction is prose, and all from the first talk after the last data."""
    data = [place for place, kind in enumerate(kinds) if kind is _Kind.DATA] or [0]
    talk = [place for place, kind in enumerate(kinds) if kind in (_Kind.TALK, _Kind.TITLE)]
    start = max((place for place in talk if place < data[0]), default=-1)
    end = min((place for place in talk if place > data[-1]), default=len(kinds))
    return [kind is not _Kind.BLANK and not start < p < end for p, kind in enumerate(kinds)]
