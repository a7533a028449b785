"""The layouts whose inputs or results may have several lines, with no pair of labels."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby, zip_longest

from golfcheck.reading.blocks.english import VERB, is_stock_title, is_wordy, label_of, unmarked
from golfcheck.reading.blocks.layouts.bodies import bodies, parts
from golfcheck.reading.blocks.layouts.sentences import input_in
from golfcheck.reading.blocks.lines import (
    ARROW,
    GAP,
    SPACED_ARROW,
    Line,
    Look,
    cut,
    dedented,
    filled,
    masked,
    most,
    shape_of,
    text_of,
)
from golfcheck.reading.blocks.offers import FAINT, LIKELY, SURE, Offer, Row, Wanted
from golfcheck.reading.blocks.remarks import before_remark
from golfcheck.reading.blocks.values import NUMBER, are_values, is_value, starts_with_value
from golfcheck.reading.table import is_result_name, is_stock_heading

CAPTION = "a caption"

_PROMPT = re.compile(
    r"\s*+(?:\$ echo (?:-\w++ )?(.*?) \| .*"
    r"|(?:[$>] (?:[a-z]++\d? )?(?:\./\S++|\w++\.[a-z]++) |>>>?+ ?|> |\$ (?=\w++\())([^\s>].*?);?)"
)
_POINTS_DOWN = re.compile(rf"(?<!\s)\s*+(?:{ARROW}|[:=])$|\s(?i:{VERB}):?$")
_JOINT = re.compile(
    rf"\s*+(?:{ARROW}|[=↓]|(?i:{VERB}(?: the (?:output|result))?:?))(?:\s++(?P<result>.*))?"
)
_TERMS = re.compile(
    r"(?i)\b(?:here|these) are the first \d"
)  # of a sequence, whose flag reads them
_LONGEST_CAPTION = 14  # words


def at_a_prompt(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """A session such as `>>> f(3)` or `> some text`, with the result below it."""

    def typed(line: Line) -> str | None:
        prompt = _PROMPT.fullmatch(line.text)
        return prompt and (prompt[1] or prompt[2])

    yield from _under(lines, typed, Offer([], SURE, mark="a prompt"))


def under_captions(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """A line such as `n = 3:` gives the input, and the result follows it."""
    yield from _under(lines, _plain_caption, Offer([], LIKELY, mark=CAPTION))
    guess = "the value in each caption is the input"
    yield from _under(lines, _caption_in_words, Offer([], LIKELY, guess=guess, mark=CAPTION))
    if not wanted.may_lack_results:
        guess = "each lone value is an input, and its result follows it"
        yield from _under(lines, _lone_value, Offer([], FAINT, guess=guess))


def _under(
    lines: Sequence[Line], input_of: Callable[[Line], str | None], offer: Offer
) -> Iterator[Offer]:
    found = parts(lines, input_of)
    if not found:
        return
    results = bodies([_after_the_label(below) for _, _, below in found])
    rows = []
    for (line, given, _), result in zip(found, results, strict=True):
        if result:
            rows.append(Row([line, *result], [given], text_of(result)))
    if 2 * len(rows) > len(found):
        yield replace(offer, rows=rows)


def _after_the_label(lines: Sequence[Line]) -> Sequence[Line]:
    """A result below a caption may have a line such as `Output:` above it too."""
    for line in filled(lines)[:1]:
        if _joint(line) == "":
            return lines[lines.index(line) + 1 :]
    return lines


def _plain_caption(line: Line) -> str | None:
    label = label_of(line.text)
    if label and label.role == "input" and line.text[label.end :]:
        return line.text[label.end :]
    text = line.text.replace("`", "").strip()
    if line.look is Look.TITLE:
        text = unmarked(text)
    text = re.sub(r"^(?:[Ff]or|[Ww]ith) (?=\w++ ?=)", "", text)
    given = _POINTS_DOWN.sub("", text)
    if given != text and SPACED_ARROW.search(text) and not SPACED_ARROW.search(given):
        return given or None
    is_named = re.match(r"[^\W\d]\w*+(?: ?=|\()", given)
    if (given != text or is_named) and are_values(before_remark(given, is_input=True)):
        return given
    return None


def _caption_in_words(line: Line) -> str | None:
    text = unmarked(line.text).replace("`", "")
    if is_stock_title(text) or _TERMS.search(text) or len(text.split()) > _LONGEST_CAPTION:
        return None
    if re.fullmatch(rf"\({NUMBER}\)", text):
        return text[1:-1]
    plain = _plain_caption(line)
    is_caption = text.endswith(":") or re.search(r"(?i)\b(?:input|size|^given)\b|^\w ?= ?\d", text)
    if plain or not is_caption or not re.match(r"[^\W\d]", text):
        return plain
    text = re.sub(r"^(?i:example|test case) #?\d++| \([a-z][^()]*+\)", "", text)
    return input_in(text)


def _lone_value(line: Line) -> str | None:
    text = before_remark(line.text, is_input=True)
    return line.text if not text.startswith(" ") and are_values(text) else None


def _joint(line: Line) -> str | None:
    """What follows an arrow, a verb or `Output:` that starts the line."""
    label = label_of(line.text)
    if label:
        return line.text[label.end :] if label.role == "result" else None
    joint = _JOINT.fullmatch(line.text)
    if not joint:
        return None
    result = joint["result"] or ""
    if line.text.lstrip()[0].isalpha():
        result = result.removesuffix(".")
        first, _, rest = result.partition(" ")
        if not rest or are_values(result):
            return result
        return first if is_value(first) else None  # before its unit
    return result


def around_joints(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """A line such as `->`, `becomes` or `Output: 3` stands between each input and its result."""
    found = parts(lines, _joint)
    labelled = [line for line in lines if re.match(r"(?i) *+input: *+\S", line.text)]
    if len(found) <= len(labelled):  # then labels.py knows better where the inputs are
        return
    above = _runs_of_data(lines[: lines.index(found[0][0])], may_talk=bool(found[0][1]))
    rows = []
    for line, result, below in found:
        runs = _runs_of_data(below, may_talk=bool(result))
        own: list[Line] = []
        if not result and runs:
            own = runs.pop(0)
            if not runs and line is not found[-1][0] and len(own) == 2:
                runs = [[own.pop()]]
        for given in above[-1:]:
            rows.append(Row([*given, line, *own], [text_of(given)], result or text_of(own)))
        above = runs
    is_worded = any(line.text.lstrip()[0].isalpha() for line, _, _ in found)
    guess = "the lines above each result are its input" if is_worded else None
    if 2 * len(rows) > len(found):
        yield Offer(rows, LIKELY, guess=guess)


def _runs_of_data(lines: Sequence[Line], *, may_talk: bool = False) -> list[list[Line]]:
    breaks = {Look.BLANK, Look.TITLE, Look.TALK}
    if not may_talk:
        breaks.add(Look.SENTENCE)
    runs = groupby(lines, lambda line: line.look in breaks)
    return [list(run) for is_apart, run in runs if not is_apart]


def side_by_side(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """Each case is a paragraph, with one arrow somewhere in it, or else a gap all the way down."""
    groups = _runs_of_data(lines)
    rows = [row for group in groups for row in _around_an_arrow(group)]
    if any(row.lines[1:] for row in rows):
        are_even = all(len({len(x) for x in row.given[0].split("\n")}) == 1 for row in rows)
        guess = None if are_even and rows[1:] else "each paragraph is one case"
        # Where no result goes on below its arrow, the lines above one can only be its input.
        is_sure = len(rows) == len(groups) and all(re.search(ARROW, g[-1].text) for g in groups)
        weight = SURE if is_sure and rows[1:] else LIKELY
        yield Offer(rows, weight, guess=guess, mark="an arrow before the result")
    headings = [x for x in lines if is_stock_heading([x.text]) and len(cut(x.text, GAP)) == 2]
    groups = _runs_of_data([line for line in lines if line not in headings[:1]])
    column = headings[0].text.rindex(cut(headings[0].text, GAP)[1]) if headings else None
    rows = [row for group in groups for row in _around_a_gap(group, column)]
    if rows[1:] and most(row.lines[1:] for row in rows):
        guess = "each paragraph is one case, with its result on the right"
        yield Offer(rows, LIKELY, headings[:1], guess=guess)


def _around_an_arrow(group: Sequence[Line]) -> Iterator[Row]:
    arrows = [(n, a) for n, x in enumerate(group) for a in SPACED_ARROW.finditer(masked(x.text))]
    if len(arrows) != 1:
        return
    [(place, arrow)] = arrows
    if not is_wordy(group[place].text) and any(is_wordy(line.text) for line in group):
        return  # a case on one line, with a title or a remark
    left, right = _sides(group, *arrow.span())
    others = [*group[:place], *group[place + 1 :]]
    is_crossed = any(line.text[arrow.start() : arrow.end()].strip() for line in others)
    is_whole = is_value(right[place].text) and left[place].text
    if is_crossed and is_whole and not all(are_values(line.text) for line in group[place + 1 :]):
        return  # the working of a case stands below it
    if is_crossed or not right[place].text or not left[place].text:
        left = [*group[:place], left[place]]
        right = [replace(right[place], text=right[place].text.strip()), *group[place + 1 :]]
    yield _row_of(group, left, right)


def _around_a_gap(group: Sequence[Line], column: int | None) -> Iterator[Row]:
    """The gap is the nearest to the heading's `column`. Without one, it follows a lone value."""
    group = list(dropwhile(lambda line: line.look is Look.RULER, group))
    columns = zip_longest(*(line.text for line in group), fillvalue=" ")
    outline = "".join(max(chars) for chars in columns)  # blank where every line is
    gaps = list(re.finditer(r"(?<=\S) {2,}", outline))
    if gaps:
        gap = min(gaps, key=lambda gap: abs(gap.end() - (column or 0)))
        row = _row_of(group, *_sides(group, *gap.span()))
        if column or ("\n" not in row.given[0] and are_values(row.given[0])):
            yield row


