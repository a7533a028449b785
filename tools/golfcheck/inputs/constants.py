"""The numbers and texts in a source. Inputs that hold them reach what chance would not."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from types import CodeType
from typing import Any

from golfcheck.core.outcomes import decode
from golfcheck.core.values import Input, identity, leaves
from golfcheck.rules.ranges.inputs import Inputs

Constant = int | float | str

_LONGEST_SOURCE = 30_000  # bytes that are read, since a stranger's may be built to parse slowly
_MOST, _LONGEST_TEXT, _MOST_BITS = 100, 100, 200
_LITERAL = re.compile(
    r"""0[xX][\da-fA-F]{1,50}|\d{1,60}(?:\.\d+)?(?:[eE]\d{1,2}\b)?|(["'`])(.{1,100}?)\1""", re.ASCII
)


def python_tree(source: bytes) -> ast.Module | None:
    """None if the source is long, or is not Python as this interpreter knows it."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        if len(source) <= _LONGEST_SOURCE:
            with warnings.catch_warnings(action="ignore"):  # of `1if`, and other golf
                return ast.parse(source)
    return None


def constants_in(source: bytes, *, is_python: bool) -> list[Constant]:
    """In Python, those of the compiled code: `10**9+7` is one, and a docstring is none."""
    found: Iterator[Any] = _spelled_in(decode(source[:_LONGEST_SOURCE]))
    if is_python and (tree := python_tree(source)):
        with (
            suppress(SyntaxError, ValueError, RecursionError),
            warnings.catch_warnings(action="ignore"),
        ):
            found = _compiled_in(compile(tree, "", "exec", optimize=2))
    usable = {identity(value): value for value in found if _is_usable(value)}
    return list(usable.values())[:_MOST]


def _compiled_in(code: CodeType) -> Iterator[Any]:
    for value in leaves(code.co_consts):
        if isinstance(value, CodeType):
            yield from _compiled_in(value)
        elif not (type(value) is str and value in (*code.co_names, *_names_inside(code))):
            yield value.decode("latin-1") if type(value) is bytes else value


def _names_inside(code: CodeType) -> Iterator[str]:
    """Annotations leave the names of a function's parameters among the constants around it."""
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and code.co_name == "<module>":
            yield from ("return", *inner.co_varnames[: inner.co_argcount])


def _spelled_in(text: str) -> Iterator[Constant]:
    for match in _LITERAL.finditer(text):
        if match[1]:
            yield match[2]
            yield from _spelled_in(match[2])  # in a golfing language, the quotes may be code
        elif match[0].isdecimal() or "x" in match[0].lower():
            yield int(match[0], 10 if match[0].isdecimal() else 16)
        else:
            number = float(match[0])
            yield int(number) if number.is_integer() else number


def _is_usable(value: Any) -> bool:
    if type(value) is str:
        return 0 < len(value) <= _LONGEST_TEXT
    return type(value) in (int, float) and abs(value) < 2**_MOST_BITS


def with_constants(
    span: Inputs, input: Input, constants: Sequence[Constant], rng: Random
) -> Input | None:
    """The input with a constant or two put into it, if that leaves it in range."""
    changed = input
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        constant = rng.choice(constants)
        if not isinstance(constant, str):
            constant = rng.choice((1, 1, 1, 1, -1)) * constant + rng.choice((0, 0, 1, -1))
        place = rng.randrange(len(input))
        value = _planted(changed[place], constant, rng)
        if value in span.ranges[place]:
            changed = (*changed[:place], value, *changed[place + 1 :])
    return None if changed is input else span.fitted(changed)


def _planted(value: Any, constant: Constant, rng: Random) -> Any:
    """The value with the constant as one of its parts, or as its length."""
    if type(value) is str:
        return _planted_in_text(value, constant, rng)
    if type(value) in (list, tuple) and value:
        if type(constant) is int and 0 < constant <= 1000 and rng.random() < 0.1:
            return (value * (1 + constant // len(value)))[:constant]
        at = rng.randrange(len(value))
        return type(value)([*value[:at], _planted(value[at], constant, rng), *value[at + 1 :]])
    if type(value) not in (int, float):
        return value
    if isinstance(constant, str):
        return type(value)(constant if constant.isdecimal() else ord(rng.choice(constant)))
    return type(value)(constant)


def _planted_in_text(text: str, constant: Constant, rng: Random) -> str:
    style, at = rng.random(), rng.choice((0, len(text), rng.randint(0, len(text))))
    if isinstance(constant, str):
        part = constant if rng.random() < 0.5 else rng.choice(constant)
    elif numerals := list(islice(re.finditer("[0-9]+", text), 100)):
        start, stop = rng.choice(numerals).span()
        return f"{text[:start]}{constant}{text[stop:]}"
    elif type(constant) is int and 0 < constant <= 1000 and text and style < 0.5:
        return (text * (1 + constant // len(text)))[:constant]
    else:
        part = chr(int(constant)) if 32 <= constant < 127 else str(constant)
    if style < 0.2:
        return part
    return text[:at] + part + text[at + (len(part) if style < 0.6 else 0) :]


def holding(constants: Sequence[Constant], span: Inputs, bases: Sequence[Input]) -> Iterator[Input]:
    """Inputs in range that have each constant as an argument, and then each one's neighbours."""
    numbers = [constant for constant in constants if not isinstance(constant, str)]
    near = [other for n in numbers for other in (n + 1, n - 1, -n)]
    for constant in (*constants, *near):
        for input in (input for base in bases for input in each_way_in(base, constant)):
            if input in span:
                yield input


def each_way_in(input: Input, constant: Constant) -> Iterator[Input]:
    """The input with the constant in place of one argument, or of the first part of one."""

    def replaced(value: Any) -> Any:
        if type(value) in (list, tuple) and value:
            return type(value)([replaced(value[0]), *value[1:]])
        if type(value) is str:
            if isinstance(constant, str):
                return constant + "\n" * value.endswith("\n")
            return re.sub("[0-9]+", str(constant), value, count=1)
        is_number = type(value) in (int, float) and not isinstance(constant, str)
        return type(value)(constant) if is_number else value

    for place, value in enumerate(input):
        if (new := replaced(value)) != value:
            yield *input[:place], new, *input[place + 1 :]
