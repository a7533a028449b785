"""What `diff` prints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from golfcheck.core.errors import plural
from golfcheck.core.outcomes import Verdict, decode
from golfcheck.judge.history.scores import Change, Diff
from golfcheck.judge.results import Result
from golfcheck.report.columns import draw
from golfcheck.report.json_report import Object, caveats, dispute_object, dumps
from golfcheck.report.phrases import convention_text, short_name, signed
from golfcheck.report.screen import PLAIN, Screen, width_of
from golfcheck.report.text import failure_blocks
from golfcheck.report.visible import fenced, first_difference, markdown_text, visible

_CONTEXT = 40  # characters that are kept at each end of a long stretch that did not change
_LONGEST_EDIT = 300  # likewise, of one that did
_SHORTEST_MATCH = 3  # fewer characters agree by chance
_LONGEST_MATCHED = 2000  # matching takes quadratic time or worse
_COLUMNS = ("problem", "before", "after", "change")


@dataclass(frozen=True)
class _Piece:
    """A stretch of one side's source."""

    text: str
    is_edit: bool  # the other side lacks it

    def shortened(self) -> str:
        kept = _LONGEST_EDIT if self.is_edit else _CONTEXT
        if len(self.text) <= 2 * kept + 1:
            return self.text
        return f"{self.text[:kept]}…{self.text[-kept:]}"


def diff_text(diff: Diff, screen: Screen = PLAIN, *, markdown: bool = False) -> str:
    """The bests and the answers that changed, their edits, what fails, and the balance."""
    safe = markdown_text if markdown else visible
    bests = [change for change in diff.changes if change.is_edit]
    answers = diff.answers or ()
    parts = []
    if bests:
        cells = [_best_cells(change, diff) for change in bests]
        parts.append(draw((*_COLUMNS, "best answer"), cells, screen, markdown=markdown))
    if answers:
        cells = list(map(_answer_cells, answers))
        parts.append(draw((*_COLUMNS, "answer"), cells, screen, markdown=markdown))
    for title, edit in _edits([*bests, *answers], screen).items():
        if markdown:
            parts += [f"**{safe(title)}**", fenced(edit, "diff")]
        else:
            parts.append(f"{screen.paragraph(safe(title), 'bold')}\n{edit}")
    for problem in diff.report.problems:
        blocks = failure_blocks(problem, screen)
        parts += map(fenced, blocks) if markdown else blocks
    for result in diff.report.results:
        if result.verdict is Verdict.UNVERIFIED:
            note = f"note: {result.file} is left out, since it is unverified"
            parts.append(screen.paragraph(safe(note)))
    parts.append(screen.paragraph(safe(_balance(diff)), "green" if diff.ok else "red"))
    return "\n\n".join(parts)


def diff_json(diff: Diff) -> str:
    document: Object = {
        "ok": diff.ok,
        "commit": diff.commit,
        "changes": [_change_object(change) for change in diff.changes if change.is_edit],
        "errors": list(map(str, diff.report.errors)),
    }
    if diff.answers is not None:
        document["answers"] = [_change_object(change, "verdict") for change in diff.answers]
    if disputes := {p.name: dispute_object(p.dispute) for p in diff.report.problems if p.dispute}:
        document["disputes"] = disputes
    return dumps(document)


def _change_object(change: Change, *more_keys: str) -> Object:
    def side(result: Result | None) -> Object | None:
        if result is None:
            return None
        return {key: getattr(result, key) for key in ("file", "bytes", "chars", *more_keys)}

    fields: Object = {
        "problem": change.problem,
        "before": side(change.before),
        "after": side(change.after),
        "change": change.growth,
        "doubt": None,
        "convention": {},
    }
    if change.after:
        fields |= caveats(change.after)
    return fields


def _best_cells(change: Change, diff: Diff) -> list[str]:
    if change.after:
        return [*_sizes(change), signed(change.growth) or "new", _name(change.after)]
    if change.problem in diff.disputed:
        return [*_sizes(change), "lost", "disputed"]
    return [*_sizes(change), "lost", "none passes"]


def _answer_cells(change: Change) -> list[str]:
    latest = change.after or change.before
    assert latest
    return [*_sizes(change), _what_changed(change), _name(latest)]


