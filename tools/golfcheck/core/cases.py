"""A case: one input with its result."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from golfcheck.core.outcomes import UNSTATED, Outcome, Printed
from golfcheck.core.values import Input, identity


class Form(Enum):
    """What the items of an input are: any arguments, or the streams that the value names."""

    ARGS = ""
    STDIN = "stdin"
    ARGV = "argv"
    BOTH = "stdin argv"

    @classmethod
    def of(cls, keys: Container[str]) -> "Form":
        """The form that has those of the two streams that are among the keys."""
        return cls(" ".join([name for name in ("stdin", "argv") if name in keys]))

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
