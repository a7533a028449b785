"""What it is worth that a Python program which leaves no trace keeps its process.

    python -m bench.reuse CHALLENGES GOLFS

Each published program that reads stdin is verified against itself as the reference, on the range
that golfcheck infers. The figure is how many inputs fit in the default search: as it was published,
and with a first line that makes it need a fork for each. The checkouts are those of published.py.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import median

from bench import corpus
from bench.measure import VERIFY, folder_with, how_to_run, show

_READS_STDIN = r"\binput\(|open\(0|stdin"
_LEAVES_A_TRACE = "import os\n"


def _inputs_tried(question: str, program: str) -> int:
    """None are where it does not pass, or where no range is inferred."""
    files = {"tests.txt": question, "new.py": program, "old.py": program}
    command = [*VERIFY, "--no-cache", "--format=json", "tests.txt", "new.py", "--ref", "old.py"]
    with folder_with(files) as folder:
        done = subprocess.run(command, capture_output=True, **how_to_run(folder))
    if done.returncode:
        return 0
    return int(json.loads(done.stdout)["results"][-1]["inputs"])


def main(challenges: str, golfs: str) -> None:
    gains = []
    for published in corpus.python_answers(Path(challenges), Path(golfs), "tuning"):
        program = published.answers[0]
        if not re.search(_READS_STDIN, program) or "raw_input" in program:
            continue
        kept = _inputs_tried(published.question, program)
        forked = kept and _inputs_tried(published.question, _LEAVES_A_TRACE + program)
        if forked:
            gains.append(kept / forked)
            show(published.slug[:44], f"{kept:,} inputs, or {forked:,} with forks")
    show(f"median of {len(gains)}", f"{median(gains):.1f} times as many")


if __name__ == "__main__":
    main(*sys.argv[1:])
