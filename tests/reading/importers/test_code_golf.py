"""code.golf's holes, from a small checkout with holes of our own."""

import pytest

from imported import problem, reasons, run
from installed import need_command

HOLES = """
['Count Down']
synopsis = 'Print 3, 2 and 1.'
variants = [{name = 'Count Down (Long)'}]
['Hex Digits']
case-fold = true
variants = [{name = '√2'}]
['Boxes']
multiset-item-delimiter = "\\n\\n"
['Shout’s Echo']
['Stack']
['Square']
['Shuffle']
['Sort']
['Crossword']
output-delimiter = "\\n\\n"
['CSS Colors']
variants = [{name = 'CSS Colors (Inverse)'}]
['Quine']
"""
PLAY = """
    case "shouts-echo", "css-colors":
        answers = outputMultirunTests(fixedTests(hole.ID))
    case "stack":
        answers = outputTestsWithSep("\\n\\n", shuffle(fixedTests(hole.ID)))
"""
CHECKOUT = {
    "config/data/holes.toml": HOLES,
    "config/hole-answers/count-down.txt": "3\n2\n1\n",
    "config/hole-answers/count-down-long.txt": "5\n4\n3\n2\n1\n",
    "config/hole-answers/hex-digits.txt": "aa\nff\n",
    "config/hole-answers/root-2.txt": "1.41e0\n",
    "config/hole-answers/boxes.txt": "a\nb\n\nc\nd\n",
    "hole/fixed-tests/shouts-echo.txt": "< a b\n> A B\n\n< -c\n> -C\n\n< d\n> D\n\n< <e\n> <E",
    "hole/fixed-tests/stack.txt": "< ab\n> a\n> b\n\n< c\n< d\n> c\n>\n>\n> d\n",
    "hole/fixed-tests/square.txt": "< 2\n> 4\n\n< 3\n> 9\n",
    "hole/fixed-tests/sort.txt": "< ba\n\n< dc\n",
    "hole/fixed-tests/crossword.txt": "< x\n> 1\n> 2\n\n< y\n> 3\n\n< x\n> 2\n> 1\n",
    "hole/fixed-tests/css-colors.txt": "< Sea\n> #1\n\n< Ocean\n> #1\n\n< Ink\n> #2\n",
    "hole/play.go": PLAY,
    "hole/square.go": 'answerFunc("square", more(fixedTests("square")))',
    "hole/sort.go": 'answerFunc("sort", solved(fixedTests("sort")))',
    "hole/others.go": 'answerFunc("shuffle", f); answerFunc("crossword", f)',
}
ARGV = "import sys;a=sys.argv[1:]\n"
SHOUT = ARGV + "for s in a:print(s.upper())"


@pytest.fixture
def site(ws):
    for name, text in CHECKOUT.items():
        ws.write(f"site/{name}", text)
    return ws


def check(ws, hole, verdicts):
    for number, source in enumerate(verdicts):
        ws.write(f"golf/{hole}/{number}.py", source)
    results = ws.results(hole)
    assert {source: results[str(n)].verdict for n, source in enumerate(verdicts)} == verdicts
    return [results[str(number)] for number in range(len(verdicts))]


def test_each_hole_is_made_under_its_id_or_listed_as_skipped(site):
    done = site.cli("import", "site")
    assert sorted(file.stem for file in site.root.glob("cases/*")) == [
        *("boxes", "count-down", "count-down-long", "crossword", "css-colors"),
        *("css-colors-inverse", "hex-digits", "quine", "shouts-echo", "square", "stack", "√2"),
    ]
    assert "Skipped shuffle: its tests are generated" in done.stdout
    assert "Skipped sort: its tests are generated" in done.stdout
    assert "cases/square.yaml: the hole is only partly fixed" in done.stderr
    assert problem(site, "square").title == "Square (only its fixed tests)"
    assert done.returncode == 0 and done.stderr.count("partly") == 1
    assert not any(getattr(outcome, "is_new", False) for outcome in run(site, "site"))


def test_a_fixed_output_takes_a_whole_program_with_the_sites_limits(site):
    run(site, "site")
    function, *_ = check(
        site,
        "count-down",
        {
            "lambda:'3\\n2\\n1'": "wrong",
            "def f():print('3\\n2\\n1')": "wrong",
            "print('3 \\t\\n2\\n1\\n\\n');1/0": "pass",
            "print('3\\n2\\n0')": "wrong",
            "print '3\\n2\\n1'": "error",
            "print('\\n3\\n2\\n1')": "wrong",
            "print('3\\n2\\n1'+' '*2**17)": "output_limit",
            "print('3\\n2\\n1')#\0": "illegal",
        },
    )
    assert "only whole programs" in function.notes[0]
    done = site.cli("verify", "count-down", "golf/count-down/0.py", "--as", "function")
    assert done.returncode == 2 and "takes programs" in done.stderr


