"""The size of an answer."""

from codecs import BOM_UTF8
from dataclasses import dataclass

from golfcheck.rules.languages.code_pages import UNLISTED, CodePage, code_pages
from golfcheck.rules.languages.language import Language


@dataclass(frozen=True)
class Count:
    """A file's size in bytes and in characters, with notes on bytes that could be saved."""

    file: str
    language: str
    bytes: int
    chars: int
    notes: tuple[str, ...] = ()


def score(file: str, source: bytes, language: Language) -> Count:
    """Count `source` as its language is counted."""
    size = len(source)
    notes = _savings(source)
    try:
        text = source.decode()
    except UnicodeDecodeError:  # then it is in some one-byte encoding already
        return Count(file, language.name, size, size, notes)
    if not language.code_page:
        return Count(file, language.name, size, len(text), notes)

    page = code_pages()[language.code_page]
    if page.is_encoding_of(source):
        stray = _named(page.stray_in(text) or text[0])
        note = f"read in the {language.title} code page, which lacks the {stray} that UTF-8 gives"
        return Count(file, language.name, size, size, (note,))
    if language.code_page == UNLISTED and size != len(text):
        note = f"counted at a byte a character, in a code page that is not checked; {size} in UTF-8"
        notes = (*notes, note)
    costs = {char: page.cost(char) for char in text}
    if all(costs.values()):
        size = sum(costs[char] or 0 for char in text)
    return Count(file, language.name, size, len(text), notes + _dearer(text, page, language.title))


def _named(char: str) -> str:
    return f"{char!r} (U+{ord(char):04X})"


def _dearer(text: str, page: CodePage, title: str) -> tuple[str, ...]:
    """A note on the first character that costs more than a byte."""
    for char in dict.fromkeys(text):
        cost = page.cost(char)
        if cost == 1:
            continue
        outside = f"{_named(char)} is not in the {title} code page"
        if cost is None:
            return (f"counted in UTF-8, since {outside}",)
        return (f"{outside}, and costs {cost} bytes",)
    return ()


def _savings(source: bytes) -> tuple[str, ...]:
    costs = {
        "the byte order mark": len(source) - len(source.removeprefix(BOM_UTF8)),
        "CRLF": source.count(b"\r\n"),
        "the final newline": int(source.endswith(b"\n")),
    }
    notes = []
    for what, cost in costs.items():
        if cost:
            unit = "byte" if cost == 1 else "bytes"
            notes.append(f"{what} costs {cost} {unit}, which could be saved")
    return tuple(notes)
