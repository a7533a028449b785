"""What the property tests cannot reach: errors, vast ranges, and how written cases are read."""

import re
import time
from itertools import islice
from math import comb, factorial
from pathlib import Path
from random import Random

import pytest

from golfcheck import GolfcheckError
from golfcheck.inputs.shrinking import shrink
from golfcheck.inputs.space import Space
from golfcheck.problem.casefile.reader import read_problem


def problem_of(inputs, cases="[]"):
    return read_problem(Path("absent"), "cases/p.yaml", f"cases: {cases}\ninputs: {{{inputs}}}")


def tried(span, count=60):
    """Inputs from each way of making them."""
    rng = Random(0)
    samples = list(islice(span.samples(rng), count))
    edits = [span.edited(input, rng.choice(samples), rng) for input in samples]
    return [*islice(span.smallest_first(), count), *islice(span.ends(rng), 9), *samples, *edits]


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        (r"s: {pattern: '(a)\1'}", "cannot generate this pattern: it has a backreference"),
        ("s: {pattern: 'a(?=b)b'}", "lookahead"),
        (r"s: {pattern: 'a\b b'}", r"it has \b"),
        ("s: {pattern: '(?i)a'}", "it has a flag"),
        ("s: {pattern: '(?s:.)'}", "it has a flag"),
        ("s: {pattern: '[a-'}", "not a regular expression"),
        ("s: {pattern: '[^ -~]'}", "no printable ASCII"),
        ("s: {pattern: '(a|b)*a(a|b){20}'}", "too intricate"),
        ("s: {pattern: '(){999999999}'}", "too intricate"),
        ("s: {pattern: '(aa)+', length: 3}", "no text of this length"),
        ("s: {pattern: [a-z]}", "put it in quotes"),
        ("x: {float: 1..0.5}", "is empty"),
        ("x: {float: 0..1e999}", "larger than"),
        ("x: {float: 0..1, step: 0}", "positive number"),
        ("x: {float: 0..1e20, step: 1}", "small steps"),
        ("g: {grid: {int: 0..1}, rows: 2}", "needs columns, as in columns: 1..4"),
        ("g: {grid: {int: 0..1}, rows: 2, columns: 2, as: strings}", "single characters"),
        ("g: {grid: {int: 0..1}, rows: 2, columns: 2, as: string}", 'did you mean "strings"'),
        ("t: {tuple: []}", "at least one range"),
        ("t: {any: {int: 1}}", "must be a list"),
        ("t: {tree: {one_of: [1, [2]]}, depth: 1, length: 1}", "cannot be lists"),
        ("t: {tree: {int: 1}, depth: 0..99, length: 1}", "20 deep at most"),
        ("a: {text: ab, length: 3, distinct: true}", "3 distinct items out of 2"),
        ("a: {list: {one_of: [1, x]}, length: 3, sorted: true}", "can be sorted"),
        ("a: {text: ab, length: 3, sorted: yes}", "true or false"),
        ("a: {int: 1..9, sorted: true}", '"int" has no sorted'),
        ("k: {int: 0..n}, n: {int: 1..5}", "names an earlier parameter"),
        ("size: {int: 1..5}, k: {int: 0..sise}", 'did you mean "size"'),
        ("n: null, k: {int: 0..n}", "n needs a range"),
        ("a: {text: ab, length: 3}, k: {int: 0..a}", "did you mean len(a)"),
        ("n: {int: 1..5}, k: {int: 0..len(n)}", "a list, text or grid"),
        ("n: {int: 0..5}, k: {int: n+1..n}", "empty for nearly all"),
    ],
)
def test_a_range_that_cannot_be_generated_gets_an_error_with_its_line(inputs, cause):
    with pytest.raises(GolfcheckError) as error:
        next(problem_of(inputs).range.smallest_first())
    assert str(error.value).startswith("cases/p.yaml:2: ") and cause in str(error.value)


