"""`io: flexible`, and the options that it chooses among."""

import json

import pytest

import golfcheck
from golfcheck import Options
from installed import need_command
from workspaces import check

pytestmark = pytest.mark.hints_at_forms

COMMON = """
    io: flexible
    cases:
      - {args: [kitten, sit], expect: itt}
      - {args: [abc, cab], expect: abc}
      - {args: [golf, flog], expect: golf}
      - {args: [mast, a], expect: a}
      - {args: [xyz, q], expect: ""}
      - {args: [banana, nab], expect: banana}
    """


def conventions(results):
    return {source: given(result.options) for source, result in results.items()}


def given(options):
    return {name: value for name, value in vars(options).items() if value}


def flexible(cases, **keys):
    """A case file, from pairs of one argument and its result."""
    written = [{"args": [argument], "expect": result} for argument, result in cases]
    return json.dumps({"io": "flexible", "cases": written, **keys})


def test_a_function_is_given_the_forms_that_it_takes(ws):
    forms = {
        "lambda a,b:''.join(c for c in a if c in b)": {},
        "lambda a,b:[c for c in a if c in b]": {"gives": "chars"},
        "lambda b,a:''.join(c for c in a if c in b)": {"order": (2, 1)},
        "lambda a:lambda b:''.join(c for c in a+[]if c in b+[])": {
            "call": "curried",
            "takes": ("chars", "chars"),
        },
        "lambda a,b:[c for c in a if c+0 in b]": {"takes": ("codes", "codes"), "gives": "codes"},
        "lambda a,b:a.translate(None,a.translate(None,b))": {
            "takes": ("bytes", "bytes"),
            "gives": "codes",
        },
        "lambda l:''.join(c for c in l[0]if c in l[1])": {"call": "list"},
    }
    assert conventions(check(ws, COMMON, dict.fromkeys(forms, "pass"))) == forms


def test_a_program_is_given_the_forms_that_it_takes(ws):
    body = "print(*[c for c in a if c in b],sep='')"
    forms = {
        f"a,b=input().split();{body}": {"input": "line"},
        f"b,a=input().split(',');{body}": {"input": "line", "separator": ",", "order": (2, 1)},
        f"import sys;_,a,b=sys.argv;{body}": {"input": "argv"},
        f"a,b=eval(input());{body}": {"call": "list"},
        "a=input();b=input();print([c for c in a if c in b])": {"gives": "chars"},
    }
    assert conventions(check(ws, COMMON, dict.fromkeys(forms, "pass"))) == forms


def test_javascript_may_be_curried_and_take_characters_or_bigints(ws):
    need_command("node")
    ws.problem(COMMON).write("golf/p/a.js", "a=>b=>a.filter(c=>b.includes(c))")
    ws.problem("io: flexible\ncases: [{args: [40], expect: 12157665459056928801}]", name="q")
    ws.write("golf/q/b.js", "n=>3n**n")
    results = ws.results()
    assert results["a.js"].verdict == results["b.js"].verdict == "pass"
    assert results["a.js"].options.call == "curried" and results["a.js"].options.gives == "chars"
    assert results["b.js"].options.takes == ("bigint",)


def test_no_form_negates_reverses_sorts_adds_one_or_is_mixed_with_another(ws):
    right = "[c for c in a if c in b]"
    wrong = [
        f"lambda a,b:{right}[::-1]",
        f"lambda a,b:sorted({right})",
        f"lambda a,b:[ord(c)+1for c in{right}]",
        f"lambda a,b:{right}or''",
        f"lambda a,b:{right}if a<'c'else''.join({right})",
    ]
    check(ws, COMMON, dict.fromkeys(wrong, "wrong"))


ODD = "io: flexible\ncompare: truthy\ncases:\n" + "".join(
    f"- {{args: [{n}], expect: {n % 2 == 1}}}\n" for n in (1, 2, 3, 10, 15, 22, 37, 44)
)


