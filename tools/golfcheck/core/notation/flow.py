"""Writing a value as one line of YAML."""

import math
import re
from typing import Any

from golfcheck.core.notation.literals import literal
from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.reader import read_scalar

_BARE = re.compile(r"[A-Za-z_](?:[\w .-]*\w)?", re.ASCII)
_YAML_WORDS = {"y", "n", "yes", "no", "on", "off"}  # text to us, but not to other YAML tools
_SURROGATE = "[\ud800-\udfff]"  # which YAML cannot hold
_KEY_LIMIT = 1000  # characters, in YAML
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
        case str() if _needs_no_quotes(value):
            return value
        case str() if not re.search(_SURROGATE, value):
            return _quoted(value)
        case list():
            return "[" + ", ".join(map(flow, value)) + "]"
        case dict() if all(len(flow(key)) < _KEY_LIMIT for key in value):
            pairs = [f"{flow(key)}: {flow(item)}" for key, item in value.items()]
            return "{" + ", ".join(pairs) + "}"
    return f"!py {_quoted(literal(value))}"


def as_typed(node: Node) -> str:
    """The node on one line, with its scalars spelled as they were."""
    content = node.content
    if isinstance(content, list):
        return f"[{', '.join(map(as_typed, content))}]"
    if isinstance(content, dict):
        pairs = (f"{as_typed(key.node)}: {as_typed(value)}" for key, value in content.items())
        return f"{{{', '.join(pairs)}}}"
    if node.bare and not set(content) & set(",[]{}\n?:"):
        return content
    quoted = flow(content)
    return f"!py {quoted}" if node.python else quoted


def _needs_no_quotes(text: str) -> bool:
    if not _BARE.fullmatch(text) or text.lower() in _YAML_WORDS:
        return False
    return bool(read_scalar(text) == text)


def _quoted(text: str) -> str:
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(char: str) -> str:
    if char in _ESCAPES:
        return _ESCAPES[char]
    if char.isprintable():
        return char
    return ascii(char)[1:-1]
