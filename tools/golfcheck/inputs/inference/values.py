"""The range of the values that one parameter has in the written cases."""

import math
import re
from collections.abc import Sequence
from typing import Any

from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.reader import read_int
from golfcheck.core.values import Input, distinct, leaves
from golfcheck.inputs.inference.clues import Annotation, Clues
from golfcheck.inputs.inference.shapes import (
    Spec,
    are_permutations,
    are_records,
    are_rectangles,
    are_sorted,
    clamped,
    have_order,
    integer_bounds,
    length_bounds,
    starts_with_a_count,
)
from golfcheck.inputs.inference.texts import TextInference
from golfcheck.rules.ranges.trees import depth_of

_DEEPEST = 8  # levels of lists; a deeper value is taken only as it was seen

# Floats.
_LARGEST_EXACT = 1e15  # an integer that can stand for a float
_LARGEST_FLOAT = 1e300  # that can be rounded up without overflow
_LARGEST_IN_STEPS = 1e9  # a larger float has no room for its decimals
_MOST_PLACES = 3  # a float with more decimals is taken to have any number
_FEWEST_FRACTIONS = 3  # different ones, to believe that none is above 1

# The largest list in a tree, and side of a grid, is kept between these: their sizes multiply.
_TREE_LENGTHS = (3, 10)
_GRID_SIDES = (4, 30)
_FEWEST_OF_ONE_SIDE = 3  # grids, to believe that it is fixed
_MOST_FIELDS = 3  # numbers on the only line, to believe that each has its own meaning

_INTEGERS = re.compile("(0|-?[1-9][0-9]*)( (0|-?[1-9][0-9]*))*")
# What stands in for the cases where they show nothing, as of the items of an empty list.
_EXAMPLES: dict[str, list[Any]] = {
    "int": [-1, 1],
    "float": [-0.5, 0.5],
    "bool": [True],
    "str": [""],
    "list": [[]],
    "tuple": [()],
    "any": [1, -1, 0.5, "a"],
}


