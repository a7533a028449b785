"""Folders of NAME.in with NAME.out or NAME.ans, as oj and Kattis keep them."""

import codecs
import os
import re
from collections.abc import Sequence
from pathlib import Path

from golfcheck.core.cases import Case, Form
from golfcheck.core.files import MAX_CASE_FILE, MAX_OUTPUT, decode_text, read_bytes
from golfcheck.core.outcomes import Printed, decode
from golfcheck.reading.importers import kattis
from golfcheck.reading.importers.draft import Draft, Findings, Skipped

SUFFIXES = (".in", ".ans", ".out")
_MOST_DIGITS = 20  # of a number in a file's name, for it to be put in order
_GROUPS = ("sample", "secret")
_FOR_VALIDATORS = re.compile(r"(in)?valid_(input|output)s?")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)

Remarks = dict[str, list[Path]]  # what to say, and of which files


def home_of(file: Path, top: Path) -> Path:
    """The folder of the problem that a test file, found in `top`, belongs to."""
    folder = Path(os.path.abspath(file.parent))
    for data in (folder, *folder.parents):
        if data.name == "data" and (data.parent / kattis.CONFIG).is_file():
            return data.parent
    levels = len(file.relative_to(top).parts)
    for group in reversed([folder, *folder.parents][:levels]):
        if group.name in _GROUPS or _FOR_VALIDATORS.fullmatch(group.name):  # Kattis
            return _above(group.parent, "data")
    return _above(folder, "test")  # oj


def _above(folder: Path, name: str) -> Path:
    """The folder's parent if it has this name, and else itself."""
    if folder.name == name:
        return folder.parent
    return folder


def read_pairs(home: Path, files: Sequence[Path]) -> Findings:
    """One problem, with a case for each pair."""
    package = kattis.Package(home)
    if why := package.why_unusable:
        yield Skipped(home, why)
        return
    tests: dict[Path, dict[str, Path]] = {}
    for file in sorted(files, key=_in_natural_order):
        test = Path(os.path.abspath(file)).with_suffix("")
        tests.setdefault(test, {})[file.suffix.lower()] = file
    cases: dict[Path, Case] = {}
    remarks: Remarks = {}
    for test, found in tests.items():
        case = _read_test(test, found, package, remarks)
        if isinstance(case, Skipped):
            yield case
        else:
            cases[test] = case
    # Tests that were copied without problem.yaml may still have the settings of their groups.
    head, notes = package.rules(list(cases))
    if not (home / kattis.CONFIG).is_file() and head == package.rules([])[0]:
        head = {}
    for remark, (first, *others) in remarks.items():
        more = f" and {len(others):,} more" if others else ""
        notes.append(f"{first}{more}: {remark}")
    yield Draft(home.name, home, list(cases.values()), head, notes=notes, is_json=True)


def _read_test(
    test: Path, found: dict[str, Path], package: kattis.Package, remarks: Remarks
) -> Case | Skipped:
    given = found.get(".in")
    wanted = found.get(".ans") or found.get(".out")
    name = test.relative_to(package.home).as_posix()
    if any(map(_FOR_VALIDATORS.fullmatch, name.split("/")[:-1])):
        return Skipped(given or wanted or test, "it tests a validator, not a solution")
    if given is None:
        return Skipped(wanted or test, f"there is no {test.name}.in")
    if wanted is None:
        return Skipped(given, f"there is no {test.name}.out or {test.name}.ans")
    if os.path.isdir(f"{test}.files"):
        return Skipped(given, f"its program reads the files in {test.name}.files")
    stdin = read_bytes(given, MAX_CASE_FILE)
    if len(stdin) > MAX_CASE_FILE:
        return Skipped(given, "it is over the limit of 64 MiB")
    stdout = read_bytes(wanted, MAX_OUTPUT)
    if len(stdout) > MAX_OUTPUT:
        return Skipped(wanted, "it is over the limit of 16 MiB of output")
    # Where Kattis has both, the judge's is .ans, and .out is for show.
    if len(found) == len(SUFFIXES) and not package.config:
        remarks.setdefault("it is left out, as there is an .ans too", []).append(found[".out"])
    text = _text(given, stdin, remarks)
    printed = Printed(_text(wanted, stdout, remarks))
    remark = "its carriage returns are kept; if they are no part of the test, save it with LF"
    if "\r" in text:
        remarks.setdefault(remark, []).append(given)
    elif "\r" in printed.text and "\n" not in printed.text:
        remarks.setdefault(remark, []).append(wanted)
    name = re.sub("^(data|test)/", "", name)
    if argv := package.argv(test):
        return Case((text, argv), Form.BOTH, printed, name)
    return Case((text,), Form.STDIN, printed, name)


def _text(path: Path, data: bytes, remarks: Remarks) -> str:
    """A file's bytes, unless a byte order mark shows that an editor chose them for its text."""
    if data.startswith(_MARKS):
        remarks.setdefault("it has a byte order mark, and is read as text", []).append(path)
        return decode_text(data, str(path)).text
    if b"\0" in data:
        remark = "its zero bytes are kept; if it is text in UTF-16, save it as UTF-8"
        remarks.setdefault(remark, []).append(path)
    return decode(data)


def _in_natural_order(file: Path) -> list[str]:
    return [part.zfill(_MOST_DIGITS) for part in re.split("([0-9]+)", str(file))]
