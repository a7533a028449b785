"""What a run found."""

import builtins
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import UNSTATED, Outcome, Verdict, verdict_of
from golfcheck.problem.solution import Role
from golfcheck.reading.account import Account
from golfcheck.rules.forms.options import Options


@dataclass(frozen=True)
class Failure:
    """A case that a file fails, and what the file gave. A flaky one also gave `also`, rightly."""

    case: Case | None  # None where the file fails before any input, as by not compiling
    got: Outcome
    also: Outcome = UNSTATED
    texts: tuple[bool, ...] = ()  # for each argument, whether a command line reads it as text

    @property
    def verdict(self) -> Verdict:
        if self.also is not UNSTATED:
            return Verdict.FLAKY
        return verdict_of(self.got)

    @property
    def is_on_a_written_case(self) -> bool:
        return bool(self.case and self.case.is_written)


@dataclass(frozen=True, kw_only=True)
class Result:
    """The verdict on one file, and the evidence for it."""

    problem: str
    file: str
    role: Role
    language: str
    verdict: Verdict
    bytes: int
    chars: int
    rank: int | None = None
    cases: int = 0
    inputs: int = 0
    exhaustive: bool = False
    excused: int = 0  # large inputs on which it ran out of time, memory or stack
    seconds: float = 0
    notes: tuple[str, ...] = ()
    failure: Failure | None = None
    python: str | None = None  # the interpreter's version, where one was asked for
    options: Options = Options()
    range_size: int | None = None
    seed: int = 0
    in_order: bool = False  # the inputs came from --exhaustive
    named: bool = False  # the user asked for this very file
    cached: bool = False
    default_search: bool = True  # so a failure that is declared should have been found
    doubt: Failure | None = None  # what the verdict "doubted" rests on
    error: GolfcheckError | None = None  # why it could not be judged, through no fault of its code
    provisional: bool = False  # a pass that is not ranked: a reference fails, or answers differ
    disturbed: bool = False  # a process of it was killed, so the verdict is not to be kept
    inputs_beyond_range: int = 0  # that a hook made, in a run that was exhaustive
    language_rank: int | None = None  # among the answers in its language
    previous_bytes: int | None = None  # of the last other version of this file that passed
    claimed_bytes: float | None = None  # in its heading, if it is a posted answer
    kind: str | None = None  # "function" or "program", if it started
    function: str | None = None  # its name, or words such as "the lambda on line 1"
    inferred: str | None = None  # the `inputs:` block that was searched, if nobody wrote one
    peers: int = 0  # the other answers that it was compared with, for want of a reference
    runs: int = 0  # in all, where chance plays a part and so each input runs many times
    is_sampled: bool = False  # the problem's output is random
    too_slow_on: Case | None = None  # the smallest input that was left out for time
    repeats: int = 0  # runs of inputs that it had passed, to see whether that was luck
    seeds: int = 0  # the other hash seeds that those had
    seeds_left_out: int = 0  # since it is too slow for them
    problem_flags: tuple[str, ...] = ()  # such as --ref, which a command needs beside `problem`
    is_inline: bool = False  # it was given by -e, and is in no file
    golfer: str | None = None  # who sent it, if it is an entry
    source: "builtins.bytes" = field(default=b"", repr=False)

    @property
    def is_answer(self) -> bool:
        return self.role == "golf"

    @property
    def ok(self) -> bool:
        """Whether this result lets the run succeed."""
        if self.verdict is Verdict.UNVERIFIED:
            return not (self.named or self.error or self.failure)
        if self.options.verdict and (self.default_search or self.verdict is not Verdict.PASS):
            return self.verdict is self.options.verdict
        return self.verdict is Verdict.PASS

    @property
    def competes(self) -> bool:
        """Whether this is a verified golfed answer, which alone is ranked."""
        passes = self.verdict is Verdict.PASS and not self.provisional
        return passes and self.is_answer and not self.options.verdict


@dataclass(frozen=True)
class Dispute:
    """An input on which answers differ, where no reference says who is right."""

    case: Case  # it states no result
    outputs: tuple[tuple[str, Outcome], ...]  # what each answer gave, by file
    texts: tuple[bool, ...] = ()  # as in `Failure`
    inferred: str | None = None  # the `inputs:` block that it came from, if nobody wrote one


