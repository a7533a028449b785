"""Shorter ways to write numbers, texts and tables."""

import ast
import operator
import string
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from math import log
from typing import Any

from golfcheck.shorten.budget import Budget
from golfcheck.shorten.lookups.search import lookup
from golfcheck.shorten.lookups.table import Table
from golfcheck.shorten.syntax.program import Edit, Program
from golfcheck.shorten.syntax.trees import call, code

_ARITHMETIC: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_LONG_NUMBERS = range(10**4, 2**1000)  # which a power or a shift may write in fewer bytes
_EXACT_FLOATS = range(10**3, 10**22)  # from where `1e3` pays
_NEAR_A_POWER = 100
_SECONDS = 5  # for each table, at most: a quick search nearly always ends long before


def number_of(node: ast.expr) -> int | None:
    """The value of plain arithmetic on constants. Nothing else of an answer is ever run here."""
    with suppress(TypeError, ZeroDivisionError):
        match node:
            case ast.Constant(int(value)):
                return value
            case ast.Call(ast.Name("len"), [ast.Constant(str(text))]):
                return len(text)
            case ast.Call(ast.Name("ord"), [ast.Constant(str(text))]):
                return ord(text)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
                return -value
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                return int(_ARITHMETIC[type(op)](number_of(left), number_of(right)))
    return None


def folded(node: ast.expr) -> Any:
    """That value as a node, if there is one."""
    value = number_of(node)
    if value is None:
        return None
    return code(hex(value))


def _values(program: Program, kind: type) -> list[Any]:
    """The constants of a type that are expressions, and not parts of an f-string or a pattern."""
    nodes = [node for node in program.of(ast.Constant) if type(node.value) is kind]
    return [n for n in nodes if not isinstance(program.parent[n], ast.JoinedStr | ast.MatchValue)]


def arithmetic(program: Program) -> Iterator[Edit]:
    if program.bound.isdisjoint({"len", "ord"}):
        sums = {node: folded(node) for node in program.of(ast.BinOp, ast.Call) if folded(node)}
        yield sums
        yield from ({node: value} for node, value in sums.items())
    for node in _values(program, int):
        number = node.value
        if number not in _LONG_NUMBERS:
            continue
        zeros = (number & -number).bit_length() - 1
        if zeros:
            yield {node: code(f"{number >> zeros}<<{zeros}")}
        for base in range(2, 11):
            power = round(log(number, base))
            rest = number - base**power
            if abs(rest) < _NEAR_A_POWER:
                yield {node: code(f"{base}**{power}{rest:+}".removesuffix("+0"))}


def near_values(program: Program) -> Iterator[Edit]:
    for node in _values(program, int):
        if node.value in _EXACT_FLOATS:
            yield {node: ast.Constant(float(node.value))}
    for node in _values(program, float):
        if node.value.is_integer():
            yield {node: ast.Constant(int(node.value))}


def _constants(nodes: list[Any], kind: type) -> list[Any]:
    """Their values, if they are all constants of this type."""
    if all(isinstance(node, ast.Constant) and type(node.value) is kind for node in nodes):
        return [node.value for node in nodes]
    return []


def split_words(program: Program) -> Iterator[Edit]:
    for node in program.of(ast.List):
        words = _constants(node.elts, str)
        if words and " ".join(words).split() == words:
            yield {node: code(f"{' '.join(words)!r}.split()")}


def sequences(program: Program) -> Iterator[Edit]:
    for node in program.of(ast.List, ast.Tuple, ast.Set):
        words = _constants(node.elts, str)
        numbers = _constants(node.elts, int)
        if words:
            yield {node: ast.Constant("".join(words))}
            yield {node: code(f"{' '.join(words)!r}.split()")}
            yield {node: code(f"{'|'.join(words)!r}.split('|')")}
            yield from _woven(words, program.parent[node])
        if numbers and max(numbers) < ord("\x7f"):
            yield {node: ast.Constant(bytes(numbers))}
        rows = [item.elts for item in node.elts if isinstance(item, ast.Tuple | ast.List)]
        if len(rows) == len(node.elts) > 2:
            yield {node: call("zip", *(ast.List(list(c)) for c in zip(*rows, strict=False)))}


def _woven(words: list[str], user: ast.AST) -> Iterator[Edit]:
    """`["no","yes"][c]` becomes a slice of one text, in which the letters take turns."""
    if isinstance(user, ast.Subscript):
        text = "".join(word[n : n + 1] for n in range(max(map(len, words))) for word in words)
        yield {user: code(f"{text!r}[x::{len(words)}]", x=user.slice)}


def symbols(program: Program) -> Iterator[Edit]:
    """A word that only stands for itself becomes a digit or a letter, everywhere at once."""
    words = defaultdict(list)
    for node in _values(program, str):
        words[node.value].append(node)
    numbers = {node.value for node in _values(program, int)}
    for word, nodes in words.items():
        if len(nodes) > 1 and len(word) > 1:
            letter = next((c for c in word + string.ascii_letters if c not in words), word)
            digit = next(n for n in range(len(numbers) + 1) if n not in numbers)
            yield from (dict.fromkeys(nodes, ast.Constant(v)) for v in (letter, digit, 0, 1, 2))


def tables(program: Program) -> Iterator[Edit]:
    """A dict of constants becomes two rows, or what `lookup` finds."""
    for node in program.of(ast.Dict):
        if len(node.keys) < 2 or None in node.keys:
            continue
        rows = call("zip", ast.List(node.keys), ast.List(node.values))
        yield {node: call("dict", rows)}
        yield {node: ast.List(node.keys)}
        yield {node: ast.List(node.values)}
        user = program.parent[node]
        match user:
            case ast.Attribute(_, "items"):
                yield {program.parent[user]: rows}
            case ast.Attribute(_, "values"):
                yield {program.parent[user]: ast.List(node.values)}
            case ast.Subscript(_, key) if key is not node:
                yield from ({user: found} for found in _lookups(node, key))


def keyword_tables(program: Program) -> Iterator[Edit]:
    for node in program.of(ast.Dict):
        words = _constants(node.keys, str)
        if words and all(word.isidentifier() for word in words):
            yield {node: ast.Call(ast.Name("dict"), [], list(map(ast.keyword, words, node.values)))}


def _lookups(table: ast.Dict, key: ast.expr) -> Iterator[ast.expr]:
    words = _constants(table.keys, str)
    keys = tuple(words or _constants(table.keys, int))
    numbers = _constants(table.values, int)
    results = tuple(numbers or _constants(table.values, str))
    if keys and results:
        yield code(_searched(keys, results), x=key)
    if words and numbers:  # where those are a run, the keys in their order give them by `find`
        text = "".join(word for _, word in sorted(zip(numbers, words, strict=True)))
        formula = f"{text!r}.find(x)//{max(map(len, words))}".removesuffix("//1")
        yield code(f"{formula}+{min(numbers)}".removesuffix("+0"), x=key)
    if keys:
        yield ast.Subscript(ast.List(table.values), code(_searched(keys, range(len(keys))), x=key))


@lru_cache(maxsize=256)
def _searched(keys: tuple[Any, ...], values: Sequence[Any]) -> str:
    table = Table({(key,): value for key, value in zip(keys, values, strict=True)})
    return lookup(table, Budget(_SECONDS), quickly=True).expression
