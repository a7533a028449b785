"""Writing values as Python literals. `repr` will not do: it refuses very long integers."""

from typing import Any

from golfcheck.core.values import Opaque, Reduced

SAFE_DIGITS = 600  # under the lowest limit on conversions that an interpreter can be given
_SAFE_BITS = 3 * SAFE_DIGITS
_BITS_IN_A_NOTE = 256
_ROOM_IN_A_NOTE = 60  # characters


def _write_int(number: int) -> str:
    if number.bit_length() <= _SAFE_BITS:
        return str(number)
    if number < 0:
        return "-" + _write_int(-number)
    low = number.bit_length() * 3 // 20  # about half of the digits
    head, tail = divmod(number, 10**low)
    return _write_int(head) + _write_int(tail).zfill(low)


def literal(value: Any, *, max_bits: int | None = None, types: bool = False) -> str:
    """`repr`, for plain data. An integer of over `max_bits` is written in hex, which is quick.

    With `types`, what was reduced to plain data has the name of its original type before it.
    """

    def write(value: Any) -> str:
        match value:
            case int() if type(value) is int:
                if max_bits and value.bit_length() > max_bits:
                    return hex(value)
                return _write_int(value)
            case list():
                return "[" + ", ".join(map(write, value)) + "]"
            case tuple() if len(value) == 1:
                return f"({write(value[0])},)"
            case tuple():
                return "(" + ", ".join(map(write, value)) + ")"
            case set() | frozenset() if not value:
                return "set()"
            case set() | frozenset():
                return "{" + ", ".join(sorted(map(write, value))) + "}"
            case dict():
                pairs = [f"{write(key)}: {write(item)}" for key, item in value.items()]
                return "{" + ", ".join(pairs) + "}"
            case Reduced() if types:
                return f"{value.type_name} {write(value.value)}"
            case Reduced():
                return write(value.value)
            case Opaque():
                return value.text
        return repr(value)

    return write(value)


def as_text(value: Any, *, max_bits: int | None = None) -> str:
    """`str`, for plain data: text as it is, and other values as literals."""
    if isinstance(value, Reduced):
        value = value.value
    if isinstance(value, str):
        return value
    return literal(value, max_bits=max_bits)


def briefly(value: Any, *, types: bool = False) -> str:
    """A literal that is cut to fit in a note."""
    text = literal(value, max_bits=_BITS_IN_A_NOTE, types=types)
    if len(text) > _ROOM_IN_A_NOTE:
        return text[:_ROOM_IN_A_NOTE] + "..."
    return text