def _what_changed(change: Change) -> str:
    """Bytes count as won or lost only between two versions that pass."""
    if not change.before:
        return "new"
    if not change.after:
        return "gone"
    if change.after.verdict is not Verdict.PASS:
        return ""
    if change.before.verdict is not Verdict.PASS:
        return "fixed"
    return signed(change.growth)


def _sizes(change: Change) -> list[str]:
    return [change.problem, _size(change.before), _size(change.after)]


def _size(side: Result | None) -> str:
    if side is None:
        return "-"
    if side.verdict is Verdict.PASS:
        return str(side.bytes)
    return f"{side.verdict} {side.bytes}"


def _name(result: Result) -> str:
    if convention := convention_text(result):
        return f"{short_name(result)} ({convention})"
    return short_name(result)


def _balance(diff: Diff) -> str:
    growths = [change.growth for change in diff.changes if change.growth]
    won = -sum(growth for growth in growths if growth < 0)
    lost = sum(growth for growth in growths if growth > 0)
    revision = diff.revision
    if not diff.commit.startswith(diff.revision):
        revision += f" ({diff.commit[:7]})"
    parts = [f"Against {revision}: {plural(won, 'byte')} won, {lost:,} lost"]
    settled = [change for change in diff.changes if change.problem not in diff.disputed]
    counts = {
        "newly solved": sum(bool(c.after and not c.before) for c in settled),
        "no longer solved": sum(bool(c.before and not c.after) for c in settled),
        "disputed": len(diff.disputed),
        "unchanged": diff.untouched + sum(not c.is_edit for c in settled),
    }
    parts += [f"{plural(count, 'problem')} {state}" for state, count in counts.items() if count]
    return "; ".join(parts)


def _edits(changes: Sequence[Change], screen: Screen) -> dict[str, str]:
    """Each edit once, by its title."""
    edits = {}
    for change in changes:
        if change.before and change.after:
            title = " -> ".join(dict.fromkeys([change.before.file, change.after.file]))
            edits[title] = "\n".join(_edit(change.before.source, change.after.source, screen))
    return edits


def _edit(before: bytes, after: bytes, screen: Screen) -> Iterator[str]:
    """Both sources, with a mark under each character that the other lacks."""
    old, new = _pieces(decode(before), decode(after))
    for sign, tint, pieces in (("-", "red", old), ("+", "green", new)):
        for text, marks in _marked_lines(pieces, screen.room(len("+ "))):
            yield screen.paint(f"{sign} {text}", tint)
            if marks.strip():
                yield f"  {marks}".rstrip()


def _pieces(old: str, new: str) -> tuple[list[_Piece], list[_Piece]]:
    head = first_difference(old, new)
    tail = first_difference(old[head:][::-1], new[head:][::-1])
    middles = [text[head : len(text) - tail] for text in (old, new)]
    matches = []
    if max(map(len, middles)) <= _LONGEST_MATCHED:
        blocks = SequenceMatcher(None, middles[0], middles[1], autojunk=False).get_matching_blocks()
        matches = [block for block in blocks if block.size >= _SHORTEST_MATCH]

    def cut(text: str, side: int) -> list[_Piece]:
        """`side` is the text's place in a match."""
        shared = [(head + match[side], match.size) for match in matches]
        pieces = []
        at = 0
        for start, size in [(0, head), *shared, (len(text) - tail, tail)]:
            pieces.append(_Piece(text[at:start], is_edit=True))
            at = start + size
            pieces.append(_Piece(text[start:at], is_edit=False))
        return pieces

    return cut(old, 0), cut(new, 1)


def _marked_lines(pieces: Sequence[_Piece], room: int) -> Iterator[tuple[str, str]]:
    """Lines short enough that no terminal wraps them away from their marks."""
    text = marks = ""
    for piece in pieces:
        mark = "^" if piece.is_edit else " "
        for char in piece.shortened():
            shown = visible(char.replace("\n", "↵"))
            width = width_of(shown)
            if len(marks) + width > room:
                yield text, marks
                text = marks = ""
            text += shown
            marks += mark * width
            if char == "\n":
                yield text, marks
                text = marks = ""
    if text:
        yield text, marks
