"""Problems that are in no workspace, and telling from a command line which kind it names."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os import fspath
from pathlib import Path

from golfcheck.commands.api.workspace import StrPath, Workspace
from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.files import MAX_CASE_FILE, decode_text, read_bytes
from golfcheck.core.outcomes import encode
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Report
from golfcheck.judge.scheduling.schedule import Event
from golfcheck.problem.challenge.layout import ChallengeLayout
from golfcheck.problem.challenge.request import Request as Request
from golfcheck.problem.workspace.layout import Layout, find_root
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.table import LANGUAGES, UNKNOWN, language_of

_NO_FLAGS = Request()


def open_challenge(
    cases: StrPath | None = None,
    *,
    text: str | None = None,
    references: Iterable[StrPath] = (),
    ranges: Iterable[str] = (),
    compare: str | None = None,
    sequence: bool = False,
    io: str | None = None,
    random: str | None = None,
    forbid: str | None = None,
    allow: str | None = None,
    prints: StrPath | None = None,
    hooks: StrPath | None = None,
) -> "Challenge":
    """A file of cases, or pasted `text`, with what the flags of `golfcheck verify` add to one."""
    if isinstance(references, str | os.PathLike) or isinstance(ranges, str):
        raise GolfcheckError('references and ranges must be lists, as in ranges=["1..9"]')
    request = Request(
        cases=fspath(cases or ("" if text is None else "-")),
        text=text,
        references=tuple([fspath(file) for file in references]),
        ranges=tuple(ranges),
        compare=compare,
        sequence=sequence,
        io=io,
        random=random,
        forbid=forbid,
        allow=allow,
        prints=None if prints is None else fspath(prints),
        hooks=None if hooks is None else fspath(hooks),
    )
    if request == _NO_FLAGS:
        raise GolfcheckError("give a file of cases, or their text, or a reference and its ranges")
    return Challenge(request)


class Challenge:
    """One problem that is in no workspace. Every call sees its files as they are then."""

    def __init__(self, request: Request) -> None:
        self._request = request

    def verify(
        self,
        *files: StrPath,
        code: Iterable[str] = (),
        settings: Settings | None = None,
        options: Options | None = None,
        on_event: Callable[[Event], None] | None = None,
    ) -> Report:
        """Judge answers in files, and answers that are given as `code`."""
        inline = _inline([code] if isinstance(code, str) else code)
        answers = [fspath(file) for file in files]
        workspace = _standing_in(self._request, None, answers, inline)
        targets = [self._request.cases, *answers, *inline]
        return workspace.verify(*targets, settings=settings, options=options, on_event=on_event)


def _inline(code: Iterable[str]) -> dict[str, bytes]:
    return {f"-e {n}" if n > 1 else "-e": encode(text) for n, text in enumerate(code, 1)}


def _standing_in(
    request: Request, home: Layout | None, answers: Sequence[str], inline: dict[str, bytes]
) -> Workspace:
    """A workspace with just the requested problem."""
    root = home.root if home and request.cases in home.case_files else Path.cwd()

    def layout() -> Layout:
        around = home and Layout(home.root)
        return ChallengeLayout(root, inline, request=request, home=around, answers=tuple(answers))

    workspace = Workspace(root)
    workspace._layout = layout
    return workspace


def locate(
    folder: Path, words: Sequence[str], request: Request = _NO_FLAGS, code: Sequence[str] = ()
) -> tuple[Workspace, list[str]]:
    """The workspace that the words are about, or one that stands in for a file of cases; and the
    targets within it. Any `code` follows the problem, under names such as "-e"."""
    try:
        home, lack = Layout(find_root(folder)), None
    except GolfcheckError as error:
        if not folder.is_dir():
            raise
        home, lack = None, error
    inline, first = _inline(code), words[0] if words else None
    has_answers = bool(words[1:] or inline)
    name = _problem_named(home, first, has_answers) if first is not None else None
    is_plain = request == _NO_FLAGS and not inline
    if home and is_plain and name in (None, first) and (name is None or name in home.case_files):
        return Workspace(home.root), list(words)
    if home and is_plain and name in home.case_files and _are_owned(home, words):
        return Workspace(home.root), list(words)
    if name is None and not (request.references or request.prints or request.compare == "quine"):
        raise _no_problem(home, first, lack)
    rest = list(words if name is None else words[1:])
    request = replace(request, cases=name or "")
    if name and not (home and name in home.case_files) and not os.path.isdir(name):
        request = replace(
            request, text=None if name != "-" and os.path.isfile(name) else piped(name)
        )
        if name == "-" and "-" in rest:
            raise GolfcheckError("stdin can hold the cases or an answer, but not both")
    return _standing_in(request, home, rest, inline), [request.cases, *inline, *rest]


def _problem_named(home: Layout | None, word: str, has_answers: bool) -> str | None:
    """The workspace's problem, or the file of cases, that the first word is."""
    if home and word in home.case_files:
        return word
    if word == "-" or not os.path.exists(word):
        return word if word == "-" and has_answers else None
    own = home and home.relative(Path(word))
    if home and own:
        if own in home.case_files.values():
            return next(name for name, file in home.case_files.items() if file == own)
        if own in (".", "cases", "golf", "reference") or home.owner(own):
            return None
    is_source = language_of(word, None, home.languages if home else LANGUAGES) is not UNKNOWN
    return None if is_source else word


def _are_owned(home: Layout, words: Sequence[str]) -> bool:
    """Whether each word is the workspace's own, so that each stands for itself."""
    files = (home.relative(Path(word)) for word in words if word not in home.case_files)
    return all(file and home.owner(file) for file in files)


def _no_problem(
    home: Layout | None, word: str | None, lack: GolfcheckError | None
) -> GolfcheckError:
    if word is None:
        return lack or GolfcheckError("name a problem or a file of cases first")
    if os.path.exists(word) or word == "-":
        advice = f'as in "golfcheck verify tests.txt {word}", or give --ref and --range'
        return GolfcheckError(f"name a file of cases first, {advice}", word)
    if os.sep in word or Path(word).suffix:
        return GolfcheckError("there is no such file", word)
    return lack or GolfcheckError(unknown("problem", word, home.case_files if home else ()))


def piped(file: str) -> str:
    """The text of a file that may be a pipe. `-` is stdin."""
    return decode_text(content_of(file), file).text


def content_of(file: str) -> bytes:
    limit = MAX_CASE_FILE
    data = sys.stdin.buffer.read(limit + 1) if file == "-" else read_bytes(Path(file), limit)
    if len(data) > limit:
        raise GolfcheckError("it is over the limit of 64 MiB", file)
    return data
