"""Signs that a layout cut a line wrongly, or that a cell does not mean what it says.

These hold for every layout. A cell in quotes is taken at its word, which is how to mend a flaw.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from golfcheck.reading.blocks.english import PICTURE
from golfcheck.reading.blocks.lines import ARROW, GAP, SPACED_ARROW, Look, cut, masked, most
from golfcheck.reading.blocks.offers import Row
from golfcheck.reading.blocks.remarks import before_remark
from golfcheck.reading.blocks.values import is_value

_LOOSE_ARROW = re.compile(rf"^\s*+{ARROW}\s++\w|\w\s++{ARROW}$")
_LABEL = re.compile(
    r"(?im)^(?:(?:in|out)(?:puts?)?|results?):|^# *+(?:in|out)put\b|\AOutput(?: [=\d\[]|\n)"
    r"|(?<=\n)(?:output(?: \d++)?|or)$(?=\n)"
)
_STOCK_WORD = re.compile(r"(?i)(?:(?:sample|example) )?(?:input|output|expected|result)(?: \d++)?")
_STEP = re.compile(r"(?i)\W*+(?:step|iteration) \d++")
_DOTS = re.compile(r"\.\.\.|…")
_CUT_SHORT = re.compile(r"""\w[ ,]{0,2}(?:\.\.\.|…)(?:["'\])]?$|[ ,]{0,2}\w)|, \.\.\.,""")
_ENDLESS = re.compile(r"""(.+)\1\1(?:\.\.\.|…)["']$| etc\.?$""")
_OTHER_NUMBER = re.compile(r"#[A-Z/0]++[!?]|[０-９]++")
_STAND_IN = re.compile(
    r"(?i)[(<](?:an? )?(?:newline|line ?break|tab|space|null byte|any|anything)[)>]"
    r"|^-?\d++\.\d*+\?++$"
)
_POINTER = re.compile(r"(?m)\S *+\n *+\^~++$")  # as a compiler underlines
# What a result seldom has unless its input has it too: a pattern, the sign of that, and the flaw.
_STRANGE_RESULTS = (
    (r"^(?:#|//|<-+ ) ?[A-Za-z]{2,}+(?::? |$)", "#|//", "this may be a remark and no result"),
    (r"(?i)^(?:should \w++|prints|outputs|returns) \S", "(?i)print", "this may describe a result"),
    (r"(?:^|\w ++)\| \w", r"\|", '"|" may start a column or offer a choice'),
)
_LONGEST_TAIL = 200  # characters of a result in which a repetition is looked for


def with_flaws(rows: Sequence[Row]) -> list[Row]:
    """The rows, each with the reason why it cannot be a case as it stands, if there is one."""
    flaws = {place: row.flaw or next(_flaws(row), None) for place, row in enumerate(rows)}
    results = [row.result or "" for row in rows]
    for cells in (*zip(*(row.given for row in rows), strict=False), results):
        for place, flaw in (*_broken_lists(cells), *_odd_numbers(cells)):
            flaws[place] = flaws[place] or flaw
    if not any(row.lines[1:] for row in rows):
        for place, flaw in _second_results(results):
            flaws[place] = flaws[place] or flaw
    return [replace(row, flaw=flaws[n]) if flaws[n] else row for n, row in enumerate(rows)]


def _flaws(row: Row) -> Iterator[str]:
    given = " ".join(row.given)
    result = row.result or ""
    for cell in (*row.given, result):
        if not is_value(cell):
            yield from _in_bare_text(cell)
    if any(map(_STEP.fullmatch, row.given)):
        yield "this may be a step, and no case; quote the input if it is one"
    is_copied = sorted(given.lower()) == sorted(result.lower())
    if not is_copied and (_STOCK_WORD.fullmatch(result) or _STOCK_WORD.fullmatch(given)):
        yield "this may be a heading or a label; quote it if it is a case"
    if row.lines[1:] and row.lines[-1].look is Look.TALK and not is_value(result):
        yield from _talk(given, row.lines[-1].text)
    if "\n" in result:
        if len(SPACED_ARROW.findall(masked(result))) > 1:
            yield "arrows are left in this case; write it as input -> output, or quote the text"
        return
    for pattern, sign, flaw in _STRANGE_RESULTS:
        if re.search(pattern, masked(result).lstrip()) and not re.search(sign, given):
            yield f"{flaw}; keep only the result, or quote all of it"
    if not _DOTS.search(given) and _is_cut_short(result):
        yield "this result is cut short; give all of it"


def _in_bare_text(cell: str) -> Iterator[str]:
    mask = masked(cell)
    if PICTURE.search(cell):
        yield "this stands for a picture, which cannot be compared; quote it if it is a text"
    if _LOOSE_ARROW.search(mask):
        yield "an arrow is left in this case; write it as input -> output, or quote the text"
    if _LABEL.search(mask):
        yield "a label is left in this case; keep only Input: and Output:, or quote the text"
    if "^~" in cell and _POINTER.search(cell):
        yield "^~~ may point at a part of this case; remove that line, or quote the text"
    stand_in = _STAND_IN.search(cell)
    if stand_in and not is_value(cell[: stand_in.start()]):
        yield f'{stand_in[0]} stands for something else; write that, in quotes as in "a\\nb"'


def _talk(given: str, text: str) -> Iterator[str]:
    """Talk may be an input, and then also its result. It does not come from nowhere."""
    known = set(given.lower().split())
    words = text.lower().split()
    if len(words) > max(6, 1.5 * len(known)) and not most(word in known for word in words):
        yield f"{text.strip()[:30]!r} reads as prose; quote it if it is a result"


def _is_cut_short(result: str) -> bool:
    """A value may end in dots, as 3.14159... and "Wait..." do. But "ababab..." goes on for ever."""
    if not _DOTS.search(result) and "etc" not in result:
        return False
    result = re.sub(r"(?<!\s)\s++(?:\(|#|//).*", "", result.strip())
    if _ENDLESS.search(result[-_LONGEST_TAIL:]):
        return True
    is_once = len(_DOTS.findall(result)) == 1 or ", ..." in result
    return is_once and bool(_CUT_SHORT.search(result)) and not is_value(result)


def _broken_lists(cells: Sequence[str]) -> Iterator[tuple[int, str]]:
    """One broken list must not turn a column of lists into text."""
    listed = {n: cell.strip() for n, cell in enumerate(cells) if re.search(r"^[\[{]|[\]}]$", cell)}
    # In brackets, several arguments are one value too.
    broken = {n: cell for n, cell in listed.items() if not is_value(f"[{before_remark(cell)}]")}
    sound = sum("," in cell for n, cell in listed.items() if n not in broken)
    for place, cell in broken.items():
        if 2 * sound >= len(cells):
            cause = "is cut short" if _DOTS.search(cell) else "cannot be read"
            yield place, f"the list {cell[:40]} {cause}; mend it"


def _odd_numbers(cells: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Nor must a number in another notation turn a column of numbers into text."""
    odd = [place for place, cell in enumerate(cells) if _OTHER_NUMBER.fullmatch(cell)]
    if odd and most(map(is_value, cells)):
        for place in odd:
            cause = f"{cells[place][:30]} stands among numbers"
            yield place, f"{cause}; write it in digits, or quote it"


def _second_results(results: Sequence[str]) -> Iterator[tuple[int, str]]:
    """What follows each result after a gap is no remark if it is a value or one word."""
    places = []
    for place, result in enumerate(results):
        after = cut(before_remark(result.strip(), is_input=True), GAP)[1:2]
        if "\n" not in result and any(x.isalnum() or (x[0] != "(" and is_value(x)) for x in after):
            places.append(place)
    if 2 * len(places) > len(results) > 1:
        advice = "write [a, b] if both are the result, or quote both as one text"
        yield from ((place, f"a second column follows the result; {advice}") for place in places)
