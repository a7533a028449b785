"""What the page opens on: the totals, and a row for each answer."""

from collections.abc import Iterable, Iterator, Mapping

from golfcheck.judge.results import ProblemReport, Result
from golfcheck.report.page.markup import (
    Html,
    anchor,
    badge,
    card_anchor,
    figures,
    joined,
    star,
    tag,
)
from golfcheck.report.phrases import convention_text, language_title, short_name, signed
from golfcheck.report.rankings import leaderboard
from golfcheck.report.standings import Standings
from golfcheck.report.table import Group, legend, over_par
from golfcheck.report.visible import plural, visible

_PAR_AT = 60  # percent of the track, the same in every row so that the marks make one line


def overview(title: str, standings: Standings) -> Html:
    shown = standings.groups()
    results = [result for group in shown for result in group.results]
    errors = [
        tag("p", f"Not judged: {error if standings.view.show_code else error.path}", class_="alert")
        for error in standings.report.errors
    ]
    names = tag("div", tag("p", "Golf scorecard", class_="kicker"), tag("h1", title))
    key = "Ranks and pars are within a language. A bar is green up to par, which the line marks, "
    key += "and amber beyond it. " + legend(shown, "★")
    return tag(
        "section",
        tag("header", names, _headline(standings, results)),
        *errors,
        _scope(standings, results),
        _golfers(standings) if standings.view.by == "golfer" else None,
        _controls(results),
        _answers(standings, shown),
        tag("footer", key),
        id="overview",
    )


def _headline(standings: Standings, shown: list[Result]) -> Html:
    problems, view = standings.report.problems, standings.view
    failing, doubted = sum(not r.ok for r in shown), sum(r.verdict == "doubted" for r in shown)
    against_par = "against par" if view.unit == "bytes" else "against par, in bytes"
    return figures(
        ("solved", f"{sum(bool(problem.best) for problem in problems):,} of {len(problems):,}"),
        ("points", f"{standings.total_points():,}" if view.is_championship else None),
        (view.unit, f"{standings.total():,}"),
        (against_par, signed(standings.total_over_par())),
        ("failing", f"{failing:,}" if failing else None),
        ("doubted", f"{doubted:,}" if doubted else None),
    )


def _scope(standings: Standings, shown: list[Result]) -> Html | None:
    """What the flags left out of the page, which its reader cannot know."""
    hidden = sum(not r.ok for r in standings.report.results) - sum(not r.ok for r in shown)
    left_out = f" That leaves out {plural(hidden, 'failing answer')}." if hidden else ""
    caption = standings.view.caption()
    return tag("p", caption, left_out, id="scope") if caption else None


def _controls(results: list[Result]) -> Html:
    languages = sorted({result.language for result in results if result.role == "golf"})
    choices = [tag("option", language_title(name), value=name) for name in languages]
    everything = tag("option", "All languages", value="")
    return tag(
        "div",
        tag("input", type="search", id="search", placeholder="Search", aria_label="Search answers"),
        tag("select", everything, *choices, id="language", aria_label="Language")
        if choices[1:]
        else None,
        tag("label", tag("input", type="checkbox", id="best"), "Best only"),
        tag("output", id="count"),
        id="controls",
        hidden="",  # until the script that works them runs
    )


def _table(name: str, columns: Mapping[str, str], rows: Iterable[Html]) -> Html:
    """`columns` has each heading with its class. A cell's `data-key` is what it sorts by."""
    buttons = ((tag("button", text, type="button"), kind) for text, kind in columns.items())
    head = tag("tr", *(tag("th", button, scope="col", class_=kind) for button, kind in buttons))
    return tag("table", tag("thead", head), tag("tbody", *rows), id=name, aria_label=name.title())


