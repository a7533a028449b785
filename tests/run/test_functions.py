"""Functions in the languages that have a template. A run judges many, as tools start slowly."""

import json

import pytest

from installed import need_command

TOOLS = {"rb": "ruby", "pl": "perl", "hs": "ghc", "c": "gcc", "R": "R", "js": "node"}
CC = ("gcc", "clang")
PROBLEMS = {
    "length": [(["abc"], 3), (["hello"], 5), ([""], 0)],
    "minus": [([5, 3], 2), ([1, 4], -3), ([7, 0], 7)],
    "total": [([[4, 1, 7]], 12), ([[9, 2]], 11), ([[5]], 5)],
    "doubled": [([[4, 0, 7]], [8, 0, 14]), ([[9]], [18]), ([[]], [])],
    "upper": [(["abc"], "ABC"), (["q"], "Q"), (["hello"], "HELLO")],
    "odd": [([1], True), ([4], False), ([7], True), ([10], False)],
    "half": [([1.0], 0.5), ([4.5], 2.25)],
    "count_up": [([1], [1]), ([3], [1, 2, 3])],
    "evens": [([[1, 2, 0, 4]], [2, 0, 4]), ([[1]], []), ([[6, 5]], [6])],
    "shifted": [([1, "abc"], "bcd"), ([2, "x"], "z")],
    "stars": [([1], "*"), ([3], "*\n**\n***")],
    "turned": [([[[1, 2, 3], [4, 5, 6]]], [[1, 4], [2, 5], [3, 6]]), ([[[1], [2]]], [[1, 2]])],
}
LENGTH = {"passing": "length_after"}
# A problem, the forms that are to be found, an answer that passes, and its slips in those forms.
ANSWERS = {
    "rb": [
        ("length", {}, "->s{s.size}", "->s{s.size.times}"),
        ("minus", {}, "def f(a,b)=g(a)-b\ndef g(x)=x"),
        ("minus", {"call": "curried"}, "->a{->b{a-b}}", "->a{->b{->c{a-b}}}"),
        ("doubled", {"output": "argument"}, "proc{_1.map!{|x|x*2};p}", "->a{a.map{_1*2};p}"),
        ("upper", {}, "->s{puts s.upcase}"),
        ("upper", {"gives": "repr"}, "p gets.chomp.upcase"),
        ("odd", {}, "->n{n%2>0}", "->n{n}"),
        ("count_up", {}, "->n{1..n}"),
    ],
    "pl": [
        ("length", {}, "sub{length pop}", "sub{length@_}"),
        ("minus", {}, "sub f{$_[0]-pop}"),
        ("total", {"call": "spread"}, "sub{eval join'+',@_}", "sub{join'',@_}"),
        ("doubled", {}, "sub{map$_*2,@{+pop}}", "sub{map$_*2||'',@{+pop}}"),
        ("upper", {}, "$f=sub{uc pop}"),
        ("odd", {}, "print<>%2==1"),
        ("count_up", {}, "sub{1..pop}", "sub{pop}"),
    ],
    "hs": [
        ("length", {}, "length"),
        ("total", {}, "(!0)\n[]!s=s\n(x:r)!s=r!(s+x)"),
        ("upper", {}, "map toUpper\nimport Data.Char"),
        ("minus", {}, "a%b=g a-b\ng x=x", "(a%b)c=a-b"),
    ],
    "c": [
        ("length", {}, "f(char*s){return strlen(s);}", "f(s,n){return n;}"),
        ("minus", {}, "f(a,b){b=a-b;}", "f(a,b,c){return a-b+c;}"),
        ("minus", {}, "#define f(a,b)a-b"),
        ("half", {}, "float f(float x){return x/2;}", "f(float x){return x/2;}"),
        # The slip reads one item too many.
        (
            "total",
            LENGTH,
            "f(a,n)int*a;{return n--?a[n]+f(a,n):0;}",
            "f(a,n)int*a;{return~n?a[n]+f(a,n-1):0;}",
        ),
        ("shifted", {"output": "argument"}, "f(n,s)char*s;{for(;*s;)*s+++=n;}"),
        (
            "evens",
            LENGTH | {"output": "resized"},
            "i,j;f(a,n)int*a;{for(i=j=0;i<n;i++)a[i]%2?:(a[j++]=a[i]);return j;}",
            "i,j;f(a,n)int*a;{for(i=j=0;i<n;i++)a[i]%2?:(a[j++]=a[i]);return n;}",
        ),
        (
            "count_up",
            {"output": "buffer"},
            "f(n,o)int*o;{for(;n;n--)o[n-1]=n;}",
            "f(n,o)int*o;{for(o[n]=0;n;n--)o[n-1]=n;}",
        ),
        ("upper", {"output": "buffer_first"}, "f(char*o,char*s){for(;*s;)*o++=*s++-32;}"),
    ],
    "R": [
        ("length", {}, "nchar"),
        ("minus", {}, "`-`"),
        ("doubled", {}, "\\(x)x*2", "\\(x)x[1:max(1,length(x))]*2"),
        ("stars", {"passing": "always_list", "gives": "lines"}, "f=\\(n,`/`=strrep)'*'/1:n"),
        ("turned", {}, "t"),
    ],
    "js": [
        ("total", {"passing": "empty_call"}, "a=>f=(i=0)=>a[i]?a[i]+f(i+1):0", "a=>12"),
        ("upper", {}, "alert(prompt().toUpperCase())"),
    ],
}


