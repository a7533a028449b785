"""How a language's programs take their input and write their values, where that is their own."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

from golfcheck.core.notation.literals import as_text, literal
from golfcheck.core.notation.reader import read_literal
from golfcheck.core.values import Input

Streams = tuple[str, list[str]]  # stdin, and the command-line arguments


@dataclass(frozen=True)
class Dialect:
    """The usual way: an argument on each line of stdin, and values written as literals."""

    def program(self, source: bytes) -> bytes:
        """The file that the tool is given for an answer with its header and footer."""
        return source

    def are_flags(self, text: str) -> bool:
        """Whether the words after the language's name in a heading are flags."""
        return bool(re.match(r"--?[^\s-]", text))

    def with_flags(self, command: Sequence[str], flags: Sequence[str]) -> list[str]:
        """A command with an answer's flags. Raises ValueError if they cannot be used."""
        if "{source}" not in command or "{binary}" in command:
            return [*command, *flags]  # a compiler's last flags win, and libraries must be last
        place = command.index("{source}")
        if command[place - 1] == "-f":
            place -= 1
        return [*command[:place], *flags, *command[place:]]

    def under(self, flags: Sequence[str]) -> "Dialect":
        """The dialect of an answer that has these flags."""
        return self

    def spell(self, value: Any) -> str:
        """One argument."""
        return as_text(value)

    def streams(self, arguments: Input) -> Streams:
        """What a program is given for these arguments."""
        return "".join([self.spell(value) + "\n" for value in arguments]), []

    def line(self, text: str) -> Streams:
        """What it is given for arguments that are already joined into one line."""
        return self.delivered(text + "\n", [])

    def delivered(self, stdin: str, argv: list[str]) -> Streams:
        """What it is given for a case that states its streams."""
        return stdin, argv

    def readings(self, text: str, like: Any) -> Iterator[Any]:
        """What printed text may mean besides a literal, where a value such as `like` is due."""
        return iter(())

    def texts(self, text: str) -> Iterator[str]:
        """What printed text may mean besides itself, where text is due."""
        return iter(())

    def as_lines(self, text: str) -> str:
        """A printed list of numbers, which may have no end yet, with each item on a line."""
        return text

    def hints(self, expected: Any) -> Iterator[str]:
        """What may explain a wrong output."""
        return iter(())


def nested(value: Any, leaf: Callable[[Any], str], separator: str = ",") -> str:
    """A value in a language that has only lists: a set is its items, and a dict its pairs."""
    if isinstance(value, dict):
        value = list(value.items())
    if not isinstance(value, list | tuple | set | frozenset):
        return leaf(value)
    return f"[{separator.join([nested(item, leaf, separator) for item in value])}]"


def respelled(text: str, pattern: str, spell: Callable[[str], str]) -> Iterator[Any]:
    """The literal that text is, if it is one, once each match of the pattern is spelled anew.

    A pattern for quoted text must also match to the end where the quote is never closed. Otherwise
    an answer could print many quotes, and have each one searched from.
    """
    with suppress(ValueError):
        yield read_literal(re.sub(pattern, lambda match: spell(match[0]), text), printed=True)


def shaped(value: Any, like: Any, leaf: Callable[[Any, Any], Any]) -> Any:
    """The value with `leaf` applied to each item and its counterpart in `like`."""
    if not (isinstance(value, list) and isinstance(like, list | tuple) and like):
        return leaf(value, like)
    likes = chain(like, repeat(like[-1]))
    return [shaped(item, its_like, leaf) for item, its_like in zip(value, likes, strict=False)]


def word_like(word: Any, like: Any) -> Any:
    """In a language that prints `12` and `"12"` alike, the one that is due."""
    if isinstance(like, str) and type(word) in (int, float):
        return literal(word)
    if isinstance(word, str) and isinstance(like, int | float):
        with suppress(ValueError):
            number = read_literal(word, printed=True)
            if isinstance(number, int | float):
                return number
    return word


def _nothing_as_false(text: str, like: Any) -> Iterator[bool]:
    """In a language that prints nothing for false."""
    if type(like) is bool and not text.strip():
        yield False


