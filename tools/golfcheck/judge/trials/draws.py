"""One solution's outputs for one input of a random problem, held to those that may occur."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from math import log
from typing import Any, cast

from golfcheck.core.cases import Case
from golfcheck.core.notation.literals import briefly
from golfcheck.core.outcomes import UNSTATED, Outcome, Printed, Raised, Stopped, Verdict
from golfcheck.core.values import SCALARS, frozen, is_plain, plain
from golfcheck.judge.checker import Checker
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.results import Failure
from golfcheck.rules.compare.printed import as_values, in_form_of, scalar, trimmed
from golfcheck.rules.languages.dialects import Dialect
from golfcheck.run.build import Start

_PLAIN = Dialect()
_NEW_PROCESSES = 24
_CLOCK_TICK = 1.1  # seconds, after which a program that seeds itself by the time has a new seed
_MOST_CHANGED = 30  # items of an output, in looking for its neighbours
_FEWEST_RUNS = 4  # in a round
_WRONG = object()
_MOST_COMPARED = 500  # outputs, where one must be set beside each of the others

# Each test of a sample is wrong less than once in 10^9, so that a run that makes hundreds of them
# fails a right answer less than once in a million.
_SURE = log(1e9)
_COMMON = 10  # occurrences. While any output has fewer, rarer ones may be yet to come
_WORTH_A_LOOK = 0.0
_WORTH_A_DOUBT = log(1e5)
_PLENTY = 30_000  # runs. A slight bias takes many to show
_PLENTY_IF_ALL_DIFFER = 3_000
_FEW_OUTPUTS = 20
# Where outputs need not be even, each is taken to have at least this part of an even share.
_SKEW = 20


class Sample:
    """Many outputs for one input, and what they show beyond doubt."""

    def __init__(self) -> None:
        self.counts: Counter[Hashable] = Counter()
        self.outputs: dict[Hashable, Outcome] = {}
        self.runs = 0
        self.changes = 0  # how often an output differed from the one before
        self._last: Hashable = None

    def add(self, key: Hashable, output: Outcome) -> None:
        if self.runs and key != self._last:
            self.changes += 1
        self.runs += 1
        self._last = key
        self.counts[key] += 1
        self.outputs.setdefault(key, output)

    @property
    def repeats(self) -> bool:
        """Whether the outputs are few enough that all of them may yet be seen."""
        return len(self.counts) < max(self.runs / 2, _FEW_OUTPUTS)

    @property
    def plenty(self) -> int:
        """The runs that are worth making, time allowing."""
        if self.repeats:
            return _PLENTY
        return _PLENTY_IF_ALL_DIFFER

    def runs_to_be_complete(self, skew: float) -> float:
        """After so many, an output that has not occurred cannot have its share."""
        kinds = len(self.counts) + 1
        return skew * kinds * (log(kinds) + _SURE)

    def is_complete(self, skew: float) -> bool:
        return self.runs >= self.runs_to_be_complete(skew) and min(self.counts.values()) >= _COMMON

    def runs_to_meet(self, other: "Sample", skew: float) -> float:
        """After so many, it should have given one of the other's outputs that it has not."""
        missing = sum(count for key, count in other.counts.items() if key not in self.counts)
        if not missing:
            return 0
        return skew * _SURE * other.runs / missing

    def uneven(self, sureness: float = _SURE) -> list[Hashable]:
        """The outputs whose counts are too far from an even share, by the Chernoff bound."""
        kinds = len(self.counts)
        if kinds < 2:
            return []
        even = 1 / kinds

        def surprise(key: Hashable) -> float:
            seen = self.counts[key] / self.runs
            return self.runs * (seen * log(seen / even) + (1 - seen) * log((1 - seen) / (1 - even)))

        return [key for key in self.counts if surprise(key) > sureness + log(2 * kinds)]