@pytest.mark.parametrize("extension", ANSWERS)
def test_functions_pass_as_golfers_write_them_and_their_slips_do_not(ws, extension):
    need_command(TOOLS[extension])
    due = {}
    for number, (problem, forms, answer, *slips) in enumerate(ANSWERS[extension]):
        cases = [{"args": args, "expect": expect} for args, expect in PROBLEMS[problem]]
        ws.write(f"cases/p{number}.yaml", f"io: flexible\ncases: {json.dumps(cases)}")
        ws.write(f"golf/p{number}.{extension}", answer)
        due[answer] = forms
        for slip in slips:  # which is spared the long search for other forms
            declared = {f"slip{number}.{extension}": forms}
            ws.write(f"cases/slip{number}.yaml", json.dumps({"cases": cases, "answers": declared}))
            ws.write(f"golf/slip{number}.{extension}", slip)
    report = ws.json("verify")
    assert not report["errors"]
    passing = [result for result in report["results"] if result["verdict"] == "pass"]
    assert {ws.read(result["file"]): result["convention"] or {} for result in passing} == due


@pytest.mark.parametrize(
    ("extension", "source"),
    [
        ("rb", "->n{n>700?0:2*n}"),
        ("pl", "sub{$_[0]>700?0:2*pop}"),
        ("hs", "f n|n>700=0|1>0=2*n"),
        ("c", "f(n){return n>700?*(int*)0:2*n;}"),
        ("R", "\\(n)2*n*(n<701)"),
    ],
)
def test_the_search_finds_the_smallest_input_that_a_function_fails(ws, extension, source):
    need_command(TOOLS[extension])
    ws.problem("inputs: {n: {int: 1..1000}}\ncases: [{args: [1], expect: 2}]", "solve=lambda n:2*n")
    ws.write(f"golf/p/a.{extension}", source)
    _, result = ws.json("verify")["results"]
    assert result["failure"]["args"] == [701]


def test_run_and_post_take_a_function(ws):
    ws.problem("cases: [{args: [1], expect: 2}, {args: [2], expect: 4}]")
    file = ws.write("golf/p.pl", "sub{2*pop()%100}")
    assert "42" in ws.cli("run", "p", file, "21").stdout
    assert "# Perl 5, 16 bytes" in ws.cli("post", "p", file).stdout


