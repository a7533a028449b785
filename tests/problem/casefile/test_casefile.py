import codecs
import random

import pytest

from golfcheck import UNSTATED, GolfcheckError, Printed
from golfcheck.problem.workspace.layout import Layout


def load(ws, text, name="p.yaml"):
    ws.write(f"cases/{name}", text)
    return Layout(ws.root).problem("p")


def test_unquoted_values_are_numbers_only_if_json_says_so(ws):
    words = "0110, no, 7:05, 2024-02-29, 1_0, +1, .5, 0x1, -3, 1e3, 2.5, TRUE, Null, ~, '7'"
    [case] = load(ws, f"cases:\n- args: [{words}]").cases
    assert case.input[:8] == ("0110", "no", "7:05", "2024-02-29", "1_0", "+1", ".5", "0x1")
    assert repr(case.input[8:]) == "(-3, 1000.0, 2.5, True, None, None, '7')"


def test_streams_names_and_versions_are_always_text(ws):
    problem = load(
        ws,
        "title: 2048\nanswers: {a.py: {python: 3.10}}\n"
        "cases: [{name: 1, stdout: 1.10, stdin: 007, argv: [1.0, true]}]",
    )
    [case] = problem.cases
    assert (case.name, case.input, case.expected) == (
        "1",
        ("007", ["1.0", "true"]),
        Printed("1.10"),
    )
    assert (problem.title, problem.options["a.py"].python) == ("2048", "3.10")


def test_a_range_of_text_makes_its_argument_text(ws):
    ws.write("cases/more.jsonl", '{"args": [12, [3]], "stdout": 1.10}\n\n')
    problem = load(
        ws,
        "inputs: {a: {text: 0123, length: 2}, b: {list: {text: 12, length: 1}, length: 1}}\n"
        "include: [more.jsonl]\ncases: [{args: [1230, [1, true]]}]",
    )
    assert [case.input for case in problem.cases] == [("1230", ["1", "true"]), ("12", ["3"])]
    assert problem.cases[1].expected == Printed("1.10")
    assert not problem.warnings


def test_python_literals_and_integers_of_any_size(ws):
    ws.write("cases/more.jsonl", '{"args": [1' + "0" * 5000 + "]}")
    text = "include: more.jsonl\ncases:\n- args: [1%s]\n  expect: !py \"{(1, 2): b'x'}\""
    first, second = load(ws, text % ("0" * 5000)).cases
    assert first.input == second.input == (10**5000,)
    assert first.expected == {(1, 2): b"x"}


def test_a_null_result_differs_from_none_given(ws):
    cases = load(ws, "cases: [{args: [1], expect: null}, {args: [2]}]").cases
    assert [case.expected for case in cases] == [None, UNSTATED]


def test_anchors_and_merges_work(ws):
    text = "cases:\n- &base {args: &a [1], expect: 2}\n- {<<: *base, expect: 3}\n- {args: *a}"
    cases = load(ws, text).cases
    assert [(c.input, c.expected) for c in cases] == [((1,), 2), ((1,), 3), ((1,), UNSTATED)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cases:\n- args: [0123]\n- args: [1234]", "p.yaml:3: argument 1 mixes text and numbers"),
        (
            "compare: truthy\ncases: [{expect: no}]",
            "p.yaml:2: a result that is text counts as true",
        ),
        ("compare: {float: 1e9}", "p.yaml:1: a tolerance of 1e+09 accepts nearly anything"),
    ],
)
def test_likely_mistakes_get_a_warning(ws, text, words):
    [warning] = load(ws, text).warnings
    assert words in warning


CLEAN = "title: Größe\ncases:\n  - stdin: |\n      a\n      b\n    stdout: 1.10\n"
SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "document marks": f"# note\n---\n{CLEAN}...\n".encode(),
    "comments and spaces": CLEAN.replace("1.10", "1.10   # note").replace(": G", ":    G").encode(),
    "no final newline": CLEAN.rstrip().encode(),
}


@pytest.mark.parametrize("name", ["p.yaml", "p.yml"])
@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them_read_the_same(ws, way, name):
    problem = load(ws, SAVED[way], name)
    assert problem.title == "Größe"
    assert [(c.input, c.expected) for c in problem.cases] == [(("a\nb\n",), Printed("1.10"))]


