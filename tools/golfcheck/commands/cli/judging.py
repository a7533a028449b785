"""What the commands that judge have in common."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from golfcheck.commands.cli.console import complain, screen, working
from golfcheck.judge.results import ProblemReport, Progress, Report
from golfcheck.report.text import opening


@contextmanager
def progress(*, show_failures: bool = False) -> Iterator[Callable[[object], None]]:
    """Something to tell of a run's events, which draws a bar and shows failures as they happen."""
    shown_on, stdout = screen(), sys.stdout
    with working() as status:

        def on_event(event: object) -> None:
            if isinstance(event, Progress):
                status.progress(event)
            elif isinstance(event, ProblemReport) and show_failures:
                for block in opening(event, shown_on):
                    status.clear()
                    print(block, end="\n\n", file=stdout, flush=True)

        yield on_event


def finish(report: Report, *, ok: bool | None = None) -> NoReturn:
    """Name what could not be judged, last so that it is seen, and exit."""
    for error in report.errors:
        complain(error)
    if report.errors:
        sys.exit(2)
    sys.exit(0 if (report.ok if ok is None else ok) else 1)
