"""How a pasted text was read. A guess is shown beside its source, so that it can be checked."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED
from golfcheck.reading.account import Account, LeftOut
from golfcheck.report.excerpts import Excerpt
from golfcheck.report.screen import PLAIN, Screen, folded, width_of
from golfcheck.report.visible import joined, visible

_AT_EACH_END = 4  # cases, or lines that are left out
_WIDTH_OF_A_PIPE = 110
_GAP = "  "

Item = TypeVar("Item")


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
    rows += (_case_row(*pair) if pair else ("...", "", "") for pair in _ends(pairs))
    rows += (_left_out_row(item) if item else ("...", "", "") for item in _most_telling(account))
    digits = max(len(line) for line, _, _ in rows)
    room = screen.room(digits + 3 * len(_GAP), _WIDTH_OF_A_PIPE)
    width = min(room // 2, max(width_of(source[:room]) for _, source, _ in rows))
    for line, source, meaning in rows:
        source = _fitted(source, width)
        source += " " * (width - width_of(source))
        yield _GAP.join(["", line.rjust(digits), source, _fitted(meaning, room - width)]).rstrip()


def _ends(items: Sequence[Item]) -> list[Item | None]:
    """None stands for those in the middle."""
    if len(items) <= 2 * _AT_EACH_END + 1:
        return list(items)
    return [*items[:_AT_EACH_END], None, *items[-_AT_EACH_END:]]


def _most_telling(account: Account) -> list[LeftOut | None]:
    """Many remarks must not hide a case that was lost."""
    lost = [item for item in account.left_out if item.looks_like_a_case]
    others = [item for item in account.left_out if not item.looks_like_a_case]
    return [*_ends(lost), *_ends(others)]


def _case_row(source: str, case: Case) -> tuple[str, str, str]:
    given = ", ".join(Excerpt.of(value).line() for value in case.input)
    result = "" if case.expected is UNSTATED else Excerpt.of(case.expected).line()
    return str(case.line), _safe(source), joined(" -> ", given, result)


def _left_out_row(item: LeftOut) -> tuple[str, str, str]:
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
