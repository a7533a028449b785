"""Outside test data, turned into drafts of problems. A format is one reader, and a row here."""

import json
import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import read_text
from golfcheck.core.notation.json_parser import read_json
from golfcheck.reading.importers import arc, code_golf, exercism, kattis, pairs
from golfcheck.reading.importers.draft import Findings, Skipped, Source
from golfcheck.reading.importers.json_lines import read_lines
from golfcheck.reading.importers.tables import read_table

_FORMATS = (
    "ARC or Exercism .json, .jsonl, .csv, .tsv, folders of .in with .out or .ans, "
    "and code.golf's checkout or fixed tests"
)

_Reader = Callable[[Path], Findings]


def find_sources(path: Path, ignored: Collection[Path], header: bool | None) -> list[Source]:
    """What there is to read in a file, or anywhere in a folder but the `ignored` ones."""
    readers: dict[str, _Reader] = {
        ".json": _read_json_file,
        ".jsonl": read_lines,
        ".ndjson": read_lines,
        ".csv": partial(read_table, header=header),
        ".tsv": partial(read_table, header=header),
    }
    if not os.path.exists(path):
        raise GolfcheckError("there is no such file or folder", path)
    if code_golf.is_checkout(path):
        return code_golf.holes_in(path)
    if code_golf.is_file_of_a_hole(path):
        return [partial(code_golf.read_file, path)]
    if not path.is_dir():
        if path.suffix.lower() in pairs.SUFFIXES:
            raise GolfcheckError("name the folder that it is in", path)
        if path.suffix.lower() not in readers:
            raise GolfcheckError(f"its format is unknown; import reads {_FORMATS}", path)
        return [partial(readers[path.suffix.lower()], path)]
    return _sources_in_a_folder(path, list(_files_in(path, ignored)), readers)


def _sources_in_a_folder(
    top: Path, files: Sequence[Path], readers: Mapping[str, _Reader]
) -> list[Source]:
    """Pairs of .in and .out make a problem together. Each other file is read on its own."""
    homes: dict[Path, list[Path]] = {}  # the files of pairs, by the folder of their problem
    for file in files:
        if file.name == kattis.CONFIG and (file.parent / "data").is_dir():
            homes.setdefault(Path(os.path.abspath(file.parent)), [])
        elif file.suffix.lower() in pairs.SUFFIXES and not file.parent.name.endswith(".files"):
            homes.setdefault(pairs.home_of(file, top), []).append(file)
    packages = {home for home in homes if (home / kattis.CONFIG).is_file()}
    homes = {home: found for home, found in homes.items() if not _lies_in(home, packages)}
    sources: list[Source] = []
    for file in files:
        suffix = file.suffix.lower()
        is_setting = file.name in kattis.GROUP_CONFIGS and _lies_in(file, homes)
        # A Kattis package's statement, validators and submissions are not worth a line each.
        if suffix in pairs.SUFFIXES or is_setting or _lies_in(file, packages):
            continue
        sources.append(partial(readers.get(suffix, _read_other_file), file))
    return sources + [partial(pairs.read_pairs, home, found) for home, found in homes.items()]


def _lies_in(path: Path, folders: Collection[Path]) -> bool:
    return any(parent in folders for parent in Path(os.path.abspath(path)).parents)


def _files_in(top: Path, ignored: Collection[Path]) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise GolfcheckError(f"cannot list it: {error.strerror}", error.filename)

    for folder, inner, names in os.walk(top, onerror=refuse):
        shown = (name for name in inner if not name.startswith((".", "__")))
        inner[:] = sorted(name for name in shown if Path(folder, name).resolve() not in ignored)
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        # A link that leads nowhere is kept, so that reading it says so.
        yield from (file for file in files if file.is_file() or not file.exists())


def _read_json_file(path: Path) -> Findings:
    text = read_text(path).text
    # Checking the depth of a contest's grids takes longer than parsing them, and ARC's is fixed.
    with suppress(ValueError, RecursionError):
        if arc.is_task(data := json.loads(text)):
            return arc.read_task(path, data)
    data = read_json(text, str(path))
    if exercism.is_exercise(data):
        return exercism.read_exercise(path, data, text)
    return iter([Skipped(path, "it is neither an ARC task nor Exercism's canonical data")])


def _read_other_file(path: Path) -> Findings:
    if code_golf.is_file_of_a_hole(path):
        return code_golf.read_file(path)
    return iter([Skipped(path, "its format is unknown")])
