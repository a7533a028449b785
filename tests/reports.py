"""Reports made by hand, for the tests of how they are shown."""

from dataclasses import replace

from golfcheck import ProblemReport, Result, Verdict
from golfcheck.judge.results import ranked
from golfcheck.rules.languages.table import language_of


def answer(name, size, **fields):
    """A verified answer. Its problem is filled in by `problem`."""
    known = {"role": "golf", "verdict": Verdict.PASS, "chars": size, "cases": 2}
    language = language_of(name).name
    return Result(problem="", file=name, language=language, bytes=size, **known | fields)


def problem(name, *results, **fields):
    placed = (replace(r, problem=name, file=f"{r.role}/{name}/{r.file}") for r in results)
    return ProblemReport(name=name, file=f"cases/{name}.yaml", results=ranked(placed), **fields)
