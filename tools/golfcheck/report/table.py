"""The byte table. Answers stand under their problem and language, which is where they compete."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from golfcheck.judge.results import ProblemReport, Result
from golfcheck.report.columns import Columns, draw
from golfcheck.report.failures import doubt_text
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
from golfcheck.report.visible import visible

_COLUMNS = (
    *("verdict", "bytes", "chars", "change", "par", "points"),
    *("#", "answer", "tried", "time", "of ref"),
)
_SPARE = ("of ref", "time")  # given up in this order where there is no room
_SLOW = 2  # seconds; the search alone takes about one
_BEST = "*"

MoreCells = Callable[[ProblemReport, Result], dict[str, str]]  # what one command adds to a row


@dataclass(frozen=True)
class Group:
    """Rows under one heading. The language is named only if the problem has several."""

    problem: ProblemReport
    results: Sequence[Result]
    language: str | None = None
    has_more: bool = False  # the problem's answers follow in other groups

    @property
    def heading(self) -> str:
        problem = self.problem
        name = " in ".join(filter(None, [problem.name, language_title(self.language or "")]))
        answer = next((result for result in self.results if result.role == "golf"), None)
        par = problem.par_for(answer.language) if answer else problem.par
        return f"{name}, par {par:,}" if par and not self.has_more else name


def groups_of(problem: ProblemReport, answers: Sequence[Result]) -> list[Group]:
    """The answers by language, the best first, after the references that need a look."""
    references = [r for r in problem.results if r.role == "reference" and alarm_colour(r)]
    if not has_several_languages(problem) or not answers:
        return [Group(problem, [*references, *answers])]
    by_language: dict[str, list[Result]] = {}
    for answer in answers:
        by_language.setdefault(answer.language, []).append(answer)
    groups = [Group(problem, results, language) for language, results in by_language.items()]
    return [Group(problem, references, has_more=True), *groups] if references else groups


def has_several_languages(problem: ProblemReport) -> bool:
    return len({answer.language for answer in problem.answers}) > 1


def over_par(problem: ProblemReport, result: Result | None) -> int | None:
    """Par is in bytes, and only a verified answer is measured against its language's."""
    if result and result.competes and (par := problem.par_for(result.language)):
        return result.bytes - par
    return None


def _rank(group: Group, result: Result) -> str:
    """The place within the language, with a mark for the best of all languages."""
    mark = _BEST if group.language and result.rank == 1 else ""
    return f"{mark}{result.language_rank or ''}"


def legend(groups: Sequence[Group], mark: str = _BEST) -> str:
    is_marked = any(g.language and r.rank == 1 for g in groups for r in g.results)
    return f"{mark} marks a problem's best in any language." if is_marked else ""


@dataclass(frozen=True)
class _Row:
    """Raw cells by column. A problem with no answer to show has one row that says so."""

    group: Group
    result: Result | None
    cells: dict[str, str]

    @property
    def remarks(self) -> list[str]:
        if not self.result:
            return []
        return list(filter(None, [convention_text(self.result), doubt_text(self.result)]))

    @property
    def tint(self) -> str | None:
        if not self.result:
            return "yellow"
        ranked = {1: "green", None: "dim"}.get(self.result.language_rank)
        return alarm_colour(self.result) or ranked


def cells_of_a_run(problem: ProblemReport, result: Result) -> dict[str, str]:
    """What `verify` adds to a row."""
    cells, reference = {}, problem.reference_bytes
    if result.role == "golf" and result.previous_bytes and result.previous_bytes != result.bytes:
        cells["change"] = signed(result.bytes - result.previous_bytes)
    if result.seconds >= _SLOW and not result.cached:
        cells["time"] = f"{result.seconds:.1f}s"
    if result.competes and reference:
        cells["of ref"] = f"{result.bytes / reference:.0%}"
    return cells


def _rows(group: Group, more: MoreCells) -> Iterator[_Row]:
    problem = group.problem
    for result in group.results:
        is_declared = result.options.verdict is result.verdict
        cells = {
            "verdict": result.verdict if is_declared else verdict_text(result),
            "bytes": str(result.bytes),
            "chars": str(result.chars),
            "par": signed(over_par(problem, result)),
            "#": _rank(group, result),
            "answer": short_name(result),
            "tried": "as declared" if is_declared else claim(result, briefly=True),
        }
        yield _Row(group, result, cells | more(problem, result))
    if not any(result.role == "golf" for result in group.results) and not group.has_more:
        yield _Row(group, None, {"verdict": "none passes" if problem.answers else "unanswered"})


def _telling(names: Sequence[str], rows: Sequence[dict[str, str]]) -> list[str]:
    """The columns that say something."""

    def says_something(name: str, row: dict[str, str]) -> bool:
        return row.get(name, "") not in ("", {"#": "1", "chars": row.get("bytes")}.get(name))

    return [name for name in names if any(says_something(name, row) for row in rows)]


def table_text(groups: Sequence[Group], screen: Screen, more: MoreCells) -> str:
    rows = [row for group in groups for row in _rows(group, more)]
    if len(groups) < 2 and not any(group.results or group.problem.answers for group in groups):
        return ""  # the line of totals says it all
    # With one row for each problem, as in a contest, headings would only double the length.
    is_flat = len(rows) == len({group.problem.name for group in groups}) > 1
    has_headings = not is_flat and [group.heading for group in groups] != [groups[0].problem.name]
    cells = [
        row.cells | (_indented(row) if has_headings else _flat(row) if is_flat else {})
        for row in rows
    ]
    names = _telling(_COLUMNS, cells)
    safe = [[visible(row.get(name, "")) for name in names] for row in cells]
    columns = Columns(names, safe, screen, _SPARE)
    lines, group = [screen.paint(line, "dim") for line in columns.lines(names)], None
    for row, texts in zip(rows, safe, strict=True):
        if has_headings and row.group is not group and row.group.heading:
            lines.append(screen.paragraph(visible((group := row.group).heading), "bold"))
        lines += [screen.paint(line, row.tint) for line in columns.lines(texts)]
        for remark in row.remarks:
            margin = min(columns.start_of("answer") + 2, screen.room() // 2)
            wrapped = screen.lines(visible(remark), margin)
            lines += [" " * margin + screen.paint(line, row.tint) for line in wrapped]
    return "\n".join(lines)


def _flat(row: _Row) -> dict[str, str]:
    name, problem = row.cells.get("answer", ""), row.group.problem.name
    is_named = name.rpartition(".")[0].rpartition("/")[2] == problem
    return {"answer": name if is_named else f"{problem}/{name}".removesuffix("/")}


def _indented(row: _Row) -> dict[str, str]:
    return {"verdict": f"  {row.cells['verdict']}"}


def table_markdown(groups: Sequence[Group], more: MoreCells) -> str:
    """Markdown has no headings inside a table, so each row says it all."""
    cells = [
        row.cells
        | {"problem": group.problem.name, "language": language_title(group.language or "")}
        | {"remarks": "; ".join(row.remarks)}
        for group in groups
        for row in _rows(group, more)
    ]
    names = _telling(("problem", "language", *_COLUMNS, "remarks"), cells)
    rows = ([row.get(name, "") for name in names] for row in cells)
    return draw(names, rows, markdown=True) if cells else ""
