import time
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfcheck import GolfcheckError
from golfcheck.core.cases import Hooks
from golfcheck.core.notation.yaml_parser import parse
from golfcheck.inputs.shrinking import shrink
from golfcheck.inputs.space import Space
from golfcheck.problem.casefile.reader import read_problem
from golfcheck.rules.ranges.kinds import read_range
from golfcheck.rules.ranges.sizes import COUNTLESS
from small_ranges import parameters, ranges, seeded

quick = settings(seeded, max_examples=130)


def space_of(inputs, valid=None):
    problem = read_problem(Path("absent"), "cases/p.yaml", f"inputs: {inputs}")
    return Space(replace(problem, hooks=Hooks(valid)))


def spelled(inputs):
    """`repr` tells 1 from True and from 1.0."""
    return sorted(map(repr, inputs))


@quick
@given(parameters(1500))
def test_the_listing_has_each_input_once_and_the_lightest_first(drawn):
    span = space_of(drawn.yaml).range
    inputs = list(span.smallest_first())
    assert spelled(inputs) == spelled(drawn.values) and span.size == len(inputs)
    weights = list(map(span.weight, inputs))
    assert weights == sorted(weights)


@quick
@given(ranges, ranges)
def test_a_range_contains_its_own_values_and_no_others(drawn, other):
    span, own = read_range(parse(drawn.yaml, "")), set(spelled(drawn.values))
    tried = [*drawn.values, *other.values, True, 1, 1.0]
    assert [value in span for value in tried] == [repr(value) in own for value in tried]


@pytest.mark.parametrize(
    ("span", "allowed"),
    [
        ("{pattern: a+}", ["stdin"]),
        ("{grid: {one_of: [a]}, rows: 1, columns: 2, as: strings}", ["argv"]),
        ("{any: [{one_of: [[], [a]]}, {tuple: [{one_of: [b]}]}]}", ["argv"]),
        ("{one_of: [[a], [1], [b]]}", []),
        ("{list: {one_of: [a]}, length: 1, as: tuple}", []),
    ],
)
def test_stdin_is_text_and_argv_a_list_of_text(span, allowed):
    for name in allowed:
        assert space_of(f"{{{name}: {span}}}").range
    for name in {"stdin", "argv"}.difference(allowed):
        with pytest.raises(GolfcheckError, match=f"{name} is "):
            space_of(f"{{{name}: {span}}}")


@quick
@given(ranges)
def test_a_description_reads_back_as_the_same_range(drawn):
    again = read_range(parse(read_range(parse(drawn.yaml, "")).describe(), ""))
    assert spelled(again.smallest_first()) == spelled(drawn.values)


@quick
@given(parameters(1500), st.integers(0, 99))
def test_ends_samples_and_edits_stay_in_range(drawn, seed):
    span, rng = space_of(drawn.yaml).range, Random(seed)
    samples = list(islice(span.samples(rng), 15))
    edits = [span.edited(input, rng.choice(samples), rng) for input in samples * 10]
    made = [*islice(span.ends(rng), 20), *samples, *edits]
    assert set(spelled(made)) <= set(spelled(drawn.values))


@quick
@given(parameters(1500), st.integers(0, 99))
def test_shrinking_proposes_only_valid_inputs_in_range(drawn, seed):
    space = space_of(drawn.yaml, valid=lambda *args: len(repr(args)) % 3 > 0)
    allowed = {text for text in spelled(drawn.values) if len(text) % 3}
    start = Random(seed).choice(drawn.values)

    def first_failing(inputs):
        assert set(spelled(inputs)) <= allowed
        return next((n for n, input in enumerate(inputs) if len(repr(input)) % 2), None)

    end = shrink(space, start, first_failing, time.thread_time)
    assert space.range.complexity(end) <= space.range.complexity(start)


def test_the_small_simon_says_range_has_its_known_size():
    span = space_of("{a: {text: RBGY, length: 1..3}, b: {text: RBGY, length: 0..6}}").range
    assert span.size == len(set(span.smallest_first())) == 458_724


def test_vast_ranges_start_at_once_with_their_smallest():
    row = f"{{list: {{int: -{10**30}..{10**30}}}, length: 0..1000000}}"
    vast = space_of(f"{{a: {{list: {row}, length: 0..1000000}}}}").range
    assert vast.size == COUNTLESS
    assert list(islice(vast.smallest_first(), 2)) == [([],), ([[]],)]
    assert len(repr(next(vast.samples(Random(0))))) < 10**6
    long = space_of("{a: {list: {int: 5..9}, length: 2500}}").range
    assert next(long.smallest_first()) == ([5] * 2500,)
    exact = space_of("{a: {text: ab, length: 40}, b: {text: ab, length: 40}}").range
    assert next(exact.smallest_first()) == ("a" * 40, "a" * 40)


def test_shrinking_keeps_lengths_equal_where_valid_needs_that():
    digits = "{text: 0123456789, length: 1..30}"
    space = space_of(f"{{a: {digits}, b: {digits}}}", valid=lambda a, b: len(a) == len(b))

    def first_failing(inputs):
        return next((n for n, (a, b) in enumerate(inputs) if "77" in a and "9" in b), None)

    start = ("1234567712345", "9876543210123")
    assert shrink(space, start, first_failing, time.thread_time) == ("77", "09")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a-z", "abcdefghijklmnopqrstuvwxyz"),
        ("A-C0-2_", "ABC012_"),
        ('"[a-c]+"', "abc"),
        ("0..3", '"0123"'),
        (r"'\d'", '"0123456789"'),
        ('"R, G, B"', "RGB"),
    ],
)
def test_an_alphabet_that_looks_like_a_pattern_gets_a_warning(written, meant):
    nested = f"\n  s: {{list: {{text: {written}, length: 0..6}}, length: 1}}"
    [warning] = space_of(nested).problem.warnings
    assert warning.startswith("cases/p.yaml:2: the alphabet ")
    assert f"write {{text: {meant}, length: 0..6}}" in warning


@pytest.mark.parametrize("written", ['"+-*/"', "az-", '"-09"', '"()[]"', '"a, "', "z-a", '".-"'])
def test_other_alphabets_get_none(written):
    assert space_of(f"{{s: {{text: {written}, length: 1}}}}").problem.warnings == ()
