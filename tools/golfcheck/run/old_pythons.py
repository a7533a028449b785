"""The worker's function host, for interpreters that cannot read its annotations."""

import ast
import threading
from functools import cache
from pathlib import Path
from typing import Any

_MODULES = (
    "__init__",
    "calling",
    "chance",
    "channel",
    "finder",
    "functions",
    "imported",
    "reduce",
    "script",
    "versions",
)
_PARSING = threading.Lock()  # some releases of 3.11 fail when two threads parse at once


class _Strip(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> Any:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        return node.value and ast.copy_location(ast.Assign([node.target], node.value), node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        if node.module == "__future__":
            node.names = [ast.alias("absolute_import")]
        return node


def write_worker(folder: Path) -> None:
    """Write the package `worker` into `folder`."""
    (folder / "worker").mkdir()
    for name in _MODULES:
        with _PARSING:
            source = _stripped(name)
        (folder / "worker" / f"{name}.py").write_text(source)


@cache
def _stripped(name: str) -> str:
    tree = ast.parse((Path(__file__).with_name("worker") / f"{name}.py").read_bytes())
    return ast.unparse(_Strip().visit(tree))
