"""Hypothesis, set to look for an input on which two Python functions differ.

Its strategies come from the types in the written cases, or where those show none from the
reference's annotations. It gets the time that a default run gives a reference and an answer
together, and spends none of it on shrinking. As in golfcheck, an input is dropped if the reference
raises or stalls on it. The sources run unconfined, so they must be trusted.
"""

import ast
import os
import resource
import signal
import time
import typing
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from golfcheck.core.cases import Form
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.run.worker.finder import find_functions

SECONDS = 2.0
_SECONDS_A_CALL = 0.04
_MEMORY = 2**30
_SAME, _DIFFERENT, _UNFIT = 0, 1, 2


def call(function: Callable[..., Any], args: Sequence[Any], seconds: float = 1.0) -> Any:
    """Raises TimeoutError after so much time on a core."""

    def stop(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)  # again, if one is swallowed
    try:
        return function(*deepcopy(args))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _strategy(values: Sequence[Any], annotation: Any = None) -> st.SearchStrategy[Any]:
    def of_type(kind: type) -> st.SearchStrategy[Any]:
        same: list[Any] = [value for value in values if type(value) is kind]
        if kind in (list, tuple, set):
            item = next(iter(typing.get_args(annotation)), None)
            return st.lists(_strategy([i for items in same for i in items], item)).map(kind)
        if kind is dict:
            keys, items = [k for d in same for k in d], [v for d in same for v in d.values()]
            return st.dictionaries(_strategy(keys), _strategy(items))
        finite = st.floats(allow_nan=False, allow_infinity=False)
        return finite if kind is float else st.from_type(kind)

    kinds = list(dict.fromkeys(map(type, values)))
    return st.one_of(
        list(map(of_type, kinds or [annotation if annotation in (str, float) else int]))
    )


def _function_in(source: bytes, name: str | None) -> Any:
    names: dict[str, Any] = {}
    functions, _ = find_functions(compile(source, "", "exec"), ast.parse(source), names)
    return names.get(name or "") or functions[-1][1]


def _search(problem: Problem, reference: Solution, answer: Solution) -> int:
    try:
        solve, other = (
            _function_in(reference.source, "solve"),
            _function_in(answer.source, problem.entry),
        )
        case = problem.cases[0]
        if not problem.compare.accepts(case.input, case.expected, call(other, case.input)):
            return _UNFIT  # it prints, or has another convention
    except Exception:
        return _UNFIT
    hints = [*typing.get_type_hints(solve).values(), *[None] * len(case.input)]
    columns = zip(*(case.input for case in problem.cases), strict=False)
    until = time.process_time() + SECONDS

    @settings(
        max_examples=10**6,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.tuples(*map(_strategy, columns, hints)))
    def test(args: tuple[Any, ...]) -> None:
        if time.process_time() > until:
            os._exit(_SAME)
        try:
            expected = call(solve, args, _SECONDS_A_CALL)
        except Exception:
            return
        # Being slow or deep on a large input is no difference here either.
        excused = (TimeoutError, RecursionError, MemoryError) if problem.is_large(args) else ()
        try:
            with suppress(*excused):
                got = call(other, args, 5 * _SECONDS_A_CALL)
                if not problem.compare.accepts(args, expected, got):
                    os._exit(_DIFFERENT)
        except Exception:
            os._exit(_DIFFERENT)

    test()
    return _SAME


def finds_a_difference(problem: Problem, reference: Solution, answer: Solution) -> bool | None:
    """None unless the answer is a Python function that returns its output."""
    if not (answer.language.is_python and problem.form is Form.ARGS):
        return None
    if not (pid := os.fork()):  # a call may fill memory, or never let a signal be handled
        status = _UNFIT
        try:
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
            resource.setrlimit(resource.RLIMIT_CPU, (2 * int(SECONDS),) * 2)
            for stream in (0, 1):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            warnings.simplefilter("ignore")
            status = _search(problem, reference, answer)
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    return None if status == _UNFIT else status == _DIFFERENT
