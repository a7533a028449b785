"""The golfing languages, each with its own way to take input and to write values."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from golfcheck.core.values import Input, Ratio, leaves
from golfcheck.rules.languages.dialects import (
    Dialect,
    Streams,
    decimal,
    nested,
    respelled,
    shaped,
    without_booleans,
    word_like,
)
from golfcheck.rules.languages.language import Language

_BARE_FLAGS = re.compile(r"-?[^\s+]{1,8}( -?[^\s+]{1,8})?")  # Vyxal's need no dash


def _python_literal(value: Any) -> str:
    """For interpreters that evaluate their input as Python, and that have no booleans."""
    return nested(value, without_booleans)


def _is_a_flat_list(text: str, opening: str) -> bool:
    return text.startswith(opening) and text.count(opening) == 1


class Osabie(Dialect):
    def spell(self, value: Any) -> str:
        """A line in brackets is evaluated as Elixir, and triple quotes hold any other text."""
        if not isinstance(value, str):
            return nested(value, self._in_elixir)
        if "\n" in value or value.startswith(("[", '"""')):
            return f'"""{value}"""'
        return value

    def _in_elixir(self, value: Any) -> str:
        if value is None:
            return "nil"
        if not isinstance(value, str):
            return decimal(value)
        return '"' + re.sub(r'["\\#]', r"\\\g<0>", value).replace("\n", "\\n") + '"'

    def line(self, text: str) -> Streams:
        return self.streams((text,))

    def as_lines(self, text: str) -> str:
        if not _is_a_flat_list(text, "["):
            return text
        items = text[1:].replace('"', "")
        return re.sub(", |]\n?", "\n", items)

    def readings(self, text: str, like: Any) -> Iterator[Any]:
        """A number is the same as its digits, and text in a list has quotes but no escapes."""
        pattern = r'(?s)".*?(?:"(?=\]*+(?:, |\s*+$))|\Z)'
        for value in respelled(text, pattern, lambda word: repr(word[1:-1])):
            if isinstance(value, list):
                yield shaped(value, like, word_like)


class Charcoal(Dialect):
    def streams(self, arguments: Input) -> Streams:
        """The interpreter would drop a lone 0 or empty argument, so that gets a companion."""
        stdin, _ = super().streams(arguments)
        if not arguments:
            return stdin, ["-i", ""]
        if len(arguments) == 1 and not arguments[0]:
            arguments = (*arguments, "")
        return stdin, ["-i", _python_literal(arguments)]

    def line(self, text: str) -> Streams:
        return self.streams((text,))

    def delivered(self, stdin: str, argv: list[str]) -> Streams:
        if argv and not stdin:
            return self.streams(tuple(argv))
        return stdin, [f"--input={stdin}"]

    def readings(self, text: str, like: Any) -> Iterator[Any]:
        """True is drawn as one dash. Items come one a line, with a blank line after each row."""

        def leaf(word: Any, like: Any) -> Any:
            if type(like) is bool and word in ("-", ""):
                return word == "-"
            return word_like(word, like)

        text = "\n".join([line.rstrip(" ") for line in text.split("\n")]).rstrip("\n")
        if not isinstance(like, list | tuple):
            if type(like) is bool:
                yield leaf(text, like)
        elif text and like and isinstance(like[0], list | tuple):
            yield shaped([row.split("\n") for row in text.split("\n\n")], like, leaf)
        elif text:
            yield shaped(text.split("\n"), like, leaf)


class Jelly(Dialect):
    def streams(self, arguments: Input) -> Streams:
        """Arguments go on the command line. An answer may read them from stdin instead."""
        stdin, _ = super().streams(arguments)
        return stdin, list(map(_python_literal, arguments))

    def line(self, text: str) -> Streams:
        return self.streams((text,))

    def readings(self, text: str, like: Any) -> Iterator[Any]:
        """A list of one item is printed as that item, and an empty one as nothing."""

        def leaf(value: Any, like: Any) -> Any:
            if isinstance(like, str) and isinstance(value, list):  # text is a list of characters
                are_characters = all(type(item) is str and len(item) == 1 for item in value)
                if are_characters:
                    return "".join(value)
            if not isinstance(like, list | tuple):
                return value
            if len(like) == 1 and not isinstance(value, list):
                return [leaf(value, like[0])]
            if value == "":
                return []
            return value

        def wrapped(value: Any, like: Any) -> Any:
            if isinstance(like, list | tuple) and len(like) == 1:
                return [wrapped(value, like[0])]
            return shaped(value, like, leaf)

        for value in respelled(text, r"\A\s*\Z", lambda _: "''"):
            yield shaped(value, like, leaf)
            yield wrapped(value, like)

    def hints(self, expected: Any) -> Iterator[str]:
        def runs_together(value: Any) -> bool:
            if not isinstance(value, list | tuple):
                return False
            return any(item in ([], ()) or runs_together(item) for item in value)

        has_text = any(isinstance(leaf, str) for leaf in leaves(expected))
        if isinstance(expected, list | tuple) and (has_text or runs_together(expected)):
            yield (
                "Jelly runs the items together when it prints text or empty lists in a list; to "
                "judge the link's value, give it footer: ÇŒṘ, with ç for two arguments"
            )


class Retina(Dialect):
    """A final newline would be part of the text that the stages work on, so there is none."""

    def streams(self, arguments: Input) -> Streams:
        return "\n".join(map(self.spell, arguments)), []

    def line(self, text: str) -> Streams:
        return text, []


