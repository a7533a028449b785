"""From the rows of a table to cases."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from golfcheck.core.cases import Case, Form
from golfcheck.core.notation.literals import briefly
from golfcheck.core.outcomes import UNSTATED, AnyOf, Raised, choices_of
from golfcheck.reading.blocks.description import description, places
from golfcheck.reading.blocks.inputs import arguments
from golfcheck.reading.blocks.results import LEFT_OPEN, results
from golfcheck.reading.blocks.rows import Misfit, Row, Table, Wanted
from golfcheck.reading.blocks.tolerance import comparison

_MOST_LISTED_AROUND = 2  # lines before and after the cases. Of more, the cases' place is told


@dataclass(frozen=True)
class Block:
    cases: Sequence[Case]
    names: Sequence[str]  # of the parameters, if the block gives them all
    compare: str | None  # as a case file would have it
    table: Table
    span: range  # of the lines from the first case to the last
    skipped: Sequence[int] = ()  # lines that have words, but no case
    is_in_post: bool = False

    @property
    def reading(self) -> str:
        where = places(self.span if self.is_in_post else None, self.skipped)
        return description(self.cases, self.compare, ()) + where

    def among(self, lines: Sequence[int]) -> "Block":
        """The block, knowing which lines of its file are not blank."""
        skipped = set(self.table.skipped).intersection(lines)
        around = [line for line in lines if line not in self.span]
        if len(around) > _MOST_LISTED_AROUND:
            return replace(self, skipped=sorted(skipped.difference(around)), is_in_post=True)
        return replace(self, skipped=sorted(skipped))


def typed(table: Table, wanted: Wanted, last_line: int) -> Block:
    rows = _without_backticks(table.rows)
    inputs, names = arguments(rows, wanted)
    outcomes = results(rows, wanted)
    if wanted.arguments is None:
        _check_words(rows, inputs, outcomes)
    cases = [
        Case(input, Form.ARGS, outcome, line=row.line)
        for input, outcome, row in zip(inputs, outcomes, rows, strict=True)
    ]
    table.skipped += [case.line or 0 for case in cases if case.expected is LEFT_OPEN]
    cases = _without_repeats([case for case in cases if case.expected is not LEFT_OPEN], wanted)
    names = names or [
        name.strip() for title in table.names for name in title.strip("()").split(",")
    ]
    are_names = len(set(names)) == len(inputs[0]) > 1 and all(map(str.isidentifier, names))
    span = range(rows[0].line, last_line + 1)
    return Block(cases, names if are_names else (), comparison(rows, outcomes), table, span)


def _without_backticks(rows: Sequence[Row]) -> Sequence[Row]:
    """Markdown's marks for code are no part of a cell, if most inputs have them."""

    def bare(cell: str) -> str:
        if re.fullmatch(r"`(?: [^`]*|[^`]* )`", cell):  # its outer spaces must not be lost
            return f'"{cell[1:-1]}"'
        return re.sub(r"`([^`]*)`", r"\1", cell).replace(r"\|", "|")

    if 2 * sum(cell.startswith("`") for row in rows for cell in row.given[:1]) <= len(rows):
        return rows
    return [
        replace(row, given=list(map(bare, row.given)), result=row.result and bare(row.result))
        for row in rows
    ]


def _check_words(
    rows: Sequence[Row], inputs: Sequence[tuple[object, ...]], outcomes: Sequence[object]
) -> None:
    """With the same few bare words on both sides, nothing says whether they are one text."""
    count = len(inputs[0])
    are_words = all(type(value) is str for input in inputs for value in input)
    is_mirrored = all(type(o) is str and len(o.split()) == count for o in outcomes)
    is_spaced = len(rows[0].given) == 1 and list(inputs[0]) == rows[0].given[0].split(" ")
    if count > 1 and are_words and is_mirrored and is_spaced:
        advice = 'write "a b" for one text, or "a", "b" for several'
        raise Misfit(rows[0].line, f"these words may be one text or {count}; {advice}")


def _without_repeats(cases: Sequence[Case], wanted: Wanted) -> list[Case]:
    """Only random output may give one input two results. Those are then each right."""
    if not cases:
        raise Misfit(0, "it has no case with a result")
    if wanted.keeps_repeats or not cases[0].input:
        return list(cases)
    kept: dict[bytes, Case] = {}
    for case in cases:
        first = kept.setdefault(case.key, case)
        ours, theirs = (list(choices_of(one.expected)) for one in (first, case))
        if ours == theirs or case.expected is UNSTATED or {*map(type, ours + theirs)} == {Raised}:
            continue
        if first.expected is UNSTATED:
            kept[case.key] = case
        elif wanted.is_random:
            kept[case.key] = replace(
                first, expected=AnyOf((*ours, *(r for r in theirs if r not in ours)))
            )
        else:
            cause = f"the input {briefly(list(case.input))} has another result on line {first.line}"
            raise Misfit(
                case.line or 0, f'{cause}; write "a or b" if both are right, or pass --random'
            )
    return list(kept.values())
