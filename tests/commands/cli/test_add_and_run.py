import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from golfcheck import GolfcheckError
from golfcheck.problem.casefile.typed_cases import read_pasted
from golfcheck.problem.workspace.layout import Layout
from golfcheck.report.commands import rerun_command
from installed import need_command

CASES = "# Keep me.\ncases:\n  - {args: [5, 3], expect: 2}  # and me\n"
SUBTRACT = "def solve(a, b): return a - b"


def test_add_takes_negative_numbers_keeps_the_file_and_names_what_breaks(ws):
    ws.problem("", SUBTRACT, right="int.__sub__", lucky="lambda a,b:abs(a-b)")
    path = ws.write("cases/p.yaml", CASES.replace("\n", "\r\n").encode("utf-16"))
    path.chmod(0o640)
    done = ws.cli("add", "p", "-1", "2", "--expect", "-3", "--name", "-1 first")
    new = '  - {name: "-1 first", args: [-1, 2], expect: -3}\n'
    assert path.read_bytes() == (CASES + new).replace("\n", "\r\n").encode("utf-16")
    assert path.stat().st_mode & 0o777 == 0o640 and os.listdir(path.parent) == ["p.yaml"]
    assert (
        done.returncode == 0 and "lucky.py: wrong" in done.stdout and "right.py" not in done.stdout
    )
    assert "Skipped, already at cases/p.yaml:4" in ws.cli("add", "p", "-1", "2").stdout


@pytest.mark.parametrize(
    ("reference", "args", "status", "words"),
    [
        (SUBTRACT, ["1", "1", "--expect", "9"], 1, "reference  0"),
        (SUBTRACT, ["1", "x"], 1, "TypeError"),
        (SUBTRACT, ["1", "2", "--expcet", "9"], 2, "No such option"),
        (None, ["1", "1"], 2, "give it with --expect"),
        (None, ["5", "3", "--expect", "9"], 2, "cases/p.yaml:3: this input is here already"),
    ],
)
def test_a_refused_case_changes_nothing(ws, reference, args, status, words):
    done = ws.problem(CASES, reference).cli("add", "p", *args)
    assert (done.returncode, ws.read("cases/p.yaml")) == (status, CASES)
    assert words in done.stderr


def test_add_stores_streams_byte_for_byte_in_the_form_of_the_others(ws):
    ws.problem("cases:\n- stdin: a\n  stdout: 1\n", "solve=len")
    assert ws.cli("add", "p", "--stdin", "-", stdin=b"007\r\n\xff").returncode == 0
    case = Layout(ws.root).problem("p").cases[1]
    assert (case.input, case.expected.text) == (("007\r\n\udcff",), "6")


def test_without_a_reference_the_result_is_stored_as_given(ws):
    ws.problem("inputs: {code: {text: '01', length: 4}}")
    ws.cli("add", "p", "1010", "--expect", "[1, 0110, null]")
    assert ws.read("cases/p.yaml").endswith('args: ["1010"]\n    expect: [1, "0110", null]\n')


def test_adds_at_the_same_time_lose_nothing(ws):
    ws.problem(CASES, SUBTRACT)
    with ThreadPoolExecutor(6) as pool:
        runs = list(pool.map(lambda n: ws.cli("add", "p", n % 5, 0, is_cold=True), range(6)))
    assert [run.returncode for run in runs] == [0] * 6
    assert sorted(case.input[0] for case in Layout(ws.root).problem("p").cases) == [*range(6)]


def test_pasted_lines_are_added_all_or_none(ws):
    ws.problem(CASES, SUBTRACT)
    assert ws.cli("add", "p", "--from", "-", stdin="1 2 -> -1\n2, 2 -> 1").returncode == 1
    assert ws.read("cases/p.yaml") == CASES
    assert ws.cli("add", "p", "--from", "-", stdin="1 2 -> -1\n\n5, 3 => 2\n7 7").returncode == 0
    assert ws.read("cases/p.yaml").endswith("[1, 2], expect: -1}\n  - {args: [7, 7], expect: 0}\n")


@pytest.mark.parametrize(
    ("cases", "line", "input", "expected"),
    [
        ("cases: [{args: [1]}]", "[1, -2] -> [[3]]", ([1, -2],), [[3]]),
        ("cases: [{args: [a], expect: b}]", "it's 1, 2 -> 3", ("it's 1, 2",), "3"),
        ("cases: [{args: [a, b]}]", '"a -> b", "" → "x y"', ("a -> b", ""), "x y"),
        ("cases: [{args: [a, b]}]\ncompare: truthy", "0123 1234 -> Falsy", ("0123", "1234"), False),
        ("cases: [{args: [1, 2]}]", "(3, [4, 5])->6", (3, [4, 5]), 6),
        ('cases: [{stdin: "a\\n"}]', "A Y -> 8", ("A Y\n",), 8),
        ("cases: [{argv: [a]}]", '1 "b c" -> 8', (["1", "b c"],), 8),
    ],
)
def test_pasted_lines_are_read_as_the_problem_needs(ws, cases, line, input, expected):
    [case] = read_pasted(Layout(ws.problem(cases).root).problem("p"), line, "-")[0].cases
    assert (case.input, case.expected) == (input, expected)


