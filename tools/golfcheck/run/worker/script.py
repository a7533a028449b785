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
    first, second = (source.replace(b"\r\n", b"\n").split(b"\n", 2) + [b""])[:2]  # noqa: RUF005
    heading = [first, second] if first.strip()[:1] in (b"", b"#") else [first]
    if not source.startswith(b"\xef\xbb\xbf") and not any(map(_declares_encoding, heading)):
        try:
            source.decode("ascii" if PYTHON_2 else "utf-8")
        except UnicodeDecodeError as error:
            line = source.count(b"\n", 0, error.start) + 1
            stray = SyntaxError("a byte that is not UTF-8, and no encoding declared")
            stray.filename, stray.lineno = path, line
        else:
            return code
        raise stray
    return code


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


def _declares_encoding(line: bytes) -> bool:
    return line.lstrip().startswith(b"#") and (b"coding:" in line or b"coding=" in line)


def new_main(path: str, name: str = "__main__") -> ModuleType:
    """A module like the `__main__` that a new interpreter runs `path` in."""
    module = type(sys)(name)
    names = vars(module)
    names.update(item for item in vars(sys.modules["__main__"]).items() if item[0][:2] == "__")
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
    get, put = sys.getrecursionlimit, sys.setrecursionlimit
    limit, names = get(), {"depth": 0}
    put(100)
    exec(_PROBE, names)
    hidden = max(0, 100 - names["depth"] + more)  # PyPy lets a program go past the limit
    put(limit * depth + hidden)

    def getrecursionlimit() -> int:
        return (get() - hidden) // depth

    def setrecursionlimit(limit: int) -> None:
        put(min(limit * depth + hidden, 2**31 - 1) if 0 < limit < 2**31 else limit)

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
