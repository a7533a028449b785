"""Every input of a range, against a bare loop that calls both functions."""

import sys
from pathlib import Path

from bench.measure import REPOSITORY, VERIFY, folder_with, output, peak_mib, seconds, show

_CASES = """
compare: truthy
inputs:
  flashes: {text: RBGY, length: 1..%s}
  presses: {text: RBGY, length: 0..%s}
"""
_LOOP = """
import sys
from itertools import product
from runpy import run_path
solve = run_path("reference/small.py")["solve"]
answer = run_path("golf/small.py")["f"]
def texts(low, high):
    return ["".join(t) for n in range(low, high + 1) for t in product("RBGY", repeat=n)]
def main(most_flashes, most_presses):
    for flashes, presses in product(texts(1, most_flashes), texts(0, most_presses)):
        assert bool(solve(flashes, presses)) == bool(answer(flashes, presses))
main(*map(int, sys.argv[1:]))
"""
_RANGES = {"small": ("3", "6"), "large": ("4", "7")}  # the most flashes and presses
_SIZES_AND_RUNS = {"small": ("458,724", 11), "large": ("7,427,300", 3)}


# The worst cases: functions that cost next to nothing, and that take and give lists or text.
_SORTING = {
    "reference/sort.py": "def solve(items): return sorted(items)",
    "golf/sort.py": "f=lambda x:sorted(x)",
    "loop.py": """
import sys
from itertools import product
from runpy import run_path
def main(solve, answer):
    for length in range(int(sys.argv[1]) + 1):
        for items in product(range(8), repeat=length):
            assert solve(list(items)) == answer(list(items))
main(run_path("reference/sort.py")["solve"], run_path("golf/sort.py")["f"])
""",
}
_LISTS = {"6": "299,593", "7": "2,396,745"}  # by their greatest length
_REVERSING = {
    "cases/reverse.yaml": "inputs: {text: {text: abcd, length: 0..10}}",
    "reference/reverse.py": 'def solve(text): return "".join(reversed(text))',
    "golf/reverse.py": "f=lambda s:s[::-1]",
    "loop.py": """
from itertools import product
from runpy import run_path
def main(solve, answer):
    for length in range(11):
        for text in map("".join, product("abcd", repeat=length)):
            assert solve(text) == answer(text)
main(run_path("reference/reverse.py")["solve"], run_path("golf/reverse.py")["f"])
""",
}


def main() -> None:
    reference = (REPOSITORY / "reference/simon_says.py").read_text()
    answer = (REPOSITORY / "golf/simon_says/count_right.py").read_text()
    files = {"loop.py": _LOOP}
    for name, lengths in _RANGES.items():
        files[f"cases/{name}.yaml"] = _CASES % lengths
        files |= {f"reference/{name}.py": reference, f"golf/{name}.py": answer}
    with folder_with(files) as folder:
        for name, (size, runs) in _SIZES_AND_RUNS.items():
            _against_the_loop(folder, [name, *_RANGES[name]], size, runs, "target: 1.5, goal: 0.8")
    for longest, size in _LISTS.items():
        cases = f"inputs: {{items: {{list: {{int: 0..7}}, length: 0..{longest}}}}}"
        with folder_with(_SORTING | {"cases/sort.yaml": cases}) as folder:
            _against_the_loop(folder, ["sort", longest], size, 5, "target: 4, goal: 2")
    with folder_with(_REVERSING) as folder:
        _against_the_loop(folder, ["reverse"], "1,398,101", 5, "target: 4, goal: 2")


def _against_the_loop(folder: Path, work: list[str], size: str, runs: int, target: str) -> None:
    """`work` is the problem's name, and then the loop's arguments."""
    name, *lengths = work
    verify = [*VERIFY, "--no-cache", "--exhaustive", name]
    assert f"all {size} inputs" in output(verify, folder)
    commands = {"loop": [sys.executable, "loop.py", *lengths], "ours": verify}
    loop, ours = seconds(commands, folder, runs).values()
    show(f"bare loop, {name}: {size} inputs", f"{loop:.2f} s")
    show("golfcheck", f"{ours:.2f} s, {ours / loop:.2f} of that", target)
    show("memory", f"{peak_mib(verify, folder):.0f} MiB")
