"""One problem's report: from the cache where it has the verdicts, and else from the judge."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Dispute, ProblemReport, Progress, Result, ranked
from golfcheck.judge.scheduling.cache import Cache, Record, key_of, will_last
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.targets import Answer, Selection
from golfcheck.run.drivers import driver_of
from golfcheck.run.machine import ulimit_advice, ulimits
from golfcheck.run.runtime import Runtime
from golfcheck.run.sandbox import layers_for


@dataclass
class _Rows:
    """A report's results by cache key: the references' under one key, and each answer's."""

    record: Record
    references: dict[str, bytes]  # their sources, by file
    references_key: str
    answers: dict[str, Answer]
    results: dict[str, list[Result] | None]  # None for those that must be judged
    flags: tuple[str, ...]
    rivals: Sequence[Answer]
    dispute: Dispute | None = None

    @property
    def is_whole(self) -> bool:
        return bool(self.record.header) and None not in self.results.values()

    def among_these(self) -> dict[str, str]:
        """Each key, with that of a verdict which holds among just these answers and rivals."""
        company = key_of(*self.answers, *map(_identity, self.rivals))
        return {key: key_of(key, company) for key in self.results}

    def report(self) -> ProblemReport:
        assert self.record.header
        rows = [
            replace(row, source=self.references[row.file], problem_flags=self.flags)
            for row in self.results[self.references_key] or ()
        ]
        for key, answer in self.answers.items():
            rows += [self._as_asked(row, answer) for row in self.results[key] or ()]
        return replace(self.record.header, results=ranked(rows), dispute=self.dispute)

    def _as_asked(self, row: Result, answer: Answer) -> Result:
        """With all that a verdict does not rest on, and that the cache therefore cannot give."""
        before = None
        if answer.has_versions:
            before = self.record.size_before(answer.file, key_of(answer.source))
        return replace(
            row,
            source=answer.source,
            named=answer.named,
            is_inline=answer.is_inline,
            claimed_bytes=answer.claimed_bytes,
            previous_bytes=before,
            problem_flags=self.flags,
            golfer=answer.golfer,
            error=None if answer.golfer else row.error,  # an entry must not spoil the whole run
        )


def _identity(answer: Answer) -> tuple[object, ...]:
    return answer.file, answer.source, answer.options, answer.library, answer.fault


