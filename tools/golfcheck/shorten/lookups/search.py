"""Two searches share the time: of all short expressions, and of some forms with long numbers."""

from dataclasses import dataclass

from golfcheck.shorten.budget import Budget
from golfcheck.shorten.lookups.containers import Best
from golfcheck.shorten.lookups.enumerated import LONGEST, Enumerated
from golfcheck.shorten.lookups.forms import Forms
from golfcheck.shorten.lookups.table import Table

_FEW_DIGITS = 4
_ALL_DIGITS = 72


@dataclass(frozen=True)
class Found:
    """`complete` is true if no form that was left untried could have been shorter.

    Every expression of up to `covered` characters has been tried, with small constants.
    """

    expression: str
    tried: int
    complete: bool
    covered: int


def lookup(table: Table, budget: Budget, *, quickly: bool = False) -> Found:
    """The shortest expression that the time allows, at worst a plain table."""
    best = Best(table)
    forms = Forms(best, budget)
    enumerated = Enumerated(best, budget)
    # The quickest come first. Each may run until its share of all the time is spent.
    enumerated.for_values(LONGEST - 3, 0.2)
    complete = forms.search(_FEW_DIGITS, 0.3)
    enumerated.for_places(LONGEST - 4, 0.3)
    if not quickly:
        complete = enumerated.for_values(LONGEST, 0.6)
        forms.search_through_series(0.7)
        enumerated.for_places(LONGEST - 1, 0.75)
        complete &= forms.search(_ALL_DIGITS, 1)
        enumerated.for_values(LONGEST + 1, 1)
        enumerated.for_places(LONGEST, 1)
    return Found(best.expression, best.tried, complete, enumerated.covered)
