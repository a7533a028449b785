"""The functions that a problem may define in cases/<problem>.py."""

from collections.abc import Callable
from typing import Any, NamedTuple

HOOK_NAMES = ("valid", "generate", "check", "check_source")


class Hooks(NamedTuple):
    """What they raise comes out as a GolfcheckError."""

    valid: Callable[..., Any] | None = None
    generate: Callable[..., Any] | None = None
    check: Callable[..., Any] | None = None
    check_source: Callable[..., Any] | None = None
    file: str = ""
    source: bytes = b""


def hooks_beside(case_file: str) -> str:
    return case_file.rpartition(".")[0] + ".py"
