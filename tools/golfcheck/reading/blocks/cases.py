"""From the rows of an offer to cases: their types, their comparison and their repeats."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from golfcheck.core.cases import Case, Form
from golfcheck.core.notation.json_parser import is_too_deep
from golfcheck.core.notation.literals import briefly
from golfcheck.core.notation.reader import TOO_DEEP
from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Raised, choices_of
from golfcheck.core.values import Input
from golfcheck.reading.account import LeftOut
from golfcheck.reading.blocks.columns import series
from golfcheck.reading.blocks.inputs import arguments, separator_of
from golfcheck.reading.blocks.lines import most
from golfcheck.reading.blocks.offers import Conflict, Misfit, Offer, Row, Wanted
from golfcheck.reading.blocks.remarks import without_remarks
from golfcheck.reading.blocks.results import (
    LEFT_OPEN,
    are_named,
    are_yes_and_no,
    results,
    with_choices,
)
from golfcheck.reading.blocks.tolerance import EXACT, comparison
from golfcheck.reading.blocks.values import are_values


@dataclass(frozen=True, kw_only=True)
class Typed:
    cases: Sequence[Case]
    rows: Sequence[Row]  # without their remarks
    names: Sequence[str]  # of the parameters, if the post gives them all
    compare: str | None  # as a case file would have it
    separator: str | None  # between the items of an input that has no brackets
    left_out: Sequence[LeftOut]
    guess: str | None


def typed(offer: Offer, wanted: Wanted) -> Typed:
    """Raises Misfit for a row that is unlike its column."""
    rows = [with_choices(row) for row in _without_backticks(offer.rows)]
    for row in rows:
        if len(row.given) != len(rows[0].given):
            raise Misfit(row.line, "this has another number of inputs than the first case; mend it")
    rows = _without_remarks(rows, wanted)
    inputs, names = arguments(rows, wanted)
    outcomes = results(rows, wanted)
    has_open_types = wanted.arguments is None and wanted.result is None
    if has_open_types and _only_respells(rows, inputs, outcomes):
        return typed(offer, _as_written(rows, outcomes, wanted))
    separator = separator_of(rows, inputs)
    if separator == " " and type(inputs[0][0]) is list and wanted.result is None:
        are_texts = {*map(type, outcomes)} == {str} and "\n" not in "".join(outcomes)
        outcomes = (are_texts and series(outcomes, " ")) or outcomes  # written as the inputs are
    left_out = [LeftOut(row.line, row.remark) for row in rows if row.remark]
    cases = []
    for row, input, outcome in zip(rows, inputs, outcomes, strict=True):
        if any(map(is_too_deep, [*input, outcome])):  # a list with no brackets is a level too
            raise Conflict(row.line, TOO_DEEP)
        if outcome is LEFT_OPEN:
            left_out.append(LeftOut(row.line, row.lines[0].text, why="its result is left open"))
        else:
            cases.append(Case(input, Form.ARGS, outcome, line=row.line))
    if not cases:
        raise Conflict(rows[0].line, "it has no case with a result")
    if not names:
        names = [name.strip() for title in offer.names for name in title.strip("()").split(",")]
    are_names = len(set(names)) == len(inputs[0]) > 1 and all(map(str.isidentifier, names))
    cells = [row.result or "" for row in rows]
    guess = _guess_at(rows, inputs) if wanted.arguments is None else None
    if not guess and type(outcomes[0]) is list and are_named(cells):
        guess = "the named parts of each result are a list"
    compare = comparison(cells, [case.expected for case in cases])
    if _differ_only_by_rounding(cases):
        compare = EXACT
    if compare is None and _are_about_final_spaces(cases):
        compare = "{text: {keep_spaces: true}}"
    if compare == "truthy" and are_yes_and_no(cells):
        compare = "yes_no"
    return Typed(
        cases=_without_repeats(cases, wanted),
        rows=rows,
        names=names if are_names else (),
        compare=compare,
        separator=separator,
        left_out=left_out,
        guess=guess,
    )


def _only_respells(
    rows: Sequence[Row], inputs: Sequence[Input], outcomes: Sequence[Outcome]
) -> bool:
    """Whether each result is the number that is given, and the task is to write it another way."""
    cells = [cell or "" for row in rows for cell in (*row.given, row.result)]
    are_numbers = all(re.fullmatch(r"-?[\d.,]++(?:[eE][-+]?\d++)?", cell) for cell in cells)
    are_equal = list(inputs) == [(outcome,) for outcome in outcomes]
    return are_numbers and are_equal and any(list(row.given) != [row.result] for row in rows)


def _as_written(rows: Sequence[Row], outcomes: Sequence[Outcome], wanted: Wanted) -> Wanted:
    """The results are texts. So are the inputs, if it is they that have the unusual notation."""
    pairs = zip(rows, outcomes, strict=True)
    if all(row.result == str(outcome) for row, outcome in pairs):
        return replace(wanted, arguments=["text"], result="text")
    return replace(wanted, result="text")


def _differ_only_by_rounding(cases: Sequence[Case]) -> bool:
    """Whether each result is its own input, rounded. A tolerance would then do the work."""

    def is_rounded(case: Case) -> bool:
        if type(case.expected) is not float or case.expected.is_integer():
            return False
        places = len(f"{case.expected:.12f}".rstrip("0").partition(".")[2])
        numbers = [value for value in case.input if type(value) is float]
        return any(0 < abs(number - case.expected) < 10**-places for number in numbers)

    return most(map(is_rounded, cases))


def _are_about_final_spaces(cases: Sequence[Case]) -> bool:
    """Whether most results are texts that gain or lose such spaces, which only quotes can show."""

    def final_spaces(text: str) -> int:
        return len(text) - len(text.rstrip(" "))

    def changes_them(case: Case) -> bool:
        given = {final_spaces(value) for value in case.input if type(value) is str} or {0}
        return final_spaces(str(case.expected)) not in given

    return all(type(case.expected) is str for case in cases) and most(map(changes_them, cases))


def _without_backticks(rows: Sequence[Row]) -> Sequence[Row]:
    """Markdown's marks for code are no part of a cell, if most inputs have them."""

    def bare(cell: str) -> str:
        if re.fullmatch(r"`(?: [^`]*|[^`]* )`", cell):  # its outer spaces must not be lost
            return f'"{cell[1:-1]}"'
        return re.sub(r"`([^`]*)`", r"\1", cell).replace(r"\|", "|")

    if not most(row.given and row.given[0].startswith("`") for row in rows):
        return rows
    return [
        replace(row, given=list(map(bare, row.given)), result=row.result and bare(row.result))
        for row in rows
    ]


