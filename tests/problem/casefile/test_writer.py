import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfcheck import Case
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.literals import literal
from golfcheck.core.notation.words import read_word, write_word
from golfcheck.core.notation.yaml_parser import parse
from golfcheck.problem.casefile.writer import with_cases

texts = st.text(st.characters(), max_size=6) | st.sampled_from(
    ["no", "1", "null", "~", "<<", "[1]"]
)
keys = st.none() | st.booleans() | st.integers() | texts | st.binary(max_size=3)
values = st.recursive(
    keys | st.floats(),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(keys, inner) | st.sets(keys),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(values)
def test_a_written_value_reads_back_with_its_types(value):
    assert literal(parse(flow([value]), "").value()) == literal([value])
    if not isinstance(value, bytes | set | float):
        assert literal(read_word(write_word(value))) == literal(value)


NEW = "- args: [2]\n{0}  expect: 4\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "cases:\n  " + NEW.format("  ")),
        ("# é\ntitle: é", "# é\ntitle: é\ncases:\n  " + NEW.format("  ")),
        ("cases:  # none\npar: 1\n", "cases:  # none\n  " + NEW.format("  ") + "par: 1\n"),
        ("cases: [] # none\n", "cases: # none\n  " + NEW.format("  ")),
        (
            "cases:\n- args: [1] # 🦊\n\n# Best.\npar: 1\n",
            "cases:\n- args: [1] # 🦊\n" + NEW.format("") + "\n# Best.\npar: 1\n",
        ),
        (
            "cases:\r\n    -   args: [1]\r\n",
            "cases:\r\n    -   args: [1]\r\n    -   args: [2]\r\n        expect: 4\r\n",
        ),
        ("cases:\n - {args: [1]}", "cases:\n - {args: [1]}\n - {args: [2], expect: 4}\n"),
        ("cases: [{args: [1]}]\n", "cases: [{args: [1]}, {args: [2], expect: 4}]\n"),
        ("cases: [\n  {args: [1]},\n]", "cases: [\n  {args: [1]},\n  {args: [2], expect: 4},\n]"),
        ('{"par": 1}', '{"par": 1, cases: [{args: [2], expect: 4}]}'),
        (
            "cases:\n- stdout: |\n    a\n...\n",
            "cases:\n- stdout: |\n    a\n" + NEW.format("") + "...\n",
        ),
        ("cases:\n- stdout: |\n    a", "cases:\n- stdout: |-\n    a\n" + NEW.format("")),
    ],
)
def test_a_case_is_appended_in_the_style_of_the_file(before, after):
    assert with_cases(before, [Case((2,), expected=4)]) == after
