"""What goes to a host, and the decoding of what comes back, which may be any bytes at all."""

import json
import marshal
import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from golfcheck.core.files import MAX_OUTPUT
from golfcheck.core.outcomes import Outcome, Printed, Raised, Resource, Stopped, Verdict, decode
from golfcheck.core.values import (
    Input,
    Opaque,
    Parcel,
    Ratio,
    Reduced,
    Regular,
    all_regular,
    hashable_in_time,
)
from golfcheck.run.worker.channel import hexed
from golfcheck.run.worker.reduce import BETWEEN_ROWS, MAX_DEPTH, Reducer

TOO_MUCH = Stopped(Verdict.OUTPUT_LIMIT, "its output is over the limit of 16 MiB")
# Each container or text takes twenty times its size in memory, once it is decoded.
_MOST_OBJECTS = MAX_OUTPUT // 4
_LONG_INTEGER = r"(?<![.\d])\d{16}"  # a double holds every shorter one
_BITS_OF_A_DOUBLE = 53
_ANY_SIZE = 2**62
_LEVELS_OF_A_REPLY = 4  # around the value of an outcome
_NOT_SQUARE_BRACKETS = bytes(set(range(256)) - set(b"[]"))
_LARGEST_STATUS = 2**32
_LONGEST_DESCRIPTION = 200

Encoder = Callable[[Any], bytes]


class Garbled(Exception):
    """The bytes are no reply, so the answer must have written them."""


class _TooManyObjects(Exception):
    """The reply would take too much memory, once it is decoded."""


def encoded(inputs: Sequence[Any], encode: Encoder) -> bytes:
    if not isinstance(inputs, Parcel):
        return encode(list(inputs))
    if encode not in inputs.encoded:
        inputs.encoded[encode] = encode(list(inputs))
    return inputs.encoded[encode]


def for_python(value: Any) -> bytes:
    """Version 2 of marshal shares no objects, so each call gets arguments of its own."""
    return marshal.dumps(value, 2)


def in_columns(inputs: list[Input]) -> bytes:
    """A list for each argument, which is quicker to write and to read than a tuple for each input.

    Each run of inputs with as many arguments is one table: its height, and its columns.
    """
    tables = []
    for width, alike in groupby(inputs, len):
        rows = list(alike)
        columns = [list(map(itemgetter(place), rows)) for place in range(width)]
        tables.append((len(rows), columns))
    return for_python(tables)


def for_node(value: Any) -> bytes:
    """Tagged JSON, in which integers that a double cannot hold become BigInts."""
    if all_regular([value]):  # then only a number that JSON or a double cannot hold needs a tag
        with suppress(ValueError):
            text = json.dumps(value, allow_nan=False)
            if not re.search(_LONG_INTEGER, text):
                return text.encode()
    tree = hexed(Reducer(_ANY_SIZE).tree(value), _BITS_OF_A_DOUBLE)
    try:
        return json.dumps(tree, allow_nan=False).encode()
    except ValueError:
        return json.dumps(_finite(tree)).encode()


def _finite(tree: Any) -> Any:
    """The tree with a tag for each infinity and NaN."""
    if isinstance(tree, list):
        return list(map(_finite, tree))
    if isinstance(tree, dict):
        return {tag: _finite(content) for tag, content in tree.items()}
    if isinstance(tree, float) and not math.isfinite(tree):
        return {"float": json.dumps(tree)}
    return tree


def read_reply(payload: bytes, most: int) -> tuple[list[Outcome], bool]:
    """From one to `most` outcomes, and whether the host can be used again."""
    decoder = _Decoder()
    try:
        outcomes, reusable = _typed(decoder.decode(payload), list, bool)
    except _TooManyObjects:
        return [TOO_MUCH], False
    except (ValueError, TypeError, KeyError, RecursionError, ArithmeticError):
        raise Garbled from None
    if not 0 < len(outcomes) <= most or _nesting_is_forged(payload):
        raise Garbled
    if decoder.is_regular:
        return Regular(outcomes), reusable
    return outcomes, reusable


