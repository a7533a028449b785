"""What `add` and `run` print."""

from collections.abc import Iterator

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Printed, Raised, Stopped, Verdict
from golfcheck.judge.results import Addition, Observation, Walkthrough
from golfcheck.report.failures import (
    Row,
    aligned,
    describe,
    details,
    input_line,
    is_written,
    prose,
    shown,
    trace_rows,
    value_rows,
)
from golfcheck.report.phrases import convention_text, full_name
from golfcheck.report.screen import PLAIN, Screen
from golfcheck.report.visible import joined, plural, visible


def case_line(case: Case) -> str:
    """A case as `input -> result`."""
    given = input_line(case)
    return given if case.expected is UNSTATED else f"{given} -> {shown(case.expected)}"


def addition_text(addition: Addition, screen: Screen = PLAIN) -> str:
    def place(case: Case) -> str:
        return visible(f"{case.file}:{case.line}") if case.line else "the same call"

    lines = [f"Added at {place(case)}: {case_line(case)}" for case in addition.added]
    lines += [f"Skipped, already at {place(case)}: {case_line(case)}" for case in addition.repeats]
    lines = list(map(screen.paragraph, lines))
    if addition.broken:
        lines += [f"This breaks {plural(len(addition.broken), 'answer')}:"]
        lines += ["\n" + describe(result, screen) for result in addition.broken]
    elif addition.added:
        lines.append("No answer breaks.")
    return "\n".join(lines)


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
    rows: list[Row] = []
    if convention := convention_text(result):
        rows += prose("options", convention, screen)
    for note in result.notes:
        rows += prose("note", note, screen)
    if rows:
        lines.append(aligned(rows))
    return "\n\n".join([*blocks, "\n".join(lines)])


def _where(case: Case) -> str:
    place = f"{case.file}:{case.line}" if case.line else case.file
    return visible(joined(" ", place, case.name))


def _stream_rows(label: str, text: str, screen: Screen) -> Iterator[Row]:
    """Line by line, and cut as a long stderr is."""
    for place, (_, line) in enumerate(trace_rows(Printed("", stderr=text), screen)):
        yield "" if place else label, line


def observation_text(observation: Observation, screen: Screen = PLAIN) -> str:
    seen = observation.seen
    reference = observation.reference
    verdict = observation.verdict
    rows = list(details(seen, screen, "answer"))
    rows += _stream_rows("printed", observation.printed, screen)
    rows += _stream_rows("stderr", observation.stderr, screen)
    if reference is not UNSTATED:
        rows += value_rows("reference", reference, screen)
        if isinstance(reference, Raised | Stopped):
            rows += trace_rows(reference, screen)
    elif seen.case and not is_written(seen.case):
        rows = [("reference" if label == "expected" else label, text) for label, text in rows]
    for note in observation.notes:
        rows += prose("note", note, screen)
    if verdict:
        rows.append(
            ("verdict", screen.paint(verdict, "green" if verdict is Verdict.PASS else "red"))
        )
    return aligned(rows)
