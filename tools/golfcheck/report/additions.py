"""What `add` and `run` print."""

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import UNSTATED, Raised, Stopped, Verdict
from golfcheck.judge.results import Addition, Observation
from golfcheck.report.failures import (
    aligned,
    describe,
    details,
    input_line,
    prose,
    shown,
    trace_rows,
    value_rows,
)
from golfcheck.report.screen import PLAIN, Screen
from golfcheck.report.visible import plural, visible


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


def observation_text(observation: Observation, screen: Screen = PLAIN) -> str:
    seen, reference, verdict = observation.seen, observation.reference, observation.verdict
    rows = list(details(seen, screen, "answer"))
    if reference is not UNSTATED:
        rows += value_rows("reference", reference, screen)
        rows += trace_rows(reference, screen) if isinstance(reference, Raised | Stopped) else []
    elif seen.case and seen.case.line is None:
        rows = [("reference" if label == "expected" else label, text) for label, text in rows]
    for note in observation.notes:
        rows += prose("note", note, screen)
    if verdict:
        rows.append(
            ("verdict", screen.paint(verdict, "green" if verdict is Verdict.PASS else "red"))
        )
    return aligned(rows)
