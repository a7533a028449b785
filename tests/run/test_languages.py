import json
import sys

import pytest

from golfcheck import GolfcheckError, Options
from golfcheck.rules.languages.table import language_of
from golfcheck.run.drivers import find_toolchain
from golfcheck.run.interpreters import find_interpreter
from golfcheck.run.sandbox import available_layers
from golfcheck.run.toolchains import Missing
from installed import do_without

DOUBLE = "cases: [{args: [2], expect: 4}, {args: [5], expect: 10}]"


def need(extension, python=None):
    try:
        find_toolchain(language_of(f"a.{extension}"), python)
    except Missing as missing:
        do_without(str(missing))


def verdicts(ws, extension, sources, cases=DOUBLE, **settings):
    ws.problem(cases)
    for number, source in enumerate(sources):
        ws.write(f"golf/p/a{number}.{extension}", source)
    results = {name.split(".")[0]: r for name, r in ws.results(**settings).items()}
    return {source: results[f"a{n}"].verdict for n, source in enumerate(sources)}


@pytest.mark.parametrize(
    ("extension", "program"),
    [
        ("c", 'main(n){scanf("%d",&n);printf("%d",n*2);}'),
        ("cpp", '#include<cstdio>\nint main(){int n;scanf("%d",&n);printf("%d",n*2);}'),
        (
            "rs",
            "fn main(){for l in std::io::stdin().lines()"
            '{print!("{}",l.unwrap().parse::<u8>().unwrap()*2)}}',
        ),
        ("pl", "say<>*2"),
        ("rb", "p gets.to_i*2"),
        ("sh", "read n;echo $[n*2]|cat"),
        ("js", "console.log(require('fs').readFileSync(0)*2)"),
    ],
)
def test_programs_run_and_a_compile_error_has_the_compilers_message(ws, extension, program):
    need(extension)
    expected = {program: "pass", program + "\n)(": "error"}
    assert verdicts(ws, extension, expected) == expected
    assert f"golf/p/a1.{extension}" in ws.results()[f"a1.{extension}"].failure.got.traceback


@pytest.mark.parametrize(
    ("extension", "program"),
    [
        ("lua", "print(io.read()+io.read())"),
        ("php", "echo fgets(STDIN)+fgets(STDIN)"),
        ("php", "<?=fgets(STDIN)+fgets(STDIN);"),
        ("raku", "say get+get"),
        ("hs", "main=interact$show.sum.map read.lines"),
        ("awk", "{s+=$1}END{print s}"),
        ("sed", "1d;s/(-)5/\\13/"),
        ("dc", "??+p"),
        ("jq", ".+input"),
        ("pl", "state$x=<>;say$x+<>"),
        ("pl", 'say"-",fc("A"^"r")'),
    ],
)
def test_each_language_that_is_installed_runs(ws, extension, program):
    need(extension)
    cases = "cases: [{args: [2, -5], expect: -3}]"
    assert verdicts(ws, extension, [program], cases) == {program: "pass"}


def test_javascript_programs_run_as_under_node_and_v8s_shell(ws):
    need("js")
    expected = {
        "print(readline()*2)": "pass",
        'import fs from"fs";console.log(fs.readFileSync(0)*2)': "pass",
        "write=n=>n*2": "pass",
    }
    assert verdicts(ws, "js", expected) == expected
    loop = "for(a of arguments)print(a*2)"
    assert verdicts(ws, "js", [loop], 'cases: [{argv: [1, 2], stdout: "2\\n4"}]') == {loop: "pass"}


def test_a_language_may_be_like_another_but_for_its_flags(ws):
    need("jq")
    ws.write(
        "golfcheck.yaml",
        "languages:\n  slurp: {like: jq, run: 'jq -rsf {source}'}\n  jq: {run: 'jq -Rrf {source}'}",
    )
    ws.problem("cases: [{args: [a], expect: aa}]").write("golf/p/a.slurp", "add*2")
    ws.write("golf/p/b.jq", ".*2")
    assert ws.verdicts() == {"a.slurp": "pass", "b.jq": "pass"}


