"""Searches in an inferred range, and with no reference."""

import json

from golfcheck.report.phrases import claim

DOUBLE = "cases: [{args: [1], expect: 2}, {args: [4], expect: 8}]\n"
SOLVE = "def solve(n): return 2 * n"


def dispute_in(ws, **settings):
    """Its input and each answer's output, by name."""
    dispute = ws.verify(**settings).problems[0].dispute
    return dispute and (dispute.case.input, {f[7:-3]: got for f, got in dispute.outputs})


def doubts(results):
    return {name: r.doubt and r.doubt.case.input for name, r in results.items() if r.role == "golf"}


def test_a_difference_on_an_inferred_input_is_doubted_and_never_ranked(ws):
    ws.problem(
        "limits: {time: 0.3}\n" + DOUBLE,
        SOLVE,
        right="lambda n:n+n",
        positive="lambda n:abs(n or 1)*2",
        small="lambda n:n*2%7351907",
        lucky="lambda n:n%7*2",
        raises="lambda n:n*2+0//(n-9)",
        endless="f=lambda n:n*2if n<5else f(n)",
        stuck="def f(n):\n while n>4:0\n return n*2",
        slow="import time\nlambda n:time.sleep(3**n/1e6)or n*2",
        special="lambda n:n*2+(n==7351907)",
    )
    results = ws.results()
    for result in results.values():
        assert result.verdict == ("doubted" if result.doubt else "pass") and not result.failure
        assert result.ok == (not result.doubt) and not (result.doubt and result.rank)
    assert doubts(results) == dict.fromkeys(["right", "positive", "small", "slow"]) | {
        "lucky": (7,),
        "raises": (9,),
        "endless": (5,),
        "stuck": (5,),
        "special": (7351907,),
    }
    assert results["lucky"].inferred == "inputs:\n  n: {int: 1..20}\n"
    assert claim(results["right"]) == "20 inferred, seed 0" and not results["right"].exhaustive


def test_pasting_the_block_or_asking_for_inference_makes_it_a_failure(ws):
    doubted = ws.problem(DOUBLE, SOLVE, a="lambda n:n%7*2").results()["a"]
    assert not ws.results(inputs=0)["a"].doubt
    for inputs in (doubted.inferred, "inputs: infer"):
        result = ws.problem(DOUBLE + inputs).results()["a"]
        assert (result.verdict, result.failure.case) == ("wrong", doubted.doubt.case)


def test_an_input_that_the_references_cannot_answer_is_dropped(ws):
    ws.problem(DOUBLE, a="lambda n:n*2*(n not in(2,3,5,6))+(n==11)")
    stalls = "def solve(n):\n while n == 2: pass\n if n != 3: return 2 * n + 0 // (n - 5)"
    ws.write("reference/p/first.py", stalls)
    ws.write("reference/p/second.py", "def solve(n): return 2 * n + (n == 6)")
    results = ws.results()
    assert doubts(results) == {"a": (11,)} and results["first"].ok and results["second"].ok


def test_a_hook_that_cannot_take_an_inferred_input_changes_no_verdict(ws):
    report = ws.problem(
        DOUBLE, SOLVE, "def valid(n): return 1 / (n - 2)", a="lambda n:n+n"
    ).verify()
    assert report.ok and "valid raised ZeroDivisionError" in report.warnings[0]


def test_a_written_range_is_kept_beside_a_parameter_that_has_none(ws):
    cases = "inputs: {n: {int: -3..3}, k: }\ncases: [{args: [1, 2], expect: 2}]"
    result = ws.problem(cases, "solve=int.__mul__", a="lambda n,k:abs(n)*k").results()["a"]
    assert result.inferred == "inputs:\n  n: {int: -3..3}\n  k: {int: 1..20}\n"
    assert (result.verdict, result.doubt.case.input) == ("doubted", (-1, 1))


def test_where_several_results_are_right_another_one_passes_on_the_written_cases_only(ws):
    cases = "inputs: {n: {int: 1..9}}\ncases: [{args: [2], expect_any: [2, -2]}]"
    results = ws.problem(cases, "solve=abs", other="lambda n:-n", wrong="lambda n:0").results()
    other = results["other"]
    assert (other.verdict, other.rank, other.doubt) == ("pass", 1, None)
    assert claim(other) == "written cases only (1)" and "the hook check" in other.notes[0]
    assert results["wrong"].failure.case.input == (2,)


