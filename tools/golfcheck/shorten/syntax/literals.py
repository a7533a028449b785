"""The shortest spelling of a constant."""

import re
from collections.abc import Iterator
from typing import Any

QUOTES = ('"', "'", '"""', "'''")
_NAMED = {"\\": "\\\\", "\r": r"\r", "\n": r"\n", "'": r"\'", '"': r"\""}
# Python keeps a backslash that starts no escape, so only these need a second one. Some characters
# are listed since they will themselves be written with a backslash.
_LIVE_BACKSLASH = r"""\\(?=[\\'"abfnrtvxNuU0-7\n\r\0\ud800-\udfff]|\Z)"""
_DECIMAL_LIMIT = 10**4000  # Python refuses longer decimal literals


def spell(value: Any) -> str:
    """A literal for text, bytes, a number, None, a boolean or the ellipsis."""
    if isinstance(value, str):
        return min(_quotings(value, ""), key=len)
    if isinstance(value, bytes):
        return min(_quotings(value.decode("latin-1"), "b"), key=len)
    if type(value) is int:
        if abs(value) < _DECIMAL_LIMIT:
            return min(str(value), hex(value), key=len)
        return hex(value)
    if isinstance(value, float):
        return _float(value)
    if isinstance(value, complex):
        return _float(value.imag).removesuffix(".") + "j"
    if value is ...:
        return "..."
    return repr(value)


def escaped(text: str, quote: str, *, only_ascii: bool = False) -> str:
    """What stands between the quotes, with no more escapes than Python demands."""
    mark = quote[0]
    needy = rf"{_LIVE_BACKSLASH}|[\0\r\ud800-\udfff]"
    if len(quote) == 1:
        needy += f"|{mark}|\n"
    else:
        needy += rf"|{mark}(?={mark}{mark}|{mark}?\Z)"
    if only_ascii:
        needy += r"|\\(?=[^\0-\x7f])|[^\0-\x7f]"

    def escape(match: re.Match[str]) -> str:
        char = match[0]
        if char == "\0":
            if "0" <= text[match.end() : match.end() + 1] <= "7":
                return r"\000"
            return r"\0"
        return _NAMED.get(char) or ascii(char)[1:-1]

    return re.sub(needy, escape, text)


def _quotings(text: str, prefix: str) -> Iterator[str]:
    for quote in QUOTES:
        yield prefix + quote + escaped(text, quote, only_ascii=bool(prefix)) + quote
        rest = text.replace("\\", "")
        may_be_raw = rest != text and text[-1] != "\\" and quote[0] not in text
        if may_be_raw and escaped(rest, quote, only_ascii=bool(prefix)) == rest:
            yield f"{prefix}r{quote}{text}{quote}"


def _float(value: float) -> str:
    if value == float("inf"):
        return "2e308"
    if not value:
        return "0."
    mantissa, _, exponent = repr(value).partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).rstrip("0")
    power = int(exponent or 0) + len(whole) - len(digits)
    spellings = [f"{digits.lstrip('0')}e{power}"]
    if not exponent:
        spellings.insert(0, f"{whole.lstrip('0')}.{fraction.rstrip('0')}")
    return min(spellings, key=len)
