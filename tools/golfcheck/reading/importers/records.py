"""Rows of values with the result last, whether from CSV or from JSON Lines."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from golfcheck.core.notation.literals import as_text
from golfcheck.reading.cases import build_case
from golfcheck.reading.importers.draft import Draft

_SURE_RESULT = r"expect(ed|s)?([ _-]?(output|result|value|answer))?|output|stdout"
_RESULT = r"out|res(ult)?|answer|want|solution|returns?"
_LABEL = r"(test|case)[ _-]?(id|no|number|name|case)?|id|uuid|#|description|comments?|notes?"


def is_result_name(name: str, *, surely: bool = False) -> bool:
    """Words such as "answer" name arguments too, so those are not sure."""
    pattern = _SURE_RESULT if surely else f"{_SURE_RESULT}|{_RESULT}"
    return bool(re.fullmatch(pattern, name.strip(), re.IGNORECASE))


def labels_among(names: Sequence[str]) -> list[str]:
    """The names that tell cases apart for people, if an argument and a result remain."""
    labels = [name for name in names if re.fullmatch(_LABEL, name.strip(), re.IGNORECASE)]
    return labels if len(names) - len(labels) > 1 else []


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
        *input, expected = row[len(labels) :]
        given = dict(zip(names, input, strict=False)) if streams else {"args": input}
        case = build_case(given | {result: expected}, str(path), line)
        label = ": ".join(filter(None, map(as_text, row[: len(labels)])))
        cases.append(replace(case, name=label) if label else case)
    if labels:
        quoted = " and ".join(f'"{label}"' for label in labels)
        notes = [*notes, f"each case is named by {quoted}; if that is an argument, rename it"]
    return Draft(path.stem, path, cases, parameters=() if streams else names[:-1], notes=notes)