BOMB = "cases:\n- args: [&a0 [1,1,1,1,1,1,1,1,1]" + "".join(
    f", &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(9)
)
DEEP_ALIASES = "cases:\n- args: [&a0 []" + "".join(f", &a{n + 1} [*a{n}]" for n in range(200))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("cases:\n- args: [1]\n  expcet: 2", 3, 'unknown key "expcet"; did you mean "expect"?'),
        ("cases:\n- expect: 1\n  expect: 2", 3, 'key "expect" is repeated'),
        ("cases:\n- expect: {1: a, 1.0: b}", 2, "is repeated"),
        ("cases:\n\t- args: [1]", 2, "indented with a tab"),
        ("```yaml\npar: 1\n```", 1, "Markdown code fence"),
        ("title:\xa0a\npar: 1", 1, "no-break space"),
        ("compare: two_values\ncases:\n- stdout: NO", 3, "neither true nor false"),
        ("cases:\n- args: 5", 2, '"args" must be a list, as in [5]'),
        ("cases:\n- args: [1]\n  expect:", 3, "a value is missing"),
        ("cases:\n- {args: [1], stdin: a}", 2, "not both"),
        ("cases:\n- {expect: 1, stdout: a}", 2, "only one of"),
        ("cases:\n- raises: false", 2, '"raises" must be true'),
        ("cases:\n- expect: !py '1+'", 2, "!py needs a Python literal"),
        ("cases:\n- expect: !!python/object:os.system x", 2, "unknown tag"),
        ("cases:\n- args: [1\n- args: [2]", 3, "invalid YAML"),
        ("cases: []\n---\ncases: []", 3, "a second document"),
        ("par: 1\ntitle: a\x07", 2, "does not allow the character"),
        (b"par: 1\ntitle: caf\xe9", 2, "save the file as UTF-8"),
        ("compare: truthey", 1, 'did you mean "truthy"?'),
        ("compare: float", 1, "needs its tolerance"),
        ("compare: custom", 1, "needs check(args, expected, got) in cases/p.py"),
        ("format: 2\nnew_key: 1", 1, "needs an upgrade"),
        ("limits: {time: 5s}", 1, "positive number of seconds"),
        ("include: [gone.jsonl]", 1, "cases/gone.jsonl: there is no such file"),
        ("inputs: {n: {int: 9..1}}", 1, "is empty"),
        ("inputs: {n: {text: ab}}", 1, "needs a length"),
        ("inputs: {stdin: {int: 1..2}}", 1, "stdin is text"),
        ("inputs: {n: {int: 1..2}}\ncases:\n- args: [1, 2]", 3, "has 2 arguments,"),
        ("answers: {a.py: {call: curry}}", 1, 'did you mean "curried"?'),
        pytest.param(BOMB + "]", 2, "10 million values", id="alias bomb"),
        pytest.param(DEEP_ALIASES + "]", 2, "100 levels", id="deep aliases"),
        pytest.param("cases: " + "[" * 30_000, 1, "100 levels", id="brackets"),
    ],
)
def test_an_error_gives_file_line_and_cause(ws, text, line, words):
    with pytest.raises(GolfcheckError) as caught:
        load(ws, text)
    assert (caught.value.path, caught.value.line) == ("cases/p.yaml", line)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"args": [1}', "invalid JSON"),
        ('{"expect": 1, "expect": 2}', "repeated"),
        ('{"arg": [1]}', 'did you mean "args"?'),
        ("[1]", "must be one case"),
        pytest.param('{"expect": ' + "[" * 150 + "]" * 150 + "}", "100 levels", id="deep"),
        pytest.param("[" * 30_000, "100 levels", id="brackets"),
    ],
)
def test_an_error_in_an_included_file_names_that_file(ws, line, words):
    ws.write("cases/more.jsonl", "{}\n" + line)
    with pytest.raises(GolfcheckError, match=r"cases/more\.jsonl:2: ") as caught:
        load(ws, "include: [more.jsonl]")
    assert words in str(caught.value)


def test_a_file_over_the_size_limit_is_refused(ws):
    with ws.write("cases/p.yaml", "").open("wb") as file:
        file.truncate(2**26 + 1)
    with pytest.raises(GolfcheckError, match="64 MiB"):
        Layout(ws.root).problem("p")


def test_an_error_in_the_hooks_gives_their_line(ws):
    ws.write("cases/p.py", "import os\nos.nothing")
    with pytest.raises(GolfcheckError, match=r"cases/p\.py:2: .*AttributeError"):
        load(ws, "")


def test_fuzzed_files_load_or_get_our_error(ws):
    seed = (
        "format: 1\ntitle: t\ncompare: {float: 1e-6}\npar: 9\nlimits: {time: 1}\nentry: f\n"
        "inputs:\n  a: {list: {int: 0..9}, length: 0..3}\n"
        "  b: {lines: {one_of: [x, 2]}, length: 2}\n"
        "cases:\n  - &c {name: n, args: [[1], \"x\\n\"], expect: !py '(1, {2: 3})'}\n  - <<: *c\n"
        "  - stdin: |\n      text\n    argv: [a]\n    raises: ValueError\n"
        "answers:\n  a.py: {order: [b, 1], verdict: wrong}\n"
    )
    pieces = [*"[]{}:,-&*!|>'\"#\n\t\0~?%\\", ": ", "!py ", "- ", "..", "9" * 5000, "\\ud800", "²"]
    pieces += ["null", "1e999", "include: ", "\\x00", "stdin", "<<: ", "[]", "{}", "\u2028"]
    rng, loaded = random.Random(0), 0
    for _ in range(1500):
        text = seed
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(["", *pieces]) + text[at + rng.choice([0, 1, 1, 4]) :]
        try:
            load(ws, text)
            loaded += 1
        except GolfcheckError as error:
            assert error.path == "cases/p.yaml" and error.line, text
    assert 25 < loaded < 1475
