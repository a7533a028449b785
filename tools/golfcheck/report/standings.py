"""What `table` shows: which answers, in what order, and how the golfers stand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Literal

from golfcheck.judge.results import ProblemReport, Report, Result, ranked
from golfcheck.report.phrases import language_title, signed
from golfcheck.report.table import over_par
from golfcheck.report.visible import plural
from golfcheck.rules.forms.options import forms_of

UNNAMED = "(unnamed)"
_TASK_POINTS = 2500  # in the 2025 Google Code Golf Championship, less one for each byte


@dataclass(frozen=True, kw_only=True)
class View:
    """The flags of `golfcheck table` that choose and order, as one value."""

    by: Literal["problem", "golfer"] = "problem"
    sort: Literal["name", "par", "size", "points"] | None = None
    score: Literal["bytes", "chars", "championship"] = "bytes"
    languages: tuple[str, ...] = ()
    best: bool = False

    @property
    def unit(self) -> Literal["bytes", "chars"]:
        return "chars" if self.score == "chars" else "bytes"

    @property
    def is_championship(self) -> bool:
        return self.score == "championship"

    def size(self, result: Result) -> int:
        return result.chars if self.unit == "chars" else result.bytes

    def admits(self, answer: Result) -> bool:
        """The championship calls an answer in one way only."""
        is_wanted = not self.languages or answer.language in self.languages
        return is_wanted and not (self.is_championship and forms_of(answer.options))

    def caption(self) -> str:
        """How it departs from a ranking of all answers by bytes."""
        sentences = []
        if self.languages:
            sentences.append(f"Only {' and '.join(map(language_title, self.languages))}.")
        if self.best:
            sentences.append("Only each problem's best answer.")
        if self.unit == "chars":
            sentences.append("Ranked by characters; par is in bytes.")
        if self.is_championship:
            sentences.append(f"A solved problem earns {_TASK_POINTS:,} points less its bytes.")
        return " ".join(sentences)


@dataclass(frozen=True)
class Golfer:
    """A line of the leaderboard. It counts the golfer's best verified answer to each problem."""

    rank: int
    name: str
    solved: int
    wins: int
    bytes: int
    chars: int
    points: int
    doubts: int


def golfer_of(result: Result) -> str:
    """The file's name without its extension, so that one golfer may use several languages."""
    path = PurePosixPath(result.file)
    return UNNAMED if path.parent.name == "golf" and len(path.parts) == 2 else path.stem


def gap_of(problem: ProblemReport) -> int | None:
    """How a problem stands against par: by its shortest answer in a language that has one."""
    by_size = sorted(problem.answers, key=lambda answer: answer.bytes)
    gaps = (over_par(problem, answer) for answer in by_size)
    return next((gap for gap in gaps if gap is not None), None)


class Standings:
    """A report narrowed to the view's languages, ranked by its score, and put in its order."""

    def __init__(self, report: Report, view: View) -> None:
        self.view = view
        problems = sorted(map(self._narrowed, report.problems), key=self._place)
        self.report = replace(report, problems=tuple(problems))

    def leader(self, problem: ProblemReport) -> Result | None:
        return next((result for result in problem.results if result.rank == 1), None)

    def shown(self, problem: ProblemReport) -> list[Result]:
        """The answers that get a row."""
        return [result for result in problem.answers if result.rank == 1 or not self.view.best]

    def points(self, problem: ProblemReport, result: Result) -> int | None:
        """1000 * best / yours, with a half rounded up; or else the championship's."""
        if not (result.competes and (leader := self.leader(problem))):
            return None
        if self.view.is_championship:
            return max(1, _TASK_POINTS - result.bytes)
        best, own = self.view.size(leader), self.view.size(result)
        return (2000 * best + own) // (2 * own)

    def golfers(self) -> list[Golfer]:
        entries: dict[str, dict[str, tuple[Result, int]]] = {}
        for problem in self.report.problems:
            for result in problem.answers:  # the shortest comes first
                if (points := self.points(problem, result)) is not None:
                    own = entries.setdefault(golfer_of(result), {})
                    own.setdefault(problem.name, (result, points))
        golfers = [_golfer(name, list(own.values())) for name, own in sorted(entries.items())]
        merits = sorted(map(self._merit, golfers))
        golfers = [replace(g, rank=merits.index(self._merit(g)) + 1) for g in golfers]
        return golfers if self.view.sort == "name" else sorted(golfers, key=lambda g: g.rank)

    def total(self) -> int:
        """The size of each problem's best answer, summed."""
        return sum(map(self.view.size, filter(None, map(self.leader, self.report.problems))))

    def total_points(self) -> int:
        leaders = ((problem, self.leader(problem)) for problem in self.report.problems)
        return sum(self.points(problem, leader) or 0 for problem, leader in leaders if leader)

    def total_over_par(self) -> int | None:
        gaps = [gap_of(problem) for problem in self.report.problems]
        known = [gap for gap in gaps if gap is not None]
        return sum(known) if known else None

    def against_par(self) -> str:
        """The end of a line of totals."""
        gap = self.total_over_par()
        return "" if gap is None or self.view.unit == "chars" else f", {signed(gap)} against par"

    def totals(self) -> str:
        """A problem with a verified answer is solved here, whatever its other answers do."""
        problems = self.report.problems
        solved = sum(problem.best is not None for problem in problems)
        size = plural(self.total(), self.view.unit.removesuffix("s")) + self.against_par()
        line = f"{solved:,} of {plural(len(problems), 'problem')} solved in {size}"
        points = plural(self.total_points(), "point")
        return f"{line}, for {points}" if self.view.is_championship else line

    def _narrowed(self, problem: ProblemReport) -> ProblemReport:
        kept = [r for r in problem.results if r.role != "golf" or self.view.admits(r)]
        return replace(problem, results=ranked(kept, self.view.unit))

    def _place(self, problem: ProblemReport) -> tuple[int, int, str]:
        """Where most is to be gained comes first. For par, what has no answer or no par follows."""
        leader = self.leader(problem)
        if self.view.sort == "par":
            gap = gap_of(problem)
            return (0, -gap, problem.name) if gap is not None else (1, bool(leader), problem.name)
        size = self.view.size(leader) if leader and self.view.sort == "size" else 0
        return 0, -size, problem.name

    def _merit(self, golfer: Golfer) -> tuple[int, ...]:
        """A total is small if few problems are in it, so the number solved comes before it."""
        if self.view.sort == "size":
            return -golfer.solved, getattr(golfer, self.view.unit)
        return (-golfer.points,)


def _golfer(name: str, entries: Sequence[tuple[Result, int]]) -> Golfer:
    results = [result for result, _ in entries]
    return Golfer(
        rank=0,
        name=name,
        solved=len(results),
        wins=sum(result.rank == 1 for result in results),
        bytes=sum(result.bytes for result in results),
        chars=sum(result.chars for result in results),
        points=sum(points for _, points in entries),
        doubts=sum(bool(result.doubt) for result in results),
    )
