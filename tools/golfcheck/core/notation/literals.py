"""Writing values as Python literals. `repr` will not do: it refuses very long integers."""

from typing import Any

from golfcheck.core.values import Opaque, Reduced

SAFE_DIGITS = 600  # under the lowest limit on conversions that an interpreter can be given


def _write_int(number: int) -> str:
    if number.bit_length() <= 3 * SAFE_DIGITS:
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
                return (
                    hex(value) if max_bits and value.bit_length() > max_bits else _write_int(value)
                )
            case list():
                return f"[{', '.join(map(write, value))}]"
            case tuple():
                return f"({', '.join(map(write, value))}{',' if len(value) == 1 else ''})"
            case set() | frozenset():
                return f"{{{', '.join(sorted(map(write, value)))}}}" if value else "set()"
            case dict():
                return f"{{{', '.join(f'{write(k)}: {write(v)}' for k, v in value.items())}}}"
            case Reduced():
                return f"{value.type_name} {write(value.value)}" if types else write(value.value)
            case Opaque():
                return value.text
        return repr(value)

    return write(value)


def as_text(value: Any, *, max_bits: int | None = None) -> str:
    """`str`, for plain data: text as it is, and other values as literals."""
    if isinstance(value, Reduced):
        value = value.value
    return value if isinstance(value, str) else literal(value, max_bits=max_bits)


def briefly(value: Any, *, types: bool = False) -> str:
    """A literal that is cut to fit in a note."""
    text = literal(value, max_bits=256, types=types)
    return text if len(text) <= 60 else f"{text[:60]}..."
