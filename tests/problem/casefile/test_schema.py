"""The JSON Schema for editors must accept and refuse what the loader does."""

import json
import re
from copy import deepcopy
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from golfcheck import GolfcheckError
from golfcheck.problem.casefile.reader import KEYS, read_problem
from golfcheck.problem.problem import Limits
from golfcheck.reading.cases import CASE_KEYS
from schema import updated

ROOT = Path(__file__).parents[3]
SCHEMA = json.loads((ROOT / "docs/case-file.schema.json").read_bytes())


class EditorLoader(yaml.SafeLoader):
    """YAML as editors read it, by version 1.2: 1e-6 is a number, and a date is text."""


EditorLoader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"\d+e-?\d+$"), "0123456789"
)
for tag in ("!py", "tag:yaml.org,2002:timestamp"):
    EditorLoader.add_constructor(tag, EditorLoader.construct_scalar)


def schema_accepts(text):
    return Draft7Validator(SCHEMA).is_valid(yaml.load(text, EditorLoader))


def loader_accepts(ws, text):
    try:
        read_problem(ws.root, "cases/p.yaml", text)
    except GolfcheckError:
        return False
    return True


def test_the_schema_is_one():
    assert Draft7Validator(Draft7Validator.META_SCHEMA).is_valid(SCHEMA)


def test_it_has_the_keys_and_words_of_the_loader():
    top = SCHEMA["properties"]
    assert set(top) == set(KEYS)
    assert set(SCHEMA["definitions"]["case"]["properties"]) == set(CASE_KEYS)
    defaults = {key: limit["default"] for key, limit in top["limits"]["properties"].items()}
    assert defaults == Limits()._asdict()
    assert updated(deepcopy(SCHEMA)) == SCHEMA, 'run "make schema"'


def test_it_accepts_the_bundled_problems():
    files = list((ROOT / "cases").glob("*.yaml"))
    assert files
    assert [file.name for file in files if not schema_accepts(file.read_text("utf-8"))] == []


RIGHT = """
cases:
title: 2048
entry: p
compare: {float: 1e-6}
limits: {time: 0.5, memory: 64, output: 128}
as: program
together: true
together: {separator: " ", halves: true}
languages: {sed: {input: nul, output: nul, flags: -z}}
compare: {text: {ignore_case: true, unordered: ","}}
include: more.jsonl
include: [more.jsonl]
inputs: {year: }
inputs: {n: {int: -5..5}, m: {int: 3}}
inputs: {s: {text: 01, length: 4}}
inputs: {g: {list: {list: {one_of: [0, x]}, length: 1..3}, length: 0..2}}
inputs: {stdin: {lines: {int: 1..9}, length: 1..9}}
inputs: {s: {pattern: "a+"}, t: {pattern: "a+", length: 1..3}}
inputs: {x: {float: -1..1e3}, y: {float: 0.5..2, step: 0.5}, z: {float: 0.5}}
inputs: {g: {grid: {int: 0..1}, rows: 1..4, columns: rows, as: lines}}
inputs: {t: {tuple: [{any: [{int: 1}, {one_of: [x]}]}], as: tuple}}
inputs: {t: {tree: {int: 1}, depth: 0..3, length: 0..3}}
inputs: {a: {text: ab, length: 0..2, sorted: true, distinct: false}, i: {int: 0..len(a)-1}}
inputs: {n: {int: 1..9}, a: {list: {int: -n..2*n}, length: n}}
cases: [{}, {args: [1], expect: null}, {args: !py "(1, {2})", raises: ValueError}]
cases: [{stdin: 007, argv: [1, a], stdout: 1.10}, {stdin: "", raises: true}]
answers: {a.py: {as: program, python: 3.10, order: [b, 1], verdict: wrong}, b.py: }
"""
WRONG = """
[]
titel: x
format: 2
title: [a]
entry: 2p
compare: float
compare: {float: -1}
compare: {float: 1e-6, abs: 1}
par: 0
par: 1.5
limits: {time: 5s}
limits: {time: 0}
limits: {cpu: 1}
limits: {output: 20000}
as: answer
together: always
together: {halves: 2}
together: {separator: ""}
languages: {sed: {verdict: wrong}}
compare: text
compare: {text: {unordered: true}}
inputs: [n]
inputs: {n: 1..9}
inputs: {n: {int: 1-9}}
inputs: {n: {int: 1..9, length: 2}}
inputs: {n: {int: 1..9, one_of: [1]}}
inputs: {n: {one_of: []}}
inputs: {n: {int: 1.5}}
inputs: {n: {int: 1..9, sorted: true}}
inputs: {x: {float: 0..1, step: 0}}
inputs: {g: {grid: {int: 0..1}, rows: 1..4}}
inputs: {t: {any: []}}
inputs: {t: {tree: {int: 1}, depth: -1, length: 1}}
inputs: {s: {text: ab}}
inputs: {s: {text: "", length: 1}}
inputs: {s: {text: ab, length: -1..2}}
inputs: {s: {list: {itn: 1}, length: 1}}
cases: [5]
cases: [{args: 5}]
cases: [{args: five}]
cases: [{expcet: 5}]
cases: [{args: [1], stdin: a}]
cases: [{expect: 1, stdout: a}]
cases: [{stdout: a, raises: true}]
cases: [{raises: false}]
cases: [{raises: no such}]
cases: [{argv: [[1]]}]
answers: {a.py: {verdict: pass}}
answers: {a.py: {order: a}}
answers: {a.py: {kind: program}}
"""


@pytest.mark.parametrize(("texts", "is_right"), [(RIGHT, True), (WRONG, False)], ids=["yes", "no"])
def test_it_agrees_with_the_loader(ws, texts, is_right):
    ws.write("cases/more.jsonl", "")
    for text in texts.strip().split("\n"):
        assert (loader_accepts(ws, text), schema_accepts(text)) == (is_right, is_right), text
