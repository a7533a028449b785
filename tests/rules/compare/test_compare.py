from itertools import product

import pytest

from golfcheck import UNSTATED, Printed, Raised
from golfcheck.core.values import Opaque, Reduced
from golfcheck.rules.compare.kinds import KINDS
from golfcheck.rules.compare.tolerance import Tolerance

P, NAN = Printed, float("nan")


def iterator(*items):
    return Reduced("map", list(items), False)


def comparison_named(name):
    return Tolerance(1e-6) if name == "float" else KINDS[name]()


RIGHT_AND_WRONG = [
    ("equal", [1, [2]], [(1.0, (2,)), iterator(True, [2]), P("(1, [2])\n")], [[1, 2], P("1 2")]),
    ("equal", [1, 3], [P("1 3\n"), P("1\n3"), P("1,3")], [P("13"), P("1 3 0"), {1, 3}, "1 3"]),
    ("equal", ["1", "a b"], [P("1\na b\n"), P("['1', 'a b']")], [P("1 a b"), [1, "a b"]]),
    ("equal", (1, -3), [[1, -3], P("1 -3 "), P("1\n-3\n")], [P("1 3"), P("01 -3"), P("1 -3 -")]),
    ("equal", ["1", "3"], [P("1 3\n"), ("1", "3")], [(1, 3), "13", {"1": 0, "3": 0}]),
    ("equal", [], [P(""), ()], [None, P("0"), P("0 0"), ""]),
    ("equal", 7, [7.0, P(" 7 \n")], ["7", P("7 #"), P("007"), P("7\n7"), P(""), Opaque("7")]),
    ("equal", 5, [P("5.0"), P("+5")], [P("0b101"), P("0x5"), P("0o5"), P("0_5"), P("(5)")]),
    ("equal", [10, 5], [P("10 5")], [P("1_0 5"), P("[10, 0x5]"), P("0xa 5")]),
    ("strict", 5, [P("5")], [P("0b101"), P("5.0")]),
    ("truthy", False, [], [P("0b0")]),
    ("float", P("Nan 1.5"), [P("Nan 1.5"), P("Nan 1.5000001")], [P("nan 1.5"), P("1 1.5")]),
    ("float", "inf NaN", ["inf NaN", P("inf NaN")], ["-inf NaN"]),
    ("float", P("0.5"), [P("0.500001"), P("0.499999")], [P("0.5000011"), P("0.4999989")]),
    ("float", 3000.0, [3000.003, 2999.997], [3000.0031, 2999.9969, P("0xbb8")]),
    ("equal", True, [1, P("true"), P("TRUE"), P("1")], [2, P("yes")]),
    ("equal", "a\nb", [P("a \r\nb\n\n")], ["a\nb\n", P(" a\nb"), P("\na\nb"), P("'a\\nb'")]),
    ("equal", P("1\n2\n"), [[1, 2], ("1", "2"), "1\n2", iterator(1, 2)], [12, [[1], [2]]]),
    ("equal", P("[1, 2]"), [[1, 2]], [(1, 2)]),
    ("equal", P("<x>"), ["<x>"], [Opaque("<x>"), [Opaque("<x>")]]),
    ("equal", {1: {2}}, [{1.0: frozenset({2})}], [{"1": {2}}, {1: [2]}]),
    ("equal", None, [P("None")], [0, P(""), False]),
    ("strict", [1], [[1], P("[1]")], [(1,), [True], [1.0], iterator(1), Reduced("L", [1], True)]),
    ("strict", P("a\n"), [P("a\n")], [P("a"), P("a \n")]),
    ("truthy", True, [5, "0", P("2"), P("True")], [0, "", None, P(""), P("yes"), P("[]")]),
    ("truthy", False, [0, None, P(""), P("0\n"), P("false")], [1, P("no"), P("1")]),
    ("tokens", "a  b\n", ["a b", P(" a\nb")], ["ab", "a b c"]),
    ("ignore_case", ["Ab"], [["aB"]], [["a b"], "ab"]),
    ("ignore_case", P("YES"), [P("yes\n")], [P("y")]),
    ("unordered", [1, 1, [2, 3]], [[(2, 3), 1, True]], [[1, [2, 3]], [1, 1, [3, 2]]]),
    ("unordered", [1, 2], [{2, 1}, P("2 1")], [[1, 2, 2]]),
    ("unordered", P("a\nb\na"), [P("b\na\na\n")], [P("a\nb\nb"), P("a\nb")]),
    ("float", [1000.0, 0], [[1000.0005, 1e-7], P("1000 0")], [[1000.01, 0], [NAN, 0], [1000]]),
    ("float", 1j, [1e-9 + 1j], [1, "1j", 1.1j]),
    ("float", NAN, [], [float("nan"), P("nan")]),
    ("float", float("inf"), [P("inf")], [1e308, 10**400]),
    ("float", 10**400, [10**400 + 1], [1.0, float("inf")]),
    ("float", P("x 0.5\n"), [P("x 0.5000001")], [P("y 0.5"), P("x nan"), P("x 0.6")]),
    ("grid", [[1, 0]], [([True, 0.0],), [(1, 0)]], [[iterator(1, 0)], [[1.5, 0]], [["1", "0"]]]),
    ("grid", [[1]], [[Reduced("L", [1], True)]], [Reduced("ndarray", [[1]], False), [1]]),
    ("equal", Raised(), [Raised(("KeyError", "Exception")), P("", 1)], [None, P("")]),
    ("equal", Raised(), [], [Raised(("SystemExit",)), P("", 1, "", "memory")]),
    ("equal", Raised(("LookupError",)), [Raised(("KeyError", "LookupError"))], [Raised(("E",))]),
]


