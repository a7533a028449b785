"""A whole run: what the cache knows is taken from there, and the rest is judged on all cores."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.judge.results import ProblemReport, Progress, Report
from golfcheck.judge.scheduling.reporter import Reporter
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.targets import Selection
from golfcheck.run.runtime import Runtime, check_settings

Event = ProblemReport | Progress | GolfcheckError


def verify(
    layout: Layout,
    selections: Sequence[Selection],
    settings: Settings,
    on_event: Callable[[Event], None] | None = None,
) -> Report:
    """`on_event` hears of each report, error and step as it comes."""
    check_settings(settings)
    tell = on_event or (lambda _: None)
    reports: dict[str, ProblemReport] = {}
    errors: list[GolfcheckError] = []

    def hear(event: Event) -> None:
        tell(event)
        if isinstance(event, ProblemReport):
            reports[event.name] = event
        elif isinstance(event, GolfcheckError):
            errors.append(event)
        if not isinstance(event, Progress):
            tell(Progress(None, len(reports) + len(errors), len(selections)))

    reporter = Reporter(layout, settings)
    waiting = []
    for selection in selections:
        if known := reporter.from_cache(selection):
            hear(known)
        else:
            waiting.append(selection)
    if waiting:
        with closing(_judged(reporter, waiting, hear)) as events:
            for event in events:
                hear(event)
    problems = tuple(reports[s.problem] for s in selections if s.problem in reports)
    warnings = [warning for problem in problems for warning in problem.warnings]
    errors += [result.error for problem in problems for result in problem.results if result.error]
    return Report(problems, tuple(warnings), tuple(sorted(errors, key=str)))


def _judged(
    reporter: Reporter, selections: Sequence[Selection], tell: Callable[[Event], None]
) -> Generator[Event]:
    """Several problems get a process for each core, since threads would share one to load them."""

    @contextmanager
    def at_work(
        cores: AbstractContextManager[Any] | None, tell: Callable[[Event], None]
    ) -> Iterator[Callable[[Selection], Event]]:
        with Runtime(reporter.settings, reporter.layout.private_folders, cores) as runtime:
            runtime.launcher(seed=0)  # it starts while the case file loads
            yield partial(reporter.judged, runtime, tell)

    width = reporter.settings.cores
    if len(selections) > 1 and width > 1:
        from golfcheck.run.processes import spread

        import_module("golfcheck.judge.scheduling.readings")  # once, for them all to share
        yield from spread(at_work, selections, width)
    else:
        with at_work(None, tell) as judged:
            yield from map(judged, selections)
