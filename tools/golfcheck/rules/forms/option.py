"""What an option is: one key under `answers:`, which is also a flag."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.nodes import Node
from golfcheck.core.outcomes import Verdict
from golfcheck.rules.forms.spellings import SPELLINGS
from golfcheck.rules.forms.ways import Way as Way


@dataclass(frozen=True)
class Option:
    """An option whose value is one of its `ways`, or any text if it has none."""

    key: str
    help: str
    ways: Mapping[str, Way] = field(default_factory=dict)
    metavar: str | None = None
    is_a_form: bool = True  # whether it is one of the forms, which reports name

    def checked(self, value: Any) -> Any:
        """The value as `Options` holds it. Raises GolfcheckError if it is not one."""
        if not isinstance(value, str):
            raise GolfcheckError(f'"{self.key}" must be text, not {value!r}')
        if self.ways and value not in self.ways:
            raise GolfcheckError(unknown(f'"{self.key}" value', value, self.ways))
        return value

    def from_yaml(self, node: Node) -> Any:
        return node.text(f'"{self.key}"')

    def from_flag(self, word: str) -> Any:
        return word

    def to_yaml(self, value: Any) -> str:
        return flow(str(value))

    def to_flag(self, value: Any) -> str:
        return str(value)

    def way(self, value: Any) -> Way:
        return self.ways.get(value, Way())

    @property
    def schema(self) -> dict[str, Any]:
        values = {"enum": list(self.ways)} if self.ways else {"$ref": "#/definitions/text"}
        return {"description": self.help, **values}


class ListOption(Option):
    """An option whose value is a list of words."""

    def from_yaml(self, node: Node) -> list[Any]:
        is_one_word = isinstance(node.content, str) and not node.blank and node.value() is not None
        items = [node] if is_one_word and self.ways else node.items(f'"{self.key}"')
        return [self.item(item.text(f'an item of "{self.key}"')) for item in items]

    def from_flag(self, word: str) -> list[Any]:
        return list(map(self.item, word.strip("[]").replace(",", " ").split()))

    def item(self, word: str) -> Any:
        return word

    def to_yaml(self, value: Any) -> str:
        return f"[{', '.join(map(str, value))}]"

    def to_flag(self, value: Any) -> str:
        return ",".join(map(str, value))


class TakesOption(ListOption):
    """A spelling for each argument, or one for all."""

    def checked(self, value: Any) -> tuple[str, ...]:
        words = value if isinstance(value, list | tuple) else [value]
        return tuple([Option.checked(self, word) for word in words])

    def way(self, value: Any) -> Way:
        if len(set(value)) == 1:
            return Way(sentence=f"Takes its input as {SPELLINGS[value[0]].phrase}.")
        parts = [
            f"input {number} as {SPELLINGS[word].phrase}"
            for number, word in enumerate(value, 1)
            if word != "value"
        ]
        return Way(sentence=f"Takes {', and '.join(parts)}.")

    @property
    def schema(self) -> dict[str, Any]:
        word = {"enum": list(self.ways)}
        return {
            "description": self.help,
            "anyOf": [word, {"type": ["array", "null"], "items": word}],
        }


class OrderOption(ListOption):
    """A list of parameters, by name or by position from 1."""

    def checked(self, value: Any) -> tuple[str | int, ...]:
        if not (isinstance(value, list | tuple) and {str, int}.issuperset(map(type, value))):
            raise GolfcheckError(f'"{self.key}" must be names or positions, as in (2, 1)')
        return tuple(value)

    def item(self, word: str) -> str | int:
        return int(word) if word.isdecimal() and len(word) < 9 else word

    def way(self, value: Any) -> Way:
        return Way(sentence=f"Takes the arguments in the order {', '.join(map(str, value))}.")

    @property
    def schema(self) -> dict[str, Any]:
        items = {"$ref": "#/definitions/text"}
        return {"description": self.help, "type": ["array", "null"], "items": items}


class FlagsOption(Option):
    """Words for the language's tool. No shell ever reads them."""

    LONGEST = 1000  # characters, far beyond any heading

    def checked(self, value: Any) -> str:
        text: str = super().checked(value).strip()
        if not text.isprintable() or len(text) > self.LONGEST:
            cause = f"must be one line of at most {self.LONGEST} printable characters"
            raise GolfcheckError(f'"{self.key}" {cause}')
        return text

    def way(self, value: Any) -> Way:
        return Way(sentence=f"Runs with the flags {value}.")

    @staticmethod
    def words(text: str | None) -> list[str]:
        """Quotes hold a word together. A backslash or a lone quote is as in Perl's `-F\\s`."""
        reader = shlex.shlex(text or "", posix=True)
        reader.whitespace_split = True
        reader.commenters = ""
        reader.escape = ""
        try:
            return list(reader)
        except ValueError:
            return (text or "").split()


class VerdictOption(Option):
    def checked(self, value: Any) -> Verdict:
        return value if isinstance(value, Verdict) else Verdict(super().checked(value))
