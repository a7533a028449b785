"""From an inbox to a leaderboard: 50 golfers and 20 problems, and then ten times the golfers."""

import json
import shutil
from dataclasses import dataclass

from bench.measure import GOLFCHECK, folder_with, output, peak_mib, seconds, show

_GOLFERS = 50
_PROBLEMS = 20
_TABLE = (GOLFCHECK, "table", "--entries", "inbox", "--by", "golfer", "--require-sandbox")
_PAGE = (*_TABLE, "--format", "html")
_CASES = "inputs: {{n: {{int: 0..99}}}}\ncases: [{{args: [1], expect: {factor}}}]\n"


@dataclass(frozen=True)
class _Figures:
    first_seconds: float
    mib: float
    second_seconds: float  # after one new entry
    judged_again: int  # entries, after one more


def _contest(golfers: int, problems: int) -> dict[str, str]:
    """No two entries are the same, and all are right."""
    files = {}
    for factor in range(problems):
        files[f"cases/task{factor}.yaml"] = _CASES.format(factor=factor)
        files[f"reference/task{factor}.py"] = f"def solve(n): return n * {factor}"
        for golfer in range(golfers):
            files[f"inbox/golfer {golfer}/task{factor}.py"] = f"lambda n:n*{factor}#{golfer}"
    return files


def measure(golfers: int, problems: int = _PROBLEMS) -> _Figures:
    with folder_with(_contest(golfers, problems)) as folder:
        mib = peak_mib(_PAGE, folder)
        shutil.rmtree(folder / ".cache")
        first = seconds({"": _PAGE}, folder, runs=1)[""]
        newcomer = folder / "inbox/newcomer"
        newcomer.mkdir()
        (newcomer / "task0.py").write_text("lambda n:0")
        second = seconds({"": _PAGE}, folder, runs=1)[""]
        (newcomer / "task1.py").write_text("int")
        results = json.loads(output([*_TABLE, "--format", "json"], folder))["results"]
    judged = [result for result in results if result["golfer"] and not result["cached"]]
    return _Figures(first, mib, second, len(judged))


def main() -> None:
    usual = measure(_GOLFERS)
    large = measure(10 * _GOLFERS)
    target = "target: under 10 times"
    first = f"{usual.first_seconds:.1f} to {large.first_seconds:.1f} s"
    second = f"{usual.second_seconds:.1f} to {large.second_seconds:.1f} s"
    show(f"the page for {_GOLFERS * _PROBLEMS:,} entries, then tenfold", first, target)
    show("its peak memory", f"{usual.mib:.0f} to {large.mib:.0f} MiB", target)
    show("the page again, after one new entry", second, target)
    show(
        "entries judged for one new one", f"{usual.judged_again}, {large.judged_again}", "target: 1"
    )
