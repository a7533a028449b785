"""Loops become comprehensions, or recursion."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from golfcheck.shorten.rewrites.constants import number_of
from golfcheck.shorten.rewrites.functions import as_expression
from golfcheck.shorten.rewrites.patterns import negate
from golfcheck.shorten.rewrites.variables import as_binding, bound_in, with_default
from golfcheck.shorten.syntax.program import Edit, Program, replacing
from golfcheck.shorten.syntax.trees import (
    assign,
    call,
    changed,
    code,
    name_of,
    reads,
    substituted,
    writes,
)

Loops = list[ast.comprehension]
_LONGEST_BODY = 8  # statements; each branch repeats those that follow it


def _nest(node: ast.stmt) -> tuple[Loops, list[ast.stmt]]:
    """A loop's `for` and `if` clauses, and the statements inside them all."""
    loops: Loops = []
    block = [node]
    while len(block) == 1:
        match block[0]:
            case ast.For(target, source, block, []):
                loops.append(ast.comprehension(target, source, [], 0))
            case ast.If(test, block, []):
                loops[-1].ifs.append(test)
            case other:
                return loops, [other]
    return loops, block


def to_comprehension(program: Program) -> Iterator[Edit]:
    for node in program.of(ast.For):
        loops, (*steps, last) = _nest(node)
        if not loops or not all(map(as_binding, steps)):
            continue
        block, at = program.place[node]
        for name, form, item in _totals(last):
            total = _comprehension(form, item, steps, loops)
            yield {node: ast.AugAssign(ast.Name(name), ast.Add(), total)}
            starts = [s for s in block[:at] if isinstance(s, ast.Assign) and name in writes(s)]
            yield {node: assign(name, total)} | {start: [] for start in starts[-1:]}
        match last, program.after(node):
            case ast.Return(ast.expr() as found), [ast.Return(ast.expr() as default) as end]:
                for value in _finds(loops, found, default):
                    yield replacing([node, end], ast.Return(value))
            case ast.Expr(value), _:
                yield {node: ast.Expr(_comprehension("[*x]", value, steps, loops))}


def _comprehension(form: str, item: ast.expr, steps: list[ast.stmt], loops: Loops) -> Any:
    """`form` is an expression in which x is the items. The steps set variables for each."""
    for binding in filter(None, map(as_binding, reversed(steps))):
        item = bound_in(item, *binding)
    if form == "[*x]":
        return ast.ListComp(item, loops)
    return code(form, x=ast.GeneratorExp(item, loops))


def _totals(last: ast.stmt) -> Iterator[tuple[str, str, ast.expr]]:
    """The variable that a loop builds up, a form that may build it at once, and one item."""
    match last:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [item])):
            yield name, "[*x]", item
        case ast.AugAssign(ast.Name(name), ast.Add(), ast.Tuple([item]) | ast.List([item])):
            yield name, "[*x]", item
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "add"), [item])):
            yield name, "set(x)", item
        case ast.AugAssign(ast.Name(name), ast.Add(), item):
            yield name, "sum(x)", item
            yield name, "''.join(x)", item
        case ast.Assign([ast.Subscript(ast.Name(name), key)], value):
            yield name, "dict(x)", ast.Tuple([key, value])
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("min" | "max" as best), pair)):
            yield from ((name, f"{best}(x)", item) for item in pair if name_of(item) != name)


def _finds(loops: Loops, found: ast.expr, default: ast.expr) -> Iterator[ast.expr]:
    """Expressions for a loop that returns early."""
    yield call("next", ast.GeneratorExp(found, loops), default)
    yield call("next", ast.GeneratorExp(found, loops))
    if loops[-1].ifs:
        *rest, test = loops[-1].ifs
        outer = [*loops[:-1], changed(loops[-1], ifs=rest)]
        yield call("any", ast.GeneratorExp(test, outer))
        yield call("all", ast.GeneratorExp(negate(test), outer))


def over_items(program: Program) -> Iterator[Edit]:
    """A loop over positions becomes one over the items, with `zip` if there are several rows."""
    for clause in program.of(ast.For, ast.comprehension):
        index = name_of(clause.target)
        rows = defaultdict(list)  # by the row's name, and what is added to the index
        for node in ast.walk(program.loop_of(clause)):
            if isinstance(node, ast.Subscript) and reads(node.slice) == {index}:
                shift = number_of(substituted(node.slice, {index: ast.Constant(0)}))
                if name_of(node.value) and shift in (-1, 0, 1):
                    rows[name_of(node.value), shift].append(node)
        names = [index]
        sources = []
        edit: Edit = {}
        for (row, shift), nodes in rows.items():
            start = shift - min(shift for _, shift in rows)
            sources.append(f"{row}[{start}:]".removesuffix("[0:]"))
            edit |= dict.fromkeys(nodes, ast.Name(names[-1]))
            names.append(program.fresh(*names))
        if len(rows) == 1:
            yield edit | {clause.iter: code(sources[0])}
        elif rows:
            edit[clause.target] = code(",".join(names[:-1]))
            yield edit | {clause.iter: code(f"zip({','.join(sources)})")}


