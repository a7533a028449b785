"""Failures that show only that an answer lacks something here, and so say nothing of its code."""

import re

from golfcheck.core.outcomes import Outcome, Printed, Raised, Stopped, Verdict, decode
from golfcheck.judge.job import Job
from golfcheck.judge.results import Failure
from golfcheck.problem.solution import Solution


def what_it_lacks(job: Job, solution: Solution, failure: Failure) -> str | None:
    """Why an answer with this failure cannot be judged, if that is so."""
    language = solution.language
    is_an_error = failure.verdict is Verdict.ERROR
    is_at_once = failure.case is None or any(case.key == failure.case.key for case in job.cases[:1])
    if is_an_error and language.lacks_a_library:
        missing = re.search(language.lacks_a_library, _complaint(failure.got))
        if missing:
            return f"it needs {missing[1]}, which is not installed for {language.title}"
    if is_an_error and is_at_once and solution.library:
        return f'it needs {solution.library}, and fails at once here; "golfcheck run" shows how'
    if is_at_once and _is_never_called(solution, failure):
        return (
            f"it seems to be a function, which golfcheck cannot call in {language.title}; "
            "give it code that does, with --footer"
        )
    return None


def _complaint(got: Outcome) -> str:
    if isinstance(got, Printed):
        return got.stderr
    if isinstance(got, Raised | Stopped):
        return got.traceback or ""
    return ""


def _is_never_called(solution: Solution, failure: Failure) -> bool:
    pattern = solution.language.uncallable
    if not pattern or solution.options.footer or not re.match(pattern, decode(solution.source)):
        return False
    if isinstance(failure.got, Printed):
        return not failure.got.text
    return failure.case is None and failure.verdict is Verdict.ERROR  # it does not compile
