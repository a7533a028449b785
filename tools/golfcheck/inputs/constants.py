"""The numbers and texts in a source. Inputs that hold them reach what chance would not."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from types import CodeType
from typing import Any

from golfcheck.core.outcomes import decode
from golfcheck.core.values import Input, distinct, leaves
from golfcheck.rules.ranges.inputs import Inputs, with_argument

Constant = int | float | str

_LONGEST_SOURCE = 30_000  # bytes that are read, since a stranger's may be built to parse slowly

# Past these, constants are a table or packed data, and no clue to a special input.
_MOST_CONSTANTS = 100
_LONGEST_TEXT = 100
_MOST_BITS = 200

_LITERAL = re.compile(
    r"""0[xX][\da-fA-F]{1,50}|\d{1,60}(?:\.\d+)?(?:[eE]\d{1,2}\b)?|(["'`])(.{1,100}?)\1""", re.ASCII
)

# What is repeated here is that much likelier.
_HOW_MANY_PLANTED = (1, 1, 1, 2, 3)
_SIGNS = (1, 1, 1, 1, -1)
_OFFSETS = (0, 0, 1, -1)

_LONGEST_LENGTH = 1000  # a larger number is not tried as a length
_AS_A_LISTS_LENGTH = 0.1  # the share of numbers that are
_MOST_NUMERALS = 100  # in a text, among which one is replaced
_PRINTABLE = range(32, 127)

# A random number from 0 to 1 chooses how a constant goes into a text. Above these, it is inserted.
_AS_THE_WHOLE_BELOW = 0.2
_AS_THE_LENGTH_BELOW = 0.5
_WRITTEN_OVER_BELOW = 0.6


def python_tree(source: bytes) -> ast.Module | None:
    """None if the source is long, or is not Python as this interpreter knows it."""
    if len(source) > _LONGEST_SOURCE:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # of `1if`, and other golf
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def constants_in(source: bytes, *, is_python: bool) -> list[Constant]:
    """In Python, those of the compiled code: `10**9+7` is one, and a docstring is none."""
    found: Iterator[Any]
    if is_python and (code := _compiled(source)):
        found = _compiled_in(code)
    else:
        found = _spelled_in(decode(source[:_LONGEST_SOURCE]))
    return distinct(filter(_is_usable, found))[:_MOST_CONSTANTS]


def _compiled(source: bytes) -> CodeType | None:
    tree = python_tree(source)
    if not tree:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(tree, "", "exec", optimize=2)
    except (SyntaxError, ValueError, RecursionError):
        return None


def _compiled_in(code: CodeType) -> Iterator[Any]:
    names = {*code.co_names, *_names_inside(code)}
    for value in leaves(code.co_consts):
        if isinstance(value, CodeType):
            yield from _compiled_in(value)
        elif type(value) is bytes:
            yield value.decode("latin-1")
        elif type(value) is not str or value not in names:
            yield value


def _names_inside(code: CodeType) -> Iterator[str]:
    """Annotations leave the names of a function's parameters among the constants around it."""
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and code.co_name == "<module>":
            yield from ("return", *inner.co_varnames[: inner.co_argcount])


def _spelled_in(text: str) -> Iterator[Constant]:
    for match in _LITERAL.finditer(text):
        literal = match[0]
        quoted = match[2]
        if quoted:
            yield quoted
            yield from _spelled_in(quoted)  # in a golfing language, the quotes may be code
        elif literal.isdecimal():
            yield int(literal)
        elif "x" in literal.lower():
            yield int(literal, 16)
        elif float(literal).is_integer():
            yield int(float(literal))
        else:
            yield float(literal)


def _is_usable(value: Any) -> bool:
    if type(value) is str:
        return 0 < len(value) <= _LONGEST_TEXT
    return type(value) in (int, float) and abs(value) < 2**_MOST_BITS


def with_constants(
    span: Inputs, input: Input, constants: Sequence[Constant], rng: Random
) -> Input | None:
    """The input with a constant or two put into it, if that leaves it in range."""
    changed = input
    for _ in range(rng.choice(_HOW_MANY_PLANTED)):
        constant = rng.choice(constants)
        if not isinstance(constant, str):
            constant = rng.choice(_SIGNS) * constant + rng.choice(_OFFSETS)
        place = rng.randrange(len(input))
        value = _planted(changed[place], constant, rng)
        if value in span.ranges[place]:
            changed = with_argument(changed, place, value)
    if changed is input:
        return None
    return span.fitted(changed)


def _planted(value: Any, constant: Constant, rng: Random) -> Any:
    """The value with the constant as one of its parts, or as its length."""
    if type(value) is str:
        return _planted_in_text(value, constant, rng)
    if type(value) in (list, tuple) and value:
        if _may_be_a_length(constant) and rng.random() < _AS_A_LISTS_LENGTH:
            return _of_length(value, int(constant))
        items = list(value)
        at = rng.randrange(len(items))
        items[at] = _planted(items[at], constant, rng)
        return type(value)(items)
    if type(value) not in (int, float):
        return value
    if isinstance(constant, str) and not constant.isdecimal():
        constant = ord(rng.choice(constant))
    return type(value)(constant)


def _planted_in_text(text: str, constant: Constant, rng: Random) -> str:
    style = rng.random()
    at = rng.choice((0, len(text), rng.randint(0, len(text))))
    if isinstance(constant, str):
        part = constant
        if rng.random() >= 0.5:  # it is as likely an alphabet as a word
            part = rng.choice(constant)
    elif numerals := list(islice(re.finditer("[0-9]+", text), _MOST_NUMERALS)):
        start, stop = rng.choice(numerals).span()
        return f"{text[:start]}{constant}{text[stop:]}"
    elif text and _may_be_a_length(constant) and style < _AS_THE_LENGTH_BELOW:
        return str(_of_length(text, int(constant)))
    elif int(constant) in _PRINTABLE:
        part = chr(int(constant))
    else:
        part = str(constant)
    if style < _AS_THE_WHOLE_BELOW:
        return part
    if style < _WRITTEN_OVER_BELOW:
        return text[:at] + part + text[at + len(part) :]
    return text[:at] + part + text[at:]


def _may_be_a_length(constant: Constant) -> bool:
    return type(constant) is int and 0 < constant <= _LONGEST_LENGTH


def _of_length(value: Any, length: int) -> Any:
    """A text or list, repeated or cut short."""
    return (value * (1 + length // len(value)))[:length]


def holding(constants: Sequence[Constant], span: Inputs, bases: Sequence[Input]) -> Iterator[Input]:
    """Inputs in range that have each constant as an argument, and then each one's neighbours."""
    numbers = [constant for constant in constants if not isinstance(constant, str)]
    near = [other for number in numbers for other in (number + 1, number - 1, -number)]
    for constant in (*constants, *near):
        for base in bases:
            yield from (input for input in each_way_in(base, constant) if input in span)


def each_way_in(input: Input, constant: Constant) -> Iterator[Input]:
    """The input with the constant in place of one argument, or of the first part of one."""
    for place, value in enumerate(input):
        new = _starting_with(constant, value)
        if new != value:
            yield with_argument(input, place, new)


def _starting_with(constant: Constant, value: Any) -> Any:
    if type(value) in (list, tuple) and value:
        return type(value)([_starting_with(constant, value[0]), *value[1:]])
    if type(value) is str:
        if not isinstance(constant, str):
            return re.sub("[0-9]+", str(constant), value, count=1)
        if value.endswith("\n"):
            return constant + "\n"
        return constant
    if type(value) in (int, float) and not isinstance(constant, str):
        return type(value)(constant)
    return value
