"""The engine that matches the lines of tips.txt. The top of that file explains their notation."""

import ast
import builtins
import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from golfcheck.shorten.rewrites.constants import folded
from golfcheck.shorten.syntax.printer import expression
from golfcheck.shorten.syntax.program import Edit, Program, flattened, replacing
from golfcheck.shorten.syntax.trees import (
    COMPREHENSIONS,
    changed,
    is_read,
    name_of,
    parse,
    renamed,
    substituted,
    within,
)

Bindings = dict[Any, Any]  # by a placeholder's letter, or by the type of its node

_PARTIAL = (ast.Starred, ast.Slice)  # which cannot stand alone
_FITS: dict[str, Callable[[Any], bool]] = {
    **dict.fromkeys("ABCDE", lambda n: isinstance(n, ast.expr) and type(n) not in _PARTIAL),
    **dict.fromkeys("FXYZ", lambda n: type(n) is ast.Name),
    **dict.fromkeys("KL", lambda n: type(n) is ast.Constant),
    **dict.fromkeys("MN", lambda n: type(n) is ast.Constant and type(n.value) is int),
    **dict.fromkeys("TU", lambda n: type(n) in (ast.Assign, ast.AugAssign, ast.Expr)),
    "P": lambda n: True,
}
_RUNS = ("R", "S")
_ANY_OPERATOR = (ast.MatMult, ast.Is, ast.IsNot)  # how @, ? and $ are parsed
_ANY_COMPREHENSION = (ast.GeneratorExp, ast.ListComp)
_STAND_INS: dict[type, Any] = {
    ast.GeneratorExp: _ANY_COMPREHENSION,
    ast.Name: (ast.Name, ast.Attribute),
}
_PAIRS = {ast.Eq: ast.NotEq, ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.In: ast.NotIn, ast.Is: ast.IsNot}
_MIRRORED: dict[Any, Any] = {ast.Eq: ast.Eq, ast.NotEq: ast.NotEq, ast.Lt: ast.Gt, ast.Gt: ast.Lt}
_OPPOSITE: dict[Any, Any] = _PAIRS | {b: a for a, b in _PAIRS.items()}


@dataclass(frozen=True)
class Rewrite:
    """`tip` is how a step is listed for the user. tips.txt explains the three marks."""

    tip: str
    propose: Callable[[Program], Iterator[Edit]]
    exact: bool = False
    late: bool = False
    python2: bool = False


def sections() -> Iterator[tuple[str, list[str], list[str]]]:
    """Each heading of the table, with its marks and its lines."""
    table = Path(__file__).with_name("tips.txt").read_text(encoding="utf-8")
    for tip, marks, lines in re.findall(r"(?m)^\[(.+)\]([ \w]*)\n((?:.+\n)+)", table):
        yield tip, marks.split(), lines.splitlines()


def tips() -> Iterator[Rewrite]:
    for tip, marks, lines in sections():
        yield Rewrite(tip, partial(edits, lines), **dict.fromkeys(marks, True))


@cache
def _rows_of(line: str) -> list["Row"]:
    text = codecs.decode(line.partition("  # ")[0], "unicode_escape")
    text = text.replace("?", " is ").replace("$", " is not ")
    text, _, renewals = text.partition(" with ")
    before, after = re.split(" <?-> ", text)
    rows = [Row(before, after, renewals)]
    if " <-> " in text:
        rows.append(Row(after, before, renewals))
    return rows


class Row:
    """Its sides are statements, or else one expression, or the target and source of a `for`."""

    def __init__(self, before: str, after: str, renewals: str) -> None:
        self.before = parse(before).body
        self.after = [node for node in parse(after).body if type(node) is not ast.Pass]
        self.renewals = parse(renewals).body
        self.builtins = vars(builtins).keys() & re.findall(r"(?<![.\w])\w+", f"{before} {after}")
        self.is_clause = before.endswith(":...")
        self.is_expression = [*map(type, self.before + self.after)] == [ast.Expr] * 2
        self.is_expression &= len(self.after) == 1
        if self.is_clause:
            self.before = [self.before[0].target, self.before[0].iter]
            self.after = [self.after[0].target, self.after[0].iter]
        elif self.is_expression:
            self.before = [self.before[0].value]
            self.after = [self.after[0].value]
        self.words = _words(*self.before) - {*_FITS, *_RUNS, *_ANY_OPERATOR}
        self.words -= {*_MIRRORED, ast.Expr, ast.GeneratorExp, ast.Load, ast.Store, ast.arguments}


