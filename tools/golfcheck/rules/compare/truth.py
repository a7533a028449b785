"""The comparisons in which a result is only true or false."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from golfcheck.core.cases import Case
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.literals import briefly
from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Printed, Raised
from golfcheck.core.values import Input, all_scalars, is_plain, plain
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.printed import as_values, trimmed

WORDS_OF_TRUTH = {"yes": True, "no": False, "valid": True, "invalid": False, "✓": True, "✗": False}


def truth_of(outcome: Outcome) -> bool | None:
    """The truth of an output. No text is false; text that is no literal, neither."""
    if not isinstance(outcome, Printed):
        return bool(plain(outcome))
    if not outcome.text.strip():
        return False
    return next(map(bool, as_values(outcome.text, None)), None)


class _Decision(Comparison):
    is_true_or_false = True
    equal_is_right = False

    def truth(self, got: Outcome) -> bool | None:
        """The truth of an output in the solution's own language."""
        if not isinstance(got, Printed):
            return truth_of(got)
        truth = dict(self.language.truths).get(got.text.strip(), self.language.other_truth)
        if truth is not None:
            return truth
        for value in self.language.dialect.readings(got.text, True):
            if type(value) in (bool, int, float):  # a list has no truth where it is read so
                return bool(value)
        return truth_of(got)

    def check_cases(self, cases: Sequence[Case], case_file: str) -> Iterable[str]:
        """Refuse `stdout: NO`, which has no truth. Warn of `expect: no`, which is text, so true."""
        for case in cases:
            if isinstance(case.expected, Printed) and truth_of(case.expected) is None:
                cause = "this output is neither true nor false; write expect: true or expect: false"
                raise GolfcheckError(cause, case.file, case.line)
        advice = "a result that is text counts as true; write true or false"
        worded = [case for case in cases if isinstance(case.expected, str) and case.expected]
        return [f"{case.file}:{case.line}: {advice}" for case in worded[:1]]

    def can_be_result(self, input: Input, got: Outcome) -> bool:
        return super().can_be_result(input, got) and self.truth(got) is not None

    def kinds(self, results: Sequence[Outcome]) -> Sequence[Hashable]:
        truth = bool if all_scalars(results) else truth_of
        return list(map(truth, results))

    def as_written(self, input: Input, result: Outcome) -> Outcome:
        return truth_of(result)


class Truthy(_Decision):
    name = "truthy"
    worker_orders: ClassVar = {"only_truth": True}

    def agrees(self, input: Input, expected: Outcome, got: Outcome) -> bool:
        truth = self.truth(got)
        return truth is not None and truth == truth_of(expected)

    def accepts_all(self, expected: Sequence[Outcome], got: Sequence[Outcome]) -> bool:
        if not self.language.truths and expected == got:
            return True
        if all_scalars(expected) and all_scalars(got):
            return list(map(bool, expected)) == list(map(bool, got))
        return super().accepts_all(expected, got)

    def as_results(self, outputs: list[Outcome], like: Outcome) -> list[Outcome]:
        return outputs if all_scalars(outputs) else list(map(self.truth, outputs))


class Swapped(Truthy):
    """Falsy for true, and truthy for false."""

    name = "swapped"
    accepts_all = Comparison.accepts_all

    def truth(self, got: Outcome) -> bool | None:
        truth = super().truth(got)
        if truth is None:
            return None
        return not truth

    def as_results(self, outputs: list[Outcome], like: Outcome) -> list[Outcome]:
        return list(map(self.truth, outputs))

    def same_result(self, input: Input, one: Outcome, other: Outcome) -> bool:
        return Truthy().same_result(input, one, other)


class YesNo(Truthy):
    """Truthy, for a challenge that writes its results as words. An answer may give the word."""

    name = "yes_no"
    worker_orders: ClassVar = {}
    accepts_all = Comparison.accepts_all

    def truth(self, got: Outcome) -> bool | None:
        text = got.text if isinstance(got, Printed) else got
        if isinstance(text, str) and text.strip().lower() in WORDS_OF_TRUTH:
            return WORDS_OF_TRUTH[text.strip().lower()]
        return super().truth(got)

    def as_results(self, outputs: list[Outcome], like: Outcome) -> list[Outcome]:
        return list(map(self.truth, outputs))


def _tidy(got: Outcome) -> Outcome:
    return Printed(trimmed(got.text)) if isinstance(got, Printed) else got


@dataclass(eq=False)
class TwoValues(_Decision):
    """One fixed output for every true input, and another for every false one."""

    name = "two_values"

    # For true and for false: the first output that the solution gave, and for which input.
    _first: dict[bool, tuple[Outcome, Input]] = field(default_factory=dict, init=False)

    def accepts(self, input: Input, expected: Outcome, got: Outcome) -> bool:
        if isinstance(expected, AnyOf):  # then it must not be held to the truth that is tried first
            before = dict(self._first)
            is_right = super().accepts(input, expected, got)
            self._first = before
            return is_right
        return super().accepts(input, expected, got)

    def agrees(self, input: Input, expected: Outcome, got: Outcome) -> bool:
        truth = bool(truth_of(expected))
        got = _tidy(got)
        if not is_plain(got) or got != got:  # NaN, which equals nothing, can be no fixed value
            return False
        if self._is_its_value_for(not truth, got):
            return False
        self._first.setdefault(truth, (got, input))
        return self._is_its_value_for(truth, got)

    def _is_its_value_for(self, truth: bool, got: Outcome) -> bool:
        if truth not in self._first:
            return False
        value, _ = self._first[truth]
        return self.same_values(value, got)

    def as_results(self, outputs: list[Outcome], like: Outcome) -> list[Outcome]:
        """A reference may have two values of its own too, which the written cases have shown."""

        def meaning(got: Outcome) -> bool | None:
            for truth in (True, False):
                if self._is_its_value_for(truth, _tidy(got)):
                    return truth
            return self.truth(got)

        return list(map(meaning, outputs))

    def hints(self) -> Iterator[str]:
        for truth, (got, input) in self._first.items():
            value = briefly(got.text if isinstance(got, Printed) else got)
            origin = briefly(list(input))
            yield f"its value for {str(truth).lower()} is {value}, as it gave for {origin}"

    def cases_to_run_first(self, cases: Sequence[Case]) -> Sequence[Case]:
        first: dict[bool | None, Case] = {}
        for case in cases:
            if case.expected is not UNSTATED and not isinstance(case.expected, Raised | AnyOf):
                first.setdefault(truth_of(case.expected), case)
        return list(first.values())

    def same_result(self, input: Input, one: Outcome, other: Outcome) -> bool:
        return Truthy().same_result(input, one, other)
