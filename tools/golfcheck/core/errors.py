"""The one error that golfcheck raises on purpose, and phrases that many messages share."""

import os
import sys
from collections.abc import Iterable

_LONGEST_WORD = 200  # to compare more of one would be slow
_LEAST_LIKENESS = 0.5
_MOST_LISTED = 20


class GolfcheckError(Exception):
    """The call or the workspace is wrong. `path` and `line` say where, when that is known."""

    def __init__(
        self, message: str, path: str | os.PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(message, path, line)
        self.message = message
        self.path = None if path is None else str(path)
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part is not None)
        if not place:
            return self.message
        return f"{place}: {self.message}"


def refuse_windows() -> None:
    """Call this before importing the rest of the package, which needs POSIX even to load."""
    if sys.platform == "win32" or not hasattr(os, "fork"):
        raise GolfcheckError(
            'golfcheck runs on Windows only inside WSL: run "wsl --install", and install it there'
        )


def plural(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def unknown(what: str, word: str, valid: Iterable[str]) -> str:
    """A message that rejects `word` and offers the nearest valid one."""
    from difflib import SequenceMatcher

    choices = list(valid)
    message = f'unknown {what} "{word}"'

    def likeness(choice: str) -> float:
        return SequenceMatcher(None, choice.lower(), word[:_LONGEST_WORD].lower()).ratio()

    if not choices:
        return message
    nearest = max(choices, key=likeness)
    if likeness(nearest) >= _LEAST_LIKENESS:
        return f'{message}; did you mean "{nearest}"?'
    if len(choices) <= _MOST_LISTED:
        return f"{message}; use one of: {', '.join(choices)}"
    return message


class CannotJudge(GolfcheckError):
    """One solution cannot be judged, through no fault of its code: its options are wrong, or the
    machine is in the way. The problem's other solutions are judged as usual."""