@dataclass(frozen=True, kw_only=True)
class ProblemReport:
    """One problem's results: the references, then the answers from best to worst."""

    name: str
    file: str
    title: str | None = None
    source: str | None = None
    description: str | None = None
    compare: str = "equal"
    par: int | None = None
    results: tuple[Result, ...] = ()
    warnings: tuple[str, ...] = ()
    pars: tuple[tuple[str, int], ...] = ()  # by language. `par` is then the lowest of them
    reading: str | None = None  # a line that says how its cases were read, if not from a case file
    read: Account | None = None  # all about that, for a pasted text
    dispute: Dispute | None = None

    def par_for(self, language: str) -> int | None:
        """The par that answers in the language are set against."""
        if self.pars:
            return dict(self.pars).get(language)
        return self.par

    @property
    def answers(self) -> list[Result]:
        return [result for result in self.results if result.is_answer]

    @property
    def best(self) -> Result | None:
        """The shortest verified answer."""
        ranked = [result for result in self.results if result.competes]
        return min(ranked, key=lambda result: result.bytes, default=None)

    @property
    def reference_bytes(self) -> int | None:
        """The size of the shortest reference."""
        return min((r.bytes for r in self.results if r.role == "reference"), default=None)

    @property
    def state(self) -> Literal["solved", "failing", "disputed", "unanswered"]:
        if self.dispute:
            return "disputed"
        if not all(result.ok for result in self.results):
            return "failing"
        if self.best:
            return "solved"
        return "unanswered"


@dataclass(frozen=True)
class Report:
    """All that one run found. `errors` says why a problem, or one file, could not be judged."""

    problems: tuple[ProblemReport, ...]
    warnings: tuple[str, ...] = ()
    errors: tuple[GolfcheckError, ...] = ()
    entrants: tuple[str, ...] = ()  # the golfers who have a folder of entries

    @property
    def results(self) -> list[Result]:
        return [result for problem in self.problems for result in problem.results]

    @property
    def ok(self) -> bool:
        if self.errors or any(problem.dispute for problem in self.problems):
            return False
        return all(result.ok for result in self.results)


@dataclass(frozen=True)
class Progress:
    """How far a run has come: in problems, or in the inputs of the `problem` that it exhausts."""

    problem: str | None
    done: int
    total: int


@dataclass(frozen=True)
class Observation:
    """One answer on one input. There is no verdict if nothing says what is right."""

    seen: Failure  # the case and what the answer gave, whether or not that is right
    verdict: Verdict | None
    reference: Outcome  # UNSTATED if there is none, or if it is the case's result
    notes: tuple[str, ...]
    declared: Verdict | None  # the failure that the answer is meant to have
    lacks_a_reference: bool = False  # since none passes the written cases
    # What the answer said on the way, beside what is shown as its output.
    printed: str = ""
    stderr: str = ""

    @property
    def ok(self) -> bool:
        return self.verdict in (None, Verdict.PASS, self.declared) and not self.lacks_a_reference


class Walkthrough(NamedTuple):
    """One answer on each written case, and the result that those cases give it."""

    observations: tuple[Observation, ...]
    result: Result

    @property
    def ok(self) -> bool:
        return self.result.ok and self.result.verdict is not Verdict.UNVERIFIED


@dataclass(frozen=True)
class Addition:
    """The cases that were appended, those that were there already, and the answers that fail."""

    added: tuple[Case, ...]
    repeats: tuple[Case, ...]
    broken: tuple[Result, ...]
    warnings: tuple[str, ...] = ()


def ranked(
    results: Iterable[Result], by: Literal["bytes", "chars"] = "bytes"
) -> tuple[Result, ...]:
    """One problem's results in order, with ranks on the verified answers. Ties share: 1, 1, 3."""
    results = list(results)
    # By file, so that an answer that ran on several interpreters takes one place.
    rivals = {(r.file, r.language, getattr(r, by)) for r in results if r.competes}
    overall = sorted(size for *_, size in rivals)
    by_language: dict[str, list[int]] = {}
    for _, language, size in sorted(rivals, key=lambda rival: rival[2]):
        by_language.setdefault(language, []).append(size)

    def place(result: Result) -> tuple[bool, bool, int, str]:
        if result.role == "reference":
            return False, False, 0, result.file
        return True, not result.competes, getattr(result, by), result.file

    def with_ranks(result: Result) -> Result:
        if not result.competes:
            return replace(result, rank=None, language_rank=None)
        size = getattr(result, by)
        rank = 1 + bisect_left(overall, size)
        language_rank = 1 + bisect_left(by_language[result.language], size)
        return replace(result, rank=rank, language_rank=language_rank)

    return tuple(map(with_ranks, sorted(results, key=place)))
