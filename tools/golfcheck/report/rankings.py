"""`table` as text, Markdown, JSON and CSV, and as the zip of a championship."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields
from functools import partial

from golfcheck.core.errors import plural
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.results import ProblemReport, Report, Result
from golfcheck.report.columns import Cells, draw
from golfcheck.report.excerpts import input_line
from golfcheck.report.json_report import dumps, report_object
from golfcheck.report.phrases import claim, convention_text
from golfcheck.report.screen import PLAIN, Screen
from golfcheck.report.standings import Golfer, Standings, golfer_of
from golfcheck.report.table import Group, legend, over_par, table_markdown, table_text
from golfcheck.report.visible import first_of, joined, markdown_text, shell_word, visible
from golfcheck.rules.forms.options import forms_of

_ANSWER_FIELDS = (
    *("problem", "title", "par", "file", "golfer", "language", "verdict", "rank"),
    *("bytes", "chars", "over_par", "points", "claim", "doubt"),
    *("language_rank", "language_par", "convention", "state"),
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# The 2025 Google Code Golf Championship takes task001.py to task400.py.
_TASK = re.compile(r"task(?!000)([0-3]\d\d|400)", re.ASCII)

Record = dict[str, str | int | None]


def leaderboard(standings: Standings) -> tuple[list[str], list[list[str]]]:
    """The columns and the raw cells of the view by golfer."""
    golfers = standings.golfers()
    shown = ["solved", "wins", standings.view.unit, "points"]
    if any(golfer.doubts for golfer in golfers):
        shown.append("doubts")
    cells = [[str(getattr(g, name)) for name in ("rank", "name", *shown)] for g in golfers]
    return ["#", "golfer", *shown], cells


def as_text(standings: Standings, screen: Screen = PLAIN) -> str:
    if standings.view.by == "golfer":
        table = draw(*leaderboard(standings), screen)
    else:
        table = table_text(standings.groups(), screen, partial(_points, standings))
    caption = screen.paragraph(visible(_caption(standings)), "dim", indent=0)
    return joined("\n\n", table, joined("\n", caption, screen.paragraph(standings.totals())))


def as_markdown(standings: Standings) -> str:
    if standings.view.by == "golfer":
        table = draw(*leaderboard(standings), markdown=True)
    else:
        table = table_markdown(standings.groups(), partial(_points, standings))
    return joined("\n\n", table, markdown_text(_caption(standings)), standings.totals())


def _points(standings: Standings, group: Group) -> Iterator[Cells]:
    for result in group.results:
        points = standings.points(group.problem, result)
        if points and standings.view.is_championship:
            yield {"points": str(points)}
        else:
            yield {}


def _caption(standings: Standings) -> str:
    if standings.view.by == "golfer":
        return joined(" ", standings.view.rule_of_points(), standings.view.caption())
    return joined(" ", standings.view.caption(), legend(standings.groups()))


def as_json(standings: Standings) -> str:
    document = report_object(standings.report)
    problems = standings.report.problems
    points = (standings.points(problem, r) for problem in problems for r in problem.results)
    for result, earned in zip(document["results"], points, strict=True):
        result["points"] = earned
    if standings.view.best:
        document["results"] = [result for result in document["results"] if result["rank"] == 1]
    if standings.view.by == "golfer":
        document["golfers"] = list(map(asdict, standings.golfers()))
    if standings.view.is_championship:
        document["points"] = standings.total_points()
    return dumps(document)


def as_csv(standings: Standings) -> str:
    """Records alone, with no line of totals to upset a sum."""
    if standings.view.by == "golfer":
        names = [field.name for field in fields(Golfer)]
        records = list(map(asdict, standings.golfers()))
    else:
        names = list(_ANSWER_FIELDS)
        records = list(_answer_records(standings))
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, names, lineterminator="\n")
    writer.writeheader()
    for record in records:
        writer.writerow({name: _inert(cell) for name, cell in record.items()})
    return sheet.getvalue().removesuffix("\n")


def _answer_records(standings: Standings) -> Iterator[Record]:
    for problem in standings.report.problems:
        about: Record = {
            "problem": problem.name,
            "title": problem.title,
            "par": problem.par,
            "state": problem.state,
        }
        shown = standings.shown(problem)
        for result in shown:
            yield about | _answer_record(standings, problem, result)
        if not shown:
            yield about


def _answer_record(standings: Standings, problem: ProblemReport, result: Result) -> Record:
    record: Record = {
        "file": result.file,
        "golfer": golfer_of(result),
        "language": result.language,
        "verdict": result.verdict,
        "rank": result.rank,
        "bytes": result.bytes,
        "chars": result.chars,
        "over_par": over_par(problem, result),
        "points": standings.points(problem, result),
        "claim": claim(result),
        "language_rank": result.language_rank,
        "language_par": problem.par_for(result.language),
        "convention": convention_text(result),
    }
    if result.doubt and result.doubt.case:
        record["doubt"] = input_line(result.doubt.case)
    return record


def _inert(cell: str | int | None) -> str | int | None:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    text = visible(cell)
    if text.lstrip().startswith(_FORMULA_STARTS):
        return f"'{text}"
    return text


def as_zip(standings: Standings) -> bytes:
    """Each problem's best verified answer. It holds no times, so the same answers always make the
    same file."""
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    assert standings.view.show_code
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for result in sorted(standings.leaders(), key=lambda result: result.problem):
            archive.writestr(ZipInfo(f"{result.problem}.py"), result.source, ZIP_DEFLATED)
    return content.getvalue()


def not_ranked(report: Report, standings: Standings, entries: str | None) -> Iterator[str]:
    """A warning for each reason why answers have no rank."""
    command = "golfcheck verify"
    if entries is not None:
        command += f" --entries {shell_word(entries)}"
    names: dict[str, list[str]] = {"failing": [], "doubted": [], "unverified": []}
    for result in standings.report.results:
        if result.verdict is Verdict.UNVERIFIED:
            if not result.error:  # which is shown in any case
                names["unverified"].append(result.file)
        elif not result.ok and result.verdict is Verdict.DOUBTED:
            names["doubted"].append(result.file)
        elif not result.ok:
            names["failing"].append(result.file)
    names["disputed"] = [problem.name for problem in report.problems if problem.dispute]
    for state, found in names.items():
        if found:
            yield f'{_these_are(found)} {state}, and not ranked; "{command}" shows why'
    unfit = [r.file for r in report.results if r.competes and forms_of(r.options)]
    if unfit and standings.view.is_championship:
        yield f"{_these_are(unfit)} left out, since the championship has no calling conventions"


def _these_are(names: Sequence[str]) -> str:
    verb = "is" if len(names) == 1 else "are"
    return f"{first_of(names)} {verb}"


def misfits(standings: Standings) -> Iterator[str]:
    """Warnings of answers that the championship would not take, or would judge otherwise."""
    answers = standings.leaders()
    by_grid = {problem.name for problem in standings.report.problems if problem.compare == "grid"}
    misnamed = [r for r in answers if not _TASK.fullmatch(r.problem)]
    misjudged = [r for r in answers if r.problem not in by_grid or r.function != "p"]
    for found, what in (
        (misnamed, "not named task001 to task400"),
        (misjudged, 'not judged by "entry: p" and "compare: grid"'),
    ):
        if found:
            yield f"the zip has {plural(len(found), 'problem')} {what}, such as {found[0].problem}"
