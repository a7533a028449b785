"""The range of the values that one parameter has in the written cases."""

import math
import re
from collections.abc import Sequence
from typing import Any

from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.reader import read_int
from golfcheck.core.values import Input, identity, leaves
from golfcheck.inputs.inference.clues import Annotation, Clues
from golfcheck.inputs.inference.shapes import (
    are_permutations,
    are_records,
    are_rectangles,
    are_sorted,
    have_order,
    starts_with_a_count,
)
from golfcheck.inputs.inference.sizes import integer_bounds, length_bounds
from golfcheck.inputs.inference.texts import Spec, TextInference
from golfcheck.rules.ranges.trees import depth_of

_DEEPEST = 8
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
        self._clues, self._trusts_form = clues, trusts_form
        # Two lists that are to be merged are evidence for each other.
        lists = [value for input in inputs for value in input if type(value) is list]
        self._sorted = set(map(id, lists)) if are_sorted(lists) else set()

    def spec(self, values: Sequence[Any], annotation: Annotation) -> Spec:
        values = values or _EXAMPLES.get(annotation.name, _EXAMPLES["int"])
        if tree := self._tree(values):
            return tree
        by_type: dict[type, list[Any]] = {}
        for value in values:
            by_type.setdefault(type(value), []).append(value)
        if int in by_type and (float in by_type or annotation.name == "float"):
            by_type.setdefault(float, []).extend(float(n) for n in by_type[int] if abs(n) < 1e15)
        specs = [self._of_one_type(same, annotation) for same in by_type.values() if same]
        return specs[0] if len(specs) == 1 else {"any": specs}

    def _of_one_type(self, values: Sequence[Any], annotation: Annotation) -> Spec:
        match values[0]:
            case bool():
                return {"one_of": "[false, true]"}
            case int():
                return {"int": integer_bounds(values, self._clues.compared)}
            case float() if all(abs(value) < 1e300 for value in values):
                return self._floats(values)
            case str():
                return self._text(values)
            case list() | tuple() if max(map(depth_of, values)) <= _DEEPEST:
                spec = self._lists(values, annotation)
                return spec if type(values[0]) is list else spec | {"as": "tuple"}
        return as_seen(values)

    def _floats(self, values: Sequence[float]) -> Spec:
        """With as many decimals as the cases have."""
        places = next((n for n in (1, 2, 3) if all(round(v, n) == v for v in values)), None)
        step = 1 / 10 ** (places or 3)
        whole = [int(math.copysign(math.ceil(abs(value)), value)) for value in values]
        bounds = integer_bounds(list(set(whole)), self._clues.compared)
        low: float = min(bounds[0], math.floor(min(values)))
        high = 1 if max(map(abs, values)) <= 1 and len(set(values)) > 2 else bounds[1]
        if low < 0:
            low = max(low, -high) if high == 1 else low
        elif bounds[0] <= 2:
            low = min(step, *values)
        has_step = places and max(-low, high) < 1e9
        return {"float": (low, high)} | ({"step": step} if has_step else {})

    def _text(self, texts: Sequence[str]) -> Spec:
        """Lines of numbers are read as numbers, so that their sizes are kept."""
        is_terminated = all(text.endswith("\n") for text in texts)
        tables = [(text[:-1] if is_terminated else text).split("\n") for text in texts]
        if all(map(starts_with_a_count, tables)):
            return as_seen(texts)  # no range can keep the count true
        lines, heights = [line for table in tables for line in table], set(map(len, tables))
        has_words = any(" " in line for line in lines) and any(map(str.isalnum, "".join(lines)))
        if are_rectangles(tables) and not has_words and len(set(map(len, lines))) > 1:
            return self._grid_of_characters(tables, "lines" if is_terminated else "text")
        if not is_terminated or (len(heights) == 1 < min(len(texts), *heights)):
            return self._texts.spec(texts)  # each line may have its own meaning
        length = (1, 1) if heights == {1} else length_bounds(list(map(len, tables)))
        if not all(map(_INTEGERS.fullmatch, lines)):
            return {"lines": self._texts.spec(lines), "length": length}
        rows = [[list(map(read_int, line.split())) for line in table] for table in tables]
        numbers = [row for table in rows for row in table]
        if (widths := set(map(len, numbers))) == {1}:
            return {"lines": self.spec([n for [n] in numbers], Annotation()), "length": length}
        if are_rectangles(rows):
            return self._grid(rows, Annotation()) | {"as": "lines"}
        line = self._series(numbers, Annotation())
        if len(widths) == 1 and (len(numbers) > 1 or max(widths) < 4):
            line["length"] = (max(widths), max(widths))
        return {"lines": line, "length": length}

    def _tree(self, values: Sequence[Any]) -> Spec | None:
        """For lists whose leaves lie at different depths, and not as the fields of a record do."""
        depths = list(map(depth_of, values))
        if not 1 < max(depths) <= _DEEPEST or are_records(values):
            return None
        level, lengths, leaves, leaf_levels = list(values), list[int](), list[Any](), 0
        while level:
            lists = [value for value in level if type(value) is list]
            if lists and are_records(lists):
                return None
            leaves += [value for value in level if type(value) is not list]
            leaf_levels += len(lists) < len(level)
            lengths += map(len, lists)
            level = [item for items in lists for item in items]
        if leaf_levels < 2:
            return None
        return {
            "tree": self.spec(leaves, Annotation()),
            "depth": (min(*depths, 1), max(depths)),
            "length": (min(*lengths, 1), min(max(*lengths, 3), 10)),
        }

    def _lists(self, lists: Sequence[Any], annotation: Annotation) -> Spec:
        if are_records(lists):
            return {"tuple": [self.spec(field, Annotation()) for field in zip(*lists, strict=True)]}
        types = {type(item) for items in lists for item in items}
        if not (types or annotation.item.name or type(lists[0]) is tuple):
            # The reference will raise on the kind that is wrong.
            return {"any": [self._series(lists, Annotation(name)) for name in ("int", "str")]}
        if type(lists[0]) is list and types == {list} and are_rectangles(lists, least=1):
            return self._grid(lists, annotation.item.item)
        if type(lists[0]) is list and types == {str} and are_rectangles(lists):
            return self._grid_of_characters(lists, "strings")
        return self._series(lists, annotation.item)

    def _series(self, lists: Sequence[Any], item: Annotation) -> Spec:
        items = [item for items in lists for item in items]
        spec: Spec = {"list": self.spec(items, item)}
        different = list({identity(items): items for items in lists}.values())
        spec["length"] = length_bounds(list(map(len, different)))
        if self._trusts_form and have_order(lists):
            if id(lists[0]) in self._sorted or are_sorted(different):
                spec["sorted"] = "true"
                if all(len(set(items)) == len(items) for items in different):
                    spec["distinct"] = "true"
            elif are_permutations(different):
                spec["distinct"] = "true"
                spec["list"] = {"int": (min(items), max(items))}
        return spec

    def _grid(self, grids: Sequence[Any], cell: Annotation) -> Spec:
        cells = [cell for grid in grids for row in grid for cell in row]
        return {"grid": self.spec(cells, cell), **_grid_shape(grids)}

    def _grid_of_characters(self, grids: Sequence[Sequence[str]], spelling: str) -> Spec:
        alphabet = self._texts.alphabet(row for grid in grids for row in grid)
        cell = {"text": flow(alphabet), "length": (1, 1)}
        return {"grid": cell, **_grid_shape(grids), "as": spelling}


def as_seen(values: Sequence[Any]) -> Spec:
    """For values that no other range describes."""
    return {"one_of": flow(list({identity(value): value for value in values}.values()))}


def _grid_shape(grids: Sequence[Any]) -> Spec:
    def bounds(sizes: list[int]) -> tuple[int, int]:
        is_fixed = len(set(sizes)) == 1 and len(sizes) > 2
        return (sizes[0], sizes[0]) if is_fixed else (min(*sizes, 1), min(max(*sizes, 4), 30))

    heights, widths = list(map(len, grids)), [len(grid[0]) for grid in grids if grid]
    are_squares = all(len(row) == len(grid) for grid in grids for row in grid[:1])
    if set(widths) == {2} and not are_squares:  # a list of pairs
        return {"rows": length_bounds(heights), "columns": (2, 2)}
    return {"rows": bounds(heights), "columns": "rows" if are_squares else bounds(widths)}
