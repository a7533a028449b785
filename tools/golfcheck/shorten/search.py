"""`shorten`: moves propose, a quick check accepts, and a full verdict has the last word."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count, islice

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.questions import Judge
from golfcheck.judge.refusals import Fails
from golfcheck.judge.results import Result
from golfcheck.rules.compare.quine import Quine
from golfcheck.run.interpreters import find_interpreter
from golfcheck.run.runtime import Runtime
from golfcheck.shorten.budget import Budget
from golfcheck.shorten.edits.text import LONGEST_TEXT, Text
from golfcheck.shorten.frontier import Frontier, Work
from golfcheck.shorten.moves import Stage, Subject, fitting_stages, safe_stages, tip_stages
from golfcheck.shorten.quick_check import GLANCE, LOOK, PATIENT_GLANCE, WHOLE, QuickCheck
from golfcheck.shorten.recorded import Recorder
from golfcheck.shorten.verifier import Verifier
from golfcheck.shorten.version import Version

# Shares of the time.
_GATHERING = 0.05
_VERIFYING = 0.1
_VERIFYING_CASES = 0.02  # where there is nothing else to verify
_MOST_VERIFYING = 0.5
_REWRITING = 0.07  # of one version, for one round
_GATHERING_SECONDS = (0.3, 3)  # at the least and at the most
_ROUND = 0.1  # seconds, about, that the candidates which are tried together take
_SMALLEST_ROUND = 8
_ROUND_GROWTH = 4  # at most, from one to the next
# Behind the verdict.
_FEWEST_INPUTS = 30
_MOST_INPUTS = 100_000
_FEWEST_INFERRED = 12  # inputs beyond the cases, to tell where a tip does not hold
_MORE_FOR_A_RANGE = 3  # times as many inputs, if that makes them all
_LATE_FINDS = 4


@dataclass(frozen=True)
class Shortened:
    """`cautious` is true if the problem allowed only rewrites that keep the meaning.

    `fitted` is true if the written cases were taken as the whole specification.
    """

    version: Version
    result: Result
    tried: int
    cautious: bool
    fitted: bool
    is_held_to_the_original: bool


def shorten(verifier: Verifier, budget: Budget, others: Sequence[bytes] = ()) -> Shortened:
    """The shortest version of the verifier's answer that passes. Raises Fails if none does.

    `others` are further answers to the problem, from which pieces may be taken.
    """
    verifier, start = verifier.started()
    least, most = _GATHERING_SECONDS
    seconds = min(max(least, _GATHERING * budget.seconds), most)
    with (
        Runtime(verifier.settings, verifier.layout.private_folders) as runtime,
        Judge(runtime, verifier.problem, verifier.references) as judge,
        closing(QuickCheck(verifier, judge, start.source, seconds)) as quick_check,
    ):
        found = _Search(verifier, quick_check, start, budget, others).run()
    if len(found.version.source) > len(verifier.answer.source):
        raise GolfcheckError("no answer was found that is as short as it", verifier.answer.file)
    return found


class _Search:
    """Versions earn trust by degrees: a glance, a look, the whole quick check, and a verdict."""

    def __init__(
        self,
        verifier: Verifier,
        quick_check: QuickCheck,
        start: Version,
        budget: Budget,
        others: Sequence[bytes],
    ) -> None:
        self.verifier = verifier
        self.quick_check = quick_check
        self.start = start
        self.budget = budget
        self.tried = 0
        self.round_size = 2 * _SMALLEST_ROUND
        self.seeds = count(1)
        self.leaders = [start]  # each has passed a look, and is shorter than those before it
        self.looked_at = {start}
        self.checked = {start}

        version = verifier.answer.options.python
        python = version and find_interpreter(version)
        is_python_2 = bool(python and python.version < (3,))
        texts = [Text(other) for other in others if len(other) <= LONGEST_TEXT]
        entry = verifier.problem.entry
        subject = lru_cache(64)(lambda source: Subject(source, entry, is_python_2, texts))
        stages = self._stages_beyond_the_safe()
        self.cautious = not stages
        self.frontier = Frontier(stages or safe_stages(), subject)
        self.frontier.add(start)

    def _stages_beyond_the_safe(self) -> list[Stage]:
        """A move is used only where the inputs are enough to show when it is wrong."""
        problem = self.verifier.problem
        generated = self.quick_check.generated
        if problem.random or isinstance(problem.compare, Quine):
            return []
        if problem.has_other_right_results and not self.verifier.fits:
            return []
        # With no input at all, the one case is the whole range.
        is_closed = not problem.is_searchable and not any(case.input for case in problem.cases)
        if self.verifier.fits or is_closed or (problem.is_searchable and generated):
            only_truth = problem.compare.is_true_or_false
            return fitting_stages(Recorder(self.quick_check.record, self.budget, only_truth))
        if generated >= _FEWEST_INFERRED and self.quick_check.can_try_the_unusual:
            return tip_stages()
        return []

    @property
    def best_size(self) -> int:
        return len(self.leaders[-1].source)

    def run(self) -> Shortened:
        seconds = len(self.verifier.problem.cases) * self.quick_check.seconds_to_judge_an_input
        verifying = seconds / self.verifier.settings.cores / self.budget.seconds
        if self.quick_check.generated:
            verifying += _VERIFYING
        else:
            verifying += _VERIFYING_CASES
        while True:
            while self.budget.allows(1 - min(verifying, _MOST_VERIFYING)):
                work = self.frontier.take(self.best_size)
                if not work:
                    break
                if self._holds(work):
                    self._advance(work)
            # The last round's finds have had no turn.
            any(map(self._holds, self.frontier.shorter_than(self.best_size)[:_LATE_FINDS]))
            while not self._passes_whole(self.leaders[-1]):
                pass
            best = self.leaders[-1]
            result = self._confirmed(best)
            if result:
                how = self.cautious, self.verifier.fits, self.verifier.is_its_own_reference
                return Shortened(best, result, self.tried, *how)

    def _holds(self, work: Work) -> bool:
        """Whether the version is worth the work. Rewrites go on trust until guesses begin."""
        version = work.version
        is_shortest = len(version.source) < self.best_size
        if is_shortest or version not in self.looked_at:
            if not self.quick_check.passes(version.source, LOOK):
                return False
            self.looked_at.add(version)
        if is_shortest:
            if self.quick_check.needs_more_stack(version.source):
                return False
            if not self.quick_check.suits_the_judge(version.source):
                return False
            self.leaders.append(version)
        if version is self.leaders[-1] and work.stages[0].are_guesses:
            return self._passes_whole(version)
        return True

    def _passes_whole(self, leader: Version) -> bool:
        if leader in self.checked or self.quick_check.passes(leader.source, WHOLE):
            self.checked.add(leader)
            return True
        # The input that it missed now comes early, so a look tells which others miss it too.
        self.looked_at = set(self.checked)
        self.leaders.remove(leader)
        while self.leaders[-1] not in self.checked:
            if self.quick_check.passes(self.leaders[-1].source, LOOK):
                break
            self.leaders.pop()
        return False

    def _advance(self, work: Work) -> None:
        """Try one round of the work's steps."""
        assert work.steps
        budget = self.budget
        most = self.round_size
        until = budget.elapsed + _ROUND
        # The best of all the rewrites is worth a wait, but a long file has too many of them.
        if not work.stages[0].are_guesses:
            most = sys.maxsize
            until += max(1, _REWRITING * budget.seconds)
        steps = {}
        for step in work.steps:
            if step:
                steps[step.source] = step
            if len(steps) >= most or not budget.allows() or budget.elapsed > until:
                self.frontier.put(work)
                break
        else:
            self.frontier.finish(work)
        self._try(work, steps)
        budget.tell(f"{self.tried:,} tried; the best has {self.best_size:,} bytes")

    def _try(self, work: Work, steps: dict[bytes, Version]) -> None:
        began = self.budget.elapsed
        sources = iter(sorted(steps, key=len))
        while self.budget.allows() and (some := list(islice(sources, 2 * self.round_size))):
            self.tried += len(some)
            if work.stages[0].are_guesses:
                passed = self.quick_check.passing(some, GLANCE)
                parent = work.version.source
            else:
                passed = self.quick_check.passing(some, PATIENT_GLANCE)
                parent = None
            for source in self.quick_check.as_general(passed, parent):
                self.frontier.add(steps[source])
        if len(steps) >= self.round_size:
            fitting = len(steps) * _ROUND / max(self.budget.elapsed - began, 1e-6)
            self.round_size = int(
                min(max(fitting, _SMALLEST_ROUND), _ROUND_GROWTH * self.round_size)
            )

    def _confirmed(self, best: Version) -> Result | None:
        """The result of a fresh, larger search. If that goes badly, the search steps back."""
        self.budget.tell(f"verifying {len(best.source):,} bytes")
        inputs = self._inputs_for_a_verdict()
        if best is self.start and self.verifier.is_its_own_reference:
            inputs = 0  # it could only agree with itself
        seed = next(self.seeds)

        @cache
        def verify(version: Version) -> Result:
            return self.verifier.result(self.verifier.job(version.source, inputs, seed))

        def holds(version: Version) -> bool:
            found = verify(version)
            # Running out on large inputs is no failure, but it is no way to save bytes either.
            is_weaker = found.excused and not verify(self.start).excused
            return found.verdict is Verdict.PASS and not is_weaker

        def passes_a_look(version: Version) -> bool:
            return self.quick_check.passes(version.source, LOOK)

        result = verify(best)
        if holds(best):
            return result
        if best is self.start:
            raise Fails(result)
        failure = result.failure or result.doubt
        if failure and failure.case and failure.verdict is not Verdict.FLAKY:
            self.quick_check.keep(failure.case)
        if passes_a_look(best):
            self._retreat(holds)
        else:
            self._retreat(passes_a_look)
        return None

    def _inputs_for_a_verdict(self) -> int:
        seconds = _VERIFYING * self.budget.seconds
        if self.budget.interrupted:
            seconds = 0
        affordable = min(_MOST_INPUTS, int(seconds / self.quick_check.seconds_to_judge_an_input))
        inputs = max(_FEWEST_INPUTS, 2 * self.quick_check.judged, affordable)
        span = self.verifier.problem.range
        if span and inputs < span.size <= _MORE_FOR_A_RANGE * inputs:
            return span.size
        return inputs

    def _retreat(self, holds: Callable[[Version], bool]) -> None:
        """Go back to before the step that broke the best version, and never take it again."""
        history = self.leaders[-1].history
        history = history[history.index(self.start) :]
        first_bad = bisect_left(history, True, 1, len(history) - 1, key=lambda v: not holds(v))
        self.frontier.ban(history[first_bad])
        good = min(history[:first_bad], key=lambda version: len(version.source))
        longer = [leader for leader in self.leaders if len(leader.source) > len(good.source)]
        self.leaders = list(dict.fromkeys([self.start, *longer, good]))
        self.looked_at = {self.start}
        self.checked = {self.start}
