"""`audit`."""

from collections.abc import Callable, Sequence

from golfcheck.commands.api.workspace import Workspace, layout_of
from golfcheck.core.settings import Settings
from golfcheck.judge.audit.survey import Audit, audit
from golfcheck.problem.workspace.targets import read_answer
from golfcheck.run.runtime import Runtime


def audit_problem(
    workspace: Workspace,
    name: str,
    settings: Settings,
    seconds: float,
    tell: Callable[[int, int], None],
    files: Sequence[str] = (),
) -> Audit:
    """`tell` hears how many of how many mutants have run. `files` replace its own answers."""
    layout = layout_of(workspace)
    problem = layout.problem(name)
    answers = [layout.solution(problem, *read_answer(layout, file)) for file in files]
    answers = answers or [layout.solution(problem, file) for file in layout.files(name, "golf")]
    with Runtime(settings, layout.private_folders) as runtime:
        return audit(runtime, problem, layout.references(problem), answers, seconds, tell)
