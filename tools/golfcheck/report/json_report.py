"""Reports for programs: JSON."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from golfcheck.core.notation.literals import literal
from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Printed, Raised, Stopped
from golfcheck.core.values import plain
from golfcheck.judge.results import Failure, ProblemReport, Report, Result
from golfcheck.report.phrases import claim
from golfcheck.report.visible import excerpt, first_difference
from golfcheck.rules.forms.options import forms_of
from golfcheck.rules.languages.score import Count

_LONGEST = 100_000  # characters of one output
_MAX_BITS = 14_000  # most readers of JSON refuse longer integers, Python among them


def report_json(report: Report) -> str:
    """The one object that `verify` and `table` print."""
    return _dumps(
        {
            "ok": report.ok,
            "results": [
                _result(problem, r) for problem in report.problems for r in problem.results
            ],
            "problems": list(map(_problem, report.problems)),
            "warnings": list(report.warnings),
            "errors": list(map(str, report.errors)),
        }
    )


def counts_json(counts: Iterable[Count]) -> str:
    return _dumps({"ok": True, "results": list(map(asdict, counts))})


def _dumps(document: dict[str, Any]) -> str:
    return json.dumps(document, allow_nan=False)


def _problem(problem: ProblemReport) -> dict[str, Any]:
    best = problem.best and problem.best.bytes
    fields = {"problem": problem.name, "state": problem.state, "best": best, "par": problem.par}
    return fields | ({"reading": problem.reading} if problem.reading else {})


def _result(problem: ProblemReport, result: Result) -> dict[str, Any]:
    direct: Sequence[str] = (
        *("problem", "file", "role", "language", "verdict", "bytes", "chars", "rank"),
        *("cases", "inputs", "exhaustive", "notes", "ok", "python", "cached"),
        *("language_rank", "previous_bytes", "inferred", "peers", "runs"),
        *("repeats", "seeds"),
    )
    return {name: getattr(result, name) for name in direct} | {
        "seconds": round(result.seconds, 4),
        "claim": claim(result),
        "par": problem.par,
        "language_par": problem.par_for(result.language),
        "failure": result.failure and _failure(result.failure),
        **caveats(result),
    }


def caveats(result: Result) -> dict[str, Any]:
    """What qualifies a pass. The convention has the keys of an entry of `answers`."""
    return {
        "doubt": result.doubt and _failure(result.doubt),
        "convention": forms_of(result.options),
    }


def _failure(failure: Failure) -> dict[str, Any]:
    case, got = failure.case, failure.got
    fields: dict[str, Any] = {}
    expected = case.expected if case else UNSTATED
    if case:
        fields = {key: _value(value) for key, value in case.form.keyed(case.input).items()}
    texts = [
        o.text if isinstance(o, Printed) else o if type(o) is str else "" for o in (expected, got)
    ]
    around = first_difference(*texts)
    for key, outcome in (("expected", expected), ("got", got), ("also", failure.also)):
        if outcome is not UNSTATED:
            fields[key] = _outcome(outcome, around)
    if case and case.line is not None:
        fields["case"] = {"name": case.name, "file": case.file, "line": case.line}
    match got:
        case Printed():
            fields |= {"status": got.status, "stderr": got.stderr}
        case Raised() | Stopped():
            fields |= {"message": got.message, "traceback": got.traceback}
    return fields


def _outcome(outcome: Outcome, around: int) -> Any:
    match outcome:
        case Printed(text) | str(text):
            return excerpt(text, around, _LONGEST)
        case Raised(names):
            return {"raises": names[0] if names else True}
        case Stopped():
            return None
        case AnyOf(results):
            return {"any": [_outcome(result, 0) for result in results]}
    text = literal(outcome, max_bits=_MAX_BITS)
    return _value(outcome) if len(text) <= _LONGEST else {"py": excerpt(text, 0, _LONGEST)}


def _value(value: Any) -> Any:
    """Plain data as JSON. What JSON cannot hold becomes {"py": its literal}."""

    def convert(value: Any) -> Any:
        match value:
            case list():
                return list(map(convert, value))
            case dict() if all(type(key) is str for key in value):
                return {key: convert(item) for key, item in value.items()}
            case None | str():
                return value
            case int() if value.bit_length() <= _MAX_BITS:
                return value
            case float() if math.isfinite(value):
                return value
        return {"py": literal(value, max_bits=_MAX_BITS)}

    return convert(plain(value))