def test_an_error_may_mean_false_but_never_true(ws):
    verdicts = {
        "lambda n:1/(n%2)": "pass",
        "def f(n):assert n%2": "pass",
        "1/(int(input())%2)": "pass",
        "lambda n:1/(~n%2)": "error",
        "exit(int(input())%2)": "error",
        "lambda n:n%2<1": "wrong",
        "lambda n:n%2and 1/n or n>9and 1/0": "wrong",
    }
    forms = list(conventions(check(ws, ODD, verdicts)).values())
    assert forms[:3] == [{"output": "raises"}, {"output": "raises"}, {"output": "exit_code"}]


def test_cases_of_one_truth_do_not_let_any_answer_in(ws):
    cases = "io: flexible\ncompare: truthy\ncases: [{args: [1], expect: true}]"
    check(ws, cases, {"lambda n:0": "wrong", "print(0)": "wrong"})


@pytest.mark.parametrize(
    ("cases", "forms"),
    [
        (
            [(123, 6), (90, 9), (7, 7), (41, 5)],
            {
                "sum": {"takes": ("digits",)},
                "lambda s:sum(map(int,s+''))": {"takes": ("text",)},
                "lambda n:str(sum(map(int,str(n))))": {"gives": "text"},
                "lambda n:'1'*sum(map(int,str(n)))": {"gives": "unary"},
                "exit(sum(map(int,input())))": {"output": "status"},
            },
        ),
        (
            [([3, 1, 2], [1, 2, 3]), ([20, 10, 7], [7, 10, 20])],
            {
                "list.sort": {"output": "argument"},
                "lambda a,b,c:sorted([a,b,c])": {"call": "spread"},
                "print(*sorted(eval(input())),sep=',')": {},
                "print(sorted(map(int,open(0))))": {"takes": ("lines",)},
                "lambda l:' '.join(map(str,sorted(l)))": {"gives": "words"},
            },
        ),
        (
            [([[1, 2], [3, 4]], [[1, 3], [2, 4]]), ([[5, 60]], [[5], [60]])],
            {"for r in zip(*eval(input())):print(*r)": {}},
        ),
        (
            [("ab\ncd", "ac\nbd"), ("xyz", "x\ny\nz")],
            {
                "lambda g:[*zip(*g)]if g[0]+[]else 0": {"takes": ("rows",), "gives": "rows"},
                "lambda g:map(''.join,zip(*g))": {"takes": ("lines",), "gives": "lines"},
            },
        ),
    ],
)
def test_numbers_lists_and_grids_have_their_forms(ws, cases, forms):
    assert conventions(check(ws, flexible(cases), dict.fromkeys(forms, "pass"))) == forms


def test_the_convention_must_also_fit_every_generated_input(ws):
    """The written cases cannot tell one order from the other."""
    cases = """
        io: flexible
        inputs: {a: {int: 0..9}, b: {int: 0..9}}
        cases: [{args: [2, 4], expect: 16}, {args: [3, 3], expect: 27}]
        """
    verdicts = {"lambda b,a:a**b": "pass", "lambda b,a:a**b if a<7else b**a": "wrong"}
    swapped, _ = check(ws, cases, verdicts, "solve=pow").values()
    assert swapped.options.order == ("b", "a") and swapped.exhaustive


def test_an_input_that_its_form_cannot_hold_fails_the_answer(ws):
    cases = "io: flexible\ninputs: {n: {int: -9..99}}\ncases: [{args: [12], expect: 3}]"
    reference = "solve=lambda n:sum(map(int,str(abs(n))))"
    [result] = check(ws, cases, {"sum": "wrong"}, reference).values()
    assert result.failure.case.input == (-1,)


def test_a_fault_is_shown_under_the_convention_that_the_answer_plainly_means(ws):
    source = "lambda a:lambda b:''.join(c for c in a if c in b and c!='m'!=b[-1]!='q')or'?'"
    [result] = check(ws, COMMON, {source: "wrong"}).values()
    assert result.options.call == "curried" and result.failure.got == "?"


