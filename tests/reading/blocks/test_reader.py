import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from golfcheck import UNSTATED, GolfcheckError, Raised
from golfcheck.reading.blocks.offers import Wanted
from golfcheck.reading.blocks.reader import read_post
from pasted import BLOCKS, CLOSINGS, OPENING, POSTS
from readings import pairs, read


@pytest.mark.parametrize(("text", "cases"), BLOCKS + POSTS)
def test_a_block_is_read_however_it_was_saved(text, cases):
    indented = "".join(f"    {line}\n" for line in text.split("\n"))
    ways = [text, text.replace("\n", "\r\n"), f"\n{text}\n\n", text.replace("\n", " \n")]
    if (text, cases) in BLOCKS and "**" not in text:
        ways += [indented, f"```\n{text}\n```", f"Test cases:\n\n{text}", text.replace(" ", "\xa0")]
    assert [pairs(way) for way in ways] == [repr(cases)] * len(ways)


@pytest.mark.parametrize(("text", "cases"), BLOCKS)
def test_a_block_is_read_alike_in_the_midst_of_a_post(text, cases):
    assert [pairs(OPENING + text + closing) for closing in CLOSINGS] == [repr(cases)] * len(
        CLOSINGS
    )


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("2 -> 8\n11 -> 1,331", 2, "one number or several"),
        ("1 -> 2\n2 -> 4\n3 6\n4 -> 8", 3, "an arrow before the result"),
        ("ab -> ba\ncd dc\nef -> fe", 2, "an arrow before the result"),
        ("[1,2] -> 3\n[1,2 -> 3\n[4,5] -> 9", 2, "cannot be read"),
        ("1 -> [1,2]\n2 -> [2,3]\n3 -> [3, 4, ...]", 3, "cut short"),
        ("1 -> 2\n1 -> 3", 2, "another result on line 1"),
        ("1 -> 2\n2 -> 4\n3 -> 6 apples\n4 -> 8", 3, "a remark or part of the result"),
        ("1 -> 2\n2 -> 4\n3 ->\n\n4 -> 8\n5 -> 10", 3, "missing"),
        ("1 -> 2\n2 -> 4 -> 8", 2, "more than one place"),
        ("9: 3 * 3\n18: 2 * 9 or 3 * 6", 2, "a choice"),
        ("[1,2], 2 => [1]\n[1], 0 => []\n[5] => [5]\n[2], 1 => [2]", 3, "most lines have 2"),
        ("Input: 1\nOutput: 2\n\nInput: 3", 4, "no output"),
        ("1, 1, 2, 3, 5, ...", 1, "--sequence"),
        ("1 -> 3.1??\n2 -> 3.14?", 1, "stands for something else"),
        ("a(newline)b -> 2\nc -> 1", 1, "stands for something else"),
        ('2, "ab" -> "abab"\n0, "ab" -> "ababab..."', 2, "cut short"),
        ("1 -> a | b\n2 -> c", 1, "offer a choice"),
        ("a -> true\nb -> false\nc -> true\nd -> unsure", 4, "true or false"),
        ("1 -> 1\n2 -> 4\n3 -> 9\n4 -> 16\n0 -> any result will do", 5, "may be a remark"),
        ("1  2  3  4  5  6  7  8\n8  9  8  7  6  5  4  3", 1, "--sequence"),
        ("Inputs:\n1\n2\n3\nOutputs:\n1\n4", 2, "3 lines of inputs and 2"),
        (OPENING + "1\n2\n3", 11, "input -> output"),
        ("f(1, 2) = 3\nf(1, 2, 3) = 6", 1, "number of arguments"),
        ("1 -> 1\n100 -> 3\n5 -> #DIV/0!", 3, "stands among numbers"),
        ("word\tn\tresult", 1, "no cases"),
        ("1 -> 2\n99 -> 2, 5, ..., ..., 88", 2, "cut short"),
        ("a\nA\n\nb\nB\n\n!\n   <- nothing here", 7, "may be a remark"),
        ("Input 1\nOutput\n\n*\nInput 2\nOutput\n\n**", 1, "a heading or a label"),
        ("just some words", 1, "input -> output"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line_and_cause(text, line, words):
    with pytest.raises(GolfcheckError) as refusal:
        read(text)
    assert (refusal.value.path, refusal.value.line) == ("t.txt", line)
    assert words in refusal.value.message


@pytest.mark.parametrize(
    ("text", "reading", "compare"),
    [
        ("[1], 2 -> true\n[], 3 -> false", "2 cases: (list of int, int) -> truthy", "truthy"),
        ("in -> out\nab -> [1]", "1 case: (text) -> list of int", None),
        ("1 ->\n*\n\n2 ->\n*\n*", "2 cases: (int) -> lines", "lines"),
        ("3 -> 0.333\n2 -> 0.5", "2 cases: (int) -> float, within 0.00099", "{within: 0.00099}"),
        ("1 -> 1.3\n2 -> 1.9\n3 -> 5", "within a share of 1e-9", "{float: 1e-9}"),
        ("1 -> 0.5\n2 -> 0.4375", "within a share of 1e-9", "{float: 1e-9}"),
        ("1 -> 1.00\n2 -> 2.83", "within 0.0099", "{within: 0.0099}"),
        ("1 -> 0.3333333\n2 -> 0.1296", "within 0.000099", "{within: 0.000099}"),
        (OPENING + "1 -> 2\n2 -> 4" + CLOSINGS[0], "(int) -> int; from lines 11 to 12", None),
        ("1 -> 3.142\n2 -> 314.2", "within a share of 1e-3", "{float: 1e-3}"),
        ("3 -> 0.3333333333333333", "within a share of 1e-9", "{float: 1e-9}"),
    ],
)
def test_it_says_how_it_read_the_block_and_how_to_compare(text, reading, compare):
    block = read(text)
    assert block.summary.endswith(reading) and block.compare == compare


def test_a_dictionary_may_be_in_square_brackets():
    assert pairs('["a": 1, "b": 2] -> 3') == repr([([{"a": 1, "b": 2}], 3)])


def test_undefined_behaviour_is_no_text():
    text = "0 -> undefined behaviour\n1 -> one\n2 -> undefined"
    assert pairs(text) == repr([([1], "one"), ([2], "undefined")])


def test_a_result_may_be_a_choice_an_error_or_left_open():
    block = read("6 -> [2,3] or [3,2]\n0 -> error\n-1 -> undefined\n4 -> [2,2]")
    either, error, plain = (case.expected for case in block.cases)
    assert either.results == ([2, 3], [3, 2]) and isinstance(error, Raised) and plain == [2, 2]
    assert block.summary.endswith("line 3 is no case")
    for text in ("8 -> Eta or H", "8 -> Eta (or H)", "Input: 8\nOutput:\nEta\nor\nH"):
        assert read(text).cases[0].expected.results == ("Eta", "H")
    [one, two] = read("Input | Output | Alternative\n1 | 1 |\n10 | 10 | 1").cases
    assert (one.expected, two.expected.results) == (1, (10, 1))
    [case] = read("1 -> H\n1 -> T", is_random=True).cases
    assert case.expected.results == ("H", "T")


@pytest.mark.parametrize(
    "text", ["1, 1, 2, 3, ...", "[1, 1, 2, 3]", "1\n1\n2\n3", "The first terms:\n1 1\n2 3 …"]
)
def test_a_sequence_may_be_a_list_of_its_terms(text):
    assert pairs(text, is_sequence=True) == repr([([], 1), ([], 1), ([], 2), ([], 3)])
    assert read(text, is_sequence=True).summary.startswith("4 terms: int")


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("[1], [1,1], [1,2,1]", [[1], [1, 1], [1, 2, 1]]),
        ("[1]\n[1,1]\n[1,2,1]", [[1], [1, 1], [1, 2, 1]]),
        ("[[1], [1,1], [1,2,1], ...]", [[1], [1, 1], [1, 2, 1]]),
        ('"a", "a b", "1"', ["a", "a b", "1"]),
    ],
)
def test_terms_may_be_lists_or_texts(text, terms):
    assert pairs(text, is_sequence=True) == repr([([], term) for term in terms])


