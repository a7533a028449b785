"""One small problem, from the command to the table, against the start of a bare interpreter."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from bench.measure import (
    REPOSITORY,
    VERIFY,
    folder_with,
    how_to_run,
    output,
    peak_mib,
    seconds,
    show,
)

_DOUBLE = {
    "cases/double.yaml": "cases: [{args: [1], expect: 2}, {args: [2], expect: 4}]",
    "golf/double.py": "lambda n:n*2",
    "pasted.txt": "1 -> 2\n2 -> 4\n",
}
_LIBRARIES = "import click, ctypes, dataclasses, json, pathlib, socket, subprocess, tempfile, yaml"
_TARGETS = {"two cases and one answer": "target: 15, goal: 12"}


def main() -> None:
    files = ["cases/simon_says.yaml", "reference/simon_says.py", "golf/simon_says/count_right.py"]
    files += ["cases/leap_year.yaml", "reference/leap_year.py", "golf/leap_year/shift_away.py"]
    commands = {
        "bare interpreter": [sys.executable, "-c", "pass"],
        "importing its libraries alone": [sys.executable, "-c", _LIBRARIES],
        "two cases and one answer": [*VERIFY, "--no-cache", "double"],
        "the same, as a pasted block": [*VERIFY, "--no-cache", "pasted.txt", "golf/double.py"],
        "leap_year, all 601 inputs": [*VERIFY, "--no-cache", "leap_year"],
        "simon_says, written cases": [*VERIFY, "--no-cache", "--inputs=0", "simon_says"],
        "simon_says, 10,000 inputs": [*VERIFY, "--no-cache", "simon_says"],
    }
    with folder_with({file: (REPOSITORY / file).read_text() for file in files} | _DOUBLE) as folder:
        output(VERIFY, folder)  # writes the bytecode, as installing does
        times = seconds(commands, folder, runs=15)
        times["two cases, from a save under --watch"] = _after_a_save(folder, saves=15)
        memory = peak_mib(commands["two cases and one answer"], folder)
    bare = times.pop("bare interpreter")
    show("bare interpreter", f"{bare * 1000:.1f} ms")
    for name, taken in times.items():
        show(name, f"{taken * 1000:.0f} ms, {taken / bare:.1f} starts", _TARGETS.get(name, ""))
    show("memory, for two cases and one answer", f"{memory:.0f} MiB")


def _after_a_save(folder: Path, saves: int) -> float:
    """The median time from saving an answer to reading its verdict."""
    command, pipe = [*VERIFY, "--no-cache", "--watch", "double"], subprocess.PIPE
    times: list[float] = []
    with subprocess.Popen(
        command, stdout=pipe, stderr=subprocess.STDOUT, text=True, **how_to_run(folder)
    ) as watcher:
        lines = watcher.stdout
        assert lines
        try:
            next(line for line in lines if line.startswith("Watching"))
            for save in range(1, saves + 1):
                time.sleep(0.3 + save / 100)  # out of step with the watcher's own looks
                started = time.perf_counter()
                (folder / "golf/double.py").write_text("lambda n:n*2" + "+0" * save)
                assert ": pass" in next(lines)
                times.append(time.perf_counter() - started)
        finally:
            watcher.terminate()
    return median(times)
