"""The values of `takes` and `gives`: other ways to write the same data.

A spelling loses nothing. Not every one is tried unaided: see alternatives.py.
"""

import json
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from golfcheck.core.notation.literals import as_text, literal
from golfcheck.core.notation.reader import read_int, read_literal
from golfcheck.core.values import Big, Ratio, all_scalars, frozen, leaves, plain, size_of
from golfcheck.rules.compare.printed import scalar, trimmed

_LONGEST_UNARY = 10**6
_CODE_POINTS = 0x110000
_LARGEST_EXACT_FLOAT = 2**53
_FIELDS = re.compile(r"[0-9]{1,9}([:/-])[0-9]{1,9}(?:\1[0-9]{1,9})?")  # a time, date or fraction
_FRACTION = re.compile(r"(0|-?[1-9][0-9]*)(?:/([2-9]|[1-9][0-9]+))?")
_NUMBERS = (int, float)
# An answer can return an integer that would take minutes to write in decimal.
_text = partial(as_text, max_bits=2**20)

Write = Callable[[Any], Any]
Read = Callable[[Any, Any], Any]


class Spelling(NamedTuple):
    """`write` respells a value, and leaves alone the parts that it is not for.

    `read(got, like)` undoes that, where `like` is a result as the problem spells it. Each raises
    ValueError for what the spelling cannot hold.
    """

    phrase: str
    rarity: int  # the search for an answer's forms tries the usual ones first
    write: Write
    read: Read
    # Where that search tries it at all.
    is_for_programs: bool = True
    is_for_arguments: bool = True
    is_for_results: bool = True
    is_only_for_python: bool = False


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


def _for_each(kinds: tuple[type, ...], write: Write, read: Read) -> tuple[Write, Read]:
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


def _from_chars(got: Any, like: Any) -> str:
    _require(_all_are(str, got) and all(len(char) == 1 for char in got))
    return "".join(got)


def _to_codes(text: str) -> list[int]:
    return list(map(ord, text))


def _from_codes(got: Any, like: Any) -> str:
    if type(got) is bytes:
        got = list(got)
    _require(_all_are(int, got) and all(0 <= code < _CODE_POINTS for code in got))
    return "".join(map(chr, got))


def _from_bytes(got: Any, like: Any) -> str:
    _require(type(got) is bytes or _all_are(int, got))  # which is how a Buffer arrives
    return bytes(got).decode()


def _from_numeral(got: Any, like: Any) -> Any:
    _require(type(got) is str)
    number = scalar(got)
    _require(type(number) in _NUMBERS)
    return number


def _from_either(got: Any, like: Any) -> Any:
    return _from_numeral(got, like) if type(got) is str else got


def _to_number(text: str) -> Any:
    number = scalar(text)
    is_numeral = type(number) is int and literal(number) == text
    return number if is_numeral else text


def _from_number(got: Any, like: Any) -> Any:
    return _text(int(got)) if type(got) in (int, bool) else got  # True is 1 in any other result


def _to_digits(value: int | str) -> list[int]:
    text = _text(value)
    _require(text.isascii() and (text.isdecimal() or not text))
    return list(map(int, text))


def _from_digits(got: Any, like: Any) -> int | str:
    _require(_all_are(int, got) and all(0 <= digit <= 9 for digit in got))
    text = "".join(map(str, got))
    return text if type(like) is str else read_int(text or "0")


def _to_unary(number: int) -> str:
    _require(0 <= number <= _LONGEST_UNARY)
    return "1" * number


def _from_unary(got: Any, like: Any) -> int:
    _require(type(got) is str and not got.strip("1"))
    return len(got)


def _shifted(by: int) -> tuple[Write, Read]:
    """A spelling of indexes, which count from 0 on one side and from 1 on the other."""

    def write(index: int) -> int:
        _require(min(index, index + by) >= 0)
        return index + by

    def read(got: Any, like: Any) -> int:
        _require(type(got) is int and min(got, got - by) >= 0)
        return int(got - by)

    return _for_each((int,), write, read)


