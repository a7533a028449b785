"""What a file turned out to be when a host ran it."""

from dataclasses import dataclass

from golfcheck.core.outcomes import Outcome, Raised, Stopped, Verdict, verdict_of

_FUNCTIONS = ("function", "expression")
_MOST_NAMED = 4


@dataclass(frozen=True)
class Loaded:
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
                return cls(found, may_vary, tuple(str(label)[:60] for label in labels))
            case Stopped():
                return cls(
                    "invalid" if reply.verdict is Verdict.ERROR else "stopped", outcome=reply
                )
        return cls()

    @property
    def is_function(self) -> bool:
        return self.found in _FUNCTIONS

    def why_no_function(self, entry: str | None) -> Stopped:
        if isinstance(error := self.outcome, Raised):
            message = f"loading it raised {error.names[0]}"
            is_memory = error.ran_out_of == "memory"
            return Stopped(
                verdict_of(error), message, error.traceback, "memory" if is_memory else None
            )
        if isinstance(self.outcome, Stopped):
            return self.outcome
        named = f" named {entry}" if entry else ""
        return Stopped(Verdict.ERROR, f"it defines no function{named}")

    @property
    def choice(self) -> str | None:
        """A note on which function is judged, if there were several."""
        if len(self.functions) < 2:
            return None
        answer, *others = self.functions
        named = others[:_MOST_NAMED] + (["others"] if others[_MOST_NAMED:] else [])
        return f"the function that is judged is {answer}, not {' or '.join(named)}"
