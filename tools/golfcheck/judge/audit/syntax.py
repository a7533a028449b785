"""Changing Python source in place, by the positions of its syntax tree, so that the rest stays."""

import ast
import io
import re
import tokenize
import warnings
from dataclasses import dataclass
from itertools import accumulate
from typing import Any


def parse(source: str | bytes) -> ast.Module | None:
    """The tree of source that compiles, and else None. Golf draws warnings, which are dropped."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<source>", "exec", dont_inherit=True)
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@dataclass(frozen=True)
class Source:
    """Python source as text, with its tree."""

    text: str
    encoding: str
    tree: ast.Module
    lines: tuple[str, ...]
    starts: tuple[int, ...]  # of the lines

    @classmethod
    def of(cls, data: bytes) -> "Source | None":
        """None if it does not compile on this interpreter."""
        try:
            encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            text = data.decode(encoding)
        except (SyntaxError, ValueError):
            return None
        tree = parse(data)
        lines = tuple(re.split(r"(?<=\n)|(?<=\r)(?!\n)", text))
        starts = (0, *accumulate(map(len, lines)))
        return cls(text, encoding, tree, lines, starts) if tree else None

    def span(self, node: Any) -> tuple[int, int]:
        """Where a node starts and ends in the text. The tree counts columns in UTF-8 bytes."""

        def offset(line: int, column: int) -> int:
            before = self.lines[line - 1].encode()[:column].decode(errors="ignore")
            return self.starts[line - 1] + len(before)

        return offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)

    def of_node(self, node: Any) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def spliced(self, start: int, end: int, new: str) -> bytes:
        """The file with `new` in place of a part."""
        return (self.text[:start] + new + self.text[end:]).encode(self.encoding, "backslashreplace")
