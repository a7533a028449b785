"""A tree of values that remembers how and where each was typed."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Protocol

from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.notation.reader import read_literal, read_scalar


class Shape(Protocol):
    """What a range tells the reader: whether its values are text, and the shape of their items."""

    @property
    def is_text(self) -> bool: ...

    def shape_at(self, place: int) -> "Shape | None": ...


@dataclass(slots=True)
class Node:
    """A scalar's text, a list of nodes, or a dict from each key's node to its value's."""

    content: "str | list[Node] | dict[Key, Node]"
    file: str
    line: int | None
    bare: bool = False  # a scalar with no quotes or tag, whose type its spelling decides
    python: bool = False
    count: int = 1  # of values, once aliases are expanded
    depth: int = 0

    def error(self, message: str) -> GolfcheckError:
        return GolfcheckError(message, self.file, self.line)

    @property
    def blank(self) -> bool:
        return self.bare and not self.content

    def text(self, what: str) -> str:
        """The scalar as it was typed."""
        if not isinstance(self.content, str):
            raise self.error(f"{what} must be text; put it in quotes")
        if not self.python:
            return self.content
        value = self.value()
        if not isinstance(value, str | bytes):
            raise self.error(f"{what} must be text")
        return value if isinstance(value, str) else value.decode("utf-8", "surrogateescape")

    def word(self, what: str, valid: Collection[str]) -> str:
        """One of these words, in any letter case."""
        word = self.text(what).lower()
        if word not in valid:
            raise self.error(unknown(f"{what} value", word, valid))
        return word

    def truth(self, what: str) -> bool:
        value = self.value()
        if type(value) is not bool:
            raise self.error(f"{what} must be true or false")
        return value

    def items(self, what: str) -> "list[Node]":
        """The nodes of a list."""
        if isinstance(self.content, list):
            return self.content
        if self.blank or (self.bare and self.value() is None):
            return []
        example = f", as in [{self.content[:30]}]" if isinstance(self.content, str) else ""
        raise self.error(f"{what} must be a list{example}")

    def fields(self, what: str, valid: Collection[str] | None = None) -> "dict[str, Node]":
        """The nodes of a mapping, by key."""
        if self.blank:
            return {}
        if not isinstance(self.content, dict):
            raise self.error(f'{what} must be a mapping of "key: value", with a space after ":"')
        for key in self.content:
            if valid is not None and key.text not in valid:
                raise key.node.error(unknown("key", key.text, valid))
        return {key.text: node for key, node in self.content.items()}

    def value(self, shape: Shape | None = None) -> Any:
        """The plain data that the node stands for. `shape` says where that is always text."""
        content = self.content
        if isinstance(content, list):
            return [node.value(shape and shape.shape_at(n)) for n, node in enumerate(content)]
        if isinstance(content, dict):
            return self._dict(content)
        if self.python:
            try:
                return read_literal(content)
            except ValueError as error:
                raise self.error(f"!py needs a Python literal, but {error}") from None
        if not self.bare or (shape and shape.is_text):
            return content
        if not content:
            raise self.error('a value is missing; write null for None, or "" for empty text')
        return read_scalar(content)

    def _dict(self, content: "dict[Key, Node]") -> dict[Any, Any]:
        result = {}
        for key, node in content.items():
            name = key.node.value()
            try:
                if name in result:
                    raise key.node.error(f'key "{key.text}" is repeated')
            except TypeError:
                raise key.node.error("a key cannot be a list, set or dict") from None
            result[name] = node.value()
        return result


@dataclass(frozen=True, eq=False, slots=True)
class Key:
    text: str
    node: Node
