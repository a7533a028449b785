"""One problem's view: its statement, its history, and its references beside its answers."""

import re
from collections.abc import Iterator

from golfcheck.judge.history.scores import Milestones
from golfcheck.judge.results import ProblemReport
from golfcheck.report.page.card import card
from golfcheck.report.page.chart import chart
from golfcheck.report.page.markup import Html, anchor, figures, joined, tag
from golfcheck.report.phrases import language_title, signed
from golfcheck.report.standings import Standings, gap_of
from golfcheck.report.table import Group, groups_of, has_several_languages


def problem_view(problem: ProblemReport, standings: Standings, milestones: Milestones) -> Html:
    leader, unit = standings.leader(problem), standings.view.unit
    par = problem.par_for(leader.language) if leader else problem.par
    in_bytes = "" if unit == "bytes" else ", in bytes"
    headline = figures(
        (f"best, in {unit}", f"{standings.view.size(leader):,}" if leader else None),
        # Where there are several languages, each has its par in its heading.
        (f"par{in_bytes}", f"{par:,}" if par and not has_several_languages(problem) else None),
        (f"against par{in_bytes}", signed(gap_of(problem))),
    )
    names = tag(
        "div",
        tag("a", "← All problems", href="#overview", class_="kicker"),
        tag("h1", problem.title or problem.name, tabindex=-1),
    )
    references = Group(problem, [r for r in problem.results if r.role == "reference"])
    return tag(
        "section",
        tag("header", names, headline),
        tag("p", "Disputed: the answers differ, so none is ranked.", class_="alert")
        if problem.dispute
        else None,
        tag(
            "div",
            tag("div", *_statement(problem), class_="statement"),
            tag("div", *_charts(problem, standings, milestones)),
            class_="columns",
        ),
        tag(
            "div",
            tag("div", *_answers(problem, standings)),
            tag("div", *_cards("Reference", references, "None: the cases state every result.")),
            class_="columns",
        ),
        id=anchor(problem),
        class_="problem",
    )


def _answers(problem: ProblemReport, standings: Standings) -> Iterator[Html]:
    shown = standings.shown(problem)
    groups = [group for group in groups_of(problem, shown) if group.language]
    for group in groups:
        language = group.results[0].language
        par = problem.par_for(language)
        yield from _cards(language_title(language) + (f", par {par:,}" if par else ""), group)
    if not groups:
        yield from _cards("Golfed", Group(problem, shown), "No verified answer yet.")


def _cards(heading: str, group: Group, otherwise: str = "") -> Iterator[Html]:
    yield tag("h2", heading)
    yield from [card(group, r) for r in group.results] or [tag("p", otherwise, class_="quiet")]


def _charts(problem: ProblemReport, standings: Standings, found: Milestones) -> Iterator[Html]:
    view, is_one_language = standings.view, len(found) == 1 and not has_several_languages(problem)
    for language, milestones in found.items():
        rivals = (r for r in problem.answers if r.competes and r.language == language)
        present = min(map(view.size, rivals), default=None)
        named = "" if is_one_language else f" in {language_title(language)}"
        yield tag("h2", f"Best over time{named}")
        yield chart(
            milestones, present, problem.par_for(language) if view.unit == "bytes" else None
        )


def _statement(problem: ProblemReport) -> Iterator[Html]:
    yield tag("h2", "Problem")
    for paragraph in re.split(r"\n\s*\n", (problem.description or "").expandtabs()):
        # Indented lines and lists keep their layout, and prose flows.
        is_laid_out = re.search(r"(?m)^(\s|[-*|] |\d+\. )", paragraph.strip("\n"))
        if paragraph.strip():
            yield tag("pre" if is_laid_out else "p", paragraph.strip("\n"))
    source = problem.source
    if source and re.match(r"https?://", source):  # any other scheme could be a script
        source = tag("a", source, href=source, rel="noreferrer")
    facts = joined(tag("code", problem.file), " · compare: ", tag("code", problem.compare))
    yield tag("p", facts, source and tag("br"), source, class_="quiet")
