import json
import os
import re
import signal
import subprocess
import sys

import pytest

from golfcheck import GolfcheckError, Options, Settings
from golfcheck.commands.api.shortening import Original, shorten_answer
from golfcheck.problem.workspace.layout import Layout
from golfcheck.run.interpreters import find_interpreter
from golfcheck.run.sandbox import available_layers
from golfcheck.shorten import quick_check, search
from golfcheck.shorten.budget import Budget
from golfcheck.shorten.moves import Move, Stage

DOUBLE = "inputs: {n: {int: 0..50}}\ncases: [{args: [2], expect: 4}]\n"
REFERENCE = '''
def solve(number: int) -> int:
    """Twice the number."""
    return add(number, number)


def add(left: int, right: int) -> int:
    return left + right
'''


def shortened(ws, file, *, fits=False, enough=0, **settings):
    """With time to spare, so that the search ends by having nothing left to try.

    It also ends, as by Ctrl-C, once the best has no more than `enough` bytes.
    """

    def tell(text):
        if size := re.search(r"the best has (\d+)", text):
            budget.interrupted |= int(size[1]) <= enough

    budget = Budget(100, tell)
    original = Original(file, Settings(**settings), Options(), None)
    return shorten_answer(Layout(ws.root), "p", original, budget, fit=fits)


@pytest.fixture(autouse=True)
def _few_inputs(monkeypatch):
    monkeypatch.setattr(quick_check, "_GENERATED_INPUTS", 300)
    monkeypatch.setattr(quick_check, "_PLENTY", 0)
    monkeypatch.setattr(search, "_MOST_INPUTS", 300)


def only_propose(monkeypatch, *sources, are_guesses=True):
    stage = Stage(0, [Move("a test's", lambda _: map(str.encode, sources))], are_guesses)
    for stages in ("fitting_stages", "tip_stages"):
        monkeypatch.setattr(search, stages, lambda *_: [stage])


def function_of(source):
    names = {}
    exec(source if source.startswith("def") else f"f={source}", names)
    return names["f"]


def cases_for(function, *inputs):
    return f"cases: {json.dumps([{'args': args, 'expect': function(*args)} for args in inputs])}"


def test_a_reference_becomes_an_answer_and_each_step_is_listed(ws):
    ws.problem(DOUBLE, REFERENCE)
    done = ws.cli("shorten", "p", "reference/p.py", "--time", 100)
    assert (done.returncode, len(done.stdout)) == (0, len("lambda n:n+n"))
    assert ws.api.verify_source("p", done.stdout.encode()).ok
    assert "drop docstrings" in done.stderr
    assert "all 51 inputs of the range" in done.stderr
    assert ws.read("reference/p.py") == REFERENCE


def test_the_entry_keeps_its_name(ws):
    ws.problem(DOUBLE + "entry: twice\n", "def solve(n):\n    return 2 * n\n")
    assert shortened(ws, "reference/p.py", enough=18).version.source.startswith(b"twice=lambda")


def test_declared_options_hold_for_the_result(ws):
    cases = "inputs: {a: {int: 0..5}, b: {int: 0..5}}\nanswers: {a.py: {order: [b, a]}}\n"
    ws.problem(cases, "def solve(a, b): return a - b", a="lambda y, x: x - y\n")
    assert shortened(ws, "golf/p/a.py", enough=14).version.source == b"lambda y,x:x-y"


def test_with_no_reference_the_original_is_one_on_inferred_inputs(ws, monkeypatch):
    start = "lambda n:n*(n!=13)+0"
    ws.problem(cases_for(int, [2], [7]), a=start)
    only_propose(monkeypatch, "lambda n:n", "lambda n:n*(n!=13)")
    found = shortened(ws, "golf/p/a.py")
    assert (found.version.source, found.result.inputs > 0) == (b"lambda n:n*(n!=13)", True)
    assert shortened(ws, "golf/p/a.py", fits=True).version.source == b"lambda n:n"


def test_a_result_that_the_verdict_doubts_is_not_offered(ws, monkeypatch):
    ws.problem(
        cases_for(int, [2], [7]), "def solve(n): return n * (n != 13)", a="lambda n:n*(n!=13)"
    )
    monkeypatch.setattr(quick_check.QuickCheck, "passing", lambda _, sources, *depth: sources)
    monkeypatch.setattr(quick_check.QuickCheck, "suits_the_judge", lambda *_: True)
    only_propose(monkeypatch, "lambda n:n")
    assert shortened(ws, "golf/p/a.py").version.source == b"lambda n:n*(n!=13)"


