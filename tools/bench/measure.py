"""Timing whole commands, start-up included, and measuring their memory. This needs Linux."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any

Command = Sequence[str | Path]
# BENCH_GOLFCHECK may name the command of another checkout, to measure that one.
GOLFCHECK = os.environ.get("BENCH_GOLFCHECK") or str(Path(sys.executable).with_name("golfcheck"))
VERIFY = (GOLFCHECK, "verify", "--require-sandbox")
REPOSITORY = Path(__file__).parents[2]


@contextmanager
def folder_with(files: Mapping[str, str]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="golfcheck-bench-") as name:
        for file, content in files.items():
            Path(name, file).parent.mkdir(parents=True, exist_ok=True)
            Path(name, file).write_text(content)
        yield Path(name)


def how_to_run(folder: Path) -> dict[str, Any]:
    """The same plain environment for golfcheck and for its peers, with a cache of the folder's."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return {"cwd": folder, "env": env | {"XDG_CACHE_HOME": str(folder / ".cache")}}


def output(command: Command, folder: Path, *, one_core: bool = False) -> str:
    """What a command prints. It must succeed, or its time would mean nothing."""
    core = {min(os.sched_getaffinity(0))}
    pin = (lambda: os.sched_setaffinity(0, core)) if one_core else None
    how = how_to_run(folder)
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=pin, **how)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return str(done.stdout)


def seconds(
    commands: Mapping[str, Command], folder: Path, runs: int, *, one_core: bool = False
) -> dict[str, float]:
    """Each command's median time. They take turns, so that a busy moment slows all alike."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            started = time.perf_counter()
            output(command, folder, one_core=one_core)
            times[name].append(time.perf_counter() - started)
    return {name: median(values) for name, values in times.items()}


def peak_mib(command: Command, folder: Path) -> float:
    """The most memory that a command's processes hold together. A shared page counts once."""
    return _peak(command, folder, lambda pids: sum(map(_kib, pids))) / 1024


def peak_processes(command: Command, folder: Path) -> int:
    return _peak(command, folder, len)


def _peak(command: Command, folder: Path, size_of: Callable[[list[str]], int]) -> int:
    peak = 0
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **how_to_run(folder)
    ) as process:
        while process.poll() is None:
            peak = max(peak, size_of(_with_descendants(str(process.pid))))
            time.sleep(0.02)
    if process.returncode:
        sys.exit(f"{command} failed")
    return peak


def _with_descendants(pid: str) -> list[str]:
    pids = [pid]
    with suppress(OSError):  # it has just ended
        for children in Path("/proc", pid, "task").glob("*/children"):
            for child in children.read_text().split():
                pids += _with_descendants(child)
    return pids


def _kib(pid: str) -> int:
    with suppress(OSError):
        rollup = Path("/proc", pid, "smaps_rollup").read_text()
        return sum(map(int, re.findall(r"(?m)^Pss: +(\d+)", rollup)))
    return 0


def show(what: str, figure: str, target: str = "") -> None:
    print(f"  {what:<46}{figure:<34}{target}".rstrip(), flush=True)
