"""Running a file to find which function is its answer."""

from __future__ import annotations

import _ast
import sys

from . import PYTHON_2
from .script import with_nested, words_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Candidate = tuple[str, Any]  # what a report calls it, and the callable

_MOST_WRAPPERS = 10
_FUTURE_FLAGS = 0x3E000 if PYTHON_2 else 0x1FE0000


def find_functions(code: Any, tree: Any, names: dict[str, Any]) -> tuple[list[Candidate], bool]:
    """Run the file. Returns the functions that it offers, with the answer last, and whether that
    one is a bare expression."""
    bare: list[Candidate] = []
    bound: list[str] = []  # the names of callables, the latest last
    steps = _steps(code, tree)
    for position, (statement, step) in enumerate(steps, 1):
        before = dict(names)
        value = eval(step, names)
        if callable(value):
            known = [name for name in bound if names.get(name) is value]
            # A call such as `register(f)` hands its argument back, and offers nothing by that.
            may_be_echo = isinstance(statement.value, _ast.Call) and position < len(steps)
            if not known:
                bare.append((_on_its_line(statement), value))
            elif not may_be_echo:
                bare.append((known[-1], value))
        for name, item in list(names.items()):
            if not callable(item) or item is before.get(name):
                continue
            if name in bound:
                bound.remove(name)
            if not (isinstance(statement, _ast.ImportFrom) or _is_import(name, item, names)):
                bound.append(name)
    named = [(name, names[name]) for name in bound if callable(names.get(name))]
    own = [(name, item) for name, item in named if _own_code(item, names)]
    if bare:
        return own + bare, True
    # A class with a finaliser is more likely part of a program that prints as it ends.
    aliases = [(name, item) for name, item in named if not hasattr(item, "__del__")]
    return _helpers_first(own, names) or aliases, False


def prints_as_it_loads(tree: Any) -> bool:
    """Whether it calls `print` outside any function, or in one that it calls as a statement."""
    bodies: dict[Any, list[Any]] = {}  # of the functions so far, by name
    pending = list(reversed(getattr(tree, "body", ())))
    while pending:
        statement = pending.pop()
        if isinstance(statement, _ast.FunctionDef):
            bodies[statement.name] = statement.body
        elif isinstance(statement, _ast.ClassDef):
            bodies[statement.name] = []
        elif isinstance(statement, _ast.Expr):
            called = getattr(getattr(statement.value, "func", None), "id", None)
            if called == "print":
                return True
            pending += bodies.pop(called, [])
        elif isinstance(getattr(statement, "body", None), list):
            pending += reversed(statement.body)
    return False


def _on_its_line(statement: Any) -> str:
    what = "lambda" if isinstance(statement.value, _ast.Lambda) else "expression"
    return "the " + what + " on line " + str(statement.lineno)


def _steps(code: Any, tree: Any) -> list[tuple[Any, Any]]:
    """Each statement with its own code, so that what it binds or evaluates to can be seen."""
    if tree is None:
        return [(None, code)]
    path = code.co_filename
    flags = code.co_flags & _FUTURE_FLAGS
    steps: list[tuple[Any, Any]] = []
    body = tree.body
    try:
        for statement in body:
            is_expression = isinstance(statement, _ast.Expr)
            is_constant = is_expression and type(statement.value).__name__ in ("Constant", "Str")
            if is_expression and (steps or not is_constant):  # a docstring must run as one
                step = compile(_ast.Expression(statement.value), path, "eval", flags, True)
            else:
                tree.body = [statement]
                step = compile(tree, path, "exec", flags, True)
            steps.append((statement, step))
    except RuntimeError:  # a tree may be nested less deeply than source may
        return [(None, code)]
    finally:
        tree.body = body
    return steps


def _helpers_first(own: list[Candidate], names: dict[str, Any]) -> list[Candidate]:
    """A helper is a function that another one uses, and that does not use that other in turn."""
    reach = {id(item): _reached_from(item, names) for _, item in own}
    helpers = set()
    for user, reached in reach.items():
        for used in reached.intersection(reach):
            if user not in reach[used]:
                helpers.add(used)
    return sorted(own, key=lambda candidate: id(candidate[1]) not in helpers)


def _reached_from(function: Any, names: dict[str, Any]) -> set[int]:
    """The ids of the function and of all that it uses: by a name, or in a table that has one."""
    reached = set()
    pending = [function]
    while pending:
        item = pending.pop()
        if id(item) in reached:
            continue
        reached.add(id(item))
        code = _own_code(item, names) if callable(item) else None
        if code:
            used = {name for part in with_nested(code) for name in _names_in(part)}
            pending += [names[name] for name in used if name in names]
        elif type(item) in (list, tuple):
            pending += filter(callable, item)
        elif type(item) is dict:
            pending += filter(callable, item.values())
    return reached


def _names_in(code: Any) -> set[str]:
    names = set(code.co_names)
    for constant in code.co_consts:
        if type(constant) is str and {"eval", "exec"}.intersection(code.co_names):
            names.update(words_in(constant))
    return names


def _is_import(name: str, item: Any, names: dict[str, Any]) -> bool:
    """Whether this came by an import that the file's syntax does not show, as in `exec`."""
    module = sys.modules.get(str(getattr(item, "__module__", None)))
    return module is not None and vars(module) is not names and vars(module).get(name) is item


def _own_code(item: Any, names: dict[str, Any]) -> Any:
    """The file's own code behind a callable, also through `cache` or `partial`; or else None."""
    for _ in range(_MOST_WRAPPERS):
        if getattr(item, "__globals__", None) is names:
            return item.__code__
        item = getattr(item, "__wrapped__", None) or getattr(item, "func", None)
    return None