def _words(*roots: ast.AST) -> set[Any]:
    """The names and the types of nodes, by which most rows are seen at once not to fit."""
    return {name_of(node) or getattr(node, "attr", type(node)) for node in within(*roots)}


_words_of_tree = lru_cache(1)(_words)


def edits(lines: Sequence[str], program: Program) -> Iterator[Edit]:
    for row in flattened(map(_rows_of, lines)):
        is_hidden = row.builtins & program.bound  # the program may have its own `list`
        if is_hidden or not row.words <= _words_of_tree(program.tree):
            continue
        for old in _places(row, program):
            found: Bindings = {}
            if _matches(row.before, old, found):
                yield _edit(row, old, found, program)


def _places(row: Row, program: Program) -> Iterator[list[Any]]:
    """The runs of nodes that the row might fit."""
    shape = row.before[0]
    if row.is_clause:
        yield from ([loop.target, loop.iter] for loop in program.of(ast.For, ast.comprehension))
    elif not row.is_expression:
        for block, at in program.place.values():
            if _placeholder(row.before[-1]) in _RUNS:
                yield block[at:]
            else:
                yield block[at : at + len(row.before)]
    elif type(shape) is ast.BoolOp:  # `a and b` is also a part of `a and b and c`
        width = len(shape.values)
        for chain in program.of(ast.BoolOp):
            for at in range(len(chain.values) - width + 1):
                yield [ast.BoolOp(chain.op, chain.values[at : at + width])]
    else:
        kinds = _STAND_INS.get(type(shape), [type(shape)])
        yield from ([node] for node in program.of(*kinds))


def _edit(row: Row, old: list[Any], found: Bindings, program: Program) -> Edit:
    new = _filled(row.after, found, program)
    edit: Edit = {}
    for renewal in _filled(row.renewals, found, program):
        home = program.scope(old[0])
        if row.is_clause:
            home = program.loop_of(program.parent[old[0]])
        elif isinstance(old[0], (ast.For, *COMPREHENSIONS)):
            home = old[0]
        for use in program.uses(name_of(renewal.targets[0]), home):
            if is_read(use):
                edit[use] = renewal.value
            elif is_read(renewal.value):
                edit[use] = renamed(use, renewal.value.id)
    if edit:
        new = substituted(new, {name_of(use): edit[use] for use in edit if is_read(use)})
    if old[0] not in program.parent:  # a part of a chain
        old = old[0].values
        chain = program.parent[old[0]]
        if old == chain.values:
            return {chain: new[0]}
        return replacing(old, *new)
    if row.is_clause or row.is_expression:
        return edit | dict(zip(old, new, strict=True))
    return edit | replacing(old, *new)


def _placeholder(part: Any) -> str:
    """The name that a part of a row consists of, which may be a placeholder's letter."""
    match part:
        case ast.Name(name) | ast.Expr(ast.Name(name)) | ast.alias(name) | str(name):
            return name
        case ast.arguments(args=[ast.arg("P")]):
            return "P"
    return ""


def _matches(pattern: Any, node: Any, found: Bindings) -> bool:
    """What does not fit may do so in other words: `b>a` for `a<b`, or `math.sqrt` for `sqrt`."""
    before = dict(found)
    if _fits(pattern, node, found):
        return True
    match node:
        case ast.Compare(left, [op], [right]) if type(op) in _MIRRORED:
            node = ast.Compare(right, [_MIRRORED[type(op)]()], [left])
        case ast.Attribute(ast.Name("math" | "sys" | "functools" | "collections"), name):
            node = ast.Name(name)
        case _:
            return False
    found.clear()
    found.update(before)
    return _fits(pattern, node, found)


