"""What a reading says of itself: exact or guessed, what it left out, and the post's words."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from golfcheck import GolfcheckError
from golfcheck.reading.blocks.offers import Wanted
from golfcheck.reading.blocks.reader import MOST_LINES, read_post
from pasted import BLOCKS, OPENING, POSTS
from readings import pairs, read

TASK = "Your program must map each input to its output.\n"
CASES = "\nTest cases\n"


def offered(text):
    try:
        readings = read_post(text, "t.txt", Wanted())
    except GolfcheckError as error:
        return str(error)
    return [(repr(r.cases), r.compare, r.account.guesses, r.account.left_out) for r in readings]


def refusal(text, **wanted):
    with pytest.raises(GolfcheckError) as caught:
        read(text, **wanted)
    return caught.value.message


@pytest.mark.parametrize(
    "text",
    [
        "1 -> 2\n2 -> 4",
        "Input | Output\n--|--\nab | ba",
        "Test cases:\n\nInput: 1\nOutput: 2",
        "Truthy:\n2\nFalsy:\n3",
        "1 -> 2  # doubled\n# small ones\n2 -> 4",
    ],
)
def test_one_plain_layout_is_exact(text):
    assert not read(text).account.is_guessed


@pytest.mark.parametrize(
    ("text", "cases", "ignored"),
    [
        ("1 2 3\n4 5 9", [([1, 2], 3), ([4, 5], 9)], []),
        ("Input | Least | Most\n[5,9] | 5 | 9", [([[5, 9]], [5, 9])], [1]),
        ("a b -> 1\nc d -> 2\ne f -> 3", [(["a", "b"], 1), (["c", "d"], 2), (["e", "f"], 3)], []),
        (
            f'{TASK}{CASES}"s" => "output"\n---------\n"a" => "b"\n"c" => "d"',
            [(["a"], "b"), (["c"], "d")],
            [],
        ),
        ("2 -> 2 * 2 = 4\n3 -> 3 * 3 = 9", [([2], 4), ([3], 9)], [1, 2]),
        ("pear -> 4\nfig -> 3\nTotal -> 7", [(["pear"], 4), (["fig"], 3)], [3]),
        ("Input: 2\nOutput:\n**\n**\nConsiderations", [([2], "**\n**")], [5]),
        ("Input:\n1\nOutput:\na\nInput:\n2\nOutput:\nb\n\nx y", [([1], "a"), ([2], "b")], [10]),
        (
            "Code: ++\nInput: 1\nOutput: 3\n\nCode: +\nInput: 5\nOutput: 6",
            [(["++", 1], 3), (["+", 5], 6)],
            [],
        ),
        (f"{TASK}Examples\nIf the input is 3, the output should be 9.", [([3], 9)], []),
        (f"{TASK}{CASES}7 -> 3\n7 = 111\n\n1 -> 1\n2 -> 1", [([7], 3), ([1], 1), ([2], 1)], [5]),
    ],
)
def test_what_had_to_be_assumed_or_left_out_makes_a_guess(text, cases, ignored):
    account = read(text).account
    assert (pairs(text), account.is_guessed, account.ignored) == (repr(cases), True, ignored)


def test_cases_on_both_sides_of_a_heading_are_all_read():
    text = "ab -> ba // It is turned round, since that is the task.\ncat -> tac // It is an animal."
    text += "\n\nLonger test cases:\n\nnoon -> noon"
    assert pairs(text) == repr([(["ab"], "ba"), (["cat"], "tac"), (["noon"], "noon")])


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("1 -> 2\n2 -> 4\n\nScoring\n3 -> 6", [5]),
        ("1 -> 2\n2 -> 4\n\nThis one is a bit harder:\n\n3 6", [6]),
        (f"{TASK}{CASES}1 -> 1\n2 -> 4\n3 -> 9\n0-indexed:\n0 -> 1\n1 -> 4", [8, 9]),
        (f"{TASK}{CASES}1 -> [1]\n2 -> [1,2]\n3 -> [1,2,3]\n9 -> [1, 2, ...]", [7]),
    ],
)
def test_a_line_that_looks_like_a_case_is_never_dropped_in_silence(text, lost):
    account = read(text).account
    assert account.is_guessed and account.lost_cases == lost


@pytest.mark.parametrize(("text", "_"), POSTS)
def test_every_line_has_a_label(text, _):
    thread = f"{text}\n\n# Python, 12 bytes\n\n    lambda n:n*2\n"
    labels = read(thread).labels
    lines = dict(enumerate(thread.split("\n"), 1))
    unlabelled = {line.strip() for number, line in lines.items() if number not in labels}
    assert all(not line or line.startswith(("```", "</code>")) for line in unlabelled)
    assert labels[len(lines) - 1].value == "answer"


HEADINGS = [
    "# Python 3, 12 bytes",
    "**[Jelly](https://example.org), ~~7~~ 5 bytes**",
    "<h1>Ruby, 9 bytes</h1>",
    "Answer 1\n\nJavaScript (Node.js), 83 bytes",
    "3 Answers\nSorted by:\n\n12\nHaskell, 30 bytes",
]
LINES = [line for text, _ in BLOCKS + POSTS for line in text.split("\n")]
BODIES = st.lists(st.sampled_from(LINES) | st.text(max_size=20), max_size=12).map("\n".join)


@seed(0)
@settings(max_examples=120, deadline=None, database=None)
@given(
    st.sampled_from([text for text, _ in BLOCKS + POSTS] + [OPENING + text for text, _ in BLOCKS]),
    st.lists(st.tuples(st.sampled_from(HEADINGS), BODIES), min_size=1, max_size=3),
)
def test_answers_below_a_post_never_change_its_readings(post, answers):
    below = "".join(f"\n\n{heading}\n\n    f=x\n\n{body}" for heading, body in answers)
    assert offered(post + below) == offered(post)


@pytest.mark.parametrize(
    ("words", "is_allowed"),
    [
        ("You may use 0- or 1-indexing.", True),
        ("Take n>=1 if it is 1-indexed (or n>=0 if 0-indexed).", True),
        ("Your answer can be zero-based.", True),
        ("The input is 1-indexed.", False),
        ("You may not use 0-based numbers.", False),
    ],
)
def test_a_post_may_allow_either_index(words, is_allowed):
    assert read(f"{TASK}{words}\n{CASES}1 -> 1\n2 -> 4").allows_either_index == is_allowed


@pytest.mark.parametrize(
    ("words", "results", "comparisons"),
    [
        ("Give it to two decimal places.", ["0.5", "0.3333"], ["{within: 0.0099}"]),
        ("A relative error of 1e-3 is fine.", ["0.5", "0.333333"], ["{float: 0.001}"]),
        ("You may output any two distinct values.", ["true", "false"], ["truthy", "two_values"]),
        ("You may output them in any order.", ["[1,2]", "[3]"], [None, "unordered"]),
        ("Output it sorted, from inputs in any order.", ["[1,2]", "[3]"], [None]),
        ("Output a truthy value if it is odd.", ["1", "0"], [None, "truthy"]),
    ],
)
def test_the_words_of_a_post_give_its_comparisons(words, results, comparisons):
    text = f"{TASK}{words}\n{CASES}" + "\n".join(f"{n} -> {r}" for n, r in enumerate(results))
    assert [compare for _, compare, *_ in offered(text)] == comparisons


def test_the_same_cases_in_another_notation_are_another_reading():
    text = f"{TASK}{CASES}10 -> 100\n11 -> 110\n\nThe same ones in decimal:\n\n2 -> 4\n3 -> 6"
    readings = read_post(text, "t.txt", Wanted())
    assert [[case.expected for case in one.cases] for one in readings] == [[100, 110], [4, 6]]


@pytest.mark.parametrize(
    ("words", "flag"),
    [
        ("Take no input, and print this text:\n\nla la\nla", "--prints"),
        ("The sequence begins 1, 1, 2, 3, 5, 8, 13, 21, 34 and goes on.", "--sequence"),
        (f"{CASES}Here are the first 9 terms:\n\n1, 1, 2, 3, 5, 8, 13, 21, 34", "--sequence"),
        ("Example\n\ndef f(n):\n  m = abs(n)\n  return m\n\nfor n in a:\n  m = f(n)\n  m", "--ref"),
        ("The aim is to add two numbers.\nThe first is at most 10: the second is not.", "--ref"),
    ],
)
def test_a_post_with_no_cases_is_told_which_flag_fits(words, flag):
    cause = refusal(f"This is a code-golf challenge for you.\n\n{words}")
    assert "no cases" in cause and flag in cause


def test_the_lines_that_a_refusal_names_do_mend_it():
    text = "1 -> 2\n2 -> 4\n3 6\n4 -> 8"
    assert "pass --lines 1-2,4 " in refusal(text)
    assert pairs(text, lines="1-2,4") == repr([([1], 2), ([2], 4), ([4], 8)])
    assert "the file has lines 1-4" in refusal(text, lines="9-12")
    assert "write 31-44" in refusal(text, lines="first")


def test_a_text_past_the_limit_of_size_is_refused():
    assert "limit of 100,000 lines" in refusal("1 -> 2\n" * (MOST_LINES + 1))
