"""Which lines of a thread are the headings of answers, and so where its question ends.

A line that is wrongly taken for a heading would cut cases off, so a plain line must earn it.
"""

import re
from collections.abc import Iterator, Sequence

from golfcheck.reading.answers.headings import Heading, read_heading

_MARKER = r"(?i)(?:<h\d[^<>]*>|[#*\s])*(?:answer #?\d+|(?:\d+ )?answers|1 answer)(?:</h\d>|[:*\s])*"
_MARKED = r"(?i) {0,3}(?:#|\*\*|<h\d|(?:<p>)?<(?:strong|b)>)"
_UNDERLINE = r" {0,3}(?:=+|-+)\s*"
_FENCE = r" {0,3}(`{3,}(?!.*`)|~{3,})"

# How a question introduces an answer of its own, or shows how to write a heading.
_OWN_ANSWER = (
    r"(?i)\W*(?:<h\d>)?(?:an? |my |ungolfed )?(?:example|sample|reference)"
    r" (?:answer|solution|submission|implementation|program|code|entry)\b.{0,60}"
)
_TEMPLATE = (
    r"(?i)\b(?:header|heading|headline|template|leaderboard|your (?:answer|submission)"
    r"|for (?:instance|example)|example (?:answer|solution|submission)|e\.g)\b"
)

# Between "12 Answers" and the first heading, the site has its sorting menu and the votes.
_LINES_AFTER_A_MARKER = 8
# More words than this are a sentence, and no language's name.
_MOST_WORDS_IN_A_NAME = 4


def where_answers_begin(text: str) -> int | None:
    """The line, counted from 1, at which the first posted answer starts."""
    lines = re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))
    for place, _ in headings_in(lines):
        marker = _marker_above(lines, place)
        if marker is not None:
            return marker + 1
        if not _is_the_questions_own(lines, place):
            return place + 1
    return None


def is_marker(line: str) -> bool:
    """Whether the line only says that an answer follows, as `Answer 2` and `12 Answers` do."""
    return "nswer" in line and re.fullmatch(_MARKER, line) is not None


def headings_in(lines: Sequence[str]) -> Iterator[tuple[int, Heading]]:
    """Each line that names a language and a size, with its index."""
    for place in _outside_code(lines):
        line = lines[place]
        is_marked = _is_marked(lines, place)
        if not is_marked and not re.search(r"(?i)byte|char|\d ?B\b", line):
            continue
        heading = read_heading(line)
        if heading is None or heading.size is None or line.startswith(("    ", "\t")):
            continue
        if heading.language():
            is_heading = is_marked or _is_no_case(line)
        elif is_marked:
            is_heading = heading.unit is not None and _is_a_name(heading.title)
        else:
            is_heading = _is_a_name(heading.title) and _stands_as_a_heading(lines, place)
        if is_heading and _line_below(lines, place):
            yield place, heading


def _outside_code(lines: Sequence[str]) -> Iterator[int]:
    """The indexes of the lines that are in no fenced block and no <pre>."""
    closing = None
    for place, line in enumerate(lines):
        if closing:
            if closing in line:
                closing = None
        elif fence := re.match(_FENCE, line):
            closing = fence[1]
        elif line.lstrip().startswith("<pre") and "</pre>" not in line:
            closing = "</pre>"
        else:
            yield place


def _is_marked(lines: Sequence[str], place: int) -> bool:
    if re.match(_MARKED, lines[place]):
        return True
    return place + 1 < len(lines) and re.fullmatch(_UNDERLINE, lines[place + 1]) is not None


def _is_no_case(line: str) -> bool:
    return not re.search(r'->|=>|→|"|\t|\|', line)


def _is_a_name(title: str) -> bool:
    words = re.sub(r"\(.*\)|\+ .*", "", title).split()
    is_about_the_task = re.search(
        r"(?i)\b(?:bonus|case|example|input|limit|max\w*|output|score|size|test|total)", title
    )
    has_a_letter_or_fish = re.search(r"[^\W\d]|><", title)
    if is_about_the_task or not has_a_letter_or_fish:
        return False
    return len(words) <= _MOST_WORDS_IN_A_NAME and ":" not in title


def _stands_as_a_heading(lines: Sequence[str], place: int) -> bool:
    """Whether a plain line is set as headings are, and is not one of a list of such lines."""
    if not _is_no_case(lines[place]) or not re.search(r",[\s\d.]+bytes?\s*$", lines[place], re.I):
        return False
    above = next(_filled_above(lines, place), None)
    neighbours = [_line_below(lines, place)]
    if above is not None:
        neighbours.append(lines[above])
        is_apart = above < place - 1 or is_marker(lines[above]) or lines[above].strip().isdigit()
        if not is_apart:
            return False
    return not any(re.search(r"(?i)\d bytes?\s*$", line) for line in neighbours)


def _marker_above(lines: Sequence[str], place: int) -> int | None:
    nearest = zip(range(_LINES_AFTER_A_MARKER), _filled_above(lines, place), strict=False)
    return next((above for _, above in nearest if is_marker(lines[above])), None)


def _is_the_questions_own(lines: Sequence[str], place: int) -> bool:
    above = next(_filled_above(lines, place), None)
    if above is None:
        return False
    if lines[place].rstrip().endswith(":") and not _is_marked(lines, place):
        return True  # a sentence of the question that leads to some code
    lead_in = lines[above].strip()
    if re.fullmatch(_OWN_ANSWER, lead_in):
        return True
    return lead_in.removesuffix("</p>").endswith(":") and re.search(_TEMPLATE, lead_in) is not None


def _filled_above(lines: Sequence[str], place: int) -> Iterator[int]:
    """The indexes of the lines above that have words, nearest first."""
    for above in range(place - 1, -1, -1):
        if lines[above].strip(" \t=-\xa0"):
            yield above


def _line_below(lines: Sequence[str], place: int) -> str:
    """The next line that is not blank."""
    for below in range(place + 1, len(lines)):
        if lines[below].strip():
            return lines[below]
    return ""
