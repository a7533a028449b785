"""Telling that an answer is written in Python 2, where nobody has said which Python it is.

One that cannot run on Python 3 is judged as Python 2, if it is plainly meant for that. One that
runs on 3 and is wrong there may as well be a slip, so it gets only a hint.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Printed, Verdict, complaint_in, decode, ran_out_of, verdict_of
from golfcheck.core.values import leaves
from golfcheck.judge.contestant import Contestant, attempt
from golfcheck.judge.evidence import Evidence
from golfcheck.judge.forms.examples import examples_from
from golfcheck.judge.hearing import Findings, Hearing
from golfcheck.judge.results import Failure
from golfcheck.judge.trials.written import cases_to_find_forms_on, try_answer
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.run.interpreters import PYTHON_2, find_interpreter

JUDGED_SO = "it cannot run on Python 3, so it was judged as Python 2"
_MAY_PASS = f"if it is written in Python 2, it passes the written cases with --python {PYTHON_2}"
_IS_MISSING = (
    f"it may be written in Python 2; to judge that, install Python {PYTHON_2}, "
    "or give its path with --python"
)
_NEEDS_AN_ENCODING = (
    "it may be written in Python 2, which must be told a file's encoding; "
    "to judge that, add --header '#coding:utf8'"
)

_OWN_SYNTAX = r"`|<>|\b(print|exec)\b(?! *\()|\b\d+L\b|\b0\d|\t|\blambda *\("
_OWN_NAMES = r"NameError.*'(raw_input|reduce|xrange|unichr|unicode|cmp|long|coerce|apply|intern)'"
_DIVISION = r"(?<!/)/(?!/)"
# What runs on both versions, and means another thing on each.
_CHANGED = rf"{_DIVISION}|\b(input|round)\b|\bprint\(.*,"


def may_be_python_2(problem: Problem, solution: Solution) -> bool:
    options = solution.options
    is_left_open = not (options.python or options.verdict or problem.is_of_the_championship)
    return solution.language.is_python and is_left_open


def try_python_2(hearing: Hearing) -> Findings:
    """It follows the written cases, so that the later trials get the right interpreter."""
    answers = [one for one in hearing.answers if may_be_python_2(hearing.problem, one.entered)]
    known = cases_to_find_forms_on(hearing)
    stand_ins = []
    if answers and not hearing.job.cases:
        stand_ins = known or hearing.references.stand_ins()
    return hearing.each(partial(_reconsider, known=known, stand_ins=stand_ins), answers)


def _reconsider(
    hearing: Hearing, answer: Contestant, known: Sequence[Case], stand_ins: Sequence[Case]
) -> Evidence:
    failure = _first_failure(answer, stand_ins)
    if not failure:
        return Evidence()
    source = decode(answer.entered.source)
    if failure.verdict is not Verdict.ERROR and not re.search(_CHANGED, source):
        return Evidence()
    is_plainly_so = _wants_what_only_python_2_has(source, failure)
    if not find_interpreter(PYTHON_2):
        if is_plainly_so or _divides_as_in_python_2(source, failure):
            return Evidence(notes=(_IS_MISSING,))
        return Evidence()
    if ran_out_of(failure.got) == "time" and not _ends_soon_on_python_2(hearing, answer, failure):
        return Evidence()

    old = hearing.start(_on_python_2(answer.entered))
    if old.is_passing:
        old.record(attempt(partial(try_answer, hearing, old, known)))
    elif old.evidence.failure and _is_bad_syntax(old.evidence.failure):
        if is_plainly_so and "no encoding declared" in complaint_in(old.evidence.failure.got):
            return Evidence(notes=(_NEEDS_AN_ENCODING,))
        return Evidence()
    passes = old.is_passing and not _first_failure(old, stand_ins)
    if is_plainly_so or (passes and _cannot_run(answer, failure)):
        old.record(Evidence(notes=(JUDGED_SO,)))
        hearing.substitute(answer, old)
    elif passes:
        return Evidence(notes=(_MAY_PASS,))
    return Evidence()


def _on_python_2(solution: Solution) -> Solution:
    return replace(solution, options=replace(solution.options, python=PYTHON_2))


def _ends_soon_on_python_2(hearing: Hearing, answer: Contestant, stall: Failure) -> bool:
    """A timeout can earn only a hint, which is not worth a second wait as long as the first."""
    if not (stall.case and answer.has_started):
        return False
    old = hearing.start(_on_python_2(answer.solution))
    if not old.has_started:
        return False
    return ran_out_of(old.checker.in_its_host(stall.case, old.checker.short_time)) != "time"


def _first_failure(answer: Contestant, stand_ins: Sequence[Case]) -> Failure | None:
    """On the written cases, or on the small inputs that stand in where none is written."""
    if not answer.is_passing:
        return answer.evidence.failure
    checker = answer.checker
    for case in stand_ins:
        got = checker.in_its_host(case, checker.short_time)
        if not checker.accepts(case, got):
            return Failure(case, got)
    return None


def _cannot_run(answer: Contestant, failure: Failure) -> bool:
    """Whether any case ends in an error, so that the order of the cases decides nothing."""
    if failure.verdict is not Verdict.WRONG or not failure.case:
        return failure.verdict is Verdict.ERROR
    checker = answer.checker
    for case in examples_from(answer.problem.cases, [failure.case]):
        got = checker.in_its_host(case, checker.short_time)
        if verdict_of(got) is Verdict.ERROR and not checker.accepts(case, got):
            return True
    return False


def _wants_what_only_python_2_has(source: str, failure: Failure) -> bool:
    if _is_bad_syntax(failure):
        return bool(re.search(_OWN_SYNTAX, source))
    return bool(re.search(_OWN_NAMES, complaint_in(failure.got)))


def _is_bad_syntax(failure: Failure) -> bool:
    return bool(re.search(r"\b(Syntax|Tab|Indentation)Error\b", complaint_in(failure.got)))


def _divides_as_in_python_2(source: str, failure: Failure) -> bool:
    """Whether it has a `/`, and came to a float where none was due."""
    if not (failure.case and re.search(_DIVISION, source)):
        return False
    got = failure.got
    if "float" in complaint_in(failure.got):
        return True
    if isinstance(got, Printed):
        return bool(re.search(r"\d\.\d", got.text))
    return float in map(type, leaves(got)) and float not in map(type, leaves(failure.case.expected))
