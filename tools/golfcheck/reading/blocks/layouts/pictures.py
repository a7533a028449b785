"""The layouts in which an input or a result takes several lines, with no labels."""

import re
from collections.abc import Sequence

from golfcheck.reading.blocks.english import is_title, label_of
from golfcheck.reading.blocks.layouts.headings import is_stock_heading
from golfcheck.reading.blocks.lines import (
    ARROW,
    SPACED_ARROW,
    Aside,
    Line,
    filled,
    is_ruler,
    is_wordy,
    margin,
    paragraphs,
)
from golfcheck.reading.blocks.rows import Misfit, Row, Table
from golfcheck.reading.blocks.values import is_value

_NUMBER = re.compile(r"(?<![\w.])-?\d++(?![\w.]\d)")
_BEFORE_ARROW = re.compile(rf"\s*+(\S.*?) ?{ARROW}$")
_BEFORE_COLON = re.compile(r"""\s*+(["'\[(].*):$""")
_AFTER_LABEL = re.compile(r"(?i:\s*+input ?: ++)(.+)")
_HAS_AN_ARROW = re.compile(rf"(?<!\S){ARROW}(?: \w|$)")
_NO_CAPTION = re.compile(r"(?i)example|sample|test|case|step|stage|^#\d|\d\.\d|^\d++[.)]$|[][{}]")
_MOST_INPUTS = 9
_WHOLE_CASE = re.compile(rf"(?:{ARROW}|[:|\t]|  |\)\s*+=)\s*+\S")


def _text(lines: Sequence[str]) -> str:
    return "\n".join(lines).strip("\n")


def _groups(lines: Sequence[Line]) -> list[list[Line]]:
    """The paragraphs, without those that are just a ruler."""
    return [group for group in paragraphs(lines) if group[1:] or not is_ruler(group[0].text)]


def around_arrows(lines: Sequence[Line]) -> Table | None:
    """Each paragraph is a case with one arrow. Its sides are abreast, or one above the other."""
    table, is_sure = Table([], mark=SPACED_ARROW.pattern), False
    for group in _groups(lines):
        texts = [line.text for line in group]
        arrows = [(n, a) for n, text in enumerate(texts) for a in SPACED_ARROW.finditer(text)]
        if len(arrows) != 1:
            return None
        [(place, arrow)] = arrows
        if not table.rows and is_stock_heading(texts):
            table.skipped += [line.number for line in group]
            continue
        sides = _abreast(texts, place, arrow) or _stacked(texts, place, arrow)
        if not sides or _may_be_one_result(texts, place, arrow):
            return None
        table.rows.append(Row(group[0].number, [_text(sides[0])], _text(sides[1])))
        # One arrow, on the first line, may be a heading's.
        is_sure |= place > 0 or bool(_abreast(texts, place, arrow))
    return table if is_sure or table.rows[1:] else None


def _may_be_one_result(texts: list[str], place: int, arrow: re.Match[str]) -> bool:
    """Whether the arrow's line may be a result that has an arrow, below its input."""
    left, right = texts[place][: arrow.start()].rstrip(), texts[place][arrow.end() :].strip()
    is_shorter = place == len(texts) - 1 == 1 and len(texts[0]) < len(left)
    return is_shorter and bool(right) and not is_value(right)


def _abreast(texts: list[str], place: int, arrow: re.Match[str]) -> list[list[str]] | None:
    start, end = arrow.span()
    others = texts[:place] + texts[place + 1 :]
    is_crossed = any(text[max(0, start - 1) : end + 1].strip() for text in others)
    if not others or is_crossed or not texts[place][:start].strip():
        return None
    right = [text[end:] for text in texts]
    indent = margin(right)
    return [[text[:start].rstrip() for text in texts], [text[indent:] for text in right]]


def _stacked(texts: list[str], place: int, arrow: re.Match[str]) -> list[list[str]] | None:
    """None where the arrow's line is whole, and yet has lines below: those may be either side's."""
    left, right = texts[place][: arrow.start()].rstrip(), texts[place][arrow.end() :].strip()
    if left and right and texts[place + 1 :]:
        return None
    return [[*texts[:place], left], [right, *texts[place + 1 :]]]


