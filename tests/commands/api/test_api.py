import re
import subprocess
import sys

import pytest

import golfcheck
from golfcheck import GolfcheckError, Options, ProblemReport, Progress, Settings, Verdict

CASES = "inputs: {n: {int: 0..20}}\ncases: [{args: [2], expect: 4}]\n"
REFERENCE = "def solve(n): return 2 * n"


@pytest.fixture
def workspace(ws):
    return ws.problem(CASES, REFERENCE, good="lambda n:n+n", lucky="lambda n:n*n").api


def test_every_exported_name_exists_and_is_documented(repository):
    page = (repository / "docs/api.md").read_text("utf-8")
    methods = [name for name in vars(golfcheck.Workspace) if not name.startswith("_")]
    assert all(hasattr(golfcheck, name) for name in golfcheck.__all__)
    assert [n for n in (*golfcheck.__all__, *methods) if not re.search(rf"`{n}\b", page)] == []
    assert not hasattr(golfcheck, "Layout")


def test_the_documented_example_runs(ws, repository):
    page = (repository / "docs/api.md").read_text("utf-8")
    code, shown = re.search(r"(?s)```python\n(.*?)```\s+```text\n(.*?)```", page).groups()
    ws.cli("init")
    done = subprocess.run([sys.executable, "-c", code], cwd=ws.root, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (shown, "")


def test_a_workspace_is_found_from_inside_and_sees_new_files(ws):
    workspace = golfcheck.open_workspace(ws.root / "cases")
    assert (workspace.root, workspace.problems) == (ws.root, [])
    ws.problem(CASES)
    assert workspace.problems == ["p"]


def test_a_wrong_call_raises(workspace):
    with pytest.raises(GolfcheckError, match="no folder from here upwards has cases/"):
        golfcheck.open_workspace(workspace.root.parent)
    with pytest.raises(GolfcheckError, match="unknown problem"):
        workspace.verify("absent")
    with pytest.raises(GolfcheckError, match="jobs"):
        Settings(jobs=0)


def test_verify_returns_values_and_prints_nothing(workspace, capfd):
    events = []
    report = workspace.verify(on_event=events.append)
    [problem] = report.problems
    reference, good, lucky = problem.results
    assert (report.ok, problem.state, problem.best) == (False, "failing", good)
    assert (reference.role, good.rank, good.bytes, good.exhaustive) == ("reference", 1, 12, True)
    failure = lucky.failure
    assert (failure.case.input, failure.case.expected, failure.got) == ((1,), 2, 1)
    assert [e for e in events if isinstance(e, ProblemReport)] == [problem]
    assert events[-1] == Progress(None, 1, 1)
    assert capfd.readouterr() == ("", "")


def test_verify_takes_paths_and_settings(workspace):
    report = workspace.verify(workspace.root / "golf/p/lucky.py", settings=Settings(inputs=0))
    assert report.ok and [r.file for r in report.results] == ["reference/p.py", "golf/p/lucky.py"]


def test_a_wrong_case_file_is_an_error_in_the_report(ws, workspace):
    ws.problem("\ncsaes: []", name="q")
    report = workspace.verify("q")
    assert not report.ok and [(e.path, e.line) for e in report.errors] == [("cases/q.yaml", 2)]


def test_an_answer_needs_no_file(workspace):
    source, options = b"import sys;print(int(sys.argv[1])*2)", Options(input="argv")
    [answer] = workspace.verify_source("p", source, options=options).problems[0].answers
    assert (answer.verdict, answer.bytes) == (Verdict.PASS, len(source))


def test_an_added_case_gets_its_result_and_names_the_answers_that_it_breaks(ws, workspace):
    addition = workspace.add_case("p", 5, name="five")
    assert [(case.input, case.expected) for case in addition.added] == [((5,), 10)]
    assert [result.file for result in addition.broken] == ["golf/p/lucky.py"]
    saved = ws.read("cases/p.yaml")
    assert workspace.add_cases("p", [golfcheck.Case((5,))]).repeats[0].name == "five"
    with pytest.raises(GolfcheckError, match="nothing was added"):
        workspace.add_case("p", 6, expect=None)
    assert ws.read("cases/p.yaml") == saved


def test_count_needs_no_workspace(tmp_path):
    (path := tmp_path / "fox.py").write_bytes('print("🦊")'.encode())
    count = golfcheck.count(path)
    assert (count.bytes, count.chars, count.language) == (13, 10, "python")


@pytest.mark.parametrize(
    ("kind", "given", "words"),
    [
        (Options, {"kind": "fuction"}, 'did you mean "function"'),
        (Options, {"call": "curry"}, 'did you mean "curried"'),
        (Options, {"output": True}, "must be text"),
        (Options, {"python": 3.10}, "must be text"),
        (Options, {"order": "2,1"}, "names or positions"),
        (Options, {"verdict": "wrnog"}, 'did you mean "wrong"'),
        (Settings, {"inputs": "5"}, "whole numbers"),
        (Settings, {"pythons": "3.8"}, "must hold texts"),
    ],
)
def test_a_wrong_option_or_setting_is_refused(kind, given, words):
    with pytest.raises(GolfcheckError, match=words):
        kind(**given)


def test_options_take_plain_values_too():
    assert Options(verdict="wrong", order=[2, 1]) == Options(verdict=Verdict.WRONG, order=(2, 1))
    assert Options(verdict="wrong").verdict is Verdict.WRONG


def test_an_input_that_is_not_plain_data_is_refused(workspace):
    with pytest.raises(GolfcheckError, match="must be plain data"):
        workspace.add_case("p", range(3))
