"""The judge of one problem. `Judge.verify` has the steps, in the order in which they happen.

What only some runs need is imported where it is used, since importing is most of a small run.
"""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Self

from golfcheck.core.cases import Case
from golfcheck.core.errors import CannotJudge, GolfcheckError
from golfcheck.core.outcomes import UNSTATED, Outcome, Verdict
from golfcheck.inputs.generator import hook_gives_results
from golfcheck.inputs.search import Search
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch
from golfcheck.judge.budget import Budget, Clock, own_time
from golfcheck.judge.checker import Checker
from golfcheck.judge.forms.choosing import conform, may_choose, take_in_its_own_way
from golfcheck.judge.passes.second_look import confirm_pass
from golfcheck.judge.references import References
from golfcheck.judge.refusals import Disagreement, failing_reference, nothing_to_try
from golfcheck.judge.results import Observation, Progress, Result
from golfcheck.judge.searching.searcher import Searcher
from golfcheck.judge.tally import Tally
from golfcheck.judge.verdict import for_users, result_of
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.rules.compare.quine import Quine
from golfcheck.run.runner import Unrunnable
from golfcheck.run.runtime import Runtime
from golfcheck.run.threads import each

_LOAD_TIME = 1.0  # an import may take far longer than a call
_MOST_RETRIES = 3


def _how_far(result: Result) -> tuple[bool, bool, int]:
    is_pass = result.verdict is Verdict.PASS
    return is_pass, is_pass and not result.doubt, result.cases + result.inputs


