import json
import os
import re
import subprocess
import sys

import pytest

CASES = "par: 12\ncases:\n  - {name: two, args: [2], expect: 4}\n  - {args: [3], expect: 6}\n"
REFERENCE = "def solve(n): return 2 * n"


def test_the_table_ranks_only_passing_answers_and_ties_share(ws):
    answers = {"a": "lambda n:n*2", "b": "lambda n:n+n", "c": "lambda n:n<<1\n", "short": "abs"}
    done = ws.problem(CASES, REFERENCE, **answers).cli("verify", "--inputs", 0)
    rows = [line.split() for line in done.stdout.split("\np, par 12\n")[1].splitlines()]
    assert [row[:5] for row in rows[:3]] == [
        ["pass", "12", "0", "1", "a.py"],
        ["pass", "12", "0", "1", "b.py"],
        ["pass", "14", "+2", "3", "c.py"],
    ]
    assert rows[0][5:] == ["written", "cases", "only", "(2)", "46%"]
    assert rows[3][:3] == ["wrong", "3", "short.py"]
    assert "the final newline costs 1 byte" in done.stdout
    assert done.stdout.endswith("1 problem: 1 failing; 12 bytes\n")
    assert (done.returncode, done.stderr) == (1, "")


def test_json_has_the_documented_fields(ws):
    report = ws.problem(CASES, REFERENCE, a="lambda n:n*n").json("verify")
    assert report["ok"] is False
    documented = {
        **{"problem": "p", "file": "golf/p/a.py", "role": "golf", "language": "python"},
        **{"verdict": "wrong", "bytes": 12, "chars": 12, "rank": None, "notes": []},
        **{"cases": 2, "inputs": 0, "exhaustive": False},
    }
    assert documented.items() <= report["results"][1].items()
    assert {"args": [3], "expected": 6, "got": 9}.items() <= report["results"][1]["failure"].items()
    assert (report["results"][0]["role"], report["results"][0]["failure"]) == ("reference", None)


@pytest.mark.parametrize(
    ("cases", "reference", "status", "words"),
    [
        (CASES, REFERENCE, 0, "1 solved"),
        (CASES, "def solve(n): return n * n", 1, "the reference is at fault"),
        (CASES.replace("6", "7"), REFERENCE, 1, "the written result is wrong"),
        ("cases: []", REFERENCE, 2, "cases/p.yaml: nothing can be tried"),
        ("cases: [{args: [1]}]", None, 2, "cases/p.yaml:1: the case states no result"),
    ],
)
def test_the_exit_status(ws, cases, reference, status, words):
    done = ws.problem(cases, reference, a="lambda n:n*2").cli("verify")
    assert done.returncode == status
    assert words in (done.stderr if status == 2 else done.stdout)


def test_a_broken_problem_does_not_hide_the_others_and_no_answer_is_no_failure(ws):
    ws.problem(CASES, REFERENCE).problem("cses: []", name="q")
    ws.write("golf/lost.py", "1")
    ws.write("golf/p/sub/lost.py", "1")
    done = ws.cli("verify")
    assert (done.returncode, "1 unanswered" in done.stdout) == (2, True)
    assert 'cases/q.yaml:1: unknown key "cses"' in done.stderr and "golf/lost.py" in done.stderr
    assert "golf/p/sub: not judged" in done.stderr
    assert ws.verify("p").ok


