"""`shorten --fit` and `pack` on a top team's answers in the 2025 Google Code Golf Championship.

    python -m bench.champions CHECKOUT gap      members' own answers, against the team's final ones
    python -m bench.champions CHECKOUT final    the final answers themselves
    python -m bench.champions CHECKOUT pack     the final answers that are packed

CHECKOUT is a clone of github.com/xsot/google-code-golf-2025 at 7d60781.
"""

import os
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

import golfcheck
from bench.measure import VERIFY, output
from golfcheck.commands.api.shortening import Original, pack_answer, shorten_answer
from golfcheck.core.errors import GolfcheckError
from golfcheck.problem.workspace.layout import Layout
from golfcheck.run.limits import usage_of
from golfcheck.shorten.budget import Budget

MEMBERS = ("att", "joking", "mwi", "ovs", "xsot")
STUDIED = range(101, 241)  # the moves were chosen and tuned on these tasks alone
SLOW = {5, 69, 90, 102, 157, 173, 216, 233, 319}  # one run of their cases takes minutes
NEAR, SAMPLE = 12, 30

Answer = tuple[int, bytes, int]  # the task, the source, and the size of the team's final answer


def finals(checkout: Path) -> dict[int, bytes]:
    return {n: (checkout / f"submission/task{n:03}.py").read_bytes() for n in range(1, 401)}


def is_packed(source: bytes) -> bool:
    return b"zlib" in source


def own_answers(checkout: Path, task: int) -> Iterator[bytes]:
    """Without their comments, which it would be no feat to remove."""
    for file in (checkout / member / f"task{task:03}.py" for member in MEMBERS):
        if file.exists():
            source = re.split(rb"(?m)^##", file.read_bytes().replace(b"\r\n", b"\n"))[0]
            yield re.sub(rb"(?m)^#.*\n", b"", source).strip()


def near_answers(checkout: Path, *, studied: bool) -> list[Answer]:
    """One member's answer, at random, for each task that has any a little over the team's."""
    rng, found = Random(0), []
    for task, final in finals(checkout).items():
        near = [s for s in own_answers(checkout, task) if 0 < len(s) - len(final) <= NEAR]
        if near and not is_packed(final) and task not in SLOW and (task in STUDIED) == studied:
            found.append((task, rng.choice(near), len(final)))
    return rng.sample(found, len(found))


def processor_time() -> float:
    """Of this process and all under it. Counting it takes a while, so it is done only so often."""
    if time.monotonic() > _reading[0] + 0.01:
        _reading[:] = time.monotonic(), usage_of(os.getpid(), 1000).cpu
    return _reading[1]


_reading = [0.0, 0.0]


def shortest(
    checkout: Path, answer: Answer, seconds: float, clock: Callable[[], float], jobs: int | None
) -> bytes:
    """The result, which has passed `verify`. The workspace holds no other answer to borrow from."""
    task, source, _ = answer
    with TemporaryDirectory() as name:
        root, problem = Path(name), f"task{task:03}"
        (root / "cases").mkdir()
        (root / "a.py").write_bytes(source)
        output([VERIFY[0], "import", str(checkout / f"inputs/{problem}.json")], root)
        layout = Layout(root.resolve())
        settings = golfcheck.Settings(jobs=jobs)
        original = Original(str(root / "a.py"), settings, golfcheck.Options(), None)
        budget = Budget(seconds, clock=clock)
        if is_packed(source):
            packed = pack_answer(layout, problem, original, budget, chars=False)
            print(
                f"{problem}: {len(source)} -> {packed.after} in {budget.elapsed:.1f} s", flush=True
            )
            return packed.source
        found = shorten_answer(layout, problem, original, budget, fit=True)
        new, tricks = found.version.source, [step.tip for step in found.version.history[1:]]
        sizes = f"{len(source)} -> {len(new)}, team {answer[2]}"
        print(f"{problem}: {sizes}; {found.tried:,} in {budget.elapsed:.1f} s", *tricks, sep="; ")
        if len(new) < len(source):
            print(f"    {source!r}\n    {new!r}")
        print(end="", flush=True)
        return new


@click.command(help=__doc__)
@click.argument("checkout", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.argument("what", type=click.Choice(["gap", "final", "pack"]))
@click.argument("tasks", type=int, nargs=-1)
@click.option("--time", "seconds", default=10.0, help="For each answer.")
@click.option("--studied", is_flag=True, help="Take the tasks that the moves were tuned on.")
@click.option("--cpu", is_flag=True, help="Use one core and count its time, for a busy machine.")
def main(
    checkout: Path, what: str, tasks: tuple[int, ...], seconds: float, studied: bool, cpu: bool
) -> None:
    if what == "gap":
        answers = near_answers(checkout, studied=studied)[: None if tasks else SAMPLE]
    else:
        answers = [(n, s, len(s)) for n, s in finals(checkout).items()]
        answers = [a for a in answers if is_packed(a[1]) == (what == "pack")]
        answers = [a for a in answers if what == "pack" or a[0] not in SLOW]
    clock, jobs = (processor_time, 1) if cpu else (time.monotonic, None)
    sizes = []
    for answer in (answer for answer in answers if answer[0] in tasks or not tasks):
        try:
            new = shortest(checkout, answer, seconds, clock, jobs)
        except GolfcheckError as error:  # a member's answer may fail
            print(f"task{answer[0]:03}: left out: {error}")
            continue
        sizes.append((len(answer[1]), len(new), answer[2]))
    before, after, team = map(sum, zip(*sizes, strict=True))
    shorter = sum(new < old for old, new, _ in sizes)
    print(f"\n{len(sizes)} answers, {before:,} -> {after:,} bytes; {shorter} are shorter")
    if what == "gap":
        closed = sum(old - max(new, final) for old, new, final in sizes)
        print(
            f"{closed} of the {before - team} bytes to the team's: {closed / (before - team):.0%}"
        )


if __name__ == "__main__":
    main()
