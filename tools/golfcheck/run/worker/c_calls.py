"""Calling a C function: each argument laid out as its parameter's type has it, and the result read
from memory. A type is a code as in `struct`, and the number of pointers that lead to that.
"""

from __future__ import annotations

import struct

from .reduce import TooMuch
from .tokens import Unfit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Type = tuple[str, int]

_LISTS = (list, tuple, set, frozenset)
_ADDRESS = "q"
_PAGE = 4096
_FIRST_LOOK = 64  # bytes, which hold most results
# A parameter that no argument fills holds anything. Zero would let an answer pass by luck.
_UNSET = -1163005939
_UNWRITTEN = 0xA5  # each byte of a buffer for a list, so that the end of what was written shows
_PAST_THE_END = b"\x5a" * 16
_PRINTABLE = range(32, 127)
_BUFFER = object()


class CFunction:
    has_no_none = False

    def __init__(self, ask: Callable[[str], Any], orders: dict[str, Any]) -> None:
        signature = orders["callee"]["signature"]
        self.ask = ask
        self.result: Type = signature["result"]
        self.parameters: list[Type] = signature["parameters"]
        self.is_old_style = signature["is_old_style"]
        self.takes_characters = signature["takes_characters"]
        self.is_curried = orders.get("curried")
        self.passing = orders.get("passing")
        self.output_in = orders.get("output_in")
        if orders.get("endless"):
            self.output_in = "nothing"
        self.has_a_buffer = self.output_in in ("buffer", "buffer_first")
        self.limit = orders["output"]

    def call(self, arguments: Any, model: Any) -> Any:
        """`model` has the types of the result that is due, or is None."""
        values = self._with_lengths(list(arguments))
        if self.output_in == "buffer":
            values = [*values, _BUFFER]
        elif self.output_in == "buffer_first":
            values = [_BUFFER, *values]
        unfilled = self.parameters[len(values) :]
        if self.is_curried or len(values) > len(self.parameters):
            raise Unfit("it takes fewer arguments")
        if unfilled and not self.is_old_style:
            raise Unfit("it takes more arguments")
        kinds = [self._as_used(*pair) for pair in zip(self.parameters, values)]  # noqa: B905
        pairs = zip(values, kinds)  # noqa: B905
        words = [self._laid_out(value, kind, model) for value, kind in pairs]
        words += [_scalar(_UNSET, code) for code, _ in unfilled]
        integer, real, *addresses = self.ask(" ".join([f"call l{len(words)}", *words]))

        if self.has_a_buffer:
            place = values.index(_BUFFER)
            return self._in_buffer(addresses[place], self.parameters[place], model)
        if self.output_in in ("argument", "resized"):
            places = [place for place, (_, pointers) in enumerate(kinds) if pointers]
            if not places:
                raise Unfit("it takes no pointer")
            first = places[0]
            value = values[first]
            if self.output_in == "resized":
                value = self._resized(value, integer)
            return self._like(value, addresses[first], kinds[first])
        if self.output_in or self.result == ("v", 0):
            return None
        return self._returned(integer, real, model)

    def _with_lengths(self, values: list[Any]) -> list[Any]:
        """Each list's length goes where `passing` says. Text gets one only if there is no list."""
        if not self.passing:
            return values
        has_a_list = any(isinstance(value, _LISTS) for value in values)
        sized = _LISTS if has_a_list else str
        sizes = [_sizes(value) if isinstance(value, sized) else [] for value in values]
        spare = len(self.parameters) - len(values) - self.has_a_buffer
        if sum(map(len, sizes)) > spare:  # then a matrix has only its height
            sizes = [size[:1] for size in sizes]
        every = [number for size in sizes for number in size]
        if self.passing == "length_last":
            is_shared = len(every) > spare and len(set(every)) == 1
            if is_shared:
                return values + every[:1]
            return values + every
        arranged = []
        for value, size in zip(values, sizes):  # noqa: B905
            if self.passing == "length_after":
                arranged += [value, *size]
            else:
                arranged += [*size, value]
        return arranged

    def _as_used(self, declared: Type, value: Any) -> Type:
        """Golfers leave a pointer's type out, or give it as void*. Then the value decides."""
        code, pointers = declared
        is_character = type(value) is str and len(value) == 1 and self.takes_characters
        holds_an_address = code in "iIqQ" and not pointers and not is_character
        if code == "v" or (holds_an_address and isinstance(value, (str, *_LISTS))):
            return _natural_type(value)
        return declared

    def _laid_out(self, value: Any, kind: Type, model: Any) -> str:
        """An argument as template.c reads it."""
        code, pointers = kind
        if value is _BUFFER:
            filling = _UNWRITTEN if _is_marked(model, kind) else 0
            return f"m{filling}"
        if not pointers:
            number = _number(value, code)
            _packed([number], code)  # to see that it fits
            return _scalar(number, code)
        if pointers > 1:
            if not isinstance(value, _LISTS):
                raise Unfit("it takes a list of lists or of texts")
            rows = [self._laid_out(row, (code, pointers - 1), model) for row in value]
            return " ".join([f"l{len(rows)}", *rows])
        if type(value) is str and code in "bB":
            return "y" + value.encode("utf-8", "surrogateescape").hex()
        data = _packed([_number(item, code) for item in _flat(value)], code)
        # Zeros follow, to end the list. With a length, they would hide a read past the end.
        if self.passing and isinstance(value, _LISTS):
            data += _PAST_THE_END
        return "y" + data.hex()

    def _returned(self, integer: int, real: float, model: Any) -> Any:
        code, pointers = self.result
        if not pointers and code in "fd":
            return real
        if not pointers and code == "?":
            return bool(integer)
        is_character = integer in _PRINTABLE or (code in "bB" and integer > 0)
        if not pointers and type(model) is str and is_character:
            return chr(integer)
        if not pointers and code == "Q":
            integer %= 2**64
        # An int may hold an address, if what is due needs one and there is memory there.
        is_address = type(model) in (str, list) and self._peek(integer, 1)
        if not pointers and not is_address:
            return integer
        if not integer:
            return None
        return self._until_zero(integer, self._as_read(self.result, model), model)

    def _as_read(self, declared: Type, model: Any) -> Type:
        code, pointers = declared
        if pointers and code != "v":
            return declared
        return _natural_type(model)

    def _in_buffer(self, address: int, declared: Type, model: Any) -> Any:
        code, pointers = self._as_read(declared, model)
        if _is_marked(model, (code, pointers)):
            [mark] = struct.unpack(code, bytes([_UNWRITTEN]) * struct.calcsize(code))
            return self._until(mark, address, code)
        return self._until_zero(address, (code, max(pointers, 1)), model)

    def _until_zero(self, address: int, kind: Type, model: Any) -> Any:
        """What a pointer leads to, where only a zero can say how much that is."""
        code, pointers = kind
        if pointers > 1:
            inner = None
            if type(model) is list and model:
                inner = model[0]
            rows = self._until(0, address, _ADDRESS)
            return [self._until_zero(row, (code, pointers - 1), inner) for row in rows]
        if code in "bB" or (type(model) is str and code not in "fd"):
            return _text(self._until(0, address, code), code)
        if type(model) in (int, float, bool):
            return next(self._items(address, code))
        return self._until(0, address, code)

    def _resized(self, value: Any, length: int) -> Any:
        """A list of items like the argument's, of the length that the function returned."""
        if not isinstance(value, _LISTS) or not 0 <= length <= self.limit:
            raise Unfit("it takes no list, or returns no length")
        return [next(iter(value), 0)] * length

    def _like(self, value: Any, address: int, kind: Type) -> Any:
        """An argument as the function left it. A list keeps its length."""
        code, pointers = kind
        if type(value) is str:
            return self._until_zero(address, kind, value)
        if pointers > 1:
            rows = self._items(address, _ADDRESS)
            return [self._like(row, next(rows), (code, pointers - 1)) for row in value]
        items = self._items(address, code)

        def refilled(part: Any) -> Any:
            if isinstance(part, _LISTS):
                return list(map(refilled, part))
            if type(part) is str:
                return _text([next(items)], code)
            return next(items)

        return refilled(value)

    def _until(self, end: Any, address: int, code: str) -> list[Any]:
        items = self._items(address, code)
        return list(iter(items.__next__, end))

    def _items(self, address: int, code: str) -> Iterator[Any]:
        """The items at an address, without end."""
        width = struct.calcsize(code)
        start = address
        data = b""
        while address - start <= self.limit:
            size = min(_FIRST_LOOK + address - start, _PAGE - address % _PAGE)
            chunk = self._peek(address, size)
            if not chunk:
                raise ValueError("no memory there")
            address += len(chunk)
            data += chunk
            whole = len(data) - len(data) % width
            yield from struct.unpack(f"{whole // width}{code}", data[:whole])
            data = data[whole:]
        raise TooMuch

    def _peek(self, address: int, size: int) -> bytes:
        if address < _PAGE:
            return b""
        data: bytes = self.ask(f"peek l2 i{address} i{size}")
        return data


