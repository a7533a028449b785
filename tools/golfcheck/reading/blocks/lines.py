"""The lines of a block, and cutting one outside of its quotes and brackets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

_SHAFT = r"(?:(?<![-–—−~])[-–—−~]++|(?<!=)=++)"  # from its start, so that a ruler is passed once
ARROW = rf"(?:<?{_SHAFT}>++|#=>|\|->|[→⟶↦⟼⇒⟹⇨➔➜➞➡⭢↔⟷]\ufe0f?)"
SPACED_ARROW = re.compile(rf"(?<!\S){ARROW}(?!\S)")
QUOTED = (
    r"""(?<![\w\\])(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
    r"|[“„”][^“”\n]*+[”“]|[‘’][^‘’\n]*+’|`[^`\n]++`)(?!\w)"
)
COMMENT = r"(?:#|//)(?=\s*+(?:$|[^\s#/]*\w))"
NUMBERED_TITLE = r"(?i:example|ex\.|sample|test(?: ?case)?|case)\s*+#?\s*+\d++\s*+[:.)]?"
HIDDEN = "\0"
"""What `masked` puts in place of each character in quotes or brackets."""

_INVISIBLE = str.maketrans("\xa0\u2002\u2003\u2007\u2009\u202f", " " * 6, "\u200b\ufeff\x1a")
_MARKUP = re.compile(r"</?(?:h\d|b|strong|em|i|p|su[bp])>|\*\*+|__+")
_RULER = re.compile(r"[-=_~*+|:─━═┼╪—–\s]{3,}+")
_COMMENT_LINE = re.compile(r"#$|\s*+(?:#++\s++[^\s#]|#[A-Za-z]++ \w|//(?:[\sA-Za-z]|$)|<!--)")
_QUOTED = re.compile(QUOTED)
_BRACKET = re.compile(r"[][(){}]")
_OPENING = re.compile(r"[\[({\"'“„”‘’`]")
_OPENERS = {")": "(", "]": "[", "}": "{"}


class Line(NamedTuple):
    number: int
    text: str

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()


class Aside(Line):
    """Where a line of prose stood. It has no text, so a layout sees a blank line."""


def lines_of(text: str) -> list[Line]:
    parts = re.split("\r\n|\r|\n", text.translate(_INVISIBLE))
    return [Line(number, part.rstrip(" ")) for number, part in enumerate(parts, 1)]


def filled(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if not line.is_blank]


def paragraphs(lines: Iterable[Line]) -> list[list[Line]]:
    return [list(run) for is_blank, run in groupby(lines, lambda x: x.is_blank) if not is_blank]


def margin(texts: Iterable[str], space: str = " ") -> int:
    """The indentation that all have."""
    return min((len(text) - len(text.lstrip(space)) for text in texts if text.strip()), default=0)


def dedented(lines: Sequence[Line]) -> list[Line]:
    indent = max(margin((line.text for line in lines), space) for space in " \t")
    return [line._replace(text=line.text[indent:]) if indent else line for line in lines]


def unmarked(text: str) -> str:
    """A heading without its Markdown or HTML."""
    return _MARKUP.sub("", text).strip().strip("#*=- ")


def is_ruler(text: str) -> bool:
    return bool(_RULER.fullmatch(text))


def is_comment(text: str) -> bool:
    return bool(_COMMENT_LINE.match(text))


def is_wordy(text: str, words: int = 1) -> bool:
    """Whether it is mostly letters, and has so many words."""
    text = unmarked(text).lstrip("(")
    if not text[:1].isalpha() or len(text.split()) < words:
        return False
    letters = sum(map(len, re.findall(r"[^\W\d_]{2,}", text)))
    return 2 * letters > len(text) - text.count(" ")


@lru_cache(maxsize=64)  # a cell is searched for several things in a row
def masked(text: str) -> str:
    """The text, as long as it was, with all that is in quotes or matching brackets hidden."""
    if not _OPENING.search(text):
        return text
    text = _QUOTED.sub(lambda found: HIDDEN * len(found[0]), text)
    parts, done = [], 0
    for start, end in _outer_brackets(text):
        parts += [text[done : start + 1], HIDDEN * (end - start - 1)]
        done = end
    return "".join([*parts, text[done:]])


def _outer_brackets(text: str) -> list[tuple[int, int]]:
    opened: list[re.Match[str]] = []
    pairs: list[tuple[int, int]] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] not in _OPENERS:
            opened.append(bracket)
        elif opened and opened[-1][0] == _OPENERS[bracket[0]]:
            start = opened.pop().start()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, bracket.start()))
    return pairs


def cut(text: str, separator: str, mask: str | None = None) -> list[str]:
    """The parts between separators that are outside quotes and brackets."""
    parts, start = [], 0
    for found in re.finditer(separator, masked(text) if mask is None else mask):
        parts.append(text[start : found.start()].strip())
        start = found.end()
    return [*parts, text[start:].strip()]


_BULLETS = (
    re.compile(r"\s*+>(?: |$)"),
    re.compile(rf"\s*+[-*+•◦] ++(?=\S)(?!{ARROW})"),
    re.compile(r"(?i)input (?=.*\soutput )"),
    re.compile(rf"{NUMBERED_TITLE}\s++(?=\S)"),
    re.compile(rf"\s*+#?\d++[.):] ++(?=\S.*?{ARROW})"),
)


def without_bullets(lines: Sequence[Line]) -> Sequence[Line]:
    """Lines without the marks of a list or a quotation, if nearly all have one."""
    count = sum(not line.text.endswith(":") for line in filled(lines))
    for bullet in _BULLETS:
        found = [bullet.match(line.text) for line in lines]
        if sum(map(bool, found)) > max(1, 0.7 * count):
            pairs = zip(lines, found, strict=True)
            lines = [Line(x.number, x.text[own.end() :]) if own else x for x, own in pairs]
    return lines


def bracketed_runs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Each line alone, or with those that follow it until its square brackets are closed."""
    run: list[Line] = []
    depth = 0
    for line in lines:
        run.append(line)
        depth += line.text.count("[") - line.text.count("]")
        if depth <= 0 or line.is_blank:
            yield run
            run, depth = [], 0
    if run:
        yield run
