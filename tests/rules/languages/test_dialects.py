"""What each interpreter is given and what it prints here was seen from the real one."""

import pytest

from golfcheck import Printed
from golfcheck.rules.compare.truth import Truthy
from golfcheck.rules.languages.table import LANGUAGES


@pytest.mark.parametrize(
    ("name", "arguments", "stdin", "argv"),
    [
        ("05ab1e", ("ab", ["a", '"#{'], True), 'ab\n["a","\\"\\#{"]\n1\n', []),
        ("05ab1e", ("[1]", "a\nb", [1e-7]), '"""[1]"""\n"""a\nb"""\n[0.0000001]\n', []),
        ("charcoal", ("a b", (1, 2)), "a b\n(1, 2)\n", ["-i", "['a b',[1,2]]"]),
        ("charcoal", (0,), "0\n", ["-i", "[0,'']"]),
        ("jelly", ("12", [True]), "12\n[True]\n", ["'12'", "[1]"]),
        ("vyxal", ("12", -1), "", ["'12'", "-1"]),
        ("retina", ("a", 1), "a\n1", []),
        ("dc", (-5, [1, 2], "a"), "_5\n1 2\n[a]\n", []),
        ("jq", ("a", {"k": (True, None)}), '"a"\n{"k":[true,null]}\n', []),
        ("jq", (), "null\n", []),
        ("sed", (), "\n", []),
        ("haskell", ("a", ['"1']), 'a\n["\\34\\&1"]\n', []),
    ],
)
def test_arguments_are_spelled_as_the_language_reads_them(name, arguments, stdin, argv):
    assert LANGUAGES[name].dialect.streams(arguments) == (stdin, argv)


@pytest.mark.parametrize(
    ("name", "text", "value", "is_read"),
    [
        ("05ab1e", '["1", "2"]\n', [1, 2], True),
        ("05ab1e", '[[1], ["a\\", ""b"]]\n', [["1"], ["a\\", '"b']], True),
        ("05ab1e", '["1", "2"]\n', [12], False),
        ("charcoal", "-", True, True),
        ("charcoal", "", False, True),
        ("charcoal", "-", 1, False),
        ("charcoal", "1 \n20\n  \n3 ", [[1, 20], [3]], True),
        ("jelly", "5\n", [5], True),
        ("jelly", "\n", [], True),
        ("jelly", "[1, [2, 3], '']\n", [[1], [2, 3], []], True),
        ("jelly", "[['a', 'b'], ['c']]\n", ["ab", "c"], True),
        ("jelly", "abc\n", ["ab", "c"], False),
        ("jelly", "[1, 2, 3]\n", [[1, 2], [3]], False),
        ("vyxal", "⟨ 1/2 | ⟨  ⟩ | `a|\\`` ⟩\n", [0.5, [], "a|`"], True),
        ("vyxal", "-1/4\n", -0.25, True),
        ("vyxal", "⟨ `1` ⟩\n", [1], False),
        ("php", "", False, True),
        ("php", "", 0, False),
        ("raku", "(1 (a 2))\n", [1, ["a", "2"]], True),
        ("raku", "(1) (2)\n", [1], False),
    ],
)
def test_printed_values_are_read_as_the_language_writes_them(name, text, value, is_read):
    assert (value in LANGUAGES[name].dialect.readings(text, value)) == is_read


@pytest.mark.parametrize(
    ("name", "true", "false"),
    [
        ("05ab1e", ["1", "1.0"], ["0", "2", "-1", "a", "[1]", ""]),
        ("charcoal", ["-", "1"], ["", "0"]),
        ("jelly", ["2", "a", "[0, 0]"], ["0", ""]),
        ("vyxal", ["2", "⟨ 0 ⟩"], ["0", "⟨  ⟩", ""]),
        ("lua", ["0", "true"], ["nil", "false"]),
        ("jq", ["0", "[]"], ["null", "false"]),
    ],
)
def test_truth_is_the_languages_own(name, true, false):
    truth = Truthy(language=LANGUAGES[name]).truth
    assert {text: truth(Printed(text + "\n")) for text in true + false} == {
        text: text in true for text in true + false
    }
