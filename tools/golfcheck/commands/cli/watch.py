"""`golfcheck verify --watch`.

An event from the file system is only a cue to look. What changed is found by comparing the files
with how they last were, so it does not matter how an editor saves, or that a save came mid-run.
"""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NoReturn

import watchfiles

from golfcheck.commands.api.judging import verify_targets
from golfcheck.commands.api.watching import Files, Watched
from golfcheck.commands.cli.console import complain, inform, progress, say, screen, warn
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Report, Result
from golfcheck.problem.workspace.layout import Layout
from golfcheck.report import text
from golfcheck.report.visible import visible
from golfcheck.rules.forms.options import Options

_LOOK_ANYWAY_MS = 1500  # for file systems that send no events
_QUIET_MS = 20  # after the last event; time enough for the steps of one save


def watch(layout: Layout, targets: Sequence[str], settings: Settings, options: Options) -> NoReturn:
    """Judge the targets, and then what each save changes, until Ctrl-C."""
    if "-" in targets[1:] or list(targets) == ["-"]:
        raise GolfcheckError("--watch needs files, since stdin can be read only once")
    session = _Session(layout, targets, settings, options)
    with suppress(KeyboardInterrupt):
        session.begin()
        inform("Watching for changes; Ctrl-C stops.")
        while True:
            folders = session.folders()
            for paths in _events(folders):
                session.refresh()
                if session.folders() != folders or not folders.isdisjoint(paths):
                    break  # a folder that is new, or made anew, is not watched yet
    sys.exit(0)


def _events(folders: set[str]) -> Iterator[set[str]]:
    """The paths that each burst of changes touches. Folders outlast a save by renaming."""
    try:
        for changes in watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_QUIET_MS,
            rust_timeout=_LOOK_ANYWAY_MS,
            yield_on_timeout=True,
        ):
            yield {path for _, path in changes}
    except (OSError, RuntimeError):  # a folder has just gone, or the system is out of watches
        time.sleep(_LOOK_ANYWAY_MS / 1000)
        yield set()


class _Session:
    """The files as they were last judged, and what came of that."""

    def __init__(
        self, layout: Layout, targets: Sequence[str], settings: Settings, options: Options
    ) -> None:
        self.layout = layout
        self.targets = targets
        self.settings = settings
        self.options = options
        self.watched = Watched(layout, targets)
        self.files = self.watched.look()
        self.latest: dict[tuple[str, str | None], Result] = {}  # by file and interpreter
        self.last_pass: dict[tuple[str, str | None], int] = {}
        self.trouble = ""

    def begin(self) -> None:
        report = self._judge(*self.targets)
        if report.problems:
            say(text.summary(report, screen()))
        self._remember(report.results)

    def refresh(self) -> None:
        """Judge what differs from the last look."""
        try:
            files = self.watched.look()
        except GolfcheckError as error:
            if str(error) != self.trouble:
                complain(error)
            self.trouble = str(error)
            return
        self.trouble = ""
        before = self.files
        self.files = files
        nothing = Files({}, {})
        for problem in before | self.files:
            old = before.get(problem, nothing)
            new = files.get(problem, nothing)
            for file in sorted(old.answers.keys() - new.answers.keys()):
                self.latest = {key: r for key, r in self.latest.items() if r.file != file}
                say(visible(f"{time.strftime('%X')} {file}: removed"))
            if new is not nothing and new != old:
                self._follow(problem, old, new)

    def folders(self) -> set[str]:
        return self.watched.folders(self.files.values())

    def _follow(self, problem: str, old: Files, new: Files) -> None:
        afresh = new.basis != old.basis
        changed = [f for f in new.answers if afresh or new.answers[f] != old.answers.get(f)]
        if not (afresh or changed):
            return
        named = [file if file in self.targets else self.watched.path(file) for file in changed]
        report = self._judge(problem, *named, show_reading=afresh)
        results = [result for result in report.results if afresh or result.is_answer]
        passes = dict(self.last_pass)
        self._remember(results)
        for result in results:
            rivals = (r for r in self.latest.values() if r.problem == problem and r.competes)
            best = min((r.bytes for r in rivals if r.file != result.file), default=None)
            last_pass = passes.get((result.file, result.python))
            say(text.watch_line(report.problems[0], result, last_pass, best, screen()))
            for note in text.notes([result]):
                say(visible(f"note: {note}"))

    def _judge(self, *targets: str, show_reading: bool = True) -> Report:
        try:
            with progress(show_failures=True, show_reading=show_reading) as tell:
                layout = self.layout.afresh()
                report = verify_targets(layout, targets, self.settings, self.options, tell)
        except (GolfcheckError, OSError) as error:
            complain(error)
            return Report(())
        warn(report.warnings)
        for fault in report.errors:
            complain(fault)
        return report

    def _remember(self, results: Sequence[Result]) -> None:
        for result in results:
            self.latest[result.file, result.python] = result
            if result.competes:
                self.last_pass[result.file, result.python] = result.bytes
