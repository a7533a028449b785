"""A listing is to behave as the plain list of its inputs does."""

from itertools import product
from random import Random

import pytest

from golfcheck.core.listing import Lister, Listing, joined


def blocks_and_inputs(rng):
    def values():
        return [rng.random() for _ in range(rng.choice([0, 1, 2, 3, 3]))]

    parameters = range(rng.randint(1, 3))
    blocks = [tuple(values() for _ in parameters) for _ in range(rng.randint(1, 4))]
    return blocks, [input for block in blocks for input in product(*block)]


@pytest.mark.parametrize("seed", range(10))
def test_every_item_and_slice_is_that_of_the_list(seed):
    blocks, inputs = blocks_and_inputs(Random(seed))
    listing, places = Listing(blocks), range(-len(inputs) - 1, len(inputs) + 2)
    assert [listing[place] for place in range(-len(inputs), len(inputs))] == inputs * 2
    assert list(listing[::3]) == inputs[::3]
    for start in places:
        for stop in places:
            part = listing[start:stop]
            assert (list(part), len(part)) == (inputs[start:stop], len(inputs[start:stop]))
    with pytest.raises(IndexError):
        listing[len(inputs)]


@pytest.mark.parametrize("seed", range(10))
def test_a_lister_deals_out_each_input_once_and_in_order(seed):
    rng = Random(seed)
    blocks, inputs = blocks_and_inputs(rng)
    lister, dealt = Lister(blocks), []
    while part := lister.take(count := rng.randint(1, 7)):
        assert len(part) == min(count, len(inputs) - sum(map(len, dealt)))
        dealt.append(part)
    assert list(joined(dealt)) == inputs
    assert joined([*dealt, [("more",)]]) == [*inputs, ("more",)]
