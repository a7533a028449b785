"""The ways in which whole posts surround their cases, and word them."""

import pytest

from golfcheck import GolfcheckError
from golfcheck.reading.blocks.offers import Wanted
from golfcheck.reading.blocks.reader import read_post
from readings import pairs

TASK = "Your program must map each input to its output.\n\n"
ARROWS = "1 -> 2\n2 -> 4\n3 -> 6"
DOUBLES = [([1], 2), ([2], 4), ([3], 6)]


@pytest.mark.parametrize(
    ("text", "cases"),
    [
        (f"10 = 1+2+3+4\n\nThat is how it works for you.\n{ARROWS}", DOUBLES),
        (f"{ARROWS}\n\na = b\nc = a\nd = c\ne = d\nf = e", DOUBLES),
        (f"{ARROWS}\nUngolfed version (in JavaScript):\nf = () => {{", DOUBLES),
        ("1 -> 2\n -> 1 + 1\n2 -> 4\n -> 2 + 2\n3 -> 6\n -> 3 + 3", DOUBLES),
        ("Input : 0-based output\n1    : 2\n2    : 4\n3    : 6", DOUBLES),
        ("Input: 1\nOutput: 2\n\nInput -10\nOutput -20", [([1], 2), ([-10], -20)]),
        (
            "Given the input:\n1\nYour program should output:\n2\nInput:\n2\nOutput:\n4",
            DOUBLES[:2],
        ),
        ("Input string examples:\n\nInput: 1\nOutput: 2\n\nInput: 2\nOutput: 4", DOUBLES[:2]),
        ("Similar\n1\n2\n\nDissimilar\n3", [([1], True), ([2], True), ([3], False)]),
        (
            "Truthy:\n12\n34\nFalsy:\n56\nThe same as lists:\n[1,2]\n[3,4]\n[5,6]",
            [([12], True), ([34], True), ([56], False)],
        ),
        ("{xs}, {ys} -> {zs}\n[1], [2] -> [3]", [([[1], [2]], [3])]),
        (
            "text\nkey\noutput\n\nab\nb\na*\n\ncd\nc\n*d",
            [(["ab\nb"], "a*"), (["cd\nc"], "*d")],
        ),
        (
            "Given the string AB, output 3.\n\nGiven the string BA, output 1.",
            [(["AB"], 3), (["BA"], 1)],
        ),
    ],
)
def test_the_cases_are_found_among_what_else_a_post_has(text, cases):
    assert pairs(f"{TASK}Examples\n{text}") == repr(cases)


def test_a_worked_example_does_not_bend_the_plain_cases():
    steps = "30 is 15 -> 30 - 15 = 15\n15 is 5 -> 15 - 5 = 10"
    text = f"{TASK}Detailed example\n{steps}\n\nRules\nNone at all.\n\nExamples\n{ARROWS}"
    assert pairs(text) == repr(DOUBLES)


def test_a_list_after_each_number_may_be_a_remark_or_part_of_the_result():
    readings = read_post("2 -> 2 [1, 2]\n3 -> 4 [1, 2, 4]", "t.txt", Wanted())
    assert [one.cases[0].expected for one in readings] == [2, [2, [1, 2]]]
    assert all(one.account.is_guessed for one in readings)


@pytest.mark.parametrize(
    "text",
    [
        "one.org\ntwo.org\nsix.org\n\nten.com\nred.com\nfew.com",
        "1, 4, 6,\n11, 13, ...\n\n2, 3, 5,\n7, 8, ...",
        "Here you see the first 50 values:\n\nPublic Domain Image from Wikipedia",
    ],
)
def test_lines_that_fit_only_by_chance_are_no_cases(text):
    with pytest.raises(GolfcheckError, match="no cases"):
        pairs(f"{TASK}Examples\n{text}")
