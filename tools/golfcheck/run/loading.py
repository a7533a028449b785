"""What a file turned out to be when a host ran it."""

from typing import NamedTuple

from golfcheck.core.outcomes import Outcome, Raised, Stopped, Verdict, verdict_of

_FUNCTIONS = ("function", "expression")
_MOST_NAMED = 4
_LONGEST_LABEL = 60


class Loaded(NamedTuple):
    """`found` is one of:

    function, expression   it offers a function, by a name or as a bare expression
    program                it read its input or printed
    slow program           the same, or it is bound to; and it was not waited for
    nothing                it did neither, and offers no function
    invalid                it does not compile, as `outcome` says
    raised, stopped        it ended with `outcome`
    """

    found: str = "program"
    may_vary: bool = True  # from one process to the next
    functions: tuple[str, ...] = ()  # what to call each that it offers, the answer first
    outcome: Outcome = None

    @classmethod
    def of(cls, reply: Outcome) -> "Loaded":
        """Read a host's first reply, which the file itself could have written."""
        match reply:
            case ["raised", bool(may_vary), _, Raised() as error]:
                return cls("raised", may_vary, outcome=error)
            case [str(found), bool(may_vary), list(labels), None]:
                return cls(found, may_vary, tuple(str(label)[:_LONGEST_LABEL] for label in labels))
            case Stopped(verdict=Verdict.ERROR):
                return cls("invalid", outcome=reply)
            case Stopped():
                return cls("stopped", outcome=reply)
        return cls()

    @property
    def is_function(self) -> bool:
        return self.found in _FUNCTIONS

    @property
    def is_hopeless(self) -> bool:
        """Whether any run would fail. A program that crashes on the sample is judged for that."""
        return self.found == "invalid" or verdict_of(self.outcome) is Verdict.TIMEOUT

    def why_no_function(self, entry: str | None) -> Stopped:
        outcome = self.outcome
        if isinstance(outcome, Stopped):
            return outcome
        if isinstance(outcome, Raised):
            message = f"loading it raised {outcome.names[0]}"
            if outcome.ran_out_of == "memory":
                return Stopped(Verdict.MEMORY, message, outcome.traceback, "memory")
            return Stopped(Verdict.ERROR, message, outcome.traceback)
        if entry:
            return Stopped(Verdict.ERROR, f"it defines no function named {entry}")
        return Stopped(Verdict.ERROR, "it defines no function")

    @property
    def choice(self) -> str | None:
        """A note on which function is judged, if there were several."""
        if len(self.functions) < 2:
            return None
        answer, *others = self.functions
        named = others[:_MOST_NAMED]
        if len(others) > _MOST_NAMED:
            named.append("others")
        return f"the function that is judged is {answer}, not {' or '.join(named)}"
