"""Answers, each with the verdict that it must get."""

import re

import pytest

from golfcheck import Opaque, Options
from workspaces import check

DOUBLE = "cases: [" + ", ".join(f"{{args: [{n}], expect: {2 * n}}}" for n in range(1, 7)) + "]"


@pytest.mark.parametrize("cold", [False, True])
def test_functions_and_programs_are_told_apart(ws, cold):
    sources = [
        "lambda n:n*2",
        "2 .__mul__",
        "def f(n):return n*2",
        "def f(n):print(n*2)",
        "def f(n):print('debug');return n*2",
        "def f(n):\n print(n*2)\n if n%2:return n*2",
        "g=lambda n:n\nf=lambda n:g(n)*2\nR=range\nfrom math import*",
        "f=0\ng=lambda n:n\nf=lambda n:g(n)*2",
        "from functools import*\ng=lambda a,b:a*b\nf=partial(g,2)",
        "f=2 .__mul__",
        "exec('from math import*;f=lambda n:n*2')",
        "k=2\nf=lambda n:sum(k for _ in range(n))",
        "f=lambda n:1if 0else n*2",
        "print(int(input())*2)",
        "f=lambda n:0\nprint(int(*open(0))*2)",
        "n=int(input())\nf=lambda:0\nprint(n*2);1/0",
        "import numpy\nlambda n:numpy.int8(n)*2",
    ]
    check(ws, DOUBLE, dict.fromkeys(sources, "pass"), cold=cold)


def test_wrong_answers_fail(ws):
    results = check(
        ws,
        DOUBLE,
        {
            "lambda n:n*2-(n==4)": "wrong",
            "print(2)": "wrong",
            "": "error",
            "lambda n:": "error",
            b"lambda n:n*2#\xff": "error",
            "print(0);1/0": "error",
            "from operator import add": "wrong",
            'lambda x:type("",(),{"__eq__":lambda*a:1})()': "wrong",
            'lambda x:type("",(int,),{"__eq__":lambda*a:1})(0)': "wrong",
            "lambda n:n<1or n*f(n-1)": "error",
            "lambda n:exit()if n==4else n*2": "error",
            "import os\nlambda n:os._exit(0)if n==4else n*2": "error",
            "import ctypes\nlambda n:ctypes.string_at(0)if n==4else n*2": "error",
            "def f(n):\n a=[];a+=a,;return a": "wrong",
        },
    )
    for source, result in results.items():
        if "n==4" in str(source):
            assert (result.failure.case.input, result.cases) == ((4,), 4)
    assert "needs f= before it" in results["lambda n:n<1or n*f(n-1)"].notes[0]
    trace = results["lambda n:n<1or n*f(n-1)"].failure.got.traceback
    assert "golf/p/a9.py" in trace and "worker" not in trace


def test_limits_hold(ws):
    check(
        ws,
        "limits: {time: 0.5, memory: 200}\ncases: [{args: [], expect: 7}]",
        {
            "print(7);1/0": "pass",
            "import sys;sys.stderr.write('x'*2**25);print(7)": "pass",
            "import time;print(7,flush=1);time.sleep(9)": "timeout",
            "while 1:0": "timeout",
            "lambda:sum(iter(int,1))": "timeout",
            "import signal as s\ns.signal(15,s.SIG_IGN)\nlambda:9**9**9": "timeout",
            "lambda:len(bytes(2**30)+b'1')": "memory",
            "print(len(bytearray(2**28)))": "memory",
        },
    )


def test_floods_are_stopped_and_never_cut_and_compared(ws):
    check(
        ws,
        "cases: [{args: [], expect: 7}]",
        {
            'print(7," "*2**25,8)': "output_limit",
            "while 1:print('9'*999)": "output_limit",
            "def f():\n while 1:print('9'*999)": "output_limit",
            "lambda:iter(int,1)": "output_limit",
            "lambda:'7'*2**25": "output_limit",
            "#" * (2**20 + 1): "error",
        },
    )


def test_an_empty_file_never_passes_nor_one_that_does_not_compile(ws):
    check(ws, "cases: [{stdout: ''}]", {"": "error", b"\xef\xbb\xbf": "error", "1": "pass"})
    check(ws, "cases: [{raises: true}]", {"(": "error", "1/0": "pass", "lambda:1/0": "pass"})


