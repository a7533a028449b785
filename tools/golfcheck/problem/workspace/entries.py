"""An inbox of strangers' answers, as `DIR/<golfer>/<problem>.<ext>`.

Its files are only ever answers. What cannot be one is named in a warning, and stops nothing.
"""

import os
import re
import stat
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.files import MAX_SOURCE, decode_text, explained
from golfcheck.problem.workspace.layout import FOLDERS, Layout
from golfcheck.problem.workspace.targets import NO_POSTED_ANSWER, POSTS, Answer, posted_answers
from golfcheck.rules.forms.option import FlagsOption
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.table import UNKNOWN, language_of

_MOST_ANSWERS = 10  # of one golfer to one problem, so that nobody can hold up a contest
_LONGEST_POST = 64 * 1024  # bytes; a post is parsed again in every run
_LEFT_BY_TOOLS = ("__MACOSX", "__pycache__")
_SWITCHES = re.compile(r"-{0,2}[A-Za-z0-9.]{1,8}")  # such as -nl or -M5.010


@dataclass
class Inbox:
    answers: dict[str, list[Answer]] = field(default_factory=dict)  # by problem
    golfers: list[str] = field(default_factory=list)  # even those with nothing to judge
    warnings: list[str] = field(default_factory=list)


def find_inbox(layout: Layout, word: str) -> Path:
    """The folder that `--entries` names, which must lie apart from the files that are trusted."""
    folder = Path(word)
    if not folder.exists():
        folder = layout.root / word
    if not folder.is_dir():
        raise GolfcheckError("there is no such folder of entries", word)
    folder = folder.resolve()
    for name in FOLDERS:
        own = (layout.root / name).resolve()
        if own.exists() and (own.is_relative_to(folder) or folder.is_relative_to(own)):
            cause = f"it overlaps the workspace's {name}/; give the entries a folder of their own"
            raise GolfcheckError(cause, word)
    return folder


def read_inbox(layout: Layout, options: Options) -> Inbox:
    """`options` go over what a posted answer's heading says."""
    assert layout.inbox
    reader = _Reader(layout, options)
    shown = os.path.relpath(layout.inbox, layout.root)
    with explained("read", shown), _opened(layout.inbox, None) as folder:
        for name in sorted(os.listdir(folder)):
            reader.read_golfer(folder, f"{shown}/{name}")
    if not reader.inbox.golfers:
        reader.inbox.warnings.append(f"{shown}: it has no golfer's folder yet")
    return reader.inbox


