"""The one reader of pasted blocks, for `verify`, `new --from` and `add --from`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby

from golfcheck.core.errors import GolfcheckError
from golfcheck.reading.blocks.cases import Block, typed
from golfcheck.reading.blocks.guards import check_after_prose, check_rows
from golfcheck.reading.blocks.layouts.labelled import labelled, prompted
from golfcheck.reading.blocks.layouts.lists import fitting_inputs, only_inputs, terms
from golfcheck.reading.blocks.layouts.pictures import around_arrows, in_paragraphs, under_captions
from golfcheck.reading.blocks.layouts.separated import separated
from golfcheck.reading.blocks.layouts.separators import ARROWS, FAINT, OTHERS, Separator
from golfcheck.reading.blocks.layouts.truths import by_truth
from golfcheck.reading.blocks.lines import (
    SPACED_ARROW,
    Aside,
    Line,
    dedented,
    filled,
    is_comment,
    lines_of,
    masked,
    without_bullets,
)
from golfcheck.reading.blocks.posts import Rank, Section, is_post, sections
from golfcheck.reading.blocks.prose import without_prose
from golfcheck.reading.blocks.rows import Misfit, Table, Wanted
from golfcheck.reading.blocks.surroundings import check_surroundings
from golfcheck.reading.blocks.values import is_value, starts_with_value, with_whole_lists

__all__ = ["Block", "read_block"]

Layout = Callable[[Sequence[Line]], Table | None]

_FEWEST_BY_CHANCE = 3  # cases that a post needs where nothing marks them as cases


def read_block(text: str, file: str, wanted: Wanted) -> Block:
    """Raises GolfcheckError, with the line, unless one reading fits every line."""
    if "\0" in text:
        raise GolfcheckError("it is not text", file, text.count("\n", 0, text.index("\0")) + 1)
    lines = dedented(lines_of(text))
    if all(line.is_blank or is_comment(line.text) for line in lines):
        raise GolfcheckError('it has no lines of "input -> output"', file)
    try:
        block = _read_best(sections(lines), wanted, is_post(lines))
        check_surroundings(block.table, lines)
    except Misfit as misfit:
        raise GolfcheckError(misfit.cause, file, misfit.line or None) from None
    cases = [replace(case, file=file) for case in block.cases]
    return replace(block, cases=cases).among([line.number for line in filled(lines)])


def _read_best(found: Sequence[Section], wanted: Wanted, in_post: bool) -> Block:
    """From the sections that promise most, of those that have more than prose."""
    cleaned = [Section(own.rank, _cleaned(own.lines)) for own in found]
    promising = [own for own in cleaned if own.rank >= Rank.EXAMPLES and filled(own.lines)]
    rank = max((own.rank for own in promising or cleaned), default=Rank.NONE)
    best = [own.lines for own in promising or cleaned if own.rank == rank]
    lines = [line for own in best for line in own]
    try:
        block = _read_among_prose(lines, wanted, in_post)
    except Misfit:
        # An early example often shows only a form, and a later one the cases.
        early = [line.text for own in best[:-1] for line in own]
        if rank is not Rank.TESTS and early and not any(map(SPACED_ARROW.search, early)):
            with suppress(Misfit):
                return _read_among_prose(best[-1], wanted, in_post)
        raise
    if not (promising or block.table.is_sure or _has_values(block.table)):
        raise _no_layout(lines)
    return block


def _cleaned(lines: Sequence[Line]) -> list[Line]:
    """A section as the layouts take it."""
    return list(with_whole_lists(without_bullets(dedented(without_prose(lines)))))


def _read_among_prose(lines: Sequence[Line], wanted: Wanted, in_post: bool) -> Block:
    """All the lines, or else those on one side of some prose, if the others hold no case.

    That leaves out a program, a table or a worked example that has no heading of its own.
    """
    try:
        return _read(lines, wanted, in_post)
    except Misfit as misfit:
        for kept in _parts(lines, misfit.line):
            with suppress(Misfit):
                block = _read(kept, wanted, in_post=True)
                left_out = [x for x in filled(lines) if not kept[0] <= x <= kept[-1]]
                if not _has_more_cases(left_out, kept, block.table, in_post):
                    block.table.skipped += [line.number for line in left_out]
                    return block
        raise


def _parts(lines: Sequence[Line], fault: int) -> Iterator[Sequence[Line]]:
    """What comes before the stretch with the fault, what comes after, and single stretches."""
    runs = [filled(run) for _, run in groupby(lines, lambda line: isinstance(line, Aside))]
    runs = [run for run in runs if run]
    before = [run for run in runs if run[-1].number < fault]
    after = [run for run in runs if run[0].number > fault]
    parts = (before, after, runs[:1], runs[-1:], sorted(runs, key=len)[-1:])
    for first, last in dict.fromkeys(
        (part[0][0].number, part[-1][-1].number) for part in parts if 0 < len(part) < len(runs)
    ):
        yield [line for line in lines if first <= line.number <= last]


def _has_more_cases(
    left_out: Sequence[Line], kept: Sequence[Line], table: Table, in_post: bool
) -> bool:
    """Whether a line starts as a case does and has its mark. Outside a post, a value is enough."""
    numbers = {row.line for row in table.rows}
    starts = {_start(line.text) for line in kept if line.number in numbers}
    marked = [line.text for line in left_out if re.search(table.mark, masked(line.text))]
    arrows = sum(bool(SPACED_ARROW.search(masked(line.text))) for line in left_out)
    if any(_start(text) in starts for text in marked) or max(arrows, len(marked)) > len(numbers):
        return True
    return not in_post and any(starts_with_value(line.text) for line in left_out)


def _start(text: str) -> str:
    """The kind of its first character."""
    first = text.strip()[:1]
    return "0" if first.isdigit() or first == "-" else "a" if first.isalpha() else "?"


def _read(lines: Sequence[Line], wanted: Wanted, in_post: bool) -> Block:
    table = _table(lines, wanted)
    if not table or (in_post and not table.is_sure and _may_be_chance(table)):
        raise _no_layout(lines)
    check_rows(table.rows)
    check_after_prose(table, lines)
    table.skipped += [line.number for line in lines if isinstance(line, Aside)]
    used = {line.number for line in filled(lines)}.difference(table.skipped)
    return typed(table, wanted, last_line=max(used, default=table.rows[-1].line))


def _table(lines: Sequence[Line], wanted: Wanted) -> Table | None:
    """By the first layout that fits. One that nearly fits rules out all that are less sure."""
    for tier in _tiers(wanted):
        misfits = []
        for layout in tier:
            try:
                if table := layout(lines):
                    return table
            except Misfit as misfit:
                misfits.append(misfit)
        if misfits:
            raise misfits[0]
    return None


def _tiers(wanted: Wanted) -> Iterator[Sequence[Layout]]:
    """The layouts, from the surest down."""

    def by(separators: Sequence[Separator]) -> list[Layout]:
        is_open = wanted.may_lack_results
        return [partial(separated, separator=s, may_lack_results=is_open) for s in separators]

    if wanted.is_sequence:
        yield [terms]
    yield from ([labelled], [prompted], [by_truth])
    yield [under_captions, *by(ARROWS), around_arrows]
    # Where the problem is known, a line that can be just an input is one.
    if wanted.may_lack_results and wanted.arguments is not None:
        yield [partial(fitting_inputs, wanted=wanted)]
    yield by(OTHERS)
    yield [only_inputs] if wanted.may_lack_results else [in_paragraphs, *by(FAINT)]


def _may_be_chance(table: Table) -> bool:
    """Some lines of any post have a gap or a colon. Cases are many, and have values."""
    fewest = 2 if _has_values(table) else _FEWEST_BY_CHANCE
    return len(table.rows) < fewest or any(row.result == "" for row in table.rows)


def _has_values(table: Table) -> bool:
    inputs = [row.given[0] for row in table.rows]
    return all(map(starts_with_value, inputs)) or all(is_value(r.result or "") for r in table.rows)


def _no_layout(lines: Sequence[Line]) -> Misfit:
    content = [line for line in filled(lines) if not is_comment(line.text)]
    cause = "nothing sets the results apart from the inputs; write each case as input -> output"
    if (listed := terms(lines)) and all(is_value(row.result or "") for row in listed.rows):
        cause += ", or pass --sequence if these are the terms of one"
    return Misfit((content or lines or [Line(1, "")])[0].number, cause)
