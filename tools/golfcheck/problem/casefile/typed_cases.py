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
        text = "\n".join(words)
        stdins = (case.input[0] for case in problem.cases if case.form is Form.STDIN)
        ends_open = not next(stdins, "\n").endswith("\n") and not any(
            s[-1:] == "\n" for s in stdins
        )
        return Case((text if ends_open else text.removesuffix("\n") + "\n",), Form.STDIN)
    if problem.form is not Form.ARGS and words:
        return Case((list(words),), Form.ARGV)
    spans = [*problem.parameters.values(), *[None] * len(words)]
    values = (read_word(w, spans[n], like_text=problem.takes_text(n)) for n, w in enumerate(words))
    return Case(tuple(values))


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
        result=_kind(types - {Printed} or (types and {str})),
        may_lack_results=True,
        is_true_or_false=is_true_or_false,
        is_sequence=problem.is_sequence,
        keeps_repeats=True,
        lines=lines,
        given=given,
    )
    return [_for_the_problem(reading, problem) for reading in read_post(text, file, wanted)]


def _for_the_problem(block: Reading, problem: Problem) -> Reading:
    cases = list(block.cases)
    spans = list(problem.parameters.values())
    if problem.is_sequence:
        cases = numbered(cases, spans)
    elif problem.form is not Form.ARGS:
        rows = {row.line: row for row in block.rows}
        ending = read_input(problem, [""]).input[0]
        cases = [
            _in_streams(case, rows[case.line or 0].given[0], problem.form, ending) for case in cases
        ]
    elif any(spans):
        cases = [replace(case, input=tuple(map(conformed, case.input, spans))) for case in cases]
    if _result_types(problem) == {Printed}:
        cases = [
            replace(c, expected=Printed(c.expected)) if type(c.expected) is str else c
            for c in cases
        ]
    return replace(block, account=replace(block.account, cases=tuple(cases)))


def _in_streams(case: Case, cell: str, form: Form, ending: str) -> Case:
    if form is Form.STDIN:
        return replace(case, input=(case.input[0].removesuffix(ending) + ending,), form=form)
    words = [unquoted(word) for word in cut(cell, r"\s+") if word]
    return replace(case, input=(words,), form=Form.ARGV)


def _argument_kinds(problem: Problem) -> list[Kind | None] | None:
    if problem.form is not Form.ARGS:
        return ["text"]
    if problem.is_sequence or not (problem.parameters or problem.cases):
        return None
    arity = len(problem.parameters) or max(len(case.input) for case in problem.cases)
    return [
        "text"
        if problem.takes_text(place)
        else _kind({type(case.input[place]) for case in problem.cases if case.input[place:]})
        for place in range(arity)
    ]


def _kind(types: set[type]) -> Kind | None:
    if str in types:
        return "text" if len(types) == 1 else "any"
    return None if not types else "list" if types == {list} else "value"
