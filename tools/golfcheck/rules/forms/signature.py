"""What an answer's forms must know of its problem."""

from collections.abc import Sequence
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.notation.literals import as_text
from golfcheck.core.outcomes import UNSTATED, Outcome, Printed, Raised, choices_of
from golfcheck.core.values import Input, plain
from golfcheck.rules.forms.sequences import Terms

_MOST_MODELS = 24  # results that are looked at, to find one that shows all their types
_MOST_BITS = 256  # of an integer that is written in decimal, only to measure it


class Signature:
    """The parameters' names, the types of the results, and what the challenge allows.

    There are `terms` if the problem is a sequence. `separator` is what the challenge writes between
    values, if it writes them with no brackets.
    """

    def __init__(
        self,
        names: Sequence[str] = (),
        cases: Sequence[Case] = (),
        terms: Terms | None = None,
        *,
        separator: str | None = None,
        has_either_index: bool = False,
    ) -> None:
        self.names = names
        self.terms = terms
        self.separator = separator
        self.has_either_index = has_either_index
        self._models: list[Outcome] = []
        self._fullest: list[Any] = []  # the result, once it has been asked for
        self._has_written_results = False
        written = cases if terms else cases[:_MOST_MODELS]
        self.learn([case.input for case in written], [case.expected for case in written])
        self._has_written_results = bool(self._models)

    def learn(self, inputs: Sequence[Input], results: Sequence[Outcome]) -> None:
        """Take note of right results. A reference's serve where none is written."""
        if self.terms:
            self.terms.learn(inputs, results)
        if self._has_written_results or len(self._models) >= _MOST_MODELS:
            return
        for result in results[:_MOST_MODELS]:
            for choice in choices_of(result):
                if choice is not UNSTATED and not isinstance(choice, Raised):
                    self._models.append(choice)
        self._fullest = []

    @property
    def result(self) -> Any:
        """A full result, as a model of their types."""
        fullest = self._fullest  # which another thread may replace
        if not fullest:
            fullest = [max(map(_value_of, self._models), key=_length, default=None)]
            self._fullest = fullest
        return fullest[0]


def _value_of(result: Outcome) -> Any:
    return result.text if isinstance(result, Printed) else plain(result)


def _length(value: Any) -> int:
    return len(as_text(value, max_bits=_MOST_BITS))