def test_targets_are_problems_or_files_from_anywhere(ws, tmp_path):
    ws.problem(CASES, a="lambda n:n*2", b="abs").problem(CASES, name="q")
    ws.write("golf/q.py", "lambda n:n+n")
    (tmp_path / "sent.py").write_text("print(int(input())*2)")

    def judged(*targets):
        return [result.file for result in ws.verify(*targets).results]

    assert judged("q") == judged("cases/q.yaml") == ["golf/q.py"]
    assert judged("golf/p/b.py", "q") == ["golf/p/b.py", "golf/q.py"]
    assert judged("q", tmp_path / "sent.py") == [str(tmp_path / "sent.py")]
    assert ws.cli("-C", "golf/p", "verify", "p", "-", stdin="2 .__mul__").returncode == 0


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["verify", "pp"], 'unknown problem "pp"; did you mean "p"?'),
        (["verify", "p", "gone.py"], "gone.py: cannot read it: no such file"),
        (["verify", "--exhaustive", "--inputs", "1"], "cannot go with --inputs"),
        (["-C", "..", "verify"], "golfcheck init"),
        (["count", "cases"], "cases: cannot read it"),
    ],
)
def test_a_wrong_call_has_status_2(ws, args, words):
    done = ws.problem(CASES).cli(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


@pytest.mark.parametrize("form", ["text", "markdown", "json"])
def test_users_text_stays_text(ws, form):
    ws.problem('cases: [{name: "\\e[2J", stdout: ok}]', hooks="print('from a hook')")
    ws.write("golf/p/\x1b[1m|<b>`.py", "print('\x1b[31m<script>```');exit('\x1b]0;title\a')")
    done = ws.cli("verify", "--format", form)
    assert not {"\x1b", "\a"} & set(done.stdout + done.stderr) and "hook" not in done.stdout
    if form == "markdown":
        assert r"\\x1b\[1m\|&lt;b&gt;\`.py" in done.stdout and "\n````text\n" in done.stdout
    if form == "json":
        assert json.loads(done.stdout)["results"][0]["failure"]["got"] == "\x1b[31m<script>```\n"


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_its_width_and_colour_unless_it_declines(ws, env, coloured):
    import termios

    ws.problem(CASES.replace("two", "a name " * 8), a="lambda n:[*range(99)]")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 50))
    env = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")} | env
    command = [sys.executable, "-m", "golfcheck", "verify"]
    subprocess.run(command, cwd=ws.root, stdout=terminal, env=env | {"TERM": "xterm"})
    shown = os.read(screen, 9999).decode()
    os.close(screen), os.close(terminal)
    assert ("\x1b[31m" in shown) == coloured
    assert 45 < max(map(len, re.sub(r"\x1b\[\d+m", "", shown).splitlines())) <= 50


def test_the_bundled_problems_and_a_failure_on_fizzbuzz_fit_80_columns_even_in_a_pipe(
    ws, repository
):
    lucky = 'for i in range(1,101):print("Fizz"*(i%3<1)or"Buzz"*(i%5<1)or i)'
    failed = ws.cli("-C", repository, "verify", "fizzbuzz", "-", stdin=lucky).stdout
    assert re.search("- FizzBuzz↵\n +[+] Fizz↵", failed)
    passed = ws.cli("-C", repository, "verify", "simon_says", "leap_year", "--inputs", 9).stdout
    assert "2 solved" in passed
    assert max(len(line) for line in (failed + passed).splitlines() if "note:" not in line) <= 80


def test_count_needs_no_workspace(ws, tmp_path):
    (tmp_path / "a.txt").write_text("₁₂\n", encoding="utf-8")
    [plain] = ws.json("-C", tmp_path, "count", tmp_path / "a.txt")["results"]
    [paged] = ws.json("count", "--language", "05AB1E", tmp_path / "a.txt")["results"]
    assert (plain["bytes"], plain["chars"], paged["bytes"]) == (7, 3, 3)
    assert ws.cli("count", "-", stdin="abc").stdout.split()[-2:] == ["3", "3"]


def test_init_and_new_overwrite_nothing(ws):
    ws.write("sub/golf/leap_year/shift_away.py", "mine")
    assert ws.cli("init", "sub").returncode == 0
    assert ws.read("sub/golf/leap_year/shift_away.py") == "mine"
    assert (ws.root / "sub/cases/simon_says.yaml").exists()
    assert ws.cli("new", "p").stdout.count("Made") == 2
    assert ws.cli("new", "p").returncode == ws.cli("new", "../p").returncode == 2
    ws.write("reference/p.py", "solve=abs")
    assert ws.api.add_case("p", 3).added and ws.verify().ok