@pytest.mark.parametrize("source", ["lambda n:n%99991", "lambda n:n*(n>0)"])
def test_what_is_there_for_inputs_beyond_the_inferred_is_kept(ws, monkeypatch, source):
    ws.problem(cases_for(int, [2], [3], [7]), a=source.replace(":", ": "))
    only_propose(monkeypatch, source, "lambda n:n")
    assert shortened(ws, "golf/p/a.py").version.source == source.encode()


@pytest.mark.parametrize(
    ("source", "inputs", "wrong"),
    [
        ("lambda s:s[:1]*2", ["ab", "cde"], "lambda s:s[0]*2"),
        ("lambda l:l[0][:1]", [["ab", "c"], ["de"]], "lambda l:l[0][0]"),
        ("lambda l:sum(l[:1])", [[4, 2], [7]], "lambda l:l[0]"),
        ("lambda n:2**n//1", [2, 5], "lambda n:1<<n"),
        (
            "def f(n,t=1):\n for _ in range(n):t*=-1\n return t",
            [2, 5],
            "def f(n,t=1):\n while n:t*=-1;n-=1\n return t",
        ),
        ("lambda n:sum(range(n+1))+0+0", [2, 5], "f=lambda n:n>0and n+f(n-1)"),
        ("lambda s:''.join(reversed(s))+''", ["ab", "cde"], "f=lambda s:s and f(s[1:])+s[0]"),
    ],
)
def test_a_tip_may_not_crash_hang_or_recurse_too_deeply_where_the_original_gives_a_result(
    ws, monkeypatch, source, inputs, wrong
):
    cases = cases_for(function_of(source), *([input] for input in inputs))
    ws.problem(cases, a=source + "\n")
    only_propose(monkeypatch, source, wrong, are_guesses=False)
    assert shortened(ws, "golf/p/a.py").version.source == source.encode()


def test_recursion_that_stays_shallow_is_offered(ws, monkeypatch):
    source = "def f(a,b):\n while b:a,b=b,a%b\n return a"
    recursive = "f=lambda a,b:f(b,a%b)if b else a"
    ws.problem(cases_for(function_of(source), [12, 18], [7, 5]), a=source)
    only_propose(monkeypatch, recursive, are_guesses=False)
    assert shortened(ws, "golf/p/a.py").version.source == recursive.encode()


@pytest.mark.parametrize(
    ("head", "source", "shorter"),
    [
        ("cases: [{args: [2], expect_any: [2, -2]}]", "lambda size:abs(size)", b"lambda s:abs(s)"),
        (
            "random: any\ncases: [{args: [2], expect_any: [0, 1]}]",
            "from random import*\nlambda size:randrange(size)",
            b"from random import*\nlambda s:randrange(s)",
        ),
    ],
)
def test_where_no_input_could_show_a_slip_only_the_meaning_is_kept(ws, head, source, shorter):
    ws.problem(head, a=source)
    found = shortened(ws, "golf/p/a.py")
    assert (found.version.source, found.cautious) == (shorter, True)


def test_a_doubted_answer_is_no_start(ws):
    ws.problem(cases_for(int, [2], [7]), "def solve(n): return n * (n != 3)", a="lambda n: n")
    done = ws.cli("shorten", "p", "golf/p/a.py")
    assert (done.returncode, done.stdout, "doubted" in done.stderr) == (1, "", True)


@pytest.mark.parametrize("words", [["shorten", "p"], ["pack", "--problem", "p"]])
def test_a_disputed_answer_is_no_start(ws, words):
    ws.problem(DOUBLE, a="lambda n: n*2", b="lambda n: n*n")
    done = ws.cli(*words, "golf/p/a.py")
    assert (done.returncode, done.stdout, "in dispute" in done.stderr) == (2, "", True)


