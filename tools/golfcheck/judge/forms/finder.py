"""Finding the forms under which an answer passes a problem's cases.

A search leaves the answer's variants running, for its caller to use again or close.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from golfcheck.core.cases import Case
from golfcheck.core.errors import CannotJudge
from golfcheck.core.outcomes import Printed
from golfcheck.judge.checker import Checker
from golfcheck.judge.forms.fit import Fit
from golfcheck.judge.forms.fitting import FOR_A_HINT, FOR_A_VERDICT, Fitting
from golfcheck.rules.forms.alternatives.base import AS_IT_IS, Alternative
from golfcheck.rules.forms.alternatives.inputs import forms_of_input, forms_of_terms
from golfcheck.rules.forms.alternatives.outputs import forms_of_output
from golfcheck.rules.forms.options import Options, forms_of
from golfcheck.rules.forms.ways import OUTPUTS

_MOST_DOUBTFUL = 12  # which give only a hint, and so are not worth a longer wait
_RIVALS = 8  # further forms of input, that a fit is set against


def gives_terms_without_end(checker: Checker, first: Case) -> bool:
    """This is asked before any other form is tried, which would wait out its time limit."""
    with suppress(CannotJudge):
        variant = checker.variant(replace(checker.solution.options, terms="all"))
        got = variant.in_its_host(first, variant.short_time)
        checker.runner.close_variants()  # or it would run on
        return isinstance(got, Printed) and not got.status  # a term, be it right or wrong
    return False


def find_convention(
    checker: Checker, examples: Sequence[Case], *, only_terms: bool = False, stalls: bool = False
) -> Fit | None:
    """The simplest forms that fit all the examples, or else those that the answer plainly means,
    so that its real fault can be shown. None is for neither.

    An answer that `stalls` as it stands is not run that way again.
    """
    inputs, outputs = map(_stated_by_golfers, _alternatives(checker, examples, only_terms))
    fits = Fitting(checker, examples, outputs, FOR_A_VERDICT).fits(inputs, stalls)
    partial: list[Fit] = []
    for fit in fits:
        if fit.is_whole:
            return _plainest(fit, islice(fits, _RIVALS * len(outputs)))
        partial.append(fit)
    if stalls or not partial:
        return None
    return _plainly_meant(partial, len(examples))


def find_fitting_forms(checker: Checker, examples: Sequence[Case]) -> Options | None:
    """The simplest forms that fit all the examples. It gives up sooner, as suits a hint."""
    inputs, outputs = map(_stated_by_golfers, _alternatives(checker, examples, only_terms=False))
    fits = Fitting(checker, examples, outputs, FOR_A_HINT).fits(inputs, stalls=False)
    for fit in fits:
        if fit.is_whole:
            return _plainest(fit, islice(fits, _RIVALS * len(outputs))).options
    return None


def find_doubtful_forms(checker: Checker, examples: Sequence[Case]) -> Options | None:
    """Forms that fit all the examples, but that only the user can allow."""
    inputs, outputs = _alternatives(checker, examples, only_terms=False)
    doubtful = [form for form in inputs if form.is_doubtful][:_MOST_DOUBTFUL]
    fits = Fitting(checker, examples, outputs, FOR_A_HINT).fits([AS_IT_IS, *doubtful], stalls=False)
    return next((fit.options for fit in fits if fit.is_whole), None)


def _stated_by_golfers(forms: Sequence[Alternative]) -> list[Alternative]:
    return [form for form in forms if not form.is_doubtful]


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
