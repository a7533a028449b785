"""The layout with inputs under headings that say whether they are true or false."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfcheck.reading.blocks.columns import series, without_remark
from golfcheck.reading.blocks.english import is_sentence, is_talk, is_title, one_of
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
    masked,
    paragraphs,
    unmarked,
)
from golfcheck.reading.blocks.rows import Misfit, Row, Table
from golfcheck.reading.blocks.values import is_value

_TRUE = one_of("truthy true valid ^yes$ positive_(?:test|case)s? accepted matching")
_FALSE = one_of(
    "false?y false invalid not_valid ^no$ negative_(?:test|case)s? rejected non-?matching"
)
_TRUTH = re.compile(rf"(?<![\w-])(?:(?P<false>{_FALSE})|{_TRUE})(?![\w-])")
_NEEDS_NO_COLON = re.compile(
    r"(?:truthy|false?y|true|false)(?: [a-z/-]++){0,3}(?: \(.*\))?"
    r"|.* (?:truthy|false?y)(?: \w++)?\.?"
    r"|\w++ (?:test ?)?(?:cases|inputs|examples)|(?:in)?valid(?: [a-z]++){0,2}"
)
_NEGATED = re.compile(r"(?:not |non[- ]?)(.+)")
_OWN_RESULT = re.compile(r"(?i)\s(?:true|false|truthy|false?y)$")
_WORDS = re.compile(r"\w++(?:, \w++){4,}+")
_BETWEEN_ITEMS = r" ?,\s*+|\s++"


class Heading(NamedTuple):
    truth: bool
    inputs: str = ""  # that follow on its own line


def truth_heading(text: str) -> Heading | None:
    """Such as `Truthy:`, or `These should return false:`."""
    if not _TRUTH.search(text.lower().replace(":", "\n").split("\n")[0].rstrip("* ")):
        return None
    title, colon, rest = unmarked(text.lstrip("/ ")).partition(":")
    words = title.lower().replace("`", "").strip()
    truths = {not found["false"] for found in _TRUTH.finditer(words)}
    is_marked = colon or text.strip() != title or _NEEDS_NO_COLON.fullmatch(words)
    if len(truths) != 1 or not (is_marked and is_wordy(title)) or re.search(ARROW, text):
        return None
    return None if is_talk(rest) else Heading(truths.pop(), rest.strip())


def truth_headings(lines: Sequence[Line]) -> dict[int, Heading]:
    """By the number of their line. A pair such as `Happy:` and `Not happy:` counts too."""
    found = {x.number: heading for x in lines if (heading := truth_heading(x.text))}
    titles = {
        unmarked(x.text).lower().rstrip(":"): x.number for x in lines if x.text[1:2].isalpha()
    }
    for title, number in titles.items() if not found else ():
        if (negated := _NEGATED.fullmatch(title)) and negated[1] in titles:
            found |= {titles[negated[1]]: Heading(True), number: Heading(False)}
    return found


def by_truth(lines: Sequence[Line]) -> Table | None:
    headings, table = truth_headings(lines), Table([])
    if not headings:
        return None
    found: list[tuple[Line, list[Line]]] = []
    for line in lines:
        if line.number in headings:
            found.append((line, [Line(line.number, headings[line.number].inputs)]))
        elif found:
            found[-1][1].append(line)
        elif not (line.is_blank or is_ruler(line.text)):
            if not (is_wordy(line.text, 2) or is_comment(line.text)):
                return None
            table.skipped.append(line.number)
    # A sentence with no inputs under it only speaks of truth.
    found = [(title, own) for title, own in found if filled(own) or not is_sentence(title.text)]
    groups = [(headings[x.number].truth, paragraphs(_without_underline(own))) for x, own in found]
    if not _are_inputs(groups, [title for title, _ in found]):
        return None
    if len({truth for truth, _ in groups}) == 1:
        _check_unbroken([line for _, own in found for line in own])
    are_grids = _are_grids([paragraph for _, own in groups for paragraph in own], len(groups))
    are_runs = all(_is_one_run([line.text for p in own for line in p]) for _, own in groups)
    for truth, own in groups:
        for paragraph in own:
            inputs = _inputs(paragraph, are_grids, are_runs, table.skipped)
            table.rows += (Row(number, [cell], str(truth)) for number, cell in inputs)
    return table if table.rows else None


def _are_inputs(groups: Sequence[tuple[bool, list[list[Line]]]], titles: Sequence[Line]) -> bool:
    """Headings may also just sort cases that have their own results."""
    texts = [masked(line.text) for _, own in groups for paragraph in own for line in paragraph]
    with_results = sum(bool(SPACED_ARROW.search(t) or _OWN_RESULT.search(t)) for t in texts)
    is_explicit = any(re.search("(?i)truthy|false?y", title.text) for title in titles)
    has_both = len({truth for truth, _ in groups}) >= (1 if is_explicit else 2)
    return has_both and all(own for _, own in groups) and 2 * with_results <= len(texts)


def _check_unbroken(lines: Sequence[Line]) -> None:
    """With one heading only, prose among the inputs may be the other heading in other words."""
    content = filled(lines)
    for line in lines:
        if isinstance(line, Aside) and content[0] < line < content[-1]:
            raise Misfit(line.number, 'this may head other cases; write "Truthy:" or "Falsy:"')


def _without_underline(lines: list[Line]) -> list[Line]:
    if lines[1:] and not lines[0].text and re.fullmatch(r"\s*+(?:-{3,}|={3,})", lines[1].text):
        return lines[2:]
    return lines


def _are_grids(groups: Sequence[Sequence[Line]], headings: int) -> bool:
    """Whether blank lines set the inputs apart, and not just groups of them."""
    tall = [group for group in groups if group[1:]]
    if len(groups) <= headings or 2 * len(tall) < len(groups):
        return False
    texts = [without_remark(line.text.strip()) for group in groups for line in group]
    if all(is_value(text) or (text[:1] in '["' and is_value(f"[{text}]")) for text in texts):
        return all(re.fullmatch("[01]+", text) for text in texts)
    if all(map(_is_even, tall)) or len(groups) >= 3 * headings:
        return True
    advice = "remove the blank lines if each line is an input, or write Input: and Output: for each"
    raise Misfit(tall[0][0].number, f"these lines may be one input or several; {advice}")


def _is_even(group: Sequence[Line]) -> bool:
    """Whether the lines have one width, in characters or in cells."""
    cells = {len(line.text.split()) for line in group}
    return len({len(line.text) for line in group}) == 1 or (len(cells) == 1 and cells != {1})


def _is_one_run(texts: Sequence[str]) -> bool:
    """Whether a section is one long list of inputs, as in `1, 2, 4, 8`."""
    if not all(text.endswith(",") for text in texts[:-1]):
        return False
    run = " ".join(texts).rstrip(",.… ")
    items = series([run], _BETWEEN_ITEMS)
    return bool(items and len(items[0]) > 2) or bool(_WORDS.fullmatch(run))


def _inputs(
    lines: Sequence[Line], is_grid: bool, is_run: bool, skipped: list[int]
) -> Iterator[tuple[int, str]]:
    if is_grid:
        yield lines[0].number, "\n".join(line.text for line in lines)
        return
    for number, text in lines:
        if is_run:
            items = cut(text.strip().rstrip(",.… "), _BETWEEN_ITEMS)
            yield from ((number, item) for item in items)
        elif is_comment(text) or (is_title(text) and is_wordy(text, 2)) or text.strip() == "...":
            skipped.append(number)
        else:
            yield number, text.strip()
