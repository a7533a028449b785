"""Small slips of the kind that golfers make. Each kind is one function of a syntax tree's node."""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

Change = tuple[int, int, str]  # the start and end of some text, and what replaces it

# Each operator or name, with those that may be written for it by mistake.
_SWAPS = {
    "+": ["-", "*"],
    "-": ["+"],
    "*": ["+", "//"],
    "/": ["//", "*"],
    "//": ["*", "%", "/"],
    "%": ["//"],
    "**": ["*"],
    "&": ["|", "^"],
    "|": ["&", "^"],
    "^": ["|", "&"],
    "<<": [">>"],
    ">>": ["<<"],
    "and": ["or"],
    "or": ["and"],
    "<": ["<=", ">", "!="],
    "<=": ["<", ">=", "=="],
    ">": [">=", "<", "!="],
    ">=": [">", "<=", "=="],
    "==": ["!=", "<=", ">="],
    "!=": ["==", "<", ">"],
    "&&": ["||"],
    "||": ["&&"],
    "min": ["max"],
    "max": ["min"],
    "any": ["all"],
    "all": ["any"],
    "True": ["False"],
    "False": ["True"],
    "in": ["not in"],
    "not in": ["in"],
}
_OPERATOR = r"\*\*|//|<<|>>|[<>=!]=|&&|\|\||[-+*/%&|^<>]|and|or"
_ASCII_END = 127
_LONGEST_STRING = 200  # characters of one string that get slips
_LONGEST_SHOWN = 40  # characters of code, where a slip is described
_LARGEST_IN_DECIMAL = 10**100  # a larger number may be too long for `str`


@dataclass(frozen=True)
class Mutant:
    """A whole file with one slip, and that slip in words."""

    source: bytes
    change: str


