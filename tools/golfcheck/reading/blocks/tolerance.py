"""The comparison that suits a block's results, and how closely decimals must agree."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from golfcheck.core.outcomes import UNSTATED, Outcome, Raised, choices_of
from golfcheck.core.values import leaves

_DECIMAL = re.compile(r"(?<!\d)(\d*+)\.(\d++)([eE][-+]?\d++)?")
EXACT = "{float: 1e-9}"  # which allows only for the errors of floating point
_FIGURES_OF_A_DOUBLE = 13
_MOST_PLACES = 99  # nobody rounds to more
_FEWEST_FIGURES = 4  # that suggest rounding by their number alone


class _Decimal(NamedTuple):
    whole: str
    part: str
    exponent: str

    @property
    def figures(self) -> int:
        return len((self.whole + self.part).lstrip("0"))

    @property
    def is_in_full(self) -> bool:
        return self.figures >= _FIGURES_OF_A_DOUBLE or len(self.part) > _MOST_PLACES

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
        return len(self.part) < 2 and self.figures < _FEWEST_FIGURES


def comparison(cells: Sequence[str], outcomes: Sequence[Outcome]) -> str | None:
    """The value of `compare` that suits the results, unless that is the default."""
    given = [r for o in outcomes for r in choices_of(o) if not isinstance(r, Raised)]
    given = [result for result in given if result is not UNSTATED]
    if given and all(type(result) is bool for result in given):
        return "truthy"
    if any(type(result) is str and "\n" in result for result in given):
        return "lines"
    if not any(type(leaf) is float for leaf in leaves(given)):
        return None
    decimals = [_Decimal(*parts) for parts in _DECIMAL.findall(" ".join(cells))]
    if any(decimal.is_in_full for decimal in decimals):
        return EXACT
    rounded = _rounded(decimals)
    if not rounded:
        return EXACT
    if _are_of_many_sizes(rounded, given):
        has_figures = any(decimal.figures > 1 for decimal in rounded)
        return _relative(rounded if has_figures else decimals)
    return _tolerance(rounded)


def _rounded(decimals: Sequence[_Decimal]) -> list[_Decimal]:
    """Those that look rounded. A loose tolerance for exact results would pass wrong answers."""
    uneven = [decimal for decimal in decimals if not decimal.is_halves]
    long = [decimal for decimal in uneven if not decimal.is_short]
    figures = [decimal.figures for decimal in long]
    if long and max(_FEWEST_FIGURES, max(figures) - 1) <= min(figures):
        return long  # all have about as many figures
    fine = [decimal for decimal in long if len(decimal.part) > 2]
    if fine:
        # Beside 0.333333, the 0.35 of another case is more likely exact.
        most = max(decimal.figures for decimal in fine)
        fewest = min(most, max(_FEWEST_FIGURES, most - 3))
        return [decimal for decimal in fine if decimal.figures >= fewest]
    padded = [decimal for decimal in decimals if decimal.is_padded]
    if padded:
        return long or padded
    return long if 2 * len(long) > len(uneven) else []


def _are_of_many_sizes(rounded: Sequence[_Decimal], results: Sequence[Outcome]) -> bool:
    """Then no absolute error suits them all, and one may let 0 pass for the smallest."""
    if any(decimal.exponent for decimal in rounded):
        return True
    sizes = [abs(leaf) for leaf in leaves(list(results)) if type(leaf) is float and leaf]
    return _keep_their_figures(rounded) and min(sizes, default=1) <= 10 ** -_figures(rounded)


def _keep_their_figures(rounded: Sequence[_Decimal]) -> bool:
    """Whether they differ less in their numbers of figures than of places."""
    places = {len(decimal.part) for decimal in rounded}
    figures = {decimal.figures for decimal in rounded}
    return max(figures) - min(figures) < max(places) - min(places)


def _figures(rounded: Sequence[_Decimal]) -> int:
    """Those that all are sure to have right."""
    return max(2, min(decimal.figures for decimal in rounded) - 1)


def _relative(decimals: Sequence[_Decimal]) -> str:
    """One unit of the last digit, as a share of the roughest. One figure alone is likely exact."""
    digits = [int(x.whole + x.part) for x in decimals if x.figures > 1]
    return f"{{relative: {1 / min(digits, default=100):.2g}}}"


def _tolerance(rounded: Sequence[_Decimal]) -> str:
    """Just under one unit of the last digit, which allows for rounding and for cutting off."""
    if _keep_their_figures(rounded):
        return f"{{float: 1e-{_figures(rounded)}}}"
    places = min(len(decimal.part) for decimal in rounded)
    return f"{{within: 0.{'0' * places}99}}"
