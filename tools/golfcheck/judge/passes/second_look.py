"""What a pass must still get through, once the search is over."""

from golfcheck.judge.budget import Clock
from golfcheck.judge.confirm import given_more_depth, given_more_time
from golfcheck.judge.passes.quines import reads_its_source
from golfcheck.judge.passes.repeats import run_another_way
from golfcheck.judge.references import References
from golfcheck.judge.tally import Tally
from golfcheck.rules.compare.quine import Quine


def confirm_pass(references: References, clock: Clock, tally: Tally) -> None:
    """A failure was confirmed when it was found. This does the same for a pass."""
    checker, left_out = tally.checker, tally.left_out.smallest
    if not (checker and tally.is_passing):
        return
    with tally.unless_it_cannot_be_judged():
        if "time" in left_out and tally.solution.role == "golf":
            tally.record(given_more_time(checker, *left_out["time"], bool(tally.budget)))
        if "stack" in left_out and tally.is_passing:
            from golfcheck.judge.failures.smallest import smallest_overflow

            case, got = left_out["stack"]
            case = smallest_overflow(checker, references, clock, case)
            tally.record(given_more_depth(checker, case, got))
        if tally.is_passing:
            tally.record(run_another_way(checker, tally.passed))
        if tally.is_passing and isinstance(tally.problem.compare, Quine):
            tally.record(reads_its_source(checker))
