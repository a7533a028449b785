"""Signs that a layout cut the lines wrongly, or that a cell does not mean what it says.

These hold for every layout. A cell in quotes is taken at its word, which is how to mend a refusal.
"""

import re
from collections.abc import Iterator, Sequence

from golfcheck.reading.blocks.columns import without_remark
from golfcheck.reading.blocks.english import PICTURE, is_talk
from golfcheck.reading.blocks.layouts.separators import GAP
from golfcheck.reading.blocks.lines import ARROW, SPACED_ARROW, Aside, Line, cut, is_wordy, masked
from golfcheck.reading.blocks.rows import Misfit, Row, Table
from golfcheck.reading.blocks.values import is_value, starts_with_value

_LOOSE_ARROW = re.compile(rf"^\s*+{ARROW}\s++\w|\w\s++{ARROW}$")
_ONLY_REMARK = re.compile(r"^(?:#|//|<-+ ) ?[A-Za-z]{2,}+(?::? |$)")
_LABEL = re.compile(
    r"(?im)^(?:(?:in|out)puts?|results?):|^# *+(?:in|out)put\b|\AOutput(?: [=\d\[]|\n)"
    r"|(?<=\n)(?:output(?: \d++)?|or)$(?=\n)"
)
_OTHER_LABEL = re.compile(r"\n[A-Z][a-z]{2,}+(?: [a-z]++)?: ")
_CUT_SHORT = re.compile(r"""\w[ ,]{0,2}(?:\.\.\.|…)(?:["'\])]?$|[ ,]{0,2}\w)|, \.\.\.,""")
_LIST_EDGE = re.compile(r"^[\[{]|[\]}]$")
_STEP_OR_TOTAL = re.compile(r"(?i)step \d++|(?:grand |sub)?totals?(?: \w++)?|sum|average|overall")
_WORKING = re.compile(r"[\d)] ++= -?[\d.]++$")
_OTHER_NUMBER = re.compile(r"-?\d++(?:\^|\*\*)\d++(?:[-+]\d++)?|#[A-Z/0]++[!?]|[０-９]++")
_ENDLESS = re.compile(r"""(.+)\1\1(?:\.\.\.|…)["']$""")
_DOTS = re.compile(r"\.\.\.|…")
_UNKNOWN_DIGITS = re.compile(r"-?\d++\.\d*+\?++")
_STAND_IN = re.compile(
    r"(?i)[(<](?:an? )?(?:newline|line ?break|tab|space|null byte|any|anything)[)>]"
)
_TELLS_OF_OUTPUT = re.compile(
    r"(?i)(?:(?:should|must|will) (?:print|output|return)|prints|outputs|returns|displays) \S"
)
_POINTER = re.compile(r"(?m)\S *+\n *+\^~++$")  # as a compiler underlines
_LONGEST_WORD = 8  # letters, as in FizzBuzz, with which a result may well end
_SHORTEST_TALK = 7  # words


def check_rows(rows: Sequence[Row]) -> None:
    """Each guard gives the cause for refusing a row, if it has one."""
    guards = (_no_case, _arrow, _heading, _remark, _pointer, _label, _talk, _cut_short, _stand_in)
    for row in rows:
        for guard in guards:
            if cause := guard(row):
                raise Misfit(row.line, cause)
    for column in (*zip(*(row.given for row in rows), strict=True), [r.result or "" for r in rows]):
        _check_lists(column, rows)
        _check_numbers(column, rows)
    if rows[1:] and all(row.result == "" for row in rows):
        raise Misfit(rows[0].line, "no case has a result; write each as input -> output")
    check_not_results([(row.line, _after_a_gap(row.result or "")) for row in rows])
    _check_the_end(rows)


def check_not_results(cells: Sequence[tuple[int, str]]) -> None:
    """What follows each line's result, with no title, is no remark if it is a value or one word."""
    lines = [line for line, cell in cells if cell.isalnum() or (cell[:1] != "(" and is_value(cell))]
    if 2 * len(lines) > len(cells) > 1:
        advice = "remove it, write [a, b] if both are the result, or quote both as one text"
        raise Misfit(lines[0], f"a second column follows the result; {advice}")


def _after_a_gap(result: str) -> str:
    parts = cut(without_remark(result.strip(), is_input=True), GAP.pattern)
    return parts[1] if parts[1:] and "\n" not in result else ""


def check_after_prose(table: Table, lines: Sequence[Line]) -> None:
    """After values and then prose, a line with no value may fit the layout only by chance."""
    odd = next((r for r in table.rows if r.given and not starts_with_value(r.given[0])), None)
    if not odd or odd is table.rows[0]:
        return
    previous = max(row.line for row in table.rows if row.line < odd.line or row is table.rows[0])
    since = [line for line in lines if previous < line.number <= odd.line]
    is_marked = table.is_sure and since and re.search(table.mark, masked(since[-1].text))
    if not is_marked and any(isinstance(line, Aside) for line in since):
        advice = "write it as input -> output, or put # before it if it is no case"
        raise Misfit(odd.line, f"this line is unlike the cases above it; {advice}")


def _cells(row: Row) -> Iterator[str]:
    yield from row.given
    yield row.result or ""


def _no_case(row: Row) -> str | None:
    if any(PICTURE.search(cell) and not is_value(cell) for cell in _cells(row)):
        return "this stands for a picture, which cannot be compared; quote it if it is a text"
    if any(_STEP_OR_TOTAL.fullmatch(cell.strip("*_:")) for cell in row.given):
        return "this may be a step or a total, and no case; remove it, or quote the input"
    return None


