"""Making sure that a file passes before any time is spent on it."""

import ast

from golfcheck.core.outcomes import Verdict
from golfcheck.judge.refusals import Fails
from golfcheck.shorten.layout import is_printable, render
from golfcheck.shorten.program import Program, parse_file, renamed
from golfcheck.shorten.verifier import Verifier
from golfcheck.shorten.version import Version

_INPUTS, _CASES = 30, 12  # only a first look: the result gets the long one


def passing_start(verifier: Verifier) -> Version:
    """The file as it is. A reference may first need its `solve` made the answer's function."""
    answer, entry = verifier.answer, verifier.problem.entry
    given, program = Version(answer.source), Program(parse_file(answer.source, answer.file), entry)
    starts = [given]
    solvers = [n for n in program.tree.body if isinstance(n, ast.FunctionDef) and n.name == "solve"]
    if solvers and program.function != "solve" and is_printable(program.tree):
        if entry:
            tree = program.edited({n: renamed(n, entry) for n in program.mentions["solve"]})
        else:
            rest = [node for node in program.tree.body if node is not solvers[-1]]
            tree = ast.Module([*rest, solvers[-1]], [])
        adapted = Version(render(tree).encode(), "layout, with solve as the answer", parent=given)
        starts.insert(0 if answer.file.startswith("reference/") else 1, adapted)
    problem, failures = verifier.problem, []
    # It takes all the cases to settle a convention.
    cases = None if problem.is_flexible or problem.is_sequence else problem.cases[:_CASES]
    for start in starts:
        if (result := verifier.verify(start.source, _INPUTS, cases=cases)).verdict is Verdict.PASS:
            return start
        failures.append(result)
    raise Fails(failures[0])
