"""What every importer gives back."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfcheck.core.cases import Case


@dataclass(frozen=True)
class Draft:
    """A problem that is not saved yet. `head` holds the case file's keys other than its cases."""

    name: str
    origin: Path
    cases: Sequence[Case]
    head: Mapping[str, Any] = field(default_factory=dict)
    parameters: Sequence[str] = ()
    notes: Sequence[str] = ()  # guesses that the user should check
    is_json: bool = False  # so its values are sure to survive as JSON


@dataclass(frozen=True)
class Skipped:
    """Something that is left out on purpose."""

    what: str | Path
    why: str


Findings = Iterator[Draft | Skipped]
Source = Callable[[], Findings]
"""Reads one file or folder when it is called, so that only one is in memory at a time."""


def problem_name(text: str) -> str:
    """The nearest name to a file's or folder's that a problem can have, such as √2."""
    return re.sub(r"[^\w√-]+", "_", text).lstrip("_-")[:100].rstrip("_") or "problem"