@pytest.mark.parametrize(("name", "expected", "right", "wrong"), RIGHT_AND_WRONG)
def test_comparisons(name, expected, right, wrong):
    comparison = comparison_named(name)
    passes = [comparison.accepts((), expected, got) for got in right + wrong]
    assert passes == [True] * len(right) + [False] * len(wrong)
    assert not any(comparison.accepts_all([expected], [got]) for got in wrong)


@pytest.mark.parametrize("name", dict.fromkeys(row[0] for row in RIGHT_AND_WRONG))
def test_the_quick_test_of_a_batch_passes_nothing_that_a_closer_look_would_fail(name):
    comparison = comparison_named(name)
    outputs = [got for _, first, right, wrong in RIGHT_AND_WRONG for got in (first, *right, *wrong)]
    results = [UNSTATED, *(got for got in outputs if comparison.can_be_result((), got))]
    # Outputs come from another process, so none is the very object that is expected.
    pairs = [(a, b) for a, b in product(results, outputs) if a is not b]
    passed = [(a, b) for a, b in pairs if comparison.accepts_all([a], [b])]
    assert passed and [pair for pair in passed if not comparison.accepts((), *pair)] == []


def test_two_values_must_be_fixed_and_distinct(ws):
    cases = ", ".join(f"{{args: [{n}], expect: {n % 2 == 1}}}" for n in range(4))
    ws.problem(
        f"compare: two_values\ncases: [{cases}]",
        inverted="lambda n:n%2<1",
        words="print('no yes'.split()[int(input())%2])",
        varying="lambda n:n%2*n",
        constant="lambda n:7",
        objects="lambda n:[id,len][n%2]",
    )
    passed = {name for name, verdict in ws.verdicts().items() if verdict == "pass"}
    assert passed == {"inverted", "words"}


def test_other_characters_must_be_distinct_and_the_same_in_every_output(ws):
    cases = r'[{args: [1], expect: "#."}, {args: [2], expect: "##.\n#"}]'
    picture = 'lambda n:["%s.","%s.\\n%s"][n-1]'
    ws.problem(
        f"compare: {{text: {{any_characters: true}}}}\ncases: {cases}",
        same=picture % ("#", "##", "#"),
        other=picture % ("x", "xx", "x"),
        another=picture % ("y", "yy", "y"),
        changing=picture % ("x", "yy", "y"),
        merged=picture % (".", "..", "."),
        blank=picture % (" ", "  ", " "),
    )
    passed = {name for name, verdict in ws.verdicts().items() if verdict == "pass"}
    assert passed == {"same", "other", "another"}


def test_a_custom_check_sees_values_and_its_errors_fail_the_answer(ws):
    ws.problem(
        "compare: custom\ncases: [{args: [12], expect: [3, 4]}]",
        hooks="def check(args, expected, got):\n a, b = got\n return a * b == args[0]",
        other="lambda n:(2,6)",
        printed="print(1,input())",
        wrong="lambda n:(2,5)",
        odd="lambda n:n",
    )
    assert ws.verdicts() == {"other": "pass", "printed": "pass", "wrong": "wrong", "odd": "wrong"}
    assert "cases/p.py:2: the hook check raised TypeError" in ws.results()["odd"].notes[0]


def test_generated_results_take_the_form_of_the_written_ones(ws):
    ws.problem(
        "inputs: {n: {int: 1..9}}\ncases: [{args: [2], stdout: '0\n\n  1'}]",
        "def solve(n): return list(range(n))",
        text="lambda n:'\\n'.join(map(str,range(n)))",
        items="range",
    )
    assert ws.verdicts() == {"text": "pass", "items": "pass"}