def test_javascript_functions(ws):
    need("js")
    expected = {
        "n=>(k=2,n*k)": "pass",
        "const g=n=>n,f=n=>g(n)*2,m=Math.max": "pass",
        "function(n){with(Math)return abs(n)*2}": "pass",
        "n=>console.log(n*2)": "pass",
        "n=>BigInt(n)*2n": "pass",
        "f=n=>0;process.stdin.on('data',d=>console.log(d*2))": "pass",
        "f=n=>2*A(n);A=Math.abs": "pass",
        "n=>n*2+''": "wrong",
        "n=>NaN": "wrong",
        "n=>n.a.b": "error",
        "n=>process.exit()": "error",
        "n=>(i=this.i|0,i++,this.i=i,[4,10][i-1])": "flaky",
        "n=>{for(;;);}": "timeout",
    }
    assert verdicts(ws, "js", expected, "limits: {time: 0.7}\n" + DOUBLE) == expected


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("[1, (2.5, 'é\\ud800'), None]", "number 1,number 2.5,string 2,object null"),
        (str([2**53 - 1, 1 / 3]), f"number {2**53 - 1},number {1 / 3}"),
        (f"[[{-(2**53)}]]", f"bigint {-(2**53)}"),
        ("[inf, nan]", "number Infinity,number NaN"),
    ],
)
def test_javascript_is_given_each_value_in_the_type_that_holds_it(ws, written, seen):
    need("js")
    answer = "a=>a.flat().map(x=>typeof x+' '+(x?.length??x))+''"
    cases = f"cases: [{{args: [!py {json.dumps(written)}], expect: '{seen}'}}]"
    assert verdicts(ws, "js", [answer], cases) == {answer: "pass"}


def test_javascript_has_its_own_truth_and_big_integers(ws):
    need("js")
    cases = "compare: truthy\ncases: [{args: [1], expect: true}, {args: [0], expect: false}]"
    expected = {"n=>n?[]:NaN": "pass", "n=>n?1:[]": "wrong"}
    assert verdicts(ws, "js", expected, cases) == expected
    cases = f"cases: [{{args: [{{a: [{2**70}]}}], expect: {{b: {2**70 + 1}}}}}]"
    assert verdicts(ws, "js", ["d=>({b:d.a[0]+1n})"], cases) == {"d=>({b:d.a[0]+1n})": "pass"}


@pytest.mark.parametrize(
    ("result", "source", "verdict"),
    [
        (f"expect: {2**55}", "_=>2**55", "pass"),
        (f"expect: {2**55 + 2}", "_=>2**55", "wrong"),
        ("stdout: true", "_=>1<2", "pass"),
    ],
)
def test_javascript_values_are_not_misread(ws, result, source, verdict):
    need("js")
    assert verdicts(ws, "js", [source], f"cases: [{{{result}}}]") == {source: verdict}


def test_a_javascript_reference_is_its_solve_though_helpers_follow(ws):
    need("js")
    ws.problem(DOUBLE).write(
        "reference/p.js", "function solve(n){return 2*id(n)}\nfunction id(n){return n}"
    )
    assert ws.results()["p.js"].verdict == "pass"


def test_a_reference_may_be_in_another_language(ws):
    need("sh")
    ws.problem(
        "inputs: {n: {int: 1..9}}\ncases: [{args: [1], expect: [1, 2]}]", a="lambda n:(n,n*2)"
    )
    ws.write("reference/p.sh", "read n;echo $n $((n*2))")
    ws.write("golf/p/b.py", "lambda n:(n,n+1)")
    assert ws.verdicts() == {"a": "pass", "b": "wrong"}


@pytest.mark.skipif(bool(available_layers().gaps), reason="no Landlock or seccomp")
@pytest.mark.parametrize(
    ("extension", "source"),
    [
        ("c", 'main(){printf("%d",\n#include "SECRET"\n);}'),
        ("sh", "cat SECRET"),
        ("js", "_=>+require('fs').readFileSync('SECRET')"),
    ],
)
def test_other_languages_and_their_compilers_are_confined(ws, extension, source):
    need(extension)
    source = source.replace("SECRET", str(ws.write("cases/secret", "42")))
    assert verdicts(ws, extension, [source], "cases: [{expect: 42}]")[source] == "error"
    assert (
        verdicts(ws, extension, [source], "cases: [{expect: 42}]", sandbox="off")[source] == "pass"
    )


