import pytest

from golfcheck.report.phrases import claim
from workspaces import check

SIMON = """
compare: truthy
inputs:
  flashes: {text: RBGY, length: 1..12}
  presses: {text: RBGY, length: 0..15}
cases:
  - {args: [GRYBB, YBGRR], expect: true}
  - {args: [GRYBB, RBYRGG], expect: true}
  - {args: [GRYBB, YBGRBG], expect: true}
  - {args: [GRYBB, YBGBGRR], expect: true}
  - {args: [GRYBB, YBG], expect: false}
  - {args: [GRYBB, RRR], expect: false}
  - {args: [GRYBB, YBGRRB], expect: false}
  - {args: [GRYBB, RRRY], expect: false}
"""
CHART = "BRYGYGBRGRYB"
PLAYER = """def solve(f, p):
    strikes = 0
    for press in p:
        if not f or strikes > 2: return False
        if press == "%s"[4 * strikes + "RBGY".index(f[0])]: f = f[1:]
        else: strikes += 1
    return not f
"""
NUMBERS = "inputs: {n: {int: 0..1000000}}\ncases: [{args: [3], expect: 3}]"
IDENTITY = "def solve(n): return n"


@pytest.mark.parametrize(
    ("cases", "places"),
    [(SIMON.partition("cases:")[0], range(12)), (SIMON, [9])],
    ids=["by the search", "by a written case"],  # after which a hint takes a second to look for
)
def test_any_one_wrong_chart_entry_is_caught_with_a_shortest_input(ws, cases, places):
    charts = {
        f"at{place}{colour}": PLAYER % (CHART[:place] + colour + CHART[place + 1 :])
        for place in places
        for colour in "RBGY".replace(CHART[place], "")[place % 3]
    }
    results = ws.problem(cases, PLAYER % CHART, **charts).results(inputs=2000)
    for name in charts:
        assert results[name].verdict == "wrong"
        flashes, presses = results[name].failure.case.input
        assert (len(flashes), len(presses)) == (1, int(name[2:-1]) // 4 + 1)


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_an_answer_wrong_only_on_long_true_inputs_is_caught(ws, seed):
    lucky = PLAYER % CHART + "lambda f,p:len(f)<7and solve(f,p)"
    result = ws.problem(SIMON, PLAYER % CHART, lucky=lucky).results(seed=seed)["lucky"]
    assert result.verdict == "wrong"
    assert list(map(len, result.failure.case.input)) == [7, 7]


def test_a_failure_shrinks_to_the_smallest(ws):
    cases = "inputs: {x: {list: {int: 0..1000000}, length: 0..20}}\ncases: [{args: [[1, 2]]}]"
    ws.problem(cases, "solve=sum", a="lambda x:sum(n%65536for n in x)")
    assert ws.results()["a"].failure.case.input == ([65536],)


def test_a_range_that_fits_is_run_whole(ws):
    ws.problem(
        "compare: truthy\ninputs: {y: {int: 1800..2400}}\ncases: [{args: [2024], expect: true}]",
        "from calendar import isleap as solve",
        lucky="lambda y:y%4<1",
        right="lambda y:y%(4 if y%100 else 400)<1",
        program="y=int(input());print(y%(4 if y%100 else 400)<1)",
    )
    results = ws.results()
    assert (results["lucky"].verdict, results["lucky"].failure.case.input) == ("wrong", (1800,))
    assert not results["lucky"].exhaustive
    assert claim(results["right"]) == "all 601 inputs"
    assert results["program"].exhaustive == (results["program"].inputs == 601)


def test_the_ends_of_a_range_are_tried(ws):
    ws.problem(NUMBERS, IDENTITY, a="lambda n:n%10**6")
    assert ws.results(inputs=100)["a"].failure.case.input == (10**6,)


def test_the_claim_says_what_was_shown(ws):
    ws.problem(NUMBERS.replace("1000000", "100000"), IDENTITY, a="lambda n:n")
    assert claim(ws.results(inputs=0)["a"]) == "written cases only (1)"
    assert claim(ws.results(inputs=1234, seed=5)["a"]) == "1,234 of 100,001, seed 5"
    assert claim(ws.results(exhaustive=True)["a"]) == "all 100,001 inputs"


def test_part_of_a_small_range_is_not_called_exhaustive(ws):
    ws.problem("inputs: {n: {int: 1..50}}", IDENTITY, a="lambda n:n")
    assert [ws.results(inputs=n)["a"].exhaustive for n in (49, 50, 51)] == [False, True, True]


def test_a_seed_repeats_its_inputs_and_the_reference_sees_each_once(ws, tmp_path):
    log = tmp_path / "log"
    reference = f"def solve(n):\n print(n, file=open({str(log)!r}, 'a'))\n return n"
    cases = "inputs: {n: {int: 1..1000000}}\ncases: [{args: [0], expect: 0}]"
    ws.problem(cases, reference, a="lambda n:n", b="abs", c="int")

    def seen(**settings):
        log.write_text("")
        ws.results(cache=False, jobs=1, **settings)
        return [call for call in log.read_text().split() if call != "0"]  # the written case

    first = seen(inputs=900)
    assert len(first) == len(set(first)) == 900
    assert seen(inputs=500) == first[:500]
    assert seen(inputs=900, seed=1) != first


def test_a_hopeless_range_is_refused_with_its_size(ws):
    [error] = ws.problem(SIMON, PLAYER % CHART).verify(exhaustive=True).errors
    assert "hopeless" in str(error) and "3.2e16" in str(error)


def test_a_valid_hook_that_rejects_nearly_everything_gets_a_message(ws):
    ws.problem(NUMBERS, IDENTITY, "def valid(n): return n == 5", a="lambda n:n")
    report = ws.verify()
    assert report.ok and report.results[1].inputs == 1
    assert "valid accepted only 1 of" in report.warnings[0]


def test_an_answer_that_was_tried_on_nothing_does_not_pass(ws):
    ws.problem("inputs: {n: {int: 1..9}}", IDENTITY, "valid = lambda n: False", a="lambda n:0")
    [error] = ws.verify().errors
    assert "valid accepted only 0 of 9" in str(error)


def test_the_hook_generate_makes_inputs_and_a_small_one_is_shown(ws):
    hooks = "def generate(rng): return ([rng.randrange(9) for _ in range(rng.randrange(9))],)"
    ws.problem("", "solve=sum", hooks, right="sum", wrong="lambda x:sum({*x})")
    results = ws.results(inputs=300)
    assert claim(results["right"]) == "300 generated, seed 0"
    assert len(results["wrong"].failure.case.input[0]) == 2


def test_a_hook_that_returns_no_tuple_is_an_error(ws):
    [error] = ws.problem("", "solve=sum", "def generate(rng): return [1]").verify().errors
    assert str(error).startswith("cases/p.py: the hook generate must return a tuple")


def test_a_reference_that_raises_in_range_is_at_fault(ws):
    results = ws.problem(NUMBERS, "def solve(n): return n + 0 // (n < 700)", a="abs").results()
    assert (results["p"].verdict, results["p"].failure.case.input) == ("error", (700,))
    assert results["a"].verdict == "pass" and "cut short" in results["a"].notes[0]


def test_references_that_disagree_fail_and_no_answer_is_blamed(ws):
    ws.problem(NUMBERS, a="abs")
    ws.write("reference/p/first.py", "def solve(n): return n % 10")
    ws.write("reference/p/second.py", IDENTITY)
    results = ws.results()
    assert (results["second"].verdict, results["second"].failure.case.input) == ("wrong", (10,))
    assert "disagrees with reference/p/first.py" in results["second"].notes[0]
    assert results["a"].verdict == "pass"


def test_running_out_is_a_note_on_large_inputs_and_a_failure_on_others(ws):
    ws.problem(
        "limits: {time: 0.25, memory: 60}\n" + NUMBERS,
        IDENTITY,
        deep="f=lambda n:n and-~f(n-1)",
        slow="import time\nlambda n:time.sleep(.12*(n==99)+(n>99))or n",
        greedy="lambda n:len([0]*n*10**4)//10**4",
        stuck="import time\nlambda n:time.sleep(9*(n==2))or n",
        deep_and_wrong="f=lambda n:n and-~f(n-1)+(n==700)",
    )
    results = ws.results(inputs=500)
    for name, resource in {"deep": "stack", "slow": "time", "greedy": "memory"}.items():
        assert results[name].verdict == "pass" and results[name].inputs < 500
        assert resource in results[name].notes[0]
    assert (results["stuck"].verdict, results["stuck"].failure.case.input) == ("timeout", (2,))
    assert results["deep_and_wrong"].failure.case.input == (700,)


def test_a_note_keeps_a_whole_range_from_being_claimed(ws):
    ws.problem("inputs: {n: {int: 0..2000}}", IDENTITY, a="f=lambda n:n and-~f(n-1)")
    result = ws.results()["a"]
    assert result.verdict == "pass" and not result.exhaustive


def test_a_slow_answer_gets_fewer_inputs(ws):
    ws.problem(NUMBERS, IDENTITY, slow="import time\nlambda n:time.sleep(.02)or n", quick="abs")
    results = ws.results()
    assert 0 < results["slow"].inputs < 200 < results["quick"].inputs


def test_save_appends_the_shrunk_input_as_a_case(ws):
    ws.problem(NUMBERS, IDENTITY, a="lambda n:n%77")
    assert ws.cli("verify", "--save").returncode == 1
    assert "{args: [77], expect: 77}" in ws.read("cases/p.yaml")
    assert ws.verdicts(inputs=0) == {"a": "wrong"}


def test_with_no_written_case_an_answer_that_never_returns_fails(ws):
    ws.problem("inputs: {n: {int: 0..20}}", IDENTITY, a="f=lambda n:n and f(n)")
    assert ws.verdicts() == {"a": "error"}


def test_running_out_of_stack_hides_no_wrong_value_on_larger_inputs(ws):
    cases = "inputs: {n: {int: -20..20}}\ncases: [{args: [3], expect: 3}]"
    ws.problem(cases, "solve=abs", a="f=lambda n:f(n)if n>6else abs(n)%15")
    assert ws.results(exhaustive=True)["a"].failure.case.input == (-15,)


def test_an_input_that_must_raise_is_not_held_against_the_reference(ws):
    cases = "inputs: {n: {int: -5..5}}\ncases: [{args: [0], raises: ZeroDivisionError}]"
    report = ws.problem(cases, "solve=lambda n:12//n", a="12 .__floordiv__").verify()
    assert report.ok and all(result.exhaustive for result in report.results)


def test_a_claim_of_all_does_not_count_what_a_hook_makes_beyond_the_range(ws):
    hooks = "def generate(rng): return (rng.randrange(30),)"
    ws.problem("inputs: {n: {int: 0..19}}", IDENTITY, hooks, a="abs")
    assert claim(ws.results()["a"]) == "all 20 inputs, and 10 more"


def test_the_constants_in_an_answer_are_tried(ws):
    cases = "inputs: {n: {int: -9999999999..9999999999}, s: {pattern: '[a-z]*'}}"
    sources = {
        "lambda n,s:n+(n==7351907)": (7351907, ""),
        "lambda n,s:n+(n==-10**9-7)": (-(10**9) - 7, ""),
        "lambda n,s:n+(7351907<n<7351909)": (7351908, ""),
        "lambda n,s:n+('xyzzy'in s)": (0, "xyzzy"),
        "lambda n,s:n+(s=='plugh'and n==4711)": (4711, "plugh"),
    }
    results = check(ws, cases, dict.fromkeys(sources, "wrong"), "solve=lambda n,s:n", inputs=300)
    assert {source: result.failure.case.input for source, result in results.items()} == sources


@pytest.mark.parametrize(
    ("condition", "input"),
    [("n == 7351907", 7351907), ("3 * n + 11 == 1234568", 411519), ("n // 1000 == 777", 777_000)],
)
def test_the_search_finds_its_way_into_a_branch_of_the_reference(ws, condition, input):
    reference = f"def solve(n):\n if {condition}:\n  return 0\n return n"
    ws.problem("inputs: {n: {int: 1..9999999}}", reference, a="abs")
    assert ws.results(inputs=10_000)["a"].failure.case.input == (input,)
