"""A reference that is wrong must let no wrong answer through, whichever command asks."""

import pytest

CASES = "cases: [{args: [1], expect: 2}]"
README = "<!-- golfcheck table -->\nas it was\n<!-- /golfcheck table -->\n"


@pytest.mark.parametrize("inputs", ["", "\ninputs: {n: {int: 0..9}}"])
@pytest.mark.parametrize("reference", ["def solve(n:", "solve=abs", "def solve(n): return 1 / 0"])
def test_without_a_sound_reference_no_answer_is_ranked(ws, inputs, reference):
    ws.problem(CASES + inputs, reference, a="lambda n:2").write("README.md", README)
    result = ws.results()["a"]
    assert result.rank is None and "not ranked until the reference passes" in result.notes[-1]
    done = ws.cli("table", "--update", "README.md")
    assert (done.returncode, ws.read("README.md")) == (1, README) and "left alone" in done.stderr
    assert ws.json("table")["problems"][0]["best"] is None


@pytest.fixture
def two(ws):
    ws.problem(CASES + "\ninputs: {n: {int: 0..9}}", right="lambda n:n*2", wrong="lambda n:n+(n<2)")
    ws.write("reference/p/first.py", "def solve(n): return n")
    ws.write("reference/p/second.py", "def solve(n): return 2 * n")
    return ws


def test_the_first_reference_to_pass_the_written_cases_leads_in_every_command(two):
    assert two.verdicts() == {"right": "pass", "wrong": "wrong"} and two.results()["right"].rank
    statuses = [
        two.cli("run", "p", f"golf/p/{name}.py", 5).returncode for name in ("right", "wrong")
    ]
    assert statuses == [0, 1]
    assert two.api.add_case("p", 5).added[0].expected == 10


def test_a_reference_that_fails_a_written_case_gives_no_result(two):
    (two.root / "reference/p/second.py").unlink()
    done = two.cli("run", "p", "golf/p/wrong.py", 5)
    assert (
        done.returncode == 1 and "verdict" not in done.stdout and "reference fails" in done.stdout
    )
    done = two.cli("add", "p", 5)
    assert done.returncode == 1 and "it fails a written case, so nothing was added" in done.stderr


def test_run_gives_no_verdict_where_the_references_disagree(two):
    two.write("reference/p/first.py", "def solve(n): return n + 1")
    shown = two.cli("run", "p", "golf/p/right.py", 5).stdout
    assert "verdict" not in shown and "either may be wrong" in shown


def test_run_knows_an_answers_two_values_from_the_written_cases(ws):
    cases = "compare: two_values\ncases: [{args: [0], expect: false}, {args: [1], expect: true}]"
    ws.problem(cases, "def solve(n): return n % 2", a="lambda n:n%4")
    assert [ws.cli("run", "p", "golf/p/a.py", n).returncode for n in (5, 3)] == [0, 1]


@pytest.mark.parametrize("second", [None, "solve=abs"])
def test_a_references_late_fault_outlasts_a_run_that_does_not_reach_it(ws, second):
    late = "solve=lambda n:n//(n!=777)" if second is None else "solve=lambda n:n*(n!=777)"
    ws.problem("inputs: {n: {int: 0..999}}\ncases: [{args: [1], expect: 1}]", late, good="abs")
    if second:
        ws.write("reference/p/second.py", second)
    assert not ws.verify().ok
    bad = ws.write("golf/p/bad.py", "lambda n:0")
    ws.verify()
    bad.unlink()
    assert not ws.verify().ok


def test_a_remembered_failure_needs_every_references_word(ws):
    ws.problem("inputs: {n: {int: 0..9}}", "solve=lambda n:n*(n!=7)", a="abs")
    assert ws.verdicts() == {"a": "wrong"}
    ws.write("reference/p/second.py", "solve=abs")
    assert ws.verdicts() == {"a": "pass"}


def test_a_reference_may_have_two_values_of_its_own(ws):
    cases = "[{args: [0], expect: true}, {args: [1], expect: false}]"
    ws.problem(
        f"compare: two_values\ninputs: {{n: {{int: 0..9}}}}\ncases: {cases}",
        "def solve(n): return ['even', 'odd'][n % 2]",
        right="lambda n:n%2<1",
        wrong="lambda n:n!=1",
    )
    assert ws.verdicts() == {"right": "pass", "wrong": "wrong"}


def test_the_hook_generate_needs_no_case_and_skips_what_must_raise(ws):
    hooks = "def generate(rng): return (rng.randrange(3), 6)"
    for cases in ("answers:", "cases: [{args: [0, 6], raises: true}]\nanswers:"):
        reference = f"def solve(a, b): return b // (a + {int('raises' not in cases)})"
        answer = f"lambda b,a:b//(a+{int('raises' not in cases)})"
        ws.problem(cases + " {a.py: {order: [2, 1]}}", reference, hooks, a=answer)
        assert ws.verify(inputs=2).ok and ws.results(inputs=2)["a"].rank == 1


def test_a_reference_is_not_searched_at_length_for_answers_that_have_all_failed(ws):
    cases = "inputs: {n: {int: 1..5000}}\ncases: [{args: [1], expect: 2}]"
    assert ws.problem(cases, "solve=lambda n:2*n").results()["p"].exhaustive
    assert ws.problem(cases, a="lambda n:n").results(cache=False)["p"].inputs < 1000
