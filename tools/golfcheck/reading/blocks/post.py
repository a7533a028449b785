"""A post as lines with their looks, and the parts of it that promise cases."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import takewhile

from golfcheck.reading.blocks.english import (
    CODE,
    is_stock_title,
    is_wordy,
    label_of,
    look_of,
    one_of,
    unmarked,
)
from golfcheck.reading.blocks.lines import (
    ARROW,
    SPACED_ARROW,
    Line,
    Look,
    dedented,
    filled,
    paragraphs,
    text_of,
)
from golfcheck.reading.blocks.tidying import tidied
from golfcheck.reading.table import is_stock_heading

_INVISIBLE = str.maketrans("\xa0\u2002\u2003\u2007\u2009\u202f", " " * 6, "\u200b\ufeff\x1a")
_MARKDOWN = re.compile(
    r"(?m)^ *+(?:```|~~~\w*+$|<pre[ >]|`[^`\n]++`$)|^(?:#++ ?|\*\*)[A-Z].*+\n\n {4}"
)
_TESTS = re.compile(r"(?i)\btest[ -]?(?:cases?|s|data|vectors|suite|runs?|i/?o)\b")
_EXAMPLES = re.compile(
    r"(?i)\b(?:examples?|samples?|first (?:\w+ ){1,2}(?:terms|elements|values)|sequence "
    r"(?:starts|begins))\b"
)
_NO_CASES = re.compile(
    r"(?i)\b(?:implementation|generator|code|programs?|algorithm|solution|worked)\b"
)
_MORE = re.compile(r"(?i)\b(?:more|other|further|additional|extra|larger|longer|bigger|another)\b")
_TOPIC = one_of(
    r"""rules? remarks scor(?:e|ing) winn(?:er|ing) notes leaderboards? bonus(?:es)? task challenge
    goal spec(?:s|ifications?)? references? restrictions? clarifications? credits? hints? related
    requirements details implementation walkthrough background constraints assumptions criteri\w+
    worked_examples? tables? un-?golfed(?:_\w+)? limits
    (?:example|sample|reference)_(?:\w+_)?(?:solution|program|code|answer)"""
)
_OTHER_TOPIC = re.compile(rf"(?=[A-Z])(?i:(?:[\w+#-]+ ){{0,3}}{_TOPIC}(?:[ /][\w/&]+){{0,3}}) ?:?")
_STATEMENT = re.compile(r"(?m)^\s*+(?:def|import|function|for|while) |\) ?\{$")
_BRINGS_A_PROGRAM = re.compile(
    r"(?i)\b(?:script|implementation|solution|snippet|program)\b[^.:]{0,80}[.:]$"
)
_DESCRIPTION = re.compile(r"(?:An?|The|Two) .*\b(?:integer|number|string|list|array|matrix)s?\b")
_ROW = re.compile(rf"{ARROW}|\S(?:   |\t)\s*+\S| \| ")
_LOOKAHEAD = 9  # lines below a heading, which show what it heads
_OPENING_OF_A_PROGRAM = 3  # lines
_LONGEST_HEADING = 6  # words
_LONGEST_INPUT = 16  # words, below a title that has no colon
_SHORTEST_DESCRIPTION = 8  # words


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
    title: str = ""
    lines: list[Line] = field(default_factory=list)


@dataclass(frozen=True)
class Post:
    lines: Sequence[Line]
    sections: Sequence[Section]
    is_bare: bool  # it explains nothing before its cases, so each line is meant as a case


def plain_lines(text: str) -> list[str]:
    """The same for a text, whichever line ends and invisible characters it was saved with."""
    return [part.rstrip(" ") for part in re.split("\r\n|\r|\n", text.translate(_INVISIBLE))]


def post_of(texts: Sequence[str], *, is_chosen: bool) -> Post:
    """Lines that the user has chosen are all one section of cases."""
    lines = dedented([Line(number, text) for number, text in enumerate(texts, 1)])
    lines = [Line(line.number, line.text, look_of(line.text)) for line in lines]
    code: Collection[int] = ()
    if _MARKDOWN.search(text_of(lines)):
        from golfcheck.reading.blocks.markdown import with_structure  # slow to import

        lines, code = with_structure(lines)
    is_bare = is_chosen or not _explains_first(lines)
    if not is_bare:
        lines = _with_programs_as_talk(lines)
    sections = [Section(Rank.TESTS, "", lines)]
    if not is_chosen:
        sections = _sections(lines, code, Rank.TESTS if is_bare else Rank.NONE)
    for section in sections:
        section.lines = tidied(section.lines)
    return Post(lines, sections, is_bare)


def _explains_first(lines: Sequence[Line]) -> bool:
    """Whether prose comes before anything that looks like a case."""
    content = filled(lines)
    for place, line in enumerate(content):
        mark = SPACED_ARROW if line.look is Look.SENTENCE and "\t" not in line.text else _ROW
        is_row = mark.search(line.text) and line.look is not Look.TALK
        if is_row or _rank_of(line.text) >= Rank.EXAMPLES:
            return False
        if _heads_a_description(line, content[place + 1 : place + _LOOKAHEAD]):
            return True
        if label_of(line.text) or line.look is Look.TITLE:
            titles = (x.text for x in lines if _rank_of(x.text) >= Rank.EXAMPLES)
            return not all(map(_MORE.search, titles))
        if line.look in (Look.SENTENCE, Look.TALK):
            return True
    return False


def _with_programs_as_talk(lines: Sequence[Line]) -> list[Line]:
    """A post's own program fits many layouts by chance. One that follows a label is a cell."""
    read = list(lines)
    above = ""
    for paragraph in paragraphs(lines):
        code = [line for line in paragraph if CODE.search(line.text)]
        is_a_cell = label_of(above) or any(label_of(x.text) for x in paragraph[:2])
        if code[1:] and _STATEMENT.search(text_of(code)) and not is_a_cell:
            program = paragraph[paragraph.index(code[0]) :]
            for line in takewhile(lambda x: not is_stock_title(x.text), program):
                read[line.number - 1] = replace(line, look=Look.TALK)
        above = paragraph[-1].text
    return read


