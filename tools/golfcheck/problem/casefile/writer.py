"""Appending cases to a case file, leaving every character that is there as it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from golfcheck.core.cases import Case
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.yaml_parser import events
from golfcheck.reading.cases import case_fields


def case_lines(case: Case, *, one_line: bool = False, gap: str = " ") -> list[str]:
    """A case as the lines of one item in a block list. `gap` follows the dash."""
    fields = case_fields(case)
    if one_line or not fields:
        return [f"-{gap}{flow(fields)}"]
    lines = [f"{key}: {flow(value)}" for key, value in fields.items()]
    return [f"{' ' if n else '-'}{gap}{line}" for n, line in enumerate(lines)]


@dataclass
class _Span:
    """The events that open and close a node, with its children's."""

    first: Any
    last: Any
    children: "list[_Span]"

    @property
    def is_flow(self) -> bool:
        return bool(getattr(self.first, "flow_style", False))

    @property
    def end(self) -> int:
        """Just past the node's last character. A block's own end mark lies past any comments."""
        if self.children and not self.is_flow:
            return self.children[-1].end
        return int(self.last.end_mark.index)


def with_cases(text: str, cases: Sequence[Case]) -> str:
    """The text of a case file with more cases at the end of its list, in that list's style."""
    newline = next(iter(re.findall("\r\n|\r|\n", text)), "\n")
    root = _outline(text)
    pairs = zip(root.children[::2], root.children[1::2], strict=True) if root else ()
    listing = next((value for key, value in pairs if _word(key) == "cases"), None)
    in_flow = [flow(case_fields(case)) for case in cases]

    def block(at: int, indent: int, head: Sequence[str] = (), **style: Any) -> str:
        lines = [" " * indent + line for case in cases for line in case_lines(case, **style)]
        return _after_line(text, at, [*head, *lines], newline)

    if listing and listing.is_flow and listing.children:
        return _extend_flow(text, listing, in_flow, newline)
    if listing and listing.children:
        dash = re.compile(r"( *)-( +)?").match
        mark = listing.first.end_mark
        match = dash(text, mark.index - mark.column)
        indent, gap = (len(match[1]), match[2] or " ") if match else (2, " ")
        return block(listing.end, indent, one_line=listing.children[-1].is_flow, gap=gap)
    if root and root.is_flow:
        items = f"[{', '.join(in_flow)}]"
        if listing:
            return text[: listing.first.start_mark.index] + items + text[listing.end :]
        return _extend_flow(text, root, [f"cases: {items}"], newline)
    margin = root.children[0].first.start_mark.column if root and root.children else 0
    if listing:  # `cases: []`, or `cases:` and nothing
        start = len(text[: listing.first.start_mark.index].rstrip(" "))
        if re.search("[#\r\n]", text[start : listing.end]):
            return _extend_flow(text, listing, in_flow, newline)
        text = text[:start] + text[listing.end :]
        return block(start, margin + 2)
    end = root.end if root and root.children else len(text)
    return block(end, margin + 2, [" " * margin + "cases:"])


def with_key(text: str, key: str, value: str) -> str:
    """The text of a case file with one more key, whose value is given as YAML."""
    newline, root = next(iter(re.findall("\r\n|\r|\n", text)), "\n"), _outline(text)
    if root and root.is_flow:
        return _extend_flow(text, root, [f"{key}: {value}"], newline)
    if not root:
        return _after_line(text, len(text), [f"{key}: {value}"], newline)
    mark = root.children[-2].first.start_mark  # of the last key, which is usually `cases`
    at = mark.index - mark.column
    return _after_line(text, at, [f"{' ' * mark.column}{key}: {value}"], newline)


def _word(span: _Span) -> str | None:
    return getattr(span.first, "value", None)


def _outline(text: str) -> _Span | None:
    stack = [_Span(None, None, [])]
    for event in events(text):
        if isinstance(event, yaml.NodeEvent):
            stack[-1].children.append(span := _Span(event, event, []))
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(span)
        elif isinstance(event, yaml.CollectionEndEvent):
            stack.pop().last = event
    return next((span for span in stack[0].children if span.children or span.is_flow), None)


def _after_line(text: str, at: int, lines: Sequence[str], newline: str) -> str:
    """Insert whole lines after the line that `at` is in, or at `at` if a line starts there."""
    if at and text[at - 1] not in "\r\n":
        line_end = re.compile("\r\n|\r|\n").search(text, at)
        if not line_end:
            return _strip_open_block(text) + newline + newline.join(lines) + newline
        at = line_end.end()
    return text[:at] + newline.join(lines) + newline + text[at:]


def _strip_open_block(text: str) -> str:
    """Mark a `|` block that ends the file with `-`, so that a newline after it is not its own."""
    last: Any
    *_, last = (None, *(event for event in events(text) if isinstance(event, yaml.ScalarEvent)))
    if last is None or last.style not in ("|", ">") or last.end_mark.index < len(text):
        return text
    start = last.start_mark.index
    return text[:start] + re.sub(r"([|>])(\d?)[-+]?(\d?)", r"\1\2\3-", text[start:], count=1)


def _extend_flow(text: str, span: _Span, items: Sequence[str], newline: str) -> str:
    if not span.children:
        at = span.first.end_mark.index
        return text[:at] + ", ".join(items) + text[at:]
    last = span.children[-1]
    own_line = last.first.start_mark.line > span.first.start_mark.line
    space = newline + " " * last.first.start_mark.column if own_line else " "
    return text[: last.end] + "".join(f",{space}{item}" for item in items) + text[last.end :]
