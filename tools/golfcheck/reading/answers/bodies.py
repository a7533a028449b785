"""The pieces of code under an answer's heading, in Markdown, in HTML or in text with no marks."""

import re
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser

from markdown_it import MarkdownIt

# What a browser copies below the code. Explanations repeat parts of it, so they are not searched.
_END_OF_CODE = (
    r"(?i)\s*(?:(?:try|attempt|test|run|verify) (?:it|this|me|all)\b"
    r"|(?:explanation|ungolfed|commented|how it works|how\?|share|improve this answer)\W*$)"
)
# Code comes within a few paragraphs of its heading. Trying every pair of them would be quadratic.
_MOST_STRETCHES = 12
# A line with this many words, of which this share are plain words, is taken for a sentence.
_FEWEST_WORDS = 4
_SHARE_OF_PLAIN_WORDS = 0.6


class _CodeInHtml(HTMLParser):
    """Gathers the text of each <pre>, and apart from those of each <code> within a line."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[str] = []
        self.spans: list[str] = []
        self._open: str | None = None
        self._text: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if self._open is None and tag in ("pre", "code"):
            self._open = tag
            self._text = []
        elif tag == "br":
            self._text.append("\n")

    def handle_data(self, data: str) -> None:
        self._text.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag != self._open:
            return
        self._open = None
        text = "".join(self._text)
        if tag == "pre":
            self.blocks.append(text.removesuffix("\n"))
        else:
            self.spans.append(text)


def code_in_html(html: str) -> list[str]:
    """The blocks in order; or, where there is none, what is set as code within a line."""
    parser = _CodeInHtml()
    parser.feed(html)
    return list(filter(None, parser.blocks or parser.spans))


def code_in_markdown(markdown: str) -> list[str]:
    return code_in_html(MarkdownIt("commonmark").render(markdown))


def has_marked_code(lines: Sequence[str]) -> bool:
    """Whether the lines start their code as Markdown does, and not as a browser copies it."""
    for line in lines:
        if re.match(r"    |\t|```[\w+#-]*\s*$|~~~|<pre[ >]|`+[^`].*`\s*$", line) and line.strip():
            return True
        if line.strip() and not _is_prose(line):
            return False
    return False


def code_in_text(lines: Sequence[str]) -> list[str]:
    """Each run of lines that could be the code, the likeliest first.

    Nothing marks where code starts or ends, so the size in the heading has to choose among them.
    """
    ends = (place for place, line in enumerate(lines) if _ends_the_code(line))
    lines = lines[: next(ends, len(lines))]
    stretches = list(_stretches(lines))[:_MOST_STRETCHES]
    runs = [(first, last) for first in stretches for last in stretches if first.start <= last.start]

    def doubts(run: tuple[range, range]) -> tuple[bool, int, bool, int]:
        first, last = run
        has_prose = any(_is_prose(lines[s.start]) for s in stretches if first[0] <= s[0] <= last[0])
        return has_prose, first.start, last != stretches[-1], last.stop

    return ["\n".join(lines[first.start : last.stop]) for first, last in sorted(runs, key=doubts)]


def _ends_the_code(line: str) -> bool:
    return re.match(_END_OF_CODE, " ".join(line.split())) is not None


def _stretches(lines: Sequence[str]) -> Iterator[range]:
    """Lines that go together: each sentence alone, and code up to a blank line or a sentence."""
    start = 0
    for place, line in enumerate([*lines, ""]):
        if line.strip() and not _is_prose(line):
            continue
        if start < place:
            yield range(start, place)
        if line.strip():
            yield range(place, place + 1)
        start = place + 1


def _is_prose(line: str) -> bool:
    if line[:1].isspace():
        return False
    line = line.replace("\xa0", " ")
    if re.match(r"[A-Z][a-z]+,? \S.*[.:!?]\)?\s*$|[-+−]?\d+ bytes? [a-z]|<!--|={3}|-{3}", line):
        return True
    words = line.split()
    plain = [word for word in words if re.fullmatch(r"[@(]?[A-Za-z][a-z']+[.,:!?)]?|[aI]", word)]
    return len(words) >= _FEWEST_WORDS and len(plain) / len(words) >= _SHARE_OF_PLAIN_WORDS
