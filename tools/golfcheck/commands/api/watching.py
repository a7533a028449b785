"""What `verify --watch` looks at, to see what has changed."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import Stamp, stamp_of
from golfcheck.problem.casefile.reader import included_files, read_fields
from golfcheck.problem.workspace.layout import FOLDERS, Layout
from golfcheck.problem.workspace.targets import post_and_number, select
from golfcheck.rules.forms.options import Options


@dataclass(frozen=True)
class Files:
    """One problem's files at one moment: what all its verdicts rest on, and its answers."""

    basis: Mapping[str, Stamp]
    answers: Mapping[str, bytes]


class Watched:
    """The files that some targets stand for."""

    def __init__(self, layout: Layout, targets: Sequence[str]) -> None:
        self.layout = layout
        self.root = layout.root
        self.targets = targets

    def look(self) -> dict[str, Files]:
        """Each problem's files as they are now."""
        layout = self.layout.afresh()
        files = {}
        for selection in select(layout, self.targets, Options()):
            name = selection.problem
            case_file = layout.case_file(name)
            includes = _includes(self.root, case_file, stamp_of(self.root, case_file))
            basis = [*layout.basis(name), *includes, *layout.files(name, "reference")]
            stamps = {file: stamp_of(self.root, file) for file in basis}
            files[name] = Files(stamps, {a.file: a.source for a in selection.answers})
        return files

    def folders(self, problems: Iterable[Files]) -> set[str]:
        """Where a change may show. The rest of a workspace, such as .git, is left out."""
        files = {file for problem in problems for file in (*problem.basis, *problem.answers)}
        folders = {os.path.dirname(self.path(file)) for file in files}
        for top in (self.root / name for name in FOLDERS):
            folders |= {str(top), *map(str, top.glob("*/"))}
        return set(filter(os.path.isdir, folders))

    def path(self, file: str) -> str:
        """A file from outside the workspace keeps the name that it was given."""
        post, _ = post_and_number(self.root, file)
        is_named = file in self.targets or post in self.targets
        if is_named and not os.path.exists(os.path.join(self.root, post)):
            return os.path.abspath(file)
        return os.path.join(self.root, file)


@lru_cache(maxsize=4096)
def _includes(root: Path, case_file: str, _: Stamp) -> list[str]:
    """The files that a case file includes, without reading their cases."""
    with suppress(GolfcheckError):  # judging the problem will say what is wrong
        fields, quoted = read_fields(root, case_file)
        return [*included_files(fields, case_file), *quoted]
    return []
