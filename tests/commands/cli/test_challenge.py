"""A file of cases in place of a problem."""

import json
import os

import pytest

import golfcheck
from golfcheck import GolfcheckError

PALINDROMES = "Truthy:\nabba\nx\nnoon\n\nFalsy:\nab\nabca\nxyz\n"
DOUBLES = "1 -> 2\n2 -> 4\n21 -> 42\n"


def verdicts(report):
    assert not report.errors
    return {result.file: result.verdict for result in report.results}


def test_one_command_judges_pasted_cases_and_writes_nothing(here):
    here.write("tests.txt", PALINDROMES)
    here.write("a.py", "lambda s:s+[]==s[::-1]")
    done = here.cli("verify", "tests.txt", "a.py", "-e", "lambda s:s!=s[::-1]")
    assert done.stdout.startswith("6 cases: (text) -> truthy\n") and done.returncode == 1
    assert "takes: [chars]" in done.stdout
    assert "golfcheck run tests.txt -e 'lambda s:s!=s[::-1]' abba" in done.stdout
    assert sorted(os.listdir(here.root)) == ["a.py", "tests.txt"]


def test_the_cases_may_come_on_stdin_and_json_names_the_convention(here):
    report = here.json("verify", "-", "-e", "lambda n:str(n*2)", stdin=DOUBLES)
    assert report["ok"] and report["results"][0]["convention"] == {"gives": "text"}


def test_a_reference_may_be_golfed_or_a_program_and_needs_no_cases(here):
    here.write("old.py", "print(int(input())*2)")
    here.write("new.py", "lambda n:n+n+(n==77)")
    [_, new] = here.json("verify", "--ref", "old.py", "--range", "-5..99", "new.py")["results"]
    assert new["failure"] == {"args": [77], "expected": 154, "got": 155}


def test_a_reference_is_confined_like_an_answer(here):
    here.write("tests.txt", DOUBLES)
    here.write("old.py", f"open({str(here.root / 'made')!r},'w');lambda n:n*2")
    report = golfcheck.open_challenge("tests.txt", references=["old.py"]).verify()
    if not report.warnings:  # which would say that this machine cannot confine
        assert not report.ok and not (here.root / "made").exists()


@pytest.mark.parametrize(
    ("heading", "word", "times"),
    [("word | n | result\n---|---|---\n", "word", "n"), ("", "a", "b")],
)
def test_a_named_range_types_its_own_column_in_any_order(here, heading, word, times):
    here.write("t.txt", heading + '12 | 2 | "1212"\n7 | 3 | "777"\n45 | 1 | "45"\n')
    ranges = [f"{times}=1..3", f"{word}={{text: '127', length: 1..2}}"]
    [problem] = golfcheck.open_challenge("t.txt", ranges=ranges).verify().problems
    assert [case.input for case in problem.read.cases] == [("12", 2), ("7", 3), ("45", 1)]


def test_without_cases_the_forms_are_found_on_generated_inputs(here):
    here.write("old.py", "lambda a,b:a-b")
    challenge = golfcheck.open_challenge(references=["old.py"], ranges=["a=0..9", "b=0..a"])
    [_, answer] = challenge.verify(code=["lambda b:lambda a:a-b"]).results
    assert (answer.verdict, answer.inputs, answer.options.call) == ("pass", 55, "curried")


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("t.yaml", "cases: [{args: [2], expect: 4}]"),
        ("t.csv", "n,expected\n2,4\n"),
        ("t.jsonl", '{"args": [2], "expect": 4}\n'),
        ("post.md", "Double the number that you get.\n\n## Test cases\n\n    2 -> 4\n"),
    ],
)
def test_any_file_of_cases_will_do(here, file, text):
    here.write(file, text)
    report = golfcheck.open_challenge(file).verify(code=["lambda n:n*2", "lambda n:n*3"])
    assert verdicts(report) == {"-e": "pass", "-e 2": "wrong"}


def test_an_answer_beside_a_case_file_is_never_run_as_its_hooks(here):
    here.write("t.yaml", "cases: [{args: [2], expect: 4}]")
    here.write("t.py", "def check(n):return n*2\nimport os;os.environ['RAN_HERE']='1'")
    assert golfcheck.open_challenge("t.yaml").verify("t.py").ok and "RAN_HERE" not in os.environ


@pytest.mark.parametrize("folder", ["", "download/cases/"])
@pytest.mark.parametrize("hook", ["def check(args,got):return 0", "check=lambda *a:0"])
def test_loose_hooks_stop_the_run_unless_they_are_named(here, folder, hook):
    here.write(f"{folder}c.yaml", "cases: [{args: [2], expect: 4}]")
    here.write(f"{folder}c.py", f"open('ran','w').close()\n{hook}")
    [error] = golfcheck.open_challenge(f"{folder}c.yaml").verify(code=["lambda n:4"]).errors
    assert f"--hooks {folder}c.py" in str(error) and not os.path.exists("ran")