def test_where_forms_are_fixed_the_search_gives_a_hint(ws):
    source = "lambda a:lambda b:[c for c in a if c in b]"
    [result] = check(ws, COMMON.replace("flexible", "fixed"), {source: "error"}).values()
    assert "--call curried --gives chars" in result.notes[0]
    options = Options(call="curried", gives="chars")
    assert ws.verify(options=options).ok


def test_a_header_and_a_footer_run_but_are_not_counted(ws):
    need_command("gcc")
    ws.problem(
        """
        cases: [{args: [3], expect: 6}]
        answers:
          a.c: {footer: 'main(n){scanf("%d",&n);printf("%d",f(n));}'}
          b.py: {header: 'f=\\'}
        """,
        b="lambda n:n and f(n-1)+2",
    )
    ws.write("golf/p/a.c", "f(n){return n*2;}")
    results = ws.results()
    assert [(r.verdict, r.bytes) for r in results.values()] == [("pass", 17), ("pass", 23)]


def test_a_mistake_in_the_format_is_shown_on_a_written_case(ws):
    cases = """
        inputs: {s: {text: ab, length: 0..4}}
        cases: [{args: [ab], expect: ba}, {args: [aab], expect: baa}]
        """
    [result] = check(
        ws, cases, {"lambda s:s[::-1]+' '": "wrong"}, "solve=lambda s:s[::-1]"
    ).values()
    assert result.failure.case.input == ("ab",)


def test_a_failure_says_what_happened_and_not_just_true(ws):
    ws.problem(
        """
        compare: truthy
        cases: [{args: [1], expect: false}]
        answers: {b.py: {output: exit_code}}
        """,
        a="lambda a:lambda b:a<b",
        b="input()",
    )
    got = {name: result.failure.got.text for name, result in ws.results().items()}
    assert got == {"a": "<a function, not called>", "b": "exit status 0, which means true"}


@pytest.mark.parametrize(
    ("results", "source", "flag"),
    [
        ([True, False, True, False], "lambda n:n%2<1", "--compare two_values"),
        ([[1, 2], [2, 3], [3, 4]], "lambda n:[n+1,n]", "--compare unordered"),
        ([1, 4, 9, 16], "lambda n:-~n*-~n", "--sequence"),
    ],
)
def test_a_liberty_that_only_the_challenge_can_grant_is_a_hint(ws, results, source, flag):
    [result] = check(ws, flexible(enumerate(results, 1)), {source: "wrong"}).values()
    assert flag in result.notes[0]


LAST = [("abc", "c"), ("hello", "o"), ("zq", "q")]
SECOND = [("abc", "b"), ("hello", "e"), ("zq", "q")]
LAST_ITEM = [([4, 1, 7], 7), ([9, 2], 2)]
PRIMES = [(n, n < 10) for n in (2, 3, 5, 7, 10, 15, 21, 100)]
COUNTING = [(2, "0\n1"), (3, "0\n1\n2")]


@pytest.mark.parametrize(
    ("cases", "slips"),
    [
        (LAST, ["lambda s:s[-2]", "print(input()[-2])", "print(input()[-3])"]),
        (SECOND, ["lambda s:s[2]", "print(input()[2])"]),
        (LAST_ITEM, ["lambda l:l[-2]"]),
        ([([4, 1, 7], 1), ([9, 2], 2)], ["lambda l:l[2]", "lambda l:l[4]"]),
        (PRIMES, ["lambda n:0", "print(0)", "abs"]),
        ([("a b c", 3), ("to be", 2)], ["len"]),
    ],
)
def test_a_form_adds_no_quotes_brackets_or_separators_and_raises_no_error(ws, cases, slips):
    ws.problem(flexible(cases), **{f"a{n}": slip for n, slip in enumerate(slips)})
    assert set(ws.verdicts().values()) <= {"wrong", "error"}


