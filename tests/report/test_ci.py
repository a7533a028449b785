import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from golfcheck.run.sandbox import available_layers
from histories import DOUBLE, commit, git

# The attributes that the schema junit-10.xsd allows, of those that there is any use for here.
JUNIT_10 = {
    "testsuites": "name time tests failures errors",
    "testsuite": "name time tests failures errors skipped file",
    "testcase": "name time classname",
    "system-out": "",
} | dict.fromkeys(("failure", "error", "skipped"), "type message")


@pytest.fixture
def mixed(ws):
    ws.problem(DOUBLE + "answers: {meant.py: {verdict: wrong}}", meant="lambda x:0")
    ws.problem(DOUBLE, name="q", right="lambda x:x*2", wrong="lambda x:6")
    ws.write("golf/q/unrun.jelly", "Ḥ")
    return ws.problem("\ncasse: []", name="broken")


def test_junit_tells_failures_from_skips_and_errors(mixed):
    done = mixed.cli("verify", "--format", "junit")
    root = ElementTree.fromstring(done.stdout)
    assert {test.get("name"): test[0].tag for test in root.iter("testcase")} == {
        "golf/p/meant.py": "system-out",
        "golf/q/right.py": "system-out",
        "golf/q/wrong.py": "failure",
        "golf/q/unrun.jelly": "skipped",
        "cases/broken.yaml": "error",
    }
    assert [root.get(count) for count in ("tests", "failures", "errors")] == ["5", "1", "1"]
    assert "expected  10" in root.find(".//failure").text
    assert done.returncode == 2
    for element in root.iter():
        assert set(element.attrib) <= set(JUNIT_10[element.tag].split())


def test_a_failing_sample_is_named_as_one(ws):
    ws.write("half/test/sample-1.in", "4\n")
    ws.write("half/test/sample-1.out", "2\n")
    ws.write("task.json", '{"train": [{"input": [[1]], "output": [[2]]}]}')
    text = ws.cli("verify", "half", "-e", "print(3)").stdout
    assert 'wrong on the sample "sample-1" of half' in text
    assert "Printed" not in text
    [result] = ws.json("verify", "task.json", "-e", "p=list")["results"]
    assert result["failure"]["case"] == {"name": "train 1", "file": "task.json", "line": None}


def test_annotations_name_files_from_the_root_of_the_repository(mixed):
    top = {"GITHUB_WORKSPACE": str(mixed.root.parent)}
    log = mixed.cli("verify", "--format", "github", env=top).stdout
    assert sorted(re.findall(r"(?m)^::(\w+) file=workspace/(.*?),line=(\d+),", log)) == [
        ("error", "cases/broken.yaml", "2"),
        ("error", "golf/q/wrong.py", "1"),
        ("warning", "golf/q/unrun.jelly", "1"),
    ]


@pytest.fixture
def judge_pull_request(ws, repository, tmp_path):
    """Runs the documented workflow's steps after the checkout, on what is written from now on."""
    if available_layers().gaps:
        pytest.skip("the workflow requires the whole sandbox")
    steps = yaml.safe_load((repository / "docs/golf.yml").read_text())["jobs"]["judge"]["steps"]
    script = "".join(step["run"] + "\n" for step in steps[-3:])
    commit(ws.problem(DOUBLE, old="lambda x: x * 2").root)
    git(ws.root, "switch", "--create", "submission")

    def judge():
        commit(ws.root)
        git(ws.root, "switch", "main")
        git(ws.root, "merge", "--no-ff", "submission", "--message", "Merge")
        runner = {
            "GITHUB_SHA": git(ws.root, "rev-parse", "HEAD"),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
            "RUNNER_TEMP": str(tmp_path),
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        }
        command = ["bash", "-eo", "pipefail", "-c", script]
        return subprocess.run(
            command, cwd=ws.root, env=os.environ | runner, capture_output=True, text=True
        )

    return judge


def test_the_workflow_accepts_a_shorter_answer(ws, judge_pull_request, tmp_path):
    ws.write("golf/p/new.py", "lambda x:x*2")
    assert judge_pull_request().returncode == 0
    assert "3 bytes won" in (tmp_path / "summary").read_text()


def test_the_workflow_takes_no_cases_or_hooks_from_a_submission(ws, judge_pull_request):
    ws.problem("cases: [{args: [3], expect: 6}]", hooks="open('ran', 'w')", new="lambda x:6")
    done = judge_pull_request()
    assert done.returncode == 1
    assert "::error file=golf/p/new.py" in done.stdout
    assert not (ws.root / "ran").exists()


def test_the_workflow_refuses_a_link(ws, judge_pull_request):
    (ws.root / "golf/p/link.py").symlink_to("old.py")
    done = judge_pull_request()
    assert done.returncode == 1
    assert "must be a regular file" in done.stdout
