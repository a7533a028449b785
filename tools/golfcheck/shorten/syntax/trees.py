"""Reading, making and copying syntax trees. A tree is never changed in place."""

import ast
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NAME_FIELDS: dict[type[ast.AST], str] = {
    ast.Name: "id",
    ast.arg: "arg",
    ast.MatchMapping: "rest",
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef), "name"),
    **dict.fromkeys((ast.ExceptHandler, ast.MatchAs, ast.MatchStar), "name"),
}


def parse(source: str | bytes, mode: str = "exec") -> Any:
    """The tree, without the warnings that golf draws. Raises only SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, mode=mode)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "it is nested too deeply") from None


def code(text: str, **values: ast.expr) -> Any:
    """The tree of an expression, with these values for its names."""
    return substituted(parse(text, "eval").body, values)


def call(function: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function), list(args), [])


def store(name: str) -> ast.Name:
    return ast.Name(name, ast.Store())


def assign(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([store(name)], value)


def name_of(node: ast.AST) -> str:
    """The variable that the node reads or binds. It is empty if there is none."""
    if isinstance(node, ast.alias):
        return (node.asname or node.name).partition(".")[0]
    if type(node) in _NAME_FIELDS:
        return getattr(node, _NAME_FIELDS[type(node)]) or ""
    return ""


def is_target(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del))


def is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and not is_target(node)


def within(*roots: ast.AST) -> Iterator[ast.AST]:
    for root in roots:
        yield from ast.walk(root)


def reads(*roots: ast.AST) -> set[str]:
    return {name_of(node) for node in within(*roots) if is_read(node)}


def writes(*roots: ast.AST) -> set[str]:
    return {name_of(node) for node in within(*roots) if not is_read(node)} - {""}


def in_order(*roots: ast.AST) -> Iterator[ast.AST]:
    """The nodes as Python comes to their ends, less the bodies of lambdas, which it passes by."""
    for node in roots:
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Lambda():
                children = [node.args]
            case ast.Assign() | ast.NamedExpr():
                children.sort(key=lambda child: child is not node.value)
            case ast.For() | ast.comprehension():
                children.sort(key=lambda child: child is not node.iter)
            case _ if isinstance(node, COMPREHENSIONS):
                children.sort(key=lambda child: not isinstance(child, ast.comprehension))
        yield from in_order(*children)
        yield node


def changed(node: Node, **fields: Any) -> Node:
    """A copy of the node with other values in some fields."""
    copy = type(node).__new__(type(node))
    vars(copy).update(vars(node), **fields)
    return copy


def renamed(node: Node, name: str) -> Node:
    return changed(node, **{_NAME_FIELDS.get(type(node), "asname"): name})


def swapped(node: Any, swap: Callable[[Any], Any]) -> Any:
    """A copy of the node, or list of nodes, with whatever `swap` gives in place of its parts."""
    if isinstance(node, list):
        return [swapped(item, swap) for item in node]
    if not isinstance(node, ast.AST):
        return node
    return swap(node) or changed(node, **{k: swapped(v, swap) for k, v in ast.iter_fields(node)})


def substituted(node: Any, values: Mapping[str, ast.expr]) -> Any:
    """The node, or list of nodes, with expressions in place of the names that it reads."""
    return swapped(node, lambda part: is_read(part) and values.get(part.id))


def is_same(one: bytes, other: bytes) -> bool:
    """Whether two sources are one program. Even a blank line can displace a coding comment."""
    try:
        return one == other or ast.dump(parse(one)) == ast.dump(parse(other))
    except SyntaxError:
        return False
