"""The layouts in which labels say what is what: `Input:` and `Output:`, or a prompt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from golfcheck.reading.blocks.columns import without_remark
from golfcheck.reading.blocks.english import RESULT_LABEL, is_talk, is_title, label_of, role_of
from golfcheck.reading.blocks.lines import (
    ARROW,
    SPACED_ARROW,
    Aside,
    Line,
    cut,
    filled,
    is_comment,
    is_ruler,
    is_wordy,
    margin,
    masked,
    paragraphs,
)
from golfcheck.reading.blocks.rows import Misfit, Row, Table
from golfcheck.reading.blocks.values import is_value, starts_with_value

_BEFORE_SECOND_LABEL = re.compile(
    rf"(?i)(?:[,;]|(?<=\S)\s++(?:{ARROW}|\|))?(?<!\s)\s++(?=(?:{RESULT_LABEL})\s*+[:=])"
)
_NUMBER_AND_STOP = re.compile(r"(?<=\d)\.$")
_ANY_LABEL = r"(?i)^\W*+(?:\w+ )?(?:in|out?)(?:put)?s?\b\s*+(?:[:=]|$)"
_UNDERLINE = re.compile(r"\s*+(?:-{3,}+|={3,}+)")
_PROMPT = re.compile(r"\s*+(?:>>>|>|\$(?= \w++\()|\$ \./\S++) (\S.*?);?")
_OR = re.compile(r"(?i)(?<!\n)\n++ *+or:?(?:\n++| ++(?=[\[({\"]))")
_FEWEST_IN_A_ROW = 4  # terms after `Inputs:`, for each to be a case and not an argument


@dataclass
class _Part:
    """A label, and all up to the next."""

    role: str | None
    line: int
    label: str = ""
    inline: str = ""  # with spaces in place of its label
    below: list[Line] = field(default_factory=list)


def labelled(lines: Sequence[Line]) -> Table | None:
    first, *parts = _parts(lines)
    _drop_rulers(parts)
    roles = {part.role for part in parts if part.inline.strip() or _has_data(part)}
    if roles == {"result"} and all(part.inline.strip() for part in parts):
        first, parts, roles = _Part(None, 0), _with_inputs(first, parts), {"input", "result"}
    if not roles >= {"input", "result"}:
        return None
    table = Table([], skipped=_as_remarks(first.below), mark=_ANY_LABEL)
    given: list[_Part] = []
    for part in parts:
        if part.role == "input":
            given.append(part)
        elif part.role != "result":
            table.skipped += [part.line, *(line.number for line in part.below)]
        elif given:
            cells = [_cells(own, table.skipped)[0] for own in given]
            result, *others = _cells(part, table.skipped)
            row = Row(given[0].line, cells, result, others)
            are_many = all(re.search(r"(?i)puts|results", own.label) for own in (*given, part))
            table.rows += _paired(row) if are_many and len(parts) == 2 else [row]
            given = []
        else:
            raise Misfit(part.line, "this output has no input before it")
    odd = [row.line for row in table.rows if len(row.given) != len(table.rows[0].given)]
    if given or odd:
        raise Misfit(odd[0] if odd else given[0].line, "this input has no output after it")
    return table if table.rows else None


def _has_data(part: _Part) -> bool:
    return any(not _UNDERLINE.fullmatch(line.text) for line in filled(part.below))


def _with_inputs(first: _Part, parts: Sequence[_Part]) -> list[_Part]:
    """Where only results have labels, the values or words before each are its input."""
    inputs = [filled(part.below) for part in (first, *parts)]
    is_closed = not inputs.pop() and all(inputs)
    texts = [line.text for own in inputs for line in own]
    are_words = inputs[1:] and len(set(map(len, inputs))) == 1 and " " not in "".join(texts)
    if not (is_closed and (are_words or all(map(starts_with_value, texts)))):
        return []
    pairs = zip(inputs, parts, strict=True)
    return [
        p
        for own, part in pairs
        for p in (_Part("input", own[0].number, below=own), replace(part, below=[]))
    ]


def _parts(lines: Sequence[Line]) -> Iterator[_Part]:
    """The first has the lines before any label."""
    part = _Part(None, 0)
    for line in lines:
        if not (label := label_of(text := line.text)):
            part.below.append(line)
            continue
        yield part
        part = _Part(role_of(label), line.number, label[0])
        gap = label["input"] and _BEFORE_SECOND_LABEL.search(masked(text), len(label[0].rstrip()))
        if gap and (second := label_of(text, gap.end())):
            part.inline = text[label.end() : gap.start()]
            if not (part.inline or text[second.end() :]):
                part.role = None  # both together are the heading of two columns
                continue
            if _NUMBER_AND_STOP.search(part.inline):  # then the result ends a sentence too
                part.inline, text = part.inline[:-1], _NUMBER_AND_STOP.sub("", text)
            yield part
            part, label = _Part("result", line.number, second[0]), second
        if not re.match(r"(?:#|//) ?[A-Za-z]{2,}+\S* \w", rest := text[label.end() :]):
            part.inline = " " * label.end() + rest
    yield part


def _drop_rulers(parts: Sequence[_Part]) -> None:
    """A ruler is no part of a picture if it is under every label, or between all cases."""
    bare = [part for part in parts if not part.inline.strip()]
    if all(part.below and _UNDERLINE.fullmatch(part.below[0].text) for part in bare):
        for part in bare:
            del part.below[0]
    ends = [(part, filled(part.below)[-1:]) for part in parts if part.role == "result"]
    are_ruled = [bool(end and is_ruler(end[0].text)) for _, end in ends]
    is_inline = all(part.inline.strip() and not is_ruler(part.inline) for part, _ in ends)
    if all(are_ruled[:-1]) and (is_inline or not all(are_ruled)):
        for (part, end), is_ruled in zip(ends, are_ruled, strict=True):
            part.below = [line for line in part.below if not (is_ruled and line in end)]


def _paired(row: Row) -> list[Row]:
    """`Inputs` and `Outputs`, each with all the cases' in one order."""
    sides = [row.given[0].strip(), (row.result or "").strip()]
    is_stacked = "\n" in sides[0]
    inputs, results = (cut(side, r"\n++" if is_stacked else r",\s*+|\s++") for side in sides)
    if len(inputs) == len(results) >= (2 if is_stacked else _FEWEST_IN_A_ROW):
        return [Row(row.line, [cell], result) for cell, result in zip(inputs, results, strict=True)]
    if is_stacked and results[1:]:
        counts = f"{len(inputs)} lines of inputs and {len(results)} of outputs"
        raise Misfit(row.line, f"there are {counts}; write Input: and Output: for each case")
    return [row]


