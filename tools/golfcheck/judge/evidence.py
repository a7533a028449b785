"""What trials show of a solution. Evidence is never changed: later evidence is added to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, Resource, Stopped, ran_out_of
from golfcheck.core.values import size_of
from golfcheck.judge.batch import Batch
from golfcheck.judge.results import Dispute, Failure
from golfcheck.problem.problem import Problem
from golfcheck.rules.forms.options import Options

# One costly input may be a quirk. From the second on, larger ones are skipped.
_COSTLY_BEFORE_SKIPPING = 2


def may_be_left_out(problem: Problem, case: Case, got: Outcome) -> bool:
    """Golf is often slow or deep by design. So running out of time, memory or stack is no failure
    in itself, on an input that is larger than every written case."""
    return bool(ran_out_of(got)) and problem.is_large(case.input)


def is_costly(got: Outcome) -> bool:
    """Whether running out took a wait or a process. An exception for depth takes neither."""
    return isinstance(got, Stopped) or ran_out_of(got) == "memory"


@dataclass(frozen=True)
class LeftOut:
    """The generated inputs that a solution ran out on, and larger ones that were then skipped."""

    count: int = 0
    skipped: int = 0
    smallest: tuple[Failure, ...] = ()  # one for each thing that it ran out of
    costly_sizes: tuple[int, ...] = ()  # the smallest few

    def with_one_more(self, case: Case, got: Outcome) -> "LeftOut":
        size = size_of(case.input)
        smallest = self.smallest
        known = self.smallest_without(ran_out_of(got))
        if known is None or size < size_of(known.input):
            others = [one for one in smallest if ran_out_of(one.got) != ran_out_of(got)]
            smallest = (*others, Failure(case, got))
        costly_sizes = self.costly_sizes
        if is_costly(got):
            costly_sizes = tuple(sorted([*costly_sizes, size])[:_COSTLY_BEFORE_SKIPPING])
        return LeftOut(self.count + 1, self.skipped, smallest, costly_sizes)

    def with_skipped(self, count: int) -> "LeftOut":
        return replace(self, skipped=self.skipped + count)

    def smallest_without(self, resource: Resource | None) -> Case | None:
        """The smallest case on which it ran out of this."""
        for failure in self.smallest:
            if ran_out_of(failure.got) == resource:
                return failure.case
        return None

    def worth_trying(self, batch: Batch) -> Batch:
        if len(self.costly_sizes) < _COSTLY_BEFORE_SKIPPING:
            return batch
        sizes = enumerate(map(size_of, batch.inputs))
        return batch.only([place for place, size in sizes if size < self.costly_sizes[-1]])


class Coverage(NamedTuple):
    """What a solution's generated inputs were."""

    is_whole_range: bool = False
    beyond_range: int = 0  # that a hook made, besides the whole range
    in_order: bool = False
    inferred: str | None = None  # the `inputs:` block, if nobody wrote one
    peers: int = 0  # the other answers that it was compared with


class Process(NamedTuple):
    """What running a solution has shown, whatever its outputs were."""

    kind: str | None = None
    function: str | None = None
    seconds: float = 0
    was_killed: bool = False  # from outside golfcheck


class Retrial(NamedTuple):
    """The answer may be meant another way: with these options, or with forms that fit these."""

    options: Options = Options()
    examples: Sequence[Case] = ()


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """In a sum, counts add up and tuples join. Of anything else, the latest stands.

    So a new field starts as 0, () or None.
    """

    cases: int = 0  # written ones that it was tried on
    inputs: int = 0  # generated ones
    runs: int = 0  # where inputs run many times, since chance plays a part
    repeats: int = 0
    seeds: int = 0  # the other hash seeds that the repeats had
    seeds_left_out: int = 0
    passed: tuple[Case, ...] = ()  # some of them, to be run again
    ran_out: tuple[Failure, ...] = ()  # on generated inputs, which are due a second look
    notes: tuple[str, ...] = ()
    failure: Failure | None = None
    doubt: Failure | None = None  # it speaks against a pass, but falls short of proof
    dispute: Dispute | None = None
    cannot_run: str | None = None  # why not, where its language has no tools here
    error: str | None = None  # why it cannot be judged, through no fault of its code
    left_out: LeftOut | None = None
    coverage: Coverage | None = None
    process: Process | None = None
    retrial: Retrial | None = None
    # Only the leading reference has this: the written cases, each with its result.
    results: list[Batch] | None = None
    disagrees_with: str | None = None  # the leading reference, where no case says who is right

    def __add__(self, later: "Evidence") -> "Evidence":
        joined = {name: _join(own, getattr(later, name)) for name, own in vars(self).items()}
        return Evidence(**joined)

    @property
    def is_passing(self) -> bool:
        """Whether nothing is proved against it so far."""
        return not (self.failure or self.error or self.cannot_run)

    def cases_without(self, resource: Resource) -> list[Case]:
        """The cases on which it ran out of this, from the smallest."""
        cases = [one.case for one in self.ran_out if one.case and ran_out_of(one.got) == resource]
        return sorted(cases, key=lambda case: size_of(case.input))

    def as_doubt(self) -> "Evidence":
        """For inputs that the challenge may rule out."""
        return replace(self, failure=None, doubt=self.failure or self.doubt)


def _join(earlier: Any, later: Any) -> Any:
    if type(earlier) in (int, tuple):  # just these: a named tuple is one fact, and is not joined
        return earlier + later
    if later is None:
        return earlier
    return later


def are_sound(references: Sequence[Evidence]) -> bool:
    """Whether the references can be asked for the results of new inputs."""
    has_leader = any(one.results is not None and one.is_passing for one in references)
    return has_leader and not any(one.disagrees_with for one in references)


def are_at_fault(references: Sequence[Evidence]) -> bool:
    """Whether a failure among them leaves the answers with nothing to be held to."""
    return not are_sound(references) and any(one.failure or one.error for one in references)