def _fits(pattern: Any, node: Any, found: Bindings) -> bool:
    kind = type(pattern)
    letter = _placeholder(pattern)
    if letter in _FITS and (kind is not ast.Expr or letter in "TU"):
        if type(node) in (str, ast.alias):  # as the name of a function or a module is
            node = ast.Name(_placeholder(node))
        if not _FITS[letter](node):
            return False
        earlier: Any = found.setdefault(letter, node)
        return earlier is node or expression(earlier) == expression(node)
    if kind in _ANY_OPERATOR:
        return type(found.setdefault(kind, node)) is type(node)
    if kind is ast.GeneratorExp and type(node) in _ANY_COMPREHENSION:
        found.setdefault(kind, node)
    elif kind is not type(node):
        return False
    if kind is list:
        return _all_match(pattern, node, found)
    if not isinstance(pattern, ast.AST):
        return bool(pattern == node)
    fields = ast.iter_fields(pattern)
    return all(key == "ctx" or _matches(part, getattr(node, key), found) for key, part in fields)


def _all_match(pattern: list[Any], nodes: list[Any], found: Bindings) -> bool:
    for at, item in enumerate(pattern):
        if _placeholder(item) in _RUNS:
            end = len(nodes) - len(pattern[at + 1 :])
            found[_placeholder(item)] = nodes[at:end]
            fewest = isinstance(item, ast.stmt)  # a block is never empty
            return end - at >= fewest and _all_match(pattern[at + 1 :], nodes[end:], found)
        if at == len(nodes) or not _matches(item, nodes[at], found):
            return False
    return len(pattern) == len(nodes)


def _filled(template: Any, found: Bindings, program: Program) -> Any:
    def fill(part: Any) -> Any:
        letter = _placeholder(part)
        match part:
            case list():
                return flattened(map(fill, part))
            case str() if letter in found:
                return found[letter].id
            case ast.Expr() if letter in "ABCDE":
                return ast.Expr(fill(part.value))
            case _ if letter in found:
                return found[letter]
            case ast.Name("V"):
                return ast.Name(program.fresh())
            case ast.MatMult() | ast.Is() | ast.IsNot():
                return found[type(part)]
            case ast.Call(ast.Name("fold"), [formula]):
                return folded(fill(formula)) or fill(formula)
            case ast.Call(ast.Name("negate"), [test]):
                return negate(fill(test))
            case ast.Call(ast.Name("text"), code):
                return ast.Constant(_text(fill(code), program))
            case ast.AST():
                new = changed(part, **{key: fill(value) for key, value in ast.iter_fields(part)})
                return _simplified(new, found)
        return part

    return fill(template)


def _simplified(node: Any, found: Bindings) -> Any:
    """A new node with its constant texts put together, and in the brackets that were matched."""
    match node:
        case ast.BinOp(ast.Constant(str(left)), ast.Add(), ast.Constant(str(right))):
            return ast.Constant(left + right)
        case ast.Call(ast.Name("percent"), [ast.Constant(str(text))]):
            return ast.Constant(re.sub(r"{\d?}", "%s", text))
        case ast.FormattedValue(ast.Constant(value), _, None):
            return ast.Constant(str(value))
        case ast.GeneratorExp(item, loops):
            return changed(found.get(ast.GeneratorExp, node), elt=item, generators=loops)
    return node


def _text(block: list[Any], program: Program) -> str:
    """A name, or statements in such a way that more of them can follow."""
    if name_of(block[0]):
        return name_of(block[0])
    if any(hasattr(statement, "body") for statement in block):
        return program.written(block).decode() + "\n"
    return "".join(program.written([statement]).decode() + ";" for statement in block)


def negate(test: ast.expr) -> ast.expr:
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            return operand
        case ast.Compare(left, [op], others):
            return ast.Compare(left, [_OPPOSITE[type(op)]()], others)
    return ast.UnaryOp(ast.Not(), test)
