"""A first look at candidates, thousands a second, with nothing confirmed.

Where the worker does not run the original as the judge does, each candidate goes to the judge,
which takes a process for each.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, cycle, islice, product
from random import Random
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Outcome, Stopped, Verdict, ran_out_of, verdict_of
from golfcheck.core.settings import Settings
from golfcheck.inputs.inference.block import inferred
from golfcheck.inputs.inference.clues import Clues
from golfcheck.inputs.search import Search
from golfcheck.inputs.space import Space
from golfcheck.judge.batch import Batch, cases_of
from golfcheck.judge.checker import Checker
from golfcheck.judge.questions import Judge
from golfcheck.judge.truths.references import constants_of
from golfcheck.judge.truths.truth import as_results, written_result
from golfcheck.rules.compare.quine import Quine
from golfcheck.shorten.verifier import Verifier
from golfcheck.shorten.worker import PATIENCE, Run, Timed, Worker

_GENERATED_INPUTS = 10_000
_PLENTY = 1000
_LARGE = "a large input, on which it is no fault to be slow"
_LARGER = [int(1.5**power) for power in range(8, 33)]
_EMPTY = [0, "", [], {}]
_NEGATIVE = [-1, -2, -13, -1.5]
_NUMBER = r"-?\d+"
_DEEP = 2500  # too much for Python's stack, even if each call takes two of it
_QUICK_RANK = 30  # one input in so many is quicker than the first
_MORE_FOR_CASES = 2  # times as long as for generated inputs
_OVERHEAD = 2e-5  # seconds for each input, beside the run
_FIRST_FEW = 4  # inputs, which show whether a candidate starts and gives the right types
_GROWTH = 3  # of the number of inputs that the candidates which are left get at once


@dataclass(frozen=True)
class Depth:
    """How many inputs a check takes: what the original does in `seconds`, between two bounds."""

    seconds: float
    fewest: int
    most: int
    slower: float  # how many times as long as the original a candidate may take
    grace: float  # seconds more. `exec` and the like are far slower than the original, yet quick

    def allowed(self, seconds: float) -> float:
        return self.slower * seconds + self.grace


GLANCE = Depth(0.001, 2, 24, slower=4, grace=0.0005)
PATIENT_GLANCE = replace(GLANCE, grace=0.005)
LOOK = Depth(0.008, 6, 400, slower=8, grace=0.01)
WHOLE = Depth(float("inf"), 0, 2**62, slower=16, grace=0.03)


def _runs(sources: Sequence[bytes], inputs: Sequence[Timed], depth: Depth) -> list[Run]:
    return [(source, one, depth.allowed(one.seconds)) for source, one in product(sources, inputs)]


def _is_too_costly(got: Outcome) -> bool:
    """In time or memory. The worker stops a late run as it does one with too much output."""
    if ran_out_of(got) == "stack":
        return False
    return isinstance(got, Stopped) or bool(ran_out_of(got))


def _with_part(argument: Any, value: Any) -> Iterator[Any]:
    """The value in place of the argument, of its first item, or of the first number in its text."""
    if type(argument) is type(value):
        yield value
    match argument:
        case list([first, *rest]):
            yield from ([new, *rest] for new in _with_part(first, value))
        case str() if type(value) is int and re.search(_NUMBER, argument):
            yield re.sub(_NUMBER, str(value), argument, count=1)


def _lengthened(argument: Any) -> Any:
    if isinstance(argument, str | list):
        return argument[:1] * _DEEP + argument  # type: ignore[operator]
    return argument


class QuickCheck:
    """It tries first the inputs that stopped earlier candidates.

    It holds as many generated inputs as the reference and the start each get through in `seconds`.
    """

    def __init__(self, verifier: Verifier, judge: Judge, start: bytes, seconds: float) -> None:
        self._verifier = verifier
        self._judge = judge
        self._start = start
        self._checker = Checker(judge.runtime, judge.problem, verifier.version(start))
        self._worker = Worker(self._checker)
        self._model = written_result(judge.problem)
        self._inputs: list[Timed] = []
        self._empty: list[Timed] = []
        self._negative: list[Timed] = []
        self._deep: list[Timed] = []
        written, generated = self._cases(seconds)
        first = [*written, *generated][:_FIRST_FEW]
        is_endless = self._checker.runner.convention.is_endless
        self._shares_hosts = not is_endless
        if self._shares_hosts:
            self._shares_hosts = len(self._passed(first)) > len(first) / 2
        # An endless answer takes no input, and so has none of an unusual kind.
        self.can_try_the_unusual = self._shares_hosts or is_endless
        self._add(iter(written), _MORE_FOR_CASES * seconds)
        self.generated = self._add(iter(generated), seconds)
        self.judged = self.generated  # which the judge has had time for
        if self._shares_hosts and judge.inferred and self._inputs:
            if self.generated < _PLENTY:
                self.generated += self._add(self._unsolved(), seconds)
            self._add_the_unusual(seconds / 2)
        Random(0).shuffle(self._inputs)
        # Most candidates fail on any input that is not trivial, so a quick one comes first.
        by_time = sorted(self._inputs, key=lambda input: input.seconds)
        if by_time:
            self._put_at(0, by_time[len(by_time) // _QUICK_RANK])

    def close(self) -> None:
        self._checker.close()
        self._worker.runner.close()

    @property
    def seconds_to_judge_an_input(self) -> float:
        references = [one.checker for one in self._judge.references if one.has_started]
        judged = sum(checker.runner.pace.usual for checker in [self._checker, *references])
        return _OVERHEAD + max(judged, self._usual_seconds())

    def passing(self, sources: Sequence[bytes], depth: Depth) -> list[bytes]:
        """The sources that miss none of the first inputs."""
        inputs = self._first(depth)
        if not self._shares_hosts:
            return [one for one in sources if self._judge_accepts(one, inputs, depth)]
        size = 1
        while sources and inputs:
            misses = self._misses(_runs(sources, inputs[:size], depth))
            for input in dict.fromkeys(misses.values()):
                self._put_at(1, input)
            sources = [source for source in sources if source not in misses]
            inputs = inputs[size:]
            size *= _GROWTH
        return [source for source in sources if not self._judge.problem.rules.breach(source)]

    def passes(self, source: bytes, depth: Depth) -> bool:
        return bool(self.passing([source], depth))

    def as_general(self, sources: Sequence[bytes], parent: bytes | None) -> Sequence[bytes]:
        """Those that handle the empty inputs, and give some result on the negative ones.

        A tip may rest on the inputs being positive. A guess has no such excuse, so with its
        `parent` it must also be right wherever that is.
        """
        for input in self._empty:
            misses = self._misses(_runs(sources, [input], LOOK))
            sources = [source for source in sources if source not in misses]
        for input in self._negative:
            runs = _runs(sources, [input], LOOK)
            if parent and sources and not self._misses(_runs([parent], [input], LOOK)):
                misses = self._misses(runs)
                sources = [source for source in sources if source not in misses]
            else:
                pairs = zip(sources, self._worker.outcomes(runs), strict=True)
                sources = [source for source, got in pairs if self._is_a_result(input, got)]
        return sources

    def _is_a_result(self, input: Timed, got: Outcome) -> bool:
        return verdict_of(got) is Verdict.WRONG or self._checker.accepts(input.case, got)

    def needs_more_stack(self, source: bytes) -> bool:
        """Whether it runs out of stack on a long input on which the start does not."""
        outcomes = self._worker.outcomes([(source, input, PATIENCE) for input in self._deep])
        return "stack" in map(ran_out_of, outcomes)

    def suits_the_judge(self, source: bytes) -> bool:
        """Whether it also works in a process of its own."""
        inputs = [input for input in self._first(LOOK) if input.case.name != _LARGE]
        return self._judge_accepts(source, inputs[:_FIRST_FEW], WHOLE)

    def record(self, source: bytes) -> list[list[Any]]:
        """The rows that a source from recording.py notes."""
        return self._worker.rows(source, self._first(LOOK))

    def keep(self, counterexample: Case) -> None:
        """Add an input from outside, for good."""
        self._inputs[1:1] = self._passed([counterexample])

    # The inputs.

    def _cases(self, seconds: float) -> tuple[list[Case], list[Case]]:
        """The written and the generated, with their results."""
        problem = self._judge.problem
        if problem.random or isinstance(problem.compare, Quine):  # only a verdict can tell
            return [], []
        count = _GENERATED_INPUTS
        if self._verifier.fits:
            count = 0
        batches, generated = self._judge.inputs_with_results(count, seconds, inferred=bool(count))
        written = cases_of(batches)
        Random(0).shuffle(written)  # those at the two ends of a file are often of different kinds
        return written, cases_of([generated])

    def _unsolved(self) -> Iterator[Case]:
        """More of the inferred inputs. The worker gets through far more than the judge does."""
        found = inferred(self._judge.problem, Clues())
        if found:
            known = {input.case.key for input in self._inputs}
            for inputs in Search(Space(found[0]), Settings(seed=self._verifier.settings.seed)):
                cases = (Case(input, self._judge.problem.form) for input in inputs)
                yield from (case for case in cases if case.key not in known)

    def _add_the_unusual(self, seconds: float) -> None:
        """Written cases are few and small, and so an inferred range may be too narrow."""
        self._empty = self._passed(list(self._with_values(_EMPTY)))
        self._negative = self._passed(list(self._with_values(_NEGATIVE)))
        fullest = max((input.case for input in self._inputs), key=lambda case: len(case.key))
        long = Case(tuple(map(_lengthened, fullest.input)), fullest.form)
        for input in self._worker.timed([long, *self._with_values([_DEEP])], PATIENCE):
            if _is_too_costly(input.outcome) or verdict_of(input.outcome) is Verdict.WRONG:
                self._deep.append(input)
        own = [n for n in constants_of(self._checker.solution) if type(n) is int and n > _LARGER[0]]
        self._add(self._with_values(own + _LARGER, _LARGE), seconds)

    def _with_values(self, values: Sequence[Any], name: str | None = None) -> Iterator[Case]:
        """Written inputs that have each value in place of a part of its type."""
        cases = [input.case for input in self._inputs]
        written = [case for case in cases if case.is_written and all(case.input)]
        for value, known in zip(values, cycle(written or cases)):
            old = known.input
            for place, argument in enumerate(old):
                for new in _with_part(argument, value):
                    yield Case((*old[:place], new, *old[place + 1 :]), known.form, name=name)

    def _add(self, cases: Iterator[Case], seconds: float) -> int:
        """As many as the start gets through in time. The verdict sees to the rest."""
        before = len(self._inputs)
        until = self._seconds_spent() + seconds
        size = 2 * _FIRST_FEW
        while self._seconds_spent() < until and (some := list(islice(cases, size))):
            self._inputs += self._passed(some)
            size += size // 2
        return len(self._inputs) - before

    def _passed(self, cases: Sequence[Case]) -> list[Timed]:
        """Those that the start gets right. Raises Fails if the judge finds it wrong on one."""
        limit = self._judge.problem.limits.time
        if not all(case.is_written for case in cases):  # a generated input is not worth a long wait
            limit = min(limit, LOOK.allowed(self._usual_seconds()))
        if not self._shares_hosts:
            missed = self._missed_by_the_start(cases, limit + PATIENCE)
            seconds = self._checker.runner.pace.usual
            return [Timed(case, b"", seconds) for case in cases if case not in missed]
        passed = []
        suspects = []
        for input in self._worker.timed(cases, limit):
            case = input.case
            if case.expected is UNSTATED and input.outcome is None:
                continue
            if not self._checker.accepts(case, input.outcome):
                if case.expected is not UNSTATED and not isinstance(input.outcome, Stopped):
                    suspects.append(case)
                continue
            if case.expected is UNSTATED:
                [result] = as_results(self._checker, self._model, [input.outcome])
                input.case = replace(case, expected=result)
            passed.append(input)
        self._missed_by_the_start(suspects[:_FIRST_FEW], limit + PATIENCE)
        return passed

    def _missed_by_the_start(self, cases: Sequence[Case], limit: float) -> list[Case]:
        missed = []
        for batch in Batch.written(cases):
            for place, got in self._checker.misses(batch, lambda _: limit):
                missed.append(batch.case(place))
                if not ran_out_of(got):
                    self._verifier.insist(self._start, batch.case(place))
        return missed

    def _seconds_spent(self) -> float:
        return self._checker.runner.pace.seconds + self._worker.runner.pace.seconds

    def _usual_seconds(self) -> float:
        return sum(input.seconds for input in self._inputs) / max(1, len(self._inputs))

    def _first(self, depth: Depth) -> list[Timed]:
        inputs = self._inputs[: depth.most]
        totals = accumulate(input.seconds + _OVERHEAD for input in inputs)
        return inputs[: max(depth.fewest, sum(total < depth.seconds for total in totals))]

    def _put_at(self, place: int, input: Timed) -> None:
        if input not in self._inputs[:place]:
            self._inputs.remove(input)
            self._inputs.insert(place, input)

    # The two ways to run a candidate.

    def _misses(self, runs: Sequence[Run]) -> dict[bytes, Timed]:
        """An input on which it is wrong, for each source that has one."""
        misses = {}
        for (source, input, _), got in zip(runs, self._worker.outcomes(runs), strict=True):
            is_the_same = type(got) is type(input.outcome) and got == input.outcome
            is_excused = input.case.name == _LARGE and _is_too_costly(got)
            if is_the_same or is_excused or source in misses:
                continue
            if not self._checker.accepts(input.case, got):
                misses[source] = input
        return misses

    def _judge_accepts(self, source: bytes, inputs: Sequence[Timed], depth: Depth) -> bool:
        slowest = max((input.seconds for input in inputs), default=0)
        limit = min(self._judge.problem.limits.time, PATIENCE + depth.allowed(slowest))
        cases = [input.case for input in inputs]
        batches = [*Batch.written(cases[:2]), *Batch.written(cases[2:])]
        for version in self._verifier.on_each_python(source):
            miss = self._judge.first_miss(version, batches, limit)
            if miss:
                if miss[0]:
                    self._put_at(1, inputs[cases.index(miss[0])])
                return False
        return True
