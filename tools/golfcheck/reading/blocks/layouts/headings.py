"""The line that names a block's columns, which must never be taken for a case."""

import re
from collections.abc import Sequence

from golfcheck.reading.blocks.english import one_of
from golfcheck.reading.blocks.lines import ARROW, is_wordy, unmarked
from golfcheck.reading.blocks.values import is_value, starts_with_value

_INPUT = one_of("in inputs? arg(?:ument)?s? given before original")
_RESULT = one_of(
    r"out\d? outputs? results? expected ans(?:wers?)? returns? after solutions? [a-z]\([a-z,_]+\)"
)
_REMARK = one_of("explanations? notes? comments? remarks? why reasons? description because steps")
_INDEX = one_of(r"# no\.? (?:test_?)?case(?:_#)? test example")
_NOUN = one_of("string list array number value format possible sample and")
_STOCK_WORD = re.compile(rf"(?i){_INPUT}|{_RESULT}|{_REMARK}|{_NOUN}|[a-z]")
_SURE_WORD = "inputs?|outputs?|expected|results?"
_WORD = re.compile(r"\w\([\w, ]++\)|\w++")
_NAME = re.compile(r"[^\W\d][\w ,()?'/=-]*+|[(\[<][\w ,]++[])>]")
_POINTS_ON = re.compile(rf"(?<!\S){ARROW}$|^{ARROW}(?!\S)|:$")
_ODD_RESULT = re.compile(r"(?i)error|invalid|impossible|undefined|inf\w*|nan")


def _has(pattern: str, cell: str) -> bool:
    return bool(re.search(rf"(?i)(?<!\w)(?:{pattern})(?!\w)", cell))


def is_stock_heading(cells: Sequence[str]) -> bool:
    """Whether it has only the words that headings usually have."""
    words = _WORD.findall(" ".join(cells).replace("(s)", ""))
    return all(map(_STOCK_WORD.fullmatch, words)) and _has(_SURE_WORD, " ".join(words))


def names_both(cells: Sequence[str]) -> bool:
    """Whether it speaks of an input and then of a result, or has a column just named so."""
    is_named = any(re.fullmatch("(?i)output|expected|result", cell) for cell in cells)
    return is_named or (_has(_INPUT, cells[0]) and any(_has(_RESULT, cell) for cell in cells[1:]))


def _has_the_only_letters(cells: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """As `(x, y)` or `f(1)` have above inputs that are all numbers."""
    letters = [bool(re.search(r"[^\W\d]", row[0])) for row in (cells, *rows[:200])]
    is_text = is_value(cells[0]) and cells[0][0] != "("
    is_named = re.search(r"[^\W\d]", cells[-1]) and not _ODD_RESULT.fullmatch(cells[-1])
    are_numbers = not any(letters[1:]) and all(starts_with_value(row[0]) for row in rows[:200])
    return len(rows) > 2 and letters[0] and are_numbers and bool(is_named) and not is_text


def is_heading(cells: Sequence[str], rows: Sequence[Sequence[str]], is_underlined: bool) -> bool:
    """`rows` are those below it."""
    cells = [unmarked(cell) or cell for cell in cells]
    if any(re.fullmatch(r"(?i)[-\d.]+|true|false", cell) for cell in cells):
        return False
    is_copied = sorted(cells[0].lower()) == sorted(cells[-1].lower())  # as a case may well be
    if not is_copied:
        if names_both(cells) or _has_the_only_letters(cells, rows):
            return True
        if is_stock_heading(cells) or _has("outputs?|expected|results?", cells[-1]):
            return not any(_has(_SURE_WORD, cell) for row in rows[:20] for cell in row)
    if is_underlined and not all(map(starts_with_value, cells)):
        return True
    if any(map(starts_with_value, cells)):
        return False
    if any(map(_POINTS_ON.search, cells)):
        return True
    return not is_copied and _names_values(cells, [r for r in rows[:200] if len(r) >= len(cells)])


def _names_values(cells: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether it has names, above a column that has only values."""
    if not rows or not all(map(_NAME.fullmatch, cells)) or _ODD_RESULT.fullmatch(cells[-1]):
        return False
    inputs_are = all(starts_with_value(row[0]) for row in rows)
    results_are = all(is_value(row[len(cells) - 1]) for row in rows)
    # Above one or two rows, words may be just another case, unless they look like titles.
    is_titled = all(cell[:1].isupper() and is_wordy(cell) for cell in cells)
    is_enough = len(rows) >= 3 or is_titled or bool(re.match(r"\w\b", cells[0]))
    return (inputs_are or results_are) and is_enough


def columns_of(
    titles: Sequence[str], rows: Sequence[Sequence[str]], fewest: int
) -> tuple[list[int], int]:
    """The places of the input's columns, and that of the result's."""
    if not titles:
        while fewest > 2 and all(re.match(r"#|//|\(\D|<-|$", row[fewest - 1]) for row in rows):
            fewest -= 1
        return list(range(fewest - 1)), fewest - 1
    is_numbered = titles[2:] and all(re.fullmatch(r"#?\d*+\.?", row[0]) for row in rows)
    places = [
        place
        for place, title in enumerate(map(unmarked, titles))
        if not (place > 1 and (_has(_REMARK, title) or not title))
        and not (place == 0 and is_numbered and re.fullmatch(f"(?i){_INDEX}|", title))
    ]
    named = [
        place
        for place in places
        if _has(_RESULT if place else _SURE_WORD, titles[place]) and not _has(_INPUT, titles[place])
    ]
    result = named[0] if named else places[-1]
    before = [place for place in places if place < result]
    return before or [place for place in places if place != result], result
