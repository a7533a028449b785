"""Lines that fit a layout, but are steps, totals, captions or a further column."""

import pytest

from golfcheck import GolfcheckError
from readings import pairs

TASK = "Count the rounds that it takes to bring a number down to one digit.\n\n"
DRAW = "Your program must draw an image of the plant that it is given.\n\n"
CHAIN = "68 -> 48\n48 -> 32\n32 -> 6"
LINK = "https://example.org/fern.png"


def refusal(text):
    with pytest.raises(GolfcheckError) as caught:
        pairs(text)
    return caught.value.line, caught.value.message


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{TASK}Examples\n{CHAIN}", 4),
        (f"{TASK}Worked example\n{CHAIN}", None),
        (f"{TASK}Examples\nThis is how it goes for the input 68:\n6, 8 -> 48\n4, 8 -> 32", 5),
        (f"{TASK}Examples\n6, 8 -> 48\n4, 8 -> 32\n\nSo the output is 2 in this case.", 4),
        ("Step 1: 68\nStep 2: 48\nStep 3: 32", 1),
    ],
)
def test_the_steps_of_one_example_are_refused(text, line):
    at, cause = refusal(text)
    assert at == line and ("step" in cause or "no cases" in cause)


def test_a_worked_example_is_left_out_where_there_are_cases():
    worked, cases = f"Worked example\n{CHAIN}\n\n", "Examples\n68 -> 3\n7 -> 0\n\n"
    assert (
        pairs(TASK + worked + cases) == pairs(TASK + cases + worked) == repr([([68], 3), ([7], 0)])
    )


@pytest.mark.parametrize("opening", ["", f"{TASK}Test cases\n"])
def test_cases_may_form_a_chain(opening):
    assert pairs(opening + CHAIN) == repr([([68], 48), ([48], 32), ([32], 6)])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("7 -> 3   1\n9 -> 4   1\n8 -> 4   0", 1, "second column"),
        ("up -> pu   UP\nno -> on   NO", 1, "second column"),
        ("2 -> ![a fern](2.png)\n3 -> ![a bush](3.png)", 1, "a picture"),
        (f"2 {LINK}\n3 {LINK}", 1, "a picture"),
        ("Input: 2\nOutput:\nenter image description here", 1, "a picture"),
        ("Figure 1: fern\nFigure 2: bush\nFigure 3: oak", 1, "a picture"),
        (f"{DRAW}Examples\nn = 2\nyoung fern\n\nn = 5\ngrown fern", 4, "no cases"),
        (f"{TASK}Examples\n{LINK}\nfern: 20\n\n{LINK}\nbush: 35\n\n{LINK}", 5, "no cases"),
    ],
)
def test_further_columns_and_pictures_are_refused(text, line, words):
    at, cause = refusal(text)
    assert at == line and words in cause


@pytest.mark.parametrize(
    ("text", "cases"),
    [
        ('7 -> "3   1"\n8 -> "4   0"', [([7], "3   1"), ([8], "4   0")]),
        ("7 -> 3   one is left\n8 -> 4   none is left", [([7], 3), ([8], 4)]),
        ('"fig" -> 3\n"Total" -> 5', [(["fig"], 3), (["Total"], 5)]),
        (f'"{LINK}" -> "png"', [([LINK], "png")]),
        (f"{TASK}Examples\n68 -> 3\n{LINK}\n\n7 -> 0\n{LINK}", [([68], 3), ([7], 0)]),
    ],
)
def test_quoted_texts_remarks_and_illustrated_cases_are_read(text, cases):
    assert pairs(text) == repr(cases)


@pytest.mark.parametrize(
    ("text", "cases"),
    [
        ("6 -> 2, 3\n1 -> [... no output]", [([6], [2, 3]), ([1], [])]),
        ("a=3, b=10 (A=1, B=2) -> 4\na=5, b=7 -> 6", [([3, 10], 4), ([5, 7], 6)]),
        ("Input: 7, 8. Output: 15.\nInput: 1, 2. Output: 3", [([7, 8], 15), ([1, 2], 3)]),
        ("Input: a, Output: 1.\nInput: b, Output: 2.", [(["a"], "1."), (["b"], "2.")]),
        ("prints 3 -> prints 4\nx -> y", [(["prints 3"], "prints 4"), (["x"], "y")]),
    ],
)
def test_a_remark_or_a_full_stop_is_no_part_of_a_value(text, cases):
    assert pairs(text) == repr(cases)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ab -> Prints 3\nc -> Prints 4", "describe a result"),
        ("Input: ab\nShould print yes.\n\nInput: c\nShould print no.", "describe a result"),
        ("Input:\nabcdef\n  ^~~\nOutput: 2\n\nInput:\nab\nOutput: 1", "point at"),
    ],
)
def test_what_only_tells_of_a_case_is_refused(text, cause):
    line, message = refusal(text)
    assert line == 1 and cause in message
