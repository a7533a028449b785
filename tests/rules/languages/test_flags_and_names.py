import pytest

from golfcheck import GolfcheckError, Options
from golfcheck.rules.languages.names import language_named
from installed import need_command

LENGTH = "cases: [{args: [abc], expect: 3}, {args: [hello], expect: 5}]\n"


def judged(ws, cases, answers):
    """`answers` has the source and the flags of each file."""
    options = "".join(f"\n  {file}: {{flags: '{flags}'}}" for file, (_, flags) in answers.items())
    ws.problem(f"{cases}answers:{options}")
    for file, (source, _) in answers.items():
        ws.write(f"golf/p/{file}", source)
    return ws.results()


def test_an_answer_runs_with_its_flags(ws):
    need_command("ruby")
    need_command("jq")
    answers = {
        "a.pl": ("$_=y///c", "-lp"),
        "b.pl": ("$_=@F", "-F -lpe"),
        "c.pl": ("say sum map 1,<>=~/./g", "-MList::Util=sum"),
        "d.rb": ("p$_.size", "-nl"),
        "e.c": ('main(){P("%d",printf("")+strlen(gets(malloc(9))));}', "-DP=printf -no-pie"),
        "g.jq": ("length", "-R"),
        "f.py": ("def f(s):assert 0;return len(s)", "-O"),
    }
    results = judged(ws, LENGTH, answers)
    assert [result.verdict for result in results.values()] == ["pass"] * len(answers)


def test_the_command_line_takes_flags_and_reports_show_them(ws):
    ws.problem(LENGTH).write("a.pl", "$_=y///c")
    [result] = ws.json("verify", "p", "a.pl", "--flags", "-lp")["results"]
    assert (result["verdict"], result["convention"]) == ("pass", {"flags": "-lp"})


def test_flags_reach_no_shell_open_no_file_and_replace_no_code(ws):
    secret = ws.write("cases/secret", "3")
    answers = {
        "shell.pl": ("say 3", f"-l $(touch {ws.root}/made)"),
        "path.c": ('main(){printf("%d",\n#include"secret"\n);}', f"-I {secret.parent}"),
        "code.pl": ("1", "-e print+3"),
    }
    results = judged(ws, "cases: [{expect: 3}]\n", answers)
    verdicts = {file: result.verdict for file, result in results.items()}
    assert verdicts == {"shell.pl": "error", "path.c": "error", "code.pl": "unverified"}
    assert not (ws.root / "made").exists()


def test_flags_are_one_printable_line():
    with pytest.raises(GolfcheckError, match="one line"):
        Options(tool_flags="-p\0")


def test_a_py2_file_is_python_2(ws):
    ws.problem(LENGTH).write("golf/p/a.py2", "print len(raw_input())")
    result = ws.results()["a.py2"]
    assert result.python.startswith("2.7")
    assert result.verdict == "pass" or "was not found" in result.notes[0]


def test_an_r_program_scans_stdin_and_prints_a_vector(ws):
    need_command("R")
    ws.problem("cases: [{args: [[1, 2], 3], expect: [4, 5]}]")
    ws.write("golf/p/a.R", "scan()+head(scan())")
    assert ws.verdicts() == {"a.R": "pass"}


@pytest.mark.parametrize(
    ("heading", "parts"),
    [
        ("JavaScript (ES6)", ("javascript", "6", None, None)),
        ("Javascript (Node.js)", ("javascript", None, None, None)),
        ("Python 2", ("python", "2", None, None)),
        ("Python3.8 (pre-release)", ("python", "3.8", None, None)),
        ("Python 3 + numpy", ("python", "3", None, "numpy")),
        ("C (gcc)", ("c", None, None, None)),
        ("C (clang)", ("clang", None, None, None)),
        ("C (tcc)", ("c", None, None, None)),
        ("C (gcc) -lm", ("c", None, "-lm", None)),
        ("C++20 (gcc)", ("cpp", "20", None, None)),
        ("Perl 5 `-plF`", ("perl", "5", "-plF", None)),
        ("Perl 5.10 (-n)", ("perl", "5.10", "-n", None)),
        ("Perl -aF:", ("perl", None, "-aF:", None)),
        ("Perl\xa06", ("raku", "6", None, None)),
        ("Ruby with -p", ("ruby", None, "-p", None)),
        ("[R] v4.2.0", ("r", "4.2.0", None, None)),
        ("GNU sed -r", ("sed", None, "-r", None)),
        ("Vyxal 3", ("vyxal3", "3", None, None)),
        ("Vyxal 3.4 j", ("vyxal3", "3.4", "j", None)),
        ("Vyxal gH", ("vyxal", None, "gH", None)),
        ("05AB1E (legacy)", ("05ab1e", None, None, None)),
        *((name, None) for name in ("C#", "C Sharp", "Java", "Red", "J-uby", "Pyth", "")),
    ],
)
def test_a_heading_names_a_language_with_its_version_flags_and_library(heading, parts):
    named = language_named(heading)
    assert (named and (named.language.name, named.version, named.flags, named.library)) == parts
