"""Inputs with their expected results, in columns, so that whole batches compare at C speed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby

from golfcheck.core.cases import Case, Form
from golfcheck.core.outcomes import UNSTATED, Outcome
from golfcheck.core.values import Input, Parcel, identity, part_of


@dataclass(frozen=True)
class Batch:
    """Written cases if it has `cases`, and else generated inputs."""

    form: Form
    inputs: Sequence[Input]
    expected: list[Outcome]
    cases: list[Case] | None = None

    @property
    def is_generated(self) -> bool:
        return self.cases is None

    @classmethod
    def unsolved(cls, form: Form, inputs: Sequence[Input]) -> "Batch":
        return cls(form, Parcel(inputs), [UNSTATED] * len(inputs))

    @classmethod
    def written(cls, cases: Iterable[Case]) -> Iterator["Batch"]:
        for form, group in groupby(cases, lambda case: case.form):
            run = list(group)
            yield cls(form, [case.input for case in run], [case.expected for case in run], run)

    def __len__(self) -> int:
        return len(self.inputs)

    def __getitem__(self, part: slice) -> "Batch":
        if part.indices(len(self)) == (0, len(self), 1):  # the usual part, which needs no copy
            return self
        cases = self.cases and self.cases[part]
        return Batch(self.form, self.inputs[part], self.expected[part], cases)

    def only(self, places: Sequence[int]) -> "Batch":
        inputs = [self.inputs[place] for place in places]
        expected = [self.expected[place] for place in places]
        cases = self.cases and [self.cases[place] for place in places]
        return Batch(self.form, inputs, expected, cases)

    def filled(self, outcomes: list[Outcome]) -> "Batch":
        """The batch with these outcomes for the results that it lacks."""
        lacking = self.expected.count(UNSTATED)
        if not lacking:
            return self
        if lacking == len(self):
            return replace(self, expected=part_of(outcomes, 0, len(self)))
        pairs = zip(self.expected, outcomes, strict=False)
        return replace(self, expected=[got if own is UNSTATED else own for own, got in pairs])

    def of_parts(self, parts: Sequence["Batch"]) -> "Batch":
        """Batches like this one, as one."""
        if len(parts) == 1:
            return parts[0]
        inputs = list(chain.from_iterable(part.inputs for part in parts))
        expected = list(chain.from_iterable(part.expected for part in parts))
        if self.is_generated:
            return Batch(self.form, inputs, expected)
        cases = [case for part in parts for case in part.cases or ()]
        return Batch(self.form, inputs, expected, cases)

    def place_of(self, case: Case) -> int | None:
        """Where the batch has the case's input, if it does."""
        if case.form is not self.form:
            return None
        wanted = identity(case.input)
        for place, input in enumerate(self.inputs):
            # `==` is quick, and leaves only near misses such as 1 for True.
            if input == case.input and identity(input) == wanted:
                return place
        return None

    def case(self, place: int) -> Case:
        if self.cases is None:
            return Case(self.inputs[place], self.form, self.expected[place])
        case = self.cases[place]
        if case.expected is self.expected[place]:
            return case
        return replace(case, expected=self.expected[place])


def cases_of(batches: Iterable[Batch]) -> list[Case]:
    return [batch.case(place) for batch in batches for place in range(len(batch))]
