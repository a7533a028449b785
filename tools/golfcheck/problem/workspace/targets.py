"""What the words after `verify` name: problems, files from anywhere, and the answers in a post."""

import ast
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.core.files import decode_text
from golfcheck.problem.problem import Problem
from golfcheck.problem.solution import Solution
from golfcheck.problem.workspace.layout import FOLDERS, Layout
from golfcheck.rules.forms.options import Options
from golfcheck.rules.languages.table import UNKNOWN, Language, language_of

_MARKED_UP = (".md", ".markdown", ".html", ".htm")
POSTS = (*_MARKED_UP, ".txt")
NO_POSTED_ANSWER = 'it has no answer under a heading such as "Python 3, 42 bytes"'


@dataclass(frozen=True)
class Answer:
    """An answer to judge, with the options that go over those of the case file."""

    file: str
    source: bytes
    options: Options = Options()
    named: bool = False  # the user asked for this very file
    is_inline: bool = False  # it was given by -e
    fault: str | None = None  # why it could not be read
    has_versions: bool = True  # what had this name in an earlier run was the same answer
    language: Language | None = None  # only a posted answer has one: that of its heading
    claimed_bytes: float | None = None
    library: str | None = None  # that its heading names
    golfer: str | None = None  # who sent it, if it is an entry

    def as_solution(self, layout: Layout, problem: Problem) -> Solution:
        solution = layout.solution(problem, self.file, self.source, options=self.options)
        if self.language and not self.options.language:
            solution = replace(solution, language=self.language)
        return replace(solution, fault=self.fault or solution.fault, library=self.library)


@dataclass(frozen=True)
class Selection:
    """A problem, and the answers to judge. Its references are always judged."""

    problem: str
    answers: tuple[Answer, ...]
    earlier: bool = False  # the answers are versions from git, of which a file may have many
    rivals: tuple[Answer, ...] = ()  # get no row, but may dispute what the answers give


def select(layout: Layout, targets: Sequence[str], options: Options) -> list[Selection]:
    """What the targets ask for. No targets means the whole workspace."""
    problems = layout.case_files
    files = targets[1:]
    if files and targets[0] in problems and not _are_other_problems(layout, files):
        named = {a.file: a for file in files for a in _named_answers(layout, file, options)}
        return [Selection(targets[0], tuple(named.values()))]

    chosen: dict[str, dict[str, Answer]] = {}
    for target in targets or problems:
        for problem, file in _owned(layout, target):
            answers = chosen.setdefault(problem, {})
            if file is None:
                for answer in answers_of(layout, problem, options):
                    answers.setdefault(answer.file, answer)
            elif file.startswith("golf/"):
                answers[file] = replace(own_answer(layout, file, options), named=True)
    return [Selection(problem, tuple(answers.values())) for problem, answers in chosen.items()]


def _are_other_problems(layout: Layout, words: Sequence[str]) -> bool:
    """A thread may be named twice: as the problem, and for its answers."""
    return any(word in layout.case_files and layout.case_file(word) != word for word in words)


def _owned(layout: Layout, target: str) -> Sequence[tuple[str, str | None]]:
    """The problems that a word names, each with the one file that is meant, if one is."""
    if target in layout.case_files:
        return [(target, None)]
    paths = [path for path in (Path(target), layout.root / target) if os.path.exists(path)]
    for file in filter(None, map(layout.relative, paths)):
        if file == "." or file in FOLDERS:
            return [(problem, None) for problem in layout.case_files]
        if owner := layout.owner(file):
            problem, role = owner
            return [(problem, file if role else None)]
    if paths or target == "-":
        advice = f'"golfcheck verify PROBLEM {target}", where PROBLEM may be a file of cases'
        raise GolfcheckError(f"name its problem first: {advice}", target)
    if os.sep in target or Path(target).suffix:
        raise GolfcheckError("there is no such file", target)
    raise GolfcheckError(unknown("problem", target, layout.case_files))


