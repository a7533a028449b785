"""The errors by which a command declines to go on, because a solution fails."""

from golfcheck.core.errors import GolfcheckError
from golfcheck.judge.results import Failure, Result


class Disagreement(GolfcheckError):
    """A reference does not bear out a new case, so nothing was added."""

    def __init__(self, reference: str, failure: Failure, *, is_new: bool) -> None:
        cause = "it fails a written case"
        if is_new:
            cause = "it does not bear out the new case"
        super().__init__(f"{cause}, so nothing was added", reference)
        self.failure = failure


class Fails(GolfcheckError):
    """The answer that was given does not pass, so there is nothing to make shorter."""

    def __init__(self, result: Result) -> None:
        super().__init__("it does not pass, so it was left alone", result.file)
        self.result = result


def failing_reference(problem: str, file: str) -> GolfcheckError:
    return GolfcheckError(f'this reference fails; "golfcheck verify {problem}" shows how', file)
