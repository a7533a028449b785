"""`diff`, `post` and the scorecard's charts: the commands that read git."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from golfcheck.commands.api.judging import is_stored, one_answer, with_rivals
from golfcheck.commands.api.workspace import Workspace
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.judge.history.scores import Diff, EarlierScores, Milestones
from golfcheck.judge.results import ProblemReport, Report
from golfcheck.judge.scheduling.schedule import Event, verify
from golfcheck.problem.problem import Problem
from golfcheck.problem.workspace.layout import Layout
from golfcheck.problem.workspace.targets import Answer, Selection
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
    past = EarlierScores(Layout(workspace.root), settings, tell)
    return past.diff(revision, each_answer=each_answer)


def milestones_of(
    workspace: Workspace, standings: Standings, settings: Settings, tell: Tell
) -> tuple[Mapping[str, Milestones], list[str]]:
    """How each problem's best count came about, and warnings of what history is missing."""
    report = standings.report
    view = standings.view
    layout = Layout(workspace.root)
    found, warnings = _if_known(
        layout, settings, tell, lambda past: past.milestones(report, view.unit, view.languages)
    )
    return found or {}, warnings


@dataclass(frozen=True)
class Post:
    """A report on one answer, and its post if it is verified."""

    report: Report
    text: str | None = None
    is_trimmed: bool = False  # the file's final newline is left out


def post_for(
    layout: Layout, name: str, file: str, settings: Settings, options: Options, tell: Tell
) -> Post:
    layout.case_file(name)  # a mistyped problem is named before a missing file
    answer = one_answer(layout, file, options)
    for version in _shortest_first(answer):
        selection = with_rivals(layout, Selection(name, (version,)))
        report = verify(layout, [selection], settings, tell)
        if report.ok and report.problems[0].answers[0].competes:
            break
    else:
        return Post(report)

    result = report.problems[0].answers[0]
    trimmed = len(answer.source) - len(version.source)
    earlier = None
    warnings: list[str] = []
    is_in_the_tree = layout.relative(layout.root / answer.file) == answer.file
    if answer.has_versions and is_in_the_tree and is_stored(layout, name):
        as_saved = replace(result, source=answer.source, bytes=result.bytes + trimmed)
        earlier, warnings = _if_known(
            Layout(layout.root), settings, tell, lambda past: past.earlier_scores(as_saved, options)
        )
    language = layout.languages[result.language]
    link = None
    try:
        link = link_to(result, _as_judged(layout.problem(name), report.problems[0]), language)
    except NoLink as cause:
        warnings.append(f"there is no link to Attempt This Online, since {cause}")
    text = post_text(result, language, earlier or (), link)
    return Post(replace(report, warnings=(*report.warnings, *warnings)), text, trimmed > 0)


def _as_judged(problem: Problem, report: ProblemReport) -> Problem:
    """The answer may have chosen another reading than the likeliest."""
    for other in problem.other_readings:
        if other.read and report.read and other.read.place == report.read.place:
            return other
    return problem


def _shortest_first(answer: Answer) -> Iterator[Answer]:
    """Editors add a final newline, which few answers need."""
    if answer.source.endswith(b"\n"):
        source = answer.source.removesuffix(b"\n").removesuffix(b"\r")
        yield replace(answer, source=source, has_versions=False)
    yield answer


def _if_known(
    layout: Layout, settings: Settings, tell: Tell, ask: Callable[[EarlierScores], T]
) -> tuple[T | None, list[str]]:
    """For output that can do without history: what is missing is only warned of."""
    try:
        past = EarlierScores(layout, settings, tell)
        answer = ask(past)
    except GolfcheckError as error:
        return None, [f"earlier scores are left out: {error}"]
    warnings = [f"some earlier scores are left out: {error}" for error in past.errors]
    if past.history.is_shallow:
        warnings.append(
            'earlier scores may be missing from a shallow clone; run "git fetch --unshallow"'
        )
    return answer, warnings
