"""Verdicts from earlier runs, kept under a key of all that could change them.

A verdict that may rest on a file that is not known is not kept: see unknown_reads.py.

The cache is in the user's cache folder, and never in the workspace: a stranger's pull request could
bring a forged one along.
"""

import os
import pickle
import sys
import time
from _blake2 import blake2b  # as hashlib has it, without the 3 MiB of OpenSSL that that loads
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from golfcheck.core.cases import Case, Hooks
from golfcheck.core.files import MIB, Stamp, stamp_of
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.results import ProblemReport, Result
from golfcheck.judge.scheduling.unknown_reads import may_read_unknown_files
from golfcheck.problem.solution import Solution
from golfcheck.rules.languages.table import Language
from golfcheck.run.drivers import find_toolchain
from golfcheck.run.interpreters import PYTHON_2
from golfcheck.run.sandbox import is_system_software
from golfcheck.run.toolchains import Missing

_NAME_LENGTH = 24  # hex digits, of a folder or a file
_KEY_LENGTH = 64
_SPARE_ENTRIES = 32  # for versions of an answer that the user may go back to
_ENTRIES_OF_HISTORY = 20_000
_NO_PART_IN_VERDICTS = {"__pycache__", "bundled", "cli", "report", "shorten"}
_NO_PART_IN_A_TOOL = {"__pycache__", ".git", "doc"}
# These depend on the machine's load, or on what is installed, more than on the key.
_UNSTABLE = (Verdict.TIMEOUT, Verdict.OUTPUT_LIMIT, Verdict.UNVERIFIED)
# Nanoseconds within which a file can change twice and keep its times. A file system whose clock is
# coarse gives times that are whole hundredths of a second.
_FINE_TICK = 50_000_000
_COARSE_TICK = 2_500_000_000
_HUNDREDTH = 10_000_000

Tool = tuple[Language, str | None]  # what `find_toolchain` is asked


class Ran(NamedTuple):
    """Some results, and all the solutions that ran for them."""

    results: list[Result]
    solutions: Sequence[Solution]


class _KnownFile(NamedTuple):
    stamp: Stamp | None  # None if it was too new to be trusted
    digest: str


class _Entry(NamedTuple):
    results: list[Result]
    fingerprints: dict[Tool, str]


class _ToolState(NamedTuple):
    fingerprint: str
    changed_at: int = 0


@dataclass
class Record:
    """All that is remembered of one problem."""

    files: dict[str, _KnownFile] = field(default_factory=dict)
    header: ProblemReport | None = None
    verdicts: dict[str, _Entry] = field(default_factory=dict)  # the oldest first
    last_failures: dict[str, Case] = field(default_factory=dict)
    loaded_at: int = field(default_factory=time.time_ns)  # the problem's files are read after this
    # By file, the digest and size of its last two versions that passed.
    sizes: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    file: str = ""  # where it is kept, if it is
    is_of_history: bool = False  # versions from git are kept apart, and crowd nothing out
    most_in_use: int = 0  # so that a look at one answer does not push out those of a contest
    is_changed: bool = False

    def size_before(self, file: str, digest: str) -> int | None:
        """The size of the last other version of the file that passed."""
        for other, size in self.sizes.get(file, ()):
            if other != digest:
                return size
        return None

    def note_size(self, file: str, digest: str, size: int) -> None:
        latest = self.sizes.get(file, [])[:1]
        if latest != [(digest, size)]:
            self.sizes[file] = [(digest, size), *latest]
            self.is_changed = True


def key_of(*parts: object) -> str:
    return blake2b(repr(parts).encode(errors="backslashreplace")).hexdigest()[:_KEY_LENGTH]


def will_last(result: Result) -> bool:
    return result.verdict not in _UNSTABLE and not result.disturbed


