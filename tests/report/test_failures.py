import random
import shlex

import pytest

from golfcheck import Case, Failure, Printed, Raised, Verdict
from golfcheck.report.failures import aligned, describe, details
from golfcheck.report.screen import Screen, width_of
from reports import answer, problem


def shown(expected, got, **screen):
    return aligned(list(details(Failure(Case((1,), expected=expected), got), Screen(**screen))))


def test_invisible_characters_are_made_visible():
    assert '"ok\\x80"' in shown(Printed("ok"), Printed("ok\udc80"))
    assert '"a\\u00a0b\\u200b\\x1b"' in shown("a b", "a\xa0b\u200b\x1b")
    assert "+ b··↵" in shown("a\nb\n", "a\nb  \n")


def diff(expected, got):
    text = shown(Printed(expected.replace(" ", "\n")), Printed(got.replace(" ", "\n")))
    return " ".join(text.split("diff")[1].replace("↵", "").split())


def test_a_diff_starts_at_the_first_line_that_matters_and_ends_where_they_agree_again():
    assert diff("a b c d e ", "a\t b x d e ") == "from line 3, column 1 a b - c + x d"
    assert diff("a b c ", "a x b c ") == "from line 2, column 1 a + x b"
    assert diff("a b c d ", "a d ") == "from line 2, column 1 a - b - c d"
    assert diff("a b c d e f", "a") == "from line 2, column 1 a - b - c - d - ..."


def test_a_huge_value_is_cut_around_its_first_difference():
    numbers = list(range(100_000))
    for form in (list, lambda items: Printed(" ".join(map(str, items)))):
        text = shown(form(numbers), form([*numbers[:54_321], -7, *numbers[54_322:]]))
        assert len(text) < 600 and "54321" in text and "-7" in text


def test_a_wrong_grid_is_drawn_beside_the_expected_one():
    assert shown([[1, 2], [3, 4]], [(1, 2), (3, 0)]).splitlines()[-1].split() == [
        "3",
        "4",
        "3",
        "0*",
    ]
    assert "\x1b[48;5;" in shown([[1]], [[2]], colour=True)


def test_grids_stack_where_they_do_not_fit_side_by_side():
    titles = {}
    for width in (80, 140):
        text = shown([[1] * 30] * 2, [[2] * 30] * 2, width=width)
        assert max(map(len, text.split("\n"))) <= width
        titles[width] = [line.split()[0] for line in text.split("\n") if "2x30" in line]
    assert titles == {80: ["expected", "got"], 140: ["expected"]}


def test_a_mark_points_at_the_first_difference_whatever_comes_before_it():
    rng = random.Random(0)
    for _ in range(200):
        head, tail = ("".join(rng.choices('ab日\t"\x80', k=rng.randint(17, 150))) for _ in "12")
        _, one, other, mark = shown(head + "X" + tail, head + "Y" + tail, width=60).split("\n")
        columns = [
            width_of(line.split(c)[0]) for line, c in ((one, "X"), (other, "Y"), (mark, "^"))
        ]
        assert len(set(columns)) == 1
        assert max(map(width_of, (one, other))) <= 60


@pytest.mark.parametrize("width", [50, 80, 120])
def test_every_kind_of_failure_fits_the_terminal(width):
    words = "a few words " * 40
    trace = f"Traceback:\n  {'x+' * 90}1/0\n  {' ' * 180}~^~\nZeroDivisionError: {words}"
    outcomes = [
        *(list(range(500)), words, "日本語" * 90, Printed("a\n" * 9 + words, 1, trace)),
        *(Raised(("ValueError",), words, trace), [[1] * 40] * 3, [[2] * 20] * 3, 7**900),
    ]
    for expected in outcomes:
        for got in outcomes:
            case = Case((list(range(70)), words), expected=expected, name=words, line=1)
            failure = Failure(case, got, also=words)
            wrong = answer("a.py", 9, verdict=Verdict.WRONG, failure=failure, notes=(words,))
            text = describe(problem("p", wrong).results[0], Screen(width=width))
            assert max(map(width_of, text.split("\n"))) <= width, text


def test_marks_in_a_traceback_stay_under_their_code():
    trace = f"{'x+' * 90}1/0{'+x' * 90}\n{' ' * 180}~^~"
    code, marks = shown(1, Raised(("E",), "", trace), width=80).split("\n")[-2:]
    assert code.index("1/0") == marks.index("~^~")


def test_a_command_over_several_lines_is_still_that_command():
    arguments = ("it's a \\ word", [1, 2, 3], "x" * 25)
    wrong = answer(
        "a.py", 9, verdict=Verdict.WRONG, failure=Failure(Case(arguments, expected=1), 2)
    )
    [result] = problem("p", wrong).results
    whole, broken = (describe(result, Screen(width=w)).split("again")[1] for w in (None, 50))
    assert "\n" in broken and "\n" not in whole
    assert shlex.split(broken.replace("\\\n", "")) == shlex.split(whole)


def test_an_inferred_range_can_be_pasted_from_a_narrow_terminal():
    block = 'inputs:\n  text: {pattern: "[a-z]{1,6}( [a-z]{1,6})*( [a-z]{1,6})*"}\n'
    doubted = answer("a.py", 9, doubt=Failure(Case(("a",), expected=1), 2), inferred=block)
    assert describe(doubted, Screen(width=40)).endswith("\n" + block.rstrip())
