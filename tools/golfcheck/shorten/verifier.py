"""Asking the judge for its verdict on versions of one answer."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, replace

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Verdict
from golfcheck.core.settings import Settings
from golfcheck.judge.job import Beyond, Job
from golfcheck.judge.loop import judge
from golfcheck.judge.refusals import Fails, failing_reference
from golfcheck.judge.results import Result
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.problem.workspace.layout import Layout
from golfcheck.run.runtime import Runtime
from golfcheck.shorten.syntax.program import read_program
from golfcheck.shorten.syntax.trees import renamed
from golfcheck.shorten.version import Version

# Only a first look: the result gets the long one.
_FEW_INPUTS = 30
_FEW_CASES = 12


@dataclass(frozen=True)
class Verifier:
    """`others` are the problem's other answers. If it `fits`, only the written cases count."""

    layout: Layout
    problem: Problem
    answer: Solution
    settings: Settings
    references: Sequence[Solution]
    others: Sequence[Solution] = ()
    fits: bool = False

    @property
    def is_its_own_reference(self) -> bool:
        return any(reference.mutated for reference in self.references)

    def version(self, source: bytes) -> Solution:
        options = replace(self.answer.options, verdict=None)
        return replace(self.answer, source=source, options=options)

    def on_each_python(self, source: bytes) -> list[Solution]:
        answer = self.version(source)
        pythons = self.settings.pythons or [answer.options.python]
        return [replace(answer, options=replace(answer.options, python=v)) for v in pythons]

    def job(self, source: bytes, inputs: int | None, seed: int = 0) -> Job:
        """With no number of `inputs`, the search is that of `golfcheck verify`."""
        if self.fits:
            inputs = 0
        return Job(
            problem=self.problem,
            references=self.references,
            answers=self.on_each_python(source),
            settings=replace(self.settings, inputs=inputs, seed=self.settings.seed + seed),
            are_rivals=False,
        )

    def result(self, job: Job) -> Result:
        """The answer's, on a Python on which it fails if there is one."""
        with Runtime(job.settings, self.layout.private_folders) as runtime:
            results = judge(runtime, job).results
        results = [result for result in results if result.file not in self._files_of_others]
        for result in results:
            if result.error:
                raise result.error
            if result.role == "reference" and result.failure:
                if result.file == self.answer.file:
                    raise Fails(result)
                raise failing_reference(self.problem.name, result.file)
        return max(results[len(self.references) :], key=lambda one: one.verdict is not Verdict.PASS)

    @property
    def _files_of_others(self) -> set[str]:
        return {other.file for other in self.others}

    def insist(self, source: bytes, case: Case) -> None:
        """Raise Fails unless the source passes the case."""
        job = replace(self.job(source, _FEW_INPUTS), only_cases=[*self.problem.cases, case])
        result = self.result(job)
        if result.verdict is not Verdict.PASS:
            raise Fails(result)

    def started(self) -> tuple["Verifier", Version]:
        """The version to start from, and a verifier that holds others to its forms and results.

        Raises Fails unless it passes.
        """
        failures = []
        for start in self._starts():
            result = self._first_look(start.source)
            if result.verdict is not Verdict.PASS:
                failures.append(result)
                continue
            # No candidate may pass by changing the rules.
            answer = replace(self.answer, options=replace(result.options, kind=result.kind))
            verifier = replace(self, answer=answer)
            if not (self.references or self.fits or self.problem.hooks.generate):
                options = replace(result.options, kind="answer", verdict=None)
                original = replace(self.version(start.source), options=options)
                # As `mutated` code it stays confined, which a reference is not.
                original = replace(original, role="reference", mutated=True)
                verifier = replace(verifier, references=[original])
            return verifier, start
        raise Fails(failures[0])

    def _first_look(self, source: bytes) -> Result:
        job = self.job(source, _FEW_INPUTS)
        if not self.problem.lets_answers_choose:  # it takes all the cases to settle the forms
            job = replace(job, only_cases=self.problem.cases[:_FEW_CASES])
        if self.others and replace(job, are_rivals=True).beyond is Beyond.EACH_OTHER:
            job = replace(self.job(source, None), are_rivals=True)
            job = replace(job, answers=[*job.answers, *self.others])
        result = self.result(job)
        if result.provisional:
            advice = f'"golfcheck verify {self.problem.name}" shows how to settle that'
            raise GolfcheckError(f"it is in dispute with another answer; {advice}", result.file)
        return result

    def _starts(self) -> list[Version]:
        """The file as it is. A reference may first need its `solve` made the answer's function."""
        given = Version(self.answer.source)
        program = read_program(given.source, self.problem.entry)
        if not program or program.function == "solve":
            return [given]
        solvers = [node for node in program.of(ast.FunctionDef) if node.name == "solve"]
        if not solvers or solvers[-1] not in program.tree.body:
            return [given]
        if program.entry:
            mentions = program.mentions["solve"]
            source = program.edited({node: renamed(node, program.entry) for node in mentions})
        else:
            source = program.written(sorted(program.tree.body, key=lambda n: n is solvers[-1]))
        adapted = Version(source, "layout, with solve as the answer", given)
        if self.answer.file.startswith("reference/"):
            return [adapted, given]
        return [given, adapted]
