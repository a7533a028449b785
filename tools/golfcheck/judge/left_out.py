"""The generated inputs that a claim leaves out.

Golf is often slow or deep by design. So running out of time, memory or stack on an input that is
larger than every written case is no failure in itself.
"""

from collections.abc import Iterator

from golfcheck.core.cases import Case
from golfcheck.core.notation.literals import briefly
from golfcheck.core.outcomes import Outcome, Resource, Stopped, ran_out_of
from golfcheck.core.values import size_of
from golfcheck.judge.batch import Batch
from golfcheck.problem.problem import Problem


def may_be_left_out(problem: Problem, case: Case, got: Outcome) -> bool:
    return bool(ran_out_of(got)) and problem.is_large(case.input)


def is_costly(got: Outcome) -> bool:
    """Whether running out took a wait or a process. An exception for depth takes neither."""
    return isinstance(got, Stopped) or ran_out_of(got) == "memory"


class LeftOut:
    """The inputs that one solution ran out on, and the larger ones that were then skipped."""

    def __init__(self) -> None:
        self.count = self.skipped = 0
        self.smallest: dict[Resource | None, tuple[Case, Outcome]] = {}  # by what it ran out of
        self._costly: list[int] = []  # the two smallest sizes that were costly

    def add(self, case: Case, got: Outcome) -> None:
        self.count += 1
        known, size = self.smallest.get(resource := ran_out_of(got)), size_of(case.input)
        if known is None or size < size_of(known[0].input):
            self.smallest[resource] = case, got
        if is_costly(got):
            self._costly = sorted([*self._costly, size])[:2]

    def worth_trying(self, batch: Batch) -> Batch:
        """One costly input may be a quirk. From the second on, larger ones are skipped."""
        if len(self._costly) < 2 or not batch.is_generated:
            return batch
        sizes = enumerate(map(size_of, batch.inputs))
        kept = batch.only([place for place, size in sizes if size < self._costly[1]])
        self.skipped += len(batch) - len(kept)
        return kept

    def notes(self) -> Iterator[str]:
        if not self.count:
            return
        shown = briefly(list(min((case.input for case, _ in self.smallest.values()), key=size_of)))
        skipped = f", and {self.skipped:,} larger ones that were not tried" if self.skipped else ""
        yield (
            f"it ran out of {' or '.join(sorted(map(str, self.smallest)))} on {self.count:,} "
            f"generated input(s) larger than every written case, such as {shown}; the claim leaves "
            f"those out{skipped}"
        )
