"""Writing a value as one line of YAML."""

import math
import re
from typing import Any

from golfcheck.core.notation.literals import literal
from golfcheck.core.notation.reader import read_scalar

_BARE = re.compile(r"[A-Za-z_](?:[\w .-]*\w)?", re.ASCII)
_YAML_WORDS = {"y", "n", "yes", "no", "on", "off"}  # text to us, but not to other YAML tools
_ESCAPES = {"\n": r"\n", "\t": r"\t", "\r": r"\r", '"': r"\"", "\\": r"\\"}


def flow(value: Any) -> str:
    """A value as one line of YAML that reads back as the same value."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int():
            return literal(value)
        case float() if math.isfinite(value):
            return repr(value)
        case str() if not re.search("[\ud800-\udfff]", value):
            bare = _BARE.fullmatch(value) and read_scalar(value) == value
            return value if bare and value.lower() not in _YAML_WORDS else _quoted(value)
        case list():
            return f"[{', '.join(map(flow, value))}]"
        case dict() if all(len(flow(key)) < 1000 for key in value):  # YAML's limit on a key
            return f"{{{', '.join(f'{flow(k)}: {flow(v)}' for k, v in value.items())}}}"
    return f"!py {_quoted(literal(value))}"


def _quoted(text: str) -> str:
    def escaped(char: str) -> str:
        return _ESCAPES.get(char) or (char if char.isprintable() else ascii(char)[1:-1])

    return f'"{"".join(map(escaped, text))}"'
