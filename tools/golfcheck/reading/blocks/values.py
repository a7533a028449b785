"""Values as posts write them, which is more loosely than any language does.

A list may be in any brackets, with commas, spaces or semicolons between its items, and may hold
bare words. Quotes may be typographic. Single values go to the reader in notation/.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from golfcheck.core.notation.json_parser import may_be_too_deep
from golfcheck.core.notation.reader import MAX_DEPTH, read_int, read_literal
from golfcheck.reading.blocks.lines import QUOTED, cut

NUMBER = r"[-−–¯]?(?:(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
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
_NAME = re.compile(r"(?<!\S)(?:and )?[^\W\d]\w{0,19}+ ?= ?|(?<=,)[^\W\d]\w{0,19}+=")
_CALL = re.compile(r"[^\W\d][\w.]*+\((.*)\)")
_NAMES = re.compile(r"(?i)(?:[(\[{](?!true|false|null|none)[a-z][\w ,]*+[])}],? ?)++")  # `[w, h]`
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
    """Whether it opens as data does: with a value, a value with a name, or a call."""
    cell = _NAME_OR_CALL.sub("", cell.strip().strip("`"))
    if cell.lstrip("-−")[:1].isdecimal():
        return True
    return leading_value(cell)[0] is not NOT_A_VALUE and not _NAMES.fullmatch(cell)


def is_data(cell: str) -> bool:
    """Whether it cannot be the title of a column, as `[w, h]` and `f(n)` can."""
    return starts_with_value(cell) or cell.startswith("!py ")


def are_values(text: str) -> bool:
    """Whether it has only values, which may have names or be the arguments of a call."""
    call = _CALL.fullmatch(text.strip())
    if call:
        text = call[1]
    text = _NAME.sub(" ", text.strip())
    items = [item for item in cut(text, r"[,;\s]++") if item]
    return bool(items) and all(is_value(item) or item.isdecimal() for item in items)


def ends_a_list(first_line: str, text: str) -> bool:
    """Whether the text closes the list that its first line leaves open."""
    opened = []
    for bracket in re.finditer(r"[][]", first_line):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
    return "," in text and leading_value(text[opened[0] :])[0] is not NOT_A_VALUE


def nests_too_deep(text: str) -> bool:
    """Whether a list in it is nested past the limit, and so cannot be read as one."""
    if not may_be_too_deep(text):
        return False
    depth = 0
    for bracket in re.findall(r"[][{}]", _QUOTED.sub("", text)):
        depth = max(0, depth + (1 if bracket in "[{" else -1))
        if depth > MAX_DEPTH:
            return True
    return False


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
            value = read_literal(text)
            if type(value) is str:
                return value
        return text[1:-1]  # it has a quote or a backslash that is not escaped
    return unquoted(f'"{text[1:-1]}"')


def _value_at(text: str, at: int, depth: int) -> tuple[Any, int]:
    if text[at : at + 1] in _CLOSERS:
        return _container_at(text, at, depth + 1)
    whole = _WHOLE_FLOAT.match(text, at)
    if depth and whole:
        return float(whole[0]), whole.end()
    has_plus = depth > 0 and text.startswith("+", at)  # outside a list, +1 may be a text
    number = _NUMBER.match(text, at + has_plus)
    if number:
        digits = re.sub("^[−–¯]", "-", number[1])
        read = read_int if digits.lstrip("-").isdecimal() else float
        return read(digits), number.end()
    quoted = _QUOTED.match(text, at)
    if quoted and text[at] != "`":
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
    opener = text[at]
    items: list[Any] = []
    spelled: list[str] = []
    marks: list[str] = []  # what follows each item
    mark, at = _gap_at(text, at + 1)
    if mark:
        raise ValueError
    while not text.startswith(_CLOSERS[opener], at):
        item, end = _value_at(text, at, depth)
        is_an_empty_dict = marks[-1:] == [":"] and text[at:end] == "{}"
        items.append({} if is_an_empty_dict else item)
        spelled.append("" if isinstance(item, list | dict) else text[at:end])
        mark, at = _gap_at(text, end)
        marks.append(mark)
        if at == end and not text.startswith(_CLOSERS[opener], at):
            raise ValueError
    bare = [item for item in items if type(item) is _Bare]
    if bare and "," not in marks and ":" not in marks and (opener == "(" or not _are_words(bare)):
        raise ValueError  # such as (1 + 2)
    if any(word.isdecimal() for word in bare):  # as with 007, so the other numbers are text too
        pairs = zip(items, spelled, strict=True)
        items = [word if word.isdecimal() else item for item, word in pairs]
    if opener == "[" and marks[:1] == [":"] and _QUOTED.match(spelled[0]):
        opener = "{"  # as Swift and Groovy write a dictionary
    items = [str(item) if type(item) is _Bare else item for item in items]
    return _arranged(items, marks, opener), at + 1


def _gap_at(text: str, at: int) -> tuple[str, int]:
    """The mark that stands between two items, if any, and where the next item starts."""
    gap = _GAP.match(text, at)
    assert gap
    return gap[1], gap.end()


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
        if mark == ";":
            rows.append([])
    return list(filter(None, rows))
