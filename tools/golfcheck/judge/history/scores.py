"""Earlier answers, judged by today's cases, so that one that was short but wrong sets no record."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from pathlib import PurePosixPath

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.judge.history.git import History, Snapshot, Version
from golfcheck.judge.results import Report, Result
from golfcheck.judge.scheduling.schedule import Event, verify
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.targets import Answer, Selection
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.score import Count, score
from golfcheck.rules.languages.table import language_of

_AS_DECLARED = Options()  # nothing over what the case file gives an answer


@dataclass(frozen=True)
class Milestone:
    """A commit that changed a best count. It has no size if it left no answer that passes."""

    commit: str
    date: str
    size: int | None


Milestones = dict[str, list[Milestone]]  # by language


@dataclass(frozen=True)
class Change:
    """A problem's best answer, or one answer, at a revision and in the work tree."""

    problem: str
    before: Result | None
    after: Result | None

    @property
    def growth(self) -> int | None:
        if self.before and self.after:
            return self.after.bytes - self.before.bytes
        return None

    @property
    def is_worse(self) -> bool:
        return bool(self.before) and (self.growth is None or self.growth > 0)

    @property
    def is_edit(self) -> bool:
        """Whether the code differs, and not only its file's name."""
        if self.before and self.after:
            return self.before.source != self.after.source
        return bool(self.before or self.after)


@dataclass(frozen=True)
class Diff:
    """The problems whose answers differ from a revision's, with today's report on them."""

    revision: str
    commit: str
    changes: tuple[Change, ...]  # of the bests
    untouched: int
    report: Report
    answers: tuple[Change, ...] | None = None  # each that changed, if that was asked for

    @property
    def disputed(self) -> set[str]:
        return {problem.name for problem in self.report.problems if problem.dispute}

    @property
    def ok(self) -> bool:
        """No best is worse. That cannot be told where a reference fails, or answers differ."""
        sound = all(result.ok for result in self.report.results if result.role == "reference")
        if not sound or self.report.errors or self.disputed:
            return False
        return not any(change.is_worse for change in self.changes)


@dataclass(frozen=True)
class _Field:
    """The answers in one language to one problem, as a commit left them."""

    problem: str
    language: str
    snapshot: Snapshot
    answers: list[Version]


