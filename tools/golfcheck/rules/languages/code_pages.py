"""The encodings in which golfing languages spend one byte on each of their characters."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class CodePage:
    """256 characters in byte order. `aliases` are others that the interpreter reads as those."""

    characters: str
    aliases: str = ""

    def cost(self, char: str) -> int | None:
        """The bytes that a character takes, or None if the page cannot hold it."""
        return 1 if char in self.characters or char in self.aliases else None

    def decode(self, data: bytes) -> str:
        return "".join([self.characters[byte] for byte in data])


class CharcoalPage(CodePage):
    """The byte FF opens an escape, which holds any character in two to four more bytes."""

    ESCAPE = 0xFF
    # For each length of what follows it: the bits that mark that length, and the first code point.
    LENGTHS = ((2, 0x80, 128), (3, 0xC0, 16512), (4, 0xE0, 2113664))

    def cost(self, char: str) -> int:
        if char in self.characters or ord(char) < 256:
            return 1
        return 1 + max(length for length, _, first in self.LENGTHS if ord(char) >= first)

    def decode(self, data: bytes) -> str:
        text = ""
        while True:
            plain, _, data = data.partition(bytes([self.ESCAPE]))
            text += super().decode(plain)
            if not data:
                return text
            fitting = [row for row in self.LENGTHS if data[0] >= row[1]]
            length, mark, first = (fitting or self.LENGTHS[:1])[-1]
            point = first + int.from_bytes(bytes([data[0] & ~mark]) + data[1:length])
            text, data = text + chr(min(point, 0x10FFFF)), data[length:]


@cache
def code_pages() -> dict[str, CodePage]:
    """Each page by name. The file says where in its language's own source each was read."""
    listed = json.loads(Path(__file__).with_name("codepages.json").read_bytes())
    characters = {name: page["characters"] for name, page in listed.items()}
    return {name: CodePage(page) for name, page in characters.items()} | {
        "charcoal": CharcoalPage(characters["charcoal"]),
        # A newline is its pilcrow, and the two letters are older spellings of § and Ä.
        "jelly": CodePage(characters["jelly"], aliases="\nụṿ"),
        "latin-1": CodePage(bytes(range(256)).decode("latin-1")),
    }
