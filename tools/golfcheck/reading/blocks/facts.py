"""What the prose of a post says about its cases. Whatever is drawn from it is a guess."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from golfcheck.reading.blocks.english import CODE, PICTURE, is_wordy, label_of, one_of
from golfcheck.reading.blocks.lines import QUOTED, Line, filled, most, text_of
from golfcheck.reading.blocks.offers import SURE, Offer
from golfcheck.reading.blocks.tolerance import EXACT
from golfcheck.reading.blocks.values import is_value

LONGEST_LINE = 500  # characters that are searched, so that the time stays linear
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
_OF_ACCURACY = re.compile(
    r"(?i)output|result|answer|accura|error|precis|correct|toler|\bbe\b|±|\+/-"
)
_ASKS_TO_ROUND = re.compile(r"(?i)(?:^\W*+|\. |\b(?:must|should|and|then) (?:be )?)round(?:ed)?\b")
_NEED_NOT_ROUND = re.compile(r"(?i)\b(?:least|more|may|can|not|test|examples?|below|shown)\b|n't")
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
        if bound and _OF_ACCURACY.search(line.text):
            size = float(bound["number"] or f"1e-{bound['power']}")
            if bound["percent"]:
                size /= 100
            kind = "float" if bound["percent"] or "relative" in line.text.lower() else "within"
            if 0 < size < 1:
                return Fact(line.number, f"{{{kind}: {size:g}}}")
        elif digits and not re.search(r"(?i)^[^.]*\binputs?\b(?!.*output)", line.text):
            if _ASKS_TO_ROUND.search(line.text) and not _NEED_NOT_ROUND.search(line.text):
                return Fact(line.number, EXACT)
            word = digits["count"].lower()
            count = int(word) if word.isdecimal() else _COUNTS.index(word) + 1
            if digits["places"]:
                return Fact(line.number, f"{{within: 0.{'0' * count}99}}")
            return Fact(line.number, f"{{float: 1e-{max(1, count - 1)}}}")
    return None


def shared_argument(above: Sequence[Line]) -> Fact | None:
    """As in "All of these use the list [7, 8, 9]", just above the cases."""
    for line in above[-2:]:
        found = _ARGUMENT.search(line.text[-LONGEST_LINE:])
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
