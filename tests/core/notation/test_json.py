"""JSON means what Python's own reader makes of it, whichever decoder reads a line."""

import json

import pytest

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.json_parser import read_json


@pytest.mark.parametrize(
    "value",
    [
        *("-0", "-0.0", "1.0", "1E2", "0.1234567890123456789012", "1e400", "1e-400", "NaN"),
        *("-Infinity", str(2**63), str(-(2**63) - 1), str(2**64), "9" * 400, "true", "null"),
        *(r'"\ud800"', r'"\ud83d\ude00"', r'"a:\u0000"', '"\udc80"', '{"a": {"b": []}}'),
    ],
    ids=ascii,
)
def test_a_value_keeps_its_type_and_every_digit(value):
    line = f'{{"args": [{value}], "expect": {value}}}'
    assert repr(read_json(line, "a.jsonl")) == repr(json.loads(line))


@pytest.mark.parametrize(
    "line", ['{"a": 1, "a": 1}', r'{"a": 1, "\u0061": 2}', '{"b": [{"a": 1, "a": 2}]}']
)
def test_a_repeated_key_is_refused_at_any_depth(line):
    with pytest.raises(GolfcheckError, match='key "a" is repeated'):
        read_json(line, "a.jsonl")
