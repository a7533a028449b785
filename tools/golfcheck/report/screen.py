"""Where a report is shown, and how safe text is made to fit there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

USUAL_WIDTH = 80
_LEAST_ROOM = 16  # columns; text in fewer could not be read
_TINTS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_NARROW = re.compile("[ -~·↵…]*")  # ASCII, and the marks that reports add


class Screen(NamedTuple):
    """A pipe or a file has no width, and gets whole lines."""

    colour: bool = False
    width: int | None = None

    def paint(self, text: str, tint: str | None) -> str:
        if self.colour and tint and text:
            return f"\x1b[{_TINTS[tint]}m{text}\x1b[0m"
        return text

    def room(self, margin: int = 0, otherwise: int = USUAL_WIDTH) -> int:
        """The columns beside a margin. A screen with no width is taken to have `otherwise`."""
        return max(_LEAST_ROOM, (self.width or otherwise) - margin)

    def lines(self, text: str, margin: int = 0) -> list[str]:
        """Prose that stands beside a margin."""
        if not self.width:
            return [text]
        return wrapped(text, self.room(margin))

    def paragraph(self, text: str, tint: str | None = None, indent: int = 2) -> str:
        """Prose whose further lines are indented."""
        lines = [text]
        if self.width and width_of(text) > self.width:
            lines = self.lines(text, indent)
        return ("\n" + " " * indent).join(self.paint(line, tint) for line in lines)


PLAIN = Screen()


def is_narrow(text: str) -> bool:
    """Whether each character is known to take one column."""
    return bool(_NARROW.fullmatch(text))


def width_of(text: str) -> int:
    """The columns that a terminal gives to text."""
    if is_narrow(text):
        return len(text)
    from wcwidth import wcswidth  # slow to import, and seldom needed

    return int(wcswidth(text))


def folded(text: str, room: int) -> Iterator[str]:
    """Text in lines that are as full as they can be."""
    line = ""
    used = 0
    for char in text:
        if line and used + width_of(char) > room:
            yield line
            line = ""
            used = 0
        line += char
        used += width_of(char)
    yield line


def wrapped(text: str, room: int) -> list[str]:
    """Text broken between words where it can be. `textwrap` takes every character as one column."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width_of(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines += folded(word, room)
    return lines
