"""What holds between two parameters in every case: equal lengths, or one number below another."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from golfcheck.inputs.inference.texts import Spec

_ENOUGH = 3  # cases, to believe that one number is always below another


class Amount(NamedTuple):
    """A parameter's value or length in each case, as a bound would name it."""

    name: str
    key: str  # of its own bounds
    bounds: tuple[int, int]
    values: Sequence[int]


def related(specs: dict[str, Spec], columns: Mapping[str, Sequence[Any]]) -> dict[str, Spec]:
    """The ranges, each with bounds that name the nearest earlier parameter that it is tied to."""
    earlier: list[Amount] = []
    tied = {}
    for name, spec in specs.items():
        if amount := _amount(name, spec, columns[name]):
            found = [bounds for other in reversed(earlier) if (bounds := _equal(amount, other))]
            found += [bounds for other in reversed(earlier) if (bounds := _ordered(amount, other))]
            if found:
                tied[name] = spec | {amount.key: found[0]}
            if name.isidentifier() and name.isascii():
                earlier.append(amount)
    return specs | tied


def _amount(name: str, spec: Spec, values: Sequence[Any]) -> Amount | None:
    if "int" in spec:
        return Amount(name, "int", spec["int"], values)
    if spec.keys() & {"list", "text", "pattern"}:
        return Amount(f"len({name})", "length", spec["length"], list(map(len, values)))
    if "grid" in spec and spec.get("as", "strings") == "strings":
        return Amount(f"len({name})", "rows", spec["rows"], list(map(len, values)))
    return None


def _equal(own: Amount, other: Amount) -> tuple[str, str] | None:
    """A length that is another, or a number that is a length. Off by one counts too."""
    gaps = {a - b for a, b in zip(own.values, other.values, strict=True)}
    if own.key == other.key == "int" or len(gaps) != 1 or abs(gap := gaps.pop()) > 1:
        return None
    is_striking = not gap and own.key == other.key and max(own.values) > 2
    if len(set(own.values)) < 2 and not is_striking:
        return None
    return (_plus(other.name, gap),) * 2


def _ordered(own: Amount, other: Amount) -> tuple[Any, Any] | None:
    """A number that is always below another, or below a length, as an index is."""
    pairs = set(zip(own.values, other.values, strict=True))
    gaps, (low, high) = [a - b for a, b in pairs], own.bounds
    are_numbers = own.key == other.key == "int"
    if "int" not in (own.key, other.key) or sum(map(bool, gaps)) < _ENOUGH - (not are_numbers):
        return None
    if max(gaps) <= 0 and own.key == "int" and (are_numbers or low >= 0):
        return min(low, other.bounds[0]) if are_numbers else low, _plus(other.name, max(*gaps, -1))
    if min(gaps) >= 0 and other.key == "int" and (are_numbers or other.bounds[0] >= 0):
        return _plus(other.name, min(*gaps, 1)), max(high, other.bounds[1]) if are_numbers else high
    return None


def _plus(name: str, offset: int) -> str:
    return f"{name}{offset:+}" if offset else name
