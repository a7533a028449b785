"""`diff`, `post` and the scorecard's charts: the commands that read git."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from golfcheck.commands.api.workspace import Workspace, is_in_a_workspace, layout_of
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.judge.history.scores import Diff, EarlierScores, Milestones
from golfcheck.judge.results import Report
from golfcheck.judge.scheduling.schedule import Event, verify
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.targets import Answer, Selection, read_answer
from golfcheck.report.link import NoLink, link_to
from golfcheck.report.post import post_text
from golfcheck.report.standings import Standings
from golfcheck.rules.forms.options import Options

T = TypeVar("T")
Tell = Callable[[Event], None]


def diff_against(
    workspace: Workspace,
    revision: str,
    settings: Settings,
    tell: Tell,
    *,
    each_answer: bool = False,
) -> Diff:
    return EarlierScores(Layout(workspace.root), settings, tell).diff(
        revision, each_answer=each_answer
    )


def milestones_of(
    workspace: Workspace, standings: Standings, settings: Settings, tell: Tell
) -> tuple[Mapping[str, Milestones], list[str]]:
    """How each problem's best count came about, and warnings of what history is missing."""
    report, view = standings.report, standings.view
    found, warnings = _if_known(
        workspace, settings, tell, lambda past: past.milestones(report, view.unit, view.languages)
    )
    return found or {}, warnings


@dataclass(frozen=True)
class Post:
    """A report on one answer, and its post if it is verified."""

    report: Report
    text: str | None = None


def post_for(
    workspace: Workspace, name: str, file: str, settings: Settings, options: Options, tell: Tell
) -> Post:
    layout = layout_of(workspace)
    layout.case_file(name)  # a mistyped problem is named before a missing file
    file, source = read_answer(layout, file)
    selection = Selection(name, (Answer(file, source, options, True, file in layout.inline),))
    report = verify(layout, [selection], settings, tell)
    if not (report.ok and (result := report.problems[0].answers[0]).competes):
        return Post(report)
    earlier, warnings = None, list[str]()
    is_a_file = file != "-" and file not in layout.inline
    if (
        is_a_file
        and is_in_a_workspace(workspace, name)
        and layout.relative(layout.root / file) == file
    ):
        earlier, warnings = _if_known(
            workspace, settings, tell, lambda past: past.earlier_scores(result, options)
        )
    language, link = layout.languages[result.language], None
    try:
        link = link_to(result, layout.problem(name), language)
    except NoLink as cause:
        warnings.append(f"there is no link to Attempt This Online, since {cause}")
    text = post_text(result, language, earlier or (), link)
    return Post(replace(report, warnings=(*report.warnings, *warnings)), text)


def _if_known(
    workspace: Workspace, settings: Settings, tell: Tell, ask: Callable[[EarlierScores], T]
) -> tuple[T | None, list[str]]:
    """For output that can do without history: what is missing is only warned of."""
    try:
        answer = ask(past := EarlierScores(Layout(workspace.root), settings, tell))
    except GolfcheckError as error:
        return None, [f"earlier scores are left out: {error}"]
    warnings = [f"some earlier scores are left out: {error}" for error in past.errors]
    if past.history.is_shallow:
        warnings.append(
            'earlier scores may be missing from a shallow clone; run "git fetch --unshallow"'
        )
    return answer, warnings
