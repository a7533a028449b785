"""Loading and calling an answer as the 2025 Google Code Golf Championship did.

Its verifier imports the file as a module, and judges only what the function returns, once that has
been through JSON.
"""

from __future__ import annotations

import sys

from . import PYTHON_2
from .calling import Caller
from .reduce import Reducer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NAME = "task_with_imports"
_CELL_TYPES = {int, bool}


def compile_file(path: str) -> Any:
    """Compile a file as `import` does, which lets a comment hold bytes that are not UTF-8."""
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", 0, True)


def new_module(path: str) -> Any:
    """Unlike `__main__`, such a module gets its `__builtins__` as a dict."""
    if PYTHON_2:
        module = type(sys)(_NAME)
        module.__file__ = path
        return module
    spec = sys.modules["_frozen_importlib_external"].spec_from_file_location(_NAME, path)
    return sys.modules["_frozen_importlib"].module_from_spec(spec)


class GridCaller(Caller):
    def tree(self, value: Any) -> Any:
        if type(value) in (list, tuple):
            rows = Reducer(self.room, tuples_are_rows=True).rows(value, _CELL_TYPES)
            if rows:  # an ordinary grid, which JSON would not change
                return rows
        tree = Caller.tree(self, value)  # which bounds its size
        json = __import__("json")
        try:
            text = json.dumps(value)
        except Exception:
            return _as_no_grid(tree)
        # The verifier refuses a minus sign, and -0.0 is the one number with one that equals a cell.
        if "-0.0," in text or "-0.0]" in text:
            return _as_no_grid(tree)
        return Caller.tree(self, json.loads(text))

    def outcome(self, value: Any, text: bytes) -> Any:
        """What it prints is no output, but there can still be too much of it."""
        if len(text) <= self.capture.limit:
            text = b""
        return Caller.outcome(self, value, text)


def _as_no_grid(tree: Any) -> Any:
    """The tree, marked as an object of a type that the comparison of grids does not accept."""
    if type(tree) is dict and "reduced" in tree:
        _, _, is_subclass = tree["reduced"]
        if not is_subclass:
            return tree
    return {"reduced": ["no grid in JSON:", tree, False]}
