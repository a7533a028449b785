"""The ways to apply one step again and again, and to reach the cells of nested lists.

Each is a guess at what the function does. The counts are guesses too, since a step is often taken
more times than it need be.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations, product
from typing import Any

from golfcheck.shorten.rewrites.constants import number_of
from golfcheck.shorten.syntax.printer import expression
from golfcheck.shorten.syntax.program import Edit, Program
from golfcheck.shorten.syntax.trees import (
    assign,
    code,
    name_of,
    parse,
    reads,
    renamed,
    substituted,
    swapped,
)

# P is the function and G its parameter. K is a counter, and A a name to spare. The step is written
# STEP(what it is applied to), and is taken COUNT times, which is one more than LAST.
_FORMS = (
    "lambda G,K=LAST:-K*G or STEP(P(G,K-1))",
    "lambda G,K=LAST:-K*G or P(STEP(G),K-1)",
    "lambda G,K=-LAST:K*G or P(STEP(G),K+1)",
    "lambda G:[G:=STEP(G)for K in G][LAST]",
    "lambda G:[G:=STEP(G)for K in G*COUNT][-1]",
    "lambda G:[G:=STEP(G)for K in range(COUNT)][-1]",
)
_TWICE = (
    "lambda G,*A:STEP(A or P(G,*G))",
    "lambda G,*A:STEP(A or P(*G))",
    "lambda G:STEP(STEP(G))",
)
# CELL is worked out from G, or from G and A, once they are no longer lists. ROWS is made from G.
_BY_DEPTH = ("lambda G:G*0!=0and[*map(P,ROWS)]or CELL", "lambda G:G*-1and CELL or[*map(P,ROWS)]")
_IN_PAIRS = "lambda G,A=[]:G*0!=0and[*map(P,G,ROWS+A)]or CELL"
_IN_GROUPS = "lambda G:[P(A)for*A,in map(zip,G,ROWS)]or CELL"
_USUAL_COUNTS = (4, 8)  # as of the turns of a grid, once or twice round


@dataclass(frozen=True)
class _Function:
    statement: ast.stmt
    name: str
    args: ast.arguments
    body: Any
    grid: str  # its first parameter
    spare: str

    def rewritten(self, form: str, counter: str = "", **parts: ast.expr) -> Edit:
        """The edit that puts the form in its place."""
        names = {"P": self.name, "G": self.grid, "K": counter or self.spare, "A": self.spare}

        def fill(node: ast.AST) -> Any:
            match node:
                case ast.Call(ast.Name("STEP"), [given]):
                    return substituted(parts["STEP"], {self.grid: swapped(given, fill)})
                case ast.Name(name) | ast.arg(name) if name in names:
                    return renamed(node, names[name])
            return parts.get(name_of(node))

        new = swapped(code(form), fill)
        if isinstance(self.statement, ast.Expr) and self.name not in reads(new):
            return {self.statement: ast.Expr(new)}
        return {self.statement: assign(self.name, new)}


def _functions(program: Program) -> Iterator[_Function]:
    for node in program.tree.body:
        body: ast.AST
        match node:
            case ast.Assign([ast.Name(name)], ast.Lambda(args, body)):
                pass
            case ast.Expr(ast.Lambda(args, body)):
                name = program.fresh()
            case ast.FunctionDef(name, args):
                body = node
            case _:
                continue
        if args.args:
            yield _Function(node, name, args, body, args.args[0].arg, program.fresh(name))


def _steps(function: _Function) -> Iterator[tuple[ast.expr, str, int]]:
    """Each expression that may be the step, with its counter and how often it may be taken."""
    body = function.body
    defaults = function.args.defaults
    counter = ""
    start = 1
    if defaults and (given := number_of(defaults[0])) is not None:
        start = given
        counter = function.args.args[-len(defaults)].arg
    for node in ast.walk(body):
        match node:
            case ast.Call(ast.Name(function.name), [first, *_]) if isinstance(body, ast.BoolOp):
                if isinstance(first, ast.Starred):
                    first = first.value
                yield swapped(body.values[-1], {node: first}.get), counter, abs(start) + 1
            case ast.BoolOp(ast.Or(), [ast.Name(), ast.Call(ast.Name(function.name))]):
                yield swapped(body, {node: ast.Name(function.grid)}.get), "", 2
            case ast.Subscript(ast.ListComp(ast.NamedExpr(ast.Name(name), step), [loop]), index):
                last = number_of(index)
                if name == function.grid and last is not None:
                    yield step, name_of(loop.target), abs(last) + 1
            case ast.For(target, _, [ast.Assign([changing], step)]):
                if function.grid in expression(changing):
                    yield step, name_of(target), _USUAL_COUNTS[0]
            case ast.Call(ast.Name("exec"), [ast.BinOp(ast.Constant(str(text)), _, times)]):
                yield from ((step, "", number_of(times) or 2) for step in _assigned_in(text))


def _assigned_in(text: str) -> Iterator[ast.expr]:
    with suppress(SyntaxError):
        match parse(text).body:
            case [ast.Assign(_, value)]:
                yield from (code(form, x=value) for form in ("x", "x[::-1]", "[*x]", "[*x][::-1]"))


def other_forms(program: Program) -> Iterator[Edit]:
    """Recursion with a counter, a comprehension with `:=`, `exec` of a text, or two calls."""
    for function in _functions(program):
        for step, counter, count in _steps(function):
            yield from (function.rewritten(form, STEP=step) for form in _TWICE)
            counts = [2]
            if count > 2:
                counts = [count, *_USUAL_COUNTS]
            for times in dict.fromkeys(counts):
                for form in _FORMS:
                    form = form.replace("COUNT", str(times)).replace("LAST", str(times - 1))
                    yield function.rewritten(form, counter, STEP=step)
                if counter not in reads(step):
                    yield from _executed(function, step, times)


def _executed(function: _Function, step: ast.expr, times: int) -> Iterator[Edit]:
    """`exec` cannot set a local variable, so the list is changed in place."""
    ways = [("[:]", step)]
    for node in ast.walk(step):
        if isinstance(node, ast.Subscript) and expression(node.slice) in ("::-1", "::~0"):
            ways.append(("[::-1]", swapped(step, {node: node.value}.get)))
    for part, value in ways:
        match value:
            case ast.List([ast.Starred(rows)]):
                value = rows
        text = ast.Constant(f"{function.grid}{part}={expression(value)};")
        yield function.rewritten(f"lambda G:exec(CODE*{times})or G", CODE=text)


def by_depth(program: Program) -> Iterator[Edit]:
    """One comprehension inside another becomes a function that calls itself on rows and cells."""
    for function in _functions(program):
        match function.body:
            case ast.ListComp(ast.ListComp(cell, [inner, *_]), [outer, *_]):
                pass
            case ast.ListComp(_, [outer as inner]):  # it may do to each row what it does to all
                cell = outer.target
            case _:
                continue
        grid = function.grid
        cells = [expression(n) for n in ast.walk(inner.target) if isinstance(n, ast.Name)]
        cells += map(expression, _pops(cell))
        slices = list(_slices_of(grid, function.body))
        slices += [ast.Subscript(ast.Name(grid), ast.Slice(*pop.args)) for pop in _pops(inner.iter)]
        ways = []  # a form, its rows, and what stands for each of the cell's variables
        if len(cells) == 1:
            ways += [(form, outer.iter, {cells[0]: grid}) for form in _BY_DEPTH]
            for rows in slices:
                ways.append((_IN_PAIRS, rows, {cells[0]: f"{grid},{function.spare}"}))
                ways.append((_IN_GROUPS, rows, {cells[0]: f"sum({grid},())"}))
        for rows, (first, second) in product(slices, permutations(cells, 2)):
            ways.append((_IN_PAIRS, rows, {first: grid, second: function.spare}))
        for form, rows, values in ways:
            parts = (node for node in ast.walk(cell) if isinstance(node, ast.Name | ast.Call))
            news = {n: code(values[expression(n)]) for n in parts if expression(n) in values}
            yield function.rewritten(form, CELL=swapped(cell, news.get), ROWS=rows)


def _pops(root: ast.AST) -> Iterator[ast.Call]:
    for node in ast.walk(root):
        match node:
            case ast.Call(ast.Attribute(_, "pop"), [_]):
                yield node


def _slices_of(name: str, root: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(root):
        match node:
            case ast.Subscript(ast.Name(row), ast.Slice()) if row == name:
                yield node