def _parse(source: str | bytes) -> ast.Module | None:
    """The tree of source that compiles, and else None. Golf draws warnings, which are dropped."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<source>", "exec", dont_inherit=True)
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@dataclass(frozen=True)
class _Source:
    """Python source, which is changed by the positions of its tree, so that the rest stays."""

    text: str
    encoding: str
    tree: ast.Module
    lines: tuple[str, ...]
    starts: tuple[int, ...]  # of the lines

    @classmethod
    def of(cls, data: bytes) -> "_Source | None":
        """None if it does not compile on this interpreter."""
        try:
            encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            text = data.decode(encoding)
        except (SyntaxError, ValueError):
            return None
        tree = _parse(data)
        if tree is None:
            return None
        lines = tuple(re.split(r"(?<=\n)|(?<=\r)(?!\n)", text))
        starts = (0, *accumulate(map(len, lines)))
        return cls(text, encoding, tree, lines, starts)

    def span(self, node: Any) -> tuple[int, int]:
        """Where a node starts and ends in the text. The tree counts columns in UTF-8 bytes."""

        def offset(line: int, column: int) -> int:
            before = self.lines[line - 1].encode()[:column].decode(errors="ignore")
            return self.starts[line - 1] + len(before)

        return offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)

    def of_node(self, node: Any) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def spliced(self, start: int, end: int, new: str) -> bytes:
        """The file with `new` in place of a part."""
        return (self.text[:start] + new + self.text[end:]).encode(self.encoding, "backslashreplace")


def mutants(data: bytes) -> Iterator[Mutant]:
    """Each slip in Python source that still compiles."""
    source = _Source.of(data)
    if not source:
        return
    seen = {data}
    for mutation in (_numbers, _operators, _names, _characters, _terms, _statements):
        for node in _nodes_that_run(source.tree):
            for change in mutation(node, source):
                mutated = source.spliced(*change)
                if mutated not in seen and _parse(mutated):
                    seen.add(mutated)
                    yield Mutant(mutated, _described(source.text, *change))


def textual_mutants(source: bytes) -> Iterator[Mutant]:
    """Slips in the numbers and operators of source in any language. Some will not compile."""
    text = source.decode("latin-1")
    for token in re.finditer(rf"(?<![\w.])\d{{1,30}}|(?![ao])(?:{_OPERATOR})", text):
        for new in _slips_of(token[0]):
            mutated = text[: token.start()] + new + text[token.end() :]
            yield Mutant(mutated.encode("latin-1"), _described(text, *token.span(), new))


def _slips_of(token: str) -> list[str]:
    if token.isdigit():
        return list(map(str, _near(int(token))))
    return _SWAPS[token]


def _described(text: str, start: int, end: int, new: str) -> str:
    def brief(piece: str) -> str:
        piece = " ".join(piece.split())
        if len(piece) > _LONGEST_SHOWN:
            return piece[: _LONGEST_SHOWN - 3] + "..."
        return piece

    line = text.count("\n", 0, start) + 1
    column = start - text.rfind("\n", 0, start)
    return f"{line}:{column}: {brief(text[start:end])} becomes {brief(new) or 'nothing'}"


def _nodes_that_run(tree: ast.AST) -> Iterator[ast.AST]:
    """Every node but docstrings, annotations and what is only raised, which change no result.

    Before Python 3.12 the nodes in an f-string have no true positions, so those are left out too.
    """
    pending = [tree]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, ast.JoinedStr | ast.Raise):
            continue
        skipped = (getattr(node, "annotation", None), getattr(node, "returns", None))
        children = [child for child in ast.iter_child_nodes(node) if child not in skipped]
        pending += (child for child in reversed(children) if not _is_docstring(child))


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _near(number: Any) -> list[Any]:
    if isinstance(number, int):
        half: float = number // 2
    else:
        half = number / 2
    return [n for n in dict.fromkeys([number + 1, number - 1, number * 2, half]) if n != number]


def _numbers(node: Any, source: _Source) -> Iterator[Change]:
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        for number in _near(node.value):
            yield *source.span(node), _numeral(number)


def _numeral(number: Any) -> str:
    if number < 0:
        return f"({number})"
    if number == 0:
        return f"{number} "  # `0or` would start an octal number
    if type(number) is int and number > _LARGEST_IN_DECIMAL:
        return hex(number)
    return str(number)


def _operators(node: Any, source: _Source) -> Iterator[Change]:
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
    for left, right in pairwise(operands):
        between = source.span(left)[1], source.span(right)[0]
        found = re.compile(rf"{_OPERATOR}|not\s+in|in").search(source.text, *between)
        if not found:
            continue
        for other in _SWAPS[" ".join(found[0].split())]:
            if other[0].isalpha():
                other = f" {other} "
            yield *found.span(), other


def _names(node: Any, source: _Source) -> Iterator[Change]:
    if isinstance(node, ast.Name | ast.Constant):
        for other in _SWAPS.get(source.of_node(node), ()):
            yield *source.span(node), other


def _characters(node: Any, source: _Source) -> Iterator[Change]:
    """Each character of a string replaced by another of that string, or dropped."""
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)):
        return
    value = node.value
    for place in range(min(len(value), _LONGEST_STRING)):
        own = value[place : place + 1]
        others = (value[n : n + 1] for n in (*range(place + 1, len(value)), *range(place)))
        stranger: Any = chr((ord(own) + 1) % _ASCII_END)
        if isinstance(value, bytes):
            stranger = stranger.encode()
        other = next((other for other in others if other != own), stranger)
        for new in (other, stranger, value[:0]):
            yield *source.span(node), repr(value[:place] + new + value[place + 1 :])  # type: ignore[operator]


def _terms(node: Any, source: _Source) -> Iterator[Change]:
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
        if hasattr(part, "lineno"):  # it is in the source, and was not made here
            yield *source.span(node), f"({source.of_node(part)})"
        else:
            yield *source.span(node), f"({ast.unparse(part)})"


def _statements(node: Any, source: _Source) -> Iterator[Change]:
    needed = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Pass
    if isinstance(node, ast.stmt) and not isinstance(node, needed):
        yield *source.span(node), "pass"