def under_captions(lines: Sequence[Line]) -> Table | None:
    """Each result stands under a line that has its input, and these lines are otherwise alike."""
    content = filled(lines)
    first = next((x for x in content if not is_wordy(x.text) or _caption_like(x.text)), None)
    if not first or not (caption := _caption_like(first.text)):
        return None
    table = Table([], skipped=[x.number for x in content if x < first], mark=caption.pattern)
    pictures: list[list[Line]] = []
    for line in lines:
        if inputs := caption.match(line.text):
            table.rows.append(Row(line.number, inputs.groups(), ""))
            pictures.append([])
        elif pictures:
            pictures[-1].append(line)
    if len(pictures) < 2 or not all(map(filled, pictures)):
        return None
    table.is_sure = not is_value(f"[{first.text}]")
    for row, picture in zip(table.rows, pictures, strict=True):
        own, *others = paragraphs(picture)
        if others and any(isinstance(x, Aside) and own[0] < x < others[0][0] for x in picture):
            raise Misfit(others[0][0].number, "this line belongs to no case; remove it")
        # After a blank line may come a case whose caption is in other words.
        if others and (not label_of(first.text) or any(is_wordy(x[0].text) for x in others)):
            return None
        if any(is_title(x.text) or _HAS_AN_ARROW.search(x.text) for x in picture):
            return None
        row.result = _text([line.text for line in picture])
    return table


def _caption_like(text: str) -> re.Pattern[str] | None:
    """A pattern for the other captions, with a group for each input, if this line is one."""
    text = text.strip()
    for marked in (_BEFORE_ARROW, _BEFORE_COLON, _AFTER_LABEL):
        if marked.match(text):
            return marked
    before, *rest = _NUMBER.split(text)
    is_a_case = _WHOLE_CASE.search("0".join(rest)) and not text.endswith(":")
    if not 0 < len(rest) <= _MOST_INPUTS or is_a_case or _NO_CAPTION.search(text):
        return None
    return re.compile(
        r"\s*+" + r"(-?\d++)".join(map(re.escape, [before, *rest])) + r"(?: \([a-z ]++\))?$"
    )


def _alternates(lines: Sequence[Line]) -> bool:
    """Whether lists and other values take turns, so that no blank line need part the cases."""
    turns = [{line.text.lstrip()[0] == "[" for line in lines[at::2]} for at in (0, 1)]
    are_pairs = len(lines) > 4 and len(lines) % 2 == 0 and all(is_value(x.text) for x in lines)
    return are_pairs and turns in ([{True}, {False}], [{False}, {True}])


def in_paragraphs(lines: Sequence[Line]) -> Table | None:
    """Each paragraph is a case: two lines, or a picture with one value above or below it."""
    table, groups = Table([], is_sure=False), _groups(lines)
    if len(groups) == 1 and _alternates(groups[0]):
        groups = [groups[0][at : at + 2] for at in range(0, len(groups[0]), 2)]
    height = 2
    if groups and groups[0][1:] and is_stock_heading([groups[0][-1].text]):
        # The first paragraph names the lines of the others.
        table.skipped, table.is_sure = [line.number for line in groups[0]], True
        height = len(groups.pop(0))
    if groups and is_stock_heading([groups[0][0].text]):
        return None  # it heads columns
    if len(groups) < 2 or not all(group[1:] for group in groups):
        return None
    is_broken = any(isinstance(x, Aside) and groups[0][0] < x < groups[-1][0] for x in lines)
    if is_broken and any(is_wordy(group[0].text, 2) for group in groups):
        return None  # what seemed to be prose may be a case
    firsts, lasts = ([is_value(group[at].text) for group in groups] for at in (0, -1))
    are_even = all(len(group) == height for group in groups)
    if not (are_even or all(firsts) != all(lasts)) or (table.is_sure and not are_even):
        return None
    if not are_even and all(lasts) and any(re.match(r"\w++ ?= ?\d", g[0].text) for g in groups):
        return None  # these are captions, so the last line belongs to the picture
    for group in groups:
        texts = [line.text for line in group]
        if are_even:
            table.rows.append(Row(group[0].number, texts[:-1], texts[-1]))
        else:
            at = -1 if all(lasts) else 1
            table.rows.append(Row(group[0].number, [_text(texts[:at])], _text(texts[at:])))
    return table
