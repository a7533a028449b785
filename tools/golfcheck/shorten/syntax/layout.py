"""Statements on as few lines as can be, with one space for each level of depth."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from golfcheck.shorten.syntax.printer import (
    NAMED,
    arguments,
    expression,
    glue,
    optional,
    parameters,
    unbracketed,
)

Clause = tuple[str, Sequence[ast.stmt]]


def render(block: Iterable[ast.stmt]) -> str:
    """The shortest source for them. Raises ValueError if Python has no way to write it."""
    return "\n".join(_lines(block, 0))


def _lines(block: Iterable[ast.stmt], depth: int) -> list[str]:
    lines: list[str] = []
    joinable = False
    for statement in block:
        simple = _simple(statement)
        if simple is None:
            lines.append(_compound(statement, depth))
        elif joinable and depth:
            lines[-1] += ";" + simple
        else:  # at the margin a new line costs the same as a semicolon, and reads better
            lines.append(" " * depth + simple)
        joinable = simple is not None
    return lines


@lru_cache(maxsize=2**11)
def _compound(node: ast.stmt, depth: int) -> str:
    margin = " " * depth
    lines = [f"{margin}@{expression(d, NAMED)}" for d in getattr(node, "decorator_list", ())]
    if isinstance(node, ast.Match):
        lines.append(margin + glue("match", unbracketed(node.subject), ":"))
        margin += " "
        depth += 1
    for header, body in _clauses(node):
        simple = [text for text in map(_simple, body) if text]
        if len(simple) == len(body):
            lines.append(f"{margin}{header}:{';'.join(simple) or 0}")
        else:
            lines += f"{margin}{header}:", *_lines(body, depth + 1)
    return "\n".join(lines)


def _clauses(node: ast.stmt) -> Iterator[Clause]:
    prefix = ""
    if type(node).__name__.startswith("Async"):
        prefix = "async "
    types = ",".join(map(ast.unparse, getattr(node, "type_params", ())))
    if types:
        types = f"[{types}]"
    match node:
        case ast.If(test, body, orelse):
            yield glue("if", expression(test, NAMED)), body
            if len(orelse) == 1 and isinstance(orelse[0], ast.If):
                first, *rest = _clauses(orelse[0])
                yield from [("el" + first[0], first[1]), *rest]
                return
        case ast.While(test, body):
            yield glue("while", expression(test, NAMED)), body
        case ast.For(target, source, body) | ast.AsyncFor(target, source, body):
            yield glue(f"{prefix}for", unbracketed(target), "in", unbracketed(source)), body
        case ast.FunctionDef(name, args, body) | ast.AsyncFunctionDef(name, args, body):
            returns = optional("->", node.returns)
            yield f"{prefix}def {name}{types}({parameters(args)}){returns}", body
        case ast.ClassDef(name, bases, keywords, body):
            yield f"class {name}{types}({arguments(bases, keywords)})".removesuffix("()"), body
        case ast.With(items, body) | ast.AsyncWith(items, body):
            yield glue(f"{prefix}with", ",".join(map(_context, items))), body
        case ast.Match(_, cases):
            for case in cases:
                yield glue("case", ast.unparse(case.pattern), optional("if", case.guard)), case.body
        case ast.Try(body, handlers) | ast.TryStar(body, handlers):
            yield "try", body
            word = {ast.Try: "except", ast.TryStar: "except*"}[type(node)]
            for handler in handlers:
                header = glue(word, optional("", handler.type))
                if handler.name:
                    header = glue(header, "as", handler.name)
                yield header, handler.body
    for word, field in (("else", "orelse"), ("finally", "finalbody")):
        if block := getattr(node, field, None):
            yield word, block


def _context(item: ast.withitem) -> str:
    return glue(expression(item.context_expr), optional("as", item.optional_vars))


def _value(node: ast.expr) -> str:
    text = unbracketed(node)
    if isinstance(node, ast.Yield | ast.YieldFrom):
        return text[1:-1]
    return text


@lru_cache(maxsize=2**11)
def _simple(node: ast.stmt) -> str | None:
    """The text of a statement that can share a line."""
    match node:
        case ast.Expr(value):
            return _value(value)
        case ast.Assign(targets, value):
            return "=".join([*map(unbracketed, targets), _value(value)])
        case ast.AugAssign(target, op, value):
            sign = expression(ast.BinOp(ast.Name(""), op, ast.Name("")))
            return f"{expression(target)}{sign}={_value(value)}"
        case ast.AnnAssign(target, annotation, given):
            return expression(target) + optional(":", annotation) + optional("=", given)
        case ast.Return(given):
            return glue("return", unbracketed(given))
        case ast.Raise(ast.expr() as error, cause):
            return glue("raise", expression(error), optional("from", cause))
        case ast.Assert(test, message):
            return glue("assert", expression(test), optional(",", message))
        case ast.Delete(targets):
            return glue("del", ",".join(map(expression, targets)))
        case ast.Import() | ast.ImportFrom() | ast.Global() | ast.Nonlocal():
            return ast.unparse(node).replace(", ", ",").replace(" *", "*")
    if hasattr(node, "body") or isinstance(node, ast.Match):
        return None
    return ast.unparse(node)
