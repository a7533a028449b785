"""`verify` for a terminal, in Markdown, and in one line for each save that `--watch` sees."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence

from golfcheck.core.errors import plural
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.results import ProblemReport, Report, Result
from golfcheck.report.failures import describe, describe_dispute
from golfcheck.report.phrases import (
    alarm_colour,
    claim,
    convention_text,
    full_name,
    language_title,
    verdict_text,
)
from golfcheck.report.readings import reading_text
from golfcheck.report.screen import PLAIN, Screen
from golfcheck.report.table import (
    Group,
    cells_of_a_run,
    groups_of,
    legend,
    table_markdown,
    table_text,
)
from golfcheck.report.visible import fenced, first_of, joined, markdown_text, visible

_STATES = ("solved", "failing", "disputed", "unanswered")
_MOST_ALIKE = 3  # notes of one kind that get a line each


def opening(problem: ProblemReport, screen: Screen = PLAIN) -> list[str]:
    """What `verify` shows as soon as a problem is judged: how it was read, and what went wrong."""
    blocks = []
    if problem.reading:
        blocks.append(reading_text(problem.reading, problem.read, screen))
    return blocks + failure_blocks(problem, screen)


def failure_blocks(problem: ProblemReport, screen: Screen = PLAIN) -> list[str]:
    """The account of each failure, of each doubt, and of a dispute."""
    blocks = [describe(result, screen) for result in problem.results if not result.ok]
    if problem.dispute:
        blocks.append(describe_dispute(problem, screen))
    return blocks


def notes(results: Iterable[Result]) -> list[str]:
    """The notes on results that are in order. The others' are in their failure blocks."""
    in_order = [result for result in results if result.ok and not result.options.verdict]
    lines = []
    not_run = dict.fromkeys(language_title(r.language) for r in in_order if _was_not_run(r))
    if len(not_run) > _MOST_ALIKE:
        lines.append(f"these cannot run here: {', '.join(not_run)}; verify one alone to see why")
        in_order = [result for result in in_order if not _was_not_run(result)]
    files_by_note: dict[str, list[str]] = {}
    for result in in_order:
        for note in result.notes:
            files_by_note.setdefault(note, []).append(result.file)
    for note, files in files_by_note.items():
        if len(files) > _MOST_ALIKE:
            files = [first_of(files)]
        lines += [f"{file}: {note}" for file in dict.fromkeys(files)]
    return lines


def _was_not_run(result: Result) -> bool:
    return result.verdict is Verdict.UNVERIFIED and result.kind is None and not result.failure


def summary(report: Report, screen: Screen = PLAIN) -> str:
    """The end of `verify` on a terminal, where the failures have been shown as they came."""
    groups = _groups(report)
    table = table_text(groups, screen, cells_of_a_run)
    remarks = [screen.paragraph(f"note: {visible(note)}") for note in notes(report.results)]
    asides = screen.paragraph(_asides(report, groups), "dim", indent=0)
    last_line = screen.paragraph(totals(report.problems), "green" if report.ok else "red")
    return joined("\n\n", table, "\n".join(remarks), joined("\n", asides, last_line))


def markdown(report: Report) -> str:
    """All of `verify`."""
    groups = _groups(report)
    parts = [fenced(reading_text(p.reading, p.read)) for p in report.problems if p.reading]
    parts.append(table_markdown(groups, cells_of_a_run))
    parts.append(markdown_text(_asides(report, groups)))
    parts.append("\n".join(f"- {markdown_text(note)}" for note in notes(report.results)))
    for problem in report.problems:
        parts += map(fenced, failure_blocks(problem))
    parts.append(totals(report.problems))
    return joined("\n\n", *parts)


def _groups(report: Report) -> list[Group]:
    return [group for problem in report.problems for group in groups_of(problem, problem.answers)]


def _asides(report: Report, groups: Sequence[Group]) -> str:
    """The one quiet line. A reference's count of inputs would say nothing: its search ends when
    the last answer's does."""
    references = [result for result in report.results if result.role == "reference"]
    answers = [result for result in report.results if result.is_answer]
    return joined(" ", _passing(references), _cached(answers or references), legend(groups))


def _passing(references: Sequence[Result]) -> str:
    passing = sum(not alarm_colour(reference) for reference in references)
    if not passing:
        return ""
    if len(references) == 1:
        return "The reference passes."
    if passing == 1:
        return "1 reference passes."
    return f"{passing:,} references pass."


def _cached(results: Sequence[Result]) -> str:
    cached = sum(result.cached for result in results)
    if not cached:
        return ""
    if cached == len(results):
        return "All verdicts were cached."
    return f"{cached:,} of {len(results):,} verdicts were cached."


def totals(problems: Sequence[ProblemReport]) -> str:
    """One line for the end of a run. The size is that of each problem's best verified answer."""
    states: Counter[str] = Counter(problem.state for problem in problems)
    counts = [f"{states[state]:,} {state}" for state in _STATES if states[state]]
    parts = [joined(": ", plural(len(problems), "problem"), ", ".join(counts))]
    size = sum(problem.best.bytes for problem in problems if problem.best)
    if size:
        parts.append(plural(size, "byte"))
    doubted = sum(r.verdict is Verdict.DOUBTED for problem in problems for r in problem.results)
    if doubted:
        parts.append(f"{doubted:,} doubted")
    return "; ".join(parts)


def watch_line(
    problem: ProblemReport,
    result: Result,
    last_pass: int | None,
    best_rival: int | None,
    screen: Screen,
) -> str:
    """The verdict, and the size against the file's last pass and against the best other answer."""
    parts = [verdict_text(problem, result)]
    if result.is_answer:
        parts.append(plural(result.bytes, "byte"))
    if last_pass is not None and last_pass != result.bytes:
        parts.append(_since_the_last_pass(result, last_pass))
    if result.competes and best_rival is not None:
        parts.append(_lead(best_rival - result.bytes))
    basis = joined("; ", claim(result, briefly=True), convention_text(result))
    line = f"{time.strftime('%X')} {full_name(result)}: {', '.join(parts)} [{basis}]"
    tint = "green" if result.competes else alarm_colour(result)
    return screen.paragraph(visible(line), tint)


def _since_the_last_pass(result: Result, last_pass: int) -> str:
    if result.bytes < last_pass:
        change = f"{last_pass - result.bytes:,} won"
    else:
        change = f"{result.bytes - last_pass:,} lost"
    if result.competes:
        return change
    if result.provisional:
        return f"{change} if it stands"
    return f"{change} if it passed"


def _lead(lead: int) -> str:
    if lead > 0:
        return f"{lead:,} ahead of the next"
    if lead < 0:
        return f"{-lead:,} behind the best"
    return "level with the best"
