"""How an input reaches one answer, and how its output is taken."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from golfcheck.core.cases import Form
from golfcheck.core.errors import CannotJudge, unknown
from golfcheck.core.notation.literals import briefly
from golfcheck.core.outcomes import Outcome, Printed, Raised, Stopped, encode
from golfcheck.core.values import Input, Opaque, leaves, plain
from golfcheck.rules.compare.printed import as_values, trimmed
from golfcheck.rules.forms.option import Way
from golfcheck.rules.forms.options import Options, ways_of
from golfcheck.rules.forms.signature import Signature
from golfcheck.rules.forms.spellings import SPELLINGS, writer
from golfcheck.rules.languages.table import Language

Streams = tuple[bytes, list[bytes]]  # stdin, and the command-line arguments


class Convention:
    """What an answer's options add up to.

    Its methods raise CannotJudge where the options do not fit the problem.
    """

    def __init__(
        self, options: Options, signature: Signature, language: Language, file: str, *more: Way
    ) -> None:
        self.options, self.signature, self.language, self.file = options, signature, language, file
        ways = [*ways_of(options), *more]
        kinds = {way.kind for way in ways if way.kind}
        if len(kinds) > 1:
            asked = " ".join(options.flags())
            raise CannotJudge(f"{file} cannot be both a function and a program ({asked})")
        if options.terms and not signature.terms:
            advice = 'pass --sequence, or write "sequence: true" in its case file'
            raise CannotJudge(f"terms of {file}: the problem is no sequence; {advice}")
        self.kind = next(iter(kinds), None)  # None leaves it to what the file does when it is run
        self.worker_orders = {k: v for way in ways for k, v in way.worker_orders.items()}
        self.is_endless = "endless" in self.worker_orders
        self._to_arguments = next(filter(None, (way.to_arguments for way in ways)), None)
        self._to_streams = next(filter(None, (way.to_streams for way in ways)), None)
        self._meaning = next(filter(None, (way.meaning for way in ways)), None)
        self._separator = options.separator or " "
        self._places = list(map(self._place, options.order or ()))
        self._takes = [
            writer(name, is_javascript=language.driver == "node") for name in options.takes or ()
        ]
        self.respells_inputs = bool(self._takes or self._to_arguments or options.terms)
        self.respells_outputs = bool(self._meaning or options.gives or options.terms == "first")

    def _place(self, item: str | int) -> int:
        names = self.signature.names
        if isinstance(item, int):
            return item - 1
        if item not in names:
            cause = unknown("parameter", item, names) if names else "use positions, as in [2, 1]"
            raise CannotJudge(f"order of {self.file}: {cause}")
        return names.index(item)

    def arguments(self, inputs: Sequence[Input]) -> Sequence[Input]:
        """The inputs as a function takes them, up to the first that its forms cannot hold."""
        if not (self._places or self.respells_inputs):
            return inputs
        for arity in set(map(len, inputs)):
            self._check_arity(arity)
        spelled: list[Input] = []
        with suppress(ValueError):
            spelled.extend(map(self._arguments, inputs))
        return spelled

    def _check_arity(self, arity: int) -> None:
        if self._places and sorted(self._places) != list(range(arity)):
            raise CannotJudge(f"order of {self.file} must name each of the {arity} arguments once")
        if len(self._takes) not in (0, 1, arity):
            cause = f"must give one form for each of the {arity} argument(s), or one for all"
            raise CannotJudge(f"takes of {self.file} {cause}")

    def _arguments(self, input: Input) -> Input:
        if self.options.terms and self.signature.terms:
            place = self.signature.terms.place(input)
            input = () if self.is_endless else (place + (self.options.terms != "from_0"),)
        if takes := self._takes:
            input = tuple([takes[place % len(takes)](value) for place, value in enumerate(input)])
        if self._places and input:
            input = tuple([input[place] for place in self._places])
        return self._to_arguments(input, self._separator) if self._to_arguments else input

    def all_streams(self, inputs: Sequence[Input], form: Form) -> list[Streams]:
        """The inputs as a program takes them, up to the first that its forms cannot hold."""
        dialect = self.language.dialect
        if to_streams := self._to_streams:
            laid_out = [to_streams(a, self._separator, dialect) for a in self.arguments(inputs)]
        elif form is Form.ARGS:
            laid_out = list(map(dialect.streams, self.arguments(inputs)))
        else:
            keyed = map(form.keyed, inputs)
            laid_out = [dialect.delivered(k.get("stdin", ""), k.get("argv", [])) for k in keyed]
        return [(encode(stdin), list(map(encode, argv))) for stdin, argv in laid_out]

    def streams(self, input: Input, form: Form) -> Streams:
        """One input as a program takes it. They are empty if its forms cannot hold it."""
        return next(iter(self.all_streams([input], form)), (b"", []))

    def check_suits_a_program(self, form: Form) -> None:
        if form is Form.ARGS or self._to_streams:
            return
        if self._places != sorted(self._places):
            cause = "it is a program, whose stdin and argv come in no order; leave the option out"
            raise CannotJudge(f"order of {self.file}: {cause}")
        if self.respells_inputs:
            raise CannotJudge(f"{self.file} is a program, so it takes stdin and argv as they are")

    def output(self, outcome: Outcome, input: Input) -> Outcome:
        """What a run's outcome stands for."""
        if self._meaning:
            outcome = self._meaning(outcome)
        if self.options.terms == "first" and self.signature.terms:
            if isinstance(outcome, Printed):
                outcome = replace(outcome, text=self.language.dialect.as_lines(outcome.text))
            outcome = self.signature.terms.last_of(outcome, input)
        if not self.options.gives or isinstance(outcome, Raised | Stopped | Opaque):
            return outcome
        return self._respelled(outcome, self.options.gives)

    def _respelled(self, outcome: Outcome, name: str) -> Outcome:
        """An output that is not in the answer's form is wrong, even if it is the plain result."""
        spelling, like = SPELLINGS[name], self.signature.result
        if isinstance(outcome, Printed) and name in ("value", "number", "bigint"):
            return outcome  # which are all printed alike
        for value in self._readings(outcome, name):
            with suppress(ValueError):
                return spelling.read(value, like)
        if isinstance(outcome, Printed) and outcome.status:
            return outcome
        shown = briefly(outcome.text if isinstance(outcome, Printed) else outcome)
        return Opaque(f"{shown}, which is not {spelling.phrase}")

    def _readings(self, outcome: Outcome, name: str) -> list[Any]:
        if not isinstance(outcome, Printed):
            return [plain(outcome)]
        like = None
        with suppress(ValueError):
            like = SPELLINGS[name].write(self.signature.result)
        if type(like) is str:
            return [trimmed(outcome.text)]
        # Where the items are text, the white space between them may be a part of the result.
        has_text = str in map(type, leaves(like))
        return list(
            plain([*as_values(outcome.text, None if has_text else like, self.language.dialect)])
        )