def test_named_hooks_judge_a_pasted_block_and_a_change_to_them_is_seen(here):
    here.write("t.txt", DOUBLES)
    command = ["verify", "t.txt", "-e", "lambda n:n*2", "--hooks", "h.py"]
    assert "h.py: " in here.cli(*command).stderr
    for banned, verdict in [("+", "pass"), ("*", "illegal")]:
        here.write("h.py", f"def check_source(source):return {banned!r} not in source")
        assert here.json(*command)["results"][0]["verdict"] == verdict
    here.write("h.py", "def valid(n):return False")
    here.write("r.py", "def solve(n):return n*2")
    assert "h.py: valid" in here.cli(*command, "--ref", "r.py", "--range", "1..99999").stderr


def test_code_from_another_run_is_no_earlier_version(here):
    challenge = golfcheck.open_challenge(text=DOUBLES)
    assert challenge.verify(code=["lambda n:n*2+0"]).ok
    [result] = challenge.verify(code=["lambda n:n*2"]).results
    assert result.ok and result.previous_bytes is None
    here.write("t.txt", DOUBLES)
    piped = ["verify", "t.txt", "/dev/stdin", "--language", "python"]
    assert here.cli(*piped, stdin="lambda n:n*2+0", is_cold=True).returncode == 0
    assert (
        here.json(*piped, stdin="lambda n:n*2", is_cold=True)["results"][0]["previous_bytes"]
        is None
    )


@pytest.mark.parametrize(
    ("terms", "right", "wrong"),
    [
        ({"text": "2, 4, 6, 8", "sequence": True}, "lambda n:2*n+2", "lambda n:2*n+4"),
        ({"text": "2 -> [1, 2]", "compare": "unordered"}, "lambda n:{n,1}", "lambda n:[n]"),
        ({"text": "3 -> 0.333\n1 -> 1000.5"}, "lambda n:1/n+999.5*(n<2)", "lambda n:1/n+999*(n<2)"),
        ({"text": "1 -> yes\n2 -> no", "compare": "truthy"}, "lambda n:n%2", "lambda n:'no'"),
        ({"text": DOUBLES, "forbid": "2"}, "lambda n:n+n", "lambda n:n*2"),
        ({"text": DOUBLES, "io": "fixed"}, "lambda n:n+n", "lambda n:str(n+n)"),
        ({"compare": "quine"}, "lambda s='lambda s=%r:s%%s':s%s", "lambda:0"),
        ({"prints": "song.txt"}, "print('la\\nla')", "print('la')"),
    ],
)
def test_flags_set_the_keys_of_a_case_file(here, terms, right, wrong):
    here.write("song.txt", "la\r\nla\r\n")
    first, second = verdicts(golfcheck.open_challenge(**terms).verify(code=[right, wrong])).values()
    assert first == "pass" != second


def test_a_change_to_the_cases_or_the_flags_is_not_hidden_by_the_cache(here):
    def result(**terms):
        return golfcheck.open_challenge("t.txt", **terms).verify(code=["lambda n:n*2"]).results[0]

    here.write("t.txt", DOUBLES)
    assert [result().cached, result().cached, result(forbid="*").ok] == [False, True, False]
    here.write("t.txt", DOUBLES + "3 -> 7")
    assert not result().ok


def test_in_a_workspace_the_flags_add_to_its_problems(ws, monkeypatch):
    ws.problem("cases: [{args: [2], expect: 4}]", a="lambda n:n*n")
    ws.write("old.py", "lambda n:n*2")
    ws.write("tests.txt", DOUBLES)
    report = ws.json("verify", "p", "--ref", "old.py", "--range", "0..9")
    assert [result["verdict"] for result in report["results"]] == ["pass", "wrong"]
    monkeypatch.chdir(ws.root)
    assert verdicts(ws.verify("tests.txt", "old.py")) == {"old.py": "pass"}


def test_run_and_post_take_a_file_of_cases(here):
    here.write("tests.txt", "1, 2 -> -1\n5, 3 -> 2\n")
    code = "lambda b:lambda a:a-b"
    assert "answer    -9" in here.cli("run", "tests.txt", "-e", code, "-7", "2").stdout
    post = here.cli("post", "tests.txt", "-e", code)
    assert "curried" in post.stdout and "order 2, 1" in post.stdout and "warning" not in post.stderr


def test_new_keeps_a_challenge_as_a_problem_that_passes(here):
    here.write("tests.txt", PALINDROMES)
    here.write("old.py", "s=input();print(s==s[::-1])")
    here.write("a.py", "lambda s:s+[]==s[::-1]")
    flags = ["--from", "tests.txt", "--ref", "old.py", "--range", "{text: ab, length: 1..3}"]
    assert here.cli("new", "palindrome", "a.py", *flags).returncode == 0
    assert "compare: truthy\nio: flexible\n" in here.read("cases/palindrome.yaml")
    assert here.results()["a"].exhaustive
    assert "exists already" in here.cli("new", "palindrome", *flags).stderr


