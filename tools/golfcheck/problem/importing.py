"""Writing a draft into a workspace, where nothing is ever replaced."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from golfcheck.core.cases import STREAMS, Case
from golfcheck.core.errors import GolfcheckError, plural
from golfcheck.core.files import MAX_CASE_FILE, locked, read_bytes, write_atomically
from golfcheck.core.notation.flow import flow
from golfcheck.core.notation.literals import literal
from golfcheck.problem.casefile.reader import FORMAT, read_problem
from golfcheck.problem.casefile.writer import case_lines
from golfcheck.problem.workspace.layout import Layout
from golfcheck.reading.cases import case_fields, in_form
from golfcheck.reading.importers.draft import Draft, Skipped, Source, problem_name

# Past any of these, in cases or in characters, YAML is no longer pleasant to read.
_MOST_CASES = 200
_LONGEST_CASE = 1500
_MOST_IN_ALL = 40_000

_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True)
class Saved:
    """A problem that is now in the workspace, or was there already."""

    file: str
    cases: int
    is_new: bool
    notes: Sequence[str] = ()


Imported = Saved | Skipped | GolfcheckError


def import_source(layout: Layout, source: Source) -> Iterator[Imported]:
    """Save all that the source holds. An error is given back, so that it stops nothing else."""
    try:
        findings = list(source())
    except GolfcheckError as error:
        yield error
        return
    for finding in findings:
        if isinstance(finding, Skipped):
            yield finding
        elif not finding.cases:
            yield Skipped(finding.origin, "it has no cases")
        else:
            try:
                yield _save(layout, finding)
            except GolfcheckError as error:
                yield error


def _save(layout: Layout, draft: Draft) -> Saved:
    """Make the draft a problem. One that has its name must hold its cases, and stays as it is."""
    name = problem_name(draft.name)
    folder = layout.root / "cases"
    file = layout.case_files.get(name, f"cases/{name}.yaml")
    path = layout.root / file
    inline, chunks = _divided(draft)
    includes = _placed(folder, name, chunks)
    if not os.path.lexists(path):
        try:  # nothing is saved that could not be opened
            read_problem(layout.root, file, _case_file(draft, inline, includes=()))
        except GolfcheckError as error:
            causes = "; ".join([error.message, *draft.notes[:1]])
            raise GolfcheckError(causes, draft.origin) from None
    files = {folder / include: data for include, data in includes.items()}
    # The case file comes last, so that an interrupted import leaves no half of a problem.
    files[path] = _case_file(draft, inline, list(includes)).encode()
    with locked(folder):
        if not os.path.lexists(path):
            for target, data in files.items():
                write_atomically(target, data)
            return Saved(file, len(draft.cases), is_new=True, notes=draft.notes)
    if not all(_holds(target, data) for target, data in files.items()):
        _check_it_has_the_cases(layout, file, draft)
    return Saved(file, len(draft.cases), is_new=False)


def _divided(draft: Draft) -> tuple[Sequence[Case], list[bytes]]:
    """The cases for the YAML, and the content of files to include with the others."""
    lines = [_json_line(case, draft.is_json) for case in draft.cases]
    sizes = list(map(len, lines))
    longest = max(sizes)
    if len(sizes) <= _MOST_CASES and longest <= _LONGEST_CASE and sum(sizes) <= _MOST_IN_ALL:
        return draft.cases, []
    if longest > MAX_CASE_FILE:
        name = draft.cases[sizes.index(longest)].name
        raise GolfcheckError(f'the case "{name}" is over the limit of 64 MiB', draft.origin)
    inline = [case for case, line in zip(draft.cases, lines, strict=True) if not line]
    return inline, list(_chunks(lines))


def _json_line(case: Case, is_json: bool) -> str:
    """The case as a line, or nothing if JSON cannot hold it, as with a set or a huge integer."""
    fields = case_fields(case)
    with suppress(TypeError, ValueError):
        line = _as_json(fields)
        if is_json or json.loads(line) == fields:
            return line + "\n"
    return ""


def _chunks(lines: Sequence[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for line in lines:
        if len(chunk) + len(line) > MAX_CASE_FILE:
            yield bytes(chunk)
            chunk.clear()
        chunk += line.encode()
    if chunk:
        yield bytes(chunk)


def _placed(folder: Path, name: str, chunks: Sequence[bytes]) -> dict[str, bytes]:
    """Each chunk by a file name that is free, or whose file is that chunk already."""
    placed = {}
    names = chain([f"{name}.jsonl"], (f"{name}.{number}.jsonl" for number in count(2)))
    for chunk in chunks:
        for file in names:
            if not os.path.lexists(folder / file) or _holds(folder / file, chunk):
                placed[file] = chunk
                break
    return placed


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and read_bytes(path, len(data)) == data


def _case_file(draft: Draft, cases: Sequence[Case], includes: Sequence[str]) -> str:
    lines = [f"format: {FORMAT}"]
    for key, value in draft.head.items():
        if key == "languages":
            lines.append(f"{key}:")
            lines += [f"  {flow(name)}: {flow(options)}" for name, options in value.items()]
        else:
            lines.append(f"{key}: {flow(value)}")
    if not set(draft.parameters).issubset(STREAMS):  # which would be taken for the streams
        lines.append("inputs:")
        lines += [f"  {flow(name)}:" for name in draft.parameters]
    if includes:
        lines.append(f"include: {flow(list(includes))}")
    if cases:
        lines.append("cases:")
        lines += [f"  {line}" for case in cases for line in case_lines(case)]
    return "\n".join(lines) + "\n"


def _check_it_has_the_cases(layout: Layout, file: str, draft: Draft) -> None:
    def content(case: Case) -> str:
        unnamed = Case(case.input, case.form, case.expected)
        return _json_line(unnamed, draft.is_json) or literal(case_fields(unnamed))

    problem = read_problem(layout.root, file)
    known = set(map(content, problem.written_cases))
    missing = sum(content(in_form(case, problem.form)) not in known for case in draft.cases)
    if missing:
        raise GolfcheckError(
            f"it exists, and lacks {missing:,} of the {plural(len(draft.cases), 'case')} in "
            f"{draft.origin}, so it is left as it is; remove it to import afresh, or use --name",
            file,
        )