def to_recursion(program: Program) -> Iterator[Edit]:
    """A function that is one loop calls itself, with the loop's variables as its parameters."""
    for node in program.of(ast.FunctionDef):
        loop = next((s for s in node.body if isinstance(s, ast.While | ast.For)), None)
        if loop is None or node.decorator_list or loop.orelse or len(loop.body) > _LONGEST_BODY:
            continue
        args = _with_first_values(node.args, node.body[: node.body.index(loop)])
        end = as_expression(program.after(loop))
        if args is None or end is None:
            continue
        state: dict[str, ast.expr] = {arg.arg: ast.Name(arg.arg) for arg in args.args}
        match loop:
            case ast.While(test):
                pass
            case ast.For(ast.Name(item), ast.Name(source) as test) if source in state:
                state[item] = code(f"{source}[0]")
                state[source] = code(f"{source}[1:]")
            case _:
                continue
        for step in _steps(loop.body, state, node.name, args):
            yield {node: assign(node.name, ast.Lambda(args, ast.IfExp(test, step, end)))}
            for function in _without_accumulator(args, test, step, end):
                yield {node: assign(node.name, function)}


def _with_first_values(args: ast.arguments, setup: Sequence[ast.stmt]) -> ast.arguments | None:
    for statement in setup:
        if not isinstance(statement, ast.Assign) or reads(statement.value):
            return None
        for target in statement.targets:
            pairs: Any = [(target, statement.value)]
            if isinstance(target, ast.Tuple):
                pairs = zip(target.elts, getattr(statement.value, "elts", ()), strict=False)
            for name, value in pairs:
                args = with_default(args, name_of(name) or "_", value)
    return args


def _steps(
    block: Sequence[ast.stmt], state: dict[str, ast.expr], function: str, args: ast.arguments
) -> Iterator[ast.expr]:
    """The call that does the rest of the loop after these statements, if it can be written."""
    match block:
        case [] | [ast.Continue(), *_]:
            yield call(function, *(state[arg.arg] for arg in args.args))
        case [ast.Return(ast.expr() as value), *_]:
            yield substituted(value, state)
        case [ast.If(test, body, orelse), *rest]:
            for yes in _steps([*body, *rest], state, function, args):
                for no in _steps([*orelse, *rest], state, function, args):
                    yield _either(substituted(test, state), yes, no)
        case [ast.Assign([ast.Tuple(targets)], ast.Tuple(values)), *rest]:
            new = zip(targets, substituted(values, state), strict=False)
            yield from _steps(rest, state | {name_of(t): v for t, v in new}, function, args)
        case [first, *rest] if binding := as_binding(first):
            name, value = binding
            yield from _steps(rest, state | {name: substituted(value, state)}, function, args)


def _either(test: ast.expr, yes: ast.expr, no: ast.expr) -> ast.expr:
    """A choice, made inside the call if two calls differ in just one argument."""
    match yes, no:
        case ast.Call(ast.Name(one), these), ast.Call(ast.Name(other), those) if one == other:
            pairs = zip(these, those, strict=False)
            choices = {a: ast.IfExp(test, a, b) for a, b in pairs if ast.dump(a) != ast.dump(b)}
            if len(choices) == 1:
                return call(one, *map(choices.get, these, these))
    return ast.IfExp(test, yes, no)


def _without_accumulator(
    args: ast.arguments, test: ast.expr, step: ast.expr, end: ast.expr
) -> Iterator[ast.Lambda]:
    """`f(n-1,t+n)if n else t` becomes `f(n-1)+n if n else 0`."""
    names = [arg.arg for arg in args.args]
    total = name_of(end)
    if not isinstance(step, ast.Call) or total not in names:
        return
    place = names.index(total)
    if place < len(names) - len(args.defaults) or len(step.args) != len(names):
        return
    start = args.defaults[place - len(names)]
    kept = [arg for arg in args.args if arg.arg != total]
    values = [v for n, v in enumerate(args.defaults, len(names) - len(args.defaults)) if n != place]
    again = changed(step, args=step.args[:place] + step.args[place + 1 :])
    update = step.args[place]
    updates = [update]
    if isinstance(update, ast.BinOp):  # the recursion builds it in reverse
        updates.append(ast.BinOp(update.right, update.op, update.left))
    for update in updates:
        body = ast.IfExp(test, substituted(update, {total: again}), start)
        yield ast.Lambda(changed(args, args=kept, defaults=values), body)
