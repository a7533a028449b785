"""`compare: quine`."""

from collections.abc import Sequence

from golfcheck.core.outcomes import Outcome, Printed, Raised, Stopped, decode, encode
from golfcheck.core.values import Input, plain
from golfcheck.rules.compare.base import Comparison


class Quine(Comparison):
    """The output is the solution's own source, byte for byte, whatever a case says."""

    name = "quine"
    is_about_spelling = True

    def accepts(self, input: Input, expected: Outcome, got: Outcome) -> bool:
        if isinstance(got, Raised | Stopped):
            return False
        output = got.text if isinstance(got, Printed) else plain(got)
        return self.source == (encode(output) if type(output) is str else output)

    def accepts_all(self, expected: Sequence[Outcome], got: Sequence[Outcome]) -> bool:
        return False

    def own_result(self, expected: Outcome) -> Outcome:
        return Printed(decode(self.source))