@pytest.mark.parametrize(
    ("inputs", "size"),
    [
        (r"s: {pattern: '\d{4}-(0[1-9]|1[0-2])'}", 120_000),
        ("x: {float: 0..100, step: 0.01}", 10_001),
        ("x: {float: 1..1.0000000000000004}", 3),
        ("g: {grid: {int: 0..9}, rows: 1..5, columns: rows}", sum(10**n**2 for n in range(1, 6))),
        ("a: {list: {int: 1..49}, length: 6, sorted: true, distinct: true}", comb(49, 6)),
        ("a: {list: {int: 1..4}, length: 100, sorted: true}", comb(103, 3)),
        ("a: {text: abcdefghijklmnopqrst, length: 20..99, distinct: true}", factorial(20)),
        ("n: {int: 1..1000000}, k: {int: 1..n}", 500_000_500_000),
        ("a: {text: ab, length: 0..9}, b: {text: ab, length: len(a)}", (4**10 - 1) // 3),
    ],
)
def test_large_ranges_are_counted_without_listing_them(inputs, size):
    span = problem_of(inputs).range
    listed = list(map(repr, islice(span.smallest_first(), 50)))
    assert span.size == size and len(set(listed)) == len(listed) == min(size, 50)


@pytest.mark.parametrize(
    "pattern", ["[a-z]{1,6}( [a-z]{1,6})*", r"-?(0|[1-9]\d*)(\.\d+)?", r"[^a-y\d]\W\s.", "(é|ß+)?"]
)
def test_all_that_a_pattern_makes_matches_it(pattern):
    texts = [text for (text,) in tried(problem_of(f"s: {{pattern: '{pattern}'}}").range)]
    assert all(re.fullmatch(pattern, text) for text in texts) and len(set(texts)) > 50


@pytest.mark.parametrize(("low", "high"), [(-1.0, 1.0), (0.25, 0.26), (0.0, 1e-9), (1e300, 1e301)])
def test_floats_with_no_step_stay_in_bounds_and_are_listed_once(low, high):
    span = problem_of(f"x: {{float: {low}..{high}}}").range
    assert all(type(x) is float and low <= x <= high for (x,) in tried(span))
    listed = list(islice(span.smallest_first(), 300))
    weights = list(map(span.weight, listed))
    assert len(set(listed)) == 300 and weights == sorted(weights)


@pytest.mark.parametrize(
    ("inputs", "start", "fails", "smallest"),
    [
        ("x: {float: -9..9}", (7.38291,), lambda x: x > 2 and x % 1, (2.1,)),
        ("s: {pattern: '[a-z]+( [a-z]+)*'}", ("the big fox",), lambda s: " f" in s, ("a f",)),
        (
            "g: {grid: {int: 0..9}, rows: 1..9, columns: rows}",
            ([[1, 2, 3], [4, 5, 6], [7, 8, 9]],),
            lambda g: g != [list(column) for column in zip(*g, strict=True)],
            ([[0, 0], [1, 0]],),
        ),
        (
            "t: {tree: {int: 0..9}, depth: 1..6, length: 0..4}",
            ([1, [2, [[3, 7], 4]], [5]],),
            lambda t: "7" in repr(t),
            ([7],),
        ),
        (
            "a: {list: {int: 0..999}, length: 0..30, sorted: true, distinct: true}",
            ([5, 77, 300, 301, 950],),
            lambda a: len(a) > 2,
            ([0, 1, 2],),
        ),
        ("n: {int: 1..99999}, k: {int: 0..n}", (81234, 5000), lambda n, k: k > 99, (100, 100)),
    ],
)
def test_each_kind_shrinks_to_its_smallest(inputs, start, fails, smallest):
    def first_failing(candidates):
        return next((n for n, input in enumerate(candidates) if fails(*input)), None)

    assert shrink(Space(problem_of(inputs)), start, first_failing, time.thread_time) == smallest


@pytest.mark.parametrize(
    ("span", "written", "read"),
    [
        (r"{pattern: '\d+'}", "12", "12"),
        ("{tuple: [{text: 12, length: 1}, {int: 1..2}]}", "[1, 1]", ["1", 1]),
        ("{tree: {text: 12, length: 1}, depth: 1..2, length: 1..2}", "[1, [2]]", ["1", ["2"]]),
        ("{grid: {text: 01, length: 1}, rows: 1, columns: 2, as: strings}", "[10]", ["10"]),
        ("{any: [{int: 1..2}, {text: 12, length: 1}]}", "1", 1),
    ],
)
def test_a_written_value_is_text_just_where_its_range_is(span, written, read):
    problem = problem_of(f"a: {span}", f"[{{args: [{written}]}}]")
    assert problem.cases[0].input == (read,) and (read,) in problem.range
