"""What a convention must know of its problem."""

from collections.abc import Sequence
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.notation.literals import as_text
from golfcheck.core.outcomes import UNSTATED, Outcome, Printed, Raised, choices_of
from golfcheck.core.values import Input, plain
from golfcheck.rules.forms.sequences import Terms

_MOST_MODELS = 24


class Signature:
    """`names` are the parameters'. There are `terms` if the problem is a sequence."""

    def __init__(
        self, names: Sequence[str] = (), cases: Sequence[Case] = (), terms: Terms | None = None
    ) -> None:
        self.names, self.terms = names, terms
        self._models: list[Outcome] = []
        self._result: list[Any] = []
        self._has_written_results = False
        written = cases if terms else cases[:_MOST_MODELS]
        self.learn([case.input for case in written], [case.expected for case in written])
        self._has_written_results = bool(self._models)

    def learn(self, inputs: Sequence[Input], results: Sequence[Outcome]) -> None:
        """Take note of right results. A reference's serve where none is written."""
        if self.terms:
            self.terms.learn(inputs, results)
        if len(self._models) < _MOST_MODELS and not self._has_written_results:
            choices = (choice for result in results[:_MOST_MODELS] for choice in choices_of(result))
            self._models += [c for c in choices if not (c is UNSTATED or isinstance(c, Raised))]
            self._result = []

    @property
    def result(self) -> Any:
        """A full result, as a model of their types."""
        if not (known := self._result):
            values = (m.text if isinstance(m, Printed) else plain(m) for m in self._models)
            known = [max(values, key=lambda value: len(as_text(value, max_bits=256)), default=None)]
            self._result = known
        return known[0]
