"""Users' text and values, made safe for a terminal, a shell or Markdown, with nothing invisible."""

import re
import shlex
from collections.abc import Sequence
from typing import Any

from golfcheck.core.notation.literals import literal
from golfcheck.core.outcomes import encode

WIDTH = 200  # of a line that no screen limits
_MOST_BITS = 200_000  # a longer integer takes too long to write in decimal
_BLOCK = 4096  # characters that are compared at once, which is far quicker than one by one
_SHORT_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
# An underscore inside a word is no markup.
_MARKUP = r"[\\`*\[\]|~$#!]|(?<![^\W_])_|_(?![^\W_])"
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&#64;"})


def _shown(char: str) -> str:
    if char.isprintable():
        return char
    if "\udc80" <= char <= "\udcff":  # stands for a byte that is not UTF-8
        return f"\\x{ord(char) - 0xDC00:02x}"
    if "\x80" <= char <= "\xff":  # a character, which must not look like such a byte
        return f"\\u{ord(char):04x}"
    return _SHORT_ESCAPES.get(char, ascii(char)[1:-1])


def visible(text: str) -> str:
    """Text on one line, with an escape for each character that does not print."""
    if text.isprintable():
        return text
    return "".join(map(_shown, text))


def visible_lines(text: str) -> str:
    """`visible`, but line breaks stay."""
    return "\n".join(map(visible, text.split("\n")))


def quoted(text: str) -> str:
    """Text in quotes, so that white space at its ends shows."""
    return '"' + visible(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def spelled(value: Any) -> str:
    """A value as a literal, whole, with its original type where that was not plain."""
    return literal(value, max_bits=_MOST_BITS, types=True)


def excerpt(text: str, around: int = 0, width: int = WIDTH) -> str:
    """A long text cut down to the part around a position."""
    if len(text) <= width:
        return text
    start = max(0, min(around - width // 3, len(text) - width))
    part = text[start : start + width]
    if start:
        part = "..." + part
    if start + width < len(text):
        part += "..."
    return part


def first_difference(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    at = 0
    while at < shorter and one[at : at + _BLOCK] == other[at : at + _BLOCK]:
        at += _BLOCK
    while at < shorter and one[at] == other[at]:
        at += 1
    return min(at, shorter)


def shell_word(word: str) -> str:
    """A word that a shell reads as just that, with nothing in it that a terminal would obey."""
    if word.isprintable():
        return shlex.quote(word)
    return "$'" + "".join(map(_shell_escape, encode(word))) + "'"


def _shell_escape(byte: int) -> str:
    char = chr(byte)
    if " " <= char <= "~" and char not in "'\\!":
        return char
    return _SHORT_ESCAPES.get(char, f"\\x{byte:02x}")


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(_MARKUP, r"\\\g<0>", visible(text)).translate(_ENTITIES)


def fenced(text: str, language: str = "text") -> str:
    """A code block that nothing in the text can close."""
    fence = "```"
    for run in re.findall("`{3,}", text):
        fence = max(fence, run + "`")
    return f"{fence}{language}\n{text}\n{fence}"


def joined(separator: str, *parts: str | None) -> str:
    """The parts that are not empty."""
    return separator.join(part for part in parts if part)


def first_of(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    return f"{names[0]} and {len(names) - 1:,} more"
