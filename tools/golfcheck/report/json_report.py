"""Reports for programs: JSON."""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.notation.literals import literal
from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Printed, Raised, Stopped
from golfcheck.core.values import plain
from golfcheck.judge.results import Dispute, Failure, ProblemReport, Report, Result
from golfcheck.reading.account import Account
from golfcheck.report.phrases import claim
from golfcheck.report.visible import excerpt, first_difference
from golfcheck.rules.forms.options import forms_of
from golfcheck.rules.languages.score import Count

_LONGEST = 100_000  # characters of one output
_MAX_BITS = 14_000  # most readers of JSON refuse longer integers, Python among them
_AS_THEY_ARE = (  # the fields of a result that need no conversion
    *("problem", "file", "role", "language", "verdict", "bytes", "chars", "rank"),
    *("cases", "inputs", "exhaustive", "notes", "ok", "python", "cached"),
    *("language_rank", "previous_bytes", "inferred", "peers", "runs"),
    *("repeats", "seeds", "provisional", "claimed_bytes", "golfer"),
)

Object = dict[str, Any]


def report_json(report: Report) -> str:
    return dumps(report_object(report))


def report_object(report: Report) -> Object:
    """The one object that `verify` and `table` print."""
    return {
        "ok": report.ok,
        "results": [_result(problem, r) for problem in report.problems for r in problem.results],
        "problems": list(map(_problem, report.problems)),
        "warnings": list(report.warnings),
        "errors": list(map(str, report.errors)),
    }


def counts_json(counts: Iterable[Count]) -> str:
    return dumps({"ok": True, "results": list(map(asdict, counts))})


def dumps(document: Object) -> str:
    return json.dumps(document, allow_nan=False)


def _problem(problem: ProblemReport) -> Object:
    fields: Object = {
        "problem": problem.name,
        "state": problem.state,
        "best": problem.best.bytes if problem.best else None,
        "par": problem.par,
    }
    if problem.reading:
        fields["reading"] = problem.reading
    if problem.read:
        fields["read"] = _read(problem.read)
    if problem.dispute:
        fields["dispute"] = dispute_object(problem.dispute)
    return fields


def _read(account: Account) -> Object:
    return {
        "guessed": account.is_guessed,
        "confirmed_by": account.confirmed_by,
        "assumes": list(account.guesses),
        "cases": list(map(_case, account.cases)),
        "ignored": account.ignored,
    }


def _case(case: Case) -> Object:
    fields = {"line": case.line, **_input(case)}
    if case.expected is not UNSTATED:
        fields["expect"] = _outcome(case.expected)
    return fields


def _result(problem: ProblemReport, result: Result) -> Object:
    return {name: getattr(result, name) for name in _AS_THEY_ARE} | {
        "seconds": round(result.seconds, 4),
        "claim": claim(result),
        "par": problem.par,
        "language_par": problem.par_for(result.language),
        "failure": _failure(result.failure),
        **caveats(result),
    }


def caveats(result: Result) -> Object:
    """What qualifies a verdict. The convention has the keys of an entry of `answers`."""
    return {"doubt": _failure(result.doubt), "convention": forms_of(result.options)}


def dispute_object(dispute: Dispute) -> Object:
    if not dispute.outputs:  # it is withheld, with its input
        return {}
    outputs = {file: _outcome(outcome) for file, outcome in dispute.outputs}
    return _input(dispute.case) | {"outputs": outputs}


def _failure(failure: Failure | None) -> Object | None:
    if failure is None:
        return None
    case = failure.case
    got = failure.got
    fields: Object = {}
    expected: Outcome = UNSTATED
    if case:
        fields = _input(case)
        expected = case.expected
    around = first_difference(_text_of(expected), _text_of(got))
    for key, outcome in (("expected", expected), ("got", got), ("also", failure.also)):
        if outcome is not UNSTATED:
            fields[key] = _outcome(outcome, around)
    if case and case.is_written:
        fields["case"] = {"name": case.name, "file": case.file, "line": case.line}
    match got:
        case Printed():
            fields |= {"status": got.status, "stderr": got.stderr}
        case Raised() | Stopped():
            fields |= {"message": got.message, "traceback": got.traceback}
    return fields


def _input(case: Case) -> Object:
    return {key: _value(value) for key, value in case.form.keyed(case.input).items()}


def _text_of(outcome: Outcome) -> str:
    match outcome:
        case Printed(text) | str(text):
            return text
    return ""


def _outcome(outcome: Outcome, around: int = 0) -> Any:
    """Long text is cut down to the part around a position."""
    match outcome:
        case Printed(text) | str(text):
            return excerpt(text, around, _LONGEST)
        case Raised(names):
            return {"raises": names[0] if names else True}
        case Stopped():
            return None
        case AnyOf(results):
            return {"any": list(map(_outcome, results))}
    text = literal(outcome, max_bits=_MAX_BITS)
    if len(text) > _LONGEST:
        return {"py": excerpt(text, 0, _LONGEST)}
    return _value(outcome)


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
