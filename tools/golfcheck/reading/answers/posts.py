"""A text's posted answers, each with its code and with what its heading says of it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import encode
from golfcheck.reading.answers import bodies, boundary
from golfcheck.reading.answers.copies import as_claimed
from golfcheck.reading.answers.headings import Heading, read_heading, without_marks
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.code_pages import UNLISTED
from golfcheck.rules.languages.dialects import Switched
from golfcheck.rules.languages.names import Named
from golfcheck.rules.languages.table import LANGUAGES, UNKNOWN, Language

_LONGEST_NAME = 40  # characters; it must fit a table
_LONGEST_SENTENCE = 500  # characters
_ABOUT_FLAGS = (
    r"(?i:\+ ?\d+(?: bytes?)? for|(?:^|\. )(?:(?:must be )?run (?:it )?with|requires|needs))"
    r"(?: the)?(?: flags?)? `?(?P<flags>-[0aFlnp]+)\b"
)
_COMMAND_LINE = (
    r"(?:\$ )?(?:perl|ruby) (?P<flags>(?:-[\w:=]+ ){0,9}-\w{0,9}[eE]) ?'(?P<code>[^']+)'"
)


@dataclass(frozen=True)
class PostedAnswer:
    line: int  # of its heading
    code: bytes = b""
    language: Language = UNKNOWN
    options: Options = Options()
    claimed_bytes: float | None = None
    library: str | None = None
    fault: str | None = None  # why it could not be read


def read_answers(text: str, known: Mapping[str, Language] = LANGUAGES) -> list[PostedAnswer]:
    """The answers in a thread or in a single post. A question above them is passed over."""
    lines = boundary.lines_of(_a_block_to_a_line(text))
    starts = list(_starts(lines, known))
    places = [place for place, _ in starts]
    sections = [lines[start:end] for start, end in pairwise([*places, len(lines)])]
    answers = []
    for index, (place, heading) in enumerate(starts):
        is_above_a_heading = index + 1 < len(starts) and starts[index + 1][1] is not None
        if heading is None:
            if not is_above_a_heading:
                fault = 'it has no heading such as "Python 3, 42 bytes"'
                answers.append(PostedAnswer(place + 1, fault=fault))
            continue
        section = sections[index]
        if is_above_a_heading and not "".join(section[1:]).strip():  # the two share their text
            section = [section[0], *sections[index + 1][1:]]
        answer = _answer(section, place + 1, heading, known)
        if heading.size is not None or not answer.fault:
            answers.append(answer)
    return answers


def _a_block_to_a_line(text: str) -> str:
    """HTML as the site's API lays it out, even if it was indented or is all on one line."""
    if not re.match(r"\ufeff?\s*<(?:!doctype|html|body|div|h\d|p)\b", text, re.IGNORECASE):
        return text
    text = re.sub(r"(</h\d>|</p>|</pre>)[ \t]*(?=<)", r"\1\n", text)
    text = re.sub(r">[ \t]*(?=<h\d|<pre[ >])", ">\n", text)
    return re.sub(r"(?m)^[ \t]+(?=<h\d|<p>)", "", text)


def _starts(
    lines: Sequence[str], known: Mapping[str, Language]
) -> Iterator[tuple[int, Heading | None]]:
    """Each heading by its index, and each line such as `Answer 2`, which has None."""
    first = _first_line(lines, known)
    if first is None:
        return
    follows_a_marker = False
    for place in boundary.outside_code(lines):
        if place < first or not lines[place].strip():
            continue
        if boundary.is_marker(lines[place]):
            follows_a_marker = True
            yield place, None
            continue
        heading = boundary.heading_at(lines, place)
        heading = heading or _doubtful_heading(lines, place, known, follows_a_marker)
        follows_a_marker = False
        if heading:
            yield place, heading


def _first_line(lines: Sequence[str], known: Mapping[str, Language]) -> int | None:
    """A text that opens with a heading has no question whose cases could be mistaken for one."""
    top = next((place for place, line in enumerate(lines) if line.strip()), None)
    if top is not None and _doubtful_heading(lines, top, known, is_expected=True):
        heading = read_heading(lines[top])
        is_sized = re.search(r", \d+$", without_marks(lines[top]))  # as in `Wolfram, 56`
        if heading and (heading.unit or is_sized or heading.language(known)):
            return top
    line = boundary.where_answers_begin("\n".join(lines))
    if line is None:
        return None
    return line - 1


