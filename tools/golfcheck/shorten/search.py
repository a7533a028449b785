"""`shorten`: moves propose, a quick check accepts, and a full verdict has the last word."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, takewhile

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.judge import Judge
from golfcheck.judge.refusals import Fails
from golfcheck.judge.results import Result
from golfcheck.run.runtime import Runtime
from golfcheck.shorten.budget import Budget
from golfcheck.shorten.edits.text import LONGEST_TEXT, Text
from golfcheck.shorten.frontier import Frontier, Work
from golfcheck.shorten.moves import Subject, all_stages, safe_stages
from golfcheck.shorten.quick_check import LOOK, WHOLE, QuickCheck
from golfcheck.shorten.recorded import Recorder
from golfcheck.shorten.start import passing_start
from golfcheck.shorten.verifier import Verifier
from golfcheck.shorten.version import Version

_QUICK_CHECK, _VERIFYING = 0.02, 0.1  # shares of the time
_ROUND = 0.1  # seconds, about, that the candidates which are tried together take
_FEWEST_INPUTS, _MOST_INPUTS = 30, 100_000  # behind the verdict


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


def shorten(verifier: Verifier, budget: Budget, others: Sequence[bytes] = ()) -> Shortened:
    """The shortest version of the verifier's answer that passes. Raises Fails if none does.

    `others` are further answers to the problem, from which pieces may be taken.
    """
    start, seconds = passing_start(verifier), min(3, max(0.1, _QUICK_CHECK * budget.seconds))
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
        self.verifier, self.quick_check, self.budget = verifier, quick_check, budget
        self.start, self.tried, self.round_size = start, 0, 16
        problem = verifier.problem
        # With no input at all, the one case is the whole range, so it cannot be overfitted.
        is_closed = not problem.is_searchable and not any(c.input for c in problem.cases)
        self.has_range = problem.is_searchable and quick_check.generated > 0
        self.cautious = not (self.has_range or is_closed or verifier.fits)
        recorder = Recorder(quick_check.record, budget, problem.compare.is_true_or_false)
        texts = [Text(other) for other in others if len(other) <= LONGEST_TEXT]
        subject = lru_cache(64)(lambda source: Subject(source, problem.entry, texts))
        self.frontier = Frontier(safe_stages() if self.cautious else all_stages(recorder), subject)
        self.frontier.add(start)
        self.leaders = [start]  # each has passed a look, and is shorter than those before it
        self.looked_at, self.checked = {start}, {start}

    def run(self) -> Shortened:
        budget, quick_check = self.budget, self.quick_check
        seconds = len(self.verifier.problem.cases) * quick_check.seconds_to_judge_an_input
        verifying = seconds / self.verifier.settings.cores / budget.seconds
        verifying += _VERIFYING if self.has_range else _QUICK_CHECK
        while True:
            while budget.allows(1 - min(verifying, 0.5)):
                if not (work := self.frontier.take(len(self.leaders[-1].source))):
                    break
                if self._holds(work):
                    self._advance(work)
            # The last round's finds have had no turn.
            any(map(self._holds, self.frontier.shorter_than(len(self.leaders[-1].source))[:4]))
            while not self._passes_whole(self.leaders[-1]):
                pass
            if result := self._confirmed(best := self.leaders[-1]):
                return Shortened(best, result, self.tried, self.cautious, self.verifier.fits)

    def _holds(self, work: Work) -> bool:
        """Whether the version is worth the work. Rewrites go on trust until guesses begin."""
        version, quick_check = work.version, self.quick_check
        is_shortest = len(version.source) < len(self.leaders[-1].source)
        if is_shortest or version not in self.looked_at:
            if not quick_check.passes(version.source, LOOK):
                return False
            self.looked_at.add(version)
        if is_shortest:
            if not quick_check.suits_the_judge(version.source):
                return False
            self.leaders.append(version)
        is_due = version is self.leaders[-1] and work.stages[0].are_guesses
        return self._passes_whole(version) if is_due else True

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
        budget, began = self.budget, self.budget.elapsed
        # The best of all the rewrites is worth a wait, but a long file has too many of them.
        most, seconds = self.round_size, _ROUND
        if not work.stages[0].are_guesses:
            most, seconds = 2**20, max(1, budget.seconds / 15)
        steps, is_over = {}, True
        for step in work.steps:
            if step:
                steps[step.source] = step
            if len(steps) >= most or not budget.allows() or budget.elapsed > began + seconds:
                is_over = False
                break
        began = budget.elapsed
        self._try(steps)
        if len(steps) >= self.round_size:
            pace = (budget.elapsed - began) / len(steps)
            self.round_size = int(min(max(_ROUND / max(pace, 1e-6), 8), 4 * self.round_size))
        (self.frontier.finish if is_over else self.frontier.put)(work)
        size = len(self.leaders[-1].source)
        budget.tell(f"{self.tried:,} tried; the best has {size:,} bytes")

    def _try(self, steps: dict[bytes, Version]) -> None:
        sources = iter(sorted(steps, key=len))
        while self.budget.allows() and (some := list(islice(sources, 2 * self.round_size))):
            self.tried += len(some)
            for source in self.quick_check.passing(some):
                self.frontier.add(steps[source])

    def _confirmed(self, best: Version) -> Result | None:
        """The result of a fresh, larger search. If that goes badly, the search steps back."""
        verifier, quick_check = self.verifier, self.quick_check
        self.budget.tell(f"verifying {len(best.source):,} bytes")
        seconds = 0 if self.budget.interrupted else _VERIFYING * self.budget.seconds
        affordable = min(_MOST_INPUTS, int(seconds / quick_check.seconds_to_judge_an_input))
        inputs = max(_FEWEST_INPUTS, 2 * quick_check.generated, affordable)
        if inputs < (whole := span.size if (span := verifier.problem.range) else 0) <= 3 * inputs:
            inputs = whole  # every input of the range is worth a longer wait
        result = verifier.verify(best.source, inputs)

        def verify(version: Version) -> Result:
            return (
                result if version is best else verifier.verify(version.source, inputs, result.seed)
            )

        # Running out on large inputs is no failure, but it is no way to save bytes either.
        may_run_out = result.excused and verify(self.start).excused

        def holds(version: Version) -> bool:
            found = verify(version)
            return found.verdict is Verdict.PASS and bool(may_run_out or not found.excused)

        if holds(best):
            return result
        if best is self.start:
            raise Fails(result)
        if result.failure and result.failure.case and result.verdict is not Verdict.FLAKY:
            quick_check.keep(result.failure.case)
        is_missed = quick_check.passes(best.source, LOOK)
        self._retreat(holds if is_missed else lambda v: quick_check.passes(v.source, LOOK))
        return None

    def _retreat(self, holds: Callable[[Version], bool]) -> None:
        """Go back to before the step that broke the best version, and never take it again."""
        history = self.leaders[-1].history
        history = history[history.index(self.start) :]
        first_bad = bisect_left(history, True, 1, len(history) - 1, key=lambda v: not holds(v))
        self.frontier.ban(history[first_bad])
        good = min(history[:first_bad], key=lambda version: len(version.source))
        longer = takewhile(lambda version: len(version.source) > len(good.source), self.leaders)
        self.leaders = list(dict.fromkeys([self.start, *longer, good]))
        self.looked_at, self.checked = {self.start}, {self.start}
