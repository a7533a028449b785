"""YAML text to a tree of nodes.

The tree is built from PyYAML's parse events. Its loaders would turn `0110` into 72, drop repeated
keys and line numbers, take ten times as long, and crash on deep nesting.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

import yaml

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.nodes import Key, Node
from golfcheck.core.notation.reader import MAX_DEPTH_OF_A_FILE, TOO_DEEP, read_scalar

MAX_VALUES = 10_000_000
_TOO_MANY = "more than 10 million values, which is the limit (aliases count)"
_THOUSAND = "a-thousand-items"
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_STANDARD = "tag:yaml.org,2002:"
_TAGS = {None, "!", "!py", *(_STANDARD + name for name in ("str", "seq", "map"))}

ContentOf = Callable[[Node, str], str]
"""The text of the file that a node names."""


def events(text: str) -> Iterator[Any]:
    """PyYAML's parse events, from its C parser where that is built."""
    yield from yaml.parse(text, _LOADER)


def parse(text: str, file: str, content_of: ContentOf | None = None) -> Node:
    """The tree of a YAML document. It may use `!file` if `content_of` is given."""
    try:
        _refuse_too_many_items(text, file)
        return _Builder(file, content_of).document(events(text))
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from None
    except (yaml.YAMLError, UnicodeEncodeError):
        stray = re.search("[^\t\n\r -~\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text)
        start = stray.start() if stray else 0
        message = f"YAML does not allow the character {text[start]!r}; escape it in double quotes"
        raise GolfcheckError(message, file, text.count("\n", 0, start) + 1) from None


def _refuse_too_many_items(text: str, file: str) -> None:
    """Parsing ten million items only to refuse them would take most of a minute.

    So each thousand items in a row are first made one marker. A marker that the parser still finds
    to be an item, and not a part of some text, counts for its thousand.
    """
    if text.count(",") + text.count("- ") < MAX_VALUES:
        return
    short = re.sub(r"(?<=[\[,])(?: *+[\w.+-]++ *+,){1000}", f"{_THOUSAND},", text)
    short = re.sub(
        r"(?m)^( *+- )[\w.+-]++\r?\n(?:\1[\w.+-]++\r?\n){999}", rf"\1{_THOUSAND}\n", short
    )
    if 1000 * short.count(_THOUSAND) < MAX_VALUES // 2:
        return
    count = 0
    for event in events(short):
        if getattr(event, "value", None) == _THOUSAND:
            count += 1000
        elif hasattr(event, "anchor"):  # which only a value's event has
            count += 1
        if count > MAX_VALUES:
            line = None
            if short.count("\n") == text.count("\n"):
                line = event.start_mark.line + 1
            raise GolfcheckError(_TOO_MANY, file, line)


def _syntax_error(error: yaml.MarkedYAMLError, text: str, file: str) -> GolfcheckError:
    line = error.problem_mark.line if error.problem_mark else 0
    lines = re.split("\r\n|[\r\n]", text)
    source = "".join(lines[line : line + 1])
    indentation = source[: len(source) - len(source.lstrip())]
    if "\t" in indentation:
        cause = "the line is indented with a tab, which YAML does not allow; use spaces"
    elif "nesting depth" in str(error.problem):  # newer versions of PyYAML have a limit too
        cause = TOO_DEEP
    elif source.startswith("```"):
        cause = "this is a Markdown code fence, which is no part of the YAML; remove it"
    elif nbsp := re.search("(?m)(^ *|[:-])\xa0", "\n".join(lines[: line + 1])):
        line = nbsp.string.count("\n", 0, nbsp.end())
        cause = "the line has a no-break space, as from a web page, where YAML needs a plain one"
    else:
        cause = f"invalid YAML: {error.problem}"
        if error.context and error.context_mark:
            cause += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    return GolfcheckError(cause, file, line + 1)


class _Builder:
    def __init__(self, file: str, content_of: ContentOf | None) -> None:
        self.file = file
        self.content_of = content_of
        self.anchors: dict[str, Node] = {}

    def document(self, stream: Iterator[Any]) -> Node:
        root = Node("", self.file, 1, bare=True)
        for event in stream:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(stream), stream, 0)
                if not (root.blank or node.blank):
                    raise node.error('a second document starts here; remove the "---" above it')
                if not node.blank:
                    root = node
        return root

    def node(self, event: Any, stream: Iterator[Any], level: int) -> Node:
        node = Node("", self.file, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise node.error(
                    f"*{event.anchor} names no earlier anchor; if it is text, quote it"
                )
            return self.anchors[event.anchor]
        if event.tag == "!file" and self.content_of and isinstance(event, yaml.ScalarEvent):
            node.content = self.content_of(node, event.value)
        elif event.tag not in _TAGS:
            tag = event.tag.replace(_STANDARD, "!!")
            raise node.error(f"unknown tag {tag}; use !py for a Python literal, or quote the text")
        elif isinstance(event, yaml.ScalarEvent):
            node.content = event.value
            node.bare = not (event.style or event.tag)
            node.python = event.tag == "!py"
        elif event.tag == "!py":
            raise node.error('put the literal after !py in quotes, as in !py "{1, 2}"')
        else:
            self.fill(node, stream, level + 1, isinstance(event, yaml.MappingStartEvent))
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def fill(self, node: Node, stream: Iterator[Any], level: int, mapping: bool) -> None:
        if level > MAX_DEPTH_OF_A_FILE:
            raise node.error(TOO_DEEP)
        children = []
        for event in stream:
            if isinstance(event, yaml.CollectionEndEvent):
                break
            child = self.node(event, stream, level)
            children.append(child)
            node.count += child.count
            if node.count > MAX_VALUES:
                raise node.error(_TOO_MANY)
        node.depth = 1 + max((child.depth for child in children), default=0)
        if node.depth > MAX_DEPTH_OF_A_FILE:  # reached through aliases
            raise node.error(TOO_DEEP)
        if mapping:
            node.content = _pairs(children[::2], children[1::2])
        else:
            node.content = children


def _pairs(names: list[Node], values: list[Node]) -> dict[Key, Node]:
    """A mapping's own pairs, and those of what it merges with `<<` that it does not override."""
    own: dict[tuple[str, type], tuple[Key, Node]] = {}
    merged: dict[tuple[str, type], tuple[Key, Node]] = {}
    for name, value in zip(names, values, strict=True):
        if not isinstance(name.content, str):
            raise name.error('a key cannot be a list or mapping; for a tuple write !py "(1, 2)"')
        key = Key(name.content, name)
        if name.bare and key.text == "<<":
            for other_key, other_value in _pairs_to_merge(name, value):
                merged.setdefault(_identity(other_key), (other_key, other_value))
            continue
        identity = _identity(key)
        if identity in own:
            first, _ = own[identity]
            raise name.error(f'key "{key.text}" is repeated; it is on line {first.node.line} too')
        own[identity] = key, value
    return dict((merged | own).values())


def _pairs_to_merge(name: Node, value: Node) -> Iterator[tuple[Key, Node]]:
    sources = [value]
    if isinstance(value.content, list):
        sources = value.content
    for source in sources:
        if not isinstance(source.content, dict):
            raise name.error("<< must be given mappings to merge")
        yield from source.content.items()


def _identity(key: Key) -> tuple[str, type]:
    """`1` and `"1"` are two keys, but `a` and `"a"` are one."""
    if key.node.bare:
        return key.text, type(read_scalar(key.text))
    return key.text, str
