"""The values of `takes` and `gives`: other ways to write the same data.

A spelling loses nothing. Not every one is tried unaided: see alternatives/.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from golfcheck.core.notation.literals import literal
from golfcheck.core.values import Big, leaves
from golfcheck.rules.forms import conversions as convert
from golfcheck.rules.forms.conversions import Read, Write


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
    is_needless: Callable[[Sequence[Any]], bool] = lambda values: False
    """Whether nobody would use it for these values, so that it could only hide a slip."""


def _count_from_1(values: Sequence[Any]) -> bool:
    return 0 not in leaves(list(values))


def _are_texts_without(separator: str, values: Sequence[Any]) -> bool:
    """To divide these would only wrap each in a list."""
    return all(type(value) is str and separator not in value.strip() for value in values)


def _have_no_fraction(values: Sequence[Any]) -> bool:
    return not any(type(leaf) is str and "/" in leaf for leaf in leaves(list(values)))


def _have_no_commas(values: Sequence[Any]) -> bool:
    return not any(type(value) is str and ", " in value for value in values)


def _have_no_number(values: Sequence[Any]) -> bool:
    return not any(type(leaf) in convert.NUMBERS for leaf in leaves(list(values)))


_are_single_lines = partial(_are_texts_without, "\n")
_are_single_words = partial(_are_texts_without, " ")

SPELLINGS: Mapping[str, Spelling] = {
    "value": Spelling("it is", 0, convert.same, convert.same),
    "chars": Spelling(
        "a list of characters", 1, *convert.for_each((str,), list, convert.from_chars)
    ),
    "codes": Spelling(
        "a list of code points", 2, *convert.for_each((str,), convert.to_codes, convert.from_codes)
    ),
    "bytes": Spelling(
        "UTF-8 bytes",
        2,
        *convert.for_each((str,), str.encode, convert.from_bytes),
        is_for_programs=False,
    ),
    "text": Spelling(
        "text, in place of numbers",
        1,
        *convert.for_each(convert.NUMBERS, convert.text_of, convert.from_numeral),
    ),
    "digits": Spelling(
        "a list of digits", 2, *convert.for_each((int, str), convert.to_digits, convert.from_digits)
    ),
    "lines": Spelling(
        "lines",
        2,
        *convert.divided(convert.split_lines, convert.stacked),
        is_needless=_are_single_lines,
    ),
    "rows": Spelling(
        "rows of characters", 2, convert.to_rows, convert.from_rows, is_needless=_are_single_lines
    ),
    "bigint": Spelling(
        "BigInt",
        1,
        *convert.for_each((int,), Big, convert.same),
        is_for_programs=False,
        is_for_results=False,
    ),
    "unary": Spelling(
        "a unary string", 4, *convert.for_each((int,), convert.to_unary, convert.from_unary)
    ),
    "words": Spelling(
        "words with spaces between them",
        3,
        *convert.divided(convert.split_words, convert.spaced),
        is_needless=_are_single_words,
    ),
    "matrix": Spelling(
        "a matrix of words or numbers",
        3,
        *convert.divided(convert.split_matrix, convert.stacked),
        is_needless=_are_single_lines,
    ),
    "joined": Spelling("one character an item", 3, convert.to_joined, convert.from_joined),
    "number": Spelling(
        "numbers, in place of numerals",
        3,
        *convert.for_each((str,), convert.to_number, convert.from_number),
    ),
    "column": Spelling(
        "a list of its lines' numbers",
        3,
        *convert.divided(convert.split_column, convert.stacked),
        is_needless=_are_single_lines,
    ),
    "fields": Spelling(
        "the numbers of a time, date or fraction",
        3,
        *convert.for_each((str,), convert.to_fields, convert.from_fields),
        is_for_results=False,
    ),
    "fraction": Spelling(
        "a numerator and a denominator",
        3,
        *convert.for_each((str,), convert.to_fraction, convert.from_fraction),
        is_needless=_have_no_fraction,
    ),
    "items": Spelling(
        "a list, in place of text with commas",
        3,
        *convert.divided(convert.split_items, convert.with_commas),
        is_for_arguments=False,
        is_needless=_have_no_commas,
    ),
    "mixed": Spelling(
        "numbers or their numerals",
        3,
        *convert.for_each(convert.NUMBERS, convert.text_of, convert.from_either),
        is_for_arguments=False,
        is_needless=_have_no_number,
    ),
    "tuples": Spelling(
        "tuples, in place of lists",
        3,
        convert.to_tuples,
        convert.same,
        is_for_programs=False,
        is_for_results=False,
        is_only_for_python=True,
    ),
    "set": Spelling(
        "a set",
        3,
        convert.to_set,
        convert.from_set,
        is_for_programs=False,
        is_for_results=False,
        is_only_for_python=True,
    ),
    "complex": Spelling(
        "complex numbers, in place of pairs",
        3,
        convert.to_complex,
        convert.from_complex,
        is_for_programs=False,
        is_only_for_python=True,
    ),
    "floats": Spelling(
        "floats, in place of integers",
        3,
        *convert.for_each((int,), convert.to_float, convert.same),
        is_for_programs=False,
        is_for_results=False,
    ),
    "repr": Spelling("the text of a literal", 1, literal, convert.from_literal),
    "from_0": Spelling("an index from 0", 1, *convert.shifted(-1)),
    "from_1": Spelling("an index from 1", 1, *convert.shifted(1), is_needless=_count_from_1),
}
INDEXES = ("from_0", "from_1")


def writer(name: str, *, is_javascript: bool) -> Write:
    """Only JavaScript has a second type of integer, and its literals are JSON's."""
    if name == "bigint" and not is_javascript:
        return convert.same
    if name == "repr" and is_javascript:
        return lambda value: json.dumps(value, ensure_ascii=False, default=list)
    return SPELLINGS[name].write
