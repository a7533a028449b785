"""What a reference's source says about its inputs."""

import ast
from dataclasses import dataclass
from typing import NamedTuple

from golfcheck.inputs.constants import Constant, python_tree


class Annotation(NamedTuple):
    """`List[int]` has the name "list", and the item `int`."""

    name: str = ""
    items: "tuple[Annotation, ...]" = ()

    @property
    def item(self) -> "Annotation":
        return self.items[0] if self.items else Annotation()


@dataclass(frozen=True)
class Clues:
    parameters: tuple[tuple[str, Annotation], ...] = ()  # their names and types
    compared: tuple[float, ...] = ()  # the numbers that it compares something with
    texts: tuple[str, ...] = ()


def clues_in(python: bytes, constants: list[Constant]) -> Clues:
    """`python` is empty for a reference in another language."""
    texts = tuple(text for text in constants if isinstance(text, str))
    if not (python and (tree := python_tree(python))):
        return Clues(texts=texts)
    comparisons = (node for node in ast.walk(tree) if isinstance(node, ast.Compare))
    sides = (side for node in comparisons for side in (node.left, *node.comparators))
    values = (side.value for side in sides if isinstance(side, ast.Constant))
    compared = tuple(value for value in values if isinstance(value, int | float))
    return Clues(_parameters(tree), compared, texts)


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
            name = name.lower()
            return Annotation("list" if name in ("sequence", "iterable") else name)
        case ast.Subscript(outer, inner):
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            return Annotation(_annotation(outer).name, tuple(map(_annotation, items)))
        case ast.List(items):  # `[int]` is no type, but people write it
            return Annotation("list", tuple(map(_annotation, items)))
    return Annotation()
