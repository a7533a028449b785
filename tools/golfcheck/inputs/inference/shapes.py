"""Whether lists show a form, such as an order or a rectangle, that chance would not give them."""

import math
from collections.abc import Sequence
from typing import Any

_BY_CHANCE = 1 / 30  # an order that chance would give more often than this is not kept


def are_rectangles(grids: Sequence[Sequence[Any]], least: int = 2) -> bool:
    """Whether the rows of each are equally long, and `least` grids are big enough to show it."""
    are_even = all(len(set(map(len, grid))) <= 1 for grid in grids)
    return are_even and sum(len(grid) > 1 and len(grid[0]) >= least for grid in grids) >= least


def are_records(lists: Sequence[Any]) -> bool:
    """Whether they are like `["Ann", 31]`: each place has a type of its own."""
    if len(lists) < 2 or not all(type(items) in (list, tuple) for items in lists):
        return False
    layouts = {tuple(float if type(i) is int else type(i) for i in items) for items in lists}
    return len(layouts) == 1 and len(set(layouts.pop())) > 1


def have_order(lists: Sequence[Any]) -> bool:
    return {type(item) for items in lists for item in items} in ({int}, {float}, {str})


def are_sorted(lists: Sequence[Any]) -> bool:
    """People type 1, 2, 3 without meaning an order, so that is slight evidence."""
    if not (have_order(lists) and all(list(items) == sorted(items) for items in lists)):
        return False
    telling = (items for items in set(map(tuple, lists)) if len(set(items)) > 1)
    orders = (2 if _counts_up(items) else math.factorial(len(set(items[:9]))) for items in telling)
    return math.prod(orders) > 1 / _BY_CHANCE


def are_permutations(lists: Sequence[Any]) -> bool:
    """Whether each is the first few numbers, and several are shuffled."""
    are_runs = have_order(lists) and all(_counts_up(sorted(items)) for items in lists if items)
    shuffled = sum(len(items) > 2 and not _counts_up(items) for items in lists)
    return are_runs and shuffled > 2 and len({min(items) for items in lists if items}) == 1


def _counts_up(items: Sequence[Any]) -> bool:
    return type(items[0]) is int and list(items) == list(range(items[0], items[0] + len(items)))


def starts_with_a_count(lines: Sequence[str]) -> bool:
    """Whether the first line says how many lines follow, or how many words the next one has."""
    counts = {len(lines) - 1, len(lines[1].split())} if len(lines) > 1 else set()
    return bool({str(count) for count in counts} & set(lines[0].split()))
