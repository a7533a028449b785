"""Whether code that is not confined may read a file that the cache does not know of.

A confined solution can read only its tool's files. References, hooks and any answer under
--no-sandbox can read anything, so their verdicts are kept only where their source shows that they
do not. The test errs towards yes, which costs only the time to judge again. It is no defence.
"""

import ast
import warnings
from collections.abc import Sequence
from functools import lru_cache

from golfcheck.core.cases import Hooks
from golfcheck.problem.solution import Solution

# These compute from what they are given, and from nothing outside.
_PURE_MODULES = frozenset(
    """
    __future__ abc array base64 binascii bisect calendar cmath collections colorsys contextlib copy
    dataclasses decimal difflib enum fractions functools graphlib hashlib heapq itertools json math
    numbers operator queue random re statistics string struct sys textwrap typing unicodedata zlib
    """.split()  # noqa: SIM905
)
_WAYS_OUT = frozenset(["open", "exec", "eval", "__import__", "__builtins__", "__loader__"])


def may_read_unknown_files(solutions: Sequence[Solution], hooks: Hooks, is_sandboxed: bool) -> bool:
    """`solutions` are all that ran for one verdict."""
    if _python_may_read(hooks.source):
        return True
    return any(_solution_may_read(solution, is_sandboxed) for solution in solutions)


def _solution_may_read(solution: Solution, is_sandboxed: bool) -> bool:
    running = solution.as_it_runs
    if is_sandboxed and not running.is_trusted:
        return False
    if solution.language.is_configured or not solution.language.is_python:
        return True
    return _python_may_read(running.source)


@lru_cache(maxsize=16)  # every answer asks about the same references
def _python_may_read(source: bytes) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # it may be for another version
        return True
    return any(map(_node_may_read, ast.walk(tree)))


def _node_may_read(node: ast.AST) -> bool:
    match node:
        case ast.Import(names):
            return not all(_is_pure(alias.name) for alias in names)
        case ast.ImportFrom(module):
            return not (module and _is_pure(module))
        case ast.Name(name) | ast.Attribute(attr=name):
            return name in _WAYS_OUT
    return False


def _is_pure(module: str) -> bool:
    return module.partition(".")[0] in _PURE_MODULES