class Cache:
    """One workspace's records. Any trouble with the cache only means judging again."""

    def __init__(self, root: Path, *, is_sandboxed: bool) -> None:
        self.root = root
        self._is_sandboxed = is_sandboxed
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        self.folder = os.path.join(home, "golfcheck", key_of(str(root))[:_NAME_LENGTH])
        self._state_of = cache(_state_of)

    def load(self, problem: object, *, is_of_history: bool) -> Record:
        """The problem's record, less its verdicts if a file that they rest on has changed."""
        path = os.path.join(self.folder, key_of(problem, is_of_history)[:_NAME_LENGTH])
        empty = Record(file=path, is_of_history=is_of_history)
        try:
            with open(path, "rb") as file:
                checksum = file.read(blake2b.MAX_DIGEST_SIZE)
                data = file.read()
        except OSError:
            return empty
        if checksum != _checksum(data):  # damaged, or from another golfcheck
            return empty
        record: Record = replace(pickle.loads(data), loaded_at=time.time_ns(), file=path)
        if all(self._digest(name, known) == known.digest for name, known in record.files.items()):
            return record
        return replace(empty, last_failures=record.last_failures, sizes=record.sizes)

    def results(self, record: Record, keys: Iterable[str]) -> dict[str, list[Result]]:
        """By key, those that it has and whose tools have not changed."""
        found = {}
        for key in keys:
            entry = record.verdicts.get(key)
            if entry and self._has_the_same_tools(entry):
                found[key] = [replace(result, cached=True) for result in entry.results]
        return found

    def _has_the_same_tools(self, entry: _Entry) -> bool:
        then = entry.fingerprints
        return all(self._state_of(*tool).fingerprint == then[tool] for tool in then)

    def remember(
        self,
        record: Record,
        verdicts: Mapping[str, Ran],
        files: Iterable[str],
        hooks: Hooks,
        in_use: int,
    ) -> None:
        """`files` are the problem's, and `in_use` is how many keys a run asks for."""
        record.files = {file: self._as_it_is(file, record.files.get(file)) for file in files}
        changes = [stamp_of(self.root, file).changed_at for file in record.files]
        was_edited = max(changes, default=0) >= record.loaded_at
        everyone = [result for results, _ in verdicts.values() for result in results]
        if was_edited or any(map(_is_an_unlucky_reference, everyone)):
            record.file = ""  # its new digests must not vouch for its old verdicts
            return
        for key, (results, solutions) in verdicts.items():
            record.verdicts.pop(key, None)
            if not may_read_unknown_files(solutions, hooks, self._is_sandboxed):
                self._add_if_it_will_last(record, key, results, solutions)
        for result in everyone:
            if result.failure and result.failure.case:
                case = result.failure.case
                record.last_failures[result.file] = Case(case.input, case.form)
        record.most_in_use = max(record.most_in_use, in_use)
        room = 2 * record.most_in_use + _SPARE_ENTRIES
        if record.is_of_history:
            room = _ENTRIES_OF_HISTORY
        record.verdicts = dict(list(record.verdicts.items())[-room:])
        record.is_changed = True

    def save(self, record: Record) -> None:
        if not (record.file and record.is_changed):
            return
        data = pickle.dumps(replace(record, is_changed=False))
        draft = f"{record.file}.{os.getpid()}"
        with suppress(OSError):
            os.makedirs(self.folder, 0o700, exist_ok=True)
            Path(draft).write_bytes(_checksum(data) + data)
            os.replace(draft, record.file)

    def _add_if_it_will_last(
        self, record: Record, key: str, results: list[Result], solutions: Sequence[Solution]
    ) -> None:
        if not all(map(will_last, results)):
            return
        tools = {(solution.language, solution.options.python) for solution in solutions}
        if any(result.failure or result.options.python == PYTHON_2 for result in results):
            # Whether Python 2 is installed may have decided the verdict, or its hint.
            tools |= {(language, PYTHON_2) for language, _ in tools if language.is_python}
        states = {tool: self._state_of(*tool) for tool in tools}
        if all(state.changed_at < record.loaded_at for state in states.values()):
            fingerprints = {tool: state.fingerprint for tool, state in states.items()}
            record.verdicts[key] = _Entry(results, fingerprints)

    def _as_it_is(self, file: str, known: _KnownFile | None) -> _KnownFile:
        stamp = stamp_of(self.root, file)
        if not _is_settled(stamp):
            return _KnownFile(None, self._digest(file, known))
        return _KnownFile(stamp, self._digest(file, known))

    def _digest(self, file: str, known: _KnownFile | None) -> str:
        """As git does, trust an unchanged stamp, since a contest's cases are slow to read."""
        if known and known.stamp == stamp_of(self.root, file):
            return known.digest
        try:
            return _digest_of([os.path.join(self.root, file)]).hex()
        except OSError:
            return "absent"


def _is_an_unlucky_reference(result: Result) -> bool:
    """What follows from a reference's bad luck is as unlikely to last as that is."""
    was_unlucky = result.verdict is Verdict.TIMEOUT or result.error or result.disturbed
    return result.role == "reference" and bool(was_unlucky)


def _is_settled(stamp: Stamp) -> bool:
    """Whether another change would show in the stamp."""
    age = time.time_ns() - stamp.changed_at
    if stamp.changed_at % _HUNDREDTH:
        return age > _FINE_TICK
    return age > _COARSE_TICK


def _checksum(data: bytes) -> bytes:
    return blake2b(sys.version.encode() + _own_digest() + data).digest()


@cache
def _own_digest() -> bytes:
    """golfcheck itself, by content, since its version stays the same while it is worked on."""
    return _digest_of(_files_under(str(Path(__file__).parents[2]), _NO_PART_IN_VERDICTS))


def _digest_of(files: Iterable[str]) -> bytes:
    digest = blake2b()
    for file in files:
        with open(file, "rb") as content:
            while chunk := content.read(MIB):
                digest.update(chunk)
    return digest.digest()


def _state_of(language: Language, python: str | None) -> _ToolState:
    """A tool with its own modules. What a package manager installs shows in `fingerprint`."""
    try:
        toolchain = find_toolchain(language, python)
    except Missing:
        return _ToolState("missing")
    stamps: dict[str, Stamp] = {}
    if not toolchain.python:
        for path in toolchain.reads:
            is_listed = language.is_configured and path in language.reads
            if is_listed or not is_system_software(path):
                files = _files_under(path, _NO_PART_IN_A_TOOL)
                stamps |= {file: stamp_of(Path("/"), file) for file in files}
    changed_at = max((stamp.changed_at for stamp in stamps.values()), default=0)
    return _ToolState(key_of(toolchain.fingerprint(), stamps), changed_at)


def _files_under(path: str, left_out: set[str]) -> Iterator[str]:
    """In a fixed order. The path may itself be a file."""
    if os.path.isfile(path):
        yield path
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(set(inner) - left_out)
        for name in sorted(names):
            yield os.path.join(folder, name)
