"""Running out of stack or time on large inputs: what is excused, failed or doubted."""

import csv
import io
from itertools import cycle

import pytest

from golfcheck.report.phrases import claim
from golfcheck.run.interpreters import find_interpreter
from golfcheck.run.pace import Pace
from installed import do_without, need_command
from workspaces import check

ALWAYS = """
limits: {time: 0.4}
inputs: {n: {int: 1..100}}
cases: [{args: [1], expect: true}, {args: [4], expect: true}]
"""
TRUE = "def solve(n): return True"
# Most of these hangs wait, which leaves the cores to other tests.
WAITS = "from signal import pause\n"
STUCK = WAITS + "def f(n):\n while n>4:pause()\n return 1"
NUMBERS = "inputs: {n: {int: 0..100000000}}\ncases: [{args: [3], expect: 3}]"


@pytest.mark.parametrize("cold", [False, True])
def test_recursion_that_never_ends_is_an_error_at_its_smallest_input(ws, cold):
    sources = ["f=lambda n:n<5or f(n)", "f=lambda n:n<5or all(map(f,[n]))"]
    sources += ["f=lambda n:n<5or f(n)\nprint(f(int(input())))"]
    cases = ALWAYS.replace("0.4", "5").replace("100", "12")
    for result in check(ws, cases, dict.fromkeys(sources, "error"), TRUE, cold=cold).values():
        assert result.failure.case.input == (5,) and result.rank is None
        assert "with 100 times the depth, it still runs out" in result.notes[0]


def test_recursion_is_excused_only_if_it_ends_rightly(ws):
    verdicts = {
        "f=lambda n:n and-~f(n-1)": "pass",
        "f=lambda n:n and 1+sum(f(m)for m in[n-1])": "pass",
        "import sys;sys.setrecursionlimit(50)\nf=lambda n:n and-~f(n-1)": "pass",
        "f=lambda n:n and-~f(n-1)\nprint(f(int(input())))": "pass",
        "g=lambda n:n and g(n-1)\nf=lambda n:n+(n>99and-~g(5000))": "error",
    }
    # So few inputs that the only ones to overflow are far too deep even for 100 times the depth.
    results = check(ws, NUMBERS, verdicts, "solve=abs", inputs=36)
    assert all(result.excused and not result.doubt for result in results.values())


@pytest.mark.parametrize(
    ("file", "tool", "finite", "endless"),
    [
        ("a.js", "node", "f=n=>n&&1+f(n-1)", "f=n=>n<5?n:1+f(n)"),
        (
            "a.rb",
            "ruby",
            "f=->n{n<1?0:1+f[n-1]};p f[gets.to_i]",
            "f=->n{n<5?n:f[n]};p f[gets.to_i]",
        ),
    ],
)
def test_other_languages_get_more_depth_too(ws, file, tool, finite, endless):
    need_command(tool)
    ws.problem("inputs: {n: {one_of: [3, 30000]}}\ncases: [{args: [3], expect: 3}]", "solve=abs")
    ws.write(f"golf/p/{file}", finite)
    assert (ws.results()[file].verdict, ws.results()[file].excused) == ("pass", 1)
    ws.write(f"golf/p/{file}", endless)
    assert ws.results()[file].verdict == "error"


def test_an_old_python_gets_more_depth_too(ws):
    if not find_interpreter("2.7"):
        do_without("no Python 2.7")
    start = "f=lambda n:n and-~f(n-1)"
    verdicts = {
        start: "pass",
        start + "\nprint f(input())": "pass",
        "f=lambda n:n*(n<5)or f(n)": "error",
    }
    cases = "inputs: {n: {one_of: [3, 3000]}}\ncases: [{args: [3], expect: 3}]"
    check(ws, cases, verdicts, "solve=abs", pythons=("2.7",))


def test_the_smallest_input_left_out_for_time_gets_the_whole_limit(ws):
    late = "import time\nlambda n:time.sleep(.4*(n==9))or "
    verdicts = {STUCK: "doubted", late + "1": "pass", late + "n!=9": "wrong"}
    results = check(ws, ALWAYS.replace("0.4", "0.8"), verdicts, TRUE)
    assert results[STUCK].doubt.case.input == (5,) and not results[STUCK].rank
    assert results[late + "1"].doubt is None


def test_the_delays_of_a_busy_machine_are_not_taken_for_a_climb(ws, monkeypatch):
    add_request = Pace.add_request
    delays = cycle([0, 0, *[0.01] * 9, 0, *[0.02] * 9])

    def delayed(pace, asked, finished, seconds, waited):
        add_request(pace, asked, finished, seconds + next(delays), waited)

    monkeypatch.setattr(Pace, "add_request", delayed)
    hangs = WAITS + "def f(n):\n while n==7:pause()\n return 1"
    check(ws, ALWAYS, {hangs: "doubted"}, TRUE)


