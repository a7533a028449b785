"""Which lines of a thread are the headings of answers, and so where its question ends.

A line that is wrongly taken for a heading would cut cases off, so a plain line must earn it.
"""

import re
from collections.abc import Iterator, Sequence

from golfcheck.reading.answers.headings import Heading, read_heading

_MARKER = r"(?i)(?:<h\d[^<>]*>|[#*\s])*(?:answer #?\d+|(?:\d+ )?answers|1 answer)(?:</h\d>|[:*\s])*"
_MARKED = r"(?i) {0,3}(?:#|\*\*|<h\d|(?:<p>)?<(?:strong|b)>)"
_UNDERLINE = r" {0,3}(?:=+|-+)\s*"
_OPENING_FENCE = r" {0,3}(`{3,}+(?!.*`)|~{3,})"
_CLOSING_FENCE = r" {0,3}(`{3,}|~{3,})\s*"
_MARKS_OF_A_CASE = r'->|=>|→|"|\t|\|'
# A comment, as a browser copies it, ends in a dash, or goes on to its author and the time.
_SIGNED = r" –(?:\s*$| .{1,80} at \d\d?:\d\d)"
_BUTTONS = r"Share\s+(?:Improve this question|Edit|Cite|Follow)\b"

# How a question introduces an answer of its own, or shows how to write a heading.
_OWN_ANSWER = (
    r"(?i)\W*(?:<h\d>)?(?:an? |my |ungolfed )?(?:example|sample|reference)"
    r" (?:answer|solution|submission|implementation|program|code|entry)\b.{0,60}"
)
_TEMPLATE = (
    r"(?i)\b(?:header|heading|headline|template|leaderboard|your (?:answer|submission)"
    r"|for (?:instance|example)|example (?:answer|solution|submission)|e\.g)\b"
)

# What a question says of sizes, and what an answer calls its other versions.
_WORDS_OF_OTHER_HEADINGS = (
    r"(?i)\b(?:bonus|cases?|examples?|input|limit|max|maximum|output|score|size|tests?|total"
    r"|alternat\w+|answer|approach|attempt|older|old|original|previous|solution|version"
    r"|commented|explanation|readable|ungolfed)\b"
)

# Between "12 Answers" and the first heading, the site has its sorting menu and the votes.
_LINES_AFTER_A_MARKER = 8
# More words than this are a sentence, and no language's name.
_MOST_WORDS_IN_A_NAME = 5


def where_answers_begin(text: str) -> int | None:
    """The line, counted from 1, at which the first posted answer starts."""
    lines = lines_of(text)
    for place in outside_code(lines):
        if not heading_at(lines, place):
            continue
        marker = _marker_above(lines, place)
        if marker is not None:
            return _first_of_its_series(lines, marker) + 1
        if not _is_the_questions_own(lines, place):
            return _with_its_votes(lines, place) + 1
    return None


def where_the_question_ends(text: str) -> int | None:
    """The first line after it: that of the site's buttons below it, or else of its answers."""
    lines = lines_of(text)
    answers = where_answers_begin(text)
    for place, line in enumerate(lines[:answers]):
        if line.startswith("Share") and re.match(_BUTTONS, " ".join(lines[place : place + 2])):
            return place + 1
    return answers


def lines_of(text: str) -> list[str]:
    """Code may hold form feeds and the like, at which `str.splitlines` would break it."""
    return re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))


def is_marker(line: str) -> bool:
    """Whether the line only says that an answer follows, as `Answer 2` and `12 Answers` do."""
    return "nswer" in line and re.fullmatch(_MARKER, " ".join(line.split())) is not None


def heading_at(lines: Sequence[str], place: int) -> Heading | None:
    """The heading on that line, if it could be nothing else."""
    line = lines[place]
    has_marks = is_marked(lines, place)
    if not has_marks and not re.search(r"(?i)byte|char|\d ?B\b", line):
        return None
    if not has_marks and re.search(_SIGNED, line):
        return None
    heading = read_heading(line)
    if heading is None or heading.size is None or line.startswith(("    ", "\t")):
        return None
    if has_marks:
        is_named = heading.unit is not None and is_a_name(heading.title)
        is_heading = is_named or heading.language() is not None
    elif not heading.is_terse or re.search(_MARKS_OF_A_CASE, line):
        is_heading = False
    elif heading.language():
        is_heading = True
    else:
        is_heading = is_a_name(heading.title) and _stands_as_a_heading(lines, place)
    if is_heading and _line_below(lines, place):
        return heading
    return None


def outside_code(lines: Sequence[str]) -> Iterator[int]:
    """The indexes of the lines that are in no fenced block and no <pre>.

    A fence that nothing closes is only a line of some code or case.
    """
    last_fence = {}  # by its character
    for place, line in enumerate(lines):
        if fence := re.fullmatch(_CLOSING_FENCE, line):
            last_fence[fence[1][0]] = place
    closing = None
    for place, line in enumerate(lines):
        if closing:
            if re.search(closing, line):
                closing = None
            continue
        fence = re.match(_OPENING_FENCE, line)
        if fence and last_fence.get(fence[1][0], 0) > place:
            closing = rf"^ {{0,3}}{fence[1]}{fence[1][0]}*\s*$"
        elif re.match(r"\s*<pre[ >]", line) and "</pre>" not in line:
            closing = "</pre>"
        else:
            yield place


def is_marked(lines: Sequence[str], place: int) -> bool:
    """Whether Markdown or HTML sets the line as a heading, or in bold."""
    if re.match(_MARKED, lines[place]):
        return True
    return place + 1 < len(lines) and re.fullmatch(_UNDERLINE, lines[place + 1]) is not None


def is_a_name(title: str) -> bool:
    """Whether it could be that of a language."""
    name = re.sub(r"\(.*\)|[+`,].*|\s-.*", "", title)
    has_a_letter = re.search(r"[^\W\d]|><|///", title)  # or is ><> or ///
    if not has_a_letter or ": " in title or re.search(_WORDS_OF_OTHER_HEADINGS, name):
        return False
    return len(name.split()) <= _MOST_WORDS_IN_A_NAME


def _stands_as_a_heading(lines: Sequence[str], place: int) -> bool:
    """Whether a plain line is set as headings are, and is not one of a list of such lines."""
    if not re.search(r"(?i),[\s\d.]+bytes?\s*(?:\(.*\)\s*)?$", lines[place]):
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


def _with_its_votes(lines: Sequence[str], place: int) -> int:
    """A browser copies an answer's votes as a number just above its heading."""
    if place >= 2 and re.fullmatch(r"-?\d+", lines[place - 1]) and not lines[place - 2].strip():
        return place - 1
    return place


def _first_of_its_series(lines: Sequence[str], marker: int) -> int:
    """Answer 1 may have no heading, so that Answer 2 is found first."""
    for place in range(marker, -1, -1):
        if is_marker(lines[place]) and not re.search(r"r\s#?(?!1\b)\d", lines[place]):
            return place
    return marker


def _is_the_questions_own(lines: Sequence[str], place: int) -> bool:
    above = next(_filled_above(lines, place), None)
    if above is None:
        return False
    if lines[place].rstrip().endswith(":") and not is_marked(lines, place):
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
