"""An answer in Python 2 needs no flag, and no slip in Python 3 passes for being like one."""

import pytest

from golfcheck.run.interpreters import find_interpreter
from workspaces import check

pytestmark = pytest.mark.tries_python_2
needs_python_2 = pytest.mark.skipif(not find_interpreter("2.7"), reason="needs Python 2.7")

HALVES = "cases: [{args: [4], expect: 2}, {args: [7], expect: 3}, {args: [11], expect: 5}]"
JUDGED_SO = "it cannot run on Python 3, so it was judged as Python 2"


@needs_python_2
def test_only_what_cannot_run_on_python_3_is_judged_as_python_2(ws):
    as_python_2 = {
        "print input()/2": "pass",
        "lambda n:int(`n/2`)": "pass",
        "lambda n:reduce(max,[n/2])": "pass",
        "lambda n:len([0]*(n/2))": "pass",
        "lambda n:n/2if n<9else len([0]*(n/2))": "pass",  # wrong on 3 before it raises
        "print input()/3": "wrong",
    }
    as_python_3 = {"lambda n:n/2": "wrong", "lambda n:[0]*(n/3)": "error", "print n(": "error"}
    as_python_3['"é";print input()/2'] = "error"
    results = check(ws, HALVES, as_python_2 | as_python_3)
    for source in as_python_2:
        assert results[source].python.startswith("2.7")
        assert JUDGED_SO in results[source].notes
    assert not any(results[source].python for source in as_python_3)
    assert "passes the written cases with --python 2.7" in results["lambda n:n/2"].notes[0]
    assert "#coding:utf8" in results['"é";print input()/2'].notes[0]


@needs_python_2
def test_input_evaluates_its_line_and_run_finds_python_2_too(ws):
    ws.write("t.txt", '"abc", 2 -> "abcabc"\n"zq", 3 -> "zqzqzq"\n"a b", 1 -> "a b"\n')
    answers = ["s=input();print s*input()", "s,n=input();print s*n", "print raw_input()*input()"]
    words = [word for answer in answers for word in ("-e", answer)]
    assert [r["verdict"] for r in ws.json("verify", "t.txt", *words)["results"]] == ["pass"] * 3
    shown = ws.cli("run", "t.txt", "-e", answers[2], "xy", "2")
    assert (shown.returncode, "xyxy" in shown.stdout) == (0, True)


@needs_python_2
def test_it_is_searched_like_any_answer_even_with_no_written_case(ws):
    verdicts = {"lambda n:reduce(max,[n/2])": "pass", "lambda n:reduce(min,[n/2,20])": "wrong"}
    results = check(ws, "inputs: {n: {int: 1..50}}", verdicts, "def solve(n): return n // 2")
    assert results["lambda n:reduce(max,[n/2])"].exhaustive


def test_a_version_that_is_named_and_the_championship_stay_on_python_3(ws):
    source = "p=lambda g:map(list,g)[:]"
    cases = "cases: [{args: [[[1]]], expect: [[1]]}]\n"
    ws.problem(cases + "entry: p\ncompare: grid", name="contest", a=source)
    ws.problem(cases + "answers: {b.py: {python: '3'}}", name="named", b=source)
    assert ws.verdicts() == {"a": "error", "b": "error"}


def test_without_python_2_there_is_a_hint_which_the_cache_does_not_outlive(ws, tmp_path):
    ws.problem(HALVES, a="print input()/2", b="lambda n:n/2", c="lambda n:reduce(max,[n//2])")
    nowhere = str(tmp_path / "nowhere")
    without = {"PATH": nowhere, "PYENV_ROOT": nowhere, "UV_PYTHON_INSTALL_DIR": nowhere}
    for result in ws.json("verify", env=without)["results"]:
        assert result["verdict"] != "pass"
        assert "install Python 2.7" in result["notes"][0]
    if find_interpreter("2.7"):
        verdicts = [result["verdict"] for result in ws.json("verify")["results"]]
        assert sorted(verdicts) == ["pass", "pass", "wrong"]


@needs_python_2
def test_a_timeout_is_tried_on_python_2_only_briefly(ws):
    endless_on_3 = "def f(n):\n while 1/2:0\n return n/2"
    slow_on_2 = "import time\ndef f(n):\n while 1/2:0\n time.sleep(.6*(n<5))\n return n/2"
    verdicts = {endless_on_3: "timeout", slow_on_2: "timeout"}
    results = check(ws, HALVES + "\nlimits: {time: 1}", verdicts)
    assert "passes the written cases with --python 2.7" in results[endless_on_3].notes[0]
    assert not results[slow_on_2].notes
