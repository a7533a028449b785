"""`{text: {...}}`: the same text, with the liberties that a challenge names."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from textwrap import dedent
from typing import Any, ClassVar, Self

from golfcheck.core.cases import Hooks
from golfcheck.core.notation.nodes import Node
from golfcheck.core.outcomes import Outcome
from golfcheck.core.values import plain
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.printed import trimmed


@dataclass(eq=False)
class Text(Comparison):
    ignores_case: bool = False
    item_separator: str | None = None  # between items that may come in any order
    ignores_margin: bool = False
    takes_any_characters: bool = False
    keeps_spaces: bool = False
    # Each character of the results so far, with the one that the solution gives for it.
    _stand_ins: set[tuple[str, str]] = field(default_factory=set, init=False)

    name = "text"
    argument: ClassVar = {
        "title": "liberties",
        "description": "How the text may differ, beside white space at the ends of lines.",
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "ignore_case": {"description": "Any letter may have either case.", "type": "boolean"},
            "ignore_margin": {
                "description": "Blank lines may come first, and all lines may be indented alike.",
                "type": "boolean",
            },
            "any_characters": {
                "description": "Another character may stand for each, the same in all outputs.",
                "type": "boolean",
            },
            "keep_spaces": {
                "description": "Spaces at the ends of lines count. Final newlines do not.",
                "type": "boolean",
            },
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
        separator = None
        if "unordered" in fields:
            separator = read_separator(fields["unordered"], '"unordered"')

        def is_on(key: str) -> bool:
            return key in fields and fields[key].truth(f'"{key}"')

        if separator and is_on("any_characters"):
            raise node.error('"any_characters" cannot go with "unordered"')
        return cls(
            ignores_case=is_on("ignore_case"),
            item_separator=separator,
            ignores_margin=is_on("ignore_margin"),
            takes_any_characters=is_on("any_characters"),
            keeps_spaces=is_on("keep_spaces"),
        )

    def accepts_all(self, expected: Sequence[Outcome], got: Sequence[Outcome]) -> bool:
        return not self.takes_any_characters and super().accepts_all(expected, got)

    def same_values(self, expected: Any, got: Any) -> bool:
        expected = plain(expected)
        got = plain(got)
        if type(expected) is str is type(got):
            return self.same_texts(expected, got)
        return bool(expected == got)

    def same_texts(self, expected: str, got: str) -> bool:
        if self.takes_any_characters:
            return self._is_redrawn(*self._items(expected), *self._items(got))
        return self._items(expected) == self._items(got)

    def _is_redrawn(self, expected: str, got: str) -> bool:
        """Only a space may become one, or else a picture would pass for its negative."""
        if expected.count("\n") != got.count("\n"):
            return False
        pairs = set(self._stand_ins)
        for ours, theirs in zip(expected.split("\n"), got.split("\n"), strict=True):
            pairs.update(zip_longest(ours, theirs, fillvalue=" "))
        originals = {ours for ours, _ in pairs}
        stand_ins = {theirs for ours, theirs in pairs if theirs != " " or ours == " "}
        if not len(pairs) == len(originals) == len(stand_ins):
            return False
        self._stand_ins = pairs
        return True

    def _items(self, text: str) -> list[str]:
        items = [text.rstrip("\n") if self.keeps_spaces else trimmed(text)]
        if self.ignores_margin:
            items = [dedent(items[0]).lstrip("\n")]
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
