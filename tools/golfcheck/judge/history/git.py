"""Earlier answers, read from git without touching the work tree.

However long the history is, a question takes a few git processes. Running git itself, and no
library, means that every kind of clone that the user's git can read will do.
"""

import io
import os
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.files import MAX_SOURCE
from golfcheck.problem.workspace.layout import Layout, is_litter

_REGULAR = "100"  # how the modes of files start; those of links and submodules do not


@dataclass(frozen=True, order=True)
class Version:
    """An answer as it is or once was."""

    problem: str
    file: str
    source: bytes


@dataclass(frozen=True)
class Snapshot:
    """One problem's answers, as a commit that changed them left them."""

    commit: str
    date: str
    answers: tuple[Version, ...]


@dataclass(frozen=True)
class _Edit:
    commit: str
    date: str
    file: str
    blob: str | None  # None once it is no regular file
    earlier_name: str | None  # None where the commit added it


class History:
    """The repository that holds a workspace. Raises GolfcheckError if there is none."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.is_shallow = self._git("rev-parse", "--is-shallow-repository").strip() == b"true"

    def commit(self, revision: str) -> str:
        """The full name of the commit that a revision means."""
        commit = self._find(revision)
        if commit:
            return commit
        advice = "name a commit, a branch or a tag"
        if not self._find("HEAD"):
            advice = "the repository has no commits yet"
        elif self.is_shallow:
            advice = 'this is a shallow clone, so "git fetch --unshallow" may bring it'
        raise GolfcheckError(f'unknown revision "{revision}"; {advice}')

    def answers_at(self, commit: str) -> list[Version]:
        """Every answer in a commit, even to a problem that has gone since."""
        blobs = {}
        for entry in self._records("ls-tree", "-r", "-z", commit, "--", "golf"):
            about, _, file = entry.partition("\t")
            if about.startswith(_REGULAR) and _problem_of(file):
                blobs[file] = about.split()[2]
        sources = self._read(blobs.values())
        return [Version(_problem_of(f), f, sources[b]) for f, b in blobs.items() if b in sources]

    def snapshots(self, problems: Iterable[str]) -> Mapping[str, list[Snapshot]]:
        """Each problem's answers along the main line of this branch, oldest first."""
        answers: dict[str, dict[str, Version]] = {problem: {} for problem in problems}
        log = self._log("--first-parent", "-m", "--no-renames", "--reverse", "--", "golf")
        edits = [edit for edit in log if _problem_of(edit.file) in answers]
        sources = self._read(edit.blob for edit in edits)
        found: dict[str, dict[str, Snapshot]] = {problem: {} for problem in answers}
        for edit in edits:
            problem = _problem_of(edit.file)
            held = answers[problem]
            held.pop(edit.file, None)
            if edit.blob in sources:
                held[edit.file] = Version(problem, edit.file, sources[edit.blob])
            found[problem][edit.commit] = Snapshot(edit.commit, edit.date, tuple(held.values()))
        return {problem: list(by_commit.values()) for problem, by_commit in found.items()}

    def contents(self, file: str) -> list[bytes]:
        """What a file of the workspace has held, oldest first, under its earlier names too."""
        blobs = []
        name = file
        # `git log --follow` would also follow a copy, into another golfer's scores.
        for edit in self._log("--find-renames", "--topo-order", "--", "golf", file):
            if edit.file == name:
                blobs.append(edit.blob)
                if edit.earlier_name is None:
                    break
                name = edit.earlier_name
        sources = self._read(blobs)
        return [sources[blob] for blob in reversed(blobs) if blob in sources]

    def _find(self, revision: str) -> str:
        if revision.startswith(("-", "^")):
            return ""
        found = self._git("rev-parse", "--verify", "-q", f"{revision}^{{commit}}", check=False)
        return found.decode().strip()

    def _log(self, *arguments: str) -> Iterator[_Edit]:
        if not self._find("HEAD"):
            return
        plain = ("--raw", "-z", "--root", "--relative", "--no-abbrev", "--no-show-signature")
        records = iter(self._records("log", *plain, "--format=%H %cs", *arguments))
        for entry in records:
            words = entry.split()
            if not words[0].startswith(":"):
                commit, date = words
                continue
            _, mode, _, blob, status = words
            file = earlier_name = next(records)
            if status.startswith("R"):  # renamed
                file = next(records)
            yield _Edit(
                commit,
                date,
                file,
                blob=blob if mode.startswith(_REGULAR) else None,
                earlier_name=None if status == "A" else earlier_name,
            )

    def _read(self, blobs: Iterable[str | None]) -> dict[str | None, bytes]:
        """The content of the blobs, less those that are too large to be answers."""
        asked = "".join(f"{blob}\n" for blob in set(blobs) if blob).encode()
        sizes = {}
        for line in self._git("cat-file", "--batch-check", stdin=asked).splitlines():
            match line.decode().split():
                case [blob, "blob", size] if int(size) <= MAX_SOURCE:
                    sizes[blob] = int(size)
        asked = "".join(f"{blob}\n" for blob in sizes).encode()
        stream = io.BytesIO(self._git("cat-file", "--batch", stdin=asked))
        sources: dict[str | None, bytes] = {}
        for blob, length in sizes.items():
            stream.readline()  # the line that names it
            sources[blob] = stream.read(length)
            stream.readline()  # the line break after it
        return sources

    def _records(self, *arguments: str) -> list[str]:
        return [os.fsdecode(entry) for entry in self._git(*arguments).split(b"\0") if entry]

    def _git(self, *arguments: str, stdin: bytes = b"", check: bool = True) -> bytes:
        settings = ("-c", "log.follow=false", "-c", "i18n.logOutputEncoding=UTF-8")
        environment = os.environ | {"LC_ALL": "C"}
        if "GIT_WORK_TREE" not in environment:  # as in a hook, where a subfolder would be the top
            environment.pop("GIT_DIR", None)
        try:
            done = subprocess.run(
                ["git", "--literal-pathspecs", *settings, *arguments],
                cwd=self.layout.root,
                env=environment,
                input=stdin,
                capture_output=True,
            )
        except FileNotFoundError:
            raise GolfcheckError("git is not installed") from None
        if not done.returncode:
            return done.stdout
        if not check:
            return b""
        cause = os.fsdecode(done.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
        if cause.startswith("not a git repository"):
            raise GolfcheckError("the workspace is not in a git repository")
        raise GolfcheckError(f"git failed: {cause}")


def _problem_of(file: str) -> str:
    """The problem that a file would answer if it were in the work tree, or else nothing."""
    folder, *names = PurePosixPath(file).parts
    if folder != "golf" or len(names) not in (1, 2) or any(map(is_litter, names)):
        return ""
    if len(names) == 2:
        return names[0]
    return os.path.splitext(names[0])[0]
