"""The layouts with a case on each line, and a separator between its input and its result."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from golfcheck.reading.blocks.english import is_sentence, is_wordy, look_of, unmarked
from golfcheck.reading.blocks.layouts.cells import records_at
from golfcheck.reading.blocks.layouts.separators import OTHERS, SAYS, SPACE, Separator
from golfcheck.reading.blocks.lines import ARROW, Line, Look, filled, masked, most, text_of
from golfcheck.reading.blocks.offers import FAINT, LIKELY, Offer, Row, Wanted
from golfcheck.reading.blocks.remarks import before_remark
from golfcheck.reading.blocks.values import are_values, is_data, is_value, starts_with_value
from golfcheck.reading.table import (
    Columns,
    Record,
    columns_of,
    is_result_name,
    is_stock_heading,
    table_of,
)

_GROUP = re.compile(r"""(?:(?i:for|with) )?[^\W\d]\w*+(?: ?= ?|: (?=[\d"'\[]))(.*?):?""")  # k = 2
_WITH_WORKING = (
    r"(?P<rest>[^#]*[\d)] ++=) (?P<value>-?[\d.]++)",
    r"(?P<value>-?[\d.]++),? ++(?P<rest>= .*[-+*/×^].*|(?:because|since|as|i\.e\.|from|via) .*)",
)
_NUMBER_AND_LIST = re.compile(r"-?\d++ ++\[.*\]")
_MOST_UNNAMED = 6  # columns of inputs. More are as likely the terms of a sequence
_MOST_ABOVE_A_HEADING = 3  # lines, such as a title, that have the separator by chance


def with_separators(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    text = masked(text_of(lines))
    for separator in OTHERS:
        is_open = wanted.may_lack_results and separator.weight == FAINT
        if not is_open and re.search(f"(?m){separator.pattern}", text):
            yield from offers_at(lines, separator)


def offers_at(lines: Sequence[Line], separator: Separator) -> Iterator[Offer]:
    by_number = {line.number: line for line in lines}
    every = records_at(lines, separator)
    if separator.pattern == SAYS and every[2:]:  # whose own word makes a line look like prose
        by_number |= {r.line: _as_its_cells(by_number[r.line], r.cells) for r in every}
    records = _from_the_heading(every, by_number)
    if not records:
        return
    table = table_of(records, is_data, _is_marked_as_a_heading(records, by_number) or None)
    heading = table.heading.cells if table.heading else ()
    titles = [unmarked(cell) or cell for cell in heading if not re.fullmatch(ARROW, cell)]
    if not table.records or not _is_by_design(separator, table.records, titles):
        return
    used = {record.line for record in table.records}
    skipped = [by_number[record.line] for record in every if record.line not in used]
    offer = Offer([], separator.weight, skipped=skipped, mark=f"{separator.name} before the result")
    offer = replace(offer, has_a_sign=not separator.has_columns)
    if table.heading and table.is_heading_sure:
        headings = [by_number[record.line] for record in records if record.cells == heading]
        offer = replace(offer, headings=headings, weight=max(LIKELY, separator.weight))
    if not titles and separator.weight == FAINT and not _are_pairs(table.records):
        offer = replace(offer, guess="nothing shows where the result starts")
    for columns, results, guess in _arrangements(separator, titles, table.records):
        rows = [_row(r, by_number[r.line], columns, results, titles) for r in table.records]
        names = [titles[place] for place in columns.inputs if place < len(titles)]
        arranged = replace(offer, rows=rows, names=names, guess=guess or offer.guess)
        yield from _with_and_without_working(_with_groups(arranged, lines))
        if all(_NUMBER_AND_LIST.fullmatch(row.result or "") for row in rows):
            rows = [replace(r, result=(r.result or "").replace(" [", ", [", 1)) for r in rows]
            yield replace(
                arranged, rows=rows, guess="the list after each number is part of the result"
            )


def _as_its_cells(line: Line, cells: Sequence[str]) -> Line:
    return replace(line, look=look_of(" ".join(cells)))


def _with_and_without_working(offer: Offer) -> Iterator[Offer]:
    """A result such as `3 * 3 = 9` is more likely a sum and its value than a text to print."""
    for pattern in _WITH_WORKING:
        found = [re.fullmatch(pattern, row.result or "") for row in offer.rows]
        rows = [
            replace(row, result=one["value"], remark=one["rest"]) if one else row
            for row, one in zip(offer.rows, found, strict=True)
        ]
        is_asked_for = any("=" in cell for row in rows for cell in row.given)
        if any(found) and not is_asked_for and not most([r.result] == r.given for r in rows):
            yield replace(offer, rows=rows, guess="what stands beside each number is working")
            offer = replace(offer, guess="what stands beside each number is part of the result")
            break
    yield offer


def _from_the_heading(records: list[Record], lines: dict[int, Line]) -> list[Record]:
    """Without prose that has the separator by chance, and what stands above a plain heading."""
    for place, record in enumerate(records[:_MOST_ABOVE_A_HEADING]):
        if any(map(is_data, record.cells)):
            break
        if place and table_of([record], is_data, None).is_heading_sure:
            records = records[place:]
            break
    has_values = most(starts_with_value(r.cells[0]) for r in records if not lines[r.line].is_prose)
    has_sentences = most(lines[record.line].is_prose for record in records) and not has_values

    numbers = {record.line for record in records}

    def is_prose(record: Record) -> bool:
        line = lines[record.line]
        if not line.is_prose or starts_with_value(record.cells[0]):
            return False
        if record is records[0] and len(record.cells[0].split()) < 3:
            return not table_of([record], is_data, None).is_heading_sure and has_values
        if not has_values and record.line - 1 in numbers and not line.text.endswith((".", "!")):
            return False
        if line.look is Look.TALK and not is_data(record.cells[-1]):
            return True
        return has_values or not (has_sentences or re.search(f"{ARROW}|   |\t", line.text))

    return [record for record in records if not is_prose(record)]


def _is_marked_as_a_heading(records: Sequence[Record], lines: dict[int, Line]) -> bool:
    """By a ruler under it alone, or by an arrow or a colon that points to the next column."""
    below = [lines.get(record.line + 1) for record in records[:2]]
    are_ruled = [bool(line and line.look is Look.RULER) for line in below]
    cells = records[0].cells
    if not records[1:] or any(map(is_data, cells)):
        is_a_legend = is_result_name(cells[-1].strip('"'), surely=True)  # `"input" -> "output"`
        return is_a_legend and bool(records[1:]) and (are_ruled[0] or "input" in cells[0].lower())
    return are_ruled == [True, False] or any(re.search(rf"\w ?(?:{ARROW}|:)$", c) for c in cells)


def _are_pairs(records: Sequence[Record]) -> bool:
    return all(len(record.cells) == 2 and all(map(is_value, record.cells)) for record in records)


def _is_by_design(separator: Separator, records: Sequence[Record], titles: Sequence[str]) -> bool:
    """Any text has spaces and commas. They are separators only beside values, or under titles."""
    follows_one_name = len(records) > 2 and len({record.cells[0] for record in records}) == 1
    if follows_one_name and not is_value(records[0].cells[0]):  # as in n = 3
        return False
    if separator.weight == FAINT and titles:
        return most(len(record.cells) == len(titles) for record in records)
    if not separator.needs_values or titles:
        return True
    widths = {len(record.cells) for record in records}
    if separator.weight == FAINT and len(widths) == 1 and max(widths) <= _MOST_UNNAMED:
        columns = zip(*(record.cells for record in records), strict=True)
        are_data = [all(map(is_data, column)) for column in columns]
        if all(are_data) or (any(are_data) and separator is SPACE and len(records) > 2):
            return max(widths) == 2 or len(records) > 1
    if separator.weight == FAINT and not most(len(record.cells) == 2 for record in records):
        return False
    # `1+1=2` may be a case, but is as likely a line of a picture.
    has_inputs = most(are_values(record.cells[0]) for record in records)
    has_results = most(is_value(before_remark(record.cells[-1])) for record in records)
    are_sums = any(re.search(r"[+*]", record.cells[0]) for record in records)
    is_clear = separator.weight > FAINT or not are_sums
    says_it = separator.pattern == SAYS and not most(
        is_sentence(" ".join(r.cells)) for r in records
    )
    return has_inputs or (has_results and is_clear) or says_it


def _arrangements(
    separator: Separator, titles: Sequence[str], records: Sequence[Record]
) -> Iterator[tuple[Columns, Sequence[int], str | None]]:
    """Each with the places that make up the result, and what it assumes. Likeliest first."""
    widths = Counter(_width(record, separator) for record in records)
    [(width, _)] = widths.most_common(1)
    if not separator.has_columns:
        if width == 2:
            yield Columns([0], 1), [1], None
        else:
            guess = None if len(titles) == width else "what stands between two marks is working"
            columns = columns_of(titles) if len(titles) == width else Columns([0], -1)
            yield replace(columns, inputs=[0]), [columns.result], guess
        return
    if len(titles) < width or columns_of(titles).result >= width:
        titles = []
    columns = columns_of(titles) if titles else Columns(range(width - 1), width - 1)
    rest = [*columns.inputs[1:], columns.result]
    outputs = [n for n, title in enumerate(titles) if title.lower().startswith("output")]
    is_one_input = [title.lower() for title in titles[:1]] == ["input"] and not outputs
    if len(outputs) > 1 or (is_one_input and len(rest) > 1):
        results = outputs or rest
        yield Columns(range(results[0]), results[-1]), results, "several columns are one result"
    if len(outputs) <= 1 and len(columns.inputs) <= _MOST_UNNAMED + len(titles):
        is_open = len(rest) > 1 and (is_one_input or not titles)
        yield columns, [columns.result], "only the last column is the result" if is_open else None
    if len(rest) > 1 and len(columns.inputs) <= _MOST_UNNAMED and not (outputs or is_one_input):
        if titles:
            yield replace(columns, inputs=[0]), [columns.result], "the middle columns are working"
        if not any(map(is_result_name, titles)):
            yield Columns([0], rest[-1]), rest, "several columns are one result"


def _width(record: Record, separator: Separator) -> int:
    """How many cells it has, before any that is a remark."""
    if separator.has_columns:
        for place in range(2, len(record.cells)):
            cell = record.cells[place]
            if re.match(r"#|//|<-|--\s|\((?!\d++,)", cell) or is_wordy(cell, 3):
                return place
    return len(record.cells)


def _row(
    record: Record, line: Line, columns: Columns, results: Sequence[int], titles: Sequence[str]
) -> Row:
    cells = record.cells
    if max(results) >= len(cells):
        return Row([line], cells[:1], "", flaw="it has fewer columns than the others; mend it")
    used = {*columns.inputs, *(place % len(cells) for place in results)}
    also = [n for n, title in enumerate(titles[: len(cells)]) if re.match("(?i)alternat", title)]
    rest = [cell for n, cell in enumerate(cells) if n not in used and n not in also]
    beyond = cells[max(len(titles), max(used) + 1) :]
    flaw = None
    if beyond and not (is_wordy(" ".join(beyond)) or re.match(r"[(#]|//|<-|--\s", beyond[0])):
        flaw = "it has a separator in more than one place; keep only the input and the result"
    return Row(
        [line],
        [cells[place] for place in columns.inputs],
        ", ".join(cells[place] for place in results),
        [cells[place] for place in also if cells[place]],
        " ".join(filter(None, rest)),
        flaw,
    )


def _with_groups(offer: Offer, lines: Sequence[Line]) -> Offer:
    """A line such as `k = 2:` above each group of rows gives them their first argument."""
    used = {row.line for row in offer.rows}
    arguments: dict[int, str] = {}
    groups: list[Line] = []
    content = filled(lines)
    for line, after in zip(content, [*content[1:], content[-1]], strict=True):
        group = not is_stock_heading([line.text]) and _GROUP.fullmatch(unmarked(line.text))
        if line.number in used and not groups:
            return offer
        if line.number in used:
            arguments[line.number] = arguments[groups[-1].number]
        elif group and after.number in used and (is_value(group[1]) or " " not in group[1]):
            groups.append(line)
            arguments[line.number] = group[1]
    if len(groups) >= len(offer.rows):  # then each is the caption of one case
        return offer
    rows = [replace(row, given=[arguments[row.line], *row.given]) for row in offer.rows]
    guess = f"line {groups[0].number} gives an argument to the cases below it"
    return replace(offer, rows=rows, headings=[*offer.headings, *groups], names=(), guess=guess)
