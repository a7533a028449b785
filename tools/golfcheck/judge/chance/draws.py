"""One solution's outputs for one input of a random problem, held to those that may occur."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any, cast

from golfcheck.core.cases import Case
from golfcheck.core.notation.literals import briefly
from golfcheck.core.outcomes import (
    UNSTATED,
    Outcome,
    Printed,
    Raised,
    Stopped,
    Verdict,
)
from golfcheck.core.values import SCALARS, frozen, is_plain, plain
from golfcheck.judge.chance.neighbours import neighbours
from golfcheck.judge.chance.samples import SKEW, WORTH_A_DOUBT, WORTH_A_LOOK, Sample
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import Finding
from golfcheck.judge.results import Failure
from golfcheck.rules.compare.printed import as_values, in_form_of, scalar, trimmed
from golfcheck.rules.languages.dialects import Dialect
from golfcheck.run.job import Start

_PLAIN = Dialect()
_NEW_PROCESSES = 24
_MOST_COMPARED = 500  # outputs, where one must be set beside each of the others


class Draws:
    """`known` has the outputs that are known to be right. With `is_all`, no other is."""

    def __init__(self, checker: Checker, case: Case, known: Sample, *, is_all: bool) -> None:
        self.checker, self.case, self.known = checker, case, known
        self._is_uniform = checker.problem.random == "uniform"
        self._asks_the_hook = not is_all and known.runs < _NEW_PROCESSES  # there is no reference
        self.like = next(iter(self.known.outputs.values()), UNSTATED)
        self.sample, self.skew = Sample(), skew_of(checker)
        self._keys: dict[Hashable, Hashable] = {}

    def finding(self, seconds: float, at_most: float) -> Finding | None:
        pace, sample = self.checker.runner.pace, self.sample
        began, until = time.monotonic(), pace.seconds + seconds

        def wants_more() -> bool:
            if sample.runs < sample.plenty and pace.seconds < until:
                return True
            if self._is_uniform and sample.uneven(WORTH_A_LOOK) and not sample.uneven():
                return sample.runs < sample.plenty and pace.seconds < at_most
            lacking = self._runs_to_be_sure() - sample.runs if self._missing() else 0
            return 0 < lacking * pace.usual < at_most - pace.seconds and sample.repeats

        for is_first in (True, False):
            for got in outputs_of(self.checker, self.case, wants_more):
                if (key := self._key_if_right(got)) is _WRONG:
                    return Finding(Failure(self.case, got))
                sample.add(key, got)
            if not (is_first and self._asks_the_hook and self._learn_from_the_hook()):
                break
        if missing := self._missing():
            return self._about_missing(missing, began)
        if self._asks_the_hook and len(sample.counts) == 1:
            cause = f"it gave {_shown(*sample.outputs.values())} in each of {sample.runs:,} runs"
            note = "a reference, or expect_any, would say which other outputs must occur"
            return replace(self._failure(cause, is_doubt=True), note=note)
        if self._is_uniform and (uneven := sample.uneven(WORTH_A_DOUBT)):
            key = max(uneven, key=sample.counts.__getitem__)
            share = f"{sample.counts[key]:,} times in {sample.runs:,} runs"
            even = f"about {sample.runs // len(sample.counts):,} would be even"
            cause = f"it gave {_shown(sample.outputs[key])} {share}, where {even}"
            return self._failure(cause, is_doubt=self._follows_the_clock() or not sample.uneven())
        return None

    def _learn_from_the_hook(self) -> bool:
        """Whether `check` accepts outputs that are near the solution's, and that it never gave."""
        values = [_as_value(got) for got in list(self.sample.outputs.values())[:_MOST_COMPARED]]
        near = {key_of(other, UNSTATED): other for value in values for other in neighbours(value)}
        seen, known = set(map(frozen, values)), Sample()
        for key, other in near.items() if self.sample.repeats else ():
            if key not in seen and self.checker.accepts(replace(self.case, expected=other), other):
                known.add(key, other)
        if known.runs:
            for key, got in [*self.sample.outputs.items(), *self.known.outputs.items()]:
                known.add(key, got)
            self.known = known
        return bool(known.runs)

    def _key_if_right(self, got: Outcome) -> Hashable:
        """The key of the known output that it is, or a new one; or else _WRONG."""
        if isinstance(got, Raised | Stopped) or not is_plain(got):
            return next(iter(self.known.counts)) if self.checker.accepts(self.case, got) else _WRONG
        own = key_of(got, UNSTATED)
        if own not in self._keys:
            self._keys[own] = self._match(got)
        return self._keys[own]

    def _match(self, got: Outcome) -> Hashable:
        checker, known, key = (
            self.checker,
            self.known.outputs,
            key_of(got, self.like, self.checker.solution.language.dialect),
        )

        def is_right_for(result: Outcome) -> bool:
            return checker.accepts(replace(self.case, expected=result), got)

        if key in known and is_right_for(known[key]):
            return key
        if checker.problem.compare.uses_hook:
            if self.like is UNSTATED:  # the hook is still asked, with the output as the result
                return frozen(_as_value(got)) if is_right_for(_as_value(got)) else _WRONG
            return key if is_right_for(self.like) else _WRONG
        if len(known) <= _MOST_COMPARED:
            return next((key for key, result in known.items() if is_right_for(result)), _WRONG)
        return _WRONG

    def _missing(self) -> list[Hashable]:
        return [key for key in self.known.counts if key not in self.sample.counts]

    def _runs_to_be_sure(self) -> float:
        sample = self.sample
        return max(
            sample.runs_to_be_complete(self.skew), sample.runs_to_meet(self.known, self.skew)
        )

    def _about_missing(self, missing: list[Hashable], began: float) -> Finding | None:
        sample, example = self.sample, _shown(self.known.outputs[missing[0]])
        others = f", nor {len(missing) - 1:,} more that are right" if missing[1:] else ""
        cause = f"it never gave {example} in {sample.runs:,} runs{others}"
        if not (sample.is_complete(self.skew) and sample.runs >= self._runs_to_be_sure()):
            is_stuck = len(sample.counts) == 1 and sample.runs >= _NEW_PROCESSES
            return self._failure(cause, is_doubt=True) if is_stuck else None
        if self._follows_the_clock() or self._varies_by_process(began):
            note = "its chance comes from the clock or the process, which quick runs cannot sample"
            return replace(self._failure(cause, is_doubt=True), note=note)
        return self._failure(cause, is_doubt=False)

    def _follows_the_clock(self) -> bool:
        """Whether its outputs came in a few long stretches."""
        return 0 < self.sample.changes < 2 * len(self.sample.counts)

    def _varies_by_process(self, began: float) -> bool:
        """Forks share a hash seed and addresses, and quick runs share a second of the clock."""
        runner, case = self.checker.runner, self.case
        if runner.kind != "program" or len(self.sample.counts) > 1:
            return False
        time.sleep(max(0.0, began + 1.1 - time.monotonic()))
        starts = (Start(seed, cold=True) for seed in range(1, _NEW_PROCESSES))
        outputs = (
            runner.afresh([case.input], case.form, self.checker.full_time, s) for s in starts
        )
        return any(self._key_if_right(got) not in self.sample.counts for [got] in outputs)

    def _failure(self, cause: str, *, is_doubt: bool) -> Finding:
        return Finding(Failure(self.case, Stopped(Verdict.WRONG, cause)), is_doubt=is_doubt)


_WRONG = object()


def skew_of(checker: Checker) -> float:
    return 1 if checker.problem.random == "uniform" else SKEW


def outputs_of(checker: Checker, case: Case, wants_more: Callable[[], bool]) -> Iterator[Outcome]:
    """The outputs of one run after another, in ever longer rounds."""
    runner, runs = checker.runner, 0
    while not runs or wants_more():
        count = max(4, min(runs // 2, runner.pace.request_size))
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
    key: Hashable = trimmed(output.text) if isinstance(output, Printed) else frozen(output)
    return key


def _as_value(output: Outcome) -> Any:
    if not isinstance(output, Printed):
        return plain(output)
    words = [scalar(word) for word in output.text.split()]
    are_numbers = words[1:] and str not in map(type, words)
    return plain(next(as_values(output.text, None), words if are_numbers else trimmed(output.text)))


def _shown(output: Outcome) -> str:
    return briefly(trimmed(output.text) if isinstance(output, Printed) else output)
