"""Likely causes of a failure."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from golfcheck.core.cases import Case, is_telling
from golfcheck.core.notation.literals import briefly
from golfcheck.core.outcomes import Outcome, Printed, Raised, Verdict, verdict_of
from golfcheck.core.values import Opaque, plain, size_of
from golfcheck.judge.batch import Batch
from golfcheck.judge.checker import Checker
from golfcheck.judge.confirm import Finding
from golfcheck.judge.forms.finder import find_convention
from golfcheck.judge.results import Failure
from golfcheck.problem.workspace.layout import CASE_FILES
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.compare.loose import Unordered
from golfcheck.rules.compare.truth import TwoValues
from golfcheck.rules.forms.option import Way
from golfcheck.rules.forms.options import write_options
from golfcheck.run.machine import last_words, ulimit_advice, was_killed

_AS_IF_IT_RETURNED_NONE = Way(worker_orders={"output_in": "nothing"})
_FEW = 6
_SLOW = 0.1  # seconds a run


def hints(checker: Checker, failure: Failure) -> Iterator[str]:
    case, got, runner = failure.case, failure.got, checker.runner
    if case is None:
        return
    if runner.loaded.found == "expression" and isinstance(got, Raised) and "NameError" in got.names:
        name = "".join(got.message.split("'")[1:2]) or "f"
        yield f"a bare lambda has no name, so if it is recursive it needs {name}= before it"
    if runner.loaded.found == "nothing":
        lack = runner.loaded.why_no_function(runner.build.entry)
        yield f"{lack.message}, so it was run as a program"
    if checker.solution.role == "reference" and case.line is None and isinstance(got, Raised):
        span = f" {checker.problem.range.describe()}" if checker.problem.range else ""
        yield f"if the challenge rules this input out, narrow the range{span} or add a hook valid"
    if was_killed(got):
        yield "it was killed on each try: by itself, or by this machine, as when memory runs short"
    if failure.verdict is Verdict.ERROR and (advice := ulimit_advice()):
        yield advice.removeprefix("; ")
    if failure.verdict is Verdict.WRONG:
        yield from about_types(case.expected, got)
        if got is None and isinstance(case.expected, Printed) and not case.expected.text:
            yield "None stands for no output only from a function that prints on some other input"
        if runner.kind == "function" and got is not None and not isinstance(got, Printed):
            silent = checker.variant(checker.solution.options, _AS_IF_IT_RETURNED_NONE)
            if isinstance(silent.alone(case), Printed):
                yield "what a function prints is its output only if it returns None"
        yield from checker.comparison.hints()
        yield from checker.solution.language.dialect.hints(case.expected)


def about_types(expected: Outcome, got: Outcome) -> Iterator[str]:
    """A report shows plain data, so it would not show what is wrong with an iterator for a list."""
    if plain(expected) == plain(got):
        for side, value in (("the reference gave", expected), ("it gave", got)):
            if briefly(value, types=True) != briefly(value):
                yield f"the types differ, which counts here: {side} {briefly(value, types=True)}"


def other_convention(checker: Checker, examples: Sequence[Case]) -> Iterator[str]:
    """A note on a convention under which the answer would pass."""
    fit = find_convention(checker, examples) if examples else None
    if fit and fit.is_whole and (flags := fit.options.flags()):
        file, passes = checker.problem.file, f"it passes the written cases with {shlex.join(flags)}"
        if file.lower().endswith(CASE_FILES):
            yield (
                f"{passes}; to keep that, give it {write_options(fit.options)} under answers: in "
                f'{file}, or let each answer choose its forms with "io: flexible"'
            )
        else:
            yield f"{passes}, which --io flexible would find"


def other_liberties(checker: Checker, examples: Sequence[Case]) -> Iterator[str]:
    """What only the challenge's own words can allow, so that golfcheck does not assume it."""
    problem, results = checker.problem, [case.expected for case in examples]
    if len(examples) < 3 or checker.runner.pace.usual > _SLOW:
        return

    def passes(comparison: Comparison, cases: Sequence[Case]) -> bool:
        variant = checker.variant(checker.solution.options)
        variant.comparison = comparison.for_solution(checker.solution.language, b"")
        return all(_passes(variant, batch) for batch in Batch.written(cases))

    if all(type(result) is bool for result in results) and len(set(results)) > 1:
        if passes(TwoValues(), examples):
            yield "if any two distinct values are allowed, it passes with --compare two_values"
    elif all(type(result) is list for result in results) and passes(Unordered(), examples):
        yield "if any order is allowed, it passes with --compare unordered"
    if not problem.is_sequence and all(list(map(type, c.input)) == [int] for c in examples):
        from_0 = [replace(case, input=(case.input[0] - 1,)) for case in examples]
        from_1 = [replace(case, input=(case.input[0] + 1,)) for case in examples]
        if passes(problem.compare, from_1 if (0,) in (c.input for c in examples) else from_0):
            yield "if the challenge is a sequence that may be counted from 0 or 1, pass --sequence"


def _passes(checker: Checker, batch: Batch) -> bool:
    with closing(checker.misses(batch, checker.short_time)) as misses:
        return next(misses, None) is None


def wrong_throughout(
    checker: Checker, failure: Failure, written: Sequence[Batch]
) -> Finding | None:
    """A mistake in the format shows on a written case, and not on the smallest input."""
    if failure.verdict is not Verdict.WRONG or checker.problem.compare.is_true_or_false:
        return None
    cases = [batch.case(place) for batch in written for place in range(min(len(batch), _FEW))]
    cases = [case for case in cases if is_telling(case)][:_FEW]
    for batch in Batch.written(cases):
        if len(list(checker.misses(batch, checker.short_time))) < len(batch):
            return None
    if len(cases) < 2:
        return None
    case = min(cases, key=lambda case: size_of(case.input))
    got = checker.alone(case)
    is_alike = verdict_of(got) is Verdict.WRONG and not checker.accepts(case, got)
    note = "it is wrong on every written case that was tried, so look at the format"
    return Finding(Failure(case, got), note) if is_alike else None


def what_happened(checker: Checker, failure: Failure) -> Finding | None:
    """In place of a truth value that only stands for an exit status or an error."""
    options = checker.solution.options
    if not (
        failure.case and type(failure.got) is bool and options.output in ("exit_code", "raises")
    ):
        return None
    ending = checker.variant(replace(options, output=None)).alone(failure.case)
    if isinstance(ending, Printed):
        what, cause = f"exit status {ending.status}", last_words(ending.stderr)
    elif isinstance(ending, Raised):
        what, cause = ending.names[0], ending.message
    else:
        what, cause = "no error", ""
    got = Opaque(f"{what}, which means {str(failure.got).lower()}")
    return Finding(replace(failure, got=got), f"it said: {cause}" if cause else None)
