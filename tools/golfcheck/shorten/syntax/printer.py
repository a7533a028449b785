"""A syntax tree as the shortest source that means the same.

python-minifier has a printer too, but it keeps the space in `1 if` and some brackets, and a search
that prints thousands of trees needs one that remembers the branches which they share.
"""

import ast
import re
import string
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from golfcheck.shorten.syntax.literals import QUOTES, escaped, spell

# How tightly an expression binds. One that binds less than its place demands gets brackets.
YIELD, NAMED, TEST, OR, AND, NOT, COMPARE, BIT_OR = range(8)
XOR, BIT_AND, SHIFT, SUM, TERM, UNARY, POWER, AWAIT, ATOM = range(8, 17)

_OPERATORS: dict[type[ast.AST], tuple[str, int]] = {
    ast.Or: ("or", OR), ast.And: ("and", AND), ast.Not: ("not", NOT),
    ast.BitOr: ("|", BIT_OR), ast.BitXor: ("^", XOR), ast.BitAnd: ("&", BIT_AND),
    ast.LShift: ("<<", SHIFT), ast.RShift: (">>", SHIFT), ast.Add: ("+", SUM), ast.Sub: ("-", SUM),
    ast.Mult: ("*", TERM), ast.MatMult: ("@", TERM), ast.Div: ("/", TERM), ast.Mod: ("%", TERM),
    ast.FloorDiv: ("//", TERM), ast.Pow: ("**", POWER),
    ast.UAdd: ("+", UNARY), ast.USub: ("-", UNARY), ast.Invert: ("~", UNARY),
}  # fmt: skip
_COMPARISONS: dict[type[ast.AST], str] = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
_WORD = string.ascii_letters + string.digits + "_"
_NUMBER = re.compile(r"\d+(e\d+)?j?|0x[\da-f]+")


def glue(*pieces: str) -> str:
    """The pieces in a row, with a space only where two tokens would merge."""
    text = ""
    for piece in pieces:
        if _merge(text, piece):
            text += " "
        text += piece
    return text


def _merge(left: str, right: str) -> bool:
    if not (left and right and f"_{left[-1]}{right[0]}".isidentifier()):
        return False
    rest = left.rstrip(_WORD)
    token = left[len(rest) :]
    if not _NUMBER.fullmatch(token) or (rest and f"_{rest[-1]}".isidentifier()):
        return True
    # A keyword may touch a number, unless it reads as more of the number.
    return (token, right[0]) == ("0", "o") or (token[:2] == "0x" and right[0] in "aef")


def expression(node: ast.expr, level: int = TEST) -> str:
    """The expression, for a place that demands this `level` of binding."""
    text, binding = _bound(node)
    if binding >= level:
        return text
    return f"({text})"


def unbracketed(node: ast.expr | None, level: int = TEST) -> str:
    """The expression, if there is one, for a place where a tuple needs no brackets."""
    if node is None:
        return ""
    if isinstance(node, ast.Tuple) and node.elts:
        if len(node.elts) == 1:
            return _items(node.elts, level) + ","
        return _items(node.elts, level)
    return expression(node, level)


def optional(sign: str, node: ast.expr | None) -> str:
    """A part that may be left out, such as a default, with the sign or word before it."""
    if node:
        return glue(sign, expression(node))
    return ""


def _items(nodes: Iterable[ast.expr], level: int = NAMED) -> str:
    return ",".join([expression(node, level) for node in nodes])


@lru_cache(maxsize=2**13)
def _bound(node: ast.expr) -> tuple[str, int]:
    match node:
        case ast.Name(name):
            return name, ATOM
        case ast.Constant(value):
            return spell(value), ATOM
        case ast.BinOp(left, op, right):
            sign, level = _OPERATORS[type(op)]
            if level == POWER:
                return expression(left, AWAIT) + sign + expression(right, UNARY), level
            return expression(left, level) + sign + expression(right, level + 1), level
        case ast.UnaryOp(unary, operand):
            sign, level = _OPERATORS[type(unary)]
            return glue(sign, expression(operand, level)), level
        case ast.BoolOp(logic, values):
            word, level = _OPERATORS[type(logic)]
            return glue(*[p for v in values for p in (word, expression(v, level))][1:]), level
        case ast.Compare(left, ops, others):
            pieces = [expression(left, BIT_OR)]
            for comparison, other in zip(ops, others, strict=True):
                pieces += _COMPARISONS[type(comparison)], expression(other, BIT_OR)
            return glue(*pieces), COMPARE
        case ast.IfExp(test, body, orelse):
            head = expression(body, OR), "if", expression(test, OR)
            return glue(*head, "else", expression(orelse)), TEST
        case ast.Lambda(args, body):
            return glue("lambda", parameters(args), ":", expression(body)), TEST
        case ast.NamedExpr(target, assigned):
            return f"{target.id}:={expression(assigned)}", NAMED
        case ast.Await(awaited):
            return glue("await", expression(awaited, ATOM)), AWAIT
        case ast.Yield(given):
            return glue("yield", unbracketed(given)), YIELD
        case ast.YieldFrom(source):
            return glue("yield from", expression(source)), YIELD
    return _atom(node), ATOM


