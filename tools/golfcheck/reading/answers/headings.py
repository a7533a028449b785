"""What an answer's heading says: `Perl 5 -p, ~~61~~ 58 bytes`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from golfcheck.rules.languages.table import LANGUAGES, Language

# Far more than any real heading has, even with its links. It bounds the work of the patterns.
LONGEST_HEADING = 2000

_NUMBER = r"(?<![\w.])(\d{1,3}(?:,\d{3})+|\d{1,9}(?:\.\d{1,9})?)"
_BYTES = _NUMBER + r"(?:\s*\([^()]*\))?[\s,]*(?:(?:SBCS|UTF-8)\s+)?(?:(?i:bytes?)|B)\b"
_CHARACTERS = _NUMBER + r"\s*(?i:char(?:acter)?s?)\b"
_BARE_SIZE = r"(?:[,:(–—=]|\s-)[\s\d,]*?" + _NUMBER + r"\)?[\s.]*$"
_SCORE_BEGINS = r"(?:[,:–—]|\s-)[\s,]*(?:\d|\\?\$)|\s\(\d+\)"
_FLAG = r"(?<![^\s(])(--?[^\s\d-][^\s,()]*|-0\w*)"

# Names that posts use and that the table of languages does not have.
_OTHER_NAMES = {
    "c++": "cpp",
    "cpython": "python",
    "ecmascript": "javascript",
    "es": "javascript",
    "gawk": "awk",
    "js": "javascript",
    "node": "javascript",
    "node.js": "javascript",
    "nodejs": "javascript",
    "osabie": "05ab1e",
    "perl 6": "raku",
    "perl6": "raku",
    "pypy": "python",
    "vyxal 3": "vyxal3",
}
_MAKERS = r"(?i)^(?:gnu|pure|ansi|vanilla|plain)\s+"
_VERSION = r"(?i)\s*\(?(?:v|version\s*)?(\d+(?:\.\d+)*)"


@dataclass(frozen=True)
class Heading:
    """`title` is the language as it is written there, with its version and without its flags."""

    title: str
    flags: tuple[str, ...] = ()
    size: float | None = None  # some languages count in fractions of a byte
    unit: str | None = None  # "bytes" or "chars", if it says
    numbers: tuple[int, ...] = ()  # all in its score, as in `26 + 1 = 27 bytes`

    def language(self, known: Mapping[str, Language] = LANGUAGES) -> tuple[Language, str] | None:
        """The language that it names, and what follows the name."""
        title = re.sub(_MAKERS, "", self.title)
        names = {name: name for name in known} | _OTHER_NAMES
        for name in sorted(names, key=len, reverse=True):
            rest = title[len(name) :]
            if title.lower().startswith(name) and _may_follow(name, rest):
                if names[name] not in known:
                    return None
                return known[names[name]], rest
        return None


def version_in(rest: str) -> str | None:
    """The version in what follows a language's name. It is digits and dots, and never a path."""
    if found := re.match(_VERSION, rest):
        return found[1]
    return None


def _may_follow(name: str, rest: str) -> bool:
    """Whether it is still that language: `C99` and `C (gcc)` are C, but not `C#` or `C shell`."""
    if re.match(r"$|\s*(?:[\d(,]|v\d|\+\s*[\w`]|with\b)", rest):
        return True
    return len(name) > 2 and rest[0] in " /"


def read_heading(line: str) -> Heading | None:
    """The line may have the marks of Markdown or HTML. None if it could name no language."""
    if len(line) > LONGEST_HEADING:
        return None
    text = _without_marks(line)
    size, unit = _find_size(text)
    title_ends = len(text)
    if size:
        title_ends = size.start()
        if score := re.search(_SCORE_BEGINS, text[: size.end()]):
            title_ends = min(score.start(), title_ends)
    title = re.sub(r"`[^`]*`|" + _FLAG, "", text[:title_ends])
    title = re.sub(r"\(\s*\)|\s(?:with|\+)\s*$", "", title)
    title = " ".join(title.split()).strip(" ,:([-–—")
    if not title:
        return None
    flags = _flags(text)
    if size is None:
        return Heading(title, flags)
    numbers = re.findall(r"(?<![\w.])\d{1,9}(?![\d.])", text[title_ends:])
    return Heading(title, flags, _number(size[1]), unit, tuple(map(int, numbers)))


def _find_size(text: str) -> tuple[re.Match[str] | None, str | None]:
    for pattern, unit in ((_BYTES, "bytes"), (_CHARACTERS, "chars"), (_BARE_SIZE, None)):
        if found := re.search(pattern, text):
            return found, unit
    return None, None


def _number(digits: str) -> float:
    if "." in digits:
        return float(digits)
    return int(digits.replace(",", ""))


def _flags(text: str) -> tuple[str, ...]:
    """What is set as code, and outside that each word that starts with a dash."""
    flags = []
    for found in re.finditer(r"`([^`]*)`|" + _FLAG, text):
        flags.append((found[1] or found[2] or "").strip())
    return tuple(filter(None, flags))


def _without_marks(line: str) -> str:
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
