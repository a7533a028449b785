"""What printed text may stand for as a value, and what a value may stand for as printed text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from typing import Any

from golfcheck.core.notation.literals import as_text
from golfcheck.core.notation.reader import MAX_PRINTED_DIGITS, read_literal
from golfcheck.core.outcomes import Outcome, Printed
from golfcheck.core.values import Ratio, Reduced, all_scalars, is_plain, plain
from golfcheck.rules.languages.dialects import Dialect

_SPACE = " \t\r\f\v"
_LITERALS = Dialect()
_MOST_EXTRA = 1000  # items beyond twice those expected; more would be slow to read
_INTEGER = r"(?:0|-?[1-9][0-9]{0,99})"
_INTEGERS = re.compile(rf"(?:{_INTEGER}[ \n]){{1,{_MOST_EXTRA - 1}}}{_INTEGER}[ \n]?")


def trimmed(text: str) -> str:
    """Text without white space at the ends of its lines, and without final newlines."""
    return "\n".join([line.rstrip(_SPACE) for line in text.split("\n")]).rstrip("\n")


def as_values(text: str, like: Any, dialect: Dialect = _LITERALS) -> Iterator[Any]:
    """The values that printed text may mean, where one such as `like` is expected."""
    if isinstance(like, Reduced):
        like = like.value
    yield from dialect.readings(text, like)
    is_listed = isinstance(like, (list, tuple))
    if is_listed and _INTEGERS.fullmatch(text) and {int}.issuperset(map(type, like)):
        yield type(like)(map(int, text.split()))  # all that the rest would find, and far sooner
        return
    with suppress(ValueError):
        yield read_literal(text, printed=True)
    if not is_listed:
        return
    if all_scalars(like):
        yield from map(type(like), _as_lists(text, like))
    elif all(isinstance(row, list | tuple) and all_scalars(row) for row in like):
        lines = trimmed(text).split("\n")
        if not _are_far_too_many(lines, like):
            yield list(map(_as_row, lines, chain(like, repeat(like[-1]))))


def _are_far_too_many(items: Sequence[str], like: Sequence[Any]) -> bool:
    return len(items) > 2 * len(like) + _MOST_EXTRA


def _as_lists(text: str, like: Sequence[Any]) -> Iterator[list[Any]]:
    """Text as a flat list, with white space or commas between its items."""
    is_text = [type(item) is str for item in like]
    divisions = [text.split()]
    if "," in text and not any("," in item for item in like if type(item) is str):
        divisions.append([item.strip() for item in text.strip().removesuffix(",").split(",")])
    if not any(is_text) and re.fullmatch(r"\[[^,]*\]", text.strip()):  # as numpy and Lisp print
        divisions.append(text.strip()[1:-1].split())
    for words in divisions:
        if any(is_text) or not _are_far_too_many(words, like):
            models = chain(like, repeat(like[-1] if like else None))
            yield list(map(_as_item, words, models))
    if like and all(is_text):  # items that hold spaces can only be printed one a line
        yield trimmed(text).split("\n")


def _as_item(word: str, like: Any) -> Any:
    return word if type(like) is str else scalar(word)


def _as_row(line: str, like: Sequence[Any]) -> Any:
    """One line of a printed matrix."""
    rows = [list(row) for row in as_values(line, like) if isinstance(row, list | tuple)]
    as_long = [row for row in rows if len(row) == len(like)]
    return next(chain(as_long, rows), line)


def scalar(word: str) -> Any:
    """A word as a number, boolean or None if it spells one, and else as it is."""
    with suppress(ValueError):
        value = read_literal(word, printed=True)
        if all_scalars([value]) and type(value) is not str:
            return value
    return word


def as_texts(value: Any, digits: int = MAX_PRINTED_DIGITS) -> Iterator[str]:
    """The texts that a returned value may stand for: its `str`, and a list's items one a line.

    An integer of far more than `digits` digits cannot be what is wanted, and is not worked out.
    """
    if not is_plain(value):
        return
    spell = partial(as_text, max_bits=4 * digits + 64)  # a digit holds under four bits
    items = value.value if isinstance(value, Reduced) else value
    if isinstance(items, Ratio) and items.text:
        yield items.text
    yield spell(value)
    if isinstance(items, list | tuple):
        lines = list(map(spell, items))
        yield "".join(line + "\n" for line in lines)
        yield "\n".join(lines)


def in_form_of(like: Outcome, outcome: Outcome, dialect: Dialect = _LITERALS) -> Outcome:
    """A reference's output as text or as a value, whichever the written result `like` is.

    Generated inputs then ask the same of an answer as written cases do.
    """
    if isinstance(like, Printed) == isinstance(outcome, Printed):
        return outcome
    if isinstance(like, Printed):
        return Printed(_text_like(like.text, outcome))
    return _value_like(like, outcome.text, dialect)


def _text_like(like: str, value: Any) -> str:
    text, *by_lines = as_texts(value)
    has_brackets = like.lstrip().startswith(("[", "("))
    if type(plain(value)) is list and not has_brackets:
        text = by_lines[0]
    if like.endswith("\n") and text and not text.endswith("\n"):
        text += "\n"
    return text


def _value_like(like: Any, text: str, dialect: Dialect) -> Any:
    if isinstance(like, str):
        return text if like.endswith("\n") else text.removesuffix("\n")
    values = list(as_values(text, like, dialect))
    same_kind = [value for value in values if isinstance(value, list) == isinstance(like, list)]
    return next(chain(same_kind, values), trimmed(text))


def pairings(expected: Outcome, got: Outcome, dialect: Dialect) -> Iterator[tuple[bool, Any, Any]]:
    """The ways to set two outputs side by side: whether as texts, and then each in that form."""
    if isinstance(expected, Printed):
        texts = [got.text] if isinstance(got, Printed) else as_texts(got, len(expected.text))
        yield from ((True, expected.text, text) for text in texts)
    elif not isinstance(got, Printed):
        yield False, expected, got
    elif isinstance(expected, str | Reduced) and isinstance(plain(expected), str):
        for text in (got.text, *dialect.texts(got.text)):
            yield True, plain(expected), text
    else:
        for value in as_values(got.text, expected, dialect):
            yield False, expected, value
