"""The layout in which `Input:` and `Output:` say what is what."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from golfcheck.reading.blocks.english import RESULT_LABEL, label_of
from golfcheck.reading.blocks.layouts.bodies import bodies, body, without_underlines
from golfcheck.reading.blocks.layouts.lists import in_two_lists
from golfcheck.reading.blocks.lines import ARROW, Line, Look, margin, masked, text_of
from golfcheck.reading.blocks.offers import SURE, Offer, Row, Wanted
from golfcheck.reading.blocks.remarks import before_remark
from golfcheck.reading.blocks.values import are_values

LABELS = "a label such as Input: or Output:"

_BEFORE_SECOND_LABEL = re.compile(
    rf"(?i)(?:[,;]|(?<=\S)\s++(?:{ARROW}|\|))?(?<!\s)\s++(?=(?:{RESULT_LABEL})\s*+[:=])"
)
# As in `Your program should output:` and `Input -10`. But `Input 2` may be the second input.
_BARE_LABEL = re.compile(
    r"(?i)(?:(?!\w*put)[a-z,]++ ){0,5}(?:(?P<input>input)|output)"
    r"""(?:(?: \d++| is| \w++ be| \([^()]*+\))?:| is| \w++ be|(?<=the input)"""
    r"""| (?P<cell>-\d++|\[[^a-z]*\]|"[^"]*+"))"""
)
_WORDS = re.compile(r"\W*+(?!true|false)[^\W\d]{3}", re.I)
_NUMBER_AND_STOP = re.compile(r"(?<=\d)\.$")
_OR = re.compile(r"(?i)(?<!\n)\n++ *+or:?(?:\n++| ++(?=[\[({\"]))")


@dataclass
class _Part:
    """A label, and all up to the next."""

    role: str
    line: Line
    inline: str  # with spaces in place of its label
    aside: str = ""
    below: Sequence[Line] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [self.line, *self.below]

    @property
    def cell(self) -> str:
        if not self.inline.strip():
            return text_of(self.below)
        texts = [line.text for line in self.below]
        indent = margin([self.inline])
        if texts and margin(texts) >= indent:  # they hang under the first
            texts = [text[indent:] for text in texts]
        return "\n".join([self.inline.strip(), *texts])


def labelled(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    found = _parts(lines)
    if not {part.role for part in found} >= {"input", "result"}:
        return
    _find_the_ends(found)
    groups: list[list[_Part]] = [[]]
    for part in found:
        if part.role == "input" and not any(earlier.cell for earlier in groups[-1]):
            groups[-1].clear()  # a title such as `Input examples:`
        if part.role != "remark":
            groups[-1].append(part)
        if part.role == "result":
            groups.append([])
    # With nothing after it, a label is a heading, or names the parts of the cases below.
    groups = [group for group in groups if group and group[0].cell]
    if not groups or (not groups[1:] and any(in_two_lists(lines, wanted))):
        return
    rows = list(map(_row, groups))
    labels = {part.line.number for part in found if not part.inline.strip()}
    underlines = [x for x in lines if x.look is Look.RULER and x.number - 1 in labels]
    yield Offer(rows, SURE, underlines, mark=LABELS)


def _parts(lines: Sequence[Line]) -> list[_Part]:
    found: list[_Part] = []
    below: list[Line] = []
    for line in lines:
        own = _parts_of(line)
        if own:
            found += own
            below = []
            own[-1].below = below
        else:
            below.append(line)
    return found


def _parts_of(line: Line) -> list[_Part]:
    """One line may have both labels."""
    text = line.text
    label = label_of(text)
    if not label:
        bare = _BARE_LABEL.fullmatch(text)
        if bare:
            return [_Part("input" if bare["input"] else "result", line, bare["cell"] or "")]
        if not re.match(r"\w++ ?=|\[", text):
            return []
    start = label.end if label else 0
    gap = _BEFORE_SECOND_LABEL.search(masked(text), len(text[:start].rstrip()))
    second = gap and label_of(text, gap.end())
    if gap and second and (not label or label.role == "input"):
        given = text[start : gap.start()]
        if not given and not text[second.end :]:
            return []  # both together are the heading of two columns
        if _NUMBER_AND_STOP.search(given):  # then the result ends a sentence too
            given = given[:-1]
            text = _NUMBER_AND_STOP.sub("", text)
        result = " " * second.end + text[second.end :]
        return [_Part("input", line, given), _Part("result", line, result)]
    if not label:
        return []
    return [_Part(label.role, line, " " * start + text[start:], label.aside)]


def _find_the_ends(found: Sequence[_Part]) -> None:
    """Leave each part only the lines of its cell."""
    bare = [part for part in found if not part.inline.strip()]
    for part, below in zip(bare, without_underlines([p.below for p in bare]), strict=True):
        part.below = below
    results = [part for part in bare if part.role == "result"]
    if results:
        for part, below in zip(results, bodies([p.below for p in results]), strict=True):
            part.below = below
    for part in found:
        if part.inline.strip():
            part.below = _going_on(part)
        elif part.role != "result":
            part.below = body(part.below, is_closed=True)


def _going_on(part: _Part) -> list[Line]:
    """A cell that starts beside its label may go on below it, up to a blank line."""
    first = Line(part.line.number, part.inline.strip())
    below = body([first, *takewhile(lambda line: not line.is_blank, part.below)])[1:]
    if are_values(before_remark(first.text)):
        return list(takewhile(lambda x: x.look is Look.DATA and not _WORDS.match(x.text), below))
    return below


def _row(group: Sequence[_Part]) -> Row:
    lines = [line for part in group for line in part.lines]
    given = [part.cell for part in group if part.role == "input"]
    last = group[-1]
    if last.role != "result":
        return Row(lines, given[:1], "", flaw="this input has no output after it; give it one")
    if not given:
        return Row(lines, [""], last.cell, flaw="this output has no input before it; give it one")
    remarks = [part.aside for part in group]
    # In `Output 2`, the number is the result if nothing else is.
    result, *others = _OR.split(last.cell or "".join(re.findall(r" (\d++)$", last.line.text)))
    return Row(lines, given, result, others, " ".join(filter(None, remarks)))
