"""What `add`, `audit` and `run` print."""

from typing import TYPE_CHECKING

from golfcheck.core.cases import Case
from golfcheck.core.errors import plural
from golfcheck.core.outcomes import UNSTATED, Raised, Stopped, Verdict
from golfcheck.judge.results import Addition, Observation, Walkthrough
from golfcheck.report.excerpts import input_line, shown
from golfcheck.report.failures import (
    aligned,
    describe,
    details,
    prose,
    remarks,
    stream_rows,
    trace_rows,
    value_rows,
)
from golfcheck.report.phrases import full_name
from golfcheck.report.screen import PLAIN, Screen
from golfcheck.report.visible import joined, visible

if TYPE_CHECKING:
    from golfcheck.judge.audit.survey import Audit

_LISTED = 3  # wrong mutants under each case that an audit proposes


def _case_line(case: Case) -> str:
    if case.expected is UNSTATED:
        return input_line(case)
    return f"{input_line(case)} -> {shown(case.expected)}"


def addition_text(addition: Addition, screen: Screen = PLAIN) -> str:
    lines = []
    for what, cases in (("Added", addition.added), ("Skipped, already", addition.repeats)):
        for case in cases:
            place = visible(f"{case.file}:{case.line}") if case.line else "the same call"
            lines.append(screen.paragraph(f"{what} at {place}: {_case_line(case)}"))
    if addition.broken:
        lines.append(f"This breaks {plural(len(addition.broken), 'answer')}:")
        lines += ["\n" + describe(result, screen) for result in addition.broken]
    elif addition.added:
        lines.append("No answer breaks.")
    return "\n".join(lines)


def audit_text(audit: "Audit", screen: Screen = PLAIN) -> str:
    wrong = len(audit.survivors)
    harmless = audit.mutants - audit.stopped - wrong
    lines = [
        f"{visible(audit.problem or 'the reference')}: {plural(audit.mutants, 'mutant')}. "
        f"{audit.stopped:,} fail the {plural(audit.written, 'written case')}, "
        f"{harmless:,} made no difference on the inputs tried, and {wrong:,} passed but are wrong."
    ]
    if audit.proposed:
        lines += ["", f"{plural(len(audit.proposed), 'more case')} would stop them all:"]
    for case in audit.proposed:
        stopped = [survivor for survivor in audit.survivors if survivor.case is case]
        lines.append(f"  {_case_line(case)}")
        for survivor in stopped[:_LISTED]:
            lines.append(visible(f"      {survivor.file}:{survivor.change}"))
        if len(stopped) > _LISTED:
            lines.append(f"      and {len(stopped) - _LISTED:,} more")
    lines += [f"note: {visible(note)}" for note in audit.notes]
    return "\n".join(_hanging(line, screen) for line in lines)


def _hanging(line: str, screen: Screen) -> str:
    """A line that is too long goes on a little further in than it began."""
    indent = len(line) - len(line.lstrip())
    return screen.paragraph(line, indent=indent + 2)


def walkthrough_text(walkthrough: Walkthrough, screen: Screen = PLAIN) -> str:
    result = walkthrough.result
    observations = walkthrough.observations
    if not observations:
        return describe(result, screen)
    blocks = []
    for observation in observations:
        assert observation.seen.case
        title = screen.paragraph(_where(observation.seen.case))
        blocks.append(f"{title}\n{observation_text(observation, screen)}")
    summary = f"{full_name(result)}: {result.verdict}"
    if not result.is_sampled:
        right = sum(observation.verdict is Verdict.PASS for observation in observations)
        summary += f", with {right:,} of {plural(len(observations), 'written case')} right"
    lines = [screen.paragraph(visible(summary), "green" if walkthrough.ok else "red")]
    if rows := list(remarks(result, screen)):
        lines.append(aligned(rows))
    return "\n\n".join([*blocks, "\n".join(lines)])


def _where(case: Case) -> str:
    place = f"{case.file}:{case.line}" if case.line else case.file
    return visible(joined(" ", place, case.name))


def observation_text(observation: Observation, screen: Screen = PLAIN) -> str:
    seen = observation.seen
    reference = observation.reference
    verdict = observation.verdict
    rows = list(details(seen, screen, "answer"))
    rows += stream_rows("printed", observation.printed, screen)
    rows += stream_rows("stderr", observation.stderr, screen)
    if reference is not UNSTATED:
        rows += value_rows("reference", reference, screen)
        if isinstance(reference, Raised | Stopped):
            rows += trace_rows(reference, screen)
    elif seen.case and not seen.case.is_written:
        rows = [("reference" if label == "expected" else label, text) for label, text in rows]
    for note in observation.notes:
        rows += prose("note", note, screen)
    if verdict:
        tint = "green" if verdict is Verdict.PASS else "red"
        rows.append(("verdict", screen.paint(verdict, tint)))
    return aligned(rows)