@pytest.mark.skipif(not find_interpreter("2"), reason="it needs Python 2")
def test_a_posted_answer_is_shortened_on_the_python_of_its_heading(ws):
    ws.problem("cases: [{args: [5], expect_any: [2, 3]}]")
    ws.write(
        "post.md", "# Ruby, 1 byte\n\n    p\n\n# Python 2, 18 bytes\n\n    lambda size:size/2\n"
    )
    done = ws.cli("shorten", "p", "post.md#2", "--time", 100)
    assert (done.stdout, "judged with --python 2" in done.stderr) == ("lambda s:s/2", True)
    assert re.search(r"(?m)^ +-6 +12  one-letter names", done.stderr)


@pytest.mark.skipif(not find_interpreter("2"), reason="it needs Python 2")
@pytest.mark.tries_python_2
def test_a_program_is_found_to_be_python_2_and_gets_its_tips(ws):
    cases = 'cases: [{stdin: "3", stdout: "333"}, {stdin: "2", stdout: "22"}]'
    ws.problem(cases, a="n=int(raw_input())\nprint str(n)*n")
    found = shortened(ws, "golf/p/a.py", fits=True, enough=20)
    assert found.version.source == b"n=input()\nprint`n`*n"


@pytest.mark.skipif(not find_interpreter("2"), reason="it needs Python 2")
def test_the_result_passes_on_each_python_that_is_named(ws, monkeypatch):
    ws.problem("cases: [{args: [4], expect: 2}, {args: [5], expect: 2}]", a="lambda n:n//2+0")
    only_propose(monkeypatch, "lambda n:n/2", "lambda n:n//2")
    assert shortened(ws, "golf/p/a.py", pythons=("2",)).version.source == b"lambda n:n/2"
    assert shortened(ws, "golf/p/a.py", pythons=("2", "3")).version.source == b"lambda n:n//2"


@pytest.mark.parametrize(
    ("function", "source"),
    [
        (lambda a, b: a - b, "lambda b:lambda a:a-b"),
        (lambda a, b: a - b, "lambda a,b:print(a-b)"),
        (lambda a, b: a % b == 0, "lambda a,b:1/(a%b<1)"),
    ],
)
def test_the_result_has_the_forms_of_the_original(ws, monkeypatch, function, source):
    inputs = [9, 3], [8, 5], [6, 2], [7, 4], [4, 4], [5, 3]
    ws.problem("io: flexible\n" + cases_for(function, *inputs), a=source.replace(":", ": "))
    only_propose(monkeypatch, source, source.replace("a-b", "a"), source.replace("<1", ""))
    assert shortened(ws, "golf/p/a.py").version.source == source.encode()


@pytest.mark.parametrize(
    ("source", "inputs", "shorter"),
    [
        (
            "def f(k):\n for _ in range(k):print(k*k)",
            [[1], [3]],
            'lambda k:exec("print(k*k);"*k)',
        ),
        ("lambda p,q:(p**2+q**2)**0.5", [[3, 4], [8, 6]], "lambda p,q:abs(p+q*1j)"),
        ("lambda c:bin(c+1)[2:].zfill(12)", [[3], [77]], 'lambda c:f"{c+1:012b}"'),
        ("lambda w:all([w[0]==c for c in w])", [["aa"], ["ab"], ["c"]], "lambda w:len({*w})<2"),
        (
            "lambda w:'-'.join([x.title()for x in w])",
            [[["ab", "c"]], [["d"]]],
            'lambda w:"-".join(map(str.title,w))',
        ),
        ("def f(items):return sum(items)", [[[1, 2]], [[5]]], "sum"),
        (
            "def f(h):\n for y in range(h):\n  for x in range(3):print(y-x)",
            [[1], [2]],
            "def f(h):\n for y in range(h*3):print(y//3-y%3)",
        ),
    ],
)
def test_the_best_known_tips_are_found(ws, capsys, source, inputs, shorter):
    function = function_of(source)
    if "print" in source:
        cases = cases_for(lambda *args: function(*args) or capsys.readouterr().out, *inputs)
        cases = cases.replace('"expect"', '"stdout"')
    else:
        cases = cases_for(function, *inputs)
    ws.problem("compare: {float: 1e-9}\n" * ("1j" in shorter) + cases, a=source)
    found = shortened(ws, "golf/p/a.py", enough=len(shorter))
    assert len(found.version.source) <= len(shorter)