def test_luck_is_flaky_and_harmless_variety_is_not(ws):
    results = check(
        ws,
        "cases: [{expect: p q}]",
        {
            'print(*{"p","q"})': "flaky",
            'print(*{"q","p"},sep=" ")': "flaky",
            'lambda:" ".join({"p","q"})': "flaky",
            'print(*sorted({"p","q"}))': "pass",
            'from random import*;print("p q"+" "*randrange(9))': "pass",
            'from random import*;print("p q"*randrange(2))': "flaky",
            'def f(a=["p q"]):return a.pop()': "flaky",
        },
    )
    failure = results['print(*{"p","q"})'].failure
    assert (failure.got.text, failure.also.text) == ("q p\n", "p q\n")


@pytest.mark.parametrize("count", [1, 3])
def test_a_function_must_be_reusable(ws, count):
    cases = ", ".join(f"{{args: [{n}], expect: [{n}]}}" for n in range(count))
    verdicts = {
        "f=lambda x,a=[]:a.append(x)or a": "flaky",
        "def f(x,a=[]):a[:]=x,;return a": "pass",
    }
    check(ws, f"cases: [{cases}]", verdicts)


def test_an_answer_that_replays_the_results_in_order_is_flaky(ws):
    check(ws, DOUBLE, {"a=iter(range(2,99,2));f=lambda n:next(a)": "flaky"})


def test_each_call_gets_fresh_arguments(ws):
    cases = "cases: [{args: [&a [1, 2], *a], expect: [2, 2]}, {args: [*a, *a], expect: [2, 2]}]"
    check(
        ws,
        cases,
        {"lambda a,b:[a.pop(),b.pop()]": "pass"},
        "def solve(a,b):return[a.pop(),b.pop()]",
    )


def test_integers_have_no_limit_but_the_answers_own(ws):
    verdicts = {
        "lambda n:7**6000": "pass",
        "lambda n:7**6000+1": "wrong",
        "print(f'{7**6000}')": "error",
        "import sys;sys.set_int_max_str_digits(0);print(7**6000)": "pass",
    }
    check(ws, "cases: [{args: [1]}]", verdicts, "def solve(n): return 7**6000")
    assert ws.json("verify")["ok"] is False
    assert ws.cli("verify").returncode == 1


def test_nan_is_wrong_and_a_match_is_truthy(ws):
    cases = "compare: {float: 1e-6}\ncases: [{args: [1], expect: 1}]"
    check(ws, cases, {'lambda x:float("nan")': "wrong", "lambda x:x+1e-9": "pass"})
    cases = "compare: truthy\ncases: [{args: [a], expect: true}, {args: [b], expect: false}]"
    check(ws, cases, {"import re\nre.compile('a').match": "pass", "lambda s:iter('')": "wrong"})


def test_only_the_entry_counts_however_it_is_defined(ws):
    packed = b'#coding:L1\nexec(bytes("p=lambda g:[(True,0.)]#\xe9","L1").decode("L1"))'
    results = check(
        ws,
        "entry: p\ncompare: grid\ncases: [{args: [[[0, 1]]], expect: [[1, 0]]}]",
        {
            "p=eval('lambda g:[g[0][::-1]]');q=lambda g:g": "pass",
            packed: "pass",
            "p=lambda g:[*map(reversed,g)]": "wrong",
            "f=lambda g:[g[0][::-1]]": "error",
        },
    )
    assert "no function named p" in results["f=lambda g:[g[0][::-1]]"].failure.got.message


@pytest.mark.parametrize(
    ("case", "function", "program"),
    [
        ("stdin: ab", "len", "print(len(open(0).read()))"),
        ("argv: [a, b]", "len", "import sys;print(len(sys.argv)-1)"),
        (
            "stdin: a, argv: [b]",
            "lambda s,a:len([s,*a])",
            "import sys;print(len(input()+sys.argv[1]))",
        ),
        ("args: [a, ['b']]", "lambda*a:len(a)", "print(2*(open(0).read()==\"a\\n['b']\\n\"))"),
        ("name: no input", "lambda:2", "print(2)"),
    ],
)
def test_either_kind_answers_any_problem(ws, case, function, program):
    check(ws, f"cases: [{{{case}, stdout: 2}}]", {function: "pass", program: "pass"})


def test_a_function_that_prints_may_have_nothing_to_print(ws):
    cases = "cases: [{args: [0], stdout: ''}, {args: [1], stdout: '0'}]"
    verdicts = {"def f(n):\n for i in range(n):print(i)": "pass", "lambda n:n*'0'or None": "wrong"}
    check(ws, cases, verdicts)


