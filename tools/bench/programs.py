"""1,000 stdin cases on one core, against three ways that start a process a case; and a slow one."""

import json
import sys
import time
from pathlib import Path
from random import Random

from bench.measure import VERIFY, folder_with, output, peak_mib, seconds, show

_ANSWER = "print(sum(map(int,input().split())))"
_WITH_IMPORT = "import re\nprint(sum(map(lambda n:int(n),re.findall('[0-9]+',input()))))"
_SLOW = "import time\nwhile time.process_time()<3:0\nprint(1)"
_RUN = """
import json, subprocess, sys
CASES = [json.loads(line) for line in open("cases/sum.jsonl")]
def check(case, file="golf/sum.py"):
    command = [sys.executable, file]
    done = subprocess.run(command, input=case["stdin"], capture_output=True, text=True)
    assert done.stdout == case["stdout"]
"""
_PYTEST = """
import pytest
@pytest.mark.parametrize("case", CASES)
def test(case): check(case)
"""


def main() -> None:
    _many_cases()
    _one_slow_case()


def _one_slow_case() -> None:
    files = {"cases/slow.yaml": "cases: [{stdout: 1}]", "golf/slow.py": _SLOW}
    commands = {"once": [sys.executable, "golf/slow.py"], "ours": [*VERIFY, "--no-cache"]}
    with folder_with(files) as folder:
        once, ours = seconds(commands, folder, runs=3).values()
    figure = f"{ours:.2f} s, {ours / once:.2f} of running it"
    show("a program of 3 s, with one case", figure, "target: 2, goal: 1.2")


def _many_cases() -> None:
    rng = Random(0)
    pairs = [(rng.randrange(10**6), rng.randrange(10**6)) for _ in range(1000)]
    cases = [{"stdin": f"{a} {b}\n", "stdout": f"{a + b}\n"} for a, b in pairs]
    # With this file fresh, oj does not look for updates over the network.
    fresh = {"time": int(time.time()), "version": "0.0.0"}
    checked = dict.fromkeys(["online-judge-tools", "online-judge-api-client"], fresh)
    files = {
        "cases/sum.yaml": "cases:\n" + "".join(f"  - {json.dumps(case)}\n" for case in cases),
        "cases/sum.jsonl": "\n".join(map(json.dumps, cases)),
        "golf/sum.py": _ANSWER,
        "traces.py": f"import os\n{_ANSWER}",
        "imports.py": _WITH_IMPORT,
        "loop.py": _RUN + "for case in CASES: check(case, *sys.argv[1:])",
        "test_sum.py": _RUN + _PYTEST,
        ".cache/online-judge-tools/pypi.json": json.dumps(checked),
    }
    for number, case in enumerate(cases):
        files |= {f"test/{number}.in": case["stdin"], f"test/{number}.out": case["stdout"]}
    oj = Path(sys.executable).with_name("oj")
    commands = {
        "golfcheck": [*VERIFY, "--no-cache"],
        "forks": [*VERIFY, "--no-cache", "sum", "traces.py"],
        "imports": [*VERIFY, "--no-cache", "sum", "imports.py"],
        "imports anew": [sys.executable, "loop.py", "imports.py"],
        "a new interpreter a case": [sys.executable, "loop.py"],
        "oj test": [str(oj), "test", "-c", f"{sys.executable} golf/sum.py"],
        "pytest with subprocess": [sys.executable, "-m", "pytest", "-q", "test_sum.py"],
    }
    with folder_with(files) as folder:
        assert "written cases only (1,000)" in output(commands["golfcheck"], folder)
        times = seconds(commands, folder, runs=3, one_core=True)
        memory = peak_mib(commands["golfcheck"], folder)
    ours = times.pop("golfcheck")
    forks = times.pop("forks")
    imports = times.pop("imports")
    anew = times.pop("imports anew")
    targets = {"a new interpreter a case": "target: 12, goal: 25", "oj test": "target: 10"}
    show("golfcheck", f"{ours:.2f} s, {memory:.0f} MiB")
    for name, theirs in times.items():
        show(name, f"{theirs:.2f} s, {theirs / ours:.1f} times as long", targets.get(name, ""))
    figure = f"{forks:.2f} s, {times['a new interpreter a case'] / forks:.1f} times as fast"
    show("a program that needs a fork for each case", figure)
    show("one that also imports re", f"{imports:.2f} s, {anew / imports:.1f} times as fast")
