"""Whether a file's output may vary from one process to the next, judging by its code.

Every solution runs again under one other hash seed. Each further seed costs a process, so only
these files get more. The test errs towards yes: code that hides what it does counts.
"""

from __future__ import annotations

import _ast
import mmap
import os
import sys
from opcode import opmap

from . import channel
from .script import with_nested

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any

_SYNTAX = ("Set", "SetComp", "Exec")
_NAMES = frozenset(
    name
    for names in (
        "set frozenset hash __hash__ keys items viewkeys viewitems",  # by the hash seed
        "id getpid time datetime uuid secrets threading",  # by the process or the moment
        "getattr vars globals locals __import__ __builtins__",  # in ways that do not show
    )
    for name in names.split()
)
RUN_TEXT = frozenset(["exec", "eval"])
_MAKE_CODE = frozenset(["compile", "marshal", "pickle"])  # which `watch_texts` would not see run
_BUILD_SET = frozenset(number for name, number in opmap.items() if name.startswith("BUILD_SET"))
_MOST_TEXTS = 20000  # to check more would cost as much as the further seeds


def suspects(tree: Any) -> set[str]:
    """What in a syntax tree may make it vary: names, and kinds of syntax."""
    if tree is None:
        return {"too deep to tell"}
    words = {word for node in _nodes(tree) for word in _words(node)}
    found = {word for word in words if word in _SYNTAX or _is_suspect(word)}
    return found | (words & (RUN_TEXT | _MAKE_CODE)) if words & RUN_TEXT else found


def watch_texts() -> bool:
    """From now on, tell the harness if `exec` or `eval` runs text that may vary.

    Golfers use them to repeat or to pack ordinary code. False if this Python cannot watch them.
    """
    if not hasattr(sys, "addaudithook"):
        return False
    os.ftruncate(channel.PROGRESS, channel.VARIES + 1)
    shared, turns = mmap.mmap(channel.PROGRESS, 0), iter(range(_MOST_TEXTS, 0, -1))

    def check(event: str, args: tuple[Any, ...]) -> None:
        try:
            if event != "exec" or shared[channel.VARIES] or args[0].co_filename != "<string>":
                return
            if next(turns, 0) and not any(map(_compiled_may_vary, with_nested(args[0]))):
                return
        except RecursionError:  # the answer may have room that this check has not
            pass
        shared[channel.VARIES] = 1

    sys.addaudithook(check)
    return True


def _is_suspect(name: str) -> bool:
    return name in _NAMES or "rand" in name


def _compiled_may_vary(code: CodeType) -> bool:
    names = code.co_names
    if any(map(_is_suspect, names)) or not _MAKE_CODE.isdisjoint(names):
        return True
    # A set that a loop runs over is made a constant.
    return not _BUILD_SET.isdisjoint(code.co_code[::2]) or frozenset in map(type, code.co_consts)


def _nodes(tree: Any) -> Iterator[Any]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += node
        elif isinstance(node, _ast.AST):
            yield node
            pending += _children(node)


def _words(node: Any) -> list[str]:
    """Its kind, and whatever name it has: of a variable, an attribute or an import."""
    names = [getattr(node, field, None) for field in ("id", "attr", "module", "name")]
    return [type(node).__name__] + [name for name in names if isinstance(name, str)]


def _children(node: Any) -> list[Any]:
    children = {field: getattr(node, field, None) for field in node._fields}
    # A dict's keys and items can make sets, but a loop over them keeps their order.
    method = getattr(children.get("iter"), "func", None)
    if getattr(method, "attr", None) in ("keys", "items"):
        children["iter"] = getattr(method, "value", None)
    return list(children.values())
