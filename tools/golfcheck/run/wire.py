"""What goes to a host, and the decoding of what comes back, which may be any bytes at all."""

import json
import marshal
import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from golfcheck.core.outcomes import Outcome, Printed, Raised, Stopped, Verdict, decode
from golfcheck.core.sizes import MAX_OUTPUT
from golfcheck.core.values import Opaque, Ratio, Reduced, all_regular, hashable_in_time
from golfcheck.run.worker.channel import hexed
from golfcheck.run.worker.reduce import MAX_DEPTH, Reducer

TOO_MUCH = Stopped(Verdict.OUTPUT_LIMIT, "its output is over the limit of 16 MiB")
_MAX_CONTAINERS = MAX_OUTPUT // 4
_LONG_INTEGER = r"(?<![.\d])\d{16}"  # a double holds every shorter one


class Garbled(Exception):
    """The bytes are no reply, so the answer must have written them."""


def for_python(value: Any) -> bytes:
    """Version 2 of marshal shares no objects, so each call gets arguments of its own."""
    return marshal.dumps(value, 2)


def for_node(value: Any) -> bytes:
    """Tagged JSON, in which integers that a double cannot hold become BigInts."""

    def finite(tree: Any) -> Any:
        if isinstance(tree, list):
            return list(map(finite, tree))
        if isinstance(tree, dict):
            return {tag: finite(content) for tag, content in tree.items()}
        if isinstance(tree, float) and not math.isfinite(tree):
            return {"float": json.dumps(tree)}
        return tree

    if all_regular([value]):  # then only a number that JSON or a double cannot hold needs a tag
        with suppress(ValueError):
            text = json.dumps(value, allow_nan=False)
            if not re.search(_LONG_INTEGER, text):
                return text.encode()
    tree = hexed(Reducer(2**62).tree(value), 53)
    try:
        return json.dumps(tree, allow_nan=False).encode()
    except ValueError:
        return json.dumps(finite(tree)).encode()


def read_reply(payload: bytes, most: int) -> tuple[list[Outcome], bool]:
    """From one to `most` outcomes, and whether the host can be used again."""
    containers = payload.count(b"[") + payload.count(b"{")
    # Each container or text takes twenty times its size in memory, once it is decoded.
    if containers + payload.count(b'",') > _MAX_CONTAINERS:
        return [TOO_MUCH], False
    try:
        # `float` makes each NaN a new object, so that lists that hold one are never equal.
        text = payload.decode("utf-8", "surrogatepass")
        reply = json.loads(text, object_pairs_hook=_untag, parse_constant=float)
        outcomes, reusable = _typed(reply, list, bool)
    except (ValueError, TypeError, KeyError, RecursionError, ArithmeticError):
        raise Garbled from None
    if not 0 < len(outcomes) <= most or (containers > MAX_DEPTH and _nesting_is_forged(payload)):
        raise Garbled
    return outcomes, reusable


def _nesting_is_forged(payload: bytes) -> bool:
    """Whether the JSON is deeper than a worker makes it, and than later stages can recurse."""
    if b'"' in payload:
        payload = b"".join(payload.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2])
    brackets = payload.translate(None, _NOT_SQUARE_BRACKETS)
    for _ in range(MAX_DEPTH + 4):  # each pass takes off the innermost level
        brackets = brackets and brackets.replace(b"[]", b"")
    return bool(brackets)


_NOT_SQUARE_BRACKETS = bytes(set(range(256)) - set(b"[]"))


def _typed(content: Any, *types: type) -> Any:
    """`content`, if it is a list with items of just these types; `object` allows any."""
    found = tuple(map(type, _list(content)))
    pairs = zip(types, found, strict=True)
    if found != types and any(wanted not in (object, kind) for wanted, kind in pairs):
        raise TypeError
    return content


def _list(content: Any) -> list[Any]:
    if type(content) is not list:
        raise TypeError
    return content


def _printed(content: Any) -> Printed:
    stdout, status, stderr = _typed(content, str, int, str)
    if len(stdout) > MAX_OUTPUT or abs(status) > 2**32:
        raise ValueError
    return Printed(decode(stdout.encode("latin-1")), status, decode(stderr.encode("latin-1")))


def _raised(content: Any) -> Raised:
    names, message, traceback = _typed(content, list, str, str)
    if set(map(type, names)) != {str}:
        raise TypeError
    if "MemoryError" in names or "allocation failed" in message:
        return Raised(tuple(names), message, traceback, "memory")
    deep = message.startswith(("maximum recursion depth", "Maximum call stack size"))
    return Raised(tuple(names), message, traceback, "stack" if deep else None)


def _stopped(content: Any) -> Stopped:
    verdict, message, traceback = _typed(content, str, str, str)
    return {"output_limit": TOO_MUCH, "error": Stopped(Verdict.ERROR, message, traceback)}[verdict]


def _members(content: Any) -> list[Any]:
    return hashable_in_time(_list(content))


_TAGS: dict[str, Callable[[Any], Any]] = {
    "rows": lambda content: list(map(list, map(bytes.fromhex, _list(content)))),
    "tuple": lambda content: tuple(_list(content)),
    "set": lambda content: set(_members(content)),
    "frozenset": lambda content: frozenset(_members(content)),
    "dict": lambda content: dict(
        zip(_members(_typed(content, list, list)[0]), content[1], strict=True)
    ),
    "int": lambda content: int(content, 16),
    "bytes": lambda content: str.encode(content, "latin-1"),
    "complex": lambda content: complex(*_typed(content, float, float)),
    "reduced": lambda content: Reduced(*_typed(content, str, object, bool)),
    "ratio": lambda content: Ratio.of(*_typed(content, int, int, str)),
    "opaque": lambda content: Opaque(_typed([content], str)[0][:200]),
    "printed": _printed,
    "raised": _raised,
    "stopped": _stopped,
}


def _untag(pairs: list[tuple[str, Any]]) -> Any:
    [(tag, content)] = pairs
    return _TAGS[tag](content)
