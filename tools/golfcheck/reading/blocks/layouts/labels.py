"""The layout in which `Input:` and `Output:` say what is what."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile, zip_longest

from golfcheck.reading.blocks.english import RESULT_LABEL, is_wordy, label_of
from golfcheck.reading.blocks.layouts.bodies import bodies, body, without_underlines
from golfcheck.reading.blocks.lines import ARROW, Line, Look, cut, margin, masked, text_of
from golfcheck.reading.blocks.offers import SURE, Offer, Row, Wanted
from golfcheck.reading.blocks.remarks import before_remark
from golfcheck.reading.blocks.values import are_values

LABELS = "a label such as Input: or Output:"

_BEFORE_SECOND_LABEL = re.compile(
    rf"(?i)(?:[,;]|(?<=\S)\s++(?:{ARROW}|\|))?(?<!\s)\s++(?=(?:{RESULT_LABEL})\s*+[:=])"
)
_FIELD = re.compile(r"[A-Za-z][a-z]*+(?: [a-z]++)?: ++(\S.*)")  # such as `Width: 4`
# As in `Your program should output:` and `Input -10`. But `Input 2` may be the second input.
_BARE_LABEL = re.compile(
    r"(?i)(?:(?!\w*put)[a-z,]++ ){0,5}(?:(?P<input>input)|output)"
    r"""(?:(?: \d++| is| \w++ be| \([^()]*+\))?:| (?P<cell>-\d++|\[[^a-z]*\]|"[^"]*+"))"""
)
_NUMBER_AND_STOP = re.compile(r"(?<=\d)\.$")
_OR = re.compile(r"(?i)(?<!\n)\n++ *+or:?(?:\n++| ++(?=[\[({\"]))")
_FEWEST_IN_A_ROW = 4  # terms after `Inputs:`, for each to be a case and not an argument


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
    def is_an_inline_input(self) -> bool:
        return bool(self.inline.strip()) and self.role in ("input", "field")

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
    if not groups:
        return
    guess = None
    fields = [[part for part in group if part.role == "field"] for group in groups]
    if all(fields) and not any(is_wordy(part.cell, 2) for own in fields for part in own):
        rows = [_row(group, ("input", "field")) for group in groups]
        yield Offer(rows, SURE, guess="each further label names an argument")
        guess = "the further labels are remarks"
    rows = [_row(group, ("input",)) for group in groups]
    if len(rows) == 1 and all(re.search("(?i)puts|results", p.line.text) for p in groups[0]):
        rows = _paired(rows[0])
    labels = {part.line.number for part in found if not part.inline.strip()}
    underlines = [x for x in lines if x.look is Look.RULER and x.number - 1 in labels]
    yield Offer(rows, SURE, underlines, guess=guess, mark=LABELS)


def _parts(lines: Sequence[Line]) -> list[_Part]:
    found: list[_Part] = []
    below: list[Line] = []
    for line, after in zip_longest(lines, lines[1:]):
        is_below_an_input = bool(found and not below and found[-1].is_an_inline_input)
        is_above_one = bool(after and re.match(r"(?i)input: *+\S", after.text))
        own = _parts_of(line, may_be_a_field=is_below_an_input or is_above_one)
        if own:
            found += own
            below = []
            own[-1].below = below
        else:
            below.append(line)
    return found


def _parts_of(line: Line, *, may_be_a_field: bool) -> list[_Part]:
    """One line may have both labels."""
    text = line.text
    label = label_of(text)
    if not label:
        bare = _BARE_LABEL.fullmatch(text)
        if bare:
            return [_Part("input" if bare["input"] else "result", line, bare["cell"] or "")]
        field = _FIELD.fullmatch(text)
        if field and may_be_a_field:
            return [_Part("field", line, field[1])]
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
        return list(takewhile(lambda x: not is_wordy(x.text) and x.look is Look.DATA, below))
    return below


def _row(group: Sequence[_Part], input_roles: Sequence[str]) -> Row:
    lines = [line for part in group for line in part.lines]
    given = [part.cell for part in group if part.role in input_roles]
    last = group[-1]
    if last.role != "result":
        return Row(lines, given[:1], "", flaw="this input has no output after it; give it one")
    if not given:
        return Row(lines, [""], last.cell, flaw="this output has no input before it; give it one")
    remarks = [part.aside for part in group]
    remarks += [part.line.text for part in group if part.role not in (*input_roles, "result")]
    result, *others = _OR.split(last.cell)
    return Row(lines, given, result, others, " ".join(filter(None, remarks)))


def _paired(row: Row) -> list[Row]:
    """`Inputs` and `Outputs`, each with all the cases' in one order."""
    given = row.given[0].strip()
    is_stacked = "\n" in given
    between = r"\n++" if is_stacked else r",\s*+|\s++"
    inputs = cut(given, between)
    results = cut((row.result or "").strip(), between)
    if len(inputs) == len(results) and (is_stacked or len(inputs) >= _FEWEST_IN_A_ROW):
        pairs = zip(inputs, results, strict=True)
        rows = [Row(row.lines[:1], [cell], result) for cell, result in pairs]
        return [replace(rows[0], lines=row.lines), *rows[1:]]
    if is_stacked and results[1:]:
        counts = f"{len(inputs)} lines of inputs and {len(results)} of outputs"
        return [replace(row, flaw=f"there are {counts}; write Input: and Output: for each case")]
    return [row]
