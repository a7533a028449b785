"""`verify` for build servers: JUnit XML, and the annotations of GitHub Actions."""

import posixpath
from collections.abc import Iterator
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.outcomes import Verdict
from golfcheck.judge.results import Report, Result
from golfcheck.report import failures
from golfcheck.report.phrases import claim, convention_text, verdict_text
from golfcheck.report.text import opening, summary
from golfcheck.report.visible import visible

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MOST_ANNOTATIONS = 10  # of one level in one step; GitHub drops the rest in silence
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def junit(report: Report) -> str:
    """A suite for each problem and a test for each file. It is ASCII, which suits any locale."""
    from xml.etree.ElementTree import Element, indent, tostring

    root = Element("testsuites", name="golfcheck")
    for problem in report.problems:
        suite = _child(root, "testsuite", name=problem.name, file=problem.file)
        for result in problem.results:
            _test(suite, result)
    if errors := _errors_of_no_file(report):
        suite = _child(root, "testsuite", name="workspace")
        for error in errors:
            name = error.path or "workspace"
            test = _child(suite, "testcase", classname="workspace", name=name, time="0")
            for key, place in (("file", error.path), ("line", error.line)):
                if place:
                    test.set(key, visible(str(place)))
            _child(test, "error", message=str(error)).text = visible(str(error))
    counted = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for group in (root, *root):
        for name, tag in counted.items():
            group.set(name, str(len(list(group.iter(tag)))))
        group.set("time", f"{sum(float(t.attrib['time']) for t in group.iter('testcase')):.3f}")
    del root.attrib["skipped"]  # Jenkins's schema allows it on a suite only
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root).decode()


def _errors_of_no_file(report: Report) -> list[GolfcheckError]:
    """The others are shown as the failures of their files."""
    shown = {result.error for result in report.results}
    return [error for error in report.errors if error not in shown]


def _child(parent: "Element", tag: str, **attributes: str) -> "Element":
    """XML cannot hold most control characters, even as references."""
    child = parent.makeelement(tag, {name: visible(text) for name, text in attributes.items()})
    parent.append(child)
    return child


def _test(suite: "Element", result: Result) -> None:
    name = f"{result.file} ({result.python})" if result.python else result.file
    seconds = f"{0 if result.cached else result.seconds:.3f}"
    test = _child(
        suite, "testcase", classname=result.problem, name=name, file=result.file, time=seconds
    )
    if not result.ok:
        failure = _child(
            test, "failure", type=result.verdict.value, message=failures.heading(result)
        )
        failure.text = failures.describe(result)
    elif result.verdict is Verdict.UNVERIFIED:
        _child(test, "skipped", message="; ".join(result.notes))
    facts = [f"{verdict_text(result)}, {result.bytes} bytes, {claim(result)}", *result.notes]
    facts += filter(None, [convention_text(result)])
    _child(test, "system-out").text = "\n".join(map(visible, facts))
    if result.doubt:  # JUnit has no warnings, but its viewers show this stream beside a test
        _child(test, "system-err").text = failures.describe_doubt(result)


class _Annotation(NamedTuple):
    level: str
    title: str
    message: str  # safe to show
    file: str | None = None
    line: int | None = None

    def command(self, folder: str) -> str:
        place = {"file": posixpath.join(folder, self.file or ""), "line": str(self.line or 1)}
        named = (place if self.file else {}) | {"title": f"golfcheck: {self.title}"}
        properties = (f"{k}={visible(text).translate(_IN_PROPERTY)}" for k, text in named.items())
        return f"::{self.level} {','.join(properties)}::{self.message.translate(_IN_MESSAGE)}"


def github(report: Report, folder: str = "") -> str:
    """Annotations, and the report for the log. `folder` is the workspace in the repository."""
    annotations = list(_annotations(report))
    commands = [
        annotation.command(folder)
        for level in ("error", "warning")
        for annotation in _within_the_limit([a for a in annotations if a.level == level])
    ]
    log = "\n\n".join([*(block for p in report.problems for block in opening(p)), summary(report)])
    # The runner obeys commands anywhere in the log, so they are switched off around users' text.
    # No text can hold its own digest, and so none can switch them on again.
    token = sha256(log.encode()).hexdigest()
    return "\n".join([*commands, f"::stop-commands::{token}", log, f"::{token}::"])


def _annotations(report: Report) -> Iterator[_Annotation]:
    for error in _errors_of_no_file(report):
        yield _Annotation("error", "workspace", visible(error.message), error.path, error.line)
    for result in report.results:
        if not result.ok or result.verdict is Verdict.UNVERIFIED:
            level = "warning" if result.ok else "error"
            yield _Annotation(level, result.verdict, failures.describe(result), result.file)
        elif result.doubt:
            yield _Annotation("warning", "doubt", failures.describe_doubt(result), result.file)
    for warning in dict.fromkeys(report.warnings):
        yield _Annotation("warning", "warning", visible(warning))


def _within_the_limit(annotations: list[_Annotation]) -> list[_Annotation]:
    """Where there are too many, the last one that is shown lists the rest."""
    if len(annotations) <= _MOST_ANNOTATIONS:
        return annotations
    shown, rest = annotations[: _MOST_ANNOTATIONS - 1], annotations[_MOST_ANNOTATIONS - 1 :]
    title = f"{len(rest):,} more {rest[0].level}s"
    lines = (visible(f"{a.file}: {a.title}") if a.file else a.message for a in rest)
    message = "\n".join([f"{title}, which the log has in full:", *lines])
    return [*shown, _Annotation(rest[0].level, title, message)]
