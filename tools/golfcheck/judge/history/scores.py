"""Earlier answers, judged by today's cases, so that one that was short but wrong sets no record."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, groupby
from pathlib import PurePosixPath

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.judge.history.git import History, Version
from golfcheck.judge.results import Report, Result
from golfcheck.judge.scheduling.schedule import Event, verify
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.targets import Answer, Selection
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.score import Count, score
from golfcheck.rules.languages.table import language_of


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
        return self.after.bytes - self.before.bytes if self.before and self.after else None

    @property
    def is_worse(self) -> bool:
        return bool(self.before) and (self.growth is None or self.growth > 0)

    @property
    def is_edit(self) -> bool:
        """Whether the code differs, and not only its file's name."""
        before, after = (side and side.source for side in (self.before, self.after))
        return before != after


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


class EarlierScores:
    """It judges no version twice, and none that could not be a best."""

    def __init__(self, layout: Layout, settings: Settings, tell: Callable[[Event], None]) -> None:
        self.layout, self.settings, self.tell = layout, settings, tell
        self.history = History(layout)
        self.errors: list[GolfcheckError] = []
        self._results: dict[Version, Result | None] = {}
        self._count = cache(self._count_by_extension)

    def diff(self, revision: str, *, each_answer: bool = False) -> Diff:
        """Each problem's best answer now, against that at a revision."""
        commit = self.history.commit(revision)
        then: dict[str, set[Version]] = {}
        for version in self.history.answers_at(commit):
            then.setdefault(version.problem, set()).add(version)
        now = {problem: self._present(problem) for problem in self.layout.case_files}
        # Since the cases are today's on both sides, the same files would only give the same best.
        touched = [problem for problem in now if now[problem] != then.get(problem, set())]
        report = self._verify({problem: now[problem] for problem in touched}, earlier=False)
        judged = [problem.name for problem in report.problems]
        before = [{self._under_new_name(v, now[p]) for v in then.get(p, ())} for p in judged]
        old, new = self._bests(before), self._bests([now[problem] for problem in judged])
        answers = None
        if each_answer:
            answers = tuple(self._edits(before, [now[problem] for problem in judged]))
        gone = [
            f"the answers to {problem} are left out, since there is no cases/{problem}.yaml"
            for problem in then
            if problem not in now
        ]
        report = replace(report, warnings=(*report.warnings, *gone), errors=tuple(self.errors))
        changes = tuple(map(Change, judged, old, new))
        return Diff(revision, commit, changes, len(now) - len(touched), report, answers)

    def milestones(
        self, report: Report, by: str = "bytes", languages: Collection[str] = ()
    ) -> dict[str, Milestones]:
        """How each language's best count came about, for each problem in today's report."""
        self._learn(report)
        found = self.history.snapshots(problem.name for problem in report.problems)
        steps, fields = [], []
        for problem, snapshots in found.items():
            so_far: dict[str, list[Version]] = {}  # a language stays when its last answer goes
            for snapshot in snapshots:
                so_far = {language: [] for language in so_far}
                for version in snapshot.answers:
                    so_far.setdefault(self._count(version).language, []).append(version)
                for language, field in so_far.items():
                    if not languages or language in languages:
                        steps.append((problem, language, snapshot))
                        fields.append(field)
        milestones: dict[str, Milestones] = {problem: {} for problem in found}
        for (problem, language, snapshot), best in zip(steps, self._bests(fields, by), strict=True):
            size, earlier = (
                getattr(best, by) if best else None,
                milestones[problem].get(language, []),
            )
            if size != (earlier[-1].size if earlier else None):
                milestone = Milestone(snapshot.commit, snapshot.date, size)
                milestones[problem].setdefault(language, []).append(milestone)
        return milestones

    def earlier_scores(self, present: Result, options: Options) -> list[int]:
        """The sizes that a verified answer had before, while it was right."""
        today = _version_of(present)
        self._results[today] = present
        versions = [replace(today, source=old) for old in self.history.contents(present.file)]
        self._judge(versions, options)
        results = filter(None, map(self._verified, (*versions, today)))
        return [size for size, _ in groupby(result.bytes for result in results)][:-1]

    def _edits(self, before: list[set[Version]], after: list[set[Version]]) -> Iterator[Change]:
        """Each file that differs, whatever its verdicts. The two lists have a set for a problem."""
        self._judge([v for old, new in zip(before, after, strict=True) for v in old - new])
        for old, new in zip(before, after, strict=True):
            was = {version.file: self._results[version] for version in old - new}
            now = {version.file: self._results[version] for version in new - old}
            for file in sorted(was | now):
                if either := was.get(file) or now.get(file):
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
            return getattr(self._results.get(version) or self._count(version), by), version.file

        leaders = list(map(leader, fields))
        while unjudged := [v for v in leaders if v and v not in self._results]:
            self._judge(unjudged)
            leaders = list(map(leader, fields))
        return [self._verified(version) if version else None for version in leaders]

    def _verified(self, version: Version) -> Result | None:
        result = self._results.get(version)
        return result if result and result.competes else None

    def _judge(self, versions: Iterable[Version], options: Options | None = None) -> None:
        """All in one run, so that the cases are read and the references run only once."""
        waiting: dict[str, set[Version]] = {}
        for version in versions:
            if version not in self._results:
                waiting.setdefault(version.problem, set()).add(version)
        if waiting:
            self._verify(waiting, options, earlier=True)

    def _verify(
        self, versions: Mapping[str, set[Version]], options: Options | None = None, *, earlier: bool
    ) -> Report:
        def answers_to(problem: str) -> tuple[Answer, ...]:
            ordered = sorted(versions[problem], key=lambda version: (version.file, version.source))
            return tuple(Answer(v.file, v.source, options or Options()) for v in ordered)

        selections = [Selection(name, answers_to(name), earlier=earlier) for name in versions]
        report = verify(self.layout, selections, self.settings, self.tell)
        self.errors += report.errors
        # Those of a problem that could not be judged get no result, and are not tried again.
        self._results |= dict.fromkeys(chain.from_iterable(versions.values()))
        self._learn(report)
        return report

    def _learn(self, report: Report) -> None:
        # A pass on any one interpreter comes last and so stands, as it does in the table.
        for result in sorted(report.results, key=lambda result: result.competes):
            self._results[_version_of(result)] = result

    def _count_by_extension(self, version: Version) -> Count:
        language = language_of(version.file, known=self.layout.languages)
        return score(version.file, version.source, language)


def _version_of(result: Result) -> Version:
    return Version(result.problem, result.file, result.source)
