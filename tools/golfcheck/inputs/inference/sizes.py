"""How far numbers and lengths may go, given those that were seen."""

from collections.abc import Collection, Sequence
from itertools import groupby

_MANY = 6  # different values, after which the largest is taken to be near the limit
_LEAST_REACH, _LEAST_LENGTH, _GREATEST_LENGTH = 20, 8, 100


def rounded_up(number: int) -> int:
    """The next of 2, 5, 10, 20 and so on, unless the number looks like a limit: 100, 255, 999."""
    unit: int = 1
    while 10 * unit <= number:
        unit *= 10
    if number > 90 and (number == unit or (number + 1) % unit == 0 or number & (number + 1) == 0):
        return number
    return next(unit * step for step in (2, 5, 10) if unit * step > number)


def integer_bounds(seen: Sequence[int], compared: Collection[float] = ()) -> tuple[int, int]:
    """They keep the signs, and take in what the reference compares with, if that is not far off."""
    low, high, count = min(seen), max(seen), len(set(seen))
    runs = sum(1 for _ in groupby(seen))  # whoever types 7, 7, 7 has chosen one number
    are_bits = (low, high) == (0, 1) and len(seen) > 4
    is_used_up = are_bits or runs >= max(8, 3 * (high - low + 1))
    is_far_from_zero = count > 2 and 100 <= low < high - 20 < 2 * low  # such as years
    if is_used_up or is_far_from_zero:
        return low, high
    reach = max(-low, high)
    reach = max(_LEAST_REACH, reach if count >= _MANY else rounded_up(reach))
    if beyond := [int(number) for number in compared if reach <= number <= 10 * reach]:
        reach = rounded_up(max(beyond))
    if low < 0:
        return -reach, max(high, -1) if high <= 0 and count >= _MANY else reach
    return low if count >= _MANY and low == 2 else min(low, 1), reach


def length_bounds(seen: Sequence[int]) -> tuple[int, int]:
    """Nothing is empty unless a case is."""
    shortest, longest = min(seen), max(seen)
    if shortest == longest > 0 and len(seen) >= 4:
        return shortest, longest
    return min(shortest, 1), min(max(longest, _LEAST_LENGTH), _GREATEST_LENGTH)
