"""What one run can come to. A returned value stands for itself; everything else has a class here.

Expected results take the same forms: `expect` is a value, `stdout` is Printed, `raises` is Raised.
"""

from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any, Literal

Outcome = Any
Resource = Literal["time", "memory", "stack"]


class Verdict(StrEnum):
    """What golfcheck concludes about one file."""

    PASS = "pass"
    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    OUTPUT_LIMIT = "output_limit"
    FLAKY = "flaky"
    UNVERIFIED = "unverified"
    ILLEGAL = "illegal"
    DOUBTED = "doubted"


class _Unstated(Enum):
    UNSTATED = "unstated"


UNSTATED = _Unstated.UNSTATED
"""In place of a result that a case does not give, since None is a result."""


class _NoValue:
    """A run that gave no value. It may have run out of time, memory or stack."""

    __slots__ = ()
    ran_out_of: Resource | None


@dataclass(frozen=True, slots=True)
class Printed(_NoValue):
    """Text on stdout. Bytes that are not UTF-8 are kept as lone surrogates."""

    text: str
    status: int = field(default=0, compare=False)
    stderr: str = field(default="", compare=False)
    ran_out_of: Resource | None = field(default=None, compare=False)


@dataclass(frozen=True, eq=False)
class Raised(_NoValue):
    """An exception, by the names of its class and that class's bases. No names means any."""

    names: tuple[str, ...] = ()
    message: str = ""
    traceback: str = ""
    ran_out_of: Resource | None = None


@dataclass(frozen=True, eq=False)
class Stopped(_NoValue):
    """A run with no output to compare: it hit a limit, crashed, or could not start."""

    verdict: Verdict
    message: str
    traceback: str = ""
    ran_out_of: Resource | None = None
    status: int = 0  # of a process that ended by itself; negative for a signal


@dataclass(frozen=True, eq=False)
class AnyOf:
    """In place of an expected result, where each of several is right."""

    results: tuple[Outcome, ...]


def choices_of(expected: Outcome) -> tuple[Outcome, ...]:
    """Each result that is right."""
    return expected.results if isinstance(expected, AnyOf) else (expected,)


def verdict_of(outcome: Outcome) -> Verdict:
    """The verdict for an outcome that is not the right one."""
    match outcome:
        case Stopped():
            return outcome.verdict
        case Printed(ran_out_of="memory") | Raised(ran_out_of="memory"):
            return Verdict.MEMORY
        case Raised():
            return Verdict.ERROR
        case Printed() if outcome.status:
            return Verdict.ERROR
    return Verdict.WRONG


def ran_out_of(outcome: Outcome) -> Resource | None:
    """What the run ran out of, if anything."""
    return outcome.ran_out_of if isinstance(outcome, _NoValue) else None


def complaint_in(got: Outcome) -> str:
    """What the interpreter said of an error."""
    if isinstance(got, Raised):
        return f"{got.names[0]}: {got.message}"
    if isinstance(got, Printed):
        return got.stderr
    if isinstance(got, Stopped):
        return got.traceback
    return ""


def decode(data: bytes) -> str:
    """Bytes as text, with nothing lost."""
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    """The inverse of `decode`."""
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:  # a surrogate that stands for no byte
        return text.encode("utf-8", "surrogatepass")
