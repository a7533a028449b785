"""An answer for Code Golf Stack Exchange."""

from collections.abc import Iterator, Sequence

from golfcheck.core.outcomes import Verdict, decode
from golfcheck.judge.results import ProblemReport, Result
from golfcheck.report.link import Link
from golfcheck.report.phrases import evidence, is_disputed
from golfcheck.report.visible import fenced, joined, markdown_text, visible
from golfcheck.rules.forms.options import sentences
from golfcheck.rules.languages.language import Language

_ROW = 16  # bytes in a line of a dump
_PRINTABLE = range(ord(" "), ord("~") + 1)


def post_text(result: Result, language: Language, earlier: Sequence[int], link: Link | None) -> str:
    """The heading is in the form that the site's leaderboards read: the last number counts."""
    title = language.title
    if language.is_python:
        title += " " + ".".join((result.python or "3").split(".")[:2])
    title = joined(" ", title, result.options.tool_flags)
    struck = "".join(f"<s>{size}</s> " for size in earlier)
    unit = "byte" if result.bytes == 1 else "bytes"
    parts = [
        f"# {markdown_text(title)}, {struck}{result.bytes} {unit}",
        *_code(result.source, language),
    ]
    if link:
        parts.append(_link(link))
    parts.append(markdown_text(" ".join(sentences(result.options))))
    for place, code in (("header", result.options.header), ("footer", result.options.footer)):
        if code:
            parts += [f"It runs with this {place}, which is not counted:", _block(code, language)]
    parts.append(f"Verified by golfcheck on {evidence(result)}.")
    return joined("\n\n", *parts)


def why_no_post(problem: ProblemReport, result: Result) -> str:
    if result.options.verdict is result.verdict:
        return f'it is declared "{result.verdict}"'
    if result.verdict is Verdict.DOUBTED:
        return "it is doubted"
    if is_disputed(problem, result):
        return "the problem is disputed"
    return "it is not verified"


def _code(source: bytes, language: Language) -> Iterator[str]:
    text = decode(language.decoded(source))
    yield _block(text, language)
    if not text.replace("\n", "").isprintable():  # even a tab, which the site shows as spaces
        yield "Not every character of the source is printable. `xxd -r` restores it from this dump:"
        yield fenced(_hex_dump(source), "lang-none")


def _block(text: str, language: Language) -> str:
    code = "".join(char if char in "\n\t" else visible(char) for char in text)
    if language.name.isalnum():
        return fenced(code, language.name)
    return fenced(code, "")


def _link(link: Link) -> str:
    text = f"[Attempt This Online!]({link.address})"
    if link.left_out:
        text += f" (with {link.cases:,} of the {link.cases + link.left_out:,} cases)"
    return text


def _hex_dump(data: bytes) -> str:
    """The bytes as xxd shows them."""

    def line(start: int) -> str:
        row = data[start : start + _ROW]
        text = "".join(chr(byte) if byte in _PRINTABLE else "." for byte in row)
        return f"{start:08x}: {row.hex(' ', -2):<39}  {text}"

    return "\n".join(map(line, range(0, len(data), _ROW)))
