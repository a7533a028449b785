"""The comparison that suits a block's results, and how closely decimals must agree."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from golfcheck.core.outcomes import UNSTATED, Outcome, Raised, choices_of
from golfcheck.core.values import leaves
from golfcheck.reading.blocks.columns import without_remark
from golfcheck.reading.blocks.results import LEFT_OPEN
from golfcheck.reading.blocks.rows import Row

_DECIMAL = re.compile(r"(?<!\d)(\d*+)\.(\d++)([eE][-+]?\d++)?")
_EXACT = "{float: 1e-9}"  # which allows only for the errors of floating point
_FIGURES_OF_A_DOUBLE = 13


class _Decimal(NamedTuple):
    whole: str
    part: str
    exponent: str

    @property
    def figures(self) -> int:
        return len((self.whole + self.part).lstrip("0"))

    @property
    def is_padded(self) -> bool:
        """As in 2.50, which only a fixed number of places gives."""
        return len(self.part) > 1 and self.part.endswith("0")

    @property
    def is_halves(self) -> bool:
        """As 0.5 and 0.4375 are. Rounding seldom ends on a sum of halves."""
        return not int(self.part) % pow(5, len(self.part))

    @property
    def is_short(self) -> bool:
        """As 1.3 is. Nobody rounds a result so coarsely."""
        return len(self.part) < 2 and self.figures < 4


def comparison(rows: Sequence[Row], outcomes: Sequence[Outcome]) -> str | None:
    """The value of `compare` that suits the results, unless that is the default."""
    given = [r for o in outcomes for r in choices_of(o) if not isinstance(r, Raised)]
    given = [result for result in given if result is not UNSTATED and result is not LEFT_OPEN]
    if given and all(type(result) is bool for result in given):
        return "truthy"
    if any(type(result) is str and "\n" in result for result in given):
        return "lines"
    if not any(type(leaf) is float for leaf in leaves(given)):
        return None
    spelled = " ".join(without_remark((row.result or "").strip()) for row in rows)
    decimals = [_Decimal(*parts) for parts in _DECIMAL.findall(spelled)]
    if any(decimal.figures >= _FIGURES_OF_A_DOUBLE or decimal.part[99:] for decimal in decimals):
        return _EXACT
    return _tolerance(rounded) if (rounded := _rounded(decimals)) else _EXACT


def _rounded(decimals: Sequence[_Decimal]) -> list[_Decimal]:
    """Those that look rounded. A loose tolerance for exact results would pass wrong answers."""
    uneven = [decimal for decimal in decimals if not decimal.is_halves]
    long = [decimal for decimal in uneven if not decimal.is_short]
    figures = [decimal.figures for decimal in long]
    if long and max(4, max(figures) - 1) <= min(figures):
        return long  # all have about as many figures
    if fine := [decimal for decimal in long if len(decimal.part) > 2]:
        # Beside 0.333333, the 0.35 of another case is more likely exact.
        most = max(decimal.figures for decimal in fine)
        return [decimal for decimal in fine if decimal.figures >= min(most, max(4, most - 3))]
    if padded := [decimal for decimal in decimals if decimal.is_padded]:
        return long or padded
    return long if 2 * len(long) > len(uneven) else []


def _tolerance(rounded: Sequence[_Decimal]) -> str:
    """Just under one unit of the last digit, which allows for rounding and for cutting off."""
    places = {len(decimal.part) for decimal in rounded}
    figures = {decimal.figures for decimal in rounded}
    by_figures = max(figures) - min(figures) < max(places) - min(places)
    if by_figures or any(decimal.exponent for decimal in rounded):
        return f"{{float: 1e-{max(2, min(figures) - 1)}}}"
    return f"{{within: 0.{'0' * min(places)}99}}"