class Vyxal(Dialect):
    def are_flags(self, text: str) -> bool:
        return bool(_BARE_FLAGS.fullmatch(text))

    def with_flags(self, command: Sequence[str], flags: Sequence[str]) -> list[str]:
        """The word after the file holds all the flags. The input follows, so it must be there."""
        after = len(command)
        if "{source}" in command:
            after = command.index("{source}") + 1
        own = "".join(command[after : after + 1])
        # The flag v says that the file is in the code page, but the interpreter is given UTF-8.
        letters = re.sub("[-v]", "", "".join(flags))
        return [*command[:after], own + letters, *command[after + 1 :]]

    def streams(self, arguments: Input) -> Streams:
        return "", list(map(_python_literal, arguments))

    def line(self, text: str) -> Streams:
        return self.streams((text,))

    def as_lines(self, text: str) -> str:
        if not _is_a_flat_list(text, "⟨ "):
            return text
        return re.sub(r" \| | ⟩\n?", "\n", text[2:])

    def readings(self, text: str, like: Any) -> Iterator[Any]:
        """Lists are written as ⟨ 1 | `a` ⟩, and numbers that are not whole as 1/2."""

        def spell(word: str) -> str:
            if word[0] == "`":
                return repr(re.sub(r"(?s)\\(.)", r"\1", word[1:-1]))
            if "/" in word:
                return f"({word.replace('/', ',')})"  # a pair, which `exact` makes a ratio
            return {"⟨": "[", "|": ",", "⟩": "]"}[word]

        def exact(value: Any) -> Any:
            match value:
                case list():
                    return list(map(exact, value))
                case (int(top), int(bottom)) if bottom:
                    return Ratio.of(top, bottom, f"{top}/{bottom}")
            return value

        pattern = r"(?s)`(?:[^`\\]|\\.)*+(?:`|\\?\Z)|[⟨|⟩]|(?<![\d.])-?\d{1,300}/\d{1,300}(?!\d)"
        yield from map(exact, respelled(text, pattern, spell))


class Vyxal3(Dialect):
    def are_flags(self, text: str) -> bool:
        return bool(_BARE_FLAGS.fullmatch(text))

    def with_flags(self, command: Sequence[str], flags: Sequence[str]) -> list[str]:
        dashed = [flag if flag.startswith("-") else f"-{flag}" for flag in flags]
        return [*command, *dashed]


_ZERO_AND_EMPTY = (("", False), ("0", False), ("0.0", False), ("[]", False))

GOLFING_LANGUAGES = (
    Language(
        "05ab1e",
        "05AB1E",
        (".05ab1e", ".abe", ".osabie"),
        aliases=("osabie",),
        run=("osabie", "{source}"),
        install="it from https://github.com/Adriandmen/05AB1E",
        code_page="05ab1e",
        dialect=Osabie(),
        veil=" ",
        probe="1",
        # Erlang would start threads for every core, and have them spin while they wait.
        env=(("ERL_FLAGS", "+S 1 +SDcpu 1 +SDio 1 +sbwt none +sbwtdcpu none +sbwtdio none"),),
        overhead=256,
        startup=0.25,
        truths=(("1", True), ("1.0", True)),
        other_truth=False,
    ),
    Language(
        "charcoal",
        "Charcoal",
        (".charcoal",),
        run=("charcoal", "{source}"),
        install="it from https://github.com/somebody1234/Charcoal",
        code_page="charcoal",
        dialect=Charcoal(),
        probe="Ｉ¹",
        startup=0.25,
        truths=(("-", True),),
        out_of_memory="MemoryError",
        out_of_stack="RecursionError",
    ),
    Language(
        "jelly",
        "Jelly",
        (".jelly",),
        run=("jelly", "fun", "{source}"),
        install="it from https://github.com/DennisMitchell/jellylanguage",
        code_page="jelly",
        dialect=Jelly(),
        probe="2ÆC",  # which needs sympy, as much of Jelly does
        startup=0.05,
        truths=_ZERO_AND_EMPTY,
        other_truth=True,
        out_of_memory="MemoryError",
        out_of_stack="RecursionError",
    ),
    Language(
        "retina",
        "Retina",
        (".retina", ".ret"),
        run=("retina", "{source}"),
        install="it from https://github.com/m-ender/retina",
        code_page="latin-1",
        dialect=Retina(),
        probe="K`1",
        overhead=256,
        startup=0.1,
        out_of_memory="OutOfMemory",
    ),
    Language(
        "vyxal",
        "Vyxal",
        (".vyxal", ".vy"),
        run=("vyxal", "{source}"),
        install="it from https://github.com/Vyxal/Vyxal, or with: pipx install vyxal",
        code_page="vyxal",
        dialect=Vyxal(),
        veil="#",
        probe="1",
        overhead=128,
        startup=0.6,
        truths=(*_ZERO_AND_EMPTY, ("⟨  ⟩", False), ("⟨⟩", False)),
        other_truth=True,
        out_of_memory="MemoryError",
        out_of_stack="RecursionError",
    ),
    Language("vyxal3", "Vyxal 3", (".vyxal3", ".vy3"), code_page="vyxal3", dialect=Vyxal3()),
    Language("husk", "Husk", (".husk",), code_page="husk"),
    Language("brachylog", "Brachylog", (".brachylog",), code_page="brachylog"),
)