class EarlierScores:
    """It judges no version twice, and none that could not be a best."""

    def __init__(self, layout: Layout, settings: Settings, tell: Callable[[Event], None]) -> None:
        self.layout = layout
        self.settings = settings
        self.tell = tell
        self.history = History(layout)
        self.errors: list[GolfcheckError] = []
        self._results: dict[Version, Result | None] = {}
        self._count = cache(self._count_by_extension)

    def diff(self, revision: str, *, each_answer: bool = False) -> Diff:
        """Each problem's best answer now, against that at a revision."""
        commit = self.history.commit(revision)
        then = _by_problem(self.history.answers_at(commit))
        now = {problem: self._present(problem) for problem in self.layout.case_files}
        # Since the cases are today's on both sides, the same files would only give the same best.
        touched = {name: own for name, own in now.items() if own != then.get(name, set())}
        report = self._verify(touched, earlier=False)
        judged = [problem.name for problem in report.problems]
        before = [
            {self._under_new_name(old, now[problem]) for old in then.get(problem, ())}
            for problem in judged
        ]
        after = [now[problem] for problem in judged]
        changes = tuple(map(Change, judged, self._bests(before), self._bests(after)))
        answers = None
        if each_answer:
            answers = tuple(self._edits(before, after))
        gone = [
            f"the answers to {problem} are left out, since there is no cases/{problem}.yaml"
            for problem in then
            if problem not in now
        ]
        report = replace(report, warnings=(*report.warnings, *gone), errors=tuple(self.errors))
        return Diff(revision, commit, changes, len(now) - len(touched), report, answers)

    def milestones(
        self, report: Report, by: str = "bytes", languages: Collection[str] = ()
    ) -> dict[str, Milestones]:
        """How each language's best count came about, for each problem in today's report."""
        self._learn(report)
        snapshots = self.history.snapshots(problem.name for problem in report.problems)
        fields = [field for each in snapshots.items() for field in self._fields(*each)]
        if languages:
            fields = [field for field in fields if field.language in languages]
        bests = self._bests([field.answers for field in fields], by)
        milestones: dict[str, Milestones] = {problem: {} for problem in snapshots}
        last_sizes: dict[tuple[str, str], int | None] = {}
        for field, best in zip(fields, bests, strict=True):
            size = getattr(best, by) if best else None
            if size != last_sizes.get((field.problem, field.language)):
                last_sizes[field.problem, field.language] = size
                milestone = Milestone(field.snapshot.commit, field.snapshot.date, size)
                milestones[field.problem].setdefault(field.language, []).append(milestone)
        return milestones

    def earlier_scores(self, present: Result, options: Options) -> list[int]:
        """The sizes that a verified answer had before, while it was right."""
        today = _version_of(present)
        self._results[today] = present
        versions = [replace(today, source=old) for old in self.history.contents(present.file)]
        self._judge(versions, options)
        results = filter(None, map(self._verified, (*versions, today)))
        sizes = [size for size, _ in groupby(result.bytes for result in results)]
        return sizes[:-1]

    def _fields(self, problem: str, snapshots: Iterable[Snapshot]) -> Iterator[_Field]:
        by_language: dict[str, list[Version]] = {}
        for snapshot in snapshots:
            # A language stays when its last answer goes.
            by_language = {language: [] for language in by_language}
            for version in snapshot.answers:
                by_language.setdefault(self._count(version).language, []).append(version)
            for language, answers in by_language.items():
                yield _Field(problem, language, snapshot, answers)

    def _edits(self, before: list[set[Version]], after: list[set[Version]]) -> Iterator[Change]:
        """Each file that differs, whatever its verdicts. The two lists have a set for a problem."""
        self._judge([v for old, new in zip(before, after, strict=True) for v in old - new])
        for old, new in zip(before, after, strict=True):
            was = {version.file: self._results[version] for version in old - new}
            now = {version.file: self._results[version] for version in new - old}
            for file in sorted(was | now):
                either = was.get(file) or now.get(file)
                if either:
                    yield Change(either.problem, was.get(file), now.get(file))

    def _present(self, problem: str) -> set[Version]:
        files = self.layout.files(problem, "golf")
        return {Version(problem, file, self.layout.source(file)) for file in files}

    def _under_new_name(self, old: Version, present: Collection[Version]) -> Version:
        """An answer that was only renamed needs the options that the case file now gives it."""
        if any(version.file == old.file for version in present):
            return old
        suffix = PurePosixPath(old.file).suffix
        same = [v for v in present if v.source == old.source and v.file.endswith(suffix)]
        return next((v for v in same if self._verified(v)), old)

    def _bests(
        self, fields: Sequence[Collection[Version]], by: str = "bytes"
    ) -> list[Result | None]:
        """The best of each field. The shortest is judged, and the next only if that one fails."""

        def leader(field: Collection[Version]) -> Version | None:
            running = [v for v in field if v not in self._results or self._verified(v)]
            return min(running, key=place, default=None)

        def place(version: Version) -> tuple[int, str]:
            counted = self._results.get(version) or self._count(version)
            return getattr(counted, by), version.file

        while True:
            leaders = list(map(leader, fields))
            unjudged = [version for version in leaders if version and version not in self._results]
            if not unjudged:
                return list(map(self._verified, leaders))
            self._judge(unjudged)

    def _verified(self, version: Version | None) -> Result | None:
        result = version and self._results.get(version)
        if result and result.competes:
            return result
        return None

    def _judge(self, versions: Iterable[Version], options: Options = _AS_DECLARED) -> None:
        """All in one run, so that the cases are read and the references run only once."""
        waiting = _by_problem(version for version in versions if version not in self._results)
        if waiting:
            self._verify(waiting, options, earlier=True)

    def _verify(
        self,
        versions: Mapping[str, set[Version]],
        options: Options = _AS_DECLARED,
        *,
        earlier: bool,
    ) -> Report:
        selections = []
        for problem, own in versions.items():
            answers = tuple(Answer(v.file, v.source, options) for v in sorted(own))
            selections.append(Selection(problem, answers, earlier=earlier))
            # Those of a problem that cannot be judged get no result, and are not tried again.
            self._results |= dict.fromkeys(own)
        report = verify(self.layout, selections, self.settings, self.tell)
        self.errors += report.errors
        self._learn(report)
        return report

    def _learn(self, report: Report) -> None:
        # A pass on any one interpreter comes last and so stands, as it does in the table.
        for result in sorted(report.results, key=lambda result: result.competes):
            self._results[_version_of(result)] = result

    def _count_by_extension(self, version: Version) -> Count:
        language = language_of(version.file, known=self.layout.languages)
        return score(version.file, version.source, language)


def _by_problem(versions: Iterable[Version]) -> dict[str, set[Version]]:
    grouped: dict[str, set[Version]] = {}
    for version in versions:
        grouped.setdefault(version.problem, set()).add(version)
    return grouped


def _version_of(result: Result) -> Version:
    return Version(result.problem, result.file, result.source)
