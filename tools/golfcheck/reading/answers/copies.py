"""Which code an answer's size was counted on, where the page may show it otherwise.

The site turns tabs into spaces and drops control characters, so a link to Try It Online may be the
only true copy. Nothing is fetched: a link holds the code, compressed.
"""

import base64
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice

from golfcheck.core.files import MAX_SOURCE
from golfcheck.core.outcomes import decode, encode
from golfcheck.reading.answers.headings import Heading
from golfcheck.rules.languages.score import score
from golfcheck.rules.languages.table import Language

_LINK = r"https?://tio\.run/##([\w@/+-]+)"
_BETWEEN_FIELDS = b"\xff"
_PLACE_OF_CODE = 2  # after the language and the header
_MOST_LINKS = 8  # the one for the code comes before those for test suites and older versions
_MOST_LINES = 50  # of code that tests follow with no gap
_IMPORT = re.compile(r"(?:import|from|require|use)\b.*")
_NAMING = r"(?m)^(?:let |var |const |my )?[$&]?([A-Za-z_]\w*) ?(?:=(?![=>~])|<-|←) ?(?:\\?\n)?"
# As xxd and debuggers write it: an offset, the bytes, and after a gap what they mean.
_LINE_OF_HEX = r"(?i)\s*(?:[\da-f]+:\s+|[\da-f]{4,8}  )?((?:(?:[\da-f]{2})++(?:[ -]|$))+)(?:\s.*)?"
_SHORTEST_DUMP = 4  # bytes; less may well be a number


def as_claimed(shown: Sequence[str], post: str, heading: Heading, language: Language) -> str:
    """The first piece of code that has the size in the heading, or else the first of all."""
    linked = list(islice(_linked_code(post), _MOST_LINKS))
    has_no_page = not language.run and not language.code_page
    counts_chars = heading.unit == "chars" or has_no_page
    for pieces in (shown, _leading_lines(shown[0], language)):
        copies = [copy for code in pieces for copy in _copies(code, linked, language)]
        # In `26 + 1 = 27 bytes`, the first number is the code's.
        for size in (heading.size, *heading.numbers[:1]):
            for copy in copies:
                count = score("", encode(copy), language)
                if count.bytes == size or (counts_chars and count.chars == size):
                    return copy
    return shown[0].replace("\xa0", " ")


def _leading_lines(code: str, language: Language) -> Iterator[str]:
    """The code up to each line, since tests may follow it with no gap.

    Imports that end it are no tests: the code needs them, even if the claim leaves them out.
    """
    if not language.run:  # nothing could show that the size fits only by chance
        return
    lines = code.split("\n", _MOST_LINES)
    while lines and _IMPORT.fullmatch(lines[-1]):
        lines.pop()
    for count in range(1, len(lines)):
        yield "\n".join(lines[:count])


def _copies(code: str, linked: Sequence[str], language: Language) -> Iterator[str]:
    """What the author may have counted, where the page shows this code."""
    copies = [
        code.replace("\xa0", " "),
        code,
        *(text for text in linked if _looks_the_same(text, code)),
        re.sub(r"(?m)^(?:    )+", lambda indent: "\t" * (len(indent[0]) // 4), code),
        code.strip(),
        "\n".join(line.rstrip() for line in code.split("\n")),
        _first_paragraph(code),  # tests or a readable version may follow in the same block
        _from_hex(code) or code,
    ]
    # An explanation may follow with no gap. In code that runs, an uncounted import might too.
    if not language.run:
        copies.append(re.split(r"\n|  ", code)[0])
    for copy in dict.fromkeys(copies):
        yield copy
        if unnamed := _without_its_name(copy):
            yield unnamed


def _first_paragraph(code: str) -> str:
    """A Stack Snippet may set its `f=` apart from the code, as it does the tests."""
    first, *others = code.split("\n\n", 2)
    if others and re.fullmatch(_NAMING, first):
        return f"{first}\n{others[0]}"
    return first


def _from_hex(dump: str) -> str | None:
    """Machine code is posted as a hex dump, and so is code with bytes that a page cannot show."""
    rows = [re.fullmatch(_LINE_OF_HEX, line) for line in dump.split("\n")]
    data = bytes.fromhex("".join(row[1].replace("-", " ") for row in rows if row))
    if len(data) < _SHORTEST_DUMP:
        return None
    return decode(data)


def _without_its_name(code: str) -> str | None:
    """The code less an `f=` that nothing else in it uses."""
    namings = list(re.finditer(_NAMING, code))
    if not namings:
        return None
    naming = namings[-1]
    rest = code[: naming.start()] + code[naming.end() :]
    is_used = re.search(rf"(?<![A-Za-z_]){naming[1]}(?![\w\"'])", rest)
    if is_used:
        return None
    return rest


def _linked_code(post: str) -> Iterator[str]:
    for link in re.finditer(_LINK, post):
        try:
            packed = base64.b64decode(link[1].replace("@", "+") + "==")
            state = zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, MAX_SOURCE)
            yield state.split(_BETWEEN_FIELDS)[_PLACE_OF_CODE].decode()
        except (ValueError, IndexError, zlib.error):
            continue


def _looks_the_same(linked: str, shown: str) -> bool:
    """Whether they differ only in what a page cannot show."""
    unseen = r"[\x00-\x20\x7f-\xa0\xad]"
    return re.sub(unseen, "", linked) == re.sub(unseen, "", shown)
