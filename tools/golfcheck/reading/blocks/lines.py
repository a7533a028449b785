"""The lines of a post, and cutting one outside of its quotes and brackets."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby

_SHAFT = r"(?:(?<![-–—−~])[-–—−~]++|(?<!=)=++)"  # from its start, so that a ruler is passed once
ARROW = rf"(?:<?{_SHAFT}>++|#=>|\|->|[→⟶↦⟼⇒⟹⇨➔➜➞➡⭢↔⟷]\ufe0f?)"
SPACED_ARROW = re.compile(rf"(?<!\S){ARROW}(?!\S)")
GAP = r"(?<=\S)(?<![,;])(?: *+\t\s*+| {2,}+)(?=\S)"
QUOTED = (
    r"""(?<![\w\\])(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
    r"|[“„”][^“”\n]*+[”“]|[‘’][^‘’\n]*+’|`[^`\n]++`)(?!\w)"
)
HIDDEN = "\0"
"""What `masked` puts in place of each character in quotes or brackets."""

_QUOTED = re.compile(QUOTED)
_BRACKET = re.compile(r"[][(){}]")
_OPENERS = {")": "(", "]": "[", "}": "{"}


class Look(Enum):
    """What a line seems to be by itself. A layout may know better."""

    BLANK = auto()
    RULER = auto()
    COMMENT = auto()
    TITLE = auto()
    SENTENCE = auto()  # which may well be an input or a result
    TALK = auto()  # about the challenge, which a case seldom is
    DATA = auto()


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    look: Look = Look.DATA
    height: int = 1  # more, where a long list or a broken case was put on one line

    @property
    def is_blank(self) -> bool:
        return self.look is Look.BLANK

    @property
    def is_prose(self) -> bool:
        return self.look in (Look.TITLE, Look.SENTENCE, Look.TALK)


def numbers_of(lines: Iterable[Line]) -> set[int]:
    return {line.number + step for line in lines for step in range(line.height)}


def joined(lines: Sequence[Line]) -> Line:
    """One line in place of several."""
    first = lines[0]
    text = " ".join([first.text, *(line.text.strip() for line in lines[1:])])
    return Line(first.number, text, height=lines[-1].number + lines[-1].height - first.number)


def filled(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if not line.is_blank]


def paragraphs(lines: Iterable[Line]) -> list[list[Line]]:
    runs = groupby(lines, lambda line: line.is_blank)
    return [list(run) for is_blank, run in runs if not is_blank]


def text_of(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def margin(texts: Iterable[str], space: str = " ") -> int:
    """The indentation that all have."""
    return min((len(text) - len(text.lstrip(space)) for text in texts if text.strip()), default=0)


def dedented(lines: Sequence[Line]) -> list[Line]:
    texts = [line.text for line in lines]
    indent = max(margin(texts, " "), margin(texts, "\t"))
    if not indent:
        return list(lines)
    return [replace(line, text=line.text[indent:]) for line in lines]


def shape_of(text: str) -> str:
    """How it opens: "a" for any letter, "0" for any number, and else the sign itself."""
    return re.sub(r"[^\W\d]", "a", re.sub(r"[-\d]", "0", text[:1]))


def most(truths: Iterable[object]) -> bool:
    """Whether more than half are true."""
    votes = list(map(bool, truths))
    return 2 * sum(votes) > len(votes)


@lru_cache(maxsize=64)  # a cell is searched for several things in a row
def masked(text: str) -> str:
    """The text, as long as it was, with all that is in quotes or matching brackets hidden."""
    text = _QUOTED.sub(lambda found: HIDDEN * len(found[0]), text)
    parts = []
    done = 0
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


def cut(text: str, separator: str) -> list[str]:
    """The parts between separators that are outside quotes and brackets."""
    parts = []
    start = 0
    for found in re.finditer(separator, masked(text)):
        parts.append(text[start : found.start()].strip())
        start = found.end()
    return [*parts, text[start:].strip()]
