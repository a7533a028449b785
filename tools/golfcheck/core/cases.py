"""A case, which is one input with its result; and the hooks that may stand beside a case file."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from golfcheck.core.outcomes import UNSTATED, Outcome, Printed
from golfcheck.core.values import Input, identity

HOOK_NAMES = ("valid", "generate", "check", "check_source")
STREAMS = ("stdin", "argv")


class Form(Enum):
    """What the items of an input are: any arguments, or the streams that the value names."""

    ARGS = ""
    STDIN = "stdin"
    ARGV = "argv"
    BOTH = "stdin argv"

    @classmethod
    def of(cls, keys: Container[str]) -> "Form":
        """The form that has those of the two streams that are among the keys."""
        return cls(" ".join([name for name in STREAMS if name in keys]))

    @property
    def streams(self) -> list[str]:
        return self.value.split()

    def keyed(self, input: Input) -> dict[str, Any]:
        """The input under the keys that a case gives it."""
        if self is Form.ARGS:
            return {"args": list(input)}
        return dict(zip(self.streams, input, strict=True))


@dataclass(frozen=True, slots=True)
class Case:
    """One input with its result, and where it is written if it is."""

    input: Input
    form: Form = Form.ARGS
    expected: Outcome = UNSTATED
    name: str | None = None
    file: str | None = None
    line: int | None = None

    @property
    def is_written(self) -> bool:
        """Whether it comes from a file. A sample of a folder or an ARC task has no line there."""
        return self.line is not None or self.file is not None

    @property
    def key(self) -> bytes:
        """The same for two cases just when they have the same input."""
        return identity((self.form.value, self.input))


def is_telling(case: Case) -> bool:
    """Whether doing nothing would not pass it."""
    if case.expected is UNSTATED:
        return all(case.input)
    if isinstance(case.expected, Printed):
        return bool(case.expected.text)
    return bool(case.expected)


def most_telling(cases: Sequence[Case]) -> Case:
    return next(filter(is_telling, cases), cases[0])


class Hooks(NamedTuple):
    """The functions of cases/<problem>.py. What they raise comes out as a GolfcheckError."""

    valid: Callable[..., Any] | None = None
    generate: Callable[..., Any] | None = None
    check: Callable[..., Any] | None = None
    check_source: Callable[..., Any] | None = None
    file: str = ""
    source: bytes = b""


def hooks_beside(case_file: str) -> str:
    return case_file.rpartition(".")[0] + ".py"
