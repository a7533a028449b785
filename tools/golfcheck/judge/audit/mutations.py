"""Small slips of the kind that golfers make. Each kind is one function of a syntax tree's node."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from golfcheck.judge.audit.syntax import Source, parse

Change = tuple[int, int, str]  # the start and end of some text, and what replaces it

_SWAPS = {
    **{"+": "- *", "-": "+", "*": "+ //", "/": "// *", "//": "* % /", "%": "//", "**": "*"},
    **{"&": "| ^", "|": "& ^", "^": "| &", "<<": ">>", ">>": "<<", "and": "or", "or": "and"},
    **{"<": "<= > !=", "<=": "< >= ==", ">": ">= < !=", ">=": "> <= ==", "==": "!= <= >="},
    **{"!=": "== < >", "&&": "||", "||": "&&", "min": "max", "max": "min"},
    **{"any": "all", "all": "any", "True": "False", "False": "True"},
}
_OPERATOR = r"\*\*|//|<<|>>|[<>=!]=|&&|\|\||[-+*/%&|^<>]|and|or"
_LONGEST_STRING = 200


@dataclass(frozen=True)
class Mutant:
    """A whole file with one slip, and that slip in words."""

    source: bytes
    change: str


def mutants(data: bytes) -> Iterator[Mutant]:
    """Each slip in Python source that still compiles."""
    source, seen = Source.of(data), {data}
    if not source:
        return
    for mutation in (_numbers, _operators, _names, _characters, _terms, _statements):
        for node in _nodes_that_run(source.tree):
            for change in mutation(node, source):
                mutated = source.spliced(*change)
                if mutated not in seen and parse(mutated):
                    seen.add(mutated)
                    yield Mutant(mutated, _described(source.text, *change))


def textual_mutants(source: bytes) -> Iterator[Mutant]:
    """Slips in the numbers and operators of source in any language. Some will not compile."""
    text = source.decode("latin-1")
    for token in re.finditer(rf"(?<![\w.])\d{{1,30}}|(?![ao])(?:{_OPERATOR})", text):
        old = token[0]
        for new in map(str, _near(int(old))) if old.isdigit() else _SWAPS[old].split():
            mutated = text[: token.start()] + new + text[token.end() :]
            yield Mutant(mutated.encode("latin-1"), _described(text, *token.span(), new))


def _described(text: str, start: int, end: int, new: str) -> str:
    def brief(piece: str) -> str:
        piece = " ".join(piece.split())
        return piece if len(piece) <= 40 else piece[:37] + "..."

    line = text.count("\n", 0, start) + 1
    column = start - text.rfind("\n", 0, start)
    return f"{line}:{column}: {brief(text[start:end])} becomes {brief(new) or 'nothing'}"


def _nodes_that_run(tree: ast.AST) -> Iterator[ast.AST]:
    """Every node but docstrings, annotations and what is only raised, which change no result.

    Before Python 3.12 the nodes in an f-string have no true positions, so those are left out too.
    """
    pending = [tree]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, ast.JoinedStr | ast.Raise):
            continue
        skipped = (getattr(node, "annotation", None), getattr(node, "returns", None))
        children = [child for child in ast.iter_child_nodes(node) if child not in skipped]
        pending += (child for child in reversed(children) if not _is_docstring(child))


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _near(number: Any) -> list[Any]:
    half = number // 2 if isinstance(number, int) else number / 2
    return [n for n in dict.fromkeys([number + 1, number - 1, number * 2, half]) if n != number]


def _numbers(node: Any, source: Source) -> Iterator[Change]:
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        for number in _near(node.value):
            spelled = hex(number) if type(number) is int and number > 10**100 else str(number)
            spelled = spelled if number else f"{spelled} "  # `0or` would start an octal number
            yield *source.span(node), f"({spelled})" if number < 0 else spelled


def _operators(node: Any, source: Source) -> Iterator[Change]:
    operands: list[Any] = []
    match node:
        case ast.BinOp():
            operands = [node.left, node.right]
        case ast.AugAssign():
            operands = [node.target, node.value]
        case ast.BoolOp():
            operands = node.values
        case ast.Compare():
            operands = [node.left, *node.comparators]
    for left, right in zip(operands, operands[1:], strict=False):  # noqa: RUF007
        between = source.span(left)[1], source.span(right)[0]
        if found := re.compile(rf"{_OPERATOR}|not\s+in|in").search(source.text, *between):
            others = _SWAPS.get(found[0], "").split() or ["not in" if found[0] == "in" else "in"]
            for other in others:
                yield *found.span(), f" {other} " if other[0].isalpha() else other


def _names(node: Any, source: Source) -> Iterator[Change]:
    if isinstance(node, ast.Name | ast.Constant) and (name := source.of_node(node)) in _SWAPS:
        yield *source.span(node), _SWAPS[name]


def _characters(node: Any, source: Source) -> Iterator[Change]:
    """Each character of a string replaced by another of that string, or dropped."""
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)):
        return
    value = node.value
    for place in range(min(len(value), _LONGEST_STRING)):
        own = value[place : place + 1]
        others = (value[n : n + 1] for n in (*range(place + 1, len(value)), *range(place)))
        successor = chr((ord(own) + 1) % 127)
        stranger = successor if isinstance(value, str) else successor.encode()
        other = next((other for other in others if other != own), stranger)
        for new in (other, stranger, value[:0]):
            yield *source.span(node), repr(value[:place] + new + value[place + 1 :])  # type: ignore[operator]


def _terms(node: Any, source: Source) -> Iterator[Change]:
    """An expression replaced by a part of itself."""
    parts: list[Any] = []
    match node:
        case ast.BinOp():
            parts = [node.left, node.right]
        case ast.UnaryOp():
            parts = [node.operand]
        case ast.IfExp():
            parts = [node.body, node.orelse]
        case ast.BoolOp(values=values):
            rests = (values[:n] + values[n + 1 :] for n in range(len(values)))
            parts = [rest[0] if len(rest) == 1 else ast.BoolOp(node.op, rest) for rest in rests]
        case ast.Compare(ops=[_, _, *_], comparators=[second, *rest]):
            head = ast.Compare(node.left, node.ops[:-1], node.comparators[:-1])
            parts = [head, ast.Compare(second, node.ops[1:], rest)]
        case ast.Subscript(slice=ast.Slice()):
            parts = [node.value]
        case ast.Call(func=ast.Attribute(value=owner)):
            parts = [owner]
        case ast.Call():
            parts = [arg for arg in node.args[:2] if not isinstance(arg, ast.Starred)]
        case ast.comprehension():
            yield from ((*source.span(condition), "(1)") for condition in node.ifs)
    for part in parts:
        yield (
            *source.span(node),
            f"({source.of_node(part) if hasattr(part, 'lineno') else ast.unparse(part)})",
        )


def _statements(node: Any, source: Source) -> Iterator[Change]:
    needed = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Pass
    if isinstance(node, ast.stmt) and not isinstance(node, needed):
        yield *source.span(node), "pass"
