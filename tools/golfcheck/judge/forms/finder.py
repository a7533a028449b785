"""Finding the one convention under which an answer passes a problem's cases."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from golfcheck.core.cases import Case
from golfcheck.core.errors import CannotJudge
from golfcheck.core.notation.literals import literal
from golfcheck.core.outcomes import Outcome, Printed, Verdict, decode, ran_out_of, verdict_of
from golfcheck.core.values import Opaque, frozen
from golfcheck.judge.checker import Checker
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.forms.alternatives import (
    ways_of_giving_output,
    ways_of_giving_terms,
    ways_of_taking_input,
)
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.options import Options, forms_of

_MOST_TRIED = 600
# Past these seconds only the first so many conventions are tried, as a slow language needs. An
# answer that is mostly right as it stands is likely just wrong, and is kept waiting less.
_SECONDS, _AT_LEAST = 1.0, 60
_SECONDS_IF_MOSTLY_RIGHT, _AT_LEAST_IF_MOSTLY_RIGHT = 0.2, 10
_SECONDS_FOR_NEAR_MISSES = 0.3
_MOST_STALLS = 6
_RIVALS = 8  # further ways of taking input, that a fit is set against
_MOSTLY = 0.7


@dataclass
class Fit:
    """How an answer does on the examples under one convention."""

    options: Options  # beyond its own
    decoder: Convention
    comparison: Comparison
    right: int = 0
    misses: int = 0
    crashes: int = 0
    outputs: set[object] = field(default_factory=set)
    is_whole: bool = False

    def add(self, case: Case, outcome: Outcome) -> None:
        got = self.decoder.output(outcome, case.input)
        readings = (got, Printed("")) if got is None else (got,)
        if any(self.comparison.accepts(case.input, case.expected, one) for one in readings):
            self.right += 1
            self.outputs.add(frozen(case.expected))
        else:
            self.misses += 1
            # JavaScript does not mind a missing argument, but gives a function that waits for it.
            is_uncalled = isinstance(got, Opaque) and "function" in got.text.lower()
            self.crashes += is_uncalled or verdict_of(got) is not Verdict.WRONG

    def is_near(self, count: int) -> bool:
        """Whether it is right too often for chance, which always giving one result is not."""
        return self.right >= _MOSTLY * count and len(self.outputs) > 1


def gives_terms_without_end(checker: Checker, first: Case) -> bool:
    """This is asked before any other way is tried, which would wait out its time limit."""
    with suppress(CannotJudge):
        variant = checker.variant(replace(checker.solution.options, terms="all"))
        [[got]] = variant.runner.stream([first.input], first.form, variant.short_time)
        checker.runner.close_variants()
        return isinstance(got, Printed) and not got.status  # a term, be it right or wrong
    return False


def find_convention(
    checker: Checker, examples: Sequence[Case], *, only_terms: bool = False, stalls: bool = False
) -> Fit | None:
    """The simplest convention that fits all the examples, or else one that the answer plainly
    means, so that its real fault can be shown. None is for neither.

    An answer that `stalls` under its own convention is not run that way again.
    """
    convention, kind = checker.runner.convention, str(checker.runner.kind)
    convention.signature.learn([c.input for c in examples], [c.expected for c in examples])
    if only_terms:
        inputs: Iterable[Options] = [Options(), *ways_of_giving_terms(convention)]
        outputs = [Options()]
    else:
        inputs = ways_of_taking_input(convention, kind, examples)
        outputs = ways_of_giving_output(convention, kind, examples, checker.problem.compare)
    fits: list[Fit] = []
    try:
        trials = _Trials(checker, examples, outputs).fits(inputs, stalls)
        for fit in trials:
            if fit.is_whole:
                return _plainest(fit, islice(trials, _RIVALS * len(outputs)))
            fits.append(fit)
    finally:
        checker.runner.close_variants()
    return _plainly_meant(fits, len(examples)) if fits and not stalls else None


def _plainest(fit: Fit, later: Iterable[Fit]) -> Fit:
    """A form of output may only undo a form of input that the answer did not mean."""
    if not (fit.options.gives and len(forms_of(fit.options)) > 1):
        return fit
    return next((other for other in later if other.is_whole and not other.options.gives), fit)


def _plainly_meant(fits: Sequence[Fit], count: int) -> Fit | None:
    own = fits[0]
    fits = [fit for fit in fits if fit.right < count]  # one that does the work is not meant
    if near := [fit for fit in fits if fit.is_near(count) and fit.right > own.right + 1]:
        return max(near, key=lambda fit: fit.right)
    if own.crashes and not own.right and own.crashes == own.misses:
        # It may only have been given its input in the wrong way. A mixture could hide a real error.
        called = (f for f in fits if forms_of(f.options).keys() in ({"call"}, {"input"}, {"takes"}))
        return next((fit for fit in called if fit.right + fit.misses and not fit.crashes), None)
    return None


class _Trials:
    """Runs of one answer on the examples, under one convention after another."""

    def __init__(self, checker: Checker, examples: Sequence[Case], outputs: list[Options]) -> None:
        self.checker, self.examples, self.pace = checker, examples, checker.runner.pace
        signature, solution = checker.problem.signature, checker.solution
        self.decoders = [
            (options, Convention(options, signature, solution.language, solution.file))
            for options in outputs
        ]
        self.began = self.pace.seconds
        self.stalled: list[Options] = []
        self._tried: set[str] = set()

    @property
    def seconds(self) -> float:
        return self.pace.seconds - self.began

    def fits(self, inputs: Iterable[Options], stalls: bool) -> Iterator[Fit]:
        """The first of `inputs` is the answer's own way."""
        own, *_ = islice(inputs := iter(inputs), 1)
        seconds, at_least = _SECONDS, _AT_LEAST
        if self._is_new(own) and not stalls:
            yield from (fits := self._run(own, len(self.examples) // 3, patiently=True))
            if fits[0].is_near(len(self.examples)):
                seconds, at_least = _SECONDS_IF_MOSTLY_RIGHT, _AT_LEAST_IF_MOSTLY_RIGHT
        for options in filter(self._is_new, inputs):
            allowed = len(self.examples) // 3 if self.seconds < _SECONDS_FOR_NEAR_MISSES else 0
            yield from self._run(options, allowed, patiently=False)
            tried = len(self._tried)
            is_late = self.seconds > seconds and tried >= at_least
            if is_late or tried >= _MOST_TRIED or len(self.stalled) >= _MOST_STALLS:
                break
        if self.stalled and not stalls:  # it may be the right way, for a slow answer
            yield from self._run(self.stalled[0], 0, patiently=True)

    def _is_new(self, options: Options) -> bool:
        """Whether it can hold the examples, and gives them to the answer as no earlier one did."""
        try:
            convention = self._variant(options).runner.convention
            inputs, form = [case.input for case in self.examples], self.examples[0].form
            is_program = self.checker.runner.kind == "program"
            given = (
                convention.all_streams(inputs, form) if is_program else convention.arguments(inputs)
            )
        except CannotJudge:
            return False
        key = literal([given, convention.worker_orders, options.terms], max_bits=256)
        if key in self._tried or len(given) < len(inputs):
            return False
        self._tried.add(key)
        return True

    def _variant(self, options: Options) -> Checker:
        return self.checker.variant(options.over(self.checker.solution.options))

    def _run(self, options: Options, allowed: int, *, patiently: bool) -> list[Fit]:
        """A fit for each way of taking the output. It ends when all have too many misses."""
        variant = self._variant(options)
        decoders = [pair for pair in self.decoders if not (options.output and pair[0].output)]
        fits = [Fit(o.over(options), d, variant.new_comparison()) for o, d in decoders]
        alive = fits
        for place, case in enumerate(self.examples):
            is_promising = place > 1 and any(not fit.misses for fit in alive)
            limit = variant.full_time if patiently or is_promising else variant.short_time
            [[got]] = variant.runner.stream([case.input], case.form, limit)
            if ran_out_of(got) == "time":
                if any(not fit.misses for fit in alive) and limit == variant.short_time:
                    self.stalled.append(options)
                break
            for fit in alive:
                fit.add(case, got)
            if not (alive := [f for f in alive if f.misses <= allowed and f.crashes < 2 + f.right]):
                break
        for fit in fits:
            fit.is_whole = fit.right == len(self.examples) and not self._does_the_work(variant, fit)
        return fits

    def _does_the_work(self, variant: Checker, fit: Fit) -> bool:
        """Whether only handing the input back would pass, as when a challenge asks for digits."""
        if not (forms_of(fit.options) and self.examples[0].input) or fit.options.terms:
            return False
        plain_way = self.checker.variant(self.checker.solution.options)
        return _echo_passes(variant, fit.decoder, self.examples) and not _echo_passes(
            plain_way, self.decoders[0][1], self.examples
        )


def _echo_passes(checker: Checker, decoder: Convention, examples: Sequence[Case]) -> bool:
    convention, comparison = checker.runner.convention, checker.new_comparison()

    def echo(case: Case) -> Outcome:
        if checker.runner.kind == "program":
            stdin, argv = convention.streams(case.input, case.form)
            return Printed(decode(stdin or b" ".join(argv)))
        [arguments] = convention.arguments([case.input]) or [()]
        return arguments[0] if len(arguments) == 1 else list(arguments)

    return all(
        comparison.accepts(case.input, case.expected, decoder.output(echo(case), case.input))
        for case in examples
    )
