import random
import sys
from collections import Counter, namedtuple
from fractions import Fraction
from unittest import mock

import numpy
import pytest

from golfcheck import Failure, Printed, Raised, Stopped
from golfcheck.core.cases import Case
from golfcheck.core.notation.literals import literal
from golfcheck.core.notation.reader import read_literal
from golfcheck.core.outcomes import verdict_of
from golfcheck.core.values import exported, plain
from golfcheck.report.failures import details
from golfcheck.report.json_report import _failure
from golfcheck.rules.compare.kinds import KINDS
from golfcheck.run.wire import TOO_MUCH, Garbled, read_reply
from golfcheck.run.worker.channel import serialise
from golfcheck.run.worker.reduce import Reducer

PLAIN = [
    None,
    True,
    -(7**6000),
    1.5,
    2j,
    "é\udc80\0",
    b"\xff",
    (1, [2]),
    [[0, 255], []],
    [[256], [-1]],
    [[1], [True]],
    {1, (2,)},
    {(1,): {"a": []}},
]


def carried(value):
    return read_reply(serialise([[Reducer(10**6).tree(value)], True]), 1)[0][0]


def test_plain_data_arrives_with_its_types():
    assert literal(carried(PLAIN)) == literal(PLAIN)


@pytest.mark.parametrize(
    ("value", "data", "name"),
    [
        (Counter("aa"), {"a": 2}, "Counter"),
        (namedtuple("Pair", "a b")(1, 2), [1, 2], "Pair"),
        (type("S", (str,), {"__str__": lambda _: "lie"})("a"), "a", "S"),
        (numpy.eye(1, dtype=int), [[1]], "ndarray"),
        (numpy.float64(0.5), 0.5, "float64"),
        (range(2), [0, 1], "range"),
        ({1: 2}.items(), [[1, 2]], "dict_items"),
        (map(abs, [-1]), [1], "map"),
    ],
)
def test_other_types_are_reduced_and_named(value, data, name):
    assert (plain(carried(value)), carried(value).type_name) == (data, name)


def test_a_reply_deeper_than_a_worker_makes_is_refused():
    for depth in (400, 100_000):
        with pytest.raises(Garbled):
            read_reply(b'[["]\\"",' + b"[" * depth + b"]" * depth + b"],true]", 2)


@pytest.mark.parametrize("rows", [[[]], [[], []], [[15, 240], [], [254]], [[255]], [[1], [256]]])
def test_lists_of_small_integers_arrive_whole(rows):
    assert carried(rows) == rows


def test_a_reply_may_not_hold_millions_of_empty_rows_between_its_grids():
    grid = {"rows": "ff" * 1000}
    with mock.patch("golfcheck.run.wire._MOST_OBJECTS", 10_000):
        assert read_reply(serialise([[grid] * 9, True]), 20)[0] == [[[]] * 1001] * 9
        assert read_reply(serialise([[grid] * 10, True]), 20) == ([TOO_MUCH], False)


def test_keys_that_would_take_minutes_to_hash_are_refused():
    crowd = [n * sys.hash_info.modulus for n in range(200_000)]
    with pytest.raises(Garbled):
        read_reply(serialise([[{"set": crowd}], True]), 1)
    with pytest.raises(ValueError, match="share a hash"):
        read_literal("{" + str(crowd[:10_000])[1:-1] + "}")


def test_fuzzed_replies_are_refused_or_are_plain_data_that_passes_nothing():
    trees = [
        Reducer(999).tree(value)
        for value in (*PLAIN[3:], 2**70, iter([1]), object(), Fraction(1, 3))
    ]
    trees += [
        {"printed": ["7", 0, ""]},
        {"raised": [["E"], "m", "t"]},
        {"stopped": ["error", "", ""]},
    ]
    trees += [{"int": "ff"}]
    seeds = [serialise([[tree], True]) for tree in trees]
    pieces = [b"", b"[", b"]", b"{", b"}", b'"', b",", b"\\", b"\xff", b"null", b"NaN", b"-", b"[]"]
    pieces += [b"9" * 5000, b"1e999", b'"pass"', *(seed[2:-7] for seed in seeds)]
    comparisons = [k() for k in KINDS.values() if not (k.is_true_or_false or k.uses_hook)]
    rng, decoded = random.Random(0), 0
    for _ in range(12_000):
        data = rng.choice(seeds)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(data))
            data = data[:at] + rng.choice(pieces) + data[at + rng.choice([0, 0, 1, 2, 3]) :]
        try:
            [got], _ = read_reply(data, 1)
        except Garbled:
            continue
        decoded += 1
        for expected in (["secret", 12345], Printed("secret")):
            assert not any(c.accepts((), expected, got) for c in comparisons), data
            failure = Failure(Case((), expected=expected), exported(got))
            assert list(details(failure)) and _failure(failure)
        assert verdict_of(got) != "pass"
        assert isinstance(got, Printed | Raised | Stopped) or literal(got)
    assert decoded > 300
