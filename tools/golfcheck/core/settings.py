"""How thoroughly, and with what means, a run judges."""

import os
from dataclasses import dataclass, replace
from typing import Literal

from golfcheck.core.errors import GolfcheckError


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The flags of `golfcheck verify`, as one value."""

    inputs: int | None = None  # generated inputs; None leaves that to the time budget
    exhaustive: bool = False
    seed: int = 0
    cold: bool = False
    jobs: int | None = None
    cache: bool = True
    pythons: tuple[str, ...] = ()
    sandbox: Literal["auto", "require", "off"] = "auto"

    def __post_init__(self) -> None:
        numbers = [self.seed]
        numbers += [number for number in (self.inputs, self.jobs) if number is not None]
        if not all(hasattr(number, "__index__") for number in numbers):
            raise GolfcheckError("inputs, seed and jobs must be whole numbers")
        if isinstance(self.pythons, str) or not all(isinstance(v, str) for v in self.pythons):
            raise GolfcheckError('pythons must hold texts, as in ("3.10",)')
        if self.exhaustive and self.inputs is not None:
            raise GolfcheckError("--exhaustive tries every input, so it cannot go with --inputs")
        if (self.inputs or 0) < 0 or (self.jobs is not None and self.jobs < 1):
            raise GolfcheckError("inputs must be 0 or more, and jobs 1 or more")
        if self.sandbox not in ("auto", "require", "off"):
            raise GolfcheckError('sandbox must be "auto", "require" or "off"')

    @property
    def cores(self) -> int:
        """How many answers may run at once."""
        if self.jobs:
            return self.jobs
        if hasattr(os, "sched_getaffinity"):  # which macOS lacks
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1


def without_a_search(settings: Settings) -> Settings:
    """The same, but only the written cases are run."""
    return replace(settings, inputs=0, exhaustive=False)
