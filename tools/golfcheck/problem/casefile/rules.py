"""What a restricted-source challenge allows in an answer."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.nodes import Node
from golfcheck.core.outcomes import Stopped, Verdict, decode

_CONTEXT = 30  # characters that are shown on each side of a breach


@dataclass(frozen=True)
class Rules:
    forbid: tuple[str, ...] = ()  # characters, or longer texts
    allow: str | None = None
    hook: Callable[[str], Any] | None = None

    def breach(self, source: bytes) -> Stopped | None:
        """The first place at which the source breaks a rule."""
        if not (self.forbid or self.allow or self.hook):
            return None
        text = decode(source)
        patterns = list(map(re.escape, self.forbid))
        patterns += [f"[^{re.escape(self.allow)}]"] if self.allow else []
        if patterns and (found := re.search("|".join(patterns), text)):
            cause = "is forbidden" if found[0] in self.forbid else "is not allowed"
            return _at(text, found.start(), f"{found[0]!r} {cause}")
        if not self.hook:
            return None
        try:
            said = self.hook(text)
        except GolfcheckError as error:
            if "raised AssertionError" not in error.message:  # then the hook itself is at fault
                raise
            return Stopped(Verdict.ILLEGAL, str(error))
        if said and not isinstance(said, str):
            return None
        return Stopped(Verdict.ILLEGAL, said or f"the hook check_source returned {said!r}")


def _at(text: str, offset: int, cause: str) -> Stopped:
    start = text.rfind("\n", 0, offset) + 1
    line, column = text.count("\n", 0, offset) + 1, offset - start
    before = text[max(start, offset - _CONTEXT) : offset].replace("\t", " ")
    after = text[offset : offset + _CONTEXT].partition("\n")[0]
    excerpt = f"{before}{after}\n{' ' * len(before)}^"
    return Stopped(Verdict.ILLEGAL, f"line {line}, column {column + 1}: {cause}", excerpt)


def read_rules(node: Node, hook: Callable[[str], Any] | None) -> tuple[Rules, list[str]]:
    """The rules, and warnings that they are not what their author meant."""
    fields, warnings = node.fields('"rules"', ("forbid", "allow")), []
    for key, field in fields.items():
        if not field.content:
            raise field.error(
                f'"{key}" is empty; list its characters in quotes, as in "0123456789"'
            )
        if isinstance(field.content, str) and (span := re.search("0-9|a-z|A-Z", field.content)):
            cause = f'"{span[0]}" in "{key}" is three characters, not a span; write each one out'
            warnings.append(str(field.error(cause)))
    forbid: tuple[str, ...] = ()
    if listed := fields.get("forbid"):
        is_list = isinstance(listed.content, list)
        texts = (item.text('an item of "forbid"') for item in listed.items("")) if is_list else None
        forbid = tuple(filter(None, texts or listed.text('"forbid"')))
    allow = fields["allow"].text('"allow"') if "allow" in fields else None
    return Rules(forbid, allow, hook), warnings
