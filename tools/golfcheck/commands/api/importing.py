"""`import`."""

from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path

from golfcheck.commands.api.workspace import Workspace
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.problem.importing import Imported, import_source
from golfcheck.problem.importing import Saved as Saved
from golfcheck.problem.workspace.layout import FOLDERS, Layout
from golfcheck.reading.importers import find_sources
from golfcheck.reading.importers.draft import Draft, Source, problem_name
from golfcheck.reading.importers.draft import Skipped as Skipped

_WORTH_SPREADING = 8  # sources; fewer are read sooner than processes can start


def import_paths(
    workspace: Workspace, paths: Sequence[Path], name: str | None, header: bool | None
) -> Iterator[Imported]:
    """What comes of each problem that is found, in order."""
    layout = Layout(workspace.root)
    own = [layout.root / folder for folder in FOLDERS]
    sources = [source for path in paths for source in find_sources(path, own, header)]
    if name is not None:
        sources = _renamed(sources, name)
    return _import_all(layout, sources)


def _renamed(sources: Sequence[Source], name: str) -> list[Source]:
    if problem_name(name) != name:
        raise GolfcheckError(f'"{name}" cannot name a problem; use letters, digits, _ and -')
    findings = [finding for source in sources for finding in source()]
    drafts = sum(isinstance(finding, Draft) for finding in findings)
    if drafts > 1:
        raise GolfcheckError(f"--name is for one problem, but there are {drafts:,} here")
    renamed = [replace(f, name=name) if isinstance(f, Draft) else f for f in findings]
    return [lambda: iter(renamed)]


def _import_all(layout: Layout, sources: Sequence[Source]) -> Iterator[Imported]:
    """What comes of each source, in their order, though a contest's are read on all cores."""

    def work(place: int) -> tuple[int, list[Imported]]:
        return place, list(import_source(layout, sources[place]))

    if len(sources) < _WORTH_SPREADING:
        yield from (outcome for source in sources for outcome in import_source(layout, source))
        return
    from golfcheck.run.processes import spread

    early: dict[int, list[Imported]] = {}  # finished before their turn
    places = range(len(sources))
    with closing(spread(lambda *_: nullcontext(work), places, Settings().cores)) as results:
        for place in places:
            while place not in early:
                finished, outcomes = next(results)
                early[finished] = outcomes
            yield from early.pop(place)
