"""How an answer does on the examples under one choice of forms."""

from dataclasses import dataclass, field

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, Printed, Verdict, verdict_of
from golfcheck.core.values import Opaque, frozen
from golfcheck.judge.checker import Checker
from golfcheck.rules.compare.base import Comparison
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.options import Options
from golfcheck.rules.forms.ways import Way

_MOSTLY = 0.7  # the share of right results that shows a form to be meant

# JavaScript drops the arguments that a function has no names for, so `l=>l` gives a list's first.
_NO_SPARE_ARGUMENTS = Way(worker_orders={"takes_all": True})


@dataclass
class Fit:
    options: Options  # beyond its own
    decoder: Convention  # which applies the form of output
    comparison: Comparison
    right: int = 0
    misses: int = 0
    crashes: int = 0
    results: set[object] = field(default_factory=set)  # that it has given rightly
    is_whole: bool = False

    def add(self, case: Case, outcome: Outcome) -> None:
        got = self.decoder.output(outcome, case.input)
        if self.accepts(case, got):
            self.right += 1
            self.results.add(frozen(case.expected))
            return
        self.misses += 1
        # JavaScript does not mind a missing argument, but gives a function that waits for it.
        is_uncalled = isinstance(got, Opaque) and "function" in got.text.lower()
        if is_uncalled or verdict_of(got) is not Verdict.WRONG:
            self.crashes += 1

    def accepts(self, case: Case, got: Outcome) -> bool:
        if self.comparison.accepts(case.input, case.expected, got):
            return True
        return got is None and self.comparison.accepts(case.input, case.expected, Printed(""))

    def is_hopeless(self, allowed_misses: int) -> bool:
        return self.misses > allowed_misses or self.crashes > self.right + 1

    def is_near(self, count: int) -> bool:
        """Whether it is right too often for chance, which always giving one result is not."""
        return self.right >= _MOSTLY * count and len(self.results) > 1


def under(checker: Checker, options: Options, *ways: Way) -> Checker:
    """The answer with these options beside its own."""
    if options.call == "spread":
        ways = (*ways, _NO_SPARE_ARGUMENTS)
    return checker.variant(options.over(checker.solution.options), *ways)


def output_by(checker: Checker, options: Options) -> Convention:
    """What applies a form of output to the answer's outcomes."""
    solution = checker.solution
    return Convention(options, checker.problem.signature, solution.language, solution.file)
