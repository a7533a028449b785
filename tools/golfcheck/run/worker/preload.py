"""Loading the modules that a program begins by importing, so that each fork of it need not.

`import re` takes several times as long as a fork. Nothing of the program runs before its first
imports, so they are done as it would have done them.
"""

from __future__ import annotations

import _ast
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Importing these prints nothing, and keeps nothing that is one run's own, as numpy's seed would be.
# `random` seeds itself anew in each fork.
_NAMES = (
    "array base64 bisect calendar cmath collections copy dataclasses datetime decimal difflib "
    "fractions functools heapq itertools json math operator random re statistics string struct "
    "textwrap typing unicodedata zlib"
)
_MODULES = frozenset(_NAMES.split())


def preload(tree: _ast.Module | None) -> None:
    for name in _first_imports(tree) if tree else ():
        if not (name in sys.modules or name in _MODULES):
            return
        try:
            __import__(name)
        except (ImportError, MemoryError):  # the program will meet this itself
            return


def _first_imports(tree: _ast.Module) -> Iterator[str]:
    for statement in tree.body:
        if isinstance(statement, _ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, _ast.ImportFrom) and not statement.level:
            yield str(statement.module)
        else:
            return
