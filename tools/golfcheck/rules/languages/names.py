"""What a heading calls a language: "JavaScript (ES6)", "Python 2", "Perl 5 -p"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from golfcheck.rules.languages.language import Language
from golfcheck.rules.languages.table import LANGUAGES

_LONGEST_NAME = 200  # characters; a longer text is a sentence
_REMARK = re.compile(r"\(([^()]*)\)")
_NUMBER = r"\d+(?:\.\d+)*"
_VERSION = re.compile(rf"(?i)(?:v\.? ?|version |es ?|[<>]=? ?|[≤≥] ?)?({_NUMBER})(?:\.x|\+)?(?!\S)")
_FLAGS = re.compile(r"(?i)(?:(?:\+|with|using|flags?:?) )*(.*?)(?: (?:flag|option)s?)?")
_LIBRARY = re.compile(r"(?i)(?:\+|with|using|&|and) ?(.+)")
_MAKERS = re.compile(r"(?i)^(?:gnu|posix|ansi|pure) ")


@dataclass(frozen=True)
class Named:
    """A language as a heading names it. Its other parts are a stranger's text."""

    language: Language
    version: str | None = None  # as written: "2", "3.8", or "6" for ES6
    flags: str | None = None  # for the option `flags`
    library: str | None = None  # what it needs besides: "hgl" in "Haskell + hgl"


def language_named(name: str, known: Mapping[str, Language] = LANGUAGES) -> Named | None:
    """The language that a heading names, or None if it is unknown.

    `name` is plain text, without the size. The longest name wins, so "Perl 6" is Raku.
    """
    if len(name) > _LONGEST_NAME:
        return None
    name = " ".join(name.replace("`", " ").split())
    name = _MAKERS.sub("", re.sub(r"^\[(.*?)\]", r"\1", name))
    called = {own.lower(): language for language in known.values() for own in language.names}
    for own in sorted(called, key=len, reverse=True):
        spelled = re.escape(own).replace(r"\ ", " ?")
        # A version may follow with no space, as in "Python3".
        start = re.match(rf"(?i){spelled}(?=$|[ (]|(?<!\d)\d|(?<=\d)\.\d)", name)
        if not start:
            continue
        rest = name[start.end() :]
        # The number in "Vyxal 3" is a part of its name, and also starts its version.
        if digits := re.search(r"(?<= )\d+$", own):
            rest = digits[0] + rest
        return _with_details(called[own], rest)
    return None


def _with_details(language: Language, rest: str) -> Named | None:
    """None if what follows makes it another language, as in "C Sharp"."""
    before_flags, dash, flags = re.sub(r"\( ?(-[^()]*)\)", r" \1", rest).partition(" -")
    remarks = _REMARK.findall(before_flags)
    rest = " ".join((_REMARK.sub(" ", before_flags) + dash + flags).split())
    version = None
    if match := _VERSION.match(rest):
        version = match[1]
        rest = rest[match.end() :].strip()
    for remark in remarks:
        if not version and (match := _VERSION.fullmatch(remark.strip())):
            version = match[1]
    rest = rest.removesuffix(" -").removesuffix(" +")  # which stood before the size
    if rest in ("", "-", "+"):
        return Named(language, version)
    match = _FLAGS.fullmatch(rest)
    if match and language.dialect.are_flags(match[1]):
        return Named(language, version, flags=match[1])
    if match := _LIBRARY.fullmatch(rest):
        return Named(language, version, library=match[1])
    return None
