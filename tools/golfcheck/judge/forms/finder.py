"""Finding the forms under which an answer passes a problem's cases."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from golfcheck.core.cases import Case
from golfcheck.core.errors import CannotJudge
from golfcheck.core.notation.literals import literal
from golfcheck.core.outcomes import (
    Outcome,
    Printed,
    Raised,
    Verdict,
    decode,
    ran_out_of,
    verdict_of,
)
from golfcheck.core.values import Opaque, frozen
from golfcheck.judge.checker import Checker
from golfcheck.judge.forms.examples import is_a_wait
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.forms.alternatives import (
    AS_IT_IS,
    Alternative,
    forms_of_input,
    forms_of_output,
    forms_of_terms,
)
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.options import Options, forms_of
from golfcheck.rules.forms.ways import OUTPUTS, Way

_MOST_TRIED = 600
_MOST_WAITS = 6  # forms under which it runs on until a limit stops it
_MOST_DOUBTFUL = 12  # which give only a hint, and so are not worth a longer wait
_RIVALS = 8  # further forms of input, that a fit is set against
_MOSTLY = 0.7  # the share of right results that shows a form to be meant
_SECONDS_FOR_NEAR_MISSES = 0.3  # after which a form is dropped at its first miss
_MOST_BITS = 256  # of an integer that is written in decimal, only to tell it from another

# JavaScript drops the arguments that a function has no names for, so `l=>l` gives a list's first.
_NO_SPARE_ARGUMENTS = Way(worker_orders={"takes_all": True})


@dataclass(frozen=True)
class _Patience:
    """Past these seconds only the first so many forms are tried, as a slow language needs."""

    seconds: float
    at_least: int


_PATIENCE = _Patience(1.0, 60)
_PATIENCE_IF_MOSTLY_RIGHT = _Patience(0.2, 10)  # such an answer is likely just wrong


@dataclass
class Fit:
    """How an answer does on the examples under one choice of forms."""

    options: Options  # beyond its own
    decoder: Convention  # which applies the form of output
    comparison: Comparison
    right: int = 0
    misses: int = 0
    crashes: int = 0
    results: set[object] = field(default_factory=set)  # that it has given rightly
    is_whole: bool = False

    def add(self, case: Case, outcome: Outcome) -> None:
        got = self.decoder.output(outcome, case.input)
        if self.accepts(case, got):
            self.right += 1
            self.results.add(frozen(case.expected))
            return
        self.misses += 1
        # JavaScript does not mind a missing argument, but gives a function that waits for it.
        is_uncalled = isinstance(got, Opaque) and "function" in got.text.lower()
        if is_uncalled or verdict_of(got) is not Verdict.WRONG:
            self.crashes += 1

    def accepts(self, case: Case, got: Outcome) -> bool:
        if self.comparison.accepts(case.input, case.expected, got):
            return True
        return got is None and self.comparison.accepts(case.input, case.expected, Printed(""))

    def is_hopeless(self, allowed_misses: int) -> bool:
        return self.misses > allowed_misses or self.crashes > self.right + 1

    def is_near(self, count: int) -> bool:
        """Whether it is right too often for chance, which always giving one result is not."""
        return self.right >= _MOSTLY * count and len(self.results) > 1


def gives_terms_without_end(checker: Checker, first: Case) -> bool:
    """This is asked before any other form is tried, which would wait out its time limit."""
    with suppress(CannotJudge):
        variant = checker.variant(replace(checker.solution.options, terms="all"))
        got = variant.in_its_host(first, variant.short_time)
        checker.runner.close_variants()
        return isinstance(got, Printed) and not got.status  # a term, be it right or wrong
    return False


def find_convention(
    checker: Checker, examples: Sequence[Case], *, only_terms: bool = False, stalls: bool = False
) -> Fit | None:
    """The simplest forms that fit all the examples, or else those that the answer plainly means,
    so that its real fault can be shown. None is for neither.

    An answer that `stalls` as it stands is not run that way again.
    """
    inputs, outputs = _alternatives(checker, examples, only_terms)
    inputs = [form for form in inputs if not form.is_doubtful]
    outputs = [form for form in outputs if not form.is_doubtful]
    partial: list[Fit] = []
    try:
        fits = _Fitting(checker, examples, outputs).fits(inputs, stalls)
        for fit in fits:
            if fit.is_whole:
                return _plainest(fit, islice(fits, _RIVALS * len(outputs)))
            partial.append(fit)
    finally:
        checker.runner.close_variants()
    if stalls or not partial:
        return None
    return _plainly_meant(partial, len(examples))


def find_doubtful_forms(checker: Checker, examples: Sequence[Case]) -> Options | None:
    """Forms that fit all the examples, but that only the user can allow."""
    inputs, outputs = _alternatives(checker, examples, only_terms=False)
    doubtful = [form for form in inputs if form.is_doubtful][:_MOST_DOUBTFUL]
    try:
        fits = _Fitting(checker, examples, outputs).fits([AS_IT_IS, *doubtful], stalls=False)
        return next((fit.options for fit in fits if fit.is_whole), None)
    finally:
        checker.runner.close_variants()


def _alternatives(
    checker: Checker, examples: Sequence[Case], only_terms: bool
) -> tuple[list[Alternative], list[Alternative]]:
    """The forms of input, and those of output."""
    convention = checker.runner.convention
    kind = str(checker.runner.kind)
    inputs = [case.input for case in examples]
    convention.signature.learn(inputs, [case.expected for case in examples])
    if only_terms:
        return forms_of_terms(convention), [AS_IT_IS]
    return (
        forms_of_input(convention, kind, examples),
        forms_of_output(convention, kind, examples, checker.problem.compare),
    )


def _plainest(fit: Fit, later: Iterable[Fit]) -> Fit:
    """A form of output may only undo a form of input that the answer did not mean."""
    if not fit.options.gives or len(forms_of(fit.options)) == 1:
        return fit
    return next((other for other in later if other.is_whole and not other.options.gives), fit)


def _plainly_meant(fits: Sequence[Fit], count: int) -> Fit | None:
    own = fits[0]
    fits = [fit for fit in fits if fit.right < count]  # the others were ruled out as rescues
    near = [fit for fit in fits if fit.is_near(count) and fit.right > own.right + 1]
    if near:
        return max(near, key=lambda fit: fit.right)
    only_crashes = own.crashes and own.crashes == own.misses and not own.right
    if not only_crashes:
        return None
    # It may only have been given its input in the wrong way. A mixture could hide a real error.
    for fit in fits:
        if _only_hands_over(fit.options) and fit.right + fit.misses and not fit.crashes:
            return fit
    return None


def _only_hands_over(options: Options) -> bool:
    """Whether it is one form of input, beside the lengths or the buffer that C may need."""
    forms = set(forms_of(options))
    needed = {"passing"}
    if options.output and OUTPUTS[options.output].is_for_some_languages:
        needed.add("output")
    return bool(forms) and forms - needed in (set(), {"call"}, {"input"}, {"takes"})


class _Fitting:
    """Runs of one answer on the examples, under one form of input after another."""

    def __init__(
        self, checker: Checker, examples: Sequence[Case], outputs: Sequence[Alternative]
    ) -> None:
        self.checker = checker
        self.examples = examples
        solution = checker.solution
        self.decoders = [
            Convention(form.options, checker.problem.signature, solution.language, solution.file)
            for form in outputs
        ]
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
        patience = _PATIENCE
        few_misses = len(self.examples) // 3
        if self._is_new(own) and not stalls:
            fits = self._run(own, few_misses, patiently=True)
            yield from fits
            if fits[0].is_near(len(self.examples)):
                patience = _PATIENCE_IF_MOSTLY_RIGHT
        for options in filter(self._is_new, others):
            allowed_misses = few_misses if self.seconds < _SECONDS_FOR_NEAR_MISSES else 0
            yield from self._run(options, allowed_misses, patiently=False)
            if self._is_spent(patience):
                break
        if self._stalled and not stalls:  # it may be the right form, for a slow answer
            yield from self._run(self._stalled[0], 0, patiently=True)

    def _is_spent(self, patience: _Patience) -> bool:
        tried = len(self._tried)
        is_late = self.seconds > patience.seconds and tried >= patience.at_least
        return is_late or tried >= _MOST_TRIED or self._waits >= _MOST_WAITS

    def _is_new(self, options: Options) -> bool:
        """Whether it can hold the examples, and gives them to the answer as no earlier one did."""
        inputs = [case.input for case in self.examples]
        given: Sequence[object]
        try:
            convention = self._variant(options).runner.convention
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

    def _variant(self, options: Options, *ways: Way) -> Checker:
        if options.call == "spread":
            ways = (*ways, _NO_SPARE_ARGUMENTS)
        return self.checker.variant(options.over(self.checker.solution.options), *ways)

    def _run(self, options: Options, allowed_misses: int, *, patiently: bool) -> list[Fit]:
        """A fit for each form of output. The run ends when all are hopeless."""
        variant = self._variant(options)
        fits = [
            Fit(decoder.options.over(options), decoder, variant.new_comparison())
            for decoder in self.decoders
            if not (options.output and decoder.options.output)
        ]
        alive = fits
        for place, case in enumerate(self.examples):
            is_flawless = any(not fit.misses for fit in alive)
            may_wait = patiently or (is_flawless and place > 1)
            got = _outcome(variant, case, may_wait)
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
            fit.is_whole = fit.right == len(self.examples) and not self._is_a_rescue(options, fit)
        return fits

    def _is_a_rescue(self, options: Options, fit: Fit) -> bool:
        """Whether it is the form, and not the answer, that gets the examples right."""
        if not (forms_of(fit.options) and self.examples[0].input):
            return False
        if "set" in (options.takes or ()) and self._runs_without_sets(options):
            return True
        return self._does_the_work(options, fit) or self._is_read_as_text(options, fit)

    def _runs_without_sets(self, options: Options) -> bool:
        """Then all that it may gain from a set is the order, which is sorted for small numbers."""
        takes = tuple("value" if name == "set" else name for name in options.takes or ())
        variant = self._variant(replace(options, takes=takes))
        outcomes = (_outcome(variant, case, may_wait=False) for case in self.examples)
        return not any(isinstance(got, Raised) for got in outcomes)

    def _does_the_work(self, options: Options, fit: Fit) -> bool:
        """Whether only handing the input back would pass, as when a challenge asks for digits."""
        if fit.options.terms:
            return False
        if not _echo_passes(self._variant(options), fit.decoder, self.examples):
            return False
        return not _echo_passes(self._variant(Options()), self.decoders[0], self.examples)

    def _is_read_as_text(self, options: Options, fit: Fit) -> bool:
        """Whether the form gives a program a literal, whose quotes or brackets it only counts past.

        A program that evaluates the literal does not mind spaces around its parts.
        """
        convention = self.checker.runner.convention
        gets_bare_text = convention.language.dialect.spell("a") == "a"  # or its language evaluates
        if self.checker.runner.kind != "program" or not gets_bare_text:
            return False
        if not (options.takes or options.call):
            return False
        inputs = [case.input for case in self.examples]
        form = self.examples[0].form
        as_it_was = convention.all_streams(inputs, form)
        old_lines = {line for stdin, _ in as_it_was for line in decode(stdin).split("\n")}

        def padded(stdin: str) -> str:
            lines = stdin.split("\n")
            return "\n".join(line if line in old_lines else _padded(line) for line in lines)

        variant = self._variant(options, Way(edit_stdin=padded))
        as_found = self._variant(options).runner.convention.all_streams(inputs, form)
        if variant.runner.convention.all_streams(inputs, form) == as_found:
            return False
        again = Fit(fit.options, fit.decoder, variant.new_comparison())
        for case in self.examples:
            again.add(case, _outcome(variant, case, may_wait=True))
            if again.misses:
                return True
        return False


def _outcome(checker: Checker, case: Case, may_wait: bool) -> Outcome:
    return checker.in_its_host(case, checker.full_time if may_wait else checker.short_time)


def _padded(line: str) -> str:
    """A line that is a literal, with more spaces in it."""
    if line.startswith("[") and line.endswith("]"):
        return f"[ {line[1:-1]} ]"
    if line.startswith(("'", '"')) and line.endswith(line[0]):
        return f" {line} "
    return line


def _echo_passes(checker: Checker, decoder: Convention, examples: Sequence[Case]) -> bool:
    comparison = checker.new_comparison()
    for case in examples:
        got = decoder.output(_echo(checker, case), case.input)
        if not comparison.accepts(case.input, case.expected, got):
            return False
    return True


def _echo(checker: Checker, case: Case) -> Outcome:
    """The outcome of an answer that only hands back what it is given."""
    convention = checker.runner.convention
    if checker.runner.kind == "program":
        stdin, argv = convention.streams(case.input, case.form)
        return Printed(decode(stdin or b" ".join(argv)))
    [arguments] = convention.arguments([case.input]) or [()]
    return arguments[0] if len(arguments) == 1 else list(arguments)