def test_fit_takes_the_written_cases_for_the_whole_specification_and_says_so(ws):
    cases = "inputs: {n: {int: -5..5}}\ncases: [{args: [2], expect: 2}, {args: [7], expect: 7}]"
    ws.problem(cases, "def solve(n): return abs(n)", a="lambda n:max(n,-n)")
    assert shortened(ws, "golf/p/a.py", fits=True, enough=10).version.source == b"lambda n:n"
    done = ws.cli("shorten", "p", "golf/p/a.py", "--fit", "--time", 0.01)
    assert "verified on 2 written cases\nthe result is fitted to those cases" in done.stderr


def test_a_file_of_cases_and_code_on_the_command_line_need_no_workspace(ws):
    ws.write("tests.txt", "1 -> 2\n4 -> 8\n7 -> 14\n")
    done = ws.cli("shorten", "tests.txt", "-e", "lambda number: number * 2", "--time", 100)
    assert (done.stdout, done.stderr.startswith("3 cases")) == ("lambda n:n*2", True)


def test_what_the_rules_forbid_is_no_saving(ws, monkeypatch):
    ws.problem("rules: {forbid: '2'}\ncases: [{args: [3], expect: 6}]", a="lambda n:n+n+0+0")
    only_propose(monkeypatch, "lambda n:n*2", "lambda n:n+n+0")
    assert shortened(ws, "golf/p/a.py", fits=True).version.source == b"lambda n:n+n+0"


def test_fit_needs_cases(ws):
    ws.problem("inputs: {n: {int: 0..5}}", "def solve(n): return n", a="lambda n:n")
    with pytest.raises(GolfcheckError, match="--fit needs written cases"):
        shortened(ws, "golf/p/a.py", fits=True)


def test_a_step_that_saves_nothing_is_taken_for_the_next_one(ws):
    cases = [([[1], [2, 3]], [3, 2, 1]), ([[4, 5], [6]], [6, 5, 4])]
    rows = [{"args": args, "expect": [0, *result]} for args, result in cases]
    ws.problem(f"cases: {json.dumps(rows)}", a="lambda a,b:[0]+b[::-1]+a[9::-1]")
    found = shortened(ws, "golf/p/a.py", fits=True, enough=26)
    assert len(found.version.source) <= len("lambda a,b:[0]+(a+b)[::-1]")


def test_a_part_gives_way_to_a_shorter_one_with_the_same_values(ws):
    rows = [{"args": [[n, n + 7]], "expect": [n * 5 % 7, (n + 7) * 5 % 7]} for n in range(20)]
    ws.problem(f"cases: {json.dumps(rows)}", a="lambda s:[[0,5,3,1,6,4,2][x%7]for x in s]")
    found = shortened(ws, "golf/p/a.py", fits=True, enough=26)
    assert "the same values" in [step.tip for step in found.version.history]
    assert len(found.version.source) <= len("lambda s:[x*5%7for x in s]")


def test_savings_that_are_found_side_by_side_are_all_taken(ws):
    rows = [{"args": [n], "expect": [n * 5 % 7, n * n % 5]} for n in range(20)]
    source = "lambda x:[[0,5,3,1,6,4,2][x%7],[0,1,4,4,1][x%5]]"
    ws.problem(f"cases: {json.dumps(rows)}", a=source)
    found = shortened(ws, "golf/p/a.py", fits=True, enough=22)
    assert len(found.version.source) <= len("lambda x:[x*5%7,x*x%5]")


def test_the_same_values_may_come_from_a_measure_that_the_answer_never_took(ws):
    lists = [[3, 9], [8, 1, 4], [5], [2, 7, 7, 6], [0, 1, 2, 3, 4]]
    rows = [{"args": [items], "expect": len(items) - 1} for items in lists]
    ws.problem(f"cases: {json.dumps(rows)}", a="lambda s:max(enumerate(s))[0]")
    found = shortened(ws, "golf/p/a.py", fits=True, enough=17)
    assert len(found.version.source) <= len("lambda s:len(s)-1")


