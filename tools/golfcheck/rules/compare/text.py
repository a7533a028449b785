"""`{text: {...}}`: the same text, with the liberties that a challenge names."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from golfcheck.core.cases import Hooks
from golfcheck.core.notation.nodes import Node
from golfcheck.core.values import plain
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.printed import trimmed


@dataclass(eq=False)
class Text(Comparison):
    ignores_case: bool = False
    item_separator: str | None = None  # between items that may come in any order

    name = "text"
    argument: ClassVar = {
        "title": "liberties",
        "description": "How the text may differ, beside white space at the ends of lines.",
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "ignore_case": {"description": "Any letter may have either case.", "type": "boolean"},
            "unordered": {
                "description": "What stands between items that may come in any order.",
                "type": "string",
                "minLength": 1,
            },
        },
        "examples": [{"ignore_case": True, "unordered": "\n\n"}],
    }

    @classmethod
    def read(cls, node: Node, hooks: Hooks) -> Self:
        fields = node.fields('"text"', cls.argument["properties"])
        ignores_case = "ignore_case" in fields and fields["ignore_case"].truth('"ignore_case"')
        if "unordered" not in fields:
            return cls(ignores_case)
        return cls(ignores_case, read_separator(fields["unordered"], '"unordered"'))

    def same_values(self, expected: Any, got: Any) -> bool:
        expected = plain(expected)
        got = plain(got)
        if type(expected) is str is type(got):
            return self.same_texts(expected, got)
        return bool(expected == got)

    def same_texts(self, expected: str, got: str) -> bool:
        return self._items(expected) == self._items(got)

    def _items(self, text: str) -> list[str]:
        items = [trimmed(text)]
        if self.item_separator:
            items = items[0].split(self.item_separator)
        if self.ignores_case:
            folded = {ord(char): _folded(char) for char in set(text)}
            items = [item.translate(folded) for item in items]
        return sorted(items)


def _folded(char: str) -> str:
    """One character stays one, so that a ligature does not pass for its letters."""
    for folded in (char.casefold(), char.lower()):
        if len(folded) == 1:
            return folded
    return char


def read_separator(node: Node, what: str) -> str:
    separator = node.text(what)
    if node.bare or not separator:  # without quotes, \n is no newline and true is no separator
        raise node.error(f'{what} must be the text between items, in quotes, as in "\\n"')
    return separator