@pytest.mark.parametrize(
    ("tool", "file", "source", "cause"),
    [
        ("perl", "a.pl", "use No::Such;sub{pop}", "it needs No/Such"),
        ("ruby", "a.rb", "require'no_such';->n{n}", "it needs no_such"),
        ("R", "a.R", "nosuch::f(n)", "it needs nosuch"),
        ("ghc", "a.hs", "p!v=[i|(i,x)<-zip[0..]v,p x]", "cannot call a function of its type"),
        ("g++", "a.cpp", "[](int n){return n;}", "--footer"),
        ("lua", "a.lua", "function f(n)return n end", "--footer"),
    ],
)
def test_an_answer_that_lacks_a_library_or_a_caller_is_not_blamed(ws, tool, file, source, cause):
    need_command(tool)
    ws.problem("cases: [{args: [1], expect: 1}]").write(f"golf/p/{file}", source)
    result = ws.results()[file]
    assert result.verdict == "unverified"
    assert cause in result.notes[0]


def test_quotes_that_the_task_is_to_remove_are_not_overlooked(ws):
    need_command("ruby")
    cases = """[{args: ['"ab"'], expect: AB}, {args: ['"c"'], expect: C}]"""
    ws.problem(f"io: flexible\ncases: {cases}").write("golf/p.rb", "puts gets.upcase")
    assert ws.verdicts() == {"p.rb": "wrong"}


def test_clang_takes_what_gcc_refuses(ws):
    need_command("clang")
    ws.write("tests.txt", "[4, 1] -> 4\n[9, 2] -> 9\n")
    ws.write("a.md", "".join(f"# C ({cc}), 18 bytes\n\n    f(*a){{return*a;}}\n\n" for cc in CC))
    results = ws.json("verify", "tests.txt", "a.md")["results"]
    assert {r["language"]: r["verdict"] for r in results} == {"c": "error", "clang": "pass"}
    assert "function.c" not in json.dumps(results)


def test_a_macro_that_expands_to_too_much_code_is_refused(ws):
    ws.problem("cases: [{args: [1], expect: 1}]")
    ws.write("golf/p.c", "#define A(x)x x x x x x x x x x\nf(n){A(A(A(A(n+0;))))return n;}")
    result = ws.results()["p.c"]
    assert result.verdict == "unverified"
    assert "20,000 characters" in result.notes[0]


def test_functions_give_the_terms_of_a_sequence(ws):
    need_command("ruby")
    cases = ", ".join(f"{{args: [{n}], expect: {n * n}}}" for n in (1, 2, 3, 4))
    ws.problem(f"sequence: true\ncases: [{cases}]")
    ws.write("golf/p/endless.rb", "->{(1..).lazy.map{_1**2}}")
    ws.write("golf/p/from_0.c", "f(n){return~n*~n;}")
    assert set(ws.verdicts().values()) == {"pass"}


def test_a_function_must_work_more_than_once(ws):
    need_command("ruby")
    ws.problem("cases: [{args: [1], expect: 1}, {args: [2], expect: 3}]")
    ws.write("golf/p/a.rb", "s=0;->n{s+=n}")
    ws.write("golf/p/a.c", "s;f(n){return s+=n;}")
    ws.write("golf/p/a.pl", "sub{$s+=pop}")
    assert set(ws.verdicts().values()) == {"flaky"}


def test_functions_and_their_compilers_cannot_read_the_workspace(ws):
    need_command("ruby")
    secret = ws.write("cases/secret", "3")
    ws.problem("cases: [{args: [1], expect: 3}]")
    ws.write("golf/p/a.rb", f"->n{{File.read('{secret}').to_i}}")
    ws.write("golf/p/a.pl", f"sub{{open F,'{secret}';0+<F>}}")
    ws.write("golf/p/a.c", f'f(n){{return\n#include"{secret}"\n;}}')
    assert "pass" not in ws.verdicts().values()
    assert set(ws.verdicts(sandbox="off").values()) == {"pass"}