def test_an_answer_that_cannot_finish_one_input_is_doubted_unless_its_time_climbs(ws):
    hangs = {
        WAITS + "def f(n):\n while n==7:pause()\n return 1": 7,
        WAITS + "def f(n):\n while n>3000:pause()\n return 1": 3001,
        "lambda n:n!=9or[0]*10**10": 9,
        WAITS + "n=int(input())\nwhile n==7:pause()\nprint(True)": 7,
    }
    slow = [
        "lambda n:sum(range(n))>=0",
        "import time\nlambda n:time.sleep(.12*(n>5)+9*(n>8))or 1",
    ]
    cases = ALWAYS.replace("100", "1000000000000").replace("0.4}", "0.3, memory: 200}")
    verdicts = dict.fromkeys(hangs, "doubted") | dict.fromkeys(slow, "pass")
    results = check(ws, cases, verdicts, TRUE)
    assert {source: results[source].doubt.case.input[0] for source in hangs} == hangs
    assert all(results[source].rank for source in slow)
    assert claim(results[slow[1]]).endswith(", too slow on [9]")


def test_every_report_shows_a_doubt_and_the_run_fails(ws):
    ws.problem(ALWAYS, TRUE, a=STUCK)
    done = ws.cli("verify")
    assert done.returncode == 1 and "solved" not in done.stdout
    for words in ("a.py: doubted", "args      [5]", "golfcheck add p 5"):
        assert words in done.stdout
    reference, answer = ws.json("verify")["results"]
    assert reference["doubt"] is None and answer["failure"] is None and not answer["ok"]
    assert (answer["verdict"], answer["rank"]) == ("doubted", None)
    assert (answer["doubt"]["args"], answer["doubt"]["expected"]) == ([5], True)
    commands = [["verify", "--format", form] for form in ("markdown", "junit", "github")]
    commands += [["table", "--format", form] for form in ("text", "markdown", "html")]
    for command in (*commands, ["post", "p", "golf/p/a.py"]):
        done = ws.cli(*command)
        assert done.returncode == 1 and "doubted" in done.stdout + done.stderr, command
    [row] = csv.DictReader(io.StringIO(ws.cli("table", "--format", "csv").stdout))
    assert (row["verdict"], row["rank"]) == ("doubted", "")
    assert ws.cli("add", "p", 5).returncode == 0 and ws.verdicts() == {"a": "timeout"}


@pytest.mark.parametrize("io", ["fixed", "flexible"])
def test_a_written_case_that_is_too_deep_gets_a_deeper_stack(ws, io):
    cases = ", ".join(f"{{args: [{n}], expect: {n}}}" for n in (1, 5000, 2, 3))
    deep = "f=lambda n:n and-~f(n-1)"
    verdicts = {deep: "pass", deep + "+(n==4000)": "wrong", "f=lambda n:f(n)": "error"}
    results = check(ws, f"io: {io}\ncases: [{cases}]", verdicts)
    assert results[deep].cases == 4 and "a deeper stack" in results[deep].notes[0]
    assert ws.cli("run", "p", "golf/p/a0.py", 5000).returncode == 0


@pytest.mark.parametrize("io", ["fixed", "flexible"])
def test_an_answer_that_cannot_finish_the_largest_case_is_told_how_many_it_got_right(ws, io):
    cases = ", ".join(f"{{args: [{n}], expect: {n}}}" for n in (1, 10**12, 2, 3))
    slow = "lambda n:sum(1for _ in range(n))"
    verdicts = {slow: "timeout", "f=lambda n:n and-~f(n-1)": "timeout", slow + "%3": "wrong"}
    results = check(ws, f"io: {io}\nlimits: {{time: 0.5}}\ncases: [{cases}]", verdicts)
    for result in list(results.values())[:2]:
        assert result.failure.case.input == (10**12,)
        assert "it got 3 of the 4 written cases right, and none wrong" in result.notes


def test_an_overflow_does_not_hide_a_wrong_output(ws):
    cases = "inputs: {n: {int: 0..1500}}\ncases: [{args: [3], expect: 3}]"
    right = "f=lambda n:n and 1+f(n-1)"
    ws.problem(cases, "solve=lambda n:n", right=right, wrong="f=lambda n:n and(1+f(n-1))%1400")
    results = ws.results()
    assert (results["right"].verdict, results["wrong"].verdict) == ("pass", "wrong")
    assert results["wrong"].failure.case.input == (1400,)


@pytest.mark.parametrize("reference", ["solve=lambda n:2*n", None])
def test_an_answer_that_never_ends_on_one_of_its_own_constants_does_not_pass(ws, reference):
    cases = "limits: {time: 0.3}\ninputs: {n: {int: 1..9999999}}\ncases: [{args: [3], expect: 6}]"
    hangs = WAITS + "def f(n):\n while n==735190:pause()\n return 2*n"
    recurses = "f=lambda n:f(n)if n==812345else 2*n"
    ws.problem(cases, reference, hangs=hangs, recurses=recurses, right="lambda n:n+n")
    verdicts = ws.verdicts(inputs=200)
    assert (verdicts["hangs"], verdicts["right"]) == ("doubted", "pass")
    assert verdicts["recurses"] in ("error", "doubted")
