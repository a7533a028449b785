"""Users' text and values, with nothing invisible and nothing that a terminal would obey."""

import shlex
from typing import Any

from golfcheck.core.notation.literals import literal
from golfcheck.core.outcomes import encode

WIDTH = 200
_SHORT_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}


def _escape(char: str) -> str:
    if "\udc80" <= char <= "\udcff":  # stands for a byte that is not UTF-8
        return f"\\x{ord(char) - 0xDC00:02x}"
    if "\x80" <= char <= "\xff":  # a character, which must not look like such a byte
        return f"\\u{ord(char):04x}"
    return _SHORT_ESCAPES.get(char) or ascii(char)[1:-1]


def visible(text: str) -> str:
    """Text on one line, with an escape for each character that does not print."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _escape(char) for char in text)


def visible_lines(text: str) -> str:
    """`visible`, but line breaks stay."""
    return "\n".join(map(visible, text.split("\n")))


def quoted(text: str) -> str:
    """Text in quotes, so that white space at its ends shows."""
    return '"' + visible(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def spelled(value: Any) -> str:
    """A value as a literal, whole, with its original type where that was not plain."""
    return literal(value, max_bits=200_000, types=True)


def excerpt(text: str, around: int = 0, width: int = WIDTH) -> str:
    """A long text cut down to the part around a position."""
    if len(text) <= width:
        return text
    start = max(0, min(around - width // 3, len(text) - width))
    before, after = "..." if start else "", "..." if start + width < len(text) else ""
    return before + text[start : start + width] + after


def first_difference(one: str, other: str) -> int:
    start, step = 0, 4096
    while one[start : start + step] == other[start : start + step] and start < len(one):
        start += step
    pairs = enumerate(zip(one[start : start + step], other[start : start + step], strict=False))
    return next((start + n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


def shell_word(word: str) -> str:
    """A word that a shell reads as just that, with nothing in it that a terminal would obey."""
    if word.isprintable():
        return shlex.quote(word)
    data = encode(word)
    plain = {byte: chr(byte) for byte in range(32, 127) if chr(byte) not in "'\\!"}
    escapes = plain | {ord(char): escape for char, escape in _SHORT_ESCAPES.items()}
    return "$'" + "".join(escapes.get(byte) or f"\\x{byte:02x}" for byte in data) + "'"


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
