"""Likely causes of a failure."""

import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from golfcheck.core.cases import Case, is_telling
from golfcheck.core.notation.literals import briefly
from golfcheck.core.outcomes import (
    Outcome,
    Printed,
    Raised,
    Stopped,
    Verdict,
    complaint_in,
    ran_out_of,
    verdict_of,
)
from golfcheck.core.values import Opaque, plain, size_of
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.forms.finder import find_doubtful_forms, find_fitting_forms
from golfcheck.judge.results import Failure
from golfcheck.problem.workspace.layout import CASE_FILES
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.loose import Unordered
from golfcheck.rules.compare.truth import Swapped, TwoValues
from golfcheck.rules.forms.options import write_options
from golfcheck.run.machine import last_words, ulimit_advice, was_killed

_SLOW = 0.1  # seconds a run, past which a hint is not worth the wait
_FEWEST_EXAMPLES = 3  # with fewer, a wrong answer would too often fit some liberty by luck
_MOST_CASES_TO_RERUN = 200  # to see that an answer is wrong on all of them
_BY_SWAPPING = (
    "if truthy and falsy may be swapped, it passes with --compare swapped; "
    "if any two distinct values are allowed, try --compare two_values"
)
_BY_A_FOOTER = "if it takes its input in a way of its own, wrap it with --header and --footer"


def hints(checker: Checker, failure: Failure) -> Iterator[str]:
    """What can be said from the failure itself. A new hint is a function of the same shape."""
    if failure.case is None:
        return
    if failure.verdict is Verdict.FLAKY and verdict_of(failure.got) is Verdict.WRONG:
        return  # no mistake in the format is to blame
    for hint in (
        _about_its_kind,
        _about_an_exception,
        _about_its_arguments,
        _about_the_time_limit,
        _about_this_machine,
        _about_a_wrong_output,
    ):
        yield from hint(checker, failure.case, failure.got)


def _about_its_kind(checker: Checker, case: Case, got: Outcome) -> Iterator[str]:
    loaded = checker.runner.loaded
    if checker.problem.kind == "program" and got == Printed("") and not got.status:
        yield "this problem takes only whole programs, so a function in the answer is never called"
    elif loaded.found == "nothing":
        lack = loaded.why_no_function(checker.runner.build.entry)
        yield f"{lack.message}, so it was run as a program"


def _about_an_exception(checker: Checker, case: Case, got: Outcome) -> Iterator[str]:
    if missing := re.search(r"No module named '?(\w+)", complaint_in(got)):
        yield f"to judge it, install {missing[1]}, or name with --python a Python that has it"
    if not isinstance(got, Raised):
        return
    if checker.runner.loaded.found == "expression" and "NameError" in got.names:
        name = "".join(got.message.split("'")[1:2]) or "f"
        yield f"a bare lambda has no name, so if it is recursive it needs {name}= before it"
    if checker.solution.role == "reference" and not case.is_written:
        span = checker.problem.range
        what = f"the range {span.describe()}" if span else "the range"
        yield f"if the challenge rules this input out, narrow {what} or add a hook valid"


def _about_its_arguments(checker: Checker, case: Case, got: Outcome) -> Iterator[str]:
    is_miscalled = isinstance(got, Stopped) and got.message.startswith("it cannot be called so")
    if not (is_miscalled and checker.problem.is_flexible):
        return
    if checker.problem.read:
        yield "if the post states an argument once for all its cases, add that with --given VALUE"
    yield _BY_A_FOOTER


def _about_the_time_limit(checker: Checker, case: Case, got: Outcome) -> Iterator[str]:
    if ran_out_of(got) == "time" and checker.problem.read:
        yield (
            "if it is only slow, choose smaller cases with --lines, or keep them with "
            '"golfcheck new NAME --from FILE" and raise the time under limits:'
        )


def _about_this_machine(checker: Checker, case: Case, got: Outcome) -> Iterator[str]:
    if was_killed(got):
        yield "it was killed on each try: by itself, or by this machine, as when memory runs short"
    if verdict_of(got) is Verdict.ERROR and (advice := ulimit_advice()):
        yield advice.removeprefix("; ")


def _about_a_wrong_output(checker: Checker, case: Case, got: Outcome) -> Iterator[str]:
    if verdict_of(got) is not Verdict.WRONG:
        return
    yield from about_types(case.expected, got)
    if got is None and case.expected == Printed(""):
        yield "None stands for no output only from a function that prints on some other input"
    if _also_prints(checker, case, got):
        yield "it also printed, but its output is what it returns, unless --output printed says so"
    yield from checker.comparison.hints()
    yield from checker.solution.language.dialect.hints(case.expected)


def _also_prints(checker: Checker, case: Case, got: Outcome) -> bool:
    options = checker.solution.options
    has_returned = got is not None and not isinstance(got, Printed)
    if checker.runner.kind != "function" or options.output or not has_returned:
        return False
    variant = checker.variant(replace(options, output="printed", gives=None))
    printed = variant.in_its_host(case, variant.full_time)
    return isinstance(printed, Printed) and bool(printed.text)


def about_types(expected: Outcome, got: Outcome) -> Iterator[str]:
    """A report shows plain data, so it would not show what is wrong with an iterator for a list."""
    if plain(expected) != plain(got):
        return
    for side, value in (("the reference gave", expected), ("it gave", got)):
        with_types = briefly(value, types=True)
        if with_types != briefly(value):
            yield f"the types differ, which counts here: {side} {with_types}"


