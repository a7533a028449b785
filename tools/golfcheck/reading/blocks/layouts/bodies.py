"""Where an input or a result of several lines ends."""

import re
from collections.abc import Callable, Sequence
from itertools import dropwhile
from typing import TypeVar

from golfcheck.reading.blocks.english import is_stock_title, is_wordy
from golfcheck.reading.blocks.lines import Line, Look, filled, paragraphs

Mark = TypeVar("Mark")

_UNDERLINE = re.compile(r"\s*+(?:-{3,}+|={3,}+|- - -)")
_ASIDE = re.compile(r"\([A-Z][a-z]{2,}+:? .*\)")
_TITLE = re.compile(r"[A-Z][a-z]{2,}+(?: |$)")
_NUMBER_OF_A_CASE = re.compile(r"\d++[.)] ")


def parts(
    lines: Sequence[Line], mark_of: Callable[[Line], Mark | None]
) -> list[tuple[Line, Mark, list[Line]]]:
    """Each line that has a mark, with that mark and the lines up to the next such line."""
    found: list[tuple[Line, Mark, list[Line]]] = []
    for line in lines:
        mark = mark_of(line)
        if mark is not None:
            found.append((line, mark, []))
        elif found:
            found[-1][2].append(line)
    return found


def body(lines: Sequence[Line], *, is_closed: bool = False) -> list[Line]:
    """The lines up to the first prose. Words that go on from words are no prose.

    Whatever stands alone between two labels `is_closed`, and is a cell whatever it says.
    """
    lines = list(dropwhile(lambda line: line.is_blank, lines))
    if is_closed and len(paragraphs(lines)) == 1 and is_wordy(lines[0].text):
        return filled(lines)
    if not lines or lines[0].look in (Look.TALK, Look.TITLE):
        return []
    has_words = is_wordy(lines[0].text, 2)
    end = 1
    for place in range(1, len(lines)):
        if _is_prose(lines[place], has_words, follows_a_blank=lines[place - 1].is_blank):
            break
        if not lines[place].is_blank:
            end = place + 1
    return lines[:end]


def _is_prose(line: Line, has_words: bool, follows_a_blank: bool) -> bool:
    if line.look is Look.TALK or is_stock_title(line.text) or _ASIDE.fullmatch(line.text):
        return True
    if follows_a_blank:
        words = _NUMBER_OF_A_CASE.sub("", line.text)
        return line.look is Look.TITLE or (is_wordy(words, 2) and not has_words)
    return line.is_prose and not has_words


def bodies(belows: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """The result in each run of lines. Nothing closes the last, so it ends as the others do."""
    found = [body(below) for below in belows]
    *others, last = found
    if not last:
        return found
    if all(line.text for lines in others for line in lines):
        first, *rest = paragraphs(last)
        goes_on = rest and len({len(line.text) for line in (*first, *rest[0])}) == 1
        last = last[: last.index(rest[0][-1]) + 1] if goes_on else first
    found = [*others, last]
    if any(_TITLE.match(line.text) for lines in found for line in lines[:-1] or lines):
        return found
    # A browser's copy has no blank line between a picture and the title of what follows.
    return [lines[:-1] if lines and _TITLE.match(lines[-1].text) else lines for lines in found]


def without_underlines(belows: Sequence[Sequence[Line]]) -> list[Sequence[Line]]:
    """A ruler is no part of a picture if it is under every label."""
    if all(len(below) > 1 and _UNDERLINE.fullmatch(below[0].text) for below in belows):
        return [below[1:] for below in belows]
    return list(belows)
