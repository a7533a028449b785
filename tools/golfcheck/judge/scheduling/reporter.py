"""One problem's report: from the cache where it has the verdicts, and else from the judge."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import PurePosixPath

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Dispute, ProblemReport, Progress, Result, ranked
from golfcheck.judge.scheduling.cache import Cache, Ran, Record, key_of, will_last
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.targets import Answer, Selection
from golfcheck.run.drivers import driver_of
from golfcheck.run.machine import ulimit_advice, ulimits
from golfcheck.run.runtime import Runtime
from golfcheck.run.sandbox import layers_for

_Rows = dict[str, list[Result]]
"""A report's results by cache key: the references' under one key, and each answer's."""


@dataclass(frozen=True)
class _Lookup:
    """What a run asks of one problem, in the cache's terms."""

    record: Record
    references_key: str
    references: dict[str, bytes]  # their sources, by file
    answers: dict[str, Answer]  # by key
    rivals: Sequence[Answer]

    @property
    def keys(self) -> list[str]:
        return [self.references_key, *self.answers]

    def keys_as_compared(self) -> dict[str, str]:
        """Each key, with that of a verdict which holds among just these answers and rivals."""
        company = key_of(*self.answers, *map(_identity, self.rivals))
        return {key: key_of(key, company) for key in self.keys}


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
            lookup = self._lookup(selection)
            rows = self._cached_rows(lookup)
        except GolfcheckError as error:
            return error
        if not lookup.record.header or len(rows) < len(lookup.keys):
            return None
        return self._report(lookup, rows, dispute=None)

    def judged(
        self, runtime: Runtime, tell: Callable[[Progress], None], selection: Selection
    ) -> ProblemReport | GolfcheckError:
        """The report, or what kept the problem from being judged."""
        try:
            lookup = self._lookup(selection)
            problem = self.layout.problem(selection.problem)
            runtime.launcher(seed=1)  # for the repeats; any sooner, it would compete for a core
            return self._judge(runtime, tell, problem, lookup)
        except GolfcheckError as error:
            return error
        except MemoryError:
            cause = f"not judged: golfcheck ran out of memory{ulimit_advice()}"
            return GolfcheckError(cause, self.layout.case_file(selection.problem))

    # Asking the cache.

    def _uses_cache(self, selection: Selection) -> bool:
        return self.settings.cache and self.layout.identity(selection.problem) is not None

    def _lookup(self, selection: Selection) -> _Lookup:
        layout = self.layout
        name = selection.problem
        record = Record(is_of_history=selection.earlier)
        if self._uses_cache(selection):
            record = self._cache.load(layout.identity(name), is_of_history=selection.earlier)
        references = {file: layout.source(file) for file in layout.files(name, "reference")}
        basis = key_of(self._conditions, layout.identity(name), references)
        answers = {key_of(basis, _identity(answer)): answer for answer in selection.answers}
        return _Lookup(record, basis, references, answers, selection.rivals)

    def _cached_rows(self, lookup: _Lookup) -> _Rows:
        """Verdicts that came of comparing answers are taken all together, or not at all."""
        compared = lookup.keys_as_compared()
        found = self._cache.results(lookup.record, compared.values())
        if len(found) == len(compared):
            return {key: found[among] for key, among in compared.items()}
        return self._cache.results(lookup.record, lookup.keys)

    # Asking the judge.

    def _judge(
        self, runtime: Runtime, tell: Callable[[Progress], None], problem: Problem, lookup: _Lookup
    ) -> ProblemReport:
        """Judge what the cache lacks, and remember it. The references always run."""
        # A run from the cache needs no judge.
        from golfcheck.judge.job import Beyond, Job
        from golfcheck.judge.scheduling.readings import judge_as_read

        cached = self._cached_rows(lookup)
        references = [
            self.layout.solution(problem, file, source, "reference")
            for file, source in lookup.references.items()
        ]
        waiting = {
            key: self._on_each_python(answer.as_solution(self.layout, problem))
            for key, answer in lookup.answers.items()
            if key not in cached
        }
        job = Job(
            problem=problem,
            references=references,
            answers=list(chain.from_iterable(waiting.values())),
            settings=self.settings,
            last_failures=lookup.record.last_failures,
            are_rivals=not lookup.record.is_of_history,
            tell=tell,
        )
        if lookup.rivals and job.beyond is Beyond.EACH_OTHER:
            rivals = [rival.as_solution(self.layout, problem) for rival in lookup.rivals]
            job = replace(job, answers=[*job.answers, *rivals])  # last, so they get no row
        problem, judgement = judge_as_read(runtime, job)

        fresh = _dealt(judgement.results, {lookup.references_key: references, **waiting})
        rows = cached | fresh
        if judgement.dispute or problem.is_guessed:  # other answers may settle either
            lasting = {}
        elif job.beyond is Beyond.EACH_OTHER:
            lasting = _as_compared(lookup, rows, job.answers, judgement.results)
        else:
            lasting = {key: Ran(fresh[key], [*references, *waiting.get(key, ())]) for key in fresh}
        self._remember(lookup, problem, judgement.warnings, lasting)
        return self._report(lookup, rows, judgement.dispute)

    def _on_each_python(self, solution: Solution) -> list[Solution]:
        if not (self.settings.pythons and driver_of(solution.language).has_versions):
            return [solution]
        versions = dict.fromkeys(self.settings.pythons)
        return [replace(solution, options=replace(solution.options, python=v)) for v in versions]

    def _remember(
        self, lookup: _Lookup, problem: Problem, warnings: list[str], lasting: dict[str, Ran]
    ) -> None:
        record = lookup.record
        record.header = _header(problem, [*warnings, *_unused_options(self.layout, problem)])
        if record.file:
            files = [*self.layout.basis(problem.name), *problem.includes]
            self._cache.remember(record, lasting, files, problem.hooks, len(lookup.keys))

    # The report.

    def _report(self, lookup: _Lookup, rows: _Rows, dispute: Dispute | None) -> ProblemReport:
        """This also saves the record, with the size of each answer that passes."""
        record = lookup.record
        results = [
            replace(result, source=lookup.references[result.file])
            for result in rows[lookup.references_key]
        ]
        for key, answer in lookup.answers.items():
            results += [_as_asked(result, answer, record) for result in rows[key]]
        flags = self.layout.problem_flags
        in_order = ranked(replace(result, problem_flags=flags) for result in results)
        for result in in_order:
            if result.competes and not record.is_of_history:
                record.note_size(result.file, key_of(result.source), result.bytes)
        self._cache.save(record)
        assert record.header
        return replace(record.header, results=in_order, dispute=dispute)


