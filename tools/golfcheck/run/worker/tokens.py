"""What a host and a language's template say to each other: a line each way for every call.

Any language can read it in a dozen lines. A value is words with spaces between them:

    n   b1   i-12   f0.5     none, true, an integer, a float (also Infinity and NaN)
    s104,105                 text, by its code points
    l2 i1 i2                 a list, with its length; u for a set; d for so many keys and values
    r i1 i3                  a ratio
    y6869                    bytes, in hex
    o60,62                   something that is no data, described in text

A request is a verb, and then the list of arguments:

    load                     of the file's path, the names to look for, and options. The reply lists
                             the functions found, the answer first; or is `n`, if the compiler chose
    value, truth, list       call it, for its result; for the truth of that; in Perl's list context
    argument, nothing        call it, for its first argument afterwards; only for what it prints
    terms                    call it, and print each item of its result on a line

In place of a value, the reply may be `e`, with the name and message of an error that the answer
raised; the names `stack` and `memory` are for running out of those. Or it is `x`, with the reason
why the function could not be called. Requests come on descriptor 3, and replies go out on 4.
"""

from __future__ import annotations

from .reduce import MAX_DEPTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_SPECIAL_FLOATS = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}


class Unfit(Exception):
    """The function cannot be called so. That is the harness's error, and never an output."""


class Tagged:
    """A value that stays as worker/reduce.py would send it."""

    def __init__(self, tree: Any) -> None:
        self.tree = tree


def spell(value: Any) -> str:
    kind = type(value)
    if kind is int:
        return f"i{value}"
    if kind is str:
        return "s" + ",".join(map(str, map(ord, value)))
    if kind is bool:
        return f"b{value:d}"
    if kind is float:
        return "f" + _SPECIAL_FLOATS.get(repr(value), repr(value))
    if value is None:
        return "n"
    if kind is dict:
        return " ".join([f"d{len(value)}", *[spell(x) for pair in value.items() for x in pair]])
    if kind is complex:
        value = [value.real, value.imag]
    return " ".join([f"l{len(value)}", *map(spell, value)])


def parse(words: Iterator[str], depth: int = 0) -> Any:
    """The next value. Raises ValueError for what no template writes."""
    word = next(words, "?")
    kind = word[:1]
    body = word[1:]
    if kind == "i":
        return int(body)
    if kind == "s":
        return _text(body)
    if kind == "f":
        return float(body)
    if kind == "b":
        return body == "1"
    if kind == "n":
        return None
    if kind == "y":
        return bytes.fromhex(body)
    if kind == "o":
        return Tagged({"opaque": _text(body)})
    if kind not in ("l", "u", "d", "r") or depth > MAX_DEPTH:
        raise ValueError(word[:20])
    items = [parse(words, depth + 1) for _ in range(_item_count(kind, body))]
    if kind == "l":
        return items
    return _container(kind, items)


def _text(codes: str) -> str:
    if not codes:
        return ""
    return "".join(map(chr, map(int, codes.split(","))))


def _item_count(kind: str, body: str) -> int:
    if kind == "r":
        return 2
    if kind == "d":
        return 2 * int(body)
    return int(body)


def _container(kind: str, items: list[Any]) -> Any:
    if kind == "r":
        top, bottom = items
        if bottom == 1:
            return top
        return Tagged({"ratio": [top, bottom, f"{top}/{bottom}"]})
    if kind == "u":
        return Tagged({"set": list(map(_hashable, items))})
    return Tagged({"dict": [list(map(_hashable, items[::2])), tree_of(items[1::2])]})


def _hashable(value: Any) -> Any:
    if type(value) is list:
        return {"tuple": list(map(_hashable, value))}
    return tree_of(value)


def tree_of(value: Any) -> Any:
    """A parsed value as the harness reads it."""
    if type(value) is list:
        return list(map(tree_of, value))
    if type(value) is bytes:
        return {"bytes": value.decode("latin-1")}
    if type(value) is Tagged:
        return value.tree
    return value
