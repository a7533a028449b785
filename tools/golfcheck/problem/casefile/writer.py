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

_LINE_END = re.compile("\r\n|\r|\n")
_DASH = re.compile("( *)-( +)?")
_INDENT = 2  # of the cases, in a file that has none to go by


def case_lines(case: Case, *, one_line: bool = False, gap: str = " ") -> list[str]:
    """A case as the lines of one item in a block list. `gap` follows the dash."""
    fields = case_fields(case)
    if one_line or not fields:
        return [f"-{gap}{flow(fields)}"]
    first, *others = [f"{key}: {flow(value)}" for key, value in fields.items()]
    return [f"-{gap}{first}"] + [f" {gap}{line}" for line in others]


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
    def start(self) -> Any:
        """PyYAML's mark, with an `index`, a `line` and a `column`."""
        return self.first.start_mark

    def value_of(self, key: str) -> "_Span | None":
        """In a mapping, whose children are its keys and values in turn."""
        for name, value in zip(self.children[::2], self.children[1::2], strict=True):
            if getattr(name.first, "value", None) == key:
                return value
        return None

    @property
    def end(self) -> int:
        """Just past the node's last character. A block's own end mark lies past any comments."""
        if self.children and not self.is_flow:
            return self.children[-1].end
        return int(self.last.end_mark.index)


def with_cases(text: str, cases: Sequence[Case]) -> str:
    """The text of a case file with more cases at the end of its list, in that list's style."""
    root = _outline(text)
    if root is None:
        return _after_line(text, len(text), ["cases:", *_block(cases, _INDENT)])
    listed = root.value_of("cases")
    in_flow = [flow(case_fields(case)) for case in cases]
    if listed and listed.children:
        if listed.is_flow:
            return _extend_flow(text, listed, in_flow)
        return _extend_block(text, listed, cases)

    # The key is missing, or has an empty list or nothing after it.
    if root.is_flow:
        items = f"[{', '.join(in_flow)}]"
        if listed:
            return text[: listed.start.index] + items + text[listed.end :]
        return _extend_flow(text, root, [f"cases: {items}"])
    margin = root.children[0].start.column
    lines = _block(cases, margin + _INDENT)
    if not listed:
        return _after_line(text, root.end, [" " * margin + "cases:", *lines])
    start = len(text[: listed.start.index].rstrip(" "))
    if re.search("[#\r\n]", text[start : listed.end]):  # a comment or a line would be lost
        return _extend_flow(text, listed, in_flow)
    return _after_line(text[:start] + text[listed.end :], start, lines)


def with_key(text: str, key: str, value: str) -> str:
    """The text of a case file with one more key, whose value is given as YAML."""
    root = _outline(text)
    entry = f"{key}: {value}"
    if root is None:
        return _after_line(text, len(text), [entry])
    if root.is_flow:
        return _extend_flow(text, root, [entry])
    last_key = root.children[-2].start  # it goes before that, which is usually `cases`
    line_start = last_key.index - last_key.column
    return _after_line(text, line_start, [" " * last_key.column + entry])


def _outline(text: str) -> _Span | None:
    """The mapping that the file is, if it is not empty."""
    top = _Span(None, None, [])
    open_spans = [top]
    for event in events(text):
        if isinstance(event, yaml.NodeEvent):
            span = _Span(event, event, [])
            open_spans[-1].children.append(span)
            if isinstance(event, yaml.CollectionStartEvent):
                open_spans.append(span)
        elif isinstance(event, yaml.CollectionEndEvent):
            open_spans.pop().last = event
    return next((span for span in top.children if span.children or span.is_flow), None)


def _block(cases: Sequence[Case], indent: int, one_line: bool = False, gap: str = " ") -> list[str]:
    lines = [line for case in cases for line in case_lines(case, one_line=one_line, gap=gap)]
    return [" " * indent + line for line in lines]


def _extend_block(text: str, listed: _Span, cases: Sequence[Case]) -> str:
    """With the indent of the first item, and on one line each if the last item is."""
    mark = listed.first.end_mark
    dash = _DASH.match(text, mark.index - mark.column)
    indent = _INDENT
    gap = " "
    if dash:
        indent = len(dash[1])
        gap = dash[2] or gap
    lines = _block(cases, indent, listed.children[-1].is_flow, gap)
    return _after_line(text, listed.end, lines)


def _extend_flow(text: str, span: _Span, items: Sequence[str]) -> str:
    if not span.children:
        at = span.first.end_mark.index
        return text[:at] + ", ".join(items) + text[at:]
    last = span.children[-1]
    space = " "
    if last.start.line > span.start.line:  # each item has a line of its own
        space = _newline_of(text) + " " * last.start.column
    added = "".join(f",{space}{item}" for item in items)
    return text[: last.end] + added + text[last.end :]


def _after_line(text: str, at: int, lines: Sequence[str]) -> str:
    """Insert whole lines after the line that `at` is in, or at `at` if a line starts there."""
    newline = _newline_of(text)
    added = "".join(line + newline for line in lines)
    if at and text[at - 1] not in "\r\n":
        line_end = _LINE_END.search(text, at)
        if not line_end:
            return _with_last_block_closed(text) + newline + added
        at = line_end.end()
    return text[:at] + added + text[at:]


def _newline_of(text: str) -> str:
    found = _LINE_END.search(text)
    if found:
        return found[0]
    return "\n"


def _with_last_block_closed(text: str) -> str:
    """Mark a `|` block that ends the file with `-`, so that a newline after it is not its own."""
    scalars: list[Any] = [event for event in events(text) if isinstance(event, yaml.ScalarEvent)]
    if not scalars:
        return text
    last = scalars[-1]
    if last.style not in ("|", ">") or last.end_mark.index < len(text):
        return text
    start = last.start_mark.index
    return text[:start] + re.sub(r"([|>])(\d?)[-+]?(\d?)", r"\1\2\3-", text[start:], count=1)