def _doubtful_heading(
    lines: Sequence[str], place: int, known: Mapping[str, Language], is_expected: bool
) -> Heading | None:
    """A heading that would not end a question, but that among answers starts another."""
    is_large = re.match(r"#{1,2}(?!#)|<h[12]", lines[place])
    above = lines[place - 1].strip() if place else ""
    is_apart = re.fullmatch(r"(?:-?\d+)?", above) and not lines[place][0].isspace()  # or has votes
    if not is_large and not is_expected and not is_apart:
        return None
    heading = read_heading(lines[place])
    if heading is None:
        return None
    if heading.size is None:
        is_heading = bool(is_large and heading.language(known))
    elif is_large:
        is_heading = boundary.is_a_name(heading.title)
    elif not heading.is_terse or "," not in lines[place]:
        is_heading = False
    elif heading.unit:
        is_heading = is_expected
    else:  # as in `Python 3, 197`. "R, 2" or "C, 1" may as well be a line of some output.
        is_heading = heading.language(known) is not None and (is_expected or len(heading.title) > 1)
    return heading if is_heading else None


def _answer(
    lines: Sequence[str], line: int, heading: Heading, known: Mapping[str, Language]
) -> PostedAnswer:
    named = heading.language(known)
    language = _not_run(heading.title)
    options = Options()
    library = None
    if named:
        language = named.language
        library = named.library
        if isinstance(language.dialect, Switched) and not named.flags:
            named = replace(named, flags=_flags_in_the_prose(lines[1:]))
        try:
            options = _options_of(named)
        except GolfcheckError as error:  # for flags that no tool could be given
            return PostedAnswer(line, fault=error.message)
    shown = _code_under(lines, must_be_marked=heading.size is None)
    if not shown:
        return PostedAnswer(line, language=language, fault="there is no code under its heading")
    if command := re.fullmatch(_COMMAND_LINE, shown[0]):
        shown = [command["code"]]
        options = replace(options, tool_flags=command["flags"])
    code = as_claimed(shown, "\n".join(lines), heading, language)
    if _has_a_page_of_its_own(code, heading, language):
        language = replace(language, code_page=UNLISTED)
    claimed = heading.size
    if heading.unit == "chars" and not code.isascii():
        claimed = None
    return PostedAnswer(line, encode(code), language, options, claimed, library)


def _flags_in_the_prose(lines: Sequence[str]) -> str | None:
    """When flags cost bytes, they were often named below the heading."""
    for line in lines:
        found = re.search(_ABOUT_FLAGS, without_marks(line[:_LONGEST_SENTENCE]))
        if found:
            return found["flags"]
    return None


def _options_of(named: Named) -> Options:
    python = None
    if named.language.is_python and named.version:
        python = _python_of(named.version)
    return Options(language=named.language.name, python=python, tool_flags=named.flags)


def _not_run(title: str) -> Language:
    """A language that is known only by its heading."""
    name = re.sub(r"\s+[(+`-].*", "", title)[:_LONGEST_NAME]
    return Language(name, name)


def _has_a_page_of_its_own(code: str, heading: Heading, language: Language) -> bool:
    """Whether a language that golfcheck does not know is scored at a byte a character.

    Only the heading can tell. Such an answer is never ranked, so nothing is won by lying.
    """
    if language.run or language.code_page or heading.size is None or heading.unit == "chars":
        return False
    return abs(heading.size - len(code)) < abs(heading.size - len(encode(code)))


def _python_of(version: str) -> str | None:
    """No answer depends on a patch release, and all of Python 2 that is left is 2.7."""
    major, *minor = version.split(".")
    if major == "2":
        return "2.7"
    if major == "3":
        return ".".join([major, *minor[:1]])
    return None


def _code_under(lines: Sequence[str], *, must_be_marked: bool) -> list[str]:
    body = lines[1:]
    if lines[0].lstrip().startswith("<"):
        return bodies.code_in_html("\n".join(body))
    found = []
    if boundary.is_marked(lines, 0) or bodies.has_marked_code(body):
        found = bodies.code_in_markdown("\n".join(body) + "\n")
    if found or must_be_marked:
        return found
    return bodies.code_in_text(body)
