"""The size of an answer."""

from codecs import BOM_UTF8
from dataclasses import dataclass

from golfcheck.rules.languages.code_pages import code_pages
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
    size, notes = len(source), _savings(source)
    try:
        text = source.decode()
    except UnicodeDecodeError:  # then it is in some one-byte encoding already
        return Count(file, language.name, size, size, tuple(notes))
    if language.code_page:
        page = code_pages()[language.code_page]
        costs = {char: page.cost(char) for char in text}
        if stray := next((char for char, cost in costs.items() if cost != 1), None):
            outside = f"{stray!r} (U+{ord(stray):04X}) is not in the {language.title} code page"
            cost = costs[stray]
            notes.append(
                f"{outside}, and costs {cost} bytes"
                if cost
                else f"counted in UTF-8, since {outside}"
            )
        if all(costs.values()):
            size = sum(costs[char] or 0 for char in text)
    return Count(file, language.name, size, len(text), tuple(notes))


def _savings(source: bytes) -> list[str]:
    costs = {
        "the byte order mark": len(BOM_UTF8) if source.startswith(BOM_UTF8) else 0,
        "CRLF": source.count(b"\r\n"),
        "the final newline": int(source.endswith(b"\n")),
    }
    return [
        f"{what} costs {cost} {'byte' if cost == 1 else 'bytes'}, which could be saved"
        for what, cost in costs.items()
        if cost
    ]
