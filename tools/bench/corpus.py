"""Real questions and their published answers, from checkouts of three public repositories.

They are joined by the question's slug. The first hex digit of the slug's SHA-1 says what it is for.
"""

import hashlib
import json
import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

PARTS = {"tuning": "01234", "reported": "567"}

# Each file of questions is a program that opens with the question, in a comment.
_COMMENTS = (
    r"/\*\n(.*?)\n\*/",
    r'"""\n(.*?)\n"""',
    r"%\{\n(.*?)\n%\}",
    r"#=\n(.*?)\n=#",
    r"=begin\n(.*?)\n=end",
    r"<< ?EOF[^\n]*\n(.*?)\nEOF",
)
_HEADING_OF_CASES = r"(?im)^\W*(?:\w+ ){0,2}(?:test ?cases?|tests|examples?)\b.{0,20}$"

# The seven languages in which functions are judged, as a post's first line names them.
_IN_THE_SEVEN = (
    r"(?i)\s*(?:python|pypy|javascript|js|node|es\d|ruby|perl(?! ?6)|haskell|c|r)(?![a-z#+.-])"
)

Item = TypeVar("Item")


@dataclass(frozen=True)
class Published:
    """A question as plain text, and its answers: Python code, or else posts in the site's HTML."""

    slug: str
    question: str
    answers: tuple[str, ...]


def is_in(part: str, slug: str) -> bool:
    return _digest(slug)[0] in PARTS[part]


def sample(items: Sequence[Item], size: int | None) -> list[Item]:
    """So many items, evenly spread, and the same ones each time."""
    if size is None or size >= len(items):
        return list(items)
    return [items[place * len(items) // size] for place in range(size)]


def questions(challenges: Path, part: str) -> dict[str, str]:
    """By slug, from a checkout of qeedquan/challenges."""
    found: dict[str, str] = {}
    for path in sorted((challenges / "codegolf").iterdir()):
        if not path.is_file() or not is_in(part, path.stem):
            continue
        text = path.read_text(encoding="utf-8", errors="replace")
        matches = [re.search(pattern, text, re.DOTALL) for pattern in _COMMENTS]
        comments = [match for match in matches if match]
        if comments:
            first = min(comments, key=lambda match: match.start())
            found.setdefault(path.stem, first[1].strip("\n") + "\n")
    return found


def python_golfs(golfs: Path, part: str) -> dict[str, list[str]]:
    """By slug, from a checkout of Yueshen666/Few-shot-learning-CodeGolf. Some are only scraps."""
    by_slug = json.loads((golfs / "python_golfs.json").read_text(encoding="utf-8"))
    return {slug: answers for slug, answers in by_slug.items() if is_in(part, slug)}


def python_answers(challenges: Path, golfs: Path, part: str) -> list[Published]:
    """Each question with a heading for tests or examples, and its answers that are no scraps."""
    texts = questions(challenges, part)
    found = []
    for slug, candidates in python_golfs(golfs, part).items():
        if slug in texts and re.search(_HEADING_OF_CASES, texts[slug]):
            answers = tuple(filter(is_an_answer, candidates))
            if answers:
                found.append(Published(slug, texts[slug], answers))
    return sorted(found, key=lambda published: _digest(published.slug))


def is_an_answer(code: str) -> bool:
    """Whether it has a function or prints, and compiles, but for the statements of Python 2."""
    if not re.search(r"\b(?:lambda|def|print)\b", code):
        return False
    as_python_3 = re.sub(r"`([^`\n]*)`", r"repr(\1)", code).replace("<>", "!=")
    as_python_3 = re.sub(r"\b(?:print|exec)\b(?!\s*(?:$|[;\n]))", "_=", as_python_3)
    return _compiles(code) or _compiles(as_python_3.expandtabs())


def _compiles(code: str) -> bool:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(code, "answer", "exec")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
    return True


def posts(myby: Path, part: str) -> dict[str, list[str]]:
    """By slug, each answer's HTML, from a checkout of ConorOBrien-Foxx/Myby."""
    bodies: dict[str, dict[int, str]] = defaultdict(dict)
    for path in sorted((myby / "docs/.cache").glob("[!_]*.json")):
        for post in json.loads(path.read_text(encoding="utf-8")):
            slug = post["link"].split("/")[5]
            if is_in(part, slug):
                bodies[slug][post["answer_id"]] = post["body"]
    return {slug: list(by_id.values()) for slug, by_id in sorted(bodies.items())}


def threads(challenges: Path, myby: Path, part: str) -> list[Published]:
    """Each question whose answers are known in all languages."""
    texts = questions(challenges, part)
    by_slug = posts(myby, part)
    return [Published(slug, texts[slug], tuple(by_slug[slug])) for slug in by_slug if slug in texts]


def is_in_the_seven(post: str) -> bool:
    """Told without golfcheck's reader, so that a post which it cannot read counts against it."""
    first_line = re.sub(r"<[^>]*>", "", post.partition("\n")[0])
    return re.match(_IN_THE_SEVEN, first_line) is not None


def _digest(slug: str) -> str:
    return hashlib.sha1(slug.encode()).hexdigest()
