"""Python's binary operators on integers, as numpy applies them to many operands at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from golfcheck.shorten.syntax.printer import (
    AND,
    BIT_AND,
    BIT_OR,
    COMPARE,
    OR,
    POWER,
    SHIFT,
    SUM,
    TERM,
    UNARY,
    XOR,
)

Array = np.ndarray[Any, Any]
Test = Callable[[Array, Any], Any]

MOST_BITS = 2048  # of any value on the way


@dataclass(frozen=True)
class Operator:
    """`can_be_left(values, result)` rules out operands from which no partner gets that result."""

    sign: str
    level: int  # how tightly it binds
    apply: Callable[..., Any]
    commutes: bool = False
    allows: Callable[[Array], Any] | None = None  # which right operands raise no error
    bits: Test | None = None  # of the result, at most, if it can far outgrow its operands
    can_be_left: Test | None = None
    can_be_right: Test | None = None
    middle: Array | None = None  # of a chain such as `a<1>b`, which is taken as one operator

    @property
    def width(self) -> int:
        """A word usually needs one space."""
        return len(self.sign) + self.sign.isalpha()

    @property
    def operand_levels(self) -> tuple[int, int]:
        if self.level == POWER:
            return POWER + 1, UNARY
        return self.level + (self.level == COMPARE), self.level + 1

    def on_rows(self, left: Array, right: Array, rows: Any) -> Any:
        """`rows` indexes the rows that the operands are from, in the operands' shape."""
        if self.middle is None:
            return self.apply(left, right)
        return self.apply(left, right, self.middle[rows])


def _bits(values: Array) -> Any:
    if values.dtype == object:
        return np.array(np.frompyfunc(int.bit_length, 1, 1)(values), float)
    return np.log2(np.maximum(abs(values), 1))


def _is_count(values: Array) -> Any:
    return (values >= 0) & (values <= MOST_BITS)


def _is_no_smaller(values: Array, result: Any) -> Any:
    return abs(values) >= abs(result)


def _is_no_larger(values: Array, result: Any) -> Any:
    return (abs(values) <= abs(result)) & (values != 0) | (result == 0)


def _has_its_bits(values: Array, result: Any) -> Any:
    return values & result == result


def _has_no_other_bits(values: Array, result: Any) -> Any:
    return values | result == result


def _is_beyond(values: Array, result: Any) -> Any:
    if result > 0:
        return values > result
    if result < 0:
        return values < result
    return values != 0


# fmt: off
OPERATORS = (
    Operator("**", POWER, np.power, allows=_is_count, bits=lambda a, b: _bits(a) * b.astype(float)),
    Operator("*", TERM, np.multiply, True, bits=lambda a, b: _bits(a) + _bits(b),
             can_be_left=_is_no_larger, can_be_right=_is_no_larger),
    Operator("%", TERM, np.remainder, allows=lambda b: b != 0, can_be_right=_is_beyond),
    Operator("//", TERM, np.floor_divide, allows=lambda b: b != 0, can_be_left=_is_no_smaller),
    Operator("+", SUM, np.add, True),
    Operator("-", SUM, np.subtract),
    Operator("<<", SHIFT, np.left_shift, allows=_is_count,
             bits=lambda a, b: _bits(a) + b.astype(float), can_be_left=_is_no_larger),
    Operator(">>", SHIFT, np.right_shift, allows=lambda b: b >= 0, can_be_left=_is_no_smaller),
    Operator("&", BIT_AND, np.bitwise_and, True,
             can_be_left=_has_its_bits, can_be_right=_has_its_bits),
    Operator("^", XOR, np.bitwise_xor, True),
    Operator("|", BIT_OR, np.bitwise_or, True,
             can_be_left=_has_no_other_bits, can_be_right=_has_no_other_bits),
    # `>` and `>=` are these with the operands swapped.
    Operator("<", COMPARE, np.less),
    Operator("<=", COMPARE, np.less_equal),
    Operator("==", COMPARE, np.equal, True),
    Operator("!=", COMPARE, np.not_equal, True),
    Operator("and", AND, lambda a, b: np.where(a != 0, b, a)),
    Operator("or", OR, lambda a, b: np.where(a != 0, a, b),
             can_be_left=lambda a, result: (a == result) | (a == 0)),
)
# fmt: on

_CHAINS: dict[str, Callable[..., Any]] = {
    "<{}<": lambda a, b, middle: (a < middle) & (middle < b),
    "<{}>": lambda a, b, middle: (a < middle) & (middle > b),
    ">{}<": lambda a, b, middle: (a > middle) & (middle < b),
    "=={}<": lambda a, b, middle: (a == middle) & (middle < b),
    "=={}>": lambda a, b, middle: (a == middle) & (middle > b),
}


def chains(text: str, values: Array) -> Iterator[Operator]:
    """The chains of two comparisons that have this in the middle."""
    for sign, apply in _CHAINS.items():
        yield Operator(sign.format(text), COMPARE, apply, middle=values)
