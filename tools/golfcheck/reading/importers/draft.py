"""What every importer gives back, and how rows of values become that."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from golfcheck.core.cases import STREAMS, Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.json_parser import is_too_deep
from golfcheck.core.notation.literals import as_text
from golfcheck.core.notation.reader import TOO_DEEP
from golfcheck.reading.cases import build_case

_LONGEST_NAME = 100  # characters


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
    name = re.sub(r"[^\w√-]+", "_", text).lstrip("_-")
    return name[:_LONGEST_NAME].rstrip("_") or "problem"


def tabulated(
    path: Path,
    names: Sequence[str],
    rows: Sequence[tuple[int, Sequence[Any]]],
    notes: Sequence[str] = (),
    labels: Sequence[str] = (),
) -> Draft:
    """The problem whose cases are these numbered rows, each with its result last.

    `names` is their header, if there is one. The values of the `labels` stand first in each row,
    and are not among the names.
    """
    parameters = names[:-1]
    are_streams = bool(parameters) and set(parameters).issubset(STREAMS)
    result = "stdout" if names[-1:] == ["stdout"] else "expect"
    cases = []
    for line, row in rows:
        if any(map(is_too_deep, row)):
            raise GolfcheckError(TOO_DEEP, path, line)
        *input, expected = row[len(labels) :]
        given = {"args": input}
        if are_streams:
            given = dict(zip(parameters, input, strict=False))
        case = build_case(given | {result: expected}, str(path), line)
        label = ": ".join(filter(None, map(as_text, row[: len(labels)])))
        cases.append(replace(case, name=label or None))
    if labels:
        quoted = " and ".join(f'"{label}"' for label in labels)
        notes = [*notes, f"each case is named by {quoted}; if that is an argument, rename it"]
    if are_streams:
        return Draft(path.stem, path, cases, notes=notes)
    return Draft(path.stem, path, cases, parameters=parameters, notes=notes)
