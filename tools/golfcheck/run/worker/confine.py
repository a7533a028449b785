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
CREATE_RULESET = 444
_ADD_RULE = 445
_RESTRICT_SELF = 446
_PATH_BENEATH = 1
_READ_FILE = 4
# For `prctl`.
_SET_SECCOMP = 22
_SET_CHILD_SUBREAPER = 36
_SET_NO_NEW_PRIVS = 38
_FILTER_MODE = 2
_FILTER_STEP = 8  # bytes
_CAPABILITIES_V3 = 0x20080522
_NO_CAPABILITIES = bytes(24)
_COPIES_OF_OUTPUT = 8  # that a host of programs may hold, as it turns one into a reply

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


def _limit(which: int, most: int) -> None:
    most = _allowed(which, most)
    try:
        resource.setrlimit(which, (most, most))
    except ValueError:  # macOS refuses a limit on data that is below what it has mapped
        if _LINUX:
            raise


def _allowed(which: int, wanted: int) -> int:
    _, hard = resource.getrlimit(which)
    if hard == resource.RLIM_INFINITY:
        return wanted
    return min(wanted, hard)


def confine(orders: dict[str, Any]) -> Callable[[], None]:
    """Confine this process for good. Returns what each program that it forks must call."""
    adopt_orphans()
    _set_limits(orders)
    programs_memory = _allowed(resource.RLIMIT_DATA, orders["memory"])
    policy = orders["policy"]
    narrow = None
    if policy:
        call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if policy["landlock"]:
            narrow = _apply_landlock(policy, orders)
        call("capset", struct.pack("Ii", _CAPABILITIES_V3, 0), _NO_CAPABILITIES)  # for root
        if policy["seccomp"]:
            _apply_seccomp(policy["seccomp"])

    def isolate() -> None:
        if _LINUX:
            resource.setrlimit(resource.RLIMIT_DATA, (programs_memory, programs_memory))
        if narrow:
            narrow()

    return isolate


def _set_limits(orders: dict[str, Any]) -> None:
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_NOFILE, OPEN_FILES)
    _limit(resource.RLIMIT_FSIZE, orders["file_size"])
    memory = orders["memory"]
    if orders["programs"]:  # it holds their output, which must not count as their memory
        memory += _COPIES_OF_OUTPUT * orders["output"]
    _limit(resource.RLIMIT_DATA, memory)
    if orders["depth"] > 1:  # the memory limit still bounds the stack
        _deepen_stack()


def _apply_landlock(policy: dict[str, Any], orders: dict[str, Any]) -> Callable[[], None] | None:
    """Returns what gives a program a domain of its own, so that it cannot signal its host."""
    attributes, rules = policy["landlock"]
    if orders["starts_tool"]:
        # No right can be gained later, so the host keeps all /proc for each run to narrow.
        _restrict(attributes, [*rules, ("/proc", _READ_FILE)])
        own_files = [(path, _READ_FILE) for path in policy["own_files"]]
        return lambda: _restrict(attributes, rules + own_files)
    _restrict(attributes, rules)
    if not orders["programs"]:
        return None
    inner = _ruleset(policy["inner"], [])
    syscall = _libc.syscall

    def enter_inner() -> None:  # not by `call`, which would have each fork copy more pages
        if syscall(_RESTRICT_SELF, inner, 0):
            raise OSError("Landlock refused")

    return enter_inner


def _apply_seccomp(steps: bytes) -> None:
    code = ctypes.create_string_buffer(steps)
    program = struct.pack("HP", len(steps) // _FILTER_STEP, ctypes.addressof(code))
    call("prctl", _SET_SECCOMP, _FILTER_MODE, program, 0, 0)


def _deepen_stack() -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_STACK)
    try:  # noqa: SIM105
        resource.setrlimit(resource.RLIMIT_STACK, (hard, hard))
    except (ValueError, OSError):  # macOS may refuse, and the run goes on with the stack it has
        pass


def _restrict(attributes: bytes, rules: list[tuple[str, int]]) -> None:
    ruleset = _ruleset(attributes, rules)
    call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _ruleset(attributes: bytes, rules: list[tuple[str, int]]) -> int:
    ruleset = call("syscall", CREATE_RULESET, attributes, len(attributes), 0)
    for path, access in rules:
        try:
            fd = os.open(path, os.O_PATH)
        except OSError:  # what is not there needs no rule
            continue
        call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", access, fd), 0)
        os.close(fd)
    return ruleset