def _sides(group: Sequence[Line], start: int, end: int) -> tuple[list[Line], list[Line]]:
    left = [replace(line, text=line.text[:start].rstrip()) for line in group]
    return left, [replace(line, text=line.text[end:]) for line in group]


def _row_of(group: Sequence[Line], left: Sequence[Line], right: Sequence[Line]) -> Row:
    given, result = (text_of(dedented(side)).strip("\n") for side in (left, right))
    return Row(group, [given], result)


def in_paragraphs(lines: Sequence[Line], wanted: Wanted) -> Iterator[Offer]:
    """Nothing marks the cases, but that inputs and results take turns."""
    if wanted.may_lack_results:
        return
    groups = [group for group in _runs_of_data(lines) if not is_stock_heading([text_of(group)])]
    # As with `text`, `key` and `output` on three lines, which show how each case is laid out.
    legends = [g for g in groups[:1] if g[1:] and is_result_name(g[-1].text, surely=True)]
    groups = groups[len(legends) :]
    neighbours = zip(groups, [*groups[1:], *groups[-1:]], strict=True)
    # A word is a title, unless it stands above a picture.
    groups = [
        group
        for group, after in neighbours
        if group[1:] or not is_wordy(group[0].text) or _is_a_picture(after)
    ] or groups
    # After a comma a list goes on, as the terms of a sequence do.
    groups = [group for group in groups if not re.search(r"\d,$", group[0].text)]
    tall = [group for group in groups if group[1:]]
    if len(tall) > 1 and most(group[1:] for group in groups):
        # A result is never handed to the answer, so only one of the two may be offered.
        ends_in_a_value = all(is_value(g[-1].text.strip()) for g in tall)
        opens_with_one = all(are_values(g[0].text) and g[2:] for g in tall)
        shapes = [[shape_of(line.text) for line in group] for group in tall]
        opens_with_one &= not all(own[0] == own[-2] != own[-1] for own in shapes)
        if legends or (ends_in_a_value and not opens_with_one):
            yield _paired([(g[:-1], g[-1:]) for g in tall], "each paragraph ends with its result")
        elif most(not g[2:] or _opens_with_an_input(g) for g in tall):
            yield _paired([(g[:1], g[1:]) for g in tall], "each paragraph opens with its input")
        if set(map(len, groups)) == {2}:
            return
    single = [[line] for group in groups for line in group]
    for turns in (groups, single):
        if len(turns) > 2 and len(turns) % 2 == 0 and _take_turns(turns):
            pairs = list(zip(turns[::2], turns[1::2], strict=True))
            yield _paired(pairs, "inputs and results take turns")


def _is_a_picture(group: Sequence[Line]) -> bool:
    return bool(group[2:]) and not starts_with_value(group[0].text) and not is_wordy(group[0].text)


def _opens_with_an_input(group: Sequence[Line]) -> bool:
    """Whether the first line is a value, or is plainly unlike the next."""
    first, second = (line.text for line in group[:2])
    is_unlike = shape_of(first) != shape_of(second) or is_wordy(first) != is_wordy(second)
    return is_unlike or are_values(before_remark(first, is_input=True))


def _take_turns(groups: Sequence[Sequence[Line]]) -> bool:
    """Whether every second one has a shape that the others never have."""
    shapes = [(shape_of(g[0].text.strip()), len(g) > 1) for g in groups]
    return not set(shapes[::2]) & set(shapes[1::2]) and len(set(shapes[1::2])) <= 2


def _paired(pairs: Sequence[tuple[list[Line], list[Line]]], guess: str) -> Offer:
    end = ":" if all(given[-1].text.endswith(":") for given, _ in pairs) else ""
    rows = [Row([*a, *b], [text_of(a).removesuffix(end)], text_of(b)) for a, b in pairs]
    return Offer(rows, FAINT, guess=guess)
