"""`verify` for build servers: JUnit XML, and the annotations of GitHub Actions."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.results import ProblemReport, Report, Result
from golfcheck.report.failures import describe, describe_dispute, dispute_heading, heading
from golfcheck.report.phrases import claim, convention_text, verdict_text
from golfcheck.report.text import opening, summary
from golfcheck.report.visible import visible

_MOST_ANNOTATIONS = 10  # of one level in one step; GitHub drops the rest in silence
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit(report: Report) -> str:
    """A suite for each problem and a test for each file, as the schema junit-10.xsd allows them.
    It is ASCII, which suits any locale."""
    root = Element("testsuites", name="golfcheck")
    for problem in report.problems:
        suite = _child(root, "testsuite", name=problem.name, file=problem.file)
        for result in problem.results:
            _add_result(suite, problem, result)
        if problem.dispute:
            test = _child(suite, "testcase", classname=problem.name, name=problem.file, time="0")
            failure = _child(test, "failure", type="disputed", message=dispute_heading(problem))
            failure.text = describe_dispute(problem)
    if errors := _errors_of_no_file(report):
        suite = _child(root, "testsuite", name="workspace")
        for error in errors:
            name = error.path or "workspace"
            test = _child(suite, "testcase", classname="workspace", name=name, time="0")
            _child(test, "error", message=str(error)).text = visible(str(error))
    for group in (root, *root):
        for name, tag in _COUNTED.items():
            group.set(name, str(len(list(group.iter(tag)))))
        seconds = sum(float(test.attrib["time"]) for test in group.iter("testcase"))
        group.set("time", f"{seconds:.3f}")
    del root.attrib["skipped"]  # the schema allows it on a suite only
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root).decode()


def _errors_of_no_file(report: Report) -> list[GolfcheckError]:
    """The others are shown as the failures of their files."""
    shown = {result.error for result in report.results}
    return [error for error in report.errors if error not in shown]


def _child(parent: Element, tag: str, **attributes: str) -> Element:
    """XML cannot hold most control characters, even as references."""
    return SubElement(parent, tag, {name: visible(text) for name, text in attributes.items()})


def _add_result(suite: Element, problem: ProblemReport, result: Result) -> None:
    name = result.file
    if result.python:
        name += f" ({result.python})"
    seconds = 0 if result.cached else result.seconds
    test = _child(suite, "testcase", classname=result.problem, name=name, time=f"{seconds:.3f}")
    if not result.ok:
        failure = _child(test, "failure", type=result.verdict.value, message=heading(result))
        failure.text = describe(result)
    elif result.verdict is Verdict.UNVERIFIED:
        _child(test, "skipped", message="; ".join(result.notes))
    facts = [f"{verdict_text(problem, result)}, {result.bytes} bytes, {claim(result)}"]
    facts += result.notes
    if convention := convention_text(result):
        facts.append(convention)
    _child(test, "system-out").text = "\n".join(map(visible, facts))


@dataclass(frozen=True)
class _Annotation:
    level: str
    title: str
    message: str  # safe to show
    file: str | None = None
    line: int | None = None

    def command(self, folder: str) -> str:
        named = {}
        if self.file:
            named = {"file": posixpath.join(folder, self.file), "line": str(self.line or 1)}
        named["title"] = f"golfcheck: {self.title}"
        properties = (f"{k}={visible(text).translate(_IN_PROPERTY)}" for k, text in named.items())
        return f"::{self.level} {','.join(properties)}::{self.message.translate(_IN_MESSAGE)}"

    def in_a_list(self) -> str:
        if self.file:
            return visible(f"{self.file}: {self.title}")
        return self.message


def github(report: Report, folder: str = "") -> str:
    """Annotations, and the report for the log. `folder` is the workspace in the repository."""
    annotations = list(_annotations(report))
    commands = []
    for level in ("error", "warning"):
        shown = _within_the_limit([a for a in annotations if a.level == level])
        commands += [annotation.command(folder) for annotation in shown]
    blocks = [block for problem in report.problems for block in opening(problem)]
    log = "\n\n".join([*blocks, summary(report)])
    # The runner obeys commands anywhere in the log, so they are switched off around users' text.
    # No text can hold its own digest, and so none can switch them on again.
    token = sha256(log.encode()).hexdigest()
    return "\n".join([*commands, f"::stop-commands::{token}", log, f"::{token}::"])


def _annotations(report: Report) -> Iterator[_Annotation]:
    for error in _errors_of_no_file(report):
        yield _Annotation("error", "workspace", visible(error.message), error.path, error.line)
    for problem in report.problems:
        for result in problem.results:
            if not result.ok:
                yield _Annotation("error", result.verdict, describe(result), result.file)
            elif result.verdict is Verdict.UNVERIFIED:
                yield _Annotation("warning", result.verdict, describe(result), result.file)
        if problem.dispute:
            yield _Annotation("error", "disputed", describe_dispute(problem), problem.file)
    for warning in dict.fromkeys(report.warnings):
        yield _Annotation("warning", "warning", visible(warning))


def _within_the_limit(annotations: list[_Annotation]) -> list[_Annotation]:
    """Where there are too many, the last one that is shown lists the rest."""
    if len(annotations) <= _MOST_ANNOTATIONS:
        return annotations
    shown = annotations[: _MOST_ANNOTATIONS - 1]
    rest = annotations[_MOST_ANNOTATIONS - 1 :]
    title = f"{len(rest):,} more {rest[0].level}s"
    lines = [f"{title}, which the log has in full:", *(each.in_a_list() for each in rest)]
    return [*shown, _Annotation(rest[0].level, title, "\n".join(lines))]
