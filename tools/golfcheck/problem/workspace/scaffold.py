"""New workspaces and new problems."""

import re
from collections.abc import Mapping
from pathlib import Path

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import explained, read_bytes, write_atomically
from golfcheck.problem.workspace.layout import FOLDERS, Layout

_PACKAGE = Path(__file__).parents[2]
_KEEP_BYTES = {
    "golf/.gitattributes": b"# Every byte is scored, so git must not convert line ends.\n* -text\n",
    "golf/.editorconfig": b"[*]\ninsert_final_newline = false\ntrim_trailing_whitespace = false\n",
}

_CASE_FILE = """\
format: 1
title: "{name}"
# description: What to compute.
# par: 42

# With a function `solve` in reference/{name}.py, golfcheck tries generated inputs too.
# inputs:
#   n: {{int: 0..1000}}

# Write cases as "- {{args: [3], expect: 9}}", or run "golfcheck add {name} --from FILE".
cases:
"""


def create_workspace(root: Path, *, empty: bool) -> list[str]:
    """Make the three folders, with the bundled problems unless `empty`. Returns the files made."""
    files = dict(_KEEP_BYTES)
    if not empty:
        files |= _bundled_files()
    for folder in FOLDERS:
        with explained("create", root / folder):
            (root / folder).mkdir(parents=True, exist_ok=True)
    return _create_missing(root, files)


def _bundled_files() -> dict[str, bytes]:
    source = _PACKAGE / "bundled"
    if not source.is_dir():  # only a wheel carries a copy; a checkout has the repository's own
        source = _PACKAGE.parents[1]
    files = {}
    for path in sorted(path for folder in FOLDERS for path in (source / folder).rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            files[path.relative_to(source).as_posix()] = path.read_bytes()
    return files


def check_new_name(layout: Layout, name: str) -> None:
    if not re.fullmatch(r"[^\W_][\w-]{0,99}", name):
        raise GolfcheckError(f'"{name}" cannot name a problem; use letters, digits, _ and -')
    if name in layout.case_files:
        raise GolfcheckError("this problem exists already", layout.case_files[name])


def create_problem(layout: Layout, name: str) -> list[str]:
    """Make a problem's case file and first answer. Returns the files made.

    It gets no reference, since one that is not written yet would refuse every case.
    """
    check_new_name(layout, name)
    files = {f"cases/{name}.yaml": _CASE_FILE.format(name=name).encode()}
    if not layout.files(name, "golf"):
        files[f"golf/{name}/answer.py"] = b"lambda n:n"
    return _create_missing(layout.root, files)


def create_files(root: Path, files: Mapping[str, bytes]) -> list[str]:
    """Make all of them, or none if one is there with other content. Returns the files made."""
    for file, content in files.items():
        if (root / file).exists() and read_bytes(root / file, len(content), file) != content:
            raise GolfcheckError("it exists with other content, so nothing was made", file)
    return _create_missing(root, files)


def _create_missing(root: Path, files: Mapping[str, bytes]) -> list[str]:
    missing = [file for file in files if not (root / file).exists()]
    for file in missing:
        write_atomically(root / file, files[file])
    return missing
