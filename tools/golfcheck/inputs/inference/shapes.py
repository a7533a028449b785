"""What some values show: how far their sizes may go, and forms that chance would not give them."""

import math
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

Spec = dict[str, Any]
"""A range by its keys. A value is a nested Spec, a list of them, bounds as a pair, or YAML."""

# Numbers.
_LEAST_REACH = 20  # the cases are often smaller than any challenge would ask for
_MANY_NUMBERS = 6  # different ones, after which the largest is taken to be near the limit
_LEAST_LIMIT = 91  # a smaller number, such as 7 or 10, looks like a limit by chance
_FAR_OFF = 10  # times the largest number seen; what is compared beyond is no input
_FEWEST_BITS = 5  # zeros and ones, to believe that no other number is allowed
_USED_UP = 3  # times as many numbers as a band has, to believe that none lies outside it
_FEWEST_TO_USE_UP = 8
# A band that is far from zero, such as years.
_FAR_FROM_ZERO = 100
_NARROWEST_BAND = 20
_FEWEST_IN_A_BAND = 3

# Lengths.
_LEAST_LENGTH = 8  # room for the repeats and ties that answers slip on
_GREATEST_LENGTH = 100  # longer inputs only slow the search
_FEWEST_OF_ONE_LENGTH = 4  # to believe that it is fixed

# Forms.
_BY_CHANCE = 1 / 30  # an order that chance would give more often than this is not kept
_ITEMS_WEIGHED = 9  # of a list, for that chance; more would only be slow
_ORDERS_OF_COUNTING = 2  # people type 1, 2, 3 without meaning an order, so it is a coin's toss
_FEWEST_SHUFFLED = 3  # lists, each of as many items, to believe in permutations


def integer_bounds(seen: Sequence[int], compared: Collection[float] = ()) -> tuple[int, int]:
    """They keep the signs, and take in what the reference compares with, if that is not far off."""
    low = min(seen)
    high = max(seen)
    if _use_up_a_band(seen) or _are_far_from_zero(seen):
        return low, high
    are_many = len(set(seen)) >= _MANY_NUMBERS
    reach = max(-low, high)
    if not are_many:
        reach = _rounded_up(reach)
    reach = max(reach, _LEAST_REACH)
    beyond = [int(number) for number in compared if reach <= number <= _FAR_OFF * reach]
    if beyond:
        reach = _rounded_up(max(beyond))

    if low < 0 and high <= 0 and are_many:
        return -reach, max(high, -1)
    if low < 0:
        return -reach, reach
    if low == 2 and are_many:  # as for primes and bases, where 1 is left out on purpose
        return 2, reach
    return min(low, 1), reach


def _use_up_a_band(seen: Sequence[int]) -> bool:
    if set(seen) == {0, 1} and len(seen) >= _FEWEST_BITS:
        return True
    chosen = sum(1 for _ in groupby(seen))  # whoever types 7, 7, 7 has chosen one number
    band = max(seen) - min(seen) + 1
    return chosen >= _FEWEST_TO_USE_UP and chosen >= _USED_UP * band


def _are_far_from_zero(seen: Sequence[int]) -> bool:
    low = min(seen)
    if low < _FAR_FROM_ZERO or len(set(seen)) < _FEWEST_IN_A_BAND:
        return False
    spread = max(seen) - low
    return _NARROWEST_BAND < spread < low + _NARROWEST_BAND


def _rounded_up(number: int) -> int:
    """The next of 2, 5, 10, 20 and so on, unless the number looks like a limit: 100, 255, 999."""
    unit = 1
    while 10 * unit <= number:
        unit *= 10
    ends_in_nines = (number + 1) % unit == 0
    is_all_ones_in_binary = number & (number + 1) == 0
    if number >= _LEAST_LIMIT and (number == unit or ends_in_nines or is_all_ones_in_binary):
        return number
    return next(unit * step for step in (2, 5, 10) if unit * step > number)


def length_bounds(seen: Sequence[int]) -> tuple[int, int]:
    """Nothing is empty unless a case is."""
    shortest = min(seen)
    longest = max(seen)
    is_fixed = shortest == longest and len(seen) >= _FEWEST_OF_ONE_LENGTH
    if is_fixed and shortest > 0:
        return shortest, longest
    return min(shortest, 1), clamped(longest, _LEAST_LENGTH, _GREATEST_LENGTH)


def clamped(number: int, least: int, greatest: int) -> int:
    return max(least, min(number, greatest))


def are_rectangles(grids: Sequence[Sequence[Any]], least: int = 2) -> bool:
    """Whether the rows of each are equally long, and `least` grids are big enough to show it."""
    are_even = all(len(set(map(len, grid))) <= 1 for grid in grids)
    telling = [grid for grid in grids if len(grid) > 1 and len(grid[0]) >= least]
    return are_even and len(telling) >= least


def are_records(lists: Sequence[Any]) -> bool:
    """Whether they are like `["Ann", 31]`: each place has a type of its own."""
    if len(lists) < 2 or not all(type(items) in (list, tuple) for items in lists):
        return False
    layouts = {tuple(map(_field_type, items)) for items in lists}
    if len(layouts) != 1:
        return False
    [layout] = layouts
    return len(set(layout)) > 1


def _field_type(item: Any) -> type:
    """People write 2 for 2.0."""
    if type(item) is int:
        return float
    return type(item)


def have_order(lists: Sequence[Any]) -> bool:
    return {type(item) for items in lists for item in items} in ({int}, {float}, {str})


def are_sorted(lists: Sequence[Any]) -> bool:
    if not have_order(lists) or any(list(items) != sorted(items) for items in lists):
        return False
    orders = math.prod(map(_orders_of, set(map(tuple, lists))))
    return orders > 1 / _BY_CHANCE


def _orders_of(items: Sequence[Any]) -> int:
    """In how many orders somebody might have typed these items."""
    if len(items) > 1 and _counts_up(items):
        return _ORDERS_OF_COUNTING
    return math.factorial(len(set(items[:_ITEMS_WEIGHED])))


def are_permutations(lists: Sequence[Any]) -> bool:
    """Whether each is the first few numbers, and several are shuffled."""
    filled = [items for items in lists if items]
    if not have_order(filled) or not all(_counts_up(sorted(items)) for items in filled):
        return False
    starts = {min(items) for items in filled}
    long = [items for items in filled if len(items) >= _FEWEST_SHUFFLED]
    shuffled = [items for items in long if not _counts_up(items)]
    return len(starts) == 1 and len(shuffled) >= _FEWEST_SHUFFLED


def _counts_up(items: Sequence[Any]) -> bool:
    return type(items[0]) is int and list(items) == list(range(items[0], items[0] + len(items)))


def starts_with_a_count(lines: Sequence[str]) -> bool:
    """Whether the first line says how many lines follow, or how many words the next one has."""
    if len(lines) < 2:
        return False
    words = lines[0].split()
    lines_after = len(lines) - 1
    words_after = len(lines[1].split())
    return str(lines_after) in words or str(words_after) in words
