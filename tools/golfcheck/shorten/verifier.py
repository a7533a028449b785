"""Asking the judge for its verdict on versions of one answer."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Verdict
from golfcheck.core.settings import Settings
from golfcheck.judge.judge import Judge
from golfcheck.judge.refusals import Fails, failing_reference
from golfcheck.judge.results import Result
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.problem.workspace.layout import Layout
from golfcheck.run.runtime import Runtime

_FEW_INPUTS, _MOST_OTHERS = 30, 8


class Verifier:
    """Each verdict is reached with a new seed, and with processes of its own.

    If it `fits`, the written cases are the whole specification.
    """

    def __init__(
        self,
        layout: Layout,
        problem: Problem,
        answer: Solution,
        settings: Settings,
        *,
        fits: bool = False,
    ) -> None:
        if not answer.language.is_python:
            raise GolfcheckError(
                f"only Python can be rewritten, not {answer.language.title}", answer.file
            )
        self.layout, self.problem, self.answer, self.settings = layout, problem, answer, settings
        if fits and not problem.cases:
            raise GolfcheckError("--fit needs written cases to fit, and it has none", problem.file)
        self.fits = fits
        self.references = layout.references(problem)
        self._seeds = count(settings.seed + 1)

    def version(self, source: bytes) -> Solution:
        return replace(
            self.answer, source=source, options=replace(self.answer.options, verdict=None)
        )

    def other_answers(self) -> list[bytes]:
        """The problem's shortest other answers in Python. They need not even pass."""
        files = self.layout.files(self.problem.name, "golf")
        answers = (self.layout.solution(self.problem, file) for file in files)
        sources = {a.source for a in answers if a.language.is_python} - {self.answer.source}
        return sorted(sources, key=lambda source: (len(source), source))[:_MOST_OTHERS]

    def verify(
        self,
        source: bytes,
        inputs: int | None,
        seed: int | None = None,
        cases: Sequence[Case] | None = None,
    ) -> Result:
        """With no number of `inputs`, the search is that of `golfcheck verify`."""
        seed = next(self._seeds) if seed is None else seed
        settings = replace(self.settings, inputs=0 if self.fits else inputs, seed=seed)
        with (
            Runtime(settings, self.layout.private_folders) as runtime,
            Judge(runtime, self.problem, self.references) as judge,
        ):
            *references, result = judge.verify([self.version(source)], cases=cases)
        for reference in references:
            if reference.failure:
                raise failing_reference(self.problem.name, reference.file)
        if error := next(filter(None, (r.error for r in (*references, result))), None):
            raise error
        return result

    def insist(self, source: bytes, case: Case) -> None:
        """Raise Fails unless the source passes the case."""
        result = self.verify(source, _FEW_INPUTS, cases=[*self.problem.cases, case])
        if result.verdict is not Verdict.PASS:
            raise Fails(result)
