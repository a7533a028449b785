"""The habits of a file's code that may change its output from one run to the next.

MAY_VARY        from process to process, as the order of a set does. It gets more hash seeds
USES_CHANCE     from run to run, by chance or the clock. It gets many more runs
USES_ADDRESSES  of objects, which are the same in every fork. Such a program is not forked

The tests go by words, and err towards yes.
"""

from __future__ import annotations

import _ast
import mmap
import os
import sys
from opcode import opmap

from . import channel
from .script import with_nested, words_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any

_ADDRESS_WORDS = frozenset(["id", "object"])
_CHANCE_WORDS = frozenset(
    ["random", "urandom", "getrandom", "secrets", "uuid", "time", "datetime", "getpid"]
)
_VARYING_WORDS = frozenset(
    word
    for words in (
        "Set SetComp set frozenset hash __hash__ keys items viewkeys viewitems",  # by the hash seed
        "threading",
        "getattr vars globals locals __import__ __builtins__",  # in ways that do not show
    )
    for word in words.split()
)
_RUN_TEXT = frozenset(["exec", "eval", "Exec"])  # the last is Python 2's statement
_LOOK_UP_TEXT = frozenset(["__import__", "import_module", "getattr"])
_MAKE_CODE = frozenset(["compile", "marshal", "pickle"])  # which the watch would not see run
_BUILD_SET = frozenset(number for name, number in opmap.items() if name.startswith("BUILD_SET"))
_MOST_TEXTS = 20000  # to check more would cost as much as the further seeds


def note_habits(tree: Any) -> bool:
    """Tell the harness of a syntax tree's habits, and from now on of those of text that it runs.

    Golfers use `exec` and `eval` to repeat or to pack ordinary code. Returns whether this does.
    """
    os.ftruncate(channel.PROGRESS, max(channel.HABITS) + 1)
    marks = mmap.mmap(channel.PROGRESS, 0)
    if tree is None:  # too deep to tell
        _mark(marks, {channel.MAY_VARY, channel.USES_CHANCE})
        return False
    nodes = list(_nodes(tree))
    words = {word for node in nodes for word in _words(node)}
    runs_text = bool(words & _RUN_TEXT)
    if runs_text or words & _LOOK_UP_TEXT:
        words |= _quoted_words(nodes) & _CHANCE_WORDS
    habits = _habits_of(words)
    can_watch = hasattr(sys, "addaudithook")
    if runs_text and (words & _MAKE_CODE or not can_watch):
        habits.add(channel.MAY_VARY)
    _mark(marks, habits)
    if runs_text and can_watch:
        _watch_texts(marks)
    return runs_text


def _mark(marks: mmap.mmap, habits: set[int]) -> None:
    for habit in habits:
        marks[habit : habit + 1] = b"\1"


def _habits_of(words: set[str]) -> set[int]:
    if words & _ADDRESS_WORDS:
        return set(channel.HABITS)
    if words & _CHANCE_WORDS:
        return {channel.MAY_VARY, channel.USES_CHANCE}
    if words & _VARYING_WORDS or any("rand" in word for word in words):
        return {channel.MAY_VARY}
    return set()


def _watch_texts(marks: mmap.mmap) -> None:
    turns = iter(range(_MOST_TEXTS, 0, -1))

    def check(event: str, args: tuple[Any, ...]) -> None:
        try:
            if event != "exec" or args[0].co_filename != "<string>":
                return
            if next(turns, 0):
                for code in with_nested(args[0]):
                    _mark(marks, _habits_of_compiled(code))
                return
        except RecursionError:  # the answer may have room that this check has not
            pass
        marks[channel.MAY_VARY] = 1

    sys.addaudithook(check)


def _habits_of_compiled(code: CodeType) -> set[int]:
    words = {part for name in code.co_names for part in name.split(".")}
    habits = _habits_of(words)
    builds_a_set = not _BUILD_SET.isdisjoint(code.co_code[::2])
    loops_over_a_set = frozenset in map(type, code.co_consts)  # which is made a constant
    if builds_a_set or loops_over_a_set or words & _MAKE_CODE:
        habits.add(channel.MAY_VARY)
    return habits


def _quoted_words(nodes: list[Any]) -> set[str]:
    words: set[str] = set()
    for node in nodes:
        for field in node._fields:
            text = getattr(node, field, None)
            if field in ("value", "s") and isinstance(text, str):
                words.update(words_in(text))
    return words


def _nodes(tree: Any) -> Iterator[Any]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += node
        elif isinstance(node, _ast.AST) and not _is_only_for_sleeping(node):
            yield node
            pending += _children(node)


def _is_only_for_sleeping(node: Any) -> bool:
    """Sleeping reads no clock. Any other use of the module `time` has to name it again."""
    if isinstance(node, _ast.Attribute):
        return node.attr == "sleep" and isinstance(node.value, _ast.Name)
    if isinstance(node, _ast.ImportFrom):
        return [alias.name for alias in node.names] == ["sleep"]
    if isinstance(node, _ast.Import):
        return [(alias.name, alias.asname) for alias in node.names] == [("time", None)]
    return False


def _words(node: Any) -> list[str]:
    """Its kind, and whatever name it has: of a variable, an attribute or an import."""
    names = [getattr(node, field, None) for field in ("id", "attr", "module", "name")]
    words = [type(node).__name__]
    for name in names:
        if isinstance(name, str):
            words += name.split(".")
    return words


def _children(node: Any) -> list[Any]:
    children = {field: getattr(node, field, None) for field in node._fields}
    # A dict's keys and items can make sets, but a loop over them keeps their order.
    method = getattr(children.get("iter"), "func", None)
    if getattr(method, "attr", None) in ("keys", "items"):
        children["iter"] = getattr(method, "value", None)
    return list(children.values())