def other_convention(checker: Checker, examples: Sequence[Case]) -> Iterator[str]:
    """A note on forms under which the answer would pass, where it may not choose them."""
    if not examples:
        return
    options = find_fitting_forms(checker, examples)
    if options is None:
        yield from _doubtful_forms(checker, examples)
        return
    if not options.flags():
        return
    file = checker.problem.file
    passes = f"it passes the written cases with {shlex.join(options.flags())}"
    if file.lower().endswith(CASE_FILES):
        yield (
            f"{passes}; to keep that, give it {write_options(options)} under answers: in "
            f'{file}, or let each answer choose its forms with "io: flexible"'
        )
    else:
        yield f"{passes}, which --io flexible would find"


def other_liberties(checker: Checker, examples: Sequence[Case]) -> Iterator[str]:
    """What only the challenge's own words can allow, so that golfcheck does not assume it."""
    if not examples or checker.runner.pace.usual > _SLOW:
        return
    if len(examples) >= _FEWEST_EXAMPLES and (liberty := _liberty(checker, examples)):
        yield liberty
    elif doubtful := list(_doubtful_forms(checker, examples)):
        yield from doubtful
    elif all(_wants_another_type(checker, case) for case in examples):
        yield _BY_A_FOOTER


def _wants_another_type(checker: Checker, case: Case) -> bool:
    got = checker.in_its_host(case, checker.short_time)
    return isinstance(got, Raised) and got.names[0] in ("TypeError", "AttributeError")


def _liberty(checker: Checker, examples: Sequence[Case]) -> str | None:
    results = [case.expected for case in examples]
    types = set(map(type, results))
    has_both_truths = types == {bool} and len(set(results)) > 1
    if has_both_truths and checker.comparison.name == "truthy":  # its values have not come here
        if _passes(checker, Swapped(), examples):
            return _BY_SWAPPING
    elif has_both_truths and _passes(checker, TwoValues(), examples):
        return "if any two distinct values are allowed, it passes with --compare two_values"
    if types == {list} and _passes(checker, Unordered(), examples):
        return "if any order is allowed, it passes with --compare unordered"
    if _passes_from_the_other_index(checker, examples):
        return "if the challenge is a sequence that may be counted from 0 or 1, pass --sequence"
    return None


def _passes_from_the_other_index(checker: Checker, examples: Sequence[Case]) -> bool:
    problem = checker.problem
    if problem.is_sequence or any(list(map(type, case.input)) != [int] for case in examples):
        return False
    counts_from_0 = any(case.input == (0,) for case in examples)
    shift = 1 if counts_from_0 else -1
    shifted = [replace(case, input=(case.input[0] + shift,)) for case in examples]
    return _passes(checker, problem.compare, shifted)


def _passes(checker: Checker, comparison: Comparison, cases: Sequence[Case]) -> bool:
    variant = checker.variant(checker.solution.options)
    variant.comparison = comparison.for_solution(checker.solution.language, b"")
    for batch in Batch.written(cases):
        with closing(variant.misses(batch, variant.short_time)) as misses:
            if next(misses, None):
                return False
    return True


def _doubtful_forms(checker: Checker, examples: Sequence[Case]) -> Iterator[str]:
    options = find_doubtful_forms(checker, examples)
    if options and options.flags():
        flags = shlex.join(options.flags())
        yield f"if the challenge allows that form, it passes the written cases with {flags}"


def wrong_throughout(checker: Checker, failure: Failure, written: Sequence[Batch]) -> Evidence:
    """A mistake in the format shows on a written case, and not on the smallest input."""
    if failure.verdict is not Verdict.WRONG or checker.problem.compare.is_true_or_false:
        return Evidence()
    if sum(map(len, written)) > _MOST_CASES_TO_RERUN:
        return Evidence()
    cases = [batch.case(place) for batch in written for place in range(len(batch))]
    telling = list(filter(is_telling, cases))
    if len(telling) < 2 or not all(_is_wrong_on(checker, case) for case in telling):
        return Evidence()
    case = min(telling, key=lambda case: size_of(case.input))
    got = checker.alone(case)
    if verdict_of(got) is not Verdict.WRONG or checker.accepts(case, got):
        return Evidence()
    if not all(_is_wrong_on(checker, other) for other in cases if not is_telling(other)):
        return Evidence(failure=Failure(case, got))
    note = "it is wrong on every written case, so look at the format"
    return Evidence(failure=Failure(case, got), notes=(note,))


def _is_wrong_on(checker: Checker, case: Case) -> bool:
    got = checker.in_its_host(case, checker.short_time)
    return not ran_out_of(got) and not checker.accepts(case, got)


def what_happened(checker: Checker, failure: Failure) -> Evidence:
    """In place of a truth value that only stands for an exit status or an error."""
    options = checker.solution.options
    stands_for_an_ending = type(failure.got) is bool and options.output in ("exit_code", "raises")
    if not (failure.case and stands_for_an_ending):
        return Evidence()
    ending = checker.variant(replace(options, output=None)).alone(failure.case)
    what = "no error"
    cause = ""
    if isinstance(ending, Printed):
        what = f"exit status {ending.status}"
        cause = last_words(ending.stderr)
    elif isinstance(ending, Raised):
        what = ending.names[0]
        cause = ending.message
    got = Opaque(f"{what}, which means {str(failure.got).lower()}")
    notes = (f"it said: {cause}",) if cause else ()
    return Evidence(failure=replace(failure, got=got), notes=notes)
