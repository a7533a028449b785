"""Rows of values with the result last, whether from CSV or from JSON Lines."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.json_parser import is_too_deep
from golfcheck.core.notation.literals import as_text
from golfcheck.core.notation.reader import TOO_DEEP
from golfcheck.reading.cases import build_case
from golfcheck.reading.importers.draft import Draft


def tabulated(
    path: Path,
    names: Sequence[str],
    rows: Sequence[tuple[int, Sequence[Any]]],
    notes: Sequence[str] = (),
    labels: Sequence[str] = (),
) -> Draft:
    """The problem whose cases are these numbered rows. `names` is their header, if there is one.

    The values of the `labels` stand first in each row, and are not among the names.
    """
    streams = bool(names[:-1]) and set(names[:-1]) <= {"stdin", "argv"}
    result = "stdout" if names[-1:] == ["stdout"] else "expect"
    cases = []
    for line, row in rows:
        if any(map(is_too_deep, row)):
            raise GolfcheckError(TOO_DEEP, path, line)
        *input, expected = row[len(labels) :]
        given = {"args": input}
        if streams:
            given = dict(zip(names, input, strict=False))
        case = build_case(given | {result: expected}, str(path), line)
        label = ": ".join(filter(None, map(as_text, row[: len(labels)])))
        cases.append(replace(case, name=label or None))
    if labels:
        quoted = " and ".join(f'"{label}"' for label in labels)
        notes = [*notes, f"each case is named by {quoted}; if that is an argument, rename it"]
    return Draft(path.stem, path, cases, parameters=() if streams else names[:-1], notes=notes)
