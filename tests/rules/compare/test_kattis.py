import pytest

from golfcheck import GolfcheckError, Printed
from golfcheck.problem.workspace.layout import Layout
from golfcheck.rules.compare.kattis import Flags, Kattis
from golfcheck.rules.compare.tolerance import Tolerance


@pytest.mark.parametrize(
    ("flags", "expected", "got", "is_right"),
    [
        ("", "YES 1\n", " yes\t1", True),
        ("", "É", "é", False),
        ("", "a b", "a\xa0b", False),
        ("", "1.0", "1", False),
        ("case_sensitive", "YES", "yes", False),
        ("space_change_sensitive", "a b\n", "A b\n", True),
        ("space_change_sensitive", "a b\n", "a b", False),
        ("float_tolerance 1e-4", "0.5 7", ".5 07", True),
        ("float_tolerance 1e-4", "16", "0x10", False),
        ("float_tolerance 1e-4", "1 2", "1", False),
        ("float_absolute_tolerance 0.1", "100", "101", False),
        ("float_relative_tolerance 0.1", "100", "101", True),
        ("float_relative_tolerance 0.1", "0", "0.01", False),
        ("space_change_sensitive float_tolerance 0.1", "1 2\n", "1.01 2\n", True),
        ("space_change_sensitive float_tolerance 0.1", "1 2\n", "1.01  2\n", False),
    ],
)
def test_outputs_are_judged_as_the_format_specifies(flags, expected, got, is_right):
    comparison = Kattis(Flags.of(flags.split()))
    assert comparison.accepts((), Printed(expected), Printed(got)) == is_right


def test_any_tolerance_takes_a_number_with_zeros_in_front_but_no_other_text():
    assert Tolerance(1e-6).accepts((), Printed("0.5 7"), Printed(".5 07"))
    assert not Tolerance(1e-6).accepts((), Printed("007"), Printed("7"))


def test_a_flag_that_cannot_be_read_is_an_error(ws):
    ws.problem("cases: [{expect: 1}]\ncompare: {kattis: float_tolerance x}")
    with pytest.raises(GolfcheckError, match='yaml:2: cannot read the flag "float_tolerance"'):
        Layout(ws.root).problem("p")
