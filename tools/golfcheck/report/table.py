"""The byte table. Answers stand under their problem and language, which is where they compete."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from golfcheck.judge.results import ProblemReport, Result
from golfcheck.report.columns import Cells, draw, on_screen
from golfcheck.report.phrases import (
    alarm_colour,
    claim,
    convention_text,
    language_title,
    short_name,
    signed,
    verdict_text,
)
from golfcheck.report.screen import Screen
from golfcheck.report.visible import joined, visible

_COLUMNS = (
    *("verdict", "bytes", "claimed", "chars", "change", "par", "points"),
    *("#", "answer", "language", "tried", "time", "of ref"),
)
_SPARE = ("of ref", "time")  # given up in this order where there is no room
_SLOW = 2  # seconds; the search alone takes about one
_BEST = "*"
_MOST_LANGUAGES = 4  # that get a heading each; the answers of a thread are better in one ranking


class Group(NamedTuple):
    """Rows under one heading. The language is named only if the problem has several."""

    problem: ProblemReport
    results: Sequence[Result]
    language: str = ""
    has_more: bool = False  # the problem's answers follow in other groups
    is_mixed: bool = False  # it ranks several languages together

    @property
    def par(self) -> int | None:
        if self.has_more or self.is_mixed:
            return None
        for result in self.results:
            if result.is_answer:
                return self.problem.par_for(result.language)
        return self.problem.par

    @property
    def heading(self) -> str:
        name = joined(" in ", self.problem.name, language_title(self.language))
        if self.par:
            return f"{name}, par {self.par:,}"
        return name

    def is_best_of_all(self, result: Result) -> bool:
        """Whether it leads a problem that has several languages."""
        return (self.is_mixed or bool(self.language)) and result.rank == 1


MoreCells = Callable[[Group], Iterable[Cells]]  # what one command adds to each of a group's rows


def groups_of(problem: ProblemReport, answers: Sequence[Result]) -> list[Group]:
    """The answers by language, the best first, after the references that need a look."""
    references = [r for r in problem.results if r.role == "reference" and alarm_colour(r)]
    if not has_several_languages(problem) or not answers:
        return [Group(problem, [*references, *answers])]
    by_language: dict[str, list[Result]] = {}
    for answer in answers:
        by_language.setdefault(answer.language, []).append(answer)
    groups = [Group(problem, results, language) for language, results in by_language.items()]
    if references:
        groups.insert(0, Group(problem, references, has_more=True))
    return groups


def _with_many_languages_mixed(groups: Sequence[Group]) -> Iterator[Group]:
    for _, run in groupby(groups, key=lambda group: group.problem.name):
        own = list(run)
        if sum(bool(group.language) for group in own) <= _MOST_LANGUAGES:
            yield from own
            continue
        problem = own[0].problem
        shown = {result.file for group in own for result in group.results}
        results = [result for result in problem.results if result.file in shown]
        yield Group(problem, results, is_mixed=True)


def has_several_languages(problem: ProblemReport) -> bool:
    return len({answer.language for answer in problem.answers}) > 1


def over_par(problem: ProblemReport, result: Result) -> int | None:
    """Par is in bytes, and only a verified answer is measured against its language's."""
    par = problem.par_for(result.language)
    if result.competes and par:
        return result.bytes - par
    return None


def _without_a_best(problem: ProblemReport) -> str:
    """Why a problem has no best answer."""
    if problem.dispute:
        return "disputed"
    if problem.answers:
        return "none passes"
    return "unanswered"


def legend(groups: Sequence[Group], mark: str = _BEST) -> str:
    if any(group.is_best_of_all(result) for group in groups for result in group.results):
        return f"{mark} marks a problem's best in any language."
    return ""


def cells_of_a_run(group: Group) -> list[Cells]:
    """What `verify` adds to the rows."""
    reference_bytes = group.problem.reference_bytes
    return [_cells_of_a_run(result, reference_bytes) for result in group.results]


def _cells_of_a_run(result: Result, reference_bytes: int | None) -> Cells:
    cells = {}
    if result.is_answer and result.previous_bytes and result.previous_bytes != result.bytes:
        cells["change"] = signed(result.bytes - result.previous_bytes)
    if result.seconds >= _SLOW and not result.cached:
        cells["time"] = f"{result.seconds:.1f}s"
    if result.competes and reference_bytes:
        cells["of ref"] = f"{result.bytes / reference_bytes:.0%}"
    return cells


