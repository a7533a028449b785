"""What an answer's heading says: `Perl 5 -p, ~~61~~ 58 bytes`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from golfcheck.rules.languages.names import Named, language_named
from golfcheck.rules.languages.table import LANGUAGES, Language

# Far more than any real heading has, even with its links. It bounds the work of the patterns.
_LONGEST_HEADING = 2000

_NUMBER = r"(?<![\w.])(\d{1,3}(?:,\d{3})+|\d{1,9}(?:\.\d{1,9})?)"
_BYTES = _NUMBER + r"(?:\s*\([^()]*\))?[\s,]*(?:(?:SBCS|UTF-8)\s+)?(?:(?i:bytes?)|B)\b"
_CHARACTERS = _NUMBER + r"\s*(?i:char(?:acter)?s?)\b"
_BARE_SIZE = r"(?:[,:(–—=]|\s-)[\s\d,]*?" + _NUMBER + r"\)?[\s.]*$"
_SCORE_BEGINS = r"(?:[,:–—]|\s-)[\s,]*(?:\d|\\?\$)|\s\(\d+\)"
_FLAGS_IN_THE_SCORE = r"(?<![^\s(`])(?:--?[A-Za-z][^\s,()`]*|-0\w*)"


@dataclass(frozen=True)
class Heading:
    """`title` is the language as it is written there, with its version and its flags."""

    title: str
    size: float | None = None  # some languages count in fractions of a byte
    unit: str | None = None  # "bytes" or "chars", if it says
    numbers: tuple[int, ...] = ()  # all in its score, as in `26 + 1 = 27 bytes`
    is_terse: bool = True  # it is no sentence, such as "Python 2 would save 3 bytes"

    def language(self, known: Mapping[str, Language] = LANGUAGES) -> Named | None:
        return language_named(self.title, known)


def read_heading(line: str) -> Heading | None:
    """The line may have the marks of Markdown or HTML. None if it could name no language."""
    if len(line) > _LONGEST_HEADING:
        return None
    text = without_marks(line)
    size, unit = _find_size(text)
    title_ends = len(text)
    if size:
        title_ends = size.start()
        if score := re.search(_SCORE_BEGINS, text[: size.end()]):
            title_ends = min(score.start(), title_ends)
    title = text[:title_ends].strip(" ,:([-–—")
    if not title:
        return None
    if size is None:
        return Heading(title)
    # Flags once cost bytes, and so were named beside the sum: `Perl, 26 + 1 (-p) = 27 bytes`.
    if not re.search(_FLAGS_IN_THE_SCORE, title):
        title = " ".join([title, *re.findall(_FLAGS_IN_THE_SCORE, text[title_ends:])])
    numbers = re.findall(r"(?<![\w.])\d{1,9}(?![\d.])", text[title_ends:])
    is_terse = _is_terse(text[: size.start()], text[size.end() :])
    return Heading(title, _number(size[1]), unit, tuple(map(int, numbers)), is_terse)


def _is_terse(before_size: str, after_size: str) -> bool:
    if not re.match(r"\s*(?:$|[(,*:+=–—-])", after_size):
        return False
    bare = re.sub(r"\([^()]*\)|`[^`]*`|\+ ?[\w.]+|\b(?:with|flags?|bits)\b", "", before_size)
    name, comma, score = bare.partition(",")
    if re.search(r"\b[a-z]{2,}\s", score):
        return False
    # One such word may be a flag, or part of a name: `Vyxal j, 3 bytes`, `GNU sed, 9 bytes`.
    small_words = re.findall(r"\s[a-z]+(?!\S)", name)
    return len(small_words) <= len(comma)


def _find_size(text: str) -> tuple[re.Match[str] | None, str | None]:
    for pattern, unit in ((_BYTES, "bytes"), (_CHARACTERS, "chars"), (_BARE_SIZE, None)):
        if found := re.search(pattern, text):
            return found, unit
    return None, None


def _number(digits: str) -> float:
    if "." in digits:
        return float(digits)
    return int(digits.replace(",", ""))


def without_marks(line: str) -> str:
    """The words that a reader sees, less those struck out. Code keeps its backticks."""
    text = re.sub(r"</?code>", "`", line)
    text = re.sub(r"(?is)<(s|del|strike)>.*?</\1>|~~.*?~~", " ", text)
    text = re.sub(r"(?i)</?(?:a|b|em|h\d|i|p|span|strong)\b[^<>]*>", "", text)
    text = re.sub(r"(?i)</?(?:br|kbd|sub|sup)\b[^<>]*>", " ", text)
    text = re.sub(r"^\s*#+|\s#+\s*$|\*\*|__", "", text)
    text = re.sub(r"\[([^][]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^][]*\])?", r"\1", text)
    if "&" in text:
        from html import unescape  # slow to import, and every pasted block comes this way

        text = unescape(text)
    return " ".join(text.split())
