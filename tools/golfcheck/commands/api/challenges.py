"""Problems that are in no workspace."""

import os
from collections.abc import Callable, Iterable
from os import fspath

from golfcheck.commands.api.judging import verify_targets
from golfcheck.commands.api.workspace import StrPath, optional_path
from golfcheck.core.errors import GolfcheckError
from golfcheck.core.settings import Settings
from golfcheck.judge.results import Report
from golfcheck.judge.scheduling.schedule import Event
from golfcheck.problem.challenge.locating import challenge_layout
from golfcheck.problem.challenge.request import Request
from golfcheck.rules.forms.options import Options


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
    lines: str | None = None,
    given: Iterable[str] = (),
    accept: bool = False,
) -> "Challenge":
    """A file of cases, or pasted `text`, with what the flags of `golfcheck verify` add to one."""
    if isinstance(references, str | os.PathLike) or isinstance(ranges, str):
        raise GolfcheckError('references and ranges must be lists, as in ranges=["1..9"]')
    if isinstance(given, str):
        given = [given]
    if text is not None and not cases:
        cases = "-"
    request = Request(
        cases=fspath(cases or ""),
        text=text,
        references=tuple([fspath(file) for file in references]),
        ranges=tuple(ranges),
        compare=compare,
        sequence=sequence,
        io=io,
        random=random,
        forbid=forbid,
        allow=allow,
        prints=optional_path(prints),
        hooks=optional_path(hooks),
        lines=lines,
        given=tuple(given),
        accept=accept,
    )
    if request == Request():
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
        if isinstance(code, str):
            code = [code]
        answers = [fspath(file) for file in files]
        layout, targets = challenge_layout(self._request, None, answers, code)
        settings = settings or Settings()
        return verify_targets(layout, targets, settings, options or Options(), on_event)