class ValueInference:
    """Unless it `trusts_form`, it takes order and the like for chance."""

    def __init__(self, inputs: Sequence[Input], clues: Clues, trusts_form: bool) -> None:
        words = (leaf for leaf in leaves(list(inputs)) if type(leaf) is str)
        self._texts = TextInference(words, clues.texts, trusts_form)
        self._clues = clues
        self._trusts_form = trusts_form
        # Two lists that are to be merged are evidence for each other.
        lists = [value for input in inputs for value in input if type(value) is list]
        self._sorted_ids: set[int] = set()
        if are_sorted(lists):
            self._sorted_ids = set(map(id, lists))

    def spec(self, values: Sequence[Any], annotation: Annotation) -> Spec:
        if not values:
            values = _EXAMPLES.get(annotation.name, _EXAMPLES["int"])
        tree = self._tree(values)
        if tree:
            return tree
        by_type: dict[type, list[Any]] = {}
        for value in values:
            by_type.setdefault(type(value), []).append(value)
        if float in by_type or annotation.name == "float":  # people write 2 for 2.0
            for number in by_type.get(int, []):
                if abs(number) < _LARGEST_EXACT:
                    by_type.setdefault(float, []).append(float(number))
        specs = [self._of_one_type(same, annotation) for same in by_type.values()]
        if len(specs) == 1:
            return specs[0]
        return {"any": specs}

    def _of_one_type(self, values: Sequence[Any], annotation: Annotation) -> Spec:
        match values[0]:
            case bool():
                return {"one_of": "[false, true]"}
            case int():
                return {"int": integer_bounds(values, self._clues.compared)}
            case float() if all(abs(value) < _LARGEST_FLOAT for value in values):
                return self._floats(values)
            case str():
                return self._text(values)
            case list() | tuple() if max(map(depth_of, values)) <= _DEEPEST:
                spec = self._lists(values, annotation)
                if type(values[0]) is tuple:
                    spec["as"] = "tuple"
                return spec
        return _as_seen(values)

    def _floats(self, values: Sequence[float]) -> Spec:
        """With as many decimals as the cases have."""
        places = _decimal_places(values)
        step = 1 / 10 ** (places or _MOST_PLACES)
        away_from_zero = {int(math.copysign(math.ceil(abs(value)), value)) for value in values}
        whole_low, high = integer_bounds(list(away_from_zero), self._clues.compared)
        are_fractions = max(map(abs, values)) <= 1 and len(set(values)) >= _FEWEST_FRACTIONS
        if are_fractions:
            high = 1
        low: float = min(whole_low, math.floor(min(values)))
        if low < 0 and high == 1:
            low = -1
        elif low >= 0 and whole_low <= 2:  # the numbers start at the beginning, so fractions do
            low = min(step, *values)
        spec: Spec = {"float": (low, high)}
        if places and max(-low, high) < _LARGEST_IN_STEPS:
            spec["step"] = step
        return spec

    def _text(self, texts: Sequence[str]) -> Spec:
        is_terminated = all(text.endswith("\n") for text in texts)
        ending = "\n" if is_terminated else ""
        tables = [text.removesuffix(ending).split("\n") for text in texts]
        if all(map(starts_with_a_count, tables)):
            return _as_seen(texts)  # no range can keep the count true
        if _are_pictures(tables):
            return self._grid_of_characters(tables, "lines" if is_terminated else "text")
        heights = [len(table) for table in tables]
        # Where there are always as many lines, each may have its own meaning.
        is_a_form = len(texts) > 1 and len(set(heights)) == 1 and heights[0] > 1
        if is_a_form or not is_terminated:
            return self._texts.spec(texts)
        length = length_bounds(heights)
        if max(heights) == 1:
            length = (1, 1)
        lines = [line for table in tables for line in table]
        if all(map(_INTEGERS.fullmatch, lines)):
            return self._lines_of_numbers(tables, length)
        return {"lines": self._texts.spec(lines), "length": length}

    def _lines_of_numbers(self, tables: Sequence[Sequence[str]], length: tuple[int, int]) -> Spec:
        """They are read as numbers, so that their sizes are kept."""
        grids = [[list(map(read_int, line.split())) for line in table] for table in tables]
        rows = [row for grid in grids for row in grid]
        width = max(map(len, rows))
        if width == 1:
            numbers = [number for [number] in rows]
            return {"lines": self.spec(numbers, Annotation()), "length": length}
        if are_rectangles(grids):
            return self._grid(grids, Annotation()) | {"as": "lines"}
        line = self._series(rows, Annotation())
        have_one_width = all(len(row) == width for row in rows)
        if have_one_width and (len(rows) > 1 or width <= _MOST_FIELDS):
            line["length"] = (width, width)
        return {"lines": line, "length": length}

    def _tree(self, values: Sequence[Any]) -> Spec | None:
        """For lists whose leaves lie at different depths, and not as the fields of a record do."""
        depths = list(map(depth_of, values))
        if not 1 < max(depths) <= _DEEPEST or are_records(values):
            return None
        lengths: list[int] = []
        all_leaves: list[Any] = []
        levels_with_leaves = 0
        level = list(values)
        while level:
            lists = [value for value in level if type(value) is list]
            if are_records(lists):
                return None
            if len(lists) < len(level):
                levels_with_leaves += 1
            all_leaves += [value for value in level if type(value) is not list]
            lengths += map(len, lists)
            level = [item for items in lists for item in items]
        if levels_with_leaves < 2:
            return None
        return {
            "tree": self.spec(all_leaves, Annotation()),
            "depth": (min(*depths, 1), max(depths)),
            "length": (min(*lengths, 1), clamped(max(lengths), *_TREE_LENGTHS)),
        }

    def _lists(self, lists: Sequence[Any], annotation: Annotation) -> Spec:
        if are_records(lists):
            return {"tuple": [self.spec(field, Annotation()) for field in zip(*lists, strict=True)]}
        types = {type(item) for items in lists for item in items}
        if type(lists[0]) is tuple:
            return self._series(lists, annotation.item)
        if not types and not annotation.item.name:
            # The reference will raise on the kind that is wrong.
            return {"any": [self._series(lists, Annotation(name)) for name in ("int", "str")]}
        if types == {list} and are_rectangles(lists, least=1):
            return self._grid(lists, annotation.item.item)
        if types == {str} and are_rectangles(lists):
            return self._grid_of_characters(lists, "strings")
        return self._series(lists, annotation.item)

    def _series(self, lists: Sequence[Any], annotation: Annotation) -> Spec:
        """`annotation` is that of the items."""
        all_items = [item for items in lists for item in items]
        different = distinct(lists)
        spec: Spec = {
            "list": self.spec(all_items, annotation),
            "length": length_bounds(list(map(len, different))),
        }
        if not (self._trusts_form and have_order(lists)):
            return spec
        if id(lists[0]) in self._sorted_ids or are_sorted(different):
            spec["sorted"] = "true"
            if all(len(set(items)) == len(items) for items in different):
                spec["distinct"] = "true"
        elif are_permutations(different):
            spec["distinct"] = "true"
            spec["list"] = {"int": (min(all_items), max(all_items))}
        return spec

    def _grid(self, grids: Sequence[Any], annotation: Annotation) -> Spec:
        cells = [cell for grid in grids for row in grid for cell in row]
        return {"grid": self.spec(cells, annotation), **_grid_shape(grids)}

    def _grid_of_characters(self, grids: Sequence[Sequence[str]], spelling: str) -> Spec:
        alphabet = self._texts.alphabet(row for grid in grids for row in grid)
        cell = {"text": flow(alphabet), "length": (1, 1)}
        return {"grid": cell, **_grid_shape(grids), "as": spelling}


def _as_seen(values: Sequence[Any]) -> Spec:
    """For values that no other range describes."""
    return {"one_of": flow(distinct(values))}


def _decimal_places(values: Sequence[float]) -> int | None:
    """The fewest that spell all of them, and at least one. None if they need many."""
    for places in range(1, _MOST_PLACES + 1):
        if all(round(value, places) == value for value in values):
            return places
    return None


def _are_pictures(tables: Sequence[Sequence[str]]) -> bool:
    """Whether the lines make rectangles of several widths, and are no words."""
    lines = [line for table in tables for line in table]
    characters = "".join(lines)
    has_words = " " in characters and any(map(str.isalnum, characters))
    widths = set(map(len, lines))
    return are_rectangles(tables) and len(widths) > 1 and not has_words


def _grid_shape(grids: Sequence[Any]) -> Spec:
    heights = [len(grid) for grid in grids]
    widths = [len(grid[0]) for grid in grids if grid]
    if all(len(grid[0]) == len(grid) for grid in grids if grid):
        return {"rows": _side_bounds(heights), "columns": "rows"}
    if set(widths) == {2}:  # a list of pairs
        return {"rows": length_bounds(heights), "columns": (2, 2)}
    return {"rows": _side_bounds(heights), "columns": _side_bounds(widths)}


def _side_bounds(sides: Sequence[int]) -> tuple[int, int]:
    if len(set(sides)) == 1 and len(sides) >= _FEWEST_OF_ONE_SIDE:
        return sides[0], sides[0]
    return min(*sides, 1), clamped(max(sides), *_GRID_SIDES)
