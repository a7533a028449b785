"""Runs of one answer on the examples, under one form of input after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from golfcheck.core.cases import Case
from golfcheck.core.errors import CannotJudge
from golfcheck.core.notation.literals import literal
from golfcheck.core.outcomes import ran_out_of
from golfcheck.judge.checker import Checker
from golfcheck.judge.forms.examples import is_a_wait
from golfcheck.judge.forms.fit import Fit, output_by, under
from golfcheck.judge.forms.rescues import is_a_rescue
from golfcheck.rules.forms.alternatives.base import Alternative
from golfcheck.rules.forms.options import Options

_MOST_TRIED = 600
_MOST_WAITS = 6  # forms under which it runs on until a limit stops it
_MOST_BITS = 256  # of an integer that is written in decimal, only to tell it from another


@dataclass(frozen=True)
class Patience:
    """Past these seconds only the first so many forms are tried, as a slow language needs."""

    seconds: float
    at_least: int
    seconds_for_near_misses: float = 0  # after which a form is dropped at its first miss


FOR_A_VERDICT = Patience(1.0, 60, seconds_for_near_misses=0.3)
FOR_A_HINT = Patience(1.0, 12)
_IF_MOSTLY_RIGHT = Patience(0.2, 10)  # such an answer is likely just wrong


class Fitting:
    def __init__(
        self,
        checker: Checker,
        examples: Sequence[Case],
        outputs: Sequence[Alternative],
        patience: Patience,
    ) -> None:
        self.checker = checker
        self.examples = examples
        self.decoders = [output_by(checker, form.options) for form in outputs]
        self.patience = patience
        self._began = checker.runner.pace.seconds
        self._waits = 0
        self._stalled: list[Options] = []  # under which it may only need more time
        self._tried: set[str] = set()

    @property
    def seconds(self) -> float:
        return self.checker.runner.pace.seconds - self._began

    def fits(self, inputs: Sequence[Alternative], stalls: bool) -> Iterator[Fit]:
        """The first of `inputs` is the answer's own way."""
        own, *others = [form.options for form in inputs]
        patience = self.patience
        few_misses = len(self.examples) // 3
        if self._is_new(own) and not stalls:
            fits = self._run(own, few_misses, patiently=True)
            yield from fits
            if fits[0].is_near(len(self.examples)):
                patience = _IF_MOSTLY_RIGHT
        for options in filter(self._is_new, others):
            allowed_misses = 0
            if self.seconds < self.patience.seconds_for_near_misses:
                allowed_misses = few_misses
            yield from self._run(options, allowed_misses, patiently=False)
            if self._is_spent(patience):
                break
        if self._stalled and not stalls:  # it may be the right form, for a slow answer
            yield from self._run(self._stalled[0], 0, patiently=True)

    def _is_spent(self, patience: Patience) -> bool:
        tried = len(self._tried)
        is_late = self.seconds > patience.seconds and tried >= patience.at_least
        return is_late or tried >= _MOST_TRIED or self._waits >= _MOST_WAITS

    def _is_new(self, options: Options) -> bool:
        """Whether it can hold the examples, and gives them to the answer as no earlier one did."""
        inputs = [case.input for case in self.examples]
        given: Sequence[object]
        try:
            convention = under(self.checker, options).runner.convention
            if self.checker.runner.kind == "program":
                given = convention.all_streams(inputs, self.examples[0].form)
            else:
                given = convention.arguments(inputs)
        except CannotJudge:
            return False
        key = literal([given, convention.worker_orders, options.terms], max_bits=_MOST_BITS)
        if key in self._tried or len(given) < len(inputs):
            return False
        self._tried.add(key)
        return True

    def _run(self, options: Options, allowed_misses: int, *, patiently: bool) -> list[Fit]:
        """A fit for each form of output. The run ends when all are hopeless."""
        variant = under(self.checker, options)
        fits = [
            Fit(decoder.options.over(options), decoder, variant.new_comparison())
            for decoder in self.decoders
            if not (options.output and decoder.options.output)
        ]
        alive = fits
        for place, case in enumerate(self.examples):
            is_flawless = any(not fit.misses for fit in alive)
            may_wait = patiently or (is_flawless and place > 1)
            got = variant.in_its_host(case, variant.limit(is_short=not may_wait))
            if is_a_wait(got):
                self._waits += 1
                if is_flawless and not may_wait and ran_out_of(got) == "time":
                    self._stalled.append(options)
                break
            for fit in alive:
                fit.add(case, got)
            alive = [fit for fit in alive if not fit.is_hopeless(allowed_misses)]
            if not alive:
                break
        for fit in fits:
            if fit.right == len(self.examples):
                fit.is_whole = not is_a_rescue(self.checker, self.examples, options, fit)
        return fits
