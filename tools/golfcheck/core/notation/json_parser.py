"""JSON text to plain data."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.reader import MAX_DEPTH, MAX_DEPTH_OF_A_FILE, TOO_DEEP, read_int
from golfcheck.core.values import all_scalars


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        [(repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise KeyError(repeated)
    return result


_JSON = json.JSONDecoder(object_pairs_hook=_unique)


def _decoded(text: str) -> Any:
    """msgspec takes a quarter of the time, which shows on a contest's 100 MB of cases.

    It overlooks a repeated key, and refuses NaN, lone surrogates and very large numbers.
    """
    if text.count("{") == 1:  # as in a case; the keys of inner objects could not be checked
        from msgspec.json import decode

        with suppress(ValueError):
            value = decode(text)
            if isinstance(value, dict) and len(value) == text.count(":"):  # so no key is repeated
                return value
    try:
        return _JSON.decode(text)
    except ValueError:  # perhaps only a long integer
        return json.loads(text, object_pairs_hook=_unique, parse_int=read_int)


def read_json(text: str, file: str, line: int | None = None) -> Any:
    """JSON, with integers of any size, and with repeated keys and deep nesting refused."""
    try:
        value = _decoded(text)
    except KeyError as repeated:
        raise GolfcheckError(f'key "{repeated.args[0]}" is repeated', file, line) from None
    except json.JSONDecodeError as error:
        cause = f"invalid JSON at column {error.colno}: {error.msg}"
        raise GolfcheckError(cause, file, line or error.lineno) from None
    except RecursionError:
        raise GolfcheckError(TOO_DEEP, file, line) from None
    if may_be_too_deep(text) and is_too_deep(value, MAX_DEPTH_OF_A_FILE):
        raise GolfcheckError(TOO_DEEP, file, line)
    return value


def may_be_too_deep(text: str) -> bool:
    """Far quicker than looking into the values that it spells."""
    return text.count("[") + text.count("{") > MAX_DEPTH


def is_too_deep(value: Any, room: int = MAX_DEPTH) -> bool:
    if not isinstance(value, list | dict):
        return False
    if room == 0:
        return True
    if isinstance(value, dict):
        value = value.values()
    return not all_scalars(value) and any(is_too_deep(item, room - 1) for item in value)