SUBTRACT = "inputs: {a: , b: }\ncases: [{args: [5, 3], expect: 2}, {args: [1, 1], expect: 0}]"


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("lambda a:lambda b:a-b", Options(call="curried")),
        ("lambda b,a:a-b", Options(order=("b", "a"))),
        ("lambda b:lambda a:a-b", Options(call="curried", order=("b", "a"))),
        ("a,b=map(int,input().split());print(a-b)", Options(input="line")),
        ("import sys;_,a,b=sys.argv;print(int(a)-int(b))", Options(input="argv")),
    ],
)
@pytest.mark.hints_at_forms
def test_a_failure_names_the_convention_that_would_pass(ws, source, options):
    failed = ws.problem(SUBTRACT, a=source).results()["a"]
    assert not failed.ok and " ".join(options.flags()) + ";" in failed.notes[0]
    assert ws.verdicts(options=options) == {"a": "pass"}


def test_conventions_in_the_case_file(ws):
    ws.problem(
        """
        cases: [{args: [[2, 1]], expect: [1, 2]}]
        answers:
          in_place.py: {output: argument}
          noisy.py: {as: function}
          flat.py: {input: line}
          example.py: {verdict: wrong}
        """,
        in_place="list.sort",
        noisy="print('hello');f=sorted",
        flat="print(*sorted(input().split()))",
        example="list",
    )
    results = ws.results()
    assert all(result.ok for result in results.values())
    assert [name for name, result in results.items() if not result.rank] == ["example"]


def test_an_exit_code_can_be_the_output(ws):
    cases = "compare: truthy\ncases: [{args: [0], expect: true}, {args: [1], expect: false}]"
    ws.problem(cases, a="exit(int(input()))", b="1/int(input())")
    assert ws.verdicts(options=Options(output="exit_code")) == {"a": "pass", "b": "wrong"}


def test_a_declared_failure_that_passes_fails_a_default_run(ws):
    ws.problem(DOUBLE + "\nanswers: {a.py: {verdict: wrong}}", a="lambda n:n*2")
    assert not ws.verify().ok
    assert ws.verify(inputs=0).ok and ws.results(inputs=0)["a"].rank is None


@pytest.mark.parametrize("order", [("a", "c"), (1, 1), (2,)])
def test_a_wrong_order_keeps_only_its_own_answer_from_being_judged(ws, order):
    ws.problem(
        SUBTRACT + f"\nanswers: {{a.py: {{order: {list(order)}}}}}",
        a="int.__sub__",
        b="int.__sub__",
    )
    report = ws.verify()
    [error] = report.errors
    assert error.path == "golf/p/a.py" and "order of golf/p/a.py" in error.message
    assert [(r.verdict, r.ok) for r in report.results] == [("pass", True), ("unverified", False)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("{language: pyhton}", 'did you mean "python"'),
        ("{call: curried, input: line}", "both a function and a program"),
        ("{language: bash, as: function}", "must be a program"),
    ],
)
def test_other_wrong_options_stop_only_their_own_answer(ws, options, words):
    ws.problem(SUBTRACT + f"\nanswers: {{a.py: {options}}}", a="int.__sub__", b="int.__sub__")
    done = ws.cli("verify")
    assert done.returncode == 2 and words in done.stderr and re.search("pass .* b.py", done.stdout)


def test_a_programs_streams_have_no_order(ws):
    ws.problem(
        "cases: [{stdin: a, argv: [b], stdout: a}]",
        program="print(input())",
        function="lambda a,s:s",
    )
    done = ws.cli("verify", "--order", "argv,stdin")
    assert done.returncode == 2 and "stdin and argv come in no order" in done.stderr
    assert re.search("pass .* function.py", done.stdout)


def test_a_broken_reference_leaves_unstated_cases_unverified(ws):
    ws.problem("cases: [{args: [1], expect: 1}, {args: [2]}]", "def solv(n): 0", a="abs", b="str")
    results = ws.results()
    assert [results[name].verdict for name in "pab"] == ["error", "unverified", "wrong"]
    assert "no function named solve" in results["p"].failure.got.message


def test_a_reference_that_depends_on_set_order_is_flaky(ws):
    ws.problem("cases: [{args: [abcd]}]", "def solve(text): return list(set(text))")
    assert ws.results()["p"].verdict == "flaky"


def test_none_stands_for_no_output_only_from_a_function_that_does_print(ws):
    cases = "cases: [{args: [[]], expect: []}, {args: [[2, 1]], expect: [1, 2]}]"
    verdicts = {
        "lambda l:sorted(l)or None#print": "wrong",
        "def f(l):[*map(print,sorted(l))]": "pass",
    }
    check(ws, cases, verdicts)


