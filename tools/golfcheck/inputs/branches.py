"""Making a Python reference report which way each of its conditions goes."""

import ast
from pathlib import Path
from typing import Any

from golfcheck.inputs.constants import python_tree

_ORDERINGS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_MOST_PLACES = 200  # each takes bits of the number that is sent back for every input


def with_probes(source: bytes, function: str) -> bytes | None:
    """A file whose `solve` says what the function reaches. None if it has no condition."""
    tree = python_tree(source)
    if not tree:
        return None
    if not function.isidentifier():  # the function is a bare expression
        function = "_function_"
        for place, line in enumerate(tree.body):
            if isinstance(line, ast.Expr) and isinstance(line.value, ast.Lambda):
                tree.body[place] = ast.Assign([ast.Name(function)], line.value, lineno=0)
    prober = _Prober()
    try:
        probed = ast.unparse(prober.visit(tree))
    except (RecursionError, ValueError):
        return None
    if not prober.places:
        return None
    probe = Path(__file__).with_name("probe.py").read_text(encoding="utf-8")
    return f"{probe}\nsolve = probing({probed!a}, {function!a})".encode()


class _Prober(ast.NodeTransformer):
    """Wraps each condition in a call to a function of `probe.py`, which returns its value."""

    def __init__(self) -> None:
        self.places = 0

    def generic_visit(self, node: ast.AST) -> ast.AST:
        node = super().generic_visit(node)
        match node:
            case ast.If() | ast.While() | ast.IfExp():
                node.test = self._branch(node.test)
            case ast.comprehension():
                node.ifs = list(map(self._branch, node.ifs))
            case ast.BoolOp():
                node.values[:-1] = map(self._branch, node.values[:-1])
            case ast.Compare(left, [operator], [right]) if isinstance(operator, _ORDERINGS):
                name = ast.Constant(type(operator).__name__)
                return self._call(node, "_compare_", name, left, right)
            case ast.Compare():
                return self._branch(node)
        return node

    def _branch(self, condition: ast.expr) -> ast.expr:
        match condition:
            case ast.Call(ast.Name("_branch_" | "_compare_")):
                return condition
        return self._call(condition, "_branch_", condition)

    def _call(self, original: ast.expr, name: str, *args: Any) -> ast.expr:
        if self.places == _MOST_PLACES:
            return original
        place = ast.Constant(self.places)
        self.places += 1
        return ast.Call(ast.Name(name), [place, *args], [])
