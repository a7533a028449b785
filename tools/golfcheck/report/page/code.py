"""Source code in colour, with every character that counts to be seen."""

import json
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name, find_lexer_class_for_filename
from pygments.token import Token
from pygments.util import ClassNotFound

from golfcheck.core.errors import plural
from golfcheck.core.outcomes import decode
from golfcheck.judge.results import Result
from golfcheck.report.visible import visible

_LONGEST_LEXED = 10_000  # characters; a lexer can take quadratic time
_LONGEST_SHOWN = 50_000
_CLASSES = {
    Token.Comment.Preproc: "k",
    Token.Comment: "c",
    Token.String.Doc: "c",
    Token.String: "s",
    Token.Number: "n",
    Token.Keyword: "k",
    Token.Operator.Word: "k",
    Token.Operator: "o",
    Token.Name.Builtin: "f",
    Token.Name.Function: "f",
    Token.Name.Class: "f",
}


@dataclass(frozen=True)
class Span:
    """A stretch of a listing. A mark stands for characters that could not be seen."""

    text: str
    style: str | None = None
    is_mark: bool = False
    raw: str | None = None  # what a mark stands for, as JSON, for the script to copy


def listing(result: Result) -> Iterator[Span]:
    whole = decode(result.source)
    text = whole[:_LONGEST_SHOWN]
    if not result.is_answer:  # its white space costs nothing
        text = text.replace("\r\n", "\n").expandtabs(4).rstrip()
    body = text.rstrip(" \n")
    for style, run in groupby(_tokens(body, result), key=lambda token: token[0]):
        yield from _spans(style, "".join(piece for _, piece in run))
    if ending := text[len(body) :]:
        yield _mark(ending, ending.replace(" ", "·").replace("\n", "↵"))
    if len(whole) > _LONGEST_SHOWN:
        yield Span(f"and {plural(len(whole) - _LONGEST_SHOWN, 'more character')}", is_mark=True)


def download(result: Result) -> dict[str, str]:
    """The attributes of a link that holds the very bytes that were judged."""
    address = "data:application/octet-stream;base64," + b64encode(result.source).decode()
    return {"href": address, "download": visible(PurePosixPath(result.file).name)}


def why_no_copy(source: bytes) -> str | None:
    try:
        text = source.decode()
    except UnicodeDecodeError:
        return "This file is not UTF-8, so a clipboard would change its bytes."
    if "\0" in text:
        return "This file has a zero byte, at which a clipboard may cut it."
    return None


def _spans(style: str | None, text: str) -> Iterator[Span]:
    for is_plain, run in groupby(text, key=lambda char: char.isprintable() or char == "\n"):
        piece = "".join(run)
        if is_plain:
            yield Span(piece, style)
        else:
            yield _mark(piece, visible(piece))


def _mark(raw: str, shown: str) -> Span:
    if any("\udc80" <= char <= "\udcff" for char in raw):  # bytes that are no text
        return Span(shown, is_mark=True)
    return Span(shown, is_mark=True, raw=json.dumps(raw))


def _tokens(text: str, result: Result) -> Iterator[tuple[str | None, str]]:
    """Each piece of the text with its style."""
    lexer = _lexer(result.language, PurePosixPath(result.file).suffix)
    tokens = []
    if lexer and len(text) <= _LONGEST_LEXED:
        # Unprocessed, as Pygments would otherwise tidy line ends and drop a byte order mark.
        tokens = list(lexer.get_tokens_unprocessed(text + "\n"))
    if "".join(piece for _, _, piece in tokens) != text + "\n":
        yield None, text
        return
    at = 0
    for _, token, piece in tokens:
        yield _class_of(token), text[at : at + len(piece)]
        at += len(piece)


@cache
def _class_of(token: Any) -> str | None:
    return next((name for family, name in _CLASSES.items() if token in family), None)


@cache
def _lexer(language: str, suffix: str) -> Lexer | None:
    try:
        return find_lexer_class_by_name(language)()
    except ClassNotFound:
        found = find_lexer_class_for_filename(f"answer{suffix}")
    return found() if found else None
