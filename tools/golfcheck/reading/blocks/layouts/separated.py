"""The layout with a case on each line, and a separator between its input and its result."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from golfcheck.reading.blocks.columns import without_remark
from golfcheck.reading.blocks.english import is_sentence, is_talk, is_title
from golfcheck.reading.blocks.guards import check_not_results
from golfcheck.reading.blocks.layouts.cuts import Cut, align, cuts_of
from golfcheck.reading.blocks.layouts.headings import (
    columns_of,
    is_heading,
    is_stock_heading,
    names_both,
)
from golfcheck.reading.blocks.layouts.separators import (
    EVEN_SPACES,
    FAINT,
    GAP,
    SPACE,
    VERB,
    Separator,
)
from golfcheck.reading.blocks.lines import ARROW, Line, is_wordy, unmarked
from golfcheck.reading.blocks.rows import Misfit, Row, Table
from golfcheck.reading.blocks.values import is_value, starts_with_value

_GROUP_NAME = re.compile(r"[A-Z][a-z]{2,}+(?: [A-Za-z]++){0,3}")
_ALSO = re.compile(r"(?i)alternat")  # the title of results that are right too
_MINUTES = re.compile(r"[0-6]\d\b")
_SIGN = re.compile(r"""[^\w$\-(\[{"']{1,3}""")
_MOST_UNNAMED = 5  # columns of inputs. More are as likely the terms of a sequence


def separated(
    lines: Sequence[Line], separator: Separator, *, may_lack_results: bool
) -> Table | None:
    """None if most lines lack the separator. Raises Misfit if a few do."""
    every = cuts_of(lines, separator)
    if not any(own.is_whole for own in every):
        return None
    heading, cuts = _without_heading(_cases_among(every, separator))
    if separator is GAP:
        align(cuts, heading)
    is_open = may_lack_results and separator.is_arrow
    whole = [own for own in cuts if own.is_whole]
    if not whole or (2 * len(whole) < len(cuts) and not is_open):
        return None
    if _is_inside_cells(separator, whole, every) or not _is_by_design(separator, cuts, heading):
        return None
    table = _table(cuts, heading, separator, is_open)
    if not table.rows[0].given:
        return None
    if separator in (GAP, EVEN_SPACES):
        _check_not_pictures(cuts)
    table.skipped = sorted({c.line.number for c in every} - {c.line.number for c in cuts})
    table.mark = separator.pattern
    if separator in (SPACE, EVEN_SPACES):  # any line has some spaces, so their number must agree
        table.mark = rf"^\s*+\S++(?:{separator.pattern}\S++){{{len(cuts[0].cells) - 1}}}$"
    table.is_sure = separator.is_arrow or bool(heading and _is_beyond_doubt(heading))
    return table


def _cases_among(cuts: Sequence[Cut], separator: Separator) -> list[Cut]:
    """With their heading, but without other words between them, such as the name of a group."""
    whole = [own for own in cuts if own.is_whole]
    valued = sum(starts_with_value(own.cells[0]) for own in whole)
    are_values = valued > 0 and 3 * valued >= 2 * len(whole) - 2
    are_names = any(_GROUP_NAME.match(own.cells[0]) for own in whole[1:])
    heading = list(takewhile(lambda own: not starts_with_value(own.cells[0]), whole))[-1:]

    def has_it_by_chance(own: Cut) -> bool:
        text = own.line.text
        if own in heading and (names_both(own.cells) or own.cells[0].lower() == "input"):
            return False
        if is_title(text) and not is_stock_heading(own.cells):
            return are_values or not separator.is_arrow
        if separator.is_arrow and own.cells[2:] and is_talk(text):
            return True
        return are_values and is_sentence(text) and is_wordy(text, 5)

    def is_only_words(own: Cut) -> bool:
        """Among inputs that are texts, it may instead be a case that has lost its separator."""
        text = own.line.text
        if are_values and (is_wordy(text) or text.strip() == "..."):
            return True
        is_outside = not whole[0].line < own.line < whole[-1].line
        is_name = (
            (separator.is_arrow or is_outside) and not are_names and _GROUP_NAME.fullmatch(text)
        )
        return (
            bool(is_name or (is_outside and is_sentence(text)))
            or is_title(text)
            or is_talk(text)
            or _is_stock(own)
        )

    return [
        own
        for own in cuts
        if starts_with_value(own.cells[0])
        or not (has_it_by_chance(own) if own.is_whole else is_only_words(own))
    ]


def _is_stock(own: Cut) -> bool:
    return is_stock_heading([own.line.text])


def _without_heading(cuts: list[Cut]) -> tuple[Cut | None, list[Cut]]:
    """The heading may be repeated further down."""
    whole = [own for own in cuts if own.is_whole]
    # A title may have the separator too. What stands above a plain heading is no case.
    above = takewhile(lambda own: not any(map(starts_with_value, own.cells)), whole[:3])
    whole = whole[next((n for n, own in enumerate(above) if names_both(own.cells)), 0) :]
    rows = [own.cells for own in whole]
    if rows[1:] and is_heading(rows[0], rows[1:], whole[0].is_underlined > whole[1].is_underlined):
        below = [own for own in cuts if own.line > whole[0].line or not own.is_whole]
        return whole[0], [own for own in below if own.cells != rows[0]]
    return None, cuts


def _is_beyond_doubt(heading: Cut) -> bool:
    is_titled = heading.is_underlined and is_wordy(heading.line.text.strip("| "))
    return is_titled or names_both(heading.cells) or _is_stock(heading)


def _is_inside_cells(separator: Separator, whole: Sequence[Cut], every: Sequence[Cut]) -> bool:
    """Whether a sign belongs to the inputs or the results, though each line has it."""
    if separator.is_arrow or separator.has_columns:
        return False
    follows_a_name = whole[2:] and len({own.cells[0] for own in whole}) == 1  # as in n = 3
    are_times = separator.pattern == ":" and all(_MINUTES.match(own.cells[1]) for own in whole)
    has_columns = any(_is_stock(own) and not own.is_whole for own in every) and all(
        re.search(GAP.pattern, own.cells[0]) for own in whole
    )
    return bool(follows_a_name or are_times or has_columns)


def _is_by_design(separator: Separator, cuts: Sequence[Cut], heading: Cut | None) -> bool:
    """Any text has spaces and commas. They are separators only beside values, or under titles."""
    if separator is EVEN_SPACES:
        return _is_even(cuts, heading)
    if not separator.needs_values or (heading and (separator.has_columns or _is_stock(heading))):
        return True
    rows = [own.cells for own in cuts if own.is_whole]
    # `1+1=2` may be a case, but is as likely a line of a picture.
    if all(starts_with_value(row[0]) and not re.search(r"\d[+*]\d", row[0]) for row in rows):
        return True
    are_words = all(re.fullmatch(r"[^\s+*]*", row[0]) for row in rows)
    are_values = all(is_value(without_remark(row[-1])) for row in rows)
    if len(rows) > 2 and separator.name == '"-"' and not any(" " in "".join(row) for row in rows):
        return True
    return are_values and (are_words or (separator is VERB and len(rows) > 2))


def _is_even(cuts: Sequence[Cut], heading: Cut | None) -> bool:
    """Whether each line has a value under each title, or without titles two values."""
    if heading:
        heading.cells = [title for title in heading.cells if not re.fullmatch(ARROW, title)]
    elif not any(re.search(GAP.pattern, own.line.text) for own in cuts):
        return False
    width = len(heading.cells) if heading else 2
    return all(len(own.cells) == width and all(map(is_value, own.cells)) for own in cuts)


def _table(cuts: Sequence[Cut], heading: Cut | None, separator: Separator, is_open: bool) -> Table:
    whole = [own.cells for own in cuts if own.is_whole]
    titles = _titles(heading.cells, whole, separator) if heading else []
    given, result = columns_of(titles, whole, min(map(len, whole)) if separator.has_columns else 2)
    if separator.is_arrow:  # between two arrows stands only the working
        given = given[:1]
    if heading:
        _check_titles(heading, titles, given, result)
    width, rows = max([result, *given]) + 1, []
    for own in cuts:
        cells, number = own.cells, own.line.number
        if is_open and not own.is_whole:
            rows.append(Row(number, cells, None))
            continue
        if len(cells) < width:
            cause = f"the other cases have {separator.name} before the result"
            advice = "write it as input -> output, or put # before it if it is no case"
            raise Misfit(number, f"{cause}; {advice}")
        extra = cells[max(width, len(titles)) :]
        if any(extra) and not (separator.has_columns and _is_remark(extra, separator)):
            advice = "keep only the input and the result, or quote the text that holds one"
            raise Misfit(number, f"this line has {separator.name} in more than one place; {advice}")
        also = [cell for title, cell in zip(titles, cells, strict=False) if _ALSO.match(title)]
        rows.append(Row(number, [cells[p] for p in given], cells[result], [*filter(None, also)]))
    if not heading and len(given) > (1 if separator in FAINT else _MOST_UNNAMED):
        advice = "write input -> output, or for --sequence just the terms"
        raise Misfit(rows[0].line, f"nothing shows where the result starts; {advice}")
    if not any(titles[width : width + 1]):
        check_not_results([(own.line.number, "".join(own.cells[width:][:1])) for own in cuts])
    _drop_sign(rows)
    return Table(rows, [titles[place] for place in given] if titles else ())


def _check_titles(heading: Cut, titles: Sequence[str], given: Sequence[int], result: int) -> None:
    names, line = [unmarked(title).lower() for title in titles], heading.line.number
    # After "Input", and with no "Output", nothing says which of the other columns are given.
    is_open = given[1:] and names[:1] == ["input"] and not names_both([names[0], names[result]])
    if is_open or sum(name.startswith("output") for name in names) > 1:
        advice = 'write "a or b" if each is right, or [a, b] if they are parts of one result'
        raise Misfit(line, f"several columns may be outputs; {advice}")
    if names[:1] in (["step"], ["iteration"]):
        raise Misfit(line, "this may head the steps of one example; remove it if they are cases")


def _titles(heading: list[str], rows: Sequence[Sequence[str]], separator: Separator) -> list[str]:
    """The heading's cells, if each is over one column."""
    widths = set(map(len, rows))
    if heading[0].lower() == "inputs" and len(widths) == 1 and len(heading) < min(widths):
        return [] if all(is_value(cell) for row in rows for cell in row[:-1]) else heading
    return heading if separator.has_columns or len(heading) == 2 or widths == {len(heading)} else []


def _drop_sign(rows: Sequence[Row]) -> None:
    """A sign that stands alone before every value is a separator too, as in `1   / 2`."""
    signs, _, rests = zip(*((row.result or "").partition(" ") for row in rows), strict=True)
    is_sign = rows[1:] and len(set(signs)) == 1 and _SIGN.fullmatch(signs[0])
    if is_sign and all(map(is_value, rests)):
        for row, rest in zip(rows, rests, strict=True):
            row.result = rest.strip()


def _is_remark(cells: Sequence[str], separator: Separator) -> bool:
    marked = cells[0].startswith(("(", "#", "//", "<-", "--"))
    return marked or (
        separator not in FAINT and is_wordy(" ".join(cells)) and not is_value(cells[0])
    )


def _check_not_pictures(cuts: Sequence[Cut]) -> None:
    """Grids that stand side by side have a gap on each line too."""
    starts = [place for place, cut in enumerate(cuts) if cut.follows_blank or not place]
    groups = [cuts[start:end] for start, end in pairwise([*starts, len(cuts)])]
    widths = [{len(cut.cells[0]) for cut in group if cut.cells[0]} for group in groups]
    are_grids = all(len(own) == 1 for own in widths) and sum(map(len, groups)) >= 2 * len(groups)
    if groups[1:] and are_grids and not all(starts_with_value(cut.cells[0]) for cut in cuts):
        advice = (
            "put -> between each pair of grids, or remove the blank lines if each line is a case"
        )
        raise Misfit(cuts[0].line.number, f"these may be grids that stand side by side; {advice}")
