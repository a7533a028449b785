"""Lines without what only sets them out on the page: bullets, dividers, and breaks in a value."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from golfcheck.reading.blocks.english import NUMBERED_TITLE, label_of, look_of
from golfcheck.reading.blocks.lines import ARROW, Line, Look, filled, joined, text_of
from golfcheck.reading.blocks.values import ends_a_list

_BULLETS = (
    re.compile(r"\s*+>(?: |$)"),
    re.compile(rf"\s*+[-*+] ++(?=\S)(?!{ARROW})"),
    re.compile(r"(?i)input (?=.*\soutput )"),
    re.compile(rf"{NUMBERED_TITLE}\s++(?=\S)"),
    re.compile(rf"\s*+#?\d++[.):] ++(?=\S.*?(?:{ARROW}| output\b))"),
)
_TALL_TEXT = re.compile(rf'( *+|.*(?:{ARROW}|[:=]) *+)"(\s*+[^"]++)"($|[ ,].*)')
_DIVIDER = re.compile(r"<?([-=_.~─]) ?(?:\1 ?){2,}+>?")
_SURE_BULLET = re.compile(r"\s*+[•◦] ++(?=\S)")
_BULLETED_SHARE = 0.7  # of the lines. Fewer may well start with a sign of their own


def tidied(lines: Sequence[Line]) -> list[Line]:
    plain = _without_dividers(_without_bullets(lines))
    return list(_with_whole_values(plain))


def _without_bullets(lines: Sequence[Line]) -> Sequence[Line]:
    """Lines without the marks of a list or a quotation, if nearly all have one."""
    lines = [_without(_SURE_BULLET, line) for line in lines]
    for bullet in _BULLETS:
        items = [x for x in filled(lines) if not x.is_prose or bullet.match(x.text)]
        count = sum(bool(bullet.match(line.text)) for line in items if line.look is not Look.RULER)
        if count > max(1, _BULLETED_SHARE * len(items)):
            lines = [_without(bullet, line) for line in lines]
    return lines


def _without(bullet: re.Pattern[str], line: Line) -> Line:
    found = bullet.match(line.text)
    if not found:
        return line
    text = line.text[found.end() :]
    return Line(line.number, text, look_of(text))


def _without_dividers(lines: Sequence[Line]) -> list[Line]:
    """A ruler that comes again and again, and never fits a line beside it, only parts the cases."""
    texts = ["", *(line.text for line in lines), ""]
    counts = Counter(filter(_DIVIDER.fullmatch, texts))
    for before, text, after in zip(texts, texts[1:], texts[2:], strict=False):
        if counts[text] and (len(text) in (len(before), len(after)) or label_of(before)):
            counts[text] = 0
    return [Line(x.number, "", Look.BLANK) if counts[x.text] > 1 else x for x in lines]


def _with_whole_values(lines: Sequence[Line]) -> Iterator[Line]:
    """A list or a quoted text that runs over several lines is put on one."""
    run: list[Line] = []
    depth = 0
    for line in _with_whole_texts(lines):
        run.append(line)
        depth += line.text.count("[") - line.text.count("]")
        if depth > 0 and not line.is_blank:
            continue
        if len(run) > 1 and depth == 0 and ends_a_list(run[0].text, joined(run).text):
            run = [joined(run)]
        yield from run
        run = []
        depth = 0
    yield from run


def _with_whole_texts(lines: Sequence[Line]) -> Iterator[Line]:
    """Such a text opens a cell on one line, and is closed on the next line that has a quote."""
    quoting = [place for place, line in enumerate(lines) if line.text.count('"') % 2]
    done = 0
    for first, last in zip(quoting[::2], quoting[1::2], strict=False):
        found = _TALL_TEXT.fullmatch(text_of(lines[first : last + 1]))
        if found:
            yield from lines[done:first]
            before, text, after = found.groups()
            hanging = "\n" + " " * (len(before) + 1)
            if text.count(hanging) == text.count("\n"):
                text = text.replace(hanging, "\n")
            whole = joined(lines[first : last + 1])
            yield replace(whole, text=before + json.dumps(text, ensure_ascii=False) + after)
            done = last + 1
    yield from lines[done:]
