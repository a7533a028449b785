"""What `table` shows: which answers, in what order, and how the golfers stand."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Literal

from golfcheck.core.cases import Case
from golfcheck.core.errors import plural
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.results import Dispute, ProblemReport, Report, Result, ranked
from golfcheck.report.phrases import language_title, signed
from golfcheck.report.table import Group, groups_of, over_par
from golfcheck.rules.forms.options import forms_of

_UNNAMED = "(unnamed)"
_BEST_POINTS = 1000  # for a problem's best answer; a longer one gets its share of them
_TASK_POINTS = 2500  # in the 2025 Google Code Golf Championship, less one for each byte
_WITHHELD = "..."
_NO_CASE = Case(())


@dataclass(frozen=True, kw_only=True)
class View:
    """The flags of `golfcheck table` that choose and order, as one value."""

    by: Literal["problem", "golfer"] = "problem"
    sort: Literal["name", "par", "size", "points"] | None = None
    score: Literal["bytes", "chars", "championship"] = "bytes"
    languages: tuple[str, ...] = ()
    best: bool = False
    show_code: bool = False

    @property
    def unit(self) -> Literal["bytes", "chars"]:
        if self.score == "chars":
            return "chars"
        return "bytes"

    @property
    def is_championship(self) -> bool:
        return self.score == "championship"

    def size(self, result: Result) -> int:
        if self.unit == "chars":
            return result.chars
        return result.bytes

    def admits(self, answer: Result) -> bool:
        """The championship calls an answer in one way only."""
        if self.is_championship and forms_of(answer.options):
            return False
        return not self.languages or answer.language in self.languages

    def caption(self) -> str:
        """How it departs from a ranking of all answers by bytes."""
        sentences = []
        if self.languages:
            sentences.append(f"Only {' and '.join(map(language_title, self.languages))}.")
        if self.best:
            sentences.append("Only each problem's best answer.")
        if self.unit == "chars":
            sentences.append("Ranked by characters; par is in bytes.")
        if self.is_championship and self.by == "problem":
            sentences.append(f"A solved problem earns {_TASK_POINTS:,} points less its bytes.")
        return " ".join(sentences)

    def rule_of_points(self) -> str:
        """How a golfer earns points."""
        start = "For each problem, a golfer's best verified answer earns"
        if self.is_championship:
            return f"{start} {_TASK_POINTS:,} points less its bytes, and at least 1."
        return f"{start} {_BEST_POINTS:,} points × the best size ÷ its own size."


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
    doubts: int  # answers that are doubted, and so count for nothing


def golfer_of(result: Result) -> str:
    """An entry's folder, or else the file's name without its extension."""
    if result.golfer:
        return result.golfer
    path = PurePosixPath(result.file)
    if path.parent == PurePosixPath("golf"):
        return _UNNAMED
    return unicodedata.normalize("NFC", path.stem)


def _in_natural_order(name: str) -> tuple[list[str | int], str]:
    """A key by which `task 2` comes before `Task 10`."""
    parts: list[str | int] = []
    for place, part in enumerate(re.split("([0-9]+)", name.casefold())):
        is_a_number = place % 2 == 1
        parts.append(int(part) if is_a_number else part)
    return parts, name


def gap_of(problem: ProblemReport) -> int | None:
    """How a problem stands against par: by its shortest answer in a language that has one."""
    for answer in sorted(problem.answers, key=lambda answer: answer.bytes):
        gap = over_par(problem, answer)
        if gap is not None:
            return gap
    return None


def withheld(report: Report) -> Report:
    """The report as it may be published: with names, sizes and verdicts, and with no code, no case
    and no input. No format can then give away what it was never given."""
    return replace(report, problems=tuple(map(_withheld_problem, report.problems)))


def _withheld_problem(problem: ProblemReport) -> ProblemReport:
    results = tuple(map(_withheld_result, problem.results))
    dispute = problem.dispute and Dispute(_NO_CASE, outputs=())
    return replace(problem, results=results, dispute=dispute, read=None)


def _withheld_result(result: Result) -> Result:
    """A note may quote an input or a line of code, and a range tells of the cases."""
    options = result.options
    return replace(
        result,
        source=b"",
        failure=None,
        doubt=None,
        notes=(),
        inferred=result.inferred and _WITHHELD,
        too_slow_on=result.too_slow_on and _NO_CASE,
        options=replace(
            options, header=options.header and _WITHHELD, footer=options.footer and _WITHHELD
        ),
    )


class Standings:
    """A report narrowed to the view's languages, ranked by its score, and put in its order."""

    def __init__(self, report: Report, view: View) -> None:
        self.view = view
        if not view.show_code:
            report = withheld(report)
        problems = sorted(map(self._narrowed, report.problems), key=self._place)
        self.report = replace(report, problems=tuple(problems))

    def leader(self, problem: ProblemReport) -> Result | None:
        return next((result for result in problem.results if result.rank == 1), None)

    def leaders(self) -> list[Result]:
        """The best answer to each problem that has one."""
        return list(filter(None, map(self.leader, self.report.problems)))

    def shown(self, problem: ProblemReport) -> list[Result]:
        """The answers that get a row."""
        return [result for result in problem.answers if result.rank == 1 or not self.view.best]

    def groups(self) -> list[Group]:
        problems = self.report.problems
        return [group for problem in problems for group in groups_of(problem, self.shown(problem))]

    def points(self, problem: ProblemReport, result: Result) -> int | None:
        if not result.competes:
            return None
        if self.view.is_championship:
            return max(1, _TASK_POINTS - result.bytes)
        best = self.view.size(self.leader(problem) or result)
        own = self.view.size(result)
        if own == best:  # which may be no bytes at all
            return _BEST_POINTS
        return (2 * _BEST_POINTS * best + own) // (2 * own)  # a half is rounded up

    def golfers(self) -> list[Golfer]:
        """Everybody who has an answer or a folder of entries, even if nothing passes."""
        answers: dict[str, list[tuple[ProblemReport, Result]]]
        answers = {name: [] for name in self.report.entrants}
        for problem in self.report.problems:
            for result in problem.answers:
                answers.setdefault(golfer_of(result), []).append((problem, result))
        names = sorted(answers, key=_in_natural_order)
        golfers = [self._golfer(name, answers[name]) for name in names]
        merits = sorted(map(self._merit, golfers))
        golfers = [replace(g, rank=bisect_left(merits, self._merit(g)) + 1) for g in golfers]
        if self.view.sort != "name":
            golfers.sort(key=lambda golfer: golfer.rank)
        return golfers

    def solved(self) -> int:
        """A problem with a verified answer is solved here, whatever its other answers do."""
        return len(self.leaders())

    def total(self) -> int:
        """The size of each problem's best answer, summed."""
        return sum(map(self.view.size, self.leaders()))

    def total_points(self) -> int:
        total = 0
        for problem in self.report.problems:
            if leader := self.leader(problem):
                total += self.points(problem, leader) or 0
        return total

    def total_over_par(self) -> int | None:
        gaps = [gap for gap in map(gap_of, self.report.problems) if gap is not None]
        if not gaps:
            return None
        return sum(gaps)

    def totals(self) -> str:
        """The last line of a table."""
        problems = plural(len(self.report.problems), "problem")
        size = plural(self.total(), self.view.unit.removesuffix("s"))
        line = f"{self.solved():,} of {problems} solved in {size}"
        gap = self.total_over_par()
        if gap is not None and self.view.unit == "bytes":
            line += f", {signed(gap)} against par"
        if self.view.is_championship:
            line += f", for {plural(self.total_points(), 'point')}"
        return line

    def _narrowed(self, problem: ProblemReport) -> ProblemReport:
        kept = [r for r in problem.results if not r.is_answer or self.view.admits(r)]
        return replace(problem, results=ranked(kept, self.view.unit))

    def _place(self, problem: ProblemReport) -> tuple[int, int, object]:
        """Where most is to be gained comes first. For par, what has no answer or no par follows."""
        name = _in_natural_order(problem.name)
        leader = self.leader(problem)
        if self.view.sort == "par":
            gap = gap_of(problem)
            if gap is None:
                return 1, bool(leader), name
            return 0, -gap, name
        if self.view.sort == "size" and leader:
            return 0, -self.view.size(leader), name
        return 0, 0, name

    def _golfer(self, name: str, answers: list[tuple[ProblemReport, Result]]) -> Golfer:
        counted: dict[str, Result] = {}
        points = 0
        for problem, result in answers:  # of a problem's, the shortest comes first
            if result.competes and problem.name not in counted:
                counted[problem.name] = result
                points += self.points(problem, result) or 0
        return Golfer(
            rank=0,
            name=name,
            solved=len(counted),
            wins=sum(result.rank == 1 for result in counted.values()),
            bytes=sum(result.bytes for result in counted.values()),
            chars=sum(result.chars for result in counted.values()),
            points=points,
            doubts=sum(result.verdict is Verdict.DOUBTED for _, result in answers),
        )

    def _merit(self, golfer: Golfer) -> tuple[int, ...]:
        """A total is small if few problems are in it, so the number solved comes before it."""
        if self.view.sort == "size":
            return -golfer.solved, getattr(golfer, self.view.unit)
        return (-golfer.points,)
