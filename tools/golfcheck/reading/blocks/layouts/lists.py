"""The layouts that list things of one kind together: terms, inputs, or inputs and then results."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from golfcheck.reading.blocks.columns import BETWEEN_ITEMS
from golfcheck.reading.blocks.english import is_wordy, label_of
from golfcheck.reading.blocks.inputs import arguments
from golfcheck.reading.blocks.layouts.bodies import body, parts
from golfcheck.reading.blocks.lines import (
    ARROW,
    HIDDEN,
    Line,
    Look,
    cut,
    filled,
    masked,
    most,
    paragraphs,
    text_of,
)
from golfcheck.reading.blocks.offers import FAINT, LIKELY, SURE, Misfit, Offer, Row, Wanted
from golfcheck.reading.blocks.values import is_value, starts_with_value
from golfcheck.reading.table import is_stock_heading

_TITLE_OF_RESULTS = re.compile(
    r"(?i)(?:[a-z]++ ){0,4}(?:outputs|results|answers)(?: [a-z]++){0,3}(?::|$)"
    r"|\W{0,2}(?:[a-z]\([a-z]\)(?: *+[:|=])?|output *+\|)(?= +\S)"
)
_TITLE_OF_A_ROW = re.compile(r"^\W{0,2}(?:[A-Za-z ]++:|[^\W\d]\S*+ *+=?)")
_RANGE = re.compile(
    r"(?i)\b(?:outputs?|results|values|answers|terms) (?:for|from) [a-z =]{0,20}(?P<first>\d{1,3})"
    r"(?:, ?\d++){0,3}(?: to | through |,? ?(?:\.\.\.?|…),? ?)(?:\w ?= ?)?(?P<last>\d{1,4})\b"
)
_FEWEST_IN_A_ROW = 4  # for each to be a case, and not an argument
_WORD = re.compile(r"[\w/.+-]++")
_GOES_ON = re.compile(r"(?:(?<![,\s])[,\s]++)?(?:\.\.\.|…|etc\.?)$|[,.]$")


def _content(lines: Sequence[Line]) -> list[Line]:
    kept = [x for x in lines if x.look in (Look.DATA, Look.SENTENCE)]
    kept = [line for line in kept if not is_stock_heading([line.text])]
    data = [line for line in kept if line.look is Look.DATA]
    if most(starts_with_value(line.text) for line in data):
        return [x for x in data if starts_with_value(x.text) or not is_wordy(x.text)]
    return kept


def terms(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """Terms with commas, spaces or line ends between them. Their rows have no input."""
    content = _content(lines)
    if not wanted.is_sequence or not content or re.search(ARROW, text_of(content)):
        return
    if _is_one_list(content):
        content[0] = replace(content[0], text=content[0].text.lstrip()[1:])
        content[-1] = replace(content[-1], text=content[-1].text[:-1])
    rows: list[Row] = []
    widths = []
    for line in content:
        text = _GOES_ON.sub("", line.text.strip())
        cells = cut(text, "," if "," in masked(text) else r"\s+")
        widths.append(len(cells))
        rows += (Row([line], [], cell) for cell in cells if cell)
    # Two on each line are an index and its term, even where the indexes jump.
    is_indexed = len(widths) > 2 and set(widths) == {2}
    words = [row.result or "" for row in rows if not is_value(row.result or "")]
    are_terms = len(words) in (0, len(rows)) and all(map(_WORD.fullmatch, words))
    if rows and are_terms and not is_indexed:
        yield Offer(rows, SURE, mark="only terms")


def _is_one_list(lines: Sequence[Line]) -> bool:
    """Whether one pair of brackets holds all the terms, as opposed to each term having its own."""
    mask = masked(text_of(lines).strip())
    return mask[0] in "[{" and not mask[1:-1].strip(HIDDEN) and len(mask) > 2


def in_two_lists(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """All the inputs, and then all their results in the same order, down the page or across it."""
    titles = [line for line in lines if _TITLE_OF_RESULTS.match(line.text)]
    if len(titles) != 1:
        return
    [title] = titles
    place = lines.index(title)
    above = filled(lines[:place])
    labels = [line for line in above if label_of(line.text)]
    if _TITLE_OF_RESULTS.sub("", title.text, count=1).strip():
        rows = list(_side_by_side(above[-1:], title))
    else:
        listed = list(takewhile(lambda x: not (x.is_prose or label_of(x.text)), reversed(above)))
        listed.reverse()
        rows = _paired(listed, title, filled(body(lines[place + 1 :])))
    if rows:
        yield Offer(rows, SURE, labels)


def _paired(inputs: Sequence[Line], title: Line, results: Sequence[Line]) -> list[Row]:
    if not (inputs[1:] and results[1:]):
        return []
    if len(inputs) != len(results):
        counts = f"{len(inputs)} lines of inputs and {len(results)} of outputs"
        flaw = f"there are {counts}; write Input: and Output: for each case"
        return [Row([*inputs, title, *results], [inputs[0].text], results[0].text, flaw=flaw)]
    rows = [Row([a, b], [a.text], b.text) for a, b in zip(inputs, results, strict=True)]
    rows[0] = replace(rows[0], lines=[inputs[0], title, results[0]])
    return rows


def _side_by_side(above: Sequence[Line], below: Line) -> Iterator[Row]:
    inputs = _across(text_of(above))
    results = _across(below.text)
    if len(inputs) == len(results) >= _FEWEST_IN_A_ROW:
        for given, result in zip(inputs, results, strict=True):
            yield Row([*above, below], [given], result)


def _across(text: str) -> list[str]:
    """The items after the title of a row."""
    return [item for item in cut(_TITLE_OF_A_ROW.sub("", text), r"[\s,|]++") if item]


def for_a_range(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """Results below words such as `The outputs for n = 1 to 9:`, if there are just so many."""
    rows = []
    headings = []
    for line, inputs, below in parts(lines, _range_of):
        own = body(below)
        items = [([x], item) for x in own for item in cut(x.text.strip(" ,."), BETWEEN_ITEMS)]
        cells = [(group, text_of(group)) for group in paragraphs(own)]
        if len(cells) != len(inputs):
            cells = [(group, item) for group, item in items if is_value(item)]
        if len(cells) == len(inputs) > 2:
            pairs = zip(inputs, cells, strict=True)
            rows += [Row(group, [str(n)], cell) for n, (group, cell) in pairs]
            headings.append(line)
    if rows and not wanted.is_sequence:
        yield Offer(rows, SURE, headings, guess=f"line {headings[0].number} gives the inputs")


def _range_of(line: Line) -> range | None:
    found = _RANGE.search(line.text)
    return range(int(found["first"]), int(found["last"]) + 1) if found else None


def only_inputs(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    rows = [Row([line], [line.text.strip()], None) for line in _content(lines)]
    if wanted.may_lack_results and rows:
        yield Offer(rows, FAINT)


def fitting_inputs(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """Where the problem is known, lines that have just its arguments are only inputs."""
    if wanted.arguments is None or any(is_stock_heading([line.text]) for line in lines):
        return
    for offer in only_inputs(lines, wanted):
        if any(re.search(r"\t|  |\|", row.given[0]) for row in offer.rows):
            return
        try:
            arguments(offer.rows, wanted)
        except Misfit:
            return
        yield replace(offer, weight=LIKELY)
