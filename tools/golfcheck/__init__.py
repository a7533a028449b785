"""golfcheck: a local judge for code golf. The names here are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from golfcheck.commands.api.challenges import Challenge, open_challenge
    from golfcheck.commands.api.workspace import Workspace, count, open_workspace
    from golfcheck.core.cases import Case
    from golfcheck.core.errors import GolfcheckError
    from golfcheck.core.outcomes import UNSTATED, AnyOf, Printed, Raised, Stopped, Verdict
    from golfcheck.core.settings import Settings
    from golfcheck.core.values import Opaque
    from golfcheck.judge.results import (
        Addition,
        Dispute,
        Failure,
        ProblemReport,
        Progress,
        Report,
        Result,
    )
    from golfcheck.rules.forms.options import Options
    from golfcheck.rules.languages.score import Count

__all__ = [
    "UNSTATED", "Addition", "AnyOf", "Case", "Challenge", "Count", "Dispute", "Failure",
    "GolfcheckError", "Opaque", "Options", "Printed", "ProblemReport", "Progress", "Raised",
    "Report", "Result", "Settings", "Stopped", "Verdict", "Workspace", "count", "open_challenge",
    "open_workspace",
]  # fmt: skip

_HOMES = {
    "commands.api.challenges": ("Challenge", "open_challenge"),
    "commands.api.workspace": ("Workspace", "count", "open_workspace"),
    "rules.forms.options": ("Options",),
    "judge.results": (
        "Addition",
        "Dispute",
        "Failure",
        "ProblemReport",
        "Progress",
        "Report",
        "Result",
    ),
    "rules.languages.score": ("Count",),
    "core.cases": ("Case",),
    "core.errors": ("GolfcheckError",),
    "core.outcomes": ("UNSTATED", "AnyOf", "Printed", "Raised", "Stopped", "Verdict"),
    "core.settings": ("Settings",),
    "core.values": ("Opaque",),
}


def __getattr__(name: str) -> Any:
    """Load on first use, since pytest imports this package in every project that has it."""
    for home, names in _HOMES.items():
        if name in names:
            if not home.startswith("core."):
                import_module("golfcheck.core.errors").refuse_windows()
            return getattr(import_module(f"golfcheck.{home}"), name)
    raise AttributeError(f"module 'golfcheck' has no attribute {name!r}")
