"""The keys with which a host writes the rules of a site such as code.golf."""

import pytest

from workspaces import check

ARGV = "import sys;a=sys.argv[1:]\n"
SPACED = """
together: {separator: ", "}
compare: ignore_case
cases:
  - {argv: [a], stdout: a}
  - {argv: ["-"], stdout: ""}
  - {argv: [b, c], stdout: "b, c\\n"}
"""


def test_each_case_is_held_to_its_own_part_of_the_output(ws):
    right = ARGV + "print(*[s.upper()for s in a if s!='-'],sep=', ')"
    results = check(
        ws,
        SPACED,
        {
            right: "pass",
            right.replace("upper()", "replace('c','x')"): "wrong",
            right + ";print(', d')": "wrong",
            "print('a')": "wrong",
        },
    )
    notes = [result.notes[0] for result in results.values() if result.notes]
    assert notes[0] == "the part for ['b', 'c'] (cases/p.yaml:7) is the first that is wrong"
    assert ws.cli("run", "p", "golf/p/a3.py", "--argv", "b", "c").returncode == 1
    assert notes[-1] == "the part for ['b', 'c'] (cases/p.yaml:7) is missing"


def test_no_one_output_passes_even_for_two_cases_in_any_order(ws):
    cases = "cases: [{argv: [a], stdout: x}, {argv: [b], stdout: y}]\n"
    verdicts = {"print('x\\ny')": "wrong", "print('y\\nx')": "wrong"}
    verdicts[ARGV + "for s in a:print('xy'[s>'a'])"] = "pass"
    check(ws, cases + "together: true\ncompare: unordered", verdicts)


def test_an_added_case_joins_the_runs_and_no_range_is_inferred_from_them(ws):
    cases = "together: true\ncases:\n  - {argv: [a], stdout: A}\n  - {argv: [b], stdout: B}\n"
    answer = ARGV + "for s in a:print('AB'[s>'a'])"
    check(ws, cases, {answer: "pass"}, "def solve(argv): return '\\n'.join(argv).upper()")
    ws.cli("add", "p", "--argv", "a", "--expect", "A")
    ws.cli("add", "p", "--argv", "c")
    assert ws.read("cases/p.yaml") == cases + "  - {argv: [c], stdout: C}\n"
    assert ws.results()["a0"].failure.case.input == (["a", "b", "c"],)


def test_a_languages_options_lie_under_those_of_a_file(ws):
    cases = """
        languages: {Python: {input: lines}}
        answers: {own.py: {input: nul}}
        cases: [{argv: [a b, c], stdout: c}]
    """
    ws.problem(cases, lines="input();print(input())", own="print(input().split('\\0')[1])")
    assert ws.verdicts() == {"lines": "pass", "own": "pass"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("together: true\ncases: [{args: [1], expect: 1}]", ':2: under "together", the input'),
        ("together: true\ncases: [{argv: [a]}]", ':2: under "together", the result'),
        ("together: true\ncompare: strict", ":1: cases cannot share a run"),
        pytest.param(
            f"together: true\ncases: [{{argv: [{'a' * 2**19}], stdout: a}}]",
            ":1: the cases' arguments are over 512 KiB",
            id="too long",
        ),
        ("together: true\nrandom: any", ":1: the cases of a random problem"),
        ("together: {separator: \\n}", ':1: "separator" must be the text between items, in quotes'),
        ("languages: {pyton: {input: nul}}", ': "languages": unknown language "pyton"'),
    ],
)
def test_rules_that_cannot_hold_are_refused(ws, text, message):
    [error] = ws.problem(text, a="abs").verify().errors
    assert str(error).startswith(f"cases/p.yaml{message}")
