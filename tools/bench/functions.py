"""A cheap function in each of seven languages, against a new process for each input."""

import json
import time
from pathlib import Path

from bench.measure import VERIFY, folder_with, output, show

_PROBLEM = "inputs: {n: {int: 1..1000000000}}\ncases: [{args: [4], expect: 6}]\n"
_REFERENCE = "def solve(n): return n % 7 + 2"
# By extension: the function, and the same as a program.
_ANSWERS = {
    "py": ("lambda n:n%7+2", "print(int(input())%7+2)"),
    "js": ("n=>n%7+2", "print(readline()%7+2)"),
    "rb": ("->n{n%7+2}", "p gets.to_i%7+2"),
    "pl": ("sub{pop()%7+2}", "say<>%7+2"),
    "hs": ("(+2).(`mod`7)", "main=readLn>>=print.(+2).(`mod`7)"),
    "c": ("f(n){return n%7+2;}", 'main(n){scanf("%d",&n);n=!printf("%d",n%7+2);}'),
    "R": ("\\(n)n%%7+2", "cat(scan()%%7+2)"),
}
_TARGET = "target: 5,000 and 10"


def _search(folder: Path, file: str, *flags: str) -> tuple[int, float]:
    """The inputs of the default search, and their number for each second of the whole command."""
    command = [*VERIFY, "--no-cache", "--format", "json", *flags, "p", file]
    started = time.perf_counter()
    report = json.loads(output(command, folder))
    elapsed = time.perf_counter() - started
    [result] = [result for result in report["results"] if result["file"] == file]
    return result["inputs"], result["inputs"] / elapsed


def main() -> None:
    for extension, (function, program) in _ANSWERS.items():
        files = {
            "cases/p.yaml": _PROBLEM,
            "reference/p.py": _REFERENCE,
            f"function.{extension}": function,
            f"program.{extension}": program,
        }
        with folder_with(files) as folder:
            inputs, speed = _search(folder, f"function.{extension}")
            _, program_speed = _search(folder, f"program.{extension}", "--cold")
        figure = f"{inputs:,} inputs, {speed / program_speed:,.0f} times as fast"
        show(f".{extension}  {function}", figure, _TARGET)
