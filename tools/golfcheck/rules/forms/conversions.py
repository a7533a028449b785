"""The functions that write a value in another spelling, and read it back. See spellings.py."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from golfcheck.core.notation.literals import as_text, literal
from golfcheck.core.notation.reader import read_int, read_literal
from golfcheck.core.values import Ratio, all_scalars, frozen, leaves, plain, size_of
from golfcheck.rules.compare.printed import scalar, trimmed

_LONGEST_UNARY = 10**6
_CODE_POINTS = 0x110000
_LARGEST_EXACT_FLOAT = 2**53
_FIELDS = re.compile(r"[0-9]{1,9}([:/-])[0-9]{1,9}(?:\1[0-9]{1,9})?")  # a time, date or fraction
_FRACTION = re.compile(r"(0|-?[1-9][0-9]*)(?:/([2-9]|[1-9][0-9]+))?")
NUMBERS = (int, float)
# An answer can return an integer that would take minutes to write in decimal.
text_of = partial(as_text, max_bits=2**20)

Write = Callable[[Any], Any]
Read = Callable[[Any, Any], Any]


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _all_are(kind: type, items: Any) -> bool:
    return type(items) is list and {kind}.issuperset(map(type, items))


def _items_like(got: list[Any], like: list[Any]) -> list[Any]:
    """A model for each item: its counterpart in a record, or else the fullest item of a list."""
    if len(got) == len(like) and len(set(map(type, like))) > 1:
        return like
    return [max(like, key=size_of, default=None)] * len(got)


def for_each(kinds: tuple[type, ...], write: Write, read: Read) -> tuple[Write, Read]:
    """A spelling of single values, as one that also reaches those in nested lists."""

    def write_all(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return list(map(write_all, value))
        return write(value) if type(value) in kinds else value

    def read_all(got: Any, like: Any) -> Any:
        if type(like) is list and type(got) is set:  # which stays one, since it has no order
            return set(map(frozen, read_all(plain(list(got)), like)))
        if type(like) is list:
            _require(type(got) is list)
            return list(map(read_all, got, _items_like(got, like)))
        return read(got, like) if type(like) in kinds else got

    return write_all, read_all


def from_chars(got: Any, like: Any) -> str:
    _require(_all_are(str, got) and all(len(char) == 1 for char in got))
    return "".join(got)


def to_codes(text: str) -> list[int]:
    return list(map(ord, text))


def from_codes(got: Any, like: Any) -> str:
    if type(got) is bytes:
        got = list(got)
    _require(_all_are(int, got) and all(0 <= code < _CODE_POINTS for code in got))
    return "".join(map(chr, got))


def from_bytes(got: Any, like: Any) -> str:
    _require(type(got) is bytes or _all_are(int, got))  # which is how a Buffer arrives
    return bytes(got).decode()


def from_numeral(got: Any, like: Any) -> Any:
    _require(type(got) is str)
    number = scalar(got)
    _require(type(number) in NUMBERS)
    return number


def from_either(got: Any, like: Any) -> Any:
    return from_numeral(got, like) if type(got) is str else got


def to_number(text: str) -> Any:
    number = scalar(text)
    is_numeral = type(number) is int and literal(number) == text
    return number if is_numeral else text


def from_number(got: Any, like: Any) -> Any:
    return text_of(int(got)) if type(got) in (int, bool) else got  # True is 1 in any other result


def to_float(number: int) -> float:
    _require(abs(number) <= _LARGEST_EXACT_FLOAT)
    return float(number)


def to_digits(value: int | str) -> list[int]:
    text = text_of(value)
    _require(text.isascii() and (text.isdecimal() or not text))
    return list(map(int, text))


def from_digits(got: Any, like: Any) -> int | str:
    _require(_all_are(int, got) and all(0 <= digit <= 9 for digit in got))
    text = "".join(map(str, got))
    if type(like) is str:
        return text
    _require(text == "0" or not text.startswith("0"))  # to drop such zeros may be the challenge
    return read_int(text or "0")


def to_unary(number: int) -> str:
    _require(0 <= number <= _LONGEST_UNARY)
    return "1" * number


def from_unary(got: Any, like: Any) -> int:
    _require(type(got) is str and not got.strip("1"))
    return len(got)


def shifted(by: int) -> tuple[Write, Read]:
    """A spelling of indexes, which count from 0 on one side and from 1 on the other.

    A negative number says that there is no such place, and stays as it is.
    """

    def write(index: int) -> int:
        if index < 0:
            return index
        _require(index + by >= 0)
        return index + by

    def read(got: Any, like: Any) -> int:
        _require(type(got) is int)
        if got < 0:
            return int(got)
        _require(got - by >= 0)
        return int(got - by)

    return for_each((int,), write, read)


def divided(
    split: Callable[[str], list[Any]], join: Callable[[list[Any]], str]
) -> tuple[Write, Read]:
    """A spelling in which text is a list of its parts, and a list is one text."""

    def write(value: Any) -> Any:
        if type(value) is str:
            parts = split(value)
            _require(join(parts) == value.removesuffix("\n"))  # or its spacing would be lost
            return parts
        return join(list(value)) if isinstance(value, list | tuple) else value

    def read(got: Any, like: Any) -> Any:
        if type(like) is str:
            _require(type(got) is list)
            return join(got)
        if type(like) is not list:
            return got
        if type(got) in NUMBERS:  # which is a text of one part
            got = text_of(got)
        _require(type(got) is str)
        if str not in map(type, leaves(like)):  # numbers may have commas between them too
            got = re.sub(", ?", " ", got)
        return _typed(split(trimmed(got)), like)

    return write, read


def _typed(part: Any, like: Any) -> Any:
    """A part of a text, with numbers and rows wherever `like` has them."""
    if type(like) is list:
        items = part if type(part) is list else text_of(part).split()
        return list(map(_typed, items, _items_like(items, like)))
    if type(like) is str:
        return text_of(part)
    return scalar(part) if type(part) is str else part


def split_lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _on_one_line(item: Any) -> str:
    line = spaced(item) if isinstance(item, list | tuple) else text_of(item)
    _require("\n" not in line)
    return line


def spaced(items: Any) -> str:
    words = list(map(text_of, items))
    _require(all(word.split() == [word] for word in words))
    return " ".join(words)


def stacked(items: list[Any]) -> str:
    return "\n".join(map(_on_one_line, items))


def split_words(text: str) -> list[Any]:
    _require("\n" not in text.strip())
    return list(map(to_number, text.split()))


def split_column(text: str) -> list[Any]:
    return list(map(to_number, split_lines(text)))


def to_fields(text: str) -> list[int]:
    _require(_FIELDS.fullmatch(text))
    return list(map(int, re.split("[:/-]", text)))


def from_fields(got: Any, like: Any) -> Any:
    """Each field gets the separator and the leading zeros that it has in `like`."""
    model = _FIELDS.fullmatch(like)
    if not (model and _all_are(int, got)):
        raise ValueError
    separator = model[1]
    widths = [len(field) if field[0] == "0" else 1 for field in like.split(separator)]
    return separator.join(text_of(n).zfill(width) for n, width in zip(got, widths, strict=True))


def to_fraction(text: str) -> list[int]:
    found = _FRACTION.fullmatch(text)
    if not found:
        raise ValueError
    return [read_int(found[1]), read_int(found[2] or "1")]


def from_fraction(got: Any, like: Any) -> str:
    """It is not reduced, since that may be the challenge."""
    if isinstance(got, Ratio):
        got = list(got.exact)
    if type(got) is int:
        got = [got, 1]
    _require(_all_are(int, got) and len(got) == 2)
    return "/".join(map(text_of, got)).removesuffix("/1")


def split_items(text: str) -> list[Any]:
    _require("\n" not in text.strip())
    return list(map(to_number, text.split(", "))) if text else []


def with_commas(items: Any) -> str:
    parts = list(map(text_of, items))
    _require(not any("," in part for part in parts))
    return ", ".join(parts)


def split_matrix(text: str) -> list[Any]:
    return list(map(split_words, split_lines(text)))


def to_joined(items: Any) -> Any:
    if not isinstance(items, list | tuple):
        return items
    if items and all(isinstance(item, list | tuple) for item in items):
        return stacked(list(map(to_joined, items)))
    chars = list(map(text_of, items))
    _require(all(len(char) == 1 for char in chars))
    return "".join(chars)


def from_joined(got: Any, like: Any) -> Any:
    if type(like) is not list:
        return got
    _require(type(got) is str)
    is_grid = like and type(like[0]) is list
    if is_grid:
        return _typed(list(map(list, split_lines(got))), like)
    return _typed(list(got), like)


def to_rows(value: Any) -> Any:
    lines = split_lines(value) if type(value) is str else value
    return list(map(list, lines)) if _all_are(str, lines) else value


def from_rows(got: Any, like: Any) -> Any:
    if not (type(like) is str or _all_are(str, like)):
        return got
    if type(got) is str and len(got) == 1:  # as R gives a matrix of one item
        got = [[got]]
    _require(type(got) is list)
    lines = [from_chars(row, "") for row in got]
    return stacked(lines) if type(like) is str else lines


def to_set(value: Any) -> Any:
    if type(value) is not list:
        return value
    _require(all_scalars(value) and len(set(value)) == len(value))
    return set(value)


def from_set(got: Any, like: Any) -> Any:
    """A set has no order, so it stands for its items in the rising one."""
    if type(like) is not list:
        return got
    _require(type(got) is set)
    _require(_all_are(int, list(got)) or _all_are(str, list(got)))
    return sorted(got)


def to_tuples(value: Any) -> Any:
    return tuple(map(to_tuples, value)) if type(value) is list else value


def _is_a_point(value: Any) -> bool:
    return type(value) is list and len(value) == 2 and all(type(x) in NUMBERS for x in value)


def to_complex(value: Any) -> Any:
    if _is_a_point(value):
        _require(all(abs(part) <= _LARGEST_EXACT_FLOAT for part in value))
        return complex(*value)
    if type(value) is not list:
        return value
    _require(all(type(item) is list for item in value))  # or only some lists would be respelled
    return list(map(to_complex, value))


def from_complex(got: Any, like: Any) -> Any:
    if _is_a_point(like):
        _require(type(got) is complex or type(got) in NUMBERS)
        return [got.real, got.imag]
    if type(like) is list:
        _require(type(got) is list)
        return list(map(from_complex, got, _items_like(got, like)))
    return got


def from_literal(got: Any, like: Any) -> Any:
    _require(type(got) is str)
    return read_literal(got, printed=True)


def same(value: Any, like: Any = None) -> Any:
    return value
