"""Telling a true quine from one that reads its own source."""

from contextlib import closing
from dataclasses import replace

from golfcheck.core.outcomes import Printed, Stopped, Verdict, decode
from golfcheck.core.values import plain
from golfcheck.judge.checker import Checker
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.results import Failure
from golfcheck.rules.forms.options import Options
from golfcheck.run.runner import Unrunnable

_COMMENTS = ("#", "//")


def reads_its_source(checker: Checker) -> Evidence:
    """A quine that has passed is run again behind veils, which a true one does not notice."""
    options = checker.solution.options
    veil = checker.solution.language.veil
    if not veil:
        return Evidence()
    source = decode(checker.solution.source)
    first_line = source.partition("\n")[0]
    copy = None
    if veil in _COMMENTS:
        # A copy of its first line shows in the output of one that searches its file.
        copy = f"{veil} {first_line} ."
    before = _output(checker, replace(options, header=_lines(veil, copy, options.header)))
    after = _output(checker, replace(options, footer=_lines(options.footer, veil)))
    # A text that runs to the end of the file does take in a line after it, but starts as before.
    if before in (None, source) and (after is None or after.startswith(first_line)):
        return Evidence()
    cause = "it reads its own source: with that hidden, its output changes"
    return Evidence(failure=Failure(None, Stopped(Verdict.ILLEGAL, cause)))


def _lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def _output(checker: Checker, options: Options) -> str | None:
    """None if it does not compile so, as when its first line had to be the first."""
    solution = checker.solution
    options = replace(options, kind=checker.runner.kind)
    veiled = replace(solution, role=solution.as_it_runs.role, options=options)
    try:
        with closing(Checker(checker.runner.runtime, checker.problem, veiled)) as again:
            got = again.alone(checker.problem.cases[0])
    except Unrunnable as fault:
        if "does not compile" in fault.outcome.message:
            return None
        return ""
    if isinstance(got, Printed):
        return got.text
    match plain(got):
        case bytes() as data:
            return decode(data)
        case str() as text:
            return text
    return ""