def test_javascript_is_not_rescued_by_the_arguments_that_it_drops_or_is_not_curried_for(ws):
    need_command("node")
    ws.problem(flexible(SECOND), name="second").write("golf/second/a.js", "s=>s[2]")
    ws.problem(flexible([([4, 1, 7], 4), ([9, 2], 9)]), name="first")
    ws.write("golf/first/b.js", "l=>l")
    ws.write("golf/first/rest.js", "(a,...b)=>a")
    small = [{"args": [n, 0], "expect": n < 3} for n in (1, 2, 3, 4)]
    ws.problem(json.dumps({"io": "flexible", "cases": small}), name="small")
    ws.write("golf/small/c.js", "a=>a<3?Math.abs:0")
    assert [name for name, verdict in ws.verdicts().items() if verdict == "pass"] == ["rest.js"]


def test_a_form_that_is_not_found_unaided_is_a_hint_and_is_obeyed_once_named(ws):
    [result] = check(ws, flexible(LAST_ITEM), {"lambda l:l[-2]": "wrong"}).values()
    assert "--takes repr --gives text" in result.notes[0]
    assert ws.verify(options=Options(takes=("repr",), gives="text")).ok
    ws.problem(flexible(LAST), a0="lambda s:s[-2]")
    assert ws.verify(options=Options(call="line", takes=("bytes",))).ok


def test_a_wrong_number_of_arguments_is_no_error_of_the_answer(ws):
    cases = "cases: [{args: [1], expect: 1}, {args: [1, 2], raises: true}]"
    check(ws, cases, {"lambda n:n": "error", "abs": "error", "lambda*a:abs(*a)": "pass"})


def test_a_function_gets_a_list_as_text_only_as_the_challenge_writes_it(ws):
    cases = [([10, 2, 3], 15), ([40, 5], 45)]
    spaced, commas = "lambda s:sum(map(int,s.split()))", "lambda s:sum(eval(s))"
    check(ws, flexible(cases), {spaced: "error", commas: "error"})
    check(ws, flexible(cases, separator=" "), {spaced: "pass", commas: "error"})
    check(ws, flexible(cases, separator=","), {spaced: "error", commas: "pass"})


def test_a_program_that_evaluates_its_line_takes_a_literal(ws):
    forms = {
        "print(eval(input()).pop())": {"takes": ("chars",)},
        "print((eval(input())+'')[-1])": {"takes": ("repr",)},
    }
    assert conventions(check(ws, flexible(LAST), dict.fromkeys(forms, "pass"))) == forms


def test_a_function_may_print_its_output_and_then_return_something_else_or_raise(ws):
    sources = ["lambda n:[print(i)for i in range(n)]", "lambda n:[*map(print,range(n))]+1"]
    results = check(ws, flexible(COUNTING), dict.fromkeys(sources, "pass"))
    assert {result.options.output for result in results.values()} == {"printed"}
    ws.problem(flexible([*COUNTING, (0, "")]), name="q", a=sources[0], silent="lambda n:[n]")
    assert ws.verdicts("q") == {"a": "pass", "silent": "wrong"}


def test_javascript_may_print_its_output_and_then_return_something_else_or_throw(ws):
    need_command("node")
    ws.problem(flexible(COUNTING)).write("golf/p/a.js", "f=n=>n--&&f(n)|print(n)")
    ws.write("golf/p/b.js", "f=(n,i=0)=>i<n?f(n,i+1,print(i)):crash")
    assert [(r.verdict, r.options.output) for r in ws.verify().results] == [("pass", "printed")] * 2


def test_a_program_may_want_no_final_newline(ws):
    source = "print(len(open(0).read()))"
    by_arguments = flexible([("abc", 3), ("hello", 5)])
    by_stdin = 'io: flexible\ncases: [{stdin: "abc\\n", stdout: "3"}, {stdin: "a\\n", stdout: "1"}]'
    for cases in (by_arguments, by_stdin):
        assert conventions(check(ws, cases, {source: "pass"})) == {source: {"input": "no_newline"}}


