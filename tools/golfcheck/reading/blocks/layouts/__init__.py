"""The ways in which posts lay out their cases. A new layout is one function, and a row here.

A layout takes the lines that fit it, leaves the others, and never refuses: choosing.py decides.
"""

from collections.abc import Callable, Iterator, Sequence

from golfcheck.reading.blocks.layouts import (
    arrows,
    labels,
    lists,
    pictures,
    records,
    rows,
    sentences,
    truths,
)
from golfcheck.reading.blocks.lines import Line
from golfcheck.reading.blocks.offers import Offer, Wanted

Layout = Callable[[Sequence[Line], Wanted], Iterator[Offer]]

# Of two that explain as many lines, the earlier is taken. One that explains all is the last.
LAYOUTS: Sequence[Layout] = (
    lists.terms,
    lists.for_a_range,
    lists.in_two_lists,
    records.in_records,
    labels.labelled,
    pictures.at_a_prompt,
    truths.under_truths,
    truths.asserted,
    arrows.with_arrows,
    sentences.in_sentences,
    pictures.under_captions,
    pictures.around_joints,
    pictures.side_by_side,
    lists.fitting_inputs,
    rows.with_separators,
    pictures.in_paragraphs,
    lists.only_inputs,
)
