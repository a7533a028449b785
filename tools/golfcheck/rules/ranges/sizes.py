"""The sizes of ranges, which may be too large to count or to read."""

from collections.abc import Iterable

COUNTLESS = 10**300
"""Sizes stop here, since the size of a nested range can have more digits than memory holds."""

_TOO_LONG_TO_READ = 10**9


def total(sizes: Iterable[int]) -> int:
    """The sum, up to COUNTLESS. It looks at no more of the sizes than it takes to reach that."""
    size = 0
    for part in sizes:
        size += part
        if size >= COUNTLESS:
            return COUNTLESS
    return size


def roughly(size: int) -> str:
    """A range's size for people: 458,724 or 3.1e14."""
    if size >= COUNTLESS:
        return "over 1e300"
    if size < _TOO_LONG_TO_READ:
        return f"{size:,}"
    return f"{size:.1e}".replace("e+0", "e").replace("e+", "e")