def answers_of(layout: Layout, problem: str, options: Options) -> list[Answer]:
    """The problem's own: its files in the workspace, or those posted below its question."""
    answers = [own_answer(layout, file, options) for file in layout.files(problem, "golf")]
    if thread := layout.thread(problem):
        answers += posted_answers(problem, thread, layout.languages, options)
    return answers


def own_answer(layout: Layout, file: str, options: Options | None = None) -> Answer:
    """An answer of the workspace. One that cannot be read must not stop the others."""
    try:
        return Answer(file, layout.source(file), options or Options())
    except GolfcheckError as error:
        return Answer(file, b"", fault=error.message)


def _named_answers(layout: Layout, target: str, options: Options) -> list[Answer]:
    try:
        return answers_in(layout, target, options)
    except GolfcheckError as error:
        if not os.path.lexists(target):  # a slip on the command line
            raise
        return [Answer(target, b"", named=True, fault=error.message)]


def answers_in(layout: Layout, target: str, options: Options) -> list[Answer]:
    """What one word names: a file of code, a post with its answers, or one as in `thread.txt#2`."""
    post, number = post_and_number(layout.root, target)
    file, source = layout.named_file(post)
    posted = []
    is_piped_prose = file == "-" and not options.language and not _is_python(source)
    if number is not None or is_piped_prose or _may_be_a_post(layout, file, options):
        posted = _posted_in(file, source, layout, options)
    if number is not None:
        if not 1 <= number <= len(posted):
            raise GolfcheckError(f"there is no answer {number}; it has {len(posted)}", file)
        posted = [posted[number - 1]]
    if len(posted) == 1:
        return [replace(posted[0], named=True)]
    if posted:
        return posted

    fault = None
    if file.lower().endswith(_MARKED_UP) and _may_be_a_post(layout, file, options):
        fault = f"{file}: {NO_POSTED_ANSWER}"
    is_inline = file in layout.inline
    is_saved = os.path.isfile(post) or os.path.isfile(layout.root / post)  # and is no pipe
    answer = Answer(
        file,
        source,
        options,
        named=True,
        is_inline=is_inline,
        fault=fault,
        has_versions=is_saved and not is_inline,
    )
    return [answer]


def post_and_number(root: Path, word: str) -> tuple[str, int | None]:
    """`thread.txt#2` in its two parts, unless a file has that very name."""
    numbered = re.fullmatch(r"(?s)(.+)#([0-9]{1,9})", word)
    if not numbered or os.path.lexists(word) or os.path.lexists(root / word):
        return word, None
    return numbered[1], int(numbered[2])


def _may_be_a_post(layout: Layout, file: str, options: Options) -> bool:
    """Not if its name, its place or --language says that it is code."""
    if file in layout.case_files:
        return True
    is_for_posts = file.lower().endswith(POSTS)
    if not is_for_posts or language_of(file, None, layout.languages) is not UNKNOWN:
        return False
    return not options.language and not (layout.owner(file) and file.endswith(".txt"))


def _is_python(source: bytes) -> bool:
    """Code on stdin may open with a comment that reads as a heading."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _posted_in(file: str, content: bytes, layout: Layout, options: Options) -> list[Answer]:
    try:
        text = decode_text(content, file).text
    except GolfcheckError:
        if not file.lower().endswith(_MARKED_UP):  # it may be code in some code page
            return []
        raise
    return posted_answers(file, text, layout.languages, options)


def posted_answers(
    file: str, text: str, languages: Mapping[str, Language], options: Options
) -> list[Answer]:
    """The answers of a post or a thread. `options` go over what their headings say."""
    from golfcheck.reading.answers.posts import read_answers  # it brings a Markdown parser

    return [
        Answer(
            f"{file}#{number}",
            posted.code,
            options.over(posted.options),
            fault=posted.fault and f"{file}:{posted.line}: answer {number}: {posted.fault}",
            has_versions=False,  # a thread's order changes with its votes
            language=posted.language,
            claimed_bytes=posted.claimed_bytes,
            library=posted.library,
        )
        for number, posted in enumerate(read_answers(text, languages), 1)
    ]
