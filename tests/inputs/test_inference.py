from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfcheck.core.cases import Case, Form
from golfcheck.core.outcomes import Raised
from golfcheck.inputs.constants import constants_in
from golfcheck.inputs.inference.block import inferred
from golfcheck.inputs.inference.clues import clues_in
from golfcheck.problem.problem import Problem
from small_ranges import seeded

LOWER = "abcdefghijklmnopqrstuvwxyz"


def infer(inputs, reference="", results=None, form=Form.ARGS, **problem):
    pairs = zip(inputs, results or range(len(inputs)), strict=True)
    cases = tuple(Case(input, form, result) for input, result in pairs)
    clues = clues_in(source := reference.encode(), constants_in(source, is_python=True))
    return inferred(Problem(name="p", file="p.yaml", cases=cases, form=form, **problem), clues)


def ranges_of(*args, **keys):
    return [line.partition(": ")[2] for line in infer(*args, **keys)[1].splitlines()[1:]]


@pytest.mark.parametrize(
    ("values", "span"),
    [
        ([3, 5], "{int: 1..20}"),
        ([0, 85], "{int: 0..100}"),
        ([-3, 255], "{int: -255..255}"),
        ([1900, 2000, 2024], "{int: 1900..2024}"),
        ([0.5, 12.25], "{float: 0.01..20, step: 0.01}"),
        ([True], "{one_of: [false, true]}"),
        ([1, None], "{any: [{int: 1..20}, {one_of: [null]}]}"),
        (["golf", ""], f"{{text: {LOWER}, length: 0..8}}"),
        (["GATTACA", "CATTAG"], "{text: ACGT, length: 1..8}"),
        ([["rock", "paper"] * 4], "{list: {one_of: [rock, paper]}, length: 1..8}"),
        (["1/5", "12/3"], '{pattern: "[1-9][0-9]?/[1-9]", length: 1..10}'),
        ([[1, 0, 1, 1, 0], [0, 0, 1, 0, 1, 1]], "{list: {int: 0..1}, length: 1..8}"),
        ([[2, 5, 9], [1, 4, 4, 7]], "{list: {int: 1..20}, length: 1..8, sorted: true}"),
        ([[1, 2, 3], [1, 2, 3, 4]], "{list: {int: 1..20}, length: 1..8}"),
        ([[2, 0, 1], [1, 3, 0, 2], [0, 2, 1]], "{list: {int: 0..3}, length: 1..8, distinct: true}"),
        ([(1, 9), (7,)], "{list: {int: 1..20}, length: 1..8, as: tuple}"),
        ([[[5]], [[1, 9], [3, 4]]], "{grid: {int: 1..20}, rows: 1..4, columns: rows}"),
        ([[[1, 9, 3], [4, 5, 6]]], "{grid: {int: 1..20}, rows: 1..4, columns: 1..4}"),
        ([[[1], [2, 9]]], "{list: {list: {int: 1..20}, length: 1..8}, length: 1..8}"),
        ([[1, [2, [9]]]], "{tree: {int: 1..20}, depth: 1..3, length: 1..3}"),
        ([[True, 1], [False, 9]], "{tuple: [{one_of: [false, true]}, {int: 1..20}]}"),
        (
            [["#.", ".."], ["#.#", "..#"]],
            '{grid: {text: "#.", length: 1}, rows: 1..4, columns: 1..4, as: strings}',
        ),
        (["4\n9\n", "7\n1\n3\n"], "{lines: {int: 1..20}, length: 1..8}"),
    ],
)
def test_what_is_true_of_every_case_is_kept(values, span):
    assert ranges_of([(value,) for value in values]) == [span]


@pytest.mark.parametrize(
    ("values", "valid", "invalid"),
    [
        (["to be or", "not to be"], "a quick fox", ["a  b", " a", "a B"]),
        (["(())()", "()"], "(()())", [")(", "(()"]),
        (["ab 12\n", "golf 7\n"], "z 99\n", ["z 09\n", "z 9", "9 z\n"]),
    ],
)
def test_so_is_the_structure_of_text(values, valid, invalid):
    span = infer([(value,) for value in values])[0].range
    assert [text for text in (valid, *invalid) if (text,) in span] == [valid]


@pytest.mark.parametrize(
    ("inputs", "last"),
    [
        ([("GAGCCT", "CATCGT")], "{text: ACGT, length: len(a)}"),
        ([(5, 2), (9, 9), (7, 0), (4, 1)], "{int: 0..a}"),
        ([(1, 2), (3, 9), (7, 8)], "{int: a+1..20}"),
        (
            [([1, 3, 5], [2, 4, 6])],
            "{list: {int: 1..20}, length: len(a), sorted: true, distinct: true}",
        ),
        ([(1, 2), (3, 9)], "{int: 1..20}"),
        ([([7, 9, 8], 2), ([9, 1], 0)], "{int: 0..len(a)-1}"),
        ([(2, [9, 1]), (3, [7, 9, 8])], "{list: {int: 1..20}, length: a}"),
    ],
)
def test_and_what_holds_between_parameters(inputs, last):
    assert ranges_of(inputs, "def solve(a, b): 0")[-1] == last


def test_what_may_be_the_cause_of_the_one_result_is_no_rule():
    assert "sorted" not in ranges_of([([2, 5, 9],), ([1, 4, 4, 7],)], results=[True, True])[0]


@pytest.mark.parametrize("values", [["2\n5 6\n", "1\n7\n"], [{"a": 1}, {}], [True, False]])
def test_a_range_that_would_hold_only_the_cases_is_not_inferred(values):
    assert infer([(value,) for value in values]) is None


def test_a_case_that_must_raise_is_no_example():
    assert ranges_of([(4,), (-1,)], results=[2, Raised()]) == ["{int: 1..20}"]


def test_the_reference_gives_names_types_and_sizes():
    reference = "def solve(words: list[str], x: float, n): return n > 150"
    assert infer([([], 2, 7)], reference)[1].splitlines()[1:] == [
        f"  words: {{list: {{text: {LOWER}, length: 0..8}}, length: 0..8}}",
        "  x: {any: [{int: 1..200}, {float: 0.1..200, step: 0.1}]}",
        "  n: {int: 1..200}",
    ]
    assert ranges_of([], "def solve(n: int): 0") == ["{int: -1000..1000}"]
    assert infer([], "def solve(n): 0") is None


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.binary(max_size=2)
texts = st.text("ab1-0 \n,/]^\\x()é\ud800", max_size=9)
values = st.recursive(
    scalars | texts,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(texts, inner, max_size=1)
    ),
    max_leaves=6,
)
columns = st.sampled_from([values, texts, st.lists(texts), st.lists(st.lists(st.integers(0, 3)))])


@settings(seeded, max_examples=150)
@given(columns.flatmap(lambda kind: st.lists(st.tuples(kind, kind), min_size=1, max_size=4)))
def test_any_cases_give_a_range_that_can_be_searched(inputs):
    span, rng = infer([(*input, 1) for input in inputs])[0].range, Random(0)
    made = [*islice(span.smallest_first(), 3), *islice(span.samples(rng), 3)]
    assert all(input in span for input in (*made, span.edited(made[-1], made[0], rng)))
