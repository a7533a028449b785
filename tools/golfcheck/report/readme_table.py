"""The table that is kept in a README.

It holds only what the files decide: nothing that depends on a machine's speed, cache or tools.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Verdict, encode
from golfcheck.judge.results import ProblemReport, Result
from golfcheck.report.columns import NUMERIC, Cells
from golfcheck.report.phrases import convention_text, language_title, short_name, signed
from golfcheck.report.rankings import leaderboard
from golfcheck.report.standings import Standings
from golfcheck.report.table import Group, groups_of, over_par
from golfcheck.report.visible import markdown_text

START = "<!-- golfcheck table -->"
END = "<!-- /golfcheck table -->"
# A code block is matched too, so that markers which are only quoted in one are passed over.
_MARKERS = rf"(?ms)^(`{{3,}}|~{{3,}})[^`\n]*$.*?^\1|^(?P<marker>{START}|{END})[ \t]*(?=\r?$)"
_ONLY_IF_FILLED = ("language", "points", "remarks")


def find_block(document: str, file: str) -> slice:
    """What lies between the markers."""
    found = [match for match in re.finditer(_MARKERS, document) if match["marker"]]
    if [match["marker"] for match in found] == [START, END]:
        return slice(found[0].end(), found[1].start())
    line = None
    if found:
        line = document.count("\n", 0, found[-1].start()) + 1
    advice = f"it needs one line {START} and, below that, one line {END}"
    raise GolfcheckError(f"the place of the table is not marked; {advice}", file, line)


def with_block(document: str, file: str, block: str) -> str:
    """The document with the block between its markers, in the document's own line ends."""
    place = find_block(document, file)
    lines = f"\n\n{block}\n\n"
    if document[place].startswith("\r"):
        lines = lines.replace("\n", "\r\n")
    return document[: place.start] + lines + document[place.stop :]


def block(standings: Standings, root: str) -> str:
    """The verified answers, linked. `root` is the way from the document to the workspace."""
    for result in standings.report.results:
        # The host can install what its own answers need, but must not be held up by an entry.
        if result.verdict is Verdict.UNVERIFIED and result.is_answer and not result.golfer:
            cause = "it is unverified here, so the table would differ from machine to machine"
            advice = "install its language, or leave it out with --language"
            raise GolfcheckError(f"{cause}; {advice}", result.file)
    if standings.view.by == "golfer":
        columns, raw = leaderboard(standings)
        cells = [list(map(markdown_text, row)) for row in raw]
    else:
        rows = [row for p in standings.report.problems for row in _rows(standings, p, root)]
        columns = _columns(standings.view.unit, rows)
        cells = [[row.get(name, "") for name in columns] for row in rows]
    return f"{_unpadded(columns, cells)}\n\n{standings.totals()}."


def _columns(unit: str, rows: Sequence[Cells]) -> list[str]:
    columns = ["problem", "language", "#", "answer", unit, "par", "points", "remarks"]
    empty = [name for name in _ONLY_IF_FILLED if not any(row.get(name) for row in rows)]
    return [name for name in columns if name not in empty]


def _rows(standings: Standings, problem: ProblemReport, root: str) -> Iterator[Cells]:
    """A problem and a language are named in their first row only."""
    headings = {"problem": _link(problem.title or problem.name, root, problem.file)}
    verified = {result.file: result for result in standings.shown(problem) if result.competes}
    if not verified:
        yield headings | {"answer": "disputed" if problem.dispute else "unsolved"}
        return
    # The block must not show whether the problem also has answers that fail.
    sound = replace(problem, results=tuple(r for r in problem.answers if r.competes))
    for group in groups_of(sound, list(verified.values())):
        headings["language"] = markdown_text(language_title(group.language))
        for result in group.results:
            yield headings | _cells(standings, group, result, root)
            headings = {}


def _cells(standings: Standings, group: Group, result: Result, root: str) -> Cells:
    size = str(standings.view.size(result))
    if group.is_best_of_all(result):
        size = f"**{size}**"
    answer = _link(posixpath.basename(result.file), root, result.file)
    if result.golfer:  # an inbox is not published
        answer = markdown_text(short_name(replace(result, python=None)))
    cells = {
        "#": str(result.language_rank),
        "answer": answer,
        standings.view.unit: size,
        "par": signed(over_par(group.problem, result)),
        "remarks": markdown_text(convention_text(result)),
    }
    if standings.view.is_championship:
        cells["points"] = str(standings.points(group.problem, result))
    return cells


def _link(text: str, root: str, file: str) -> str:
    target = quote(encode(posixpath.normpath(posixpath.join(root, file))))
    return f"[{markdown_text(text)}]({target})"


def _unpadded(columns: Sequence[str], cells: Sequence[Sequence[str]]) -> str:
    """tabulate would pad the cells, and then one new answer could change every line."""
    rule = ["--:" if name in NUMERIC else "---" for name in columns]
    return "\n".join(f"| {' | '.join(row)} |" for row in (columns, rule, *cells))
