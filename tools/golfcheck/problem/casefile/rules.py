"""What a restricted-source challenge allows in an answer."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.nodes import Node
from golfcheck.core.outcomes import Stopped, Verdict, decode

_CONTEXT = 30  # characters that are shown on each side of a breach


class Rules(NamedTuple):
    forbid: tuple[str, ...] = ()  # characters, or longer texts
    allow: str | None = None
    hook: Callable[[str], Any] | None = None

    def breach(self, source: bytes) -> Stopped | None:
        """The first place at which the source breaks a rule."""
        if not (self.forbid or self.allow or self.hook):
            return None
        text = decode(source)
        return self._breach_by_characters(text) or self._breach_by_hook(text)

    def _breach_by_characters(self, text: str) -> Stopped | None:
        patterns = [re.escape(forbidden) for forbidden in self.forbid]
        if self.allow:
            patterns.append(f"[^{re.escape(self.allow)}]")
        if not patterns:
            return None
        found = re.search("|".join(patterns), text)
        if not found:
            return None
        if found[0] in self.forbid:
            return _at(text, found.start(), f"{found[0]!r} is forbidden")
        return _at(text, found.start(), f"{found[0]!r} is not allowed")

    def _breach_by_hook(self, text: str) -> Stopped | None:
        """The hook objects by a failed assertion, a message, or a false value."""
        if not self.hook:
            return None
        try:
            said = self.hook(text)
        except GolfcheckError as error:
            if "raised AssertionError" not in error.message:  # then the hook itself is at fault
                raise
            return Stopped(Verdict.ILLEGAL, str(error))
        if not said:
            return Stopped(Verdict.ILLEGAL, f"the hook check_source returned {said!r}")
        if isinstance(said, str):
            return Stopped(Verdict.ILLEGAL, said)
        return None


def _at(text: str, offset: int, cause: str) -> Stopped:
    line_start = text.rfind("\n", 0, offset) + 1
    line = text.count("\n", 0, offset) + 1
    column = offset - line_start + 1
    before = text[max(line_start, offset - _CONTEXT) : offset].replace("\t", " ")
    after = text[offset : offset + _CONTEXT].partition("\n")[0]
    excerpt = f"{before}{after}\n{' ' * len(before)}^"
    return Stopped(Verdict.ILLEGAL, f"line {line}, column {column}: {cause}", excerpt)


def read_rules(node: Node, hook: Callable[[str], Any] | None) -> tuple[Rules, list[str]]:
    """The rules, and warnings that they are not what their author meant."""
    fields = node.fields('"rules"', ("forbid", "allow"))
    warnings = []
    for key, field in fields.items():
        if not field.content:
            advice = 'list its characters in quotes, as in "0123456789"'
            raise field.error(f'"{key}" is empty; {advice}')
        if isinstance(field.content, str) and (span := re.search("0-9|a-z|A-Z", field.content)):
            cause = f'"{span[0]}" in "{key}" is three characters, not a span; write each one out'
            warnings.append(str(field.error(cause)))
    rules = Rules(hook=hook)
    if "forbid" in fields:
        rules = rules._replace(forbid=_forbidden(fields["forbid"]))
    if "allow" in fields:
        rules = rules._replace(allow=fields["allow"].text('"allow"'))
    return rules, warnings


def _forbidden(node: Node) -> tuple[str, ...]:
    """The items of a list, or the characters of a text."""
    if not isinstance(node.content, list):
        return tuple(node.text('"forbid"'))
    texts = [item.text('an item of "forbid"') for item in node.content]
    return tuple(text for text in texts if text)
