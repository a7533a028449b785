"""Loading and calling an answer as the 2025 Google Code Golf Championship did.

Its verifier imports the file as a module, and judges only what the function returns, once that has
been through JSON.
"""

from __future__ import annotations

import sys
from itertools import chain

from . import PYTHON_2
from .calling import Caller

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NAME = "task_with_imports"
_ROWS, _CELLS = frozenset([list, tuple]), frozenset([int, bool])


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
        rows = not PYTHON_2 and self._rows(value)
        if rows:
            return {"rows": rows}
        tree = Caller.tree(self, value)  # which bounds its size
        json = __import__("json")
        try:
            text = json.dumps(value)
        except Exception:
            text = None
        # The verifier refuses a minus sign, and -0.0 is the one number with one that equals a cell.
        if text is None or "-0.0," in text.replace("]", ","):
            is_marked = type(tree) is dict and "reduced" in tree and not tree["reduced"][2]
            return tree if is_marked else {"reduced": ["no grid in JSON:", tree, False]}
        return Caller.tree(self, json.loads(text))

    def _rows(self, value: Any) -> Any:
        """An ordinary grid as a line of hex for each row, which is far quicker than JSON."""
        if type(value) not in _ROWS or not _ROWS.issuperset(map(type, value)):
            return None
        fits = len(value) + sum(map(len, value)) < self.capture.limit // 2
        if not (fits and _CELLS.issuperset(map(type, chain.from_iterable(value)))):
            return None
        try:
            return list(map(bytes.hex, map(bytes, value)))
        except ValueError:
            return None

    def outcome(self, value: Any, text: bytes) -> Any:
        """What it prints is no output."""
        return Caller.outcome(self, value, text if len(text) > self.capture.limit else b"")
