"""Values as posts write them, which is more loosely than any language does.

A list may be in any brackets, with commas, spaces or semicolons between its items, and may hold
bare words. Quotes may be typographic. Single values go to the reader in notation/.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from golfcheck.core.notation.reader import MAX_DEPTH, read_int, read_literal
from golfcheck.reading.blocks.lines import QUOTED, Line, bracketed_runs

NUMBER = r"[-−–]?(?:(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
NOT_A_VALUE: Any = object()

_NUMBER = re.compile(rf"({NUMBER})(?:(?<=\d)(?:\.\.\.|…))?(?![\w/:%°]|[-+*^.]\S)")
_WHOLE_FLOAT = re.compile(r"-?[0-9]++\.(?=[\s,)\]])")  # as NumPy prints it
_QUOTED = re.compile(QUOTED)
_WORD = re.compile(r"""[^\s,;:()[\]{}"“”]++""")
_GAP = re.compile(r"\s*+([,;:]?)\s*+")
_WORDS: dict[str, Any] = {
    **dict.fromkeys(("true", "truthy"), True),
    **dict.fromkeys(("false", "falsy", "falsey"), False),
    **dict.fromkeys(("null", "none", "nil"), None),
}
_NAME_OR_CALL = re.compile(r"^(?:assert )?\w++(?:\(|\s*+=\s*+)(?=\S)")
_PLACEHOLDERS = re.compile(
    r"[(\[](?:(?:(?:in|out)puts?|list|array|string|number|rows?|col\w*|width|height)[, ]*+)++[])]"
)
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class _Bare(str):
    """A word in a list that has no quotes."""


def value_of(text: str) -> Any:
    """The value that the whole text spells, or NOT_A_VALUE."""
    value, rest = leading_value(text)
    return NOT_A_VALUE if rest.strip() else value


def is_value(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) or value_of(text) is not NOT_A_VALUE


def starts_with_value(cell: str) -> bool:
    """Whether it is plainly data: a value, a value with a name, or a call."""
    cell = _NAME_OR_CALL.sub("", cell.strip().strip("`"))
    if cell.lstrip("-−")[:1].isdecimal():
        return True
    return leading_value(cell)[0] is not NOT_A_VALUE and not _PLACEHOLDERS.fullmatch(cell.lower())


def with_whole_lists(lines: Iterable[Line]) -> Iterator[Line]:
    """A list that runs over several lines is put on one."""
    for first, *others in bracketed_runs(lines):
        text = " ".join([first.text, *(line.text.strip() for line in others)])
        is_closed = others and "," in text and text.count("[") == text.count("]")
        if is_closed and leading_value(text[_unclosed(first.text) :])[0] is not NOT_A_VALUE:
            yield Line(first.number, text)
        else:
            yield from (first, *others)


def _unclosed(text: str) -> int:
    """Where the first bracket that is not closed stands."""
    opened = []
    for bracket in re.finditer(r"[][]", text):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
    return opened[0]


def leading_value(text: str) -> tuple[Any, str]:
    """The value that the text starts with, or NOT_A_VALUE; and the text after it."""
    text = text.strip()
    try:
        if text.startswith("!py "):
            return read_literal(unquoted(text[4:].strip())), ""
        value, end = _value_at(text, 0, 0)
    except (ValueError, TypeError):  # the second is for a key that is a list
        return NOT_A_VALUE, text
    return value, text[end:]


def unquoted(text: str) -> str:
    """Text without the quotes around it, if it has them."""
    if len(text) < 2 or text[0] + text[-1] not in ('""', "''", "“”", "””", "„“", "‘’", "’’"):
        return text
    if text[0] in "\"'":
        with suppress(ValueError):
            if type(value := read_literal(text)) is str:
                return value
        return text[1:-1]  # it has a quote or a backslash that is not escaped
    return unquoted(f'"{text[1:-1]}"')


def _value_at(text: str, at: int, depth: int) -> tuple[Any, int]:
    if text[at : at + 1] in _CLOSERS:
        return _container_at(text, at, depth + 1)
    has_plus = depth > 0 and text.startswith("+", at)  # outside a list, +1 may be a text
    if depth and (whole := _WHOLE_FLOAT.match(text, at)):
        return float(whole[0]), whole.end()
    if number := _NUMBER.match(text, at + has_plus):
        digits = number[1].replace("−", "-").replace("–", "-")
        return read_int(digits) if digits.lstrip("-").isdecimal() else float(digits), number.end()
    if (quoted := _QUOTED.match(text, at)) and text[at] != "`":
        return unquoted(quoted[0]), quoted.end()
    word = _WORD.match(text, at)
    if word and word[0].lower().rstrip(".") in _WORDS:
        return _WORDS[word[0].lower().rstrip(".")], word.end()
    if word and depth and word[0] not in ("...", "…"):
        return _Bare(word[0]), word.end()
    raise ValueError


def _container_at(text: str, at: int, depth: int) -> tuple[Any, int]:
    if depth > MAX_DEPTH:
        raise ValueError
    opener, gap = text[at], _GAP.match(text, at + 1)
    items: list[Any] = []
    spelled: list[str] = []
    marks: list[str] = []  # what follows each item
    while gap and not text.startswith(_CLOSERS[opener], at := gap.end()):
        if (not items and gap[1]) or (items and not gap[0]):
            raise ValueError
        item, end = _value_at(text, at, depth)
        gap = _GAP.match(text, end)
        items.append(item)
        spelled.append("" if isinstance(item, list | dict) else text[at:end])
        marks.append(gap[1] if gap else "")
    if gap and gap[1] and not items:
        raise ValueError
    bare = [item for item in items if type(item) is _Bare]
    if bare and "," not in marks and ":" not in marks and (opener == "(" or not _are_words(bare)):
        raise ValueError  # such as (1 + 2)
    if any(word.isdecimal() for word in bare):  # as with 007, so the other numbers are text too
        items = [
            word if word.isdecimal() else item for item, word in zip(items, spelled, strict=True)
        ]
    if opener == "[" and marks[:1] == [":"] and _QUOTED.match(spelled[0]):
        opener = "{"  # as Swift and Groovy write a dictionary
    return _arranged([str(i) if type(i) is _Bare else i for i in items], marks, opener), at + 1


def _are_words(words: Sequence[str]) -> bool:
    return all(word.isalnum() for word in words)


def _arranged(items: list[Any], marks: list[str], opener: str) -> Any:
    between = set(marks[:-1])
    if opener == "{" and items and set(marks[::2]) == {":"} and ":" not in marks[1::2]:
        return dict(zip(items[::2], items[1::2], strict=True))
    if ":" in marks or between >= {"", ","}:
        raise ValueError
    if ";" not in between or between == {";"}:
        return items
    rows: list[list[Any]] = [[]]  # as in [1 2; 3 4]
    for item, mark in zip(items, marks, strict=True):
        rows[-1].append(item)
        rows += [[]] if mark == ";" else []
    return list(filter(None, rows))
