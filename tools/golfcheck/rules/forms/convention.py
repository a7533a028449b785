"""How an input reaches one answer, and how its output is taken."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from golfcheck.core.cases import Form
from golfcheck.core.errors import CannotJudge, plural, unknown
from golfcheck.core.notation.literals import briefly
from golfcheck.core.outcomes import Outcome, Printed, Raised, Stopped, encode
from golfcheck.core.values import Input, Opaque, leaves, plain
from golfcheck.rules.compare.printed import as_values, trimmed
from golfcheck.rules.forms.option import FlagsOption
from golfcheck.rules.forms.options import Options, ways_of
from golfcheck.rules.forms.signature import Signature
from golfcheck.rules.forms.spellings import SPELLINGS, writer
from golfcheck.rules.forms.ways import OUTPUTS, PASSINGS, Way
from golfcheck.rules.languages.table import Language

Streams = tuple[bytes, list[bytes]]  # stdin, and the command-line arguments

_PRINTED_ALIKE = ("value", "number", "bigint")
T = TypeVar("T")


def _first(candidates: Iterable[T | None]) -> T | None:
    return next(filter(None, candidates), None)


class Convention:
    """What an answer's options add up to.

    Its methods raise CannotJudge where the options do not fit the problem.
    """

    def __init__(
        self, options: Options, signature: Signature, language: Language, file: str, *more: Way
    ) -> None:
        self.options = options
        self.signature = signature
        self.language = language
        self.file = file
        ways = [*ways_of(options), *more]
        if len({way.kind for way in ways if way.kind}) > 1:
            asked = " ".join(options.flags())
            raise CannotJudge(f"{file} cannot be both a function and a program ({asked})")
        if options.terms and not signature.terms:
            advice = 'pass --sequence, or write "sequence: true" in its case file'
            raise CannotJudge(f"terms of {file}: the problem is no sequence; {advice}")
        for value, ways_by_name in ((options.passing, PASSINGS), (options.output, OUTPUTS)):
            is_foreign = value not in language.own_forms
            if value and is_foreign and ways_by_name[value].is_for_some_languages:
                raise CannotJudge(f"{file}: {value} is no form of {language.title}")

        # None leaves it to what the file does when it is run.
        self.kind = _first(way.kind for way in ways)
        self.worker_orders: dict[str, Any] = {}
        for way in ways:
            self.worker_orders.update(way.worker_orders)
        self.is_endless = "endless" in self.worker_orders

        self._to_arguments = _first(way.to_arguments for way in ways)
        self._to_streams = _first(way.to_streams for way in ways)
        self._stdin_edits = [way.edit_stdin for way in ways if way.edit_stdin]
        self._meaning = _first(way.meaning for way in ways)
        self._separator = options.separator or " "
        self._places = [self._place(item) for item in options.order or ()]
        is_javascript = language.driver == "node"
        self._takes = [writer(name, is_javascript=is_javascript) for name in options.takes or ()]
        self.respells_inputs = bool(self._takes or self._to_arguments or options.terms)
        self.respells_outputs = bool(self._meaning or options.gives or options.terms == "first")

    def _place(self, item: str | int) -> int:
        names = self.signature.names
        if isinstance(item, int):
            return item - 1
        if not names:
            raise CannotJudge(f"order of {self.file}: use positions, as in [2, 1]")
        if item not in names:
            raise CannotJudge(f"order of {self.file}: {unknown('parameter', item, names)}")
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
            cause = f"must give one form for all, or one for each of {plural(arity, 'argument')}"
            raise CannotJudge(f"takes of {self.file} {cause}")

    def _arguments(self, input: Input) -> Input:
        if self.options.terms and self.signature.terms:
            input = self._asking_for_term(self.signature.terms.place(input))
        if len(self._takes) == 1:
            input = tuple(map(self._takes[0], input))
        elif self._takes:
            input = tuple([write(value) for write, value in zip(self._takes, input, strict=False)])
        if self._places and input:
            input = tuple([input[place] for place in self._places])
        if self._to_arguments:
            input = self._to_arguments(input, self._separator)
        return input

    def _asking_for_term(self, place: int) -> Input:
        if self.is_endless:
            return ()
        if self.options.terms == "from_0":
            return (place,)
        return (place + 1,)

    def all_streams(self, inputs: Sequence[Input], form: Form) -> list[Streams]:
        """The inputs as a program takes them, up to the first that its forms cannot hold."""
        dialect = self.language.dialect.under(FlagsOption.words(self.options.tool_flags))
        if self._to_streams:
            laid_out = [
                self._to_streams(arguments, self._separator, dialect)
                for arguments in self.arguments(inputs)
            ]
        elif form is Form.ARGS:
            laid_out = list(map(dialect.streams, self.arguments(inputs)))
        else:
            laid_out = [
                dialect.delivered(streams.get("stdin", ""), streams.get("argv", []))
                for streams in map(form.keyed, inputs)
            ]
        for edit in self._stdin_edits:
            laid_out = [(edit(stdin), argv) for stdin, argv in laid_out]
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
        if isinstance(outcome, Printed):
            return self._read_printed(outcome, self.options.gives)
        value = plain(outcome)
        result = self._read([value], outcome, self.options.gives)
        if result == value:  # nothing was respelled, and a comparison may mind its types
            return outcome
        return result

    def _read_printed(self, printed: Printed, name: str) -> Outcome:
        if name in _PRINTED_ALIKE:
            return printed
        like = None
        with suppress(ValueError):
            like = SPELLINGS[name].write(self.signature.result)
        if type(like) is str:
            values = [trimmed(printed.text)]
        else:
            dialect = self.language.dialect
            values = list(dialect.readings(printed.text, like))
            if str in map(type, leaves(like)):
                like = None  # the white space between items may be a part of the result
            values = plain([*values, *as_values(printed.text, like, dialect)])
        result = self._read(values, printed.text, name)
        has_crashed = printed.status and isinstance(result, Opaque)
        return printed if has_crashed else result

    def _read(self, values: Sequence[Any], output: Any, name: str) -> Outcome:
        """The result that an output spells, where the output may mean any of the values.

        An output that is not in the answer's spelling is wrong, even if it is the plain result.
        """
        spelling = SPELLINGS[name]
        for value in values:
            with suppress(ValueError):
                return spelling.read(value, self.signature.result)
        return Opaque(f"{briefly(output)}, which is not {spelling.phrase}")
