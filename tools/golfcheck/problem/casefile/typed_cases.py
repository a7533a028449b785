"""Cases as people type them: words on a command line, and pasted blocks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from golfcheck.core.cases import Case, Form
from golfcheck.core.notation.words import read_word
from golfcheck.core.outcomes import UNSTATED, Outcome, Printed, Raised, choices_of
from golfcheck.problem.problem import Problem, numbered
from golfcheck.reading.blocks.lines import QUOTED, cut
from golfcheck.reading.blocks.offers import Kind, Wanted
from golfcheck.reading.blocks.reader import read_post
from golfcheck.reading.blocks.readings import Reading
from golfcheck.reading.blocks.values import unquoted
from golfcheck.reading.cases import conformed

_TRUTHS = {"truthy": True, "falsy": False, "falsey": False}


def read_input(problem: Problem, words: Sequence[str]) -> Case:
    """A case with these words as its input, in the problem's form."""
    if problem.form is Form.STDIN and words:
        # Each word is a line, as the arguments of a program are.
        return Case((_as_stdin("\n".join(words), _stdin_ending(problem)),), Form.STDIN)
    if problem.form is not Form.ARGS and words:
        return Case((list(words),), Form.ARGV)
    ranges = dict(enumerate(problem.parameters.values()))
    values = [
        read_word(word, ranges.get(place), like_text=problem.takes_text(place))
        for place, word in enumerate(words)
    ]
    return Case(tuple(values))


def _stdin_ending(problem: Problem) -> str:
    """A newline, unless none of the written cases ends in one."""
    stdins = [case.input[0] for case in problem.cases if case.form is Form.STDIN]
    if stdins and not any(stdin.endswith("\n") for stdin in stdins):
        return ""
    return "\n"


def _as_stdin(text: str, ending: str) -> str:
    return text.removesuffix(ending) + ending


def read_result(problem: Problem, word: str) -> Outcome:
    """An expected result, in the form that the problem's written results have."""
    types = _result_types(problem)
    if problem.compare.is_true_or_false and word.lower() in _TRUTHS:
        return _TRUTHS[word.lower()]
    if types == {Printed}:
        return Printed(word)
    return read_word(word, like_text=types == {str} and not re.fullmatch(QUOTED, word))


def _result_types(problem: Problem) -> set[type]:
    results = (result for case in problem.cases for result in choices_of(case.expected))
    return {type(r) for r in results if r is not UNSTATED and not isinstance(r, Raised)}


def read_pasted(
    problem: Problem, text: str, file: str, lines: str | None = None, given: Sequence[str] = ()
) -> list[Reading]:
    """A pasted text, with its cases in the types and the form that the problem's have."""
    types = _result_types(problem)
    is_true_or_false: bool | None = problem.compare.is_true_or_false
    if not (types or is_true_or_false):  # the first cases of a problem may say so
        is_true_or_false = None
    wanted = Wanted(
        arguments=_argument_kinds(problem),
        result=_result_kind(types),
        may_lack_results=True,
        is_true_or_false=is_true_or_false,
        is_sequence=problem.is_sequence,
        keeps_repeats=True,
        lines=lines,
        given=given,
    )
    return [_for_the_problem(reading, problem) for reading in read_post(text, file, wanted)]


def _for_the_problem(reading: Reading, problem: Problem) -> Reading:
    cases = list(reading.cases)
    ranges = list(problem.parameters.values())
    if problem.is_sequence:
        cases = numbered(cases, ranges)
    elif problem.form is Form.STDIN:
        ending = _stdin_ending(problem)
        cases = [
            replace(case, input=(_as_stdin(case.input[0], ending),), form=Form.STDIN)
            for case in cases
        ]
    elif problem.form is not Form.ARGS:
        rows = {row.line: row for row in reading.rows}
        cases = [_with_argv(case, rows[case.line or 0].given[0]) for case in cases]
    elif any(ranges):
        cases = [replace(case, input=tuple(map(conformed, case.input, ranges))) for case in cases]
    if _result_types(problem) == {Printed}:
        cases = list(map(_with_text_printed, cases))
    return replace(reading, account=replace(reading.account, cases=tuple(cases)))


def _with_argv(case: Case, cell: str) -> Case:
    words = [unquoted(word) for word in cut(cell, r"\s+") if word]
    return replace(case, input=(words,), form=Form.ARGV)


def _with_text_printed(case: Case) -> Case:
    if type(case.expected) is str:
        return replace(case, expected=Printed(case.expected))
    return case


def _argument_kinds(problem: Problem) -> list[Kind | None] | None:
    if problem.form is not Form.ARGS:
        return ["text"]
    if problem.is_sequence or not (problem.parameters or problem.cases):
        return None
    arity = len(problem.parameters) or max(len(case.input) for case in problem.cases)
    return [_argument_kind(problem, place) for place in range(arity)]


def _argument_kind(problem: Problem, place: int) -> Kind | None:
    if problem.takes_text(place):
        return "text"
    return _kind({type(case.input[place]) for case in problem.cases if place < len(case.input)})


def _result_kind(types: set[type]) -> Kind | None:
    if types == {Printed}:
        return "text"
    return _kind(types - {Printed})


def _kind(types: set[type]) -> Kind | None:
    if not types:
        return None
    if types == {str}:
        return "text"
    if str in types:
        return "any"
    if types == {list}:
        return "list"
    return "value"
