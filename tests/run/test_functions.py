"""Functions in the languages that have a template. A run judges many, as tools start slowly."""

import pytest

from installed import need_command

TOOLS = {"rb": "ruby", "pl": "perl", "hs": "ghc", "c": "gcc", "R": "R"}
PROBLEMS = {
    "length": [(["abc"], 3), (["hello"], 5), ([""], 0)],
    "minus": [([5, 3], 2), ([1, 4], -3), ([7, 0], 7)],
    "total": [([[4, 1, 7]], 12), ([[9, 2]], 11), ([[5]], 5)],
    "doubled": [([[4, 0, 7]], [8, 0, 14]), ([[9]], [18]), ([[]], [])],
    "upper": [(["abc"], "ABC"), (["q"], "Q"), (["hello"], "HELLO")],
    "odd": [([1], True), ([4], False), ([7], True), ([10], False)],
    "half": [([1.0], 0.5), ([4.5], 2.25)],
    "count_up": [([1], [1]), ([3], [1, 2, 3])],
    "turned": [([[[1, 2, 3], [4, 5, 6]]], [[1, 4], [2, 5], [3, 6]]), ([[[1], [2]]], [[1, 2]])],
}
# A problem, an answer that passes, and its slips, which must not.
ANSWERS = {
    "rb": [
        ("length", "->s{s.size}", "->s{s.size+1}", "->s{s.size.times}"),
        ("minus", "def f(a,b)=a-b", "def f(a,b)=a+b"),
        ("minus", "->a{->b{a-b}}", "->a{->b{->c{a-b}}}"),
        ("total", "f=->a{a[0]?g[a]+f[a]:0}\ndef g()=->a{a.pop}"),
        ("total", "proc{_1.sum}", "proc{_1.max}"),
        ("doubled", "->a{a.map!{_1*2};p}", "->a{a.map{_1*2};p}"),
        ("upper", "->s{puts s.upcase}", "->s{p s.upcase,1}"),
        ("odd", "->n{n%2>0}", "->n{n}"),
        ("count_up", "->n{1..n}", "->n{0..n}"),
        ("length", "p gets.size"),
    ],
    "pl": [
        ("length", "sub{length pop}", "sub{length@_}"),
        ("minus", "sub f{$_[0]-pop}", "sub f{$_[0]+pop}"),
        ("total", "sub{eval join'+',@_}", "sub{join'',@_}"),
        ("doubled", "sub{map$_*2,@{+pop}}", "sub{map$_*2||(),@{+pop}}"),
        ("upper", "$f=sub{uc pop}", "$f=sub{ucfirst pop}"),
        ("odd", "sub{$_[0]%2==1}", "sub{$_[0]%2==2}"),
        ("count_up", "sub{1..pop}", "sub{pop}"),
    ],
    "hs": [
        ("length", "length", "length.words"),
        ("minus", "a%b=g a-b\ng x=x"),
        ("upper", "map toUpper\nimport Data.Char"),
        ("half", "(/2)"),
    ],
    "c": [
        ("length", "f(char*s){return strlen(s);}", "f(char*s){}", "f(s,n){return n;}"),
        ("minus", "f(a,b){b=a-b;}", "f(a,b,c){return a-b+c;}"),
        ("minus", "#define f(a,b)a-b"),
        ("total", "f(a,n)int*a;{return n--?*a+f(a+1,n):0;}", "f(a,n)int*a;{return*a+a[n-1];}"),
        ("doubled", "f(n,a)int*a;{for(;n--;)a[n]*=2;}", "f(n,a)int*a;{for(;--n>0;)a[n]*=2;}"),
        ("upper", "f(char*s){for(;*s;)*s++-=32;}", "f(char*s){*s-=32;}"),
        ("half", "float f(float x){return x/2;}", "f(float x){return x/2;}"),
        ("count_up", "f(n,o)int*o;{for(;n;n--)o[n-1]=n;}", "f(n,o)int*o;{for(n++;n;n--)o[n-1]=n;}"),
    ],
    "R": [
        ("length", "nchar"),
        ("minus", "`-`"),
        ("doubled", "\\(x)x*2", "\\(x)x[x>0]*2"),
        ("upper", "f=function(s,`+`=toupper)+s"),
        ("turned", "t"),
    ],
}


def write_problem(ws, name):
    cases = [{"args": args, "expect": expect} for args, expect in PROBLEMS[name]]
    ws.write(f"cases/{name}.yaml", f"io: flexible\ncases: {cases}")


@pytest.mark.parametrize("extension", ANSWERS)
def test_functions_pass_as_golfers_write_them_and_their_slips_do_not(ws, extension):
    need_command(TOOLS[extension])
    sources = {}
    for problem, *answers in ANSWERS[extension]:
        write_problem(ws, problem)
        for source in answers:
            file = f"golf/{problem}/a{len(sources)}.{extension}"
            ws.write(file, source)
            sources[file] = source
    passing = {sources[result.file] for result in ws.verify().results if result.verdict == "pass"}
    assert passing == {answer for _, answer, *_ in ANSWERS[extension]}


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
