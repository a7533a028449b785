"""How a pasted text was read. A guess is shown beside its source, so that it can be checked."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED
from golfcheck.reading.account import Account, LeftOut
from golfcheck.report.excerpts import shown
from golfcheck.report.screen import PLAIN, Screen, folded, width_of
from golfcheck.report.visible import joined, visible

_AT_EACH_END = 4  # cases, or lines that are left out
_WIDTH_OF_A_PIPE = 110
_GAP = "  "

Item = TypeVar("Item")
_Row = tuple[str, str, str]  # a line's number, its text, and what it was read as


def reading_text(summary: str, account: Account | None, screen: Screen = PLAIN) -> str:
    """Only a pasted text has an account."""
    lines = [screen.paragraph(visible(summary), "dim")]
    if account and account.is_guessed:
        tint = "yellow" if account.is_in_doubt else "dim"
        lines.append(screen.paragraph(visible(_standing(account)), tint))
        lines += _table(account, screen)
    elif account:
        lines.append(screen.paragraph("The reading is exact.", "dim"))
    return "\n".join(lines)


def _standing(account: Account) -> str:
    text = "The reading is guessed"
    if account.confirmed_by:
        text += f", and confirmed by {account.confirmed_by}"
    text += f". It assumes that {', and that '.join(account.guesses)}."
    if account.lost_cases:
        text += " Lines that look like cases are left out; --lines chooses which are read."
    return text


def _table(account: Account, screen: Screen) -> Iterator[str]:
    pairs = list(zip(account.sources, account.cases, strict=True))
    rows = [("line", "source", "read as")]
    rows += _ends(pairs, _case_row)
    # Each kind has its own ends, since many remarks must not hide a case that was lost.
    rows += _ends([item for item in account.left_out if item.looks_like_a_case], _left_out_row)
    rows += _ends([item for item in account.left_out if not item.looks_like_a_case], _left_out_row)
    digits = max(len(line) for line, _, _ in rows)
    room = screen.room(digits + 3 * len(_GAP), _WIDTH_OF_A_PIPE)
    width = min(room // 2, max(width_of(source[:room]) for _, source, _ in rows))
    for line, source, meaning in rows:
        source = _fitted(source, width)
        source += " " * (width - width_of(source))
        yield _GAP.join(["", line.rjust(digits), source, _fitted(meaning, room - width)]).rstrip()


def _ends(items: Sequence[Item], row_of: Callable[[Item], _Row]) -> list[_Row]:
    """The rows of the first few and the last few."""
    if len(items) <= 2 * _AT_EACH_END + 1:
        return list(map(row_of, items))
    first = map(row_of, items[:_AT_EACH_END])
    last = map(row_of, items[-_AT_EACH_END:])
    return [*first, ("...", "", ""), *last]


def _case_row(pair: tuple[str, Case]) -> _Row:
    source, case = pair
    given = ", ".join(map(shown, case.input))
    result = "" if case.expected is UNSTATED else shown(case.expected)
    return str(case.line), _safe(source), joined(" -> ", given, result)


def _left_out_row(item: LeftOut) -> _Row:
    why = item.why
    if item.looks_like_a_case and not why:
        why = "it may be a case"
    return str(item.line), _safe(item.text), _safe(joined(": ", "left out", why))


def _safe(text: str) -> str:
    return visible(text.expandtabs(4))


def _fitted(text: str, room: int) -> str:
    if width_of(text[: room + 1]) <= room:
        return text
    return next(folded(text, room - len("..."))) + "..."
