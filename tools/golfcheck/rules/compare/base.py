"""What every comparison can do."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from golfcheck.core.cases import Case, Hooks
from golfcheck.core.notation.nodes import Node
from golfcheck.core.outcomes import UNSTATED, AnyOf, Outcome, Printed, Raised, Stopped, choices_of
from golfcheck.core.values import (
    Input,
    all_regular,
    all_scalars,
    frozen,
    is_built_in,
    is_plain,
    plain,
)
from golfcheck.rules.compare.printed import in_form_of, pairings, trimmed
from golfcheck.rules.languages.table import UNKNOWN, Language


@dataclass(eq=False)
class Comparison:
    """Most comparisons need only a `name`, `same_values` and `same_texts`.

    One that is stricter than `==` must also turn off `equal_is_right`.

    A problem holds one, and each solution gets a copy from `for_solution`, so a comparison may
    remember what its solution has given.
    """

    name: ClassVar[str]
    argument: ClassVar[Mapping[str, Any] | None] = None
    """The JSON Schema of X, for a comparison that is written `{name: X}`."""

    equal_is_right: ClassVar[bool] = True
    """Whether `==` is enough to pass, so that whole batches can be compared at C speed."""

    is_true_or_false: ClassVar[bool] = False
    uses_hook: ClassVar[bool] = False
    is_about_spelling: ClassVar[bool] = False
    """Whether the very form of the output counts, so that no other is looked for."""

    worker_orders: ClassVar[Mapping[str, bool]] = {}
    """How the worker should send a returned value: see `Caller` in run/worker/calling.py."""

    language: Language = field(default=UNKNOWN, kw_only=True)
    source: bytes = field(default=b"", kw_only=True, repr=False)

    @classmethod
    def read(cls, node: Node, hooks: Hooks) -> Self:
        """`node` is the argument, if the comparison has one, and else its name."""
        return cls()

    def check_cases(self, cases: Sequence[Case], case_file: str) -> Iterable[str]:
        """Warnings that the problem is not what its author meant. It may raise for worse."""
        return ()

    def for_solution(self, language: Language, source: bytes) -> Self:
        return replace(self, language=language, source=source)

    def own_result(self, expected: Outcome) -> Outcome:
        """What this solution was to give, for a report."""
        return expected

    def same_values(self, expected: Any, got: Any) -> bool:
        """Equal as plain data."""
        if expected == got:
            return True
        got = plain(got)
        return bool(expected == got or plain(expected) == got)

    def same_texts(self, expected: str, got: str) -> bool:
        """For when either side was printed, and the other is text too."""
        return trimmed(expected) == trimmed(got)

    def agrees(self, input: Input, expected: Outcome, got: Outcome) -> bool:
        """Whether two outputs, each a value or printed text, are the same by this comparison."""
        for as_texts, ours, theirs in pairings(expected, got, self.language.dialect):
            are_same = self.same_texts if as_texts else self.same_values
            if are_same(ours, theirs):
                return True
        return False

    def accepts(self, input: Input, expected: Outcome, got: Outcome) -> bool:
        """Whether `got` is right. Where nothing is expected, whether it can serve as the result."""
        if isinstance(got, Stopped):
            return False
        if isinstance(expected, Raised):
            return _fails_as(expected, got)
        if isinstance(expected, AnyOf):
            return any(self.accepts(input, result, got) for result in expected.results)
        if isinstance(got, Raised):
            return False
        if expected is UNSTATED:
            return self.can_be_result(input, got)
        if self.language.booleans and type(got) is bool and isinstance(expected, Printed):
            got = Printed(self.language.booleans[got])
        return self.agrees(input, expected, got)

    def accepts_all(self, expected: Sequence[Outcome], got: Sequence[Outcome]) -> bool:
        """A quick test of a batch. False means only that each outcome needs a look of its own."""
        if expected[0] is UNSTATED:
            are_plain = all_regular(got) or is_built_in(got)
            return are_plain and expected.count(UNSTATED) == len(expected)
        return self.equal_is_right and expected == got

    def hints(self) -> Iterable[str]:
        """What would help to explain a wrong output."""
        return ()

    def cases_to_run_first(self, cases: Sequence[Case]) -> Sequence[Case]:
        """The written cases without which one output alone cannot be judged."""
        return ()

    # A reference's output as the result of an input.

    def can_be_result(self, input: Input, got: Outcome) -> bool:
        if isinstance(got, Printed):
            return got.status == 0
        return is_plain(got)

    def as_results(self, outputs: list[Outcome], like: Outcome) -> list[Outcome]:
        """`like` is a written result, if there is one, whose form the results should have."""
        if like is UNSTATED or (all_regular(outputs) and not isinstance(like, Printed)):
            return outputs
        return [in_form_of(like, got, self.language.dialect) for got in outputs]

    def kinds(self, results: Sequence[Outcome]) -> Sequence[Hashable]:
        """Something for each result that is equal for like ones, so that rare ones can be found."""
        if all_scalars(results):
            return results
        return [hash(frozen(result)) for result in results]

    def as_written(self, input: Input, result: Outcome) -> Outcome:
        """A result as a person would write it in a case, or UNSTATED if that cannot be done."""
        written = result
        if not isinstance(result, Printed):
            written = self._writable(result)
        return written if self.agrees(input, written, result) else UNSTATED

    def _writable(self, value: Any) -> Any:
        return plain(value)

    def same_result(self, input: Input, one: Outcome, other: Outcome) -> bool:
        """Whether two cases with this input can both stand."""
        if one is UNSTATED or other is UNSTATED:
            return True
        if isinstance(one, Raised) and isinstance(other, Raised):
            return True
        return any(self.accepts(input, one, result) for result in choices_of(other))


def _fails_as(expected: Raised, got: Outcome) -> bool:
    """Running out of something is not a way to raise, unless that is just what is expected."""
    if isinstance(got, Printed):
        return bool(got.status) and not got.ran_out_of
    if not isinstance(got, Raised):
        return False
    if expected.names:
        return expected.names[0] in got.names
    return "Exception" in got.names and not got.ran_out_of


def same_leaves(same: Callable[[Any, Any], bool], expected: Any, got: Any) -> bool:
    """Whether two values have the same shape, and leaves that are `same`."""

    def walk(expected: Any, got: Any) -> bool:
        if type(expected) is list is type(got):
            return len(expected) == len(got) and all(map(walk, expected, got))
        if type(expected) is dict is type(got):
            return expected.keys() == got.keys() and all(walk(expected[k], got[k]) for k in got)
        return same(expected, got)

    return walk(plain(expected), plain(got))
