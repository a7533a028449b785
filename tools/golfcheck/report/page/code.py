"""Source code in colour, with every character that counts to be seen."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name, find_lexer_class_for_filename
from pygments.token import Token
from pygments.util import ClassNotFound

from golfcheck.core.outcomes import decode
from golfcheck.judge.results import Result
from golfcheck.report.page.markup import Html, joined, tag
from golfcheck.report.visible import plural, visible

_LONGEST_LEXED, _LONGEST_SHOWN = 10_000, 50_000  # characters; a lexer can take quadratic time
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


def listing(result: Result) -> Html:
    whole = decode(result.source)
    text, is_golf = whole[:_LONGEST_SHOWN], result.role == "golf"
    if not is_golf:  # its white space costs nothing
        text = text.replace("\r\n", "\n").expandtabs(4).rstrip()
    body = text.rstrip(" \n")
    runs = groupby(_tokens(body, result), key=lambda token: token[0])
    parts = [_span(kind, "".join(piece for _, piece in run)) for kind, run in runs]
    if ending := text[len(body) :]:
        parts.append(_mark(ending, ending.replace(" ", "·").replace("\n", "↵")))
    if left_out := len(whole[_LONGEST_SHOWN:]):
        parts.append(tag("mark", f"and {plural(left_out, 'more character')}"))
    return tag("pre", tag("code", *parts), class_="golfed" if is_golf else None, translate="no")


def _span(kind: str | None, text: str) -> Html:
    runs = groupby(text, key=lambda char: char.isprintable() or char == "\n")
    pieces = ((plain, "".join(run)) for plain, run in runs)
    parts = [piece if plain else _mark(piece, visible(piece)) for plain, piece in pieces]
    return tag("span", *parts, class_=kind) if kind else joined(*parts)


def _mark(raw: str, shown: str) -> Html:
    """It keeps what it stands for, for the script to copy, unless that is no text."""
    is_text = not any("\udc80" <= char <= "\udcff" for char in raw)
    return tag("mark", shown, data_raw=json.dumps(raw) if is_text else None)


def _tokens(text: str, result: Result) -> Iterator[tuple[str | None, str]]:
    lexer = _lexer(result.language, PurePosixPath(result.file).suffix)
    if lexer and len(text) <= _LONGEST_LEXED:
        # Unprocessed, as Pygments would otherwise tidy line ends and drop a byte order mark.
        tokens = list(lexer.get_tokens_unprocessed(text + "\n"))
        if "".join(piece for _, _, piece in tokens) == text + "\n":
            at = 0
            for _, token, piece in tokens:
                yield _class_of(token), text[at : at + len(piece)]
                at += len(piece)
            return
    yield None, text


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