def test_a_part_that_one_variable_settles_becomes_a_table(ws):
    rows = [{"args": [n], "expect": "lmh"[n // 10]} for n in range(30)]
    ws.problem(f"cases: {json.dumps(rows)}", a="lambda n:chr(104+(n<20)*4+(9<n<20))")
    found = shortened(ws, "golf/p/a.py", fits=True, enough=21)
    assert found.version.source == b'lambda n:"lmh"[n//10]'


def test_a_piece_is_taken_from_another_answer(ws):
    rows = [{"args": [text], "expect": text.swapcase() + "!"} for text in ("aB", "Cd", "e")]
    mine = "lambda s:''.join(map(str.swapcase,s))+'!'"
    ws.problem(
        f"cases: {json.dumps(rows)}", a=mine, b="lambda text:0\nlambda t:t.swapcase()+chr(33)+''*9"
    )
    found = shortened(ws, "golf/p/a.py", fits=True, enough=25)
    assert len(found.version.source) <= len("lambda s:s.swapcase()+'!'")


def test_a_program_is_shortened_too(ws):
    rows = [{"stdin": f"{n}\n", "stdout": str(n) * 2} for n in (3, 45, 678)]
    ws.problem(f"cases: {json.dumps(rows)}", a="print(open(0).read().strip()*2+'')")
    found = shortened(ws, "golf/p/a.py", fits=True, enough=16)
    assert (found.version.source, found.tried > 20) == (b"print(input()*2)", True)


def test_another_right_output_will_do_where_the_comparison_allows_it(ws, monkeypatch):
    cases = "compare: unordered\ncases: [{args: [[2, 1]], expect: [1, 2]}]"
    ws.problem(cases, a="lambda s:sorted(s)")
    only_propose(monkeypatch, "lambda s:s[:1]", "lambda s:s*1")
    assert shortened(ws, "golf/p/a.py", fits=True).version.source == b"lambda s:s*1"


def test_candidates_are_confined_and_stopped(ws, monkeypatch):
    target = ws.root / "written"
    ws.problem("cases: [{args: [2], expect: 2}]", a="lambda n:n" + "+0" * 200)
    only_propose(
        monkeypatch,
        f"lambda n:open({str(target)!r},'w')and 0",
        "lambda n:sum(range(9**12))",  # which no signal interrupts
        "lambda n:[0for _ in iter(int,1)if 0]",
        "lambda n:[0]*9**10",
        "import os;os._exit(0)",
        "lambda n:n+0",
    )
    assert shortened(ws, "golf/p/a.py", fits=True).version.source == b"lambda n:n+0"
    assert not (target.exists() and available_layers().landlock)


def test_where_the_worker_cannot_run_an_answer_the_judge_tries_each_candidate(ws, monkeypatch):
    monkeypatch.setattr(quick_check.Worker, "timed", lambda *_: [])
    ws.problem(DOUBLE, REFERENCE, a="lambda n:n+n+0")
    only_propose(monkeypatch, "lambda n:n*n", "lambda n:n+n")
    assert shortened(ws, "golf/p/a.py").version.source == b"lambda n:n+n"


def test_what_slips_through_the_quick_check_is_undone_by_the_verdict(ws, monkeypatch):
    reference = "def solve(n): return n * (n != 2718)"
    ws.problem("inputs: {n: {int: 0..5000}}", reference, a="lambda n:n*(n!=2718)*1")
    monkeypatch.setattr(quick_check, "_GENERATED_INPUTS", 20)
    monkeypatch.setattr(search, "_FEWEST_INPUTS", 5001)
    only_propose(monkeypatch, "lambda n:n", "lambda n:n*(n!=2718)")
    found = shortened(ws, "golf/p/a.py")
    assert (found.version.source, found.result.exhaustive) == (b"lambda n:n*(n!=2718)", True)


def test_bytes_are_not_saved_by_running_out_of_stack(ws, monkeypatch):
    start = "lambda n:sum(range(n+1))+0+0+0"
    cases = "inputs: {n: {int: 0..1500}}\ncases: [{args: [3]}]"
    ws.problem(cases, "def solve(n): return n * (n + 1) // 2", a=start)
    monkeypatch.setattr(quick_check, "_GENERATED_INPUTS", 20)
    monkeypatch.setattr(search, "_FEWEST_INPUTS", 1501)
    only_propose(monkeypatch, "f=lambda n:n and n+f(n-1)")
    assert shortened(ws, "golf/p/a.py").version.source == start.encode()


def test_a_result_that_depends_on_the_hash_seed_is_not_kept(ws, monkeypatch):
    start = "lambda n:[*'ab']+[]+[]"
    ws.problem("inputs: {n: {int: 0..1}}", "def solve(n): return ['a', 'b']", a=start)
    only_propose(monkeypatch, "lambda n:[*{*'ab'}]", "lambda n:[*{*'ab'}][::-1]")
    assert shortened(ws, "golf/p/a.py").version.source == start.encode()


def test_a_function_does_not_become_a_program(ws, monkeypatch):
    ws.problem("cases: [{stdout: '7'}]", a="lambda:print(7)")
    only_propose(monkeypatch, "print(7)")
    assert shortened(ws, "golf/p/a.py").version.source == b"lambda:print(7)"


def test_a_wrong_answer_is_shown_to_be_wrong(ws):
    ws.problem(DOUBLE, REFERENCE, a="lambda n:n*n")
    done = ws.cli("shorten", "p", "golf/p/a.py")
    assert (done.returncode, done.stdout) == (1, "")
    assert "golf/p/a.py: wrong" in done.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["golf/p/a.py", "-o", "golf/p/a.py"], "never changed"),
        (["golf/p/a.py", "-o", "golf"], "it is a folder"),
        (["golf/p/a.py", "-o", "golf/p/a.py/b.py"], "cannot write it"),
        (["golf/p/a.py", "--python", "1.5"], "1.5"),
        (["golf/p/c.js"], "only Python"),
    ],
)
def test_a_bad_call_is_explained(ws, words, message):
    ws.problem(DOUBLE, REFERENCE, a="lambda n: n+n").write("golf/p/c.js", "n=>n")
    done = ws.cli("shorten", "p", *words)
    assert (done.returncode, message in done.stderr) == (2, True)
    assert ws.read("golf/p/a.py") == "lambda n: n+n"


