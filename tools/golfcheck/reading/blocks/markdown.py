"""The structure of a post that is written in Markdown: its headings, its code and its prose."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from golfcheck.reading.blocks.english import is_wordy, look_of, unmarked
from golfcheck.reading.blocks.lines import SPACED_ARROW, Line, Look, text_of

_PROGRAM = re.compile(r"(?m)^\s*+(?:def|import|function|for|int|return|#include)\b")
_TAG = re.compile(r"</?(?:pre|code|b|i|strong|em)(?: [^>]*+)?>")
_ONE_SPAN = re.compile(r"`([^`]++)`")


def with_structure(lines: Sequence[Line]) -> tuple[list[Line], set[int]]:
    """The lines without their markup, and the numbers of those that are code."""
    parser = MarkdownIt("commonmark").enable("table").disable("inline")
    tokens = [token for token in parser.parse(text_of(lines)) if token.map]
    read = list(lines)
    code: dict[int, Line] = {}
    for token in tokens:
        start, end = token.map or (0, 0)
        if token.type == "paragraph_open":
            read[start:end] = map(_in_a_paragraph, lines[start:end])
        elif token.type == "heading_open" and is_wordy(lines[start].text):
            read[start] = replace(lines[start], text=unmarked(lines[start].text), look=Look.TITLE)
        elif token.type in ("fence", "code_block") or token.content.lstrip().startswith("<pre"):
            read[start:end] = _as_code(token, lines[start:end])
            code.update((line.number, line) for line in read[start:end])
    return [code.get(line.number, line) for line in read], set(code)


def _in_a_paragraph(line: Line) -> Line:
    span = _ONE_SPAN.fullmatch(line.text.strip())
    if span:
        return replace(line, text=span[1], look=look_of(span[1]))
    if line.look is Look.DATA and is_wordy(line.text, 3) and not SPACED_ARROW.search(line.text):
        return replace(line, look=Look.SENTENCE)
    return line


def _as_code(token: Token, lines: Sequence[Line]) -> Iterator[Line]:
    """Fences become blank lines. A program, such as a reference, is no data."""
    content = token.content
    if token.type == "fence":
        content = "\n" + content
    elif token.type != "code_block":
        content = html.unescape(_TAG.sub("", content))
    is_program = bool(token.info.strip() and _PROGRAM.search(content))
    texts = iter(content.split("\n"))
    for line in lines:
        text = next(texts, "").rstrip(" ")
        look = look_of(text)
        if is_program and text:
            look = Look.TALK
        yield Line(line.number, text, look)
