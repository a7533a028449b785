"""The errors by which a command declines to go on, because a solution fails or input is lacking."""

from golfcheck.core.errors import GolfcheckError
from golfcheck.judge.results import Failure, Result
from golfcheck.problem.problem import Problem


class Disagreement(GolfcheckError):
    """A reference does not bear out a new case, so nothing was added."""

    def __init__(self, reference: str, failure: Failure, *, is_new: bool) -> None:
        cause = "it does not bear out the new case" if is_new else "it fails a written case"
        super().__init__(f"{cause}, so nothing was added", reference)
        self.failure = failure


class Fails(GolfcheckError):
    """The answer that was given does not pass, so there is nothing to make shorter."""

    def __init__(self, result: Result) -> None:
        super().__init__("it does not pass, so it was left alone", result.file)
        self.result = result


def failing_reference(problem: str, file: str) -> GolfcheckError:
    return GolfcheckError(f'this reference fails; "golfcheck verify {problem}" shows how', file)


def nothing_to_try(problem: Problem, has_reference: bool) -> GolfcheckError:
    cause = 'it has no cases and no range under "inputs"'
    if lacking := [name for name, span in problem.parameters.items() if span is None]:
        cause = f"it has no cases, and the parameter {lacking[0]} has no range"
    if problem.is_searchable or problem.infers:
        lack = "--inputs is 0" if has_reference else f"there is no {problem.reference_name}"
        cause = f"it has no cases, and {lack}"
    advice = f'add a case with "golfcheck add {problem.name} ARG..."'
    advice = advice if problem.is_in_a_workspace else "give a file of cases, or --ref and --range"
    return GolfcheckError(f"nothing can be tried, since {cause}; {advice}", problem.file)


def nothing_to_infer(problem: Problem) -> GolfcheckError:
    basis = "these cases" if problem.cases else "a reference with no annotations, and no cases"
    advice = 'write one under "inputs"' if problem.is_in_a_workspace else "give one with --range"
    return GolfcheckError(f"no range can be inferred from {basis}; {advice}", problem.file)