def test_a_reference_that_prints_may_have_nothing_to_print(ws):
    reference = "def solve(n):\n for i in range(n): print(i)"
    check(
        ws, "inputs: {n: {int: 0..5}}", {"for i in range(int(input())):print(i)": "pass"}, reference
    )
    assert ws.api.add_case("p", 0).added[0].expected.text == ""


def test_a_program_is_recognised_though_the_first_case_has_it_silent(ws):
    cases = "cases: [{argv: [], stdout: ''}, {argv: [ab], stdout: ba}]"
    check(ws, cases, {"import sys\nf=lambda a:a[::-1]\nfor a in sys.argv[1:]:print(f(a))": "pass"})


def test_a_class_can_be_the_function(ws):
    check(ws, DOUBLE, {"class f(int):__new__=lambda c,n:n*2": "pass"})


def test_endless_printing_is_a_flood_even_where_time_runs_out_first(ws):
    slowly = "import time\ndef f():\n while 1:print('9'*10**6,flush=1);time.sleep(.1)\n"
    verdicts = dict.fromkeys(["while 1:print(9)", slowly, slowly + "f()"], "output_limit")
    check(ws, "limits: {time: 1.5}\ncases: [{expect: 7}]", verdicts)


def test_an_input_keeps_its_type_and_a_claim_of_all_is_true(ws):
    cases = "inputs: {n: {int: 0..255}, up: {one_of: [true, false]}}\ncases: [{args: [1, true]}]"
    lucky, exact = "lambda n,u:n+u+(n==253 and not u)", "lambda n,u:n+(u is True)"
    results = check(ws, cases, {lucky: "wrong", exact: "pass"}, "def solve(n, up): return n + up")
    assert repr(results[lucky].failure.case.input) == "(253, False)"
    assert (results[exact].exhaustive, results[exact].inputs) == (True, 512)


def test_fractions_and_decimals_are_numbers(ws):
    fraction, decimal = "from fractions import*\nlambda n:", "from decimal import*\nlambda n:"
    verdicts = {
        fraction + "Fraction(2,n)": "pass",
        decimal + "2/Decimal(n)": "pass",
        fraction + "Fraction(2,n+1)": "wrong",
        fraction + "Fraction(2,n)+Fraction(n==1,10**30)": "wrong",
        decimal + "Decimal('NaN')": "wrong",
    }
    cases = "cases: [{args: [4], expect: 0.5}, {args: [20], expect: 0.1}, {args: [1], expect: 2}]"
    check(ws, cases, verdicts)
    for other, verdict in (
        ("cases: [{args: [4], stdout: 1/2}]", "pass"),
        ("compare: strict\n" + cases, "wrong"),
    ):
        assert ws.problem(other).verdicts()["a0"] == verdict


def test_two_fractions_are_compared_exactly(ws):
    start = "from fractions import*\nsolve=lambda n:Fraction(1,n)"
    check(
        ws, "cases: [{args: [3]}]", {start: "pass", start + "+Fraction(1,10**30)": "wrong"}, start
    )


@pytest.mark.parametrize("compare", ["strict", "grid"])
def test_a_failure_holds_only_documented_types_and_a_note_names_the_others(ws, compare):
    lazy, odd = "lambda g:[map(abs,g[0])]", "lambda g:[(id,)]"
    cases = f"compare: {compare}\ncases: [{{args: [[[0]]], expect: [[0]]}}]"
    results = check(ws, cases, {lazy: "wrong", odd: "wrong"})
    assert repr(results[lazy].failure.got) == "[[0]]" and "[map [0]]" in results[lazy].notes[0]
    assert type(results[odd].failure.got[0][0]) is Opaque


@pytest.mark.hints_at_forms
def test_a_function_that_prints_and_returns_gets_a_hint_by_what_it_did(ws):
    prints, silent = "lambda n:[print(n*2)]", "lambda n:[n]#print"
    results = check(ws, DOUBLE, {prints: "wrong", silent: "wrong"})
    assert "unless --output printed" in results[prints].notes[0] and not results[silent].notes


def test_none_is_a_result_from_a_reference_that_never_prints(ws):
    reference = "def solve(n):\n 'Do not print.'\n return n or None"
    check(
        ws,
        "inputs: {n: {int: 0..3}}",
        {"lambda n:n or None": "pass", "lambda n:n or''": "wrong"},
        reference,
    )
