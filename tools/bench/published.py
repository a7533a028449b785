"""Published answers against their own questions, on the first command that a user would type.

    python -m bench.published CHALLENGES GOLFS MYBY [--part reported] [--sample 40] [--list]

Nearly all of them are right, so one that is blamed shows a misread question or a missing form.
"""

import argparse
import json
import subprocess
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench import corpus
from bench.measure import VERIFY, folder_with, how_to_run, show

_KINDS = ("pass", "blamed", "unverified", "refused")
_PATIENCE = 300  # seconds for one command, after which a user would have given up


@dataclass(frozen=True)
class Finding:
    """What became of one answer."""

    name: str
    verdict: str
    detail: str = ""

    @property
    def kind(self) -> str:
        return self.verdict if self.verdict in _KINDS else "blamed"


def first_command(files: Mapping[str, str], golfcheck: str) -> dict[str, Any]:
    """The JSON of `golfcheck verify` on the files. A run that prints none has only `errors`."""
    command = [golfcheck, *VERIFY[1:], "--format", "json", *files]
    with folder_with(files) as folder:
        try:
            done = subprocess.run(
                command, capture_output=True, text=True, timeout=_PATIENCE, **how_to_run(folder)
            )
        except subprocess.TimeoutExpired:
            return {"results": [], "errors": [f"no end after {_PATIENCE} s"]}
    if not done.stdout.startswith("{"):
        return {"results": [], "errors": [done.stderr.strip()]}
    return dict(json.loads(done.stdout))


def _finding(name: str, result: Mapping[str, Any]) -> Finding:
    evidence = [*result["notes"]]
    if result["failure"]:
        shown = ("args", "stdin", "expected", "got", "message")
        evidence.insert(0, str({k: v for k, v in result["failure"].items() if k in shown}))
    return Finding(name, result["verdict"], "; ".join(evidence))


def judge_python(published: corpus.Published, golfcheck: str) -> Finding:
    files = {"tests.txt": published.question, "a.py": published.answers[0]}
    report = first_command(files, golfcheck)
    if not report["results"]:
        return Finding(published.slug, "refused", " ".join(report["errors"]))
    return _finding(published.slug, report["results"][0])


def show_shares(what: str, findings: Sequence[Finding], *, list_failures: bool) -> None:
    counts = Counter(finding.kind for finding in findings)
    print(f"{what}: {len(findings)}")
    for kind in _KINDS:
        show(kind, f"{counts[kind]:4} {counts[kind] / max(len(findings), 1):4.0%}")
    if not list_failures:
        return
    for verdict in sorted({finding.verdict for finding in findings} - {"pass"}):
        print(f"\n{verdict}")
        for finding in findings:
            if finding.verdict == verdict:
                print(f"  {finding.name}: {finding.detail[:240]!a}")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.published", description=__doc__)
    parser.add_argument("challenges", type=Path, help="checkout of qeedquan/challenges")
    parser.add_argument("golfs", type=Path, help="of Yueshen666/Few-shot-learning-CodeGolf")
    parser.add_argument("myby", type=Path, help="of ConorOBrien-Foxx/Myby")
    parser.add_argument("--part", choices=corpus.PARTS, default="tuning")
    parser.add_argument("--sample", type=int, metavar="N", help="only so many questions")
    parser.add_argument("--only", metavar="TEXT", default="", help="only slugs that have this")
    parser.add_argument("--list", action="store_true", help="list each failure, by kind")
    parser.add_argument("--golfcheck", default=VERIFY[0], help="the command to measure")
    return parser.parse_args()


def main() -> None:
    given = _arguments()
    everything = corpus.python_answers(given.challenges, given.golfs, given.part)
    chosen = corpus.sample([p for p in everything if given.only in p.slug], given.sample)
    findings = [judge_python(published, given.golfcheck) for published in chosen]
    show_shares("Python answers", findings, list_failures=given.list)


if __name__ == "__main__":
    main()
