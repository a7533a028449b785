"""Functions become lambdas, lose their names, and dissolve into their callers."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from golfcheck.shorten.rewrites.variables import as_binding, bound_in
from golfcheck.shorten.syntax.program import Edit, Program, replacing
from golfcheck.shorten.syntax.trees import (
    assign,
    changed,
    code,
    is_read,
    name_of,
    substituted,
    swapped,
    within,
)

_FUNCTION_VALUES = (ast.Lambda, ast.Name, ast.Attribute)
_LONGEST_BODY = 12  # statements; each branch repeats those that follow it


def _plain_functions(program: Program) -> Iterator[ast.FunctionDef]:
    for node in program.of(ast.FunctionDef):
        if not (node.decorator_list or any(isinstance(n, ast.Yield) for n in ast.walk(node))):
            yield node


def body_to_lambda(program: Program) -> Iterator[Edit]:
    """Branches and assignments fold into the one expression that a lambda may have."""
    for node in _plain_functions(program):
        value = as_expression(node.body)
        if value:
            yield {node: assign(node.name, ast.Lambda(node.args, value))}


def as_expression(block: Sequence[ast.stmt]) -> ast.expr | None:
    """What the statements return, as one expression, if they are simple enough."""
    if len(block) > _LONGEST_BODY:
        return None
    match block:
        case []:
            return ast.Constant(None)
        case [ast.Return(given), *_]:
            return given or ast.Constant(None)
        case [ast.Expr(value)]:
            return value
        case [ast.If(test, body, orelse), *rest]:
            yes = as_expression([*body, *rest])
            no = as_expression([*orelse, *rest])
            return yes and no and ast.IfExp(test, yes, no)
        case [ast.Expr(value), *rest]:
            result = as_expression(rest)
            return result and ast.BoolOp(ast.Or(), [value, result])
        case [ast.Assign([ast.Tuple(targets)], value), *rest] if all(map(name_of, targets)):
            whole = name_of(targets[0])
            picked = {name_of(target): code(f"{whole}[{n}]") for n, target in enumerate(targets)}
            result = as_expression(rest)
            return result and bound_in(substituted(result, picked), whole, value)
        case [first, *rest] if binding := as_binding(first):
            result = as_expression(rest)
            return result and bound_in(result, *binding)
    return None


def unnamed(program: Program) -> Iterator[Edit]:
    """The answer's function needs no name unless it calls itself."""
    match program.tree.body:
        case [*_, ast.Assign([ast.Name(name)], value) as last] if not program.entry:
            if len(program.mentions[name]) == 1 and isinstance(value, _FUNCTION_VALUES):
                yield {last: ast.Expr(value)}


def _calls(name: str, definition: ast.AST, program: Program) -> list[ast.Call]:
    """The calls of a function, if it is not recursive and is used in no other way."""
    uses = [node for node in program.mentions[name] if is_read(node)]
    calls = [c for c in map(program.parent.get, uses) if isinstance(c, ast.Call) and c.func in uses]
    is_recursive = any(definition in program.ancestors(use) for use in uses)
    if len(calls) < len(uses) or is_recursive or name == program.entry:
        return []
    return calls


def _passed(args: ast.arguments, call: ast.Call) -> dict[str, ast.expr]:
    """The value of each parameter in a call."""
    names = [arg.arg for arg in args.args]
    given: list[Any] = list(call.args)
    if given and isinstance(given[-1], ast.Starred):
        rest = given.pop().value
        places = range(len(names) - len(given))
        given += getattr(rest, "elts", [ast.Subscript(rest, ast.Constant(n)) for n in places])
    values = dict(zip(names[::-1], args.defaults[::-1], strict=False))
    values |= dict(zip(names, given, strict=False)) | {k.arg or "": k.value for k in call.keywords}
    return {name: values[name] for name in names if name in values}


