import json

import pytest

from golfcheck import Raised
from golfcheck.problem import importing
from golfcheck.problem.importing import Saved
from imported import problem, reasons, run, table


def task(generated=0):
    def pair(n):
        return {"input": [[n % 10, n // 10 % 10]], "output": [[n // 10 % 10, n % 10]]}

    return {"train": [pair(12)], "test": [pair(34)], "arc-gen": list(map(pair, range(generated)))}


def exercise(*cases):
    return {"exercise": "p", "cases": list(cases)}


def case(input, expected, property="f", **more):
    return {"description": "d", "property": property, "input": input, "expected": expected} | more


def test_an_arc_task_is_judged_by_the_championships_rules(ws):
    run(ws, "task001.json", task(1))
    found = problem(ws, "task001")
    assert (found.entry, found.compare.name, found.limits.time) == ("p", "grid", 30)
    assert [case.name for case in found.cases] == ["train 1", "test 1", "arc-gen 1"]
    ws.write("golf/task001/right.py", "p=lambda g:[g[0][::-1]]")
    ws.write("golf/task001/wrong.py", "p=lambda g:g")
    assert ws.verdicts() == {"right": "pass", "wrong": "wrong"}


def test_an_arc_pair_without_its_output_is_skipped_and_a_false_grid_is_an_error(ws):
    assert reasons(run(ws, "p.json", task() | {"test": [{"input": [[1]]}]})) == ["it has no output"]
    [error] = run(ws, "q.json", {"train": [{"input": [["1"]], "output": [[1]]}]})
    assert error.message == 'train 1 has no grid as its "input"'


def test_a_large_set_goes_to_files_that_each_keep_to_the_limit(ws, monkeypatch):
    monkeypatch.setattr(importing, "MAX_CASE_FILE", 10_000)
    ws.write("cases/p.jsonl", "mine")
    run(ws, "p.json", task(300))
    assert problem(ws).includes == ("cases/p.2.jsonl", "cases/p.3.jsonl")
    assert len(table(ws)) == 302 and len(ws.read("cases/p.yaml")) < 200
    assert ws.read("cases/p.jsonl") == "mine"


@pytest.mark.parametrize("generated", [0, 300])
def test_importing_again_keeps_later_edits(ws, generated):
    run(ws, "p.json", task(generated))
    assert run(ws, "p.json") == [Saved("cases/p.yaml", generated + 2, is_new=False)]
    edited = ws.read("cases/p.yaml") + "par: 20  # ours\n"
    ws.write("cases/p.yaml", edited)
    assert run(ws, "p.json") == [Saved("cases/p.yaml", generated + 2, is_new=False)]
    files = {path: path.read_bytes() for path in (ws.root / "cases").iterdir()}
    [error] = run(ws, "p.json", task(generated) | {"test": [{"input": [[7]], "output": [[8]]}]})
    assert "lacks 1 of the" in error.message
    assert {path: path.read_bytes() for path in (ws.root / "cases").iterdir()} == files


def test_a_problem_in_a_yml_file_is_not_doubled(ws):
    ws.write("cases/p.yml", "cases: [{args: [1], expect: 2}]")
    assert run(ws, "p.csv", "1,2") == [Saved("cases/p.yml", 1, is_new=False)]


def test_exercism_groups_errors_and_superseded_cases(ws):
    group = [case({"a": 1, "b": 2}, 0, uuid="old"), case({"a": 1, "b": 2}, 3, reimplements="old")]
    data = exercise({"description": "g", "cases": group}, case({"b": 0, "a": 9}, {"error": "no"}))
    assert reasons(run(ws, "x/canonical-data.json", data)) == ["superseded"]
    good, bad = problem(ws).cases
    assert (good.name, good.input, good.expected) == ("g: d", (1, 2), 3)
    assert bad.input == (9, 0) and isinstance(bad.expected, Raised)
    assert list(problem(ws).parameters) == ["a", "b"]


def test_each_exercism_property_is_a_problem(ws):
    run(ws, "p.json", exercise(case({}, 1, "isBig"), case({"x": 1}, 0.5, "half")))
    assert ws.api.problems == ["p-half", "p-is-big"]
    assert problem(ws, "p-half").compare.name == "float"


@pytest.mark.parametrize(
    ("cases", "reason"),
    [
        ([case({}, "x", scenarios=["random"])], "random"),
        ([case({"steps": [{"operation": "pop", "expected": 1}]}, {})], "stateful"),
        ([case({"with": "(x) => x * x"}, [])], "pseudocode"),
        ([case({"function": "(x) -> x + 1"}, [])], "pseudocode"),
        ([case({"function": "(acc, el) -> el * acc"}, 1)], "pseudocode"),
        ([case({"predicate": "fn(x) -> true"}, [])], "pseudocode"),
        ([case({"key": "f(p, g)"}, 1)], "pseudocode"),
        ([case({"n": 1}, 1), case({"n": 1}, 2)], "two different results"),
    ],
)
def test_exercism_cases_that_fit_no_function_are_skipped(ws, cases, reason):
    [why] = reasons(run(ws, "p.json", exercise(*cases)))
    assert reason in why and not ws.api.problems


def test_a_skipped_exercism_case_is_found_by_its_line(ws):
    data = exercise(case({"n": 1}, 1), case({"f": "(x) -> x"}, 1, uuid="u"))
    text = json.dumps(data, indent=1)
    skipped, _ = run(ws, "p.json", text)
    assert f"p.json:{text[: text.index('uuid')].count(chr(10)) + 1}," in skipped.what


def test_the_sets_of_custom_set_are_in_no_order(ws):
    data = exercise(case({"a": [1, 3], "b": [2]}, [3, 2, 1])) | {"exercise": "custom-set"}
    [saved] = run(ws, "p.json", data)
    assert "any order" in saved.notes[0]
    ws.write("golf/p/right.py", "lambda a,b:{*a,*b}")
    ws.write("golf/p/wrong.py", "lambda a,b:a")
    assert ws.verdicts() == {"right": "pass", "wrong": "wrong"}


def test_the_command_goes_on_past_a_wrong_file_and_lists_all_in_order(ws):
    for number in range(10):
        ws.write(f"in/task {number}.json", "{" if number == 3 else json.dumps(task()))
    ws.write("in/LICENSE", "")
    done = ws.cli("import", ".")
    assert done.returncode == 2 and "task 3.json:1: invalid JSON" in done.stderr
    assert done.stdout.splitlines() == [
        "Skipped in/LICENSE: its format is unknown",
        *(f"Made cases/task_{number}.yaml with 2 cases" for number in range(10) if number != 3),
        "9 problems imported, 1 skipped, 1 failed",
    ]


def test_the_command_names_one_problem_and_is_safe_to_repeat(ws):
    ws.write("data.csv", "1,2")
    first, second = (ws.cli("import", "data.csv", "--name", "p") for _ in range(2))
    assert (first.returncode, second.returncode, table(ws)) == (0, 0, [(1, 2)])
    assert second.stdout.endswith("0 problems imported, 1 already here\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["absent.csv"], "no such file"),
        (["empty.csv"], "nothing to import"),
        (["a.csv", "--name", "../p"], "cannot name a problem"),
        (["a.csv", "a.csv", "--name", "p"], "--name is for one problem"),
    ],
)
def test_the_command_refuses_a_wrong_call(ws, words, cause):
    ws.write("a.csv", "1,2")
    ws.write("empty.csv", "")
    done = ws.cli("import", *words)
    assert done.returncode == 2 and cause in done.stderr and not ws.api.problems
