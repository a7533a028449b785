"""The comparisons in which numbers may be a little off: `{float: 1e-6}` and the like."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite
from typing import Any, ClassVar, Self

from golfcheck.core.cases import Case, Hooks
from golfcheck.core.notation.nodes import Node
from golfcheck.rules.compare.base import Comparison, same_leaves
from golfcheck.rules.compare.printed import scalar

_LOOSE = 0.5  # a tolerance from which 1 may stand for 2
_LARGEST = 1e300  # of a tolerance, so that its products stay finite
_ROUNDING = 1e-14  # of a number's size, which floating point cannot help
NUMERAL = re.compile(r"(?a)[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?")  # as C reads them


@dataclass(eq=False)
class Tolerance(Comparison):
    """Numbers may be off by `tolerance`, or by that share of the expected number."""

    tolerance: float = 0
    line: int | None = None

    name = "float"
    argument: ClassVar = {
        "title": "tolerance",
        "description": "The absolute or relative error that is allowed, such as 1e-6.",
        "type": "number",
        "minimum": 0,
        "examples": [1e-6],
    }

    @classmethod
    def read(cls, node: Node, hooks: Hooks) -> Self:
        tolerance = node.value()
        if type(tolerance) not in (int, float) or not 0 <= tolerance < _LARGEST:
            raise node.error(
                "the tolerance must be 0 or more, as in {float: 1e-6} or {float: 0.01}"
            )
        return cls(tolerance, node.line)

    def check_cases(self, cases: Sequence[Case], case_file: str) -> Iterator[str]:
        if self.tolerance >= _LOOSE:
            cause = f"a tolerance of {self.tolerance:g} accepts nearly anything; 1e-6 is usual"
            yield f"{case_file}:{self.line}: {cause}"

    def same_values(self, expected: Any, got: Any) -> bool:
        return same_leaves(self._same_leaf, expected, got)

    def same_texts(self, expected: str, got: str) -> bool:
        ours = expected.split()
        theirs = got.split()
        return len(ours) == len(theirs) and all(map(self._same_word, ours, theirs))

    def _same_word(self, expected: str, got: str) -> bool:
        if expected == got:  # even "Nan", which as a number would equal nothing
            return True
        ours = scalar(expected)
        theirs = scalar(got)
        if theirs == got and NUMERAL.fullmatch(got):  # with zeros in front, as in 07
            theirs = float(got)
        are_numbers = {type(ours), type(theirs)} <= {int, float}
        return are_numbers and self._is_near(ours, theirs)

    def _same_leaf(self, expected: Any, got: Any) -> bool:
        if type(expected) is float is type(got):
            return self._is_near(expected, got)
        if type(expected) is str is type(got):
            return self.same_texts(expected, got)
        if not all(isinstance(leaf, int | float | complex) for leaf in (expected, got)):
            return bool(expected == got)
        return self._is_near(expected.real, got.real) and self._is_near(expected.imag, got.imag)

    def _is_near(self, expected: float, got: float) -> bool:
        if expected == got:
            return True
        if any(type(number) is float and not isfinite(number) for number in (expected, got)):
            return False
        with suppress(OverflowError):  # by an integer that no float can hold
            if 2 * abs(expected - got) < self.tolerance * max(1, abs(expected)):
                return True
        # At the bound, binary rounding would put 0.499999 inside and 0.500001 outside. So numbers
        # are taken exactly as they are written in decimal.
        ours = _as_in_decimal(expected)
        difference = abs(ours - _as_in_decimal(got))
        return bool(difference <= _as_in_decimal(self.tolerance) * max(1, abs(ours)))


def _as_in_decimal(number: float) -> Any:
    from fractions import Fraction  # slow to import

    return Fraction(repr(number) if type(number) is float else number)


class Within(Tolerance):
    """Numbers may be off by `tolerance`, however large they are, as when they are rounded."""

    name = "within"
    argument: ClassVar = {
        "title": "tolerance",
        "description": "The absolute error that is allowed, such as 0.005.",
        "type": "number",
        "minimum": 0,
        "examples": [0.005],
    }

    def _is_near(self, expected: float, got: float) -> bool:
        if expected == got:
            return True
        try:
            allowed = self._allowed_error(expected, got)
            return isfinite(allowed) and abs(expected - got) <= allowed
        except OverflowError:  # by an integer that no float can hold
            return False

    def _allowed_error(self, expected: float, got: float) -> float:
        if float in (type(expected), type(got)):
            return self.tolerance + _ROUNDING * abs(expected)
        return self.tolerance


class Relative(Within):
    """Numbers may be off only by a share of their size, as when they have so many figures.

    So a small result is not taken for 0. A whole number is not rounded, and allows no other.
    """

    name = "relative"
    argument: ClassVar = {
        "title": "tolerance",
        "description": "The relative error that is allowed, such as 1e-3.",
        "type": "number",
        "minimum": 0,
        "examples": [1e-3],
    }

    def _allowed_error(self, expected: float, got: float) -> float:
        allowed = self.tolerance * abs(expected) or _ROUNDING
        return min(allowed, _LOOSE) if type(expected) is int else allowed