@pytest.mark.parametrize("words", [["shorten", "p"], ["pack"], ["pack", "--problem", "p"]])
def test_a_place_that_cannot_be_written_is_refused_before_the_search(ws, words):
    ws.problem(DOUBLE, REFERENCE, a="lambda n: n+n")
    ws.write("kept.py", "kept").chmod(0o444)
    (ws.root / "closed").mkdir(0o555)
    targets = ["kept.py", "kept.py/b.py"]
    if not os.access(ws.root / "closed", os.W_OK):  # root may write anywhere
        targets.append("closed/b.py")
    for target in targets:
        done = ws.cli(*words, "golf/p/a.py", "-o", target)
        assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
        assert target in done.stderr
    assert ws.read("kept.py") == "kept"


def test_ctrl_c_gives_the_best_so_far(ws, repository):
    command = [
        sys.executable,
        "-m",
        "golfcheck",
        "shorten",
        "simon_says",
        "reference/simon_says.py",
        "--fit",  # so that it spends no time on gathering inputs
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "--time", "900"], cwd=repository, **pipes) as process:
        size = (repository / "reference/simon_says.py").stat().st_size
        assert any(b"tried" in line and b"%d bytes" % size not in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        source, report = process.communicate(timeout=100)
    assert (process.returncode, b"interrupted" in report, b"verified on" in report) == (0, 1, 1)
    assert 0 < len(source) < size


@pytest.mark.parametrize("words", [["shorten", "p", "a.py"], ["pack", "a.py"], ["lookup", "1=2"]])
def test_without_the_extra_a_command_says_how_to_install_it(ws, words):
    hidden = "import sys; sys.modules['numpy'] = sys.modules['zopfli'] = None"
    script = f"{hidden}; from golfcheck.commands.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, *words], cwd=ws.root, capture_output=True)
    assert (done.returncode, b'pip install ".[shorten]"' in done.stderr) == (2, True)


def test_parameters_keep_names_that_a_double_star_may_give(ws):
    source = 'def g(width):return width*2\nlambda number:g(**{"width":number})if number>5else 6'
    ws.problem("cases: [{args: [3], expect_any: [6, 7]}]", a=source)
    found = shortened(ws, "golf/p/a.py").version.source
    assert len(found) < len(source)
    ws.problem("cases: [{args: [7], expect: 14}]", a=found)
    assert ws.verdicts() == {"a": "pass"}