def _divided(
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
        if type(got) in _NUMBERS:  # which is a text of one part
            got = _text(got)
        _require(type(got) is str)
        if str not in map(type, leaves(like)):  # numbers may have commas between them too
            got = re.sub(", ?", " ", got)
        return _typed(split(trimmed(got)), like)

    return write, read


def _typed(part: Any, like: Any) -> Any:
    """A part of a text, with numbers and rows wherever `like` has them."""
    if type(like) is list:
        items = part if type(part) is list else _text(part).split()
        return list(map(_typed, items, _items_like(items, like)))
    if type(like) is str:
        return _text(part)
    return scalar(part) if type(part) is str else part


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _on_one_line(item: Any) -> str:
    line = _spaced(item) if isinstance(item, list | tuple) else _text(item)
    _require("\n" not in line)
    return line


def _spaced(items: Any) -> str:
    words = list(map(_text, items))
    _require(all(word.split() == [word] for word in words))
    return " ".join(words)


def _stacked(items: list[Any]) -> str:
    return "\n".join(map(_on_one_line, items))


def _words(text: str) -> list[Any]:
    _require("\n" not in text.strip())
    return list(map(_to_number, text.split()))


def _column(text: str) -> list[Any]:
    return list(map(_to_number, _lines(text)))


def _to_fields(text: str) -> list[int]:
    _require(_FIELDS.fullmatch(text))
    return list(map(int, re.split("[:/-]", text)))


def _from_fields(got: Any, like: Any) -> Any:
    """Each field gets the separator and the leading zeros that it has in `like`."""
    model = _FIELDS.fullmatch(like)
    if not (model and _all_are(int, got)):
        raise ValueError
    separator = model[1]
    widths = [len(field) if field[0] == "0" else 1 for field in like.split(separator)]
    return separator.join(_text(n).zfill(width) for n, width in zip(got, widths, strict=True))


def _to_fraction(text: str) -> list[int]:
    found = _FRACTION.fullmatch(text)
    if not found:
        raise ValueError
    return [read_int(found[1]), read_int(found[2] or "1")]


def _from_fraction(got: Any, like: Any) -> str:
    """It is not reduced, since that may be the challenge."""
    if isinstance(got, Ratio):
        got = list(got.exact)
    if type(got) is int:
        got = [got, 1]
    _require(_all_are(int, got) and len(got) == 2)
    return "/".join(map(_text, got)).removesuffix("/1")


def _items(text: str) -> list[Any]:
    _require("\n" not in text.strip())
    return list(map(_to_number, text.split(", "))) if text else []


def _with_commas(items: Any) -> str:
    parts = list(map(_text, items))
    _require(not any("," in part for part in parts))
    return ", ".join(parts)


def _matrix(text: str) -> list[Any]:
    return list(map(_words, _lines(text)))


def _joined(items: Any) -> Any:
    if not isinstance(items, list | tuple):
        return items
    if items and all(isinstance(item, list | tuple) for item in items):
        return _stacked(list(map(_joined, items)))
    chars = list(map(_text, items))
    _require(all(len(char) == 1 for char in chars))
    return "".join(chars)


def _from_joined(got: Any, like: Any) -> Any:
    if type(like) is not list:
        return got
    _require(type(got) is str)
    is_grid = like and type(like[0]) is list
    if is_grid:
        return _typed(list(map(list, _lines(got))), like)
    return _typed(list(got), like)


def _to_rows(value: Any) -> Any:
    lines = _lines(value) if type(value) is str else value
    return list(map(list, lines)) if _all_are(str, lines) else value


def _from_rows(got: Any, like: Any) -> Any:
    if not (type(like) is str or _all_are(str, like)):
        return got
    _require(type(got) is list)
    lines = [_from_chars(row, "") for row in got]
    return _stacked(lines) if type(like) is str else lines


def _to_set(value: Any) -> Any:
    if type(value) is not list:
        return value
    _require(all_scalars(value) and len(set(value)) == len(value))
    return set(value)


def _from_set(got: Any, like: Any) -> Any:
    """A set has no order, so it stands for its items in the rising one."""
    if type(like) is not list:
        return got
    _require(type(got) is set)
    _require(_all_are(int, list(got)) or _all_are(str, list(got)))
    return sorted(got)


def _to_tuples(value: Any) -> Any:
    return tuple(map(_to_tuples, value)) if type(value) is list else value


def _is_a_point(value: Any) -> bool:
    return type(value) is list and len(value) == 2 and all(type(x) in _NUMBERS for x in value)


def _to_complex(value: Any) -> Any:
    if _is_a_point(value):
        _require(all(abs(part) <= _LARGEST_EXACT_FLOAT for part in value))
        return complex(*value)
    if type(value) is not list:
        return value
    _require(all(type(item) is list for item in value))  # or only some lists would be respelled
    return list(map(_to_complex, value))


def _from_complex(got: Any, like: Any) -> Any:
    if _is_a_point(like):
        _require(type(got) is complex or type(got) in _NUMBERS)
        return [got.real, got.imag]
    if type(like) is list:
        _require(type(got) is list)
        return list(map(_from_complex, got, _items_like(got, like)))
    return got


def _from_literal(got: Any, like: Any) -> Any:
    _require(type(got) is str)
    return read_literal(got, printed=True)


def _same(value: Any, like: Any = None) -> Any:
    return value


SPELLINGS: Mapping[str, Spelling] = {
    "value": Spelling("it is", 0, _same, _same),
    "chars": Spelling("a list of characters", 1, *_for_each((str,), list, _from_chars)),
    "codes": Spelling("a list of code points", 2, *_for_each((str,), _to_codes, _from_codes)),
    "bytes": Spelling(
        "UTF-8 bytes", 2, *_for_each((str,), str.encode, _from_bytes), is_for_programs=False
    ),
    "text": Spelling("text, in place of numbers", 1, *_for_each(_NUMBERS, _text, _from_numeral)),
    "digits": Spelling("a list of digits", 2, *_for_each((int, str), _to_digits, _from_digits)),
    "lines": Spelling("lines", 2, *_divided(_lines, _stacked)),
    "rows": Spelling("rows of characters", 2, _to_rows, _from_rows),
    "bigint": Spelling(
        "BigInt", 1, *_for_each((int,), Big, _same), is_for_programs=False, is_for_results=False
    ),
    "unary": Spelling("a unary string", 4, *_for_each((int,), _to_unary, _from_unary)),
    "words": Spelling("words with spaces between them", 3, *_divided(_words, _spaced)),
    "matrix": Spelling("a matrix of words or numbers", 3, *_divided(_matrix, _stacked)),
    "joined": Spelling("one character an item", 3, _joined, _from_joined),
    "number": Spelling(
        "numbers, in place of numerals", 3, *_for_each((str,), _to_number, _from_number)
    ),
    "column": Spelling("a list of its lines' numbers", 3, *_divided(_column, _stacked)),
    "fields": Spelling(
        "the numbers of a time, date or fraction",
        3,
        *_for_each((str,), _to_fields, _from_fields),
        is_for_results=False,
    ),
    "fraction": Spelling(
        "a numerator and a denominator", 3, *_for_each((str,), _to_fraction, _from_fraction)
    ),
    "items": Spelling(
        "a list, in place of text with commas",
        3,
        *_divided(_items, _with_commas),
        is_for_arguments=False,
    ),
    "mixed": Spelling(
        "numbers or their numerals",
        3,
        *_for_each(_NUMBERS, _text, _from_either),
        is_for_arguments=False,
    ),
    "tuples": Spelling(
        "tuples, in place of lists",
        3,
        _to_tuples,
        _same,
        is_for_programs=False,
        is_for_results=False,
        is_only_for_python=True,
    ),
    "set": Spelling(
        "a set",
        3,
        _to_set,
        _from_set,
        is_for_programs=False,
        is_for_results=False,
        is_only_for_python=True,
    ),
    "complex": Spelling(
        "complex numbers, in place of pairs",
        3,
        _to_complex,
        _from_complex,
        is_for_programs=False,
        is_only_for_python=True,
    ),
    "repr": Spelling("the text of a literal", 1, literal, _from_literal),
    "from_0": Spelling("an index from 0", 1, *_shifted(-1)),
    "from_1": Spelling("an index from 1", 1, *_shifted(1)),
}
INDEXES = ("from_0", "from_1")


def writer(name: str, *, is_javascript: bool) -> Write:
    """Only JavaScript has a second type of integer, and its literals are JSON's."""
    if name == "bigint" and not is_javascript:
        return _same
    if name == "repr" and is_javascript:
        return lambda value: json.dumps(value, ensure_ascii=False, default=list)
    return SPELLINGS[name].write
