"""Exercism's canonical-data.json."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError, plural
from golfcheck.core.notation.literals import literal
from golfcheck.core.outcomes import Raised
from golfcheck.core.values import leaves
from golfcheck.reading.importers.draft import Draft, Findings, Skipped

Test = dict[str, Any]

_PSEUDOCODE = re.compile(r"(?:fn)?\(\w+(?:, ?\w+)*\) ?[=-]> .*|(\w+) ===? \1")
# Only the comments in these files say that their values are not to be taken as they stand.
_NOT_DATA = {
    ("complex-numbers", "exp"): "numbers are given as formulas",
    ("grep", "grep"): "the input names files that only a comment holds",
}
# Nor does anything but their comments and descriptions say that these results are in no order.
_UNORDERED = ("custom-set", "saddle-points")
_MOST_LINES = 5


def is_exercise(data: Any) -> bool:
    return isinstance(data, dict) and "exercise" in data and isinstance(data.get("cases"), list)


def read_exercise(path: Path, data: dict[str, Any], text: str) -> Findings:
    """A problem for each property. `text` is the file's, in which a test is found by its uuid."""
    exercise = str(data["exercise"])
    base = exercise if path.stem == "canonical-data" else path.stem
    tests = list(_flattened(data["cases"], (), path))
    superseded = {str(test["reimplements"]) for test in tests if "reimplements" in test}
    properties = dict.fromkeys(test["property"] for test in tests)
    if not tests:
        yield Skipped(path, "it has no cases")
    for name in properties:
        own = [test for test in tests if test["property"] == name]
        flaws = [_flaw(test, exercise, properties, superseded) for test in own]
        for flaw, count in Counter(filter(None, flaws)).items():
            lines = _lines([t for t, its in zip(own, flaws, strict=True) if its == flaw], text)
            cases = plural(len(own), "case")
            yield Skipped(f'{path}{lines}, {count} of the {cases} of "{name}"', flaw)
        if usable := [test for test, flaw in zip(own, flaws, strict=True) if not flaw]:
            title = base
            if len(properties) > 1:
                title += "-" + re.sub(r"(?<=[a-z\d])(?=[A-Z])", "-", name).lower()
            yield _problem(title, path, usable, is_unordered=exercise in _UNORDERED)


def _lines(tests: list[Test], text: str) -> str:
    """Where the first few of these tests are, to follow the name of the file."""
    found = (re.search(rf'"uuid": *"{re.escape(str(t.get("uuid")))}"', text) for t in tests)
    lines = [str(text.count("\n", 0, match.start()) + 1) for match in found if match]
    if not lines:
        return ""
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = ["..."]
    return ":" + ",".join(lines)


def _flattened(items: Any, groups: tuple[str, ...], path: Path) -> Iterator[Test]:
    """The tests in order, each with its groups before its own description."""
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise GolfcheckError('"cases" must be a list of tests and groups', path)
    for item in items:
        names = (*groups, str(item.get("description", "")))
        description = ": ".join(filter(None, names))
        if "cases" in item:
            yield from _flattened(item["cases"], names, path)
        elif isinstance(item.get("property"), str) and isinstance(item.get("input"), dict):
            yield item | {"description": description}
        else:
            raise GolfcheckError(f'"{description}" needs a "property", and named "input"', path)


def _flaw(
    test: Test, exercise: str, properties: Collection[str], superseded: Collection[str]
) -> str | None:
    """Why a test is no single call with a known result."""
    if str(test.get("uuid")) in superseded:
        return "superseded"
    if (exercise, test["property"]) in _NOT_DATA:
        return _NOT_DATA[exercise, test["property"]]
    if "expected" not in test:
        return "no result is given"
    if "random" in str(test.get("scenarios")):
        return "the result is random"
    if _checks_steps(test["input"]) or (test["expected"] == {} and _has_steps(test["input"])):
        return "the steps of a stateful object are checked, which no one function does"
    for text in leaves([test["input"], test["expected"]]):
        call = isinstance(text, str) and re.fullmatch(r"[a-z]+\.(\w+)|(\w+)\(.*\)", text)
        if (call and (call[1] or call[2]) in properties) or _PSEUDOCODE.fullmatch(str(text)):
            return "a value is pseudocode"
    return None


def _checks_steps(value: Any) -> bool:
    if isinstance(value, dict):
        return "expected" in value or any(map(_checks_steps, value.values()))
    return isinstance(value, list) and any(map(_checks_steps, value))


def _has_steps(input: dict[str, Any]) -> bool:
    return not input.keys().isdisjoint(("operations", "commands"))


def _problem(name: str, path: Path, tests: list[Test], *, is_unordered: bool) -> Draft | Skipped:
    parameters = list(dict.fromkeys(key for test in tests for key in test["input"]))
    cases = []
    results: dict[str, Any] = {}
    for test in tests:
        input = tuple(map(test["input"].get, parameters))
        result = expected = test["expected"]
        if isinstance(expected, dict) and expected.keys() == {"error"}:
            result = Raised  # any two errors agree
            expected = Raised()
        if results.setdefault(literal(input), result) != result:
            return Skipped(f'{path}, "{test["property"]}"', "one input has two different results")
        cases.append(Case(input, expected=expected, name=test["description"]))
    head: dict[str, Any] = {}
    notes = []
    if any(len(test["input"]) < len(parameters) for test in tests):
        notes.append("an input that a case leaves out is passed as None")
    if any(type(leaf) is float for test in tests for leaf in leaves(test["expected"])):
        head["compare"] = {"float": 1e-6}
        notes.append("numbers must be within 1e-6, so an answer must round where the cases do")
    if is_unordered and any(isinstance(test["expected"], list) for test in tests):
        head["compare"] = "unordered"
        notes.append("the items of a result may come in any order, as the exercise has it")
    return Draft(name, path, cases, head, parameters, notes, is_json=True)
