"""A championship team's real answers, against the method by which that contest was judged.

    python -m bench.contest CHECKOUT [N]

CHECKOUT is a clone of xsot/google-code-golf-2025, and N takes only every Nth task. The tasks are
those whose answer needs under a second for all its cases, since any judge's time on the others is
the answer's own.
"""

import json
import shutil
import sys
from pathlib import Path

from bench.measure import GOLFCHECK, VERIFY, folder_with, output, peak_mib, seconds, show

# Prints each task's seconds inside its answer, unless that is over a second.
_ANSWERS_ALONE = """
import json, pathlib, runpy, signal, sys, time, warnings
warnings.simplefilter("ignore")
class TooSlow(BaseException): pass
def give_up(*_): raise TooSlow
signal.signal(signal.SIGVTALRM, give_up)
seconds = {}
for task in sorted(pathlib.Path(sys.argv[1], "inputs").iterdir())[::int(sys.argv[2])]:
    inputs = [case["input"] for cases in json.loads(task.read_bytes()).values() for case in cases]
    try:
        began = time.process_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, 1)
        p = runpy.run_path(f"{sys.argv[1]}/submission/{task.stem}.py")["p"]
        for grid in inputs: p(grid)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        seconds[task.stem] = time.process_time() - began
    except TooSlow: pass
print(json.dumps(seconds))
"""
_OWN_METHOD = r"""
import copy, json, numpy, pathlib, re, runpy, warnings
warnings.simplefilter("ignore")
for task in sorted(pathlib.Path("tasks").iterdir()):
    p = runpy.run_path(f"golf/{task.stem}.py")["p"]
    for cases in json.loads(task.read_bytes()).values():
        for case in cases:
            text = json.dumps(p(copy.deepcopy(case)["input"]))
            text = text.replace("true", "1").replace("false", "0")
            assert not re.search(r"[^0-9,\[\]\s.]", text)
            assert numpy.array_equal(numpy.array(json.loads(text)), numpy.array(case["output"]))
"""


def main(checkout: str | None = None, every: str = "1") -> None:
    if checkout is None:
        print("  left out: run python -m bench.contest CHECKOUT")
        return
    team = Path(checkout).resolve()
    with folder_with({"own.py": _OWN_METHOD, "cases/.keep": "", "golf/.keep": ""}) as folder:
        alone = json.loads(output([sys.executable, "-c", _ANSWERS_ALONE, team, every], folder))
        (folder / "tasks").mkdir()
        for task in alone:
            shutil.copy(team / f"inputs/{task}.json", folder / "tasks")
            shutil.copy(team / f"submission/{task}.py", folder / "golf")
        output([GOLFCHECK, "import", "tasks"], folder)
        fresh = [*VERIFY, "--no-cache"]
        own, ours = seconds({"own": [sys.executable, "own.py"], "ours": fresh}, folder, 3).values()
        assert f"{len(alone)} solved" in output(VERIFY, folder)
        again = seconds({"again": VERIFY}, folder, runs=7)["again"]
        memory = peak_mib(fresh, folder)
    limit = sum(alone.values()) / 2
    show(f"the contest's method, {len(alone)} tasks", f"{own:.1f} s")
    show("golfcheck", f"{ours:.1f} s, {ours / own:.2f} of that", "target: 0.6, goal: 0.4")
    show("the answers alone, over two cores", f"{limit:.1f} s, {limit / own:.2f} of that")
    show("a second run, from the cache", f"{again:.2f} s")
    show("memory", f"{memory:.0f} MiB")


if __name__ == "__main__":
    main(*sys.argv[1:])
