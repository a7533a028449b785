"""Doing without a variable, and making one for what is written more than once."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from golfcheck.shorten.syntax.printer import expression
from golfcheck.shorten.syntax.program import Edit, Program
from golfcheck.shorten.syntax.trees import (
    FUNCTIONS,
    assign,
    changed,
    in_order,
    is_read,
    is_target,
    name_of,
    reads,
    store,
    substituted,
    swapped,
)

_WORTH_A_NAME = (ast.Name, ast.Constant, ast.Attribute, ast.Call, ast.Subscript, ast.BinOp)
_COST_OF_A_NAME = 3  # bytes: `x=` and a separator


def inline(program: Program) -> Iterator[Edit]:
    for node in program.of(ast.Assign):
        name = name_of(node.targets[0])
        if len(node.targets) > 1 or name in ("", program.entry):
            continue
        uses = [use for use in program.uses(name, program.scope(node)) if use not in node.targets]
        if all(map(is_read, uses)):
            if not any(node in program.ancestors(use) for use in uses):
                yield {node: []} | dict.fromkeys(uses, node.value)
            continue
        # It has other values at other times, so this one goes only as far as the next.
        later = [use for use in in_order(*program.after(node)) if name_of(use) == name]
        reached = list(takewhile(is_read, later))
        if reached:
            yield {node: []} | dict.fromkeys(reached, node.value)


def walrus(program: Program) -> Iterator[Edit]:
    """An assignment moves into the first expression that reads it."""
    for node in program.of(ast.Assign, ast.AugAssign):
        if binding := as_binding(node):
            name, value = binding
            uses = _reading(name, in_order(*program.after(node)[:2]))
            if uses:
                yield {node: [], uses[0]: ast.NamedExpr(store(name), value)}


def _reading(name: str, nodes: Iterator[ast.AST]) -> list[ast.AST]:
    return [node for node in nodes if name_of(node) == name and is_read(node)]


def as_binding(statement: ast.AST) -> tuple[str, ast.expr] | None:
    """The variable that a statement sets, and its new value."""
    match statement:
        case ast.Assign([ast.Name(name)], value):
            return name, value
        case ast.AugAssign(ast.Name(name), ast.Add(), ast.Tuple(items)):
            return name, ast.BinOp(ast.Name(name), ast.Add(), ast.List(items))
        case ast.AugAssign(ast.Name(name), op, value):
            return name, ast.BinOp(ast.Name(name), op, value)
    return None


def bound_in(body: ast.expr, name: str, value: ast.expr) -> Any:
    """An expression that does `name=value` and then `body`, in the fewest words."""
    uses = _reading(name, in_order(body))
    is_repeated = len(_reading(name, ast.walk(body))) > 1
    if uses and is_repeated and len(expression(value)) > 1:
        return swapped(body, {uses[0]: ast.NamedExpr(store(name), value)}.get)
    return substituted(body, {name: value})


def _repeats(program: Program) -> Iterator[list[Any]]:
    """Each group of equal expressions that is long enough to gain by a name."""
    groups = defaultdict(list)
    for node in program.of(*_WORTH_A_NAME, ast.Compare, ast.List, ast.Tuple):
        if not (
            is_target(node) or isinstance(program.parent[node], ast.JoinedStr | ast.MatchValue)
        ):
            groups[expression(node)].append(node)
    for text, nodes in groups.items():
        if (len(nodes) - 1) * (len(text) - 1) >= _COST_OF_A_NAME:
            yield nodes


def shared_values(program: Program) -> Iterator[Edit]:
    """A repeated expression is named where it first runs, before that, or as a default."""
    name = program.fresh()
    for nodes in _repeats(program):
        edit: Edit = dict.fromkeys(nodes, ast.Name(name))
        shared = [n for n in program.ancestors(nodes[0]) if n in program.ancestors(nodes[-1])]
        first: Any = next((node for node in in_order(shared[0]) if node in edit), nodes[0])
        yield edit | {first: ast.NamedExpr(store(name), first)}
        for statement in filter(program.place.get, program.ancestors(first)):
            yield edit | {statement: [assign(name, changed(first)), statement]}
        for function in [n for n in shared if isinstance(n, FUNCTIONS)][:1]:
            yield edit | {function.args: with_default(function.args, name, changed(first))}


def with_default(args: ast.arguments, name: str, value: ast.expr) -> ast.arguments:
    return changed(args, args=[*args.args, ast.arg(name)], defaults=[*args.defaults, value])


def defaults(program: Program) -> Iterator[Edit]:
    """A first value becomes a default, which may leave the body one line."""
    for function in program.of(ast.FunctionDef):
        args = function.args
        moved: Edit = {}
        for statement in function.body:
            if not isinstance(statement, ast.Assign):
                continue
            names = [name_of(target) for target in statement.targets]
            if all(names) and reads(statement.value).isdisjoint(program.bound):
                for name in names:
                    args = with_default(args, name, statement.value)
                moved[statement] = []
                yield {function.args: args} | moved
