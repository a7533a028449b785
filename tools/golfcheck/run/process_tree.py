"""What a process and its descendants use, as far as /proc tells. Without /proc, all is zero."""

import mmap
import os
import time
from contextlib import suppress
from dataclasses import dataclass

_TICKS_A_SECOND = 100  # the unit of the times in /proc, on every architecture that Linux now has
_STATE, _CHILDREN_USER, _CHILDREN_SYSTEM, _THREADS, _RESIDENT = 0, 13, 14, 17, 21  # in `stat`


@dataclass
class Usage:
    processes: int = 0
    threads: int = 0
    resident: int = 0  # bytes
    cpu: float = 0  # seconds, with those of children that have ended
    wants_a_core: bool = False  # some thread is running, or is waiting for its turn to


def usage_of(pid: int, most_processes: int) -> Usage:
    """It stops counting just past `most_processes`, so that a crowd cannot hold it up."""
    usage, pending = Usage(), [pid]
    while pending and usage.processes <= most_processes:
        with suppress(OSError, IndexError):  # it may end at any moment
            pending += _count(pending.pop(), usage)
    return usage


def _count(pid: int, usage: Usage) -> list[int]:
    """Add one process to the usage, and return its children."""
    stat = _stat(f"/proc/{pid}")
    usage.processes += 1
    usage.threads += int(stat[_THREADS])
    usage.resident += int(stat[_RESIDENT]) * mmap.PAGESIZE
    usage.cpu += (int(stat[_CHILDREN_USER]) + int(stat[_CHILDREN_SYSTEM])) / _TICKS_A_SECOND
    usage.cpu += time.clock_gettime(~pid << 3 | 2)  # the clock that `clock_getcpuclockid` gives
    usage.wants_a_core |= stat[_STATE] == b"R"
    children: list[int] = []
    for thread in [str(pid)] if stat[_THREADS] == b"1" else os.listdir(f"/proc/{pid}/task"):
        folder = f"/proc/{pid}/task/{thread}"
        if thread != str(pid) and not usage.wants_a_core:
            usage.wants_a_core = _stat(folder)[_STATE] == b"R"
        children += map(int, _read(f"{folder}/children").split())
    return children


def _stat(folder: str) -> list[bytes]:
    """The fields after the command's name, which may itself hold spaces and brackets."""
    return _read(f"{folder}/stat").rpartition(b")")[2].split()


def _read(path: str) -> bytes:
    fd = os.open(path, os.O_RDONLY)
    try:
        return os.read(fd, 2**16)
    finally:
        os.close(fd)
