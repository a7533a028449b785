"""Finding the cases in a whole post, in Markdown or as a browser shows it."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

from golfcheck.reading.blocks.english import is_sentence, is_stock_title, is_talk, label_of, one_of
from golfcheck.reading.blocks.layouts.headings import is_stock_heading
from golfcheck.reading.blocks.layouts.truths import truth_heading
from golfcheck.reading.blocks.lines import ARROW, Aside, Line, filled, is_wordy, margin, unmarked

_FENCE = re.compile(r"\s*+(`{3,}+|~~~(?!~))\s*+([\w+#-]*+)\s*+")
_PROGRAM = re.compile(r"\s*+(?:def|import|function|for|int|return|#include)\b")
_TAG = re.compile(r"</?(?:pre|code|b|i|strong|em)(?: [^>]*+)?>")

_TESTS = re.compile(r"(?i)\btest[ -]?(?:cases?|s|data|vectors|suite|runs?)\b")
_EXAMPLES = re.compile(
    r"(?i)\b(?:examples?|samples?|first (?:\w+ ){1,2}(?:terms|elements|values)|sequence "
    r"(?:starts|begins))\b"
)
_NO_CASES = re.compile(
    r"(?i)\b(?:implementation|generator|code|programs?|algorithm|solution|worked)\b"
)
_MORE = re.compile(r"(?i)\b(?:more|other|further|additional|extra|larger|bigger|another)\b")
_TOPIC = one_of(
    r"""rules? remarks scor(?:e|ing) winn(?:er|ing) notes leaderboards? bonus(?:es)? task challenge
    goal spec(?:s|ifications?)? references? restrictions? clarifications? credits? hints? related
    requirements details implementation walkthrough background constraints assumptions criteri\w+
    worked_examples? tables? un-?golfed(?:_\w+)?
    (?:example|sample|reference)_(?:\w+_)?(?:solution|program|code|answer)"""
)
_OTHER_TOPIC = re.compile(rf"(?=[A-Z])(?i:(?:[\w+#-]+ ){{0,3}}{_TOPIC}(?:[ /][\w/&]+){{0,3}}) ?:?")
_DESCRIPTION = re.compile(r"(?:An?|The|Two) .*\b(?:integer|number|string|list|array|matrix)s?\b")
_ROW = re.compile(rf"{ARROW}|\S(?:   |\t)\s*+\S| \| ")
_LONGEST_ROW = 100  # characters, for a sentence with a gap or an arrow to be taken for a case
_LOOKAHEAD = 9  # lines
_LONGEST_HEADING = 6  # words


class Rank(IntEnum):
    """How surely a heading promises cases."""

    NONE = 0
    EXAMPLE_MENTIONED = 1  # in a sentence that ends with a colon
    TESTS_MENTIONED = 2
    EXAMPLES = 3
    TESTS = 4


@dataclass
class Section:
    rank: Rank
    lines: list[Line] = field(default_factory=list)


class _Code(Line):
    """A line between fences, which is no heading of the post."""


def is_post(lines: Sequence[Line]) -> bool:
    """Whether it explains something before it gives any case."""
    texts = [line.text for line in filled(lines)]
    for text in texts:
        is_prose = is_sentence(text) and (text[-1] in ".:" or len(text) > _LONGEST_ROW)
        if _ROW.search(text) and not (is_prose or is_talk(text)):
            return False
        if label_of(text) or truth_heading(text) or rank_of(text) >= Rank.EXAMPLES:
            break
        if is_sentence(text):
            return True
    # It may also open with the headings Input and Output, and what they describe.
    headings = (place for place, text in enumerate(texts) if rank_of(text) >= Rank.EXAMPLES)
    first = next((p for p in headings if not _MORE.search(texts[p])), 0)
    return sum(is_sentence(text) and not label_of(text) for text in texts[:first]) > 1


def sections(lines: Sequence[Line]) -> list[Section]:
    """Each runs from a heading that promises cases to one that names another topic."""
    found = [Section(Rank.NONE if is_post(lines) else Rank.TESTS)]
    lines = list(_without_fences(lines))
    for place, line in enumerate(lines):
        last, text = found[-1], "" if isinstance(line, _Code) else line.text
        if rank := rank_of(text):
            if rank > last.rank and _MORE.search(text) and _ends_with_a_case(last):
                last.rank = rank
            elif rank > last.rank:
                found.append(Section(rank))
            is_a_label = label_of(text) or truth_heading(text) or re.search(r"= ?\d+:$", text)
            is_kept = is_a_label or is_stock_title(text)
            line = line if is_kept else Aside(line.number, "")
        elif _names_another_topic(text, lines[place + 1 : place + _LOOKAHEAD]):
            found.append(Section(Rank.NONE))
            line = Aside(line.number, "")
        found[-1].lines.append(line)
    return [Section(own.rank, _only_code(own.lines)) for own in found if filled(own.lines)]


def rank_of(text: str) -> Rank:
    if not (is_tests := bool(_TESTS.search(text))) and not _EXAMPLES.search(text):
        return Rank.NONE
    title = re.sub(r" \(.*\)", "", unmarked(text))
    title = title[:-1] if title.endswith(".") and is_stock_title(title[:-1]) else title
    is_short = len(title.split()) <= _LONGEST_HEADING and not re.search(r"[.,:=] |[.\"]$", title)
    if _ROW.search(title):
        return Rank.NONE
    if is_short and is_wordy(title) and not re.search(r"(?i)\bfor example", title):
        return Rank.NONE if _NO_CASES.search(title) else Rank.TESTS if is_tests else Rank.EXAMPLES
    if title.endswith(":") and is_wordy(title):
        return Rank.TESTS_MENTIONED if is_tests else Rank.EXAMPLE_MENTIONED
    return Rank.NONE


def _ends_with_a_case(section: Section) -> bool:
    return any(_ROW.search(x.text) or label_of(x.text) for x in filled(section.lines[-4:]))


def _names_another_topic(text: str, following: Sequence[Line]) -> bool:
    """`Input` is such a heading too, if a description follows it and not an input."""
    title = unmarked(text)
    if not title or len(title) > 50:
        return False
    below = [line.text for line in filled(following)]
    if is_stock_heading([title]) and not (_ROW.search(title) or ": " in title):
        outputs = [after for text, after in pairwise(below) if label_of(text)]
        return bool(below) and all(map(_describes, [below[0], *outputs[:1]]))
    return bool(_OTHER_TOPIC.fullmatch(title)) and not any(map(label_of, below[:1]))


def _describes(text: str) -> bool:
    is_long_talk = is_talk(text) and len(text.split()) > 7
    return bool(is_long_talk or _DESCRIPTION.match(text)) and not _ROW.search(text)


def _only_code(lines: Sequence[Line]) -> list[Line]:
    """Where the cases are fenced, the words between the fences are prose or labels."""
    if not any(isinstance(line, _Code) for line in lines):
        return list(lines)

    def outside(line: Line) -> Line:
        text = unmarked(line.text).replace("`", "")
        is_caption = re.search(r"\d.*[:*]$", line.text) and len(text) < 50
        if label_of(text) or truth_heading(line.text) or is_caption:
            return Line(line.number, line.text if truth_heading(line.text) else text)
        return Aside(line.number, "") if is_wordy(line.text) else line

    return [line if isinstance(line, _Code) else outside(line) for line in lines]


def _without_fences(lines: Sequence[Line]) -> Iterator[Line]:
    rest = iter(lines)
    for line in rest:
        if fence := _FENCE.fullmatch(line.text):
            *code, last = _through(rf"^\s*{fence[1]}+\s*$", rest) or [line]
            code += [] if _FENCE.fullmatch(last.text) else [last]
            indent = min(margin([line.text]), margin(own.text for own in code))
            is_program = fence[2] and any(_PROGRAM.match(own.text) for own in code)
            yield Line(line.number, "")
            yield from (Aside(n, "") if is_program else _Code(n, text[indent:]) for n, text in code)
            yield Line(last.number, "")
        elif line.text.lstrip().startswith(("<pre>", "<pre ")):
            code = [line] if "</pre>" in line.text else [line, *_through("</pre>", rest)]
            yield from (_Code(n, html.unescape(_TAG.sub("", text))) for n, text in code)
        else:
            yield line


def _through(end: str, lines: Iterator[Line]) -> list[Line]:
    taken = []
    for line in lines:
        taken.append(line)
        if re.search(end, line.text):
            break
    return taken
