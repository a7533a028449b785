"""Applying limits and confinement to this process. The harness decides what they are."""

from __future__ import annotations

import ctypes
import os
import resource
import struct
import sys

from .channel import OPEN_FILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Landlock's calls have these numbers on every architecture that we confine.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH, _READ_FILE = 1, 4
_SET_SECCOMP, _SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 22, 36, 38
_FILTER_MODE = 2
_CAPABILITIES_V3 = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)
_LINUX = sys.platform == "linux"


def call(function: str, *args: Any) -> int:
    """Call the C library, with numbers as wide as the kernel reads them."""
    wide = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    result: int = getattr(_libc, function)(*wide)
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{function}({args[0]!r}): {os.strerror(code)}")
    return result


def adopt_orphans() -> None:
    """Become the parent of descendants whose own parent ends, so that none goes unseen."""
    if _LINUX:
        call("prctl", _SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def limit(which: int, most: int) -> None:
    hard = resource.getrlimit(which)[1]
    most = most if hard == resource.RLIM_INFINITY else min(most, hard)
    try:
        resource.setrlimit(which, (most, most))
    except ValueError:  # macOS refuses a limit on data that is below what it has mapped
        if _LINUX:
            raise


def confine(orders: dict[str, Any]) -> Callable[[], None]:
    """Confine this process for good. Returns what each program that it forks must call."""
    adopt_orphans()
    limit(resource.RLIMIT_CORE, 0)
    limit(resource.RLIMIT_NOFILE, OPEN_FILES)
    limit(resource.RLIMIT_FSIZE, orders["file_size"])
    # A host of programs holds their output, which must not count as their memory.
    limit(
        resource.RLIMIT_DATA, orders["memory"] + (8 * orders["output"] if orders["programs"] else 0)
    )
    if orders["depth"] > 1:  # the memory limit still bounds the stack
        _deepen_stack()
    policy = orders["policy"]
    inner = own_files = None
    if policy:
        call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if policy["landlock"]:
            attributes, rules = policy["landlock"]
            # No right can be gained later, so the host keeps all /proc for each run to narrow.
            own_files = orders["starts_tool"] and policy["own_files"]
            _restrict(attributes, [*rules, ("/proc", _READ_FILE)] if own_files else rules)
            if orders["programs"] and policy["inner"] and not own_files:
                inner = _ruleset(policy["inner"], [])
        call("capset", struct.pack("Ii", _CAPABILITIES_V3, 0), bytes(24))  # root loses its powers
        if policy["seccomp"]:
            code = ctypes.create_string_buffer(policy["seccomp"])
            program = struct.pack("HP", len(policy["seccomp"]) // 8, ctypes.addressof(code))
            call("prctl", _SET_SECCOMP, _FILTER_MODE, program, 0, 0)

    memory = (min(orders["memory"], resource.getrlimit(resource.RLIMIT_DATA)[1] % 2**64),) * 2
    syscall = _libc.syscall

    def isolate() -> None:
        """A domain of its own keeps a program from signalling or tracing its host."""
        if _LINUX:
            resource.setrlimit(resource.RLIMIT_DATA, memory)
        if own_files:
            _restrict(attributes, rules + [(path, _READ_FILE) for path in own_files])
        if inner is not None and syscall(RESTRICT_SELF, inner, 0):
            raise OSError("Landlock refused")

    return isolate


def _deepen_stack() -> None:
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    try:  # noqa: SIM105
        resource.setrlimit(resource.RLIMIT_STACK, (hard, hard))
    except (ValueError, OSError):  # macOS may refuse, and the run goes on with the stack it has
        pass


def _restrict(attributes: bytes, rules: list[tuple[str, int]]) -> None:
    ruleset = _ruleset(attributes, rules)
    call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _ruleset(attributes: bytes, rules: list[tuple[str, int]]) -> int:
    ruleset = call("syscall", CREATE_RULESET, attributes, len(attributes), 0)
    for path, access in rules:
        try:
            fd = os.open(path, os.O_PATH)
        except OSError:  # what is not there needs no rule
            continue
        call("syscall", ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", access, fd), 0)
        os.close(fd)
    return ruleset