class Judge:
    """A problem with its references started. Ask it one question, and then close it."""

    def __init__(
        self,
        runtime: Runtime,
        problem: Problem,
        references: Sequence[Solution],
        *,
        clock: Clock = own_time,
        tell: Callable[[Progress], None] = lambda _: None,
        wants_doubts: bool = True,
    ) -> None:
        self.runtime, self.problem, self.clock, self.tell = runtime, problem, clock, tell
        self.settings = runtime.settings
        self.warnings = list(problem.warnings)
        self._searcher = Searcher(self.settings, clock, runtime.width, tell)
        self.searches = self.settings.inputs != 0 and problem.is_searchable
        may_infer = self.settings.inputs != 0 and problem.is_inferable
        self._infers = may_infer and bool(references) and (wants_doubts or problem.infers)
        # A hook that gives results stands in for a reference, but only on the inputs that it makes.
        self.hook_leads = (
            self.searches and not references and hook_gives_results(problem, self.warnings)
        )
        self.space = Space(problem, uses_range=not self.hook_leads)
        has_range = (self.searches and not problem.random) or (may_infer and problem.infers)
        self.compares_answers = wants_doubts and has_range and not (references or self.hook_leads)
        self.inferred: str | None = None  # the block behind `inputs_with_results`, if any
        self._started: list[Tally] = []
        self._retries = 0
        self._known: Sequence[Case] = ()  # more cases that an answer's convention must fit
        self.references = References(
            self.space, each(self._start_reference, references, runtime.width)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for tally in self._started:
            tally.close()

    def verify(
        self,
        answers: Sequence[Solution],
        *,
        cases: Sequence[Case] | None = None,
        last_failures: Mapping[str, Case] | None = None,
    ) -> list[Result]:
        """A result for each reference, and then for each answer.

        `cases` replaces the written cases. `last_failures` are inputs to try first, by file.
        """
        cases = self.problem.cases if cases is None else cases
        search, width = Search(self.space, self.settings), self.runtime.width
        has_references = bool(self.references.tallies)
        may_generate = self.searches or (self._infers and self.problem.infers)
        if not (self.problem.cases or self.hook_leads or (may_generate and has_references)):
            raise nothing_to_try(self.problem, has_references)
        if self.problem.random:
            from golfcheck.judge.chance.sampling import judge_by_sampling

            everyone = judge_by_sampling(self.references, cases, search, self._start, answers)
            return [result_of(t, self.references, search, self.settings, 0) for t in everyone]

        # 1. The written cases, on the references and then on the answers. In this step and the
        # next, a tally confirms its first miss as a failure, and takes no more inputs.
        written = self.references.run_on_cases(cases)
        known = [*self._known, *(() if cases is self.problem.cases else self.problem.cases)]
        if self.problem.lets_answers_choose and self.searches and not (known or cases):
            known = self.references.small_cases()  # to find each answer's forms on
        try_cases = partial(self._try_cases, written, known, last_failures or {})
        tallies = each(try_cases, answers, width)

        # 2. The search, with the leading reference's results.
        has_results = self.searches and (has_references or self.hook_leads)
        if has_results and (self.references.are_sound or self.hook_leads):
            self._search(search, written, tallies)
            self.references.retry(last_failures or {})
        elif self.settings.exhaustive and not (self.problem.range or self.problem.infers):
            self.warnings.append(f'{self.problem.file}: there are no "inputs" to exhaust')

        # 3. A second look at each pass, and a search for doubts where none could give proof.
        everyone = [*self.references.tallies, *tallies]
        each(partial(confirm_pass, self.references, self.clock), everyone, width)
        self._look_for_doubts(written, tallies)

        # 4. For each failure, a smaller input and a likely cause.
        if failing := [tally for tally in everyone if tally.failure]:
            from golfcheck.judge.failures.explaining import explain_failure, shrink_failure

            shrink = partial(shrink_failure, self.references, self.clock, written)
            each(shrink, failing if has_results else [], width)
            each(partial(explain_failure, self.references, written, self._known), failing, width)

        # 5. The verdicts. An answer that may choose its forms is judged again if others fit better.
        results = [
            result_of(t, self.references, search, self.settings, len(cases)) for t in everyone
        ]
        for place, (answer, tally) in enumerate(zip(answers, tallies, strict=True), -len(answers)):
            results[place] = self._under_other_forms(answer, tally, written, results[place])
        return results

    def _another(self) -> "Judge":
        """One of the same problem, whose references have yet to run."""
        references = [reference.solution for reference in self.references.tallies]
        return Judge(self.runtime, self.problem, references, clock=self.clock)

    def _start(self, solution: Solution) -> Tally:
        self._started.append(tally := Tally(self.runtime, self.problem, solution))
        return tally

    def _start_reference(self, reference: Solution) -> Tally:
        tally = self._start(reference)
        if not self.problem.random:
            conform(tally, self.problem.cases)
        return tally

    def _try_cases(
        self,
        written: Sequence[Batch],
        known: Sequence[Case],
        last_failures: Mapping[str, Case],
        answer: Solution,
    ) -> Tally:
        tally = self._start(answer)

        def try_its_last_failure() -> None:
            if tally.is_passing and (last := last_failures.get(answer.file)):
                with tally.unless_it_cannot_be_judged():  # it is the likeliest to fail again
                    tally.try_out_of_turn(
                        self.references.with_its_result(last, written, self.searches)
                    )

        if may_choose(tally):  # then no input can be judged before its convention is known
            take_in_its_own_way(tally, written, known)
            try_its_last_failure()
        else:
            try_its_last_failure()
            for batch in written:
                tally.take(batch)
        return tally

    def _search(self, search: Search, written: Sequence[Batch], answers: Sequence[Tally]) -> None:
        problem, references = self.problem, self.references
        self._searcher.start_budgets(search, [*references.tallies, *answers], whole=True)
        self._searcher.run(search, references, written, answers)
        if search.warning and not (search.count or problem.cases):
            raise GolfcheckError(f"nothing can be tried, since {search.warning}", problem.file)
        if search.warning:
            self.warnings.append(search.warning)

    def _look_for_doubts(self, written: Sequence[Batch], answers: Sequence[Tally]) -> None:
        passing = [tally for tally in answers if tally.is_passing]
        infers = self._infers and self.references.are_sound and (passing or self.problem.infers)
        if infers or (self.compares_answers and passing[1:]):
            from golfcheck.judge.doubts.seeking import look_for_doubts

            self.warnings += look_for_doubts(self._searcher, self.references, written, passing)

    def _under_other_forms(
        self, answer: Solution, tally: Tally, written: Sequence[Batch], result: Result
    ) -> Result:
        """Several conventions may fit the written cases, and only one of them every input."""
        failure = tally.failure or tally.doubt
        may_mend = self.problem.is_flexible and tally.inputs and self.references.are_sound
        if not (may_mend and failure and tally.checker and self._retries < _MOST_RETRIES):
            return result
        from golfcheck.judge.failures.explaining import examples_for
        from golfcheck.judge.forms.finder import find_convention

        with suppress(CannotJudge):
            examples = examples_for(failure, self.references, written, self._known)
            fit = examples and find_convention(tally.checker.variant(answer.options), examples)
            if fit and fit.options.over(answer.options) != tally.solution.options:
                with self._another() as judge:
                    judge._known, judge._retries = examples, self._retries + 1
                    return max(result, judge.verify([answer])[-1], key=_how_far)
        return result

    # The other commands' questions, which take some of the same steps.

    def solve(self, cases: Sequence[Case]) -> list[Case]:
        """For `add`: new cases with their results, which all the references bear out."""
        if self.problem.random:  # no one output is the result
            return list(cases)
        self._choose_the_leader_for(cases)
        references = self.references
        trusted = [t for t in references.tallies if t.is_passing or not references.are_sound]
        batches = references.run_on_cases(cases)
        for tally in trusted:
            if failure := tally.failure and for_users(tally.failure, self.problem):
                is_new = not failure.case or failure.case.key in {case.key for case in cases}
                raise Disagreement(tally.solution.file, failure, is_new=is_new)
            if tally.error:
                raise tally.error
        solved = [batch.case(place) for batch in batches for place in range(len(batch))]
        if len(solved) < len(cases):  # no reference can be run here
            raise GolfcheckError(trusted[0].notes[0], trusted[0].solution.file)
        return solved

    def observe(self, answer: Solution, case: Case) -> Observation:
        """For `run`: an answer's outcome on one input, beside the reference's."""
        from golfcheck.judge.observation import observation_by_sampling, observation_of, outcome_of

        if self.problem.random:
            return observation_by_sampling(self.references, self._start, answer, case)
        self._choose_the_leader_for([case])
        references, notes, beside = self.references, [], UNSTATED
        if lacks_a_reference := references.are_at_fault and case.expected is UNSTATED:
            notes.append(f'a reference fails; "golfcheck verify {self.problem.name}" shows how')
        if reference := references.leader or next(iter(references.tallies), None):
            if case.expected is UNSTATED and (solved := references.run_on_cases([case])):
                case = solved[0].case(0)
            else:
                beside = outcome_of(reference, case)
        notes += (f"{t.solution.file}: {note}" for t, note in references.disputes.items())
        conform(tally := self._start(answer), self.problem.cases or [case])
        seen = observation_of(tally, case, beside, list(notes))
        # The written cases may fit a convention that the search would rule out.
        if not seen.ok and (settled := self.conformed(answer)).options != tally.solution.options:
            seen = observation_of(self._start(settled), case, beside, notes)
        return replace(seen, lacks_a_reference=lacks_a_reference)

    def _choose_the_leader_for(self, cases: Sequence[Case]) -> None:
        """A reference may give a result only once it has passed the written cases."""
        if self.references.tallies and any(case.expected is UNSTATED for case in cases):
            self.references.run_on_cases(self.problem.cases)

    def inputs_with_results(
        self, count: int, seconds: float, *, inferred: bool = False
    ) -> tuple[list[Batch], Batch]:
        """For `audit` and `shorten`: the written cases, and as many generated as time allows.

        With `inferred`, they come from an inferred range if none is written, and may be invalid.
        """
        if self.problem.random or isinstance(self.problem.compare, Quine):
            cause = (
                "this command needs results that are fixed, as a quine's and random ones are not"
            )
            raise GolfcheckError(cause, self.problem.file)
        references, generated = self.references, Batch.unsolved(self.problem.form, [])
        written, source = references.run_on_cases(self.problem.cases), references
        if inferred and self.problem.is_inferable:
            from golfcheck.judge.doubts.seeking import with_inferred_range

            if found := with_inferred_range(references):
                source, self.inferred = found
        leader = source.leader
        if self.hook_leads or (source.problem.is_searchable and leader):
            if leader and leader.checker:
                leader.limit_search(Budget(self.clock, leader.checker.runner.pace, seconds))
            for_the_hook = partial(Budget(self.clock, source.pace, seconds).allows_more, 0)
            search = Search(source.space, replace(self.settings, inputs=count, exhaustive=False))
            batches = source.generated(search, written, for_the_hook)
            generated = generated.of_parts(list(map(source.agreed, batches)))
        for tally in references.tallies:
            if tally.failure or tally.error:
                raise tally.error or failing_reference(self.problem.name, tally.solution.file)
        return written, generated

    def conformed(self, solution: Solution) -> Solution:
        """For `audit` and `shorten`: with the convention that `verify` would find for it."""
        if not self.problem.lets_answers_choose:
            return solution
        if self.searches or self._infers:
            with self._another() as judge:
                return replace(solution, options=judge.verify([solution])[-1].options)
        conform(tally := self._start(solution), self.problem.cases)
        return tally.solution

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
