"""One alternative, and the spellings that may be one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from golfcheck.core.notation.literals import literal
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.options import Options
from golfcheck.rules.forms.spellings import SPELLINGS

_MOST_BITS = 256  # of an integer that is written in decimal, only to tell it from another


@dataclass(frozen=True)
class Alternative:
    """Options that an answer may mean. The less their `rarity`, the sooner they are tried."""

    options: Options = field(default_factory=Options)
    rarity: int = 0
    is_doubtful: bool = False

    def along_with(self, other: "Alternative") -> "Alternative":
        return Alternative(
            self.options.over(other.options),
            self.rarity + other.rarity,
            self.is_doubtful or other.is_doubtful,
        )


AS_IT_IS = Alternative()


def spellings_in(convention: Convention) -> list[str]:
    """Those that the answer's language has."""
    is_python = convention.language.is_python
    return [name for name, one in SPELLINGS.items() if is_python or not one.is_only_for_python]


def spellings_of(values: Sequence[Any], names: Sequence[str]) -> dict[str, list[Any]]:
    """The values in each spelling that holds them all, less any that repeats an earlier one."""
    spellings = {}
    seen = set()
    for name in names:
        if SPELLINGS[name].is_needless(values):
            continue
        try:
            spelled = list(map(SPELLINGS[name].write, values))
        except ValueError:
            continue
        key = literal(spelled, max_bits=_MOST_BITS)
        if key not in seen or name == "mixed":  # which is written as `text` is, but reads more
            seen.add(key)
            spellings[name] = spelled
    return spellings
