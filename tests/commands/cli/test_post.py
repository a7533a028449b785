import re

import pytest

from histories import DOUBLE, golf, shallow_clone
from installed import need_command

POST = "post", "p", "golf/p/a.py"


def test_earlier_scores_are_struck_out_unless_they_were_wrong(ws):
    versions = "lambda x : x * 2", "lambda x:6", "lambda x:x * 2", "lambda x:2 * x", "lambda x:x+x"
    golf(ws.problem(DOUBLE), *versions)
    ws.write("golf/p/a.py", "lambda x:x*2")
    done = ws.cli(*POST)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.sub(r"\?1=[\w-]+", "", done.stdout) == (
        "# Python 3, <s>16</s> <s>14</s> 12 bytes\n\n```python\nlambda x:x*2\n```\n\n"
        "[Attempt This Online!](https://ato.pxeger.com/run)\n\n"
        "Verified by golfcheck on 2 written cases.\n"
    )


def test_outside_git_it_does_without_history_and_says_what_was_searched(ws):
    need_command("git")
    ws.problem(DOUBLE + "inputs: {x: {int: 1..9}}", "def solve(x): return 2*x", a="lambda x:x*2")
    done = ws.cli(*POST)
    assert done.stdout.startswith("# Python 3, 12 bytes\n")
    assert "on 2 written cases and all 9 inputs of the range." in done.stdout
    assert "not in a git repository" in done.stderr


def test_a_shallow_clone_is_warned_of(ws):
    golf(ws.problem(DOUBLE), "lambda x:x * 2", "lambda x:x*2")
    done = ws.cli("-C", shallow_clone(ws), *POST)
    assert done.stdout.startswith("# Python 3, 12 bytes\n")
    assert "shallow clone" in done.stderr


@pytest.mark.parametrize(
    ("file", "options", "cause"),
    [
        ("a.py", "", "a.py: wrong"),
        ("a.py", "answers: {a.py: {verdict: wrong}}", 'declared "wrong"'),
        ("a.jelly", "", "a.jelly: unverified"),
    ],
)
def test_an_answer_that_is_not_verified_is_refused(ws, file, options, cause):
    ws.problem(DOUBLE + options).write(f"golf/p/{file}", "lambda x:6")
    done = ws.cli("post", "p", f"golf/p/{file}")
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


def test_unprintable_source_comes_with_a_dump_that_restores_it(ws):
    source = b"#coding:L1\nlambda x:x*2#\x1b[2J\xe9 ``` </pre>"
    text = ws.problem(DOUBLE, a=source).cli(*POST).stdout
    assert "````python\n#coding:L1\nlambda x:x*2#\\x1b[2J\\xe9 ``` </pre>\n````" in text
    assert bytes.fromhex("".join(re.findall(r"(?m)^[0-9a-f]{8}: (.{39})", text))) == source
    assert "\x1b" not in text


def test_an_answer_from_stdin_states_how_it_takes_its_arguments(ws):
    ws.problem("cases: [{args: [5, 3], expect: 2}]")
    done = ws.cli("post", "p", "-", "--call", "curried", stdin="lambda a:lambda b:a-b#é")
    assert done.stdout.startswith("# Python 3, 24 bytes\n")
    assert "curried" in done.stdout
    assert "xxd" not in done.stdout


def test_a_mistyped_problem_is_an_error(ws):
    done = ws.problem(DOUBLE, name="double").cli("post", "duble", "a.py")
    assert done.returncode == 2
    assert 'did you mean "double"?' in done.stderr
