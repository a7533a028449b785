"""A reading of a whole post: its cases, what it assumes, and a label for every line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum

from golfcheck.core.cases import Case
from golfcheck.reading.account import Account, LeftOut
from golfcheck.reading.blocks import facts, liberties
from golfcheck.reading.blocks.cases import Typed, may_be_versions, typed
from golfcheck.reading.blocks.choosing import Fit
from golfcheck.reading.blocks.columns import column
from golfcheck.reading.blocks.english import is_stock_title
from golfcheck.reading.blocks.lines import ARROW, Line, Look, filled, numbers_of
from golfcheck.reading.blocks.offers import Kind, Misfit, Offer, Row, Wanted
from golfcheck.reading.blocks.post import Post
from golfcheck.reading.blocks.tolerance import EXACT
from golfcheck.reading.blocks.values import is_value
from golfcheck.reading.description import description, places
from golfcheck.reading.table import is_stock_heading

_MAY_BE_DATA = re.compile(rf"""[\d"\[]|{ARROW}""")
_MOST_LINES_APART = 3  # more lines than this are one picture
_MARKS_A_REMARK = ("#", "//")


class Label(Enum):
    CASE = "case"
    HEADING = "heading"
    REMARK = "remark"
    PROSE = "prose"
    ANSWER = "answer"


@dataclass(frozen=True, kw_only=True)
class Reading:
    account: Account
    labels: Mapping[int, Label]  # of each line that is not blank
    rows: Sequence[Row]
    names: Sequence[str]  # of the parameters, if the post gives them all
    compare: str | None  # as a case file would have it
    separator: str | None  # between the items of an input that has no brackets
    allows_either_index: bool

    @property
    def cases(self) -> Sequence[Case]:
        return self.account.cases

    @property
    def summary(self) -> str:
        """Such as `12 cases: (int) -> truthy; from lines 31 to 44; line 38 is no case`."""
        used = [number for number, label in self.labels.items() if label is Label.CASE]
        is_in_a_post = Label.PROSE in self.labels.values()
        span = range(min(used), max(used) + 1) if is_in_a_post else None
        skipped = [n for n in self.account.ignored if self.labels[n] is not Label.CASE]
        return description(self.cases, self.compare) + places(span, skipped)

    def accepted(self) -> "Reading":
        return replace(self, account=replace(self.account, confirmed_by="--accept"))


def readings_of(fit: Fit, post: Post, wanted: Wanted) -> Iterator[Reading]:
    """The likeliest first. Raises Misfit for a row that is unlike its column."""
    for spelling in _spellings(fit.offer, wanted, post):
        reading = _reading(fit, spelling, post)
        prose = [x for x in post.lines if reading.labels.get(x.number, Label.CASE) != Label.CASE]
        reading = _with_facts(reading, prose)
        shared = facts.shared_argument([x for x in prose if x.number < spelling.rows[0].line])
        if wanted.given:
            reading = _with_arguments(reading, wanted.given)
        elif shared and wanted.arguments is None:
            guess = f"{shared.value}, on line {shared.line}, is the first argument of every case"
            yield _assuming(_with_arguments(reading, [shared.value]), guess)
        yield reading
        for looser in liberties.looser_comparisons(prose, reading.cases, reading.compare):
            guess = f"line {looser.line} allows the comparison {looser.value}"
            yield _assuming(replace(reading, compare=looser.value), guess)


def _spellings(offer: Offer, wanted: Wanted, post: Post) -> Iterator[Typed]:
    """The same cells with other types. Only a reading that is open to doubt has several."""
    first = typed(offer, wanted)
    yield first
    if first.compare == "lines" and wanted.result is None and _may_be_rows(first, post):
        guess = "a result may be a list of its rows"
        yield replace(typed(offer, replace(wanted, result="list")), guess=guess)
    cells = [row.given[0] for row in offer.rows if len(row.given) == 1]
    if wanted.arguments is not None or not cells:
        return
    if may_be_versions(cells):
        as_texts = replace(wanted, arguments=["text"], result="text")
        yield replace(typed(offer, as_texts), guess="each input and each result is a text")
    heights = {cell.count("\n") + 1 for cell in cells}
    others: dict[str, list[Kind | None]] = {}
    if first.guess:
        others["each input is one text"] = ["text"]
    if (
        (offer.guess or not post.is_bare)
        and len(heights) == 1
        and 1 < max(heights) <= _MOST_LINES_APART
    ):
        others["each line of an input is an argument"] = [None] * max(heights)
    for guess, kinds in others.items():
        with suppress(Misfit):
            yield replace(typed(offer, replace(wanted, arguments=kinds)), guess=guess)


