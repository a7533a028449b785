"""`{within: 0.005}`."""

from contextlib import suppress
from typing import ClassVar

from golfcheck.rules.compare.tolerance import Tolerance

_ROUNDING = 1e-14  # of a number's size, which floating point cannot help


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
        with suppress(OverflowError):  # by an integer that no float can hold
            slack = _ROUNDING * abs(expected) if float in (type(expected), type(got)) else 0
            return expected == got or abs(expected - got) <= self.tolerance + slack < float("inf")
        return expected == got
