"""A solution: a reference or a golfed answer."""

from dataclasses import dataclass, replace
from typing import Literal

from golfcheck.core.outcomes import encode
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.table import Language, version_of

Role = Literal["golf", "reference"]


@dataclass(frozen=True)
class Solution:
    """A reference or a golfed answer. `source` is what is counted."""

    file: str
    source: bytes
    language: Language
    role: Role = "golf"
    options: Options = Options()
    mutated: bool = False  # so that it is confined even if it was a reference
    fault: str | None = None  # why it cannot be judged, where that is known before it is run
    library: str | None = None  # what its heading says that it needs, as in `Haskell + hgl`

    def __post_init__(self) -> None:
        version = version_of(self.file, self.options.language)
        if version and self.language.is_python and not self.options.python:
            object.__setattr__(self, "options", replace(self.options, python=version))

    @property
    def is_answer(self) -> bool:
        return self.role == "golf"

    @property
    def is_trusted(self) -> bool:
        return self.role == "reference" and not self.mutated

    @property
    def as_it_runs(self) -> "Solution":
        """With its header and footer; and as an answer, if it is a reference that asks for that."""
        options = self.options
        before = [encode(options.header)] if options.header else []
        after = [encode(options.footer)] if options.footer else []
        role = "golf" if options.kind == "answer" else self.role
        return replace(self, source=b"\n".join([*before, self.source, *after]), role=role)
