"""The questions that commands ask of the judge, beside a verdict. Each takes some of its trials."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cached_property, partial
from typing import Self

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import UNSTATED, Outcome
from golfcheck.core.settings import without_a_search
from golfcheck.inputs.search import Search
from golfcheck.judge.batch import Batch, cases_of
from golfcheck.judge.budget import Budget
from golfcheck.judge.checker import Checker
from golfcheck.judge.contestant import Contestant, attempt
from golfcheck.judge.evidence import are_at_fault
from golfcheck.judge.forms.choosing import conform
from golfcheck.judge.hearing import Hearing
from golfcheck.judge.job import Job
from golfcheck.judge.loop import judge
from golfcheck.judge.observation import (
    observation_of,
    observations_on,
    outcome_of,
    sampled_observation,
)
from golfcheck.judge.refusals import Disagreement, failing_reference
from golfcheck.judge.results import Observation, Result, Walkthrough
from golfcheck.judge.sitting import Sitting
from golfcheck.judge.trials.python_2 import may_be_python_2
from golfcheck.judge.trials.written import references_on, try_references
from golfcheck.judge.truths.references import References
from golfcheck.judge.verdict import for_users
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.compare.quine import Quine
from golfcheck.run.runner import Unrunnable
from golfcheck.run.runtime import Runtime

_LOAD_TIME = 1.0  # an import may take far longer than a call


class Judge:
    """A problem with its references. They start when they are needed, and end when it is closed."""

    def __init__(self, runtime: Runtime, problem: Problem, references: Sequence[Solution]) -> None:
        self.runtime = runtime
        self.problem = problem
        self.job = Job(
            problem=problem, references=references, answers=(), settings=runtime.settings
        )
        self.inferred: str | None = None  # the block behind `inputs_with_results`, if any
        self._started = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._started.close()

    @cached_property
    def _hearing(self) -> Hearing:
        return self._started.enter_context(Hearing(self.runtime, self.job))

    @property
    def references(self) -> Sequence[Contestant]:
        return self._hearing.references.members

    def verify(
        self, answers: Sequence[Solution], *, cases: Sequence[Case] | None = None
    ) -> list[Result]:
        """A result for each reference, and then for each answer. `cases` replace those written."""
        return judge(self.runtime, replace(self.job, answers=answers, only_cases=cases)).results

    def solve(self, cases: Sequence[Case]) -> list[Case]:
        """For `add`: new cases with their results, which all the references bear out."""
        if self.problem.random:  # no one output is the result
            return list(cases)
        self._choose_the_leader_for(cases)
        trusted = list(self.references)
        if self._hearing.references.can_give_results:
            trusted = [reference for reference in trusted if reference.is_passing]
        solved = self._with_results(cases)
        new = {case.key for case in cases}
        for reference in trusted:
            failure = reference.evidence.failure
            if failure:
                is_new = not failure.case or failure.case.key in new
                failure = for_users(failure, self.problem, reference.solution)
                raise Disagreement(reference.solution.file, failure, is_new=is_new)
            reference.raise_its_error()
        if len(solved) < len(cases):  # no reference can be run here
            raise GolfcheckError(str(trusted[0].evidence.cannot_run), trusted[0].solution.file)
        return solved

    def _choose_the_leader_for(self, cases: Sequence[Case]) -> None:
        """A reference may give a result only once it has passed the written cases."""
        if self.references and any(case.expected is UNSTATED for case in cases):
            self._hearing.hold(try_references)

    def _with_results(self, cases: Sequence[Case]) -> list[Case]:
        """Those of the cases whose result is stated, or beyond dispute."""
        findings = references_on(self._hearing, cases)
        self._hearing.hold(lambda _: findings)
        if self._hearing.references.can_give_results:
            for evidence in findings.values():
                if evidence.results is not None:
                    return cases_of(evidence.results)
        return [case for case in cases if case.expected is not UNSTATED]

    def observe(self, answer: Solution, case: Case) -> Observation:
        """For `run`: an answer's outcome on one input, beside the reference's."""
        if self.problem.random:
            return self._observe_by_sampling(answer, case)
        self._choose_the_leader_for([case])
        references = self._hearing.references
        notes = []
        lacks_a_reference = case.expected is UNSTATED and are_at_fault(references.evidence)
        if lacks_a_reference:
            notes.append(f'a reference fails; "golfcheck verify {self.problem.name}" shows how')
        beside = UNSTATED
        if references.members:
            case, beside = self._ask_a_reference(case)
        for reference in references.members:
            other = reference.evidence.disagrees_with
            if other:
                file = reference.solution.file
                notes.append(f"{file}: it disagrees with {other}; either may be wrong")
        contestant = self._started_in_its_forms(answer, case)
        seen = observation_of(contestant, case, beside, notes)
        if not seen.ok:  # the written cases may fit forms that the search would rule out
            settled = self._as_verify_finds_it(answer)
            if settled.options != contestant.solution.options:
                seen = observation_of(self._hearing.start(settled), case, beside, notes)
        return replace(seen, lacks_a_reference=lacks_a_reference)

    def _ask_a_reference(self, case: Case) -> tuple[Case, Outcome]:
        """The case with its result; or else as it is, with a reference's outcome to show beside."""
        if case.expected is UNSTATED:
            solved = self._with_results([case])
            if solved:
                return solved[0], UNSTATED
        reference = self._hearing.references.leader
        if not reference:
            reference = self._started_in_its_forms(self.job.references[0], case)
        return case, outcome_of(reference, case)

    def observe_written_cases(self, answer: Solution) -> Walkthrough:
        """For `run` with no input."""
        result = self._on_the_written_cases(answer)
        if result.error:
            raise result.error
        contestant = self._hearing.start(replace(answer, options=result.options))
        if not contestant.has_started:
            return Walkthrough((), result)
        cases = self.problem.cases
        if not self.problem.random:
            self._choose_the_leader_for(cases)
            if self._hearing.references.leader:
                cases = tuple(cases_of(self._hearing.references.written))
        return Walkthrough(tuple(observations_on(contestant, cases)), result)

    def _observe_by_sampling(self, answer: Solution, case: Case) -> Observation:
        from golfcheck.judge.trials.sampling import sample_outputs

        settings = without_a_search(self.job.settings)
        job = replace(self.job, answers=[answer], only_cases=[case], settings=settings)
        with Hearing(self.runtime, job) as hearing:
            hearing.hold(sample_outputs)
            return sampled_observation(hearing.answers[0], case)

    def _started_in_its_forms(self, solution: Solution, case: Case) -> Contestant:
        """With the forms that fit the written cases, or `case` if none is written."""
        contestant = self._hearing.start(solution)
        if contestant.is_passing:
            cases = self.problem.cases or [case]
            contestant.record(attempt(partial(conform, contestant.checker, cases)))
        return contestant

    def _as_verify_finds_it(self, solution: Solution) -> Solution:
        """With the forms and the interpreter that `verify` would find for it."""
        if not (self.problem.lets_answers_choose or may_be_python_2(self.problem, solution)):
            return solution
        if self.problem.lets_answers_choose or not self.problem.cases:
            result = self.verify([solution])[-1]  # the search may rule out forms that fit the cases
        else:
            result = self._on_the_written_cases(solution)
        return replace(solution, options=result.options)

    def _on_the_written_cases(self, answer: Solution) -> Result:
        job = replace(self.job, answers=[answer], settings=without_a_search(self.job.settings))
        return judge(self.runtime, job).results[-1]

    def inputs_with_results(
        self, count: int, seconds: float, *, inferred: bool = False
    ) -> tuple[list[Batch], Batch]:
        """For `audit` and `shorten`: the written cases, and as many generated as time allows.

        With `inferred`, they come from an inferred range if none is written, and may be invalid.
        """
        if self.problem.random or isinstance(self.problem.compare, Quine):
            needs = "results that are fixed, as a quine's and random ones are not"
            raise GolfcheckError(f"this command needs {needs}", self.problem.file)
        hearing = self._hearing
        hearing.hold(try_references)
        truth: References | None = None
        if self.problem.is_searchable:
            truth = hearing.references
        if inferred and self.problem.is_inferable:
            from golfcheck.judge.truths.inferred import on_an_inferred_range

            truth = on_an_inferred_range(hearing.references)
        generated = Batch.unsolved(self.problem.form, [])
        if truth and self.job.has_results and truth.can_give_results:
            self.inferred = truth.inferred
            generated = generated.of_parts(self._generated(truth, count, seconds))
        for reference in self.references:
            reference.raise_its_error()
            if reference.evidence.failure:
                raise failing_reference(self.problem.name, reference.solution.file)
        return hearing.references.written, generated

    def _generated(self, truth: References, count: int, seconds: float) -> list[Batch]:
        clock = self.job.clock
        sittings = [Sitting(other) for other in truth.others]
        if truth.leader:
            budget = Budget(clock, truth.leader.checker.runner.pace, seconds)
            sittings.insert(0, Sitting(truth.leader, budget))
        search = Search(truth.space, replace(self.job.settings, inputs=count, exhaustive=False))
        hook_has_time = Budget(clock, truth.hook_pace, seconds).allows_more
        batches = list(truth.generated(search, sittings, hook_has_time))
        for sitting in sittings:
            sitting.contestant.record(sitting.evidence)
        return batches

    def misses(
        self,
        solution: Solution,
        batches: Iterable[Batch],
        seconds: float,
        load_time: float = _LOAD_TIME,
    ) -> Generator[tuple[Case | None, Outcome]]:
        """Each case that a candidate gets wrong within `seconds` a case, with what it gave.

        Nothing is confirmed, so a candidate that has none must still be verified. The case is None
        if it cannot start. Threads may call this at once. Close the generator to stop early.
        """
        try:
            checker = Checker(self.runtime, self.problem, solution, load_time)
        except Unrunnable as fault:
            yield None, fault.outcome
            return
        with closing(checker):
            for batch in batches:
                with closing(checker.misses(batch, lambda _: seconds)) as misses:
                    yield from ((batch.case(place), got) for place, got in misses)

    def first_miss(
        self,
        solution: Solution,
        batches: Iterable[Batch],
        seconds: float,
        load_time: float = _LOAD_TIME,
    ) -> tuple[Case | None, Outcome] | None:
        with closing(self.misses(solution, batches, seconds, load_time)) as misses:
            return next(misses, None)