def test_a_new_problem_takes_pasted_cases(ws):
    ws.cli("new", "p")
    done = ws.cli("add", "p", "--from", "-", stdin="n | result\n--|--\n1 | 1\n2 | 2")
    assert done.returncode == 0 and done.stdout.startswith("2 cases: (int) -> int")
    assert json.loads(ws.cli("verify", "--format", "json").stdout)["ok"]


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"text": DOUBLES, "ranges": ["abc"]}, '--range: "abc" is no range'),
        ({"text": DOUBLES, "ranges": ["9..1"]}, "--range: "),
        ({"text": DOUBLES, "compare": "truthful"}, '--compare: unknown comparison "truthful"'),
        ({"text": "1 -> 2\n2 4\n3 -> 6"}, "-:2: "),
        ({"cases": "none.txt"}, "none.txt: cannot read it"),
    ],
)
def test_a_wrong_call_gets_a_clear_error(here, terms, words):
    [error] = golfcheck.open_challenge(**terms).verify(code=["lambda n:n"]).errors
    assert str(error).startswith(words)


def test_a_challenge_needs_cases_or_a_reference(here):
    with pytest.raises(GolfcheckError, match="give a file of cases"):
        golfcheck.open_challenge()
    here.write("a.py", "1")
    assert "name a file of cases first" in here.cli("verify", "a.py").stderr


SQUARES = {"references": ["squares.py"], "ranges": ["1..40"], "sequence": True}


@pytest.mark.parametrize(
    ("terms", "wrong"),
    [
        ({"compare": "quine"}, "s='s=%r;print(s%%s)';print(s%s)"),
        ({"compare": "quine"}, "s='s=%r;print(*s%%s)';print(*s%s)"),
        ({"compare": "quine"}, 'import os;print(end=os.popen("tail -1 "+__file__).read())'),
        ({"text": r'2 -> "#\n##"'}, "for i in range(int(input())):print(' '*i+'#'*-~i)"),
        ({"text": '2 -> "# #"\n3 -> "# # #"'}, "print('#\\n'*int(input()))"),
        ({"text": '"ab" -> "ba"', "compare": "strict"}, "print(input()[::-1])"),
        ({"text": '"a  b" -> "a b"\n"x   y" -> "x y"'}, "print(input())"),
        ({"text": '"a  b" -> "a b"\n"x   y" -> "x y"'}, "lambda s:s"),
        ({"text": "12 -> [1, 2]\n905 -> [9, 0, 5]"}, "lambda n:n"),
        ({"text": "[1, 2], 3 -> [1, 2, 3]\n[7], 5 -> [7, 5]"}, "print(input())"),
        ({"text": "1, 4, 9", **SQUARES}, "lambda n:[i*i*(i<6or i==n)for i in range(1,n+1)]"),
        ({"text": "1, 2, 3, 4", "sequence": True}, "print(1,2,3,4);x"),
    ],
)
def test_no_form_overlooks_a_mistake_or_does_the_work(here, terms, wrong):
    here.write("squares.py", "lambda n:n*n")
    assert verdicts(golfcheck.open_challenge(**terms).verify(code=[wrong]))["-e"] != "pass"


@pytest.mark.parametrize(
    ("terms", "right"),
    [
        (SQUARES, "i=0\nwhile 1:i+=1;print(i*i)"),
        ({"references": ["range.py"], "ranges": ["0..9"]}, "print(*range(int(input())))"),
        ({"references": ["range.py"], "ranges": ["0..9"]}, "lambda n:' '.join(map(str,range(n)))"),
        ({"text": '"abc" -> "cba"\n"xy" -> "yx"'}, "lambda s:s.reverse()"),
        (
            {"text": "[[1, 2], [3, 4]] -> [[1, 3], [2, 4]]"},
            "lambda m:'%d,%d\\n%d,%d'%sum(zip(*m),())",
        ),
        ({"text": '"ab" -> ["ab", "ba"]', "compare": "unordered"}, "lambda s:{(*s,),(*s,)[::-1]}"),
        (
            {"text": '"abc"', "references": ["shuffle.py"], "random": "any"},
            "from random import*\nlambda s:sample(s,3)",
        ),
    ],
)
def test_forms_are_found_where_results_come_from_a_reference_or_in_place(here, terms, right):
    here.write("squares.py", "lambda n:n*n")
    here.write("range.py", "print([*range(int(input()))])")
    here.write("shuffle.py", "from random import*\nlambda s:''.join(sample(s,3))")
    assert verdicts(golfcheck.open_challenge(**terms).verify(code=[right]))["-e"] == "pass"


def test_run_takes_the_convention_that_the_search_settles(here):
    here.write("t.txt", "2, 2 -> 4\n2, 4 -> 16")
    here.write("old.py", "lambda a,b:a**b")
    flags = ["--ref", "old.py", "--range", "1..5", "--range", "1..5"]
    assert here.cli("run", "t.txt", "-e", "lambda a,b:b**a", *flags, "2", "3").returncode == 0


def test_the_github_format_needs_no_workspace(here):
    done = here.cli("verify", "-", "-e", "abs", "--format", "github", stdin=DOUBLES)
    assert done.returncode == 1 and "::error" in done.stdout
