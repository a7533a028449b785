"""Cutting each line at a separator, before anything is known of what its cells mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from golfcheck.reading.blocks.english import is_title
from golfcheck.reading.blocks.layouts.separators import Separator
from golfcheck.reading.blocks.lines import ARROW, COMMENT, Line, cut, is_comment, is_ruler, masked
from golfcheck.reading.blocks.values import starts_with_value

_EDGES = re.compile(r"^\s*+[|│](.*)[|│]\s*+$")
_SHORT_CASE = re.compile(rf"\s*+\S++\s++{ARROW}\s")  # which may look like a comment: #a -> 1
_SPACED_SYMBOLS = re.compile(r"[*+_~]\s++\S|\s[*+_~]")  # which may look like a ruler
_REMARK = re.compile(rf"(?<=\S)\s++{COMMENT}")
_BETWEEN_CASES = (r"\s{2,}+|\t", ";", r"\|", ",")


@dataclass
class Cut:
    line: Line
    cells: list[str]
    follows_blank: bool
    is_underlined: bool = False

    @property
    def is_whole(self) -> bool:
        """Whether the line has the separator."""
        return len(self.cells) > 1


def cuts_of(lines: Sequence[Line], separator: Separator) -> list[Cut]:
    """One for each line that is not blank, a comment or a ruler, if any has the separator."""
    find = re.compile(separator.pattern).search
    if not any(find(line.text) or ("(" in line.text and find(masked(line.text))) for line in lines):
        return []
    cuts = list(_cuts(lines, separator))
    if separator.is_arrow:
        return list(_side_by_side(_unwrapped(cuts)))
    if separator.has_columns:  # a spreadsheet leaves empty rows, and an empty last column
        cuts = [own for own in cuts if not own.is_whole or "".join(own.cells).strip("-")]
        for own in cuts if all(own.cells[2:] and not own.cells[-1] for own in cuts) else ():
            own.cells.pop()
    return cuts


def _cuts(lines: Sequence[Line], separator: Separator) -> Iterator[Cut]:
    last, follows_blank = None, True
    for line in lines:
        text = _EDGES.sub(r"\1", line.text) if separator.has_edges else line.text
        is_row = separator.has_edges or (separator.is_arrow and _SHORT_CASE.match(text))
        if line.is_blank or (is_comment(text) and not is_row):
            follows_blank = True
        elif is_ruler(text) and not _is_part_of_a_picture(text, last):
            follows_blank = True
            if last:
                last.is_underlined = True
        else:
            yield (last := Cut(line, _cells(text, separator), follows_blank))
            follows_blank = False


def _is_part_of_a_picture(ruler: str, above: Cut | None) -> bool:
    is_under_a_result = above and ruler.startswith("  ") and starts_with_value(above.cells[0])
    return bool(is_under_a_result or _SPACED_SYMBOLS.search(ruler))


def _cells(text: str, separator: Separator) -> list[str]:
    mask = masked(text)
    if not (first := re.search(separator.pattern, mask)):
        # Brackets or quotes that are only text may seem to match across an arrow.
        return cut(text, separator.pattern, text if separator.is_arrow else mask)
    if remark := _REMARK.search(mask[first.end() :]):
        mask = mask[: first.end() + remark.start()]
    return cut(text, separator.pattern, mask)


def _unwrapped(cuts: Sequence[Cut]) -> list[Cut]:
    """A long case may break before its arrow, or after it, or at both places."""
    has_three_lines = len(cuts) % 3 == 0 and all(c.cells == ["", ""] for c in cuts[1::3])
    done: list[Cut] = []
    for this, following in zip_longest(cuts, cuts[1:]):
        last = done[-1].cells if done and not this.follows_blank else []
        is_last_line = not following or following.follows_blank or following.is_whole
        if len(last) == 1 and this.is_whole and not this.cells[0] and not is_title(last[0]):
            last += this.cells[1:]
        elif last[1:] == [""] and not this.is_whole and (is_last_line or has_three_lines):
            last[1] = this.cells[0]
        else:
            done.append(this)
    return done


def _side_by_side(cuts: Sequence[Cut]) -> Iterator[Cut]:
    """A line may hold several cases, with a gap or one comma between them."""
    for this in cuts:
        first, *middles, last = this.cells if this.is_whole else ("", "")
        for between in _BETWEEN_CASES if middles else ():
            halves = [cut(middle, between) for middle in middles]
            if all(len(half) == 2 for half in halves):
                cells = [first, *(cell for half in halves for cell in half), last]
                pairs = zip(cells[::2], cells[1::2], strict=True)
                yield from (Cut(this.line, list(pair), this.follows_blank) for pair in pairs)
                break
        else:
            yield this


def align(cuts: Sequence[Cut], heading: Cut | None) -> None:
    """Where a cell is blank, has a gap inside or nearly fills its column, go by the columns."""
    everything = [heading, *cuts] if heading else cuts
    if len({len(cut.cells) for cut in everything}) < 2 or len(everything) < 3:
        return
    starts = [{gap.end() for gap in re.finditer(r"  (?=\S)", c.line.text)} for c in everything]
    edges = [
        at
        for at in sorted(starts[0] | starts[-1])
        if 3 * sum(at in own for own in starts) >= 2 * len(starts)
        and any(c.line.text[:at].strip() for c in everything)
        and all(c.line.text[at - 1 : at] in " " for c in everything)
    ]
    for this in everything if edges else ():
        spans = pairwise([0, *edges, len(this.line.text)])
        this.cells = [this.line.text[start:end].strip() for start, end in spans]
