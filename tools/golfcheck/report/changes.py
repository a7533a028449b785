"""What `diff` prints."""

import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from golfcheck.core.outcomes import Verdict, decode
from golfcheck.judge.history.scores import Change, Diff
from golfcheck.judge.results import Result
from golfcheck.report.columns import draw
from golfcheck.report.json_report import caveats
from golfcheck.report.markdown import fenced, markdown_text
from golfcheck.report.phrases import convention_text, short_name, signed
from golfcheck.report.screen import PLAIN, Screen, width_of
from golfcheck.report.text import failure_blocks
from golfcheck.report.visible import first_difference, plural, visible

_CONTEXT, _LONGEST_EDIT = 40, 300
_SHORTEST_MATCH = 3  # fewer characters agree by chance
_LONGEST_MATCHED = 2000  # matching takes quadratic time or worse

Piece = tuple[str, bool]  # a stretch of source, and whether the other side lacks it


def diff_text(diff: Diff, screen: Screen = PLAIN, *, markdown: bool = False) -> str:
    """The bests and the answers that changed, their edits, what fails, and the balance."""
    safe = markdown_text if markdown else visible
    bests, answers = [change for change in diff.changes if change.is_edit], diff.answers or ()
    tables = {"best answer": map(_best_cells, bests), "answer": map(_answer_cells, answers)}
    parts = [
        draw(("problem", "before", "after", "change", name), rows, screen, markdown=markdown)
        for name, cells in tables.items()
        if (rows := list(cells))
    ]
    edits = {
        (before.file, after.file): (before.source, after.source)
        for change in (*bests, *answers)
        if (before := change.before) and (after := change.after)
    }
    for files, sources in edits.items():
        title, edit = safe(" -> ".join(dict.fromkeys(files))), "\n".join(_edit(*sources, screen))
        if markdown:
            parts += [f"**{title}**", fenced(edit, "diff")]
        else:
            parts.append(f"{screen.paragraph(title, 'bold')}\n{edit}")
    for problem in diff.report.problems:
        parts += [fenced(b) if markdown else b for b in failure_blocks(problem, screen)]
    parts += [
        screen.paragraph(safe(f"note: {result.file} is left out, since it is unverified"))
        for result in diff.report.results
        if result.verdict is Verdict.UNVERIFIED
    ]
    parts.append(screen.paragraph(safe(_balance(diff)), "green" if diff.ok else "red"))
    return "\n\n".join(parts)


def diff_json(diff: Diff) -> str:
    def entry(change: Change, *keys: str) -> dict[str, Any]:
        before, after = (
            side and {key: getattr(side, key) for key in ("file", "bytes", "chars", *keys)}
            for side in (change.before, change.after)
        )
        sizes = {"before": before, "after": after, "change": change.growth}
        qualified = caveats(change.after) if change.after else {"doubt": None, "convention": {}}
        return {"problem": change.problem, **sizes, **qualified}

    document = {
        "ok": diff.ok,
        "commit": diff.commit,
        "changes": [entry(change) for change in diff.changes if change.is_edit],
        "errors": list(map(str, diff.report.errors)),
    }
    if diff.answers is not None:
        document["answers"] = [entry(change, "verdict") for change in diff.answers]
    return json.dumps(document)


def _best_cells(change: Change) -> list[str]:
    if not change.after:
        return [*_sizes(change), "lost", "none passes"]
    return [*_sizes(change), signed(change.growth) or "new", _name(change.after)]


def _answer_cells(change: Change) -> list[str]:
    """Bytes count as won or lost only between two versions that pass."""
    before, after = change.before, change.after
    if before and after:
        both_pass = {before.verdict, after.verdict} == {Verdict.PASS}
        mended = "fixed" if after.verdict is Verdict.PASS else ""
        what = signed(change.growth) if both_pass else mended
    else:
        what = "new" if after else "gone"
    latest = after or before
    assert latest
    return [*_sizes(change), what, _name(latest)]


def _sizes(change: Change) -> list[str]:
    def size(side: Result) -> str:
        return str(side.bytes) if side.verdict is Verdict.PASS else f"{side.verdict} {side.bytes}"

    return [change.problem, *(size(s) if s else "-" for s in (change.before, change.after))]


def _name(result: Result) -> str:
    remarks = "; ".join(filter(None, [convention_text(result), "doubt" if result.doubt else ""]))
    return f"{short_name(result)} ({remarks})" if remarks else short_name(result)


def _balance(diff: Diff) -> str:
    growths = [change.growth or 0 for change in diff.changes]
    won, lost = -sum(g for g in growths if g < 0), sum(g for g in growths if g > 0)
    counts = {
        "newly solved": sum(bool(c.after and not c.before) for c in diff.changes),
        "no longer solved": sum(bool(c.before and not c.after) for c in diff.changes),
        "unchanged": diff.untouched + sum(not c.is_edit for c in diff.changes),
    }
    rest = "".join(f"; {plural(n, 'problem')} {state}" for state, n in counts.items() if n)
    named = "" if diff.commit.startswith(diff.revision) else f" ({diff.commit[:7]})"
    return f"Against {diff.revision}{named}: {plural(won, 'byte')} won, {lost:,} lost{rest}"


def _edit(before: bytes, after: bytes, screen: Screen) -> Iterator[str]:
    """Both sources, with a mark under each character that the other lacks."""
    old, new = _pieces(decode(before), decode(after))
    for sign, tint, pieces in (("-", "red", old), ("+", "green", new)):
        for text, marks in _marked_lines(pieces, screen.room(len("+ "))):
            yield screen.paint(f"{sign} {text}", tint)
            if marks.strip():
                yield f"  {marks}".rstrip()


def _pieces(old: str, new: str) -> tuple[list[Piece], list[Piece]]:
    head = first_difference(old, new)
    tail = first_difference(old[head:][::-1], new[head:][::-1])
    middles = old[head : len(old) - tail], new[head : len(new) - tail]
    matches = []
    if max(map(len, middles)) <= _LONGEST_MATCHED:
        blocks = SequenceMatcher(None, *middles, autojunk=False).get_matching_blocks()
        matches = [block for block in blocks if block.size >= _SHORTEST_MATCH]

    def cut(text: str, side: int) -> list[Piece]:
        pieces, at = [(text[:head], False)], head
        for match in matches:
            start = head + match[side]
            pieces += [(text[at:start], True), (text[start : start + match.size], False)]
            at = start + match.size
        return [*pieces, (text[at : len(text) - tail], True), (text[len(text) - tail :], False)]

    return cut(old, 0), cut(new, 1)


def _marked_lines(pieces: Sequence[Piece], room: int) -> Iterator[tuple[str, str]]:
    """Lines short enough that no terminal wraps them away from their marks."""
    text = marks = ""
    for piece, is_edit in pieces:
        kept = _LONGEST_EDIT if is_edit else _CONTEXT
        for char in piece if len(piece) <= 2 * kept + 1 else f"{piece[:kept]}…{piece[-kept:]}":
            shown = "↵" if char == "\n" else visible(char)
            width = width_of(shown)
            if len(marks) + width > room:
                yield text, marks
                text = marks = ""
            text, marks = text + shown, marks + ("^" if is_edit else " ") * width
            if char == "\n":
                yield text, marks
                text = marks = ""
    if text:
        yield text, marks
