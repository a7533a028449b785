"""Verdicts from earlier runs, kept under a key of all that could change them.

The cache is in the user's cache folder, and never in the workspace: a stranger's pull request could
bring a forged one along.
"""

import os
import pickle
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import file_digest, sha256
from pathlib import Path

from golfcheck.core.cases import Case
from golfcheck.core.files import Stamp, stamp_of
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.results import ProblemReport, Result
from golfcheck.problem.solution import Solution
from golfcheck.rules.languages.table import Language
from golfcheck.run.drivers import find_toolchain
from golfcheck.run.toolchains import Missing

_SPARE_ENTRIES, _ENTRIES_OF_HISTORY = 32, 20_000
_NO_PART_IN_VERDICTS = {"__pycache__", "audit", "bundled", "cli", "importers", "report", "shorten"}
# These depend on the machine's load, or on what is installed, more than on the key.
_UNSTABLE = (Verdict.TIMEOUT, Verdict.OUTPUT_LIMIT, Verdict.UNVERIFIED)

Tool = tuple[Language, str | None]  # what `find_toolchain` is asked


@dataclass
class Record:
    """All that is remembered of one problem."""

    digests: dict[str, tuple[Stamp | None, str]] = field(default_factory=dict)  # by file
    header: ProblemReport | None = None
    verdicts: dict[str, tuple[list[Result], dict[Tool, str]]] = field(default_factory=dict)
    last_failures: dict[str, Case] = field(default_factory=dict)
    loaded_at: int = field(default_factory=time.time_ns)  # the problem's files are read after this
    # By file, the digest and size of its last two versions that passed.
    sizes: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    file: str = ""  # where it is kept, if it is
    is_of_history: bool = False  # versions from git are kept apart, and crowd nothing out
    is_changed: bool = False

    def size_before(self, file: str, digest: str) -> int | None:
        """The size of the last other version of the file that passed."""
        return next((size for own, size in self.sizes.get(file, ()) if own != digest), None)

    def note_size(self, file: str, digest: str, size: int) -> None:
        if (known := self.sizes.get(file, []))[:1] != [(digest, size)]:
            self.sizes[file], self.is_changed = [(digest, size), *known[:1]], True


def key_of(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()


@cache
def _own_digest() -> bytes:
    """golfcheck itself, by content, since its version stays the same while it is worked on."""
    digest = sha256(sys.version.encode())
    for folder, inner, names in os.walk(Path(__file__).parents[2]):
        inner[:] = sorted(set(inner) - _NO_PART_IN_VERDICTS)
        for name in sorted(names):
            with open(os.path.join(folder, name), "rb") as content:
                digest.update(content.read())
    return digest.digest()


class Cache:
    """One workspace's records. Any trouble with the cache only means judging again."""

    def __init__(self, root: Path) -> None:
        self.root = root
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        self.folder = os.path.join(home, "golfcheck", key_of(str(root))[:24])
        self._fingerprint = cache(_fingerprint)

    def load(self, problem: object, *, is_of_history: bool) -> Record:
        """The problem's record, less its verdicts if a file that they rest on has changed."""
        path = os.path.join(self.folder, key_of(problem, is_of_history)[:24])
        empty = Record(file=path, is_of_history=is_of_history)
        try:
            with open(path, "rb") as file:
                checksum, data = file.read(32), file.read()
        except OSError:
            return empty
        if checksum != sha256(_own_digest() + data).digest():  # damaged, or from another golfcheck
            return empty
        record: Record = replace(pickle.loads(data), loaded_at=time.time_ns(), file=path)
        if all(self._digest(file, *known) == known[1] for file, known in record.digests.items()):
            return record
        return replace(empty, last_failures=record.last_failures, sizes=record.sizes)

    def results(self, record: Record, key: str) -> list[Result] | None:
        results, tools = record.verdicts.get(key, (None, {}))
        if results is None or any(
            self._fingerprint(*tool) != known for tool, known in tools.items()
        ):
            return None
        return [replace(result, cached=True) for result in results]

    def remember(
        self,
        record: Record,
        verdicts: Mapping[str, tuple[list[Result], Sequence[Solution]]],
        files: Iterable[str],
        in_use: int,
    ) -> None:
        """Remember results, each with the solutions that ran for it. `files` are the problem's,
        and `in_use` is how many keys a run asks for."""
        stamps = {file: stamp_of(self.root, file) for file in files}
        record.digests = {
            file: (_if_settled(stamp), self._digest(file, *record.digests.get(file, ())))
            for file, stamp in stamps.items()
        }
        is_edited = any(stamp_of(self.root, file)[-1] >= record.loaded_at for file in stamps)
        everyone = (result for results, _ in verdicts.values() for result in results)
        # What follows from a reference's bad luck is as unlikely to last as that is.
        is_unsure = any(
            result.verdict is Verdict.TIMEOUT or result.error or result.disturbed
            for result in everyone
            if result.role == "reference"
        )
        if is_edited or is_unsure:
            record.file = ""  # its new digests must not vouch for its old verdicts
            return
        for key, (results, solutions) in verdicts.items():
            record.verdicts.pop(key, None)
            if not any(result.verdict in _UNSTABLE or result.disturbed for result in results):
                tools = {(solution.language, solution.options.python) for solution in solutions}
                record.verdicts[key] = results, {tool: self._fingerprint(*tool) for tool in tools}
            for result in results:
                if result.failure and result.failure.case:
                    case = result.failure.case
                    record.last_failures[result.file] = Case(case.input, case.form)
        room = _ENTRIES_OF_HISTORY if record.is_of_history else 2 * in_use + _SPARE_ENTRIES
        record.verdicts, record.is_changed = dict(list(record.verdicts.items())[-room:]), True

    def save(self, record: Record) -> None:
        if not (record.file and record.is_changed):
            return
        data, draft = (
            pickle.dumps(replace(record, is_changed=False)),
            f"{record.file}.{os.getpid()}",
        )
        with suppress(OSError):
            os.makedirs(self.folder, 0o700, exist_ok=True)
            Path(draft).write_bytes(sha256(_own_digest() + data).digest() + data)
            os.replace(draft, record.file)

    def _digest(self, file: str, stamp: Stamp | None = None, known: str = "") -> str:
        """As git does, trust an unchanged stamp, since a contest's cases are slow to read."""
        if stamp == stamp_of(self.root, file):
            return known
        try:
            with open(os.path.join(self.root, file), "rb") as content:
                return file_digest(content, "sha256").hexdigest()
        except OSError:
            return "absent"


def _if_settled(stamp: Stamp) -> Stamp | None:
    """The stamp, if another change would show in it, given how coarse a file system's clock is."""
    tick = 0.05e9 if stamp[-1] % 10**7 else 2.5e9
    return stamp if time.time_ns() - stamp[-1] > tick else None


def _fingerprint(language: Language, python: str | None) -> str:
    try:
        return find_toolchain(language, python).fingerprint()
    except Missing:
        return "missing"