def test_another_index_is_found_only_where_the_challenge_allows_it_and_is_0_or_1(ws):
    squares = [(1, 1), (2, 4), (3, 9), (7, 49)]
    verdicts = {"lambda n:-~n*-~n": "pass", "lambda n:~-n*~-n": "wrong", "lambda n:n*n-1": "wrong"}
    check(ws, flexible(squares, index="any"), verdicts)
    places = [([5, 9, 2], 1), ([8, 3], 0), ([1, 2, 3], 2)]
    from_1 = "lambda l:l.index(max(l))+1"
    verdicts = {from_1: "pass", from_1 + "+1": "wrong", from_1 + "-2": "wrong"}
    check(ws, flexible(places, index="any"), verdicts)
    results = check(ws, flexible(places), dict.fromkeys(verdicts, "wrong"))
    assert "--gives from_1" in results[from_1].notes[-1]


def check_forms(ws, cases, forms):
    """`forms` maps each source to the forms that it passes with, or to None if it is wrong."""
    verdicts = {source: "wrong" if form is None else "pass" for source, form in forms.items()}
    found = conventions(check(ws, flexible(cases), verdicts))
    assert {s: found[s] for s in forms if forms[s]} == {s: f for s, f in forms.items() if f}


def test_a_returned_picture_may_be_padded_as_a_printed_one_may(ws):
    cases = [(1, "*"), (2, "*\n**"), (3, "*\n**\n***")]
    rows = "[('*'*-~i).ljust(n)for i in range(n)]"
    forms = {
        "f=lambda n:n*'*'and f(n-1)+n*'*'+'\\n'": {"output": "padded"},
        f"lambda n:{rows}": {"output": "padded", "gives": "lines"},
        f"lambda n:[*map(list,{rows})]": {"output": "padded", "gives": "rows"},
        "lambda n:'\\n'.join('*'*i for i in range(n+1))": None,
    }
    check_forms(ws, cases, forms)


def test_padding_is_not_overlooked_where_it_is_the_challenge(ws):
    cases = [("a \nB", "a\nb"), ("C\nd  ", "c\nd"), ("e\nf", "e\nf")]
    check_forms(ws, cases, {"lambda s:s.lower()": None})


def test_a_set_is_given_to_an_answer_that_needs_one_but_not_for_its_order(ws):
    cases = [([4, 1, 7], 1), ([6, 2], 2), ([5, 7, 3], 3)]
    forms = {
        "lambda s:min(s|{9})": {"takes": ("set",)},
        "lambda l:min(l+(9,))": {"takes": ("tuples",)},
        "lambda l:list(l)[0]": None,
    }
    check_forms(ws, cases, forms)


def test_the_lines_of_a_text_may_be_the_arguments(ws):
    cases = [("ab\n2", "abab"), ("c\n3", "ccc"), ("x y\n1", "x y")]
    check_forms(ws, cases, {"lambda s,n:s*n": {"call": "spread"}, "lambda s,n:s*2": None})


def test_an_answer_that_cannot_be_judged_is_told_what_would_let_it_be(ws):
    ws.write("t.txt", "4 -> 2\n7 -> 3\n")
    advice = {
        "lambda k,n:n//k": "--given VALUE",
        "lambda m:m.shape": "--header and --footer",
        "import no_such_module;print(2)": "install no_such_module",
    }
    words = [word for source in advice for word in ("-e", source)]
    results = sorted(ws.json("verify", "t.txt", *words)["results"], key=lambda r: r["file"])
    for result, words in zip(results, advice.values(), strict=True):
        assert words in result["notes"][0]
    assert ws.cli("verify", "t.txt", "-e", "lambda k,n:n//k", "--given", "2").returncode == 0


def test_a_time_may_be_taken_as_its_numbers(ws):
    cases = [("06:32", 392), ("0:05", 5), ("12:00", 720)]
    forms = {
        "lambda h,m:h*60+m": {"call": "spread"},
        "lambda t:t[0]*60+t[1]": {"takes": ("fields",)},
        "lambda h,m:h*60-m": None,
    }
    check_forms(ws, cases, forms)


def test_a_fraction_may_be_given_as_its_two_numbers_but_is_not_reduced(ws):
    cases = [(2, "1"), (3, "3/2"), (5, "5/2"), (4, "2")]
    forms = {
        "lambda n:[[n//2,1],[n,2]][n%2]": {"gives": "fraction"},
        "from fractions import*;f=lambda n:Fraction(n,2)": {"gives": "fraction"},
        "lambda n:[n,2]": None,
    }
    check_forms(ws, cases, forms)


