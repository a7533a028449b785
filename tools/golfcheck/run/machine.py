"""Telling the machine's faults from a solution's."""

import re
import resource
import signal
from typing import NamedTuple

from golfcheck.core.files import MIB
from golfcheck.core.outcomes import Outcome, Printed, Stopped

# A process does not get these by crashing: they come from a user, a supervisor or the kernel.
_KILLS = {-signal.SIGKILL, -signal.SIGTERM, -signal.SIGHUP, -signal.SIGXCPU}
_LONGEST_COMPLAINT = 200
_BEYOND_DATA = 256 * MIB  # what an interpreter maps, and a host holds, beside an answer's memory
# For each resource: the flag of `ulimit`, the unit that it counts in, and what it limits.
_ULIMITS = {
    resource.RLIMIT_AS: ("-v", 1024, "memory"),
    resource.RLIMIT_DATA: ("-d", 1024, "memory"),
    resource.RLIMIT_FSIZE: ("-f", 1024, "files"),
    resource.RLIMIT_CPU: ("-t", 1, "time"),
}


class Ulimit(NamedTuple):
    """A limit that golfcheck itself was started under, and that its hosts inherit."""

    command: str
    of: str
    amount: int  # bytes or seconds


def ulimits() -> list[Ulimit]:
    found = []
    for which, (flag, unit, of) in _ULIMITS.items():
        amount, _ = resource.getrlimit(which)
        if amount != resource.RLIM_INFINITY:
            found.append(Ulimit(f"ulimit {flag} {amount // unit}", of, amount))
    return found


def ulimit_below(memory: int) -> str | None:
    """The ulimit, if there is one, that keeps an answer from having so many bytes."""
    for ulimit in ulimits():
        if ulimit.of == "memory" and ulimit.amount < memory + _BEYOND_DATA:
            return ulimit.command
    return None


def ulimit_advice() -> str:
    """The end of a message about something that could not start."""
    commands = " and ".join(ulimit.command for ulimit in ulimits())
    return f"; this machine's {commands} may be the cause" if commands else ""


def was_killed(outcome: Outcome) -> bool:
    """Whether a signal ended the run that golfcheck did not send, and that no crash gives."""
    return isinstance(outcome, Printed | Stopped) and outcome.status in _KILLS


def last_words(stderr: str) -> str:
    """The last line of a tool's complaint that says anything."""
    for line in reversed(stderr.splitlines()):
        if re.search(r"\w", line):
            return line[:_LONGEST_COMPLAINT]
    return ""