def inline_lambdas(program: Program) -> Iterator[Edit]:
    for node in program.of(ast.Lambda):
        holder = program.parent[node]
        edit: Edit = {}
        match holder:
            case ast.Assign([ast.Name(name)]):
                calls = _calls(name, holder, program)
                edit[holder] = []
            case ast.Call() if holder.func is node:
                calls = [holder]
            case _:
                continue
        if calls:
            yield edit | {c: substituted(node.body, _passed(node.args, c)) for c in calls}
        if len(calls) == 1:
            body = node.body
            for name, value in _passed(node.args, calls[0]).items():
                body = bound_in(body, name, value)
            yield edit | {calls[0]: body}


def inline_functions(program: Program) -> Iterator[Edit]:
    """The body of a function goes before the statement that holds its only call."""
    for node in _plain_functions(program):
        calls = _calls(node.name, node, program)
        if len(calls) != 1:
            continue
        passed = _passed(node.args, calls[0])
        same = {name: value for name, value in passed.items() if isinstance(value, ast.Name)}
        body = [assign(name, value) for name, value in passed.items() if name not in same]
        body += _renamed_to(node.body, same)
        last: ast.stmt = body[-1]
        statement = next(filter(program.place.get, program.ancestors(calls[0])))
        if isinstance(statement, ast.Return | ast.Expr) and statement.value is calls[0]:
            yield {node: [], statement: body}
        elif isinstance(last, ast.Return) and last.value:
            yield {node: [], statement: [*body[:-1], statement], calls[0]: last.value}


def _renamed_to(block: list[ast.stmt], names: dict[str, ast.Name]) -> Any:
    return swapped(block, lambda node: isinstance(node, ast.Name) and names.get(node.id))


def promote_helper(program: Program) -> Iterator[Edit]:
    """A function that only starts a helper gives way to it, and the helper gets defaults."""
    for node in program.of(ast.FunctionDef):
        match node.body:
            case [*before, ast.Return(ast.Call(ast.Name(name), given, []))]:
                helpers = [n for n in [*before, *program.tree.body] if _defines(n, name)]
            case _:
                continue
        if not helpers or helpers[0] is node or before not in ([], helpers):
            continue
        helper = helpers[0]
        inner = substituted(getattr(helper, "value", helper), {name: ast.Name(node.name)})
        args = changed(inner.args, defaults=given[len(node.args.args) :])
        new = changed(inner, args=args, name=node.name)
        if isinstance(new, ast.Lambda):
            new = assign(node.name, new)
        yield {helper: [], node: new}


def _defines(statement: ast.AST, name: str) -> bool:
    match statement:
        case ast.FunctionDef(defined) | ast.Assign([ast.Name(defined)], ast.Lambda()):
            return defined == name
    return False


def to_generator(program: Program) -> Iterator[Edit]:
    """A function that builds a list and returns it may yield the items."""
    for node in program.of(ast.FunctionDef):
        last = node.body[-1]
        if not (isinstance(last, ast.Return) and isinstance(last.value, ast.Name)):
            continue
        edit: Edit = {last: []}
        for part in within(*node.body):
            match part:
                case ast.Assign([ast.Name(last.value.id)], ast.List([])):
                    edit[part] = []
                case ast.AugAssign(ast.Name(last.value.id), ast.Add(), ast.Tuple([item])):
                    edit[part] = ast.Expr(ast.Yield(item))
        if len(edit) > 2:
            yield edit


def starred_parameters(program: Program) -> Iterator[Edit]:
    """Parameters that are only ever passed on together become `*a`."""
    for node in program.of(ast.Lambda, ast.FunctionDef):
        names = [arg.arg for arg in node.args.args]
        if len(names) < 2 or node.args.defaults:
            continue
        edit: Edit = {}
        for call in (n for n in ast.walk(node) if isinstance(n, ast.Call)):
            for at in range(len(call.args)):
                run = call.args[at : at + len(names)]
                if list(map(name_of, run)) == names:
                    edit |= replacing(run, ast.Starred(ast.Name(names[0])))
        if edit:
            for place, name in enumerate(names):
                rest = [use for use in program.uses(name, node) if is_read(use) and use not in edit]
                edit |= dict.fromkeys(rest, code(f"{names[0]}[{place}]"))
            yield edit | {node.args: changed(node.args, args=[], vararg=ast.arg(names[0]))}
