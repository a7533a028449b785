"""What `python file.py` sets up before it runs the file."""

from __future__ import annotations

import _ast
import sys

from . import PYTHON_2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType, ModuleType
    from typing import Any

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_HIGHEST_LIMIT = 2**31 - 1  # on recursion, that the interpreter takes
_PROBED_LIMIT = 100
_PROBE = compile(
    "def down(n):\n try: return down(n + 1)\n except RuntimeError: return n\ndepth = down(2)",
    "<probe>",
    "exec",
)


def compile_file(path: str) -> Any:
    """Compile a file as the interpreter does, which is stricter than `compile` on its bytes."""
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", 0, True)
    line = _line_with_a_stray_byte(source)
    if line:
        stray = SyntaxError("a byte that is not UTF-8, and no encoding declared")
        stray.filename = path
        stray.lineno = line
        raise stray
    return code


def _line_with_a_stray_byte(source: bytes) -> int | None:
    if source.startswith(_BYTE_ORDER_MARK) or _declares_encoding(source):
        return None
    try:
        source.decode("ascii" if PYTHON_2 else "utf-8")
    except UnicodeDecodeError as error:
        return source.count(b"\n", 0, error.start) + 1
    return None


def _declares_encoding(source: bytes) -> bool:
    """That takes a comment on one of the first two lines, with no code before it."""
    for line in source.split(b"\n", 2)[:2]:
        if line.strip() and not line.lstrip().startswith(b"#"):
            return False
        if b"coding:" in line or b"coding=" in line:
            return True
    return False


def syntax_tree(path: str) -> Any:
    """Of a file that compiles. None if it is nested too deeply for that."""
    try:
        with open(path, "rb") as file:
            return compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST, True)
    except RuntimeError:
        return None


def with_nested(code: CodeType) -> Iterator[CodeType]:
    """Compiled code, and that of every function in it."""
    pending = [code]
    while pending:
        code = pending.pop()
        yield code
        pending += [constant for constant in code.co_consts if type(constant) is type(code)]


def words_in(text: str) -> list[str]:
    """What would be names if the text were code. Importing `re` would make every fork dearer."""
    return "".join(c if c.isalnum() or c == "_" else " " for c in text).split()


def new_main(path: str, name: str = "__main__") -> ModuleType:
    """A module like the `__main__` that a new interpreter runs `path` in."""
    module = type(sys)(name)
    names = vars(module)
    for key, value in vars(sys.modules["__main__"]).items():
        if key.startswith("__"):
            names[key] = value
    names.update(__name__=name, __file__=path)
    if not PYTHON_2:
        loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
        names.update(__cached__=None, __loader__=loader(name, path))
    return module


def hide_frames(more: int, depth: int) -> None:
    """Keep the worker's own frames from counting against the answer's recursion limit.

    The answer's `exec` comes `more` calls below this one. It may really go `depth` times as deep
    as the limit that it sees or sets.
    """
    get_limit = sys.getrecursionlimit
    set_limit = sys.setrecursionlimit
    usual = get_limit()
    probed = {"depth": 0}
    set_limit(_PROBED_LIMIT)
    exec(_PROBE, probed)
    hidden = max(0, _PROBED_LIMIT - probed["depth"] + more)  # PyPy lets a program go past the limit
    set_limit(usual * depth + hidden)

    def getrecursionlimit() -> int:
        return (get_limit() - hidden) // depth

    def setrecursionlimit(limit: int) -> None:
        if 0 < limit <= _HIGHEST_LIMIT:  # any other is for the interpreter to refuse
            limit = min(limit * depth + hidden, _HIGHEST_LIMIT)
        set_limit(limit)

    vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)


def flush() -> None:
    """Flush the standard streams, whatever the answer has done to them."""
    try:
        try:
            sys.stdout.flush()
        finally:
            sys.stderr.flush()
    except Exception:
        pass
