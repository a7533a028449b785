"""What a host uses, and the limits that no rlimit can hold because they are sums.

Usage is read from /proc. Without /proc, all of it is zero.
"""

import mmap
import os
import shutil
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from golfcheck.core.files import MIB
from golfcheck.core.outcomes import Stopped, Verdict

MAX_PROCESSES = 64
MAX_THREADS = 512
MAX_FILES = 1000
_OWN_MEMORY = 96 * MIB  # a host's own pages, and the output that it holds
_TICKS_A_SECOND = 100  # the unit of the times in /proc, on every architecture that Linux now has
# Places in a process's `stat`, after the name of its command.
_STATE = 0
_CHILDREN_USER = 13
_CHILDREN_SYSTEM = 14
_THREADS = 17
_RESIDENT = 21


@dataclass
class Usage:
    """Of a process and its descendants."""

    processes: int = 0
    threads: int = 0
    resident: int = 0  # bytes
    cpu: float = 0  # seconds, with those of children that have ended
    wants_a_core: bool = False  # some thread is running, or is waiting for its turn to


class Stopwatch:
    """A host's own time: what it spent computing or asleep, but not waiting for a core.

    Time limits and search budgets go by this, so a busy machine gives the same verdicts, only
    later. The kernel counts the computing exactly. Sleep is found by looking now and then.
    """

    def __init__(self) -> None:
        self.seconds = 0.0
        self.since_last_look = 0.0  # by the wall clock, while the host had work
        self._cpu = 0.0

    def add_computing(self, usage: Usage) -> None:
        self.seconds += max(0, usage.cpu - self._cpu)
        self._cpu = usage.cpu

    def look(self, usage: Usage, *, is_waiting_for_us: bool) -> None:
        """Take the host to have been as it is now, ever since the last look."""
        self.add_computing(usage)
        if not (usage.wants_a_core or is_waiting_for_us):
            self.seconds += self.since_last_look
        self.since_last_look = 0


def usage_of(pid: int, most_processes: int = MAX_PROCESSES) -> Usage:
    """It stops counting just past `most_processes`, so that a crowd cannot hold it up."""
    usage = Usage()
    pending = [pid]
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
    threads = [str(pid)]
    if stat[_THREADS] != b"1":
        threads = os.listdir(f"/proc/{pid}/task")
    children: list[int] = []
    for thread in threads:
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


def out_of_memory(limit: int) -> Stopped:
    return Stopped(Verdict.MEMORY, f"it needs more than {limit // MIB} MiB", ran_out_of="memory")


def process_excess(usage: Usage, memory: int) -> Stopped | None:
    """What a host's processes have too much of."""
    if usage.processes > MAX_PROCESSES or usage.threads > MAX_THREADS:
        limits = f"{MAX_PROCESSES} processes or {MAX_THREADS} threads"
        return Stopped(Verdict.ERROR, f"it runs more than {limits}, which is the limit")
    if usage.resident > memory + _OWN_MEMORY:
        return out_of_memory(memory)
    return None


def scratch_excess(folder: str, limit: int) -> Stopped | None:
    """Whether a scratch folder holds too much. One that hides its content from us does."""
    with suppress(OSError):
        files, size = _files_and_bytes(folder)
        if files <= MAX_FILES and size <= limit:
            return None
    return full_scratch(limit)


@cache  # so that it can be told by its identity
def full_scratch(limit: int) -> Stopped:
    limits = f"{limit // MIB} MiB or {MAX_FILES} files"
    return Stopped(Verdict.OUTPUT_LIMIT, f"its scratch folder is over the limit of {limits}")


def _files_and_bytes(folder: str) -> tuple[int, int]:
    """It stops counting past the limit on files. Any of them may go while it counts."""
    files = 0
    size = 0
    pending = [folder]
    while pending and files <= MAX_FILES:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                files += 1
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
                    continue
                with suppress(FileNotFoundError):
                    size += entry.stat(follow_symlinks=False).st_size
    return files, size


def remove_tree(folder: Path) -> None:
    """Remove a folder that an answer may have made very deep, or unreadable."""
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):
        if folder.exists():
            subprocess.run(["chmod", "-R", "u+rwx", folder], capture_output=True)
            subprocess.run(["rm", "-rf", folder], capture_output=True)