def _identity(answer: Answer) -> tuple[object, ...]:
    return answer.file, answer.source, answer.options, answer.library, answer.fault


def _dealt(results: Sequence[Result], solutions: dict[str, list[Solution]]) -> _Rows:
    """The results, which are in the order of the solutions, under the same keys."""
    left = iter(results)
    return {key: list(islice(left, len(own))) for key, own in solutions.items()}


def _as_compared(
    lookup: _Lookup, rows: _Rows, answers: Sequence[Solution], results: Sequence[Result]
) -> dict[str, Ran]:
    """What to remember of answers that agree. Each verdict rests on all of them."""
    if not all(map(will_last, results)):
        return {}
    return {among: Ran(rows[key], answers) for key, among in lookup.keys_as_compared().items()}


def _as_asked(result: Result, answer: Answer, record: Record) -> Result:
    """With all that a verdict does not rest on, and that the cache therefore cannot give."""
    if answer.has_versions:
        before = record.size_before(answer.file, key_of(answer.source))
        result = replace(result, previous_bytes=before)
    if answer.golfer:  # an entry must not spoil the whole run
        result = replace(result, golfer=answer.golfer, error=None)
    return replace(
        result,
        source=answer.source,
        named=answer.named,
        is_inline=answer.is_inline,
        claimed_bytes=answer.claimed_bytes,
    )


def _unused_options(layout: Layout, problem: Problem) -> list[str]:
    files = [*layout.files(problem.name, "golf"), *layout.files(problem.name, "reference")]
    names = {*files, *(PurePosixPath(file).name for file in files)}
    others = [name for name in problem.options if name not in names]
    unused = [name for name in others if not (layout.root / name).is_file()]
    return [f'{problem.file}: "answers" names {name}, but there is no such file' for name in unused]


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
