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
from golfcheck.report.columns import rule_of
from golfcheck.report.failures import doubt_text
from golfcheck.report.markdown import markdown_text
from golfcheck.report.phrases import convention_text, language_title, signed
from golfcheck.report.rankings import leaderboard
from golfcheck.report.standings import Standings
from golfcheck.report.table import groups_of, over_par

START, END = "<!-- golfcheck table -->", "<!-- /golfcheck table -->"
# A code block is matched too, so that markers which are only quoted in one are passed over.
_MARKERS = rf"(?ms)^(`{{3,}}|~{{3,}})[^`\n]*$.*?^\1|^(?P<marker>{START}|{END})[ \t]*(?=\r?$)"
_ONLY_IF_FILLED = ("language", "points", "remarks")


def find_block(document: str, file: str) -> slice:
    """What lies between the markers."""
    found = [match for match in re.finditer(_MARKERS, document) if match["marker"]]
    if [match["marker"] for match in found] != [START, END]:
        line = document.count("\n", 0, found[-1].start()) + 1 if found else None
        advice = f"it needs one line {START} and, below that, one line {END}"
        raise GolfcheckError(f"the place of the table is not marked; {advice}", file, line)
    return slice(found[0].end(), found[1].start())


def with_block(document: str, file: str, block: str) -> str:
    """The document with the block between its markers, in the document's own line ends."""
    place = find_block(document, file)
    newline = "\r\n" if document[place].startswith("\r") else "\n"
    lines = f"\n\n{block}\n\n".replace("\n", newline)
    return document[: place.start] + lines + document[place.stop :]


def block(standings: Standings, root: str) -> str:
    """The verified answers, linked. `root` is the way from the document to the workspace."""
    for result in standings.report.results:
        if result.verdict is Verdict.UNVERIFIED and result.role == "golf":
            cause = "it is unverified here, so the table would differ from machine to machine"
            advice = "install its language, or leave it out with --language"
            raise GolfcheckError(f"{cause}; {advice}", result.file)
    if standings.view.by == "golfer":
        columns, cells = leaderboard(standings)
        return _block(standings, columns, [list(map(markdown_text, row)) for row in cells])
    rows = list(_rows(standings, root))
    columns = [
        "problem",
        "language",
        "#",
        "answer",
        standings.view.unit,
        "par",
        "points",
        "remarks",
    ]
    columns = [c for c in columns if c not in _ONLY_IF_FILLED or any(r.get(c) for r in rows)]
    return _block(standings, columns, [[row.get(c, "") for c in columns] for row in rows])


def _rows(standings: Standings, root: str) -> Iterator[dict[str, str]]:
    def link(text: str, file: str) -> str:
        target = quote(encode(posixpath.normpath(posixpath.join(root, file))))
        return f"[{markdown_text(text)}]({target})"

    view = standings.view
    for problem in standings.report.problems:
        name = link(problem.title or problem.name, problem.file)
        verified = {result.file: result for result in standings.shown(problem) if result.competes}
        if not verified:
            yield {"problem": name, "answer": "unsolved"}
            continue
        # The block must not show whether the problem also has answers that fail.
        sound = replace(problem, results=tuple(r for r in problem.answers if r.competes))
        for group in groups_of(sound, list(verified.values())):
            language = markdown_text(language_title(group.language or ""))
            for result in group.results:
                size = str(view.size(result))
                remarks = filter(None, [convention_text(result), doubt_text(result)])
                yield {
                    "problem": name,
                    "language": language,
                    "#": str(result.language_rank),
                    "answer": link(posixpath.basename(result.file), result.file),
                    view.unit: f"**{size}**" if group.language and result.rank == 1 else size,
                    "par": signed(over_par(problem, result)),
                    "points": str(standings.points(problem, result))
                    if view.is_championship
                    else "",
                    "remarks": markdown_text("; ".join(remarks)),
                }
                name = language = ""  # each is named once


def _block(standings: Standings, columns: Sequence[str], cells: Sequence[Sequence[str]]) -> str:
    """Unpadded, so that one new answer does not change every line."""
    rows = (columns, list(map(rule_of, columns)), *cells)
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return f"{table}\n\n{standings.totals()}."
