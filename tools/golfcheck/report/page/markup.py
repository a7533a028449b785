"""HTML in which text is escaped unless `tag` made it, so that forgetting to is not possible."""

import re
from html import escape

from golfcheck.core.outcomes import Verdict
from golfcheck.judge.results import ProblemReport, Result
from golfcheck.report.table import Group
from golfcheck.report.visible import visible, visible_lines

_VOID = ("br", "input", "meta")


class Html(str):
    """Finished markup."""


def joined(*children: str | None) -> Html:
    present = filter(None, children)
    return Html("".join(c if isinstance(c, Html) else escape(visible_lines(c)) for c in present))


def tag(name: str, /, *children: str | None, **attributes: object) -> Html:
    """An element. `class_` is class, `aria_label` is aria-label, and None is left out."""
    opening = name + "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(visible(str(value)))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{opening}>" if name in _VOID else f"<{opening}>{joined(*children)}</{name}>")


def anchor(problem: ProblemReport) -> str:
    """The id of a problem's view."""
    return f"p-{_for_an_address(problem.name)}"


def card_anchor(result: Result) -> str:
    """The id of a solution's card, which stays the same while ranks change."""
    return _for_an_address(f"{result.file}/{result.python}" if result.python else result.file)


def _for_an_address(name: str) -> str:
    """The name in characters that need no quoting."""
    return re.sub(r"[^\w./-]", lambda match: f"~{ord(match[0]):x}~", name, flags=re.ASCII)


def star(group: Group, result: Result) -> Html | None:
    if not (group.language and result.rank == 1):
        return None
    label = "the best in any language"
    return tag("span", "★", class_="star", role="img", aria_label=label, title=label)


def badge(result: Result) -> Html:
    if not result.ok:
        return tag("span", result.verdict, class_="badge bad")
    if result.verdict is result.options.verdict:
        return tag("span", f"{result.verdict}, as declared", class_="badge")
    if result.doubt:
        return tag("span", "pass, with a doubt", class_="badge doubt")
    return tag(
        "span", result.verdict, class_="badge good" if result.verdict is Verdict.PASS else "badge"
    )


def figures(*pairs: tuple[str, str | None]) -> Html:
    """Headline numbers under their labels. Those that are missing are left out."""
    shown = (tag("div", tag("dt", label), tag("dd", value)) for label, value in pairs if value)
    return tag("dl", *shown, class_="figures")
