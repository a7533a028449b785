"""golfcheck against a plain loop, and its commands against each other."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import golfcheck
from golfcheck.commands.api.cases import TypedInput, run_answer
from golfcheck.judge.job import Job
from golfcheck.judge.loop import judge
from golfcheck.problem.workspace.layout import Layout
from golfcheck.rules.ranges.kinds import KINDS
from golfcheck.run.runtime import Runtime
from small_ranges import parameters_of_each_kind, seeded
from workspaces import Folder, packed

REFERENCE = "def solve(*args): return repr(args)"


def answer_wrong_on(input):
    """It goes by `repr`, so it tells 1 from True. None makes a right answer."""
    return f"lambda*a:repr(a)*(repr(a)!={repr(input)!r})"


def case_file(drawn, written):
    cases = "".join(f"\n  - args: !py {json.dumps(repr(list(input)))}" for input in written)
    return f"inputs: {drawn.yaml}\ncases:{cases}"


def judged(folder, seconds_a_run, **settings):
    """The answer's result, by a clock on which every run takes just so long."""
    layout = Layout(folder.root)
    problem = layout.problem("p")
    job = Job(
        problem=problem,
        references=layout.references(problem),
        answers=[layout.solution(problem, "golf/p/a.py")],
        settings=golfcheck.Settings(**settings),
        clock=lambda pace: pace.runs * seconds_a_run,
    )
    with Runtime(job.settings) as runtime:
        return judge(runtime, job).results[-1]


PARAMETERS = parameters_of_each_kind(700)


@pytest.mark.parametrize("kind", {**KINDS, **PARAMETERS})
@settings(seeded, max_examples=5)
@given(st.data())
def test_the_verdict_and_any_claim_of_all_agree_with_a_plain_loop(kind, data):
    drawn = data.draw(PARAMETERS[kind])
    inputs = st.sampled_from(drawn.values)
    written, slip = data.draw(st.lists(inputs, max_size=3)), data.draw(st.none() | inputs)
    skipped = data.draw(st.sampled_from([None, 0, 1]))  # by the length of its `repr`, modulo 3
    seconds_a_run = data.draw(st.sampled_from([0, 0, 0.1]))
    asked = data.draw(st.sampled_from([None, None, 0, -1, 1]))  # more than there are
    valid = [input for input in drawn.values if len(repr(input)) % 3 != skipped]
    if not valid:
        return
    count = None if asked is None else max(1, len(valid) + asked)

    solve, answer = eval("lambda*a:repr(a)"), eval(source := answer_wrong_on(slip))
    wrong = [input for input in (*written, *valid) if answer(*input) != solve(*input)]

    with tempfile.TemporaryDirectory() as root:
        hook = f"def valid(*args): return len(repr(args)) % 3 != {skipped}"
        folder = Folder(Path(root)).problem(case_file(drawn, written), REFERENCE, hook, a=source)
        result = judged(folder, seconds_a_run, inputs=count, seed=data.draw(st.integers(0, 9)))

    must_see_all = count >= len(valid) if count else seconds_a_run * len(drawn.values) < 1
    if result.verdict == "wrong":
        assert wrong and repr(result.failure.case.input) == repr(slip) and not result.exhaustive
        return
    assert result.verdict == "pass" and repr(slip) not in map(repr, written)
    assert result.exhaustive or not must_see_all
    assert result.inputs <= len(valid)
    if result.exhaustive:
        assert not wrong and result.inputs == len(valid)


def test_the_search_goes_by_its_clock(ws):
    ws.problem("inputs: {n: {int: 0..1000000}}", "solve=abs", a="abs")
    quick, slow = (judged(ws, seconds_a_run).inputs for seconds_a_run in (0, 0.01))
    assert quick == 10_000 and 100 <= slow < 200


def test_a_range_within_reach_gets_the_time_to_be_run_whole(ws):
    ws.problem("inputs: {n: {int: 1..500}}", "solve=abs", a="abs")
    assert [judged(ws, seconds).exhaustive for seconds in (0.01, 0.02)] == [True, False]


# Answers to "print the numbers below n", each with its verdict and the input that shows it.
LISTING = """
inputs: {n: {int: 0..4}}
cases: [{args: [0], stdout: ""}, {args: [2], stdout: "0\\n1"}]
"""
SOURCES = {
    "f=range": ("pass", 0),
    "def f(n):\n for i in range(n):print(i)": ("pass", 0),
    "for i in range(int(input())):print(i)": ("pass", 0),
    "f=lambda n:h(n)\nh=lambda n,k=0:range(n)": ("pass", 3),
    "f=lambda n:h(n%4)\nh=lambda n:range(n)": ("wrong", 4),
    "f=lambda n:None": ("wrong", 0),
    "f=lambda n:range(n)or None": ("wrong", 0),
    "f=lambda n:range(n-(n==3))": ("wrong", 3),
    "f=lambda n:range(n+0//(n-4))": ("error", 4),
    "f=lambda n:[*{*map(str,range(n))}]if n==2else range(n)": ("flaky", 2),
}
COMMENTS = ["", "#print", "#write console return lambda", "\n#set hash random {1}"]


def test_verify_run_the_api_and_pytest_give_one_verdict():
    """Each source has a drawn comment, and every third is packed too."""
    answers, right, rng = {}, {}, Random(0)
    for number, (source, shown) in enumerate(SOURCES.items()):
        one, other = (source + comment for comment in rng.sample(COMMENTS, 2))
        texts = {f"a{number}": one}
        if number % 3 == 0:
            texts[f"packed{number}"] = packed(other)
        for name, text in texts.items():
            answers[name], right[f"golf/p/{name}.py"] = text, shown
    verdicts = {file: verdict for file, (verdict, _) in right.items()}

    with tempfile.TemporaryDirectory() as root:
        folder = Folder(Path(root)).problem(LISTING, "def solve(n): return [*range(n)]", **answers)
        by_verify = {
            r["file"]: r["verdict"] for r in folder.json("verify", "--no-cache")["results"][1:]
        }
        by_api = {r.file: r.verdict for r in folder.verify(cache=False).problems[0].answers}
        by_run = {
            file: run_answer(
                Layout(folder.root),
                "p",
                file,
                TypedInput([str(n)]),
                golfcheck.Settings(),
                golfcheck.Options(),
            ).verdict
            for file, (_, n) in right.items()
        }
        command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", "-rA", "cases"]
        env = os.environ | {"XDG_CACHE_HOME": f"{root}/cache"}
        shown = subprocess.run(command, cwd=root, env=env, capture_output=True, text=True).stdout
    by_pytest = dict(re.findall(r"(?m)^(golf/\S+): (\w+) on ", shown))
    by_pytest |= dict.fromkeys(re.findall(r"(?m)^PASSED \S+::(golf/\S+)", shown), "pass")
    assert by_verify == by_api == by_run == by_pytest == verdicts
