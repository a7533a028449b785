"""The layout in which sentences tell of a case, perhaps with its working in between."""

import re
from collections.abc import Iterator, Sequence

from golfcheck.reading.blocks.english import VERB
from golfcheck.reading.blocks.layouts.bodies import body
from golfcheck.reading.blocks.lines import HIDDEN, Line, masked
from golfcheck.reading.blocks.offers import Offer, Row, Wanted
from golfcheck.reading.blocks.values import NUMBER

_WEIGHT = 0.9  # above the rows that a verb in the same sentences would give
_LONGEST_WORKING = 50  # lines
_VALUE = rf"(?<![\w.^-])(?:{NUMBER}(?![\w^-]|\.\.)|[\[({{]{HIDDEN}*+[])}}]|{HIDDEN}++)"
_NAMED = rf"(?:\w++(?:\({HIDDEN}*+\))? ?= ?)?{_VALUE}"
_VALUES = rf"(?P<values>{_NAMED}(?:(?: ?, ?|,? and ){_NAMED})*)"
_POSES = re.compile(
    r"(?i)^\W*+(?:[a-z]++,? ){0,3}?(?:for(?! example,? [a-z]++ [a-z])|given|if|with|when|input)\b"
    rf"(?:[,:]? [a-z]++){{0,6}}?[,:]? {_VALUES}"
)
_SURE_ANSWER = (
    r"\b(?:(?:output|result|answer)(?: \w++){0,3}? (?:is|be)|outputs?|returns?|prints?"
    rf"|so(?= \w++\({HIDDEN}*+\) ?=)):?"
)
_ANSWERS = re.compile(
    rf"(?i)(?:{_SURE_ANSWER}|\b{VERB}(?: (?:the|an) output(?: of)?)?):? {_VALUES}"
)
_CONCLUDES = re.compile(rf"(?i){_SURE_ANSWER} {_VALUES}")


def in_sentences(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """As in `If the input is 3, the output should be 9.`, or with several lines between the two."""
    rows = []
    given = None
    told: list[Line] = []  # since the input
    for place, line in enumerate(lines):
        mask = masked(line.text)
        is_worded = line.is_prose or line.text.endswith(".")
        result = (_CONCLUDES if given else _ANSWERS).search(mask) if is_worded else None
        opens_as_the_last = told and _opening(line) == _opening(told[0])
        if not given or opens_as_the_last:
            given = _posed(line.text[: result.start() if result else None])
            told = []
        told.append(line)
        if given and result:
            if line.text.endswith(":"):  # its working follows
                told += body(lines[place + 1 : place + _LONGEST_WORKING])
            rows.append(Row(told, [given], _values_in(line.text[slice(*result.span("values"))])))
            given = None
    if rows:
        yield Offer(rows, _WEIGHT, guess="the values in each sentence are its input and its result")


def _opening(line: Line) -> list[str]:
    return line.text.split()[:2]


def _posed(words: str) -> str | None:
    found = _POSES.search(masked(words))
    if found:
        return _values_in(words[slice(*found.span("values"))])
    return _word_for_the_input(words)


def input_in(words: str) -> str | None:
    """The values in a caption, or else the one word that it calls the input."""
    if _CONCLUDES.search(masked(words)):
        return None  # it is a whole case
    return _values_in(words) or _word_for_the_input(words)


def _word_for_the_input(words: str) -> str | None:
    named = re.search(
        r"(?i)\b(?:input|given the \w++)(?: of| is)? (\S+?)(?:[,:]| the| your)", words
    )
    return named[1] if named else None


def _values_in(text: str) -> str:
    """With commas between them. Those of a name, as in `f(3) = 9`, do not count."""
    mask = re.sub(rf"\w\({HIDDEN}*+\)(?= ?=)", lambda name: "_" * len(name[0]), masked(text))
    return ", ".join(text[slice(*found.span())] for found in re.finditer(_VALUE, mask))
