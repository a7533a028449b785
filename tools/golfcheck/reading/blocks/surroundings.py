"""Signs that rows only illustrate a challenge, though they fit a layout as well as cases do."""

import re
from collections.abc import Sequence
from itertools import pairwise

from golfcheck.reading.blocks.english import PICTURE, label_of
from golfcheck.reading.blocks.lines import Line, filled, is_wordy
from golfcheck.reading.blocks.posts import Rank, rank_of
from golfcheck.reading.blocks.rows import Misfit, Table

_ASKS_FOR_A_PICTURE = re.compile(
    r"(?i)graphical.output|\b(?:output|draw|display|produce|render) (?:an?|the) (?:\w+ )?image"
)
_OPENS_STEPS = re.compile(r"(?i)step.by.step|\b(?:the|an|for|given|with) input(?: is)? [\d\[\"'`]")
_CLOSES_STEPS = re.compile(r"(?:So|Thus|Therefore|Hence|The final)\b.*\b(?:output|result|answer)")
_ADVICE = 'write each case as input -> output, under the heading "Test cases"'


def check_surroundings(table: Table, lines: Sequence[Line]) -> None:
    """`lines` are those of the whole file. A heading "Test cases" is taken at its word."""
    rows, first, last = table.rows, table.rows[0].line, table.rows[-1].line
    above, below = ([x.text for x in filled(own)] for own in (lines[: first - 1], lines[last:]))
    heading = next((x for x in reversed(above) if rank_of(x) or "worked ex" in x.lower()), "")
    is_promised = rank_of(heading) in (Rank.TESTS, Rank.TESTS_MENTIONED)
    if is_promised or not (above and rows[1:] and rows[0].given):
        return
    pictures = sum(bool(PICTURE.search(x.text)) for x in lines[max(0, first - 3) : last + 3])
    is_drawn = pictures >= len(rows) or any(map(_ASKS_FOR_A_PICTURE.search, above))
    if is_drawn and (not table.is_sure or all(is_wordy(row.result or "", 2) for row in rows)):
        raise Misfit(first, f"these lines may be the captions of pictures; {_ADVICE}")
    if label_of(lines[first - 1].text) or any("\n" in (row.result or "") for row in rows):
        return
    is_chain = heading and rows[2:] and all([a.result] == list(b.given) for a, b in pairwise(rows))
    is_one = re.search(r"(?i)\bexample\W*+$", heading) and not re.search(r"\w\(", rows[0].given[0])
    is_told = _OPENS_STEPS.search(above[-1]) or any(map(_CLOSES_STEPS.match, below[:1]))
    if is_chain or is_told or (is_one and not table.is_sure):
        raise Misfit(first, f"these lines may be the steps of one example; {_ADVICE}")