def _atom(node: ast.expr) -> str:
    match node:
        case ast.Call(func, [ast.GeneratorExp() as only], []):
            return expression(func, ATOM) + expression(only)
        case ast.Call(func, args, keywords):
            return f"{expression(func, ATOM)}({arguments(args, keywords)})"
        case ast.Subscript(value, index):
            return f"{expression(value, ATOM)}[{unbracketed(index, NAMED)}]"
        case ast.Slice(lower, upper, step):
            return optional("", lower) + ":" + optional("", upper) + optional(":", step)
        case ast.Attribute(value, name):
            owner = expression(value, ATOM)
            if owner.isdigit():
                return f"{owner} .{name}"
            return f"{owner}.{name}"
        case ast.Starred(value):
            return "*" + expression(value, BIT_OR)
        case ast.Tuple(items):
            if items:
                return f"({unbracketed(node, NAMED)})"
            return "()"
        case ast.List(items):
            return f"[{_items(items)}]"
        case ast.Set(items):
            return f"{{{_items(items)}}}"
        case ast.Dict(keys, values):
            return "{" + ",".join(map(_entry, keys, values)) + "}"
        case ast.DictComp(key, value, loops):
            return "{" + glue(_entry(key, value), *_loops(loops)) + "}"
        case ast.ListComp(item, loops) | ast.SetComp(item, loops) | ast.GeneratorExp(item, loops):
            ends = {ast.ListComp: "[]", ast.SetComp: "{}", ast.GeneratorExp: "()"}[type(node)]
            return glue(ends[0], expression(item, NAMED), *_loops(loops), ends[1])
        case ast.JoinedStr():
            return min(_f_strings(node), key=len, default="") or ast.unparse(node)
    return ast.unparse(node)


def _entry(key: ast.expr | None, value: ast.expr) -> str:
    if key:
        return f"{expression(key)}:{expression(value)}"
    return "**" + expression(value, BIT_OR)


def _loops(loops: Sequence[ast.comprehension]) -> Iterator[str]:
    for loop in loops:
        if loop.is_async:
            yield "async"
        yield from ("for", unbracketed(loop.target), "in", expression(loop.iter, OR))
        for test in loop.ifs:
            yield from ("if", expression(test, OR))


def _f_strings(node: ast.JoinedStr) -> Iterator[str]:
    """Its spellings that Python 3.11 reads: no field holds a backslash or the outer quote."""
    fields = [expression(n.value) for n in ast.walk(node) if isinstance(n, ast.FormattedValue)]
    for quote in QUOTES:
        if not any(char in field for field in fields for char in f"{quote[0]}\\\n"):
            yield f"f{quote}{_template(node, quote)}{quote}"


def _template(node: ast.expr, quote: str) -> str:
    match node:
        case ast.JoinedStr(parts):
            return "".join(_template(part, quote) for part in parts)
        case ast.FormattedValue(value, conversion, spec):
            field = unbracketed(value)
            if "lambda" in field:  # whose colon would end the field
                field = unbracketed(value, OR)
            if conversion > 0:
                field += f"!{chr(conversion)}"
            if spec:
                field += f":{_template(spec, quote)}"
            if field.startswith("{"):
                field = " " + field
            return "{" + field + "}"
    assert isinstance(node, ast.Constant)
    return escaped(str(node.value), quote).replace("{", "{{").replace("}", "}}")


def arguments(args: Sequence[ast.expr], keywords: Sequence[ast.keyword]) -> str:
    """What stands between the brackets of a call."""
    return ",".join(map(_argument, [*args, *keywords]))


def _argument(node: Any) -> str:
    match node:
        case ast.Starred(value):
            return "*" + expression(value)
        case ast.keyword(None, value):
            return "**" + expression(value)
        case ast.keyword(name, value):
            return f"{name}={expression(value)}"
    return expression(node, NAMED)


def parameters(args: ast.arguments) -> str:
    """The parameters of a function or a lambda."""

    def one(arg: ast.arg, default: ast.expr | None = None) -> str:
        return arg.arg + optional(":", arg.annotation) + optional("=", default)

    positional = args.posonlyargs + args.args
    defaults = [None] * (len(positional) - len(args.defaults)) + args.defaults
    parts = list(map(one, positional, defaults))
    if args.posonlyargs:
        parts.insert(len(args.posonlyargs), "/")
    if args.vararg or args.kwonlyargs:
        parts.append("*")
    if args.vararg:
        parts[-1] += one(args.vararg)
    parts += map(one, args.kwonlyargs, args.kw_defaults)
    if args.kwarg:
        parts.append("**" + one(args.kwarg))
    return ",".join(parts)
