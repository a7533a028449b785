"""`together`: cases that share a run, as its command-line arguments."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Self

from golfcheck.core.cases import Case, Form
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import KIB
from golfcheck.core.notation.literals import briefly
from golfcheck.core.notation.nodes import Node
from golfcheck.core.outcomes import Outcome, Printed, choices_of, encode
from golfcheck.core.values import Input, identity
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.exact import Equal
from golfcheck.rules.compare.printed import pairings, trimmed
from golfcheck.rules.compare.text import read_separator
from golfcheck.rules.languages.table import Language

_SEED = 0  # of the shuffles, so that a verdict can be had again
_LONGEST_ARGV = 512  # KiB; systems start no process with much more
_BYTES_BESIDE_A_WORD = 9  # its final NUL, and the pointer to it


@dataclass(eq=False)
class InParts(Comparison):
    """Each case's part of a run's output is held to that case, by the problem's own comparison."""

    of_a_part: Comparison = field(default_factory=Equal)
    separator: str = "\n"
    cases_of_runs: Mapping[bytes, Sequence[Case]] = field(default_factory=dict)  # by input
    _last_fault: str | None = field(default=None, init=False)

    name = "together"
    equal_is_right = False
    is_about_spelling = True

    def for_solution(self, language: Language, source: bytes) -> Self:
        own = super().for_solution(language, source)
        return replace(own, of_a_part=self.of_a_part.for_solution(language, source))

    def agrees(self, input: Input, expected: Outcome, got: Outcome) -> bool:
        cases = self.cases_of_runs.get(identity(input))
        if cases is None:  # an input that was typed or generated
            return self.of_a_part.agrees(input, expected, got)
        for _, _, text in pairings(expected, got, self.language.dialect):
            self._last_fault = self._first_fault(cases, text)
            if not self._last_fault:
                return True
        return False

    def hints(self) -> Iterable[str]:
        return [*filter(None, [self._last_fault]), *self.of_a_part.hints()]

    def _first_fault(self, cases: Sequence[Case], output: str) -> str | None:
        pieces = self._pieces(output)
        done = 0
        for case in cases:
            taken = self._pieces_that_fit(case, pieces, done)
            if taken is None:
                part = f"the part for {briefly(case.input[0])}"
                if case.line:
                    part += f" ({case.file}:{case.line})"
                if done < len(pieces):
                    return f"{part} is the first that is wrong"
                return f"{part} is missing"
            done += taken
        if done < len(pieces):
            return "it prints more after the last case's part"
        return None

    def _pieces_that_fit(self, case: Case, pieces: Sequence[str], start: int) -> int | None:
        """How many pieces are the case's part, since a result may hold the separator itself."""
        counts = []
        for result in _texts(case):
            count = len(self._pieces(result))
            part = self.separator.join(pieces[start : start + count])
            is_there = start + count <= len(pieces)
            if is_there and self.of_a_part.accepts(case.input, Printed(result), Printed(part)):
                counts.append(count)
        return max(counts, default=None)

    def _pieces(self, text: str) -> list[str]:
        text = trimmed(text)
        if not text:
            return []
        return text.split(self.separator)


def in_runs(node: Node, cases: Sequence[Case], compare: Comparison) -> tuple[list[Case], InParts]:
    """The runs that the cases make under the key `together`, and the comparison for those."""
    fields = {}
    if isinstance(node.content, dict):
        fields = node.fields('"together"', ("separator", "halves"))
    separator = "\n"
    if "separator" in fields:
        separator = read_separator(fields["separator"], '"separator"')
    has_halves = "halves" in fields and fields["halves"].truth('"halves"')
    if compare.is_about_spelling:
        raise node.error(f'cases cannot share a run under "compare: {compare.name}"')
    for case in cases:
        _check_it_can_share(case)
    size = sum(len(encode(word)) + _BYTES_BESIDE_A_WORD for word in _argv_of(cases))
    if size > _LONGEST_ARGV * KIB:
        raise node.error(
            f"the cases' arguments are over {_LONGEST_ARGV} KiB, the limit for one run"
        )

    runs = {}
    cases_of_runs = {}
    for name, members in _orders(cases, has_halves):
        input = (_argv_of(members),)
        output = Printed(separator.join(_parts(members)))
        if members and identity(input) not in runs:
            runs[identity(input)] = Case(input, Form.ARGV, output, name, node.file, node.line)
            cases_of_runs[identity(input)] = members
    return list(runs.values()), InParts(compare, separator, cases_of_runs)


def _argv_of(cases: Sequence[Case]) -> list[str]:
    return [word for case in cases for word in case.input[0]]


def _check_it_can_share(case: Case) -> None:
    if case.form is not Form.ARGV:
        cause = 'under "together", the input of a case is argv alone'
        raise GolfcheckError(cause, case.file, case.line)
    if not all(isinstance(result, Printed | str) for result in choices_of(case.expected)):
        cause = 'under "together", the result of a case is stdout, or texts under expect_any'
        raise GolfcheckError(cause, case.file, case.line)


def _orders(cases: Sequence[Case], has_halves: bool) -> Iterator[tuple[str, Sequence[Case]]]:
    """Each run's name and cases. No one output is right for all, if the results differ at all."""
    rng = Random(_SEED)
    shuffled = rng.sample(cases, len(cases))
    if _parts(shuffled) == _parts(cases):
        shuffled = shuffled[1:] + shuffled[:1]
    yield "all cases, as written", cases
    yield "all cases, shuffled", shuffled
    shuffled = rng.sample(cases, len(cases))
    yield "all cases, shuffled again", shuffled
    if has_halves:
        middle = len(cases) // 2
        yield "half of the cases", shuffled[:middle]
        yield "the other half", shuffled[middle:]


def _parts(cases: Sequence[Case]) -> list[str]:
    """One right output for each case. An empty one takes no place, and brings no separator."""
    parts = (trimmed(_texts(case)[0]) for case in cases)
    return [part for part in parts if part]


def _texts(case: Case) -> list[str]:
    results = choices_of(case.expected)
    return [result.text if isinstance(result, Printed) else result for result in results]
