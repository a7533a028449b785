"""Limits that no rlimit can hold, because they are sums: over processes, and over files."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from golfcheck.core.outcomes import Stopped, Verdict
from golfcheck.core.sizes import MIB
from golfcheck.run.process_tree import Usage

MAX_PROCESSES = 64
MAX_THREADS = 512
MAX_FILES = 1000


def out_of_memory(limit: int) -> Stopped:
    return Stopped(Verdict.MEMORY, f"it needs more than {limit // MIB} MiB", ran_out_of="memory")


def process_excess(usage: Usage, memory: int, allowance: int) -> Stopped | None:
    """What a process and its descendants have too much of."""
    if usage.processes > MAX_PROCESSES or usage.threads > MAX_THREADS:
        limits = f"{MAX_PROCESSES} processes or {MAX_THREADS} threads"
        return Stopped(Verdict.ERROR, f"it runs more than {limits}, which is the limit")
    return out_of_memory(memory) if usage.resident > memory + allowance else None


def scratch_excess(folder: str, limit: int) -> Stopped | None:
    """Whether a scratch folder holds too much. One that hides its content from us does."""
    pending, files, size = [folder], 0, 0
    try:
        while pending and files <= MAX_FILES:
            with (
                suppress(FileNotFoundError, NotADirectoryError),
                os.scandir(pending.pop()) as found,
            ):
                for entry in found:
                    files += 1
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
                    else:
                        with suppress(FileNotFoundError):
                            size += entry.stat(follow_symlinks=False).st_size
    except OSError:
        size = limit + 1
    if files <= MAX_FILES and size <= limit:
        return None
    limits = f"{limit // MIB} MiB or {MAX_FILES} files"
    return Stopped(Verdict.OUTPUT_LIMIT, f"its scratch folder is over the limit of {limits}")


def remove_tree(folder: Path) -> None:
    """Remove a folder that an answer may have made very deep, or unreadable."""
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):
        if folder.exists():
            for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
                subprocess.run([*command, folder], capture_output=True)
