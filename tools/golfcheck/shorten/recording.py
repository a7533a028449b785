"""The values that a part of an answer sees and gives.

The answer runs with calls around the part. They note its value and those of its atoms: the
variables, some measures of them such as `len(s)`, and the calls and subscripts inside the part.
"""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from golfcheck.shorten.syntax.printer import expression
from golfcheck.shorten.syntax.program import Program
from golfcheck.shorten.syntax.trees import (
    COMPREHENSIONS,
    call,
    changed,
    code,
    is_read,
    reads,
    swapped,
)

Run = Callable[[bytes], list[list[Any]]]
"""The rows that a source notes: the value if an integer or a word, its truth, and the atoms."""

_PARTS = (ast.Call, ast.Subscript, ast.NamedExpr, ast.Compare)
_MEASURES = (
    *(f"{{}}[{index}]" for index in (0, 1, 2, -1)),
    *(f"{name}({{}})" for name in ("len", "sum", "max", "min", "any", "all")),
)
_MOST_NAMES = 12
_MOST_ATOMS = 6
_MOST_MEASURES = 10
_LENGTH_OF_A_MEASURE = 3
_code = cache(code)

NOTES = Path(__file__).with_name("notes.py").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Recording:
    """Each atom has a name that is as long as the search should take it to be."""

    atoms: dict[str, ast.expr]
    rows: list[tuple[Any, ...]]  # the result, and then the atoms' values
    truthy: bool  # so that only the truth of the result matters

    def written_out(self, text: str) -> Any:
        """An expression in the atoms' names, with the atoms for them."""
        return code(text, **self.atoms)


def record(node: ast.expr, program: Program, run: Run, only_truth: bool) -> Recording | None:
    """None unless the node gives integers, words or truth, and its atoms settle which."""
    parts = list(_parts(node))
    own = reads(node)
    size = len(expression(node))
    names = sorted(program.bound - {"*"}, key=lambda name: (name not in own, name))[:_MOST_NAMES]
    measures = [form.format(name) for form, name in product(_MEASURES, names)]
    outside = [_code(text) for text in names + [text for text in measures if len(text) < size]]
    atoms = parts + outside
    source = program.edited({node: _noting(node, parts, outside)})
    rows = [row for row in run(source) if len(row) == len(atoms) + 2]
    truthy = _is_a_test(node, program, only_truth)
    if not rows or not (truthy or {type(row[0]) for row in rows} in ({int}, {str})):
        return None

    columns: dict[tuple[int, ...], ast.expr] = {}
    for place, atom in sorted(enumerate(atoms, 2), key=lambda pair: len(expression(pair[1]))):
        column = tuple(row[place] for row in rows)
        if set(map(type, column)) == {int} and (len(set(column)) > 1 or is_read(atom)):
            columns.setdefault(column, atom)
    ranked = sorted(columns, key=lambda column: not reads(columns[column]) & program.bound <= own)
    known = set(map(expression, parts)) | set(names)
    near = [column for column in ranked if expression(columns[column]) in known][:_MOST_ATOMS]
    far = [column for column in ranked if expression(columns[column]) not in known]
    kept = [*near, *far[:_MOST_MEASURES]] or [(0,) * len(rows)]
    results = [row[0] for row in rows]
    if truthy:
        results = [int(bool(row[1])) for row in rows]
    table = list(dict.fromkeys(zip(results, *kept, strict=True)))
    if len({row[1:] for row in table}) < len(table):
        return None
    named = {}
    for name, column in zip(ascii_uppercase, kept, strict=False):
        if column not in near:
            name *= _LENGTH_OF_A_MEASURE
        named[name] = columns.get(column, ast.Constant(0))
    return Recording(named, table, truthy)


def _parts(node: ast.AST) -> Iterator[ast.expr]:
    """What the search cannot build itself, but may use."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, _PARTS):
            yield child
        if not isinstance(child, (ast.Lambda, ast.JoinedStr, *COMPREHENSIONS)):
            yield from _parts(child)


def _noting(node: ast.expr, parts: list[ast.expr], outside: list[ast.expr]) -> ast.expr:
    """The expression, with the calls that NOTES defines."""

    def noted(part: Any) -> Any:
        if part in parts:
            return call("_part", ast.Constant(parts.index(part)), swapped(changed(part), noted))
        return None

    variables = (changed(_code("lambda:0"), body=atom) for atom in outside)
    return call("_end", call("_begin", ast.Constant(len(parts)), *variables), swapped(node, noted))


def _is_a_test(node: ast.AST, program: Program, only_truth: bool) -> bool:
    """Whether nothing but the truth of the node's value matters."""
    match parent := program.parent[node]:
        case ast.If(test) | ast.While(test) | ast.IfExp(test) if test is node:
            return True
        case ast.comprehension():
            return node in parent.ifs
        case ast.UnaryOp(ast.Not()):
            return True
        case ast.BoolOp(ast.And(), values) if node is not values[-1]:
            return True
        case ast.BoolOp() | ast.IfExp():
            return _is_a_test(parent, program, only_truth)
    return only_truth and isinstance(parent, ast.Return | ast.Lambda)
