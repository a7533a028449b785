"""The layouts that sort inputs into true and false, and give no other results."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from golfcheck.reading.blocks.columns import BETWEEN_ITEMS
from golfcheck.reading.blocks.english import is_sentence, is_wordy, look_of, one_of, unmarked
from golfcheck.reading.blocks.layouts.bodies import parts, without_underlines
from golfcheck.reading.blocks.lines import (
    ARROW,
    SPACED_ARROW,
    Line,
    Look,
    cut,
    filled,
    masked,
    most,
    paragraphs,
    text_of,
)
from golfcheck.reading.blocks.offers import SURE, Offer, Row, Wanted
from golfcheck.reading.blocks.remarks import before_remark
from golfcheck.reading.blocks.values import are_values, is_value, starts_with_value

_TRUE = one_of("truthy true valid ^yes$ positive_(?:test|case)s? accepted matching")
_FALSE = one_of("false?y false invalid ^no$ negative_(?:test|case)s? rejected non-?matching")
_TRUTH = re.compile(rf"(?<![\w-])(?:(?P<false>{_FALSE})|{_TRUE})(?![\w-])")
_NEEDS_NO_COLON = re.compile(
    r"(?:truthy|false?y|true|false)(?: [a-z/-]++){0,3}(?: \(.*\))?"
    r"|.* (?:truthy|false?y)(?: \w++)?\.?"
    r"|\w++ (?:test ?)?(?:cases|inputs|examples)|(?:in)?valid(?: [a-z]++){0,2}"
)
_ONE_OR_ZERO = re.compile(
    r"(?: (?=\w++s? [01]$)|^(?=.* for$))(?:outputs?|returns?|gives?) ([01])\b"
)
_NEGATION = re.compile(r"(?i)\b(?:not|non)\b[- ]?|n't\b")
_NEGATED_TRUTH = re.compile(r"\bnot (?:be )?(?:an? )?(?:valid|true|truthy)")
_NEGATING_PREFIX = re.compile(r"(?:Un|In|Im|Ir|Dis)(?=[a-z]{4})")
_OTHERS = re.compile(r"(?i)\b(?:not|others|rest|same|convenien\w+|format|copy)\b|n't\b")
_OWN_RESULT = re.compile(r"(?i)\s(?:true|false|truthy|false?y)$")
_ASSERTION = re.compile(r"\s*+assert[ (](not |!)?\s*+(\w++\(.*?\))\)??;?")
_FEWEST_VALUES_IN_A_RUN = 3  # fewer are as likely the arguments of one input
_FEWEST_WORDS_IN_A_RUN = 5


@dataclass(frozen=True)
class _Heading:
    truth: bool
    inputs: str = ""  # that follow on its own line


def asserted(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """`assert f(4)` and `assert not f(5)`."""
    rows = []
    for line in lines:
        found = _ASSERTION.fullmatch(line.text)
        if found and "==" not in masked(found[2]):
            rows.append(Row([line], [found[2]], str(not found[1])))
    if rows:
        yield Offer(rows, SURE, mark="assert")


def under_truths(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """Inputs under headings such as `Truthy:` and `These should return false:`."""
    found = parts(lines, _heading_of)
    if not found:
        found = parts(lines, _opposites(lines).get)
    ends = {paragraph[-1] for paragraph in paragraphs(lines) if paragraph[1:]}
    if all(line in ends and is_value(line.text) for line, _, _ in found):
        return  # each is the result of the lines above it
    belows = without_underlines([below for _, _, below in found])
    are_sentences = most(line.is_prose for below in belows for line in filled(below))
    groups = []
    for (line, heading, _), below in zip(found, belows, strict=True):
        if heading.inputs:
            below = [Line(line.number, heading.inputs), *below]
        inputs = _inputs_among(below, are_sentences)
        if inputs:
            groups.append((line, heading.truth, inputs))
    if not groups or not _sort_inputs(groups):
        return
    has_both = len({truth for _, truth, _ in groups}) > 1
    guess = None if has_both else "all cases have the same result"
    offer = Offer([], SURE, [line for line, _, _ in groups], guess=guess)
    for are_grids, assumed in _groupings([inputs for _, _, inputs in groups]):
        are_runs = all(_is_one_run(inputs) for _, _, inputs in groups)
        rows: list[Row] = []
        for _, truth, inputs in groups:
            cells = _cells(inputs, are_grids, are_runs)
            rows += (Row(own, [cell], str(truth)) for own, cell in cells)
        yield replace(offer, rows=rows, guess=assumed or guess)


def _heading_of(line: Line) -> _Heading | None:
    title, colon, rest = unmarked(line.text.lstrip("/ ")).partition(":")
    words = title.lower().replace("`", "").strip()
    truths = {not found["false"] for found in _TRUTH.finditer(words)}
    number = _ONE_OR_ZERO.search(words)
    if number and colon and not truths:
        truths = {number[1] == "1"}
    if len(truths) != 1 or re.search(ARROW, line.text) or not is_wordy(title):
        return None
    is_marked = colon or line.text.strip() != title or _NEEDS_NO_COLON.fullmatch(words)
    if not is_marked or look_of(rest) is Look.TALK:
        return None
    return _Heading(truths.pop() != bool(_NEGATED_TRUTH.search(words)), rest.strip())


def _opposites(lines: Sequence[Line]) -> dict[Line, _Heading]:
    """A pair such as `Happy:` and `Not happy:`, `Unhappy:` or `These are not:`."""
    titles = {unmarked(x.text).lower().rstrip(":"): x for x in lines if is_wordy(x.text)}
    announcing = [line for line in titles.values() if line.text.endswith(":")]
    for title, line in titles.items():
        prefix = _NEGATING_PREFIX.match(line.text)
        if prefix and title[prefix.end() :] in titles:
            return {titles[title[prefix.end() :]]: _Heading(True), line: _Heading(False)}
        if not _NEGATION.search(title):
            continue
        other = titles.get(_NEGATION.sub("", title))
        if not other and line in announcing[1:2] and is_sentence(line.text):
            other = announcing[0]
        if other:
            return {other: _Heading(True), line: _Heading(False)}
    return {}


def _inputs_among(lines: Sequence[Line], are_sentences: bool) -> list[list[Line]]:
    """The paragraphs of inputs. They end where the post goes on to talk of other things."""
    lines = list(lines)
    while lines and (lines[0].is_blank or lines[0].look is Look.TALK):
        del lines[0]
    lines = list(takewhile(lambda line: not _ends_the_inputs(line), lines))
    has_values = most(starts_with_value(line.text) for line in filled(lines))

    def is_no_input(line: Line) -> bool:
        if line.look is Look.TITLE or line.text.strip() in ("...", "…"):
            return True
        if line.look is Look.COMMENT:
            return is_wordy(line.text.lstrip("/ ")) or has_values
        if has_values:
            return is_wordy(line.text, 2) and not starts_with_value(line.text)
        return line.is_prose and not are_sentences and line.text.endswith((".", "!"))

    groups = [[line for line in group if not is_no_input(line)] for group in paragraphs(lines)]
    return [group for group in groups if group]


def _ends_the_inputs(line: Line) -> bool:
    return line.look is Look.TALK or bool(line.look is Look.TITLE and _OTHERS.search(line.text))


def _sort_inputs(groups: Sequence[tuple[Line, bool, list[list[Line]]]]) -> bool:
    """Headings may also just sort cases that have their own results."""
    texts = [masked(line.text) for _, _, inputs in groups for own in inputs for line in own]
    if most(SPACED_ARROW.search(text) or _OWN_RESULT.search(text) for text in texts):
        return False
    is_explicit = any(re.search("(?i)truthy|false?y", line.text) for line, _, _ in groups)
    return is_explicit or len({truth for _, truth, _ in groups}) > 1


def _groupings(groups: Sequence[list[list[Line]]]) -> list[tuple[bool, str | None]]:
    """Whether each paragraph is one input, and what that assumes. The likeliest is first."""
    every = [paragraph for own in groups for paragraph in own]
    tall = [paragraph for paragraph in every if paragraph[1:]]
    if len(every) <= len(groups) or 2 * len(tall) < len(every):
        return [(False, None)]
    texts = [before_remark(line.text.strip()) for paragraph in every for line in paragraph]
    are_whole = all(is_value(text) or (text[:1] in '["' and are_values(text)) for text in texts)
    if are_whole and not all(re.fullmatch("[01]+", text) for text in texts):
        return [(False, None)]
    if all(map(_is_even, tall)):
        return [(True, None)]
    return [(True, "each paragraph is one input"), (False, "each line is one input")]


def _is_even(lines: Sequence[Line]) -> bool:
    """Whether the lines have one width, in characters or in cells."""
    cells = {len(line.text.split()) for line in lines}
    return len({len(line.text) for line in lines}) == 1 or (len(cells) == 1 and cells != {1})


def _is_one_run(inputs: Sequence[Sequence[Line]]) -> bool:
    """Whether the lines are one long list of inputs, as in `1, 2, 4, 8`."""
    texts = [line.text for paragraph in inputs for line in paragraph]
    if not all(text.endswith(",") for text in texts[:-1]):
        return False
    run = " ".join(texts).strip(",.… ")
    items = cut(run, BETWEEN_ITEMS)
    if all(map(is_value, items)):
        return len(items) >= _FEWEST_VALUES_IN_A_RUN
    return len(items) >= _FEWEST_WORDS_IN_A_RUN and run == ", ".join(items)


def _cells(
    inputs: Sequence[Sequence[Line]], are_grids: bool, are_runs: bool
) -> Iterator[tuple[Sequence[Line], str]]:
    for paragraph in inputs:
        if are_grids:
            yield paragraph, text_of(paragraph)
            continue
        for line in paragraph:
            if are_runs:
                yield from (([line], item) for item in cut(line.text.strip(",.… "), BETWEEN_ITEMS))
            else:
                yield [line], line.text.strip()
