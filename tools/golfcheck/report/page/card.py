"""One solution on the page: its code to read and to take away, and what it rests on."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from golfcheck.core.outcomes import Verdict
from golfcheck.judge.results import Result
from golfcheck.report import failures
from golfcheck.report.page.code import listing
from golfcheck.report.page.markup import Html, badge, card_anchor, joined, star, tag
from golfcheck.report.page.pictures import grid_pictures
from golfcheck.report.phrases import convention_text, evidence, short_name, signed
from golfcheck.report.screen import Screen
from golfcheck.report.table import Group, over_par
from golfcheck.report.visible import plural, visible

_COLUMNS = {"wide": 56, "narrow": 44}  # of a card's text, beside the references and on a phone


def card(group: Group, result: Result) -> Html:
    gap = over_par(group.problem, result)
    sizes = [plural(result.bytes, "byte")]
    if result.chars != result.bytes:
        sizes.append(plural(result.chars, "char"))
    if gap is not None:
        sizes.append(f"par {signed(gap)}" if gap else "at par")
    heading = tag(
        "header",
        tag("span", str(result.language_rank), class_="place") if result.language_rank else None,
        tag("h3", visible(short_name(result)), star(group, result), tabindex=-1),
        tag("span", " · ".join(sizes), class_="quiet"),
        badge(result),
    )
    return tag(
        "article",
        heading,
        listing(result) if result.source else None,
        _actions(result) if result.source else None,
        tag("footer", *_remarks(result)),
        id=card_anchor(result),
        class_="winner" if result.language_rank == 1 else None,
    )


def _actions(result: Result) -> Html:
    """The link holds the very bytes that were judged, and the script copies them from there."""
    name, why_not = PurePosixPath(result.file).name, _why_no_copy(result.source)
    address = "data:application/octet-stream;base64," + b64encode(result.source).decode()
    # The button is hidden until the script that works it runs.
    copy = tag("button", "Copy", type="button", class_="copy", hidden="")
    return tag(
        "div",
        None if why_not else copy,
        tag("a", "Download", href=address, download=name),
        tag("output", why_not),
        class_="actions",
    )


def _why_no_copy(source: bytes) -> str | None:
    try:
        text = source.decode()
    except UnicodeDecodeError:
        return "This file is not UTF-8, so a clipboard would change its bytes."
    return "This file has a zero byte, at which a clipboard may cut it." if "\0" in text else None


def _remarks(result: Result) -> Iterator[Html]:
    if result.failure:
        account = _account(failures.describe, result)
        if pictures := grid_pictures(result.failure):
            yield tag("p", failures.heading(result))
            account = joined(pictures, tag("details", tag("summary", "As text"), account))
        yield account
    elif result.doubt:
        yield _account(failures.describe, result)
    else:
        if result.verdict is Verdict.PASS and result.role == "reference":
            yield tag("p", f"Passes {plural(result.cases, 'written case')}.")
        elif result.verdict is Verdict.PASS:
            yield tag("p", f"Verified on {evidence(result)}.")
        if convention := convention_text(result):
            yield tag("p", "Options: ", tag("code", visible(convention)))
        yield from (tag("p", f"Note: {note}.") for note in result.notes)


def _account(describe: Callable[[Result, Screen], str], result: Result) -> Html:
    """It is laid out twice, since a browser's wrapping would spoil its columns."""
    texts = {kind: describe(result, Screen(width=width)) for kind, width in _COLUMNS.items()}
    return joined(*(tag("pre", text, class_=kind) for kind, text in texts.items()))
