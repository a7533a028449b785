"""The one reader of values. Case files, command lines, tables and printed output all use it.

`read_scalar` reads a word with no quotes or brackets, which may be text. `read_literal` reads what
Python or JSON would print. `ast.literal_eval` will not do for that: it refuses integers of over
4,300 digits, accepts comments, and is not safe on a stranger's output.
"""

import re
from collections.abc import Iterator
from typing import Any

from golfcheck.core.notation.literals import SAFE_DIGITS
from golfcheck.core.values import hashable_in_time

MAX_DEPTH = 100  # of one argument or result
MAX_DEPTH_OF_A_FILE = MAX_DEPTH + 4  # for the levels of its own that a case file has above them
TOO_DEEP = f"more than {MAX_DEPTH} levels of nesting, which is the limit"
MAX_PRINTED_DIGITS = 2_000_000  # reading or writing more would keep the judge busy for minutes
_LONGEST_SHOWN = 20  # characters of a token, in a message

_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?P<fraction>(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)")
_SCALAR_WORDS = {"true": True, "false": False, "null": None, "~": None}
_LITERAL_WORDS = {"true": True, "false": False, "null": None, "none": None}
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_ESCAPE = r"""\\(?:[\n\\'"abfnrtv]|[0-3]?[0-7]{1,2}|x\w{0,2})"""
_TEXT_ESCAPE = r"|\\(?:u\w{0,4}|U\w{0,8}|N\{[\w -]*\})"
_REAL = r"(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?"
_TOKEN = rf"""(?aisx) \s*+ (?:
      (?P<complex> (?:[-+]?{_REAL}(?=[-+]))? [-+]?{_REAL}j )
    | (?P<integer> [-+]? (?:0|[1-9]\d*+) (?![\w.]) )
    | (?P<based>   [-+]? 0[box][\da-f]++ )
    | (?P<float>   [-+]? (?: (?!\d++(?![.e])){_REAL} | inf(?:inity)? | nan ) )
    | (?P<string>  (?:rb|br|[bru])? (?: '(?:[^'\\\n]|\\.)*+' | "(?:[^"\\\n]|\\.)*+" ) )
    | (?P<other>   set\(\) | [a-z]++ | . )
)"""


def read_int(digits: str) -> int:
    """`int`, for any number of digits."""
    if len(digits) <= SAFE_DIGITS:
        return int(digits)
    if digits[0] == "-":
        return -read_int(digits[1:])
    low = len(digits) // 2
    return int(read_int(digits[:-low]) * 10**low + read_int(digits[-low:]))


def read_scalar(word: str) -> Any:
    """What a word with no quotes means: a number only if JSON would say so, a keyword, or text."""
    number = _JSON_NUMBER.fullmatch(word)
    if not number:
        return _SCALAR_WORDS.get(word.lower(), word)
    if number["fraction"]:
        return float(word)
    return read_int(word)


def read_literal(text: str, *, printed: bool = False) -> Any:
    """The value that `text` spells. Raises ValueError if it spells none.

    In what an answer `printed`, a number must be in decimal: `0b101` is no way to print 5,
    and nor is `(5)`.
    """
    text = text.strip()
    number = _JSON_NUMBER.fullmatch(text)
    if number and not number["fraction"] and len(text) <= SAFE_DIGITS:
        return int(text)  # most of what programs print, so it is spared the reader
    reader = _Reader(text, printed)
    try:
        items, comma = reader.items("", depth=0)
    except TypeError as error:  # an unhashable key
        raise ValueError(str(error)) from None
    if not items:
        raise ValueError("it is empty")
    if comma:
        return tuple(items)
    return items[0]


class _Reader:
    """Recursive descent over the tokens of one literal. The empty token marks the end."""

    def __init__(self, text: str, printed: bool) -> None:
        self.tokens: Iterator[re.Match[str]] = re.finditer(_TOKEN, text)
        self.printed = printed
        self.kind = ""
        self.token = ""
        self.take()

    def take(self) -> tuple[str, str]:
        taken = self.kind, self.token
        match = next(self.tokens, None)
        if match:
            self.kind = str(match.lastgroup)
            self.token = match[self.kind]
        else:
            self.kind = ""
            self.token = ""
        return taken

    def items(self, closer: str, depth: int) -> tuple[list[Any], bool]:
        """The values up to `closer`, and whether a comma was seen. A dict's are slices."""
        items = []
        comma = False
        while self.token != closer:
            item = self.value(depth)
            if closer == "}" and self.token == ":":
                self.take()
                item = slice(item, self.value(depth))
            items.append(item)
            if self.token == ",":
                comma = True
                self.take()
            elif self.token != closer:
                raise _unexpected(self.token)
        self.take()
        return items, comma

    def value(self, depth: int) -> Any:
        kind, token = self.take()
        match kind:
            case "integer":
                if self.printed and len(token) > MAX_PRINTED_DIGITS:
                    raise ValueError("the number is too long")
                return read_int(token)
            case "based" if not self.printed:
                return int(token, 0)
            case "float":
                return float(token)
            case "complex":
                return complex(token)
            case "string":
                return _read_string(token)
        if token in _CLOSERS:
            return self.container(token, depth + 1)
        if token.lower() in _LITERAL_WORDS:
            return _LITERAL_WORDS[token.lower()]
        if token == "set()":
            return set()
        raise _unexpected(token)

    def bracketed(self, value: Any) -> Any:
        """Python prints brackets around a complex number, and around no other single value."""
        if self.printed and type(value) is not complex:
            return (value,)
        return value

    def container(self, opener: str, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise ValueError(f"it has more than {MAX_DEPTH} levels of nesting")
        items, comma = self.items(_CLOSERS[opener], depth)
        if opener == "[":
            return items
        if opener == "(":
            if comma or not items:
                return tuple(items)
            return self.bracketed(items[0])
        keys = [item.start for item in items if isinstance(item, slice)]
        if len(keys) == len(items):
            return dict(zip(hashable_in_time(keys), (item.stop for item in items), strict=True))
        if keys:
            raise ValueError("a key has no value")
        return set(hashable_in_time(items))


def _read_string(token: str) -> str | bytes:
    prefix, _, body = token[:-1].partition(token[-1])
    is_bytes = "b" in prefix.lower()
    if is_bytes and not body.isascii():
        raise ValueError("bytes can hold only ASCII characters")
    if "r" not in prefix.lower():
        escapes = _ESCAPE if is_bytes else _ESCAPE + _TEXT_ESCAPE
        body = re.sub(escapes, lambda escape: escape[0].encode().decode("unicode_escape"), body)
    if is_bytes:
        return body.encode("latin-1")
    return body


def _unexpected(token: str) -> ValueError:
    if not token:
        return ValueError("it ends too soon")
    return ValueError(f"unexpected {token[:_LONGEST_SHOWN]!r}")