def _sizes(value: Any) -> list[int]:
    """A list's length, or a matrix's height and width."""
    if type(value) is str:
        return [len(value.encode("utf-8", "surrogateescape"))]
    if all(isinstance(row, _LISTS) for row in value):
        widths = set(map(len, value))
        if len(widths) == 1:
            return [len(value), *widths]
    return [len(value)]


def _natural_type(value: Any) -> Type:
    if type(value) is str:
        return "b", 1
    if type(value) is float:
        return "d", 0
    if not isinstance(value, _LISTS):
        return "i", 0
    inner = list(map(_natural_type, value))
    code = min([code for code, _ in inner], default="i")  # char before double before int
    return code, 1 + max([pointers for _, pointers in inner], default=0)


def _is_marked(model: Any, kind: Type) -> bool:
    """Whether a buffer is for a list of numbers, in which zero is an item like any other."""
    return type(model) is list and kind[0] not in "bB" and kind[1] <= 1


def _scalar(number: Any, code: str) -> str:
    if code in "fd":
        return f"f{number}"
    if number >= 2**63:  # template.c reads it as signed
        number -= 2**64
    return f"i{number:d}"


def _flat(value: Any) -> list[Any]:
    """The items of one block: a text's characters, a matrix row after row, or a lone value."""
    if type(value) in (str, bytes):
        return list(value)
    if not isinstance(value, _LISTS):
        return [value]
    items = []
    for item in value:
        if isinstance(item, _LISTS):
            items += _flat(item)
        else:
            items.append(item)
    return items


def _number(value: Any, code: str) -> Any:
    if type(value) is str and len(value) == 1 and code not in "fd":
        return ord(value)
    if type(value) not in (int, bool, float):
        raise Unfit(f"its types do not take {value!r:.60}")
    return value


def _packed(numbers: list[Any], code: str) -> bytes:
    if code in "bhiq" and min(numbers, default=0) >= 0:
        code = code.upper()  # a signed type takes the bits of an unsigned number
    try:
        return struct.pack(f"{len(numbers)}{code}", *numbers)
    except (struct.error, OverflowError):
        shown = numbers[0] if len(numbers) == 1 else numbers
        raise Unfit(f"its types cannot hold {shown!r:.60}") from None


def _text(items: list[int], code: str) -> str:
    if code in "bB":
        return bytes([item % 256 for item in items]).decode("utf-8", "surrogateescape")
    return "".join(map(chr, items))
