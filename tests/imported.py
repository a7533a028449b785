"""Importing a file into a workspace, for tests."""

import json

from golfcheck.problem.importing import import_source
from golfcheck.problem.workspace.layout import Layout
from golfcheck.reading.importers import find_sources
from golfcheck.reading.importers.draft import Skipped


def run(ws, name, content=None, header=None):
    """Import a file of the workspace, having written it if there is content."""
    if content is not None:
        ws.write(name, content if isinstance(content, str | bytes) else json.dumps(content))
    sources = find_sources(ws.root / name, (), header)
    return [outcome for source in sources for outcome in import_source(Layout(ws.root), source)]


def problem(ws, name="p"):
    return Layout(ws.root).problem(name)


def table(ws, name="p"):
    return [(*case.input, case.expected) for case in problem(ws, name).cases]


def reasons(outcomes):
    return [outcome.why for outcome in outcomes if isinstance(outcome, Skipped)]