def _may_be_rows(spelling: Typed, post: Post) -> bool:
    """Whether the lines of the results are written as lists, or the post leaves the format open."""
    lines = "\n".join(row.result or "" for row in spelling.rows).split("\n")
    are_lists = all(line.startswith(("[", "(")) and is_value(line) for line in lines)
    return not post.is_bare and (are_lists or liberties.allows_any_format(post.lines))


def _reading(fit: Fit, spelling: Typed, post: Post) -> Reading:
    used = numbers_of(line for row in spelling.rows for line in row.lines)
    used -= {item.line for item in spelling.left_out if item.why}
    lost = {line.number: None for line in fit.strays} | {row.line: row.flaw for row in fit.flawed}
    skipped = numbers_of(line for row in fit.flawed for line in row.lines)
    headings = numbers_of(fit.offer.headings)
    titles = {section.title for section in post.sections if not re.search(r"\d", section.title)}
    headings |= numbers_of(line for line in post.lines if line.text in titles)
    below = [line.number for line in filled(post.lines[max(used) :])] or [max(used)]
    span = range(min(used) - 1, below[0] + 1)  # with the lines next to the cases
    skipped |= numbers_of(x for x in fit.offer.skipped if x.number in span or not x.is_prose)
    labels = {}
    left_out = {item.line: item for item in spelling.left_out}
    for line in filled(post.lines):
        number = line.number
        if number in used:
            labels[number] = Label.CASE
        elif number in lost:
            labels[number] = Label.REMARK
            why = (lost[number] or "").partition(";")[0] or None
            left_out[number] = LeftOut(number, line.text.strip(), looks_like_a_case=True, why=why)
        elif number in headings or _is_plain_heading(line, follows_a_case=number - 1 in used):
            labels[number] = Label.HEADING
        elif _is_among_the_cases(line, span) or number in skipped:
            labels[number] = Label.REMARK
            left_out.setdefault(number, LeftOut(number, line.text.strip()))
        else:
            labels[number] = Label.PROSE
    guesses = [fit.offer.guess, spelling.guess]
    if any(map(_may_be_data, left_out.values())):
        guesses.append("what is left out is no part of a case")
    if Label.PROSE in labels.values():
        guesses.append("the rest of the post adds nothing to the cases")
    account = Account(
        cases=tuple(spelling.cases),
        sources=tuple(post.lines[(case.line or 1) - 1].text.strip() for case in spelling.cases),
        left_out=tuple(left_out[number] for number in sorted(left_out)),
        guesses=tuple(filter(None, guesses)),
    )
    return Reading(
        account=account,
        labels=labels,
        rows=spelling.rows,
        names=spelling.names,
        compare=spelling.compare,
        separator=spelling.separator,
        allows_either_index=False,
    )


def _is_plain_heading(line: Line, *, follows_a_case: bool) -> bool:
    if line.look is Look.RULER:  # which may as well be the last line of a picture
        return not follows_a_case or "-+" in line.text
    return not re.search(r"\d\D", line.text) and (
        is_stock_title(line.text) or is_stock_heading([line.text])
    )


def _is_among_the_cases(line: Line, span: range) -> bool:
    is_at_an_edge = line.number in (span[0], span[-1])
    if line.look is Look.COMMENT:
        return line.number in span or bool(re.search(ARROW, line.text))
    return line.number in span and not (is_at_an_edge and line.is_prose)


def _may_be_data(item: LeftOut) -> bool:
    """Only words after a comment's mark are sure not to be."""
    if item.why and not item.looks_like_a_case:
        return False
    return not item.text.startswith(_MARKS_A_REMARK) or bool(_MAY_BE_DATA.search(item.text))


def _with_facts(reading: Reading, prose: Sequence[Line]) -> Reading:
    index = liberties.either_index(prose)
    if index:
        reading = replace(reading, allows_either_index=True)
        reading = _assuming(reading, f"line {index.line} lets an answer count from 0 or from 1")
    kind, _, size = (reading.compare or "").strip("{}").partition(": ")
    stated = facts.stated_tolerance(prose) if size else None
    if not stated:
        return reading
    # The results may be written more roughly than an answer must find them.
    stated_kind, _, stated_size = stated.value.strip("{}").partition(": ")
    is_rougher = float(size) > float(stated_size) and kind in ("within", stated_kind)
    if is_rougher and stated.value != EXACT:
        return reading
    reading = replace(reading, compare=stated.value)
    return _assuming(reading, f"line {stated.line} says how close a result must be")


def _assuming(reading: Reading, guess: str) -> Reading:
    account = replace(reading.account, guesses=(guess, *reading.account.guesses))
    return replace(reading, account=account)


def _with_arguments(reading: Reading, words: Sequence[str]) -> Reading:
    shared = tuple(column([word], [0])[0] for word in words)
    cases = tuple(replace(case, input=(*shared, *case.input)) for case in reading.cases)
    account = replace(reading.account, cases=cases)
    return replace(reading, account=account, names=(), separator=None)