def _arrow(row: Row) -> str | None:
    inputs, result = masked(" ".join(row.given)), masked(row.result or "")
    has_cases = len(SPACED_ARROW.findall(result)) > 1 and "\n" in result
    if _LOOSE_ARROW.search(inputs) or _LOOSE_ARROW.search(result) or has_cases:
        return "an arrow is left in this case; write it as input -> output, or quote the text"
    return None


def _heading(row: Row) -> str | None:
    is_named = re.fullmatch(r"(?i)output|expected|result", row.result or "")
    if is_named and sorted("".join(row.given).lower()) != sorted(is_named[0].lower()):
        return "this may be a heading; put # before it, or quote the result if it is a case"
    return None


def _remark(row: Row) -> str | None:
    result = "" if "\n" in (row.result or "") else masked(row.result or "")
    if _ONLY_REMARK.search(result.lstrip()):
        return "this may be a remark and no result; write input -> output, or quote the result"
    if (verb := _TELLS_OF_OUTPUT.match(result)) and verb[0][:5] not in " ".join(row.given):
        return "this may describe the result; keep only the result, or quote all of it"
    if _WORKING.search(result) and not any("=" in cell for cell in row.given):
        return '"=" may follow the working; keep only the result, or quote all of it'
    if re.search(r"(?:^|\w ++)\| \w", result) and not any("|" in cell for cell in row.given):
        return '"|" may start a column or offer a choice; write "a" or "b", or quote the result'
    return None


def _pointer(row: Row) -> str | None:
    if any("^~" in cell and _POINTER.search(cell) for cell in _cells(row)):
        return "^~~ may point at a part of this case; remove that line, or quote the text"
    return None


def _label(row: Row) -> str | None:
    for cell in _cells(row):
        is_lone = len(set(_OTHER_LABEL.findall(cell))) == 1 and ": " not in cell.split("\n")[0]
        if is_lone or _LABEL.search(masked(cell)):
            return "a label is left in this case; keep only Input: and Output:, or quote the text"
    return None


def _talk(row: Row) -> str | None:
    """Talk may be an input, and then also its result. It does not come from nowhere."""
    given = " ".join(row.given)
    result = masked(row.result or "").split("\n")
    talk = [line for line in result if len(line.split()) >= _SHORTEST_TALK and is_talk(line)]
    words = set(" ".join(talk).lower().split())
    if talk and 2 * len(words.intersection(given.lower().split())) < len(words):
        return f"{talk[0].strip()[:30]!r} reads as prose; remove it, or quote it if it is a result"
    return None


def _cut_short(row: Row) -> str | None:
    result = (row.result or "").strip()
    if not _DOTS.search(result) or "\n" in result or any(map(_DOTS.search, row.given)):
        return None
    result = re.sub(r"\s++(?:\(|#|//).*", "", result)
    is_once = len(_DOTS.findall(result)) == 1 or ", ..." in result
    # A value may end in dots, as 3.14159... and "Wait..." do. But "ababab..." goes on for ever.
    is_endless = result.startswith(("'", '"')) and _ENDLESS.search(result[-200:])
    if is_endless or (is_once and _CUT_SHORT.search(result) and not is_value(result)):
        return "this result is cut short with dots; give all of it, or put # before the line"
    return None


def _stand_in(row: Row) -> str | None:
    for cell in _cells(row):
        found = _UNKNOWN_DIGITS.fullmatch(cell) or _STAND_IN.search(cell)
        if found and not is_value(cell) and not is_value(cell[: found.start()]):
            return f'{found[0]} stands for something else; write that, in quotes as in "a\\nb"'
    return None


def _check_lists(cells: Sequence[str], rows: Sequence[Row]) -> None:
    """One broken list must not turn a column of lists into text."""
    pairs = [(c.strip(), row) for c, row in zip(cells, rows, strict=True) if _LIST_EDGE.search(c)]
    listed = [(without_remark(cell, is_input=True), row) for cell, row in pairs]
    # In brackets, several arguments are one value too.
    broken = [(cell, row) for cell, row in listed if not is_value(f"[{without_remark(cell)}]")]
    if not broken or len(broken) == len(listed):
        return
    sound = sum("," in cell for cell, _ in listed) - sum("," in cell for cell, _ in broken)
    if 2 * sound >= len(cells):
        cell, row = broken[0]
        cause = "is cut short with dots" if _DOTS.search(cell) else "cannot be read"
        raise Misfit(row.line, f"the list {cell[:40]} {cause}; mend it, or put # before the line")


def _check_numbers(cells: Sequence[str], rows: Sequence[Row]) -> None:
    """Nor must a number in another notation turn a column of numbers into text."""
    odd = [(c, row) for c, row in zip(cells, rows, strict=True) if _OTHER_NUMBER.fullmatch(c)]
    if odd and 2 * sum(map(is_value, cells)) > len(cells):
        cell, row = odd[0]
        advice = "write it in digits, or quote it if it is text"
        raise Misfit(row.line, f"{cell[:30]} stands among numbers; {advice}")


def _check_the_end(rows: Sequence[Row]) -> None:
    """Nothing closes the last result, so what follows it in the post may have joined it."""
    *others, last = (row.result or "" for row in rows)
    has_more_parts = others and "\n\n" in last and not any("\n\n" in other for other in others)
    head, _, tail = last.rpartition("\n")
    has_words = any(is_wordy(line) for text in (*others, head) for line in text.split("\n"))
    is_long = others[1:] or len(tail) > _LONGEST_WORD
    if has_more_parts or (head and is_long and is_wordy(tail) and not has_words):
        advice = "remove what is no part of it, or quote it"
        raise Misfit(rows[-1].line, f"the last result goes on, unlike the others; {advice}")