class _Reader:
    def __init__(self, layout: Layout, options: Options) -> None:
        self.layout = layout
        self.options = options
        self.inbox = Inbox()
        self._problems = _by_file_name(layout.case_files)
        self._sent: Counter[tuple[str, str]] = Counter()  # by golfer and problem

    def read_golfer(self, inbox: int, path: str) -> None:
        name = os.path.basename(path)
        with self._reported(path):
            if not stat.S_ISDIR(_mode_of(name, inbox)):
                raise GolfcheckError("it is not in a golfer's folder")
            # macOS stores an accent apart from its letter, and other systems do not.
            golfer = unicodedata.normalize("NFC", name)
            self.inbox.golfers.append(golfer)
            with _opened(name, inbox) as folder:
                files = sorted(os.listdir(folder))
                if not files:
                    raise GolfcheckError("the folder is empty")
                for file in files:
                    with self._reported(f"{path}/{file}"):
                        self._read_entry(golfer, folder, f"{path}/{file}")

    def _read_entry(self, golfer: str, folder: int, file: str) -> None:
        name = os.path.basename(file)
        if stat.S_ISDIR(_mode_of(name, folder)):
            raise GolfcheckError("it is a subfolder")
        problem = self._problem_of(PurePosixPath(name).stem)
        self._check_room(golfer, problem, 1)
        answers = self._answers_in(file, _content(name, folder))
        self._check_room(golfer, problem, len(answers))
        for answer in answers:
            if answer.fault:  # which names its file and line
                self.inbox.warnings.append(answer.fault)
                continue
            with self._reported(answer.file):
                self._check_flags(answer)
                self._sent[golfer, problem] += 1
                self.inbox.answers.setdefault(problem, []).append(replace(answer, golfer=golfer))

    def _problem_of(self, stem: str) -> str:
        problem = self._problems.get(stem) or self._problems.get(_loosely(stem))
        if problem is None:
            raise GolfcheckError(unknown("problem", stem, self.layout.case_files))
        return problem

    def _check_room(self, golfer: str, problem: str, more: int) -> None:
        if self._sent[golfer, problem] + more > _MOST_ANSWERS:
            raise GolfcheckError(f"a golfer may send at most {_MOST_ANSWERS} answers to a problem")

    def _answers_in(self, file: str, content: bytes) -> list[Answer]:
        languages = self.layout.languages
        if language_of(file, None, languages) is not UNKNOWN:
            return [Answer(file, content, self.options)]
        if not file.lower().endswith(POSTS):
            raise GolfcheckError("its extension is that of no known language")
        if len(content) > _LONGEST_POST:
            raise GolfcheckError("it is over the limit of 64 KiB for a post")
        posted = posted_answers(file, decode_text(content, file).text, languages, self.options)
        if not posted:
            raise GolfcheckError(NO_POSTED_ANSWER)
        return posted

    def _check_flags(self, answer: Answer) -> None:
        flags = FlagsOption.words(answer.options.tool_flags)
        if not self.options.tool_flags and not all(map(_SWITCHES.fullmatch, flags)):
            raise GolfcheckError("its heading has flags that could hold code that is not counted")

    @contextmanager
    def _reported(self, path: str) -> Iterator[None]:
        try:
            with explained("read", path):
                yield
        except GolfcheckError as error:
            self.inbox.warnings.append(f"{path}: not judged: {error.message}")


def _by_file_name(case_files: Mapping[str, str]) -> dict[str, str]:
    """Each problem by its own name, and by that name loosely where no other shares it."""
    stems = {PurePosixPath(file).stem: problem for problem, file in case_files.items()}
    counts = Counter(map(_loosely, stems))
    loose = {_loosely(stem): problem for stem, problem in stems.items()}
    return {key: problem for key, problem in loose.items() if counts[key] == 1} | stems


def _loosely(name: str) -> str:
    """The same for `Leap Year`, `leap-year` and `leap_year`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", name).casefold().strip())


def _mode_of(name: str, folder: int) -> int:
    """Of a folder or a plain file. Anything else is refused before it is opened."""
    if name.startswith(".") or name in _LEFT_BY_TOOLS:
        raise GolfcheckError("it is hidden")
    status = os.stat(name, dir_fd=folder, follow_symlinks=False)
    if not stat.S_ISDIR(status.st_mode):
        _check_plain(status)
    return status.st_mode


def _check_plain(status: os.stat_result) -> None:
    if stat.S_ISLNK(status.st_mode):
        raise GolfcheckError("it is a link")
    if not stat.S_ISREG(status.st_mode):
        raise GolfcheckError("it is not a plain file")
    if status.st_nlink > 1:
        raise GolfcheckError("it is a hard link")


def _content(name: str, folder: int) -> bytes:
    with _opened(name, folder) as handle:
        _check_plain(os.fstat(handle))  # again, since it may have been replaced meanwhile
        with open(handle, "rb", closefd=False) as file:
            content = file.read(MAX_SOURCE + 1)
    if len(content) > MAX_SOURCE:
        raise GolfcheckError("it is over the limit of 1 MiB")
    return content


@contextmanager
def _opened(name: str | Path, folder: int | None) -> Iterator[int]:
    """Golfers may still be writing to the inbox, so no link is followed and no pipe waited for."""
    handle = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
    try:
        yield handle
    finally:
        os.close(handle)
