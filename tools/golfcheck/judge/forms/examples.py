"""The few cases that conventions are tried on, and the outcomes that are too costly to repeat."""

from collections.abc import Sequence

from golfcheck.core.cases import Case, most_telling
from golfcheck.core.outcomes import Outcome, Verdict, ran_out_of, verdict_of
from golfcheck.core.values import size_of

_MOST_EXAMPLES = 24


def examples_from(cases: Sequence[Case], failures: Sequence[Case]) -> list[Case]:
    """A few cases, with all the failures. A small and telling one is first."""
    cases = [case for case in cases or failures if case.form is failures[0].form]
    spread = sorted(cases[:: 1 + len(cases) // _MOST_EXAMPLES], key=lambda c: size_of(c.input))
    first = [most_telling(spread)] if spread else []
    return list({case.key: case for case in (*first, *failures, *spread)}.values())


def is_a_wait(got: Outcome) -> bool:
    """Whether the run went on until a limit stopped it."""
    return ran_out_of(got) == "time" or verdict_of(got) is Verdict.OUTPUT_LIMIT