def test_a_missing_toolchain_is_unverified_and_fails_only_when_named(ws):
    ws.problem(DOUBLE).write("golf/p/a.rs", "fn main(){}")
    ws.write("golf/p/b.jelly", "Ḥ")
    report = ws.json("verify", env={"PATH": ""})
    assert report["ok"]
    assert [(r["verdict"], r["bytes"], r["rank"]) for r in report["results"]] == [
        ("unverified", 1, None),
        ("unverified", 11, None),
    ]
    assert "github.com/DennisMitchell/jellylanguage" in report["results"][0]["notes"][0]
    assert "install Rust" in report["results"][1]["notes"][0]
    assert ws.cli("verify", "golf/p/b.jelly", env={"PATH": ""}).returncode == 1


def test_a_workspace_can_add_a_language_or_a_command(ws):
    need("sh")
    ws.write("tools/jelly.sh", 'grep -q Ḥ "$1"&&read n&&echo $((n*2))')
    ws.write(
        "golfcheck.yaml",
        "languages:\n  jelly: {run: 'bash ./tools/jelly.sh {source}'}\n"
        "  Sed: {run: [sed, -f, '{source}']}",
    )
    ws.problem(DOUBLE).write("golf/p/a.jelly", "Ḥ")
    ws.write("golf/p/b.sed", "s/2/4/;s/5/10/")
    assert ws.verdicts() == {"a.jelly": "pass", "b.sed": "pass"}
    assert ws.results()["a.jelly"].bytes == 1


def test_the_language_flag_overrides_the_extension(ws):
    path = ws.problem(DOUBLE).write("submission.txt", "lambda n:n*2")
    assert ws.verdicts("p", path) == {"submission.txt": "unverified"}
    assert ws.verdicts("p", path, options=Options(language="python")) == {"submission.txt": "pass"}


def test_each_python_version_gets_its_own_verdict(ws):
    need("py", "3.8")
    need("py", "3.13")
    ws.problem("cases: [{args: [[5, 6]], expect: 6}]", a="lambda x:x[i:=1]")
    results = ws.json("verify", "--python", "3.8", "--python", "3.13")["results"]
    assert {r["python"].rpartition(".")[0]: r["verdict"] for r in results} == {
        "3.8": "error",
        "3.13": "pass",
    }


def test_python_2_runs_functions_and_programs(ws):
    need("py", "2.7")
    expected = {
        "lambda s,n:(s+`n`,n/2)": "pass",
        "def f(s,n):print[s+`n`,n/2]": "pass",
        "s=raw_input();n=input();print s+`n`,n/2": "pass",
        "lambda s,n:iter([s+u'5',2L])": "pass",
        "from __future__ import division\nlambda s,n:(s+`n`,n/2)": "wrong",
        "lambda s,n:s/n": "error",
        "print(": "error",
    }
    cases = "cases: [{args: [a, 5], expect: [a5, 2]}]"
    assert verdicts(ws, "py", expected, cases, pythons=("2.7",)) == expected
    cases = "cases: [{args: [a, 5], raises: TypeError}]"
    assert verdicts(ws, "py", ["lambda s,n:s/n"], cases, pythons=("2.7",)) == {
        "lambda s,n:s/n": "pass"
    }


def test_interpreters_are_found_in_uvs_folder_and_a_dead_shim_is_none(ws, tmp_path, monkeypatch):
    shim = ws.write("shims/python3.77", "#!/bin/sh\nexit 127")
    fake = ws.write(
        "uv/cpython-3.78.1-linux/bin/python3",
        f"#!{sys.executable}\nimport sys;sys.version_info=(3,78,1);exec(sys.argv[3])",
    )
    shim.chmod(0o755), fake.chmod(0o755)
    monkeypatch.setenv("PATH", str(shim.parent))
    monkeypatch.setenv("UV_PYTHON_INSTALL_DIR", str(ws.root / "uv"))
    assert find_interpreter("3.78").name == "3.78.1"
    assert find_interpreter(sys.executable).version == sys.version_info[:3]
    ws.problem(DOUBLE + "\nanswers: {a.py: {python: 3.77}}", a="lambda n:n*2")
    assert ws.verdicts() == {"a": "unverified"}
    with pytest.raises(GolfcheckError, match=r'no Python "3\.77"'):
        ws.verify(pythons=("3.77",))