def test_case_and_order_are_ignored_only_where_the_hole_says_so(site):
    run(site, "site")
    check(site, "hex-digits", {"print('Aa\\nFF')": "pass", "print('aa\\nﬀ')": "wrong"})
    check(site, "√2", {"print('1.41e0')": "pass", "print('1.41E0')": "wrong"})
    check(
        site, "boxes", {"print('c\\nd\\n\\na\\nb')": "pass", "print('b\\na\\n\\nc\\nd')": "wrong"}
    )


def test_all_arguments_share_a_run_in_several_orders(site):
    run(site, "site")
    check(
        site,
        "shouts-echo",
        {
            SHOUT: "pass",
            ARGV + "print(a[0].upper())": "wrong",
            ARGV + "print(*['A B','-C','D','<E'][:len(a)],sep='\\n')": "wrong",
            ARGV + "for i in 0,1,2,3:print(a[i].upper()if a[3:]else 0)": "wrong",
            "lambda a:'\\n'.join(a).upper()": "wrong",
        },
    )
    stack = ARGV + "for s in a:print(*s.replace('\\n','  '),'',sep='\\n')"
    check(site, "stack", {stack: "pass", stack.replace(",'',", ","): "wrong"})


def test_any_of_several_right_outputs_passes(site):
    run(site, "site")
    answer = ARGV + "for s in a:print({'x':'%s','y':'3'}[s]+'\\n')"
    grids = {"1\\n2": "pass", "2\\n1": "pass", "1\\n1": "wrong"}
    check(site, "crossword", {answer % grid: verdict for grid, verdict in grids.items()})
    answer = ARGV + "for s in a:print({'#1':'%s','#2':'INK'}[s])"
    check(site, "css-colors-inverse", {answer % "ocean": "pass", answer % "Ink": "wrong"})


@pytest.mark.parametrize(
    ("tool", "file", "shout", "count_down"),
    [
        ("awk", "a.awk", "$0=toupper($0)", 'BEGIN{print"3\\n2\\n1"}'),
        ("sed", "a.sed", r"s/.*/\U&/", r"s/^/3\x002\n1/"),
        ("jq", "a.jq", "$ARGS.positional[]|ascii_upcase", "3,2,1"),
        ("node", "a.js", "for(s of arguments)print(s.toUpperCase())", "for(i=4;--i;)print(i)"),
        ("perl", "a.pl", "say uc for@ARGV", 'say 3;say"10"^"8";say 1'),
    ],
)
def test_arguments_reach_each_language_as_on_the_site(site, tool, file, shout, count_down):
    need_command(tool)
    run(site, "site")
    site.write(f"golf/shouts-echo/{file}", shout)
    site.write(f"golf/count-down/{file}", count_down)
    results = site.verify("shouts-echo", "count-down").results
    assert [result.verdict for result in results] == ["pass", "pass"]


def test_one_file_is_its_hole_for_import_verify_and_new(site):
    file = "site/hole/fixed-tests/shouts-echo.txt"
    first_only = ARGV + "print(a[0].upper())"
    report = site.json("verify", file, "-e", SHOUT, "-e", first_only)
    assert [result["verdict"] for result in report["results"]] == ["pass", "wrong"]
    assert site.cli("new", "kept", "--from", file).returncode == 0
    [saved] = run(site, file)
    assert (saved.file, saved.cases, saved.notes) == ("cases/shouts-echo.yaml", 4, ())
    kept, imported = problem(site, "kept"), problem(site, "shouts-echo")
    assert [case.input for case in kept.cases] == [case.input for case in imported.cases]
    [saved] = run(site, "site/config/hole-answers/root-2.txt")
    assert saved.file == "cases/√2.yaml"
    assert "generated" in reasons(run(site, "site/hole/fixed-tests/sort.txt"))[0]


def test_tests_with_no_checkout_around_them_come_with_a_guess(ws):
    text = CHECKOUT["hole/fixed-tests/stack.txt"]
    [saved] = run(ws, "stack.txt", ("\ufeff" + text).replace("\n", "\r\n"))
    assert "a guess that a blank line parts" in saved.notes[0]
    assert problem(ws, "stack").cases[0].expected.text == "a\nb\n\nc\n\n\nd"


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("config/data/holes.toml", "[a", "holes.toml: it is not TOML"),
        ("config/data/holes.toml", "a = {variants = [1]}", '"a" is not a hole'),
        ("hole/fixed-tests/stack.txt", "< a\nb\n", "stack.txt:2: a line of fixed tests must"),
    ],
)
def test_a_damaged_checkout_gets_an_error_with_the_file(site, file, text, message):
    site.write(f"site/{file}", text)
    done = site.cli("import", "site")
    assert done.returncode == 2 and message in done.stderr
