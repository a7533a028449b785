"""golfcheck.yaml, where a workspace adds languages or changes the built-in ones."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

from golfcheck.core.errors import unknown
from golfcheck.core.files import read_text
from golfcheck.core.notation.nodes import Node
from golfcheck.core.notation.yaml_parser import parse
from golfcheck.rules.languages.code_pages import code_pages
from golfcheck.rules.languages.dialects import Dialect
from golfcheck.rules.languages.table import LANGUAGES, Language

_COMMANDS = ("run", "compile")
_KEYS = (*_COMMANDS, "extensions", "reads", "title", "install", "code_page", "like")


def read_languages(path: Path) -> dict[str, Language]:
    """The built-in languages, with the file's changes."""
    languages = dict(LANGUAGES)
    document = parse(read_text(path, path.name).text, path.name)
    for section in document.fields(path.name, ["languages"]).values():
        for title, node in section.fields('"languages"').items():
            name = title.lower()
            fields = node.fields("a language", _KEYS)
            changes = {key: _setting(key, field, path.parent) for key, field in fields.items()}
            base = languages.pop(name, Language(name, title, (f".{name}",)))
            if like := changes.pop("like", None):
                base = replace(
                    LANGUAGES[like], name=name, title=title, extensions=(f".{name}",), aliases=()
                )
            if changes.keys() & _COMMANDS:
                base = _for_own_commands(base, keeps_dialect=bool(like or base.code_page))
            languages[name] = replace(base, **changes)
    return languages


def _for_own_commands(base: Language, *, keeps_dialect: bool) -> Language:
    """The language without what fits our toolchain, and may not fit another.

    A golfing language has one interpreter, but another command for jq may well read plain lines.
    """
    if not keeps_dialect:
        base = replace(base, dialect=Dialect(), install="")
    return replace(
        base,
        extensions=tuple(dict.fromkeys([*base.extensions, f".{base.name}"])),
        run=("{binary}",),
        compile=(),
        driver="command",
        own_forms=(),
        deep_flags=(),
        deep_env=(),
        is_configured=True,
    )


def _setting(key: str, node: Node, root: Path) -> Any:
    if key in _COMMANDS:
        return _command(key, node, root)
    if key == "extensions":
        return tuple("." + word.lower().lstrip(".") for word in _words(key, node))
    if key == "reads":
        return tuple(_absolute(word, root) for word in _words(key, node))
    text = node.text(f'"{key}"')
    if key == "code_page" and text not in code_pages():
        raise node.error(unknown("code page", text, code_pages()))
    if key == "like":
        text = text.lower()
        if text not in LANGUAGES:
            raise node.error(unknown("language", text, LANGUAGES))
    return text


def _command(key: str, node: Node, root: Path) -> tuple[str, ...]:
    """Commands run in a scratch folder, so paths from the workspace are made absolute."""
    words = _words(key, node)
    if not any("{source}" in word or "{binary}" in word for word in words):
        raise node.error(f'"{key}" must name {{source}} or {{binary}}, as in "lua {{source}}"')
    for place, word in enumerate(words):
        if word.startswith(("./", "../", "~/")):
            words[place] = _absolute(word, root)
    return tuple(words)


def _words(key: str, node: Node) -> list[str]:
    """The items of a list, or a text as a shell would split it."""
    if not isinstance(node.content, str):
        return [word.text(f'an item of "{key}"') for word in node.items(f'"{key}"')]
    try:
        return shlex.split(node.content)
    except ValueError as error:
        raise node.error(f'cannot split "{key}" into words: {error}') from None


def _absolute(path: str, root: Path) -> str:
    return str(root / Path(path).expanduser())
