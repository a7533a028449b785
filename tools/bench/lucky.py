"""How many lucky answers a default run doubts when no range is written, and how many right ones.

    python -m bench.lucky OCTOPACK [even|odd]

OCTOPACK is a checkout of bigcode-project/octopack. Its HumanEvalPack has 164 functions, each right
and with a subtle bug. A buggy one, with up to eight of the tests that it passes as the written
cases, is a lucky answer. The inference was tuned on the even-numbered tasks alone.

The right answers are those to the bundled problems, and what `shorten` makes of the references in
ordinary/ while it has their ranges to fit to. Hypothesis is tried on both sets as well.
"""

import json
import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

import golfcheck
from bench.hypothesis_peer import call, finds_a_difference
from bench.measure import REPOSITORY, VERIFY, folder_with, seconds, show
from golfcheck.core.notation.flow import flow
from golfcheck.core.values import identity, leaves
from golfcheck.judge.questions import Judge
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.problem.workspace.layout import Layout
from golfcheck.run.runtime import Runtime

TASKS = "evaluation/create/humaneval-x/data/python/data/humanevalpack.jsonl"
ORDINARY = Path(__file__).with_name("ordinary")
MOST_CASES = 8
SECONDS_TO_SHORTEN = 3

Entry = tuple[Problem, list[Solution], Solution]
"""A problem with no range, its references, and one answer."""


def lucky_files(task: dict[str, str]) -> dict[str, str] | None:
    """A workspace for a task's buggy function, or None if that passes none of the tests."""
    name = task["entry_point"]
    right, buggy = (task["declaration"] + task[f"{k}_solution"] for k in ("canonical", "buggy"))
    names: dict[str, Any] = {}
    buggy_names: dict[str, Any] = {}
    exec(right, names)
    exec(buggy, buggy_names)
    passed = {}

    def record(*args: Any) -> Any:
        result = names[name](*deepcopy(args))
        with suppress(Exception):
            if call(buggy_names[name], args) == result:
                passed[identity(args)] = deepcopy(args), result
        return result

    random.seed(0)
    exec(task["test"], names | {name: record})
    if not (cases := list(passed.values())[:MOST_CASES]):
        return None
    has_floats = any(type(leaf) is float for _, result in cases for leaf in leaves(result))
    lines = [f"  - {flow({'args': list(args), 'expect': result})}\n" for args, result in cases]
    header = f"entry: {name}\ncompare: {'{float: 1e-6}' if has_floats else 'equal'}\n"
    return {
        "cases/p.yaml": f"{header}limits: {{time: 1}}\ncases:\n{''.join(lines)}",
        "reference/p.py": f"{right}\nsolve = {name}\n",
        "golf/p.py": buggy,
    }


def lucky_answers(octopack: Path, half: str) -> Iterator[Entry]:
    tasks = map(json.loads, (octopack / TASKS).read_text().splitlines())
    for number, task in enumerate(tasks):
        if half in ("", ("even", "odd")[number % 2]) and (files := lucky_files(task)):
            with folder_with(files) as folder:
                problem = (layout := Layout(folder)).problem("p")
                answer = replace(layout.solution(problem, "golf/p.py"), file=task["task_id"])
                yield problem, layout.references(problem), answer


def right_answers() -> Iterator[Entry]:
    for root in (REPOSITORY, ORDINARY):
        layout = Layout(root)
        for file in sorted((root / "cases").glob("*.yaml")):
            problem = layout.problem(file.stem)
            if not problem.range:
                continue
            answers = [layout.solution(problem, f) for f in layout.files(problem.name, "golf")]
            if root == ORDINARY:
                answers = [layout.solution(problem, f"golf/{file.stem}.py", shortened(file.stem))]
            bare = replace(problem, parameters=dict.fromkeys(problem.parameters))
            for answer in answers:
                if not answer.options.verdict:
                    yield bare, layout.references(problem), answer


def shortened(name: str) -> bytes:
    command = ["-C", ORDINARY, "shorten", name, ORDINARY / f"reference/{name}.py"]
    words = [sys.executable, "-m", "golfcheck", *command, "--time", SECONDS_TO_SHORTEN]
    return subprocess.run(list(map(str, words)), capture_output=True, check=True).stdout


def measure(what: str, entries: Iterator[Entry], target: str) -> None:
    ours: list[bool] = []
    theirs: list[tuple[bool, bool]] = []
    with Runtime(golfcheck.Settings()) as runtime:
        for problem, references, answer in entries:
            with Judge(runtime, problem, references) as judge:
                result = judge.verify([answer])[-1]
            if result.verdict not in ("pass", "doubted"):
                print(f"{answer.file} is left out: {result.verdict}", file=sys.stderr)
                continue
            ours.append(bool(result.doubt))
            if (found := finds_a_difference(problem, references[0], answer)) is not None:
                theirs.append((found, ours[-1]))
            doubted = result.doubt and result.doubt.case and result.doubt.case.input
            print(f"{answer.file}: {doubted!r:.60}; Hypothesis: {found}", file=sys.stderr)
    show(f"{what} that golfcheck doubts", share(ours), target)
    if len(theirs) < len(ours):
        show("  of those that are Python functions", share([own for _, own in theirs]))
    show(f"{what} that Hypothesis rejects", share([found for found, _ in theirs]))


def share(flags: list[bool]) -> str:
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / len(flags):.0%})"


def time_beside_a_written_range() -> None:
    """The written range is the inferred one, pasted."""
    name = "max_subarray"
    cases = "cases: [{args: [[-2, 1, -3, 4, -1, 2, 1, -5, 4]], expect: 6}]\n"
    files = {}
    for problem in ("inferred", "written"):
        files[f"cases/{problem}.yaml"] = cases
        files[f"reference/{problem}.py"] = (ORDINARY / f"reference/{name}.py").read_text()
        files[f"golf/{problem}.py"] = "lambda l,s=0:max(s:=max(s,0)+x for x in l)"
    with folder_with(files) as folder:
        result = golfcheck.open_workspace(folder).verify("inferred").results[-1]
        (folder / "cases/written.yaml").write_text(f"{result.inferred}{cases}")
        commands = {
            problem: [*VERIFY, "--no-cache", problem] for problem in ("inferred", "written")
        }
        times = seconds(commands, folder, runs=9)
    ratio = times["inferred"] / times["written"]
    show(
        "a run with an inferred range", f"{times['inferred']:.2f} s, {ratio:.2f} of a written", "1"
    )


def main(octopack: str | None = None, half: str = "") -> None:
    if octopack:
        measure("lucky answers", lucky_answers(Path(octopack), half), "at least 85%")
    else:
        print("  for lucky answers, run: python -m bench.lucky PATH-OF-OCTOPACK")
    measure("right answers", right_answers(), "at most 10%")
    time_beside_a_written_range()


if __name__ == "__main__":
    main(*sys.argv[1:])