def _sections(lines: Sequence[Line], code: Collection[int], first: Rank) -> list[Section]:
    """Each runs from a heading that promises cases to one that names another topic."""
    found = [Section(first)]
    for place, line in enumerate(lines):
        rank = _rank_of(line.text)
        last = found[-1]
        if line.number in code or line.is_blank:
            pass
        elif rank:
            if rank > last.rank and _MORE.search(line.text) and _ends_with_a_case(last):
                last.rank = rank
            elif rank > last.rank:
                found.append(Section(rank, line.text))
            line = _as_a_title(line)
        elif _names_another_topic(line, filled(lines[place + 1 : place + _LOOKAHEAD])):
            found.append(Section(Rank.NONE, line.text))
            line = _as_a_title(line)
        found[-1].lines.append(line)
    return [section for section in found if section.lines]


def _as_a_title(line: Line) -> Line:
    return line if line.is_prose else replace(line, look=Look.TITLE)


def _title_in(text: str) -> str:
    """Without its markup, and without words in brackets."""
    return re.sub(r" \([^()]*+\)", "", unmarked(text))


def _rank_of(text: str) -> Rank:
    is_tests = bool(_TESTS.search(text))
    if not is_tests and not _EXAMPLES.search(text):
        return Rank.NONE
    title = _title_in(text)
    if is_stock_title(title.removesuffix(".")):
        title = title.removesuffix(".")
    is_an_input = title.isalpha() and not is_stock_title(title)  # as `sample` may be
    if is_an_input or _ROW.search(title) or not is_wordy(title):
        return Rank.NONE
    is_sentence = re.search(r"(?i)[.,:=] |[.\"]$|\bfor example", title)
    if len(title.split()) <= _LONGEST_HEADING and not is_sentence:
        if _NO_CASES.search(title):
            return Rank.NONE
        return Rank.TESTS if is_tests else Rank.EXAMPLES
    if title.endswith(":") or (is_tests and len(title.split()) <= _LONGEST_HEADING):
        return Rank.TESTS_MENTIONED if is_tests else Rank.EXAMPLE_MENTIONED
    return Rank.NONE


def _ends_with_a_case(section: Section) -> bool:
    return any(_ROW.search(line.text) or label_of(line.text) for line in section.lines[-4:])


def _names_another_topic(line: Line, below: Sequence[Line]) -> bool:
    brings_a_program = _BRINGS_A_PROGRAM.search(line.text) and _opens_a_program(below)
    if brings_a_program or _heads_a_description(line, below):
        return True
    heads_a_case = any(label_of(after.text) for after in below[:1])
    return not heads_a_case and bool(_OTHER_TOPIC.fullmatch(_title_in(line.text)))


def _opens_a_program(lines: Sequence[Line]) -> bool:
    """Whether code comes soon, with only the name of a function or a variable before it."""
    for line in lines[:_OPENING_OF_A_PROGRAM]:
        if CODE.search(line.text):
            return True
        if not line.text[:1].isalpha() or _ROW.search(line.text) or label_of(line.text):
            break
    return False


def _heads_a_description(line: Line, below: Sequence[Line]) -> bool:
    """As `Input` does, if words about the input follow it, and no input."""
    title = unmarked(line.text)
    if not below or ": " in title or not is_stock_heading([title]) or _ROW.search(title):
        return False
    if (
        not title.endswith(":")
        and len(below[0].text.split()) >= _LONGEST_INPUT
        and below[0].is_prose
    ):
        return True
    after_labels = [below[n] for n in range(1, len(below)) if label_of(below[n - 1].text)]
    return _describes(below[0]) and all(is_wordy(x.text, 3) for x in after_labels[:1])


def _describes(line: Line) -> bool:
    is_long_talk = line.look is Look.TALK and len(line.text.split()) >= _SHORTEST_DESCRIPTION
    return bool(is_long_talk or _DESCRIPTION.match(line.text)) and not _ROW.search(line.text)