def _without_remarks(rows: Sequence[Row], wanted: Wanted) -> list[Row]:
    written = [[*row.given, row.result or ""] for row in rows]
    *inputs, outputs = zip(*written, strict=True)
    is_text = wanted.arguments == ["text"]
    columns = [without_remarks(cells, is_input=True, is_text=is_text) for cells in inputs]
    columns.append(without_remarks(outputs, is_input=False, is_text=wanted.result == "text"))
    bare_rows = []
    for row, cells, bare in zip(rows, written, zip(*columns, strict=True), strict=True):
        pairs = zip("\n".join(cells).split("\n"), "\n".join(bare).split("\n"), strict=True)
        ends = [line.strip()[len(start.strip()) :] for line, start in pairs if line != start]
        remark = " ".join([*ends, row.remark]).strip(" ,;.")
        result = None if row.result is None else bare[-1]
        bare_rows.append(replace(row, given=bare[:-1], result=result, remark=remark))
    return bare_rows


def _guess_at(rows: Sequence[Row], inputs: Sequence[tuple[object, ...]]) -> str | None:
    """Without brackets or quotes, words and lines may be the parts of one text."""
    cells = [row.given[0] for row in rows if len(row.given) == 1]
    is_one_text = all(len(input) == 1 and type(input[0]) is str for input in inputs)
    if not cells or is_one_text:
        return None
    if may_be_versions(cells):
        return "a zero that ends a decimal is no part of the input"
    if re.search(r"""[][(){}"'“‘=]""", "".join(cells)):
        has_bare_words = len(inputs[0]) > 1 and not most(map(are_values, cells))
        return "the parts of each input are apart, and not one text" if has_bare_words else None
    if any("\n" in cell for cell in cells):
        return "the lines of each input are values, and not one text"
    if all(re.match(r"[^\W\d]", cell) for cell in cells) and re.search("[ ,]", "".join(cells)):
        return "the words of each input are apart, and not one text"
    return None


def may_be_versions(cells: Sequence[str]) -> bool:
    """As 1.10 beside 1.9 may, since its zero is not there to line them up."""
    parts = [cell.partition(".")[2] for cell in cells if re.fullmatch(r"\d+\.\d+", cell)]
    has_a_spare_zero = any(part.endswith("0") and part.strip("0") for part in parts)
    return len(parts) == len(cells) and has_a_spare_zero and len(set(map(len, parts))) > 1


def _without_repeats(cases: Sequence[Case], wanted: Wanted) -> list[Case]:
    """Only random output may give one input two results. Those are then each right."""
    if wanted.keeps_repeats or not cases[0].input:
        return list(cases)
    kept: dict[bytes, Case] = {}
    for case in cases:
        first = kept.setdefault(case.key, case)
        ours = list(choices_of(first.expected))
        theirs = list(choices_of(case.expected))
        if ours == theirs or case.expected is UNSTATED or {*map(type, ours + theirs)} == {Raised}:
            continue
        if first.expected is UNSTATED:
            kept[case.key] = case
        elif wanted.is_random:
            new = [result for result in theirs if result not in ours]
            kept[case.key] = replace(first, expected=AnyOf((*ours, *new)))
        else:
            cause = f"the input {briefly(list(case.input))} has another result on line {first.line}"
            advice = 'pass --random if both are right, or else write "a or b"'
            raise Conflict(case.line or 0, f"{cause}; {advice}")
    return list(kept.values())
