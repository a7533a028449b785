"""What a reference's source says about its inputs."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from golfcheck.inputs.constants import Constant, python_tree


class Annotation(NamedTuple):
    """`List[int]` has the name "list", and the item `int`."""

    name: str = ""
    items: "tuple[Annotation, ...]" = ()

    @property
    def item(self) -> "Annotation":
        if not self.items:
            return Annotation()
        return self.items[0]


@dataclass(frozen=True)
class Clues:
    parameters: tuple[tuple[str, Annotation], ...] = ()  # their names and types
    compared: tuple[float, ...] = ()  # the numbers that it compares something with
    texts: tuple[str, ...] = ()


def clues_in(python: bytes, constants: list[Constant]) -> Clues:
    """`python` is empty for a reference in another language."""
    texts = tuple(text for text in constants if isinstance(text, str))
    tree = python_tree(python)
    if not tree:
        return Clues(texts=texts)
    return Clues(_parameters(tree), tuple(_compared(tree)), texts)


def _compared(tree: ast.Module) -> Iterator[float]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare):
            for side in (node.left, *node.comparators):
                if isinstance(side, ast.Constant) and isinstance(side.value, int | float):
                    yield side.value


def _parameters(tree: ast.Module) -> tuple[tuple[str, Annotation], ...]:
    """Those of `solve`, or else of the last function."""
    functions: dict[str, ast.arguments] = {}
    solve = "solve"
    for statement in tree.body:
        match statement:
            case ast.FunctionDef(name, args) | ast.Assign([ast.Name(name)], ast.Lambda(args)):
                functions[name] = args
            case ast.Expr(ast.Lambda(args)):
                functions["solve"] = args
            case ast.Assign([ast.Name("solve")], ast.Name(name)):
                solve = name
    if not functions:
        return ()
    args = functions.get(solve) or list(functions.values())[-1]
    return tuple((arg.arg, _annotation(arg.annotation)) for arg in (*args.posonlyargs, *args.args))


def _annotation(node: ast.expr | None) -> Annotation:
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            if name.lower() in ("sequence", "iterable"):
                return Annotation("list")
            return Annotation(name.lower())
        case ast.Subscript(outer, ast.Tuple(items)):
            return Annotation(_annotation(outer).name, tuple(map(_annotation, items)))
        case ast.Subscript(outer, item):
            return Annotation(_annotation(outer).name, (_annotation(item),))
        case ast.List(items):  # `[int]` is no type, but people write it
            return Annotation("list", tuple(map(_annotation, items)))
    return Annotation()