class Switched(Dialect):
    """Perl and Ruby, whose one-letter flags may be run together."""

    # The letters that take no value, up to the one that takes the program.
    _CODE_FOLLOWS = re.compile(r"(-[acgnlpstuwW\d]*)[eE](.*)")

    def with_flags(self, command: Sequence[str], flags: Sequence[str]) -> list[str]:
        """In a heading, the e of `-pe` stands for the answer's code, which is in a file here."""
        kept = []
        for place, flag in enumerate(flags, 1):
            match = self._CODE_FOLLOWS.fullmatch(flag)
            if not match:
                kept.append(flag)
            elif match[2] or not all(word.startswith("-") for word in flags[place:]):
                raise ValueError("its flags hold code, which would run in place of the answer")
            elif match[1] != "-":
                kept.append(match[1])
        return super().with_flags(command, kept)

    @staticmethod
    def loop_over_input(flags: Sequence[str]) -> bool:
        """Whether the flags make a program of any file."""
        return any(re.match(r"-[cglstuwW\d]*[anpF]", flag) for flag in flags)


class Perl(Switched):
    def readings(self, text: str, like: Any) -> Iterator[Any]:
        return _nothing_as_false(text, like)


class R(Dialect):
    _INDEX = re.compile(r"(?m)^ *\[\d+,?\]")
    _COLUMNS = re.compile(r"\A( +\[,\d+\])+ *\n")
    _WORD = re.compile(r'"(?:[^"\\]|\\.)*+"?|\S+')

    def with_flags(self, command: Sequence[str], flags: Sequence[str]) -> list[str]:
        if flags:  # its command is a shell script, which does not quote them
            raise ValueError("R takes no flags here")
        return list(command)

    def spell(self, value: Any) -> str:
        """As `scan` reads it: items with spaces between them, and a row on each line."""
        if isinstance(value, str):
            return value
        if not isinstance(value, list | tuple):
            return self._item(value)
        has_rows = any(isinstance(item, list | tuple) for item in value)
        if has_rows:
            return "\n".join(map(self.spell, value))
        return " ".join(map(self._item, value))

    def _item(self, value: Any) -> str:
        if isinstance(value, str):
            return json.dumps(value, ensure_ascii=False)
        if type(value) is bool:
            return str(value).upper()
        return as_text(value)

    def streams(self, arguments: Input) -> Streams:
        """`scan` reads up to a blank line."""
        return "\n".join([self.spell(value) + "\n" for value in arguments]), []

    def readings(self, text: str, like: Any) -> Iterator[Any]:
        """`print` writes `[1] 1 2` for a vector, and a single value is a vector too."""
        if re.fullmatch(r"(numeric|integer|character|logical)\(0\)|NULL", text.strip()):
            yield []
        is_matrix = self._COLUMNS.match(text)
        is_vector = text.lstrip().startswith("[1] ")
        has_truths = re.search("TRUE|FALSE", text)  # which `cat` writes with no index
        if not (is_matrix or is_vector or has_truths):
            return
        body = self._INDEX.sub("", self._COLUMNS.sub("", text))
        with suppress(ValueError):
            rows = [list(map(self._value, self._WORD.findall(row))) for row in body.splitlines()]
            items = [item for row in rows for item in row]
            if len(items) == 1 and not isinstance(like, list | tuple):
                yield items[0]
            elif like is not None:
                yield rows if is_matrix else items

    def _value(self, word: str) -> Any:
        return read_literal({"TRUE": "True", "FALSE": "False"}.get(word, word), printed=True)

    def texts(self, text: str) -> Iterator[str]:
        return (value for value in self.readings(text, "") if isinstance(value, str))


class JavaScript(Dialect):
    def with_flags(self, command: Sequence[str], flags: Sequence[str]) -> list[str]:
        return [*command[:1], *flags, *command[1:]]

    def readings(self, text: str, like: Any) -> Iterator[Any]:
        """A BigInt is printed with an n after it."""
        if re.search(r"\dn\b", text) and not re.search("['\"]", text):
            if isinstance(like, list) and "[" not in text:
                text = ",".join(text.split()) + ","
            yield from respelled(text, r"\d+n\b", lambda number: number[:-1])


