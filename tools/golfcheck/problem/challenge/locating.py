"""Whether a command's words are about a workspace, or about a problem that is in none."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.files import decode_text
from golfcheck.core.outcomes import encode
from golfcheck.problem.challenge.layout import ChallengeLayout
from golfcheck.problem.challenge.request import Request
from golfcheck.problem.workspace.layout import (
    FOLDERS,
    Layout,
    content_of,
    no_workspace,
    root_above,
)
from golfcheck.problem.workspace.targets import post_and_number
from golfcheck.rules.languages.table import LANGUAGES, UNKNOWN, language_of


def locate(
    folder: Path, words: Sequence[str], request: Request, code: Sequence[str]
) -> tuple[Layout, list[str]]:
    """The layout that the words are about, and the targets within it.

    Any `code` follows the problem, under names such as "-e".
    """
    root = root_above(folder)
    home = Layout(root) if root else None
    words = _with_its_thread(words)
    needs_no_cases = bool(request.references or request.prints or request.compare == "quine")
    name = _problem_named(home, words, dash_is_the_problem=bool(code) or not needs_no_cases)
    is_plain = request == Request() and not code
    if home and is_plain and _are_the_workspaces(home, name, words):
        return home, words
    if name is None:
        if not needs_no_cases:
            raise _no_problem(folder, home, words)
        return challenge_layout(request, home, words, code)

    answers = words[1:]
    if name == "-" and "-" in answers:
        raise GolfcheckError("stdin can hold the cases or an answer, but not both")
    request = replace(request, cases=name)
    is_own = home is not None and name in home.case_files
    if not is_own and _is_a_pipe(name):
        request = replace(request, text=decode_text(content_of(name), name).text)
    return challenge_layout(request, home, answers, code)


def challenge_layout(
    request: Request, home: Layout | None, answers: Sequence[str], code: Iterable[str]
) -> tuple[ChallengeLayout, list[str]]:
    """A layout with just the requested problem, and the targets that name it and its answers."""
    inline = {}
    for number, text in enumerate(code, 1):
        inline["-e" if number == 1 else f"-e {number}"] = encode(text)
    root = Path.cwd()
    if home and request.cases in home.case_files:
        root = home.root
    layout = ChallengeLayout(root, inline, request=request, home=home, answers=tuple(answers))
    return layout, [request.cases, *inline, *answers]


def _is_a_pipe(name: str) -> bool:
    return name == "-" or not (os.path.isfile(name) or os.path.isdir(name))


def _with_its_thread(words: Sequence[str]) -> list[str]:
    """A first word such as `thread.txt#2` names the problem as well as the answer."""
    if words:
        thread, number = post_and_number(Path.cwd(), words[0])
        if number is not None and os.path.isfile(thread):
            return [thread, *words]
    return list(words)


def _problem_named(
    home: Layout | None, words: Sequence[str], *, dash_is_the_problem: bool
) -> str | None:
    """The workspace's problem, or the file of cases, that the first word is."""
    if not words:
        return None
    word = words[0]
    if home and word in home.case_files:
        return word
    if word == "-" and (len(words) > 1 or dash_is_the_problem):
        return word
    if word == "-" or not os.path.exists(word):
        return None
    if home and (own := home.relative(Path(word))):
        for name, case_file in home.case_files.items():
            if case_file == own:
                return name
        if own == "." or own in FOLDERS or home.owner(own):
            return None
    languages = home.languages if home else LANGUAGES
    if language_of(word, None, languages) is not UNKNOWN:  # then it is a solution
        return None
    return word


def _are_the_workspaces(home: Layout, name: str | None, words: Sequence[str]) -> bool:
    """Whether the workspace can take the words as they are."""
    if name is None:
        return True
    if name not in home.case_files:
        return False
    if name == words[0]:
        return True
    # The problem is named by its case file, which stands for it only among the workspace's own.
    files = (home.relative(Path(word)) for word in words if word not in home.case_files)
    return all(file and home.owner(file) for file in files)


def _no_problem(folder: Path, home: Layout | None, words: Sequence[str]) -> GolfcheckError:
    if words:
        word = words[0]
        if os.path.exists(word) or word == "-":
            advice = f'as in "golfcheck verify tests.txt {word}", or give --ref and --range'
            return GolfcheckError(f"name a file of cases first, {advice}", word)
        if os.sep in word or Path(word).suffix:
            return GolfcheckError("there is no such file", word)
    if home is None:
        return no_workspace(folder)
    if words:
        return GolfcheckError(unknown("problem", words[0], home.case_files))
    return GolfcheckError("name a problem or a file of cases first")
