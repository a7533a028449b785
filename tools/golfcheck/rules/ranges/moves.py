"""The small changes that an edit makes to a series of items."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from golfcheck.rules.ranges.base import Edit, Range

Items = list[Any]


@dataclass(slots=True)
class Place:
    """Where a move works, and what it has to work with."""

    of: Range  # the range of the items
    rng: Random
    at: int  # from 0 to the length
    other: Callable[[], Items]  # gives the same parameter's items in another input


def _insert(items: Items, place: Place) -> Items:
    return [*items[: place.at], place.of.sample(place.rng, 100), *items[place.at :]]


def _delete(items: Items, place: Place) -> Items:
    at = min(place.at, len(items) - 1)
    return items[:at] + items[at + 1 :]


def _change(items: Items, place: Place) -> Items:
    if items:
        at, rng = min(place.at, len(items) - 1), place.rng
        edit = Edit(rng.random(), rng.random())
        items[at] = place.of.edited(items[at], rng.choice(items), rng, edit)
    return items


def _repeat(items: Items, place: Place) -> Items:
    at = max(place.at, 1)
    return items[:at] + items[at - 1 :]


def _swap(items: Items, place: Place) -> Items:
    at = max(0, min(place.at, len(items) - 2))
    return items[:at] + items[at : at + 2][::-1] + items[at + 2 :]


def _insert_other(items: Items, place: Place) -> Items:
    return items[: place.at] + place.other() + items[place.at :]


def _end_like_other(items: Items, place: Place) -> Items:
    return items[: place.at] + place.other()[place.at :]


def _sort_or_reverse(items: Items, place: Place) -> Items:
    in_order = sorted(items) if place.of.has_order else items
    return in_order if place.at and in_order != items else items[::-1]


def _mirror(items: Items, place: Place) -> Items:
    return items[: place.at] + items[: max(0, place.at - place.rng.getrandbits(1))][::-1]


# A move that is listed several times is that much likelier.
MOVES = (
    *(_insert, _insert, _insert, _delete, _change, _change, _repeat, _repeat),
    *(_swap, _insert_other, _end_like_other, _sort_or_reverse, _mirror),
)
