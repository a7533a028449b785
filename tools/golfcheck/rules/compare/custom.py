"""`compare: custom`, which leaves it to the problem's hook `check`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from golfcheck.core.cases import Hooks, hooks_beside
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.nodes import Node
from golfcheck.core.outcomes import Outcome, Printed
from golfcheck.core.values import Input, is_plain, plain
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.printed import pairings, trimmed


@dataclass(eq=False)
class Custom(Comparison):
    check: Callable[..., Any]
    _last_error: str | None = field(default=None, init=False)

    name = "custom"
    uses_hook = True

    @classmethod
    def read(cls, node: Node, hooks: Hooks) -> Self:
        if not hooks.check:
            place = "a file that --hooks names"
            if node.file.startswith("cases/"):
                place = hooks_beside(node.file)
            raise node.error(f"custom needs check(args, expected, got) in {place}")
        return cls(hooks.check)

    def agrees(self, input: Input, expected: Outcome, got: Outcome) -> bool:
        for as_texts, ours, theirs in pairings(expected, got, self.language.dialect):
            if as_texts:
                ours = trimmed(ours)
                theirs = trimmed(theirs)
            if self._checks(input, ours, theirs):
                return True
        return False

    def accepts_all(self, expected: Sequence[Outcome], got: Sequence[Outcome]) -> bool:
        return False

    def can_be_result(self, input: Input, got: Outcome) -> bool:
        if isinstance(got, Printed):
            return got.status == 0
        return self._checks(input, got, got)

    def hints(self) -> Iterable[str]:
        return [self._last_error] if self._last_error else []

    def _checks(self, input: Input, expected: Any, got: Any) -> bool:
        try:
            args = list(plain(input, keep_tuples=True))
            return is_plain(got) and bool(self.check(args, plain(expected), plain(got)))
        except GolfcheckError as error:  # an output of a shape that the hook did not foresee
            self._last_error = str(error)
            return False
