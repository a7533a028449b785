"""The search: giving generated inputs to the references, and then to the answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from golfcheck.core.settings import Settings
from golfcheck.inputs.search import Search
from golfcheck.judge.batch import Batch
from golfcheck.judge.budget import Budget, Clock, search_seconds
from golfcheck.judge.references import References
from golfcheck.judge.results import Progress
from golfcheck.judge.searching.own_constants import try_own_constants
from golfcheck.judge.tally import Tally
from golfcheck.run.pace import Pace
from golfcheck.run.threads import Task, each

_SECONDS_WITH_NO_LEADER = 2.0  # for making inputs, which is otherwise counted as the leader's time


@dataclass(frozen=True)
class Searcher:
    settings: Settings
    clock: Clock
    width: int
    tell: Callable[[Progress], None]

    def is_timed(self, search: Search) -> bool:
        """Whether a search ends when time is up, and not after so many inputs."""
        is_exhaustive = self.settings.exhaustive and search.space.range
        return self.settings.inputs is None and not is_exhaustive

    def start_budgets(self, search: Search, tallies: Sequence[Tally], *, whole: bool) -> None:
        """With `whole`, a small range that is within reach gets the time to be run to its end."""
        span = search.space.range
        size = span.size if whole and span and search.is_small else None
        for tally in tallies:
            if tally.checker and self.is_timed(search):
                seconds = search_seconds(tally.solution.language)
                tally.limit_search(Budget(self.clock, tally.checker.runner.pace, seconds, size))

    def has_time(self, search: Search, pace: Pace) -> Callable[[], bool]:
        """Whether there is time left for work that is no solution's."""
        budget = Budget(self.clock, pace, _SECONDS_WITH_NO_LEADER)
        return lambda: not self.is_timed(search) or budget.allows_more(0)

    def run(
        self,
        search: Search,
        references: References,
        written: Sequence[Batch],
        answers: Sequence[Tally],
    ) -> None:
        """Each input goes to the leading reference once, however many answers there are."""
        problem, span = references.problem, search.space.range
        others = [t for t in (*references.tallies, *answers) if t is not references.leader]
        batches = references.generated(search, written, self.has_time(search, references.pace))
        upcoming = Task(next_batch := partial(next, batches, None))
        while (batch := upcoming.result()) is not None:
            # The leader stops when all the others have, unless it is alone.
            is_alone = references.leader and not others
            if references.disputes or not (is_alone or any(t.wants_more for t in others)):
                break
            upcoming = Task(next_batch)  # the leader works on that while the others work on this
            take = partial(Tally.take, batch=references.agreed(batch))
            each(take, [tally for tally in answers if tally.wants_more], self.width)
            if self.settings.exhaustive and span:
                everyone = (t.checker for t in (*references.tallies, *answers) if t.checker)
                search.fit_rounds_to(sum(checker.runner.pace.usual for checker in everyone))
                self.tell(Progress(problem.name, search.drawn, span.size))
        batches.close()
        unseen = [t for t in answers if not search.end_of_range or t.inputs < search.end_of_range]
        each(lambda tally: try_own_constants(tally, references, self.settings), unseen, self.width)