def _golfers(standings: Standings) -> Html:
    names, cells = leaderboard(standings)
    columns = {name: "golfer" if name == "golfer" else "number" for name in names}
    rows = (
        tag("tr", *map(_cell, columns.values(), row, row), class_=_kind(int(row[0])))
        for row in cells
    )
    return _table("golfers", columns, rows)


def _answers(standings: Standings, shown: list[Group]) -> Html:
    unit = standings.view.unit
    columns = {
        "problem": "name",
        "#": "rank number",
        "answer": "answer",
        "language": "language",
        unit: "size number",
        "par": "gap number",
        "against par" if unit == "bytes" else "against par, in bytes": "track",
    }
    return _table("answers", columns, (row for group in shown for row in _rows(group, standings)))


def _rows(group: Group, standings: Standings) -> Iterator[Html]:
    """What is not verified has no key, and so sorts last."""
    problem = group.problem
    title = problem.title or problem.name
    link = tag("a", title, href=f"#{anchor(problem)}")
    name = tag("th", link, scope="row", class_="name", data_key=title)
    for result in group.results:
        size, gap = standings.view.size(result), over_par(problem, result)
        par, language = problem.par_for(result.language), language_title(result.language)
        share, bar = None, badge(result)
        if result.competes:
            rivals = (r.bytes for r in group.results if r.competes)
            share = result.bytes / (par or min(rivals))
            bar = bar if result.doubt else _bar(share, par)
        yield tag(
            "tr",
            name,
            _cell("rank number", str(result.language_rank or ""), result.language_rank),
            _cell("answer", _answer(group, result), short_name(result)),
            _cell("language", language, language),
            _cell("size number", f"{size:,}", size if result.competes else None),
            _cell("gap number" + _side_of_par(gap), signed(gap), gap),
            _cell("track", bar, round(share, 4) if share and par else None),
            class_=_kind(result.language_rank),
            data_problem=anchor(problem),
            data_rank=result.language_rank,
            data_language=result.language,
            data_language_names=f"{result.language} {language}",
            data_words=_words(problem, result),
        )
    if not standings.shown(problem):
        state = "unsolved" if problem.answers else "unanswered"
        blanks = (_cell(kind, "") for kind in ("rank", "answer", "language", "size", "gap"))
        track = _cell("track", tag("span", state, class_="badge"))
        words = f"{problem.name} {title} {state}"
        yield tag("tr", name, *blanks, track, data_problem=anchor(problem), data_words=words)


def _answer(group: Group, result: Result) -> Html:
    convention = visible(convention_text(result))
    return joined(
        tag("a", visible(short_name(result)), href=f"#{card_anchor(result)}"),
        star(group, result),
        tag("small", convention, title=convention) if convention else None,
    )


def _cell(kind: str, content: str, key: object = None) -> Html:
    return tag("td", content, class_=kind, data_key=key)


def _kind(rank: int | None) -> str:
    return "winner" if rank == 1 else "ranked" if rank else "unranked"


def _words(problem: ProblemReport, result: Result) -> str:
    words = problem.name, problem.title, short_name(result), result.verdict, convention_text(result)
    states = None if result.ok else "failing", "doubt" if result.doubt else None
    return " ".join(filter(None, (*words, *states)))


def _side_of_par(gap: int | None) -> str:
    return "" if not gap else " over" if gap > 0 else " under"


def _bar(share: float, par: int | None) -> Html:
    """Without a par, the bar is grey and is measured against the best answer."""
    within = min(share, 1) * _PAR_AT
    beyond = min(share * _PAR_AT, 100) - within
    parts = joined(
        tag("i", style=f"width:{within:.1f}%"),
        tag("b", style=f"width:{beyond:.1f}%") if beyond else None,
    )
    label = f"{share:.0%} of " + (f"par, which is {par}" if par else "the best; there is no par")
    kind = "bar" if par else "bar no-par"
    if share * _PAR_AT > 100:
        kind += " cut"
    return tag("span", parts, class_=kind, role="img", aria_label=label, title=label)
