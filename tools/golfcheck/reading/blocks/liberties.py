"""What the prose of a post leaves to the golfer, such as the order of the output."""

import re
from collections.abc import Iterator, Sequence

from golfcheck.core.cases import Case
from golfcheck.reading.blocks.english import one_of
from golfcheck.reading.blocks.facts import LONGEST_LINE, Fact
from golfcheck.reading.blocks.lines import Line, most

_MAY = r"\b(?:may|can|free to|allowed to)\b(?! ?not|'t)"
_ALLOWED = "(?<!not )" + one_of("allowed fine acceptable optional ok okay permitted permissible")
_DOES_NOT_MATTER = one_of("does_?n.?t_matter is_not_important is_irrelevant is_up_to_you")
_OUTPUT = r"\b(?:outputs?|return|print)\b(?![^.]*input)[^.]*"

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
_TWO_VALUES = (
    r"\b(?:two|2) (?:distinct|consistent|different|fixed)|\bany two values"
    r"|\boutput[^.]*\bconsistent|\bconsistent value"
)
_SWAP = r"\b(?:swap|invert|revers)\w*"
_SWAPPED = rf"{_SWAP} .{{0,20}}truth|\btruthy\b[^.]*{_SWAP}"
_ANY_ORDER = (
    rf"{_OUTPUT}(?:in any (?:\w+ ){{0,3}}order|order {_DOES_NOT_MATTER})"
    rf"|\border (?:of|in) (?:the |your )?(?:output|result)s? {_DOES_NOT_MATTER}"
)
_A_CASE = "(?:upper|lower)(?:[ -]?case)?"
_ANY_CASE = (
    rf"{_OUTPUT}(?:case.insensitive|(?:any|either) case\b|{_A_CASE} or (?:in |all )?{_A_CASE})"
    rf"|\bcase {_DOES_NOT_MATTER} in the output"
)
_MARGIN = one_of(r"leading surround\w* extraneous")
_ANY_MARGIN = (
    rf"(?<!no )\b(?:{_MARGIN}\b[^.;]*(?:space|line)|blank lines? above)[^.;]*\b{_ALLOWED}\b"
    rf"|{_MAY}(?:(?! not? )[^.;])*\b{_MARGIN}[^.;]*(?:space|line)"
)
_OTHER_CHARACTERS = (
    r"\b(?:any|other|different|distinct|consistent)(?: [\w-]++,?){0,4}? (?:characters?|symbols?)\b"
)
_ANY_CHARACTERS = (
    rf"{_OTHER_CHARACTERS}[^.]*\b(?:instead|place of|choice|{_ALLOWED})"
    rf"|{_MAY}[^.]*\b(?:use|choose|replace|pick)\b[^.]*{_OTHER_CHARACTERS}"
)
_ANY_FORMAT = (
    r"\b(?:flexible|convenient|reasonable)\b|\b(?:list of lists|(?:2d|\w*dimensional) array)"
)
# A clause that forbids, or that is only about ties, grants nothing.
_WITHHOLDS = re.compile(
    r"(?i)\b(?:(?:may|must|can?|do|should) ?n[o']?t (?!matter|need|have)|never|ties|equal \w+ may)"
)
_FEW_CHARACTERS = 3  # in all the pictures. Among more, other characters would be a mistake


def either_index(prose: Sequence[Line]) -> Fact | None:
    """Whether an answer may count from 0 or from 1, as it likes."""
    return next((Fact(x.number, "any") for x in prose if _EITHER_INDEX.search(x.text)), None)


def looser_comparisons(
    prose: Sequence[Line], cases: Sequence[Case], compare: str | None
) -> Iterator[Fact]:
    """Those that words such as "in any order" may allow. Only a solution can choose one."""
    for looser, words in _words_for_comparisons(cases, compare).items():
        line = _line_that_says(words, prose)
        if line and not _would_do_the_work(looser, cases):
            yield Fact(line, looser)


def _would_do_the_work(looser: str, cases: Sequence[Case]) -> bool:
    """Whether the results differ from their inputs only in what the comparison overlooks."""

    def essence(value: object) -> object:
        if looser == "unordered" and isinstance(value, list | str):
            return sorted(map(repr, value.split("\n") if isinstance(value, str) else value))
        if "ignore_case" in looser:
            return repr(value).lower()
        return repr(value)

    return most(essence(case.expected) in map(essence, case.input) for case in cases)


def _words_for_comparisons(cases: Sequence[Case], compare: str | None) -> dict[str, str]:
    """Each comparison that would suit these results, with the words that allow it."""
    if compare in ("truthy", "yes_no"):
        return {"two_values": _TWO_VALUES, "swapped": _SWAPPED}
    if {repr(case.expected) for case in cases} == {"0", "1"}:
        return {"truthy": "truthy", "two_values": _TWO_VALUES, "swapped": _SWAPPED}
    if compare is None:
        return {"unordered": _ANY_ORDER, "ignore_case": _ANY_CASE}
    if compare != "lines":
        return {}
    words = {
        "unordered": _ANY_ORDER,
        "{text: {ignore_margin: true}}": _ANY_MARGIN,
        "{text: {ignore_case: true}}": _ANY_CASE,
    }
    characters = set("".join(str(case.expected) for case in cases)) - set(" \n")
    if len(characters) <= _FEW_CHARACTERS:
        words["{text: {any_characters: true}}"] = _ANY_CHARACTERS
    return words


def allows_any_format(prose: Sequence[Line]) -> bool:
    return bool(_line_that_says(_ANY_FORMAT, prose))


def _last_clause(words: str) -> str:
    """Without what it has in brackets."""
    words = re.sub(r"\([^()]*+\)", "", words)
    return re.split(r"; |\b(?:but|though|although|however)\b", words)[-1]


def _line_that_says(words: str, prose: Sequence[Line]) -> int | None:
    pattern = re.compile(words, re.IGNORECASE)
    for line in prose:
        for sentence in re.split(r"(?<=\.) ", line.text[:LONGEST_LINE]):
            found = pattern.search(sentence)
            if found and not _WITHHOLDS.search(_last_clause(sentence[: found.end()])):
                return line.number
    return None
