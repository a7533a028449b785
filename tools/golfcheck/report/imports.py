"""What `import` prints."""

from golfcheck.problem.importing import Saved
from golfcheck.reading.importers.draft import Skipped
from golfcheck.report.visible import plural, visible


def import_line(outcome: Saved | Skipped) -> tuple[str, str, list[str]]:
    """The word that an outcome is counted under, what happened, and the guesses to check."""
    if isinstance(outcome, Skipped):
        return "skipped", visible(f"Skipped {outcome.what}: {outcome.why}"), []
    cases = plural(outcome.cases, "case")
    if not outcome.is_new:
        return "already here", visible(f"Kept {outcome.file}, which has the {cases} already"), []
    guesses = [f"{outcome.file}: {note}" for note in outcome.notes]
    return "imported", visible(f"Made {outcome.file} with {cases}"), guesses
