"""What the prose of a post says about its cases. Whatever is drawn from it is a guess."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from golfcheck.core.cases import Case
from golfcheck.reading.blocks.english import CODE, PICTURE, is_wordy, label_of, one_of
from golfcheck.reading.blocks.lines import QUOTED, Line, filled, most, text_of
from golfcheck.reading.blocks.offers import SURE, Offer
from golfcheck.reading.blocks.values import is_value

_LONGEST_LINE = 500  # characters that are searched, so that the time stays linear
_NEARBY = 100  # lines around some rows that may speak of them
_COUNTS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905
_DIGITS = re.compile(
    rf"(?i)\b(?P<count>[1-9]\d?|{'|'.join(_COUNTS)}) (?:correct |or more )?"
    r"(?:(?P<places>decimal (?:places?|digits|points)|decimals|d\.p\."
    r"|(?:digits|places) (?:after|past) the (?:decimal|point|comma))|significant (?:fig|dig))"
)
_BOUND = re.compile(
    r"(?i)(?:\bwithin|±|\+/-|\b(?:error|tolerance|accuracy|precision)(?: [a-z]++){0,5})\W{1,3}"
    r"(?:(?P<number>\d*+\.\d++|\d++(?:e-\d\d?|(?= ?%)))(?P<percent> ?%)?|10\^\W?-(?P<power>\d\d?))"
)
_MAY = r"\b(?:may|can|free to|allowed to)\b(?! ?not|'t)"
_BASE = r"(?:0|1|zero|one)"
_INDEXED = r"[- ]{0,3}(?:index|based)"
_EITHER_INDEX = re.compile(
    rf"(?i)\b{_BASE}(?:{_INDEXED}\w*+)?(?: index\w++)?-?,? ?(?:or|/) ?{_BASE}{_INDEXED}"
    rf"|{_MAY}[^.]{{0,40}}\b{_BASE}{_INDEXED}"
    rf"|\b{_BASE}{_INDEXED}[^.]{{0,40}}(?<!not )\b(?:allowed|fine|acceptable|ok|okay)\b"
    rf"|\bindex\w*+ (?:from|starting (?:at|from)|may start (?:at|from)) {_BASE} or {_BASE}\b"
    rf"|\b{_BASE}{_INDEXED}[^.]{{0,20}}\bor\b[^.]{{0,20}}\b{_BASE}{_INDEXED}"
    r"|\bindexing is (?:your choice|up to you)"
)
_OF_THE_OUTPUT = r"(?i)\b(?:outputs?|return|print)\b(?![^.]*input)[^.]*"
_TWO_VALUES = (
    r"(?i)\b(?:two|2) (?:distinct|consistent|different|fixed)|\bany two values"
    r"|\b(?:swap|invert|revers)\w* .{0,20}truth|\boutput[^.]*\bconsistent|\bconsistent value"
)
_ANY_ORDER = rf"{_OF_THE_OUTPUT}(?:in any order|order (?:does ?n.?t matter|is not important))"
_ANY_CASE = rf"{_OF_THE_OUTPUT}(?:case.insensitive|(?:any|either) case\b)"
_ALLOWED = "(?<!not )" + one_of("allowed fine acceptable optional ok okay permitted permissible")
_ANY_MARGIN = (
    rf"(?i)(?<!no )\b(?:leading\b[^.;]*(?:space|line)|blank lines? above)[^.;]*\b{_ALLOWED}\b"
    rf"|{_MAY}(?:(?! not? )[^.;])*\b(?:leading|surround)[^.;]*(?:space|line)"
)
_OTHER_CHARACTERS = (
    r"\b(?:any|other|different|distinct|consistent)(?: [\w-]++,?){0,4}? (?:characters?|symbols?)\b"
)
_ANY_CHARACTERS = (
    rf"(?i){_OTHER_CHARACTERS}[^.]*\b(?:instead|place of|choice|{_ALLOWED})"
    rf"|{_MAY}[^.]*\b(?:use|choose|replace|pick)\b[^.]*{_OTHER_CHARACTERS}"
)
_ANY_FORMAT = (
    r"(?i)\b(?:flexible|convenient|reasonable)\b|\b(?:list of lists|(?:2d|\w*dimensional) array)"
)
_FEW_CHARACTERS = 3  # in all the pictures. Among more, other characters would be a mistake
_ARGUMENT = re.compile(
    rf"(?i)\b(?:all|each|every)\b.*\b(?:uses?|using|assumes?)\b[^\[\"']*+(\[.*\]|{QUOTED})[.:]?$"
)
_TERMS = re.compile(r"(?<![\d\[(])(?:-?\d++, ?){7}")
_NO_INPUT = re.compile(
    r"(?i)\b(?:no|not take(?: any)?|without(?: taking)?(?: any)?) input|kolmogorov"
    r"|\b(?:print|output)s? (?:exactly )?(?:this|the following|the exact)\b"
)
_DRAWN = one_of("output draw display produce render")
_ASKS_FOR_A_PICTURE = re.compile(rf"(?i)graphical.output|\b{_DRAWN} (?:an?|the) (?:\w+ )?image")
_OPENS_STEPS = re.compile(r"(?i)step.by.step|\b(?:the|an|for|given|with) input(?: is)? [\d\[\"'`]")
_CLOSES_STEPS = re.compile(r"(?:So|Thus|Therefore|Hence|The final)\b.*\b(?:output|result|answer)")


@dataclass(frozen=True)
class Fact:
    line: int
    value: str


def stated_tolerance(prose: Sequence[Line]) -> Fact | None:
    """The value of `compare` that words such as "to two decimal places" ask for."""
    for line in prose:
        bound = _BOUND.search(line.text)
        digits = _DIGITS.search(line.text)
        if bound:
            size = float(bound["number"] or f"1e-{bound['power']}")
            if bound["percent"]:
                size /= 100
            kind = "float" if bound["percent"] or "relative" in line.text.lower() else "within"
            if 0 < size < 1:
                return Fact(line.number, f"{{{kind}: {size:g}}}")
        elif digits and not re.search(r"(?i)^[^.]*\binputs?\b(?!.*output)", line.text):
            word = digits["count"].lower()
            count = int(word) if word.isdecimal() else _COUNTS.index(word) + 1
            if digits["places"]:
                return Fact(line.number, f"{{within: 0.{'0' * count}99}}")
            return Fact(line.number, f"{{float: 1e-{max(1, count - 1)}}}")
    return None


def either_index(prose: Sequence[Line]) -> Fact | None:
    """Whether an answer may count from 0 or from 1, as it likes."""
    return next((Fact(x.number, "any") for x in prose if _EITHER_INDEX.search(x.text)), None)


def looser_comparisons(
    prose: Sequence[Line], cases: Sequence[Case], compare: str | None
) -> Iterator[Fact]:
    """Those that words such as "in any order" may allow. Only a solution can choose one."""
    words = {}
    if compare in ("truthy", "yes_no"):
        words = {"two_values": _TWO_VALUES}
    elif {repr(case.expected) for case in cases} == {"0", "1"}:
        words = {"truthy": "(?i)truthy", "two_values": _TWO_VALUES}
    elif compare is None:
        words = {"unordered": _ANY_ORDER, "ignore_case": _ANY_CASE}
    elif compare == "lines":
        words = {"unordered": _ANY_ORDER, "{text: {ignore_margin: true}}": _ANY_MARGIN}
        if len({*"".join(str(case.expected) for case in cases)} - {*" \n"}) <= _FEW_CHARACTERS:
            words["{text: {any_characters: true}}"] = _ANY_CHARACTERS
    for looser, pattern in words.items():
        line = _line_that_says(pattern, prose)
        if line:
            yield Fact(line, looser)


def allows_any_format(prose: Sequence[Line]) -> bool:
    return bool(_line_that_says(_ANY_FORMAT, prose))


def _line_that_says(pattern: str, prose: Sequence[Line]) -> int | None:
    return next((x.number for x in prose if re.search(pattern, x.text[:_LONGEST_LINE])), None)


def shared_argument(above: Sequence[Line]) -> Fact | None:
    """As in "All of these use the list [7, 8, 9]", just above the cases."""
    for line in above[-2:]:
        found = _ARGUMENT.search(line.text[-_LONGEST_LINE:])
        if found and is_value(found[1]):
            return Fact(line.number, found[1])
    return None


def way_without_cases(lines: Sequence[Line]) -> str:
    """The flag with which a post that has no cases can be judged."""
    text = text_of(lines)
    if _NO_INPUT.search(text):
        return "if it takes no input, pass --prints FILE, with the text to print"
    if _TERMS.search(text):
        return "pass --sequence if it lists the terms of one"
    return "pass --ref FILE, with a solution that you trust"


def is_an_illustration(offer: Offer, lines: Sequence[Line]) -> bool:
    """Whether the rows are code, captions, or the steps of one example. `lines` are the post's."""
    rows = offer.rows
    if not (rows and rows[0].given):
        return False
    if offer.weight < SURE and most(any(CODE.search(x.text) for x in r.lines) for r in rows):
        return True
    first = rows[0].line
    last = rows[-1].lines[-1].number
    above = [line.text for line in filled(lines[max(0, first - _NEARBY) : first - 1])]
    if not (above and rows[1:]):
        return False
    pictures = sum(bool(PICTURE.search(x.text)) for x in lines[max(0, first - 3) : last + 3])
    is_drawn = pictures >= len(rows) or any(map(_ASKS_FOR_A_PICTURE.search, above))
    if is_drawn and (offer.weight < SURE or all(is_wordy(row.result or "", 2) for row in rows)):
        return True
    if label_of(lines[first - 1].text) or any(row.lines[1:] for row in rows):
        return False
    inputs = [" ".join(row.given) for row in rows]
    is_chain = len(rows) > 2 and inputs[1:] == [row.result for row in rows[:-1]]
    below = filled(lines[last : last + _NEARBY])
    is_closed = any(_CLOSES_STEPS.match(line.text) for line in below[:1])
    return is_chain or is_closed or bool(_OPENS_STEPS.search(above[-1]))
