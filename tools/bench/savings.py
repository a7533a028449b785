"""`shorten` on published answers: of those that pass, the share that gets shorter.

    python -m bench.savings CHALLENGES GOLFS [--part reported] [--sample 40] [--time 10] [--cpu]

Each has only its question to go by. White space at an answer's ends is no feat, and is not counted.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import golfcheck
from bench import corpus
from bench.champions import processor_time
from bench.measure import folder_with
from golfcheck.commands.api.judging import verify_targets
from golfcheck.commands.api.shortening import Original, shorten_answer
from golfcheck.core.errors import GolfcheckError
from golfcheck.problem.challenge.locating import locate
from golfcheck.problem.challenge.request import Request
from golfcheck.shorten.budget import Budget


def sizes_of(
    published: corpus.Published, seconds: float, clock: Callable[[], float], jobs: int | None
) -> tuple[int, int] | None:
    """Before and after. None if the answer does not pass."""
    source = published.answers[0].replace("\r\n", "\n").strip()
    before = len(source.encode())
    settings = golfcheck.Settings(jobs=jobs, cache=False)
    with folder_with({"tests.txt": published.question, "a.py": source}) as folder:
        words = [str(folder / "tests.txt"), str(folder / "a.py")]
        try:
            layout, (name, file) = locate(folder, words, Request(), ())
            report = verify_targets(layout, [name, file], settings, golfcheck.Options())
            if not report.problems[0].best:
                return None
        except (GolfcheckError, IndexError):  # no cases could be read
            return None
        original = Original(file, settings, golfcheck.Options(), None)
        budget = Budget(seconds, clock=clock)
        try:
            found = shorten_answer(layout, name, original, budget)
        except GolfcheckError as error:
            print(f"{published.slug}: refused, though it passes: {error}")
            return before, before
    after = len(found.version.source)
    effort = f"{found.tried:,} in {budget.elapsed:.1f} s, on {found.result.inputs:,} inputs"
    tips = [step.tip for step in found.version.history[1:]]
    print(f"{published.slug}: {before} -> {after}", effort, *tips, sep="; ")
    if after < before:
        print(f"    {source!r}\n    {found.version.source.decode()!r}")
    return before, after


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.savings", description=__doc__)
    parser.add_argument("challenges", type=Path, help="checkout of qeedquan/challenges")
    parser.add_argument("golfs", type=Path, help="of Yueshen666/Few-shot-learning-CodeGolf")
    parser.add_argument("--part", choices=corpus.PARTS, default="tuning")
    parser.add_argument("--sample", type=int, metavar="N", help="only so many questions")
    parser.add_argument("--only", metavar="TEXT", nargs="+", help="only slugs that have one")
    parser.add_argument("--time", type=float, default=10, help="seconds for each answer")
    parser.add_argument("--cpu", action="store_true", help="use one core and count its time")
    return parser.parse_args()


def main() -> None:
    given = _arguments()
    chosen = corpus.python_answers(given.challenges, given.golfs, given.part)
    if given.only:
        chosen = [one for one in chosen if any(text in one.slug for text in given.only)]
    chosen = corpus.sample(chosen, given.sample)
    clock, jobs = (processor_time, 1) if given.cpu else (time.monotonic, None)
    sizes = list(filter(None, (sizes_of(one, given.time, clock, jobs) for one in chosen)))
    total = sum(before for before, _ in sizes)
    savings = [before - after for before, after in sizes if after < before]
    share = len(savings) / max(1, len(sizes))
    print(f"\n{len(sizes)} of {len(chosen)} pass; {len(savings)} get shorter, or {share:.0%}")
    print(f"{sum(savings):,} of their {total:,} bytes are saved")


if __name__ == "__main__":
    main()
