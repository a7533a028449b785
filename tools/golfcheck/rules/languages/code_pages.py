"""The encodings in which golfing languages spend one byte on each of their characters."""

import json
import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

UNLISTED = "unlisted"
_WINDOWS_LINE_END = re.compile(r"(?s)(?<=.)\r\n")  # alone, it would end a line that has no code


class CodePage(NamedTuple):
    """256 characters in byte order."""

    characters: str
    aliases: str = ""  # other characters, which the interpreter reads as some of those
    literal: str = ""  # a pattern for the language's quoted text, which can hold any character
    is_decoded: bool = True  # whether golfcheck turns a file in this page into UTF-8, to run it

    def holds(self, char: str) -> bool:
        return char in self.characters or char in self.aliases

    def cost(self, char: str) -> int | None:
        """The bytes that a character takes, or None if the page cannot hold it."""
        return 1 if self.holds(char) else None

    def decode(self, data: bytes) -> str:
        return "".join([self.characters[byte] for byte in data])

    def is_encoding_of(self, source: bytes) -> bool:
        """Whether a file is saved in this page, and not in UTF-8.

        A short file in the page is often valid UTF-8 too, but then has characters that are no code.
        """
        try:
            text = source.decode("utf-8-sig")
        except UnicodeDecodeError:
            return True
        if not self.is_decoded:
            return False
        if any(self.holds(char) and not char.isascii() for char in text):
            return False  # bytes seldom spell one of the page's own characters by chance
        return self.stray_in(text) is not None

    def stray_in(self, text: str) -> str | None:
        """The first character that the page lacks, and that nobody would have typed there."""
        text = _WINDOWS_LINE_END.sub("\n", text)
        if self.literal:
            text = re.sub(self.literal, lambda quoted: _untyped(quoted[0]), text)
        return next((char for char in text if not self.holds(char)), None)


def _untyped(text: str) -> str:
    return "".join([char for char in text if not char.isprintable() and char not in "\t\n"])


class UnlistedPage(CodePage):
    """Stands for a page that golfcheck lacks, and so takes each character to be in it."""

    def holds(self, char: str) -> bool:
        return True


class CharcoalPage(CodePage):
    """The byte FF opens an escape, which holds any character in two to four more bytes."""

    ESCAPE = b"\xff"
    # For each length of what follows it: the bits that mark that length, and the first code point.
    LENGTHS = ((2, 0x80, 128), (3, 0xC0, 16512), (4, 0xE0, 2113664))

    def cost(self, char: str) -> int:
        if self.holds(char) or ord(char) < len(self.characters):
            return 1
        return 1 + max(length for length, _, first in self.LENGTHS if ord(char) >= first)

    def decode(self, data: bytes) -> str:
        parts = []
        start = 0
        while (escape := data.find(self.ESCAPE, start)) >= 0:
            parts.append(super().decode(data[start:escape]))
            char, length = self._escaped(data[escape + 1 : escape + 5])
            parts.append(char)
            start = escape + 1 + length
        return "".join(parts) + super().decode(data[start:])

    def _escaped(self, data: bytes) -> tuple[str, int]:
        """The character that starts these bytes, and how many of them it takes."""
        if not data:
            return "", 0
        fitting = [row for row in self.LENGTHS if data[0] >= row[1]]
        length, mark, first = max(fitting, default=self.LENGTHS[0])
        point = first + int.from_bytes(bytes([data[0] & ~mark]) + data[1:length])
        return chr(min(point, sys.maxunicode)), length


@cache
def code_pages() -> dict[str, CodePage]:
    """Each page by name. The file says where in its language's own source each was read."""
    listed = json.loads(Path(__file__).with_name("codepages.json").read_bytes())
    characters = {name: page["characters"] for name, page in listed.items()}
    quoted = r"""(?s)"[^"]*"?|'."""
    return {
        "05ab1e": CodePage(characters["05ab1e"], literal=quoted),
        "brachylog": CodePage(characters["brachylog"], is_decoded=False),  # it has no byte order
        "charcoal": CharcoalPage(characters["charcoal"], literal=r"(?s).+"),  # text has no quotes
        "husk": CodePage(characters["husk"], literal=quoted),
        # A newline is its pilcrow, and the two letters are older spellings of § and Ä. Its
        # interpreter drops every other character, even in quotes.
        "jelly": CodePage(characters["jelly"], aliases="\nụṿ"),
        "vyxal": CodePage(characters["vyxal"], literal=r"(?s)`[^`]*`?|\\."),
        "vyxal3": CodePage(characters["vyxal3"], literal=quoted),
        # Tools that count in Latin-1 read it themselves.
        "latin-1": CodePage(bytes(range(256)).decode("latin-1"), is_decoded=False),
        UNLISTED: UnlistedPage("", is_decoded=False),
    }
