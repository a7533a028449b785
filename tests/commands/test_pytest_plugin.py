import re
import subprocess
import sys

import pytest

CASES = """
cases: [{args: [3], expect: 6}]
answers: {kept.py: {verdict: wrong}, old.py: {python: "0.1"}}
"""
REFERENCE = "def solve(n): return 2 * n"


def run_pytest(folder, *words):
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", "-rA", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


def outcomes(done):
    found = re.findall(r"(?m)^(PASSED|FAILED) \S+::(\S+)", done.stdout)
    return {file: outcome for outcome, file in found}


@pytest.fixture
def filled(ws):
    wrong, right = "lambda n:n", "lambda n:n*2"
    return ws.problem(CASES, REFERENCE, good=right, bad=wrong, kept=wrong, old=right)


@pytest.mark.parametrize("words", [[], ["-n", "1"]], ids=["alone", "xdist"])
def test_each_reference_and_answer_is_a_test_with_the_report_of_verify(filled, words):
    done = run_pytest(filled.root, "cases/", *words)
    assert outcomes(done) == {
        "reference/p.py": "PASSED",
        "golf/p/good.py": "PASSED",
        "golf/p/kept.py": "PASSED",
        "golf/p/bad.py": "FAILED",
    }
    assert re.search("SKIPPED .*golf/p/old.py is unverified", done.stdout)
    assert filled.cli("verify").stdout.split("\n\n")[0] in done.stdout


def test_only_the_selected_files_are_judged_and_their_problem_only_once(filled):
    filled.write("cases/p.py", "print('problem loaded')")
    done = run_pytest(filled.root.parent, "-s", "-k", "good or kept", "workspace")
    assert set(outcomes(done)) == {"golf/p/good.py", "golf/p/kept.py"} and done.returncode == 0
    assert done.stdout.count("problem loaded") == 1


def test_a_wrong_case_file_fails_its_own_tests_and_no_others(ws):
    ws.problem("csaes: []", a="1").problem("cases: [{args: [3]}]", REFERENCE, name="q")
    done = run_pytest(ws.root)
    assert outcomes(done) == {"golf/p/a.py": "FAILED", "reference/q.py": "PASSED"}
    assert 'cases/p.yaml:1: unknown key "csaes"' in done.stdout


def test_a_project_with_no_workspace_imports_only_the_hook(ws):
    ws.write("cases/fixture.yaml", "not: ours")
    test = """
import sys
def test_modules():
    loaded = {m for m in sys.modules if "golfcheck" in m}
    assert loaded == {"golfcheck", "golfcheck.commands", "golfcheck.commands.pytest_plugin"}
"""
    ws.write("test_own.py", test)
    assert outcomes(run_pytest(ws.root)) == {"test_modules": "PASSED"}


def test_pytest_never_imports_an_answer(ws):
    escapes = f"open({str(ws.root / 'escaped')!r}, 'w')"
    ws.problem("cases: [{args: [3], expect: 6}]", conftest=escapes, test_me=escapes)
    assert set(outcomes(run_pytest(ws.root))) == {"golf/p/conftest.py", "golf/p/test_me.py"}
    assert "name a case file" in run_pytest(ws.root, "golf/p/test_me.py").stderr
    assert "name a case file" in run_pytest(ws.root / "golf/p").stderr
    assert not (ws.root / "escaped").exists()


def test_wrong_options_fail_only_their_own_test(ws):
    cases = "inputs: {n: {int: 1..2}}\ncases: [{args: [1]}]\n"
    ws.problem(cases + "answers: {b.py: {order: [2]}}", "solve=abs", a="abs", b="abs")
    done = run_pytest(ws.root)
    assert list(outcomes(done).items())[1:] == [
        ("golf/p/a.py", "PASSED"),
        ("golf/p/b.py", "FAILED"),
    ]