def test_with_no_reference_a_majority_is_no_truth(ws):
    shared = {"a": "lambda n:n%7*2", "b": "print(int(input())%7*2)"}
    ws.problem("inputs: {n: {int: 1..30}}\n" + DOUBLE, **shared, right="lambda n:n+n")
    done = ws.cli("verify", "--format", "json")
    report = json.loads(done.stdout)
    [problem] = report["problems"]
    assert (done.returncode, problem["state"], problem["best"]) == (1, "disputed", None)
    assert (
        problem["dispute"]["args"] == [7] and problem["dispute"]["outputs"]["golf/p/right.py"] == 14
    )
    assert {(r["verdict"], r["rank"], r["doubt"]) for r in report["results"]} == {
        ("pass", None, None)
    }
    assert ws.verify(inputs=0).ok and not dispute_in(ws, inputs=0)
    assert ws.cli("add", "p", 7, "--expect", 14).returncode == 0
    assert ws.verdicts() == {"a": "wrong", "b": "wrong", "right": "pass"}
    assert ws.results()["right"].rank == 1


def test_answers_are_compared_only_where_there_is_a_range_or_inference_is_asked_for(ws):
    assert not dispute_in(ws.problem(DOUBLE, a="lambda n:n+n", b="lambda n:n%7*2"))
    assert dispute_in(ws.problem("inputs: infer\n" + DOUBLE)) == ((7,), {"a": 14, "b": 0})


def test_answers_that_agree_say_so_in_their_claim(ws):
    ws.problem("inputs: {n: {int: 0..9999999}}\n" + DOUBLE, a="lambda n:n+n")
    assert "no other answer" in ws.results(inputs=300)["a"].notes[0]
    ws.write("golf/p/b.py", "lambda n:n<<1")
    assert claim(ws.results(inputs=300)["a"]) == "300 of 10,000,000, seed 0, against 1 other answer"
    ws.write("golf/p/c.py", "lambda n:n*2+(n==7351907)")
    assert dispute_in(ws, inputs=300)[0] == (7351907,)


def test_answers_are_compared_by_the_problems_comparison(ws):
    cases = "cases: [{args: [1], expect: true}, {args: [2], expect: false}]"
    cases += "\ncompare: two_values\ninputs: infer"
    ws.problem(cases, a="lambda n:n%2", b="lambda n:~n%2", c="lambda n:'ny'[n%2]")
    assert not dispute_in(ws)
    ws.write("golf/p/odd.py", "lambda n:n%3%2")
    assert dispute_in(ws)[0] == (3,)


def test_an_input_is_taken_to_be_invalid_only_if_every_answer_raises(ws):
    cases = "inputs: {n: {int: 0..4}}\ncases: [{args: [2], expect: 6}]"
    assert not dispute_in(ws.problem(cases, a="lambda n:12//n", b="12 .__floordiv__"))
    ws.write("golf/p/c.py", "lambda n:n and 12//n")
    assert dispute_in(ws)[0] == (0,)


def test_an_answer_that_hangs_or_is_flaky_does_not_hold_up_those_that_agree(ws):
    ws.problem(
        "limits: {time: 0.3}\ninputs: {n: {int: 1..20}}\n" + DOUBLE,
        a="lambda n:n+n",
        b="lambda n:n<<1",
        hangs="def f(n):\n while n==17:0\n return 2*n",
        flaky="lambda n,l=[]:l.append(n)or 2*n+(len(l)>9)",
        kept="lambda n:n%7*2",
    ).write("cases/p.yaml", ws.read("cases/p.yaml") + "answers: {kept.py: {verdict: wrong}}")
    results = ws.results()
    assert [results[name].verdict for name in ("hangs", "flaky")] == ["doubted", "flaky"]
    assert results["a"].rank == 1 and not dispute_in(ws)


def test_with_no_cases_inference_goes_by_the_annotations_if_it_is_asked_for(ws):
    ws.problem("inputs: infer", "def solve(n: int): return abs(n)", a="abs", b="lambda n:n")
    assert {name: r.verdict for name, r in ws.results().items()} == {
        "p": "pass",
        "a": "pass",
        "b": "wrong",
    }
    assert "no range can be inferred" in str(ws.problem("inputs: infer", SOLVE).verify().errors[0])