class Draws:
    """`known` has the outputs that are known to be right. With `is_all`, no other is."""

    def __init__(self, checker: Checker, case: Case, known: Sample, *, is_all: bool) -> None:
        self.checker = checker
        self.case = case
        self.known = known
        self._is_uniform = checker.problem.random == "uniform"
        self._asks_the_hook = not is_all and known.runs < _NEW_PROCESSES  # there is no reference
        self.like = next(iter(self.known.outputs.values()), UNSTATED)
        self.sample = Sample()
        self.skew = skew_of(checker)
        self._keys: dict[Hashable, Hashable] = {}

    def evidence(self, seconds: float, at_most: float) -> Evidence:
        """It runs for `seconds`, or until its pace reads `at_most` if that settles something."""
        began = time.monotonic()
        wants_more = partial(self._wants_more, self.checker.runner.pace.seconds + seconds, at_most)
        wrong = self._draw(wants_more)
        if not wrong and self._asks_the_hook and self._learn_from_the_hook():
            wrong = self._draw(wants_more)
        if wrong:
            return Evidence(failure=wrong)
        if self._missing():
            return self._about_missing(began)
        sample = self.sample
        if self._asks_the_hook and len(sample.counts) == 1:
            cause = f"it gave {_shown(*sample.outputs.values())} in each of {sample.runs:,} runs"
            note = "a reference, or expect_any, would say which other outputs must occur"
            return Evidence(doubt=self._failure(cause), notes=(note,))
        if self._is_uniform and sample.uneven(_WORTH_A_DOUBT):
            return self._about_unevenness()
        return Evidence()

    def _wants_more(self, until: float, at_most: float) -> bool:
        pace = self.checker.runner.pace
        sample = self.sample
        if sample.runs < sample.plenty and pace.seconds < until:
            return True
        if self._is_uniform and sample.uneven(_WORTH_A_LOOK) and not sample.uneven():
            return sample.runs < sample.plenty and pace.seconds < at_most
        if not (self._missing() and sample.repeats):
            return False
        lacking = self._runs_to_be_sure() - sample.runs
        return 0 < lacking * pace.usual < at_most - pace.seconds

    def _draw(self, wants_more: Callable[[], bool]) -> Failure | None:
        """Add outputs to the sample, up to any that is wrong."""
        for got in outputs_of(self.checker, self.case, wants_more):
            key = self._key_if_right(got)
            if key is _WRONG:
                return Failure(self.case, got)
            self.sample.add(key, got)
        return None

    def _learn_from_the_hook(self) -> bool:
        """Whether `check` accepts outputs that are near the solution's, and that it never gave."""
        if not self.sample.repeats:
            return False
        values = [_as_value(got) for got in list(self.sample.outputs.values())[:_MOST_COMPARED]]
        near = {key_of(other, UNSTATED): other for value in values for other in _neighbours(value)}
        seen = set(map(frozen, values))
        known = Sample()
        for key, other in near.items():
            if key not in seen and self.checker.accepts(replace(self.case, expected=other), other):
                known.add(key, other)
        if not known.runs:
            return False
        for key, got in [*self.sample.outputs.items(), *self.known.outputs.items()]:
            known.add(key, got)
        self.known = known
        return True

    def _key_if_right(self, got: Outcome) -> Hashable:
        """The key of the known output that it is, or a new one; or else _WRONG."""
        if isinstance(got, Raised | Stopped) or not is_plain(got):
            if self.checker.accepts(self.case, got):
                return next(iter(self.known.counts))
            return _WRONG
        own = key_of(got, UNSTATED)
        if own not in self._keys:
            self._keys[own] = self._match(got)
        return self._keys[own]

    def _match(self, got: Outcome) -> Hashable:
        checker = self.checker
        known = self.known.outputs
        key = key_of(got, self.like, checker.solution.language.dialect)

        def is_right_for(result: Outcome) -> bool:
            return checker.accepts(replace(self.case, expected=result), got)

        if key in known and is_right_for(known[key]):
            return key
        if checker.problem.compare.uses_hook:
            result = self.like
            if result is UNSTATED:  # the hook is still asked, with the output as the result
                result = _as_value(got)
                key = frozen(result)
            if is_right_for(result):
                return key
        elif len(known) <= _MOST_COMPARED:
            return next((key for key, result in known.items() if is_right_for(result)), _WRONG)
        return _WRONG

    def _missing(self) -> list[Hashable]:
        return [key for key in self.known.counts if key not in self.sample.counts]

    def _runs_to_be_sure(self) -> float:
        sample = self.sample
        return max(
            sample.runs_to_be_complete(self.skew), sample.runs_to_meet(self.known, self.skew)
        )

    def _about_missing(self, began: float) -> Evidence:
        sample = self.sample
        first, *others = self._missing()
        cause = f"it never gave {_shown(self.known.outputs[first])} in {sample.runs:,} runs"
        if others:
            cause += f", nor {len(others):,} more that are right"
        has_enough_runs = sample.is_complete(self.skew) and sample.runs >= self._runs_to_be_sure()
        if not has_enough_runs:
            is_stuck = len(sample.counts) == 1 and sample.runs >= _NEW_PROCESSES
            if is_stuck:
                return Evidence(doubt=self._failure(cause))
            return Evidence()
        if self._follows_the_clock() or self._varies_by_process(began):
            note = "its chance comes from the clock or the process, which quick runs cannot sample"
            return Evidence(doubt=self._failure(cause), notes=(note,))
        return Evidence(failure=self._failure(cause))

    def _about_unevenness(self) -> Evidence:
        sample = self.sample
        key = max(sample.uneven(_WORTH_A_DOUBT), key=sample.counts.__getitem__)
        share = f"{sample.counts[key]:,} times in {sample.runs:,} runs"
        even = f"about {sample.runs // len(sample.counts):,} would be even"
        failure = self._failure(f"it gave {_shown(sample.outputs[key])} {share}, where {even}")
        if sample.uneven() and not self._follows_the_clock():
            return Evidence(failure=failure)
        return Evidence(doubt=failure)

    def _follows_the_clock(self) -> bool:
        """Whether its outputs came in a few long stretches."""
        return 0 < self.sample.changes < 2 * len(self.sample.counts)

    def _varies_by_process(self, began: float) -> bool:
        """Forks share a hash seed and addresses, and quick runs share a second of the clock."""
        runner = self.checker.runner
        case = self.case
        if runner.kind != "program" or len(self.sample.counts) > 1:
            return False
        time.sleep(max(0.0, began + _CLOCK_TICK - time.monotonic()))
        starts = (Start(seed, cold=True) for seed in range(1, _NEW_PROCESSES))
        outputs = (
            runner.afresh([case.input], case.form, self.checker.full_time, s) for s in starts
        )
        return any(self._key_if_right(got) not in self.sample.counts for [got] in outputs)

    def _failure(self, cause: str) -> Failure:
        return Failure(self.case, Stopped(Verdict.WRONG, cause))