class _Decoder:
    """Decodes one reply. It counts the containers and texts before it makes them."""

    def __init__(self) -> None:
        self.is_regular = True
        self._objects = 0

    def decode(self, payload: bytes) -> Any:
        if len(payload) > _MOST_OBJECTS:
            self._count(sum(map(payload.count, (b"[", b"{", b'",'))))
        text = payload.decode("utf-8", "surrogatepass")
        # `float` makes each NaN a new object, so that lists that hold one are never equal.
        return json.loads(text, object_pairs_hook=self._untag, parse_constant=float)

    def _count(self, objects: int) -> None:
        self._objects += objects
        if self._objects > _MOST_OBJECTS:
            raise _TooManyObjects

    def _untag(self, pairs: list[tuple[str, Any]]) -> Any:
        [(tag, content)] = pairs
        if tag != "rows":
            self.is_regular = False
            return _TAGS[tag](content)
        joined = bytes.fromhex(content)
        self._count(1 + joined.count(BETWEEN_ROWS))
        return list(map(list, joined.split(BETWEEN_ROWS)))


def _nesting_is_forged(payload: bytes) -> bool:
    """Whether the JSON is deeper than a worker makes it, and than later stages can recurse."""
    if payload.count(b"[") <= MAX_DEPTH:
        return False
    without_escapes = payload.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_texts = b"".join(without_escapes.split(b'"')[::2])
    brackets = outside_texts.translate(None, _NOT_SQUARE_BRACKETS)
    for _ in range(MAX_DEPTH + _LEVELS_OF_A_REPLY):
        brackets = brackets.replace(b"[]", b"")  # which takes off the innermost level
        if not brackets:
            return False
    return True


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
    if len(stdout) > MAX_OUTPUT or abs(status) > _LARGEST_STATUS:
        raise ValueError
    return Printed(decode(stdout.encode("latin-1")), status, decode(stderr.encode("latin-1")))


def _raised(content: Any) -> Raised:
    names, message, traceback = _typed(content, list, str, str)
    if set(map(type, names)) != {str}:
        raise TypeError
    resource: Resource | None = None
    if "MemoryError" in names or "allocation failed" in message:
        resource = "memory"
    elif message.startswith(("maximum recursion depth", "Maximum call stack size")):
        resource = "stack"
    return Raised(tuple(names), message, traceback, resource)


def _stopped(content: Any) -> Stopped:
    verdict, message, traceback = _typed(content, str, str, str)
    if verdict == Verdict.OUTPUT_LIMIT:
        return TOO_MUCH
    if verdict == Verdict.ERROR:
        return Stopped(Verdict.ERROR, message, traceback)
    raise ValueError


def _members(content: Any) -> list[Any]:
    return hashable_in_time(_list(content))


def _dict(content: Any) -> dict[Any, Any]:
    keys, values = _typed(content, list, list)
    return dict(zip(_members(keys), values, strict=True))


def _opaque(content: Any) -> Opaque:
    [description] = _typed([content], str)
    return Opaque(description[:_LONGEST_DESCRIPTION])


_TAGS: dict[str, Callable[[Any], Any]] = {
    "tuple": lambda content: tuple(_list(content)),
    "set": lambda content: set(_members(content)),
    "frozenset": lambda content: frozenset(_members(content)),
    "dict": _dict,
    "int": lambda content: int(content, 16),
    "bytes": lambda content: str.encode(content, "latin-1"),
    "complex": lambda content: complex(*_typed(content, float, float)),
    "reduced": lambda content: Reduced(*_typed(content, str, object, bool)),
    "ratio": lambda content: Ratio.of(*_typed(content, int, int, str)),
    "opaque": _opaque,
    "printed": _printed,
    "raised": _raised,
    "stopped": _stopped,
}
