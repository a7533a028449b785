"""Single cases, from a case file's YAML or from the JSON Lines that it includes."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

from golfcheck.core.cases import Case, Form
from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.notation.json_parser import is_too_deep, may_be_too_deep, read_json
from golfcheck.core.notation.literals import as_text
from golfcheck.core.notation.nodes import Node, Shape
from golfcheck.core.notation.reader import MAX_DEPTH, TOO_DEEP
from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Printed, Raised
from golfcheck.rules.ranges.base import Range

_RESULTS = ("expect", "expect_any", "stdout", "raises")
CASE_KEYS = ("name", "args", "stdin", "argv", *_RESULTS)
_TEXTS = ("name", "stdin", "stdout")

Ranges = Sequence[Range | None]


def read_case(node: Node, ranges: Ranges) -> Case:
    """One item of `cases`."""
    if node.blank:
        raise node.error("this case is empty; write {} for one with no input and no result")
    fields: dict[str, Any] = {}
    for key, field in node.fields("a case", CASE_KEYS).items():
        if field.depth > _room_for(key):
            raise field.error(TOO_DEEP)
        if key in _TEXTS:
            fields[key] = field.text(f'"{key}"')
        elif key == "argv":
            fields[key] = [word.text('an item of "argv"') for word in field.items('"argv"')]
        elif key == "args" and not field.python:
            spans = chain(ranges, repeat(None))
            fields[key] = list(map(Node.value, field.items('"args"'), spans))
        else:
            fields[key] = field.value()
    return build_case(fields, node.file, node.line)


def _room_for(key: str) -> int:
    """The limit of nesting is for each argument or result, and not for a list of them."""
    return MAX_DEPTH + (key in ("args", "expect_any"))


def read_json_lines(text: str, file: str, ranges: Ranges) -> Iterator[Case]:
    """The cases of an included file."""
    for number, line in enumerate(text.split("\n" if "\n" in text else "\r"), 1):
        if not line.strip():
            continue
        fields = read_json(line, file, number)
        if not isinstance(fields, dict):
            raise GolfcheckError('each line must be one case, as in {"args": [1]}', file, number)
        if may_be_too_deep(line) and any(is_too_deep(fields[k], _room_for(k)) for k in fields):
            raise GolfcheckError(TOO_DEEP, file, number)
        if "argv" in fields or any(type(fields.get(key, "")) is not str for key in _TEXTS):
            fields |= _texts_as_typed(line)
        if ranges and isinstance(fields.get("args"), list):
            fields["args"] = list(map(conformed, fields["args"], chain(ranges, repeat(None))))
        yield build_case(fields, file, number)


def _texts_as_typed(line: str) -> dict[str, Any]:
    """The fields that are always text, so that `"stdout": 1.10` keeps its zero as in YAML."""
    fields = json.loads(line, parse_int=str, parse_float=str)
    return {key: fields[key] for key in (*_TEXTS, "argv") if key in fields}


def conformed(value: Any, span: Shape | None) -> Any:
    """The value with its numbers made text wherever its range is text."""
    if span and span.shape_at(0) and isinstance(value, list):
        return [conformed(item, span.shape_at(place)) for place, item in enumerate(value)]
    if span and span.is_text and type(value) in (int, float):
        return as_text(value)
    return value


def build_case(fields: Mapping[str, Any], file: str | None = None, line: int | None = None) -> Case:
    """The case that these keys and values describe."""
    if fault := _fault(fields):
        raise GolfcheckError(fault, file, line)
    expected: Outcome = fields.get("expect", UNSTATED)
    if "stdout" in fields:
        expected = Printed(fields["stdout"])
    elif "expect_any" in fields:
        expected = AnyOf(tuple(fields["expect_any"]))
    elif fields.get("raises") is True:
        expected = Raised()
    elif "raises" in fields:
        expected = Raised((fields["raises"].rpartition(".")[2],))
    if "args" in fields:
        return Case(tuple(fields["args"]), Form.ARGS, expected, fields.get("name"), file, line)
    form = Form.of(fields)
    input = tuple([fields[key] for key in form.streams])
    return Case(input, form, expected, fields.get("name"), file, line)


def _fault(fields: Mapping[str, Any]) -> str | None:
    for key, value in fields.items():
        if key in _TEXTS:
            if not isinstance(value, str):
                return f'"{key}" must be text'
        elif key == "args":
            if not isinstance(value, (list, tuple)):
                return '"args" must be a list'
            if "stdin" in fields or "argv" in fields:
                return "give args, or stdin and argv, but not both"
        elif key == "argv":
            if type(value) is not list or not all(type(w) is str and "\0" not in w for w in value):
                return '"argv" must be a list of text, with no NUL character'
        elif key == "raises":
            is_a_name = type(value) is str and value.replace(".", "_").isidentifier()
            if not (is_a_name or value is True):
                return '"raises" must be true, or the name of an exception'
        elif key == "expect_any":
            if not (value and isinstance(value, (list, tuple))):
                return '"expect_any" must be a list of the results that are right'
        elif key != "expect":
            return unknown("key", key, CASE_KEYS)
    if len(fields.keys() & _RESULTS) > 1:
        return "give only one of expect, stdout and raises, or expect_any"
    return None


def case_fields(case: Case) -> dict[str, Any]:
    """The inverse of `build_case`."""
    fields: dict[str, Any] = {} if case.name is None else {"name": case.name}
    if case.input:
        fields |= case.form.keyed(case.input)
    match case.expected:
        case Printed(text):
            fields["stdout"] = text
        case Raised(names):
            fields["raises"] = names[0] if names else True
        case AnyOf(results):
            fields["expect_any"] = list(results)
        case value if value is not UNSTATED:
            fields["expect"] = value
    return fields


def in_form(case: Case, form: Form) -> Case:
    """The case with the streams that it leaves out, and that its problem has, made empty."""
    if case.form is form or form is Form.ARGS or (case.form is Form.ARGS and case.input):
        return case
    given = {"stdin": "", "argv": []} | case.form.keyed(case.input)
    if not set(case.form.streams) <= set(form.streams):
        return case
    input = tuple(given[key] for key in form.streams)
    return replace(case, input=input, form=form)
