"""A case file as pytest sees it."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import pytest

from golfcheck.commands.api.workspace import Workspace, files_by_problem
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Verdict
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Report
from golfcheck.report.failures import describe, describe_dispute
from golfcheck.report.phrases import is_disputed
from golfcheck.report.visible import visible

_FILES = pytest.StashKey[dict[Path, dict[str, list[str]]]]()  # by workspace, and then by problem


class CaseFile(pytest.File):
    """A problem. Collecting only lists its files; the cases are read when a test runs."""

    @cached_property
    def workspace(self) -> Workspace:
        return Workspace(self.path.parents[1].resolve())

    def collect(self) -> Iterator[pytest.Item]:
        known = self.config.stash.setdefault(_FILES, {})
        root = self.workspace.root
        try:
            if root not in known:
                known[root] = files_by_problem(self.workspace)
        except GolfcheckError as error:
            raise self.CollectError(visible(str(error))) from None
        files = known[root].get(self.path.stem, [])  # an editor's hidden copy has none
        for file in files:
            yield SolutionTest.from_parent(self, name=visible(file), file=file)

    @cached_property
    def report(self) -> Report:
        """The verdicts on all the selected files, from one run, so that references run once."""
        tests = (item for item in self.session.items if isinstance(item, SolutionTest))
        files = [self.workspace.root / test.file for test in tests if test.path == self.path]
        workers = getattr(self.config, "workerinput", {}).get("workercount", 1)  # pytest-xdist's
        settings = Settings(jobs=max(1, Settings().cores // workers))
        try:
            report = self.workspace.verify(*files, settings=settings)
        except GolfcheckError as error:
            return Report((), errors=(error,))
        for warning in report.warnings:
            self.warn(pytest.PytestWarning(visible(warning)))
        return report


class SolutionTest(pytest.Item):
    """One reference or answer."""

    parent: CaseFile

    def __init__(self, *, name: str, parent: CaseFile, file: str) -> None:
        super().__init__(name, parent)
        self.file = file

    def runtest(self) -> None:
        report = self.parent.report
        if not report.problems:
            pytest.fail(visible(str(report.errors[0])), pytrace=False)
        result = next((result for result in report.results if result.file == self.file), None)
        if result is None:
            pytest.fail(f"{self.name} is no longer one of the problem's files", pytrace=False)
        self.user_properties.append(("bytes", result.bytes))
        if result.verdict is Verdict.UNVERIFIED and not result.error:
            reason = visible("; ".join((f"{self.file} is unverified", *result.notes)))
            raise pytest.skip.Exception(reason, _use_item_location=True)
        if not result.ok:
            pytest.fail(describe(result), pytrace=False)
        if is_disputed(report.problems[0], result):
            pytest.fail(describe_dispute(report.problems[0]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