def test_a_sequence_may_give_its_indexes():
    for text in ("0 5\n1 7\n2 9", "0 -> 5\n1 -> 7\n2 -> 9", "a(0) = 5\na(1) = 7\na(2) = 9"):
        assert pairs(text, is_sequence=True) == repr([([0], 5), ([1], 7), ([2], 9)])
    assert pairs("1  5\n2  7\n50 9", is_sequence=True) == repr([([1], 5), ([2], 7), ([50], 9)])


def test_with_a_reference_a_block_may_have_only_inputs():
    cases = [([1, 2], UNSTATED), ([3, 4], UNSTATED)]
    assert pairs("1, 2\n3, 4", may_lack_results=True) == repr(cases)


PIECES = st.sampled_from(
    [
        *"[](){}\"'`“”,;:=|#-.\t\n\n\n   ",
        *("->", " -> ", "=>", "Input:", "Output:", "Truthy", "Falsy", "1", "20", "0.5", "007", "a"),
        *(" or ", "true", "f(", "n=", "```", "    ", "Test cases", "---", "|-|-|", "(empty)"),
        *("error", "Example 1", "<pre>", "This is some sentence.", ">>> "),
    ]
)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 3), PIECES), max_size=4)
WANTED = st.builds(
    Wanted,
    arguments=st.none() | st.lists(st.sampled_from([None, "text", "value", "list"]), max_size=2),
    result=st.sampled_from([None, None, "text", "list", "value"]),
    may_lack_results=st.booleans(),
    is_sequence=st.booleans(),
)


@seed(0)
@settings(max_examples=400, deadline=None, database=None)
@given(st.sampled_from(BLOCKS + POSTS), EDITS, st.just(Wanted()) | WANTED)
def test_a_damaged_block_is_read_or_gets_our_error(block, edits, wanted):
    text, _ = block
    for spot, length, piece in edits:
        at = int(spot * len(text))
        text = text[:at] + piece + text[at + length :]
    try:
        block = read_post(text, "t.txt", wanted)[0]
    except GolfcheckError as error:
        assert error.path == "t.txt"
    else:
        assert block.cases and block.summary
