"""A value as one word of a command line, or as one cell of a table."""

import re
from contextlib import suppress
from typing import Any

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.literals import literal
from golfcheck.core.notation.nodes import Shape
from golfcheck.core.notation.reader import MAX_DEPTH, TOO_DEEP, read_literal, read_scalar
from golfcheck.core.notation.yaml_parser import parse


def read_word(word: str, shape: Shape | None = None, *, like_text: bool = False) -> Any:
    """A value as a case file would read it, or else as Python would.

    With `like_text` it is the word itself unless that starts `!py `.
    """
    if like_text and not word.startswith("!py "):
        return word
    if not word.startswith(("[", "{", "(", '"', "'", "!py ")):
        return read_scalar(word)
    # Python first, since YAML would take None and (1, 2) for text, and has other escapes.
    if shape is None or re.search("[('\"]", word):
        with suppress(ValueError):
            return read_literal(word)
    try:
        node = parse(word, "")
        if node.depth > MAX_DEPTH:
            raise node.error(TOO_DEEP)
        return node.value(shape)
    except GolfcheckError as error:
        if word.startswith("!py ") or error.message == TOO_DEEP:
            raise GolfcheckError(error.message) from None
    return word


def write_word(value: Any, *, always_text: bool = False) -> str:
    """A word that `read_input` reads as this value."""
    word = value if type(value) is str else literal(value)
    fits = "\0" not in word and not word.startswith("!py ")
    if fits and literal(read_word(word, like_text=always_text)) == literal(value):
        return word
    return f"!py {flow(literal(value))}"