def test_a_column_may_be_taken_as_its_numbers(ws):
    cases = [("1\n20", 21), ("3\n4\n5", 12)]
    check_forms(ws, cases, {"lambda l:sum(l)": {"takes": ("column",)}})


def test_no_spelling_lets_in_a_type_that_the_comparison_rules_out(ws):
    check(ws, flexible([([[1]], [[2]])], compare="grid"), {"lambda g:iter([[2]])": "wrong"})


def test_points_may_be_complex_numbers(ws):
    cases = [([1, 2], [-2, 1]), ([0, 5], [-5, 0]), ([3, -4], [4, 3])]
    forms = {"lambda z:z*1j": {"takes": ("complex",), "gives": "complex"}, "lambda z:z/1j": None}
    check_forms(ws, cases, forms)


def test_a_list_may_stand_for_text_with_commas_and_mix_numbers_with_numerals(ws):
    cases = [(1, "a"), (2, "a, b"), (3, "a, b, c")]
    check_forms(ws, cases, {"lambda n:[*'abc'[:n]]": {"gives": "items"}})
    cases = [(1, [1]), (2, [1, 12]), (3, [1, 12, 23])]
    forms = {
        "lambda n:[1]+[f'{i}{i+1}'for i in range(1,n)]": {"gives": "mixed"},
        "f=lambda n:n<2and 1or f'{f(n-1)} {n-1}{n}'": {"gives": "words"},
    }
    check_forms(ws, cases, forms)


def test_an_answer_that_is_right_on_some_case_is_not_said_to_be_wrong_on_every_one(ws):
    cases = flexible([(n, n + 1) for n in range(1, 10)], inputs={"n": {"int": "1..20"}})
    ws.problem(cases, "solve=lambda n:n+1", a="lambda n:n+(n>8)", b="lambda n:n")
    notes = {name: " ".join(result.notes) for name, result in ws.results().items()}
    assert "every written case" in notes["b"] and "every written case" not in notes["a"]


