import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfcheck.core.notation.literals import literal
from golfcheck.core.notation.reader import read_literal

keys = st.none() | st.booleans() | st.integers() | st.text() | st.binary()
values = st.recursive(
    keys | st.floats(allow_nan=False) | st.complex_numbers(allow_nan=False, allow_infinity=False),
    lambda inner: (
        st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(keys, inner) | st.sets(keys)
    ),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(values)
def test_what_python_writes_reads_back(value):
    assert read_literal(repr(value)) == value
    assert read_literal(literal(value)) == value


def test_integers_have_any_size():
    for number in (7**6000, -(10**5000), 10**4400 + 1):
        assert read_literal(literal([number])) == [number]
    assert literal(10**5000) == "1" + "0" * 5000


@pytest.mark.parametrize(
    "text", ["", "7 #x", "007", "1 2", "[1", "1+1", "x", "{[]}", "{1:2,3}", "٣", "7.0.0", "[" * 999]
)
def test_what_is_no_literal_is_refused(text):
    with pytest.raises(ValueError):
        read_literal(text)


def test_truth_values_may_have_any_letter_case():
    assert read_literal("[true, FALSE, None, null]") == [True, False, None, None]