class _Row(NamedTuple):
    group: Group
    cells: Cells
    tint: str | None
    convention: str = ""  # it stands under the answer


def _rows(group: Group, more: MoreCells) -> Iterator[_Row]:
    """A problem with no answer to show has one row that says so."""
    for result, more_cells in zip(group.results, more(group), strict=True):
        cells = _cells(group, result) | more_cells
        yield _Row(group, cells, _tint(group, result), convention_text(result))
    if not group.has_more and not any(result.is_answer for result in group.results):
        yield _Row(group, {"verdict": _without_a_best(group.problem)}, "yellow")


def _cells(group: Group, result: Result) -> Cells:
    cells = {
        "verdict": verdict_text(group.problem, result),
        "bytes": str(result.bytes),
        "chars": str(result.chars),
        "par": signed(over_par(group.problem, result)),
        "#": str(result.language_rank or ""),
        "answer": short_name(result),
        "tried": claim(result, briefly=True),
    }
    if result.claimed_bytes not in (None, result.bytes):
        cells["claimed"] = str(result.claimed_bytes)
    if group.is_mixed:
        cells["#"] = str(result.rank or "")
        cells["language"] = language_title(result.language)
    if group.is_best_of_all(result):
        cells["#"] = _BEST + cells["#"]
    if result.options.verdict is result.verdict:
        cells["verdict"] = result.verdict
        cells["tried"] = "as declared"
    return cells


def _tint(group: Group, result: Result) -> str | None:
    rank = result.rank if group.is_mixed else result.language_rank
    if alarm := alarm_colour(result):
        return alarm
    if rank == 1:
        return "green"
    if rank is None:
        return "dim"
    return None


def _telling(names: Iterable[str], rows: Sequence[Cells]) -> list[str]:
    """The columns that say something."""
    return [name for name in names if any(_says_something(name, row) for row in rows)]


def _says_something(name: str, row: Cells) -> bool:
    obvious = {"#": "1", "chars": row.get("bytes")}
    return row.get(name, "") not in ("", obvious.get(name))


def table_text(groups: Sequence[Group], screen: Screen, more: MoreCells) -> str:
    if len(groups) < 2 and not any(group.results or group.problem.answers for group in groups):
        return ""  # the line of totals says it all
    groups = list(_with_many_languages_mixed(groups))
    rows = [row for group in groups for row in _rows(group, more)]
    problems = {group.problem.name for group in groups}
    has_headings = False
    if len(problems) > 1 and len(rows) == len(problems):
        # With one row for each problem, as in a contest, headings would only double the length.
        cells = [row.cells | {"answer": _with_its_problem(row)} for row in rows]
    elif len(groups) == 1 and groups[0].heading in problems:
        cells = [row.cells for row in rows]
    else:
        has_headings = True
        cells = [row.cells | {"verdict": "  " + row.cells["verdict"]} for row in rows]
    drawn = on_screen(_telling(_COLUMNS, cells), cells, screen, _SPARE)
    margin = min(drawn.starts.get("answer", 0) + 2, screen.room() // 2)
    lines = [screen.paint(line, "dim") for line in drawn.head]
    previous = None
    for row, own_lines in zip(rows, drawn.rows, strict=True):
        if has_headings and row.group is not previous and row.group.heading:
            lines.append(screen.paragraph(visible(row.group.heading), "bold"))
        previous = row.group
        lines += [screen.paint(line, row.tint) for line in own_lines]
        if row.convention:
            wrapped = screen.lines(visible(row.convention), margin)
            lines += [" " * margin + screen.paint(line, row.tint) for line in wrapped]
    return "\n".join(lines)


def _with_its_problem(row: _Row) -> str:
    name = row.cells.get("answer", "")
    problem = row.group.problem.name
    if PurePosixPath(name).stem.casefold() == problem.casefold():
        return name
    return joined("/", problem, name)


def table_markdown(groups: Sequence[Group], more: MoreCells) -> str:
    """Markdown has no headings inside a table, so each row says it all."""
    rows = []
    for group in _with_many_languages_mixed(groups):
        heading = {"problem": group.problem.name, "language": language_title(group.language)}
        for row in _rows(group, more):
            rows.append(heading | row.cells | {"remarks": row.convention})
    if not rows:
        return ""
    names = _telling(dict.fromkeys(["problem", "language", *_COLUMNS, "remarks"]), rows)
    return draw(names, [[row.get(name, "") for name in names] for row in rows], markdown=True)
