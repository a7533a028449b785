"""The scorecard: one HTML page that needs no server, no network and, to be read, no script.

The templates beside this file hold the markup. This module gives them what takes some working out.
"""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from golfcheck.core.errors import plural
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.history.scores import Milestones
from golfcheck.judge.results import ProblemReport, Result
from golfcheck.report import failures, phrases, table
from golfcheck.report.page import code, figures
from golfcheck.report.rankings import leaderboard
from golfcheck.report.screen import Screen
from golfcheck.report.standings import Standings, gap_of
from golfcheck.report.visible import joined, visible, visible_lines


@dataclass(frozen=True)
class Scorecard:
    """All that the page shows. Milestones are by problem."""

    title: str
    standings: Standings
    milestones: Mapping[str, Milestones]

    def charts(self, problem: ProblemReport) -> Iterator[tuple[str, figures.Chart]]:
        """A chart for each language that has a history, with its heading."""
        view = self.standings.view
        found = self.milestones.get(problem.name, {})
        for language, milestones in found.items():
            heading = "Best over time"
            if len(found) > 1 or table.has_several_languages(problem):
                heading += f" in {phrases.language_title(language)}"
            rivals = [r for r in problem.answers if r.competes and r.language == language]
            present = min(map(view.size, rivals), default=None)
            par = problem.par_for(language) if view.unit == "bytes" else None
            yield heading, figures.chart(milestones, present, par)


def page(card: Scorecard) -> str:
    """The whole document. It is ASCII, so that no shell's redirection can spoil it."""
    style = files(__name__).joinpath("page.css").read_text("ascii")
    script = files(__name__).joinpath("page.js").read_text("ascii")
    environment = Environment(
        loader=PackageLoader(__name__, ""),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"lines": _lines, "number": "{:,}".format}
    environment.globals |= _HELPERS | {
        "card": card,
        "standings": card.standings,
        "view": card.standings.view,
    }
    document = environment.get_template("page.html").render(
        style=Markup(style),
        script=Markup(script),
        script_digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return document.encode("ascii", "xmlcharrefreplace").decode()


def _as_text(value: object) -> object:
    """What a template prints: beyond being escaped, text has nothing invisible in it."""
    if value is None:
        return ""
    if isinstance(value, Markup):
        return value
    return visible(str(value))


def _lines(text: str) -> Markup:
    """Text whose line breaks stay."""
    return escape(visible_lines(text))


def _anchor(problem: ProblemReport) -> str:
    """The id of a problem's view."""
    return f"p-{_for_an_address(problem.name)}"


def _card_anchor(result: Result) -> str:
    """The id of a solution's card, which stays the same while ranks change."""
    return _for_an_address(joined("/", result.file, result.python))


def _for_an_address(name: str) -> str:
    """The name in characters that need no quoting."""
    return re.sub(r"[^\w./-]", lambda match: f"~{ord(match[0]):x}~", name, flags=re.ASCII)


def _search_words(problem: ProblemReport, result: Result) -> str:
    """What finds an answer's row."""
    words = [problem.name, problem.title, phrases.short_name(result), result.verdict]
    words.append(phrases.convention_text(result))
    if not result.ok:
        words.append("failing")
    if problem.dispute:
        words.append("disputed")
    return joined(" ", *words)


def _results_of(groups: list[table.Group]) -> list[Result]:
    return [result for group in groups for result in group.results]


def _alarms(results: list[Result]) -> dict[str, int]:
    """How many results need a look, by the reason."""
    bad = [result for result in results if not result.ok]
    doubted = sum(result.verdict is Verdict.DOUBTED for result in bad)
    return {"failing": len(bad) - doubted, "doubted": doubted}


def _paragraphs(description: str | None) -> Iterator[tuple[str, bool]]:
    """Each paragraph, and whether it keeps its layout, as indented lines and lists do."""
    for paragraph in re.split(r"\n\s*\n", (description or "").expandtabs()):
        text = paragraph.strip("\n")
        if text.strip():
            yield text, bool(re.search(r"(?m)^(\s|[-*|] |\d+\. )", text))


_HELPERS = {  # the names that the templates may use
    "Screen": Screen,
    "alarms": _alarms,
    "anchor": _anchor,
    "card_anchor": _card_anchor,
    "code": code,
    "failures": failures,
    "figures": figures,
    "gap_of": gap_of,
    "leaderboard": leaderboard,
    "paragraphs": _paragraphs,
    "phrases": phrases,
    "plural": plural,
    "results_of": _results_of,
    "search_words": _search_words,
    "table": table,
}