def skew_of(checker: Checker) -> float:
    if checker.problem.random == "uniform":
        return 1
    return _SKEW


def outputs_of(checker: Checker, case: Case, wants_more: Callable[[], bool]) -> Iterator[Outcome]:
    """The outputs of one run after another, in ever longer rounds."""
    runner = checker.runner
    runs = 0
    while not runs or wants_more():
        count = max(_FEWEST_RUNS, min(runs // 2, runner.pace.request_size))
        runs += count
        with closing(runner.stream([case.input] * count, case.form, checker.full_time)) as stream:
            for outputs in stream:
                began = time.thread_time()
                yield from outputs
                runner.pace.add_overhead(time.thread_time() - began)  # of looking at them


def key_of(output: Outcome, like: Outcome, dialect: Dialect = _PLAIN) -> Hashable:
    """The same for equal outputs, printed or returned."""
    if like is UNSTATED and type(output) in SCALARS:
        return cast(Hashable, output)
    if like is not UNSTATED and not isinstance(output, Raised):
        output = in_form_of(like, output, dialect)
    if isinstance(output, Printed):
        return trimmed(output.text)
    key: Hashable = frozen(output)
    return key


def _neighbours(value: Any) -> Iterator[Any]:
    """Values near an output, for asking a hook whether they would be right too."""
    if type(value) is bool:
        yield not value
    elif type(value) is int:
        yield from (value - 1, value + 1)
    elif type(value) is str and len(value) == 1:
        yield from map(chr, range(ord(" "), ord("~") + 1))
    elif type(value) is str:
        yield from map("".join, _neighbours(list(value)))
    elif type(value) is list:
        for place, item in enumerate(value[:_MOST_CHANGED]):
            before = value[:place]
            after = value[place + 1 :]
            yield from ([*before, other, *after] for other in _neighbours(item))
            yield [*before, *after[:1], item, *after[1:]]


def _as_value(output: Outcome) -> Any:
    if not isinstance(output, Printed):
        return plain(output)
    words = [scalar(word) for word in output.text.split()]
    otherwise: Any = trimmed(output.text)
    if len(words) > 1 and str not in map(type, words):  # a row of numbers
        otherwise = words
    return plain(next(as_values(output.text, None), otherwise))


def _shown(output: Outcome) -> str:
    if isinstance(output, Printed):
        return briefly(trimmed(output.text))
    return briefly(output)
