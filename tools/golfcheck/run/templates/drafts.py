"""What a language's template is given, what it makes of that, and which function is the answer."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfcheck.core.outcomes import Outcome, Printed, decode, encode
from golfcheck.core.values import Input

TEMPLATES = Path(__file__).parent
_USUAL_NAME = "f"


@dataclass(frozen=True, kw_only=True)
class Draft:
    """A file that may be a function, and the means to build it."""

    source: Path  # in a folder of its own
    binary: Path  # where `compile` leaves what it makes
    flags: Sequence[str]
    inputs: Sequence[Input]  # of the written cases
    result: Any  # a model of the results' types
    is_function: bool  # whether its options say so
    entry: str | None  # the name that the function must have
    is_reference: bool
    compile: Callable[..., Outcome]  # runs the confined compiler on a file, with further words
    command_for: Callable[[Path], list[str]]  # the command that runs a script

    @property
    def text(self) -> str:
        return decode(self.source.read_bytes())

    def write(self, name: str, text: str) -> Path:
        """Put a file beside the source."""
        path = self.source.with_name(name)
        path.write_bytes(encode(text))
        return path

    def install(self, template: str) -> Path:
        """Copy a template to where a confined tool can read it."""
        return self.write(template, (TEMPLATES / template).read_text(encoding="utf-8"))

    def likeliest_first(self, uses: Mapping[str, Collection[str]]) -> list[str]:
        """The names that may be the answer. `uses` has the words in each one's definition.

        Helpers stand before or after the answer, but it is the one that no other uses.
        """
        if self.entry:
            return [self.entry]
        used = {word for name, words in uses.items() for word in words if word != name}

        def unlikeliness(name: str) -> tuple[bool, ...]:
            is_solve = self.is_reference and name == "solve"
            return not is_solve, name in used, name != _USUAL_NAME

        last_first = [*uses][::-1]
        return sorted(last_first, key=unlikeliness)


@dataclass(frozen=True)
class Callee:
    """A template that is ready to start. All of this goes to worker/relay.py."""

    command: list[str]
    names: list[str]  # the likeliest first
    may_vary: bool = False  # whether a new process may give other results, even without chance
    alike: tuple[str, ...] = ()  # what the language cannot tell apart: see `relay.fitted`
    signature: Mapping[str, Any] = field(default_factory=dict)  # for worker/c_calls.py


Prepared = tuple[Outcome, Callee | None]
"""What the compiler said, and the callee, unless the file can only be a program."""


def succeeded(said: Outcome) -> bool:
    return isinstance(said, Printed) and not said.status


def depth_of(value: Any) -> int:
    """How many lists deep a value is."""
    if not isinstance(value, list | tuple):
        return 0
    return 1 + max(map(depth_of, value), default=0)
