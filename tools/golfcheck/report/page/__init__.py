"""The scorecard: one HTML page that needs no server, no network and, to be read, no script."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files

from golfcheck.judge.history.scores import Milestones
from golfcheck.report.page.markup import Html, tag
from golfcheck.report.page.overview import overview
from golfcheck.report.page.problem import problem_view
from golfcheck.report.standings import Standings


@dataclass(frozen=True)
class Scorecard:
    """All that the page shows. Milestones are by problem."""

    title: str
    standings: Standings
    milestones: Mapping[str, Milestones]


def page(card: Scorecard) -> str:
    """The whole document. It is ASCII, so that no shell's redirection can spoil it."""
    style, script = (
        files(__name__).joinpath(f"page.{e}").read_text("ascii") for e in ("css", "js")
    )
    digest = b64encode(sha256(script.encode()).digest()).decode()
    # A second defence after escaping: no other script runs, and nothing is fetched.
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", f"{card.title}: golf scorecard"),
        tag("style", Html(style)),
    )
    views = [
        problem_view(problem, card.standings, card.milestones.get(problem.name, {}))
        for problem in card.standings.report.problems
    ]
    body = tag(
        "body",
        tag("main", overview(card.title, card.standings), *views),
        tag("script", Html(script)),
    )
    document = "<!doctype html>\n" + tag("html", head, body, lang="en")
    return document.encode("ascii", "xmlcharrefreplace").decode()
