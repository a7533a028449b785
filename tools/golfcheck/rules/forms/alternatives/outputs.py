"""The ways in which the outcome of a run may be taken."""

from collections.abc import Iterator, Sequence
from typing import Any

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Printed, Raised, choices_of
from golfcheck.core.values import leaves, plain
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.printed import trimmed
from golfcheck.rules.forms.alternatives.base import (
    AS_IT_IS,
    Alternative,
    spellings_in,
    spellings_of,
)
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.options import Options
from golfcheck.rules.forms.spellings import INDEXES, SPELLINGS

_OF_PICTURES = (None, "lines", "rows")  # the spellings that padding may go with


def forms_of_output(
    convention: Convention, kind: str, cases: Sequence[Case], comparison: Comparison
) -> list[Alternative]:
    """Each way to take the outcome of a run. The first changes nothing."""
    own = convention.options
    is_a_place = "output_in" in convention.worker_orders
    has_a_meaning = own.output not in (None, "padded") and not is_a_place
    if own.gives or has_a_meaning or comparison.is_about_spelling:
        return [AS_IT_IS]
    results = [result for case in cases for result in choices_of(case.expected)]
    types = set(map(type, results))

    if comparison.is_true_or_false or types == {bool}:
        # With cases of one truth alone, an answer that always crashed, or never did, would pass.
        has_both_truths = Raised not in types and len(set(map(bool, results))) == 2
        if own.output or not has_both_truths:
            return [AS_IT_IS]
        by_error = "raises" if kind == "function" else "exit_code"
        return [AS_IT_IS, Alternative(Options(output=by_error))]

    forms = [AS_IT_IS, *_gives(convention, cases, results)]
    if kind == "program" and convention.language.prints_quotes and _are_plain_texts(cases):
        forms.append(Alternative(Options(gives="repr")))
    if kind == "function" and not own.output and _are_pictures(cases, results):
        padded = Alternative(Options(output="padded"))
        forms += [padded.along_with(form) for form in forms if form.options.gives in _OF_PICTURES]
    # With fewer numbers than this beside 0 and 1, a crash and one `exit` could give them all.
    if kind == "program" and types == {int} and len(set(results) - {0, 1}) > 1:
        forms.append(Alternative(Options(output="status")))
    return forms


def _are_plain_texts(cases: Sequence[Case]) -> bool:
    """Whether each result is text, and any quote around it can only come from printing it."""
    if not all(type(case.expected) is str for case in cases):
        return False
    texts = [leaf for case in cases for leaf in leaves([case.input, case.expected])]
    return not any(isinstance(text, str) and '"' in text for text in texts)


def _are_pictures(cases: Sequence[Case], results: Sequence[Any]) -> bool:
    """Whether they are texts of several lines, and the challenge is not about where lines end."""
    if not all(type(result) is str for result in results):
        return False
    given = [leaf for case in cases for leaf in leaves(list(case.input)) if type(leaf) is str]
    has_padding = any(text.strip() and trimmed(text) != text for text in [*given, *results])
    return not has_padding and any("\n" in result for result in results)


def _gives(
    convention: Convention, cases: Sequence[Case], results: Sequence[Any]
) -> Iterator[Alternative]:
    """A spelling must be able to hold every result, or it would overlook what they differ in."""
    values = [
        result.text if isinstance(result, Printed) else plain(result)
        for result in results
        if not isinstance(result, Raised)
    ]
    has_either_index = convention.signature.has_either_index
    names = [name for name in spellings_in(convention) if SPELLINGS[name].is_for_results]
    for name in spellings_of(values, names):
        if name in INDEXES:
            if _results_may_be_indexes(cases):
                yield Alternative(Options(gives=name), is_doubtful=not has_either_index)
        elif name != "value":
            yield Alternative(Options(gives=name), is_doubtful=name == "repr")


def _results_may_be_indexes(cases: Sequence[Case]) -> bool:
    """Whether each points into an argument. Any other number that is off by one is just wrong."""
    for case in cases:
        lengths = [len(value) for value in case.input if isinstance(value, str | list | tuple)]
        if type(case.expected) is list:  # as in an order of the numbers up to n
            lengths += [value for value in case.input if type(value) is int]
        if not lengths:
            return False
        if not all(type(leaf) is int and leaf <= max(lengths) for leaf in leaves(case.expected)):
            return False
    return True