def _cells(part: _Part, skipped: list[int]) -> list[str]:
    """What follows a label."""
    if part.inline.strip():
        return _alternatives(_inline_cell(part, skipped), part)
    content = filled(part.below)
    own = [x for x in part.below if content and content[0].number <= x.number <= content[-1].number]
    if aside := next((line for line in own if isinstance(line, Aside)), None):
        after = next(line for line in content if line.number > aside.number)
        raise _unlabelled(after)
    return _alternatives("\n".join(line.text for line in own), part)


def _alternatives(text: str, part: _Part) -> list[str]:
    """A line that is just "or", or "or" and a list, starts another result that is right."""
    return _OR.split(text) if part.role == "result" else [text]


def _inline_cell(part: _Part, skipped: list[int]) -> str:
    """It may go on below, up to a blank line. After a whole value, words are a remark."""
    own = paragraphs([Line(part.line, part.inline), *part.below])[0]
    is_whole = is_value(without_remark(part.inline.strip()))
    while own[1:] and (is_talk(own[-1].text) or (is_whole and is_wordy(own[-1].text, 3))):
        own.pop()
    skipped += _as_remarks(part.below[len(own) - 1 :])
    indent = margin([part.inline])
    if margin(line.text for line in own) < indent:
        return "\n".join([part.inline.strip(), *(line.text for line in own[1:])])
    return "\n".join([line.text[indent:] for line in own])


def _as_remarks(lines: Sequence[Line]) -> list[int]:
    lines = [line for line in filled(lines) if not is_ruler(line.text)]
    for line in lines:
        is_words = is_wordy(line.text, 2) and not SPACED_ARROW.search(line.text)
        is_field = re.match(r"\w+: \S+$", line.text)  # which may be a further argument
        if is_field or not (is_words or is_title(line.text) or is_comment(line.text)):
            raise _unlabelled(line)
    return [line.number for line in lines]


def _unlabelled(line: Line) -> Misfit:
    advice = "put Input: or Output: before it, or # if it is no part of a case"
    return Misfit(line.number, f"this line belongs to no label; {advice}")


def prompted(lines: Sequence[Line]) -> Table | None:
    """A session at a prompt: `>>> f(3)` or `> some text`, with the result below it."""
    content = filled(lines)
    if not content or not _PROMPT.fullmatch(content[0].text):
        return None
    sessions: list[tuple[Row, list[Line]]] = []
    for line in lines:
        if prompt := _PROMPT.fullmatch(line.text):
            sessions.append((Row(line.number, [prompt[1]], ""), []))
        elif sessions:
            sessions[-1][1].append(line)
    for row, below in sessions:
        if len(groups := paragraphs(below)) > 1:
            raise _unlabelled(groups[1][0])
        row.result = "\n".join(line.text for line in filled(below))
    rows = [row for row, _ in sessions]
    return Table(rows, mark=r"^\s*+>") if all(row.result for row in rows) else None