class Php(Dialect):
    def program(self, source: bytes) -> bytes:
        """Code may start without a tag, as under `php -r`, and end without a semicolon."""
        tags = re.findall(rb"<\?|\?>", source)
        if tags[:1] == [b"<?"]:
            return source
        if tags[-1:] == [b"?>"]:
            return b"<?php " + source
        return b"<?php " + source + b"\n;"

    def with_flags(self, command: Sequence[str], flags: Sequence[str]) -> list[str]:
        """`-r` needs no flag here. `-R` is `-F` for a file, and must come just before it."""
        each_line = [flag for flag in flags if flag in ("-R", "-F")]
        others = [flag for flag in flags if flag not in ("-r", *each_line)]
        if each_line and "-l" not in command:
            others.append("-F")
        return super().with_flags(command, others)

    def readings(self, text: str, like: Any) -> Iterator[Any]:
        return _nothing_as_false(text, like)


class Raku(Dialect):
    def readings(self, text: str, like: Any) -> Iterator[Any]:
        """`say` writes a list as (a b (1 2)), or with square brackets."""

        def spell(word: str) -> str:
            return {"(": "[", "[": "[", ")": "],", "]": "],"}.get(word, f"{word!r},")

        if text.startswith(("(", "[")):
            for values in respelled(text, r"[][()]|[^][()\s]+", spell):
                if len(values) == 1:
                    yield shaped(values[0], like, word_like)


class Haskell(Dialect):
    def spell(self, value: Any) -> str:
        """Text as it is, and other values as `read` takes them."""
        if isinstance(value, str):
            return value
        return nested(value, self._shown)

    def _shown(self, value: Any) -> str:
        if not isinstance(value, str):
            return literal(value)
        escaped = re.sub(r'[^ -~]|["\\]', lambda match: f"\\{ord(match[0])}\\&", value)
        return f'"{escaped}"'


class Sed(Dialect):
    def streams(self, arguments: Input) -> Streams:
        """Without a line, no command would run."""
        return super().streams(arguments or ("",))


class Dc(Dialect):
    def spell(self, value: Any) -> str:
        """Each line is code for `?` to run, so a list is its items with spaces between."""
        if isinstance(value, list | tuple):
            return " ".join(map(self.spell, value))
        if isinstance(value, str):
            return f"[{value}]"
        return decimal(value).replace("-", "_")


class Jq(Dialect):
    def with_flags(self, command: Sequence[str], flags: Sequence[str]) -> list[str]:
        """After `--args --`, jq 1.6 would take even the answer's file for an argument."""
        return [*command, *flags]

    def under(self, flags: Sequence[str]) -> Dialect:
        """With -R, it takes lines of text in place of JSON."""
        if any(re.fullmatch(r"-\w*R\w*|--raw-input", flag) for flag in flags):
            return Dialect()
        return self

    def spell(self, value: Any) -> str:
        if isinstance(value, dict):
            pairs = (
                f"{json.dumps(as_text(key))}:{self.spell(item)}" for key, item in value.items()
            )
            return f"{{{','.join(pairs)}}}"
        if isinstance(value, list | tuple | set | frozenset):
            return f"[{','.join(map(self.spell, value))}]"
        if type(value) is int:
            return literal(value)
        return json.dumps(value, default=as_text)

    def streams(self, arguments: Input) -> Streams:
        """The filter runs on the first value, and takes the others with `input`."""
        return super().streams(arguments or (None,))

    def line(self, text: str) -> Streams:
        return self.streams((text,))


def decimal(number: Any) -> str:
    """A number with no exponent, and a boolean as 1 or 0."""
    if type(number) is float and "e" in repr(number):
        from decimal import Decimal  # slow to import

        digits = f"{Decimal(repr(number)):f}"
        if "." not in digits:
            digits += ".0"
        return digits
    return without_booleans(number)


def without_booleans(value: Any) -> str:
    """A literal, in a language that has 1 and 0 for true and false."""
    if type(value) is bool:
        return str(int(value))
    return literal(value)