class Reporter:
    def __init__(self, layout: Layout, settings: Settings) -> None:
        self.layout = layout
        self.settings = settings
        layers = layers_for(settings)
        self._cache = Cache(layout.root, is_sandboxed=not layers.gaps)
        self._conditions = replace(settings, jobs=None), layers, ulimits()

    def from_cache(self, selection: Selection) -> ProblemReport | GolfcheckError | None:
        """None unless the cache has all of it."""
        try:
            if not self._uses_cache(selection):
                return None
            rows = self._known(selection)
            return self._finished(rows) if rows.is_whole else None
        except GolfcheckError as error:
            return error

    def judged(
        self, runtime: Runtime, tell: Callable[[Progress], None], selection: Selection
    ) -> ProblemReport | GolfcheckError:
        """The report, or what kept the problem from being judged."""
        try:
            rows = self._known(selection)
            problem = self.layout.problem(selection.problem)
            runtime.launcher(seed=1)  # for the repeats; any sooner, it would compete for a core
            self._judge(runtime, tell, problem, rows)
        except GolfcheckError as error:
            return error
        except MemoryError:
            cause = f"not judged: golfcheck ran out of memory{ulimit_advice()}"
            return GolfcheckError(cause, self.layout.case_file(selection.problem))
        return self._finished(rows)

    def _uses_cache(self, selection: Selection) -> bool:
        return self.settings.cache and self.layout.identity(selection.problem) is not None

    def _finished(self, rows: _Rows) -> ProblemReport:
        """The report, once the record has the size of each answer that passes."""
        report = rows.report()
        for result in report.results:
            if result.competes and not rows.record.is_of_history:
                rows.record.note_size(result.file, key_of(result.source), result.bytes)
        self._cache.save(rows.record)
        return report

    def _known(self, selection: Selection) -> _Rows:
        layout = self.layout
        name = selection.problem
        record = Record(is_of_history=selection.earlier)
        if self._uses_cache(selection):
            record = self._cache.load(layout.identity(name), is_of_history=selection.earlier)
        references = {file: layout.source(file) for file in layout.files(name, "reference")}
        basis = key_of(self._conditions, layout.identity(name), references)
        answers = {key_of(basis, _identity(answer)): answer for answer in selection.answers}
        results = {key: self._cache.results(record, key) for key in (basis, *answers)}
        flags = layout.problem_flags
        rows = _Rows(record, references, basis, answers, results, flags, selection.rivals)
        compared = {key: self._cache.results(record, k) for key, k in rows.among_these().items()}
        if None not in compared.values():
            rows.results = compared
        return rows

    def _judge(
        self, runtime: Runtime, tell: Callable[[Progress], None], problem: Problem, rows: _Rows
    ) -> None:
        """Fill in the rows that the cache lacked. The references always run."""
        # A run from the cache needs no judge.
        from golfcheck.judge.job import Beyond, Job
        from golfcheck.judge.scheduling.readings import judge_as_read

        references = [
            self.layout.solution(problem, file, source, "reference")
            for file, source in rows.references.items()
        ]
        answers = {
            key: self._solutions(problem, answer)
            for key, answer in rows.answers.items()
            if rows.results[key] is None
        }
        everyone = [solution for solutions in answers.values() for solution in solutions]
        job = Job(
            problem=problem,
            references=references,
            answers=everyone,
            settings=self.settings,
            last_failures=rows.record.last_failures,
            are_rivals=not rows.record.is_of_history,
            tell=tell,
        )
        if rows.rivals and job.beyond is Beyond.EACH_OTHER:
            rivals = [rival.as_solution(self.layout, problem) for rival in rows.rivals]
            job = replace(job, answers=[*everyone, *rivals])  # last, where no row takes a result
        problem, verdicts = judge_as_read(runtime, job)
        rows.dispute = verdicts.dispute
        results = iter(verdicts.results)
        groups = {rows.references_key: references, **answers}
        fresh = {key: [next(results) for _ in solutions] for key, solutions in groups.items()}
        rows.results |= fresh
        rows.record.header = _header(problem, [*verdicts.warnings, *self._unused_options(problem)])
        if rows.record.file:
            ran = {key: (fresh[key], [*references, *groups[key]]) for key in fresh}
            if verdicts.dispute or problem.is_guessed:  # other answers may settle either
                ran = {}
            elif job.beyond is Beyond.EACH_OTHER:
                ran = _as_compared(rows, list(job.answers), verdicts.results)
            self._cache.remember(
                rows.record,
                ran,
                [*self.layout.basis(problem.name), *problem.includes],
                problem.hooks,
                len(rows.results),
            )

    def _solutions(self, problem: Problem, answer: Answer) -> list[Solution]:
        """The answer, once for each interpreter that it is to run on."""
        solution = answer.as_solution(self.layout, problem)
        if not (self.settings.pythons and driver_of(solution.language).has_versions):
            return [solution]
        versions = dict.fromkeys(self.settings.pythons)
        return [replace(solution, options=replace(solution.options, python=v)) for v in versions]

    def _unused_options(self, problem: Problem) -> list[str]:
        files = [
            *self.layout.files(problem.name, "golf"),
            *self.layout.files(problem.name, "reference"),
        ]
        names = {*files, *(PurePosixPath(file).name for file in files)}
        others = [name for name in problem.options if name not in names]
        unused = [name for name in others if not (self.layout.root / name).is_file()]
        return [
            f'{problem.file}: "answers" names {name}, but there is no such file' for name in unused
        ]


def _as_compared(
    rows: _Rows, solutions: list[Solution], results: Sequence[Result]
) -> dict[str, tuple[list[Result], list[Solution]]]:
    """What to remember of answers that agree. Each verdict rests on all of them."""
    if not all(map(will_last, results)):
        return {}
    return {
        among: (rows.results[key] or [], solutions) for key, among in rows.among_these().items()
    }


def _header(problem: Problem, warnings: Sequence[str]) -> ProblemReport:
    """The report without its results."""
    return ProblemReport(
        name=problem.name,
        file=problem.file,
        title=problem.title,
        source=problem.source,
        description=problem.description,
        compare=problem.compare.name,
        par=problem.par,
        pars=problem.pars,
        reading=problem.reading,
        read=problem.read,
        warnings=tuple(warnings),
    )
