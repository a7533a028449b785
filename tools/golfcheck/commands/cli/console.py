"""Results go to stdout. Progress, warnings and errors go to stderr."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import NoReturn, TextIO

import click

from golfcheck.core.errors import GolfcheckError
from golfcheck.judge.results import ProblemReport, Progress, Report
from golfcheck.reading.account import Account, Approve
from golfcheck.report.readings import reading_text
from golfcheck.report.screen import USUAL_WIDTH, Screen, folded
from golfcheck.report.text import failure_blocks, opening
from golfcheck.report.visible import visible

# In seconds. A quick run shows no progress at all.
_FIRST_DRAW = 0.3
_REDRAW_EVERY = 0.1
_FIRST_LOG = 1.0
_LOG_EVERY = 5.0
_FIRST_ESTIMATE = 0.2  # any sooner, the time left would be mostly start-up

_BAR = 24  # characters
_LARGEST_IN_A_UNIT = 100  # more seconds are shown as minutes, and more minutes as hours


def screen() -> Screen:
    """What stdout is. COLUMNS gives a width even to a pipe."""
    wants_colour = bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and not _is_dumb())
    return Screen(wants_colour and not os.environ.get("NO_COLOR"), _width_of(sys.stdout))


def error_screen() -> Screen:
    """What stderr is. A log gets whole messages, so that they can be searched for."""
    if sys.stderr.isatty():
        return Screen(width=_width_of(sys.stderr))
    return Screen(width=None)


def _width_of(stream: TextIO) -> int | None:
    columns = os.environ.get("COLUMNS", "")
    if columns.isdecimal() and int(columns):
        return int(columns)
    if not stream.isatty():
        return None
    return os.get_terminal_size(stream.fileno()).columns or USUAL_WIDTH


def _is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"


def say(text: str) -> None:
    """Print results, which the report has made safe."""
    print(text, flush=True)


def inform(message: object) -> None:
    print(error_screen().paragraph(visible(str(message))), file=sys.stderr, flush=True)


def complain(error: object) -> None:
    inform(f"error: {error}")


def warn(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        inform(f"warning: {warning}")


class StatusLine:
    """A line that a terminal shows over and over. Elsewhere it is left out, or is logged."""

    def __init__(self) -> None:
        self.live = sys.stderr.isatty() and not _is_dumb()
        if self.live:
            self._next = time.monotonic() + _FIRST_DRAW
        else:
            self._next = time.monotonic() + _FIRST_LOG
        self._drawn = False
        self._began: dict[str | None, float] = {None: time.monotonic()}

    def show(self, text: str, *, log: bool = False) -> None:
        """`log` asks for a line now and then even where stderr is no terminal."""
        now = time.monotonic()
        if now < self._next:
            return
        if self.live:
            line = next(folded(visible(text), error_screen().room(1)))
            print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
            self._drawn = True
            self._next = now + _REDRAW_EVERY
        elif log:
            print(text, file=sys.stderr, flush=True)
            self._next = now + _LOG_EVERY

    def progress(self, step: Progress) -> None:
        elapsed = time.monotonic() - self._began.setdefault(step.problem, time.monotonic())
        share = step.done / step.total
        bar = ("#" * int(_BAR * share)).ljust(_BAR, ".")
        what = "problems"
        if step.problem:
            what = f"inputs of {visible(step.problem)}"
        left = ""
        if share and elapsed > _FIRST_ESTIMATE:
            left = f", {_duration(elapsed / share - elapsed)} left"
        self.show(f"[{bar}] {step.done:,} of {step.total:,} {what}{left}", log=bool(step.problem))

    def clear(self) -> None:
        if self._drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            self._drawn = False


def _duration(seconds: float) -> str:
    if seconds < _LARGEST_IN_A_UNIT:
        return f"{seconds:.0f} s"
    minutes = seconds / 60
    if minutes < _LARGEST_IN_A_UNIT:
        return f"{minutes:.0f} min"
    return f"{minutes / 60:.1f} h"


@contextmanager
def working() -> Iterator[StatusLine]:
    """For while hooks may run: what they print must not land among the results."""
    status = StatusLine()
    try:
        with redirect_stdout(sys.stderr):
            yield status
    finally:
        status.clear()


@contextmanager
def progress(
    *, show_failures: bool = False, show_reading: bool = True
) -> Iterator[Callable[[object], None]]:
    """Something to tell of a run's events, which draws a bar and shows failures as they happen."""
    shown_on = screen()
    blocks_of = failure_blocks
    if show_reading:
        blocks_of = opening
    stdout = sys.stdout  # which `working` replaces
    with working() as status:

        def on_event(event: object) -> None:
            if isinstance(event, Progress):
                status.progress(event)
            elif isinstance(event, ProblemReport) and show_failures:
                for block in blocks_of(event, shown_on):
                    status.clear()
                    print(block, end="\n\n", file=stdout, flush=True)

        yield on_event


def approver() -> Approve:
    """What shows a reading before its cases are stored, and asks about one that is in doubt."""
    shown_on = screen()
    stdout = sys.stdout  # which `working` replaces

    def approve(summary: str, account: Account | None) -> None:
        print(reading_text(summary, account, shown_on), file=stdout, flush=True)
        if not (account and account.is_in_doubt):
            return
        can_ask = sys.stdin.isatty() and stdout.isatty()
        if not (can_ask and click.confirm("Store these cases?", err=True)):
            raise GolfcheckError(
                "nothing was stored, since the reading is a guess that no solution confirms; "
                "if it is right, add --accept, and otherwise choose its lines with --lines"
            )

    return approve


def finish(report: Report, *, ok: bool | None = None) -> NoReturn:
    """Name what could not be judged, last so that it is seen, and exit."""
    for error in report.errors:
        complain(error)
    if report.errors:
        sys.exit(2)
    if ok is None:
        ok = report.ok
    sys.exit(0 if ok else 1)
