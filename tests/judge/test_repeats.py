"""How often a solution is run. Each here leaves a mark for every run, so it is not confined."""

import pytest

from golfcheck.report.phrases import claim
from golfcheck.run.interpreters import find_interpreter
from installed import do_without
from workspaces import check, packed


def runs_of(ws, cases, source):
    # A slash would look like a division, for which a failing answer is tried on Python 2 as well.
    path = repr(str(ws.root / "runs")).replace("/", r"\x2f")
    mark = f"open({path},'a').write('.')"
    result = ws.problem(cases, a="import time\n" + source.replace("MARK", mark)).results(
        sandbox="off"
    )
    return result["a"], len(ws.read("runs"))


@pytest.mark.parametrize(
    "source", ["input();time.sleep(.5);MARK;print(1)", "time.sleep(.5);MARK;print(1)"]
)
def test_a_slow_program_runs_once_and_the_claim_says_so(ws, source):
    result, runs = runs_of(ws, "cases: [{stdin: a, stdout: 1}]", source)
    assert (result.verdict, runs, result.notes) == ("pass", 1, ())
    assert claim(result) == "written cases only (1), not repeated"


def test_a_timeout_is_waited_out_once(ws):
    cases = "limits: {time: 0.8}\ncases: [{args: [0], expect: 0}, {args: [1], expect: 1}]"
    result, runs = runs_of(
        ws, cases, "def f(n):\n if n:time.sleep(.5);MARK;time.sleep(9)\n return n"
    )
    assert (result.verdict, runs) == ("timeout", 1)


def test_repeats_are_a_small_share_of_many_cases(ws):
    cases = "cases:\n" + "".join(f"- {{args: [{n}], expect: {n}}}\n" for n in range(200))
    result, runs = runs_of(ws, cases, "def f(n):time.sleep(.001);MARK;return{n}.pop()")
    assert (result.verdict, result.seeds, runs) == ("pass", 7, 200 + result.repeats)
    assert result.repeats < 30


@pytest.mark.parametrize("python", ["3.8", "3.11", "3.13"])
def test_exec_and_eval_get_further_seeds_by_what_they_run(ws, python):
    if not find_interpreter(python):
        do_without(f"there is no Python {python}")
    further = {
        "lambda n:eval('+n'*2)": False,
        packed("import re\nf=lambda n:eval('n*2')#set"): False,
        "import re\nlambda n:re.compile('')and n*2": False,
        "lambda n:eval('{n}.pop()*2')": True,
        "lambda n:eval('{*[n]}.pop()*2')": True,
        "lambda n:eval('max({x*2for x in[n]})')": True,
        "lambda n:eval('[n*2for n in[n]for _ in{0}][0]')": True,
        "lambda n:n*2if n<2else eval('id(n)*0+4')": True,
        packed("f=lambda n:eval('max(set([n]))*2')"): True,
        "lambda n:eval(compile('{n}.pop()*2','a.py','eval'))": True,
        "print(eval(input()+'*2'))": True,
    }
    cases = "cases: [{args: [1], expect: 2}, {args: [2], expect: 4}]"
    results = check(ws, cases, dict.fromkeys(further, "pass"), pythons=(python,))
    assert {source: result.seeds > 1 for source, result in results.items()} == further


def test_more_texts_than_are_worth_checking_may_vary(ws):
    answer = "assert not any(map(eval,'0'*20001))\nlambda:1"
    assert check(ws, "cases: [{expect: 1}]", {answer: "pass"})[answer].seeds > 1


def test_luck_with_the_hash_seed_is_caught_in_text_that_is_run(ws):
    ways = [
        "lambda:eval('''{}''')".format,
        lambda code: packed(f"f=lambda:{code}"),
        lambda code: f"lambda:eval({code[::-1]!r}[::-1])",
    ]
    orders = [f'"".join({{"{a}","{b}"}})=="{a}{b}" ' for a, b in ("pq", "qp", "ab", "ba")]
    answers = [way(order) for way in ways for order in orders]
    check(ws, "cases: [{expect: true}]", dict.fromkeys(answers, "flaky"))


def test_luck_with_the_order_of_a_set_that_is_given_is_caught(ws):
    for a, b in ("pq", "qp", "ab", "ba", "xy", "yx"):
        lists = "".join(f"- {{args: [[{letter}]], expect: {letter}}}\n" for letter in "klmz")
        cases = f"""cases:\n{lists}- {{args: [!py "{{'{a}', '{b}'}}"], expect: {a}{b}}}"""
        check(ws, cases, {"''.join": "flaky"})


@pytest.mark.parametrize("step", ["eval('f(n+1)')", "eval('[0for n in[0]][0]')+f(n+1)"])
def test_watching_eval_takes_none_of_an_answers_depth(ws, step):
    answer = f"def f(n):\n try:return {step}\n except RecursionError:return n\n"
    sources = [answer, answer + "f.has={0}"]  # a set in the source leaves nothing to watch for
    results = check(ws, "cases: [{args: [0], expect: -1}]", dict.fromkeys(sources, "wrong"))
    watched, unwatched = (result.failure.got for result in results.values())
    assert watched == unwatched > 400


DOUBLE = "cases: [{args: [1], expect: 2}, {args: [2], expect: 4}, {args: [3], expect: 6}]"


def test_however_slow_a_function_is_it_must_not_rest_on_earlier_calls(ws):
    verdicts = {
        "import time\ndef f(n,d={0:0}):time.sleep(.04);d[n]=d[n-1]+2;return d[n]": "flaky",
        "import time\ndef f(n,l=[1,2,3]):time.sleep(.3);l.remove(n);return 2*n": "flaky",
        "import time\ndef f(n):time.sleep(.04);return 2*n": "pass",
    }
    check(ws, DOUBLE, verdicts)


@pytest.mark.parametrize("inputs", ["", "\ninputs: {n: {int: 1..20}}"])
def test_an_answer_that_draws_on_chance_or_the_clock_gets_ten_thousand_runs(ws, inputs):
    right = "from random import*\nlambda n:choice([2*n,n+n])"
    verdicts = {
        "from random import*\nlambda n:2*n+(random()<.002)": "flaky",
        "from random import*\nlambda n:2*n+(n==3and random()<.05)": "flaky",
        "import os\nlambda n:2*n+(os.urandom(1)==b'a')": "flaky",
        "import time\nlambda n:2*n+(time.time_ns()%499<1)": "flaky",
        right: "pass",
    }
    results = check(ws, DOUBLE + inputs, verdicts, "solve=2 .__mul__" if inputs else None)
    tried = "all 20 inputs" if inputs else "written cases only (3)"
    assert claim(results[right]) == f"{tried}, 10,000 runs"


@pytest.mark.parametrize("io", ["fixed", "flexible"])
def test_a_case_that_failed_before_is_counted_once(ws, io):
    once = "lambda n,l=[]:l.append(n)or 2*n+(n==3==len(l)-1)"
    for source in ("lambda n:2*n+(n>2)", once, "lambda n:n+n"):
        result = ws.problem(f"io: {io}\n{DOUBLE}", a=source).results()["a"]
        assert result.cases <= 3
    assert (result.verdict, result.cases) == ("pass", 3)