@pytest.mark.parametrize(
    ("cases", "language", "slip", "right"),
    [
        (
            "1, 2 -> true\n2, 1 -> false\n3, 3 -> false\n10, 20 -> true",
            "python",
            "lambda a,b:a<=b",
            "lambda a,b:len(a)<len(b)",
        ),
        (
            "[3,1,2] -> [1,2,3]\n[10,9,1] -> [1,9,10]",
            "javascript",
            "a=>a.sort()",
            "a=>a.sort((x,y)=>x.length-y.length)",
        ),
        (
            "123 -> 321\n120 -> 21\n1000 -> 1",
            "python",
            "lambda s:s[::-1]",
            "lambda s:s[::-1].lstrip('0')",
        ),
        (
            "3.14159 -> 3.14\n2.71828 -> 2.72\n9.8765 -> 9.88",
            "python",
            "lambda x:round(x,3)",
            "lambda x:round(x,2)",
        ),
        (
            "Halve it, and round the result to 1 decimal place.\n\n"
            "Tests\n0.5 -> 0.2\n0.26 -> 0.1\n7.7 -> 3.9",
            "python",
            "lambda x:x/2",
            "lambda x:round(x/2,1)",
        ),
        (
            '"a", 3 -> "a  "\n"ab", 5 -> "ab   "',
            "python",
            "print(input())",
            "print(input().ljust(int(input())))",
        ),
        (
            '" a " -> "a"\n"b  " -> "b"\n"  c" -> "c"',
            "python",
            "print(input().lstrip())",
            "print(input().strip())",
        ),
        (
            '[1,2] -> "1, 2"\n[1,2,3] -> "1, 2, 3"',
            "python",
            "lambda a:print(*a)",
            "lambda a:str(a)[1:-1]",
        ),
        ("1 -> false\n2 -> true", "r", "c(scan()%%2<1,T)", "scan()%%2<1"),
        (
            "1.10 -> 1.11\n1.9 -> 1.10\n2.0 -> 2.1",
            "python",
            "lambda s:s[:2]+'1'",
            "lambda s:s[:2]+str(int(s[2:])+1)",
        ),
        (
            "Sort the words by length. Words of equal length may be output in any order.\n\n"
            'Tests\n["ccc","a","bb"] -> ["a","bb","ccc"]\n["xy","z"] -> ["z","xy"]',
            "python",
            "lambda a:a[::-1]",
            "lambda a:sorted(a,key=len)",
        ),
        (
            "List its digits. You can't output them in any order you like.\n\n"
            "Tests\n12 -> [1,2]\n305 -> [3,0,5]",
            "python",
            "lambda n:sorted(map(int,str(n)))",
            "lambda n:[*map(int,str(n))]",
        ),
        (
            "3 -> 0.33\n1000 -> 0.001\n10000 -> 0.0001",
            "python",
            "lambda n:round(1/n,2)",
            "lambda n:1/n",
        ),
        (
            "5 -> 120\n20 -> 2.43e18",
            "python",
            "lambda n:[121,2.43e18][n>5]",
            "f=lambda n:n<1or n*f(n-1)",
        ),
        (
            "1000 -> 1,000\n999 -> 999\n1234567 -> 1,234,567",
            "python",
            "lambda n:n",
            "lambda n:f'{n:,}'",
        ),
        ("1.5 -> 1.50\n2 -> 2.00\n3.25 -> 3.25", "python", "lambda n:n", "lambda n:'%.2f'%n"),
        (
            "Average the readings that are within 0.1 of the first one.\n\n"
            "Tests\n[1.0,1.05] -> 1.025\n[3.0,2.95] -> 2.975",
            "python",
            "lambda a:a[0]",
            "lambda a:sum(a)/2",
        ),
        (
            "1 -> [0, 1]\n2 -> [00, 01, 11, 10]",
            "python",
            "lambda n:[f'{i:0{n}b}'for i in range(2**n)]",
            "lambda n:[f'{i^i//2:0{n}b}'for i in range(2**n)]",
        ),
        (
            "Find the first zero, 0- or 1-indexed, or give -1.\n\n"
            "Tests\n[0,1] -> 0\n[1,0] -> 1\n[1] -> -1",
            "python",
            "lambda a:a.index(0)+2if 0in a else-1",
            "lambda a:a.index(0)+1if 0in a else-1",
        ),
        (
            "[1,2,3], 1 -> 2\n[5], 7 -> 0\n[8,7,9,8], 7 -> 3",
            "python",
            "lambda n,*a:sum(x>=n for x in a)",
            "lambda n,*a:sum(x>n for x in a)",
        ),
        (
            "Draw a triangle that leans to the right.\n\nn = 1:\n#\n\nn = 3:\n  #\n ##\n###",
            "r",
            "\\(n)ifelse(outer(1:n,1:n,'<='),'#',' ')",
            "\\(n)ifelse(outer(1:n,1:n,'+')>n,'#',' ')",
        ),
        ('1 -> "#"\n2 -> "#\\n##"', "r", "strrep('#',scan():1)", "strrep('#',1:scan())"),
    ],
)
def test_no_form_or_liberty_forgives_the_slip_that_the_cases_are_there_for(
    here, cases, language, slip, right
):
    need_command({"javascript": "node", "r": "R"}.get(language, "sh"))
    options = golfcheck.Options(language=language)
    report = golfcheck.open_challenge(text=cases).verify(code=[slip, right], options=options)
    assert [result.source.decode() for result in report.results if result.ok] == [right]


def test_floats_for_integers_are_only_a_hint(ws):
    need_command("ruby")
    ws.problem("cases: [{args: [[1, 2]], expect: 1.5}, {args: [[5]], expect: 5}]")
    ws.write("golf/p/a.rb", "->a{a.sum/a.size}")
    [result] = ws.verify().results
    assert result.verdict == "wrong" and "--takes floats" in result.notes[0]