def test_a_pasted_line_that_does_not_fit_is_named(ws):
    with pytest.raises(GolfcheckError, match=r"post\.txt:2: expected 2 arguments"):
        list(
            read_pasted(Layout(ws.problem(CASES).root).problem("p"), "1 2 -> 3\n1 -> 2", "post.txt")
        )


def test_run_shows_the_answer_beside_the_reference(ws):
    ws.problem(CASES, SUBTRACT, a="lambda b,a:a-b")
    done = ws.cli("run", "p", "golf/p/a.py", "-7", "2")
    assert done.stdout.split() == "args [-7, 2] reference -9 answer 9 verdict wrong".split()  # noqa: SIM905
    assert done.returncode == 1
    assert ws.cli("run", "p", "golf/p/a.py", "-7", "2", "--order", "2,1").returncode == 0


DOUBLES = "cases:\n- {args: [1], expect: 2}\n- {args: [5], expect: 10, name: five}\n"
CHATTY = "import sys\ndef f(n):print('n is',n);print('oops',file=sys.stderr);return n+1"


def test_run_with_no_input_shows_every_written_case_and_what_was_said_on_the_way(ws):
    done = ws.problem(DOUBLES, a=CHATTY).cli("run", "p", "golf/p/a.py")
    first, second, summary = (" ".join(block.split()) for block in done.stdout.split("\n\n"))
    assert first == (
        "cases/p.yaml:2 args [1] expected 2 answer 2 printed n is 1 stderr oops verdict pass"
    )
    assert second == (
        "cases/p.yaml:3 five args [5] expected 10 answer 6 printed n is 5 stderr oops verdict wrong"
    )
    assert summary.startswith("golf/p/a.py: wrong, with 1 of 2 written cases right")
    assert done.returncode == 1
    assert ws.cli("run", "p", "-e", "print(int(input())*2)").returncode == 0
    assert "SyntaxError" in ws.cli("run", "p", "-e", "lambda:").stdout


def test_run_shows_a_debugging_print_even_before_an_error(ws):
    done = ws.problem(DOUBLES).cli("run", "p", "-e", "def f(n):print('got',n);1/0", "7")
    assert "printed got 7 verdict error" in " ".join(done.stdout.split())


@pytest.mark.parametrize(
    "input",
    [
        """args: ["$(x) 'a'\\n\\e", "12", -3, null, "--x", !py "(1, {b'a'})", 0123]""",
        'stdin: "-%s\\\\n\\0é\\r\\n", argv: ["-1", "a b"]',
    ],
)
def test_the_command_in_a_failure_runs_that_input_again(ws, input):
    need_command("bash")
    ws.problem(f"cases:\n- {{{input}, expect: 1}}\n- {{args: [0, 0], expect: 2}}", a="lambda*a:2")
    command = rerun_command(result := ws.results()["a"], result.failure)
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", command], cwd=ws.root, env=env, capture_output=True)
    assert done.returncode == 1 and b"expected  1" in done.stdout, command


def test_a_result_that_cannot_be_written_is_left_to_the_reference(ws):
    ws.problem("compare: strict", "solve=range", a="range", b="lambda n:[*range(n)]")
    assert [result.file for result in ws.api.add_case("p", 2).broken] == ["golf/p/b.py"]
    assert ws.results()["p"].verdict == "pass"


def test_a_form_that_fits_only_the_new_case_is_not_hinted_at(ws):
    cases = "io: flexible\ncases: [{args: [1996], expect: true}, {args: [1999], expect: false}]"
    ws.problem(cases, "from calendar import*\nsolve=isleap", a="lambda y:y%4<1")
    shown = ws.cli("add", "p", "1900").stdout
    assert "This breaks 1 answer" in shown and "from_0" not in shown


def test_run_shows_what_a_call_warns_of_and_not_what_the_compiler_does(ws):
    ws.problem(
        "cases: [{args: [1], expect: 2}]",
        a="from warnings import*\nlambda n:warn('w')or 2if 1is 1else 0",
    )
    shown = ws.cli("run", "p", "golf/p/a.py").stdout
    assert "golf/p/a.py:2: UserWarning: w" in shown and "SyntaxWarning" not in shown
