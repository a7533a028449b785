"""A host's line to the harness.

Requests come in by marshal, which is quick. Replies go out as JSON, which is safe to read, since an
answer could forge them.
"""

from __future__ import annotations

import gc
import marshal
import os
import struct
import sys
import time

from . import PYTHON_2
from .reduce import packed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# High numbers leave the low descriptors as a new process has them.
REQUESTS = 100
REPLIES = 101
PROGRESS = 102
OPEN_FILES = 256  # R does not start with fewer than 167
HEADER = struct.Struct("<4sI")
MAGIC = b"golf"
POSITION = struct.Struct("=I")  # of the running input, in the progress file
# After that, the file has a byte for each habit of the code, which is 1 once it has been seen.
# See chance.py.
HABITS = (4, 5, 6)
MAY_VARY, USES_CHANCE, USES_ADDRESSES = HABITS
MAX_REPLY = 40 * 2**20
FLOOD = 2**20  # bytes of output, past which running out of time is put down to printing
STDERR_KEPT = 2**14  # bytes, from its end
SLICE = 0.05  # seconds of work after which a host reports what it has

clock = getattr(time, "monotonic", time.time)
_LONGEST_READ = 2**20
_DIGITS = 4300  # the most that the harness reads in decimal
_DECIMAL_BITS = 2000  # an integer that is sent in hex has more

try:  # the json package would bring `re` with it, and take 10 ms
    import _json as c_json

    _escape = getattr(c_json, "encode_basestring", None) or c_json.encode_basestring_ascii
    _default: Any = None

    def _dumps(tree: Any) -> str:
        encoder = c_json.make_encoder(None, _default, _escape, None, ":", ",", False, False, True)
        return "".join(encoder(tree, 0))

except ImportError:

    def _dumps(tree: Any) -> str:
        return str(__import__("json").dumps(tree))


def hexed(tree: Any, bits: int) -> Any:
    """The tree with integers of over `bits` bits in hex, which has no limit and is quick."""
    if isinstance(tree, list):
        return [hexed(item, bits) for item in tree]
    if isinstance(tree, dict):
        return {tag: hexed(item, bits) for tag, item in tree.items()}
    if hasattr(tree, "bit_length") and tree.bit_length() > bits:
        return {"int": format(tree, "x")}
    return tree


def serialise(tree: Any) -> bytes:
    """JSON for a tree of lists, scalars and tags."""
    if not hasattr(sys, "get_int_max_str_digits"):
        return _dumps(hexed(tree, _DECIMAL_BITS)).encode("utf-8", "surrogatepass")
    answers_limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(_DIGITS)
    try:
        text = _dumps(tree)
    except ValueError:
        text = _dumps(hexed(tree, _DECIMAL_BITS))
    finally:
        sys.set_int_max_str_digits(answers_limit)
    return text.encode("utf-8", "surrogatepass")


def read_exactly(fd: int, size: int) -> bytes:
    """`size` bytes, or fewer if the input ends first."""
    chunks = []
    while size:
        chunk = os.read(fd, min(size, _LONGEST_READ))
        if not chunk:
            break
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)


def write_frame(fd: int, payload: bytes) -> None:
    rest = memoryview(HEADER.pack(MAGIC, len(payload)) + payload)
    while len(rest):
        rest = rest[os.write(fd, rest) :]


def receive() -> Any:
    """The next request. The process ends when the harness hangs up."""
    header = read_exactly(REQUESTS, HEADER.size)
    if not header:
        os._exit(0)
    _, size = HEADER.unpack(header)
    request = read_exactly(REQUESTS, size)
    collects = gc.isenabled()
    gc.disable()  # or it would scan a large request again and again as that grows
    try:
        return marshal.loads(request)
    finally:
        if collects:
            gc.enable()


def reply(outcomes: list[Any], reusable: bool = True) -> None:
    """Send as many of the outcomes as fit. The harness asks again for the rest.

    A bytearray stands for a list of small integers, which JSON would take three times as long over.
    """
    try:
        payload = serialise([_with_rows(outcomes), reusable])
    except MemoryError:
        payload = None
    if payload is not None and len(payload) <= MAX_REPLY:
        write_frame(REPLIES, payload)
    elif len(outcomes) > 1:
        reply(outcomes[: len(outcomes) // 2], reusable)
    else:
        reply([TOO_MUCH], reusable)


def _with_rows(outcomes: list[Any]) -> Any:
    kinds = set(map(type, outcomes))
    if PYTHON_2 or bytearray not in kinds:
        return outcomes
    rows = kinds == {bytearray} and packed(outcomes)
    if rows:
        return rows
    return [list(outcome) if type(outcome) is bytearray else outcome for outcome in outcomes]


def printed(stdout: bytes, status: int = 0, stderr: bytes = b"") -> dict[str, Any]:
    return {"printed": [stdout.decode("latin-1"), status, stderr.decode("latin-1")]}


TOO_MUCH = {"stopped": ["output_limit", "", ""]}
